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
fn what_is_missing_or_is_not_what_it_is_named_as_stops_a_pack_and_an_export() {
    let scene = r#"{"uiImages": [{"id": "a", "src": "../key"}, {"id": "b", "src": "gone.png"}], "fonts": [{"src": "../key"}],
        "translations": [{"locale": "en", "src": "../key"}], "uiShaders": [{"id": "c", "src": "../key"}],
        "entities": [{"name": "Lost", "components": {"Script": {"src": "lost.ts"}}}]}"#;
    let project = Project::with(&[("game/scene.json", scene), ("key", "-----BEGIN KEY-----")]);
    for command in ["pack", "export ios"] {
        let outcome = run(&mut project.player(&format!("{command} game/scene.json -o out")));
        assert_eq!(outcome.code, 1);
        assert_eq!(outcome.stderr.matches("../key cannot be packed").count(), 4, "{}", outcome.stderr);
        assert_says(&outcome.stderr, &["gone.png", "\"Lost\"", "lost.ts"]);
        assert!(!project.path("out").exists());
    }
}

#[test]
fn pack_prints_each_file_that_it_packed() {
    let printed = stdout(&mut game().player("pack game/scene.json -o game.hudpack"));
    assert_says(&printed, &["art/coin é.png", "code/late.ts.js", "levels/two.json", "own.ttf", "game.hudpack"]);
    assert!(!printed.contains("unused"));
}

#[test]
fn a_pack_names_no_folder_outside_its_project() {
    let project = Project::with(&[
        ("alice/kits/kit.json", r#"{"imports": ["more/more.json"], "entities": [{"name": "alice's sketch"}]}"#),
        (
            "alice/kits/more/more.json",
            r#"{"uiImages": [{"id": "b", "src": "../../blue/icon.png"}, {"id": "a", "src": "../../../alice/unused.png"}]}"#,
        ),
        ("work/game/game.js", "export default class { onStart() {} }\n//# sourceMappingURL=/home/alice/game.js.map"),
    ]);
    project.write("alice/green/icon.png", png(1, 1, |_, _| GREEN));
    project.write("alice/blue/icon.png", png(1, 1, |_, _| BLUE));
    let image = |id: &str, x: u32| {
        let node = serde_json::json!({"kind": "image", "image": id, "x": x, "y": 0, "w": 9, "h": 9, "opacity": 1});
        serde_json::json!({"components": {"UINode": node, "Script": {"src": "game.js"}}})
    };
    let scene = serde_json::json!({
        "$schema": "../../alice/scene.schema.json",
        "app": {"name": "Game", "icon": "../../alice/green/icon.png"},
        "imports": ["../../alice/kits/kit.json"],
        "uiImages": [{"id": "a", "src": project.path("alice/green/icon.png")}],
        "entities": [image("a", 0), image("b", 10)],
    });
    project.write("work/game/scene.json", scene.to_string());
    stdout(&mut project.player("pack work/game/scene.json -o game.hudpack"));
    stdout(&mut project.player("export ios work/game/scene.json -o out"));
    std::fs::remove_dir_all(project.path("alice")).unwrap();
    for pack in ["game.hudpack", "out/game.hudpack"] {
        for (name, contents) in unzip(&std::fs::read(project.path(pack)).unwrap()) {
            let text = format!("{name} {}", String::from_utf8_lossy(&contents));
            assert!(!text.contains("alice"), "{text}");
            assert!(!text.contains("kits"), "{text}");
        }
        let mut ui = Harness::open(project.path(pack));
        let picture = ui.picture();
        assert_eq!([pixel(&picture, 4, 4), pixel(&picture, 14, 4)], [GREEN, BLUE]);
        ui.assert_no_problems();
    }
}

#[test]
fn a_template_from_above_the_scene_keeps_its_script() {
    let project = Project::with(&[
        ("game/scene.json", r#"{"imports": ["../kit/kit.json"], "entities": [{"template": "Card"}]}"#),
        (
            "kit/kit.json",
            r#"{"templates": [{"name": "Card", "components": {"UINode": {}, "Script": {"src": "card.ts"}}}]}"#,
        ),
        ("kit/card.ts", SETS_TEXT),
    ]);
    packed(&project);
    assert_eq!(element(&layout(&project, "game.hudpack"), "Card")["text"], "ran");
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
    // With no font, it is small enough to damage at every byte.
    project.write("game/scene.json", SCENE.replace("\"fonts\"", "\"_fonts\""));
    project.write("game/kit/kit.json", KIT.replace("\"fonts\"", "\"_fonts\""));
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
        let project = Project::with(&[("old.json", r#"{"entities": []}"#)]);
        stdout(&mut project.player("pack old.json -o game.hudpack"));
        let old = std::fs::read(project.path("game.hudpack")).unwrap();
        let mut shell = std::process::Command::new("sh");
        shell
            .arg("-c")
            .arg(format!("{trap} ulimit -f 8; exec \"$0\" pack -o game.hudpack"))
            .arg(player([""; 0]).get_program());
        let outcome = run(shell.current_dir(project.path("")));
        assert_eq!((outcome.code, std::fs::read(project.path("game.hudpack")).unwrap()), (code, old));
        assert!(
            code == -1
                || (outcome.stderr.contains("game.hudpack") && project.path("").read_dir().unwrap().count() == 2)
        );
    }
}

#[test]
fn only_fluent_files_are_packed_as_translations() {
    let scene = r#"{"entities": [], "translations": [
        {"locale": "en", "src": ".env"}, {"locale": "de", "src": "notes.ftl"}, {"locale": "fr", "src": "fr.ftl"}]}"#;
    let files = [("scene.json", scene), (".env", "KEY=secret"), ("notes.ftl", "my secret"), ("fr.ftl", "go = Allez")];
    let project = Project::with(&files);
    let mut said = Vec::new();
    let scene = Scene::load(project.path("scene.json")).unwrap();
    let packed = Pack::of(&scene, &scene.assets(), &mut |problem| said.push(problem)).unwrap();
    assert_says(&messages(said), &[".env cannot be packed", "notes.ftl cannot be packed"]);
    assert_eq!([".env", "notes.ftl", "fr.ftl"].map(|name| packed.read(name).is_ok()), [false, false, true]);
}
