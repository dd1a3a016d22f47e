//! The hierarchy, the inspector, assets, clips, findings and the Game view.

use hudlight_editor::Id;
use hudlight_editor::egui::{Event, Key, Modifiers, vec2};
use hudlight_engine::component::ComponentType;
use serde_json::{Value, json};

use super::driver::{Driver, menu, panel};
use crate::support::*;

fn two_boxes() -> String {
    menu(
        json!({}),
        json!([
            panel("First", [20.0, 20.0, 200.0, 100.0], json!({})),
            panel("Second", [300.0, 20.0, 200.0, 100.0], json!({}))
        ]),
    )
}

fn names(driver: &Driver) -> Vec<&str> {
    driver.editor.document().elements().into_iter().map(|id| driver.editor.document().name(id)).collect()
}

#[test]
fn the_hierarchy_renames_reorders_reparents_copies_and_deletes() {
    let mut driver = Driver::exact(&two_boxes());
    driver.pick("Second");
    driver.press(Modifiers::NONE, Key::F2);
    driver.send([Event::Text("Zweite 日本".into())]);
    driver.press(Modifiers::NONE, Key::Enter);
    let first = driver.find("First");
    driver.drag(first + vec2(0.0, 20.0), first - vec2(0.0, 8.0));
    assert_eq!(names(&driver), ["Menu", "Zweite 日本", "First"]);
    driver.drag(first + vec2(0.0, 20.0), first);
    assert_eq!(rect(driver.ui(), "First")[0], 320.0);

    driver.press(Modifiers::COMMAND, Key::D);
    driver.send([Event::Cut]);
    driver.press(Modifiers::NONE, Key::Escape);
    driver.paste();
    driver.paste();
    assert_eq!(names(&driver), ["Menu", "Zweite 日本", "First", "First 2", "First 3"]);
    driver.press(Modifiers::NONE, Key::Delete);
    assert_eq!((names(&driver).len(), driver.ui().find("First 3")), (4, None));
}

#[test]
fn the_inspector_has_a_row_for_every_field_and_looking_changes_nothing() {
    let schema = Scene::json_schema();
    for name in ComponentType::names() {
        let mut driver = Driver::of(&json!({"entities": [{"name": "It", "components": {name: {}}}]}).to_string());
        driver.click_at(driver.find("Templates") - vec2(0.0, 20.0));
        let label = |key: &String| {
            key.chars()
                .flat_map(|it| it.is_uppercase().then_some(' ').into_iter().chain([it.to_ascii_lowercase()]))
                .collect::<String>()
        };
        let mut missing: Vec<_> = schema["definitions"][name]["properties"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, _)| label(key))
            .collect();
        for _ in 0..2 {
            missing.retain(|label| !driver.shows(&format!("{}{}", label[..1].to_uppercase(), &label[1..])));
            driver.move_to([1130.0, 400.0].into());
            driver.scroll(-600.0);
        }
        assert_eq!(missing, [""; 0], "{name}");
        assert_eq!(driver.editor.document().version(), Some(0), "{name}");
    }
}

#[test]
fn the_inspector_edits_all_that_are_selected_in_one_step() {
    let mut driver = Driver::exact(&two_boxes());
    driver.pick("First");
    driver.holding(Modifiers::SHIFT, |driver| driver.pick("Second"));
    driver.fill("Text", "Hello");
    driver.fill("H", "0.5");
    driver.fill_at(driver.field("Bg") + vec2(60.0, 0.0), "teal");
    driver.click_at(driver.field("Anchor") + vec2(45.0, 30.0));
    let edited =
        |driver: &Driver, name| ["text", "h", "bg", "anchor"].map(|key| driver.saved(name, "UINode")[key].clone());
    assert_eq!(edited(&driver, "First"), [json!("Hello"), json!(0.5), json!("teal"), json!("bottom-right")]);
    assert_eq!(edited(&driver, "First"), edited(&driver, "Second"));
    driver.fill_at(driver.field("Bg") + vec2(60.0, 0.0), "tael");
    assert!(driver.shows("tael") && driver.saved("First", "UINode")["bg"] == "teal");
    (0..4).for_each(|_| driver.press(Modifiers::COMMAND, Key::Z));
    assert_eq!(driver.text(), driver.file());
}

#[test]
fn components_come_and_go_and_settings_are_edited_with_nothing_selected() {
    let mut driver = Driver::exact(r#"{"entities": [{"name": "It", "components": {"Health": {"most": 3}}}]}"#);
    driver.fill("UI reference height", "720");
    assert_eq!(driver.ui().to_scene().render_settings.ui_reference_height, 720.0);
    driver.click("It");
    driver.fill("Most", "5");
    driver.click_through(["Add component", "UIScreen"]);
    assert_eq!([driver.saved("It", "Health"), driver.saved("It", "UIScreen")], [json!({"most": 5}), json!({})]);
    driver.click_at([driver.find("×").x, driver.find("UIScreen").y].into());
    assert_eq!(driver.saved("It", "UIScreen"), Value::Null);
}

#[test]
fn dropped_files_are_copied_in_and_an_image_is_sliced_on_its_picture() {
    let (mut driver, elsewhere) = (Driver::exact(&two_boxes()), Project::with(&[("broken.png", "not a picture")]));
    elsewhere.write("frame.png", png(40, 40, |_, _| RED));
    driver.project.write("images/frame.png", "another file");
    for file in [
        elsewhere.path("frame.png"),
        path("conformance/assets/fonts/Fredoka-Regular.ttf"),
        elsewhere.path("broken.png"),
    ] {
        driver.editor.drop_file(&file);
    }
    driver.send([]);
    assert!(driver.shows("broken.png: "));
    let header = |driver: &Driver, key| driver.editor.document().get(Id::SCENE, &[key]).cloned().unwrap();
    assert_eq!(header(&driver, "uiImages"), json!([{"id": "frame", "src": "images/frame 2.png"}]));

    driver.click("frame");
    // The picture is square, and fills the height under its numbers.
    let numbers = driver.find("9-slice");
    let top = numbers + vec2(157.0, 20.0);
    driver.drag_by(top, [0.0, 28.0]);
    let target = driver.middle("First");
    driver.drag(driver.find("frame"), target);
    assert_eq!(driver.saved("First", "UINode")["image"], "frame");
    assert_near(
        [0, 1].map(|side| driver.saved("First", "UISpriteStyle")["slices"][side].as_f64().unwrap()),
        [10.0, 0.0],
        2.0,
    );

    driver.click("Aa  Fredoka 400");
    driver.fill_at(driver.find("Licence") + vec2(160.0, 0.0), "OFL");
    assert_eq!(
        header(&driver, "fonts"),
        json!([{"family": "Fredoka", "src": "fonts/Fredoka-Regular.ttf", "licence": "OFL"}])
    );
    driver.press(Modifiers::COMMAND, Key::S);
    assert!(!stdout(&mut driver.project.player("check scene.json")).contains("warning:"));
}

#[test]
fn a_clip_is_keyed_and_scrubbed_without_changing_its_element() {
    let mut driver = Driver::exact(&two_boxes());
    driver.pick("First");
    driver.click_through(["Clips", "New clip", "+ Track", "x"]);
    driver.click("0.5");
    driver.fill_at(driver.find("Key") - vec2(52.0, 0.0), "100");
    let keys = |driver: &Driver| {
        Vec::from_iter(driver.editor.document().clips()[0].tracks[0].keys.iter().map(|key| (key.t, key.v)))
    };
    let [(0.0, 20.0), (end, 100.0)] = keys(&driver)[..] else { panic!("{:?}", keys(&driver)) };
    assert_eq!(rect(driver.ui(), "First")[0], 100.0);
    driver.click("0.2");
    assert_near([rect(driver.ui(), "First")[0]], [20.0 + 80.0 * 0.22 / end], 3.0);
    let middle = driver.middle("First");
    driver.drag_by(middle, [30.0, 0.0]);
    assert!(driver.shows("the open clip places it"));
    driver.click("Assets");
    assert_eq!((rect(driver.ui(), "First")[0], driver.saved("First", "UIAnimator")), (20.0, json!({"clip": "Clip"})));
}

#[test]
fn play_runs_scripts_and_stop_leaves_no_trace() {
    let mut button = panel("Go", [20.0, 20.0, 200.0, 100.0], json!({"kind": "button", "text": "0"}));
    button["components"]["Script"] = json!({"src": "go.ts"});
    let script = r#"let count = 0;
        export default class { onStart(api: ScriptApi) { api.ui.onClick("Go", () => api.ui.setText("Go", `${++count}`)); } }"#;
    let mut driver =
        Driver::open(Project::with(&[("scene.json", &menu(json!({}), json!([button]))), ("go.ts", script)]));
    for _ in 0..2 {
        driver.click("▶  Play");
        driver.pick("Go");
        driver.press(Modifiers::NONE, Key::Delete);
        driver.send([Event::Cut]);
        assert_eq!(driver.ui().node("Go").unwrap().text, "1");
        driver.press(Modifiers::NONE, Key::F5);
        driver.pick("Go");
        assert_eq!(driver.ui().node("Go").unwrap().text, "0");
    }
    assert_eq!(driver.editor.document().version(), Some(0));
}

#[test]
fn a_finding_leads_to_its_element() {
    let mut driver = Driver::of(&menu(
        json!({}),
        json!([panel("Icon", [0.0, 0.0, 20.0, 20.0], json!({"image": "absent", "opacity": 1}))]),
    ));
    for _ in 0..600 {
        driver.poll();
        if driver.shows("Problems (1)") {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    driver.click("Problems (1)");
    assert!(driver.shows("absent"));
    driver.click_at(driver.find("Assets") + vec2(20.0, 24.0));
    assert_eq!(driver.selected(), ["Icon"]);
}

#[test]
fn half_typed_text_goes_in_before_a_save_or_another_selection() {
    let mut driver = Driver::exact(&two_boxes());
    let finishes: [&dyn Fn(&mut Driver); 2] = [&|it| it.press(Modifiers::COMMAND, Key::S), &|it| it.click("Second")];
    for (color, finish) in ["red", "blue"].into_iter().zip(finishes) {
        driver.pick("First");
        driver.click_at(driver.field("Bg") + vec2(60.0, 0.0));
        driver.press(Modifiers::COMMAND, Key::A);
        driver.send([Event::Text(color.into())]);
        finish(&mut driver);
        assert_eq!(driver.saved("First", "UINode")["bg"], color);
    }
    assert!(driver.file().contains("red"));
}

#[test]
fn an_element_becomes_a_template_with_instances() {
    let mut driver = Driver::exact(&two_boxes());
    driver.pick("Second");
    driver.drag(driver.find("First"), driver.find("Templates"));
    driver.click_at([100.0, 67.0].into());
    driver.click_through(["Create", "From a template", "First"]);
    assert_eq!(names(&driver), ["Menu", "First", "Second", "First 2"]);
    assert_eq!(["First", "First 2"].map(|name| rect(driver.ui(), name)), [[20.0, 20.0, 200.0, 100.0]; 2]);
}

#[test]
fn a_click_counts_however_slow_the_frames_are() {
    let mut driver = Driver::open(Project::with(&[]));
    driver.frame_time = 2.0;
    driver.click_through(["Create", "UI", "Panel"]);
    assert!(driver.editor.document().find("Panel").is_some());
}
