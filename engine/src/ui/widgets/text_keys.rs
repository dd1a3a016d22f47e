//! What keys, input methods, the clipboard and gamepads do to text.

use std::ops::Range;

use glam::Vec2;
use smol_str::SmolStr;

use super::draft::Stroke;
use crate::model::Change;
use crate::text::{MAX_TEXT, editing};
use crate::{KeyEvent, KeyState, Modifiers, Navigation, UITextField, Ui, UiEventKind};

/// What a gamepad's up and down go through.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 .,!?'-_@";

#[derive(Default)]
pub(super) struct Clipboard {
    text: String,
    is_new: bool,
}

impl Ui {
    /// What the player has copied or cut since the last call, for the host to put on the system's clipboard.
    pub fn take_copied(&mut self) -> Option<String> {
        std::mem::take(&mut self.widgets.clipboard.is_new).then(|| self.widgets.clipboard.text.clone())
    }

    /// Sets what the player would paste. A host calls it with the system's clipboard before it passes on such a key.
    pub fn set_clipboard(&mut self, text: impl Into<String>) {
        self.widgets.clipboard = Clipboard { text: text.into(), is_new: false };
    }

    /// Puts `text` in place of `range`, or of the selection.
    pub(in crate::ui) fn type_text(&mut self, text: &str, range: Option<Range<usize>>) -> Option<()> {
        let stroke = match text.chars().count() {
            0 => Stroke::Deleting,
            1 => Stroke::Typing,
            _ => Stroke::Other,
        };
        let field = self.writable()?;
        let (most, is_multiline) = (field.max_length as usize, field.is_multiline());
        let lines = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut text = if is_multiline { lines } else { lines.trim_matches('\n').replace(['\n', '\t'], " ") };
        text.retain(|letter| !letter.is_control() || matches!(letter, '\n' | '\t'));
        let editor = self.widgets.editor.as_mut()?;
        editor.composition = Default::default();
        editor.draft.replace(range.unwrap_or(editor.draft.now.range()), &text, most, stroke);
        self.commit_draft()
    }

    fn commit_draft(&mut self) -> Option<()> {
        let editor = self.widgets.editor.as_mut()?;
        editor.wake(self.clock);
        let (slot, text) = (editor.slot, editor.draft.now.text.clone());
        self.tree.stale_widgets.mark(slot, Change::WIDGET);
        self.enter_value(slot, text);
        self.widgets.to_reveal = Some((slot, 0));
        Some(())
    }

    /// Whether a text field shows an input method's unfinished text. The UI commits that itself when the field loses focus
    /// or is pressed. A host that sees this turn false without an input method's event resets the input method.
    pub fn is_composing(&self) -> bool {
        self.widgets.editor.as_ref().is_some_and(|editor| !editor.composition.0.is_empty())
    }

    /// Makes what an input method has so far part of the value.
    pub(in crate::ui) fn finish_composition(&mut self) {
        let Some(editor) = self.widgets.editor.as_mut().filter(|editor| !editor.composition.0.is_empty()) else {
            return;
        };
        let (text, _) = std::mem::take(&mut editor.composition);
        self.tree.stale_widgets.mark(editor.slot, Change::WIDGET);
        // The player is leaving the field, so nothing scrolls to it.
        let to_reveal = self.widgets.to_reveal;
        self.type_text(&text, None);
        self.widgets.to_reveal = to_reveal;
    }

    pub(in crate::ui) fn compose(&mut self, text: SmolStr, caret: Option<usize>) -> Option<()> {
        /// The spelling of a word is often longer than the word, so a composition may pass `maxLength` by this much.
        const MAX_EXCESS: usize = 256;
        let max_length = self.writable().filter(|field| !field.password)?.max_length as usize;
        if !text.is_empty() {
            self.type_text("", None);
        }
        let editor = self.widgets.editor.as_mut()?;
        let value = &editor.draft.now.text;
        let room = max_length.saturating_sub(value.chars().count()).saturating_add(MAX_EXCESS);
        let text = &text[..text.floor_char_boundary(MAX_TEXT.saturating_sub(value.len()))];
        let text: SmolStr = text.chars().take(room).collect();
        let caret = text.floor_char_boundary(caret.unwrap_or(usize::MAX));
        editor.composition = (text, caret);
        editor.wake(self.clock);
        self.tree.stale_widgets.mark(editor.slot, Change::WIDGET);
        Some(())
    }

    /// `None` leaves the key to navigation, and then to the game.
    pub(in crate::ui) fn text_key(&mut self, key: &KeyEvent) -> Option<bool> {
        self.widgets.editor.as_ref()?;
        self.lay_out();
        let editor = self.widgets.editor.as_ref()?;
        let (slot, field) = (editor.slot, self.tree.get::<UITextField>(editor.slot));
        if key.state == KeyState::Up {
            return field.map(|_| false);
        }
        if !editor.composition.0.is_empty() {
            return Some(true);
        }
        let is_shifted = key.modifiers.contains(Modifiers::SHIFT);
        let is_multiline = field.map(UITextField::is_multiline);
        match (key.shortcut(), key.key.as_str()) {
            (Some('a'), _) => self.widgets.editor.as_mut()?.draft.select(0, usize::MAX),
            (Some('c'), _) => _ = self.copy(),
            _ if is_multiline.is_none() => return None,
            (Some('x'), _) => _ = self.copy().and_then(|()| self.type_text("", None)),
            (Some('v'), _) => _ = self.paste(),
            (_, "Insert") if is_shifted => _ = self.paste(),
            (Some(letter @ ('z' | 'y')), _) => _ = self.travel(letter == 'y' || is_shifted),
            (Some(_), _) => return None,
            (_, "Enter")
                if is_multiline == Some(true) && !key.modifiers.intersects(Modifiers::CONTROL | Modifiers::META) =>
            {
                self.type_text("\n", None);
            }
            (_, "Enter") if key.state == KeyState::Down => self.announce(UiEventKind::Submitted, slot, None),
            (_, name @ ("Backspace" | "Delete")) => {
                let now = &editor.draft.now;
                let reach = if name == "Backspace" && !goes_by_words(key) {
                    editing::backspace_start(&now.text, now.caret)
                } else {
                    self.step(key, name == "Delete")?
                };
                let range = Some(now.caret.min(reach)..now.caret.max(reach)).filter(|_| now.range().is_empty());
                self.type_text("", range);
            }
            // Letters come again as text, and must be neither the game's nor a click.
            (_, name) if name.chars().count() == 1 || matches!(name, "Dead" | "Enter") => {}
            _ => {
                let (to, column) = self.destination(key)?;
                let editor = self.widgets.editor.as_mut()?;
                editor.draft.select(if is_shifted { editor.draft.now.anchor } else { to }, to);
                editor.wake(self.clock);
                editor.column = column;
            }
        }
        Some(true)
    }

    fn copy(&mut self) -> Option<()> {
        self.widgets.clipboard = Clipboard { text: self.selected_text()?.into(), is_new: true };
        Some(())
    }

    fn paste(&mut self) -> Option<()> {
        self.type_text(&Some(self.widgets.clipboard.text.clone()).filter(|text| !text.is_empty())?, None)
    }

    fn travel(&mut self, is_forward: bool) -> Option<()> {
        self.writable()?;
        self.widgets.editor.as_mut()?.draft.travel(is_forward);
        self.commit_draft()
    }

    /// A letter on from the caret, or with Control or Alt, a word. A password has no words.
    fn step(&self, key: &KeyEvent, is_forward: bool) -> Option<usize> {
        let editor = self.widgets.editor.as_ref()?;
        let now = &editor.draft.now;
        Some(match goes_by_words(key) {
            true if self.is_password(editor.slot) => usize::from(is_forward) * now.text.len(),
            true => editing::next_word(&now.text, now.caret, is_forward),
            false => now.next_letter(now.caret, is_forward),
        })
    }

    /// Where a key takes the caret, and the column that it is to keep. `None` if it would leave the text.
    fn destination(&self, key: &KeyEvent) -> Option<(usize, Option<f32>)> {
        let editor = self.widgets.editor.as_ref()?;
        let (now, label) = (&editor.draft.now, self.layout.labels[editor.slot].as_ref()?);
        let shown = self.shown_offset(editor, now.caret);
        let (index, holds) = (label.line_at(shown), |modifier| key.modifiers.contains(modifier));
        let line = label.lines.get(index)?;
        let end_of_line = |is_forward: bool| {
            let bytes = label.line_bytes(line);
            let is_wrapped = label.lines.get(index + 1).is_some_and(|next| label.line_bytes(next).start == bytes.end);
            let offset = self.value_offset(editor, if is_forward { bytes.end } else { bytes.start });
            if is_forward && is_wrapped { now.next_letter(offset, false) } else { offset }
        };
        let to = match key.key.as_str() {
            name @ ("Home" | "End") if holds(Modifiers::CONTROL) => usize::from(name == "End") * now.text.len(),
            name @ ("Home" | "End") => end_of_line(name == "End"),
            name @ ("ArrowLeft" | "ArrowRight") => match (name == "ArrowRight") != line.right_to_left {
                is_forward if holds(Modifiers::META) => end_of_line(is_forward),
                is_forward if now.range().is_empty() || !key.modifiers.is_empty() => self.step(key, is_forward)?,
                true => now.range().end,
                false => now.range().start,
            },
            name @ ("ArrowUp" | "ArrowDown" | "PageUp" | "PageDown") => {
                let lines = if name.starts_with("Page") {
                    (self.layout.boxes[editor.slot].size.y / line.height).max(1.0)
                } else {
                    1.0
                };
                let other = index.saturating_add_signed(if name.ends_with("Up") { -lines } else { lines } as isize);
                let other = other.min(label.lines.len() - 1);
                if other == index || now.text.is_empty() {
                    let keeps_caret = self.tree.get::<UITextField>(editor.slot)?.is_multiline();
                    return keeps_caret.then_some((usize::from(name.ends_with("Down")) * now.text.len(), None));
                }
                let column = editor.column.unwrap_or_else(|| label.caret(shown).x);
                return Some((
                    self.value_offset(editor, label.offset_at(Vec2::new(column, label.lines[other].top()))),
                    Some(column),
                ));
            }
            _ => return None,
        };
        Some((to, None))
    }

    /// Typing with a gamepad, as on an arcade's high-score table: up and down change the last letter, right adds one and
    /// left takes one away.
    pub(super) fn spell(&mut self, navigation: Navigation) -> Option<bool> {
        self.writable()?;
        self.finish_composition();
        let editor = self.widgets.editor.as_mut()?;
        let (slot, end) = (editor.slot, editor.draft.now.text.len());
        let last = editor.draft.now.next_letter(end, false)..end;
        let index = LETTERS.find(&editor.draft.now.text[last.clone()]).filter(|_| end > 0);
        let turned = |by: usize| index.map_or("A", |index| &LETTERS[(index + by) % LETTERS.len()..][..1]);
        match (navigation, editor.is_spelling) {
            (Navigation::Press, _) => return Some(true),
            (Navigation::Activate | Navigation::Release, false) => editor.is_spelling = true,
            (_, false) => return None,
            (Navigation::Activate | Navigation::Release | Navigation::Back, true) => {
                editor.is_spelling = false;
                editor.draft.select(end, end);
                if navigation != Navigation::Back {
                    self.announce(UiEventKind::Submitted, slot, None);
                }
                return Some(true);
            }
            (Navigation::Up, _) => _ = self.type_text(turned(1), Some(last)),
            (Navigation::Down, _) => _ = self.type_text(turned(LETTERS.len() - 1), Some(last)),
            (Navigation::Right, _) => _ = self.type_text(if end == 0 { "A" } else { "a" }, Some(end..end)),
            (Navigation::Left, _) => _ = self.type_text("", Some(last)),
            _ => return None,
        }
        // The selection shows which letter is being picked.
        let draft = &mut self.widgets.editor.as_mut()?.draft;
        draft.select(draft.now.next_letter(draft.now.text.len(), false), usize::MAX);
        Some(true)
    }
}

fn goes_by_words(key: &KeyEvent) -> bool {
    key.modifiers.intersects(Modifiers::CONTROL | Modifiers::ALT)
}
