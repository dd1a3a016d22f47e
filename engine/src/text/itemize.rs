//! Splits a paragraph into runs of one direction and script, which is what a shaper takes.

use std::ops::Range;

use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

pub(super) struct Item {
    pub bytes: Range<usize>,
    pub bidi_level: u8,
    pub script: Script,
}

/// Fills `items`, and returns whether the paragraph's first strong letter runs right to left.
pub(super) fn itemize(paragraph: &str, items: &mut Vec<Item>) -> bool {
    items.clear();
    if paragraph.is_ascii() {
        let script =
            if paragraph.bytes().any(|byte| byte.is_ascii_alphabetic()) { Script::Latin } else { Script::Common };
        items.push(Item { bytes: 0..paragraph.len(), bidi_level: 0, script });
        return false;
    }
    let bidi = may_run_right_to_left(paragraph).then(|| ParagraphBidiInfo::new(paragraph, None));
    // Spaces, digits and punctuation join the script before them, whichever way it runs.
    let mut script = paragraph.chars().find_map(own_script).unwrap_or(Script::Common);
    for (at, letter) in paragraph.char_indices() {
        let bidi_level = bidi.as_ref().map_or(0, |bidi| bidi.levels[at].number());
        script = own_script(letter).unwrap_or(script);
        let end = at + letter.len_utf8();
        match items.last_mut() {
            Some(item) if (item.bidi_level, item.script) == (bidi_level, script) => item.bytes.end = end,
            _ => items.push(Item { bytes: at..end, bidi_level, script }),
        }
    }
    bidi.is_some_and(|bidi| bidi.paragraph_level.is_rtl())
}

fn own_script(letter: char) -> Option<Script> {
    match letter.script() {
        Script::Common | Script::Inherited | Script::Unknown => None,
        Script::Katakana => Some(Script::Hiragana),
        script => Some(script),
    }
}

/// Whether it has anything from the blocks for right-to-left scripts, or a control that turns text around.
pub(crate) fn may_run_right_to_left(text: &str) -> bool {
    text.chars().any(|letter| {
        matches!(u32::from(letter), 0x590..=0x8ff | 0x200f | 0x202b | 0x202e | 0x2067 | 0xfb1d..=0xfdff | 0xfe70..=0xfefe
            | 0x10800..=0x10fff | 0x1e800..=0x1efff)
    })
}
