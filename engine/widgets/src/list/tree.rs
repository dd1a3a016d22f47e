//! Trees: a virtual list whose rows open to show those inside them.

use std::sync::Arc;

use hudlight_core::accesskit::{Action, ActionData, Node, Role};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::geometry::Insets;
use hudlight_core::input::Navigation;
use hudlight_core::model::{Anchor, RowHeight, UINavigation, UINode, UIPart};
use hudlight_core::widget::{EventCx, Icon, OutlineItem, SyncCx, Widget, WidgetCx, WidgetFlags};
use hudlight_core::{Element, Entity, Severity, SmolStr, component};
use rustc_hash::FxHashMap;

use super::rows::row_around;
use super::{Rows, UIList, wanted_row};
use crate::elements::command;
use crate::theme::{ARROW, part};

component! {
    /// A virtual list of rows that open and close. Its rows come from a `UIRepeat` that names `children`, or else from `depths`.
    UITree: Widget {
        /// Without a repeat: how many rows each row is inside. A row's children come straight after it.
        depths: Arc<[u32]> = Arc::default(), from impl Into<Arc<[u32]>> => WIDGET;
        /// How many rows there are, open or not. A repeat or `depths` sets it.
        count: u32 = 0, in 0.0..=1e15 => WIDGET;
        /// The name of the template that each is made from.
        template: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The height of each, or `"auto"` for each to fit its content.
        row_height: RowHeight = RowHeight::Px(32.0), in POSITIVE, from impl Into<RowHeight> => WIDGET;
        /// How far in each level starts.
        indent: f32 = 20.0, in POSITIVE => WIDGET;
        /// How many levels start open.
        open_depth: u32 = 0 => WIDGET;
        /// Around all the rows.
        padding: Insets = Insets::ZERO, in POSITIVE, from impl Into<Insets> => WIDGET;
    }
}

component! {
    /// Goes on each row of a tree.
    TreeItem: Widget {
        /// How many rows it is inside.
        depth: u32 = 0 => WIDGET;
        /// `None` if it has no children.
        is_open: Option<bool> = None;
    }
}

/// The room before each row for the arrow that opens it.
const EXPANDER_WIDTH: f32 = 28.0;

#[derive(Default)]
pub struct TreeState {
    rows: Rows,
    items: Arc<[OutlineItem]>,
    /// The `depths` and the `open_depth` that the rows were last listed for.
    listed_for: Option<(Arc<[u32]>, u32)>,
    /// Whether each item that the player has toggled is open, by its id.
    toggled: FxHashMap<u64, bool>,
}

impl UITree {
    fn list(&self) -> UIList {
        UIList::default()
            .count(self.count)
            .template(self.template.clone())
            .row_height(self.row_height)
            .padding(self.padding)
    }

    fn item(&self, state: &TreeState, number: u32) -> TreeItem {
        let Some(own) = state.items.get(number as usize) else { return TreeItem::default() };
        let has_children = state.items.get(number as usize + 1).is_some_and(|next| next.depth > own.depth);
        TreeItem::default().depth(own.depth).is_open(has_children.then(|| self.is_open(state, own)))
    }

    fn is_open(&self, state: &TreeState, item: &OutlineItem) -> bool {
        state.toggled.get(&item.id).copied().unwrap_or(item.depth < self.open_depth)
    }

    /// Works out which rows show.
    fn list_rows(&self, state: &mut TreeState) {
        let (mut shown, mut deepest) = (Vec::new(), u32::MAX);
        for (number, item) in (0..).zip(&*state.items) {
            if item.depth <= deepest {
                shown.push(number);
                deepest = if self.is_open(state, item) { u32::MAX } else { item.depth };
            }
        }
        state.rows.show_only(shown);
    }

    /// Returns whether that changed anything.
    fn set_open(
        &self,
        state: &mut TreeState,
        cx: &mut dyn EventCx,
        (number, row): (u32, Entity),
        is_open: bool,
    ) -> bool {
        if self.item(state, number).is_open != Some(!is_open) {
            return false;
        }
        state.toggled.insert(state.items[number as usize].id, is_open);
        self.list_rows(state);
        cx.invalidate(cx.entity());
        let mut toggled = cx.new_event(UiEventKind::Toggled, row, None);
        toggled.value = Some(is_open.into());
        cx.emit(toggled);
        true
    }

    fn open_around(&self, state: &mut TreeState, number: u32) {
        let Some(mut depth) = state.items.get(number as usize).map(|item| item.depth) else { return };
        for item in state.items[..number as usize].iter().rev() {
            if item.depth < depth {
                depth = item.depth;
                state.toggled.insert(item.id, true);
            }
        }
        self.list_rows(state);
    }
}

impl Widget for UITree {
    type State = TreeState;

    const FLAGS: WidgetFlags = UIList::FLAGS;

    fn sync(&mut self, state: &mut TreeState, cx: &mut dyn SyncCx) {
        let settings = Some((self.depths.clone(), self.open_depth));
        let has_new_settings =
            std::mem::replace(&mut state.listed_for, settings) != Some((self.depths.clone(), self.open_depth));
        let items = match cx.outline() {
            Some(outline) => {
                Some(Arc::clone(outline)).filter(|new| has_new_settings || !Arc::ptr_eq(new, &state.items))
            }
            None => {
                let count = if self.depths.is_empty() { self.count as usize } else { self.depths.len() };
                let item =
                    |index| OutlineItem { depth: self.depths.get(index).copied().unwrap_or(0), id: index as u64 };
                (has_new_settings || count != state.items.len()).then(|| (0..count.min(MAX_ITEMS)).map(item).collect())
            }
        };
        if let Some(items) = items {
            state.items = items;
            self.list_rows(state);
        }
        self.count = state.items.len() as u32;
        state.rows.sync(&self.list(), cx);
        for (number, row) in cx.rows() {
            cx.modify(row, |item: &mut TreeItem| *item = self.item(state, number));
        }
    }

    fn after_scroll(&self, state: &mut TreeState, cx: &mut dyn SyncCx) {
        let make = |cx: &mut dyn SyncCx, number| Some(cx.copy_template(&self.template)?.with(self.item(state, number)));
        let indent = |number: u32| EXPANDER_WIDTH + self.indent * state.items[number as usize].depth as f32;
        state.rows.fit(&self.list(), cx, make, indent);
    }

    fn after_layout(&self, state: &mut TreeState, cx: &mut dyn EventCx) {
        state.rows.measure(&self.list(), cx);
    }

    fn event(&mut self, state: &mut TreeState, cx: &mut dyn EventCx, event: &mut UiEvent) {
        if let Some(number) = wanted_row(event) {
            self.open_around(state, number);
            cx.invalidate(cx.entity());
            return state.rows.scroll_to(&self.list(), cx, number);
        }
        if !matches!(
            event.kind,
            UiEventKind::Clicked | UiEventKind::DoubleClick | UiEventKind::Navigate | UiEventKind::Command
        ) {
            return;
        }
        let origin = if event.kind == UiEventKind::Command { event.source } else { event.part };
        let Some((number, row)) = origin.and_then(|origin| row_around(cx, origin)) else { return };
        let is_on_expander =
            event.part.is_some_and(|part| cx.get::<UIPart>(part).is_some_and(|it| it.role.word() == "expander"));
        let (is_on_row, toggled) = (event.part == Some(row), self.item(state, number).is_open == Some(false));
        let is_open = match (event.kind, event.navigation) {
            (UiEventKind::Clicked, _) if is_on_expander || (is_on_row && event.pointer.is_none()) => toggled,
            (UiEventKind::DoubleClick, _) if is_on_row => toggled,
            (UiEventKind::Navigate, Some(Navigation::Right)) if is_on_row => !cx.is_mirrored(row),
            (UiEventKind::Navigate, Some(Navigation::Left)) if is_on_row => cx.is_mirrored(row),
            (UiEventKind::Command, _) => event.value == Some(true.into()),
            _ => return,
        };
        if self.set_open(state, cx, (number, row), is_open) && event.kind == UiEventKind::Navigate {
            event.prevent_default();
        }
    }

    fn accessibility(&self, _: &TreeState, _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::Tree);
    }

    fn check(&self, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {
        self.list().check(cx, report);
    }
}

/// A tree keeps a little for each row, open or not.
const MAX_ITEMS: usize = 10_000_000;

impl Widget for TreeItem {
    type State = ();

    const FLAGS: WidgetFlags =
        WidgetFlags::CONTROL.union(WidgetFlags::FOCUSABLE).union(WidgetFlags::HAS_PARTS).union(WidgetFlags::UNSAVED);
    const ICONS: &[Icon] = &[ARROW];

    /// Its node's text is its label, as on any element.
    fn node_defaults(&self, _: &UINode, defaults: UINode) -> UINode {
        defaults
    }

    fn default_parts(&self, (): &(), cx: &dyn WidgetCx) -> Vec<Element> {
        let Some(is_open) = self.is_open else { return Vec::new() };
        let closed = if cx.is_mirrored(cx.entity()) { 90.0 } else { -90.0 };
        let arrow = UINode::sprite(ARROW.id).size(12.0, 12.0).tint(cx.node().color).rotation(if is_open {
            0.0
        } else {
            closed
        });
        let button = UINode::button("").opacity(0.0).at(Anchor::Left, -EXPANDER_WIDTH, 0.0).size(EXPANDER_WIDTH, 1.0);
        let button = button.accessible_label(if is_open { "Collapse" } else { "Expand" });
        vec![part("expander", button).with(UINavigation::default().focusable(false)).child(Element::new("", arrow))]
    }

    fn accessibility(&self, (): &(), _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::TreeItem);
        node.set_level(self.depth as usize);
        if let Some(is_open) = self.is_open {
            node.set_expanded(is_open);
            node.add_action(if is_open { Action::Collapse } else { Action::Expand });
        }
    }

    fn access_action(&mut self, (): &mut (), cx: &mut dyn EventCx, action: Action, _: Option<&ActionData>) -> bool {
        let tree = cx.parent(cx.entity()).filter(|_| matches!(action, Action::Expand | Action::Collapse));
        tree.inspect(|tree| command(cx, *tree, action == Action::Expand, None)).is_some()
    }
}
