//! Grids in which some items cover several cells. They are placed in order, each in the first free cells after the last, as
//! with CSS's `grid-auto-flow: row`.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec2;
use hudlight_core::geometry::Rect;
use taffy::style_helpers::{line, span};
use taffy::{Line, Style};

use super::grid::Columns;
use super::{MeasureRequest, Plan, Task};
use crate::layout::LayoutPass;
use crate::units;

/// The cells that an item covers.
#[derive(Debug, PartialEq)]
struct Area {
    columns: Range<usize>,
    rows: Range<usize>,
}

/// An item that is wider than the grid covers a whole row.
fn auto_place(spans: impl Iterator<Item = [u16; 2]>, count: usize) -> Vec<Area> {
    // For each column, the row after the last that is taken. No item goes before an earlier one, so no gap is ever filled.
    let (mut free_from, mut row, mut column) = (vec![0; count], 0, 0);
    let place = |[across, down]: [u16; 2]| {
        let across = usize::from(across).min(count);
        loop {
            let Some(cells) = free_from.get_mut(column..column + across) else {
                row = (row + 1).max(free_from.iter().copied().min().unwrap_or(0));
                column = 0;
                continue;
            };
            if let Some(taken) = cells.iter().rposition(|free_from| *free_from > row) {
                column += taken + 1;
                continue;
            }
            let area = Area { columns: column..column + across, rows: row..row + usize::from(down) };
            cells.fill(area.rows.end);
            column += across;
            return area;
        }
    };
    spans.map(place).collect()
}

/// The heights of rows that fit what is in them, as CSS sizes `auto` tracks. What an item needs beyond its rows goes to those of
/// them that are still empty, or else to all.
fn fit_rows(mut items: Vec<(Range<usize>, f32)>, gap: f32) -> Vec<f32> {
    let mut heights = vec![None::<f32>; items.iter().map(|(rows, _)| rows.end).max().unwrap_or(0)];
    items.sort_by_key(|(rows, _)| rows.len());
    for alike in items.chunk_by(|one, other| one.0.len() == other.0.len()) {
        let mut grown = Vec::new();
        for (rows, height) in alike {
            let own = &heights[rows.clone()];
            let lacking = (height - own.iter().flatten().sum::<f32>() - gap * (own.len() - 1) as f32).max(0.0);
            let empty = own.iter().filter(|height| height.is_none()).count();
            let share = units::truncate(lacking / if empty > 0 { empty } else { own.len() } as f32);
            let growing = rows.clone().zip(own).filter(|(_, height)| empty == 0 || height.is_none());
            grown.extend(growing.map(|(row, height)| (row, height.unwrap_or(0.0) + share)));
        }
        for (row, height) in grown {
            heights[row] = Some(heights[row].unwrap_or(0.0).max(height));
        }
    }
    heights.into_iter().map(Option::unwrap_or_default).collect()
}

fn covering(columns: Range<usize>) -> Style {
    let grid_column = Line { start: line(columns.start as i16 + 1), end: span(columns.len() as u16) };
    Style { grid_column, grid_row: Line { start: line(1), end: span(1) }, ..Style::DEFAULT }
}

impl LayoutPass<'_> {
    pub(super) fn grid_with_spans(&mut self, plan: &Plan, task: Task) -> Vec2 {
        let room = task.inner(plan.padding);
        let widths = plan.column_widths(room[0]);
        let areas = auto_place(plan.items.iter().map(|slot| self.item_of(*slot).spans), widths.len());
        let (columns, width) = self.columns_over(plan, &areas, &widths, task);
        if room[0].is_none() {
            return Vec2::new(width, 0.0);
        }

        let across = |area: &Area| {
            let ((left, _), (last, width)) = (columns[area.columns.start], columns[area.columns.end - 1]);
            (left, last + width - left)
        };
        let mut sizes = Vec::with_capacity(areas.len());
        for (&slot, area) in plan.items.iter().zip(&areas) {
            let width = self.width_in_cell(plan, slot, across(area).1);
            sizes.push(Vec2::new(width, self.item_height(slot, &self.item_of(slot), None, width)));
        }
        let mut heights =
            fit_rows(areas.iter().zip(&sizes).map(|(area, size)| (area.rows.clone(), size.y)).collect(), plan.line_gap);
        if let Some(height) = plan.row_height() {
            heights.fill(height);
        }
        let mut tops = vec![0.0];
        for (row, height) in heights.iter().enumerate() {
            tops.push(tops[row] + height + plan.line_gap);
        }
        for ((&slot, area), size) in plan.items.iter().zip(&areas).zip(sizes).filter(|_| room[1].is_some()) {
            let ((x, w), y) = (across(area), tops[area.rows.start]);
            let rect = self.box_in_cell(plan, slot, size, Rect { x, y, w, h: tops[area.rows.end] - plan.line_gap - y });
            self.set_item_rect(plan, slot, rect.min(), rect.size());
        }
        Vec2::new(width, (tops[heights.len()] - plan.line_gap).max(0.0))
    }

    fn columns_over(&mut self, plan: &Plan, areas: &[Area], widths: &[f32], task: Task) -> (Columns, f32) {
        let mut widest = BTreeMap::<_, [f32; 2]>::new();
        for (&slot, Area { columns, .. }) in plan.items.iter().zip(areas) {
            let (item, widest) = (self.item_of(slot), widest.entry((columns.start, columns.end)).or_default());
            for (widest, request) in
                widest.iter_mut().zip([MeasureRequest::MinContentWidth, MeasureRequest::MaxContentWidth])
            {
                *widest = widest.max(self.item_width(slot, &item, None, Task::Measure(request)));
            }
        }
        let places = widest.keys().map(|(start, end)| covering(*start..*end));
        let content = widest.values().copied();
        plan.size_columns(widths, (content.collect(), places.collect()), task, task.inner(plan.padding)[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_items_share_a_cell_and_none_goes_before_an_earlier_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (count, spans) =
                (random.usize(1..7), (0..20).map(|_| [random.u16(1..5), random.u16(1..4)]).collect::<Vec<_>>());
            let areas = auto_place(spans.into_iter(), count);
            let mut taken = std::collections::HashSet::new();
            for Area { columns, rows } in &areas {
                assert!(columns.end <= count);
                assert!(rows.clone().all(|row| columns.clone().all(|column| taken.insert((row, column)))));
            }
            assert!(areas.is_sorted_by_key(|area| (area.rows.start, area.columns.start)));
        }
    }

    #[test]
    fn a_tall_item_grows_its_empty_rows_first() {
        assert_eq!(fit_rows(vec![(0..2, 100.0), (0..1, 30.0)], 10.0), [30.0, 60.0]);
        assert_eq!(fit_rows(vec![(0..2, 100.0), (0..1, 30.0), (1..2, 20.0)], 10.0), [50.0, 40.0]);
    }
}
