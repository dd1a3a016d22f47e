//! Widgets. Each is a component, and a few functions that keep the element's text and parts true to it.
//!
//! A widget draws nothing itself. Its parts are ordinary elements that it places, so a skin is just other elements.

mod draft;
mod drag;
mod dropdown;
mod list;
mod looks;
mod parts;
mod popup;
mod scroll;
mod scroll_anchor;
mod soft_keyboard;
mod text_field;
mod text_keys;
mod tooltip;
mod values;

use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::Ui;
use crate::model::{Change, Has};
use crate::text::parse_markup;
use crate::tree::Slot;
use crate::{Navigation, UIDropdown};

#[derive(Default)]
pub(super) struct Widgets {
    /// Each widget's parts, its own and default ones alike.
    parts: FxHashMap<Slot, SmallVec<[Slot; 4]>>,
    /// Elements that are between states.
    transitions: FxHashSet<Slot>,
    /// How far each scroll view can go, in its own px.
    ranges: FxHashMap<Slot, [f64; 2]>,
    /// Scroll views that move by themselves, in their px per second.
    glides: FxHashMap<Slot, glam::Vec2>,
    /// What is to be scrolled into view once layout is known, and the steps that have been taken.
    pub to_reveal: Option<(Slot, u8)>,
    /// The template that each list's rows were made from, and those that exist, by number.
    rows: FxHashMap<Slot, (SmolStr, BTreeMap<u32, Slot>)>,
    row_numbers: FxHashMap<Slot, u32>,
    row_budget: list::RowBudget,
    pub anchoring: scroll_anchor::Anchoring,
    /// How often each list has been asked to refresh in this frame.
    refreshes: FxHashMap<Slot, u8>,
    pub open: Option<dropdown::Open>,
    tooltip: tooltip::Tooltip,
    pub drag: Option<drag::Drag>,
    pub editor: Option<text_field::Editor>,
    clipboard: text_keys::Clipboard,
    /// In CSS px.
    keyboard_height: f32,
    /// The bytes of all the texts that elements show in place of their own.
    pub shown_text_len: usize,
}

impl Widgets {
    pub fn waits_for_layout(&self) -> bool {
        self.to_reveal.is_some()
    }
}

impl Ui {
    /// Brings widgets up to date with their components.
    #[inline]
    pub(super) fn sync_widgets(&mut self) {
        self.tree.resolve_part_owners();
        if !self.tree.stale_widgets.is_empty() {
            while let Some((slot, change)) = self.tree.stale_widgets.pop() {
                self.sync_widget(slot, change);
                self.tree.resolve_part_owners();
            }
        }
    }

    fn sync_widget(&mut self, slot: Slot, change: Change) {
        if self.tree.entities[slot].is_none() {
            return;
        }
        if change.contains(Change::STRUCTURE) {
            self.fit_parts(slot);
        }
        self.sync_checkbox(slot);
        self.sync_slider(slot);
        self.sync_scroll(slot);
        self.sync_dropdown(slot);
        self.sync_editor(slot);
        self.sync_tooltip(slot);
        self.sync_text(slot);
    }

    /// Works out the words that an element shows in place of its own.
    fn sync_text(&mut self, slot: Slot) {
        let (mut spans, mut is_placeholder) = (None, false);
        let message = self.message(slot);
        let text = if self.tree.links[slot].has.contains(Has::TEXT_FIELD) {
            let text;
            (text, is_placeholder) = self.field_text(slot);
            Some(text)
        } else if let Some(dropdown) = self.tree.get::<UIDropdown>(slot) {
            let option = self.option_text(slot, dropdown.selected);
            is_placeholder = option.is_none();
            let text = option.unwrap_or_else(|| self.translated(slot, "placeholder", &dropdown.placeholder));
            Some(if text.is_empty() { " ".into() } else { text })
        } else {
            message.or_else(|| Some((self.filled_markup(slot)?, true))).map(|(text, is_markup)| {
                if !is_markup {
                    return text.into();
                }
                let (text, found) =
                    parse_markup(&text, |fault| self.problems.warn(Some(&self.tree.names[slot]), fault));
                spans = Some(found.into());
                text.into()
            })
        };
        self.widgets.shown_text_len -= self.shown_text_len(slot);
        self.tree.edit_costume(slot, |it| (it.text, it.spans, it.is_placeholder) = (text, spans, is_placeholder));
        self.widgets.shown_text_len += self.shown_text_len(slot);
    }

    /// How many bytes of the text that an element shows in place of its own count toward the limit on all texts.
    pub(super) fn shown_text_len(&self, slot: Slot) -> usize {
        self.tree
            .costume(slot)
            .and_then(|costume| costume.text.as_ref())
            .map_or(0, |text| text.len().saturating_sub(crate::text::UNCOUNTED_TEXT))
    }

    /// Does what depends on where boxes have come to be.
    #[inline]
    pub(super) fn follow_layout(&mut self) {
        while let Some((slot, change)) = self.layout.stale_scrolls.pop() {
            self.settle_scroll(slot, change.contains(Change::PAINT));
        }
        if self.tree.dirty.is_empty() {
            self.reveal();
            self.place_list_of_options();
            self.place_tooltip();
            self.place_ghost();
            self.place_caret();
        }
        if self.tree.dirty.is_empty() {
            self.clear_keyboard();
        }
    }

    pub(super) fn advance_widgets(&mut self, elapsed: Duration) {
        self.update_looks();
        self.catch_up_on_refreshes();
        self.advance_transitions(elapsed.as_secs_f32());
        self.glide(elapsed.as_secs_f32());
        self.scroll_under_drag(elapsed.as_secs_f32());
        self.notice_long_presses();
    }

    /// How soon a widget will change by itself.
    pub(super) fn next_widget_change(&self) -> Option<Duration> {
        let Widgets { transitions, glides, drag, refreshes, .. } = &self.widgets;
        let is_moving = !transitions.is_empty()
            || !glides.is_empty()
            || drag.as_ref().is_some_and(|drag| drag.is_scrolling)
            || refreshes.values().any(|asked| *asked > list::MOST_REFRESHES);
        let times = [is_moving.then_some(self.clock), self.next_blink(), self.tooltip_due(), self.long_press_due()];
        times.into_iter().flatten().min().map(|due| due.saturating_sub(self.clock))
    }

    /// Lets an open list, a drag or the focused widget have `navigation`. `None` leaves it to move focus.
    pub(super) fn navigate_widgets(&mut self, navigation: Navigation) -> Option<bool> {
        if navigation == Navigation::Back {
            self.dismiss_tooltip();
        }
        (self.navigate_options(navigation))
            .or_else(|| self.navigate_drag(navigation))
            .or_else(|| self.spell(navigation))
            .or_else(|| self.navigate_slider(navigation))
            .or_else(|| self.navigate_scroll(navigation))
    }

    /// What a click does to a widget. Returns whether it is still to be reported.
    pub(super) fn work(&mut self, slot: Slot, pointer: Option<(crate::PointerId, glam::Vec2)>) -> bool {
        let has = self.tree.links[slot].has;
        if let Some(option) = self.option_number(slot) {
            self.choose(option);
            return false;
        } else if has.contains(Has::CHECKBOX) {
            self.toggle(slot);
        } else if has.contains(Has::DROPDOWN) {
            self.open_dropdown(slot);
        } else if let Some((_, position)) = pointer {
            if has.contains(Has::SLIDER) {
                self.slide(slot, position);
            } else if self.tree.is_selectable(slot) {
                self.start_selecting(slot, position);
            }
        } else if has.contains(Has::DRAGGABLE) && !self.tree.is_button(slot) {
            return !self.start_drag(slot, None);
        }
        true
    }

    /// For an entity that is about to go.
    #[inline]
    pub(super) fn forget_widget(&mut self, slot: Slot) {
        // It may have lost the component that these began with.
        self.forget_tooltip(slot);
        self.forget_drag(slot);
        self.layout.caret.take_if(|caret| caret.slot == slot);
        self.widgets.shown_text_len -= self.shown_text_len(slot);
        let widgets = &mut self.widgets;
        widgets.editor.take_if(|editor| editor.slot == slot);
        widgets.to_reveal.take_if(|(it, _)| *it == slot);
        if self.tree.links[slot].is_plain() {
            return;
        }
        widgets.parts.remove(&slot);
        widgets.transitions.remove(&slot);
        widgets.ranges.remove(&slot);
        widgets.glides.remove(&slot);
        widgets.rows.remove(&slot);
        widgets.row_budget.release(slot);
        widgets.anchoring.forget(slot);
        widgets.refreshes.remove(&slot);
        if let Some(number) = widgets.row_numbers.remove(&slot) {
            widgets.rows.entry(self.tree.links[slot].parent).and_modify(|(_, rows)| _ = rows.remove(&number));
        }
        widgets.open.take_if(|open| open.list == slot);
    }
}
