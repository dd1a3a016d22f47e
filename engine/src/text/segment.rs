//! Shapes a segment: text in one font, script and direction. harfrust does that, and what it gives is kept for reuse.

use std::ops::Range;

use glam::Vec2;
use harfrust::{Buffer, Direction, Feature, Language, ShapeOptions, ShapePlan, ShaperFont, Tag};
use hudlight_core::model::FontFeature;
use rustc_hash::FxHashMap;
use unicode_script::Script;

use super::FontKey;
use super::lookups::Lookups;
use super::pairs::Pairs;
use super::shaped::{Glyph, Marks};

/// Which of a font's optional ways of joining letters are used.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ligatures {
    All,
    /// Only the alternates that depend on a letter's neighbours.
    Contextual,
    None,
}

/// All that decides a segment's glyphs in a font, besides its text.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Setting {
    pub script: Script,
    pub bidi_level: u8,
    pub ligatures: Ligatures,
}

/// Making a plan costs far more than shaping a word with it, so each is kept.
struct Plan {
    setting: Setting,
    /// Those that a label asks for.
    given_features: Box<[FontFeature]>,
    face: FontKey,
    script: harfrust::Script,
    direction: Direction,
    features: Vec<Feature>,
    compiled: ShapePlan,
}

/// What a plan has given so far.
#[derive(Default)]
struct Memo {
    pairs: Pairs,
    /// Where spaces come from one font and letters from another, each word is a segment, and words come again.
    words: FxHashMap<Box<str>, Box<[Glyph]>>,
}

pub(super) struct SegmentShaper {
    font: harfrust::Font,
    face: FontKey,
    language: Option<Language>,
    /// They are read when first needed.
    lookups: Option<Option<Lookups>>,
    plans: Vec<(Plan, Memo)>,
}

impl SegmentShaper {
    /// A game may make up sets of features without end.
    const MAX_PLANS: usize = 256;
    const MAX_WORD_BYTES: usize = 64;
    /// Past this many, a plan's words are dropped.
    const MAX_WORDS: usize = 2048;

    pub fn new(font: harfrust::Font, face: FontKey, language: Option<Language>) -> Self {
        Self { font, face, language, lookups: None, plans: Vec::new() }
    }

    pub fn glyph(&self, letter: char) -> Option<u16> {
        glyph_of(&self.font, letter)
    }

    /// A glyph's advance in ems, with no kerning.
    pub fn advance(&self, glyph: u16) -> f32 {
        advance_of(&ShaperFont::new(&self.font), glyph)
    }

    /// Adds the glyphs for `bytes` of `paragraph`, in logical order. A letter that the font lacks gets glyph 0.
    pub fn shape(
        &mut self,
        (paragraph, bytes): (&str, Range<usize>),
        (setting, features): (Setting, &[FontFeature]),
        buffer: &mut Buffer,
        glyphs: &mut Vec<Glyph>,
    ) {
        let Self { font, face, language, lookups, plans } = self;
        let index = plans
            .iter()
            .position(|(plan, _)| plan.setting == setting && *plan.given_features == *features)
            .unwrap_or_else(|| {
                if plans.len() == Self::MAX_PLANS {
                    plans.clear();
                }
                plans.push((Plan::new(font, *face, (setting, features), language.as_ref()), Memo::default()));
                plans.len() - 1
            });
        let ((plan, memo), text, first) = (&mut plans[index], &paragraph[bytes.clone()], glyphs.len());

        if plan.direction == Direction::LeftToRight
            && Pairs::serve(setting.script)
            && features.is_empty()
            && let Some(lookups) = lookups.get_or_insert_with(|| Lookups::of(font, language.as_ref()))
        {
            let shape = |pair: &str| plan.shape_alone(font, pair, buffer);
            match memo.pairs.set((font, lookups), (text, bytes.start), glyphs, shape) {
                Some(()) => return,
                None => glyphs.truncate(first),
            }
        }

        let is_word = text.len() <= Self::MAX_WORD_BYTES && text.len() < paragraph.len();
        if !is_word || depends_on_context(paragraph, &bytes, setting.script) {
            return plan.shape(font, (paragraph, bytes), buffer, glyphs);
        }
        let in_place = |glyph: &Glyph| Glyph { cluster: glyph.cluster + bytes.start as u32, ..*glyph };
        if let Some(word) = memo.words.get(text) {
            return glyphs.extend(word.iter().map(in_place));
        }
        if memo.words.len() == Self::MAX_WORDS {
            memo.words.clear();
        }
        let word = plan.shape_alone(font, text, buffer);
        glyphs.extend(word.iter().map(in_place));
        memo.words.insert(text.into(), word.into());
    }
}

impl Plan {
    fn new(
        font: &harfrust::Font,
        face: FontKey,
        (setting, given): (Setting, &[FontFeature]),
        language: Option<&Language>,
    ) -> Self {
        let switched_off: &[_] = match setting.ligatures {
            Ligatures::All => &[],
            Ligatures::Contextual => &[b"liga", b"clig"],
            Ligatures::None => &[b"liga", b"clig", b"calt"],
        };
        let settings =
            switched_off.iter().map(|tag| (*tag, 0)).chain(given.iter().map(|feature| (&feature.tag, feature.value)));
        let features: Vec<_> = settings.map(|(tag, value)| Feature::new(Tag::new(tag), value, ..)).collect();
        let tag = Tag::new_checked(setting.script.short_name().as_bytes()).ok();
        let script = tag.and_then(harfrust::Script::from_iso15924_tag).unwrap_or(harfrust::Script::UNKNOWN);
        let direction = if setting.bidi_level % 2 == 1 { Direction::RightToLeft } else { Direction::LeftToRight };
        let compiled = ShapePlan::new(font, direction, Some(script), language, &features);
        Self { setting, given_features: given.into(), face, script, direction, features, compiled }
    }

    fn shape_alone(&self, font: &harfrust::Font, text: &str, buffer: &mut Buffer) -> Vec<Glyph> {
        let mut glyphs = Vec::new();
        self.shape(font, (text, 0..text.len()), buffer, &mut glyphs);
        glyphs
    }

    fn shape(
        &self,
        font: &harfrust::Font,
        (text, bytes): (&str, Range<usize>),
        buffer: &mut Buffer,
        glyphs: &mut Vec<Glyph>,
    ) {
        buffer.clear();
        buffer.set_pre_context(&text[..bytes.start]);
        for (at, letter) in text[bytes.clone()].char_indices() {
            buffer.push(printable(letter).into(), (bytes.start + at) as u32);
        }
        buffer.set_post_context(&text[bytes.end..]);
        buffer.set_direction(self.direction);
        buffer.set_script(Some(self.script));
        let (font, options) = (ShaperFont::new(font), ShapeOptions::new().plan(Some(&self.compiled)));
        // It refuses only a buffer that does not match the plan.
        if harfrust::shape(&font, buffer, options.features(&self.features)).is_err() {
            return;
        }
        let is_reversed = self.direction == Direction::RightToLeft;
        if is_reversed {
            buffer.reverse();
        }

        let (infos, mut positions) = (buffer.glyph_infos(), buffer.glyph_positions().iter());
        let (em, mut clusters) =
            (f32::from(font.units_per_em()).recip(), infos.chunk_by(|a, b| a.cluster == b.cluster).peekable());
        glyphs.reserve(infos.len());
        while let Some(members) = clusters.next() {
            let (cluster, next) = (members[0].cluster, clusters.peek().map(|next| &next[0]));
            let end = next.map_or(bytes.end, |next| next.cluster as usize);
            let letters = text.get(cluster as usize..end).unwrap_or_default();
            let mut marks = Marks::CLUSTER | marks_of(letters);
            marks.set(Marks::LIGATURE, members.len() == 1 && letters.len() > 1 && letters.is_ascii());
            marks.set(Marks::HIDES_HYPHEN, letters.len() > 2 && letters.contains('\u{ad}'));
            for (info, position) in members.iter().zip(&mut positions) {
                let mut glyph = Glyph {
                    advance: position.x_advance as f32 * em,
                    end_of_line: 0.0,
                    offset: Vec2::new(position.x_offset as f32, -position.y_offset as f32) * em,
                    cluster,
                    font: self.face,
                    id: info.glyph_id as u16,
                    bidi_level: self.setting.bidi_level,
                    marks: std::mem::take(&mut marks),
                };
                if glyph.marks.contains(Marks::SOFT_HYPHEN) {
                    glyph.id = glyph_of(&font, '\u{2010}').or(glyph_of(&font, '-')).unwrap_or(glyph.id);
                    glyph.end_of_line = advance_of(&font, glyph.id);
                } else if !is_reversed && members.len() == 1 && next.is_some_and(|next| next.unsafe_to_break()) {
                    glyph.end_of_line = advance_of(&font, glyph.id) - glyph.advance;
                }
                glyphs.push(glyph);
            }
        }
    }
}

/// Whether the letters around `bytes` may change their glyphs. The shaper looks at them only to join letters up, and to
/// tell whether an Indic syllable starts a word.
fn depends_on_context(paragraph: &str, bytes: &Range<usize>, script: Script) -> bool {
    let neighbors = [paragraph[..bytes.start].bytes().next_back(), paragraph[bytes.end..].bytes().next()];
    let never_does = Pairs::serve(script) || matches!(script, Script::Han | Script::Hiragana | Script::Hangul);
    !never_does && neighbors.iter().flatten().any(|byte| !byte.is_ascii() || byte.is_ascii_alphabetic())
}

fn glyph_of(font: &harfrust::Font, letter: char) -> Option<u16> {
    font.charmap().map_unicode(letter).map(|glyph| glyph.to_u32() as u16).filter(|glyph| *glyph != 0)
}

fn advance_of(font: &ShaperFont, glyph: u16) -> f32 {
    font.glyph_h_advance(glyph.into()) as f32 * f32::from(font.units_per_em()).recip()
}

/// Fonts have no glyphs for separators and controls.
fn printable(letter: char) -> char {
    match letter {
        '\t' | '\u{85}' | '\u{2028}' | '\u{2029}' => ' ',
        _ if letter.is_control() => '\u{200b}',
        _ => letter,
    }
}

fn marks_of(cluster: &str) -> Marks {
    match cluster {
        " " | "\u{3000}" => Marks::SPACE,
        "\t" => Marks::SPACE | Marks::TAB,
        "\u{ad}" => Marks::SOFT_HYPHEN,
        _ => Marks::empty(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tests::{fonts, latin};

    #[test]
    fn remembered_pairs_and_words_give_what_the_shaper_does() {
        let (mut fonts, mut buffer, random) = (fonts(), Buffer::new(), &mut fastrand::Rng::with_seed(1));
        for face in fonts.book.fallback_order("", 600, false) {
            let shaper = &mut fonts.get(face).unwrap().shaper;
            for round in 0..2000 {
                let script = [Script::Latin, Script::Common, Script::Arabic][round % 3];
                let ligatures = if round % 7 == 0 { Ligatures::None } else { Ligatures::All };
                let setting = Setting { script, bidi_level: u8::from(script == Script::Arabic), ligatures };
                let [before, within, after] = [round % 2, 1 + round % 8, round % 2].map(|count| match script {
                    Script::Arabic => (0..count).map(|_| ['ل', 'ا', 'ب', ' '][random.usize(..4)]).collect(),
                    _ => latin(random, count),
                });
                let (text, bytes) = (format!("{before}{within}{after}"), before.len()..before.len() + within.len());
                let (mut remembered, mut direct) = (Vec::new(), Vec::new());
                shaper.shape((&text, bytes.clone()), (setting, &[]), &mut buffer, &mut remembered);
                Plan::new(&shaper.font, face, (setting, &[]), None).shape(
                    &shaper.font,
                    (&text, bytes),
                    &mut buffer,
                    &mut direct,
                );
                assert_eq!(remembered, direct, "{within:?} in {text:?}");
            }
        }
    }

    #[test]
    fn a_rule_that_spans_more_than_a_pair_is_never_missed() {
        const LETTERS: [char; 14] = [':', '-', '(', ')', '<', '>', '=', ' ', 'A', 'a', '1', 'f', 'l', '·'];
        let (mut fonts, mut buffer) = (fonts(), Buffer::new());
        let setting = Setting { script: Script::Latin, bidi_level: 0, ligatures: Ligatures::All };
        for family in ["", "Fredoka-Regular"] {
            let face = fonts.book.fallback_order(family, 400, false)[0];
            let shaper = &mut fonts.get(face).unwrap().shaper;
            let plan = Plan::new(&shaper.font, face, (setting, &[]), None);
            for number in 0..LETTERS.len().pow(4) {
                let text: String =
                    (0..4).map(|place| LETTERS[number / LETTERS.len().pow(place) % LETTERS.len()]).collect();
                let mut glyphs = Vec::new();
                shaper.shape((&text, 0..text.len()), (setting, &[]), &mut buffer, &mut glyphs);
                assert_eq!(glyphs, plan.shape_alone(&shaper.font, &text, &mut buffer), "{text:?}");
            }
        }
    }

    #[test]
    fn an_indic_word_is_remembered_only_where_it_starts_a_word() {
        let depends = |before: &str| depends_on_context(&format!("{before}কে"), &(1..7), Script::Bengali);
        assert_eq!([" ", "1", "a"].map(depends), [false, false, true]);
    }

    #[test]
    fn plain_words_and_numbers_need_the_shaper_only_for_new_pairs() {
        let (mut fonts, mut buffer) = (fonts(), Buffer::new());
        let face = fonts.book.fallback_order("", 600, false)[0];
        let font = &fonts.get(face).unwrap().shaper.font;
        let plan = Plan::new(
            font,
            face,
            (Setting { script: Script::Latin, bidi_level: 0, ligatures: Ligatures::All }, &[]),
            None,
        );
        let (lookups, mut pairs) = (Lookups::of(font, None).unwrap(), Pairs::default());
        let mut shapings = |text| {
            let mut count = 0;
            let shape = |pair: &str| {
                count += 1;
                plan.shape_alone(font, pair, &mut buffer)
            };
            pairs.set((font, &lookups), (text, 0), &mut Vec::new(), shape).map(|()| count)
        };
        assert!(shapings("A well-known fox, jailed. Score: 1,200/120").is_some());
        assert_eq!(shapings("Score: 12000"), Some(0));
        assert_eq!(shapings("a->b"), None);
    }
}
