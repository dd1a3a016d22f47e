//! Whether a control lies under other things that stop presses. Hits must have been refreshed before any of this is asked.

use std::ops::ControlFlow;

use glam::Vec2;
use hudlight_core::component::ComponentMask;
use smallvec::SmallVec;

use super::InputQuery;
use crate::layout::Layout;
use crate::tree::{NodeFlags, Slot};

/// Where a box is probed on each axis. The outer ones find a sliver that sticks out.
const PROBES: [f32; 3] = [0.02, 0.5, 0.98];

#[derive(Clone, Copy, PartialEq)]
enum Exposure {
    /// A pointer could reach some of it.
    Exposed,
    Covered,
    /// It is outside its clips.
    Clipped,
}

impl InputQuery<'_> {
    /// Whether no pointer could reach a control, either where it is or after a scroll of the view around it.
    pub fn is_covered(&self, slot: Slot) -> bool {
        let exposure = self.exposure(slot);
        let view = self.scroll_view_around(slot).filter(|_| exposure != Exposure::Exposed);
        let Some(view) = view else { return exposure == Exposure::Covered };
        (exposure == Exposure::Clipped && self.is_covered(view)) || self.scroll_to_expose(slot, view).is_none()
    }

    /// The view to scroll, and how far in its own px, to bring a control out from under what covers it, such as a footer.
    pub fn scroll_to_uncover(&self, slot: Slot) -> Option<(Slot, Vec2)> {
        let view = self.scroll_view_around(slot).filter(|_| self.exposure(slot) == Exposure::Covered)?;
        Some((view, self.scroll_to_expose(slot, view)? / self.layout.density(self.tree, view) as f32))
    }

    fn scroll_view_around(&self, slot: Slot) -> Option<Slot> {
        self.tree.clips_around(slot).find(|outer| self.tree.has(*outer, ComponentMask::SCROLL))
    }

    fn exposure(&self, slot: Slot) -> Exposure {
        let mut points: SmallVec<[Vec2; 9]> = self.probes(slot).filter(|point| self.holds(slot, *point)).collect();
        if points.is_empty() {
            return Exposure::Clipped;
        }
        let search = self.search_obstacles(slot, slot, |other| {
            points.retain(|point| !self.holds(other, *point));
            if points.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if search.is_break() { Exposure::Covered } else { Exposure::Exposed }
    }

    /// How far to scroll `view`, in device pixels, to have `slot` uncovered at its middle or else at either end.
    fn scroll_to_expose(&self, slot: Slot, view: Slot) -> Option<Vec2> {
        let bounds = self.layout.bounds_in(self.tree, slot, Some(view));
        let spare = self.layout.boxes()[view].size - bounds.size();
        let to_view = self.layout.to_view(self.tree, view, false);
        let mut obstacles = SmallVec::<[Slot; 8]>::new();
        let _ = self.search_obstacles(slot, view, |other| {
            obstacles.push(other);
            ControlFlow::Continue(())
        });
        let mut scrolls = [0.5, 0.0, 1.0]
            .into_iter()
            .map(|share| self.scrolling.possible_scroll(self.tree, self.layout, view, bounds.min() - spare * share));
        scrolls.find(|by| {
            let shift = -to_view.transform_vector2(*by);
            let is_exposed = |point: Vec2| {
                let covers = |other: &Slot| {
                    self.holds(*other, if self.tree.scrolls_with(*other, view) { point } else { point + shift })
                };
                !obstacles.iter().any(covers)
            };
            // One that no scroll brings into sight, such as a row that is still sliding in, is not under anything.
            let mut in_sight = self.probes(slot).filter(|point| self.holds(view, *point + shift)).peekable();
            in_sight.peek().is_none() || in_sight.any(is_exposed)
        })
    }

    /// Points across its box, in the view's device pixels.
    fn probes(&self, slot: Slot) -> impl Iterator<Item = Vec2> {
        let (to_view, size) = (self.layout.to_view(self.tree, slot, false), self.layout.boxes()[slot].size);
        PROBES.into_iter().flat_map(move |x| PROBES.map(|y| to_view.transform_point2(Vec2::new(x, y) * size)))
    }

    fn holds(&self, slot: Slot, point: Vec2) -> bool {
        self.layout.is_hit(self.tree, slot, point, &|layout: &Layout, slot| self.hit_radii(layout, slot))
    }

    /// Visits what overlaps the box of `area`, is drawn over `slot`, and would stop its presses.
    fn search_obstacles(
        &self,
        slot: Slot,
        area: Slot,
        mut visit: impl FnMut(Slot) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let tree = self.tree;
        let (order, carried) = (tree.paint_order(slot), self.interaction.carried());
        let is_obstacle = |other: &Slot| {
            (self.takes_presses(*other) || self.is_solid(*other))
                && !tree.links()[*other].is(NodeFlags::CLICK_THROUGH)
                && !tree.links().is_within(*other, slot)
                && carried.is_none_or(|carried| !tree.links().is_within(*other, carried))
                // These go when focus moves.
                && tree.popup_around(*other).is_none()
                && tree.paint_order(*other) > order
        };
        self.layout.search_overlapping(tree, area, |other| {
            if is_obstacle(&other) { visit(other) } else { ControlFlow::Continue(()) }
        })
    }
}
