//! Keeps the quads of elements that have left the draw list, so that they come back without being painted again.
//!
//! That serves a screen that is shown again, a row that scrolls back, and an element that only has a new place in paint order.

use hudlight_draw_list::{Effect, Quad};
use rustc_hash::FxHashMap;

use crate::tree::Slot;

/// An element's quads, undimmed, and the effects that they refer to.
#[derive(Default)]
pub(super) struct Painting {
    pub quads: Vec<Quad>,
    /// Each with the index that it had.
    pub effects: Vec<(u32, Effect)>,
    /// The index that the shape of its own clip had, or 0.
    pub clip_shape: u32,
}

struct Entry {
    painting: Painting,
    bytes: usize,
    /// How many were inserted before it.
    serial: u64,
}

#[derive(Default)]
pub(super) struct Retained {
    entries: FxHashMap<Slot, Entry>,
    bytes: usize,
    insertions: u64,
}

impl Retained {
    /// Enough for some 20,000 ordinary elements.
    const MAX_BYTES: usize = 8 << 20;

    /// `image_bytes` is what the element keeps decoded meanwhile.
    #[inline]
    pub fn insert(&mut self, slot: Slot, painting: Painting, image_bytes: usize) {
        let bytes =
            size_of::<Entry>() + size_of_val(&painting.quads[..]) + size_of_val(&painting.effects[..]) + image_bytes;
        self.bytes += bytes;
        self.insertions += 1;
        let old = self.entries.insert(slot, Entry { painting, bytes, serial: self.insertions });
        self.bytes -= old.map_or(0, |old| old.bytes);
    }

    #[inline]
    pub fn contains(&self, slot: Slot) -> bool {
        self.entries.contains_key(&slot)
    }

    #[inline]
    pub fn take(&mut self, slot: Slot) -> Option<Painting> {
        let entry = (!self.entries.is_empty()).then(|| self.entries.remove(&slot))??;
        self.bytes -= entry.bytes;
        Some(entry.painting)
    }

    /// The elements to let go of, if it is over its limit. They are the oldest, and enough to bring it down to half.
    #[inline]
    pub fn excess(&self) -> Vec<Slot> {
        if self.bytes <= Self::MAX_BYTES {
            return Vec::new();
        }
        let mut newest_first: Vec<_> = self.entries.iter().collect();
        newest_first.sort_unstable_by_key(|(_, entry)| std::cmp::Reverse(entry.serial));
        let mut kept = 0;
        let excess = newest_first.into_iter().skip_while(|(_, entry)| {
            kept += entry.bytes;
            kept <= Self::MAX_BYTES / 2
        });
        excess.map(|(slot, _)| *slot).collect()
    }

    pub fn slots(&self) -> Vec<Slot> {
        self.entries.keys().copied().collect()
    }
}
