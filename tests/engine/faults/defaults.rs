//! A field that is set to its default value is set.

use std::time::Duration;

use serde_json::json;

use crate::support::*;

fn fill_of(ui: &mut Harness) -> [u8; 4] {
    pixel(&ui.picture(), 150, 27)
}

fn field(node: &str) -> Harness {
    scene(&format!(r#"{{"entities": [{{"name": "It", "components": {{"UINode": {node}, "UITextField": {{}}}}}}]}}"#))
}

#[test]
fn a_widgets_default_look_fills_in_only_what_was_not_set() {
    assert_eq!(fill_of(&mut field("{}")), [0x1a, 0x1e, 0x2a, 255]);
    assert_eq!(fill_of(&mut field(r#"{"bg": [0, 0, 0]}"#)), BLACK);
    assert_near(fill_of(&mut field(r#"{"bg": "white", "opacity": 0.5}"#)), [255, 255, 255, 128], 1.0);

    let mut ui = Harness::new();
    ui.spawn(
        Element::new("Bar", UINode::label("Text").corner_radius(8.0).size(300.0, 60.0))
            .with(UIProgress::default().value(1.0)),
    );
    assert_eq!(ui.text("Bar"), "Text");
    assert_eq!(pixel(&ui.picture(), 24, 24)[3], 255, "its ends are round");
}

#[test]
fn every_way_to_set_a_default_value_counts_and_is_saved() {
    let ways: [fn(&mut Harness); 4] = [
        |ui| _ = ui.edit("It", |node| node.opacity = 0.5),
        |ui| _ = ui.set_path("It", "opacity", &json!(0.5)).unwrap(),
        |ui| _ = ui.tween("It", Prop::OPACITY, 0.5, Duration::ZERO, Ease::Linear),
        |ui| _ = ui.edit("It", |node| *node = UINode::default().opacity(0.5)),
    ];
    for (index, way) in ways.into_iter().enumerate() {
        let mut ui = field("{}");
        way(&mut ui);
        assert_near([fill_of(&mut ui)[3]], [128], 1.0);
        let saved = ui.to_scene().to_json().unwrap();
        assert_says(&saved, &[r#""UINode": {"opacity": 0.5}"#]);
        assert_eq!(fill_of(&mut scene(&saved)), fill_of(&mut ui), "way {index}");
    }
}

#[test]
fn an_edit_of_another_field_sets_nothing_else_and_a_read_gives_what_is_drawn() {
    let mut ui = field(r#"{"y": 20}"#);
    ui.edit("It", |node| node.x = 30.0);
    // What the file sets stays, though it is the default, since a theme may give a widget any field.
    assert_says(&ui.to_scene().to_json().unwrap(), &[r#""UINode": {"x": 30, "y": 20}"#]);
    assert_eq!(ui.path("It", "opacity"), Ok(Some(json!(1))));

    ui.tween("It", Prop::OPACITY, 0.0, Duration::from_secs(1), Ease::Linear);
    ui.wait(0.25);
    assert_near([fill_of(&mut ui)[3]], [191], 1.0);
}

#[test]
fn a_default_value_in_an_instance_goes_over_its_templates() {
    let mut ui = Harness::new();
    ui.add_template(Element::new("Volume", UINode::label("").x(99.0)).with(UISlider::default().value(0.7).max(2.0)));
    let instance = Element::instance("Muted", "Volume").with(UISlider::default().value(0.0));
    let mut saved = Scene::default();
    saved.entities.push(instance.clone());
    assert_says(&saved.to_json().unwrap(), &[r#""UISlider": {"value": 0}"#]);

    ui.spawn(instance);
    assert_eq!(ui.get::<UISlider>("Muted"), Some(&UISlider::default().max(2.0)));
}

#[test]
fn check_is_quiet_about_a_default_that_was_asked_for() {
    let problems = |fields: &str| {
        let node = format!(r#"{{"kind": "panel", "w": 90, "h": 40, "x": 80, "y": 80{fields}}}"#);
        messages(scene(&format!(r#"{{"entities": [{{"components": {{"UINode": {node}}}}}]}}"#)).check())
    };
    assert_says(&problems(""), &["which is the default"]);
    assert_eq!(problems(r#", "text": "Text""#), "");
}

#[test]
fn a_misspelt_override_is_reported_and_kept_and_the_rest_of_the_instance_is_made() {
    let mut ui = scene(
        r#"{"templates": [{"name": "Card", "children": [{"name": "Title", "components": {"UINode": {}}}]}],
        "entities": [{"template": "Card", "overrides": {"Titel": {"x": 5}, "Title": {"text": "Hello", "colour": "red"}}}]}"#,
    );
    assert_eq!(ui.text("Title"), "Hello");
    assert_says(
        &messages(ui.take_problems()),
        &[r#""Titel"; did you mean "Title""#, r#""colour"; did you mean "color""#],
    );
    assert_says(
        &ui.to_scene().to_json().unwrap(),
        &[r#""Titel": {"x": 5}"#, r#""colour": "red""#, r#""text": "Hello""#],
    );
}

#[test]
fn a_black_letterbox_is_one_that_was_asked_for() {
    assert_eq!(Canvas::default().letterbox_color(), None);
    let mut ui = Ui::new();
    ui.spawn(Element::group("").with(Canvas::default().background_color(Color::BLACK)));
    let saved = scene(&ui.to_scene().to_json().unwrap());
    assert_eq!(saved.canvas().unwrap().letterbox_color(), Some(Color::BLACK.into()));
}
