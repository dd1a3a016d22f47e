//! Between places in a label's text, in bytes, and places in its box, in device pixels.

use std::ops::Range;

use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::Line;
use super::shaped::Marks;
use crate::Rect;
use crate::layout::Label;

/// A character as the player sees one.
pub(crate) struct Letter {
    pub bytes: Range<usize>,
    /// Where reading enters it, and where it leaves.
    pub edges: [f32; 2],
}

impl Label {
    /// The bytes of a line, with the spaces that hang at its end and without the newline.
    pub fn line_bytes(&self, line: &Line) -> Range<usize> {
        let paragraph = &self.text.paragraphs[line.paragraph as usize];
        let offset = |glyph: u32| match glyph < paragraph.glyphs.end {
            true => paragraph.bytes.start + self.text.glyphs[glyph as usize].cluster,
            false => paragraph.bytes.end,
        };
        offset(line.glyphs.start) as usize..offset(line.next) as usize
    }

    /// The index of the line that a caret at `offset` is on.
    pub fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| self.line_bytes(line).start <= offset).saturating_sub(1)
    }

    /// The letters of a line, in the order of the text.
    pub fn letters(&self, line: &Line) -> Vec<Letter> {
        let start = self.text.paragraphs[line.paragraph as usize].bytes.start as usize;
        let (mut clusters, mut hanging) = (Vec::new(), 0.0);
        self.text.walk(line, line.glyphs.start..line.next, |glyph, pen, advance, _| {
            clusters.push((start + glyph.cluster as usize, pen, pen + advance, glyph.bidi_level % 2 == 1));
        });
        if line.right_to_left {
            let spaces = self.text.glyphs[line.glyphs.end as usize..line.next as usize].iter();
            hanging = spaces.filter(|glyph| glyph.marks.contains(Marks::SPACE)).map(|glyph| glyph.advance).sum();
        }
        clusters.sort_by_key(|(offset, ..)| *offset);
        clusters.dedup_by(|next, first| {
            let is_same = next.0 == first.0;
            if is_same {
                first.1 = first.1.min(next.1);
                first.2 = first.2.max(next.2);
            }
            is_same
        });

        // A ligature's letters share its width, and a letter in several clusters has all of theirs.
        let bytes = self.line_bytes(line);
        let edge = |offset: usize, is_leaving: bool| {
            let index =
                clusters.partition_point(|(from, ..)| from + usize::from(is_leaving) <= offset).saturating_sub(1);
            let &(from, left, right, is_reversed) = clusters.get(index)?;
            let to = clusters.get(index + 1).map_or(bytes.end, |(next, ..)| *next);
            let fraction = offset.saturating_sub(from) as f32 / to.saturating_sub(from).max(1) as f32;
            let ems = left + (right - left) * if is_reversed { 1.0 - fraction } else { fraction };
            Some(line.start.x + (ems - hanging) * self.glyph_size)
        };
        let graphemes = self.text.text().get(bytes.clone()).unwrap_or_default().grapheme_indices(true);
        let ranges = graphemes.map(|(at, letter)| bytes.start + at..bytes.start + at + letter.len());
        ranges
            .filter_map(|bytes| Some(Letter { edges: [edge(bytes.start, false)?, edge(bytes.end, true)?], bytes }))
            .collect()
    }

    /// It has no width.
    pub fn caret(&self, offset: usize) -> Rect {
        let Some(line) = self.lines.get(self.line_at(offset)) else { return Rect::default() };
        let letters = self.letters(line);
        // It keeps to the letter that was typed last, where two directions meet.
        let x = match letters.iter().rfind(|letter| letter.bytes.end <= offset) {
            Some(before) => before.edges[1],
            None => letters.first().map_or(line.start.x, |first| first.edges[0]),
        };
        Rect { x, y: line.top(), w: 0.0, h: line.height }
    }

    /// The place for a caret that is nearest to `point`.
    pub fn offset_at(&self, point: Vec2) -> usize {
        let index = self.lines.partition_point(|line| line.top() <= point.y).saturating_sub(1);
        let Some(line) = self.lines.get(index) else { return 0 };
        let letters = self.letters(line);
        let edges = letters.iter().flat_map(|it| [(it.bytes.start, it.edges[0]), (it.bytes.end, it.edges[1])]);
        // The end of a wrapped line is the start of the next.
        let next = self.lines.get(index + 1).map(|next| self.line_bytes(next).start);
        let on_line = edges.filter(|(offset, _)| Some(*offset) != next);
        let nearest = on_line.min_by(|a, b| (a.1 - point.x).abs().total_cmp(&(b.1 - point.x).abs()));
        nearest.map_or(self.line_bytes(line).start, |(offset, _)| offset)
    }

    /// The boxes that cover `range` on `line`. There are several where it crosses a change of direction.
    pub fn cover(&self, line: &Line, range: &Range<usize>) -> Vec<Rect> {
        let bytes = self.line_bytes(line);
        if range.is_empty() || range.end <= bytes.start || range.start >= bytes.end {
            return Vec::new();
        }
        let letters = self.letters(line).into_iter().filter(|letter| range.contains(&letter.bytes.start));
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
