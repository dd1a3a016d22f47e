//! How large an element's content is, and what a change to that costs.
//!
//! A container measures only four things of an item: its min-content and max-content widths, and its height and minimum
//! height at some width. The measurements are cached. When an item changes, they are taken again, and its container is
//! laid out again only if one differs.

use std::collections::BinaryHeap;

use glam::Vec2;
use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::geometry::Rect;
use hudlight_core::model::{Alignment, Flow, Overflow, UIContainer, UILayoutItem, UIScroll};
use smallvec::SmallVec;

use super::computed_style::natural_size;
use super::place::limits;
use super::{Align, Axis, Label, LabelStyle, LayoutPass, Length, NodeStyle, label};
use crate::text::ShapedText;
use crate::tree::{NodeFlags, Slot};
use crate::units;

/// A size of an item's content that its container needs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MeasureRequest {
    MinContentWidth,
    MaxContentWidth,
    HeightAt(f32),
    /// The shortest that it can be at a width. That is less than its height only if it is, or holds, a scroll view that
    /// can shrink.
    MinHeightAt(f32),
}

impl MeasureRequest {
    /// The width at which a height is to be measured.
    pub fn width(self) -> Option<f32> {
        match self {
            Self::HeightAt(width) | Self::MinHeightAt(width) => Some(width),
            Self::MinContentWidth | Self::MaxContentWidth => None,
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
    /// Whether it may be made smaller than its content.
    pub can_shrink: bool,
    /// Whether its height depends on its width.
    wraps: bool,
}

#[derive(Default)]
pub(crate) struct ItemCache {
    /// `None` while it is hidden, and takes no room.
    pub(super) item: Option<Item>,
    /// Where its container put it.
    pub(super) rect: Rect,
    measurements: SmallVec<[(MeasureRequest, f32); 3]>,
    /// Whether measurements that its container may rely on were dropped.
    has_evicted: bool,
}

impl LayoutPass<'_> {
    /// Passes the changes of items up through their containers, as far as they matter.
    pub(super) fn reflow(&mut self) {
        const MOVES: Change = Change::TEXT.union(Change::LAYOUT).union(Change::POSITION).union(Change::ORDER);
        let links = self.tree.links();
        let changed = self
            .tree
            .layout_dirty()
            .iter()
            .filter(|(slot, change)| change.intersects(MOVES) && links[*slot].is(NodeFlags::ITEM));
        let mut deepest_first: BinaryHeap<_> = changed.map(|(slot, _)| (links[slot].depth, slot)).collect();
        while let Some(entry @ (_, slot)) = deepest_first.pop() {
            let Some(container) = self.tree.links()[slot].container().filter(|_| deepest_first.peek() != Some(&entry))
            else {
                continue;
            };
            let was_marked = self.tree.layout_dirty().peek(container).contains(Change::LAYOUT);
            if self.refresh(slot, was_marked) && !was_marked {
                self.tree.mark_layout_dirty(container, Change::LAYOUT);
                let links = &self.tree.links()[container];
                deepest_first.extend(links.is(NodeFlags::ITEM).then_some((links.depth, container)));
            }
        }
    }

    /// Measures a changed item again, and returns whether it may now take a different place. With `skip_comparison`, it
    /// assumes that any measurement has changed.
    fn refresh(&mut self, slot: Slot, skip_comparison: bool) -> bool {
        let (change, style) = (self.tree.layout_dirty().peek(slot), self.style_of(slot));
        let item = style.and_then(|style| self.item(slot, &style));
        let cell = self.layout.cells.reach(slot);
        let differs = std::mem::replace(&mut cell.item, item) != item || change.contains(Change::ORDER);
        if !change.intersects(Change::TEXT | Change::LAYOUT) {
            return differs;
        }
        let (measurements, had_evicted) =
            (std::mem::take(&mut cell.measurements), std::mem::take(&mut cell.has_evicted));

        let is_shown = self.layout.boxes[slot].shown && item.is_some();
        if change.contains(Change::TEXT) {
            self.tree.replace_layout_dirty(slot, (change - Change::TEXT) | Change::LAYOUT);
            if let Some((old, style)) = self.layout.labels[slot].take().zip(style).filter(|_| is_shown) {
                self.shape_label(slot, &style, Some(&old.text));
            }
        }
        differs
            || had_evicted
            || measurements
                .iter()
                .any(|&(request, measured)| skip_comparison || !is_shown || self.measure(slot, request) != measured)
    }

    fn style_of(&self, slot: Slot) -> Option<NodeStyle> {
        Some(self.layout.style(self.tree, slot, self.tree.node(slot)?, &self.layout.context(self.tree, slot)))
    }

    fn item(&self, slot: Slot, style: &NodeStyle) -> Option<Item> {
        let links = &self.tree.links()[slot];
        self.tree.node(slot).as_ref().filter(|node| node.visible && self.layout.screens.state(links.screen).showing)?;
        let given = self.tree.get::<UILayoutItem>(slot);
        let [min, max] = limits(given, &self.layout.context(self.tree, slot));
        let is_anchored = self.tree.get::<UIContainer>(links.container()?)?.layout == Flow::Absolute;
        let axis = |axis: Axis| if is_anchored { axis } else { Axis { edge: Align::Start, offset: 0.0, ..axis } };
        Some(Item {
            axes: [style.horizontal, style.vertical].map(axis),
            min,
            max,
            fill: given.map_or(0.0, |item| item.fill),
            align: given.map_or(Alignment::Auto, |item| item.align),
            can_shrink: links.mask.intersects(ComponentMask::SCROLLS)
                || style.label.is_some_and(|it| it.overflow != Overflow::Visible),
            wraps: links.mask.contains(ComponentMask::CONTAINER)
                || style.label.is_some_and(|it| it.wrap || it.overflow == Overflow::Shrink),
        })
    }

    pub(super) fn shape_label(&mut self, slot: Slot, style: &NodeStyle, replaced: Option<&ShapedText>) {
        if let (None, Some(node), Some(style)) = (&self.layout.labels[slot], self.tree.node(slot), &style.label) {
            let text =
                self.shaper.shape((self.tree, slot, node), style.breaking(), replaced, self.problems, self.stats);
            self.layout.labels[slot] = Some(Label::new(text));
        }
    }

    /// Measures an item's content, whatever its own size and limits. The result is cached.
    #[inline]
    pub(super) fn measure(&mut self, slot: Slot, mut request: MeasureRequest) -> f32 {
        // Each container above it may try a few widths, and forgetting those would multiply the work at every level.
        let max_measurements = (4 * usize::from(self.tree.links()[slot].depth)).saturating_sub(24).max(8);
        if let MeasureRequest::MinHeightAt(width) = request
            && !self.can_shrink_height(slot)
        {
            request = MeasureRequest::HeightAt(width);
        }
        let cell = &self.layout.cells[slot];
        if matches!(request, MeasureRequest::HeightAt(_)) && cell.item.is_some_and(|item| !item.wraps) {
            request = MeasureRequest::HeightAt(f32::INFINITY);
        }
        if let Some((_, measured)) = cell.measurements.iter().find(|(cached, _)| *cached == request) {
            return *measured;
        }
        let measured = self.measure_uncached(slot, request);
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
        };
        if min_content_axis.is_some_and(|axis| self.scrolls(slot, axis)) {
            return 0.0;
        }
        if self.tree.links()[slot].mask.contains(ComponentMask::CONTAINER) {
            return self.measure_container(slot, request);
        }
        let Some(style) = self.style_of(slot) else { return 0.0 };
        self.shape_label(slot, &style, None);
        let Some(node) = self.tree.node(slot) else { return 0.0 };
        let natural = natural_size(self.tree, slot, node, &self.layout.context(self.tree, slot), &style);
        let natural_height = natural[1];
        let (natural, label) = (natural[usize::from(request.width().is_some())], &self.layout.labels[slot]);
        let (None, Some(style), Some(Label { text, .. })) = (natural, &style.label, label) else {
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
