//! Text that is being edited: its selection and its history. It knows nothing of layout. Offsets are in bytes.

use std::ops::Range;

use hudlight_core::SmolStr;
use hudlight_core::widget::MAX_TEXT;
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

/// The text and its selection at one moment.
#[derive(Clone, Default, PartialEq)]
pub struct Snapshot {
    pub text: SmolStr,
    /// The end of the selection that stays put.
    pub anchor: usize,
    pub caret: usize,
}

/// Edits of one kind in a row are undone together.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum EditKind {
    Typing,
    Deleting,
    /// It is always undone by itself.
    Other,
}

#[derive(Default)]
pub struct Draft {
    pub now: Snapshot,
    undone: Vec<Snapshot>,
    earlier: Vec<Snapshot>,
    /// The last edit, while the next may join it.
    last: Option<EditKind>,
}

impl Snapshot {
    pub fn range(&self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    /// The next boundary between characters, as the player sees them.
    pub fn next_letter(&self, from: usize, is_forward: bool) -> usize {
        let mut cursor = GraphemeCursor::new(from, self.text.len(), true);
        let next = if is_forward { cursor.next_boundary(&self.text, 0) } else { cursor.prev_boundary(&self.text, 0) };
        next.ok().flatten().unwrap_or(from)
    }

    pub fn paragraph_at(&self, offset: usize) -> Range<usize> {
        let start = self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        start..self.text[offset..].find('\n').map_or(self.text.len(), |newline| offset + newline)
    }
}

impl Draft {
    const MAX_STEPS: usize = 200;
    const MAX_HISTORY_BYTES: usize = 8 << 20;

    /// With the caret at its end.
    pub fn new(text: SmolStr) -> Self {
        Self { now: Snapshot { anchor: text.len(), caret: text.len(), text }, ..Self::default() }
    }

    pub fn select(&mut self, anchor: usize, caret: usize) {
        let [anchor, caret] = [anchor, caret].map(|offset| self.now.text.floor_char_boundary(offset));
        (self.now.anchor, self.now.caret, self.last) = (anchor, caret, None);
    }

    /// Puts as much of `text` in place of `range` as keeps the whole within `max_length` code points.
    pub(super) fn replace(&mut self, range: Range<usize>, text: &str, max_length: usize, kind: EditKind) {
        let (before, after) = (&self.now.text[..range.start], &self.now.text[range.end..]);
        let mut text = &text[..text.floor_char_boundary(MAX_TEXT.saturating_sub(before.len() + after.len()))];
        // Counting code points is slow, and there are never more of them than bytes.
        if before.len() + text.len() + after.len() > max_length {
            text =
                shortened(text, max_length.saturating_sub(before.chars().count() + after.chars().count()), max_length);
        }
        if range.is_empty() && text.is_empty() {
            return;
        }
        let caret = before.len() + text.len();
        let starts_word =
            kind == EditKind::Typing && before.ends_with(char::is_whitespace) && !text.starts_with(char::is_whitespace);
        let new = Snapshot { text: [before, text, after].into_iter().collect(), anchor: caret, caret };
        let old = std::mem::replace(&mut self.now, new);
        if self.last.replace(kind) != Some(kind) || kind == EditKind::Other || starts_word {
            self.earlier.push(old);
            self.forget_oldest_steps();
        }
        self.undone.clear();
    }

    fn forget_oldest_steps(&mut self) {
        let mut bytes = 0;
        let kept = self.earlier.iter().rev().take(Self::MAX_STEPS).take_while(|step| {
            bytes += step.text.len();
            bytes <= Self::MAX_HISTORY_BYTES
        });
        let forgotten = self.earlier.len() - kept.count();
        self.earlier.drain(..forgotten);
    }

    /// Undoes a step, or with `is_forward` does it again.
    pub(super) fn undo_redo(&mut self, is_forward: bool) {
        let (from, to) =
            if is_forward { (&mut self.undone, &mut self.earlier) } else { (&mut self.earlier, &mut self.undone) };
        to.extend(from.pop().map(|step| std::mem::replace(&mut self.now, step)));
        self.last = None;
    }
}

/// As much of `text` as has `room` code points. An emoji, or a letter with its marks, is cut in two only if it has more
/// than `max_length` of them, and so could never fit.
fn shortened(text: &str, room: usize, max_length: usize) -> &str {
    let Some((end, _)) = text.char_indices().nth(room) else { return text };
    match text.grapheme_indices(true).take_while(|(start, _)| *start <= end).last() {
        Some((start, crossing)) if crossing.chars().count() <= max_length => &text[..start],
        _ => &text[..end],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str) -> Draft {
        let mut draft = Draft::default();
        for letter in text.split_inclusive(|_| true) {
            draft.replace(draft.now.range(), letter, usize::MAX, EditKind::Typing);
        }
        draft
    }

    #[test]
    fn typing_is_undone_a_word_at_a_time() {
        let mut draft = typed("two words");
        draft.undo_redo(false);
        assert_eq!(draft.now.text, "two ");
        draft.undo_redo(true);
        assert_eq!(draft.now.text, "two words");
    }

    #[test]
    fn a_limit_does_not_part_a_letter_from_its_mark() {
        let mut draft = typed("a");
        draft.replace(1..1, "be\u{301}", 3, EditKind::Other);
        assert_eq!(draft.now.text, "ab");
    }
}
