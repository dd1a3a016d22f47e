//! How far Backspace and the keys for words reach, and what a double press selects, as measured in Chromium.
//! Offsets are in bytes.

use std::ops::Range;

use icu_segmenter::WordSegmenter;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

/// How far from the caret words are looked for. A dictionary's time grows faster than its text.
const MAX_REACH: usize = 4096;

/// Where Backspace deletes to: one code point back, so that a wrong mark can be typed again, or else a whole emoji.
pub(super) fn backspace_start(text: &str, caret: usize) -> usize {
    const KEYCAP: char = '\u{20e3}';
    let grapheme = text[..caret].graphemes(true).next_back().unwrap_or_default();
    let (Some(first), Some(last)) = (grapheme.chars().next(), grapheme.chars().next_back()) else { return caret };
    // Pictographs, skin tones, flags' letters and tags belong to no script, and marks all do.
    let is_emoji_part = |letter: char| letter.script() == Script::Common && !letter.is_alphanumeric();
    let is_whole = match last {
        KEYCAP => true,
        '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => is_emoji_part(first) || grapheme.chars().count() == 2,
        _ => is_emoji_part(first) && is_emoji_part(last),
    };
    caret - if is_whole { grapheme.len() } else { last.len_utf8() }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Word,
    /// Punctuation, symbols and emoji. A run of them counts as one word.
    Symbol,
    Space,
    Newline,
}

fn kind_of(segment: &str) -> Kind {
    match segment.trim_start_matches('_').chars().next() {
        Some('\r' | '\n') => Kind::Newline,
        Some(first) if first.is_whitespace() => Kind::Space,
        Some(first) if first.is_alphanumeric() => Kind::Word,
        _ => Kind::Symbol,
    }
}

/// The pieces between word boundaries, in the text near `offset`.
fn segments(text: &str, offset: usize) -> Vec<(Range<usize>, Kind)> {
    #[cfg(feature = "word-dictionaries")]
    let segmenter = WordSegmenter::new_dictionary(Default::default());
    #[cfg(not(feature = "word-dictionaries"))]
    let segmenter = WordSegmenter::new_for_non_complex_scripts(Default::default());

    let start = text.floor_char_boundary(offset.saturating_sub(MAX_REACH));
    let near = &text[start..text.floor_char_boundary(offset + MAX_REACH)];
    let mut boundaries: Vec<_> = segmenter.segment_str(near).collect();
    // Unicode keeps "a.b" and "a:b" together as it does "3.14", and Chromium only the last.
    for (at, _) in near.match_indices(['.', ':']) {
        if near[at + 1..].starts_with(char::is_alphabetic) {
            boundaries.extend([at, at + 1]);
        }
    }
    boundaries.sort_unstable();
    boundaries.dedup();
    let segment = |pair: &[usize]| (start + pair[0]..start + pair[1], kind_of(&near[pair[0]..pair[1]]));
    boundaries.windows(2).map(segment).collect()
}

/// The end of the next word, or the start of the last. The ends of a line are stops too.
pub(super) fn next_word(text: &str, caret: usize, is_forward: bool) -> usize {
    let segments = segments(text, caret);
    // The far end of each segment on the way, and its kind.
    let ahead: Vec<_> = if is_forward {
        segments.iter().filter(|(bytes, _)| bytes.end > caret).map(|(bytes, kind)| (bytes.end, *kind)).collect()
    } else {
        let behind = segments.iter().rev().filter(|(bytes, _)| bytes.start < caret);
        behind.map(|(bytes, kind)| (bytes.start, *kind)).collect()
    };
    let (mut stop, mut passed) = (caret, None);
    for (end, kind) in ahead {
        let goes_on = match (passed, kind) {
            (None, _) | (Some(Kind::Symbol), Kind::Symbol) => true,
            (Some(Kind::Space), _) => kind != Kind::Newline,
            (Some(Kind::Newline), Kind::Space) => is_forward,
            _ => false,
        };
        if !goes_on {
            break;
        }
        stop = end;
        passed = Some(kind);
    }
    stop
}

/// The word, the symbol or the spaces at `offset`. At the end of a line it is the one before.
pub(super) fn word_at(text: &str, offset: usize) -> Range<usize> {
    let mut earlier = segments(text, offset).into_iter().rev().filter(|(_, kind)| *kind != Kind::Newline);
    let found = earlier.find(|(bytes, _)| bytes.start <= offset && offset <= bytes.end);
    found.map_or(offset..offset, |(bytes, _)| bytes)
}
