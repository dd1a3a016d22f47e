//! A scene file that is being edited. It is kept as the JSON that was read, so that saving reformats and drops nothing.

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
mod types;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use history::History;
use hudlight_engine::{Element, Scene, SceneError};
pub use library::{Library, LoadedHeader};
pub use presets::{PRESETS, Preset, WIDGETS_MENU};
pub use screens::{ScreenRow, range_of};
use serde::Serialize;
use serde_json::{Map, Value};
pub use tree::{Id, Node, Tree};
use types::DefinedType;

/// Counters that rise with each change of their kind, so that a cache of the document can tell when it is stale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revisions {
    /// Changes to the header other than its clips, and to the list of templates.
    pub settings: u64,
    pub clips: u64,
    pub templates: u64,
    /// Changes to names, parents and order, and to the types that scripts define.
    pub structure: u64,
}

/// A scene, the commands that edit it, and their undo.
///
/// Commands add to the current undo step until it is [committed](Self::commit), so that a whole gesture is undone at
/// once.
///
/// ```
/// use hudlight_editor::{Document, Id};
/// use serde_json::json;
///
/// let mut document = Document::parse(Document::BLANK, "scene.json".as_ref())?;
/// let title = document.add(Id::SCENE, 0, json!({"name": "Title"}))?;
/// document.set_field(title, "UINode", "text", Some(json!("Paused")))?;
/// document.commit();
/// assert!(document.to_text()?.contains("Paused"));
///
/// document.undo();
/// assert_eq!(document.to_text()?, Document::BLANK);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Document {
    tree: Tree,
    path: PathBuf,
    history: History,
    revisions: Revisions,
    /// A log of the elements that have changed, in order. Its first `forgotten` entries have been dropped.
    changed: Vec<Id>,
    forgotten: usize,
    library: Library,
    defined_types: Vec<DefinedType>,
}

impl Document {
    /// The text of a scene with nothing in it.
    pub const BLANK: &str = "{\n  \"version\": 1,\n  \"entities\": []\n}\n";

    /// Reads a scene from `text`. Its assets are found relative to `path`, which need not exist.
    pub fn parse(text: &str, path: &Path) -> Result<Self, SceneError> {
        let tree = Tree::new(Scene::parse_as_json(text, Some(path))?, text);
        let mut document = Self {
            tree,
            path: path.into(),
            history: History::default(),
            revisions: Revisions::default(),
            changed: Vec::new(),
            forgotten: 0,
            library: Library::default(),
            defined_types: Vec::new(),
        };
        document.refresh_library();
        Ok(document)
    }

    /// Returns the text to save. Lines that no edit has touched are as they were read.
    pub fn to_text(&self) -> Result<String, SceneError> {
        let original = self.tree[Id::SCENE].source.as_deref().unwrap_or(Self::BLANK);
        let text = hudlight_engine::rewrite(original, &self.tree.to_json(Id::SCENE, true))?;
        // Text that cannot be read back must not replace a good file.
        Scene::parse_as_json(&text, None).map_err(|error| SceneError::Unwritable(error.to_string()))?;
        Ok(text)
    }

    /// The path of the scene's file.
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

    /// Returns the total number of changes to elements, and the changes after the first `seen` if the log still has
    /// them.
    pub(crate) fn changes_after(&self, seen: usize) -> (usize, Option<&[Id]>) {
        (
            self.forgotten + self.changed.len(),
            seen.checked_sub(self.forgotten).and_then(|start| self.changed.get(start..)),
        )
    }

    /// Every element of the scene, in scene order.
    pub fn elements(&self) -> Vec<Id> {
        self.tree.descendants(Id::SCENE)
    }

    /// An element's name, which is empty if it has none.
    pub fn name(&self, id: Id) -> &str {
        self.tree[id].fields.get("name").and_then(Value::as_str).unwrap_or_default()
    }

    /// The first element or template that is called `name`.
    pub fn find(&self, name: &str) -> Option<Id> {
        self.tree.all_ids().into_iter().find(|id| self.name(*id) == name)
    }

    /// Returns an element with its template applied. Its children are only those that come from the template.
    pub fn element(&self, id: Id) -> Element {
        let element = self.read_element(&self.tree[id].fields).unwrap_or_default();
        if element.template.is_empty() {
            return element;
        }
        let unexpanded = || Element { template: "".into(), overrides: Default::default(), ..element.clone() };
        self.library.ui.expand(element.clone()).unwrap_or_else(|_| unexpanded())
    }

    fn read_element(&self, fields: &Value) -> Option<Element> {
        let mut element = Element::from_value(fields).ok()?;
        self.read_defined(&mut element.components);
        Some(element)
    }

    /// Replaces a node and returns the old one. Every change to a node goes through here, to raise the revisions.
    fn replace(&mut self, id: Id, new: Arc<Node>) -> Arc<Node> {
        const MAX_LOGGED_CHANGES: usize = 100_000;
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
        revisions.templates += u64::from(self.tree.ancestors(id).any(|above| above == Id::TEMPLATES));
        revisions.structure += u64::from(is_moved || ["name", "template", "overrides"].into_iter().any(differs));
        if self.changed.len() == MAX_LOGGED_CHANGES {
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

/// Converts a number to JSON as a person would write it: whole, or to four decimal places.
pub fn number(value: impl Into<f64>) -> Value {
    let rounded = (value.into() * 1e4).round() / 1e4;
    if rounded.fract() == 0.0 || !rounded.is_finite() { (rounded as i64).into() } else { rounded.into() }
}

/// Converts a value to JSON, with its numbers rounded by [`number`].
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

/// Returns `name`, or if that is taken, `name` with the first free number after it: `Pause`, `Pause 2`, `Pause 3`.
pub fn unique_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let base = name.rsplit_once(' ').filter(|(_, count)| count.parse::<u32>().is_ok()).map_or(name, |(base, _)| base);
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|count| format!("{base} {count}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    pub fn parse(text: &str) -> Document {
        Document::parse(text, "scene.json".as_ref()).unwrap()
    }

    #[test]
    fn numbers_are_saved_whole_or_to_four_places() {
        assert_eq!(number(3.0).to_string(), "3");
        assert_eq!(number(0.1_f32).to_string(), "0.1");
        assert_eq!(number(1.0 / 3.0), json!(0.3333));
    }

    #[test]
    fn a_taken_name_gets_the_first_free_number() {
        let is_taken = |name: &str| ["Pause", "Pause 2"].contains(&name);
        assert_eq!(unique_name("Play", is_taken), "Play");
        assert_eq!(unique_name("Pause", is_taken), "Pause 3");
        assert_eq!(unique_name("Pause 2", is_taken), "Pause 3");
    }
}
