//! Turns a move or a resize on the stage into an element's own fields, in their own units.

use hudlight_engine::glam::{Affine2, Mat2};
use hudlight_engine::{Anchor, Components, Placement, Rect, RectTransform, SizeUnit, Vec2};
use serde_json::Value;

use crate::document::{Document, Id, number};
use crate::workspace::Workspace;

/// How far, in CSS px, a side must be dragged before it stops being auto.
const RESIZE_THRESHOLD: f32 = 2.0;

/// An element as it was when a gesture began, with the methods that move and resize it from there.
pub struct DragTarget {
    pub id: Id,
    pub placement: Placement,
    components: Components,
    is_placed_by_clip: bool,
}

impl DragTarget {
    pub fn new(workspace: &Workspace, id: Id, placement: Placement) -> Self {
        Self {
            id,
            placement,
            components: workspace.document.library().ui.computed(workspace.document.element(id).components),
            is_placed_by_clip: workspace.is_placed_by_clip(id),
        }
    }

    /// Moves the element by `by`, in the view's CSS px.
    pub fn translate(&self, document: &mut Document, by: Vec2) -> Result<(), String> {
        if self.placement.is_arranged {
            return Err("its container places it; drag it past a neighbour to reorder it".into());
        }
        self.write(document, finite(self.placement.room_to_view.matrix2.inverse() * by), Vec2::ZERO)
    }

    /// Drags a resize handle by `by`, in the view's CSS px. Along each axis, `handle` is -1 for the near edge, 1 for
    /// the far one, or 0.
    pub fn resize(&self, document: &mut Document, handle: Vec2, by: Vec2) -> Result<(), String> {
        let Placement { size, to_view, room, room_to_view, scale, .. } = self.placement;
        let mut growth = finite(to_view.matrix2.inverse() * by) * handle;
        for axis in 0..2 {
            growth[axis] = match self.given_size().map(|size| size[axis]) {
                Some(_) if self.size_unit(axis).is_some() => growth[axis].max(-size[axis]),
                Some(0.0) if growth[axis].abs() < RESIZE_THRESHOLD => 0.0,
                _ if growth[axis] == 0.0 => 0.0,
                // A fraction above 1 would be read as px, and a length under 1 px as a fraction.
                Some(side) if side > 0.0 && side <= 1.0 => {
                    (size[axis] + growth[axis]).min(room[axis]).max(1.0) - size[axis]
                }
                _ => (size[axis] + growth[axis]).max(2.0 * scale) - size[axis],
            };
        }
        // The element rotates about its pivot, which moves as it grows, and the opposite edge must stay where it is.
        let own = room_to_view.matrix2.inverse() * to_view.matrix2;
        let pivot = self.components.get::<RectTransform>().map_or(Vec2::splat(0.5), |transform| transform.pivot.into());
        self.write(
            document,
            finite(own * (handle.min(Vec2::ZERO) * growth) + (own - Mat2::IDENTITY) * (pivot * growth)),
            growth,
        )
    }

    /// The node's `w` and `h`, unless a `RectTransform` takes their place.
    fn given_size(&self) -> Option<Vec2> {
        let size = self.components.node.as_ref().map_or(Vec2::ZERO, |node| Vec2::new(node.w, node.h).max(Vec2::ZERO));
        (!self.components.contains::<RectTransform>()).then_some(size)
    }

    fn size_unit(&self, axis: usize) -> Option<SizeUnit> {
        self.components.node.as_ref()?.size_units()[axis]
    }

    /// Moves the element's top left corner and changes its size, both in CSS px of its container.
    fn write(&self, document: &mut Document, shift: Vec2, growth: Vec2) -> Result<(), String> {
        if self.is_placed_by_clip {
            return Err("the open clip places it; key its values in the timeline, or leave the Clips tab".into());
        }
        let Placement { size, room, scale, is_arranged, .. } = self.placement;
        let mut set = |component, key, value: Value| document.set_field(self.id, component, key, Some(value));
        let length = |value: f32| number((f64::from(value) * 100.0).round() / 100.0);
        if let Some(transform) = self.components.get::<RectTransform>() {
            let (near, mut far) = (Vec2::from(transform.offset_min), Vec2::from(transform.offset_max));
            // In a container, a side of no length is auto.
            far = if is_arranged { Vec2::select(growth.cmpne(Vec2::ZERO), near + size / scale, far) } else { far };
            let (mut shift, mut growth) = (shift, growth);
            for (axis, (key, is_auto)) in
                [("autoWidth", transform.auto_width), ("autoHeight", transform.auto_height)].into_iter().enumerate()
            {
                if is_auto && growth[axis] != 0.0 {
                    // The size that the content added now goes into the offsets.
                    let given = (transform.anchor_max[axis] - transform.anchor_min[axis]) * room[axis]
                        + (far - near)[axis] * scale;
                    let added = if is_arranged { 0.0 } else { size[axis] - given };
                    shift[axis] -= added * transform.pivot[axis];
                    growth[axis] += added;
                    set("RectTransform", key, false.into())?;
                }
            }
            let corners = [("offsetMin", near, shift), ("offsetMax", far, shift + growth)];
            let mut moved = corners.into_iter().filter(|(.., by)| *by != Vec2::ZERO);
            return moved.try_for_each(|(key, old, by)| {
                set("RectTransform", key, (old + by / scale).to_array().map(length).into())
            });
        }
        let node = self.components.node.as_ref().ok_or("it has no UINode to move; add one in the inspector")?;
        let cell = Anchor::ALL.iter().position(|anchor| *anchor == node.anchor).unwrap_or(0);
        for (axis, (edge, [place, side], [old_place, old_side])) in
            [(cell % 3, ["x", "w"], [node.x, node.w]), (cell / 3, ["y", "h"], [node.y, node.h])].into_iter().enumerate()
        {
            let by = [shift[axis], shift[axis] + growth[axis] / 2.0, -shift[axis] - growth[axis]][edge];
            if by.abs() > 1e-3 && !is_arranged {
                set("UINode", place, length(old_place + by / scale))?;
            }
            let new = size[axis] + growth[axis];
            if let Some(unit) = self.size_unit(axis).filter(|_| growth[axis] != 0.0) {
                let share = (new / room[axis].max(1.0) * 1000.0).round() / 1000.0;
                set(
                    "UINode",
                    side,
                    unit.format(if unit == SizeUnit::Px { (new / scale).round() } else { share }).into(),
                )?;
            } else if growth[axis] != 0.0 {
                let is_fraction = old_side > 0.0 && old_side <= 1.0;
                let units = if old_side > 1.0 { old_side + growth[axis] / scale } else { (new / scale).round() };
                set(
                    "UINode",
                    side,
                    if is_fraction { number((new / room[axis]).clamp(0.001, 1.0)) } else { length(units.max(2.0)) },
                )?;
            }
        }
        Ok(())
    }
}

/// Replaces a non-finite vector with zero. Dragging inside a box that is scaled to nothing gives one.
fn finite(vector: Vec2) -> Vec2 {
    if vector.is_finite() { vector } else { Vec2::ZERO }
}

/// A box's corners in the view, clockwise from the top left.
pub fn corners(size: Vec2, to_view: Affine2) -> [Vec2; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| to_view.transform_point2(corner * size))
}

pub fn bounds(points: impl IntoIterator<Item = Vec2>) -> Rect {
    let (min, max) =
        points.into_iter().fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(min, max), it| (min.min(it), max.max(it)));
    Rect::between(min, max)
}

pub fn bounds_of<'a>(placements: impl IntoIterator<Item = &'a Placement>) -> Rect {
    bounds(placements.into_iter().flat_map(|it| corners(it.size, it.to_view)))
}

/// Aligns the targets at `share` of the way along `axis`: with each other, or a single one with its container.
pub fn align(document: &mut Document, drag_targets: &[DragTarget], axis: usize, share: f32) -> Result<(), String> {
    let line = |rect: Rect| rect.min().lerp(rect.max(), share)[axis];
    let goal = match drag_targets {
        [DragTarget { placement, .. }] => line(bounds(corners(placement.room, placement.room_to_view))),
        _ => line(bounds_of(drag_targets.iter().map(|target| &target.placement))),
    };
    drag_targets.iter().try_for_each(|target| {
        target.translate(document, Vec2::AXES[axis] * (goal - line(bounds_of([&target.placement]))))
    })
}

/// Makes the gaps between the targets equal along `axis`.
pub fn distribute(document: &mut Document, drag_targets: &[DragTarget], axis: usize) -> Result<(), String> {
    let mut spans: Vec<_> = drag_targets.iter().map(|target| (bounds_of([&target.placement]), target)).collect();
    spans.sort_by(|a, b| a.0.center()[axis].total_cmp(&b.0.center()[axis]));
    let whole = bounds_of(drag_targets.iter().map(|target| &target.placement));
    let gap = (whole.size()[axis] - spans.iter().map(|(rect, _)| rect.size()[axis]).sum::<f32>())
        / (spans.len().max(2) - 1) as f32;
    let mut next = whole.min()[axis];
    spans.into_iter().try_for_each(|(rect, target)| {
        let by = next - rect.min()[axis];
        next += rect.size()[axis] + gap;
        target.translate(document, Vec2::AXES[axis] * by)
    })
}
