//! Takes glyphs from the text that a label had before, so that an edit shapes only what is near it.
//!
//! Unchanged paragraphs are copied. In a long one that changed, a window around the edit is shaped again. Each end of
//! the window has three margins: the outer one may be wrong for having been cut off, and the inner one may be changed by
//! the edit. If the middle one comes out exactly as it was, neither effect crossed it, so the old glyphs beyond it hold.
//! If not, the window grows. The shaper's own flags cannot tell this: they call every kernable pair unsafe to join.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::TextKey;
use super::bidi::{self, Levels};
use super::itemize::script_before;
use super::line_cache::{Copied, LineCache};
use super::shape::LONG_TEXT;
use super::shaped::{Glyph, Marks, Paragraph, ShapedText};

/// How many letters a margin starts with. It is more than any rule of a usual font looks at.
const MARGIN: usize = 24;

pub(super) struct Reuse<'a> {
    old: &'a ShapedText,
    key: &'a TextKey,
    /// The old paragraph that the next new one is likeliest to be.
    expected: usize,
    /// The old paragraphs by their text. It is filled when one is not where it was expected.
    by_text: FxHashMap<&'a str, usize>,
    copies: Vec<Copied>,
}

/// An old paragraph that starts or ends with the same `length` bytes as a new one.
#[derive(Clone, Copy)]
struct Shared<'a> {
    paragraph: &'a Paragraph,
    text: &'a str,
    glyphs: &'a [Glyph],
    length: usize,
}

/// Where a window meets the glyphs of an old paragraph. Ranges are of those glyphs.
struct Seam<'a> {
    old: Shared<'a>,
    /// The byte of the old paragraph at which the window is cut off.
    cut: usize,
    /// The middle margin.
    checked: Range<usize>,
    kept: Range<usize>,
    /// What takes a byte of the old paragraph to its place in the new.
    shift: i32,
}

impl<'a> Reuse<'a> {
    /// `None` if `old` has nothing to give. Otherwise it makes room in `glyphs` for what may be copied.
    pub fn new(old: &'a ShapedText, key: &'a TextKey, glyphs: &mut Vec<Glyph>) -> Option<Self> {
        let style = |key: &'a TextKey| {
            let (features, keeps_words) =
                key.typography.as_ref().map_or((&[][..], false), |it| (&it.features, it.keeps_words));
            (&key.family, key.weight, key.breaking, key.spacing(), key.is_italic(), features, keeps_words)
        };
        // Ruby changes the glyphs under it, once they have been shaped.
        let has_ruby = !old.key.rubies().is_empty() || !key.rubies().is_empty();
        let has_parts = old.paragraphs.len() > 1 || old.text().len() > LONG_TEXT;
        (has_parts && !has_ruby && !old.is_provisional && style(&old.key) == style(key)).then(|| {
            glyphs.reserve(key.text.len().min(old.glyphs.len() + key.text.len().abs_diff(old.text().len()) + MARGIN));
            Self { old, key, expected: 0, by_text: FxHashMap::default(), copies: Vec::new() }
        })
    }

    /// Adds the glyphs of an old paragraph that is the same as `text`, which is `start` bytes into the new text.
    pub fn copy_paragraph(&mut self, text: &str, start: u32, glyphs: &mut Vec<Glyph>) -> Option<&'a Paragraph> {
        let old = self.old;
        let mut index = self.expected;
        if old.paragraphs.get(index).is_none_or(|expected| self.whole(expected).text != text) {
            // What is added after all the old paragraphs is not worth looking for among them.
            if self.by_text.is_empty() && index < old.paragraphs.len() {
                self.by_text = old.text().lines().zip(0..).collect();
            }
            index = *self.by_text.get(text)?;
        }
        let paragraph = &old.paragraphs[index];
        if !self.has_same_style(paragraph.bytes.start, start, text.len()) {
            return None;
        }
        // One blank line is like any other, and says nothing of what comes next.
        if index == self.expected || !text.is_empty() {
            self.expected = index + 1;
        }
        self.note_copy(paragraph.glyphs.clone(), glyphs.len());
        glyphs.extend_from_slice(self.whole(paragraph).glyphs);
        Some(paragraph)
    }

    /// Adds the glyphs of a paragraph that has changed, and gives its levels, unless no old glyphs can be kept. `shape`
    /// adds those of a part of it.
    pub fn splice_paragraph<'t>(
        &mut self,
        (text, start): (&'t str, u32),
        glyphs: &mut Vec<Glyph>,
        mut shape: impl FnMut(Range<usize>, &Levels, &mut Vec<Glyph>),
    ) -> Option<Levels<'t>> {
        // Two old paragraphs may have been joined.
        let candidates = || self.old.paragraphs.iter().skip(self.expected).take(2).map(|it| self.whole(it));
        let heads = candidates().map(|old| Shared { length: common_prefix(old.text, text), ..old });
        let head = heads
            .filter(|old| self.has_same_style(old.paragraph.bytes.start, start, old.length))
            .max_by_key(|old| old.length);
        let rest = &text[head.map_or(0, |head| head.length)..];
        let tails = candidates().map(|old| Shared { length: common_suffix(old.text, rest), ..old });
        let tail = tails
            .filter(|old| {
                let [old_start, start] =
                    [old.paragraph.bytes.end, start + text.len() as u32].map(|end| end - old.length as u32);
                self.has_same_style(old_start, start, old.length)
            })
            .max_by_key(|old| old.length);

        let (mut margins, mut window) = ([MARGIN; 2], Vec::new());
        loop {
            let before = head.and_then(|head| Seam::after_head(head, margins[0]));
            let after = tail.and_then(|tail| Seam::before_tail(tail, margins[1], text));
            let seams = [before.as_ref(), after.as_ref()];
            if before.is_none() && after.is_none() {
                return None;
            }
            let levels = levels_between(seams, text).unwrap_or_else(|| Levels::of(text));
            let mut fails = seams.map(|seam| seam.is_some_and(|seam| !seam.has_same_items(text, &levels)));
            if fails == [false; 2] {
                window.clear();
                shape(
                    seams[0].map_or(0, Seam::new_cut)..seams[1].map_or(text.len(), Seam::new_cut),
                    &levels,
                    &mut window,
                );
                let from = seams[0].map_or(Some(0), |seam| Some(seam.find_in(&window)?.start));
                let to = seams[1].map_or(Some(window.len()), |seam| Some(seam.find_in(&window)?.end));
                if let (Some(from), Some(to)) = (from, to) {
                    self.copy_kept(seams[0], glyphs);
                    glyphs.extend_from_slice(&window[from..to]);
                    self.copy_kept(seams[1], glyphs);
                    return Some(levels);
                }
                fails = [from.is_none(), to.is_none()];
            }
            margins = [0, 1].map(|side| margins[side] * if fails[side] { 4 } else { 1 });
        }
    }

    /// The old text's lines that still hold.
    pub fn into_lines(self) -> LineCache {
        self.old.line_cache.as_ref().map(|lines| lines.after_edit(&self.copies)).unwrap_or_default()
    }

    fn whole(&self, paragraph: &'a Paragraph) -> Shared<'a> {
        let text = &self.old.text()[paragraph.bytes.start as usize..paragraph.bytes.end as usize];
        let glyphs = &self.old.glyphs[paragraph.glyphs.start as usize..paragraph.glyphs.end as usize];
        Shared { paragraph, text, glyphs, length: text.len() }
    }

    /// Whether `length` bytes of the old text and of the new are in the same faces and sizes.
    fn has_same_style(&self, old_start: u32, start: u32, length: usize) -> bool {
        let stretches = |key: &'a TextKey, start: u32| {
            key.typography.iter().flat_map(move |typography| typography.stretches_in(start..start + length as u32))
        };
        stretches(&self.old.key, old_start).eq(stretches(self.key, start))
    }

    fn copy_kept(&mut self, seam: Option<&Seam>, glyphs: &mut Vec<Glyph>) {
        let Some(seam @ Seam { old, kept, .. }) = seam else { return };
        let first = old.paragraph.glyphs.start;
        self.note_copy(first + kept.start as u32..first + kept.end as u32, glyphs.len());
        glyphs.extend(seam.moved(kept.clone()));
    }

    fn note_copy(&mut self, from: Range<u32>, to: usize) {
        let follows = |last: &&mut Copied| last.from.end == from.start && last.to as usize + last.from.len() == to;
        match self.copies.last_mut().filter(follows) {
            Some(last) => last.from.end = from.end,
            None => self.copies.push(Copied { from, to: to as u32 }),
        }
    }
}

impl<'a> Seam<'a> {
    /// `None` if there is no room for the margins.
    fn after_head(old: Shared<'a>, margin: usize) -> Option<Self> {
        let shared = old.glyphs.partition_point(|glyph| (glyph.cluster as usize) < old.length);
        let mut letters = (0..shared).rev().filter(|index| starts_letter(&old.glyphs[*index]));
        let (end, start, cut) = (letters.nth(margin)?, letters.nth(margin)?, letters.nth(margin)?);
        Some(Self { old, cut: old.glyphs[cut].cluster as usize, checked: start..end, kept: 0..start, shift: 0 })
    }

    fn before_tail(old: Shared<'a>, margin: usize, text: &str) -> Option<Self> {
        let shared = old.glyphs.partition_point(|glyph| (glyph.cluster as usize) < old.text.len() - old.length);
        let mut letters = (shared..old.glyphs.len()).filter(|index| starts_letter(&old.glyphs[*index]));
        let (start, end, cut) = (letters.nth(margin)?, letters.nth(margin)?, letters.nth(margin)?);
        let (cut, shift) = (old.glyphs[cut].cluster as usize, text.len() as i32 - old.text.len() as i32);
        Some(Self { old, cut, checked: start..end, kept: end..old.glyphs.len(), shift })
    }

    /// The byte of the new paragraph at which the window is cut off.
    fn new_cut(&self) -> usize {
        self.cut.wrapping_add_signed(self.shift as isize)
    }

    fn moved(&self, glyphs: Range<usize>) -> impl Iterator<Item = Glyph> {
        let moved = |glyph: &Glyph| Glyph { cluster: glyph.cluster.wrapping_add_signed(self.shift), ..*glyph };
        self.old.glyphs[glyphs].iter().map(moved)
    }

    /// Whether the kept glyphs are still in the same script and direction. An edit can change those from any distance.
    fn has_same_items(&self, text: &str, levels: &Levels) -> bool {
        let has_levels = levels.may_reorder() || self.old.paragraph.may_reorder;
        let index_of = |offset: usize| {
            let is_before = |glyph: &Glyph| (glyph.cluster as isize + self.shift as isize) < offset as isize;
            self.kept.start + self.old.glyphs[self.kept.clone()].partition_point(is_before)
        };
        let keeps_level = |glyph: Glyph| glyph.bidi_level == levels.at(glyph.cluster as usize);
        script_before(self.old.text, self.cut) == script_before(text, self.new_cut())
            && (!has_levels || self.moved(index_of(levels.bytes.start)..index_of(levels.bytes.end)).all(keeps_level))
    }

    /// Where the middle margin is in `window`, if it came out as it was.
    fn find_in(&self, window: &[Glyph]) -> Option<Range<usize>> {
        let first = self.moved(self.checked.clone()).next()?;
        let start = window.partition_point(|glyph| glyph.cluster < first.cluster);
        let found = start..start + self.checked.len();
        // The glyph after it must start a cluster here too.
        let is_whole = window.get(found.end)?.marks.contains(Marks::CLUSTER);
        (is_whole && self.moved(self.checked.clone()).eq(window[found.clone()].iter().copied())).then_some(found)
    }
}

/// The levels of a window and a little more, if the edit cannot have changed any others.
fn levels_between<'t>([before, after]: [Option<&Seam>; 2], text: &'t str) -> Option<Levels<'t>> {
    let old_paragraphs = || [before, after].into_iter().flatten().map(|seam| seam.old.paragraph);
    if !old_paragraphs().all(|old| old.may_reorder) || !bidi::may_run_right_to_left(text) {
        return None;
    }
    let mut bytes = 0..text.len();
    if let Some(seam) = before {
        bytes.start = text[..seam.cut].rfind(bidi::is_strong).filter(|at| bidi::is_boundary(&text[..*at]))?;
    }
    if let Some(seam) = after {
        let (distance, letter) = text[seam.new_cut()..].char_indices().find(|(_, letter)| bidi::is_strong(*letter))?;
        let (old_at, at) = (seam.cut + distance, seam.new_cut() + distance);
        if !bidi::is_boundary(&seam.old.text[..old_at]) || !bidi::is_boundary(&text[bytes.start..at]) {
            return None;
        }
        bytes.end = at + letter.len_utf8();
    }
    let levels = Levels::of_part(text, bytes, before.map(|seam| seam.old.paragraph.right_to_left));
    old_paragraphs().all(|old| old.right_to_left == levels.is_right_to_left()).then_some(levels)
}

/// A font's rules can pass over any number of marks and invisible characters, so those do not count toward a margin.
fn starts_letter(glyph: &Glyph) -> bool {
    glyph.marks.contains(Marks::CLUSTER) && glyph.advance != 0.0
}

/// Texts are compared this many bytes at a time, which is far quicker than one by one.
const CHUNK: usize = 64;

/// How many bytes the two start with alike, to within a chunk.
fn common_prefix(a: &str, b: &str) -> usize {
    let pairs = a.as_bytes().chunks_exact(CHUNK).zip(b.as_bytes().chunks_exact(CHUNK));
    b.floor_char_boundary(pairs.take_while(|(a, b)| a == b).count() * CHUNK)
}

/// How many bytes the two end with alike, to within a chunk.
fn common_suffix(a: &str, b: &str) -> usize {
    let pairs = a.as_bytes().rchunks_exact(CHUNK).zip(b.as_bytes().rchunks_exact(CHUNK));
    b.len() - b.ceil_char_boundary(b.len() - pairs.take_while(|(a, b)| a == b).count() * CHUNK)
}
