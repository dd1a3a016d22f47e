//! Sets text to which a font does nothing but kern, from what the shaper gave for each pair of letters.
//!
//! That is most text in Latin, Greek and Cyrillic, and looking a pair up costs a tenth of shaping a letter.

use harfrust::{Font, GlyphId};
use rustc_hash::FxHashMap;
use unicode_script::Script;

use super::lookups::{Lookups, Neighbor};
use super::shaped::Glyph;

/// A letter's glyph, kerned against the letter after it.
#[derive(Clone, Copy)]
struct Kerned {
    glyph: Glyph,
    /// Whether one of the font's rules may apply to it after some letters.
    depends_on_previous: bool,
}

#[derive(Default)]
pub(super) struct Pairs {
    /// `None` for a pair that takes more than kerning.
    kerned: FxHashMap<(char, Option<char>), Option<Kerned>>,
    /// Whether a rule may apply to a glyph that depends on the one before: by that glyph, and the pair.
    has_rule: FxHashMap<(Option<u16>, char, Option<char>), bool>,
}

impl Pairs {
    /// Past this many, the tables start again.
    const MAX_ENTRIES: usize = 1 << 13;

    /// Whether the shaper treats `script` as it does Latin, and it has few enough letters for their pairs to come again.
    pub fn serve(script: Script) -> bool {
        matches!(script, Script::Latin | Script::Common | Script::Cyrillic | Script::Greek)
    }

    /// Adds the glyphs of `text`, which is `start` bytes into its paragraph. If it takes more than kerning, this stops
    /// part way and gives `None`. `shape` is the shaper, for pairs that are new.
    pub fn set(
        &mut self,
        (font, lookups): (&Font, &Lookups),
        (text, start): (&str, usize),
        glyphs: &mut Vec<Glyph>,
        mut shape: impl FnMut(&str) -> Vec<Glyph>,
    ) -> Option<()> {
        if self.kerned.len() + self.has_rule.len() > Self::MAX_ENTRIES {
            *self = Self::default();
        }
        let (mut letters, mut previous) = (text.char_indices().peekable(), None);
        while let Some((at, letter)) = letters.next() {
            let next = letters.peek().map(|(_, next)| *next);
            let Kerned { glyph, depends_on_previous } = match self.kerned.get(&(letter, next)) {
                Some(known) => (*known)?,
                None => self.learn((font, lookups), letter, next, &mut shape)?,
            };
            let has_rule = || {
                let before = previous.map_or(Neighbor::None, |id: u16| Neighbor::Glyph(id.into()));
                lookups.may_apply(font, before, glyph.id.into(), neighbor(font, next))
            };
            if depends_on_previous && *self.has_rule.entry((previous, letter, next)).or_insert_with(has_rule) {
                return None;
            }
            previous = Some(glyph.id);
            glyphs.push(Glyph { cluster: (start + at) as u32, ..glyph });
        }
        Some(())
    }

    #[cold]
    fn learn(
        &mut self,
        (font, lookups): (&Font, &Lookups),
        letter: char,
        next: Option<char>,
        shape: &mut dyn FnMut(&str) -> Vec<Glyph>,
    ) -> Option<Kerned> {
        let id = font.charmap().map_unicode(letter).filter(|id| stands_alone(letter) && *id != GlyphId::NOTDEF);
        let kerned = id.and_then(|id| {
            // What follows must come out as it does alone, so that the next pair can start from it.
            let second = match next.map(|next| (next, self.kerned.get(&(next, None)).copied())) {
                Some((_, Some(known))) => Some(known?.glyph),
                Some((next, None)) => Some(self.learn((font, lookups), next, None, shape)?.glyph),
                None => None,
            };
            let glyphs = shape(&[letter].into_iter().chain(next).collect::<String>());
            let (&glyph, rest) = glyphs.split_first()?;
            let second = second.map(|second| Glyph { cluster: letter.len_utf8() as u32, ..second });
            (GlyphId::from(glyph.id) == id && rest == second.as_slice()).then(|| Kerned {
                glyph,
                depends_on_previous: lookups.may_apply(font, Neighbor::Any, id, neighbor(font, next)),
            })
        });
        self.kerned.insert((letter, next), kerned);
        kerned
    }
}

fn neighbor(font: &Font, letter: Option<char>) -> Neighbor {
    letter.map_or(Neighbor::None, |letter| font.charmap().map_unicode(letter).map_or(Neighbor::Any, Neighbor::Glyph))
}

/// Whether the shaper makes a cluster of this letter alone, and has no rule of its own for it. It has for marks,
/// joiners and other invisible characters, and for the fraction slash.
fn stands_alone(letter: char) -> bool {
    matches!(u32::from(letter), 0x20..=0x7e | 0xa0..=0xac | 0xae..=0x2ff | 0x370..=0x482 | 0x48a..=0x52f
        | 0x1e00..=0x1fff | 0x2010..=0x2027 | 0x202f..=0x2043 | 0x20a0..=0x20c0 | 0x2100..=0x27ff)
}
