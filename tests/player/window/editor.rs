//! The editor's real window.

use hudlight_editor::egui::{Key, Modifiers};

use super::desktop::Desktop;
use crate::editor::driver::Driver;
use crate::support::*;

/// An editor with no window finds where to click, and the real one is given the same moves.
#[test]
fn a_pause_menu_built_with_the_mouse_is_rendered_with_the_stages_pixels() {
    let mut twin = Driver::open(Project::with(&[]));
    twin.click_through(["16:9", "Match Game view", "100%", "+ New Screen"]);
    twin.fill("Name", "Pause");
    twin.click_through(["Create", "UI", "Panel"]);
    let corner = twin.spot("Panel", [1.0, 1.0]);
    twin.drag_by(corner, [40.0, 90.0]);
    for (kind, caption, by) in
        [("Text", "Paused", [90.0, 12.0]), ("Button", "Resume", [0.0, -12.0]), ("Button", "Quit", [0.0, 60.0])]
    {
        let blank = twin.spot("Panel", [0.1, 0.9]);
        twin.click_at(blank);
        twin.click_through(["Create", "UI", kind]);
        twin.fill("Name", caption);
        twin.fill("Text", caption);
        let middle = twin.middle(caption);
        twin.drag_by(middle, by);
    }
    twin.press(Modifiers::COMMAND, Key::S);
    let pane = twin.editor.views().next().unwrap().1;
    twin.click_at(pane.min + [5.0, 5.0].into());
    twin.move_to([1200.0, 800.0].into());
    assert!(
        rect(twin.ui(), "Paused")[1] < rect(twin.ui(), "Resume")[1]
            && rect(twin.ui(), "Resume")[1] < rect(twin.ui(), "Quit")[1]
    );

    let project = Project::with(&[]);
    let editor = project.player("edit");
    let mut desktop = Desktop::start(project, editor, "editor");
    desktop.wait_for_pixel([700, 400], [0x3a, 0x41, 0x52, 255]);
    twin.script.iter().for_each(|words| desktop.act(words));
    desktop.wait_until("it is saved", |desktop| desktop.project.path("scene.json").exists());
    assert_eq!(std::fs::read_to_string(desktop.project.path("scene.json")).unwrap(), twin.file());

    let [x, y, w, h] = [pane.min.x, pane.min.y, pane.width(), pane.height()].map(|length| length as u32);
    stdout(&mut desktop.project.player(&format!("render scene.json --size {w}x{h} --background #3a4152 -o menu.png")));
    let rendered = desktop.project.picture("menu.png");
    desktop.wait_until("the stage is what `render` draws", |desktop| {
        Difference::between(&rendered, &image::imageops::crop_imm(&desktop.screen(), x, y, w, h).to_image(), 2)
            .is_none()
    });
}
