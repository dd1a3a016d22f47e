//! Where a line may end: Unicode's rules, with the exceptions that Chromium makes for spaces and ASCII.

use std::ops::Range;
use std::sync::LazyLock;

use icu_segmenter::options::{LineBreakOptions, LineBreakStrictness, LineBreakWordOption};
use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed};

use super::shaped::{Glyph, Marks};

static UNICODE: LazyLock<LineSegmenterBorrowed> = LazyLock::new(|| segmenter(LineBreakWordOption::Normal));
static KEEPING_WORDS: LazyLock<LineSegmenterBorrowed> = LazyLock::new(|| segmenter(LineBreakWordOption::KeepAll));

/// Thai, Lao, Khmer and Burmese have no spaces, and need the dictionaries.
fn segmenter(words: LineBreakWordOption) -> LineSegmenterBorrowed<'static> {
    let mut options = LineBreakOptions::default();
    options.strictness = Some(LineBreakStrictness::Normal);
    options.word_option = Some(words);
    #[cfg(feature = "line-dictionaries")]
    return LineSegmenter::new_dictionary(options);
    #[cfg(not(feature = "line-dictionaries"))]
    LineSegmenter::new_for_non_complex_scripts(options)
}

/// Marks the breaks among `glyphs`, which are those of `part` of `paragraph`. `keeps_words` is CSS's `word-break: keep-all`.
pub(super) fn mark_breaks(paragraph: &str, part: Range<usize>, keeps_words: bool, glyphs: &mut [Glyph]) {
    let bytes = paragraph.as_bytes();
    // Unicode's rules are slow, so they are run only on the words that need them. A space ends all that they look at.
    let (mut word, mut opportunities) = (0..0, None);
    let mut unicode_breaks = |at: usize| {
        if at >= word.end {
            let start = paragraph[part.start..at].rfind(' ').map_or(part.start, |space| part.start + space + 1);
            word = start..paragraph[at..part.end].find(' ').map_or(part.end, |space| at + space);
            let rules = if keeps_words { &KEEPING_WORDS } else { &UNICODE };
            opportunities = Some(rules.segment_str(&paragraph[word.clone()]).peekable());
        }
        opportunities.as_mut().filter(|_| at < word.end).is_some_and(|opportunities| {
            while opportunities.next_if(|&opportunity| word.start + opportunity < at).is_some() {}
            opportunities.peek() == Some(&(at - word.start))
        })
    };
    for glyph in glyphs.iter_mut().filter(|glyph| glyph.marks.contains(Marks::CLUSTER) && glyph.cluster > 0) {
        let at = glyph.cluster as usize;
        let may_break = match (bytes[at - 1], bytes[at]) {
            _ if glyph.marks.contains(Marks::SPACE) => false,
            (b' ' | b'\t', _) => true,
            // A minus sign stays with its number, but a range or a code may break.
            (b'-', b'0'..=b'9') => at > 1 && (bytes[at - 2].is_ascii_alphanumeric() || bytes[at - 2] == b' '),
            (before @ ..0x80, after @ ..0x80) => breaks_between_ascii(before, after),
            _ if paragraph[..at].ends_with(stays_in_word) && paragraph[at..].starts_with(stays_in_word) => false,
            _ => unicode_breaks(at),
        };
        glyph.marks.set(Marks::BREAK, may_break);
    }
}

/// Whether it is a letter or a mark of one of the most used alphabets. Unicode never ends a line between two of them.
fn stays_in_word(letter: char) -> bool {
    matches!(u32::from(letter), 0x41..=0x5a | 0x61..=0x7a | 0xc0..=0x2af | 0x386..=0x52f | 0x5d0..=0x5ea | 0x620..=0x65f
        | 0x66e..=0x6d3 | 0x900..=0x963 | 0x1e00..=0x1eff)
}

/// Whether a line may end between two ASCII characters. It is as measured in Chromium, for every pair of printable
/// characters.
fn breaks_between_ascii(before: u8, after: u8) -> bool {
    match before {
        b'-' => after.is_ascii_graphic() && !b"!$),./:;?]}".contains(&after),
        b'?' => after.is_ascii_graphic() && !b"!\"'),./:;?]}".contains(&after),
        _ => b"(<[{".contains(&after) && b"!\"#%&)*+,.:;=>\\]|}~".contains(&before),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `text` with a `|` wherever a line may end.
    fn marked(text: &str) -> String {
        let glyph = |(at, letter): (usize, char)| Glyph {
            cluster: at as u32,
            marks: if letter == ' ' { Marks::CLUSTER | Marks::SPACE } else { Marks::CLUSTER },
            advance: 1.0,
            end_of_line: 0.0,
            offset: glam::Vec2::ZERO,
            font: crate::text::FontKey {
                face: 0,
                weight: 400,
                is_system: false,
                is_bitmap: false,
                embolden: false,
                slant: false,
            },
            id: 0,
            bidi_level: 0,
        };
        let mut glyphs: Vec<_> = text.char_indices().map(glyph).collect();
        mark_breaks(text, 0..text.len(), false, &mut glyphs);
        let mut marked = String::new();
        for (letter, glyph) in text.chars().zip(glyphs) {
            if glyph.marks.contains(Marks::BREAK) {
                marked.push('|');
            }
            marked.push(letter);
        }
        marked
    }

    #[test]
    fn a_line_ends_after_all_the_spaces_between_two_words() {
        assert_eq!(marked("one two   three"), "one |two   |three");
    }

    #[test]
    fn a_hyphen_breaks_but_a_minus_sign_stays_with_its_number() {
        assert_eq!(marked("well-known"), "well-|known");
        assert_eq!(marked("10-20"), "10-|20");
        assert_eq!(marked("-20"), "-20");
        assert_eq!(marked("(-20)"), "(-20)");
    }

    #[test]
    fn a_slash_and_a_no_break_space_do_not_break() {
        assert_eq!(marked("and/or"), "and/or");
        assert_eq!(marked("10\u{a0}kg"), "10\u{a0}kg");
    }

    #[test]
    fn unicode_breaks_none_of_the_letters_that_stay_in_a_word() {
        let letters = ('\0'..'\u{2000}').filter(|letter| stays_in_word(*letter));
        let word: String = letters.flat_map(|letter| [letter, letter, 'a']).collect();
        assert_eq!(UNICODE.segment_str(&word).collect::<Vec<_>>(), [0, word.len()]);
    }

    #[test]
    fn words_break_alone_as_they_do_in_their_paragraph() {
        let pieces =
            [" ", " ", "é", "אב", "«", "»", "“", "”", "（", "。", "日", "—", "‐", "٣", "€", "ภาษา", "\u{301}", "🇯"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let text: String = (0..8).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let (opportunities, mut expected) = (UNICODE.segment_str(&text).collect::<Vec<_>>(), String::new());
            for (at, letter) in text.char_indices() {
                let may_break = at > 0 && letter != ' ' && (text[..at].ends_with(' ') || opportunities.contains(&at));
                expected.extend(may_break.then_some('|').into_iter().chain([letter]));
            }
            assert_eq!(marked(&text), expected);
        }
    }

    #[test]
    fn ideographs_break_anywhere_but_before_closing_punctuation() {
        assert_eq!(marked("日本語。次"), "日|本|語。|次");
    }
}
