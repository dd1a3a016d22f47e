//! Splits a paragraph into runs of one direction and script, which is what a shaper takes.

use std::ops::Range;

use unicode_script::{Script, UnicodeScript};

use super::bidi::Levels;

pub(super) struct Item {
    pub bytes: Range<usize>,
    pub bidi_level: u8,
    pub script: Script,
}

#[derive(Default)]
pub(super) struct Itemizer {
    items: Vec<Item>,
    /// The scripts of recent letters, by their low bits. Unicode's table takes a long search.
    recent: Vec<(char, Option<Script>)>,
}

impl Itemizer {
    const RECENT_LETTERS: usize = 512;

    /// The items that `part` of `paragraph` falls into.
    pub fn itemize(&mut self, paragraph: &str, part: Range<usize>, levels: &Levels) -> &[Item] {
        self.items.clear();
        if part.is_empty() {
            return &self.items;
        }
        let mut script = script_before(paragraph, part.start);
        if script == Script::Latin && !levels.may_reorder() && paragraph[part.clone()].is_ascii() {
            self.items.push(Item { bytes: part, bidi_level: 0, script });
            return &self.items;
        }
        self.recent.resize(Self::RECENT_LETTERS, ('\0', None));
        for (at, letter) in paragraph[part.clone()].char_indices().map(|(at, letter)| (part.start + at, letter)) {
            let recent = &mut self.recent[letter as usize % Self::RECENT_LETTERS];
            if recent.0 != letter {
                *recent = (letter, own_script(letter));
            }
            script = recent.1.unwrap_or(script);
            let (bidi_level, end) = (levels.at(at), at + letter.len_utf8());
            match self.items.last_mut() {
                Some(item) if (item.bidi_level, item.script) == (bidi_level, script) => item.bytes.end = end,
                _ => self.items.push(Item { bytes: at..end, bidi_level, script }),
            }
        }
        &self.items
    }
}

/// The script that spaces, digits and punctuation at `offset` join: the one before them, whichever way it runs, or else
/// the paragraph's first.
pub(super) fn script_before(paragraph: &str, offset: usize) -> Script {
    let (before, after) = paragraph.split_at(offset);
    before.chars().rev().chain(after.chars()).find_map(own_script).unwrap_or(Script::Common)
}

fn own_script(letter: char) -> Option<Script> {
    if letter.is_ascii() {
        return letter.is_ascii_alphabetic().then_some(Script::Latin);
    }
    match letter.script() {
        Script::Common | Script::Inherited | Script::Unknown => None,
        Script::Katakana => Some(Script::Hiragana),
        script => Some(script),
    }
}
