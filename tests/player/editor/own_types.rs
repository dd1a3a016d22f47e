//! A game's own components and widgets in the editor: those declared in Rust, and those defined while it runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hudlight::EditorHost;
use hudlight_editor::egui::{Key, Modifiers, vec2};
use hudlight_editor::{Host, Runner};
use hudlight_engine::component::{AnyComponent, ComponentType, DynamicField, FieldKind};
use hudlight_engine::widget::{
    AnyState, AnyWidget, Edited, EventCx, HitShape, NaturalSize, SyncCx, WidgetCx, WidgetFlags, WidgetStyle,
};
use serde_json::{Value, json};

use super::driver::Driver;
use crate::game_types::{Kind, Loot};
use crate::support::*;

/// Selects a new element that has only `components`.
fn selecting(components: Value, host: impl Host + 'static) -> Driver {
    let scene = json!({"entities": [{"name": "Slot", "components": components}]}).to_string();
    let mut driver = Driver::hosted(Project::with(&[("scene.json", &scene)]), Arc::new(host));
    driver.click_through(["16:9", "Match Game view", "100%", "Slot"]);
    driver
}

/// Adds a track for `prop`, and keys it at `value` half a second later.
fn key(driver: &mut Driver, prop: &str, value: &str) {
    driver.click_through(["Clips", "New clip", "+ Track"]);
    driver.move_to(driver.find("+ Track") - vec2(0.0, 100.0));
    driver.scroll(-5000.0);
    driver.click_through([prop, "0.5"]);
    driver.fill_at(driver.find("Key") - vec2(52.0, 0.0), value);
    let tracks = &driver.editor.document().clips()[0].tracks;
    assert_eq!(tracks.len(), 1);
    assert_eq!(tracks[0].keys.len(), 2);
}

#[test]
fn a_declared_component_is_added_edited_and_saved() {
    let mut driver = selecting(json!({}), EditorHost);
    driver.click("Add component");
    driver.hover("Loot");
    assert!(driver.shows("What an inventory slot holds."));
    driver.click("Loot");
    for (label, doc) in [("Loot", "The game reads it."), ("Wear", "How worn it is."), ("Price", "What it costs.")] {
        driver.hover(label);
        assert!(driver.shows(doc), "{label}");
    }

    driver.fill("Item", "sword");
    driver.fill("Wear", "7");
    driver.click_through(["weapon", "potion", "Price"]);
    driver.fill_at(driver.find("10"), "25");
    let expected = json!({"item": "sword", "wear": 1, "sort": "potion", "price": {"asked": 25}});
    assert_eq!(driver.saved("Slot", "Loot"), expected);
    driver.fill("Wear", "0");
    assert_eq!(driver.saved("Slot", "Loot").get("wear"), None);

    driver.press(Modifiers::COMMAND, Key::S);
    let scene = Scene::from_json(&driver.file()).unwrap();
    let loot = scene.entities[0].components.get::<Loot>().unwrap();
    assert_eq!(loot.sort, Kind::Potion);
    assert_eq!(loot.price.asked, 25);
}

#[test]
fn a_declared_widget_is_created_previewed_and_animated() {
    let mut driver = selecting(json!({}), EditorHost);
    driver.click_through(["Create", "Widgets"]);
    assert!(!driver.shows("Loot"));
    driver.click("Lives");
    assert_eq!(driver.selected(), ["Lives"]);
    assert_eq!(rect(driver.ui(), "Lives")[2], 180.0);

    key(&mut driver, "Lives.spacing", "100");
    assert_eq!(rect(driver.ui(), "Lives")[2], 300.0);
    assert_eq!(driver.saved("Lives", "Lives"), json!({}));
}

/// A widget that is as wide as its `fuel` says, in place of one that a script would define.
struct Gauge;

#[rustfmt::skip]
impl AnyWidget for Gauge {
    fn measure(&self, this: &dyn AnyComponent) -> NaturalSize {
        NaturalSize::px(200.0 * this.field_at(0).channel(0), 20.0)
    }

    fn flags(&self) -> WidgetFlags { WidgetFlags::HAS_BOX }
    fn new_state(&self) -> Box<AnyState> { Box::new(()) }
    fn default_parts(&self, _: &dyn AnyComponent, _: &AnyState, _: &dyn WidgetCx) -> Vec<Element> { Vec::new() }
    fn sync(&self, _: &dyn AnyComponent, _: &mut AnyState, _: &mut dyn SyncCx) -> Edited { None }
    fn style(&self, _: &dyn AnyComponent, _: &AnyState, _: &dyn WidgetCx, style: &mut WidgetStyle) { style.is_boxed = true }
    fn hit_shape(&self, _: &dyn AnyComponent) -> HitShape { HitShape::default() }
    fn event(&self, _: &dyn AnyComponent, _: &mut AnyState, _: &mut dyn EventCx, _: &mut UiEvent) -> Edited { None }
    fn tick(&self, _: &dyn AnyComponent, _: &mut AnyState, _: &mut dyn EventCx, _: Duration) -> Edited { None }
    fn value(&self, _: &dyn AnyComponent) -> Option<WidgetValue> { None }
    fn set_value(&self, _: &dyn AnyComponent, _: &dyn WidgetCx, _: &WidgetValue) -> Option<Arc<dyn AnyComponent>> { None }
    fn accessibility(&self, _: &dyn AnyComponent, _: &AnyState, _: &dyn WidgetCx, _: &mut accesskit::Node) {}
}

/// Gives each of the editor's UIs the widget `Gauge`.
struct DefiningHost;

impl Host for DefiningHost {
    fn load(&self, scene: Scene) -> Box<dyn Runner> {
        let field = |key: &str, doc: &str, kind, default, range| DynamicField {
            key: key.into(),
            doc: doc.into(),
            kind,
            default,
            range,
        };
        let units = FieldKind::Keyword(vec!["litres".into(), "gallons".into()]);
        let fields = [
            field("fuel", "How full the tank is.", FieldKind::Number, json!(0.5), Some(0.0..=1.0)),
            field("unit", "", units, json!("litres"), None),
        ];
        let mut runner = EditorHost.load(scene);
        runner.ui().define(ComponentType::define("Gauge", "Shows fuel.", &fields).unwrap(), Some(Arc::new(Gauge)));
        runner
    }

    fn check(&self, scene: Scene) -> Vec<Problem> {
        self.load(scene).ui().check()
    }

    fn import(&self, source: &Path, folder: &Path) -> Result<(Vec<PathBuf>, Vec<String>), String> {
        EditorHost.import(source, folder)
    }
}

#[test]
fn a_defined_widget_is_added_edited_previewed_and_animated() {
    let mut driver = selecting(json!({}), DefiningHost);
    driver.click_through(["Add component", "Gauge"]);
    assert_eq!(rect(driver.ui(), "Slot")[2], 100.0);
    driver.hover("Fuel");
    assert!(driver.shows("How full the tank is."));

    driver.fill("Fuel", "3");
    driver.click_through(["litres", "gallons"]);
    assert_eq!(driver.saved("Slot", "Gauge"), json!({"fuel": 1, "unit": "gallons"}));
    assert_eq!(rect(driver.ui(), "Slot")[2], 200.0);
    driver.fill("Fuel", "0.5");
    assert_eq!(driver.saved("Slot", "Gauge"), json!({"unit": "gallons"}));

    key(&mut driver, "Gauge.fuel", "0.25");
    assert_eq!(rect(driver.ui(), "Slot")[2], 50.0);

    driver.click_through(["Create", "Widgets", "Gauge"]);
    assert_eq!(driver.saved("Gauge", "Gauge"), json!({}));
}

#[test]
fn an_instance_shows_a_defined_components_fields_from_its_template() {
    let scene = json!({
        "templates": [{"name": "Tank", "components": {"Gauge": {"fuel": 0.75}}}],
        "entities": [{"name": "Spare", "template": "Tank"}],
    });
    let mut driver = Driver::hosted(Project::with(&[("scene.json", &scene.to_string())]), Arc::new(DefiningHost));
    driver.click("Spare");
    assert!(driver.shows("0.75"));
    driver.fill("Fuel", "0.5");
    assert_eq!(driver.saved("Spare", "Gauge"), json!({"fuel": 0.5}));
    driver.fill("Fuel", "0.75");
    assert_eq!(driver.saved("Spare", "Gauge"), Value::Null);
}

#[test]
fn a_component_that_does_not_fit_its_defined_type_is_kept_and_can_be_mended() {
    let mut driver = selecting(json!({"Gauge": {"fule": 1}}), DefiningHost);
    driver.fill("Name", "Tank");
    assert_eq!(driver.saved("Tank", "Gauge"), json!({"fule": 1}));
    driver.fill_at(driver.find(r#"{"fule":1}"#), r#"{"fuel": 1}"#);
    assert!(driver.shows("Unit"));
}

#[test]
fn a_games_widgets_stay_off_the_stage_of_another_screen() {
    let scene = json!({"entities": [
        {"name": "Menu", "components": {"UIScreen": {}}},
        {"name": "Loose", "components": {"Gauge": {}, "Lives": {}, "Loot": {}}},
    ]});
    let mut driver = Driver::hosted(Project::with(&[("scene.json", &scene.to_string())]), Arc::new(DefiningHost));
    assert_eq!(driver.ui().node("Loose"), None);
    assert_eq!(driver.ui().field("Loose", "Gauge", "fuel").unwrap(), None);
    assert_eq!(driver.ui().field("Loose", "Loot", "sort").unwrap(), Some("weapon".into()));
}
