//! Leaves out of the file what it would mean anyway.

use hudlight_engine::{Components, Element, Kind, Scene};
use serde::Deserialize;
use serde_json::{Value, json};

use super::commands::put;
use super::{Document, Id};

impl Document {
    /// Like [`set`](Self::set), but a value that the field has anyway, by default or from a template, is left out. So is an
    /// object around it that is then empty and means nothing.
    pub(crate) fn set_unless_default(&mut self, id: Id, path: &[&str], value: Option<Value>) -> Result<(), String> {
        self.set(id, path, value)?;
        for length in (1..=path.len()).rev() {
            let part = &path[..length];
            let Some(value) = self.get(id, part) else { continue };
            let is_empty = value.as_object().is_some_and(serde_json::Map::is_empty);
            if !((length == path.len() || is_empty) && self.is_redundant(id, part)) {
                break;
            }
            self.set(id, part, None)?;
        }
        Ok(())
    }

    /// Whether the engine reads the same from the file without what is at `path`.
    fn is_redundant(&mut self, id: Id, path: &[&str]) -> bool {
        if self.get(id, &["template"]).is_some() {
            self.refresh_library();
        }
        let with = &*self.tree[id].fields;
        let mut without = with.clone();
        put(&mut without, path, None);
        if id == Id::SCENE {
            return Scene::deserialize(with).ok() == Scene::deserialize(&without).ok();
        }
        // With a template that is missing, there is no telling what a field overrides.
        let Some((with, without)) = self.expanded(with).zip(self.expanded(&without)) else { return false };
        // A widget has defaults of its own for its node, so the engine itself saves a value that only looks like a default.
        let saved_node = |element: &Element| json!(element)["components"]["UINode"].take();
        with == without
            && saved_node(&with) == saved_node(&without)
            && !answers_a_warning(path, &with.components)
            && !self.is_shared_with_another_engine(id, path, &with.components)
    }

    fn expanded(&self, fields: &Value) -> Option<Element> {
        let element = Element::from_value(fields).ok()?;
        if element.template.is_empty() { Some(element) } else { self.library.ui.expand(element).ok() }
    }

    /// A component with fields that are not ours, such as another engine's `Camera`, has that engine's defaults too.
    fn is_shared_with_another_engine(&self, id: Id, path: &[&str], components: &Components) -> bool {
        let ["components", name, _] = path else { return false };
        let fields = self.get(id, &path[..2]).and_then(Value::as_object);
        fields.into_iter().flatten().any(|(key, _)| components.path(&format!("{name}.{key}")).is_none())
    }
}

/// `check` asks whether two defaults were meant, unless the file sets them: a box's text, and an image's opacity.
fn answers_a_warning(path: &[&str], components: &Components) -> bool {
    match (path, &components.node) {
        (["components", "UINode", "text"], Some(node)) => matches!(node.kind, Kind::Panel | Kind::Button),
        (["components", "UINode", "opacity"], Some(node)) => !node.image.is_empty(),
        _ => false,
    }
}
