//! How much memory the elements themselves hold, so that a host can put a limit on what its scripts add.

use serde_json::Value;

use super::{Target, Ui};
use crate::Extra;
use crate::model::{Component, Field, Has, for_each_extra};
use crate::tree::Slot;

/// What a map spends on each entry, beside the contents of its key and value.
const ENTRY_SIZE: usize = size_of::<String>() + size_of::<Value>() + 2 * size_of::<usize>();

/// What each byte of a label counts as. A visible one is shaped into glyphs, which are far larger than its text.
fn label_weight(is_visible: bool) -> usize {
    if is_visible { 32 } else { 1 }
}

impl Ui {
    /// About how many bytes the entities hold in names, texts, lists, tweens, and components other than `UINode`. The label
    /// of a `visible` element counts 32 times, for its glyphs. What every entity costs is left out, and so are the
    /// [caches](crate::Memory). It visits every entity.
    pub fn footprint(&self) -> usize {
        self.footprint_under(Slot::ROOT) + self.tweens.heap_size()
    }

    /// The share of the [`footprint`](Self::footprint) that `target` holds, without its tweens and what is under it.
    pub fn footprint_of<'a>(&self, target: impl Into<Target<'a>>) -> usize {
        self.slots(target.into()).into_iter().map(|slot| self.footprint_at(slot)).sum()
    }

    /// Like [`footprint_of`](Self::footprint_of), with everything under `target`.
    pub fn footprint_of_subtree<'a>(&self, target: impl Into<Target<'a>>) -> usize {
        self.slots(target.into()).into_iter().map(|slot| self.footprint_under(slot)).sum()
    }

    /// How much the [`footprint`](Self::footprint) would grow if each element of `target` took `data` more bytes, had a label
    /// of `label` bytes in place of its own, and were made visible if `shows`.
    pub fn footprint_growth<'a>(
        &self,
        target: impl Into<Target<'a>>,
        data: usize,
        label: Option<usize>,
        shows: bool,
    ) -> usize {
        let growth_at = |slot: Slot| {
            let Some(node) = &self.tree.nodes[slot] else { return data };
            // A text field keeps its value beside the label that shows it.
            let copies = usize::from(self.tree.links[slot].has.contains(Has::TEXT_FIELD));
            let old = node.text.heap_size();
            let new = label.unwrap_or(old).saturating_mul(label_weight(node.visible || shows) + copies);
            data.saturating_add(new.saturating_sub(old * (label_weight(node.visible) + copies)))
        };
        self.slots(target.into()).into_iter().map(growth_at).fold(0, usize::saturating_add)
    }

    /// About how many bytes a JSON value holds beyond its own size.
    pub fn footprint_of_json(value: &Value) -> usize {
        match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(|item| size_of::<Value>() + Self::footprint_of_json(item)).sum(),
            Value::Object(fields) => fields.iter().map(|(key, value)| Self::footprint_of_entry(key, value)).sum(),
            Value::Null | Value::Bool(_) | Value::Number(_) => 0,
        }
    }

    /// About how many bytes a key and its value add to a JSON object.
    pub fn footprint_of_entry(key: &str, value: &Value) -> usize {
        ENTRY_SIZE + key.len() + Self::footprint_of_json(value)
    }

    /// How many entities a verb would act on.
    pub fn count<'a>(&self, target: impl Into<Target<'a>>) -> usize {
        self.slots(target.into()).len()
    }

    fn footprint_under(&self, top: Slot) -> usize {
        self.tree.links.subtree(top).map(|slot| self.footprint_at(slot)).sum()
    }

    fn footprint_at(&self, slot: Slot) -> usize {
        let tree = &self.tree;
        let mut bytes = tree.names[slot].heap_size();
        if let Some(node) = &tree.nodes[slot] {
            // A widget or a message may show other words than those that were written, which are kept too.
            let written = tree.undressed(slot).unwrap_or(node);
            let shown = node.text.heap_size();
            bytes += written.heap_size();
            bytes += if written.text.len() == node.text.len() { 0 } else { shown };
            bytes += shown * (label_weight(node.visible) - 1);
        }
        if let Some(animator) = tree.animators.get(&slot) {
            bytes += animator.heap_size();
        }
        if let Some(foreign) = tree.foreign.get(&slot) {
            let entries = foreign.components.iter().chain(&foreign.keys);
            bytes += entries.map(|(key, value)| Self::footprint_of_entry(key, value)).sum::<usize>();
        }
        if !tree.links[slot].has.is_empty() {
            for_each_extra!(T => { bytes += self.footprint_of_extra::<T>(slot) });
        }
        bytes
    }

    fn footprint_of_extra<T: Extra>(&self, slot: Slot) -> usize {
        self.tree.get::<T>(slot).map_or(0, |component| size_of::<T>() + component.heap_size())
    }
}
