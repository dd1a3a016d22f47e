//! Holds the sweep to the whole API, by reading the engine's sources and the scripts' typings.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::operation::{Interface, Operation};
use super::shapes::SHAPES;
use super::stage::Stage;
use super::subject::Scope;
use super::{Visit, families};

/// The verbs that are not swept, and why.
const RUST_LEFT_OUT: &[(&str, &str)] = &[
    ("open", "It reads a file and calls `load`, which is swept. `features` times it."),
    ("define", "Each type that is defined stays in memory until the program ends."),
];

const SCRIPT_LEFT_OUT: &[(&str, &str)] = &[
    ("loadScene", "It ends the script that does the sweep. `Ui::load` is swept."),
    ("host", "It is the game's own functions."),
];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn sources(folder: &Path) -> String {
    let read = |path: PathBuf| if path.is_dir() { sources(&path) } else { fs::read_to_string(path).unwrap() };
    fs::read_dir(folder).unwrap().map(|entry| read(entry.unwrap().path())).collect()
}

/// The lines of each block that starts with the line `opening`, that are indented by `indent`, without that.
fn lines_in<'a>(source: &'a str, opening: &str, indent: &str) -> Vec<&'a str> {
    let blocks = source.split(opening).skip(1);
    let lines = blocks.flat_map(|block| block.lines().take_while(|line| *line != "}"));
    lines.filter_map(|line| line.strip_prefix(indent)).collect()
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}

fn rust_verbs(source: &str) -> Vec<&str> {
    let (mut verbs, mut is_in_macro) = (Vec::new(), false);
    for line in lines_in(source, "\nimpl Ui {\n", "    ") {
        // A macro such as `shorthands!` declares a verb on each of its lines.
        let declared = if is_in_macro { Some(line.trim_start()) } else { line.strip_prefix("pub fn ") };
        verbs.extend(declared.map(first_word).filter(|verb| !verb.is_empty()));
        is_in_macro = if is_in_macro { line != "}" } else { !line.starts_with(' ') && line.ends_with("! {") };
    }
    verbs
}

/// Every verb is either used or left out with a reason, and never both.
fn assert_covered(verbs: &[&str], left_out: &[(&str, &str)], is_used: impl Fn(&str) -> bool) {
    let mut unused: Vec<_> = verbs.iter().copied().filter(|verb| !is_used(verb)).collect();
    let mut excused: Vec<_> = left_out.iter().map(|(verb, _)| *verb).collect();
    unused.sort_unstable();
    excused.sort_unstable();
    assert_eq!(
        unused, excused,
        "add each new verb to a table in benches/src/sweep/verbs, or leave it out with a reason"
    );
}

#[test]
fn every_verb_of_ui_is_swept() {
    let engine = sources(&root().join("engine/src"));
    let verbs = rust_verbs(&engine);
    assert!(["spawn", "on_click", "create_slider"].iter().all(|verb| verbs.contains(verb)), "{verbs:?}");
    let tables: String = sources(&root().join("benches/src/sweep/verbs")).split_whitespace().collect();
    let calls: Vec<_> =
        ["ui.", "Ui::"].iter().flat_map(|prefix| tables.split(prefix).skip(1)).map(first_word).collect();
    // The scripts' snippets are in the same files, and must not stand in for a call from Rust.
    let snippets = snippets();
    let in_snippets: Vec<_> = snippets.split("ui.").skip(1).map(first_word).collect();
    let count = |calls: &[&str], verb: &str| calls.iter().filter(|call| **call == verb).count();
    assert_covered(&verbs, RUST_LEFT_OUT, |verb| count(&calls, verb) > count(&in_snippets, verb));
}

fn snippets() -> String {
    let operations = super::verbs::families().into_iter().flat_map(|family| family.operations);
    operations.filter_map(|operation: Operation| operation.script).map(|script| script + ";").collect()
}

#[test]
fn every_verb_of_scripts_is_swept() {
    let (typings, snippets) = (fs::read_to_string(root().join("script/hudlight.d.ts")).unwrap(), snippets());
    let objects = [
        ("Script", "api."),
        ("Ui", "ui."),
        ("World", "world."),
        ("Screen", "screen."),
        ("Texture", "texture."),
        ("Data", "data."),
        ("Storage", "storage."),
        ("Sound", "sound."),
    ];
    for (interface, prefix) in objects {
        let lines = lines_in(&typings, &format!("\ninterface {interface}Api {{\n"), "  ");
        let members = lines.iter().map(|line| first_word(line.trim_start_matches("readonly ")));
        let members: Vec<_> = members.filter(|member| !member.is_empty()).collect();
        assert!(!members.is_empty(), "{interface}Api is gone");
        let used: Vec<_> = snippets.split(prefix).skip(1).map(first_word).collect();
        let left_out = if interface == "Script" { SCRIPT_LEFT_OUT } else { &[] };
        assert_covered(&members, left_out, |member| used.contains(&member));
    }
}

/// This fails for a field that has no other value among the candidates, and for a snippet that throws.
#[test]
fn every_operation_runs() {
    for (family, shape) in families("").iter().zip(SHAPES.iter().cycle()) {
        for interface in Interface::value_variants().iter().copied() {
            let (visit, mut kept) = (Visit { family, shape, interface }, None);
            for operation in visit.operations() {
                let mut stage = kept.take().unwrap_or_else(|| Stage::new(visit, Scope::Leaf, 20).unwrap());
                let outcome = stage.prepare(operation).and_then(|()| stage.apply(operation, 0..1, true));
                let outcome =
                    outcome.and_then(|()| if operation.is_once { Ok(()) } else { stage.apply(operation, 0..1, false) });
                assert!(outcome.is_ok(), "{} through {interface:?} on {}: {outcome:?}", operation.name, shape.name);
                kept = (!operation.is_lasting).then_some(stage);
            }
        }
    }
}
