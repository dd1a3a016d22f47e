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
