use legion::Entity;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{Ui, UiError};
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
    /// In no particular order.
    #[inline]
    pub(super) fn slots(&self, target: Target) -> SmallVec<[Slot; 4]> {
        match target {
            Target::Name(name) => self.tree.by_name.get(name).collect(),
            Target::Entity(entity) => self.tree.by_entity.get(&entity).copied().into_iter().collect(),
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
                Target::Name(name) => format!("named {name:?}"),
                Target::Entity(entity) => format!("{entity:?}"),
            })
        })
    }
}
