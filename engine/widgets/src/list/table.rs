//! Tables: a virtual list under a header, whose columns sort the rows and can be resized.

use std::sync::Arc;

use hudlight_core::accesskit::{Node, Role, SortDirection};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::geometry::{Insets, Rect};
use hudlight_core::input::Cursor;
use hudlight_core::model::{
    Alignment, Anchor, Flow, Kind, Overflow, PartRole, RowHeight, TextAlign, TextVAlign, UIContainer, UINode, UIRepeat,
    UITextStyle,
};
use hudlight_core::widget::{
    EventCx, Icon, PartPlacement, States, SyncCx, Widget, WidgetCx, WidgetFlags, WidgetStyle, WidgetValue,
};
use hudlight_core::{Element, Severity, SmolStr, component};

use super::{Rows, UIList, wanted_row};
use crate::handle::{Handle, dragged_by};
use crate::theme::{ARROW, em, label_like, part, shape};

component! {
    /// One column of a [`UITable`].
    TableColumn: Record {
        /// What its header says.
        title: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The path in each item that it sorts by. With none, it does not sort.
        key: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// Its share of the table's width, against the other columns' shares.
        width: f32 = 100.0, in ABOVE_ZERO;
        /// The narrowest that the player can make it, in px.
        min_width: f32 = 40.0, in POSITIVE;
        /// Where its title sits.
        align: TextAlign = TextAlign::Left;
    }
}

component! {
    /// A virtual list with a header. The children of its row's template are the cells, one for each column.
    UITable: Widget {
        /// Its columns, in order. Resizing changes their widths.
        columns: Arc<[TableColumn]> = Arc::default(), from impl Into<Arc<[TableColumn]>>;
        /// How many rows there are.
        count: u32 = 0, in 0.0..=1e15 => WIDGET;
        /// The name of the template that each is made from.
        template: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The height of each, or `"auto"` for each to fit its content.
        row_height: RowHeight = RowHeight::Px(32.0), in POSITIVE, from impl Into<RowHeight> => WIDGET;
        /// The height of the header.
        header_height: f32 = 34.0, in POSITIVE;
        /// At each side of each cell.
        cell_padding: f32 = 10.0, in POSITIVE;
        /// The key of the column that it is sorted by. Its value is this, after a `-` if it is descending.
        sort_by: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// Whether the greatest comes first.
        descending: bool = false;
        /// Whether the player can move the lines between columns.
        resizable: bool = true;
    }
}

component! {
    /// The header of one column of the table that it is in.
    ColumnHeader: Widget {
        /// Whether the table is sorted by its column, and if so, whether descending.
        is_descending: Option<bool> = None => WIDGET;
    }
}

component! {
    /// Goes on each row of a table.
    TableRow: Widget {}
}

const DIVIDER_WIDTH: f32 = 12.0;

#[derive(Default)]
pub struct TableState {
    rows: Rows,
    /// The columns as they were when the drag of a divider began.
    dragged_from: Option<Arc<[TableColumn]>>,
    /// What the rows that exist have been given, so that scrolling need not look at them.
    cells: Option<UIContainer>,
}

impl TableColumn {
    /// A column that sorts by `key`.
    pub fn new(title: impl Into<SmolStr>, key: impl Into<SmolStr>, width: f32) -> Self {
        Self::default().title(title).key(key).width(width)
    }
}

impl UITable {
    fn list(&self) -> UIList {
        let padding = Insets::new(self.header_height, 0.0, 0.0, 0.0);
        UIList::default().count(self.count).template(self.template.clone()).row_height(self.row_height).padding(padding)
    }

    /// How many px there are to each unit of a column's share.
    fn px_per_share(&self, cx: &dyn WidgetCx) -> f32 {
        let shares: f32 = self.columns.iter().map(|column| column.width).sum();
        cx.layout(cx.entity()).unwrap_or_default().size.x / shares.max(1e-4)
    }

    /// The columns' widths are in px, since a share would make way for a long cell, and the rows would not line up.
    fn cells(&self, px_per_share: f32) -> UIContainer {
        let inside = |column: &TableColumn| (column.width * px_per_share - 2.0 * self.cell_padding).max(1.01);
        UIContainer::default()
            .layout(Flow::Grid)
            .column_widths(self.columns.iter().map(inside).collect::<Vec<_>>())
            .gap(2.0 * self.cell_padding)
            .row_height(self.row_height.px().unwrap_or(0.0))
            .padding([
                if self.row_height == RowHeight::Auto { self.cell_padding / 2.0 } else { 0.0 },
                self.cell_padding,
            ])
            .align(Alignment::Center)
            .justify_items(Alignment::Stretch)
    }

    fn make_row(&self, cx: &mut dyn SyncCx, cells: &UIContainer) -> Option<Element> {
        let mut row = cx.copy_template(&self.template)?;
        for Element { components, .. } in &mut row.children {
            if components.node.as_ref().is_some_and(|node| node.kind == Kind::Text && !node.wrap) {
                let style = components.get_or_default::<UITextStyle>();
                if style.overflow == Overflow::Visible {
                    style.overflow = Overflow::Ellipsis;
                }
            }
        }
        Some(row.with(cells.clone()).with(TableRow::default()))
    }

    fn header_of(&self, cx: &dyn WidgetCx, column: &TableColumn) -> Element {
        let is_descending = (!column.key.is_empty() && column.key == self.sort_by).then_some(self.descending);
        let (size, is_at_end) = (em(cx.node()) * 0.6, column.align == TextAlign::Right);
        let arrow = UINode::sprite(ARROW.id)
            .at(if is_at_end { Anchor::Left } else { Anchor::Right }, self.cell_padding, 0.0)
            .size(size, size)
            .tint(cx.node().color)
            .rotation(if self.descending { 0.0 } else { 180.0 })
            .visible(is_descending.is_some());
        let title = label_like(cx.node(), "widget-column", cx.translate(cx.entity(), &column.title, &column.title));
        let mut padding = Insets::from([0.0, self.cell_padding]);
        *(if is_at_end { &mut padding.left } else { &mut padding.right }) += is_descending.map_or(0.0, |_| size);
        part("column", title.text_align(column.align).text_v_align(TextVAlign::Middle))
            .with(UITextStyle::default().overflow(Overflow::Ellipsis).padding(padding))
            .with(ColumnHeader::default().is_descending(is_descending))
            .child(Element::new("", arrow))
    }

    fn place_header(&self, cx: &mut dyn SyncCx, px_per_share: f32) {
        let (headers, dividers, mut x) = (cx.parts(&"column".into()), cx.parts(&"divider".into()), 0.0);
        for (index, column) in self.columns.iter().enumerate() {
            let cell = Rect { x, y: 0.0, w: column.width * px_per_share, h: self.header_height };
            x += cell.w;
            // It is shorter than a header, so that focus which comes up from the rows goes to one of those.
            let line = Rect { x: x - DIVIDER_WIDTH / 2.0, y: cell.h * 0.1, w: DIVIDER_WIDTH, h: cell.h * 0.8 };
            for (part, rect) in [(headers.get(index), cell), (dividers.get(index), line)] {
                if let Some(part) = part {
                    cx.style_part(*part, PartPlacement::Exact(rect).into());
                }
            }
        }
    }

    /// Moves the line after the column at `index` by some px, from where it was in `from`. Only its two neighbours change.
    fn resize(&mut self, from: &[TableColumn], index: usize, by: f32, px_per_share: f32) {
        let mut columns = from.to_vec();
        let Some([before, after]) = columns.get_mut(index..index + 2).filter(|_| px_per_share > 0.0) else { return };
        let spare = |column: &TableColumn| (column.width - column.min_width.max(1.0) / px_per_share).max(0.0);
        let by = (by / px_per_share).clamp(-spare(before), spare(after));
        before.width += by;
        after.width -= by;
        self.columns = columns.into();
    }
}

impl Widget for UITable {
    type State = TableState;

    const FLAGS: WidgetFlags = UIList::FLAGS.union(WidgetFlags::HAS_VALUE);
    const ICONS: &[Icon] = &[ARROW];

    fn default_class(&self, _: &UINode) -> &'static str {
        "widget-table"
    }

    fn default_parts(&self, _: &TableState, cx: &dyn WidgetCx) -> Vec<Element> {
        let mut header =
            part("header", shape("widget-table-header", Anchor::TopLeft, 0.0, [1.0, self.header_height]).z(1e5));
        for (index, column) in self.columns.iter().enumerate() {
            header.children.push(self.header_of(cx, column));
            if self.resizable && index + 1 < self.columns.len() {
                let line = Element::new("", shape("widget-divider", Anchor::Center, 0.0, [2.0, 0.75]));
                let strip = UINode::label("").z(1.0).accessible_label(format!("Resize {}", column.title));
                header.children.push(part("divider", strip).with(Handle::default().edges([1.0, 0.0])).child(line));
            }
        }
        Vec::from_iter((self.header_height > 1.0).then_some(header))
    }

    fn sync(&mut self, state: &mut TableState, cx: &mut dyn SyncCx) {
        state.rows.sync(&self.list(), cx);
        state.cells = None;
        if cx.get::<UIRepeat>(cx.entity()).is_some() && !self.sort_by.is_empty() {
            cx.modify(cx.entity(), |repeat: &mut UIRepeat| {
                repeat.sort_by = self.sort_by.clone();
                repeat.descending = self.descending;
            });
        }
    }

    fn after_scroll(&self, state: &mut TableState, cx: &mut dyn SyncCx) {
        let px_per_share = self.px_per_share(cx);
        let cells = self.cells(px_per_share);
        if state.cells.as_ref() != Some(&cells) {
            self.place_header(cx, px_per_share);
            for (_, row) in cx.rows() {
                cx.modify(row, |own: &mut UIContainer| own.clone_from(&cells));
            }
        }
        let cells = state.cells.insert(cells);
        state.rows.fit(&self.list(), cx, |cx, _| self.make_row(cx, cells), |_| 0.0);
    }

    fn after_layout(&self, state: &mut TableState, cx: &mut dyn EventCx) {
        state.rows.measure(&self.list(), cx);
    }

    fn event(&mut self, state: &mut TableState, cx: &mut dyn EventCx, event: &mut UiEvent) {
        if let Some(row) = wanted_row(event) {
            return state.rows.scroll_to(&self.list(), cx, row);
        }
        let index_among =
            |role: &str| cx.parts(&PartRole::from(role)).iter().position(|part| Some(*part) == event.part);
        match event.kind {
            UiEventKind::Clicked => {
                if let Some(column) =
                    index_among("column").and_then(|index| self.columns.get(index)).filter(|it| !it.key.is_empty())
                {
                    self.descending = column.key == self.sort_by && !self.descending;
                    self.sort_by = column.key.clone();
                }
            }
            UiEventKind::DragStarted => state.dragged_from = index_among("divider").map(|_| self.columns.clone()),
            UiEventKind::DragMoved => {
                if let Some((index, from)) = index_among("divider").zip(state.dragged_from.as_ref()) {
                    let onward = if event.part.is_some_and(|part| cx.is_mirrored(part)) { -1.0 } else { 1.0 };
                    self.resize(
                        from,
                        index,
                        dragged_by(cx, Some(cx.entity()), event).x * onward,
                        self.px_per_share(cx),
                    );
                }
            }
            _ => {}
        }
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(format!("{}{}", if self.descending { "-" } else { "" }, self.sort_by).into())
    }

    fn set_value(&mut self, value: &WidgetValue) -> bool {
        let Some(text) = value.as_text() else { return false };
        self.descending = text.starts_with('-');
        self.sort_by = text.trim_start_matches('-').into();
        true
    }

    fn accessibility(&self, _: &TableState, _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::Table);
        node.set_row_count(self.count as usize);
        node.set_column_count(self.columns.len());
    }

    fn check(&self, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {
        self.list().check(cx, report);
        let cells = cx.template(&self.template).map_or(0, |row| row.children.len());
        if cells > 0 && cells != self.columns.len() {
            report(
                Severity::Warning,
                format!("it has {} columns, and the template of its rows has {cells} cells", self.columns.len()),
            );
        }
    }
}

impl Widget for ColumnHeader {
    type State = ();

    const FLAGS: WidgetFlags = WidgetFlags::CONTROL.union(WidgetFlags::FOCUSABLE).union(WidgetFlags::UNSAVED);

    fn style(&self, (): &(), _: &dyn WidgetCx, style: &mut WidgetStyle) {
        style.states_on.set(States::CHECKED, self.is_descending.is_some());
        style.cursor = Some(Cursor::Pointer);
    }

    fn accessibility(&self, (): &(), _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::ColumnHeader);
        if let Some(is_descending) = self.is_descending {
            node.set_sort_direction(if is_descending { SortDirection::Descending } else { SortDirection::Ascending });
        }
    }
}

impl Widget for TableRow {
    type State = ();

    const FLAGS: WidgetFlags = WidgetFlags::UNSAVED;

    fn accessibility(&self, (): &(), cx: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::Row);
        node.set_row_index(cx.row_of(cx.entity()).unwrap_or_default() as usize);
    }
}
