//! Edits to elements and to the scene's header. An edit that would make the scene unreadable is refused, and changes
//! nothing.

use hudlight_engine::{Element, Scene};
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Document, Id, unique_name};

/// Lower than the engine's depth limit, to leave room for widgets' parts.
const MAX_DEPTH: usize = 100;

impl Document {
    /// Adds an element, written as in a scene file, at `index` among the children of `parent`. Its name is made unique.
    pub fn add(&mut self, parent: Id, index: usize, element: Value) -> Result<Id, String> {
        Ok(self.add_all(parent, index, vec![element])?[0])
    }

    pub(super) fn add_all(&mut self, parent: Id, index: usize, elements: Vec<Value>) -> Result<Vec<Id>, String> {
        let mut taken: FxHashSet<_> = self.tree.all_ids().into_iter().map(|id| self.name(id).to_owned()).collect();
        let mut ids = Vec::new();
        for mut element in elements {
            Element::from_value(&element).map_err(|error| format!("that is not an element: {error}"))?;
            if let Some(Value::String(name)) = element.get_mut("name").filter(|name| *name != "") {
                *name = unique_name(name, |name| taken.contains(name));
                taken.insert(name.clone());
            }
            ids.push(self.tree.add(element, None, None));
        }
        self.attach(&ids, parent, index).map(|()| ids)
    }

    pub(crate) fn attach(&mut self, ids: &[Id], parent: Id, index: usize) -> Result<(), String> {
        let depth = |id: Id| self.tree.ancestors(id).count();
        let height =
            |top: Id| self.tree.descendants(top).into_iter().map(|id| depth(id) - depth(top)).max().unwrap_or(0);
        if !self.tree.contains(parent) || ids.iter().any(|id| self.tree.is_within(parent, *id)) {
            return Err("an element cannot go under itself".into());
        } else if ids.iter().any(|id| depth(parent) + height(*id) > MAX_DEPTH) {
            return Err(format!("elements cannot be nested over {MAX_DEPTH} deep"));
        }
        let moved: FxHashSet<_> = ids.iter().collect();
        let index = self.tree[parent].children.iter().take(index).filter(|child| !moved.contains(child)).count();
        self.delete(ids);
        self.update(parent, |node| drop(node.children.splice(index..index, ids.iter().copied())));
        for id in ids {
            self.update(*id, |node| node.parent = Some(parent));
        }
        Ok(())
    }

    /// Puts `ids` under `parent`, before the child that is now at `index`.
    pub fn move_to(&mut self, ids: &[Id], parent: Id, index: usize) -> Result<(), String> {
        self.attach(&self.tree.outermost(ids), parent, index)
    }

    /// Deletes elements and their descendants.
    pub fn delete(&mut self, ids: &[Id]) {
        let gone: FxHashSet<_> = ids.iter().collect();
        let parents: FxHashSet<_> = ids.iter().filter_map(|id| self.tree[*id].parent).collect();
        for parent in parents {
            self.update(parent, |node| node.children.retain(|child| !gone.contains(child)));
        }
        for id in ids {
            self.update(*id, |node| node.parent = None);
        }
    }

    /// Copies elements, and returns the copies. Each copy goes after the last of `ids` that has the same parent.
    pub fn duplicate(&mut self, ids: &[Id]) -> Vec<Id> {
        let (ids, mut copies) = (self.tree.outermost(ids), Vec::new());
        let families: Vec<_> = ids.chunk_by(|a, b| self.tree[*a].parent == self.tree[*b].parent).collect();
        for family in families {
            let Some((parent, index)) = family.last().and_then(|last| self.tree.position_of(*last)) else { continue };
            let elements = family.iter().map(|id| self.tree.to_json(*id, false)).collect();
            copies.extend(self.add_all(parent, index + 1, elements).unwrap_or_default());
        }
        copies
    }

    /// Returns clipboard text for elements: a JSON list, written as in a scene file.
    pub fn copy(&self, ids: &[Id]) -> String {
        Value::from_iter(self.tree.outermost(ids).into_iter().map(|id| self.tree.to_json(id, false))).to_string()
    }

    /// Adds the element, or the list of elements, that is in `text` at `index` among the children of `parent`.
    pub fn paste(&mut self, text: &str, parent: Id, index: usize) -> Result<Vec<Id>, String> {
        let elements = match serde_json::from_str(text) {
            Ok(Value::Array(elements)) => elements,
            Ok(element @ Value::Object(_)) => vec![element],
            _ => return Err("the clipboard has no elements on it".into()),
        };
        self.add_all(parent, index, elements)
    }

    /// Turns an element into a template, and leaves an instance of that template in its place.
    pub fn make_template(&mut self, id: Id) -> Result<(), String> {
        let place = self.tree.position_of(id).filter(|_| self.tree.is_within(id, Id::SCENE));
        let (own, templates) = (self.name(id).to_owned(), &self.library.scene.templates);
        let name = unique_name(if own.is_empty() { "Template" } else { &own }, |name| {
            templates.iter().any(|it| it.name == name)
        });
        self.move_to(&[id], Id::TEMPLATES, usize::MAX)?;
        if let Some((parent, index)) = place {
            let instance = self.add(parent, index, json!({"name": "", "template": name}))?;
            self.set_name(instance, &own);
            self.set_name(id, &name);
        }
        self.refresh_library();
        Ok(())
    }

    /// Returns the JSON at `path` in an element, or in the header for [`Id::SCENE`], as the file has it. A number in
    /// the path indexes a list.
    pub fn get(&self, id: Id, path: &[&str]) -> Option<&Value> {
        path.iter().try_fold(&*self.tree[id].fields, |value, step| {
            value.get(step).or_else(|| value.get(step.parse::<usize>().ok()?))
        })
    }

    /// Sets the JSON at `path` in an element, or in the header for [`Id::SCENE`]. `None` removes it.
    pub fn set(&mut self, id: Id, path: &[&str], value: Option<Value>) -> Result<(), String> {
        let mut fields = Value::clone(&self.tree[id].fields);
        if value.is_none() && self.get(id, path).is_none() {
            return Ok(());
        }
        put(&mut fields, path, value).ok_or("there is no such field")?;
        let outcome = if id == Id::SCENE {
            Scene::deserialize(&fields).map(drop)
        } else {
            Element::deserialize(&fields).map(drop)
        };
        outcome.map_err(|error| error.to_string())?;
        self.check_defined(&self.tree[id].fields, &fields)?;
        self.update(id, |node| node.fields = fields.into());
        Ok(())
    }

    /// Sets a field of a component. `None` resets the field to its default or to its template's value. A value that the
    /// field would have anyway is left out of the file.
    pub fn set_field(&mut self, id: Id, component: &str, key: &str, value: Option<Value>) -> Result<(), String> {
        // An override of the instance itself would win over the component.
        for path in [format!("{component}.{key}")].into_iter().chain((component == "UINode").then(|| key.into())) {
            if self.get(id, &["overrides", "", &path]).is_some() {
                return self.set_unless_default(id, &["overrides", "", &path], value);
            }
        }
        self.set_unless_default(id, &["components", component, key], value)
    }

    /// Appends `item` to a list in the header, and returns its index.
    pub fn push(&mut self, list: &[&str], item: Value) -> Result<usize, String> {
        let mut items = self.get(Id::SCENE, list).and_then(Value::as_array).cloned().unwrap_or_default();
        items.push(item);
        let index = items.len() - 1;
        self.set(Id::SCENE, list, Some(items.into())).map(|()| index)
    }
}

/// Sets what is at `path` under `place`, or with `None` removes it. Returns `None` if the path does not fit the JSON.
pub(super) fn put(place: &mut Value, path: &[&str], value: Option<Value>) -> Option<()> {
    let (step, rest) = path.split_first()?;
    if place.is_null() {
        *place = json!({});
    }
    let inner = match (place, rest.is_empty() && value.is_none()) {
        (Value::Object(fields), true) => return fields.shift_remove(*step).map(drop),
        (Value::Array(items), true) => {
            return step.parse().ok().filter(|index| *index < items.len()).map(|index| drop(items.remove(index)));
        }
        (Value::Object(fields), false) => fields.entry(*step).or_insert(Value::Null),
        (Value::Array(items), false) => items.get_mut(step.parse::<usize>().ok()?)?,
        _ => return None,
    };
    if rest.is_empty() { value.map(|value| *inner = value) } else { put(inner, rest, value) }
}
