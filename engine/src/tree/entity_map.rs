use std::hash::{Hash, Hasher};

use legion::Entity;
use rustc_hash::FxHashMap;

use super::Slot;

const BLOCK: u64 = 32;

/// From entities to slots. Entities made together are stored together: a game mostly edits them in that order, and a
/// plain hash map would miss the cache on each.
#[derive(Default)]
pub(crate) struct EntityMap {
    blocks: FxHashMap<u64, Box<[Option<Slot>; BLOCK as usize]>>,
    len: usize,
}

impl EntityMap {
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<Slot> {
        self.by_number(serial_number(entity))
    }

    #[inline]
    pub fn by_number(&self, number: u64) -> Option<Slot> {
        self.blocks.get(&(number / BLOCK))?[(number % BLOCK) as usize]
    }

    pub fn insert(&mut self, entity: Entity, slot: Slot) {
        let number = serial_number(entity);
        let old = self.blocks.entry(number / BLOCK).or_default()[(number % BLOCK) as usize].replace(slot);
        self.len += usize::from(old.is_none());
    }

    pub fn remove(&mut self, entity: Entity) {
        let number = serial_number(entity);
        let Some(block) = self.blocks.get_mut(&(number / BLOCK)) else { return };
        self.len -= usize::from(block[(number % BLOCK) as usize].take().is_some());
        if block.iter().all(Option::is_none) {
            self.blocks.remove(&(number / BLOCK));
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }
}

/// legion numbers entities as it makes them, but shows the number only to a hasher.
#[inline]
pub(crate) fn serial_number(entity: Entity) -> u64 {
    struct Keep(u64);

    impl Hasher for Keep {
        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.try_into().map_or(self.0, u64::from_ne_bytes);
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut keep = Keep(0);
    entity.hash(&mut keep);
    keep.finish()
}
