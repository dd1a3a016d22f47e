//! Keeps the draw list's surfaces, and knows when the picture on each has changed.

use hudlight_draw_list::Surface;
use rustc_hash::FxHashMap;

use super::Painter;
use crate::tree::{Slot, Tree};

#[derive(Default)]
pub(crate) struct Surfaces {
    /// Whether the list of them must be made again.
    pub are_stale: bool,
    /// The surfaces in the draw list, in its order.
    slots: Vec<Slot>,
    /// What each element that is on one was last painted on.
    homes: FxHashMap<Slot, Slot>,
    revisions: FxHashMap<Slot, u64>,
    changes: u64,
}

impl Surfaces {
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Records that an element has changed, and is now on `surface`.
    #[inline]
    pub(super) fn touch(&mut self, slot: Slot, surface: Option<Slot>) {
        if surface.is_some() || !self.homes.is_empty() {
            let old = match surface {
                Some(surface) => self.homes.insert(slot, surface),
                None => self.homes.remove(&slot),
            };
            self.changes += 1;
            self.revisions.extend(old.into_iter().chain(surface).map(|surface| (surface, self.changes)));
        }
    }
}

impl Painter {
    /// Sets the draw list's surfaces. Their quads and revisions are filled in by the next update.
    pub fn list_surfaces(&mut self, surfaces: impl Iterator<Item = (Slot, Surface)>) {
        let (slots, surfaces): (_, Vec<_>) = surfaces.unzip();
        // Layers are cut to their surfaces.
        self.is_changed |= !surfaces.iter().map(|it| it.size).eq(self.list.surfaces.iter().map(|it| it.size));
        self.surfaces.slots = slots;
        self.list.surfaces = surfaces;
    }

    pub(super) fn finish_surfaces(&mut self) {
        for (slot, surface) in self.surfaces.slots.iter().zip(&mut self.list.surfaces) {
            surface.quads = self.runs.starting_with(&Tree::order_of_surface(*slot), u32::MAX).unwrap_or_default();
            surface.revision = self.surfaces.revisions.get(slot).copied().unwrap_or(0);
        }
    }
}
