//! What lists, tables, trees and a dropdown's options share. A row is made as it comes into sight and destroyed as it leaves, so
//! none can show another's state.

use std::ops::Range;

use hudlight_core::geometry::Rect;
use hudlight_core::model::{RowHeight, UIScroll};
use hudlight_core::widget::{PartPlacement, SyncCx, WidgetCx};
use hudlight_core::{Element, Entity, Severity, SmolStr, Vec2};

use super::UIList;
use super::heights::Heights;

/// However small rows are, no more than this many exist in one list.
const MAX_ROWS: u32 = 10_000;

/// What a virtual scroll view keeps of its rows. A row's position is its place among those that show, which is its number unless
/// some are left out.
#[derive(Default)]
pub struct Rows {
    /// The template that they were made from.
    made_from: SmolStr,
    heights: Heights,
    /// The numbers of the rows that show, in order, if not all do.
    shown: Option<Vec<u32>>,
    /// A position that is being scrolled to, while the heights around it become known.
    wanted: Option<u32>,
    layout_revision: Option<u64>,
}

fn offset(cx: &dyn WidgetCx) -> f64 {
    cx.get::<UIScroll>(cx.entity()).map_or(0.0, |scroll| scroll.y)
}

/// Destroys all the rows of the widget that `cx` is for.
pub(crate) fn clear_rows(cx: &mut dyn SyncCx) {
    for (_, row) in cx.rows() {
        cx.remove(row);
    }
}

/// The row of the widget that `cx` is for which `element` is in, or is.
pub(crate) fn row_around(cx: &dyn WidgetCx, element: Entity) -> Option<(u32, Entity)> {
    let mut above = std::iter::successors(Some(element), |inner| cx.parent(*inner));
    let child = above.find(|child| cx.parent(*child) == Some(cx.entity()))?;
    cx.rows().into_iter().find(|(_, row)| *row == child)
}

/// Where rows are.
impl Rows {
    fn count(&self, list: &UIList) -> u32 {
        self.shown.as_ref().map_or(list.count, |shown| shown.len() as u32)
    }

    fn position_of(&self, list: &UIList, number: u32) -> Option<u32> {
        match &self.shown {
            Some(shown) => shown.binary_search(&number).ok().map(|position| position as u32),
            None => (number < list.count).then_some(number),
        }
    }

    fn line_count(&self, list: &UIList) -> u32 {
        self.count(list).div_ceil(list.columns.max(1))
    }

    fn top_of(&self, list: &UIList, line: u32) -> f64 {
        let usual = list.row_height.px().unwrap_or(self.heights.estimate()).max(1.0 - list.gap);
        f64::from(list.padding.top) + self.heights.sum_before(line, usual) + f64::from(line) * f64::from(list.gap)
    }

    /// With the padding below it.
    fn bottom_of(&self, list: &UIList, line: u32) -> f64 {
        self.top_of(list, line.saturating_add(1)) + f64::from(list.padding.bottom - list.gap)
    }

    /// The last line that starts at or above `y`, or else the first.
    fn line_at(&self, list: &UIList, y: f64) -> u32 {
        let (mut low, mut high) = (0, self.line_count(list));
        while low + 1 < high {
            let middle = low.midpoint(high);
            *(if self.top_of(list, middle) <= y { &mut low } else { &mut high }) = middle;
        }
        low
    }

    /// The height of them all, with the padding.
    pub(crate) fn height(&self, list: &UIList) -> f64 {
        self.line_count(list).checked_sub(1).map_or(0.0, |last| self.bottom_of(list, last))
    }

    /// The scroll offset nearest to `offset` at which a view of this `height` shows the row at `position`.
    pub(crate) fn offset_showing(&self, list: &UIList, position: u32, offset: f64, height: f64) -> f64 {
        let line = position / list.columns.max(1);
        offset.max(self.bottom_of(list, line) - height).min(self.top_of(list, line) - f64::from(list.padding.top))
    }

    /// The positions that a view of this `height` shows at `offset`, and one line more each way for focus to move to.
    fn near(&self, list: &UIList, offset: f64, height: f64) -> Range<u32> {
        let first_of = |line: u32| line.saturating_mul(list.columns.max(1)).min(self.count(list));
        first_of(self.line_at(list, offset).saturating_sub(1))
            ..first_of(self.line_at(list, offset + height).saturating_add(2))
    }
}

/// What the widget's methods call.
impl Rows {
    /// Shows only the rows with these numbers, which are in order.
    pub(crate) fn show_only(&mut self, numbers: Vec<u32>) {
        let old = self.shown.take().unwrap_or_default();
        self.heights.forget_from(old.iter().zip(&numbers).take_while(|(old, new)| old == new).count() as u32);
        self.shown = Some(numbers);
    }

    /// For [`Widget::sync`](hudlight_core::widget::Widget::sync).
    pub(crate) fn sync(&mut self, list: &UIList, cx: &mut dyn SyncCx) {
        let is_remade = std::mem::replace(&mut self.made_from, list.template.clone()) != list.template;
        if is_remade {
            clear_rows(cx);
        }
        if is_remade || list.row_height != RowHeight::Auto {
            self.heights = Heights::default();
        }
        cx.modify(cx.entity(), |_: &mut UIScroll| {});
        cx.set_content_height(self.height(list));
        cx.observe_layout(list.row_height == RowHeight::Auto);
    }

    /// Scrolls as little as shows the row with this number, or the last if there are fewer.
    pub(crate) fn scroll_to(&mut self, list: &UIList, cx: &mut dyn SyncCx, number: u32) {
        let position = self.position_of(list, number).unwrap_or(self.count(list).saturating_sub(1));
        let height = cx.layout(cx.entity()).unwrap_or_default().size.y;
        let offset = self.offset_showing(list, position, offset(cx), height.into());
        cx.modify(cx.entity(), |scroll: &mut UIScroll| scroll.y = offset.max(0.0));
        self.wanted = (list.row_height == RowHeight::Auto).then_some(position);
        self.layout_revision = None;
    }

    /// Makes the rows that are near the view, destroys the others, and places them, each `indent` in from the start.
    pub(crate) fn fit(
        &self,
        list: &UIList,
        cx: &mut dyn SyncCx,
        make: impl Fn(&mut dyn SyncCx, u32) -> Option<Element>,
        indent: impl Fn(u32) -> f32,
    ) {
        let Some(layout) = cx.layout(cx.entity()) else { return };
        let mut near = self.near(list, offset(cx), layout.size.y.into());
        if near.len() > MAX_ROWS as usize {
            near.end = near.start + MAX_ROWS;
            cx.report(
                Severity::Error,
                format!("over {MAX_ROWS} of its rows are in sight at once, and the rest are left out"),
            );
        }

        let mut rows = Vec::new();
        for (number, row) in cx.rows() {
            match self.position_of(list, number).filter(|position| near.contains(position) || cx.is_in_use(row)) {
                Some(position) => rows.push((position, number, row)),
                None => cx.remove(row),
            }
        }
        // Those that go before the rows that exist are made backwards, so that each is a new first child.
        let (kept, lowest) = (rows.len(), rows.first().map_or(near.start, |row| row.0).clamp(near.start, near.end));
        for position in (near.start..lowest).rev().chain(lowest..near.end) {
            if rows[..kept].binary_search_by_key(&position, |row| row.0).is_err() {
                let number = self.shown.as_ref().map_or(position, |shown| shown[position as usize]);
                let Some(row) = cx.spawn_row(number, &mut |cx| make(cx, number)) else { break };
                rows.push((position, number, row));
            }
        }

        // Whole pixels, so that text does not shimmer.
        let scrolled = ((offset(cx) + f64::from(layout.overscroll.y)) * layout.density).round() / layout.density;
        let columns = list.columns.max(1);
        let step = ((layout.size.x - list.padding.sum().x + list.gap) / columns as f32).max(list.gap);
        for (position, number, row) in rows {
            let x = list.padding.left + step * (position % columns) as f32 + indent(number);
            let y = (self.top_of(list, position / columns) - scrolled).clamp(-1e6, 1e6) as f32;
            let w = step - list.gap - indent(number);
            let placement = match list.row_height {
                RowHeight::Px(h) => PartPlacement::Exact(Rect { x, y, w, h }),
                RowHeight::Auto => PartPlacement::At { corner: Vec2::new(x, y), width: Some(w) },
            };
            cx.style_part(row, placement.into());
        }
    }

    /// After a layout, takes in the heights of rows that fit their content. What the player is looking at stays where it is.
    pub(crate) fn measure(&mut self, list: &UIList, cx: &mut dyn SyncCx) {
        if self.layout_revision.replace(cx.layout_revision()) == Some(cx.layout_revision()) {
            return;
        }
        let Some(view) = cx.layout(cx.entity()).map(|layout| f64::from(layout.size.y)) else { return };
        let mut lines = self.line_heights(list, cx);
        lines.retain(|(line, height)| self.heights.get(*line).is_none_or(|old| (old - height).abs() > 0.01));
        if lines.is_empty() {
            self.wanted = None;
            return;
        }

        let offset = offset(cx);
        let in_sight = self.line_at(list, offset)..=self.line_at(list, offset + view);
        let anchor = in_sight.clone().find(|line| self.heights.get(*line).is_some());
        let has_jumped_to_end = anchor.is_none() && offset >= self.height(list) - view - 1.0;
        let anchor = anchor.unwrap_or(*in_sight.start());
        let before = self.top_of(list, anchor);
        for (line, height) in lines {
            self.heights.set(line, height);
        }
        self.wanted = self.wanted.or((has_jumped_to_end && offset > 0.0).then(|| self.count(list) - 1));
        // As in a browser, a view that is at its start stays there.
        let anchored = if offset > 0.0 { offset + self.top_of(list, anchor) - before } else { 0.0 };
        let new = self.wanted.map_or(anchored, |position| self.offset_showing(list, position, anchored, view));
        cx.modify(cx.entity(), |scroll: &mut UIScroll| scroll.y = new.max(0.0));
        cx.invalidate(cx.entity());
        self.layout_revision = None;
    }

    /// The height of the tallest row in each line that exists. A row that has no height yet is waiting to be filled in.
    fn line_heights(&self, list: &UIList, cx: &dyn WidgetCx) -> Vec<(u32, f32)> {
        let measure =
            |(number, row)| Some((self.position_of(list, number)? / list.columns.max(1), cx.layout(row)?.size.y));
        let mut lines: Vec<_> = cx.rows().into_iter().filter_map(measure).filter(|(_, height)| *height > 0.0).collect();
        lines.dedup_by(|next, first| {
            let is_same_line = next.0 == first.0;
            if is_same_line {
                first.1 = first.1.max(next.1);
            }
            is_same_line
        });
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_rows_in_sight_and_a_line_each_way_are_near() {
        let list = UIList::default().count(1_000_000).row_height(40.0).columns(2);
        assert_eq!(Rows::default().near(&list, 4000.0, 100.0), 198..208);
        assert_eq!(Rows::default().near(&list, 0.0, 100.0), 0..8);
    }

    #[test]
    fn showing_a_row_scrolls_as_little_as_it_can() {
        let list = UIList::default().count(100).row_height(40.0);
        assert_eq!([0, 11, 20].map(|row| list.offset_showing(row, 400.0, 200.0)), [0.0, 400.0, 640.0]);
    }
}
