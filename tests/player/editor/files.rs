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
}

/// Only on Linux can a program be started with no display.
#[cfg(target_os = "linux")]
#[test]
fn an_editor_that_cannot_open_makes_no_file() {
    let project = Project::with(&[]);
    assert_says(&run(&mut project.player("edit new.json")).stderr, &["display"]);
    assert!(!project.path("new.json").exists());
}

#[test]
fn keeping_mine_saves_over_a_file_that_is_no_longer_a_scene() {
    let latin = [scene_at(20.0).as_bytes(), &[0xe9]].concat();
    for bytes in [&latin[..], b"PK\x03\x04", b"{ half typed", b""] {
        for is_noticed_first in [false, true] {
            let mut driver = edited();
            driver.project.write("scene.json", bytes);
            if is_noticed_first {
                driver.poll();
                driver.click("Keep mine");
            }
            driver.press(Modifiers::COMMAND, Key::S);
            if !is_noticed_first {
                driver.click("Keep mine");
            }
            assert!(!driver.shows("Keep mine"));
            assert_eq!(driver.file(), driver.text());
        }
    }
}

#[test]
fn loading_the_file_again_is_an_undo_step() {
    let mut driver = edited();
    driver.press(Modifiers::COMMAND, Key::S);
    let (saved, older) = (driver.file(), format!("// Last week's.\n{}", scene_at(300.0)));
    driver.project.write("scene.json", &older);
    driver.poll();
    assert_eq!(driver.text(), older);
    assert!(!driver.editor.title().starts_with('*'));

    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(driver.text(), saved);
    assert_eq!(x_on_stage(&mut driver), 21.0);
    assert!(driver.editor.title().starts_with('*'));
    driver.press(Modifiers::COMMAND, Key::S);
    assert_eq!(driver.file(), saved);
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(driver.text(), scene_at(20.0));
}

#[test]
fn changes_that_were_given_up_for_the_file_come_back_with_undo() {
    let mut driver = edited();
    driver.project.write("scene.json", r#"{"entities": [{"name": "Other"}]}"#);
    driver.poll();
    driver.click("Load the file");
    assert_eq!(driver.ui().find("Box"), None);
    driver.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(x_on_stage(&mut driver), 21.0);
}

#[test]
fn any_reloads_are_undone_and_redone_to_the_letter() {
    for (seed, mut rng) in crate::support::random::seeds(6) {
        let mut next = |number: usize| {
            let mut scene = Scene::default();
            scene.entities = (0..rng.u8(..4)).map(|_| crate::support::random::element(&mut rng, 2)).collect();
            // Each is of another length, since the clock may not tell them apart.
            format!("// {}\n{}", "-".repeat(number * 20_000), scene.to_json().unwrap())
        };
        let texts: Vec<_> = (0..4).map(&mut next).collect();
        let mut driver = Driver::of(&texts[0]);
        for text in &texts[1..] {
            driver.project.write("scene.json", text);
            driver.poll();
            assert_eq!(driver.text(), *text, "seed {seed}");
        }
        for (key, order) in [(Key::Z, [2, 1, 0]), (Key::Y, [1, 2, 3])] {
            for index in order {
                driver.press(Modifiers::COMMAND, key);
                assert_eq!(driver.text(), texts[index], "seed {seed}");
            }
        }
    }
}

#[test]
fn a_recovery_file_that_cannot_be_written_is_told_of_and_tried_again() {
    let mut driver = edited();
    let recovery = driver.project.path("scene.json.recovery");
    std::fs::create_dir(&recovery).unwrap();
    driver.poll();
    driver.press(Modifiers::NONE, Key::ArrowRight);
    assert!(driver.shows("no recovery file was written"));
    driver.poll();
    std::fs::remove_dir(&recovery).unwrap();
    driver.poll();
    assert!(!driver.shows("no recovery file was written"));
    assert_eq!(std::fs::read_to_string(recovery).unwrap(), driver.text());
}

#[test]
fn an_editor_leaves_a_recovery_file_that_is_not_its_own() {
    let mut driver = edited();
    driver.project.write("scene.json.recovery", scene_at(300.0));
    driver.poll();
    let read = |driver: &Driver, name| std::fs::read_to_string(driver.project.path(name)).ok();
    assert_eq!(read(&driver, "scene.json.2.recovery"), Some(driver.text()));
    driver.press(Modifiers::COMMAND, Key::S);
    assert_eq!(read(&driver, "scene.json.2.recovery"), None);
    assert_eq!(read(&driver, "scene.json.recovery"), Some(scene_at(300.0)));
}

#[test]
fn work_that_is_on_offer_outlasts_a_dropped_file_and_a_quit() {
    let project = Project::with(&[("scene.json", &scene_at(20.0)), ("scene.json.2.recovery", &scene_at(300.0))]);
    project.write("red.png", png(2, 2, |_, _| RED));
    let mut driver = Driver::open(project);
    driver.editor.drop_file(&driver.project.path("red.png"));
    driver.poll();
    driver.editor.close();
    let mut driver = Driver::open(driver.project);
    driver.click("Recover them");
    assert_eq!(x_on_stage(&mut driver), 300.0);
}

#[test]
fn a_read_only_scene_is_replaced_only_when_the_user_says_so() {
    for (answer, is_saved) in [("Cancel", false), ("Save anyway", true)] {
        let mut driver = edited();
        let path = driver.project.path("scene.json");
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&path, permissions).unwrap();
        driver.editor.close();
        driver.send([]);
        driver.click("Save");
        assert!(driver.shows("is read-only"));
        driver.click(answer);
        assert_eq!(driver.file() == driver.text(), is_saved, "{answer}");
        assert_eq!(driver.editor.is_closed(), is_saved, "{answer}");
        assert!(path.metadata().unwrap().permissions().readonly());
    }
}

#[cfg(unix)]
#[test]
fn the_recovery_file_has_the_mode_of_its_scene() {
    use std::os::unix::fs::PermissionsExt;
    for mode in [0o600, 0o660, 0o400] {
        let mut driver = edited();
        std::fs::set_permissions(driver.project.path("scene.json"), PermissionsExt::from_mode(mode)).unwrap();
        driver.poll();
        assert_eq!(driver.project.path("scene.json.recovery").metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[cfg(unix)]
#[test]
fn a_dropped_file_is_not_copied_over_a_link_that_leads_nowhere() {
    let (mut driver, elsewhere) = (Driver::of(&scene_at(20.0)), Project::with(&[]));
    elsewhere.write("red.png", png(2, 2, |_, _| RED));
    std::fs::create_dir(driver.project.path("images")).unwrap();
    std::os::unix::fs::symlink("unmounted/red.png", driver.project.path("images/red.png")).unwrap();
    driver.editor.drop_file(&elsewhere.path("red.png"));
    assert!(driver.project.path("images/red.png").is_symlink());
    assert_says(&driver.text(), &["images/red 2.png"]);
}
