//! Data, themes and sounds, through the commands.

use serde_json::{Value, json};

use crate::commands::{element, layout};
use crate::support::*;

fn shop() -> Project {
    let project = Project::with(&[]);
    project.write("scene.json", read("../examples/shop.json"));
    project
}

fn count(layout: &Value, name: &str) -> usize {
    layout["elements"].as_array().unwrap().iter().filter(|it| it["name"] == name && !it["rect"].is_null()).count()
}

#[test]
fn data_from_a_file_is_laid_over_the_scenes() {
    let project = shop();
    assert_says(&stdout(&mut project.player("check")), &["0 errors, 0 warnings"]);
    project.write("data.json", "\u{feff}{\r\n// Poor\r\n\"gold\": 2, \"search\": \"o\",}");
    let shown = layout(&project, "--data data.json");
    assert_eq!((&element(&shown, "Purse")["text"], count(&shown, "Ware")), (&json!("You have 2 gold"), 3));

    project.write("data.json", "[1]");
    for (arguments, words) in
        [("--data data.json", "data.json"), ("--data none.json", "none.json"), ("--theme dya", "\"day\"")]
    {
        let outcome = run(&mut project.player(&format!("layout {arguments}")));
        assert_eq!(outcome.code, 1, "{arguments}");
        assert_says(&outcome.stderr, &[words]);
    }
}

#[test]
fn a_theme_and_a_locale_are_picked_by_name() {
    let project = shop();
    stdout(&mut project.player("render --theme day --size 320x340 -o day.png"));
    assert_eq!(pixel(&project.picture("day.png"), 160, 332), [0xff, 0xf3, 0xd6, 255]);
    assert_eq!(element(&layout(&Project::with(&[]), "--locale es"), "Play")["text"], "Jugar");
}

#[test]
fn the_shop_is_played_with_a_pad() {
    let project = shop();
    let events = json!([{"pad": "left-bumper"}, {"pad": "south"}, {"wait": 1}]);
    project.write("input.json", events.to_string());
    let shown = layout(&project, "--input input.json");
    assert_eq!((&element(&shown, "Purse")["text"], count(&shown, "Ware")), (&json!("You have 5 gold"), 3));
}

#[test]
fn a_pack_has_the_sounds_themes_and_data_of_a_scene_and_its_imports() {
    let kit = r#"{"uiSounds": [{"id": "beep", "src": "beep.wav"}], "uiThemes": {"own": {"--sound-click": "beep"}}, "uiData": {"word": "Go"}}"#;
    let scene = r#"{"imports": ["kit/kit.json"], "entities": [{"name": "Go", "components": {"UINode": {"kind": "button"},
        "UIBind": {"text": "word"}, "Script": {"src": "game.ts"}}}]}"#;
    let script = "export default class { onStart({ data, storage }: ScriptApi) { data.set('a', storage.get('b')); } }";
    let project = Project::with(&[("kit/kit.json", kit), ("scene.json", scene), ("game.ts", script)]);
    project.write("kit/beep.wav", wav(0.1));
    stdout(&mut project.player("pack -o game.hudpack"));
    let mut game = Harness::open(project.path("game.hudpack"));
    game.click("Go");
    assert_eq!(game.text("Go"), "Go");
    assert_eq!(game.take_sounds()[0].file.as_ref().unwrap().len(), wav(0.1).len());
    game.assert_no_problems();
}
