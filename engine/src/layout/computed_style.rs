//! What other components and widgets add to [`ui_node_style`].

use glam::{Affine2, Vec2};
use hudlight_core::geometry::Rect;
use hudlight_core::model::{Overflow, RectTransform, TextAlign, UIBoxStyle, UINode, UITextStyle};
use hudlight_core::widget::{Path, Size};

use super::{Align, Axis, LabelStyle, Layout, Length, NodeStyle, StyleContext, ui_node_style};
use crate::tree::{NodeFlags, Slot, Tree};
use crate::units;

/// The box that `transform` gives an element in the box `parent`. Its offsets are in the parent's units.
pub fn resolve_rect(parent: Rect, transform: &RectTransform) -> Rect {
    let corner = |anchor: [f32; 2], offset: [f32; 2]| {
        parent.min() + Vec2::from(anchor) * Vec2::new(parent.w, parent.h) + Vec2::from(offset)
    };
    let min = corner(transform.anchor_min, transform.offset_min);
    Rect::between(min, corner(transform.anchor_max, transform.offset_max).max(min))
}

impl Layout {
    pub fn is_mirrored(&self, tree: &Tree, slot: Slot, which: NodeFlags) -> bool {
        self.is_right_to_left && tree.links()[slot].is(which)
    }

    /// The radii of an element's corners, clockwise from the top left. A sprite's box is square unless it is given some.
    pub fn radii(&self, tree: &Tree, slot: Slot, has_sprite: bool) -> [f32; 4] {
        let filled = tree.node(slot).filter(|node| node.is_boxed() && !has_sprite);
        let mut radii = [filled.map_or(0.0, |node| node.corner_radius); 4];
        if let Some([top_left, top_right, bottom_right, bottom_left]) =
            tree.get::<UIBoxStyle>(slot).and_then(|it| it.corners)
        {
            radii = match self.is_mirrored(tree, slot, NodeFlags::MIRRORED | NodeFlags::MIRRORS) {
                true => [top_right, top_left, bottom_left, bottom_right],
                false => [top_left, top_right, bottom_right, bottom_left],
            };
        }
        let context = self.context(tree, slot);
        radii.map(|radius| context.pixels(radius))
    }

    /// From where one of an element's paths runs to its box, which has this `size`.
    pub fn path_to_box(&self, tree: &Tree, slot: Slot, path: &Path, size: Vec2) -> Affine2 {
        let to_box = match path.view_box {
            Some(seen) => Affine2::from_scale(size / seen.size()) * Affine2::from_translation(-seen.min()),
            None => Affine2::from_scale(Vec2::splat(self.context(tree, slot).pixels(1.0))),
        };
        match self.is_mirrored(tree, slot, NodeFlags::MIRRORED) {
            _ if !to_box.is_finite() => Affine2::ZERO,
            true => Affine2::from_cols(Vec2::NEG_X, Vec2::Y, Vec2::X * size.x) * to_box,
            false => to_box,
        }
    }

    /// The style of an element that is not [plain](crate::tree::Links::is_plain).
    #[inline]
    pub fn style(&self, tree: &Tree, slot: Slot, node: &UINode, context: &StyleContext) -> NodeStyle {
        let [horizontal, vertical] = axes(tree, slot, node, context);
        NodeStyle {
            horizontal,
            vertical,
            label: self.label_style(tree, slot, node, context),
            ..ui_node_style(node, context)
        }
    }

    /// That part of an element's [`style`](Self::style).
    pub fn label_style(&self, tree: &Tree, slot: Slot, node: &UINode, context: &StyleContext) -> Option<LabelStyle> {
        let (mut label, links) = (ui_node_style(node, context).label?, &tree.links()[slot]);
        if node.text_align == TextAlign::Auto && !node.is_boxed() && links.is(NodeFlags::ITEM) {
            label.align = Align::Start;
        }
        let widget = tree.widget_style(slot);
        if let Some(widget) = widget {
            let padding = widget.padding.map_or(label.padding, |sides| sides.map(|side| context.pixels(side)));
            let (padding, ems) = (<[f32; 4]>::from(padding), <[f32; 4]>::from(widget.padding_ems));
            label.padding = [0, 1, 2, 3].map(|side| padding[side] + ems[side] * label.font_size).into();
        }
        if let Some(text) = tree.get::<UITextStyle>(slot) {
            label.padding = text.padding.map_or(label.padding, |sides| sides.map(|side| context.pixels(side)));
            label.line_height = text.line_height;
            label.overflow = text.overflow;
            label.min_font_size = context.pixels(text.min_font_size);
        }
        if widget.is_some_and(|widget| widget.has_ellipsis) && label.overflow == Overflow::Visible {
            label.overflow = Overflow::Ellipsis;
        }
        if widget.is_some_and(|widget| widget.scrolls_text) {
            label.overflow = Overflow::Visible;
            label.follows_direction = node.text_align == TextAlign::Auto;
            label.align = if label.follows_direction { Align::Start } else { label.align };
        }
        if self.is_mirrored(tree, slot, NodeFlags::MIRRORED) {
            label.align = label.align.mirrored();
            std::mem::swap(&mut label.padding.left, &mut label.padding.right);
        }
        Some(label)
    }
}

/// The horizontal and vertical part of an element's [`style`](Layout::style).
#[inline]
pub(super) fn axes(tree: &Tree, slot: Slot, node: &UINode, context: &StyleContext) -> [Axis; 2] {
    let NodeStyle { horizontal, vertical, .. } = ui_node_style(node, context);
    let Some(transform) = tree.get::<RectTransform>(slot) else { return [horizontal, vertical] };
    // What it asks of a container, which takes no notice of its anchors.
    let size = Vec2::from(transform.offset_max) - Vec2::from(transform.offset_min);
    [(0, horizontal), (1, vertical)].map(|(axis, own)| {
        let is_set = size[axis] > 0.0 && !transform.is_auto(axis);
        Axis { size: if is_set { Length::Pixels(context.pixels(size[axis])) } else { Length::Auto }, ..own }
    })
}

/// The auto sides of a widget that its label does not decide.
#[inline]
pub(super) fn natural_size(
    tree: &Tree,
    slot: Slot,
    node: &UINode,
    context: &StyleContext,
    label: Option<&LabelStyle>,
) -> [Option<f32>; 2] {
    let Some(look) = tree.widget_look(slot) else { return [None; 2] };
    let px = |length: f32| Some(context.length(if length.is_nan() { 0.0 } else { length.clamp(0.0, 1e7) }));
    [look.natural_size.width, look.natural_size.height].map(|size| match (size, label) {
        (Size::Px(length), _) | (Size::ContentOrPx(length), None) => px(length),
        (Size::Em(ems), _) | (Size::ContentOrEm(ems), None) => px(node.font_size * ems),
        (Size::Lines(lines), Some(label)) => {
            let height = units::line_height(label.font_size, label.line_height) * lines.min(100_000) as f32;
            Some(height + label.padding.map(units::truncate).sum().y)
        }
        _ => None,
    })
}
