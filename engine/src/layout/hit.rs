//! Which boxes are at a point. The search goes from the outside in, and passes over each box whose overflow is elsewhere.

use std::ops::ControlFlow;

use glam::Vec2;
use hudlight_core::geometry::Rect;

use super::{Bounds, Layout, fit_radii};
use crate::tree::{Slot, Tree};

impl Layout {
    /// Must come before [`hit`](Self::hit).
    pub fn refresh_hits(&mut self, tree: &Tree) {
        while let Some((slot, _)) = self.unindexed.pop() {
            if self.boxes[slot].is_placed && tree.links()[slot].container().is_none() {
                self.spatial_index.update(Slot::ROOT, slot, self.boxes[slot].position);
            }
        }
        self.refresh_indices(Slot::ROOT);
    }

    /// The topmost element at `point`, in CSS px of `surface` or the view, among those that are `wanted`.
    /// Each has the corners that `radii` gives.
    pub fn hit(
        &self,
        tree: &Tree,
        place: (Option<Slot>, Vec2),
        wanted: impl Fn(Slot) -> bool,
        radii: impl Fn(&Self, Slot) -> [f32; 4],
    ) -> Option<Slot> {
        let mut topmost = None;
        self.for_each_at(tree, place, (wanted, radii), |slot| {
            topmost = topmost.take().max(Some((tree.paint_order(slot), slot)));
        });
        topmost.map(|(_, slot)| slot)
    }

    /// Visits all that [`hit`](Self::hit) chooses from.
    pub fn for_each_at(
        &self,
        tree: &Tree,
        (surface, point): (Option<Slot>, Vec2),
        (wanted, radii): (impl Fn(Slot) -> bool, impl Fn(&Self, Slot) -> [f32; 4]),
        mut visit: impl FnMut(Slot),
    ) {
        let view = self.screens.view_of(surface);
        if view.rect().contains(point) {
            let point = point * view.dpr;
            let _ = self.search(tree, surface, Bounds { min: point, max: point }, &mut |slot| {
                if wanted(slot) && self.is_hit(tree, slot, point, &radii) {
                    visit(slot);
                }
                ControlFlow::Continue(())
            });
        }
    }

    /// Visits the other showing elements that may overlap `slot`, on the same surface. Hits must have been refreshed.
    pub fn search_overlapping(
        &self,
        tree: &Tree,
        slot: Slot,
        mut visit: impl FnMut(Slot) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let own = self.bounds_in(tree, slot, None);
        self.search(tree, tree.surface_of(slot), own.into(), &mut |other| {
            if other == slot { ControlFlow::Continue(()) } else { visit(other) }
        })
    }

    /// Visits the showing elements in the box of `outer`, or in the view, that may touch `area`, which is in the view's device
    /// pixels. The clips of `outer` and of those around it do not count.
    pub fn search_inside(
        &self,
        tree: &Tree,
        outer: Option<Slot>,
        area: Rect,
        visit: &mut dyn FnMut(Slot) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(outer) = outer else { return self.search(tree, None, area.into(), visit) };
        let area = Bounds::from(area).transformed(&self.to_view(tree, outer, false).inverse());
        self.search_followers(tree, (outer, area), &mut |follower| self.search_box(tree, follower, area, visit))
    }

    /// Visits the showing elements on `surface` whose unpressed boxes may touch `area`.
    fn search(
        &self,
        tree: &Tree,
        surface: Option<Slot>,
        area: Bounds,
        visit: &mut dyn FnMut(Slot) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.search_followers(tree, (Slot::ROOT, area), &mut |slot| {
            if tree.surface_of(slot) == surface {
                self.search_box(tree, slot, area, visit)
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    /// `area` is in the box around `slot`.
    fn search_box(
        &self,
        tree: &Tree,
        slot: Slot,
        area: Bounds,
        visit: &mut dyn FnMut(Slot) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (placed, links) = (&self.boxes[slot], &tree.links()[slot]);
        let corner = self.corner_in(slot, links.container());
        let area = match placed.is_transformed() {
            true => area.transformed(&placed.transform_at(corner, false).inverse()),
            false => area.translated(-corner),
        };
        // A box that is scaled to nothing has no inverse, and nothing in it can be hit.
        if area == Bounds::ENDLESS {
            return ControlFlow::Continue(());
        }
        // The margin is for rounding, which differs from that of the exact test.
        if Bounds::of_size(placed.size).expanded([1.0; 2]).overlaps(area) {
            visit(slot)?;
        }
        if links.first_child.is_none() || self.is_deferred(slot) {
            return ControlFlow::Continue(());
        }
        self.search_followers(tree, (slot, area), &mut |follower| self.search_box(tree, follower, area, visit))
    }

    /// Whether `point`, in device pixels, is inside an element's box and inside all those that clip it.
    pub fn is_hit(&self, tree: &Tree, slot: Slot, point: Vec2, radii: &impl Fn(&Self, Slot) -> [f32; 4]) -> bool {
        let inside = |slot: Slot| self.to_view(tree, slot, false).inverse().transform_point2(point);
        let holds_point = |slot: Slot| rounded_box_contains(self.boxes[slot].size, radii(self, slot), inside(slot));
        holds_point(slot)
            && tree.widget_look(slot).is_none_or(|look| look.hit_shape.contains(inside(slot) / self.boxes[slot].size))
            && tree.clips_around(slot).all(holds_point)
    }
}

fn rounded_box_contains(size: Vec2, radii: [f32; 4], point: Vec2) -> bool {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    let is_inside = |(corner, radius): (Vec2, f32)| {
        (radius - (point - corner * size).abs()).cmplt(Vec2::ZERO).any()
            || (radius - (point - corner * size).abs()).length() <= radius + 1e-3
    };
    Rect::between(Vec2::ZERO, size).contains(point) && corners.into_iter().zip(fit_radii(radii, size)).all(is_inside)
}
