//! Grids. Only the widest item in a column can matter to it, so taffy sizes the columns over one stand-in for each, and one for
//! each run of columns that items span. A grid of any length costs it one row.

use glam::Vec2;
use hudlight_core::geometry::Rect;
use hudlight_core::model::{Alignment, Justify};
use taffy::style_helpers::{auto, fr, length};
use taffy::{
    AvailableSpace, GridTemplateComponent, LayoutGridContainer, LayoutInput, LayoutOutput, LayoutPartialTree,
    LengthPercentage, NodeId, Size, Style, TrackSizingFunction, TraversePartialTree,
};

use super::adapter::{CONTAINER, input, justification, numbered_children};
use super::line_layout::Rects;
use super::{Item, MeasureRequest, Plan, Task};
use crate::layout::{Align, LayoutPass, Length};
use crate::tree::Slot;
use crate::units;

/// Each column's left edge and width.
pub(super) type Columns = Vec<(f32, f32)>;

impl LayoutPass<'_> {
    pub(super) fn grid(&mut self, plan: &Plan, task: Task) -> Vec2 {
        if plan.items.iter().any(|slot| self.item_of(*slot).spans != [1; 2]) {
            return self.grid_with_spans(plan, task);
        }
        let room = task.inner(plan.padding);
        let (columns, width) = self.columns(plan, &plan.items, task, room[0]);
        if room[0].is_none() {
            return Vec2::new(width, 0.0);
        }

        let max_heights =
            if plan.row_height().is_none() { self.max_row_heights(plan, task, &columns) } else { Vec::new() };
        let (mut top, mut rects) = (0.0, Rects::new());
        for (index, row) in plan.items.chunks(columns.len()).enumerate() {
            rects.clear();
            rects.extend(row.iter().map(|slot| (*slot, Rect::default())));
            let height =
                self.grid_row(plan, &columns, max_heights.get(index).copied().unwrap_or(f32::INFINITY), &mut rects);
            for (slot, rect) in rects.iter().filter(|_| room[1].is_some()) {
                self.set_item_rect(plan, *slot, rect.min() + Vec2::new(0.0, top), rect.size());
            }
            top += height + plan.line_gap;
        }
        Vec2::new(width, (top - plan.line_gap).max(0.0))
    }

    /// Gives the items of one row their boxes, from the row's top. Returns its height.
    pub(super) fn grid_row(&mut self, plan: &Plan, columns: &Columns, max_height: f32, row: &mut Rects) -> f32 {
        let row_height = plan.row_height();
        for ((slot, rect), &(_, room)) in row.iter_mut().zip(columns) {
            let item = self.item_of(*slot);
            let is_stretched = row_height.is_some() && item.is_auto(1) && placing(plan, &item, 1).is_none();
            rect.w = self.width_in_cell(plan, *slot, room);
            rect.h = if is_stretched { 0.0 } else { self.item_height(*slot, &item, row_height, rect.w) };
        }
        let height =
            row_height.unwrap_or_else(|| row.iter().map(|(_, rect)| rect.h).fold(0.0, f32::max)).min(max_height);
        for ((slot, rect), &(left, width)) in row.iter_mut().zip(columns) {
            *rect = self.box_in_cell(plan, *slot, rect.size(), Rect { x: left, y: 0.0, w: width, h: height });
        }
        height
    }

    /// Aligns an item in its cell. `size` has the height of its content, which a stretched one does not keep.
    #[inline]
    pub(super) fn box_in_cell(&self, plan: &Plan, slot: Slot, size: Vec2, cell: Rect) -> Rect {
        let item = self.item_of(slot);
        let [across, down] = [0, 1].map(|axis| placing(plan, &item, axis));
        let h = item.set_size(1, Some(cell.h)).unwrap_or(if down.is_none() { item.limited(1, cell.h) } else { size.y });
        let inset = |align: Option<Align>, spare| align.unwrap_or(Align::Start).place(spare);
        Rect { x: cell.x + inset(across, cell.w - size.x), y: cell.y + inset(down, cell.h - h), w: size.x, h }
    }

    #[inline]
    pub(super) fn width_in_cell(&mut self, plan: &Plan, slot: Slot, room: f32) -> f32 {
        let item = self.item_of(slot);
        match placing(plan, &item, 0) {
            None if item.is_auto(0) => item.limited(0, room),
            _ => self.item_width(slot, &item, Some(room), Task::Measure(MeasureRequest::MaxContentWidth)),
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
                let (item, width) = (self.item_of(slot), self.width_in_cell(plan, slot, room));
                let max_content = self.item_height(slot, &item, None, width);
                let is_fraction = matches!(item.axes[1].size, Length::Fraction(_));
                let follows_row = is_fraction || (item.is_auto(1) && placing(plan, &item, 1).is_none());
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

    /// The columns that `items` make, and the width of them all.
    pub(super) fn columns(&mut self, plan: &Plan, items: &[Slot], task: Task, room: Option<f32>) -> (Columns, f32) {
        let widths = plan.column_widths(room);
        let mut content = vec![[0.0_f32; 2]; widths.len()];
        // Row by row, which is how the items lie in memory.
        for row in items.chunks(widths.len()).filter(|_| widths.iter().any(|width| *width <= 1.0)) {
            for ((&slot, widest), _) in row.iter().zip(&mut content).zip(&widths).filter(|(_, width)| **width <= 1.0) {
                let item = self.item_of(slot);
                for (widest, request) in
                    widest.iter_mut().zip([MeasureRequest::MinContentWidth, MeasureRequest::MaxContentWidth])
                {
                    *widest = widest.max(self.item_width(slot, &item, None, Task::Measure(request)));
                }
            }
        }
        plan.size_columns(&widths, (content, Vec::new()), task, room)
    }
}

impl Plan {
    pub(super) fn row_height(&self) -> Option<f32> {
        (self.fields.row_height > 0.0).then(|| self.context.length(self.fields.row_height))
    }

    /// For each column, 0 if it fits its content, up to 1 for a share of the room, and otherwise its width.
    pub(super) fn column_widths(&self, room: Option<f32>) -> Vec<f32> {
        let widths = &self.fields.column_widths[..];
        let count = match (self.fields.columns, widths, room) {
            (0, &[width], Some(room)) if width > 1.0 => {
                ((room + self.gap) / (self.context.length(width) + self.gap)) as usize
            }
            (0, ..) => widths.len(),
            (count, ..) => count as usize,
        };
        widths.iter().copied().chain(widths.is_empty().then_some(1.0)).cycle().take(count.clamp(1, 1000)).collect()
    }

    /// The columns if no item widens one, and how wide an item's content can be without doing so. `None` if some column
    /// always fits its content.
    pub(super) fn columns_without_content(&self, room: f32) -> Option<(Columns, f32)> {
        let widths = Some(self.column_widths(Some(room))).filter(|widths| !widths.contains(&0.0))?;
        let (columns, _) = self.size_columns(
            &widths,
            (vec![[0.0; 2]; widths.len()], Vec::new()),
            Task::Arrange(Vec2::ZERO),
            Some(room),
        );
        let shares = columns.iter().zip(widths).filter(|(_, width)| *width <= 1.0);
        // A column's edges have been rounded, so it may be a little narrower than it looks.
        let narrowest = shares.map(|((_, width), _)| width - 1.0 / 64.0).fold(f32::INFINITY, f32::min);
        Some((columns, narrowest))
    }

    /// `content` has the min-content and max-content width of each stand-in, and `places` its columns. With no places, they
    /// fill the first row in order.
    pub(super) fn size_columns(
        &self,
        widths: &[f32],
        (content, places): (Vec<[f32; 2]>, Vec<Style>),
        task: Task,
        room: Option<f32>,
    ) -> (Columns, f32) {
        let track = |width: f32| -> TrackSizingFunction {
            match width {
                0.0 => auto(),
                // Shares that add up to less than 1 would leave room unused.
                ..=1.0 => fr(width * 1024.0),
                _ => length(self.context.length(width)),
            }
        };
        let style = Style {
            grid_template_columns: widths.iter().map(|width| GridTemplateComponent::Single(track(*width))).collect(),
            gap: Size { width: LengthPercentage::length(self.gap), height: LengthPercentage::length(0.0) },
            justify_content: justification(if room.is_some() { self.fields.justify } else { Justify::Start }),
            ..Style::DEFAULT
        };
        let mut row = Row { style, stand_in: Style::DEFAULT, places, content, columns: vec![(0.0, 0.0); widths.len()] };
        let task = if room.is_some() { Task::Arrange(Vec2::ZERO) } else { task };
        let width = taffy::compute_grid_layout(&mut row, CONTAINER, input(task, [room, None])).size.width;
        (row.columns, units::widen(width))
    }
}

/// Where an item sits in its cell along `axis`, or `None` if it is stretched.
#[inline]
fn placing(plan: &Plan, item: &Item, axis: usize) -> Option<Align> {
    let choices = match axis {
        0 => [item.justify_self, plan.fields.justify_items, item.align, plan.fields.align],
        _ => [item.align, plan.fields.align, Alignment::Auto, Alignment::Auto],
    };
    match choices.into_iter().find(|choice| *choice != Alignment::Auto).unwrap_or(Alignment::Auto) {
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
    places: Vec<Style>,
    content: Vec<[f32; 2]>,
    columns: Columns,
}

numbered_children!(Row, |row| row.content.len());

impl LayoutPartialTree for Row {
    type CoreContainerStyle<'a> = &'a Style;
    type CustomIdent = String;

    fn get_core_container_style(&self, node: NodeId) -> &Style {
        if node == CONTAINER { &self.style } else { self.get_grid_child_style(node) }
    }

    fn set_unrounded_layout(&mut self, _: NodeId, _: &taffy::Layout) {}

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

    fn get_grid_child_style(&self, child: NodeId) -> &Style {
        self.places.get(usize::from(child)).unwrap_or(&self.stand_in)
    }

    fn set_detailed_grid_info(&mut self, _: NodeId, grid: taffy::DetailedGridInfo<String>) {
        for (column, track) in self.columns.iter_mut().zip(grid.columns.positions) {
            let [left, right] = [track.start, track.end].map(units::nearest);
            *column = (left, right - left);
        }
    }
}
