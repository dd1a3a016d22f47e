//! Keeps default values out of the saved file.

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
        // If the template is missing, nothing says what the field overrides, so it is kept.
        let Some((with, without)) = self.expanded(with).zip(self.expanded(&without)) else { return false };
        // A widget has defaults of its own for its node, so the engine itself saves a value that only looks like a default.
        let saved_node = |element: &Element| json!(element)["components"]["UINode"].take();
        with == without
            && saved_node(&with) == saved_node(&without)
            && !silences_warning(path, &with.components)
            && !self.is_shared_with_another_engine(id, path, &with.components)
    }

    fn expanded(&self, fields: &Value) -> Option<Element> {
        let element = self.read_element(fields)?;
        if element.template.is_empty() { Some(element) } else { self.library.ui.expand(element).ok() }
    }

    /// Whether the component has fields that the engine does not know, as another engine's `Camera` does. That engine's
    /// defaults may differ, so no field is dropped.
    fn is_shared_with_another_engine(&self, id: Id, path: &[&str], components: &Components) -> bool {
        let ["components", name, _] = path else { return false };
        let fields = self.get(id, &path[..2]).and_then(Value::as_object);
        fields.into_iter().flatten().any(|(key, _)| components.path(&format!("{name}.{key}")).is_none())
    }
}

/// Whether the field at `path` silences a warning. `check` warns about a box's default text and an image's default
/// opacity, unless the file sets them.
fn silences_warning(path: &[&str], components: &Components) -> bool {
    match (path, &components.node) {
        (["components", "UINode", "text"], Some(node)) => matches!(node.kind, Kind::Panel | Kind::Button),
        (["components", "UINode", "opacity"], Some(node)) => !node.image.is_empty(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::document::tests::parse;

    #[test]
    fn a_value_that_a_field_has_anyway_is_left_out() {
        let text = r#"{"templates": [{"name": "Row", "components": {"UINode": {"followParent": true}}}], "entities": [
            {"name": "Plain", "components": {"UINode": {"x": 1}, "UIScreen": {}, "Sprite": {}}},
            {"name": "Instance", "template": "Row"}
        ]}"#;
        for (name, component, key, [changed, back]) in [
            ("Plain", "UINode", "followParent", [json!(true), json!(false)]),
            ("Plain", "UINode", "cornerRadius", [json!(0), json!(8)]),
            ("Plain", "UINode", "color", [json!("red"), json!("#ffffff")]),
            ("Plain", "UIScreen", "followParent", [json!(true), json!(false)]),
            ("Plain", "Sprite", "nearest", [json!(true), json!(false)]),
            ("Instance", "UINode", "followParent", [json!(false), json!(true)]),
        ] {
            let mut document = parse(text);
            let id = document.find(name).unwrap();
            document.set_field(id, component, key, Some(changed.clone())).unwrap();
            assert_eq!(document.get(id, &["components", component, key]), Some(&changed), "{name} {key}");
            document.set_field(id, component, key, Some(back)).unwrap();
            assert_eq!(document.to_text().unwrap(), text, "{name} {key}");
        }
    }

    #[test]
    fn a_default_value_stays_where_leaving_it_out_could_change_something() {
        let mut document = parse(
            r#"{"entities": [
                {"name": "Lost", "template": "Missing"},
                {"name": "Bar", "components": {"UINode": {}, "UIProgress": {}}},
                {"name": "Skinned", "components": {"UINode": {"kind": "image", "image": "frame"}}},
                {"name": "Theirs", "components": {"Sprite": {"atlas": "ui", "nearest": true}, "Health": {"most": 3}}}
            ]}"#,
        );
        for (name, component, key, value) in [
            ("Lost", "UINode", "followParent", json!(false)),
            ("Bar", "UINode", "opacity", json!(0.5)),
            ("Bar", "UINode", "cornerRadius", json!(8)),
            ("Skinned", "UINode", "opacity", json!(0.5)),
            ("Theirs", "Sprite", "nearest", json!(false)),
            ("Theirs", "Health", "most", json!(0)),
        ] {
            let id = document.find(name).unwrap();
            document.set_field(id, component, key, Some(value.clone())).unwrap();
            assert_eq!(document.get(id, &["components", component, key]), Some(&value), "{name} {key}");
        }
    }
}
