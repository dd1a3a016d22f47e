//! Grids. No item spans cells, so only the widest in a column can matter to it: taffy sizes the columns over one stand-in
//! for each, and a grid of any length costs it one row.

use glam::Vec2;
use hudlight_core::model::{Alignment, Justify};
use taffy::style_helpers::{auto, fr, length};
use taffy::{
    AvailableSpace, GridTemplateComponent, LayoutGridContainer, LayoutInput, LayoutOutput, LayoutPartialTree,
    LengthPercentage, NodeId, Size, Style, TrackSizingFunction, TraversePartialTree,
};

use super::adapter::{CONTAINER, input, justification, numbered_children};
use super::{Item, MeasureRequest, Plan, Task};
use crate::layout::{Align, LayoutPass, Length};
use crate::tree::Slot;
use crate::units;

impl LayoutPass<'_> {
    pub(super) fn grid(&mut self, plan: &Plan, task: Task) -> Vec2 {
        let room = task.inner(plan.padding);
        let (columns, width) = self.columns(plan, task, room[0]);
        if room[0].is_none() {
            return Vec2::new(width, 0.0);
        }

        let row_height = (plan.fields.row_height > 0.0).then(|| plan.context.length(plan.fields.row_height));
        let max_heights = if row_height.is_none() { self.max_row_heights(plan, task, &columns) } else { Vec::new() };
        let (mut top, mut sizes) = (0.0, Vec::with_capacity(columns.len()));
        for (index, row) in plan.items.chunks(columns.len()).enumerate() {
            sizes.clear();
            for (&slot, &(_, room)) in row.iter().zip(&columns) {
                let item = self.item_of(slot);
                let width = self.width_in_cell(plan, task, slot, room);
                let is_stretched = row_height.is_some() && item.is_auto(1) && placing(plan, &item).is_none();
                sizes.push(Vec2::new(
                    width,
                    if is_stretched { 0.0 } else { self.item_height(slot, &item, row_height, width) },
                ));
            }
            let height = row_height.unwrap_or_else(|| sizes.iter().map(|size| size.y).fold(0.0, f32::max));
            let height = max_heights.get(index).map_or(height, |max| height.min(*max));
            for ((&slot, &(left, width)), &(mut size)) in
                row.iter().zip(&columns).zip(&sizes).filter(|_| room[1].is_some())
            {
                let item = self.item_of(slot);
                let align = placing(plan, &item);
                size.y = item.set_size(1, Some(height)).unwrap_or(if align.is_none() {
                    item.limited(1, height)
                } else {
                    size.y
                });
                let inset = (Vec2::new(width, height) - size).map(|spare| align.unwrap_or(Align::Start).place(spare));
                self.set_item_rect(plan, slot, Vec2::new(left, top) + inset, size);
            }
            top += height + plan.line_gap;
        }
        Vec2::new(width, (top - plan.line_gap).max(0.0))
    }

    #[inline]
    fn width_in_cell(&mut self, plan: &Plan, task: Task, slot: Slot, room: f32) -> f32 {
        let item = self.item_of(slot);
        match placing(plan, &item) {
            None if item.is_auto(0) => item.limited(0, room),
            _ => self.item_width(slot, &item, Some(room), task),
        }
    }

    /// How tall each row may be, or nothing if none can give way. As with CSS's `auto` tracks, each has the least that its
    /// items need, and the rows with scroll views share the room that is left.
    fn max_row_heights(&mut self, plan: &Plan, task: Task, columns: &[(f32, f32)]) -> Vec<f32> {
        let room = match task {
            Task::Measure(MeasureRequest::MinHeightAt(_)) => Some(0.0),
            _ => task.inner(plan.padding)[1].filter(|_| !self.scrolls(plan.slot, 1)),
        };
        let Some(room) = room.filter(|_| plan.items.iter().any(|slot| self.can_shrink_height(*slot))) else {
            return Vec::new();
        };
        let least_and_full = |row: &[Slot]| {
            let heights = row.iter().zip(columns).map(|(&slot, &(_, room))| {
                let (item, width) = (self.item_of(slot), self.width_in_cell(plan, task, slot, room));
                let max_content = self.item_height(slot, &item, None, width);
                let is_fraction = matches!(item.axes[1].size, Length::Fraction(_));
                let follows_row = is_fraction || (item.is_auto(1) && placing(plan, &item).is_none());
                let min_content = if follows_row {
                    item.limited(1, self.measure(slot, MeasureRequest::MinHeightAt(width)))
                } else {
                    max_content
                };
                Vec2::new(min_content, max_content)
            });
            heights.fold(Vec2::ZERO, Vec2::max).to_array()
        };
        let rows: Vec<_> = plan.items.chunks(columns.len()).map(least_and_full).collect();
        let mut spare =
            room + plan.line_gap - rows.iter().map(|[min_content, _]| min_content + plan.line_gap).sum::<f32>();
        let mut wants: Vec<_> = rows.iter().map(|[min_content, max_content]| max_content - min_content).collect();
        wants.sort_unstable_by(f32::total_cmp);
        // A row that wants less than an equal share leaves more for the others.
        for (index, want) in wants.iter().enumerate() {
            let share = spare.max(0.0) / (wants.len() - index) as f32;
            if *want > share {
                return rows.iter().map(|[min_content, _]| min_content + units::truncate(share)).collect();
            }
            spare -= want;
        }
        Vec::new()
    }

    /// Each column's left edge and width, and the width of them all.
    fn columns(&mut self, plan: &Plan, task: Task, room: Option<f32>) -> (Vec<(f32, f32)>, f32) {
        let widths = &plan.fields.column_widths[..];
        let count = match (plan.fields.columns, widths, room) {
            (0, &[width], Some(room)) if width > 1.0 => {
                ((room + plan.gap) / (plan.context.length(width) + plan.gap)) as usize
            }
            (0, ..) => widths.len(),
            (count, ..) => count as usize,
        };
        let count = count.clamp(1, 1000);
        let widths = || widths.iter().copied().chain(widths.is_empty().then_some(1.0)).cycle().take(count);
        let track = |width: f32| -> TrackSizingFunction {
            match width {
                0.0 => auto(),
                // Shares that add up to less than 1 would leave room unused.
                ..=1.0 => fr(width * 1024.0),
                _ => length(plan.context.length(width)),
            }
        };
        let style = Style {
            grid_template_columns: widths().map(|width| GridTemplateComponent::Single(track(width))).collect(),
            gap: Size { width: LengthPercentage::length(plan.gap), height: LengthPercentage::length(0.0) },
            justify_content: justification(if room.is_some() { plan.fields.justify } else { Justify::Start }),
            ..Style::DEFAULT
        };

        // Row by row, which is how the items lie in memory.
        let mut content = vec![[0.0_f32; 2]; count];
        let is_fitted: Vec<_> = widths().map(|width| width <= 1.0).collect();
        for row in plan.items.chunks(count).filter(|_| is_fitted.contains(&true)) {
            for ((&slot, widest), _) in
                row.iter().zip(&mut content).zip(&is_fitted).filter(|(_, is_fitted)| **is_fitted)
            {
                let item = self.item_of(slot);
                for (widest, request) in
                    widest.iter_mut().zip([MeasureRequest::MinContentWidth, MeasureRequest::MaxContentWidth])
                {
                    *widest = widest.max(self.item_width(slot, &item, None, Task::Measure(request)));
                }
            }
        }

        let mut row = Row { style, stand_in: Style::DEFAULT, content, columns: vec![(0.0, 0.0); count] };
        let task = if room.is_some() { Task::Arrange(Vec2::ZERO) } else { task };
        let width = taffy::compute_grid_layout(&mut row, CONTAINER, input(task, [room, None])).size.width;
        (row.columns, units::widen(width))
    }
}

/// Where an item sits in its cell, or `None` if it is stretched.
fn placing(plan: &Plan, item: &Item) -> Option<Align> {
    match if item.align == Alignment::Auto { plan.fields.align } else { item.align } {
        _ if item.fill > 0.0 => None,
        Alignment::Auto | Alignment::Stretch => None,
        Alignment::Start => Some(Align::Start),
        Alignment::Center => Some(Align::Center),
        Alignment::End => Some(Align::End),
    }
}

struct Row {
    style: Style,
    stand_in: Style,
    /// The min-content and max-content width of each column's content.
    content: Vec<[f32; 2]>,
    columns: Vec<(f32, f32)>,
}

numbered_children!(Row, |row| row.content.len());

impl LayoutPartialTree for Row {
    type CoreContainerStyle<'a> = &'a Style;
    type CustomIdent = String;

    fn get_core_container_style(&self, node: NodeId) -> &Style {
        if node == CONTAINER { &self.style } else { &self.stand_in }
    }

    fn set_unrounded_layout(&mut self, column: NodeId, layout: &taffy::Layout) {
        let [left, right] = [layout.location.x, layout.location.x + layout.size.width].map(units::nearest);
        self.columns[usize::from(column)] = (left, right - left);
    }

    fn compute_child_layout(&mut self, column: NodeId, input: LayoutInput) -> LayoutOutput {
        let [min_content, max_content] = self.content[usize::from(column)];
        let content = if input.available_space.width == AvailableSpace::MinContent { min_content } else { max_content };
        LayoutOutput::from_outer_size(Size { width: input.known_dimensions.width.unwrap_or(content), height: 0.0 })
    }
}

impl LayoutGridContainer for Row {
    type GridContainerStyle<'a> = &'a Style;
    type GridItemStyle<'a> = &'a Style;

    fn get_grid_container_style(&self, _: NodeId) -> &Style {
        &self.style
    }

    fn get_grid_child_style(&self, _: NodeId) -> &Style {
        &self.stand_in
    }
}
