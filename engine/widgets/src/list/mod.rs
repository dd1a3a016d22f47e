//! Virtual lists, and the table and the tree that are built on them.

mod heights;
mod rows;
mod table;
mod tree;

use hudlight_core::accesskit::{Node, Role};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::geometry::Insets;
use hudlight_core::model::RowHeight;
use hudlight_core::widget::{EventCx, SyncCx, Widget, WidgetCx, WidgetFlags};
use hudlight_core::{Severity, SmolStr, component};

pub(crate) use rows::{Rows, clear_rows};
pub use table::{TableColumn, UITable};
pub use tree::UITree;

component! {
    /// A scroll view of rows that are made from one template. Only those in sight exist, so their number costs nothing.
    UIList: Widget {
        /// How many rows there are.
        count: u32 = 0, in 0.0..=1e15 => WIDGET;
        /// The name of the template that each is made from.
        template: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The height of each, or `"auto"` for each to fit its content.
        row_height: RowHeight = RowHeight::Px(40.0), in POSITIVE, from impl Into<RowHeight> => WIDGET;
        /// How many stand side by side, sharing the width.
        columns: u32 = 1, in 0.0..=1000.0 => WIDGET;
        /// Between them.
        gap: f32 = 0.0, in POSITIVE => WIDGET;
        /// Around them all.
        padding: Insets = Insets::ZERO, in POSITIVE, from impl Into<Insets> => WIDGET;
    }
}

impl UIList {
    /// For rows of a set height: the scroll offset nearest to `offset` at which a view of this `height` shows `row`.
    pub fn offset_showing(&self, row: u32, offset: f64, height: f64) -> f64 {
        Rows::default().offset_showing(self, row, offset, height)
    }
}

/// The row that `Ui::scroll_to_row` asks for, if this is its event.
fn wanted_row(event: &UiEvent) -> Option<u32> {
    event.row.filter(|_| event.kind == UiEventKind::Command && event.part.is_none())
}

impl Widget for UIList {
    type State = Rows;

    const FLAGS: WidgetFlags = WidgetFlags::VIRTUAL_SCROLL.union(WidgetFlags::HAS_BOX);

    fn sync(&mut self, rows: &mut Rows, cx: &mut dyn SyncCx) {
        rows.sync(self, cx);
    }

    fn after_scroll(&self, rows: &mut Rows, cx: &mut dyn SyncCx) {
        rows.fit(self, cx, |cx, _| cx.copy_template(&self.template), |_| 0.0);
    }

    fn after_layout(&self, rows: &mut Rows, cx: &mut dyn EventCx) {
        rows.measure(self, cx);
    }

    fn event(&mut self, rows: &mut Rows, cx: &mut dyn EventCx, event: &mut UiEvent) {
        if let Some(row) = wanted_row(event) {
            rows.scroll_to(self, cx, row);
        }
    }

    fn accessibility(&self, _: &Rows, cx: &dyn WidgetCx, node: &mut Node) {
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
