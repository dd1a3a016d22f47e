//! What the legion `World` has yet to be told. Writing each edit at once would double its cost, so the world waits until
//! someone can look.

use legion::Entity;
use legion::world::Allocate;

use super::{Dirty, Slot, SlotVec, Tree};

bitflags::bitflags! {
    /// The components of an entity that have changed since the world was last seen.
    #[derive(Clone, Copy, Default)]
    pub(crate) struct Unwritten: u8 {
        const NODE = 1;
        const ANIMATOR = 1 << 1;
        const REST = 1 << 2;
    }
}

#[derive(Default)]
pub(crate) struct WorldLog {
    /// `World::push` takes a block of 16 ids for each entity, and never frees the block's index.
    ids: Allocate,
    unwritten: Dirty<Unwritten>,
    is_in_world: SlotVec<bool>,
    to_remove: Vec<Entity>,
}

impl Tree {
    /// Has the world told of these components of an entity when it is next seen.
    #[inline]
    pub fn mark_unwritten(&mut self, slot: Slot, unwritten: Unwritten) {
        self.world_log.mark(slot, unwritten);
    }

    /// For the code that brings the world up to date. Nothing else in the tree depends on the log.
    #[inline]
    pub fn world_log_mut(&mut self) -> &mut WorldLog {
        &mut self.world_log
    }
}

impl WorldLog {
    pub fn new_entity(&mut self) -> Entity {
        self.ids.next().expect("legion's ids never run out")
    }

    #[inline]
    pub(super) fn mark(&mut self, slot: Slot, unwritten: Unwritten) {
        self.unwritten.mark(slot, unwritten);
    }

    pub fn destroyed(&mut self, slot: Slot, entity: Entity) {
        if self.is_in_world.take(slot) {
            self.to_remove.push(entity);
        }
    }

    /// Returns whether it was there before.
    pub fn set_in_world(&mut self, slot: Slot, is_in_world: bool) -> bool {
        std::mem::replace(self.is_in_world.reach(slot), is_in_world)
    }

    pub fn pop_unwritten(&mut self) -> Option<(Slot, Unwritten)> {
        self.unwritten.pop()
    }

    pub fn drain_removed(&mut self) -> impl Iterator<Item = Entity> {
        self.to_remove.drain(..)
    }
}
