//! Virtual lists. A row is made as it comes into sight and destroyed as it leaves, so none can show another's state.

use std::ops::Range;

use hudlight_core::accesskit::{Node, Role};
use hudlight_core::geometry::{Insets, Rect};
use hudlight_core::model::UIScroll;
use hudlight_core::widget::{PartPlacement, SyncCx, Widget, WidgetCx, WidgetFlags};
use hudlight_core::{Element, Severity, SmolStr, component};

component! {
    /// A scroll view of rows that are all alike. Only those in sight exist, so their number costs nothing.
    UIList: Widget {
        /// How many rows there are.
        count: u32 = 0, in 0.0..=1e15 => WIDGET;
        /// The name of the template that each is made from.
        template: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The height of each.
        row_height: f32 = 40.0, in POSITIVE => WIDGET;
        /// How many stand side by side, sharing the width.
        columns: u32 = 1, in 0.0..=1000.0 => WIDGET;
        /// Between them.
        gap: f32 = 0.0, in POSITIVE => WIDGET;
        /// Around them all.
        padding: Insets = Insets::ZERO, in POSITIVE, from impl Into<Insets> => WIDGET;
    }
}

/// However small rows are, no more than this many exist in one list.
const MAX_ROWS: u32 = 10_000;

impl UIList {
    fn pitch(&self) -> f64 {
        f64::from(self.row_height + self.gap).max(1.0)
    }

    fn top_of(&self, row: u32) -> f64 {
        f64::from(self.padding.top) + f64::from(row / self.columns.max(1)) * self.pitch()
    }

    /// The height of all its rows, with the padding.
    pub(crate) fn height(&self) -> f64 {
        let last = self.count.checked_sub(1);
        last.map_or(0.0, |last| self.top_of(last) + f64::from(self.row_height + self.padding.bottom))
    }

    /// The scroll offset nearest to `offset` at which a view of this `height` shows `row`.
    pub fn offset_showing(&self, row: u32, offset: f64, height: f64) -> f64 {
        let bottom = self.top_of(row) + f64::from(self.row_height + self.padding.bottom);
        offset.max(bottom - height).min(self.top_of(row) - f64::from(self.padding.top))
    }

    /// The rows that a view of this `height` shows at `offset`, and one line more each way for focus to move to.
    fn rows_near(&self, offset: f64, height: f64) -> Range<u32> {
        let top = offset - f64::from(self.padding.top);
        let first_of_line = |line: f64| (line as u32).saturating_mul(self.columns.max(1)).min(self.count);
        first_of_line(top / self.pitch() - 1.0)..first_of_line((top + height) / self.pitch() + 2.0)
    }

    /// Makes the rows that are near the view of the widget that `cx` is for, destroys the others, and places them.
    pub(crate) fn fit_rows(&self, cx: &mut dyn SyncCx, make: impl Fn(&mut dyn SyncCx, u32) -> Option<Element>) {
        let Some(layout) = cx.layout(cx.entity()) else { return };
        let offset = cx.get::<UIScroll>(cx.entity()).map_or(0.0, |scroll| scroll.y);
        let mut near = self.rows_near(offset, layout.size.y.into());
        if near.len() > MAX_ROWS as usize {
            near.end = near.start + MAX_ROWS;
            let fault = format!("over {MAX_ROWS} of its rows are in sight at once, and the rest are left out");
            cx.report(Severity::Error, fault);
        }

        let mut rows = cx.rows();
        rows.retain(|&(number, row)| {
            let is_kept = near.contains(&number) || (number < self.count && cx.is_in_use(row));
            if !is_kept {
                cx.remove(row);
            }
            is_kept
        });
        // Those that go before the rows that exist are made backwards, so that each is a new first child.
        let (kept, lowest) = (rows.len(), rows.first().map_or(near.start, |row| row.0).clamp(near.start, near.end));
        for number in (near.start..lowest).rev().chain(lowest..near.end) {
            if rows[..kept].binary_search_by_key(&number, |row| row.0).is_err() {
                let Some(row) = cx.spawn_row(number, &mut |cx| make(cx, number)) else { break };
                rows.push((number, row));
            }
        }

        // Whole pixels, so that text does not shimmer.
        let (columns, scrolled) = (self.columns.max(1), (offset * layout.density).round() / layout.density);
        let step = ((layout.size.x - self.padding.sum().x + self.gap) / columns as f32).max(self.gap);
        for (number, row) in rows {
            let x = self.padding.left + step * (number % columns) as f32;
            let y = (self.top_of(number) - scrolled).clamp(-1e6, 1e6) as f32;
            cx.style_part(row, PartPlacement::Exact(Rect { x, y, w: step - self.gap, h: self.row_height }).into());
        }
    }
}

/// Destroys all the rows of the widget that `cx` is for.
pub(crate) fn clear_rows(cx: &mut dyn SyncCx) {
    for (_, row) in cx.rows() {
        cx.remove(row);
    }
}

impl Widget for UIList {
    /// The template that its rows were made from.
    type State = SmolStr;

    const FLAGS: WidgetFlags = WidgetFlags::VIRTUAL_SCROLL.union(WidgetFlags::HAS_BOX);

    fn sync(&mut self, made_from: &mut SmolStr, cx: &mut dyn SyncCx) {
        cx.modify(cx.entity(), |_: &mut UIScroll| {});
        cx.set_content_height(self.height());
        if std::mem::replace(made_from, self.template.clone()) != self.template {
            clear_rows(cx);
        }
    }

    fn after_scroll(&self, _: &mut SmolStr, cx: &mut dyn SyncCx) {
        self.fit_rows(cx, |cx, _| cx.copy_template(&self.template));
    }

    fn accessibility(&self, _: &SmolStr, cx: &dyn WidgetCx, node: &mut Node) {
        if !cx.flags(cx.entity()).contains(WidgetFlags::CONTROL) {
            node.set_role(Role::List);
            node.set_size_of_set(self.count as usize);
        }
    }

    fn check(&self, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {
        if let Err(fault) = cx.template(&self.template) {
            report(Severity::Error, fault.to_string());
        }
        if cx.node().h <= 0.0 && !cx.is_sized_from_outside(cx.entity()) {
            report(Severity::Warning, "a list needs an h, or it shows no rows".into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_rows_in_sight_and_a_line_each_way_are_near() {
        let list = UIList::default().count(1_000_000).row_height(40.0).columns(2);
        assert_eq!(list.rows_near(4000.0, 100.0), 198..208);
        assert_eq!(list.rows_near(0.0, 100.0), 0..8);
    }

    #[test]
    fn showing_a_row_scrolls_as_little_as_it_can() {
        let list = UIList::default().count(100).row_height(40.0);
        assert_eq!([0, 11, 20].map(|row| list.offset_showing(row, 400.0, 200.0)), [0.0, 400.0, 640.0]);
    }
}
