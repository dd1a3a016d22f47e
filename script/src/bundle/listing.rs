//! The scripts and scenes that a pattern matches.

use std::cell::LazyCell;
use std::rc::Rc;

use hudlight_engine::Assets;

use super::pattern::{self, ANY};
use crate::modules::is_script_path;

/// What a path is meant to name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum FileKind {
    Script,
    Scene,
}

impl FileKind {
    /// The kind of file that `path` names, by its extension.
    pub fn of(path: &str) -> Option<Self> {
        let lower = path.to_ascii_lowercase();
        match () {
            () if [".d.ts", ".d.mts", ".schema.json"].iter().any(|ending| lower.ends_with(ending)) => None,
            () if is_script_path(path) => Some(Self::Script),
            () => [".json", ".jsonc"].iter().any(|ending| lower.ends_with(ending)).then_some(Self::Scene),
        }
    }

    pub fn plural(self) -> &'static str {
        match self {
            Self::Script => "scripts",
            Self::Scene => "scenes",
        }
    }
}

type ListProject<'a> = Box<dyn FnOnce() -> Vec<String> + 'a>;

pub(super) struct Listing<'a> {
    assets: Rc<dyn Assets>,
    /// Every path, for assets that cannot list a folder.
    project: LazyCell<Vec<String>, ListProject<'a>>,
}

impl<'a> Listing<'a> {
    pub fn new(assets: Rc<dyn Assets>, list_project: ListProject<'a>) -> Self {
        Self { assets, project: LazyCell::new(list_project) }
    }

    /// The files of `kind` that a path which matches `pattern` would find, in order. Both are from the first scene.
    pub fn matching(&self, pattern: &str, kind: FileKind) -> Vec<String> {
        let start = pattern::fixed_start(pattern);
        let folder = &start[..start.rfind('/').map_or(0, |slash| slash + 1)];
        // One more for a script that is a folder's `index`.
        let depth = if pattern.contains(ANY) { usize::MAX } else { pattern[folder.len()..].matches('/').count() + 1 };
        let mut files = Vec::new();
        self.walk(folder, start, depth, &mut files);
        // A scene's file may end in anything, but only if the pattern says so.
        let has_own_ending = kind == FileKind::Scene && pattern::fixed_end(pattern).contains('.');
        files.retain(|file| {
            let is_ignored = file[folder.len()..].split('/').any(is_ignored);
            let is_of_kind = FileKind::of(file) == Some(kind) || has_own_ending;
            !is_ignored && is_of_kind && specifiers_for(file, kind).iter().any(|path| pattern::matches(pattern, path))
        });
        files.sort_unstable();
        files
    }

    /// Adds the files under `folder` whose paths begin with `start`, down to `depth` folders below it.
    fn walk(&self, folder: &str, start: &str, depth: usize, files: &mut Vec<String>) {
        let Some(names) = self.assets.list(folder.trim_end_matches('/')) else {
            return files.extend(self.project.iter().filter(|path| path.starts_with(start)).cloned());
        };
        for name in names.iter().filter(|name| !is_ignored(name.trim_end_matches('/'))) {
            let path = format!("{folder}{name}");
            if !path.starts_with(start) {
                continue;
            }
            if !name.ends_with('/') {
                files.push(path);
            } else if depth > 0 {
                self.walk(&path, start, depth - 1, files);
            }
        }
    }
}

/// Whether wildcards skip this file or folder: hidden ones and `node_modules`.
fn is_ignored(name: &str) -> bool {
    name.starts_with('.') || name == "node_modules"
}

/// The paths that find `file`. A script's may leave out its ending or its `index`, or have `.js` for `.ts`.
fn specifiers_for(file: &str, kind: FileKind) -> Vec<String> {
    let mut paths = vec![file.to_owned()];
    if kind == FileKind::Script {
        paths.extend(file.strip_suffix("ts").map(|stem| format!("{stem}js")));
        let stem = file.strip_suffix(".ts").or(file.strip_suffix(".js"));
        paths.extend([stem, stem.and_then(|stem| stem.strip_suffix("/index"))].into_iter().flatten().map(String::from));
    }
    paths
}
