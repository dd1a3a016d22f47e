//! Finding the entities that a verb acts on.

use hudlight_core::UiError;
use hudlight_core::spelling::did_you_mean;
use legion::Entity;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::sorted::position;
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
    #[inline]
    pub fn first(&self, target: Target, test: impl Fn(Slot) -> bool) -> Option<Slot> {
        let any = self.any_slot(target)?;
        match target {
            Target::Name(name) if self.by_name.after(any).is_some() => self.first_namesake(name, &test),
            _ => test(any).then_some(any),
        }
    }

    fn first_namesake(&self, name: &str, test: &dyn Fn(Slot) -> bool) -> Option<Slot> {
        match self.sorted_namesakes(name) {
            Some(sorted) => sorted.iter().copied().find(|slot| test(*slot)),
            None => self.named(name).filter(|slot| test(*slot)).min_by(|one, other| self.links.compare(*one, *other)),
        }
    }

    /// The first in scene order with this name, at or under `top`.
    pub fn first_within(&self, top: Slot, name: &str) -> Option<Slot> {
        /// A row is searched sooner than the index, which has every row's parts.
        const NEARBY: usize = 32;
        let (mut subtree, has_name) = (self.links.subtree(top), |slot: &Slot| self.names[*slot] == name);
        // The index does not hold the empty name.
        let nearby = subtree.by_ref().take(if name.is_empty() { usize::MAX } else { NEARBY }).find(has_name);
        if nearby.is_some() || subtree.next().is_none() {
            return nearby;
        }
        let is_within = |slot: Slot| self.links.is_within(slot, top);
        match self.sorted_namesakes(name) {
            Some(sorted) => sorted.get(position(&sorted, top, &self.links)).copied().filter(|slot| is_within(*slot)),
            None => self.first_namesake(name, &is_within),
        }
    }

    /// How many entities `target` stands for.
    pub fn count_of(&self, target: Target) -> usize {
        match target {
            Target::Name(name) => self.sorted_namesakes(name).map_or_else(|| self.named(name).count(), |all| all.len()),
            Target::Entity(entity) => self.slot(entity).is_some().into(),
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
