//! Where boxes are on screen: snapped for painting, and exact for rects and hits.

use glam::{Affine2, Mat2, Vec2};
use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::geometry::Rect;
use hudlight_core::view::View;

use super::{Layout, NodeStyle, Press};
use crate::tree::{Dirty, Slot, SlotVec, Tree};
use crate::units;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct LayoutBox {
    /// From the space that it snaps in, which is that of the nearest transformed box, to the view.
    pub space: Affine2,
    /// Its own rotation and scale.
    transform: Mat2,
    /// Its unsnapped corner in `space`.
    pub origin: Vec2,
    /// Its corner in the box around it.
    pub position: Vec2,
    pub size: Vec2,
    /// What it turns about, in fractions of its size.
    pub(super) pivot: Vec2,
    /// How far what is in it is scrolled.
    pub scroll: Vec2,
    /// How far down it is pressed in, or 0.
    sink: f32,
    /// Whether the scroll of the box around it moves it.
    pub is_scrolled: bool,
    pub shown: bool,
    /// Pressed in, itself or with a box around it.
    pub darkened: bool,
}

impl LayoutBox {
    pub(super) fn of_view(view: &View) -> Self {
        Self { size: (view.size * view.dpr).map(units::truncate), shown: true, ..Self::default() }
    }

    /// At its anchor.
    #[inline]
    pub(super) fn new(style: &NodeStyle, size: Vec2, container: &Self) -> Self {
        let room = container.size;
        let position = Vec2::new(style.horizontal.start(room.x, size.x), style.vertical.start(room.y, size.y));
        let mut placed = Self::at(position, style, size, container);
        placed.place_in(container);
        placed
    }

    /// It has yet to be [placed](Self::place_in).
    #[inline]
    pub(super) fn at(position: Vec2, style: &NodeStyle, size: Vec2, container: &Self) -> Self {
        Self {
            position,
            size,
            pivot: Vec2::splat(0.5),
            transform: style.transform,
            sink: style.press.map_or(0.0, |press| press.sink),
            shown: true,
            darkened: container.darkened || style.press.is_some(),
            ..Self::default()
        }
    }

    /// Its corner in the box around it, as that is scrolled.
    #[inline]
    fn corner_in(&self, container: &Self) -> Vec2 {
        if self.is_scrolled { self.position - container.scroll } else { self.position }
    }

    #[inline]
    pub(super) fn place_in(&mut self, container: &Self) {
        let origin = container.origin + self.corner_in(container);
        if self.transform == Mat2::IDENTITY && self.sink == 0.0 {
            self.space = container.space;
            self.origin = origin;
        } else {
            // A transformed box starts a space of its own, on a whole pixel of the one around it.
            self.space = container.space * self.transform_at(units::snap(origin), self.sink);
            self.origin = Vec2::ZERO;
        }
    }

    /// From inside the box to a space where its untransformed corner is at `corner`.
    fn transform_at(&self, corner: Vec2, sink: f32) -> Affine2 {
        let linear = if sink == 0.0 { self.transform } else { self.transform * Press::SCALE };
        let pivot = self.size * self.pivot;
        Affine2::from_mat2_translation(linear, corner + Vec2::new(0.0, sink) + (pivot - linear * pivot))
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
    /// Rises with anything that may put another element under a pointer that stays still.
    pub revision: u64,
}

impl HitIndex {
    #[inline]
    pub fn invalidate(&mut self, slot: Slot) {
        self.stale.mark(slot, Change::POSITION);
        self.revision += 1;
    }
}

impl Layout {
    /// From inside a box to the view, in device pixels, with no snapping.
    pub fn to_view(&self, tree: &Tree, slot: Slot, with_presses: bool) -> Affine2 {
        let mut outward = tree.links().outward(slot).filter_map(|slot| self.boxes.get(slot)).peekable();
        let mut to_view = Affine2::IDENTITY;
        while let Some(placed) = outward.next() {
            let corner = outward.peek().map_or(placed.position, |container| placed.corner_in(container));
            to_view = placed.transform_at(corner, if with_presses { placed.sink } else { 0.0 }) * to_view;
        }
        to_view
    }

    /// How much an element and those that it follows enlarge it.
    pub fn zoom(&self, tree: &Tree, slot: Slot) -> Vec2 {
        let axes = self.to_view(tree, slot, false).matrix2;
        Vec2::new(axes.x_axis.length(), axes.y_axis.length())
    }

    /// Where `point`, in CSS px, lies from the corner of an element's unpressed box, in device pixels.
    pub fn point_in_box(&self, tree: &Tree, slot: Slot, point: Vec2) -> Vec2 {
        let inside =
            self.to_view(tree, slot, false).inverse().transform_point2(self.pointer_to_pixels(tree, slot, point));
        if inside.is_finite() { inside } else { Vec2::ZERO }
    }

    /// The bounds of an element's unpressed box, in the view or in a box around it, in device pixels.
    pub fn bounds_in(&self, tree: &Tree, slot: Slot, outer: Option<Slot>) -> Rect {
        let from_view = outer.map_or(Affine2::IDENTITY, |outer| self.to_view(tree, outer, false).inverse());
        self.boxes[slot].bounds(from_view * self.to_view(tree, slot, false))
    }

    /// The bounds of a showing element, in CSS px.
    pub fn rect(&self, tree: &Tree, slot: Slot) -> Option<Rect> {
        let placed = self.boxes.get(slot).filter(|placed| placed.shown)?;
        let is_parked =
            |outer: Slot| tree.links()[outer].mask.contains(ComponentMask::FOLLOW) && self.boxes[outer].is_parked();
        if tree.has_any(ComponentMask::FOLLOW) && tree.links().outward(slot).any(is_parked) {
            return None;
        }
        let to_css = Affine2::from_scale(Vec2::splat(self.view_around(tree, slot).dpr.recip()));
        self.seen_in_view(tree, slot, placed.bounds(to_css * self.to_view(tree, slot, true)))
    }

    /// Whether it is showing, and if it is tied to the world, whether the camera sees it or a box around it.
    pub fn is_in_sight(&self, tree: &Tree, slot: Slot) -> bool {
        let is_seen = |slot| self.rect(tree, slot).is_some_and(|rect| rect.overlaps(&self.view.rect()));
        self.boxes[slot].shown && (!tree.is_tied_to_world(slot) || tree.links().outward(slot).any(is_seen))
    }

    /// Where `point`, in CSS px, lies in an element's unpressed box, which runs from 0 to 1.
    pub fn fraction_of_box(&self, tree: &Tree, slot: Slot, point: Vec2) -> Vec2 {
        Some(self.point_in_box(tree, slot, point) / self.boxes[slot].size)
            .filter(|fraction| fraction.is_finite())
            .unwrap_or_default()
    }

    /// Must come before [`hit`](Self::hit).
    pub fn refresh_hits(&mut self, tree: &Tree) {
        while let Some((slot, _)) = self.hits.stale.pop() {
            *self.hits.bounds.reach(slot) = self.bounds_in(tree, slot, None);
        }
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
        self.all_at(tree, place, wanted, radii).max_by_key(|&slot| tree.paint_order(slot))
    }

    /// All that [`hit`](Self::hit) chooses from.
    #[inline]
    pub fn all_at(
        &self,
        tree: &Tree,
        (surface, point): (Option<Slot>, Vec2),
        wanted: impl Fn(Slot) -> bool,
        radii: impl Fn(&Self, Slot) -> [f32; 4],
    ) -> impl Iterator<Item = Slot> {
        let view = self.screens.view_of(surface);
        let (is_in_view, point) = (view.rect().contains(point), point * view.dpr);
        let candidates = self
            .hits
            .bounds
            .iter()
            .take(if is_in_view { usize::MAX } else { 0 })
            .filter(move |(_, bounds)| bounds.contains(point))
            .map(|(slot, _)| slot);
        candidates
            .filter(move |&slot| self.boxes[slot].shown && tree.surface_of(slot) == surface)
            .filter(move |&slot| wanted(slot) && self.is_hit(tree, slot, point, &radii))
    }

    /// The showing elements whose bounds overlap those of `slot`, on the same surface. Hits must have been refreshed.
    /// The newest come first, since those are the likeliest to be on top.
    pub fn overlapping(&self, tree: &Tree, slot: Slot) -> impl Iterator<Item = Slot> {
        let (own, surface) = (self.bounds_in(tree, slot, None), tree.surface_of(slot));
        let near =
            self.hits.bounds.iter().rev().filter(move |(_, bounds)| bounds.overlaps(&own)).map(|(other, _)| other);
        near.filter(move |&other| other != slot && self.boxes[other].shown && tree.surface_of(other) == surface)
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

/// As in CSS, radii that would overlap all shrink by one factor. They run clockwise from the top left.
pub(crate) fn fit_radii(radii: [f32; 4], size: Vec2) -> [f32; 4] {
    let factor = (0..4).map(|side| size[side % 2] / (radii[side] + radii[(side + 1) % 4])).fold(1.0, f32::min);
    radii.map(|radius| radius * factor)
}

fn rounded_box_contains(size: Vec2, radii: [f32; 4], point: Vec2) -> bool {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    let is_inside = |(corner, radius): (Vec2, f32)| {
        (radius - (point - corner * size).abs()).cmplt(Vec2::ZERO).any()
            || (radius - (point - corner * size).abs()).length() <= radius + 1e-3
    };
    Rect::between(Vec2::ZERO, size).contains(point) && corners.into_iter().zip(fit_radii(radii, size)).all(is_inside)
}
