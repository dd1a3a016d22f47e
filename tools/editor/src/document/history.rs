//! Undo and redo. A step stores the nodes as they were before it, so no command needs an inverse.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use hudlight_engine::Ui;

use super::{Document, Id, Node};

/// The oldest steps are dropped once the history holds more than this. The latest step is kept, however large it is.
const MAX_HISTORY_BYTES: usize = 256 << 20;

struct Step {
    nodes: BTreeMap<Id, Arc<Node>>,
    /// The document's version that this step restores.
    version: u64,
    /// About how many bytes the step holds that the document after it does not share.
    size: usize,
}

#[derive(Default)]
pub struct History {
    /// The earlier state of each node that the uncommitted step has changed.
    open: BTreeMap<Id, Arc<Node>>,
    done: VecDeque<Step>,
    undone: Vec<Step>,
    version: u64,
    /// The highest version that has been handed out.
    versions: u64,
}

impl Document {
    pub(super) fn update(&mut self, id: Id, edit: impl FnOnce(&mut Node)) {
        let mut node = self.tree[id].clone();
        edit(&mut node);
        if node != self.tree[id] {
            let old = self.replace(id, node.into());
            self.history.open.entry(id).or_insert(old);
        }
    }

    /// Ends the current undo step. A step that changed nothing is dropped.
    pub fn commit(&mut self) {
        let History { open, done, undone, version, versions } = &mut self.history;
        let nodes = std::mem::take(open);
        if nodes.iter().any(|(id, old)| **old != self.tree[*id]) {
            *versions += 1;
            let size = nodes.iter().map(|(id, old)| unshared_size(old, &self.tree[*id])).sum();
            done.push_back(Step { nodes, version: std::mem::replace(version, *versions), size });
            undone.clear();
            let mut total: usize = done.iter().map(|step| step.size).sum();
            while total > MAX_HISTORY_BYTES && done.len() > 1 {
                total -= done.pop_front().map_or(0, |step| step.size);
            }
        }
        self.refresh_library();
    }

    /// Discards the edits made since the last [`commit`](Self::commit).
    pub fn revert(&mut self) {
        let nodes = std::mem::take(&mut self.history.open);
        self.restore(nodes);
    }

    /// Undoes the latest step. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.commit();
        let step = self.history.done.pop_back().map(|step| self.undo_redo(step));
        step.map(|step| self.history.undone.push(step)).is_some()
    }

    /// Redoes the step that was last undone. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.commit();
        let step = self.history.undone.pop().map(|step| self.undo_redo(step));
        step.map(|step| self.history.done.push_back(step)).is_some()
    }

    /// Whether there is a step to undo, and one to redo.
    pub(crate) fn has_steps(&self) -> [bool; 2] {
        [!self.history.done.is_empty() || self.version().is_none(), !self.history.undone.is_empty()]
    }

    /// A number that identifies the document's state, and that undo restores. It starts at 0, and is `None` while there
    /// are uncommitted edits.
    pub fn version(&self) -> Option<u64> {
        self.history.open.is_empty().then_some(self.history.version)
    }

    /// Applies an undo or a redo step, and returns the step that reverses it.
    fn undo_redo(&mut self, Step { nodes, version, size }: Step) -> Step {
        let nodes = self.restore(nodes);
        self.refresh_library();
        Step { nodes, version: std::mem::replace(&mut self.history.version, version), size }
    }

    fn restore(&mut self, nodes: BTreeMap<Id, Arc<Node>>) -> BTreeMap<Id, Arc<Node>> {
        // Detach the moved nodes first, since a mix of old and new parents could form a cycle.
        let moved: Vec<_> =
            nodes.iter().filter(|(id, node)| node.parent != self.tree[**id].parent).map(|(id, _)| *id).collect();
        let now = nodes.keys().map(|id| (*id, Arc::clone(self.tree.slot(*id)))).collect();
        for id in moved {
            Arc::make_mut(self.tree.slot(id)).parent = None;
        }
        for (id, node) in nodes {
            self.replace(id, node);
        }
        now
    }
}

/// About how many bytes `old` holds that it does not share with `new`.
fn unshared_size(old: &Node, new: &Node) -> usize {
    let fields = if Arc::ptr_eq(&old.fields, &new.fields) { 0 } else { Ui::footprint_of_json(&old.fields) };
    let is_shared = |source: &Arc<str>| new.source.as_ref().is_some_and(|new| Arc::ptr_eq(source, new));
    let source = old.source.as_ref().filter(|source| !is_shared(source)).map_or(0, |source| source.len());
    size_of::<Node>() + size_of_val(&old.children[..]) + fields + source
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::document::tests::parse;

    #[test]
    fn the_oldest_steps_are_forgotten_once_they_hold_too_much() {
        const STEPS: usize = 300;
        let mut document = parse(r#"{"entities": [{"name": "Notes"}]}"#);
        let id = document.elements()[0];
        for step in 0..STEPS {
            let megabyte = format!("{step}{}", " ".repeat(1 << 20));
            document.set(id, &["components", "Notes"], Some(json!({"text": megabyte}))).unwrap();
            document.commit();
        }
        let undone = (0..STEPS).take_while(|_| document.undo()).count();
        assert_eq!(undone, 255);
        assert_eq!((0..STEPS).take_while(|_| document.redo()).count(), undone);
    }

    #[test]
    fn reverting_discards_only_the_uncommitted_edits() {
        let mut document = parse(r#"{"entities": [{"name": "First"}]}"#);
        let id = document.elements()[0];
        document.rename(id, "Second");
        document.commit();
        document.rename(id, "Third");
        assert_eq!(document.version(), None);
        document.revert();
        assert_eq!(document.name(id), "Second");
        assert_eq!(document.version(), Some(1));
    }
}
