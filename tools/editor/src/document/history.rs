//! Undo. A step is the nodes as they were before it, so no command needs an inverse.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use hudlight_engine::Ui;

use super::{Document, Id, Node};

/// Past this, the oldest steps are forgotten. The latest is kept, however large it is.
const MAX_HISTORY_BYTES: usize = 256 << 20;

struct Step {
    nodes: BTreeMap<Id, Arc<Node>>,
    /// Names the state that it leads back to.
    version: u64,
    /// About how many bytes it keeps that the state after it does not.
    size: usize,
}

#[derive(Default)]
pub struct History {
    open: BTreeMap<Id, Arc<Node>>,
    done: VecDeque<Step>,
    undone: Vec<Step>,
    version: u64,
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

    /// Ends the open step. One that changed nothing is dropped.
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

    /// Takes back the open step.
    pub fn revert(&mut self) {
        let nodes = std::mem::take(&mut self.history.open);
        self.restore(nodes);
    }

    /// Returns whether there was a step to undo.
    pub fn undo(&mut self) -> bool {
        self.commit();
        let step = self.history.done.pop_back().map(|step| self.travel(step));
        step.map(|step| self.history.undone.push(step)).is_some()
    }

    /// Returns whether there was a step to do again.
    pub fn redo(&mut self) -> bool {
        self.commit();
        let step = self.history.undone.pop().map(|step| self.travel(step));
        step.map(|step| self.history.done.push_back(step)).is_some()
    }

    /// Whether there is a step to undo, and one to redo.
    pub(crate) fn has_steps(&self) -> [bool; 2] {
        [!self.history.done.is_empty() || self.version().is_none(), !self.history.undone.is_empty()]
    }

    /// Names its state, which undo can return to. It starts at 0, and is `None` in the middle of a step.
    pub fn version(&self) -> Option<u64> {
        self.history.open.is_empty().then_some(self.history.version)
    }

    /// Gives the step that leads back.
    fn travel(&mut self, Step { nodes, version, size }: Step) -> Step {
        let nodes = self.restore(nodes);
        self.refresh_library();
        Step { nodes, version: std::mem::replace(&mut self.history.version, version), size }
    }

    fn restore(&mut self, nodes: BTreeMap<Id, Arc<Node>>) -> BTreeMap<Id, Arc<Node>> {
        // Halfway through, the old parents and the new could make a ring.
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
