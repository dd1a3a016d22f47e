//! Where boxes are on screen: snapped for painting, and exact for rects and hits.

use glam::{Affine2, Mat2, Vec2};

use super::{Layout, NodeStyle, Press, Rect, View, units};
use crate::model::Change;
use crate::tree::{Dirty, Slot, SlotVec, Tree};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct LayoutBox {
    /// From the space that it snaps in, which is that of the nearest transformed box, to the view.
    pub space: Affine2,
    /// Its own rotation and scale.
    transform: Mat2,
    /// Its unsnapped corner in `space`.
    pub origin: Vec2,
    /// Its corner in the box around it.
    position: Vec2,
    pub size: Vec2,
    press: Option<Press>,
    pub shown: bool,
    /// Pressed in, itself or with a box around it.
    pub darkened: bool,
}

impl LayoutBox {
    pub(super) fn of_view(view: &View) -> Self {
        Self { size: (view.size * view.dpr).map(units::truncate), shown: true, ..Self::default() }
    }

    #[inline]
    pub(super) fn new(style: &NodeStyle, size: Vec2, container: &Self) -> Self {
        let room = container.size;
        let mut placed = Self {
            position: Vec2::new(style.horizontal.start(room.x, size.x), style.vertical.start(room.y, size.y)),
            size,
            transform: style.transform,
            press: style.press,
            shown: true,
            darkened: container.darkened || style.press.is_some(),
            ..Self::default()
        };
        placed.place_in(container);
        placed
    }

    #[inline]
    pub(super) fn place_in(&mut self, container: &Self) {
        let origin = container.origin + self.position;
        (self.space, self.origin) = if self.transform == Mat2::IDENTITY && self.press.is_none() {
            (container.space, origin)
        } else {
            // A transformed box starts a space of its own, on a whole pixel of the one around it.
            (container.space * self.transform_at(units::snap(origin), self.press), Vec2::ZERO)
        };
    }

    /// From inside the box to a space where its untransformed corner is at `corner`.
    fn transform_at(&self, corner: Vec2, press: Option<Press>) -> Affine2 {
        let (linear, sink) = press.map_or((self.transform, 0.0), |press| (self.transform * Press::SCALE, press.sink));
        let centre = self.size / 2.0;
        Affine2::from_mat2_translation(linear, corner + Vec2::new(0.0, sink) + (centre - linear * centre))
    }

    fn bounds(&self, to_view: Affine2) -> Rect {
        let centre = to_view.transform_point2(self.size / 2.0);
        let reach = to_view.matrix2.abs() * (self.size / 2.0);
        Rect::between(centre - reach, centre + reach)
    }
}

/// The unpressed bounds of every box, side by side so that a scan is quick. Only a hit test brings them up to date.
#[derive(Default)]
pub(crate) struct HitIndex {
    bounds: SlotVec<Rect>,
    stale: Dirty,
}

impl HitIndex {
    #[inline]
    pub fn invalidate(&mut self, slot: Slot) {
        self.stale.mark(slot, Change::POSITION);
    }
}

impl Layout {
    /// From inside a box to the view, in device pixels, with no snapping.
    fn to_view(&self, tree: &Tree, slot: Slot, with_presses: bool) -> Affine2 {
        let outward = std::iter::once(slot).chain(tree.links.containers(slot));
        outward.filter_map(|slot| self.boxes.get(slot)).fold(Affine2::IDENTITY, |inner, placed| {
            placed.transform_at(placed.position, placed.press.filter(|_| with_presses)) * inner
        })
    }

    /// The bounds of a showing element, in CSS px.
    pub fn rect(&self, tree: &Tree, slot: Slot) -> Option<Rect> {
        let placed = self.boxes.get(slot).filter(|placed| placed.shown)?;
        let to_css = Affine2::from_scale(Vec2::splat(self.view.dpr.recip()));
        Some(placed.bounds(to_css * self.to_view(tree, slot, true)))
    }

    /// Where `point`, in CSS px, lies in an element's unpressed box, which runs from 0 to 1.
    pub fn fraction_of_box(&self, tree: &Tree, slot: Slot, point: Vec2) -> Vec2 {
        let inside = self.to_view(tree, slot, false).inverse().transform_point2(point * self.view.dpr);
        Some(inside / self.boxes[slot].size).filter(|fraction| fraction.is_finite()).unwrap_or_default()
    }

    /// The topmost element at `point`, in CSS px, among those for which `corner_radius` has an answer.
    pub fn hit(
        &mut self,
        tree: &Tree,
        point: Vec2,
        corner_radius: impl Fn(&Self, Slot) -> Option<f32>,
    ) -> Option<Slot> {
        if !self.view.rect().contains(point) {
            return None;
        }
        while let Some((slot, _)) = self.hits.stale.pop() {
            *self.hits.bounds.reach(slot) = self.boxes[slot].bounds(self.to_view(tree, slot, false));
        }
        let point = point * self.view.dpr;
        let candidates = self.hits.bounds.iter().filter(|(_, bounds)| bounds.contains(point)).map(|(slot, _)| slot);
        candidates
            .filter(|&slot| {
                self.boxes[slot].shown
                    && corner_radius(self, slot).is_some_and(|radius| {
                        let inside = self.to_view(tree, slot, false).inverse().transform_point2(point);
                        rounded_box_contains(self.boxes[slot].size, radius, inside)
                    })
            })
            .max_by_key(|&slot| tree.paint_order(slot))
    }
}

fn rounded_box_contains(size: Vec2, radius: f32, point: Vec2) -> bool {
    let radius = radius.min(size.min_element() / 2.0);
    let past_straight_edges = ((point - size / 2.0).abs() - (size / 2.0 - radius)).max(Vec2::ZERO);
    Rect::between(Vec2::ZERO, size).contains(point) && past_straight_edges.length() <= radius + 1e-3
}
