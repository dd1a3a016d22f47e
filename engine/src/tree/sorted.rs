//! Finds an entity by its place among many siblings or many namesakes, without going through them all.
//!
//! A sorted list is made when it is first asked for, and kept up to date from then on. So only a game that asks pays.

use std::collections::VecDeque;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Links, NodeFlags, Slot, SlotVec, Tree};

/// Up to this many are quicker to go through than to keep sorted.
const FEW: usize = 16;

/// Entities in scene order. Inserting and removing shift the shorter end, which for 10,000 takes 0.2 µs.
pub(super) type Sorted = Arc<VecDeque<Slot>>;

/// The lock is there because queries take `&self`. Edits go round it.
pub(super) struct SortedLists<K>(Mutex<FxHashMap<K, Sorted>>);

impl<K> Default for SortedLists<K> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash> SortedLists<K> {
    fn get_or_make(&self, key: K, make: impl FnOnce() -> Vec<Slot>) -> Sorted {
        let mut lists = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(lists.entry(key).or_insert_with(|| Arc::new(make().into())))
    }

    #[inline]
    fn lists(&mut self) -> &mut FxHashMap<K, Sorted> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn insert(&mut self, key: &K, slot: Slot, links: &SlotVec<Links>) {
        if let Some(list) = self.lists().get_mut(key).map(Arc::make_mut) {
            list.insert(position(list, slot, links), slot);
        }
    }

    /// For an entity that is still where it was when it was inserted.
    #[inline]
    pub fn remove(&mut self, key: &K, slot: Slot, links: &SlotVec<Links>) {
        if let Some(list) = self.lists().get_mut(key).map(Arc::make_mut) {
            list.remove(position(list, slot, links));
            if list.len() < FEW / 2 {
                self.lists().remove(key);
            }
        }
    }
}

/// How many in `list` come before `slot`.
pub(super) fn position(list: &VecDeque<Slot>, slot: Slot, links: &SlotVec<Links>) -> usize {
    let is_before = |other: &Slot| links.compare(*other, slot).is_lt();
    match list.back() {
        Some(last) if *last == slot => list.len() - 1,
        Some(last) if is_before(last) => list.len(),
        _ => list.partition_point(is_before),
    }
}

/// Children.
impl Tree {
    fn sorted_children(&self, parent: Slot) -> Option<Sorted> {
        self.own_children(parent).nth(FEW)?;
        Some(self.sorted_children.get_or_make(parent, || self.own_children(parent).collect()))
    }

    /// The one at `index` among the [own children](Self::own_children) of `parent`.
    pub fn own_child(&self, parent: Slot, index: usize) -> Option<Slot> {
        match (index > FEW).then(|| self.sorted_children(parent)).flatten() {
            Some(children) => children.get(index).copied(),
            None => self.own_children(parent).nth(index),
        }
    }

    /// Where an entity is among the [own children](Self::own_children) of its parent.
    pub fn child_index(&self, slot: Slot) -> Option<usize> {
        let parent = Some(self.links[slot].parent).filter(|_| !self.links[slot].is(NodeFlags::UNLISTED))?;
        match self.sorted_children(parent) {
            Some(children) => Some(position(&children, slot, &self.links)),
            None => self.own_children(parent).position(|child| child == slot),
        }
    }

    /// For an entity that has just been given a parent.
    #[inline]
    pub(super) fn sort_child(&mut self, slot: Slot) {
        if !self.links[slot].is(NodeFlags::UNLISTED) {
            self.sorted_children.insert(&self.links[slot].parent, slot, &self.links);
        }
    }

    /// For an entity that is about to leave its parent.
    #[inline]
    pub(super) fn unsort_child(&mut self, slot: Slot) {
        if !self.links[slot].is(NodeFlags::UNLISTED) {
            self.sorted_children.remove(&self.links[slot].parent, slot, &self.links);
        }
    }
}

/// Namesakes.
impl Tree {
    /// The entities with this name, if there are many.
    pub(super) fn sorted_namesakes(&self, name: &str) -> Option<Sorted> {
        let any = self.by_name.get(name).nth(FEW)?;
        Some(self.sorted_namesakes.get_or_make(self.names[any].clone(), || {
            let mut namesakes: Vec<_> = self.by_name.get(name).collect();
            namesakes.sort_unstable_by(|one, other| self.links.compare(*one, *other));
            namesakes
        }))
    }

    /// For an entity that is about to move, with all that is under it.
    pub(super) fn unsort_namesakes(&mut self, top: Slot) {
        if self.sorted_namesakes.lists().is_empty() {
            return;
        }
        // Past some size, sorting afresh is quicker than moving each.
        if self.links.subtree(top).nth(FEW * FEW).is_some() {
            return self.sorted_namesakes.lists().clear();
        }
        for slot in self.links.subtree(top) {
            self.sorted_namesakes.remove(&self.names[slot], slot, &self.links);
        }
    }

    /// For an entity that has moved, with all that is under it.
    pub(super) fn sort_namesakes(&mut self, top: Slot) {
        if !self.sorted_namesakes.lists().is_empty() {
            for slot in self.links.subtree(top) {
                self.sorted_namesakes.insert(&self.names[slot], slot, &self.links);
            }
        }
    }
}
