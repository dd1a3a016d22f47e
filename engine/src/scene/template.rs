//! Between an instance of a template and the elements that it stands for.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;
use smol_str::SmolStr;

use super::Element;
use crate::Components;
use crate::model::did_you_mean;
use crate::tree::MAX_DEPTH;

#[derive(Clone, Default)]
pub(crate) struct Templates(pub FxHashMap<SmolStr, Element>);

impl Templates {
    /// Templates made of templates can multiply without end.
    const MOST_ELEMENTS: usize = 250_000;

    pub fn get(&self, name: &str) -> Result<&Element, String> {
        let hint = || did_you_mean(name, self.0.keys().map(SmolStr::as_str));
        self.0.get(name).ok_or_else(|| format!("no template is named {name:?}{}", hint()))
    }

    /// The elements of `instance`, but for its own children. Their [weight] is taken from `allowance`, even if it fails.
    pub fn expand(&self, instance: &Element, allowance: &mut usize) -> Result<Element, String> {
        let mut room = Self::MOST_ELEMENTS.min(*allowance);
        *allowance -= room;
        let made = self.apply(instance, &mut Vec::new(), 0, &mut room);
        *allowance += room;
        made
    }

    fn apply<'a>(
        &'a self,
        instance: &'a Element,
        open: &mut Vec<&'a str>,
        depth: u16,
        room: &mut usize,
    ) -> Result<Element, String> {
        let name = instance.template.as_str();
        if open.contains(&name) {
            return Err(format!("the template {name:?} contains itself, by way of {}", open.join(", ")));
        }
        open.push(name);
        let mut made = self.flatten(self.get(name)?, open, depth + 1, room)?;
        open.pop();

        if !instance.name.is_empty() {
            made.name = instance.name.clone();
        }
        made.other.extend(instance.other.clone());
        if instance.components != Components::default() {
            made.components = merged(&made.components, &instance.components).map_err(|fault| fault.to_string())?;
        }
        if instance.overrides.is_empty() {
            return Ok(made);
        }
        let (mut outcome, mut names) = (Ok(()), FxHashSet::default());
        let mut set = |part: &str, components: &mut Components| {
            if let Some(fields) = instance.overrides.get(part).filter(|_| outcome.is_ok()) {
                outcome = fields.iter().try_for_each(|(path, value)| components.set_path(path, value));
            }
        };
        set("", &mut made.components);
        for child in &mut made.children {
            child.for_each_mut(&mut |it| {
                if !it.name.is_empty() {
                    set(&it.name, &mut it.components);
                    names.insert(it.name.clone());
                }
            });
        }
        outcome?;
        if let Some(part) = instance.overrides.keys().find(|part| !part.is_empty() && !names.contains(*part)) {
            let hint = did_you_mean(part, names.iter().map(SmolStr::as_str));
            return Err(format!("the template {name:?} has no element named {part:?}{hint}"));
        }
        Ok(made)
    }

    fn flatten<'a>(
        &'a self,
        element: &'a Element,
        open: &mut Vec<&'a str>,
        depth: u16,
        room: &mut usize,
    ) -> Result<Element, String> {
        *room = room
            .checked_sub(weight(element))
            .filter(|_| depth < MAX_DEPTH * 2)
            .ok_or_else(|| format!("the template {:?} comes to too many elements, or is nested too deep", open[0]))?;
        let Element { name, template, components, other, .. } = element;
        let mut made = match template.is_empty() {
            true => Element {
                name: name.clone(),
                components: components.clone(),
                other: other.clone(),
                ..Element::default()
            },
            false => self.apply(element, open, depth, room)?,
        };
        for child in &element.children {
            made.children.push(self.flatten(child, open, depth + 1, room)?);
        }
        Ok(made)
    }

    /// An instance of `template` that expands to `live`, and how many of its children that accounts for. `None` if it has
    /// changed in a way that overrides cannot say.
    pub fn collapse(&self, template: &SmolStr, live: &Element) -> Option<(Element, usize)> {
        let mut instance = Element::instance(live.name.clone(), template.clone());
        let base = self.expand(&instance, &mut { usize::MAX }).ok()?;
        instance.other = live.other.clone();
        instance.other.retain(|key, value| base.other.get(key) != Some(value));

        // Components that the template lacks go whole, and the others as the fields that differ.
        let [new, old] = [live, &base].map(|element| serde_json::to_value(&element.components).ok());
        let (Value::Object(mut added), old) = (new?, old?) else { return None };
        added.retain(|name, fields| {
            old.get(name).is_none_or(|old| old != fields && !Components::NAMES.contains(&name.as_str()))
        });
        instance.components = serde_json::from_value(added.into()).ok()?;
        for (path, value) in live.components.changes_from(&base.components) {
            if is_default(&path, &value) {
                instance.overrides.entry(SmolStr::default()).or_default().insert(path, value);
            } else {
                instance.components.set_path(&path, &value).ok()?;
            }
        }
        let mut pairs: Vec<_> = live.children.iter().zip(&base.children).collect();
        while let Some((new, old)) = pairs.pop() {
            let changes = new.components.changes_from(&old.components);
            if !changes.is_empty() {
                instance.overrides.entry(new.name.clone()).or_default().extend(changes);
            }
            pairs.extend(new.children.iter().zip(&old.children));
        }

        let again = self.expand(&instance, &mut { usize::MAX }).ok()?;
        let is_same = (&again.name, &again.components, &again.other) == (&live.name, &live.components, &live.other);
        (is_same && live.children.starts_with(&again.children)).then_some((instance, again.children.len()))
    }
}

/// How many elements a copy of `element` counts as. One with much text or foreign data is several.
fn weight(Element { components, other, overrides, .. }: &Element) -> usize {
    fn bytes(value: &Value) -> usize {
        size_of::<Value>()
            + match value {
                Value::String(text) => text.len(),
                Value::Array(items) => items.iter().map(bytes).sum(),
                Value::Object(fields) => fields.iter().map(|(key, value)| key.len() + bytes(value)).sum(),
                _ => 0,
            }
    }
    let data = components.other.iter().chain(other).chain(overrides.values().flatten());
    let text = components.node.as_ref().map_or(0, |node| node.text.len())
        + components.rich_text.as_ref().map_or(0, |rich| rich.markup.len());
    1 + data.map(|(key, value)| key.len() + bytes(value)).sum::<usize>() / 512 + text / 64
}

/// `base`, with the fields of `over` that are not at their defaults.
fn merged(base: &Components, over: &Components) -> serde_json::Result<Components> {
    let mut all = serde_json::to_value(base)?;
    for (name, fields) in serde_json::from_value::<serde_json::Map<_, _>>(serde_json::to_value(over)?)? {
        match (&mut all[name], fields) {
            (Value::Object(old), Value::Object(new)) => old.extend(new),
            (old, new) => *old = new,
        }
    }
    serde_json::from_value(all)
}

fn is_default(path: &str, value: &Value) -> bool {
    let mut probe = Components::default();
    probe.set_path(path, value).is_ok() && probe.changes_from(&Components::default()).is_empty()
}

impl Element {
    /// A component does not remember that a field was given its default, which for an instance is still a change. So this
    /// moves such fields of the JSON that it was read from into its overrides.
    pub(super) fn keep_given_defaults(&mut self, json: &Value) {
        for (component, fields) in
            json["components"].as_object().into_iter().flatten().filter(|_| !self.template.is_empty())
        {
            for (key, value) in fields.as_object().into_iter().flatten() {
                let path = if component == "UINode" { key.clone() } else { format!("{component}.{key}") };
                if is_default(&path, value) {
                    self.overrides.entry(SmolStr::default()).or_default().entry(path).or_insert(value.clone());
                }
            }
        }
        for (index, child) in self.children.iter_mut().enumerate() {
            child.keep_given_defaults(&json["children"][index]);
        }
    }
}
