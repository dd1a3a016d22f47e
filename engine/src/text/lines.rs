//! Breaks shaped text into lines, as `white-space: pre-wrap` and `overflow-wrap: break-word` do, and orders them.

use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;
use unicode_bidi::{BidiInfo, Level};

use super::shaped::{Glyph, Marks, Paragraph, ShapedText};
use crate::units::widen;

/// Lengths are device pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Line {
    /// The line's glyphs, without the spaces that hang at its end.
    pub(super) glyphs: Range<u32>,
    /// The glyph after those spaces.
    pub(super) next: u32,
    /// The glyph after all that decided where it ends. It is 0 for a paragraph that fits on one line.
    pub(super) reach: u32,
    pub(super) paragraph: u32,
    /// The left end of its baseline.
    pub start: Vec2,
    /// What alignment places.
    pub width: f32,
    pub height: f32,
    /// The distance from the line's top to its baseline.
    pub above: f32,
    pub right_to_left: bool,
    is_wrapped: bool,
    has_ellipsis: bool,
    /// Whether a ligature hid the place where it should have ended: a soft hyphen, or a letter in a word too long for it.
    pub wants_letters: bool,
}

impl Line {
    pub fn top(&self) -> f32 {
        self.start.y - self.above
    }

    /// Ends it with an ellipsis, after as much as fits in `limit`. As in Chromium, the first letter always stays.
    pub fn shorten(&mut self, text: &ShapedText, size: f32, limit: f32) {
        let ellipsis: f32 = text.ellipsis().iter().map(|glyph| glyph.advance).sum();
        let (mut pen, mut kept) = (0.0, (self.glyphs.start, 0.0));
        for index in self.glyphs.clone() {
            pen += text.glyphs[index as usize].advance_from(pen, text.space);
            if index + 1 == self.glyphs.end || text.glyphs[index as usize + 1].marks.contains(Marks::CLUSTER) {
                if (pen + ellipsis) * size > limit && kept.0 > self.glyphs.start {
                    break;
                }
                kept = (index + 1, pen);
            }
        }
        // It is aligned as it would have been with all that fits.
        let inked = widen((kept.1 + ellipsis) * size);
        self.glyphs.end = kept.0;
        self.next = kept.0;
        self.width = self.width.min(limit).max(inked);
        self.is_wrapped = false;
        self.has_ellipsis = true;
        self.start.x = if self.right_to_left { self.width - inked } else { 0.0 };
    }
}

/// Fills `lines` with the text at `size` pixels to the em, breaking paragraphs that are wider than `limit`.
#[inline]
pub(crate) fn break_lines(text: &ShapedText, size: f32, limit: Option<f32>, lines: &mut SmallVec<[Line; 1]>) {
    match text.line_cache.as_ref().zip(limit) {
        Some((cache, limit)) => {
            break_paragraphs(text, size, Some(limit), &cache.take(size, limit), lines);
            cache.keep(size, limit, lines);
        }
        None => break_paragraphs(text, size, limit, &[], lines),
    }
}

/// The `known` lines are in order, and are used where a line starts at the same glyph as one of them.
#[inline]
fn break_paragraphs(
    text: &ShapedText,
    size: f32,
    limit: Option<f32>,
    mut known: &[Line],
    lines: &mut SmallVec<[Line; 1]>,
) {
    lines.clear();
    for (index, paragraph) in (0..).zip(&text.paragraphs) {
        let (glyphs, right_to_left, width) =
            (paragraph.glyphs.clone(), paragraph.right_to_left, widen(paragraph.width * size));
        match limit.filter(|limit| width > *limit) {
            Some(limit) => wrap(text, index, (size, limit), &mut known, lines),
            None => {
                lines.push(Line { next: glyphs.end, glyphs, paragraph: index, width, right_to_left, ..Line::default() })
            }
        }
    }
}

/// A place where a line could end.
#[derive(Clone, Copy)]
struct Cut {
    /// The index after the line's last visible glyph.
    end: u32,
    /// The line's width, in ems.
    width: f32,
    next_line: u32,
}

fn wrap(
    text: &ShapedText,
    paragraph: u32,
    (size, limit): (f32, f32),
    known: &mut &[Line],
    lines: &mut SmallVec<[Line; 1]>,
) {
    // Chromium lets a line be one layout unit too long.
    let room = (limit + 1.0 / 64.0) / size;
    let Paragraph { glyphs: Range { mut start, end }, right_to_left, .. } = text.paragraphs[paragraph as usize];
    while start < end {
        *known = &known[known.iter().take_while(|line| line.glyphs.start < start).count()..];
        if let Some(line) = known.first().filter(|it| it.glyphs.start == start && it.right_to_left == right_to_left) {
            lines.push(Line { paragraph, ..line.clone() });
            start = line.next;
            continue;
        }
        let (mut pen, mut here) = (0.0, Cut { end: start, width: 0.0, next_line: end });
        let (mut between_words, mut between_letters, mut cut) = (None, None, None);
        let mut has_hidden_break = false;
        for index in start..end {
            let glyph = &text.glyphs[index as usize];
            let is_space = glyph.marks.contains(Marks::SPACE);
            if index > start && !is_space && glyph.marks.contains(Marks::CLUSTER) {
                let gain = if here.end > start { text.glyphs[here.end as usize - 1].end_of_line } else { 0.0 };
                let candidate = Cut { width: here.width + gain, next_line: index, ..here };
                between_letters = Some(candidate);
                if glyph.marks.contains(Marks::BREAK) && (candidate.width <= room || here.end < index) {
                    between_words = Some(candidate);
                    has_hidden_break = false;
                }
            }
            has_hidden_break |= glyph.marks.contains(Marks::HIDES_HYPHEN);
            pen += glyph.advance_from(pen, text.space);
            if !is_space {
                here.end = index + 1;
                here.width = pen;
                cut = between_words.or(between_letters).filter(|_| pen > room);
                if cut.is_some() {
                    break;
                }
            }
        }

        let last = cut.unwrap_or(here);
        let inked = widen(last.width * size);
        // Spaces that end a paragraph count as far as they fit.
        let width = if cut.is_some() { inked } else { widen(pen * size).min(limit).max(inked) };
        let around_end = &text.glyphs[last.end.saturating_sub(1).max(start) as usize..(last.end + 1).min(end) as usize];
        let splits_ligature =
            between_words.is_none() && around_end.iter().any(|glyph| glyph.marks.contains(Marks::LIGATURE));
        let wants_letters = splits_ligature || (has_hidden_break && cut.is_some());
        let indent = Vec2::new(if right_to_left { width - inked } else { 0.0 }, 0.0);
        lines.push(Line {
            glyphs: start..last.end,
            start: indent,
            width,
            right_to_left,
            is_wrapped: cut.is_some(),
            wants_letters,
            next: last.next_line,
            // A line that no glyph overflowed depends on where the paragraph ends.
            reach: if cut.is_some() { here.end } else { end } + 1,
            paragraph,
            ..Line::default()
        });
        start = last.next_line;
    }
}

impl ShapedText {
    /// Calls `draw` with each glyph of `line` that has ink, from the left, and its distance along the line in ems.
    #[inline]
    pub fn for_each_glyph(&self, line: &Line, mut draw: impl FnMut(&Glyph, f32)) {
        let ellipsis = if line.has_ellipsis { self.ellipsis() } else { &[] };
        let lead: f32 = ellipsis.iter().filter(|_| line.right_to_left).map(|glyph| glyph.advance).sum();
        let end = self.walk(line, line.glyphs.clone(), |glyph, pen, _, is_blank| {
            if !is_blank {
                draw(glyph, lead + pen);
            }
        });
        for glyph in ellipsis.iter() {
            draw(glyph, if line.right_to_left { 0.0 } else { end });
        }
    }

    /// Visits some `glyphs` of `line` from the left, with each one's distance, advance, and whether it is blank. Returns
    /// their width.
    #[inline]
    pub(super) fn walk(&self, line: &Line, glyphs: Range<u32>, mut visit: impl FnMut(&Glyph, f32, f32, bool)) -> f32 {
        let glyphs = &self.glyphs[glyphs.start as usize..glyphs.end as usize];
        let mut logical_pen = 0.0;
        let spaced = glyphs.iter().enumerate().map(|(index, glyph)| {
            let ends_line = line.is_wrapped && index + 1 == line.glyphs.len();
            let advance = glyph.advance_from(logical_pen, self.space) + if ends_line { glyph.end_of_line } else { 0.0 };
            logical_pen += advance;
            let is_blank =
                glyph.marks.contains(Marks::SPACE) || (glyph.marks.contains(Marks::SOFT_HYPHEN) && !ends_line);
            (glyph, advance, is_blank)
        });

        let mut pen = 0.0;
        let mut emit = |(glyph, advance, is_blank): (&Glyph, f32, bool)| {
            visit(glyph, pen, advance, is_blank);
            pen += advance;
        };
        if self.needs_reordering && glyphs.iter().any(|glyph| glyph.bidi_level > 0) {
            let spaced: SmallVec<[_; 128]> = spaced.collect();
            let levels: SmallVec<[Level; 128]> = glyphs.iter().map(|glyph| glyph.bidi_level.into()).collect();
            for index in BidiInfo::reorder_visual(&levels) {
                emit(spaced[index]);
            }
        } else {
            for glyph in spaced {
                emit(glyph);
            }
        }
        pen
    }
}
