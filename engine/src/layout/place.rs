//! The box of an element that has more to go by than its own anchor: a container, a widget, a `RectTransform`.

use glam::Vec2;
use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::geometry::{Insets, Rect};
use hudlight_core::model::{RectTransform, SafeArea, UIFollow, UILayoutItem, UIScroll};
use hudlight_core::widget::PartPlacement;

use super::{LayoutBox, LayoutPass, NodeStyle, StyleContext, label, resolve_rect};
use crate::tree::{NodeFlags, PlacementOverride, Slot};
use crate::units::{nearest, truncate};

/// What has been decided for a box. The rest is left to its anchor and its content.
#[derive(Default)]
struct Constraints {
    position: [Option<f32>; 2],
    size: [Option<f32>; 2],
    /// The share of its size that comes before `position`.
    pivot: Vec2,
}

impl From<Rect> for Constraints {
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        Self { position: [Some(x), Some(y)], size: [Some(w), Some(h)], pivot: Vec2::ZERO }
    }
}

/// The least and greatest size of an element, in device pixels.
pub(super) fn limits(item: Option<&UILayoutItem>, context: &StyleContext) -> [Vec2; 2] {
    let Some(item) = item else { return [Vec2::ZERO, Vec2::INFINITY] };
    let min = Vec2::new(item.min_w, item.min_h).map(|side| context.length(side));
    let max =
        Vec2::new(item.max_w, item.max_h).map(|side| if side > 0.0 { context.length(side) } else { f32::INFINITY });
    [min, max.max(min)]
}

impl LayoutPass<'_> {
    /// Adds `LAYOUT` to `change` if it sized the element, which must then be [filled](Self::fill_box).
    #[inline(never)]
    pub(super) fn place(&mut self, slot: Slot, change: &mut Change, context: StyleContext, room: Vec2) -> LayoutBox {
        let (links, old) = (self.tree.links()[slot], self.layout.boxes[slot]);
        let Some(node) = self.tree.node(slot) else { return old };
        let mut style = self.layout.style(self.tree, slot, node, &context);
        let item = self.tree.get::<UILayoutItem>(slot);
        let ([min, max], offset) = (limits(item, &context), item.map_or(Vec2::ZERO, |item| item.offset.into()));
        let constraints = self.constraints(slot, &style, &context, room);
        // A list widens for its options only as far as the view has room.
        let min = if links.is(NodeFlags::POPUP) {
            min.min(self.safe_bounds(slot).size() / self.popup_scale(slot))
        } else {
            min
        };
        let set = [0, 1].map(|axis| constraints.size[axis].map(|side| side.clamp(min[axis], max[axis])));

        let mut size = old.size;
        if change.intersects(Change::TEXT | Change::LAYOUT)
            || (0..2).any(|axis| set[axis].is_some_and(|side| side != size[axis]))
        {
            size.x = set[0].unwrap_or_else(|| self.own_width(slot, room.x).clamp(min.x, max.x));
            size.y = set[1].unwrap_or_else(|| self.content_height(slot, size.x).clamp(min.y, max.y));
            *change |= Change::LAYOUT;
        }

        let axes = [style.horizontal, style.vertical];
        let mut position = Vec2::from(
            [0, 1].map(|axis| constraints.position[axis].unwrap_or(axes[axis].start(room[axis], size[axis]))),
        ) - (constraints.pivot * size).map(truncate);
        let mut is_placed_in_view = links.is(NodeFlags::POPUP);
        match self.tree.placement(slot) {
            Some(PlacementOverride::Part(PartPlacement::Slide { x, y }))
                if !links.mask.contains(ComponentMask::RECT_TRANSFORM) =>
            {
                for (axis, fraction) in
                    [x, y].into_iter().enumerate().filter_map(|(axis, fraction)| Some((axis, fraction?)))
                {
                    // Its own offset is a margin at both ends.
                    let margin = truncate(axes[axis].offset);
                    position[axis] = margin + truncate((room[axis] - size[axis] - 2.0 * margin) * fraction);
                }
            }
            Some(PlacementOverride::Beside { bounds, how }) => {
                is_placed_in_view = true;
                let seen = size * self.popup_scale(slot);
                position = self.beside(slot, bounds, how, seen, &context) + (seen - size) / 2.0;
            }
            _ => {}
        }
        let follow = self.tree.get::<UIFollow>(slot).filter(|_| !links.is(NodeFlags::ON_SURFACE));
        if let Some(follow) = follow {
            let turn;
            (position, turn) = self.over_world(slot, follow, (&style, &context), size);
            style.transform = turn * style.transform;
        }
        position += offset.map(|length| context.length(length));
        if !is_placed_in_view && follow.is_none() && self.layout.is_mirrored(self.tree, slot, NodeFlags::MIRRORED) {
            position.x = room.x - position.x - size.x;
        }

        if links.mask.intersects(ComponentMask::GROUPING) {
            let group = self.tree.group_style(slot);
            position += group.offset.map(|length| context.length(length));
            style.transform *= group.scale;
        }
        let mut placed = old.moved_to(position, &style, size);
        placed.pivot = self.tree.get::<RectTransform>(slot).map_or(placed.pivot, |transform| transform.pivot.into());
        placed.is_scrolled = links.is(NodeFlags::SCROLLED);
        if let Some(scroll) = self.tree.get::<UIScroll>(slot) {
            // Whole pixels, so that text does not shimmer.
            let pixels = |offset: f64| (offset * context.scale * f64::from(context.dpr)).round() as f32;
            let direction = if self.layout.is_mirrored(self.tree, slot, NodeFlags::MIRRORS) { -1.0 } else { 1.0 };
            placed.scroll = Vec2::new(pixels(scroll.x) * direction, pixels(scroll.y));
            placed.scroll += (self.layout.overscroll(slot) * context.pixels(1.0)).round() * Vec2::new(direction, 1.0);
            self.layout.scrolls_dirty.mark(slot, Change::POSITION);
        }
        placed
    }

    /// Sets the label, or places the children, in a box whose size is settled.
    pub(super) fn fill_box(&mut self, slot: Slot, size: Vec2) {
        self.stats.measured += 1;
        let replaced = self.layout.take_outdated_text(slot);
        if let Some(node) = self.tree.node(slot).filter(|node| node.has_label())
            && let Some(style) = self.layout.label_style(self.tree, slot, node, &self.layout.context(self.tree, slot))
        {
            let (subject, replaced) = ((&*self.tree, slot, node), replaced.as_deref());
            let shape = |breaking| self.shaper.shape(subject, breaking, replaced, self.problems, self.stats);
            label::measure(&style, &mut self.layout.labels[slot], size.to_array().map(Some), size.x, shape);
        }
        if self.tree.has(slot, ComponentMask::OBSERVES_SIZE) {
            self.layout.resized.mark(slot, Change::LAYOUT);
        }
        self.arrange(slot, size);
    }

    fn constraints(&self, slot: Slot, style: &NodeStyle, context: &StyleContext, room: Vec2) -> Constraints {
        let placement = self.tree.placement(slot);
        if let Some(PlacementOverride::Part(PartPlacement::Exact(rect))) = placement {
            let [x, y, w, h] = <[f32; 4]>::from(rect).map(|length| nearest(context.pixels(length)));
            // What is dragged moves by whole pixels, so that its text does not shimmer.
            let [x, y] = if self.tree.links()[slot].is(NodeFlags::POPUP) { [x.round(), y.round()] } else { [x, y] };
            return Rect { x, y, w: w.max(0.0), h: h.max(0.0) }.into();
        }
        if let Some(PlacementOverride::Part(PartPlacement::At { corner, width })) = placement {
            let width = width.map(|width| nearest(context.pixels(width)).max(0.0));
            let size = [width.or(style.horizontal.set_size(room.x)), style.vertical.set_size(room.y)];
            let position = corner.to_array().map(|length| Some(nearest(context.pixels(length))));
            return Constraints { position, size, pivot: Vec2::ZERO };
        }
        if self.tree.links()[slot].is(NodeFlags::ITEM) {
            return self.layout.cells.get(slot).map(|cell| cell.rect).unwrap_or_default().into();
        }
        if let Some(transform) = self.tree.get::<RectTransform>(slot) {
            let rect = anchored_rect(transform.clone(), placement, context, room);
            let mut constraints = Constraints::from(rect);
            for axis in (0..2).filter(|axis| transform.is_auto(*axis)) {
                constraints.pivot[axis] = transform.pivot[axis];
                constraints.position[axis] = Some(truncate((rect.min() + rect.size() * constraints.pivot)[axis]));
                constraints.size[axis] = None;
            }
            return constraints;
        }

        let axes = [style.horizontal, style.vertical];
        let mut constraints =
            Constraints { size: [0, 1].map(|axis| axes[axis].set_size(room[axis])), ..Constraints::default() };
        if let Some(edges) = self.tree.get::<SafeArea>(slot) {
            let applies = [edges.apply_top, edges.apply_right, edges.apply_bottom, edges.apply_left];
            let safe = <[f32; 4]>::from(self.layout.view_around(self.tree, slot).safe_area);
            let safe =
                Insets::from([0, 1, 2, 3].map(|edge| truncate(safe[edge] * context.dpr * f32::from(applies[edge]))));
            let inner = (room - safe.sum()).max(Vec2::ZERO);
            let Some(node) = self.tree.node(slot) else { return constraints };
            let style = super::ui_node_style(node, &StyleContext { safe_area: Insets::ZERO, ..*context });
            for (axis, own) in [style.horizontal, style.vertical].iter().enumerate() {
                let size = own.set_size(inner[axis]);
                let start = size.filter(|size| *size != inner[axis]).map_or(0.0, |size| own.start(inner[axis], size));
                constraints.position[axis] = Some(safe.near()[axis] + start);
                constraints.size[axis] = size.or(Some(inner[axis]));
            }
        }
        if let Some((axis, from, to)) = placement.and_then(|placement| span(placement, context, room)) {
            constraints.position[axis] = Some(truncate(room[axis] * from));
            constraints.size[axis] = Some(truncate(room[axis] * (to - from)));
        }
        if let Some(PlacementOverride::Beside { bounds, how }) = placement {
            self.stretch_beside(slot, bounds, how, context, &mut constraints.size);
        }
        constraints
    }

    pub(super) fn popup_scale(&self, slot: Slot) -> Vec2 {
        let scale = self.tree.node(slot).map_or(Vec2::ONE, |node| Vec2::new(node.scale_x, node.scale_y));
        scale.abs().max(Vec2::splat(0.01))
    }

    /// The safe part of the view, in device pixels.
    pub(super) fn safe_bounds(&self, slot: Slot) -> Rect {
        let view = self.layout.view_around(self.tree, slot);
        Rect::between(view.safe_area.near() * view.dpr, (view.size - view.safe_area.far()) * view.dpr)
    }
}

/// The axis and the stretch of its parent's box that a part covers.
fn span(placement: PlacementOverride, context: &StyleContext, room: Vec2) -> Option<(usize, f32, f32)> {
    /// Shorter than this, a thumb is hard to grab.
    const MIN_THUMB_LENGTH: f32 = 28.0;
    match placement {
        PlacementOverride::Part(PartPlacement::Span { vertical, from, to }) => {
            Some((vertical.into(), from, to.max(from)))
        }
        PlacementOverride::Part(PartPlacement::Thumb { vertical, position, length }) => {
            let axis = usize::from(vertical);
            let length = length.max((context.pixels(MIN_THUMB_LENGTH) / room[axis]).min(0.5));
            Some((axis, position * (1.0 - length), position * (1.0 - length) + length))
        }
        _ => None,
    }
}

/// The box that a `RectTransform` gives. As in uGUI, a widget moves the anchors of a part that has them.
fn anchored_rect(
    mut transform: RectTransform,
    placement: Option<PlacementOverride>,
    context: &StyleContext,
    room: Vec2,
) -> Rect {
    let anchors = match placement {
        Some(PlacementOverride::Part(PartPlacement::Slide { x, y })) => [x.map(|x| (0, x, x)), y.map(|y| (1, y, y))],
        _ => [placement.and_then(|placement| span(placement, context, room)), None],
    };
    for (axis, from, to) in anchors.into_iter().flatten() {
        transform.anchor_min[axis] = from;
        transform.anchor_max[axis] = to;
    }
    for offset in [&mut transform.offset_min, &mut transform.offset_max] {
        *offset = offset.map(|length| context.pixels(length));
    }
    let rect = resolve_rect(Rect::between(Vec2::ZERO, room), &transform);
    Rect::between(rect.min().map(truncate), rect.max().map(truncate))
}
