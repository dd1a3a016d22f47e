//! An export that tests the device it is on.

use std::process::Command;

use super::Desktop;
use crate::support::*;

/// `.ci/web` and `.ci/windows` run all of the cases this way. Here are a few, of which two have been spoiled.
#[test]
fn the_self_test_names_the_cases_that_differ_and_then_sleeps() {
    let project = Project::with(&[]);
    stdout(project.player("export desktop --self-test -o out --runtime").arg(RUNTIME));
    let mut pack = Scene::load(project.path("out/game.hudpack")).unwrap().pack().unwrap().clone();
    let mut cases: Vec<serde_json::Value> =
        serde_json::from_slice(&pack.read("hudlight-self-test/cases.json").unwrap()).unwrap();
    assert!(cases.len() >= 101);
    cases.retain(|case| ["anchors", "corners", "defaults", "animation"].contains(&case["name"].as_str().unwrap()));
    pack.insert("hudlight-self-test/cases.json", serde_json::to_vec(&cases).unwrap());
    pack.insert("hudlight-self-test/expected/anchors.png", read("conformance/expected/defaults.png"));
    pack.insert("hudlight-self-test/expected/corners.json", read("conformance/expected/defaults.json"));
    pack.save(project.path("out/game.hudpack")).unwrap();

    let mut program = Command::new(project.path("out/hudlight-self-test"));
    program.env_remove("WAYLAND_DISPLAY").env_remove("DBUS_SESSION_BUS_ADDRESS");
    let mut desktop = Desktop::start(project, program, "self-test");
    desktop.wait_until("it has finished", |desktop| desktop.stderr().contains("cases match Chromium"));
    let said = ["llvmpipe", "640 elements", "anchors: ", "pixels off", "corners: ", "self-test: FAILED: 2 of 4 cases"];
    assert_says(&desktop.stderr(), &said);
    desktop.wait_until_asleep();
    let details = image::imageops::crop_imm(&desktop.screen(), 24, 100, 300, 40).to_image();
    assert!(details.pixels().any(|pixel| pixel.0 == WHITE), "the faults are not shown");
}
