//! A game's own components and widgets in the editor: those declared in Rust, and those defined while it runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hudlight::EditorHost;
use hudlight_editor::egui::{Event, Key, Modifiers, vec2};
use hudlight_editor::{Host, Runner};
use hudlight_engine::component::{ComponentType, DynamicField, FieldKind};
use serde_json::{Value, json};

use super::driver::Driver;
use crate::game_types::{Kind, Loot};
use crate::support::*;

const GAUGE: &str = r#"export default defineWidget({
    name: "Gauge",
    doc: "Shows fuel.",
    fields: {
        fuel: { type: "number", default: 0.5, min: 0, max: 1, doc: "How full the tank is." },
        unit: { type: ["litres", "gallons"], default: "litres" },
    },
    measure: (fields) => ({ width: 200 * fields.fuel, height: 20 }),
});"#;

/// Opens `scene` with the widget `Gauge`, which is in TypeScript.
fn open(mut scene: Value) -> Driver {
    scene["uiWidgets"] = json!(["gauge.ts"]);
    Driver::open(Project::with(&[("scene.json", &scene.to_string()), ("gauge.ts", GAUGE)]))
}

/// Selects a new element that has only `components`.
fn selecting(components: Value) -> Driver {
    let mut driver = open(json!({"entities": [{"name": "Slot", "components": components}]}));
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
    let mut driver = selecting(json!({}));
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
    let mut driver = selecting(json!({}));
    driver.click_through(["Create", "Widgets"]);
    assert!(!driver.shows("Loot"));
    driver.click("Lives");
    assert_eq!(driver.selected(), ["Lives"]);
    assert_eq!(rect(driver.ui(), "Lives")[2], 180.0);

    key(&mut driver, "Lives.spacing", "100");
    assert_eq!(rect(driver.ui(), "Lives")[2], 300.0);
    assert_eq!(driver.saved("Lives", "Lives"), json!({}));
}

#[test]
fn a_defined_widget_is_added_edited_previewed_and_animated() {
    let mut driver = selecting(json!({}));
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
    let mut driver = open(scene);
    driver.click("Spare");
    assert!(driver.shows("0.75"));
    driver.fill("Fuel", "0.5");
    assert_eq!(driver.saved("Spare", "Gauge"), json!({"fuel": 0.5}));
    driver.fill("Fuel", "0.75");
    assert_eq!(driver.saved("Spare", "Gauge"), Value::Null);
}

#[test]
fn a_component_that_does_not_fit_its_defined_type_is_kept_and_can_be_mended() {
    let mut driver = selecting(json!({"Gauge": {"fule": 1}}));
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
    let mut driver = open(scene);
    assert_eq!(driver.ui().node("Loose"), None);
    assert_eq!(driver.ui().field("Loose", "Gauge", "fuel").unwrap(), None);
    assert_eq!(driver.ui().field("Loose", "Loot", "sort").unwrap(), Some("weapon".into()));
}

#[test]
fn the_inspector_follows_an_edit_to_a_widgets_module() {
    let mut driver = selecting(json!({"Gauge": {"fuel": 1}}));
    driver.project.write("gauge.ts", GAUGE.replace("unit:", "scale:").replace("200", "300"));
    driver.send([Event::WindowFocused(true)]);
    assert!(driver.shows("Scale"));
    assert!(!driver.shows("Unit"));
    assert_eq!(rect(driver.ui(), "Slot")[2], 300.0);
}

/// Gives each of the editor's UIs a component that no file declares.
struct DefiningHost;

impl Host for DefiningHost {
    fn load(&self, scene: Scene) -> Box<dyn Runner> {
        let weight = DynamicField {
            key: "weight".into(),
            doc: String::new(),
            kind: FieldKind::Number,
            default: json!(1),
            range: Some(0.0..=5.0),
        };
        let mut runner = EditorHost.load(scene);
        runner.ui().define(ComponentType::define("Cargo", "", &[weight]).unwrap(), None);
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
fn a_component_that_the_host_defines_is_edited_and_is_no_widget() {
    let project = Project::with(&[("scene.json", r#"{"entities": [{"name": "Crate"}]}"#)]);
    let mut driver = Driver::hosted(project, Arc::new(DefiningHost));
    driver.click_through(["Create", "Widgets"]);
    assert!(driver.shows("Lives"));
    assert!(!driver.shows("Cargo"));
    driver.press(Modifiers::NONE, Key::Escape);

    driver.click_through(["Crate", "Add component", "Cargo"]);
    driver.fill("Weight", "9");
    assert_eq!(driver.saved("Crate", "Cargo"), json!({"weight": 5}));
}

#[test]
fn a_widget_in_typescript_is_previewed_and_edited() {
    let paint = json!({"name": "Paint", "components": {"Swatch": {"reach": 300}}});
    let scene = json!({"uiWidgets": ["swatch.ts"], "entities": [paint]}).to_string();
    let module = crate::scripted_widgets::swatch("red");
    let mut driver = Driver::open(Project::with(&[("scene.json", &scene), ("swatch.ts", &module)]));
    driver.click_through(["16:9", "Match Game view", "100%", "Paint"]);
    assert_eq!(rect(driver.ui(), "Paint")[2], 300.0);
    driver.fill("Reach", "250");
    assert_eq!(driver.saved("Paint", "Swatch"), json!({"reach": 250}));
    assert_eq!(rect(driver.ui(), "Paint")[2], 250.0);
    assert_says(&driver.text(), &["uiWidgets"]);
}
