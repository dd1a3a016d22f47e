use std::io::{Cursor, Write};

use super::unzip;
use crate::commands::{element, layout};
use crate::support::*;

const SCENE: &str = r#"{ // SECRET plans
    "imports": ["kit/kit.json"],
    "fonts": [{"family": "Own", "src": "../common/own.ttf", "licence": "SECRET invoice"}],
    "uiImages": [{"id": "coin", "src": "art\\coin é.png"}],
    "translations": [{"locale": "en", "src": "en.ftl"}],
    "uiShaders": [{"id": "blue", "src": "blue.wgsl"}],
    "entities": [
        {"name": "Game", "components": {"Script": {"src": "code/game.ts"}}},
        {"name": "Icon", "components": {"UINode": {"kind": "image", "w": 20, "h": 20, "opacity": 1}}},
        {"name": "Label", "components": {"UINode": {"y": 50, "font": "Own"}, "UILocalized": {"key": "hello"}}},
        {"name": "Shaded", "template": "Card", "components": {"UIShader": {"shader": "blue"}}}]}"#;
const KIT: &str = r#"{"uiImages": [{"id": "dot", "src": "dot.svg"}], "fonts": [{"src": "../../common/own.ttf", "license": "SECRET"}],
    "templates": [{"name": "Card", "components": {"UINode": {"kind": "panel", "x": 100, "w": 30, "h": 30, "text": ""}}}]}"#;
const GAME: &str = r#"import { image } from "./names";
import type { Unused } from "./types";
// SECRET comment
export default class {
    onStart(api: ScriptApi): void {
        api.ui.setImage("Icon", image);
        api.ui.spawn({ name: "Late", components: { UINode: { y: 90 }, Script: { src: "code/late" } } });
    }
    onUpdate(api: ScriptApi) {
        if (api.input.keyPressed("n")) api.loadScene("levels/two.json");
        if (api.input.keyPressed("x")) (undefined as any).boom();
    }
}"#;
const SETS_TEXT: &str =
    r#"export default class { onStart(api: ScriptApi) { api.setField("UINode", "text", "ran"); } }"#;

fn game() -> Project {
    let project = Project::with(&[
        ("game/scene.json", SCENE),
        ("game/kit/kit.json", KIT),
        ("game/kit/dot.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>"#),
        ("game/en.ftl", "hello = Hello"),
        ("game/blue.wgsl", "fn paint(in: Fragment) -> vec4f { return vec4(0.0, 0.0, 1.0, 1.0); }"),
        ("game/code/game.ts", GAME),
        ("game/code/names.ts", r#"enum Id { Coin = "coin" } export const image: string = Id.Coin;"#),
        ("game/code/late.ts", SETS_TEXT),
        ("game/code/unused.ts", "SECRET"),
        (
            "game/levels/two.json",
            r#"{"entities": [{"name": "Two", "components": {"UINode": {}, "Script": {"src": "two.ts"}}}]}"#,
        ),
        ("game/levels/two.ts", SETS_TEXT),
        ("next.json", r#"[{"key": "n"}]"#),
        ("fault.json", r#"[{"key": "x"}]"#),
    ]);
    project.write("common/own.ttf", hudlight_assets::demo_file("fonts/NotoSansArabic-SemiBold.ttf").unwrap());
    project.write("game/art/coin é.png", png(4, 4, |_, _| GREEN));
    project
}

fn packed(project: &Project) -> Vec<u8> {
    stdout(&mut project.player("pack game/scene.json -o game.hudpack"));
    std::fs::read(project.path("game.hudpack")).unwrap()
}

fn zipped(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        archive.write_all(&contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_pack_plays_as_its_project_did_once_that_is_gone() {
    let project = game();
    stdout(&mut project.player("render game/scene.json --size 200x120 -o before.png"));
    let packing = run(&mut project.player("pack game/scene.json -o game.hudpack"));
    assert_eq!(packing.stderr.lines().count(), 1, "{}", packing.stderr);
    assert_says(&packing.stderr, &["own.ttf is outside the scene's folder"]);
    ["game", "common"].into_iter().for_each(|folder| std::fs::remove_dir_all(project.path(folder)).unwrap());

    assert_eq!(run(&mut project.player("render game.hudpack --size 200x120 -o after.png")).stderr, "");
    let picture = project.picture("after.png");
    assert_eq!(
        [pixel(&picture, 30, 30), pixel(&picture, 115, 35)].map(|it| it[..3].to_vec()),
        [[0, 255, 0], [0, 0, 255]]
    );
    assert_eq!(picture, project.picture("before.png"));
    assert_eq!(element(&layout(&project, "game.hudpack"), "Late")["text"], "ran");
    assert_eq!(element(&layout(&project, "game.hudpack --input next.json"), "Two")["text"], "ran");
    assert_says(&run(&mut project.player("layout game.hudpack --input fault.json")).stderr, &["game.ts:11:", "boom"]);
    stdout(&mut project.player("check game.hudpack"));
}

#[test]
fn a_pack_has_images_as_they_are_and_scripts_as_javascript_and_no_notes() {
    let project = game();
    let files = unzip(&packed(&project));
    assert_eq!(files["files/art/coin é.png"], std::fs::read(project.path("game/art/coin é.png")).unwrap());
    assert!(!String::from_utf8_lossy(&files["files/code/game.ts.js"]).contains("ScriptApi"));
    for (name, contents) in &files {
        assert!(
            !String::from_utf8_lossy(contents).contains("SECRET") && !name.ends_with(".ts") && !name.contains(".."),
            "{name}"
        );
    }
    assert_eq!(std::fs::read_to_string(project.path("game/scene.json")).unwrap(), SCENE);
}

#[test]
fn packing_is_reproducible_and_leaves_the_old_pack_if_it_fails() {
    let project = game();
    let first = packed(&project);
    assert!(first == packed(&game()));
    stdout(&mut project.player("pack game.hudpack -o again.hudpack"));
    assert!(first == std::fs::read(project.path("again.hudpack")).unwrap());

    project.write("game/code/names.ts", "\nexport const = 1;");
    let outcome = run(&mut project.player("pack game/scene.json -o game.hudpack"));
    assert_eq!(outcome.code, 1);
    assert_says(&outcome.stderr, &["names.ts:2:", "SyntaxError"]);
    assert!(first == std::fs::read(project.path("game.hudpack")).unwrap());

    let project = game();
    assert_eq!(run(&mut project.player("pack game/scene.json -o game/en.ftl")).code, 1);
    assert_eq!(std::fs::read_to_string(project.path("game/en.ftl")).unwrap(), "hello = Hello");
}

#[test]
fn a_computed_path_packs_each_file_that_it_could_be() {
    let project = game();
    project.write("game/code/game.ts", GAME.replace(r#""levels/two.json""#, "`levels/${'tw' + 'o'}.json`"));
    project.write("game/keys.json", r#"{"token": "SECRET"}"#);
    assert!(!unzip(&packed(&project)).contains_key("files/keys.json"));
    assert_eq!(element(&layout(&project, "game.hudpack --input next.json"), "Two")["text"], "ran");
}

#[test]
fn what_is_missing_or_is_not_what_it_is_named_as_is_reported_and_left_out() {
    let scene = r#"{"uiImages": [{"id": "a", "src": "../key"}, {"id": "b", "src": "gone.png"}], "fonts": [{"src": "../key"}],
        "translations": [{"locale": "en", "src": "../key"}], "uiShaders": [{"id": "c", "src": "../key"}],
        "entities": [{"name": "Lost", "components": {"Script": {"src": "lost.ts"}}}]}"#;
    let project = Project::with(&[("game/scene.json", scene), ("key", "-----BEGIN KEY-----")]);
    let outcome = run(&mut project.player("pack game/scene.json -o game.hudpack"));
    assert_eq!((outcome.code, outcome.stderr.matches("../key is left out").count()), (0, 4), "{}", outcome.stderr);
    assert_says(&outcome.stderr, &["gone.png", "\"Lost\"", "lost.ts"]);
    assert_eq!(Vec::from_iter(unzip(&packed(&project)).into_keys()), ["hudlight.json", "scene.json"]);
}

#[test]
fn a_pack_reads_nothing_outside_itself() {
    let project = game();
    let mut files = unzip(&packed(&project));
    let image = project.path("game/art/coin é.png");
    let sources = [image.to_str().unwrap(), "../game/art/coin é.png", "game/art/coin é.png"];
    let images = sources.map(|src| serde_json::json!({"id": src, "src": src}));
    files.insert("scene.json".into(), serde_json::json!({"uiImages": images, "entities": []}).to_string().into());
    project.write("game.hudpack", zipped(files));
    let problems = messages(Ui::open(project.path("game.hudpack")).unwrap().take_problems());
    assert_eq!(problems.matches("it is not in the pack").count(), 3, "{problems}");
}

#[test]
fn any_damage_is_refused_by_name_or_changes_nothing() {
    let project = game();
    project.write("common/own.ttf", "");
    let bytes = packed(&project);
    let (whole, mut random) = (Pack::from_bytes(&bytes, "it.hudpack").unwrap(), fastrand::Rng::with_seed(7));
    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << random.u8(..8);
        for damaged in [&flipped, &bytes[..at]] {
            match Pack::from_bytes(damaged, "it.hudpack") {
                Ok(pack) => assert!(pack == whole, "byte {at}"),
                Err(error) => assert!(error.to_string().starts_with("it.hudpack: "), "{error}"),
            }
        }
    }
}

#[test]
fn a_later_version_another_archive_and_a_vast_one_are_refused() {
    let refusal = |bytes: &[u8]| Pack::from_bytes(bytes, "it").unwrap_err().to_string();
    assert_says(
        &refusal(&zipped([("hudlight.json".into(), br#"{"version": 2}"#.into())])),
        &["version 2", "update Hudlight"],
    );
    assert_says(&refusal(&zipped([("notes.txt".into(), Vec::new())])), &["not a Hudlight pack"]);
    let mut vast = zipped([("hudlight.json".into(), br#"{"version": 1}"#.into())]);
    let directory = vast.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    vast[directory + 27] = 0x7f;
    assert_says(&refusal(&vast), &["over 1024 MiB"]);
}

#[test]
fn the_first_version_of_pack_still_opens() {
    let mut game = Harness::of(Pack::from_bytes(&read("fixtures/version-1.hudpack"), "old").unwrap().scene().unwrap());
    game.click("Start");
    game.assert_no_problems();
}

/// Scenes, packs and the editor all save through `replace_file`. A limit on file size stands in for the disk.
#[cfg(unix)]
#[test]
fn a_save_that_fills_the_disk_or_is_killed_halfway_leaves_the_old_file() {
    for (trap, code) in [("trap '' XFSZ;", 1), ("", -1)] {
        let project = Project::with(&[("game.hudpack", "the old one")]);
        let mut shell = std::process::Command::new("sh");
        shell
            .arg("-c")
            .arg(format!("{trap} ulimit -f 8; exec \"$0\" pack -o game.hudpack"))
            .arg(player([""; 0]).get_program());
        let outcome = run(shell.current_dir(project.path("")));
        assert_eq!((outcome.code, std::fs::read(project.path("game.hudpack")).unwrap()), (code, b"the old one".into()));
        assert!(
            code == -1
                || (outcome.stderr.contains("game.hudpack") && project.path("").read_dir().unwrap().count() == 1)
        );
    }
}

#[test]
fn only_fluent_files_are_packed_as_translations() {
    let scene = r#"{"entities": [], "translations": [
        {"locale": "en", "src": ".env"}, {"locale": "de", "src": "notes.ftl"}, {"locale": "fr", "src": "fr.ftl"}]}"#;
    let files = [("scene.json", scene), (".env", "KEY=secret"), ("notes.ftl", "my secret"), ("fr.ftl", "go = Allez")];
    let project = Project::with(&files);
    let said = run(&mut project.player("pack scene.json -o game.hudpack")).stderr;
    assert_says(&said, &[".env is left out", "notes.ftl is left out"]);
    let packed = Scene::load(project.path("game.hudpack")).unwrap().assets();
    assert_eq!([".env", "notes.ftl", "fr.ftl"].map(|name| packed.read(name).is_ok()), [false, false, true]);
}
