//! Which letters are on a line, and where each starts and ends.

use std::ops::Range;

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use super::Line;
use super::shaped::{Marks, ShapedText};

/// A character as the player sees one.
#[derive(Debug, PartialEq)]
pub(crate) struct Letter {
    pub bytes: Range<usize>,
    /// Where reading enters it, and where it leaves.
    pub edges: [f32; 2],
}

impl ShapedText {
    /// The bytes of `line`, with the spaces that hang at its end, and without the newline.
    pub fn line_bytes(&self, line: &Line) -> Range<usize> {
        let paragraph = &self.paragraphs[line.paragraph as usize];
        let offset = |glyph: u32| match glyph < paragraph.glyphs.end {
            true => paragraph.bytes.start + self.glyphs[glyph as usize].cluster,
            false => paragraph.bytes.end,
        };
        offset(line.glyphs.start) as usize..offset(line.next) as usize
    }

    /// The letters of `line`, in the order of the text.
    pub fn letters(&self, line: &Line, glyph_size: f32) -> Vec<Letter> {
        self.letters_in(line, self.line_bytes(line), glyph_size)
    }

    /// The last letter of `line` that ends by `offset`, or else its first. A field's one line may have many thousands.
    pub fn letter_before(&self, line: &Line, offset: usize, glyph_size: f32) -> Option<Letter> {
        let bytes = self.line_bytes(line);
        let text = self.text().get(bytes.clone())?;
        let mut cursor =
            GraphemeCursor::new(text.floor_char_boundary(offset.saturating_sub(bytes.start)), text.len(), true);
        if !cursor.is_boundary(text, 0).ok()? {
            cursor.prev_boundary(text, 0).ok()?;
        }
        let start = bytes.start + cursor.prev_boundary(text, 0).ok()?.unwrap_or(0);
        let length = self.text()[start..bytes.end].graphemes(true).next()?.len();
        self.letters_in(line, start..start + length, glyph_size).pop()
    }

    /// `wanted` is some whole letters of `line`.
    fn letters_in(&self, line: &Line, wanted: Range<usize>, glyph_size: f32) -> Vec<Letter> {
        let start = self.paragraphs[line.paragraph as usize].bytes.start as usize;
        // The clusters that hold them, and the next, which tells where the last of those ends.
        let glyphs = &self.glyphs[line.glyphs.start as usize..line.next as usize];
        let count_before = |offset: usize| glyphs.partition_point(|glyph| start + (glyph.cluster as usize) < offset);
        let first = glyphs[..count_before(wanted.start + 1)].last().map_or(0, |glyph| glyph.cluster);
        let near = first..=glyphs.get(count_before(wanted.end)).map_or(u32::MAX, |glyph| glyph.cluster);
        let (mut clusters, mut hanging) = (Vec::new(), 0.0);
        self.walk(line, line.glyphs.start..line.next, |glyph, pen, advance, _| {
            if near.contains(&glyph.cluster) {
                clusters.push((start + glyph.cluster as usize, pen, pen + advance, glyph.bidi_level % 2 == 1));
            }
        });
        if line.right_to_left {
            let spaces = self.glyphs[line.glyphs.end as usize..line.next as usize].iter();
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
            Some(line.start.x + (ems - hanging) * glyph_size)
        };
        let graphemes = self.text().get(wanted.clone()).unwrap_or_default().grapheme_indices(true);
        let ranges = graphemes.map(|(at, letter)| wanted.start + at..wanted.start + at + letter.len());
        ranges
            .filter_map(|bytes| Some(Letter { edges: [edge(bytes.start, false)?, edge(bytes.end, true)?], bytes }))
            .collect()
    }
}
