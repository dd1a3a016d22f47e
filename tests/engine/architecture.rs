//! The walls between the engine's modules and crates, checked by reading their sources.

use std::fs;
use std::path::{Path, PathBuf};

/// The engine's modules, from the bottom up. A module may import only from the layers below its own.
const LAYERS: &[&[&str]] = &[
    &["assets", "data", "jsonc", "locale", "stats", "units", "workers"],
    &["expression", "problem"],
    &["tree"],
    &["text", "space", "style"],
    &["images", "scene", "layout"],
    &["localization", "paint", "animation", "scroll", "world", "events", "bindings", "sounds"],
    &["input", "packing"],
    &["document"],
    &["router", "access", "check"],
    &["ui"],
];

/// They only gather the crate's public names.
const FACADES: [&str; 2] = ["lib.rs", "prelude.rs"];

struct Source {
    /// From the crate's `src`, with `/` between its parts.
    path: String,
    /// Without the lines that are comments.
    code: String,
}

impl Source {
    fn module(&self) -> &str {
        self.path.split(['/', '.']).next().unwrap()
    }

    fn has_word(&self, word: &str) -> bool {
        self.code.split(|letter| !is_in_identifier(letter)).any(|own| own == word)
    }

    /// What follows each path to the crate's root, be that `crate::` or enough `super::`s.
    fn paths_from_root(&self) -> Vec<&str> {
        let depth = self.path.trim_end_matches("/mod.rs").split('/').count();
        // A unit test's `super` is its own file.
        let outside_tests = self.code.split("#[cfg(test)]").next().unwrap();
        let by_name = self.code.split("crate::").skip(1);
        by_name.chain(outside_tests.split(&"super::".repeat(depth)).skip(1)).collect()
    }
}

fn is_in_identifier(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn engine() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../engine")
}

fn sources_in(folder: &Path, prefix: &str) -> Vec<Source> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let path = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            sources.extend(sources_in(&entry.path(), &format!("{path}/")));
        } else if path.ends_with(".rs") {
            let text = fs::read_to_string(entry.path()).unwrap();
            let lines: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            sources.push(Source { path, code: lines.join("\n") });
        }
    }
    sources
}

fn engine_sources() -> Vec<Source> {
    let mut sources = sources_in(&engine().join("src"), "");
    sources.retain(|source| !FACADES.contains(&source.path.as_str()));
    sources
}

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

#[test]
fn imports_go_one_way() {
    let mut faults = Vec::new();
    let mut imports = 0;
    for source in engine_sources() {
        let (path, own) = (&source.path, source.module());
        let layer = layer_of(own).unwrap_or_else(|| panic!("give the module `{own}` a place in LAYERS"));
        for rest in source.paths_from_root() {
            imports += 1;
            let name = rest.split(|letter| !is_in_identifier(letter)).next().unwrap();
            match layer_of(name) {
                Some(other) if other < layer || name == own => {}
                Some(_) => faults.push(format!("{path} imports `{name}`, which is not below `{own}`")),
                None => {
                    let line = rest.lines().next().unwrap();
                    faults.push(format!("{path} takes `{line}` from the crate's root; name the module that it is in"));
                }
            }
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn few_files_are_inside_ui() {
    let is_impl_of_ui = |line: &str| line.starts_with("impl") && line.ends_with(" Ui {") && !line.contains(" for ");
    let sources = engine_sources();
    let inside: Vec<_> = sources.iter().filter(|it| it.code.lines().any(is_impl_of_ui)).map(|it| &it.path).collect();
    assert!((1..=18).contains(&inside.len()), "{} files have an `impl Ui`: {inside:?}", inside.len());
}

#[test]
fn the_standard_widgets_depend_only_on_core() {
    let manifest = fs::read_to_string(engine().join("widgets/Cargo.toml")).unwrap();
    let mut is_dependency = false;
    let mut ours = Vec::new();
    for line in manifest.lines() {
        if line.starts_with('[') {
            is_dependency = line.contains("dependencies") && !line.contains("dev-dependencies");
        } else if is_dependency && line.starts_with("hudlight") {
            ours.extend(line.split(['.', ' ']).next());
        }
    }
    assert_eq!(ours, ["hudlight-core"]);
}

#[test]
fn the_engine_knows_no_standard_widget() {
    let root = fs::read_to_string(engine().join("widgets/src/lib.rs")).unwrap();
    let exports = root.lines().filter(|line| line.starts_with("pub use "));
    let words = exports.flat_map(|line| line.split(|letter| !is_in_identifier(letter)));
    let mut names: Vec<_> = words.filter(|word| word.starts_with(char::is_uppercase)).collect();
    assert!(names.contains(&"UISlider"), "the widgets' types were not found: {names:?}");
    names.push("hudlight_widgets");

    // That file holds the verbs, such as `create_slider`, that are shorthands for them.
    for source in engine_sources().iter().filter(|source| source.path != "ui/widgets.rs") {
        for name in &names {
            assert!(!source.has_word(name), "{} names `{name}`", source.path);
        }
    }
}
