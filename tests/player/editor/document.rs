//! Commands, undo, and what is saved.

use fastrand::Rng;
use hudlight_editor::{Document, Host, Id, PRESETS};
use serde_json::{Value, json};

use crate::support::random::seeds;
use crate::support::random::{self, pick};
use crate::support::*;

const BY_HAND: &str = r##"// The pause menu.
{
    "entities": [
        // Shown by Escape.
        { "name": "Pause", "components": { "UIScreen": {} }, "children": [
            /* The heading */
            { "name": "Title", "components": { "UINode": { "text": "P\u0061used", "y": 4.50e1 } } }, // centred later
            {
                "name": "Resume",
                "components": {
                    "UINode": {
                        "kind": "button",
                        "x": 10, // clear of the notch
                        "bg": "#F00",
                    },
                    "Sound": { "clip": "tick", "id": 12345678901234567890 },
                },
            },
        ] },
        { "name": "Other", "components": { "UIScreen": {} }, "children": [
            { "name": "Note" },
        ] },
    ],
}
"##;

fn open(text: &str) -> Document {
    Document::parse(text, "scene.json".as_ref()).unwrap()
}

/// Does one thing that a user could. It may be refused.
fn command(document: &mut Document, rng: &mut Rng) {
    let all = document.elements();
    let parent = if all.is_empty() || rng.u8(..5) == 0 { Id::SCENE } else { pick(rng, &all) };
    let (some, index) = (rng.clone().choose_multiple(all.iter().copied(), rng.usize(1..3)), rng.usize(..4));
    let Some(&id) = some.first() else { return drop(document.create(&PRESETS[0], parent)) };
    match rng.u8(..14) {
        0 => drop(document.create(&PRESETS[rng.usize(..PRESETS.len())], parent)),
        1 => document.delete(&some),
        2 => drop(document.duplicate(&some)),
        3 | 4 => drop(document.move_to(&some, parent, index)),
        5 => drop(document.paste(&document.copy(&some), parent, index)),
        6 => document.rename(id, &random::unicode(rng)),
        7 | 8 => {
            let values = [Some(json!(rng.i8(..))), Some(json!(random::unicode(rng))), None];
            drop(document.set_field(
                id,
                "UINode",
                pick(rng, &["x", "y", "text", "kind", "bg"]),
                rng.choice(values).unwrap(),
            ));
        }
        9 => drop(document.set(
            id,
            &["components", pick(rng, &["UINode", "UIScreen", "UIGroup"])],
            rng.bool().then(|| json!({})),
        )),
        10 => drop(document.add_variant(id)),
        11 => drop(document.add_clip().and_then(|clip| document.set_key(clip, ("", Prop::X), rng.f32(), 1.0))),
        12 => drop(document.move_to(&some, Id::TEMPLATES, index)),
        _ => drop(document.set(Id::SCENE, &["renderSettings", "uiReferenceHeight"], Some(rng.u8(..).into()))),
    }
}

#[test]
fn any_commands_and_as_many_undos_restore_the_file_and_as_many_redos_the_edits() {
    let demo = String::from_utf8(read("../assets/demo/kit.json")).unwrap();
    for (seed, mut rng) in seeds(90) {
        let mut made = Scene::default();
        made.entities = (0..3).map(|_| random::element(&mut rng, 2)).collect();
        let original = match seed % 30 {
            0 => demo.clone(),
            _ => [BY_HAND.into(), format!("\u{feff}{}", BY_HAND.replace('\n', "\r\n")), made.to_json().unwrap()]
                [seed as usize % 3]
                .clone(),
        };
        let (mut document, mut texts) = (open(&original), vec![original]);
        for _ in 0..20 {
            let before = document.version();
            (0..rng.u8(1..3)).for_each(|_| command(&mut document, &mut rng));
            document.commit();
            let text = document.to_text().unwrap();
            let tops =
                |document: &Document| serde_json::from_str::<Value>(&document.copy(&document.elements())).unwrap();
            assert_eq!(tops(&open(&text)), tops(&document), "seed {seed}: what is saved is what is edited");
            texts.extend((document.version() != before).then_some(text));
        }
        for text in texts.iter().rev().skip(1) {
            assert!(document.undo());
            assert_eq!(document.to_text().unwrap(), *text, "seed {seed}");
        }
        assert!(!document.undo() && document.version() == Some(0));
        for text in &texts[1..] {
            assert!(document.redo());
            assert_eq!(document.to_text().unwrap(), *text, "seed {seed}");
        }
    }
}

#[test]
fn an_edit_changes_only_its_own_words() {
    let original = format!("\u{feff}{}", BY_HAND.replace('\n', "\r\n"));
    let edited = |edit: &dyn Fn(&mut Document, Id)| {
        let mut document = open(&original);
        let resume = document.find("Resume").unwrap();
        edit(&mut document, resume);
        document.to_text().unwrap()
    };
    let set =
        |key: &str, value: Option<Value>| edited(&|it, id| it.set_field(id, "UINode", key, value.clone()).unwrap());
    assert_eq!(edited(&|_, _| ()), original);
    assert_eq!(set("x", Some(json!(24))), original.replace("\"x\": 10", "\"x\": 24"));
    assert_eq!(
        set("w", Some(json!(0.5))),
        original.replace("\"#F00\",", "\"#F00\",\r\n                        \"w\": 0.5,")
    );
    assert_eq!(set("bg", None), original.replace("\r\n                        \"bg\": \"#F00\",", ""));
    assert_eq!(edited(&|it, id| it.rename(id, "Go \"on\"")), original.replace("\"Resume\"", r#""Go \"on\"""#));
}

#[test]
fn comments_move_with_their_element() {
    let mut document = open(BY_HAND);
    let [title, other] = ["Title", "Other"].map(|name| document.find(name).unwrap());
    document.move_to(&[title], other, usize::MAX).unwrap();
    let lines = BY_HAND.split_inclusive('\n').skip(5).take(2).collect::<String>();
    let note = "            { \"name\": \"Note\" },\n";
    assert_eq!(document.to_text().unwrap(), BY_HAND.replace(&lines, "").replace(note, &format!("{note}{lines}")));
}

#[test]
fn what_would_spoil_the_scene_is_refused_and_changes_nothing() {
    let mut document = open(BY_HAND);
    let [pause, title] = ["Pause", "Title"].map(|name| document.find(name).unwrap());
    assert_says(&document.move_to(&[pause], title, 0).unwrap_err(), &["under itself"]);
    assert_says(&document.set_field(title, "UINode", "anchor", Some(json!("middle"))).unwrap_err(), &["middle"]);
    assert_says(&document.paste("hello", pause, 0).unwrap_err(), &["no elements"]);
    assert_says(&document.paste(r#"[{"name": "Fine"}, {"name": 3}]"#, pause, 0).unwrap_err(), &["not an element"]);
    assert_eq!((document.version(), document.to_text().unwrap()), (Some(0), BY_HAND.into()));
}

#[test]
fn what_is_created_has_the_usual_defaults_and_passes_the_check() {
    let mut document = open(Document::BLANK);
    PRESETS.iter().for_each(|preset| _ = document.create(preset, Id::SCENE).unwrap());
    let node = |name| document.element(document.find(name).unwrap()).components.node.unwrap();
    let [text, panel, button, image] = ["Text", "Panel", "Button", "Image"].map(node);
    assert_eq!((text.anchor, &*text.text), (Anchor::TopLeft, "Text"));
    assert_eq!(
        (panel.anchor, panel.w, panel.h, panel.bg, panel.opacity),
        (Anchor::Center, 260.0, 140.0, Color::BLACK, 0.6)
    );
    assert_eq!((button.anchor, button.kind, &*button.text), (Anchor::Center, Kind::Button, "Button"));
    assert_eq!((image.anchor, image.w, image.h), (Anchor::Center, 128.0, 128.0));
    assert!([text, panel, button, image].iter().all(|node| node.follow_parent));
    let problems = hudlight::EditorHost.check(Scene::from_json(&document.to_text().unwrap()).unwrap());
    assert!(problems.iter().all(|problem| problem.severity != Severity::Error), "{}", messages(problems));
}
