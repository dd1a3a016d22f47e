use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;

use super::line_cache::LineCache;
use super::ruby::Annotation;
use super::{FontKey, TextKey};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Marks: u8 {
        /// The first glyph of a cluster. A word too long for its line may break before one.
        const CLUSTER = 1;
        /// A line may start here.
        const BREAK = 1 << 1;
        /// It hangs off the end of a line.
        const SPACE = 1 << 2;
        /// It reaches to the next tab stop.
        const TAB = 1 << 3;
        /// It is a hyphen at the end of a line, and nothing elsewhere.
        const SOFT_HYPHEN = 1 << 4;
        /// It joins letters that a line could break between.
        const LIGATURE = 1 << 5;
        /// It holds the place of an inline icon.
        const ICON = 1 << 6;
        /// It is a ligature of the letters on both sides of a soft hyphen.
        const HIDES_HYPHEN = 1 << 7;
    }
}

/// Lengths are in ems.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Glyph {
    pub advance: f32,
    /// What its advance gains when the line ends after it: kerning undone, or a soft hyphen shown.
    pub end_of_line: f32,
    /// Rightward and downward.
    pub offset: Vec2,
    /// Where its cluster starts in the paragraph, in bytes.
    pub cluster: u32,
    pub font: FontKey,
    pub id: u16,
    pub bidi_level: u8,
    pub marks: Marks,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Paragraph {
    pub glyphs: Range<u32>,
    /// The paragraph's bytes, without its newline.
    pub bytes: Range<u32>,
    /// The paragraph's width on one line, in ems.
    pub width: f32,
    pub right_to_left: bool,
    pub may_reorder: bool,
}

/// A label's glyphs in logical order, free of size.
pub(crate) struct ShapedText {
    /// Every paragraph's glyphs. Those of an ellipsis follow the last paragraph's, if it may need one.
    pub(super) glyphs: Box<[Glyph]>,
    pub(super) paragraphs: SmallVec<[Paragraph; 1]>,
    /// Its ruby, in order.
    pub(super) annotations: Box<[Annotation]>,
    /// The first font's, in ems.
    pub ascent_and_descent: [f32; 2],
    /// The width of the widest paragraph, in ems.
    pub widest_paragraph: f32,
    pub key: TextKey,
    pub(super) space: f32,
    pub(super) needs_reordering: bool,
    /// Whether some of its letters are blank until a system font arrives.
    pub(super) is_provisional: bool,
    /// Only a long text keeps its lines.
    pub(super) line_cache: Option<Box<LineCache>>,
}

impl ShapedText {
    pub fn text(&self) -> &str {
        &self.key.text
    }

    /// About how much memory it holds.
    pub(super) fn size_in_bytes(&self) -> usize {
        let stretches = self.key.typography.as_ref().map_or(0, |typography| size_of_val(&*typography.stretches));
        let lists = size_of_val(&*self.glyphs) + size_of_val(&*self.paragraphs) + stretches;
        size_of::<Self>() + lists + self.key.text.len() + self.key.family.len()
    }

    /// Where the cluster of a glyph of `line` starts in the text.
    pub fn offset(&self, line: &super::Line, glyph: &Glyph) -> u32 {
        self.paragraphs[line.paragraph as usize].bytes.start.saturating_add(glyph.cluster)
    }

    /// The size of the text at `offset`, over the label's.
    pub fn scale_at(&self, offset: u32) -> f32 {
        let stretch = self.key.typography.as_ref().and_then(|typography| typography.stretches_from(offset).first());
        stretch.map_or(1.0, |stretch| stretch.scale())
    }

    /// The sizes of the rich text in `bytes`, over the label's.
    pub fn scales(&self, bytes: Range<usize>) -> impl Iterator<Item = f32> {
        let stretches = self.key.typography.iter().flat_map(move |it| it.stretches_from(bytes.start as u32));
        let mut start = bytes.start;
        let within =
            stretches.take_while(move |stretch| std::mem::replace(&mut start, stretch.end as usize) < bytes.end);
        within.map(|stretch| stretch.scale())
    }

    /// The ruby over the letters that start in `bytes`.
    pub fn annotations_in(&self, bytes: Range<usize>) -> &[Annotation] {
        let [first, end] =
            [bytes.start, bytes.end].map(|byte| self.annotations.partition_point(|it| (it.base.start as usize) < byte));
        &self.annotations[first..end]
    }

    #[inline]
    pub fn is_rich(&self) -> bool {
        self.key.typography.as_ref().is_some_and(|typography| !typography.stretches.is_empty())
    }

    /// The widest stretch with no break in it, in ems.
    pub fn widest_word(&self) -> f32 {
        let paragraphs =
            self.paragraphs.iter().map(|it| &self.glyphs[it.glyphs.start as usize..it.glyphs.end as usize]);
        let words = paragraphs.flat_map(|glyphs| glyphs.chunk_by(|_, next| !next.marks.contains(Marks::BREAK)));
        let width = |word: &[Glyph]| {
            let end = word.iter().rposition(|glyph| !glyph.marks.contains(Marks::SPACE));
            end.map_or(0.0, |end| word[..=end].iter().map(|glyph| glyph.advance).sum::<f32>() + word[end].end_of_line)
        };
        words.map(width).fold(0.0, f32::max)
    }

    pub(super) fn ellipsis(&self) -> &[Glyph] {
        &self.glyphs[self.paragraphs.last().map_or(0, |last| last.glyphs.end as usize)..]
    }
    /// Each letter that no font has, with `true`, and each that only a system font has, with `false`.
    pub fn unshipped_letters(&self) -> impl Iterator<Item = (char, bool)> {
        self.key.text.lines().zip(&self.paragraphs).flat_map(|(text, paragraph)| {
            let glyphs = &self.glyphs[paragraph.glyphs.start as usize..paragraph.glyphs.end as usize];
            let unshipped = glyphs.iter().filter(|glyph| (glyph.id == 0 || glyph.font.is_system) && !glyph.is_icon());
            unshipped.filter_map(|glyph| Some((text.get(glyph.cluster as usize..)?.chars().next()?, glyph.id == 0)))
        })
    }
}

impl Glyph {
    pub fn is_icon(&self) -> bool {
        self.marks.contains(Marks::ICON)
    }
    /// The glyph's advance from `pen`, in a font whose space is `space` wide.
    #[inline]
    pub(super) fn advance_from(&self, pen: f32, space: f32) -> f32 {
        if !self.marks.contains(Marks::TAB) || space <= 0.0 {
            return self.advance;
        }
        let stops = 8.0 * space;
        let to_stop = stops - pen.rem_euclid(stops);
        if to_stop < space / 2.0 { to_stop + stops } else { to_stop }
    }
}
