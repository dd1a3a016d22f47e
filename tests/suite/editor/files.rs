//! Work is never lost.

use std::sync::Arc;

use hudlight_editor::Editor;
use hudlight_editor::egui::{Key, Modifiers};
use serde_json::json;

use super::driver::{Driver, menu, panel};
use crate::support::*;

fn scene_at(x: f64) -> String {
    menu(json!({}), json!([panel("Box", [x, 20.0, 200.0, 100.0], json!({}))]))
}

/// With its box moved from 20 to 21, and not saved.
fn edited() -> Driver {
    let mut driver = Driver::of(&scene_at(20.0));
    driver.pick("Box");
    driver.press(Modifiers::NONE, Key::ArrowRight);
    driver
}

fn x_on_stage(driver: &mut Driver) -> f32 {
    rect(driver.ui(), "Box")[0]
}

#[test]
fn closing_with_changes_asks_first() {
    for (answer, is_closed, is_saved) in [("Cancel", false, false), ("Don't save", true, false), ("Save", true, true)] {
        let mut driver = edited();
        assert!(driver.editor.title().starts_with("*scene.json"));
        driver.poll();
        driver.editor.close();
        driver.send([]);
        driver.click(answer);
        assert_eq!((driver.editor.is_closed(), driver.file() != scene_at(20.0)), (is_closed, is_saved), "{answer}");
        assert_eq!(driver.project.path("scene.json.recovery").exists(), !is_closed, "{answer}");
    }
    let mut driver = edited();
    driver.press(Modifiers::COMMAND, Key::Z);
    driver.editor.close();
    assert!(driver.editor.is_closed());
}

#[test]
fn a_crash_leaves_work_that_is_offered_next_time() {
    for (answer, x) in [("Recover them", 21.0), ("Discard them", 20.0)] {
        let mut driver = edited();
        driver.poll();
        let Driver { editor, project, .. } = driver;
        std::mem::forget(editor);
        let mut driver = Driver::open(project);
        driver.click(answer);
        assert_eq!((x_on_stage(&mut driver), driver.file()), (x, scene_at(20.0)));
        driver.press(Modifiers::COMMAND, Key::S);
        assert_eq!(driver.file(), driver.text());
        assert!(!driver.project.path("scene.json.recovery").exists());
    }
}

#[test]
fn a_file_that_changes_is_loaded_unless_that_would_lose_something() {
    let mut driver = Driver::of(&scene_at(20.0));
    driver.pick("Box");
    driver.project.write("scene.json", "{ half typed");
    driver.poll();
    assert!(driver.shows("scene.json:1") && x_on_stage(&mut driver) == 20.0);
    driver.project.write("scene.json", scene_at(300.0));
    driver.poll();
    assert_eq!((x_on_stage(&mut driver), driver.selected()), (300.0, vec!["Box"]));

    for (answer, x) in [("Keep mine", 21.0), ("Load the file", 300.0)] {
        let mut driver = edited();
        driver.project.write("scene.json", scene_at(300.0));
        driver.press(Modifiers::COMMAND, Key::S);
        assert_eq!(driver.file(), scene_at(300.0));
        driver.click(answer);
        assert_eq!((x_on_stage(&mut driver), driver.file()), (x, driver.text()));
    }
}

#[test]
fn a_save_that_fails_says_so_and_keeps_the_editor_open() {
    let mut driver = edited();
    std::fs::remove_file(driver.project.path("scene.json")).unwrap();
    driver.project.write("scene.json/in the way", "");
    driver.editor.close();
    driver.send([]);
    driver.click("Save");
    assert!(driver.shows("not saved: ") && !driver.editor.is_closed());
}

#[test]
fn what_is_not_a_scene_is_not_opened() {
    let project = Project::with(&[
        ("package.json", r#"{"name": "game", "private": true}"#),
        ("bad.json", "{\n\"entities\": [{]}"),
    ]);
    let refusal = |name| Editor::open(&project.path(name), Arc::new(hudlight::EditorHost)).unwrap_err().to_string();
    assert_says(&refusal("package.json"), &["package.json"]);
    assert_says(&refusal("bad.json"), &["bad.json:2"]);
    assert_says(&run(&mut project.player("edit new.json")).stderr, &["display"]);
    assert!(!project.path("new.json").exists());
}
