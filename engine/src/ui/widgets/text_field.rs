//! The text that the player is in, a field's or a selectable label's: what is shown for it, and where its caret is.

use std::time::Duration;

use glam::Vec2;
use smol_str::SmolStr;
use unicode_segmentation::UnicodeSegmentation;

use super::draft::Draft;
use crate::layout::Caret;
use crate::model::Change;
use crate::text::editing;
use crate::tree::Slot;
use crate::{Rect, TextInput, UITextField, Ui};

const DOT: &str = "•";
const BLINK: Duration = Duration::from_millis(530);
/// After this many the caret stays lit, so that an idle window can sleep. It must be even.
const MOST_BLINKS: u32 = 20;

pub struct Editor {
    pub slot: Slot,
    pub draft: Draft,
    /// What an input method has so far, and its caret in that.
    pub(super) composition: (SmolStr, usize),
    /// Where the caret was across the box before it moved up or down.
    pub(super) column: Option<f32>,
    /// Whether a gamepad's directions pick letters.
    pub(super) is_spelling: bool,
    scroll: Vec2,
    /// Whether the label is to scroll to the caret.
    follows_caret: bool,
    active_since: Duration,
    /// When and where the last press was, and how many came in a row.
    presses: (Duration, usize, u8),
}

impl Editor {
    /// For after the caret has moved.
    pub(super) fn wake(&mut self, clock: Duration) {
        (self.follows_caret, self.active_since, self.column) = (true, clock, None);
    }
}

impl Ui {
    /// Present while a text field that takes typing has focus. A host shows a soft keyboard or allows an input method for it.
    pub fn text_input(&mut self) -> Option<TextInput> {
        self.lay_out();
        self.text_input_now()
    }

    pub(super) fn text_input_now(&self) -> Option<TextInput> {
        let editor = self.widgets.editor.as_ref()?;
        let field = self.writable()?;
        let bar = self.layout.labels[editor.slot].as_ref()?.caret(self.shown_caret(editor));
        let to_view = self.layout.to_view(&self.tree, editor.slot, false);
        let dpr = self.layout.view_around(&self.tree, editor.slot).dpr;
        let [a, b] = [bar.min(), bar.max()].map(|end| to_view.transform_point2(end - editor.scroll) / dpr);
        Some(TextInput {
            caret: self
                .layout
                .seen_in_view(&self.tree, editor.slot, Rect::between(a.min(b), a.max(b)))
                .unwrap_or_default(),
            is_password: field.password,
            is_multiline: field.is_multiline(),
        })
    }

    /// What is selected in the focused field or in a label, unless it is a password.
    pub fn selected_text(&self) -> Option<&str> {
        let Editor { slot, draft, .. } = self.widgets.editor.as_ref()?;
        Some(&draft.now.text[draft.now.range()]).filter(|text| !text.is_empty() && !self.is_password(*slot))
    }

    pub(super) fn is_password(&self, slot: Slot) -> bool {
        self.tree.get::<UITextField>(slot).is_some_and(|field| field.password)
    }

    fn editable_text(&self, slot: Slot) -> SmolStr {
        let label = || self.tree.nodes[slot].as_ref().map(|node| node.text.clone());
        self.tree.get::<UITextField>(slot).map(|field| field.value.clone()).or_else(label).unwrap_or_default()
    }

    /// Puts the player in the text of `slot`, or in none.
    pub(in crate::ui) fn edit_text_of(&mut self, slot: Option<Slot>) {
        let old = self.widgets.editor.as_ref().map(|editor| editor.slot);
        if old == slot {
            return;
        }
        self.finish_composition();
        self.widgets.editor = slot.map(|slot| Editor {
            slot,
            draft: Draft::new(self.editable_text(slot)),
            composition: Default::default(),
            column: None,
            is_spelling: false,
            scroll: Vec2::ZERO,
            follows_caret: true,
            active_since: self.clock,
            presses: Default::default(),
        });
        old.into_iter().for_each(|old| self.tree.stale_widgets.mark(old, Change::WIDGET));
    }

    /// The game may have set other text, to which the selection and the history mean nothing.
    pub(super) fn sync_editor(&mut self, slot: Slot) {
        if self.widgets.editor.as_ref().is_some_and(|editor| editor.slot == slot) {
            let (text, clock) = (self.editable_text(slot), self.clock);
            if let Some(editor) = self.widgets.editor.as_mut().filter(|editor| editor.draft.now.text != text) {
                (editor.draft, editor.composition) = (Draft::new(text), Default::default());
                editor.wake(clock);
            }
        }
    }

    /// What a field shows, and whether that is its placeholder.
    pub(super) fn field_text(&self, slot: Slot) -> (SmolStr, bool) {
        let Some(field) = self.tree.get::<UITextField>(slot) else { return Default::default() };
        let mut text = field.value.to_string();
        if let Some(editor) = self.widgets.editor.as_ref().filter(|editor| editor.slot == slot) {
            text.insert_str(editor.draft.now.caret, &editor.composition.0);
        }
        let is_placeholder = text.is_empty();
        if is_placeholder {
            text = self.translated(slot, "placeholder", &field.placeholder).into();
        } else if field.password {
            text = DOT.repeat(text.graphemes(true).count());
        } else if !field.is_multiline() {
            text = text.replace(['\r', '\n'], " ");
        }
        // An empty last line is otherwise no line at all, and the caret needs one.
        if text.is_empty() || text.ends_with('\n') {
            text.push('\u{200b}');
        }
        (text.into(), is_placeholder)
    }

    /// From a place in the value to that in the label, leaving out any composition.
    pub(in crate::ui) fn shown_offset(&self, editor: &Editor, offset: usize) -> usize {
        if self.is_password(editor.slot) {
            editor.draft.now.text[..offset].graphemes(true).count() * DOT.len()
        } else {
            offset
        }
    }

    pub(super) fn value_offset(&self, editor: &Editor, shown: usize) -> usize {
        let text = &editor.draft.now.text;
        let of_dot = || text.grapheme_indices(true).nth(shown / DOT.len()).map_or(text.len(), |(offset, _)| offset);
        if self.is_password(editor.slot) { of_dot() } else { text.floor_char_boundary(shown) }
    }

    fn shown_caret(&self, editor: &Editor) -> usize {
        self.shown_offset(editor, editor.draft.now.caret) + editor.composition.1
    }

    fn offset_under(&mut self, position: Vec2) -> Option<usize> {
        self.lay_out();
        let editor = self.widgets.editor.as_ref().filter(|editor| editor.composition.0.is_empty())?;
        let point = self.layout.point_in_box(&self.tree, editor.slot, position) + editor.scroll;
        Some(self.value_offset(editor, self.layout.labels[editor.slot].as_ref()?.offset_at(point)))
    }

    /// One press puts the caret, a second takes the word and a third the paragraph. With Shift it extends the selection.
    pub(in crate::ui) fn start_selecting(&mut self, slot: Slot, position: Vec2) -> Option<()> {
        const DOUBLE_PRESS: Duration = Duration::from_millis(450);
        self.finish_composition();
        self.focus_pressed(Some(slot));
        let (offset, clock, is_password) = (self.offset_under(position)?, self.clock, self.is_password(slot));
        let editor = self.widgets.editor.as_mut()?;
        let (then, there, count) = editor.presses;
        let count = if clock - then < DOUBLE_PRESS && there == offset { count % 3 + 1 } else { 1 };
        let now = &editor.draft.now;
        let range = match count {
            1 if self.interaction.is_shift_held => now.anchor..offset,
            1 => offset..offset,
            2 if !is_password => editing::word_at(&now.text, offset),
            _ => now.paragraph_at(offset),
        };
        editor.draft.select(range.start, range.end);
        editor.presses = (clock, offset, count);
        editor.wake(clock);
        Some(())
    }

    pub(in crate::ui) fn select_to(&mut self, position: Vec2) -> Option<()> {
        let (offset, clock) = (self.offset_under(position)?, self.clock);
        // A hand that trembles in a double click keeps its word.
        let editor =
            self.widgets.editor.as_mut().filter(|editor| editor.presses.2 < 2 || editor.presses.1 != offset)?;
        editor.draft.select(editor.draft.now.anchor, offset);
        editor.wake(clock);
        Some(())
    }

    /// Scrolls the focused field's text, if it is `slot`'s, by CSS px. Returns whether it moved.
    pub(in crate::ui) fn scroll_text(&mut self, slot: Slot, by: Vec2) -> bool {
        let Some(editor) = self.widgets.editor.as_mut().filter(|editor| editor.slot == slot) else { return false };
        let old = editor.scroll;
        (editor.scroll, editor.follows_caret) = (old + by * self.layout.view_around(&self.tree, slot).dpr, false);
        self.lay_out();
        self.widgets.editor.as_ref().is_some_and(|editor| editor.scroll != old)
    }

    fn blinks(&self, editor: &Editor) -> u32 {
        ((self.clock - editor.active_since).as_millis() / BLINK.as_millis()).min(MOST_BLINKS.into()) as u32
    }

    /// Of the text that the player is in, if it takes typing.
    pub(super) fn writable(&self) -> Option<&UITextField> {
        self.tree.get::<UITextField>(self.widgets.editor.as_ref()?.slot).filter(|field| !field.read_only)
    }

    pub(super) fn next_blink(&self) -> Option<Duration> {
        let editor = self.writable().and(self.widgets.editor.as_ref())?;
        let blinks = Some(self.blinks(editor)).filter(|blinks| *blinks < MOST_BLINKS)?;
        Some(editor.active_since + BLINK * (blinks + 1))
    }

    /// How far a field's label must be scrolled: no further than there is text, and so that the caret shows.
    fn text_scroll(&self, editor: &Editor) -> Option<Vec2> {
        let (slot, label) = (editor.slot, self.layout.labels[editor.slot].as_ref()?);
        self.tree.get::<UITextField>(slot)?;
        let style = self.layout.style(
            &self.tree,
            slot,
            self.tree.nodes[slot].as_ref()?,
            &self.layout.context(&self.tree, slot),
        );
        let padding = style.label?.padding;
        let (near, far) = (padding.near(), self.layout.boxes[slot].size - padding.far());
        let mut scroll = editor.scroll;
        if editor.follows_caret {
            let bar = label.caret(self.shown_caret(editor));
            scroll = scroll.max(bar.max() - far).min(bar.min() - near);
        }
        let (mut least, mut most) = (Vec2::ZERO, Vec2::ZERO);
        for line in &label.lines {
            let corner = Vec2::new(line.start.x, line.top());
            (least, most) = (least.min(corner - near), most.max(corner + Vec2::new(line.width, line.height) - far));
        }
        let scrolls = if style.label?.wrap { Vec2::Y } else { Vec2::X };
        Some((scroll.clamp(least, most) * scrolls).round())
    }

    pub(super) fn place_caret(&mut self) {
        if let Some(slot) = self.widgets.editor.as_ref().map(|editor| editor.slot) {
            self.sync_editor(slot);
            if !self.layout.boxes[slot].shown || !self.tree.is_selectable(slot) || self.tree.is_disabled(slot) {
                self.edit_text_of(None);
            }
        }
        let caret = self.widgets.editor.as_ref().map(|editor| {
            let [start, end] =
                [editor.draft.now.range().start, editor.draft.now.range().end].map(|it| self.shown_offset(editor, it));
            let is_lit = self.writable().is_some() && start == end && self.blinks(editor).is_multiple_of(2);
            Caret {
                slot: editor.slot,
                selection: start..end,
                composition: end..end + editor.composition.0.len(),
                bar: is_lit.then(|| self.shown_caret(editor)),
                scroll: self.text_scroll(editor).unwrap_or_default(),
            }
        });
        if let Some((editor, caret)) = self.widgets.editor.as_mut().zip(caret.as_ref()) {
            editor.scroll = caret.scroll;
        }
        if caret != self.layout.caret {
            let old = std::mem::replace(&mut self.layout.caret, caret);
            old.iter()
                .chain(&self.layout.caret)
                .for_each(|caret| self.layout.unpainted.mark(caret.slot, Change::PAINT));
        }
    }
}
