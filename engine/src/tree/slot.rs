//! Dense ids for entities, and the containers indexed by them.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use hudlight_core::component::Change;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

/// An entity's index in every stage's tables. It is used again once the entity is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(NonZeroU32);

impl Slot {
    /// Stands above the top-level entities, so that every entity has a parent.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    pub fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl Default for Slot {
    fn default() -> Self {
        Self::ROOT
    }
}

/// A value for each slot.
#[derive(Clone, Default)]
pub(crate) struct SlotVec<T>(Vec<T>);

impl<T: Default> SlotVec<T> {
    /// Makes room for `len` slots.
    pub fn grow(&mut self, len: usize) {
        if len > self.0.len() {
            self.0.resize_with(len, T::default);
        }
    }

    /// The value at `slot`, after making room for it.
    pub fn reach(&mut self, slot: Slot) -> &mut T {
        self.grow(slot.index() + 1);
        &mut self[slot]
    }

    /// Takes the value at `slot`, leaving the default.
    pub fn take(&mut self, slot: Slot) -> T {
        self.0.get_mut(slot.index()).map(std::mem::take).unwrap_or_default()
    }

    pub fn get(&self, slot: Slot) -> Option<&T> {
        self.0.get(slot.index())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Slot, &T)> {
        self.0.iter().enumerate().map(|(index, value)| (Slot::new(index), value))
    }
}

impl<T> Index<Slot> for SlotVec<T> {
    type Output = T;

    fn index(&self, slot: Slot) -> &T {
        &self.0[slot.index()]
    }
}

impl<T> IndexMut<Slot> for SlotVec<T> {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[slot.index()]
    }
}

/// The slots with work waiting, in the order they were first marked.
#[derive(Default)]
pub(crate) struct Dirty<F = Change> {
    changes: SlotVec<F>,
    queue: Vec<Slot>,
    next: usize,
}

impl<F: bitflags::Flags + Copy + Default> Dirty<F> {
    #[inline]
    pub fn mark(&mut self, slot: Slot, change: F) {
        let waiting = self.changes.reach(slot);
        if waiting.is_empty() && !change.is_empty() {
            self.queue.push(slot);
        }
        waiting.insert(change);
    }

    #[inline]
    pub fn peek(&self, slot: Slot) -> F {
        self.changes.get(slot).copied().unwrap_or_default()
    }

    /// Changes the work of a slot that is waiting.
    pub fn replace(&mut self, slot: Slot, change: F) {
        self.changes[slot] = change;
    }

    /// Takes one slot's work out of turn.
    #[inline]
    pub fn take(&mut self, slot: Slot) -> F {
        self.changes.take(slot)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(Slot, F)> {
        while let Some(&slot) = self.queue.get(self.next) {
            self.next += 1;
            let change = self.take(slot);
            if !change.is_empty() {
                return Some((slot, change));
            }
        }
        self.queue.clear();
        self.next = 0;
        None
    }

    pub fn iter(&self) -> impl Iterator<Item = (Slot, F)> {
        self.queue[self.next..].iter().map(|&slot| (slot, self.changes[slot]))
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }
}

/// Finds slots by a string. Those that share one are linked, so that adding and removing cost the same however many do.
#[derive(Default)]
pub(crate) struct NameIndex {
    heads: FxHashMap<SmolStr, Slot>,
    neighbors: SlotVec<[Option<Slot>; 2]>,
}

impl NameIndex {
    /// Files `slot` under `new` instead of `old`. The empty string files nothing.
    #[inline]
    pub fn refile(&mut self, slot: Slot, old: &SmolStr, new: &SmolStr) {
        if old != new {
            self.remove(slot, old);
            self.insert(slot, new);
        }
    }

    #[inline]
    pub fn insert(&mut self, slot: Slot, name: &SmolStr) {
        if name.is_empty() {
            return;
        }
        let next = self.heads.insert(name.clone(), slot);
        *self.neighbors.reach(slot) = [None, next];
        if let Some(next) = next {
            self.neighbors[next][0] = Some(slot);
        }
    }

    #[inline]
    pub fn remove(&mut self, slot: Slot, name: &SmolStr) {
        if name.is_empty() {
            return;
        }
        let [previous, next] = self.neighbors.take(slot);
        match (previous, next) {
            (Some(previous), _) => self.neighbors[previous][1] = next,
            (None, Some(next)) => drop(self.heads.insert(name.clone(), next)),
            (None, None) => drop(self.heads.remove(name)),
        }
        if let Some(next) = next {
            self.neighbors[next][0] = previous;
        }
    }

    /// In no particular order.
    pub fn get(&self, name: &str) -> impl Iterator<Item = Slot> + use<'_> {
        std::iter::successors(self.heads.get(name).copied(), |&slot| self.after(slot))
    }

    /// The next that shares a name with `slot`.
    pub fn after(&self, slot: Slot) -> Option<Slot> {
        self.neighbors[slot][1]
    }

    /// How many different strings there are.
    pub fn len(&self) -> usize {
        self.heads.len()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.heads.keys().map(SmolStr::as_str)
    }
}
