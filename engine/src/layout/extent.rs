//! How far the followers of a box reach, and which of them reach some area.
//!
//! A box with few followers goes through them all. One with many keeps its items in [lines](super::flow::Lines), and the
//! rest in the [spatial index](super::spatial_index::SpatialIndex).

use std::ops::ControlFlow;

use glam::Vec2;

use super::sum_tree::Summary;
use super::{Bounds, Layout, LayoutBox};
use crate::tree::{Slot, SlotVec, Tree};

/// What some followers cover, in their container's box and before it is scrolled.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// All that they and their own followers can draw.
    pub(super) overflow: Bounds,
    /// The greatest right and bottom edges of the boxes that scroll. A long list needs more digits than an `f32` has.
    pub far_edges: [f64; 2],
    /// The least left edge of those, which is the far one from right to left.
    pub left_edge: f32,
}

impl Default for Extent {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Summary for Extent {
    const EMPTY: Self = Self { overflow: Bounds::EMPTY, far_edges: [f64::NEG_INFINITY; 2], left_edge: f32::INFINITY };

    #[inline]
    fn then(&self, next: &Self) -> Self {
        // These are never NaN, and comparing them so is one instruction.
        let greater = |one: f64, other: f64| if one > other { one } else { other };
        Self {
            overflow: self.overflow.union(next.overflow),
            far_edges: [0, 1].map(|axis| greater(self.far_edges[axis], next.far_edges[axis])),
            left_edge: if self.left_edge < next.left_edge { self.left_edge } else { next.left_edge },
        }
    }
}

impl Extent {
    /// An item that is in a line measures from the start of that.
    #[inline]
    pub(super) fn of(placed: &LayoutBox) -> Self {
        if !(placed.is_visible && placed.is_placed) {
            return Self::EMPTY;
        }
        let overflow = placed.overflow_in_container();
        match placed.is_scrolled {
            true => {
                let far_edges = (placed.position + placed.size).to_array().map(f64::from);
                Self { overflow, far_edges, left_edge: placed.position.x }
            }
            false => Self { overflow, ..Self::EMPTY },
        }
    }

    #[inline]
    pub(super) fn of_all(boxes: &SlotVec<LayoutBox>, slots: impl Iterator<Item = Slot>) -> Self {
        slots.fold(Self::EMPTY, |all, slot| all.then(&Self::of(&boxes[slot])))
    }

    #[inline]
    pub(super) fn translated(&self, by: [f64; 2]) -> Self {
        Self {
            overflow: self.overflow.translated(Vec2::new(by[0] as f32, by[1] as f32)),
            far_edges: [0, 1].map(|axis| self.far_edges[axis] + by[axis]),
            left_edge: self.left_edge + by[0] as f32,
        }
    }
}

impl Layout {
    /// What all the followers of `container` cover.
    #[inline]
    pub fn extent(&self, tree: &Tree, container: Slot) -> Extent {
        if self.schedule.is_indexed(container) {
            self.lines.extent(container).then(&self.spatial_index.extent(container))
        } else {
            Extent::of_all(&self.boxes, tree.links().followers(container))
        }
    }

    /// Visits the visible followers of `container` that may draw in `area`, which is in its box, as that is scrolled. For
    /// the root, they are the elements that follow nothing, and hits must have been [refreshed](Self::refresh_hits).
    pub fn search_followers(
        &self,
        tree: &Tree,
        (container, area): (Slot, Bounds),
        visit: &mut dyn FnMut(Slot) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let scroll = self.boxes[container].scroll;
        let is_in = |slot: Slot| {
            // One that has been spawned since the last layout has no box.
            self.boxes.get(slot).is_some_and(|placed| {
                let shift = if placed.is_scrolled { -scroll } else { Vec2::ZERO };
                Extent::of(placed).overflow.translated(shift).overlaps(area)
            })
        };
        if !self.schedule.is_indexed(container) {
            return tree.links().followers(container).filter(|slot| is_in(*slot)).try_for_each(visit);
        }
        self.lines.search(container, (area.translated(scroll), &self.boxes), visit)?;
        if scroll == Vec2::ZERO {
            return self.spatial_index.search(container, area, visit);
        }
        // Scrollbars, and the rows of a virtual list, stay where they are put.
        [(true, area.translated(scroll)), (false, area)].into_iter().try_for_each(|(is_scrolled, area)| {
            self.spatial_index.search(container, area, &mut |slot| {
                if self.boxes[slot].is_scrolled == is_scrolled { visit(slot) } else { ControlFlow::Continue(()) }
            })
        })
    }
}
