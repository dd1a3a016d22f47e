//! The world under the UI, in a real window.

use super::Desktop;
use crate::support::*;

#[test]
fn a_screen_in_the_world_is_clicked_and_what_a_script_moves_is_drawn_under_a_blur() {
    let scene = r#"{"entities": [{"components": {"Camera": {"orthoSize": 50, "background": "blue"}, "Script": {"src": "game.js"}}},
        {"name": "Box", "components": {"Transform": {"position": [0, 900]}, "Shape2D": {"size": [200, 200], "fill": "lime"}}},
        {"components": {"UISurface": {"size": [80, 60]}, "Transform": {"position": [-100, 0], "rotation": 20}}, "children": [
            {"name": "Go", "components": {"UINode": {"kind": "button", "text": "", "x": 0, "y": 0, "w": 1, "h": 1, "bg": "red", "opacity": 1}}}]},
        {"components": {"UINode": {"text": "", "x": 220, "w": 60, "h": 60}, "UIBoxStyle": {"backdropBlur": 2}}}]}"#;
    let script =
        "export default class { onStart({ ui, world }) { ui.onClick('Go', () => world.setPosition('Box', 100, 0)); } }";
    // OpenGL's surface cannot be read, as the blur needs.
    for backend in ["vulkan", "gl"] {
        let project = Project::with(&[("hud.json", scene), ("game.js", script)]);
        let mut desktop = Desktop::play(project, "hud.json --size 300x100", &[("WGPU_BACKEND", backend)]);
        desktop.wait_for_pixel([50, 50], RED);
        desktop.wait_for_pixel([250, 50], BLUE);
        desktop.act("mousemove 50 50 click 1");
        desktop.wait_for_pixel([250, 50], GREEN);
        desktop.wait_until_asleep();
    }
}
