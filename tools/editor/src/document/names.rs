//! Renames elements and the references to them. Scripts are not updated.

use std::sync::Arc;

use serde_json::Value;

use super::{Document, Id};

/// The fields whose value is an element's name.
const REFERENCE_FIELDS: [&str; 7] = ["pressWith", "up", "down", "left", "right", "of", "target"];

impl Document {
    /// Renames an element. If no other has the old name, references to that name are updated. Names need not be unique,
    /// since variants share them.
    pub fn rename(&mut self, id: Id, name: &str) {
        let (old, all_ids) = (self.name(id).to_owned(), self.tree.all_ids());
        self.set_name(id, name);
        if old.is_empty() || name.is_empty() {
            return;
        }
        let template = self.tree.ancestors(id).find(|above| self.tree[*above].parent == Some(Id::TEMPLATES));
        let is_last_of = |ids: &[Id]| ids.iter().all(|other| self.name(*other) != old);
        let was_the_template = template == Some(id) && is_last_of(&self.tree[Id::TEMPLATES].children);
        let was_the_part = template
            .filter(|top| *top != id && is_last_of(&self.tree.descendants(*top)))
            .map(|top| self.name(top).to_owned());
        let was_the_element = is_last_of(&all_ids);
        let refers = |key: &str| {
            (was_the_template && key.to_lowercase().ends_with("template"))
                || (was_the_element && REFERENCE_FIELDS.contains(&key))
        };

        for user in all_ids.into_iter().chain([Id::SCENE]) {
            let mut fields = Value::clone(&self.tree[user].fields);
            for (key, value) in fields.as_object_mut().into_iter().flatten() {
                if let ("components", Value::Object(components)) = (key.as_str(), &mut *value) {
                    let ours = components.iter_mut().filter(|(kind, _)| self.component_type(kind).is_some());
                    for (_, component) in ours {
                        rename_references("", component, (&old, name), &refers);
                    }
                } else if matches!(key.as_str(), "template" | "overrides" | "uiClips") {
                    rename_references(key, value, (&old, name), &refers);
                }
            }
            if was_the_part.as_ref().is_some_and(|template| fields["template"] == **template)
                && let Some(Value::Object(overrides)) = fields.get_mut("overrides")
            {
                *overrides = std::mem::take(overrides)
                    .into_iter()
                    .map(|(key, value)| (if key == old { name.into() } else { key }, value))
                    .collect();
            }
            self.update(user, |node| node.fields = fields.into());
        }
    }

    /// Like [`rename`](Self::rename), but a screen's variants are renamed with it.
    pub fn rename_with_variants(&mut self, id: Id, name: &str) {
        let mut variants = self.elements();
        variants.retain(|other| {
            *other != id
                && !self.name(id).is_empty()
                && self.name(*other) == self.name(id)
                && self.is_variant(*other, id)
        });
        for variant in variants.into_iter().chain([id]) {
            self.rename(variant, name);
        }
    }

    pub(super) fn set_name(&mut self, id: Id, name: &str) {
        if name != self.name(id) {
            self.update(id, |node| Arc::make_mut(&mut node.fields)["name"] = name.into());
        }
    }
}

fn rename_references(key: &str, value: &mut Value, names @ (old, new): (&str, &str), refers: &dyn Fn(&str) -> bool) {
    match value {
        Value::String(name) if name == old && refers(key.rsplit('.').next().unwrap_or(key)) => *name = new.into(),
        Value::Array(items) => {
            for item in items {
                rename_references("", item, names, refers);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                rename_references(key, field, names, refers);
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use crate::document::tests::parse;

    #[test]
    fn what_goes_by_a_name_follows_a_rename() {
        let text = r#"{"uiClips": [{"name": "Spin", "duration": 1, "tracks": [{"target": "Icon", "prop": "x", "keys": []}]}],
            "templates": [{"name": "Row", "children": [{"name": "Icon", "components": {"UINode": {"text": "Icon"}}}]}],
            "entities": [
                {"name": "Menu", "components": {"UIScreen": {"maxAspect": 1}, "UIList": {"template": "Row"}}},
                {"name": "Menu", "components": {"UIScreen": {"minAspect": 1}}, "children": [{"template": "Row", "overrides": {"Icon": {"x": 1}}}]}
            ]}"#;
        let mut document = parse(text);
        for (old, new) in [("Icon", "Badge"), ("Row", "Line"), ("Menu", "Pause")] {
            document.rename_with_variants(document.find(old).unwrap(), new);
        }
        let expected = text
            .replace("Icon", "Badge")
            .replace("Row", "Line")
            .replace("Menu", "Pause")
            .replace(r#""text": "Badge""#, r#""text": "Icon""#);
        assert_eq!(document.to_text().unwrap(), expected);
    }
}
