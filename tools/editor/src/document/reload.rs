//! Replaces the document with another version of the same scene, as one undo step.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Document, Id};

impl Document {
    /// Makes this document the same as `other`, comments included, in one undo step. An element that has the same name and
    /// parent in both keeps its id, and so stays selected.
    pub(crate) fn replace_with(&mut self, other: &Self) {
        self.commit();
        for root in [Id::SCENE, Id::TEMPLATES] {
            self.assign(root, None, other, root);
        }
        self.commit();
    }

    /// Makes `id` and its descendants the same as `source` in `other`.
    fn assign(&mut self, id: Id, parent: Option<Id>, other: &Self, source: Id) {
        let mut unpaired = FxHashMap::<String, VecDeque<Id>>::default();
        for &child in &self.tree[id].children {
            unpaired.entry(self.name(child).into()).or_default().push_back(child);
        }
        let mut new = other.tree[source].clone();
        new.parent = parent;
        for child in &mut new.children {
            let namesake = unpaired.get_mut(other.name(*child)).and_then(VecDeque::pop_front);
            let own = namesake.unwrap_or_else(|| self.tree.add(serde_json::json!({}), None, None));
            self.assign(own, Some(id), other, *child);
            *child = own;
        }
        for gone in unpaired.into_values().flatten() {
            self.update(gone, |node| node.parent = None);
        }
        self.update(id, |node| *node = new);
    }
}
