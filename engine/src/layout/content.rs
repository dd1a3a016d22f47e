//! How large an element's content is, and what a change to that costs.
//!
//! A container measures only four things of an item: its min-content and max-content widths, and its height and minimum
//! height at some width. The measurements are cached. When an item changes, they are taken again, and its container is
//! laid out again only if one differs.

use glam::Vec2;
use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::geometry::Rect;
use hudlight_core::model::{Alignment, Flow, Overflow, UIContainer, UILayoutItem, UIScroll};
use smallvec::SmallVec;

use super::computed_style::{axes, natural_size};
use super::place::limits;
use super::{Align, Axis, Label, LabelStyle, LayoutPass, Length, StyleContext, label};
use crate::text::ShapedText;
use crate::tree::{NodeFlags, Slot};
use crate::units;

/// A size of an item's content that its container needs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MeasureRequest {
    MinContentWidth,
    MaxContentWidth,
    HeightAt(f32),
    /// Its height if that is the same at every width, and can be known without shaping. Otherwise it is infinity.
    HeightAtAnyWidth,
    /// The shortest that it can be at a width. That is less than its height only if it is, or holds, a scroll view that
    /// can shrink.
    MinHeightAt(f32),
}

impl MeasureRequest {
    /// The width at which a height is to be measured.
    pub fn width(self) -> Option<f32> {
        match self {
            Self::HeightAt(width) | Self::MinHeightAt(width) => Some(width),
            Self::MinContentWidth | Self::MaxContentWidth | Self::HeightAtAnyWidth => None,
        }
    }
}

/// All that a container knows of an item besides its measurements.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Item {
    pub axes: [Axis; 2],
    pub min: Vec2,
    pub max: Vec2,
    pub fill: f32,
    pub align: Alignment,
    pub justify_self: Alignment,
    /// How many of a grid's columns and rows it covers.
    pub spans: [u16; 2],
    /// Whether it may be made smaller than its content.
    pub can_shrink: bool,
    /// Whether its height depends on its width.
    wraps: bool,
}

#[derive(Default)]
pub(crate) struct ItemCache {
    /// `None` while it is hidden, and takes no room.
    pub(super) item: Option<Item>,
    /// Where its container put it, or if it is in a line, where in that.
    pub(super) rect: Rect,
    measurements: SmallVec<[(MeasureRequest, f32); 3]>,
    /// Whether measurements that its container may rely on were dropped.
    has_evicted: bool,
}

impl LayoutPass<'_> {
    /// Passes the changes of items up through their containers, as far as they matter.
    pub(super) fn reflow(&mut self) {
        const MOVES: Change = Change::PAINT.union(Change::ORDER).complement();
        let mut by_depth = std::mem::take(&mut self.layout.items_by_depth);
        for (slot, change) in self.tree.layout_dirty().iter() {
            let links = &self.tree.links()[slot];
            if change.intersects(MOVES) && links.is(NodeFlags::ITEM) {
                by_depth.resize_with(by_depth.len().max(usize::from(links.depth) + 1), Vec::new);
                by_depth[usize::from(links.depth)].push(slot);
            }
        }
        for depth in (0..by_depth.len()).rev() {
            while let Some(slot) = by_depth[depth].pop() {
                let Some(container) = self.tree.links()[slot].container() else { continue };
                let marked = self.tree.layout_dirty().peek(container);
                if self.refresh(slot, container, marked.contains(Change::LAYOUT)) {
                    self.layout.lines.invalidate(container, slot);
                    self.tree.mark_layout_dirty(container, Change::LAYOUT);
                    let links = &self.tree.links()[container];
                    if links.is(NodeFlags::ITEM) && !marked.intersects(MOVES) {
                        by_depth[usize::from(links.depth)].push(container);
                    }
                }
            }
        }
        self.layout.items_by_depth = by_depth;
    }

    /// Measures a changed item again, and returns whether it may now take a different place. If its container is to be laid
    /// out anyway, it assumes that any measurement has changed.
    fn refresh(&mut self, slot: Slot, container: Slot, is_container_marked: bool) -> bool {
        let change = self.tree.layout_dirty().peek(slot);
        if change - Change::ORDER == Change::STRUCTURE
            && self.layout.cells.get(slot).is_some_and(|cell| cell.item.is_some())
        {
            return true;
        }
        let item = self.item(slot);
        let cell = self.layout.cells.reach(slot);
        let differs = std::mem::replace(&mut cell.item, item) != item || change.contains(Change::STRUCTURE);
        if differs && item.is_none() {
            // Focus sets out from where a control was last seen.
            self.layout.boxes[slot].position += self.layout.lines.offset(slot);
        }
        if !change.intersects(Change::TEXT | Change::LAYOUT) {
            return differs;
        }
        let (measurements, had_evicted) =
            (std::mem::take(&mut cell.measurements), std::mem::take(&mut cell.has_evicted));
        if change.contains(Change::TEXT) {
            self.tree.replace_layout_dirty(slot, (change - Change::TEXT) | Change::LAYOUT);
            self.layout.schedule.invalidate_label(slot);
        }
        if differs || had_evicted || measurements.is_empty() {
            return differs || had_evicted;
        }
        // Comparing may take shaping. That is wasted out of sight, unless it saves laying out many others.
        let is_worth_comparing = match self.layout.schedule.is_indexed(container) {
            true => self.layout.is_shown(self.tree, container),
            false => self.layout.sight.get(container).is_some(),
        };
        is_container_marked
            || item.is_none()
            || !is_worth_comparing
            || measurements.iter().any(|&(request, measured)| self.measure(slot, request) != measured)
    }

    #[inline]
    fn item(&self, slot: Slot) -> Option<Item> {
        let (tree, links) = (&*self.tree, &self.tree.links()[slot]);
        let node = tree.node(slot).filter(|_| self.layout.is_visible(tree, slot))?;
        let (given, context) = (tree.get::<UILayoutItem>(slot), self.layout.context(tree, slot));
        let [min, max] = limits(given, &context);
        let is_anchored = links.is(NodeFlags::ANCHORED);
        let axis = |axis: Axis| if is_anchored { axis } else { Axis { edge: Align::Start, offset: 0.0, ..axis } };
        let may_fit_text = links.mask.intersects(ComponentMask::TEXT_STYLE | ComponentMask::WIDGET);
        let label = may_fit_text.then(|| self.layout.label_style(tree, slot, node, &context)).flatten();
        let overflow = label.map_or(Overflow::Visible, |label| label.overflow);
        Some(Item {
            axes: axes(tree, slot, node, &context).map(axis),
            min,
            max,
            fill: given.map_or(0.0, |item| item.fill),
            align: given.map_or(Alignment::Auto, |item| item.align),
            justify_self: given.map_or(Alignment::Auto, |item| item.justify_self),
            spans: given.map_or([1; 2], |item| [item.column_span as u16, item.row_span as u16]),
            can_shrink: links.mask.intersects(ComponentMask::SCROLLS) || overflow != Overflow::Visible,
            wraps: links.mask.contains(ComponentMask::CONTAINER)
                || (node.wrap && node.has_label())
                || overflow == Overflow::Shrink,
        })
    }

    /// The style of an element's label, and the auto sides of its widget that the label does not decide.
    #[inline]
    pub(super) fn content_style(&self, slot: Slot, context: &StyleContext) -> (Option<LabelStyle>, [Option<f32>; 2]) {
        let Some(node) = self.tree.node(slot) else { return (None, [None; 2]) };
        let label = self.layout.label_style(self.tree, slot, node, context);
        (label, natural_size(self.tree, slot, node, context, label.as_ref()))
    }

    fn shape_label(&mut self, slot: Slot, style: &LabelStyle) {
        let replaced = self.layout.take_outdated_text(slot);
        if let (None, Some(node)) = (&self.layout.labels[slot], self.tree.node(slot)) {
            let (subject, replaced) = ((&*self.tree, slot, node), replaced.as_deref());
            let text = self.shaper.shape(subject, style.breaking(), replaced, self.problems, self.stats);
            self.layout.labels[slot] = Some(Label::new(text));
        }
    }

    /// Measures an item's content, whatever its own size and limits. The result is cached.
    #[inline]
    pub(super) fn measure(&mut self, slot: Slot, mut request: MeasureRequest) -> f32 {
        if let MeasureRequest::MinHeightAt(width) = request
            && !self.can_shrink_height(slot)
        {
            request = MeasureRequest::HeightAt(width);
        }
        if matches!(request, MeasureRequest::HeightAt(_)) {
            let height = self.measure_cached(slot, MeasureRequest::HeightAtAnyWidth);
            if height.is_finite() {
                return height;
            }
        }
        let cell = &self.layout.cells[slot];
        if matches!(request, MeasureRequest::HeightAt(_)) && cell.item.is_some_and(|item| !item.wraps) {
            request = MeasureRequest::HeightAt(f32::INFINITY);
        }
        self.measure_cached(slot, request)
    }

    #[inline]
    fn measure_cached(&mut self, slot: Slot, request: MeasureRequest) -> f32 {
        if let Some((_, measured)) = self.layout.cells[slot].measurements.iter().find(|(cached, _)| *cached == request)
        {
            return *measured;
        }
        let measured = self.measure_uncached(slot, request);
        // Each container above it may try a few widths, and forgetting those would multiply the work at every level.
        let max_measurements = (4 * usize::from(self.tree.links()[slot].depth)).saturating_sub(24).max(9);
        let cell = &mut self.layout.cells[slot];
        if cell.measurements.len() >= max_measurements {
            cell.measurements.clear();
            cell.has_evicted = true;
        }
        cell.measurements.push((request, measured));
        measured
    }

    /// Whether it is a scroll view along `axis`, and so needs no room for its content.
    pub(super) fn scrolls(&self, slot: Slot, axis: usize) -> bool {
        self.tree.get::<UIScroll>(slot).is_some_and(|scroll| [scroll.horizontal, scroll.vertical][axis])
    }

    /// Whether it is a scroll view, or a stack or a grid that could hold one.
    pub(super) fn can_shrink_height(&self, slot: Slot) -> bool {
        let arranges = |container: &UIContainer| container.layout != Flow::Absolute;
        self.scrolls(slot, 1) || self.tree.get(slot).is_some_and(arranges)
    }

    #[inline(never)]
    fn measure_uncached(&mut self, slot: Slot, request: MeasureRequest) -> f32 {
        let min_content_axis = match request {
            MeasureRequest::MinContentWidth => Some(0),
            MeasureRequest::MinHeightAt(_) => Some(1),
            MeasureRequest::MaxContentWidth | MeasureRequest::HeightAt(_) => None,
            MeasureRequest::HeightAtAnyWidth if self.tree.has(slot, ComponentMask::CONTAINER) => {
                return self.height_at_any_width(slot);
            }
            MeasureRequest::HeightAtAnyWidth => return self.single_line_height(slot).unwrap_or(f32::INFINITY),
        };
        if min_content_axis.is_some_and(|axis| self.scrolls(slot, axis)) {
            return 0.0;
        }
        if self.tree.links()[slot].mask.contains(ComponentMask::CONTAINER) {
            return self.measure_container(slot, request);
        }
        let (style, natural) = self.content_style(slot, &self.layout.context(self.tree, slot));
        style.inspect(|style| self.shape_label(slot, style));
        let Some(node) = self.tree.node(slot) else { return 0.0 };
        let natural_height = natural[1];
        let (natural, label) = (natural[usize::from(request.width().is_some())], &self.layout.labels[slot]);
        let (None, Some(style), Some(Label { text, .. })) = (natural, &style, label) else {
            // A bar or a field can be squeezed, until it is twice as wide as it is tall.
            let squeezed =
                natural_height.filter(|_| request == MeasureRequest::MinContentWidth).unwrap_or(f32::INFINITY);
            return natural.map_or(0.0, |natural| natural.min(squeezed * 2.0));
        };
        let ems = match request {
            MeasureRequest::HeightAt(width) => {
                let shape =
                    |breaking| self.shaper.shape((self.tree, slot, node), breaking, None, self.problems, self.stats);
                return label::measure(style, &mut Some(Label::new(text.clone())), [Some(width), None], width, shape).y;
            }
            MeasureRequest::MinContentWidth if style.overflow != Overflow::Visible => 0.0,
            MeasureRequest::MinContentWidth if style.wrap => text.widest_word(),
            _ => text.widest_paragraph,
        };
        padded_width(ems, style)
    }

    /// The height of an element that is not a container, unless its label may have several lines or sizes.
    fn single_line_height(&self, slot: Slot) -> Option<f32> {
        let (label, [_, natural]) = self.content_style(slot, &self.layout.context(self.tree, slot));
        let (None, Some(label), Some(node)) = (natural, label, self.tree.node(slot)) else {
            return Some(natural.unwrap_or(0.0));
        };
        let spans = self.tree.style_override(slot).and_then(|style| style.spans.as_deref()).unwrap_or_default();
        let is_single = !label.wrap
            && label.overflow != Overflow::Shrink
            && line_ends(&node.text) == 0
            && spans.iter().all(|span| span.size.is_none());
        is_single.then(|| {
            units::line_height(label.font_size, label.line_height) + label.padding.map(units::truncate).sum().y
        })
    }

    /// The auto width of an element that is in no container, and has `room`.
    pub(super) fn own_width(&mut self, slot: Slot, room: f32) -> f32 {
        let max_content = self.measure_uncached(slot, MeasureRequest::MaxContentWidth);
        let breaks_words = self.tree.node(slot).is_some_and(|node| node.wrap && node.has_label());
        if max_content <= room || breaks_words {
            max_content.min(room)
        } else {
            self.measure_uncached(slot, MeasureRequest::MinContentWidth).max(room).min(max_content)
        }
    }

    pub(super) fn content_height(&mut self, slot: Slot, width: f32) -> f32 {
        self.measure_uncached(slot, MeasureRequest::HeightAt(width))
    }

    /// CSS's `fit-content`, for an item.
    #[inline]
    pub(super) fn fitted_width(&mut self, slot: Slot, room: f32) -> f32 {
        let max_content = self.measure(slot, MeasureRequest::MaxContentWidth);
        if max_content <= room {
            max_content
        } else {
            self.measure(slot, MeasureRequest::MinContentWidth).max(room).min(max_content)
        }
    }

    /// The fit-content height of an item at `width`, so that a scroll view stays inside a row of a set height.
    pub(super) fn fitted_height(&mut self, slot: Slot, width: f32, room: f32) -> f32 {
        let max_content = self.measure(slot, MeasureRequest::HeightAt(width));
        if max_content <= room {
            max_content
        } else {
            self.measure(slot, MeasureRequest::MinHeightAt(width)).max(room).min(max_content)
        }
    }
}

impl Label {
    /// The width of a box that holds `text` with no wrapping, in device pixels.
    pub fn max_content_width(text: &ShapedText, style: &LabelStyle) -> f32 {
        padded_width(text.widest_paragraph, style)
    }
}

/// At least as many as the characters in `text` that end a paragraph.
#[inline]
pub(super) fn line_ends(text: &str) -> usize {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return 0;
    }
    text.matches(|letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}')).count()
}

fn padded_width(ems: f32, style: &LabelStyle) -> f32 {
    units::widen(ems * units::glyph_size(style.font_size)) + style.padding.map(units::truncate).sum().x
}

impl Item {
    #[inline]
    pub fn limited(&self, axis: usize, size: f32) -> f32 {
        size.clamp(self.min[axis], self.max[axis])
    }

    #[inline]
    pub fn set_size(&self, axis: usize, room: Option<f32>) -> Option<f32> {
        self.axes[axis].size.within(room).map(|size| self.limited(axis, size))
    }

    pub fn is_auto(&self, axis: usize) -> bool {
        self.axes[axis].size == Length::Auto
    }
}
