//! The public test harness.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::support::*;

fn failure(test: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(test)).unwrap_err().downcast().unwrap()
}

#[test]
fn a_click_that_a_player_could_not_make_fails() {
    let mut ui = Harness::new();
    put(&mut ui, "Under", UINode::button("Under"));
    put(&mut ui, "Over", UINode::button("Over"));
    assert_says(&failure(|| ui.click("Under")), &["would land on \"Over\""]);
    ui.hide("Over");
    assert_says(&failure(|| ui.click("Over")), &["not showing"]);
    assert_says(&failure(|| ui.click("Ovr")), &["nothing is named"]);
}

#[test]
fn a_snapshot_that_differs_leaves_pictures_of_how() {
    let (project, mut ui) = (Project::with(&[]), sized(20.0, 20.0));
    put(&mut ui, "box", block([0.0, 0.0, 10.0, 10.0]));
    assert_says(&failure(|| ui.assert_snapshot(project.path("hud.png"))), &["hud.new.png", "UPDATE_SNAPSHOTS"]);
    std::fs::rename(project.path("hud.new.png"), project.path("hud.png")).unwrap();

    ui.edit("box", |node| node.w = 11.0);
    assert_says(&failure(|| ui.assert_snapshot(project.path("hud.png"))), &["10 pixels differ"]);
    assert_eq!(pixel(&project.picture("hud.diff.png"), 10, 0), [255, 0, 255, 255]);
    ui.edit("box", |node| node.w = 10.0);
    ui.assert_snapshot(project.path("hud.png"));
    assert!(!project.path("hud.diff.png").exists());
}

#[test]
fn a_picture_has_the_world_under_the_ui_as_render_draws_it() {
    let scene = r#"{"entities": [{"components": {"Camera": {"orthoSize": 20, "background": "blue"}}},
        {"name": "Wall", "components": {"Transform": {}, "Shape2D": {"size": [20, 20], "fill": "red"}}},
        {"components": {"UINode": {"kind": "panel", "text": "", "x": 0, "y": 0, "anchor": "center", "w": 8, "h": 8,
            "bg": "white", "opacity": 1, "cornerRadius": 0}}}]}"#;
    let project = Project::with(&[("scene.json", scene)]);
    let mut game = Harness::open(project.path("scene.json")).with_view(View::new(40.0, 40.0));
    let picture = game.picture();
    assert_eq!([2, 12, 20].map(|x| pixel(&picture, x, 20)), [BLUE, RED, [255; 4]]);
    stdout(&mut project.player("render --size 40x40 -o out.png"));
    assert!(Difference::between(&project.picture("out.png"), &picture, 1).is_none());

    game.destroy("Wall");
    game.background = Some(Color::BLACK);
    assert_eq!(pixel(&game.picture(), 12, 20), [0, 0, 0, 255]);
}
