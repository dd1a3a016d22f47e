//! Themes, classes, and sizes that name their unit.

use serde_json::json;

use crate::support::*;

const SCENE: &str = r##"{
  "uiThemes": {"day": {"--accent": "#ff0000", "--wide": 200, "--ink": "var(--accent)"}, "night": {"--accent": "#0000ff"}},
  "uiStyles": {
    "card": {"kind": "panel", "text": "", "opacity": 1, "bg": "var(--accent)", "w": "var(--wide)", "h": 40, "UIBoxStyle.borderWidth": 2},
    "tall": {"h": 80}},
  "templates": [{"name": "Tile", "components": {"UINode": {"class": "card", "x": 0, "y": 400}}}],
  "entities": [
    {"name": "Card", "components": {"UINode": {"class": "card", "x": 0, "y": 0}}},
    {"name": "Both", "components": {"UINode": {"class": "card tall", "x": 0, "y": 100, "w": 50}}},
    {"name": "Hover", "components": {"UINode": {"kind": "button", "text": "", "x": 300, "y": 0, "w": 50, "h": 50, "opacity": 1},
      "UIStates": {"hovered": {"bg": "var(--accent)"}, "duration": 0}}},
    {"name": "Rich", "components": {"UINode": {"x": 400, "y": 0, "fontSize": 80, "textShadow": false},
      "UIRichText": {"markup": "<color=var(--ink)>H</color>"}}}]}"##;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

#[test]
fn later_classes_win_and_own_fields_win_over_all() {
    let mut ui = scene(SCENE);
    assert_eq!([rect(&mut ui, "Card"), rect(&mut ui, "Both")], [[0.0, 0.0, 200.0, 40.0], [0.0, 100.0, 50.0, 80.0]]);
    assert_eq!(ui.get::<UIBoxStyle>("Card").unwrap().border_width, 2.0);

    ui.set_field("Card", "UINode", "class", &json!("tall")).unwrap();
    assert_eq!((ui.node("Card").unwrap().h, ui.node("Card").unwrap().w), (80.0, 0.0));
    assert!(ui.get::<UIBoxStyle>("Card").is_none(), "it went with the class that brought it");
    ui.assert_no_problems();
}

#[test]
fn a_theme_switches_in_fields_states_markup_and_what_is_spawned_later() {
    let mut ui = scene(SCENE);
    ui.hover("Hover");
    for (theme, color) in [("day", RED), ("night", BLUE), ("day", RED)] {
        ui.set_theme(theme).unwrap();
        ui.spawn(Element::instance("", "Tile"));
        let picture = ui.picture();
        assert_eq!(
            [pixel(&picture, 100, 20), pixel(&picture, 325, 25), pixel(&picture, 100, 420)],
            [color; 3],
            "{theme}"
        );
        assert!(pixels(&picture, 400..480, 0..100).any(|it| it == color), "{theme}");
        assert_eq!(rect(&mut ui, "Card")[2], 200.0, "other themes fall back on the first");
    }
    ui.assert_no_problems();
}

#[test]
fn a_themed_scene_is_saved_as_it_was_written() {
    let mut ui = scene(SCENE);
    ui.set_theme("night").unwrap();
    let (saved, written) = (ui.to_scene(), Scene::from_json(SCENE).unwrap());
    assert_eq!(saved.to_json().unwrap(), written.to_json().unwrap());
}

#[test]
fn classes_follow_the_data() {
    let mut ui = scene(SCENE);
    ui.insert("Card", UIBind::new("class.tall", "hp < 10"));
    for (hp, height) in [(50, 40.0), (5, 80.0), (50, 40.0)] {
        ui.set_data("hp", &hp).unwrap();
        assert_eq!(rect(&mut ui, "Card")[3], height);
    }
}

#[test]
fn a_class_brings_behaviour_but_makes_nothing_a_slider() {
    let mut ui = Harness::new();
    ui.add_style("loose", json!({"UIDraggable": {}, "UISlider.accent": "red"})).unwrap();
    put(&mut ui, "It", UINode::styled("loose"));
    assert!(ui.get::<UIDraggable>("It").is_some() && ui.get::<UISlider>("It").is_none());
}

#[test]
fn one_variable_restyles_every_standard_widget() {
    let widgets = [
        json!({"UICheckbox": {"checked": true}}),
        json!({"UISlider": {"value": 0.8}}),
        json!({"UIProgress": {"value": 0.8}}),
    ];
    for mut components in widgets {
        components["UINode"] = json!({"x": 0, "y": 0, "w": 200, "h": 30});
        let file = json!({"uiThemes": {"own": {"--accent": "red"}}, "entities": [{"components": components}]});
        let mut ui = scene(&file.to_string());
        assert!(ui.picture().pixels().any(|it| it.0 == RED), "{components}");
        ui.set_theme("high-contrast").unwrap();
        assert!(ui.picture().pixels().any(|it| it.0 == [255, 255, 0, 255]), "{components}");
        ui.assert_no_problems();
    }
}

#[test]
fn the_focus_ring_and_tooltips_take_the_themes_look() {
    let mut ui = sized(300.0, 200.0);
    ui.add_theme("own", json!({"--focus-ring": "red", "--widget-fill": "blue"})).unwrap();
    ui.spawn(Element::new("Go", button([50.0, 50.0, 80.0, 30.0])).with(UITooltip::default().text("A hint")));
    ui.key("Tab");
    ui.wait(2.0);
    let picture = ui.picture();
    assert_eq!([RED, BLUE].map(|color| picture.pixels().any(|it| it.0 == color)), [true; 2]);
}

#[test]
fn a_size_with_a_unit_never_means_anything_else() {
    let mut ui = sized(1000.0, 500.0);
    put(&mut ui, "Bar", block([0.0, 0.0, 10.0, 10.0]));
    for (w, expected) in [
        (json!("0.5px"), 0.5),
        (json!("10%"), 100.0),
        (json!("150%"), 1500.0),
        (json!("0px"), 0.0),
        (json!(0.5), 500.0),
    ] {
        ui.set_field("Bar", "UINode", "w", &w).unwrap();
        assert_near([rect(&mut ui, "Bar")[2]], [expected], 0.01);
    }

    ui.set_field("Bar", "UINode", "w", &json!("20px")).unwrap();
    ui.animate("Bar", &Tween::new(std::time::Duration::from_secs(1)).to("w", "0px")).unwrap();
    for _ in 0..70 {
        ui.wait(1.0 / 60.0);
        assert!(rect(&mut ui, "Bar")[2] <= 20.0);
    }
}

#[test]
fn mistakes_name_the_nearest_word() {
    let mut ui = scene(
        r#"{"uiThemes": {"day": {"--accent": "red", "--loop": "var(--loop)"}}, "uiStyles": {"card": {"opacty": 1}}, "entities": [
        {"name": "A", "components": {"UINode": {"bg": "var(--acent)"}}}, {"name": "B", "components": {"UINode": {"class": "crad"}}},
        {"name": "C", "components": {"UINode": {"w": "var(--loop)"}}}, {"name": "D", "components": {"UINode": {"w": "var(--accent)"}}}]}"#,
    );
    assert_says(&messages(ui.check()), &["\"--accent\"", "\"card\"", "opacity", "in a circle", "\"D\""]);
    assert_says(&ui.set_theme("dya").unwrap_err().to_string(), &["day", "high-contrast"]);
}
