//! A scene file as it is being edited. It is kept as the JSON that was read, so that nothing is respelt or dropped.

mod clips;
mod commands;
mod defaults;
mod history;
mod library;
mod merge;
mod names;
mod presets;
mod reload;
mod screens;
mod tree;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use history::History;
use hudlight_engine::{Element, Scene, SceneError};
pub use library::{Library, Loaded};
pub use presets::{PRESETS, Preset};
pub use screens::{ScreenRow, range_of};
use serde::Serialize;
use serde_json::{Map, Value};
pub use tree::{Id, Node, Tree};

/// Counts that rise with each change of their kind, for those who keep something made from the document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revisions {
    /// All of the header but its clips, and which templates there are.
    pub settings: u64,
    pub clips: u64,
    pub templates: u64,
    /// Names, parents and order.
    pub structure: u64,
}

/// A scene, the commands that edit it, and their undo.
///
/// Commands add to an open step until it is [committed](Self::commit), so that a whole gesture is undone at once.
pub struct Document {
    tree: Tree,
    path: PathBuf,
    history: History,
    revisions: Revisions,
    /// The elements that have changed, in order. The first `forgotten` are no longer kept.
    changed: Vec<Id>,
    forgotten: usize,
    library: Library,
}

impl Document {
    /// The text of a scene with nothing in it.
    pub const BLANK: &str = "{\n  \"version\": 1,\n  \"entities\": []\n}\n";

    /// `path` is where its assets are found from.
    pub fn parse(text: &str, path: &Path) -> Result<Self, SceneError> {
        let tree = Tree::of(Scene::parse_as_json(text, Some(path))?, text);
        let mut document = Self {
            tree,
            path: path.into(),
            history: History::default(),
            revisions: Revisions::default(),
            changed: Vec::new(),
            forgotten: 0,
            library: Library::default(),
        };
        document.refresh_library();
        Ok(document)
    }

    /// What to save. Lines that no edit has touched are as they were read.
    pub fn to_text(&self) -> Result<String, SceneError> {
        let original = self.tree[Id::SCENE].source.as_deref().unwrap_or(Self::BLANK);
        let text = hudlight_engine::rewrite(original, &self.tree.to_json(Id::SCENE, true))?;
        // What cannot be read back must not replace a good file.
        Scene::parse_as_json(&text, None).map_err(|fault| SceneError::Unwritable(fault.to_string()))?;
        Ok(text)
    }

    /// Where it is saved.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.tree
    }

    pub(crate) fn revisions(&self) -> Revisions {
        self.revisions
    }

    /// How many changes there have been to elements, and those after the first `seen`, if they are still kept.
    pub(crate) fn changes_after(&self, seen: usize) -> (usize, Option<&[Id]>) {
        (
            self.forgotten + self.changed.len(),
            seen.checked_sub(self.forgotten).and_then(|start| self.changed.get(start..)),
        )
    }

    /// Every element of the scene, in scene order.
    pub fn elements(&self) -> Vec<Id> {
        self.tree.under(Id::SCENE)
    }

    /// It is empty for one that has none.
    pub fn name(&self, id: Id) -> &str {
        self.tree[id].fields.get("name").and_then(Value::as_str).unwrap_or_default()
    }

    /// The first element or template with that name.
    pub fn find(&self, name: &str) -> Option<Id> {
        self.tree.everything().into_iter().find(|id| self.name(*id) == name)
    }

    /// With its template applied, and without its own children.
    pub fn element(&self, id: Id) -> Element {
        let element = Element::from_value(&self.tree[id].fields).unwrap_or_default();
        if element.template.is_empty() {
            return element;
        }
        let unexpanded = || Element { template: "".into(), overrides: Default::default(), ..element.clone() };
        self.library.ui.expand(element.clone()).unwrap_or_else(|_| unexpanded())
    }

    /// Every change to a node goes through here.
    fn replace(&mut self, id: Id, new: Arc<Node>) -> Arc<Node> {
        const MOST_KEPT: usize = 100_000;
        let old = std::mem::replace(self.tree.slot(id), Arc::clone(&new));
        let differs = |key: &str| old.fields.get(key) != new.fields.get(key);
        let is_moved = old.children != new.children || old.parent != new.parent;
        let revisions = &mut self.revisions;
        if id == Id::SCENE && !Arc::ptr_eq(&old.fields, &new.fields) {
            let keys =
                [&old, &new].into_iter().flat_map(|node| node.fields.as_object().into_iter().flat_map(Map::keys));
            revisions.settings += u64::from(keys.filter(|key| *key != "uiClips").any(|key| differs(key)));
            revisions.clips += u64::from(differs("uiClips"));
        }
        revisions.settings +=
            u64::from((id == Id::TEMPLATES && is_moved) || (new.parent == Some(Id::TEMPLATES) && differs("name")));
        revisions.templates += u64::from(self.tree.ancestry(id).any(|above| above == Id::TEMPLATES));
        revisions.structure += u64::from(is_moved || ["name", "template", "overrides"].into_iter().any(differs));
        if self.changed.len() == MOST_KEPT {
            self.forgotten += std::mem::take(&mut self.changed).len();
        }
        self.changed.push(id);
        old
    }
}

impl std::fmt::Debug for Document {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Document").field("path", &self.path).finish_non_exhaustive()
    }
}

/// A number as someone would write it: whole, or to four places.
pub fn number(value: impl Into<f64>) -> Value {
    let rounded = (value.into() * 1e4).round() / 1e4;
    if rounded.fract() == 0.0 || !rounded.is_finite() { (rounded as i64).into() } else { rounded.into() }
}

/// With its numbers as [`number`] has them.
pub fn to_json(value: &impl Serialize) -> Value {
    fn tidy(value: Value) -> Value {
        match value {
            Value::Number(it) => number(it.as_f64().unwrap_or_default()),
            Value::Array(items) => items.into_iter().map(tidy).collect(),
            Value::Object(fields) => Value::Object(fields.into_iter().map(|(key, value)| (key, tidy(value))).collect()),
            other => other,
        }
    }
    tidy(serde_json::json!(value))
}

/// `name`, or that with the first number after it that makes it free: `Pause`, `Pause 2`, `Pause 3`.
pub fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let base = name.rsplit_once(' ').filter(|(_, count)| count.parse::<u32>().is_ok()).map_or(name, |(base, _)| base);
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|count| format!("{base} {count}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
