//! The sounds that the UI asks its game for.

use crate::support::*;

const SCENE: &str = r#"{"uiThemes": {"own": {"--sound-hover": "tick", "--sound-click": "tap", "--sound-open": "whoosh"}},
  "entities": [
    {"name": "Plain", "components": {"UINode": {"kind": "button", "y": 0, "w": 90, "h": 30}}},
    {"name": "Buy", "components": {"UINode": {"kind": "button", "y": 50, "w": 90, "h": 30}, "UISound": {"click": "coin", "hover": "none"}}},
    {"name": "Label", "components": {"UINode": {"y": 100, "text": "Not a control"}}},
    {"name": "Menu", "components": {"UIScreen": {"visible": false, "modal": true}}}]}"#;

fn heard(ui: &mut Harness) -> Vec<SmolStr> {
    ui.draw_list();
    ui.take_sounds().into_iter().map(|sound| sound.id).collect()
}

#[test]
fn an_elements_sounds_win_over_the_themes() {
    let mut ui = scene(SCENE);
    assert!(heard(&mut ui).is_empty());
    ui.click("Plain");
    assert_eq!(heard(&mut ui), ["tick", "tap"]);
    ui.click("Buy");
    ui.hover("Label");
    assert_eq!(heard(&mut ui), ["coin"]);
    ui.show_screen("Menu");
    assert_eq!(heard(&mut ui), ["whoosh"]);
}

fn with_file(bytes: &[u8]) -> Harness {
    let project = Project::with(&[(
        "scene.json",
        r#"{"uiSounds": [{"id": "beep", "src": "beep.wav", "volume": 0.5, "bus": "voice"}], "entities": []}"#,
    )]);
    project.write("beep.wav", bytes);
    Harness::open(project.path("scene.json"))
}

#[test]
fn volumes_multiply_and_silence_asks_for_nothing() {
    let mut ui = with_file(&wav(0.1));
    ui.set_volume("master", 0.5);
    ui.set_volume("voice", 0.5);
    ui.play_sound("beep", 0.5);
    let sounds = ui.take_sounds();
    assert_eq!((sounds[0].volume, sounds[0].file.as_ref().unwrap().len()), (0.0625, wav(0.1).len()));
    ui.set_volume("master", 0.0);
    ui.play_sound("beep", 1.0);
    assert_eq!(ui.take_sounds(), []);
    ui.assert_no_problems();
    ui.play_sound("bepe", 1.0);
    assert_says(&messages(ui.take_problems()), &["\"beep\""]);
}

#[test]
fn a_file_that_cannot_be_played_is_reported_when_it_is_loaded() {
    let changed = |at: usize, bytes: &[u8]| [&wav(0.1)[..at], bytes, &wav(0.1)[at + bytes.len()..]].concat();
    for (bytes, cause) in [
        (b"ID3 an MP3".to_vec(), "not a WAV"),
        (changed(20, &[2, 0]), "compressed"),
        (changed(24, &[0; 4]), "damaged"),
        (wav(0.1)[..14].to_vec(), "damaged"),
    ] {
        assert_says(&messages(with_file(&bytes).take_problems()), &["beep.wav", cause]);
    }
}
