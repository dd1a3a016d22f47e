//! Gives each element that is in sight an entry in the draw list's placements, so that the table is only as long as that.

use std::num::NonZeroU32;

use hudlight_draw_list::{Placement, Tracked};

use crate::tree::{Slot, SlotVec};

/// The first entry is the focus ring's. In a clip it means none.
pub(super) const FOCUS_RING: u32 = 0;

#[derive(Default)]
pub(super) struct Placements {
    indices: SlotVec<Option<NonZeroU32>>,
    free: Vec<NonZeroU32>,
    taken: u32,
}

impl Placements {
    /// How long the table must be.
    #[inline]
    pub fn len(&self) -> usize {
        self.taken as usize + 1
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Option<u32> {
        self.indices.get(slot).copied().flatten().map(NonZeroU32::get)
    }

    #[inline]
    pub fn get_or_allocate(&mut self, slot: Slot) -> u32 {
        let allocate = || {
            self.free.pop().unwrap_or_else(|| {
                self.taken += 1;
                NonZeroU32::MIN.saturating_add(self.taken - 1)
            })
        };
        self.indices.reach(slot).get_or_insert_with(allocate).get()
    }

    #[inline]
    pub fn release(&mut self, slot: Slot) {
        self.free.extend(self.indices.take(slot));
    }

    /// Sets an entry, and leaves it unmarked if it is the same.
    #[inline(always)]
    pub fn write(&self, index: u32, placement: Placement, table: &mut Tracked<Placement>) {
        let index = index as usize;
        if index >= table.len() {
            table.resize(self.len(), Placement::default());
        }
        if table[index] != placement {
            table.set(index, placement);
        }
    }
}
