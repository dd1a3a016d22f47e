//! A dropdown's open list: a virtual list whose rows are its owner's options.

use std::cmp::Reverse;

use hudlight_core::accesskit::{Action, ActionData, Node, Role};
use hudlight_core::geometry::Insets;
use hudlight_core::model::{
    Anchor, Color, Kind, Overflow, StateLook, TextAlign, UILayoutItem, UINode, UIScroll, UIStates, UITextStyle,
};
use hudlight_core::widget::{EventCx, States, SyncCx, Widget, WidgetCx, WidgetFlags, WidgetStyle};
use hudlight_core::{Element, Entity, SmolStr, component};

use super::UIDropdown;
use crate::list::{Rows, UIList, clear_rows};
use crate::theme::fill_label;

component! {
    /// The popup of an open dropdown, which is its parent.
    OptionList: Widget {
        /// How many options there are.
        count: u32 = 0, in 0.0..=1e15 => WIDGET;
        /// The height of each.
        row_height: f32 = 0.0 => WIDGET;
        /// Between them.
        gap: f32 = 0.0 => WIDGET;
        /// Around them all.
        padding: Insets = Insets::ZERO => WIDGET;
        /// The option that activating would choose.
        highlighted: u32 = 0, in 0.0..=1e15 => WIDGET;
        /// Changes when the options may read differently.
        revision: u32 = 0 => WIDGET;
    }
}

component! {
    /// One row of an [`OptionList`].
    OptionRow: Widget {
        /// Whether it is the dropdown's value.
        is_selected: bool = false => WIDGET;
        /// Whether activating would choose it.
        is_highlighted: bool = false => WIDGET;
    }
}

pub(super) fn highlighted(cx: &dyn WidgetCx, list: Entity) -> u32 {
    cx.get::<OptionList>(list).map_or(0, |list| list.highlighted)
}

pub(super) fn highlight(cx: &mut dyn SyncCx, list: Entity, option: u32) {
    cx.modify(list, |list: &mut OptionList| list.highlighted = option);
}

pub(super) fn highlight_and_show(cx: &mut dyn SyncCx, list: Entity, option: u32) {
    highlight(cx, list, option);
    if let Some((grid, layout)) = cx.get(list).map(OptionList::grid).zip(cx.layout(list)) {
        cx.modify(list, |scroll: &mut UIScroll| scroll.y = grid.offset_showing(option, scroll.y, layout.size.y.into()));
    }
}

/// The option of `list` that `element` is, or is in.
pub(super) fn option_at(cx: &dyn WidgetCx, list: Entity, element: Entity) -> Option<u32> {
    let mut above = std::iter::successors(Some(element), |inner| cx.parent(*inner));
    let row = above.find(|row| cx.parent(*row) == Some(list))?;
    cx.get::<OptionRow>(row).and_then(|_| cx.row_of(row))
}

/// The dropdown whose list `cx` is for.
fn owner(cx: &dyn WidgetCx) -> Option<(Entity, UIDropdown)> {
    let owner = cx.parent(cx.entity())?;
    Some((owner, cx.get::<UIDropdown>(owner)?.clone()))
}

impl OptionList {
    /// How its rows are arranged.
    pub(super) fn grid(&self) -> UIList {
        UIList::default().count(self.count).row_height(self.row_height).gap(self.gap).padding(self.padding)
    }

    fn make_row(&self, cx: &mut dyn SyncCx, index: u32) -> Option<Element> {
        let (owner, dropdown) = owner(cx)?;
        let mut element = if dropdown.option_template.is_empty() {
            let UINode { font, font_size, font_weight, color, .. } = cx.get::<UINode>(owner)?.clone();
            let row = UINode::styled("widget-option").at(Anchor::Center, 0.0, 0.0).text_align(TextAlign::Left);
            let checked = StateLook::default().color(dropdown.accent.mix(Color::WHITE, 0.25));
            let style = UITextStyle::default().overflow(Overflow::Ellipsis).padding([0.0, 8.0].into());
            let node = UINode { font, font_size, font_weight, color, ..row };
            Element::new("", node).with(UIStates::default().checked(checked)).with(style)
        } else {
            cx.copy_template(&dropdown.option_template)?
        };
        element.for_each_mut(&mut |element| element.name = SmolStr::default());
        element.components.node.as_mut()?.kind = Kind::Button;
        fill_label(&mut element, &dropdown.option_text(cx, owner, index)?);
        Some(element.with(OptionRow::default().is_selected(dropdown.selected == index)))
    }

    fn mark_highlighted_row(&self, cx: &mut dyn SyncCx) {
        for (number, row) in cx.rows() {
            cx.modify(row, |row: &mut OptionRow| row.is_highlighted = number == self.highlighted);
            if number == self.highlighted {
                cx.set_active_descendant(Some(row));
            }
        }
    }

    /// How wide the list must be for its longest option. A row that exists shows how the rest are set.
    fn width_for_options(cx: &mut dyn SyncCx) -> Option<f32> {
        /// Shaping every option of a vast list would stall the frame, so only the longest are tried.
        const MAX_MEASURED: usize = 256;
        let (list, (owner, dropdown)) = (cx.entity(), owner(cx)?);
        let (label, text_width) = cx.rows().into_iter().find_map(|(number, row)| {
            let text = dropdown.option_text(cx, owner, number)?;
            let label = cx.subtree(row).into_iter().find(|inner| cx.shown_text(*inner) == Some(&text))?;
            Some((label, cx.text_layout(label)?.max_content_width()))
        })?;
        let (bounds, layout) = (cx.bounds_in(label, Some(list)), cx.layout(list)?);
        let (before, after) = (bounds.x, layout.size.x - bounds.max().x);
        // A label that fits its text says nothing of the room that the row keeps after it.
        let fits_text = f64::from(bounds.w - text_width).abs() * layout.density < 1.0;
        let around = if fits_text { 2.0 * before.min(after).max(0.0) } else { before + after };

        let mut options: Vec<_> =
            (0..dropdown.count()).filter_map(|index| dropdown.option_text(cx, owner, index)).collect();
        if options.len() > MAX_MEASURED {
            options.select_nth_unstable_by_key(MAX_MEASURED, |text| Reverse(text.len()));
            options.truncate(MAX_MEASURED);
        }
        Some(options.iter().filter_map(|text| cx.measure_text(label, text)).fold(0.0, f32::max) + around)
    }
}

/// How far a list has caught up with its fields.
#[derive(Default)]
pub struct Progress {
    /// The revision that its rows were made for.
    revision: Option<u32>,
    /// Whether it has been scrolled to the option that it opened with.
    is_scrolled: bool,
}

impl Widget for OptionList {
    type State = Progress;

    const FLAGS: WidgetFlags = WidgetFlags::VIRTUAL_SCROLL.union(WidgetFlags::HAS_BOX).union(WidgetFlags::UNSAVED);

    fn sync(&mut self, progress: &mut Progress, cx: &mut dyn SyncCx) {
        cx.set_content_height(Rows::default().height(&self.grid()));
        if progress.revision.replace(self.revision) != Some(self.revision) {
            clear_rows(cx);
            cx.observe_layout(true);
        }
        self.mark_highlighted_row(cx);
    }

    fn after_scroll(&self, _: &mut Progress, cx: &mut dyn SyncCx) {
        Rows::default().fit(&self.grid(), cx, |cx, index| self.make_row(cx, index), |_| 0.0);
        self.mark_highlighted_row(cx);
    }

    fn after_layout(&self, progress: &mut Progress, cx: &mut dyn EventCx) {
        let list = cx.entity();
        if cx.layout(list).is_none() {
            return;
        }
        if let Some(width) = Self::width_for_options(cx) {
            cx.modify(list, |item: &mut UILayoutItem| item.min_w = item.min_w.max(width.ceil()));
        }
        if !std::mem::replace(&mut progress.is_scrolled, true) {
            highlight_and_show(cx, list, self.highlighted);
        }
        cx.observe_layout(false);
    }

    fn accessibility(&self, _: &Progress, _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::ListBox);
        node.set_size_of_set(self.count as usize);
    }
}

impl Widget for OptionRow {
    type State = ();

    const FLAGS: WidgetFlags = WidgetFlags::UNSAVED;

    /// The highlight follows both the mouse and keys, so it stands in for hover and for focus.
    fn style(&self, (): &(), _: &dyn WidgetCx, style: &mut WidgetStyle) {
        style.states_on.set(States::CHECKED, self.is_selected);
        style.states_on.set(States::FOCUSED | States::HOVERED, self.is_highlighted);
        style.states_off.set(States::HOVERED, !self.is_highlighted);
    }

    fn accessibility(&self, (): &(), _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::ListBoxOption);
        node.set_selected(self.is_selected);
    }

    fn access_action(&mut self, (): &mut (), cx: &mut dyn EventCx, action: Action, _: Option<&ActionData>) -> bool {
        let place = cx.parent(cx.entity()).zip(cx.row_of(cx.entity()));
        let Some((list, option)) = place.filter(|_| action == Action::Focus) else { return false };
        highlight_and_show(cx, list, option);
        true
    }
}
