//! Scrolling. Offsets are in a view's own px, so that they hold through a change of scale.

mod anchoring;
mod extent;
mod motion;
mod overscroll;
mod snap;

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::layout::Layout;
use crate::problem::Problems;
use crate::tree::{NodeFlags, Slot, Tree};

#[derive(Default)]
pub(crate) struct Scrolling {
    /// How far each view can go.
    ranges: FxHashMap<Slot, [f64; 2]>,
    /// How tall the rows of each virtual view would be.
    content_heights: FxHashMap<Slot, f64>,
    /// The views that move by themselves, in their px per second.
    inertia: FxHashMap<Slot, Vec2>,
    /// The offset that each view is gliding to, to rest there.
    snaps: FxHashMap<Slot, [f64; 2]>,
    /// The views that are to snap when they are let go.
    unsnapped: FxHashSet<Slot>,
    /// How far a finger has pulled each view past its end, before any resistance.
    pulls: FxHashMap<Slot, Vec2>,
    /// What is to be scrolled into view once layout is known, and the steps that have been taken.
    to_reveal: Option<(Slot, u8)>,
    anchoring: anchoring::Anchoring,
}

/// What scrolling may touch.
pub(crate) struct ScrollPass<'a> {
    pub scrolling: &'a mut Scrolling,
    pub tree: &'a mut Tree,
    pub layout: &'a mut Layout,
    pub problems: &'a mut Problems,
}

impl Scrolling {
    /// `None` until the view has been laid out.
    pub fn known_range(&self, view: Slot) -> Option<[f64; 2]> {
        self.ranges.get(&view).copied()
    }

    pub fn range(&self, view: Slot) -> [f64; 2] {
        self.known_range(view).unwrap_or_default()
    }

    pub fn can_scroll(&self, view: Slot) -> bool {
        self.range(view) != [0.0; 2]
    }

    /// As much of `by`, in device pixels, as `view` could scroll.
    pub fn possible_scroll(&self, tree: &Tree, layout: &Layout, view: Slot, by: Vec2) -> Vec2 {
        let (offset, range, density) = (tree.scroll_offset(view), self.range(view), layout.density(tree, view));
        let max = Vec2::from([0, 1].map(|axis| ((range[axis] - offset[axis]) * density) as f32));
        let min = Vec2::from(offset.map(|offset| (-offset * density) as f32));
        let onward = Vec2::new(if layout.is_mirrored(tree, view, NodeFlags::MIRRORS) { -1.0 } else { 1.0 }, 1.0);
        (by * onward).min(max).max(min) * onward
    }

    pub fn set_content_height(&mut self, view: Slot, height: f64) {
        self.content_heights.insert(view, if height.is_finite() { height } else { 0.0 });
    }

    /// Has `slot` scrolled into view in the next layout, in place of anything else that was to be.
    pub fn reveal(&mut self, slot: Option<Slot>) {
        self.to_reveal = slot.map(|slot| (slot, 0));
    }

    /// What is to be scrolled into view.
    pub fn revealed(&self) -> Option<Slot> {
        self.to_reveal.map(|(slot, _)| slot)
    }

    pub fn is_revealing(&self) -> bool {
        self.to_reveal.is_some()
    }

    /// Whether any view is moving by itself, or will when it is let go.
    #[inline]
    pub fn is_moving(&self) -> bool {
        !(self.inertia.is_empty() && self.snaps.is_empty() && self.unsnapped.is_empty() && self.pulls.is_empty())
    }

    /// For an entity that was moved in the hierarchy. A view does not run after it.
    pub fn note_move(&mut self, slot: Slot) {
        self.anchoring.note_move(slot);
    }

    /// For an entity that is about to go, or that is no longer a scroll view.
    pub fn forget_view(&mut self, view: Slot) {
        self.ranges.remove(&view);
        self.content_heights.remove(&view);
        self.inertia.remove(&view);
        self.snaps.remove(&view);
        self.unsnapped.remove(&view);
        self.pulls.remove(&view);
        self.anchoring.forget(view);
    }

    /// For any entity that is about to go.
    #[inline]
    pub fn forget(&mut self, slot: Slot) {
        self.to_reveal.take_if(|(revealed, _)| *revealed == slot);
    }
}
