//! How far outside its box an element can draw: measured once it is laid out, and until then estimated.
//!
//! A browser skips the contents of a box that is out of sight only if the page promises that they stay inside it. Here nobody
//! promises, so an upper bound is worked out from the fields alone. Contents are laid out once that bound comes into sight.

use glam::{Mat2, Vec2};
use hudlight_core::component::ComponentMask;
use hudlight_core::model::{Flow, RectTransform, UIContainer, UILayoutItem, UINode, UITextStyle};
use hudlight_core::widget::{PartPlacement, Stroke};

use super::content::line_ends;
use super::place::limits;
use super::schedule::Status;
use super::{Bounds, LabelStyle, LayoutPass, Length, StyleContext};
use crate::tree::{GroupStyle, NodeFlags, PlacementOverride, Slot};

/// A box that holds more elements than this is not deferred whole, since each edit in it has them all estimated again.
const MAX_ESTIMATED: usize = 64;
/// No glyph is taken to advance by more than this for each byte of its text.
const MAX_EMS_PER_BYTE: f32 = 4.0;
/// Stands for a reach that has no bound on one axis.
const UNBOUNDED: f32 = 1e9;

/// A bound on how far the contents of a box stick out. It holds at any size of the box, so a resize keeps it.
#[derive(Clone, Copy, Default)]
pub(super) struct Estimate {
    /// The sum of every length in the contents, as if all were laid end to end.
    lengths: Vec2,
    /// How many times over shares of a container can multiply the box and those.
    growth: Vec2,
    /// How many times over turning and scaling can, or 0 if nothing is transformed.
    swing: f32,
    pub has_controls: bool,
}

impl Estimate {
    pub fn overflow(&self, size: Vec2) -> Bounds {
        let mut reach = (size + self.lengths) * self.growth - size;
        if self.swing > 0.0 {
            reach = Vec2::splat((size + reach).element_sum() * self.swing);
        }
        Bounds::of_size(size).expanded(reach.min(Vec2::splat(UNBOUNDED)))
    }
}

/// How far shadows and a focus ring go outside a box or a line, with a pixel for snapping.
#[inline]
fn fringe(node: &UINode, context: &StyleContext) -> f32 {
    /// The default text shadow, and a focus ring, are within this many px.
    const DEFAULT_REACH: f32 = 7.0;
    let shadow = if node.shadow > 0.0 { node.shadow + 3.0 * node.shadow_blur } else { 0.0 };
    context.pixels(shadow + DEFAULT_REACH).max(DEFAULT_REACH * context.dpr) + 1.0
}

impl LayoutPass<'_> {
    /// What an element draws itself, from its box's corner. Its label must be set.
    #[inline]
    pub(super) fn ink(&self, slot: Slot, size: Vec2, context: &StyleContext) -> Bounds {
        let Some(node) = self.tree.node(slot) else { return Bounds::EMPTY };
        let mut ink = Bounds::of_size(size);
        let is_cut = || {
            self.tree.links()[slot].is(NodeFlags::CLIPS)
                || self.tree.widget_style(slot).is_some_and(|style| style.scrolls_text)
        };
        if let Some(label) = self.layout.labels[slot].as_ref().filter(|_| !is_cut()) {
            let outline = self.outline(slot, context);
            for line in &label.lines {
                let corner = Vec2::new(line.start.x, line.top());
                let own = Bounds::of_size(Vec2::new(line.width, line.height)).translated(corner);
                ink = ink.union(own.expanded([label.glyph_overhang(line) + outline; 2]));
            }
        }
        for path in self.tree.widget_style(slot).into_iter().flat_map(|style| &style.paths) {
            let to_box = self.layout.path_to_box(self.tree, slot, path, size);
            let reach = path.stroke.map_or(0.0, |stroke| context.pixels(stroke.width) * Stroke::MITER_LIMIT / 2.0);
            ink = ink.union(Bounds::from(path.geometry.bounds()).transformed(&to_box).expanded([reach; 2]));
        }
        ink.expanded([fringe(node, context); 2])
    }

    #[inline]
    fn outline(&self, slot: Slot, context: &StyleContext) -> f32 {
        self.tree.get::<UITextStyle>(slot).map_or(0.0, |style| context.pixels(style.outline))
    }

    /// `None` if what is in `top` must be laid out wherever it is.
    pub(super) fn estimate(&mut self, top: Slot) -> Option<Estimate> {
        if !self.layout.schedule.status(top).contains(Status::ESTIMATED) {
            self.layout.schedule.set(top, Status::ESTIMATED);
            *self.layout.estimates.reach(top) = self.estimate_afresh(top);
        }
        self.layout.estimates[top]
    }

    fn estimate_afresh(&self, top: Slot) -> Option<Estimate> {
        let links = self.tree.links();
        links.subtree(top).nth(MAX_ESTIMATED).is_none().then_some(())?;
        let context = self.layout.context(self.tree, top);
        let mut estimate = Estimate { growth: Vec2::ONE, ..Estimate::default() };
        for slot in links.subtree(top) {
            // A scroll view must be kept within its content. A path may run anywhere, and so may what the view places.
            let has_paths = self.tree.widget_style(slot).is_some_and(|style| !style.paths.is_empty());
            if self.tree.has(slot, ComponentMask::SCROLLS) || has_paths || (slot != top && self.is_placed_by_view(slot))
            {
                return None;
            }
            let Some(node) = self.tree.node(slot) else { continue };
            estimate.lengths += fringe(node, &context) + self.content_lengths(slot, node, &context);
            if slot != top {
                self.add_box(slot, node, &context, &mut estimate)?;
            }
        }
        Some(estimate)
    }

    fn is_placed_by_view(&self, slot: Slot) -> bool {
        let links = &self.tree.links()[slot];
        links.is_screen || links.is(NodeFlags::AT_EDGE) || links.mask.contains(ComponentMask::SAFE_AREA)
    }

    /// Bounds an element's label, and the room that it leaves around and between its items.
    #[inline]
    fn content_lengths(&self, slot: Slot, node: &UINode, context: &StyleContext) -> Vec2 {
        if let Some(container) = self.tree.get::<UIContainer>(slot) {
            let count = self.tree.links().followers(slot).count() as f32;
            let spacing = container.gap.max(container.line_gap.unwrap_or(0.0)) + container.row_height;
            // A grid's columns can be far wider than anything in them.
            let columns = if container.layout == Flow::Grid { UNBOUNDED } else { 0.0 };
            return (container.padding.sum() + count * spacing) * context.pixels(1.0) + Vec2::new(columns, 0.0);
        }
        if !node.has_label() && !self.tree.has(slot, ComponentMask::WIDGET) {
            return Vec2::ZERO;
        }
        let (label, natural) = self.content_style(slot, context);
        let natural = Vec2::from(natural.map(|side| side.unwrap_or(0.0)));
        natural + label.map_or(Vec2::ZERO, |label| self.label_lengths(slot, node, &label, context))
    }

    #[inline]
    fn label_lengths(&self, slot: Slot, node: &UINode, label: &LabelStyle, context: &StyleContext) -> Vec2 {
        let spans = self.tree.style_override(slot).and_then(|style| style.spans.as_deref()).unwrap_or_default();
        if spans.iter().any(|span| span.ruby.is_some()) {
            return Vec2::splat(UNBOUNDED);
        }
        let em =
            spans.iter().filter_map(|span| span.size).map(|size| context.pixels(size)).fold(label.font_size, f32::max);
        let spacing =
            self.tree.get::<UITextStyle>(slot).map_or(0.0, |style| context.pixels(style.letter_spacing.abs()));
        let bytes = node.text.len() as f32;
        let lines = if label.wrap { bytes } else { line_ends(&node.text) as f32 + 1.0 };
        let line_height = em * label.line_height.max(1.0);
        // One more line's worth is for the overhang of glyphs.
        let text = Vec2::new(bytes * (MAX_EMS_PER_BYTE * em + spacing), lines * line_height) + line_height;
        text + label.padding.sum().abs() + self.outline(slot, context)
    }

    /// Adds where an element may be in its container, and how large. Returns `None` if there is no telling.
    #[inline]
    fn add_box(&self, slot: Slot, node: &UINode, context: &StyleContext, estimate: &mut Estimate) -> Option<()> {
        let links = &self.tree.links()[slot];
        let GroupStyle { offset, scale, .. } = self.tree.group_style(slot);
        (offset == Vec2::ZERO && scale == 1.0).then_some(())?;
        let style = super::ui_node_style(node, context);
        for (axis, own) in [style.horizontal, style.vertical].into_iter().enumerate() {
            estimate.lengths[axis] += own.offset.abs();
            match own.size {
                Length::Pixels(length) => estimate.lengths[axis] += length,
                // Items stand side by side. Any other share of a box is no larger than that.
                Length::Fraction(share) if links.is(NodeFlags::ITEM) => estimate.growth[axis] *= 1.0 + share,
                Length::Fraction(share) if share > 1.0 => estimate.growth[axis] *= share,
                Length::Fraction(_) | Length::Auto => {}
            }
        }
        if style.transform != Mat2::IDENTITY {
            // What is within some distance of a point is within three times that after a turn about any such point.
            estimate.swing = estimate.swing.max(1.0) * 3.0 * node.scale_x.abs().max(node.scale_y.abs()).max(1.0);
        }
        estimate.has_controls |=
            self.tree.is_button(slot) || links.mask.intersects(ComponentMask::WIDGET | ComponentMask::NAVIGATION);

        let is_share = |share: &f32| (0.0..=1.0).contains(share);
        let in_pixels = |lengths: [f32; 2]| Vec2::from(lengths).abs() * context.pixels(1.0);
        if let Some(item) = self.tree.get::<UILayoutItem>(slot) {
            estimate.lengths += limits(Some(item), context)[0] + in_pixels(item.offset);
        }
        if let Some(transform) = self.tree.get::<RectTransform>(slot) {
            [transform.anchor_min, transform.anchor_max, transform.pivot]
                .as_flattened()
                .iter()
                .all(is_share)
                .then_some(())?;
            estimate.lengths += in_pixels(transform.offset_min) + in_pixels(transform.offset_max);
        }
        let shares = match self.tree.placement(slot) {
            None => return Some(()),
            Some(PlacementOverride::Part(PartPlacement::Span { from, to, .. })) => [from, to],
            Some(PlacementOverride::Part(PartPlacement::Slide { x, y })) => [x, y].map(|share| share.unwrap_or(0.0)),
            Some(PlacementOverride::Part(PartPlacement::Exact(rect))) => {
                estimate.lengths += in_pixels([rect.x, rect.y]) + in_pixels([rect.w, rect.h]);
                [0.0; 2]
            }
            Some(_) => return None,
        };
        shares.iter().all(is_share).then_some(())
    }
}

impl super::Label {
    /// How far outside a line its glyphs are taken to reach, with their marks and swashes.
    #[inline]
    pub fn glyph_overhang(&self, line: &crate::text::Line) -> f32 {
        self.glyph_size.max(line.height)
    }
}
