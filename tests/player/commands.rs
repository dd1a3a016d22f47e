//! The `hudlight` command.

use serde_json::{Value, json};

use crate::support::*;

const BOX: &str = r#"{"uiClips": [{"name": "slide", "duration": 1, "tracks": [{"prop": "x", "keys": [{"t": 0, "v": 0}, {"t": 1, "v": 100}]}]}],
    "entities": [{"name": "Box", "components": {"UIAnimator": {"clip": "slide"},
    "UINode": {"kind": "button", "text": "", "y": 0, "w": 10, "h": 10, "bg": "rgb(200, 100, 50)", "cornerRadius": 0}}}]}"#;

pub fn layout(project: &Project, arguments: &str) -> Value {
    serde_json::from_str(&stdout(&mut project.player(&format!("layout {arguments}")))).unwrap()
}

/// The first element of this name that is showing.
pub fn element<'a>(layout: &'a Value, name: &str) -> &'a Value {
    let found = layout["elements"].as_array().unwrap().iter().find(|it| it["name"] == name && !it["rect"].is_null());
    found.unwrap_or_else(|| panic!("{name} is not showing"))
}

#[test]
fn render_is_transparent_with_straight_alpha_unless_given_a_background() {
    let project = Project::with(&[("box.json", BOX)]);
    stdout(&mut project.player("render box.json --size 20x10 --dpr 2 -o clear.png"));
    let picture = project.picture("clear.png");
    assert_eq!((picture.dimensions(), pixel(&picture, 30, 5)), ((40, 20), CLEAR));
    assert_near(pixel(&picture, 5, 5), [200, 100, 50, 128], 1.0);
    stdout(&mut project.player("render box.json --size 20x10 --background #0000ff -o blue.png"));
    assert_eq!(pixel(&project.picture("blue.png"), 15, 5), BLUE);
}

#[test]
fn layout_replays_input_and_then_time_with_no_gpu() {
    let project = Project::with(&[
        ("box.json", BOX),
        ("input.json", r#"[{"wait": 0.2}, {"move": [1, 1]}, {"key": "F9"}, {"text": "abc"}]"#),
    ]);
    let mut command =
        project.player("layout box.json --size 200x100 --input input.json --time 0.255 --hit 50,5 --hit=-1,5");
    let printed: Value = serde_json::from_str(&stdout(command.env("WGPU_BACKEND", "none"))).unwrap();
    assert_eq!(printed["gameArea"], json!([0.0, 0.0, 200.0, 100.0]));
    assert_eq!(printed["hits"], json!(["Box", null]));
    assert_eq!(element(&printed, "Box")["rect"], json!([45.5, 0.0, 10.0, 10.0]));
    assert_eq!(element(&layout(&project, "box.json --press Box"), "Box")["rect"], json!([0.3, 1.3, 9.4, 9.4]));
}

#[test]
fn only_check_fails_for_a_missing_asset() {
    let scene = r#"{"uiImages": [{"id": "coin", "src": "coin.png"}], "entities": [{"name": "Icon", "components": {"UINode": {"kind": "image", "image": "coin"}}}]}"#;
    let project = Project::with(&[("hud.json", scene)]);
    for (arguments, code) in
        [("check hud.json", 1), ("layout hud.json", 0), ("render hud.json --size 9x9 -o out.png", 0)]
    {
        let outcome = run(&mut project.player(arguments));
        assert_eq!(outcome.code, code, "{arguments}");
        assert_says(&outcome.stderr, &["error: hud.json", "coin.png"]);
    }
    project.write("coin.png", png(1, 1, |_, _| RED));
    let outcome = run(&mut project.player("check hud.json"));
    assert_eq!(outcome.code, 0);
    assert_says(&outcome.stderr, &["warning", "\"Icon\"", "an auto side"]);
}

#[test]
fn bad_arguments_and_files_get_a_reason() {
    let project = Project::with(&[
        ("box.json", BOX),
        ("input.json", r#"[{"donw": [1, 1]}]"#),
        ("key.json", r#"[{"key": "Entr"}]"#),
    ]);
    for (arguments, reason) in [
        ("layout gone.json", "gone.json"),
        ("layout box.json --size 10", "2 numbers"),
        ("layout box.json --dpr NaN", "not a number"),
        ("layout box.json --time 1e30", "not a time"),
        ("layout box.json --press Bx", "\"Bx\""),
        ("layout box.json --input input.json", "donw"),
        ("layout box.json --input key.json", "did you mean \"Enter\""),
        ("render box.json --size 0x0 -o out.png", "1x1"),
        ("render box.json --size 99999x9 -o out.png", "this device allows"),
        ("render box.json --size 9x9 -o gone/out.png", "gone/out.png"),
    ] {
        let outcome = run(&mut project.player(arguments));
        assert!(matches!(outcome.code, 1 | 2) && outcome.stdout.is_empty(), "{arguments}");
        assert_says(&outcome.stderr, &[reason]);
    }
}

#[test]
fn exposure_changes_the_scene_and_not_the_ui() {
    let project = Project::with(&[]);
    let [x, y, _, h] =
        serde_json::from_value::<[f64; 4]>(element(&layout(&project, "--size 640x360"), "Play")["rect"].clone())
            .unwrap();
    let [dim, bright] = ["0.2", "8"].map(|exposure| {
        stdout(&mut project.player(&format!("render --size 640x360 --exposure {exposure} -o out.png")));
        project.picture("out.png")
    });
    let on_the_button = |picture| pixel(picture, x as u32 + 12, (y + h / 2.0) as u32);
    assert_eq!(on_the_button(&dim), on_the_button(&bright));
    assert!(pixel(&bright, 630, 10)[2] > pixel(&dim, 630, 10)[2] + 50);
}

#[test]
fn stats_are_drawn_over_the_picture() {
    let project = Project::with(&[("empty.json", r#"{"entities": []}"#)]);
    stdout(&mut project.player("render empty.json --size 640x100 --stats -o out.png"));
    assert!(ink(&project.picture("out.png")) > 500.0);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_scene_and_no_display_the_demo_goes_to_a_png() {
    let project = Project::with(&[("box.json", BOX)]);
    assert_says(&stdout(&mut project.player("--size 320x180")), &["no display", "hudlight-demo.png"]);
    assert_eq!(ink(&project.picture("hudlight-demo.png")), 320.0 * 180.0);
    assert_says(&run(&mut project.player("box.json")).stderr, &["no display", "hudlight render"]);
}

#[test]
fn the_demo_has_nothing_for_check_to_report() {
    let outcome = run(player(["check"]).arg(path("../assets/demo/scene.json")));
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""));
}

#[test]
fn a_new_project_is_clean_and_is_played_by_a_replay() {
    let keys = r#"[{"key": "enter"}, {"keyDown": "Space"}, {"keyUp": "Space"}, {"navigate": "activate"}, {"key": "Tab"}, {"move": [640, 660]}]"#;
    let project = Project::with(&[("keys.json", keys)]);
    stdout(&mut project.player("new my/game"));
    assert_says(&stdout(&mut project.player("check my/game/scene.json")), &["0 errors, 0 warnings"]);
    let played = layout(&project, "my/game/scene.json --input keys.json");
    assert_eq!(
        [&element(&played, "Score")["text"], &played["focused"], &played["hovered"]],
        ["Score: 2", "Quit", "Collect"]
    );

    let schema: Value =
        serde_json::from_slice(&std::fs::read(project.path("my/game/scene.schema.json")).unwrap()).unwrap();
    let opacity = &schema["definitions"]["UINode"]["properties"]["opacity"];
    assert_eq!([&opacity["default"], &opacity["anyOf"][0]["maximum"]], [&json!(0.5), &json!(1)]);

    project.write("my/game/game.ts", "mine");
    std::fs::remove_file(project.path("my/game/scene.json")).unwrap();
    assert_says(&run(&mut project.player("new my/game")).stderr, &["game.ts", "already exists"]);
    assert!(
        std::fs::read(project.path("my/game/game.ts")).unwrap() == b"mine"
            && !project.path("my/game/scene.json").exists()
    );
}

#[test]
fn a_contact_sheet_shows_each_device_with_its_own_variant() {
    let fill = |limit: &str, color: &str| {
        let node = json!({"kind": "panel", "text": "", "x": 0, "y": 0, "w": 1, "h": 1, "opacity": 1, "bg": color});
        json!({"name": "HUD", "components": {"UIScreen": {limit: 1}, "UINode": node}})
    };
    let scene = json!({"entities": [fill("maxAspect", "lime"), fill("minAspect", "blue")]}).to_string();
    let project = Project::with(&[("hud.json", &scene)]);
    stdout(&mut project.player("render hud.json --devices -o sheet.png"));
    let sheet = project.picture("sheet.png");
    for (color, is_upright) in [(GREEN, true), (BLUE, false)] {
        let views =
            Device::ALL.iter().map(|device| device.view).filter(|view| (view.size.x < view.size.y) == is_upright);
        let safe_area: f32 = views
            .map(|View { size, safe_area: it, .. }| {
                (size.x - it.left - it.right) * (size.y - it.top - it.bottom) * 0.4 * 0.4
            })
            .sum();
        assert_near([sheet.pixels().filter(|pixel| pixel.0 == color).count() as f32 / safe_area], [1.0], 0.02);
    }
    let on_a_phone = layout(&project, "hud.json --device phone");
    assert_eq!(on_a_phone["gameArea"], json!([0.0, 59.0, 393.0, 759.0]));
}

#[test]
fn a_scene_that_is_left_out_is_the_folders_own() {
    let project = Project::with(&[("scene.json", BOX)]);
    element(&layout(&project, ""), "Box");
    assert_says(&stdout(&mut project.player("check")), &["scene.json: 0 errors"]);
    stdout(&mut project.player("render --size 20x10 -o out.png"));
    assert_eq!(pixel(&project.picture("out.png"), 15, 5), CLEAR);
    stdout(&mut project.player("pack -o game.hudpack"));
    element(&layout(&project, "game.hudpack"), "Box");
    assert!(!stdout(&mut project.player("layout --gallery")).contains("\"name\":\"Box\""));
}

#[test]
fn check_finds_an_app_icon_that_is_missing_or_damaged() {
    let project = Project::with(&[("scene.json", r#"{"app": {"icon": "icon.png"}, "entities": []}"#)]);
    for contents in [None, Some("not a picture")] {
        if let Some(contents) = contents {
            project.write("icon.png", contents);
        }
        let outcome = run(&mut project.player("check"));
        assert_eq!(outcome.code, 1);
        assert_says(&outcome.stderr, &["scene.json", "app.icon", "icon.png"]);
    }
    project.write("icon.png", png(1, 1, |_, _| RED));
    assert_says(&stdout(&mut project.player("check")), &["0 errors, 0 warnings"]);
}
