//! Undo. A step is the nodes as they were before it, so no command needs an inverse.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Document, Id, Node};

struct Step {
    nodes: BTreeMap<Id, Arc<Node>>,
    /// Names the state that it leads back to.
    version: u64,
}

#[derive(Default)]
pub struct History {
    open: BTreeMap<Id, Arc<Node>>,
    done: Vec<Step>,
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
            done.push(Step { nodes, version: std::mem::replace(version, *versions) });
            undone.clear();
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
        let step = self.history.done.pop().map(|step| self.travel(step));
        step.map(|step| self.history.undone.push(step)).is_some()
    }

    /// Returns whether there was a step to do again.
    pub fn redo(&mut self) -> bool {
        self.commit();
        let step = self.history.undone.pop().map(|step| self.travel(step));
        step.map(|step| self.history.done.push(step)).is_some()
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
    fn travel(&mut self, Step { nodes, version }: Step) -> Step {
        let nodes = self.restore(nodes);
        self.refresh_library();
        Step { nodes, version: std::mem::replace(&mut self.history.version, version) }
    }

    fn restore(&mut self, nodes: BTreeMap<Id, Arc<Node>>) -> BTreeMap<Id, Arc<Node>> {
        // Halfway through, the old parents and the new could make a ring.
        let moved: Vec<_> =
            nodes.iter().filter(|(id, node)| node.parent != self.tree[**id].parent).map(|(id, _)| *id).collect();
        let now = nodes.keys().map(|id| (*id, Arc::clone(self.tree.slot(*id)))).collect();
        moved.into_iter().for_each(|id| Arc::make_mut(self.tree.slot(id)).parent = None);
        nodes.into_iter().for_each(|(id, node)| drop(self.replace(id, node)));
        now
    }
}
