//! A text field with real keys, and the clipboard that other programs see.

use std::io::Write;
use std::process::Stdio;

use super::Desktop;
use crate::support::*;

#[test]
fn a_field_types_and_shares_the_clipboard() {
    let scene = r#"{"entities": [{"name": "Field", "components": {"UITextField": {}, "UINavigation": {"autofocus": true}, "Script": {"src": "game.js"}}}]}"#;
    let script = "export default class { onStart({ ui }) { console.log('ready'); ui.onChange('Field', ({ value }) => console.log(`[${value}]`)); } }";
    let mut desktop =
        Desktop::play(Project::with(&[("hud.json", scene), ("game.js", script)]), "hud.json --size 300x100", &[]);
    desktop.wait_for_pixel([100, 22], [26, 30, 42, 255]);
    desktop.act("key H i space x BackSpace");
    desktop.wait_until("it is typed", |desktop| desktop.stderr().ends_with("[Hi x]\n[Hi ]\n"));

    let mut offer = desktop
        .program("xclip", "-selection clipboard -quiet")
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    offer.stdin.take().unwrap().write_all("thére".as_bytes()).unwrap();
    let clipboard = |desktop: &Desktop| run(&mut desktop.program("xclip", "-selection clipboard -o")).stdout;
    desktop.wait_until("it is offered", |desktop| clipboard(desktop) == "thére");
    desktop.act("key ctrl+v ctrl+a ctrl+c");
    desktop.wait_until("it is copied", |desktop| clipboard(desktop) == "Hi thére");
    // It ends once the clipboard is no longer its own.
    offer.wait().unwrap();
}
