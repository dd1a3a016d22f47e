//! Which way each letter of a paragraph runs.

use std::ops::Range;

use smallvec::SmallVec;
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

/// The bidi level of each of some `bytes` of a paragraph.
pub(super) struct Levels<'a> {
    pub bytes: Range<usize>,
    /// `None` if the whole paragraph runs left to right.
    info: Option<ParagraphBidiInfo<'a>>,
}

impl<'a> Levels<'a> {
    pub fn of(paragraph: &'a str) -> Self {
        let info = may_run_right_to_left(paragraph).then(|| ParagraphBidiInfo::new(paragraph, None));
        Self { bytes: 0..paragraph.len(), info }
    }

    /// For `bytes` that lie between [boundaries](is_boundary) or the paragraph's ends. Its direction must be given
    /// unless they start it.
    pub fn of_part(paragraph: &'a str, bytes: Range<usize>, is_right_to_left: Option<bool>) -> Self {
        let level = is_right_to_left.map(|is_right_to_left| if is_right_to_left { Level::rtl() } else { Level::ltr() });
        Self { info: Some(ParagraphBidiInfo::new(&paragraph[bytes.clone()], level)), bytes }
    }

    pub fn at(&self, offset: usize) -> u8 {
        self.info.as_ref().map_or(0, |info| info.levels[offset - self.bytes.start].number())
    }

    /// Whether any level in the paragraph may be above 0.
    pub fn may_reorder(&self) -> bool {
        self.info.is_some()
    }

    /// Whether the paragraph's first strong letter runs right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.info.as_ref().is_some_and(|info| info.paragraph_level.is_rtl())
    }
}

/// Whether it has a direction of its own.
pub(super) fn is_strong(letter: char) -> bool {
    matches!(bidi_class(letter), BidiClass::L | BidiClass::R | BidiClass::AL)
}

/// Whether a [strong](is_strong) letter after `before` keeps the text on each side from changing the other's levels. Only
/// brackets and embeddings reach past such a letter, so it does if none is open.
pub(super) fn is_boundary(before: &str) -> bool {
    /// With more than this open, Unicode stops pairing brackets.
    const MAX_DEPTH: usize = 62;
    let mut closers = SmallVec::<[char; 8]>::new();
    for letter in before.chars() {
        match letter {
            '(' => closers.push(')'),
            '[' => closers.push(']'),
            '{' => closers.push('}'),
            ')' | ']' | '}' => closers.truncate(closers.iter().rposition(|it| *it == letter).unwrap_or(usize::MAX)),
            _ if may_open(letter) => return false,
            _ => continue,
        }
        if closers.len() > MAX_DEPTH {
            return false;
        }
    }
    closers.is_empty()
}

/// Whether it is from a block with embedding controls, or with brackets other than ASCII's.
fn may_open(letter: char) -> bool {
    letter >= '\u{f3a}'
        && matches!(u32::from(letter), 0xf3a..=0xf3d | 0x169b | 0x202a..=0x202e | 0x2045 | 0x2066..=0x208e
            | 0x2308..=0x232a | 0x2768..=0x2e5c | 0x3008..=0x301b | 0xfe59..=0xfe5e | 0xff08..=0xff63)
}

/// Whether it has anything from the blocks for right-to-left scripts, or a control that turns text around.
pub(crate) fn may_run_right_to_left(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(|letter| {
        matches!(u32::from(letter), 0x590..=0x8ff | 0x200f | 0x202b | 0x202e | 0x2067 | 0xfb1d..=0xfdff | 0xfe70..=0xfefe
            | 0x10800..=0x10fff | 0x1e800..=0x1efff)
    })
}

#[cfg(test)]
mod tests {
    use unicode_bidi::{BidiDataSource, HardcodedBidiData};

    use super::*;

    #[test]
    fn no_boundary_follows_an_open_bracket_or_embedding() {
        use BidiClass::{FSI, LRE, LRI, LRO, RLE, RLI, RLO};
        let opens = |letter: &char| {
            HardcodedBidiData.bidi_matched_opening_bracket(*letter).is_some_and(|bracket| bracket.is_open)
                || matches!(bidi_class(*letter), FSI | LRE | LRI | LRO | RLE | RLI | RLO)
        };
        for letter in ('\0'..='\u{ffff}').filter(opens) {
            assert!(!is_boundary(&letter.to_string()), "{letter:?}");
        }
        assert!(is_boundary("a) (b [c) {d}"));
    }
}
