//! Finds the followers of a box by where they are, when it has many.
//!
//! They are kept along a Z-order curve, so that those which are near each other share a stretch of a [`SumTree`]. With the
//! bounds of every stretch, that is a bounding volume hierarchy.

use std::ops::ControlFlow;

use glam::Vec2;

use super::Bounds;
use super::extent::Extent;
use super::sum_tree::{ItemId, SumTree};
use crate::tree::{Slot, SlotVec, SparseSet};

/// The side of one step of the curve, in device pixels.
const CELL: f32 = 32.0;

struct Entry {
    slot: Slot,
    /// Its place along the curve, and the position that gave it that.
    key: u32,
    filed_at: Vec2,
}

#[derive(Default)]
struct Index {
    entries: SumTree<Entry, Extent>,
    /// Entries whose elements have left. They stay until the next layout, so that the summaries hold until then.
    vacated: Vec<ItemId>,
}

#[derive(Default)]
pub(super) struct SpatialIndex {
    by_container: SparseSet<Index>,
    entries: SlotVec<Option<(Slot, ItemId)>>,
}

impl SpatialIndex {
    /// For a follower that is new, or whose extent has changed.
    pub fn update(&mut self, container: Slot, slot: Slot, position: Vec2) {
        let index = self.by_container.get_or_default(container);
        if let Some((_, id)) = *self.entries.reach(slot) {
            if index.entries.get(id).is_some_and(|entry| entry.filed_at.abs_diff_eq(position, 2.0 * CELL)) {
                return index.entries.touch(id);
            }
            index.entries.remove(id);
        }
        let key = z_order(position);
        let previous = index.entries.last_where(|entry| entry.key <= key);
        let id = index.entries.insert_after(previous, Entry { slot, key, filed_at: position }, Extent::default());
        self.entries[slot] = Some((container, id));
    }

    /// For an element that is going, or that has another container now.
    #[inline]
    pub fn remove(&mut self, slot: Slot) {
        if let Some((container, id)) = self.entries.take(slot) {
            self.by_container.get_or_default(container).vacated.push(id);
        }
    }

    pub fn remove_container(&mut self, container: Slot) {
        for slot in self.followers(container).collect::<Vec<_>>() {
            self.entries.take(slot);
        }
        self.by_container.remove(container);
    }

    /// Must come between updates and queries.
    pub fn refresh(&mut self, container: Slot, extent_of: impl Fn(Slot) -> Extent) {
        if let Some(Index { entries, vacated }) = self.by_container.get_mut(container) {
            for id in vacated.drain(..) {
                entries.remove(id);
            }
            entries.refresh(|entry, extent| *extent = extent_of(entry.slot));
        }
    }

    pub fn extent(&self, container: Slot) -> Extent {
        self.by_container.get(container).map(|index| index.entries.total()).unwrap_or_default()
    }

    /// In no order.
    pub fn followers(&self, container: Slot) -> impl Iterator<Item = Slot> {
        let entries = self.by_container.get(container).into_iter().flat_map(|index| index.entries.items());
        entries
            .filter(move |(id, entry)| self.entries[entry.slot] == Some((container, *id)))
            .map(|(_, entry)| entry.slot)
    }

    /// Visits the followers that overlap `area`. Of those in one place, the newest comes first.
    pub fn search(
        &self,
        container: Slot,
        area: Bounds,
        visit: &mut dyn FnMut(Slot) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(index) = self.by_container.get(container) else { return ControlFlow::Continue(()) };
        index.entries.search(
            ((), |(), _| ()),
            |(), extent| extent.overflow.overlaps(area),
            |id, entry| {
                if self.entries[entry.slot] == Some((container, id)) {
                    visit(entry.slot)
                } else {
                    ControlFlow::Continue(())
                }
            },
        )
    }
}

/// Interleaves the bits of a position's column and row.
fn z_order(position: Vec2) -> u32 {
    let spread = |length: f32| {
        let cell = u32::from((length / CELL + 32_768.0) as u16);
        let steps = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
        steps.into_iter().fold(cell, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spread(position.x) | spread(position.y) << 1
}
