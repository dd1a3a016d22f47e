//! Between places in a label's text, in bytes, and places in its box, in device pixels.

use std::ops::Range;

use glam::Vec2;
use hudlight_core::geometry::Rect;

use super::Label;
use crate::text::{Letter, Line};

impl Label {
    /// The index of the line that a caret at `offset` is on.
    pub fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| self.text.line_bytes(line).start <= offset).saturating_sub(1)
    }

    /// It has no width.
    pub fn caret(&self, offset: usize) -> Rect {
        let Some(line) = self.lines.get(self.line_at(offset)) else { return Rect::default() };
        // It keeps to the letter that was typed last, where two directions meet.
        let letter = self.text.letter_before(line, offset, self.glyph_size);
        let x = letter.map_or(line.start.x, |letter| letter.edges[usize::from(letter.bytes.end <= offset)]);
        Rect { x, y: line.top(), w: 0.0, h: line.height }
    }

    /// The place for a caret that is nearest to `point`.
    pub fn offset_at(&self, point: Vec2) -> usize {
        let index = self.lines.partition_point(|line| line.top() <= point.y).saturating_sub(1);
        let Some(line) = self.lines.get(index) else { return 0 };
        let letters = self.text.letters(line, self.glyph_size);
        let edges = letters.iter().flat_map(|it| [(it.bytes.start, it.edges[0]), (it.bytes.end, it.edges[1])]);
        // The end of a wrapped line is the start of the next.
        let next = self.lines.get(index + 1).map(|next| self.text.line_bytes(next).start);
        let on_line = edges.filter(|(offset, _)| Some(*offset) != next);
        let nearest = on_line.min_by(|a, b| (a.1 - point.x).abs().total_cmp(&(b.1 - point.x).abs()));
        nearest.map_or(self.text.line_bytes(line).start, |(offset, _)| offset)
    }

    /// The boxes that cover `range` on `line`. There are several where it crosses a change of direction.
    pub fn cover(&self, line: &Line, range: &Range<usize>) -> Vec<Rect> {
        let bytes = self.text.line_bytes(line);
        if range.is_empty() || range.end <= bytes.start || range.start >= bytes.end {
            return Vec::new();
        }
        let letters =
            self.text.letters(line, self.glyph_size).into_iter().filter(|letter| range.contains(&letter.bytes.start));
        let mut spans: Vec<_> = letters.map(|Letter { edges: [a, b], .. }| (a.min(b), a.max(b))).collect();
        spans.sort_by(|a, b| a.0.total_cmp(&b.0));
        spans.dedup_by(|next, first| {
            let touches = next.0 <= first.1 + 0.5;
            first.1 = if touches { first.1.max(next.1) } else { first.1 };
            touches
        });
        spans
            .into_iter()
            .map(|(left, right)| Rect { x: left, y: line.top(), w: right - left, h: line.height })
            .collect()
    }
}
