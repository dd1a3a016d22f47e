//! Checks on the workspace itself.

use std::path::{Path, PathBuf};

use crate::support::path;

/// The files under `folder`, without build outputs, hidden folders and the benchmarks' peers.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().to_string_lossy().into_owned();
        if !entry.file_type().unwrap().is_dir() {
            files.push(entry.path());
        } else if !name.starts_with('.') && !["target", "node_modules", "shared", "peers"].contains(&name.as_str()) {
            files.extend(files_in(&entry.path()));
        }
    }
    files
}

/// A crate with no unit tests or examples turns them off, to save a build. Cargo would then skip a new one in silence.
#[test]
fn no_library_has_tests_that_its_manifest_turns_off() {
    let files = files_in(&path(".."));
    let manifests: Vec<_> = files.iter().filter(|file| file.ends_with("Cargo.toml")).collect();
    assert!(manifests.len() > 1, "the workspace's crates were not found");

    let mut skipped = Vec::new();
    for manifest in manifests {
        let text = std::fs::read_to_string(manifest).unwrap();
        let section = text.lines().skip_while(|line| *line != "[lib]").skip(1);
        let settings: Vec<_> = section.take_while(|line| !line.starts_with('[')).collect();
        let folder = manifest.with_file_name("src");
        for source in files.iter().filter(|file| file.starts_with(&folder) && file.extension() == Some("rs".as_ref())) {
            let code = std::fs::read_to_string(source).unwrap();
            let has_line = |start: &str| code.lines().any(|line| line.trim_start().starts_with(start));
            if settings.contains(&"test = false") && has_line("#[test]") {
                skipped.push(format!("{} has unit tests, so remove `test = false`", source.display()));
            }
            if settings.contains(&"doctest = false") && (has_line("/// ```") || has_line("//! ```")) {
                skipped.push(format!("{} has an example, so remove `doctest = false`", source.display()));
            }
        }
    }
    assert!(skipped.is_empty(), "{}", skipped.join("\n"));
}
