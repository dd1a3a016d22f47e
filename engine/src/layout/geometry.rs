//! Boxes, and where they are in the view, exactly and with no snapping.

use glam::{Affine2, Mat2, Vec2};
use hudlight_core::component::ComponentMask;
use hudlight_core::geometry::Rect;
use hudlight_core::view::View;

use super::{Bounds, Layout, NodeStyle, Press};
use crate::tree::{Slot, Tree};
use crate::units;

/// An element's box in the box around it. It does not change when that moves, scrolls or is hidden.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct LayoutBox {
    /// Its own rotation and scale.
    transform: Mat2,
    /// Its corner in the box around it, or if it is in a line, from the start of that.
    pub(super) position: Vec2,
    pub size: Vec2,
    /// What it turns about, in fractions of its size.
    pub(super) pivot: Vec2,
    /// How far what is in it is scrolled.
    pub scroll: Vec2,
    /// What it draws itself, from its corner.
    pub ink: Bounds,
    /// That, and what its followers draw.
    pub(super) overflow: Bounds,
    /// How far down it is pressed in while it is held, and otherwise 0.
    sink: f32,
    /// Whether the scroll of the box around it moves it.
    pub is_scrolled: bool,
    pub(super) escapes_clips: bool,
    /// Whether it shows if the box around it does.
    pub(super) is_visible: bool,
    /// Whether it has ever been laid out.
    pub(super) is_placed: bool,
}

impl LayoutBox {
    pub(super) fn of_view(view: &View) -> Self {
        Self { size: (view.size * view.dpr).map(units::truncate), is_visible: true, is_placed: true, ..Self::default() }
    }

    #[inline]
    pub(super) fn moved_to(&self, position: Vec2, style: &NodeStyle, size: Vec2) -> Self {
        Self {
            position,
            size,
            pivot: Vec2::splat(0.5),
            scroll: Vec2::ZERO,
            transform: style.transform,
            sink: style.press.map_or(0.0, |press| press.sink),
            is_scrolled: false,
            is_placed: true,
            ..*self
        }
    }

    #[inline]
    pub(super) fn is_transformed(&self) -> bool {
        self.transform != Mat2::IDENTITY
    }

    #[inline]
    pub(super) fn is_pressed(&self) -> bool {
        self.sink != 0.0
    }

    /// From inside the box to a space where its untransformed corner is at `corner`.
    pub(super) fn transform_at(&self, corner: Vec2, is_pressed: bool) -> Affine2 {
        let (linear, sink) =
            if is_pressed { (self.transform * Press::SCALE, self.sink) } else { (self.transform, 0.0) };
        let pivot = self.size * self.pivot;
        Affine2::from_mat2_translation(linear, corner + Vec2::new(0.0, sink) + (pivot - linear * pivot))
    }

    /// Its overflow where its position is measured from, both as it is drawn and as it is hit.
    #[inline]
    pub(super) fn overflow_in_container(&self) -> Bounds {
        if self.escapes_clips {
            return Bounds::ENDLESS;
        }
        if !self.is_transformed() && !self.is_pressed() {
            return self.overflow.translated(self.position);
        }
        let [hit, drawn] = [false, self.is_pressed()]
            .map(|is_pressed| self.overflow.transformed(&self.transform_at(self.position, is_pressed)));
        // Its corner is snapped when it is drawn.
        hit.union(drawn).expanded([1.0; 2])
    }

    fn bounds(&self, to_view: Affine2) -> Rect {
        let centre = to_view.transform_point2(self.size / 2.0);
        let reach = to_view.matrix2.abs() * (self.size / 2.0);
        Rect::between(centre - reach, centre + reach)
    }
}

impl Layout {
    /// An element's corner in the box around it, as that is scrolled.
    #[inline]
    pub fn corner_in(&self, slot: Slot, container: Option<Slot>) -> Vec2 {
        let scrolling =
            container.filter(|_| self.boxes[slot].is_scrolled).and_then(|container| self.boxes.get(container));
        self.boxes[slot].position + self.lines.offset(slot) - scrolling.map_or(Vec2::ZERO, |container| container.scroll)
    }

    /// From inside a box to the view, in device pixels, with no snapping.
    pub fn to_view(&self, tree: &Tree, slot: Slot, with_presses: bool) -> Affine2 {
        let outward = || tree.links().outward(slot).filter_map(|slot| Some((slot, self.boxes.get(slot)?)));
        // Only the outermost of the boxes that are held down is pressed in.
        let may_be_pressed = with_presses && !self.held.is_empty();
        let pressed = may_be_pressed.then(|| outward().filter(|(_, placed)| placed.is_pressed()).last()).flatten();
        outward().fold(Affine2::IDENTITY, |to_view, (slot, placed)| {
            let corner = self.corner_in(slot, tree.links()[slot].container());
            placed.transform_at(corner, pressed.is_some_and(|(pressed, _)| pressed == slot)) * to_view
        })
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
        let placed = self.boxes.get(slot).filter(|_| self.is_shown(tree, slot))?;
        let is_parked =
            |outer: Slot| tree.links()[outer].mask.contains(ComponentMask::FOLLOW) && self.boxes[outer].is_parked();
        if tree.has_any(ComponentMask::FOLLOW) && tree.links().outward(slot).any(is_parked) {
            return None;
        }
        let to_css = Affine2::from_scale(Vec2::splat(self.view_around(tree, slot).dpr.recip()));
        self.seen_in_view(tree, slot, placed.bounds(to_css * self.to_view(tree, slot, true)))
    }

    /// Whether it is showing, and if it is tied to the world, whether the camera sees it or a box around it.
    pub fn is_seen_by_camera(&self, tree: &Tree, slot: Slot) -> bool {
        let is_seen = |slot| self.rect(tree, slot).is_some_and(|rect| rect.overlaps(&self.view.rect()));
        self.is_shown(tree, slot) && (!tree.is_tied_to_world(slot) || tree.links().outward(slot).any(is_seen))
    }

    /// Where `point`, in CSS px, lies in an element's unpressed box, which runs from 0 to 1.
    pub fn fraction_of_box(&self, tree: &Tree, slot: Slot, point: Vec2) -> Vec2 {
        Some(self.point_in_box(tree, slot, point) / self.boxes[slot].size)
            .filter(|fraction| fraction.is_finite())
            .unwrap_or_default()
    }
}

/// As in CSS, radii that would overlap all shrink by one factor. They run clockwise from the top left.
pub(crate) fn fit_radii(radii: [f32; 4], size: Vec2) -> [f32; 4] {
    let factor = (0..4).map(|side| size[side % 2] / (radii[side] + radii[(side + 1) % 4])).fold(1.0, f32::min);
    radii.map(|radius| radius * factor)
}
