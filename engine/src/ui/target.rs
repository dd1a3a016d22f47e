use legion::Entity;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{Needs, Ui, UiError};
use crate::model::did_you_mean;
use crate::tree::Slot;

/// What a verb acts on: every entity with a name, or one entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target<'a> {
    /// All that have this name, so that one call reaches each layout variant.
    Name(&'a str),
    /// Just this one.
    Entity(Entity),
}

impl<'a> From<&'a str> for Target<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl<'a> From<&'a String> for Target<'a> {
    fn from(name: &'a String) -> Self {
        Self::Name(name)
    }
}

impl<'a> From<&'a SmolStr> for Target<'a> {
    fn from(name: &'a SmolStr) -> Self {
        Self::Name(name)
    }
}

impl From<Entity> for Target<'_> {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

impl Ui {
    /// Any one of them.
    #[inline]
    fn any_slot(&self, target: Target) -> Option<Slot> {
        match target {
            Target::Name(name) => self.tree.by_name.get(name).next(),
            Target::Entity(entity) => self.tree.by_entity.get(entity),
        }
    }

    #[inline]
    fn slot_after(&self, target: Target, slot: Slot) -> Option<Slot> {
        matches!(target, Target::Name(_)).then(|| self.tree.by_name.after(slot)).flatten()
    }

    /// In no particular order.
    pub(super) fn slots(&self, target: Target) -> SmallVec<[Slot; 4]> {
        std::iter::successors(self.any_slot(target), |&slot| self.slot_after(target, slot)).collect()
    }

    /// Calls `act`, which must not rename or remove anything, on each. Returns whether it returned true for any.
    #[inline]
    pub(super) fn for_each(&mut self, target: Target, mut act: impl FnMut(&mut Self, Slot) -> bool) -> bool {
        let (mut next, mut acted) = (self.any_slot(target), false);
        while let Some(slot) = next {
            acted |= act(self, slot);
            next = self.slot_after(target, slot);
        }
        acted
    }

    /// Like [`for_each`](Self::for_each), for a verb: a name that reaches nothing is reported.
    #[inline]
    pub(super) fn apply(&mut self, target: Target, needs: Needs, act: impl FnMut(&mut Self, Slot) -> bool) -> bool {
        let acted = self.for_each(target, act);
        if !acted {
            self.note_miss(target, needs);
        }
        acted
    }

    /// Like [`first`](Self::first), for a verb: a name that reaches nothing is reported.
    pub(super) fn first_for(&self, target: Target, needs: Needs, test: impl Fn(Slot) -> bool) -> Option<Slot> {
        let found = self.first(target, test);
        if found.is_none() {
            self.note_miss(target, needs);
        }
        found
    }

    #[inline]
    pub(super) fn note_if_unknown(&self, target: Target, needs: Needs) {
        if self.any_slot(target).is_none() {
            self.note_miss(target, needs);
        }
    }

    /// The first in scene order of those that pass `test`.
    pub(super) fn first(&self, target: Target, test: impl Fn(Slot) -> bool) -> Option<Slot> {
        let mut slots = self.slots(target);
        slots.retain(|slot| test(*slot));
        match slots[..] {
            [only] => Some(only),
            _ => slots.into_iter().min_by_key(|&slot| self.tree.links.scene_order(slot)),
        }
    }

    pub(super) fn require(&self, target: Target) -> Result<Slot, UiError> {
        self.first(target, |_| true).ok_or_else(|| {
            UiError::NotFound(match target {
                Target::Name(name) => format!("named {name:?}{}", did_you_mean(name, self.tree.by_name.names())),
                Target::Entity(entity) => format!("{entity:?}"),
            })
        })
    }
}
