//! How much memory the elements themselves hold, so that a host can put a limit on what its scripts add.

use hudlight_core::component::{AnyComponent, ComponentMask, Field, json_entry_size};

use crate::tree::{Slot, Tree};

/// What each byte of a label counts as. A visible one is shaped into glyphs, which are far larger than its text.
fn label_weight(is_visible: bool) -> usize {
    if is_visible { 32 } else { 1 }
}

/// How much an element's footprint would grow if it took `data` more bytes, had a label of `label` bytes in place of its
/// own, and were made visible if `shows`.
pub(super) fn growth(tree: &Tree, slot: Slot, data: usize, label: Option<usize>, shows: bool) -> usize {
    let Some(node) = tree.node(slot) else { return data };
    // A text field keeps its value beside the label that shows it.
    let copies = usize::from(tree.links()[slot].mask.contains(ComponentMask::TAKES_TEXT));
    let old = node.text.heap_bytes();
    let new = label.unwrap_or(old).saturating_mul(label_weight(node.visible || shows) + copies);
    data.saturating_add(new.saturating_sub(old * (label_weight(node.visible) + copies)))
}

pub(super) fn of_subtree(tree: &Tree, top: Slot) -> usize {
    tree.links().subtree(top).map(|slot| of_entity(tree, slot)).sum()
}

pub(super) fn of_entity(tree: &Tree, slot: Slot) -> usize {
    let mut bytes = tree.name(slot).heap_bytes();
    if let Some(node) = tree.node(slot) {
        // A widget or a message may show other words than those that were written, which are kept too.
        let written = tree.base_node(slot).unwrap_or(node);
        let shown = node.text.heap_bytes();
        bytes += written.heap_size();
        bytes += if written.text.len() == node.text.len() { 0 } else { shown };
        bytes += shown * (label_weight(node.visible) - 1);
    }
    if let Some(animator) = tree.animator(slot) {
        bytes += animator.heap_size();
    }
    if let Some(foreign) = tree.foreign(slot) {
        let entries = foreign.components.iter().chain(&foreign.keys);
        bytes += entries.map(|(key, value)| json_entry_size(key, value)).sum::<usize>();
    }
    bytes + tree.components(slot).map(|component| size_of_val(&**component) + component.heap_size()).sum::<usize>()
}
