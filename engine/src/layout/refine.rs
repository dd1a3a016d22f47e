//! What the extra components add to [`ui_node_style`].

use glam::Vec2;

use super::{Align, Layout, Length, NodeStyle, StyleContext, ui_node_style};
use crate::model::Has;
use crate::tree::{Slot, Traits, Tree};
use crate::{
    Overflow, Rect, RectTransform, TextAlign, UIBoxStyle, UINode, UIProgress, UISlider, UITextField, UITextStyle,
};

/// The box that `transform` gives an element in the box `parent`. Its offsets are in the parent's units.
pub fn resolve_rect(parent: Rect, transform: &RectTransform) -> Rect {
    let corner = |anchor: [f32; 2], offset: [f32; 2]| {
        parent.min() + Vec2::from(anchor) * Vec2::new(parent.w, parent.h) + Vec2::from(offset)
    };
    let min = corner(transform.anchor_min, transform.offset_min);
    Rect::between(min, corner(transform.anchor_max, transform.offset_max).max(min))
}

impl Layout {
    pub fn is_mirrored(&self, tree: &Tree, slot: Slot, which: Traits) -> bool {
        self.is_right_to_left && tree.links[slot].is(which)
    }

    /// The radii of an element's corners, clockwise from the top left. A sprite's box is square unless it is given some.
    pub fn radii(&self, tree: &Tree, slot: Slot, has_sprite: bool) -> [f32; 4] {
        let filled = tree.nodes[slot].as_ref().filter(|node| node.is_boxed() && !has_sprite);
        let mut radii = [filled.map_or(0.0, |node| node.corner_radius); 4];
        if let Some([top_left, top_right, bottom_right, bottom_left]) =
            tree.get::<UIBoxStyle>(slot).and_then(|it| it.corners)
        {
            radii = match self.is_mirrored(tree, slot, Traits::MIRRORED | Traits::MIRRORS) {
                true => [top_right, top_left, bottom_left, bottom_right],
                false => [top_left, top_right, bottom_right, bottom_left],
            };
        }
        let context = self.context(tree, slot);
        radii.map(|radius| context.pixels(radius))
    }

    /// The style of an element that is not [plain](crate::tree::Links::is_plain).
    pub fn style(&self, tree: &Tree, slot: Slot, node: &UINode, context: &StyleContext) -> NodeStyle {
        let (mut style, links) = (ui_node_style(node, context), &tree.links[slot]);
        if let Some(transform) = tree.get::<RectTransform>(slot) {
            // What it asks of a container, which takes no notice of its anchors.
            let size = (Vec2::from(transform.offset_max) - Vec2::from(transform.offset_min)).to_array();
            [style.horizontal.size, style.vertical.size] = [0, 1].map(|axis| {
                if size[axis] > 0.0 && !transform.is_auto(axis) {
                    Length::Pixels(context.pixels(size[axis]))
                } else {
                    Length::Auto
                }
            });
        }
        let Some(label) = &mut style.label else { return style };

        if node.text_align == TextAlign::Auto && !node.is_boxed() && links.is(Traits::ITEM) {
            label.align = Align::Start;
        }
        if let Some(ems) = tree.indent(slot) {
            label.padding.left += label.font_size * (ems + 0.45);
        }
        if links.has.intersects(Has::DROPDOWN | Has::TEXT_FIELD) {
            label.padding = [context.pixels(8.0), context.pixels(12.0)].into();
        }
        if links.has.contains(Has::DROPDOWN) {
            label.padding.right += label.font_size;
        }
        if let Some(text) = tree.get::<UITextStyle>(slot) {
            label.padding = text.padding.map_or(label.padding, |sides| sides.map(|side| context.pixels(side)));
            (label.line_height, label.overflow) = (text.line_height, text.overflow);
            label.min_font_size = context.pixels(text.min_font_size);
        }
        if links.has.contains(Has::DROPDOWN) && label.overflow == Overflow::Visible {
            label.overflow = Overflow::Ellipsis;
        }
        if links.has.contains(Has::TEXT_FIELD) {
            (label.overflow, label.follows_direction) = (Overflow::Visible, node.text_align == TextAlign::Auto);
            label.align = if label.follows_direction { Align::Start } else { label.align };
        }
        if self.is_mirrored(tree, slot, Traits::MIRRORED) {
            label.align = label.align.mirrored();
            std::mem::swap(&mut label.padding.left, &mut label.padding.right);
        }
        style
    }
}

/// The auto sides of a widget that its label does not decide.
pub(super) fn natural_size(
    tree: &Tree,
    slot: Slot,
    node: &UINode,
    context: &StyleContext,
    style: &NodeStyle,
) -> [Option<f32>; 2] {
    let has = tree.links[slot].has;
    let px = |length: f32| Some(context.length(length));
    if !has.intersects(Has::INPUT | Has::PROGRESS) {
        [None; 2]
    } else if let Some(slider) = tree.get::<UISlider>(slot) {
        let (length, breadth) = (px(220.0), px(slider.thumb_size.max(24.0) + 6.0));
        if slider.vertical { [breadth, length] } else { [length, breadth] }
    } else if let Some(progress) = tree.get::<UIProgress>(slot) {
        if progress.is_radial() { [px(64.0); 2] } else { [px(220.0), px(14.0).filter(|_| style.label.is_none())] }
    } else if let Some(label) = style.label.filter(|_| has.intersects(Has::DROPDOWN | Has::TEXT_FIELD)) {
        let lines = tree.get::<UITextField>(slot).filter(|field| field.is_multiline()).map_or(1, |field| field.lines);
        let height = super::units::line_height(label.font_size, label.line_height) * lines as f32;
        [px(node.font_size * 10.0), Some(height + label.padding.map(super::units::truncate).sum().y)]
    } else {
        let ems = tree.indent(slot).filter(|_| style.label.is_none());
        [ems.and_then(|ems| px(node.font_size * ems)), ems.and_then(|_| px(node.font_size * 1.2))]
    }
}
