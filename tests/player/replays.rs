//! Input files, replayed by the command.

use crate::support::*;

#[test]
fn a_replay_lays_out_its_first_frame_so_autofocus_comes_before_any_timer() {
    let row = |index| {
        let components = serde_json::json!({"UINode": {"kind": "button"}, "UINavigation": {"autofocus": index == 1}});
        serde_json::json!({"name": format!("Row {index}"), "components": components})
    };
    let shop = serde_json::json!({"components": {"UIContainer": {}, "Script": {"src": "shop.js"}}, "children": [row(0), row(1), row(2)]});
    let project = Project::with(&[
        ("scene.json", &serde_json::json!({"entities": [shop]}).to_string()),
        ("shop.js", "export default class { onStart({ ui }) { setTimeout(() => ui.destroy('Row 1'), 100); } }"),
        ("input.json", r#"[{"wait": 0.2}, {"navigate": "down"}]"#),
    ]);
    assert_eq!(crate::commands::layout(&project, "scene.json --input input.json")["focused"], "Row 2");
}
