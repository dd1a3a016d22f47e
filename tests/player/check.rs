//! What the `check` command prints.

use crate::support::*;

#[test]
fn a_mistake_that_loads_is_told_with_its_line() {
    let scene = r#"{"uiImages": [
        {"id": "gem", "src": "absent.png"}],
      "entities": [
        {"components": {"UINode": {"bg": [0, 0, 0], "font": "Inter"}}},
        {"components": {"UINode": {
            "bg": [255, 0, 0]}}},
        {"name": "Label", "components": {
            "UINode": {"text": "Hi",
                "font": "Fredoka"},
            "UIButon": {}, "UIGroop": {}}}
    ]}"#;
    let told = run(&mut Project::with(&[("scene.json", scene)]).player("check scene.json")).stderr;
    for (line, words) in [(2, "absent.png"), (6, "255"), (9, "Fredoka"), (10, "UIGroop")] {
        assert!(
            told.lines().any(|it| it.contains(&format!("scene.json:{line}:")) && it.contains(words)),
            "{words} in {told}"
        );
    }
}
