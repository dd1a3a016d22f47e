//! What keys do to text.

use hudlight_core::Vec2;
use hudlight_core::event::UiEventKind;
use hudlight_core::input::{KeyEvent, KeyState, Modifiers};
use hudlight_core::widget::{EventCx, WidgetCx};

use super::editor::Editor;
use super::words;

impl Editor {
    /// Returns whether it used the key. One that it did not is left to navigation, and then to the game.
    pub(super) fn key_down(&mut self, cx: &mut dyn EventCx, key: &KeyEvent) -> bool {
        if !self.composition.is_empty() {
            return true;
        }
        let is_shifted = key.modifiers.contains(Modifiers::SHIFT);
        match (key.shortcut(), key.key.as_str()) {
            (Some('a'), _) => self.draft.select(0, usize::MAX),
            (Some('c'), _) => _ = self.copy(cx),
            _ if !self.rules.is_field => return false,
            (Some('x'), _) => _ = self.copy(cx) && self.type_text(cx, "", None),
            (Some('v'), _) => self.paste(cx),
            (_, "Insert") if is_shifted => self.paste(cx),
            (Some(letter @ ('z' | 'y')), _) => self.undo_redo(cx, letter == 'y' || is_shifted),
            (Some(_), _) => return false,
            (_, "Enter")
                if self.rules.is_multiline && !key.modifiers.intersects(Modifiers::CONTROL | Modifiers::META) =>
            {
                self.type_text(cx, "\n", None);
            }
            (_, "Enter") if key.state == KeyState::Down => {
                cx.emit(cx.new_event(UiEventKind::Submitted, cx.entity(), None))
            }
            (_, name @ ("Backspace" | "Delete")) => self.delete(cx, key, name == "Delete"),
            // Letters come again as text, and must be neither the game's nor a click.
            (_, name) if name.chars().count() == 1 || matches!(name, "Dead" | "Enter") => {}
            _ => {
                let Some((to, column)) = self.destination(cx, key) else { return false };
                self.draft.select(if is_shifted { self.draft.now.anchor } else { to }, to);
                self.wake(cx);
                self.column = column;
            }
        }
        true
    }

    /// Returns whether there was anything to copy.
    fn copy(&self, cx: &mut dyn EventCx) -> bool {
        let Some(selected) = self.text_state().selected else { return false };
        cx.copy_to_clipboard(selected.into());
        true
    }

    fn paste(&mut self, cx: &mut dyn EventCx) {
        let text = cx.clipboard().to_owned();
        if !text.is_empty() {
            self.type_text(cx, &text, None);
        }
    }

    fn undo_redo(&mut self, cx: &mut dyn EventCx, is_forward: bool) {
        if self.rules.is_writable {
            self.draft.undo_redo(is_forward);
            self.wake(cx);
            cx.scroll_into_view();
        }
    }

    fn delete(&mut self, cx: &mut dyn EventCx, key: &KeyEvent, is_forward: bool) {
        let now = &self.draft.now;
        let line_end = key.modifiers.contains(Modifiers::META).then(|| self.end_of_line(cx, is_forward)).flatten();
        let end = if let Some(end) = line_end.filter(|end| *end != now.caret) {
            end
        } else if is_forward || goes_by_words(key) {
            self.step(key, is_forward)
        } else {
            words::backspace_start(&now.text, now.caret)
        };
        let range = now.range().is_empty().then(|| now.caret.min(end)..now.caret.max(end));
        self.type_text(cx, "", range);
    }

    /// A letter on from the caret, or with Control or Alt, a word. A password has no words.
    fn step(&self, key: &KeyEvent, is_forward: bool) -> usize {
        let now = &self.draft.now;
        match goes_by_words(key) {
            true if self.rules.is_password => usize::from(is_forward) * now.text.len(),
            true => words::next_word(&now.text, now.caret, is_forward),
            false => now.next_letter(now.caret, is_forward),
        }
    }

    /// The start or the end of the caret's line, as the text is wrapped.
    fn end_of_line(&self, cx: &dyn WidgetCx, is_forward: bool) -> Option<usize> {
        let (now, label) = (&self.draft.now, cx.text_layout(cx.entity())?);
        let index = label.line_at(self.shown_offset(now.caret));
        let line = label.line(index)?;
        let is_wrapped = label.line(index + 1).is_some_and(|next| next.bytes.start == line.bytes.end);
        let offset = self.value_offset(if is_forward { line.bytes.end } else { line.bytes.start });
        Some(if is_forward && is_wrapped { now.next_letter(offset, false) } else { offset })
    }

    /// Where a key takes the caret, and the column that it is to keep. `None` if it would leave the text.
    fn destination(&self, cx: &dyn WidgetCx, key: &KeyEvent) -> Option<(usize, Option<f32>)> {
        let (now, label) = (&self.draft.now, cx.text_layout(cx.entity())?);
        let shown = self.shown_offset(now.caret);
        let index = label.line_at(shown);
        let line = label.line(index)?;
        let to = match key.key.as_str() {
            name @ ("Home" | "End") if key.modifiers.contains(Modifiers::CONTROL) => {
                usize::from(name == "End") * now.text.len()
            }
            name @ ("ArrowUp" | "ArrowDown") if key.modifiers.contains(Modifiers::META) => {
                usize::from(name == "ArrowDown") * now.text.len()
            }
            name @ ("Home" | "End") => self.end_of_line(cx, name == "End")?,
            name @ ("ArrowLeft" | "ArrowRight") => match (name == "ArrowRight") != line.is_right_to_left {
                is_forward if key.modifiers.contains(Modifiers::META) => self.end_of_line(cx, is_forward)?,
                is_forward if now.range().is_empty() || !key.modifiers.is_empty() => self.step(key, is_forward),
                true => now.range().end,
                false => now.range().start,
            },
            name @ ("ArrowUp" | "ArrowDown" | "PageUp" | "PageDown") => {
                let page = (cx.layout(cx.entity())?.size.y / line.bounds.h).max(1.0);
                let lines = if name.starts_with("Page") { page } else { 1.0 };
                let other = index.saturating_add_signed(if name.ends_with("Up") { -lines } else { lines } as isize);
                let other = other.min(label.line_count() - 1);
                if other == index || now.text.is_empty() {
                    return self
                        .rules
                        .is_multiline
                        .then_some((usize::from(name.ends_with("Down")) * now.text.len(), None));
                }
                let column = self.column.unwrap_or_else(|| label.caret_rect(shown).x);
                let point = Vec2::new(column, label.line(other)?.bounds.center().y);
                return Some((self.value_offset(label.offset_at(point)), Some(column)));
            }
            _ => return None,
        };
        Some((to, None))
    }
}

fn goes_by_words(key: &KeyEvent) -> bool {
    key.modifiers.intersects(Modifiers::CONTROL | Modifiers::ALT)
}
