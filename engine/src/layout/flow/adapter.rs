//! Shows one container and its items to taffy, which does CSS's flexbox and track sizing on them.

use glam::Vec2;
use hudlight_core::model::{Alignment, Flow, Justify};
use taffy::{
    AlignContent, AlignItems, AvailableSpace, CoreStyle, Dimension, FlexDirection, FlexWrap, FlexboxItemStyle,
    LayoutFlexboxContainer, LayoutInput, LayoutOutput, LayoutPartialTree, LengthPercentage, LengthPercentageAuto,
    NodeId, RequestedAxis, RunMode, Size, SizingMode, Style, TraversePartialTree,
};

use super::line_layout::snapped;
use super::{Item, MeasureRequest, Plan, Task};
use crate::layout::{LayoutPass, Length};
use crate::tree::Slot;
use crate::units;

/// The container's id for taffy. Its children are numbered from 0.
pub(super) const CONTAINER: NodeId = NodeId::new(u64::MAX);

/// Implements [`TraversePartialTree`] for a container with `$count` children.
macro_rules! numbered_children {
    ($type:ty, |$this:ident| $count:expr) => {
        impl TraversePartialTree for $type {
            type ChildIter<'a>
                = std::iter::Map<std::ops::Range<usize>, fn(usize) -> NodeId>
            where
                Self: 'a;

            fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
                (0..self.child_count(parent)).map(NodeId::from)
            }

            fn child_count(&self, parent: NodeId) -> usize {
                let $this = self;
                if parent == CONTAINER { $count } else { 0 }
            }

            fn get_child_id(&self, _: NodeId, index: usize) -> NodeId {
                index.into()
            }
        }
    };
}

pub(super) use numbered_children;

pub(super) fn input(task: Task, [width, height]: [Option<f32>; 2]) -> LayoutInput {
    let unknown = if task == Task::Measure(MeasureRequest::MinContentWidth) {
        AvailableSpace::MinContent
    } else {
        AvailableSpace::MaxContent
    };
    let known = Size { width, height };
    LayoutInput {
        run_mode: if matches!(task, Task::Arrange(_)) { RunMode::PerformLayout } else { RunMode::ComputeSize },
        sizing_mode: SizingMode::InherentSize,
        axis: if width.is_some() { RequestedAxis::Both } else { RequestedAxis::Horizontal },
        known_dimensions: known,
        parent_size: known,
        available_space: Size {
            width: width.map_or(unknown, AvailableSpace::Definite),
            height: height.map_or(AvailableSpace::MaxContent, AvailableSpace::Definite),
        },
        ..LayoutInput::HIDDEN
    }
}

pub(super) fn justification(justify: Justify) -> AlignContent {
    // What overflows does so at the end, where it can be scrolled to.
    match justify {
        Justify::Start => AlignContent::START,
        Justify::Center => AlignContent::SAFE_CENTER,
        Justify::End => AlignContent::SAFE_END,
        Justify::SpaceBetween => AlignContent::SPACE_BETWEEN,
        Justify::SpaceAround => AlignContent::SPACE_AROUND,
        Justify::SpaceEvenly => AlignContent::SPACE_EVENLY,
    }
}

fn alignment(align: Alignment) -> Option<AlignItems> {
    match align {
        Alignment::Auto => None,
        Alignment::Start => Some(AlignItems::START),
        Alignment::Center => Some(AlignItems::CENTER),
        Alignment::End => Some(AlignItems::END),
        Alignment::Stretch => Some(AlignItems::STRETCH),
    }
}

impl LayoutPass<'_> {
    pub(super) fn stack(&mut self, plan: &Plan, task: Task) -> Vec2 {
        let is_row = plan.fields.layout == Flow::HStack;
        let [along, across] = [plan.gap, plan.line_gap].map(LengthPercentage::length);
        let style = Style {
            flex_direction: if is_row { FlexDirection::Row } else { FlexDirection::Column },
            flex_wrap: if plan.fields.wrap { FlexWrap::Wrap } else { FlexWrap::NoWrap },
            gap: if is_row { Size { width: along, height: across } } else { Size { width: across, height: along } },
            align_items: alignment(plan.fields.align).unwrap_or(if is_row {
                AlignItems::CENTER
            } else {
                AlignItems::STRETCH
            }),
            align_content: if plan.fields.wrap { AlignContent::START } else { AlignContent::NORMAL },
            justify_content: justification(plan.fields.justify),
            ..Style::DEFAULT
        };
        let known = task.inner(plan.padding);
        let axis = usize::from(!is_row);
        // A scroll view's items keep their length, since there is no end to the room.
        let scrolls = self.scrolls(plan.slot, axis);
        let is_squeezed = matches!(task, Task::Measure(MeasureRequest::MinHeightAt(_)));
        let is_measured = known[axis].is_none();
        let mut stack = Stack { pass: self, plan, style: &style, axis, is_measured, scrolls, is_squeezed };
        let Size { width, height } = taffy::compute_flexbox_layout(&mut stack, CONTAINER, input(task, known)).size;
        Vec2::new(width, height).map(units::widen)
    }
}

struct Stack<'a, 'pass> {
    pass: &'a mut LayoutPass<'pass>,
    plan: &'a Plan,
    style: &'a Style,
    /// The one that it runs along.
    axis: usize,
    /// Whether its length is to come from its items.
    is_measured: bool,
    scrolls: bool,
    /// Whether the task is to find how short it can be.
    is_squeezed: bool,
}

impl Stack<'_, '_> {
    fn item(&self, slot: Slot) -> Item {
        let mut item = self.pass.item_of(slot);
        // A share of the length takes the place of a set height.
        if self.is_squeezed && self.axis == 1 && item.fill > 0.0 && self.pass.scrolls(slot, 1) {
            item.axes[1].size = Length::Auto;
        }
        item
    }

    fn content_height(&mut self, slot: Slot, item: &Item, width: f32, input: &LayoutInput) -> f32 {
        let is_row = self.axis == 0;
        let gives_way = self.is_squeezed && (is_row || item.fill > 0.0 || item.can_shrink);
        if gives_way || input.available_space.height == AvailableSpace::MinContent {
            self.pass.measure(slot, MeasureRequest::MinHeightAt(width))
        } else if let Some(room) = input.parent_size.height.filter(|_| is_row) {
            self.pass.fitted_height(slot, width, room)
        } else {
            self.pass.measure(slot, MeasureRequest::HeightAt(width))
        }
    }
}

numbered_children!(Stack<'_, '_>, |stack| stack.plan.items.len());

impl LayoutPartialTree for Stack<'_, '_> {
    type CoreContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type CustomIdent = String;

    fn get_core_container_style(&self, _: NodeId) -> &Style {
        self.style
    }

    fn set_unrounded_layout(&mut self, item: NodeId, layout: &taffy::Layout) {
        let rect =
            snapped(Vec2::new(layout.location.x, layout.location.y), Vec2::new(layout.size.width, layout.size.height));
        self.pass.set_item_rect(self.plan, self.plan.items[usize::from(item)], rect.min(), rect.size());
    }

    fn compute_child_layout(&mut self, item: NodeId, input: LayoutInput) -> LayoutOutput {
        let slot = self.plan.items[usize::from(item)];
        let mut item = self.item(slot);
        if input.sizing_mode == SizingMode::ContentSize {
            // Its limits across the stack still hold, since they decide where its lines break.
            item.axes[self.axis].size = Length::Auto;
            (item.min[self.axis], item.max[self.axis]) = (0.0, f32::INFINITY);
        }
        let width = input.known_dimensions.width.or(item.set_size(0, input.parent_size.width)).unwrap_or_else(|| {
            let content = match input.available_space.width {
                AvailableSpace::Definite(room) => self.pass.fitted_width(slot, room),
                AvailableSpace::MinContent => self.pass.measure(slot, MeasureRequest::MinContentWidth),
                AvailableSpace::MaxContent => self.pass.measure(slot, MeasureRequest::MaxContentWidth),
            };
            item.limited(0, content)
        });
        let height = input.known_dimensions.height.unwrap_or_else(|| match input.axis {
            RequestedAxis::Horizontal => 0.0,
            _ => (item.set_size(1, input.parent_size.height))
                .unwrap_or_else(|| item.limited(1, self.content_height(slot, &item, width, &input))),
        });
        LayoutOutput::from_outer_size(Size { width, height })
    }
}

impl LayoutFlexboxContainer for Stack<'_, '_> {
    type FlexboxContainerStyle<'a>
        = &'a Style
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = FlexItem
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, _: NodeId) -> &Style {
        self.style
    }

    fn get_flexbox_child_style(&self, item: NodeId) -> FlexItem {
        let item = self.item(self.plan.items[usize::from(item)]);
        let fills = item.fill > 0.0 && !self.is_measured;
        let shrinks = !self.scrolls && item.is_auto(self.axis) && (self.axis == 0 || item.can_shrink);
        FlexItem { item, axis: self.axis, fills, shrinks }
    }
}

struct FlexItem {
    item: Item,
    axis: usize,
    fills: bool,
    shrinks: bool,
}

fn both<T>(side: impl Fn(usize) -> T) -> Size<T> {
    Size { width: side(0), height: side(1) }
}

impl CoreStyle for FlexItem {
    type CustomIdent = String;

    fn size(&self) -> Size<Dimension> {
        both(|axis| match self.item.axes[axis].size {
            Length::Auto => Dimension::auto(),
            Length::Fraction(fraction) => Dimension::percent(fraction),
            Length::Pixels(length) => Dimension::length(units::truncate(length)),
        })
    }

    fn min_size(&self) -> Size<LengthPercentageAuto> {
        // Only what can be made smaller needs its content to set a floor, and asking for that is not free.
        let needs_floor = (self.fills || self.shrinks) && !self.item.can_shrink;
        both(|axis| match self.item.min[axis] {
            0.0 if needs_floor && axis == self.axis => LengthPercentageAuto::auto(),
            min => LengthPercentageAuto::length(min),
        })
    }

    fn max_size(&self) -> Size<LengthPercentageAuto> {
        both(|axis| match self.item.max[axis] {
            f32::INFINITY => LengthPercentageAuto::auto(),
            max => LengthPercentageAuto::length(max),
        })
    }
}

impl FlexboxItemStyle for FlexItem {
    fn flex_basis(&self) -> Dimension {
        if self.fills { Dimension::length(0.0) } else { Dimension::auto() }
    }

    /// Shares that add up to less than 1 would leave room unused.
    fn flex_grow(&self) -> f32 {
        if self.fills { self.item.fill * 1024.0 } else { 0.0 }
    }

    fn flex_shrink(&self) -> f32 {
        f32::from(self.shrinks)
    }

    fn align_self(&self) -> Option<AlignItems> {
        alignment(self.item.align)
    }
}
