//! Where a line may end: Unicode's rules, with the exceptions that Chromium makes for spaces and ASCII.

use std::sync::LazyLock;

use icu_segmenter::options::{LineBreakOptions, LineBreakStrictness};
use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed};

use super::shaped::{Glyph, Marks};

/// Thai, Lao, Khmer and Burmese have no spaces, and need the dictionaries.
static UNICODE: LazyLock<LineSegmenterBorrowed> = LazyLock::new(|| {
    let mut options = LineBreakOptions::default();
    options.strictness = Some(LineBreakStrictness::Normal);
    LineSegmenter::new_dictionary(options)
});

pub(super) fn mark_breaks(paragraph: &str, glyphs: &mut [Glyph]) {
    let bytes = paragraph.as_bytes();
    let mut unicode = (!paragraph.is_ascii()).then(|| UNICODE.segment_str(paragraph)).into_iter().flatten().peekable();
    for glyph in glyphs.iter_mut().filter(|glyph| glyph.marks.contains(Marks::CLUSTER) && glyph.cluster > 0) {
        let at = glyph.cluster as usize;
        while unicode.next_if(|&opportunity| opportunity < at).is_some() {}
        let may_break = match (bytes[at - 1], bytes[at]) {
            _ if glyph.marks.contains(Marks::SPACE) => false,
            (b' ' | b'\t', _) => true,
            // A minus sign stays with its number, but a range or a code may break.
            (b'-', b'0'..=b'9') => at > 1 && (bytes[at - 2].is_ascii_alphanumeric() || bytes[at - 2] == b' '),
            (before @ ..0x80, after @ ..0x80) => breaks_between_ascii(before, after),
            _ => unicode.peek() == Some(&at),
        };
        glyph.marks.set(Marks::BREAK, may_break);
    }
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
            font: crate::text::FontKey { face: 0, weight: 400, is_system: false, embolden: false, slant: false },
            id: 0,
            bidi_level: 0,
        };
        let mut glyphs: Vec<_> = text.char_indices().map(glyph).collect();
        mark_breaks(text, &mut glyphs);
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
    fn ideographs_break_anywhere_but_before_closing_punctuation() {
        assert_eq!(marked("日本語。次"), "日|本|語。|次");
    }
}
