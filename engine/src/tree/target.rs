//! Finding the entities that a verb acts on.

use hudlight_core::UiError;
use hudlight_core::spelling::did_you_mean;
use legion::Entity;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{NodeFlags, Slot, Tree};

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

impl Tree {
    /// Any one of them.
    #[inline]
    pub fn any_slot(&self, target: Target) -> Option<Slot> {
        match target {
            Target::Name(name) => self.by_name.get(name).next(),
            Target::Entity(entity) => self.by_entity.get(entity),
        }
    }

    #[inline]
    pub fn slot_after(&self, target: Target, slot: Slot) -> Option<Slot> {
        matches!(target, Target::Name(_)).then(|| self.by_name.after(slot)).flatten()
    }

    /// In no particular order.
    pub fn slots(&self, target: Target) -> SmallVec<[Slot; 4]> {
        std::iter::successors(self.any_slot(target), |&slot| self.slot_after(target, slot)).collect()
    }

    /// The first in scene order that has a node of its own, or a blank one that can be edited.
    pub fn first_element(&self, target: Target) -> Option<Slot> {
        self.first(target, |slot| self.links[slot].is_node && !self.links[slot].is(NodeFlags::BARE))
    }

    /// The first in scene order of those that pass `test`.
    pub fn first(&self, target: Target, test: impl Fn(Slot) -> bool) -> Option<Slot> {
        let mut slots = self.slots(target);
        slots.retain(|slot| test(*slot));
        match slots[..] {
            [only] => Some(only),
            _ => slots.into_iter().min_by_key(|&slot| self.links.scene_order(slot)),
        }
    }

    pub fn require(&self, target: Target) -> Result<Slot, UiError> {
        self.first(target, |_| true).ok_or_else(|| {
            UiError::NotFound(match target {
                Target::Name(name) => format!("named {name:?}{}", did_you_mean(name, self.by_name.names())),
                Target::Entity(entity) => format!("{entity:?}"),
            })
        })
    }
}
