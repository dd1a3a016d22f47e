//! The selection, the caret and the scroll of the text that the player is in, and what pointers do to them.

use std::ops::Range;
use std::time::Duration;

use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::Modifiers;
use hudlight_core::widget::{Caret, EventCx, MAX_TEXT, SyncCx, TextState, WidgetCx};
use hudlight_core::{SmolStr, Vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::draft::{Draft, EditKind};
use super::words;

/// What a password shows for each letter.
pub(super) const DOT: &str = "•";
const BLINK: Duration = Duration::from_millis(530);
/// After this many the caret stays lit, so that an idle window can sleep. It must be even.
const MAX_BLINKS: u32 = 20;

/// What may be done to a text. The default is a label's.
#[derive(Clone, Copy, Default)]
pub(super) struct Rules {
    pub is_field: bool,
    pub is_writable: bool,
    pub is_password: bool,
    pub is_multiline: bool,
    pub max_length: usize,
}

/// It exists while the player is in the text.
#[derive(Default)]
pub struct Editor {
    pub(super) draft: Draft,
    pub(super) rules: Rules,
    /// What an input method has so far.
    pub(super) composition: SmolStr,
    composition_caret: usize,
    /// Where the caret was across the box before it moved up or down.
    pub(super) column: Option<f32>,
    /// Whether a gamepad's directions pick letters.
    pub(super) is_spelling: bool,
    scroll: Vec2,
    /// Whether the label is to scroll to the caret.
    follows_caret: bool,
    active_since: Duration,
    /// Where a double or triple click was.
    multi_click_at: Option<usize>,
}

impl Editor {
    /// The editor in `state`, which is made with the caret at the end of `text` if there is none.
    pub(super) fn start<'a>(
        state: &'a mut Option<Box<Self>>,
        cx: &mut dyn SyncCx,
        text: &SmolStr,
        rules: Rules,
    ) -> &'a mut Self {
        cx.observe_layout(true);
        let editor = state
            .get_or_insert_with(|| Box::new(Self { follows_caret: true, active_since: cx.now(), ..Self::default() }));
        editor.follow(cx, text, rules);
        editor
    }

    pub(super) fn stop(state: &mut Option<Box<Self>>, cx: &mut dyn SyncCx) {
        *state = None;
        cx.observe_layout(false);
        cx.set_timeout(None);
    }

    /// The game may have set other text, to which the selection and the history mean nothing.
    pub(super) fn follow(&mut self, cx: &dyn WidgetCx, text: &SmolStr, rules: Rules) {
        self.rules = rules;
        if self.draft.now.text != *text {
            self.draft = Draft::new(text.clone());
            self.set_composition(SmolStr::default(), 0);
            self.wake(cx);
        }
    }

    /// For after the caret has moved.
    pub(super) fn wake(&mut self, cx: &dyn WidgetCx) {
        self.follows_caret = true;
        self.active_since = cx.now();
        self.column = None;
    }

    pub(super) fn text_state(&self) -> TextState<'_> {
        let Rules { is_writable, is_password, is_multiline, .. } = self.rules;
        let now = &self.draft.now;
        TextState {
            is_writable,
            is_password,
            is_multiline,
            is_composing: !self.composition.is_empty(),
            selected: Some(&now.text[now.range()]).filter(|text| !text.is_empty() && !is_password),
            text: &now.text,
            anchor: now.anchor,
            caret: now.caret,
        }
    }

    /// Selects for an input method. Any composition stays at the caret, so it cannot move while there is one.
    pub(super) fn set_selection(&mut self, cx: &dyn WidgetCx, event: &UiEvent) -> bool {
        let Some((anchor, caret)) = event.anchor.zip(event.caret).filter(|_| self.composition.is_empty()) else {
            return false;
        };
        self.draft.select(anchor, caret);
        self.wake(cx);
        true
    }

    /// From a place in the value to that in the label, leaving out any composition.
    pub(super) fn shown_offset(&self, offset: usize) -> usize {
        if self.rules.is_password { self.draft.now.text[..offset].graphemes(true).count() * DOT.len() } else { offset }
    }

    /// From a place in the label to that in the value.
    pub(super) fn value_offset(&self, shown: usize) -> usize {
        let text = &self.draft.now.text;
        let of_dot = || text.grapheme_indices(true).nth(shown / DOT.len()).map_or(text.len(), |(offset, _)| offset);
        if self.rules.is_password { of_dot() } else { text.floor_char_boundary(shown) }
    }

    fn shown_caret(&self) -> usize {
        self.shown_offset(self.draft.now.caret) + self.composition_caret
    }

    fn set_composition(&mut self, text: SmolStr, caret: usize) {
        self.composition = text;
        self.composition_caret = caret;
    }

    /// Puts `text` in place of `range`, or of the selection. Returns whether the text takes typing.
    pub(super) fn type_text(&mut self, cx: &mut dyn EventCx, text: &str, range: Option<Range<usize>>) -> bool {
        if self.rules.is_writable {
            self.replace(cx, text, range);
            cx.scroll_into_view();
        }
        self.rules.is_writable
    }

    fn replace(&mut self, cx: &mut dyn SyncCx, text: &str, range: Option<Range<usize>>) {
        let kind = match text.chars().count() {
            0 => EditKind::Deleting,
            1 => EditKind::Typing,
            _ => EditKind::Other,
        };
        let lines = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut text =
            if self.rules.is_multiline { lines } else { lines.trim_matches('\n').replace(['\n', '\t'], " ") };
        text.retain(|letter| !letter.is_control() || matches!(letter, '\n' | '\t'));
        self.set_composition(SmolStr::default(), 0);
        self.draft.replace(range.unwrap_or(self.draft.now.range()), &text, self.rules.max_length, kind);
        self.wake(cx);
        cx.invalidate(cx.entity());
    }

    /// Shows an input method's unfinished text. Returns whether the text takes that.
    pub(super) fn compose(&mut self, cx: &mut dyn EventCx, text: &str, caret: Option<usize>) -> bool {
        /// The spelling of a word is often longer than the word, so a composition may pass `maxLength` by this much.
        const MAX_EXCESS: usize = 256;
        if !self.rules.is_writable || self.rules.is_password {
            return false;
        }
        if !text.is_empty() {
            self.type_text(cx, "", None);
        }
        let value = &self.draft.now.text;
        let room = self.rules.max_length.saturating_sub(value.chars().count()).saturating_add(MAX_EXCESS);
        let text = &text[..text.floor_char_boundary(MAX_TEXT.saturating_sub(value.len()))];
        let text: SmolStr = text.chars().take(room).collect();
        let caret = text.floor_char_boundary(caret.unwrap_or(usize::MAX));
        self.set_composition(text, caret);
        self.wake(cx);
        cx.invalidate(cx.entity());
        true
    }

    /// Makes what an input method has so far part of the value.
    pub(super) fn finish_composition(&mut self, cx: &mut dyn SyncCx) {
        let text = std::mem::take(&mut self.composition);
        if !text.is_empty() {
            self.replace(cx, if self.rules.is_writable { &text } else { "" }, None);
        }
    }

    fn offset_under(&self, cx: &dyn WidgetCx, position: Vec2) -> Option<usize> {
        let point = cx.point_in(Some(cx.entity()), position) + self.scroll;
        Some(self.value_offset(cx.text_layout(cx.entity())?.offset_at(point)))
    }

    /// One press puts the caret, a second takes the word and a third the paragraph. With Shift it extends the selection.
    pub(super) fn press(&mut self, cx: &mut dyn EventCx, event: &UiEvent) {
        self.finish_composition(cx);
        let start = if event.kind == UiEventKind::PanStart { event.position - event.delta } else { event.position };
        let Some(offset) = self.offset_under(cx, start) else { return };
        let (now, count) = (&self.draft.now, event.click_count.saturating_sub(1) % 3 + 1);
        let range = match count {
            1 if event.modifiers.contains(Modifiers::SHIFT) => now.anchor..offset,
            1 => offset..offset,
            2 if !self.rules.is_password => words::word_at(&now.text, offset),
            _ => now.paragraph_at(offset),
        };
        self.draft.select(range.start, range.end);
        self.multi_click_at = (count > 1).then_some(offset);
        self.wake(cx);
    }

    pub(super) fn select_to(&mut self, cx: &dyn WidgetCx, position: Vec2) {
        // A hand that trembles in a double click keeps its word.
        let offset = self.offset_under(cx, position).filter(|offset| self.multi_click_at != Some(*offset));
        if let Some(offset) = offset.filter(|_| self.composition.is_empty()) {
            self.draft.select(self.draft.now.anchor, offset);
            self.wake(cx);
        }
    }

    /// Scrolls a field's text by CSS px. Returns whether it moved.
    pub(super) fn scroll_by(&mut self, cx: &dyn WidgetCx, by: Vec2) -> bool {
        let old = self.scroll;
        self.scroll += by * cx.layout(cx.entity()).unwrap_or_default().per_css_px;
        self.follows_caret = false;
        self.scroll = self.settled_scroll(cx).unwrap_or_default();
        self.scroll != old
    }

    /// How far a field's label must be scrolled: no further than there is text, and so that the caret shows.
    fn settled_scroll(&self, cx: &dyn WidgetCx) -> Option<Vec2> {
        let layout = cx.layout(cx.entity()).filter(|_| self.rules.is_field)?;
        let label = cx.text_layout(cx.entity())?;
        let (near, far) = (label.padding().near(), layout.size - label.padding().far());
        let mut scroll = self.scroll;
        if self.follows_caret {
            let bar = label.caret_rect(self.shown_caret());
            scroll = scroll.max(bar.max() - far).min(bar.min() - near);
        }
        let text = label.bounds();
        let scroll = scroll.clamp((text.min() - near).min(Vec2::ZERO), (text.max() - far).max(Vec2::ZERO));
        let (axis, density) = (if self.rules.is_multiline { Vec2::Y } else { Vec2::X }, layout.density as f32);
        Some((scroll * axis * density).round() / density)
    }

    pub(super) fn place_caret(&mut self, cx: &mut dyn SyncCx) {
        let Range { start, end } = self.draft.now.range();
        let [start, end] = [start, end].map(|offset| self.shown_offset(offset));
        let since = cx.now() - self.active_since;
        let blinks = (since.as_millis() / BLINK.as_millis()).min(MAX_BLINKS.into()) as u32;
        self.scroll = self.settled_scroll(cx).unwrap_or_default();
        cx.set_caret(Caret {
            selection: start..end,
            composition: end..end + self.composition.len(),
            offset: self.shown_caret(),
            is_lit: self.rules.is_writable && start == end && blinks.is_multiple_of(2),
            scroll: self.scroll,
        });
        cx.set_timeout((self.rules.is_writable && blinks < MAX_BLINKS).then(|| BLINK * (blinks + 1) - since));
    }
}

/// Handles the events that a field and a selectable label have in common. `text` is what it holds now.
pub(super) fn handle(
    state: &mut Option<Box<Editor>>,
    cx: &mut dyn EventCx,
    event: &mut UiEvent,
    text: &SmolStr,
    rules: Rules,
) {
    let is_ours = event.is_at_target() && event.button == 0;
    let starts_selecting = match event.kind {
        // A finger in a scroll view may only be passing, until it taps.
        UiEventKind::PointerDown | UiEventKind::PanStart => !event.would_scroll,
        UiEventKind::Clicked => event.pointer.is_some(),
        _ => false,
    };
    if is_ours && starts_selecting {
        cx.start_editing();
        event.capture_pointer();
        return Editor::start(state, cx, text, rules).press(cx, event);
    }
    if event.kind == UiEventKind::EditingStarted {
        Editor::start(state, cx, text, rules);
    }
    let Some(editor) = state else { return };
    let is_used = match event.kind {
        UiEventKind::PointerMove if is_ours && event.is_captured => {
            editor.select_to(cx, event.position);
            true
        }
        UiEventKind::PointerUp => is_ours && event.is_captured,
        UiEventKind::Wheel => is_ours && editor.scroll_by(cx, event.delta),
        UiEventKind::KeyDown => event.key.as_ref().is_some_and(|key| editor.key_down(cx, key)),
        // Letting go of Space must not click a field.
        UiEventKind::KeyUp => rules.is_field,
        _ => false,
    };
    if is_used {
        event.prevent_default();
    }
}
