//! Shapes a run of one script and direction, trying each font in turn on the clusters that the ones before it lacked.

use std::ops::Range;

use glam::Vec2;
use hudlight_core::model::FontFeature;
use smallvec::SmallVec;
use unicode_script::Script;

use super::fonts::{Font, Fonts, Stack};
use super::itemize::Item;
use super::segment::{Ligatures, Setting};
use super::shaped::{Glyph, Marks};
use super::typography::Typography;
use super::{FontKey, TextKey};

/// Asks for the emoji form of the character before it.
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// Which clusters a font may take in one round of fallback.
#[derive(Clone, Copy, PartialEq)]
enum Accept {
    /// The clusters that the font has, leaving any that ask to be emoji unless it is a colour font.
    Suitable,
    /// The clusters that the font has.
    Covered,
    /// All, with its missing-glyph box for the rest.
    Everything,
}

type Gaps = SmallVec<[Range<usize>; 4]>;

pub(super) struct Run<'a> {
    pub fonts: &'a mut Fonts,
    pub stack: &'a Stack,
    /// The whole paragraph, since joining letters look past the ends of a run.
    pub text: &'a str,
    pub item: &'a Item,
    pub ligatures: Ligatures,
    pub features: &'a [FontFeature],
    pub buffer: &'a mut harfrust::Buffer,
    pub glyphs: &'a mut Vec<Glyph>,
}

impl Run<'_> {
    /// Shapes each stretch of the item in its own face and size. The paragraph is `start` bytes into the text.
    pub fn shape_styled(&mut self, key: &TextKey, typography: &Typography, start: u32) {
        let (spacing, is_cursive) = (typography.spacing(), is_cursive(self.item.script));
        let mut rest = self.item.bytes.clone();
        while !rest.is_empty() {
            let stretch = typography.stretches_from(start + rest.start as u32).first();
            let end = stretch.map_or(rest.end, |stretch| rest.end.min((stretch.end - start) as usize));
            let item = &Item { bytes: std::mem::replace(&mut rest.start, end)..end, ..*self.item };
            let own_stack = stretch.map(|stretch| {
                self.fonts.stack(stretch.family.as_ref().unwrap_or(&key.family), stretch.weight, stretch.is_italic)
            });
            let (first, stack) = (self.glyphs.len(), own_stack.as_deref().unwrap_or(self.stack));
            let Self { fonts, buffer, glyphs, text, ligatures, features, .. } = self;
            if let Some(width) = stretch.and_then(|stretch| stretch.icon_width()) {
                let icon = placeholder(stack.faces[0], item, item.bytes.start, width);
                glyphs.push(Glyph { marks: icon.marks | Marks::ICON, ..icon });
            } else {
                Run { fonts, stack, text, item, ligatures: *ligatures, features, buffer, glyphs }.shape();
            }
            let scale = stretch.map_or(1.0, |stretch| stretch.scale());
            for cluster in glyphs[first..].chunk_by_mut(|a, b| a.cluster == b.cluster) {
                for glyph in &mut *cluster {
                    glyph.advance *= scale;
                    glyph.end_of_line *= scale;
                    glyph.offset *= scale;
                }
                let is_spaced = spacing != 0.0 && takes_spacing(cluster, text, is_cursive);
                if let Some(last) = cluster.last_mut().filter(|_| is_spaced) {
                    last.advance += spacing;
                }
            }
        }
    }

    pub fn shape(&mut self) {
        let (first, stack) = (self.glyphs.len(), self.stack);
        let mut gaps = Gaps::new();
        if self.lacks_every_ideograph(stack.faces[0]) {
            gaps.push(self.item.bytes.clone());
        } else {
            self.shape_range(stack.faces[0], self.item.bytes.clone(), Accept::Suitable, &mut gaps);
        }
        if gaps.is_empty() {
            return;
        }

        if self.item.script == Script::Han && self.fonts.han_forms.is_some() {
            let wanted = self.fonts.han_forms;
            let is_local = |face: &FontKey| self.fonts.get(*face).is_some_and(|font| font.han_forms == wanted);
            let local: Vec<_> = stack.faces[1..].iter().copied().filter(is_local).collect();
            self.fill(&mut gaps, &local, Accept::Suitable);
        }
        self.fill(&mut gaps, &stack.faces[1..], Accept::Suitable);
        if !gaps.is_empty() {
            let system = self.fonts.system_stack(self.item.script, stack);
            self.fill(&mut gaps, &system, Accept::Suitable);
            if self.fonts.has_deferred {
                self.hold_places(std::mem::take(&mut gaps));
            }
            self.fill(&mut gaps, &stack.faces, Accept::Covered);
            self.fill(&mut gaps, &system, Accept::Covered);
            self.fill(&mut gaps, &stack.faces, Accept::Everything);
        }
        self.glyphs[first..].sort_by_key(|glyph| glyph.cluster);
    }

    /// Whether the item is all ideographs, kana and their punctuation, and `face` has none of them. Japanese has an item
    /// for every letter or two, so it is slow to find that out by shaping.
    fn lacks_every_ideograph(&mut self, face: FontKey) -> bool {
        /// With these, the shaper could make a voiced kana from its parts.
        const VOICING_MARKS: [char; 2] = ['\u{3099}', '\u{309a}'];
        let letters = self.text[self.item.bytes.clone()].chars();
        let is_ideographic = |letter| matches!(u32::from(letter), 0x3001..=0x3011 | 0x3041..=0x30ff | 0x3400..=0x9fff);
        letters.clone().all(is_ideographic)
            && self.fonts.get(face).is_some_and(|font| letters.chain(VOICING_MARKS).all(|it| font.glyph(it).is_none()))
    }

    /// Leaves about as much room as the letters in `gaps` will take when their font arrives.
    fn hold_places(&mut self, gaps: Gaps) {
        /// From here on, most of Unicode is ideographs and emoji.
        const FIRST_WIDE: char = '\u{2e80}';
        let (face, text) = (self.stack.faces[0], self.text);
        let id = self.fonts.get(face).and_then(|font| font.glyph(' ')).unwrap_or(0);
        for gap in gaps {
            self.glyphs.extend(text[gap.clone()].char_indices().map(|(at, letter)| Glyph {
                id,
                ..placeholder(face, self.item, gap.start + at, if letter < FIRST_WIDE { 0.5 } else { 1.0 })
            }));
        }
    }

    fn fill(&mut self, gaps: &mut Gaps, faces: &[FontKey], accept: Accept) {
        for &face in faces {
            if gaps.is_empty() || self.fonts.defer(face) {
                return;
            }
            for gap in std::mem::take(gaps) {
                let has_any =
                    |font: &mut Font| self.text[gap.clone()].chars().any(|letter| font.glyph(letter).is_some());
                if accept == Accept::Everything || self.fonts.get(face).is_some_and(has_any) {
                    self.shape_range(face, gap, accept, gaps);
                } else {
                    gaps.push(gap);
                }
            }
        }
    }

    /// Adds the glyphs of the clusters in `bytes` that `face` takes, and the others to `gaps`.
    fn shape_range(&mut self, face: FontKey, bytes: Range<usize>, accept: Accept, gaps: &mut Gaps) {
        let Self { text, item, glyphs, .. } = self;
        let Some(font) = self.fonts.get(face) else { return gaps.push(bytes) };
        let setting = Setting { script: item.script, bidi_level: item.bidi_level, ligatures: self.ligatures };
        let first = glyphs.len();
        font.shaper.shape((text, bytes.clone()), (setting, self.features), self.buffer, glyphs);

        let is_missing = |glyphs: &[Glyph]| accept != Accept::Everything && glyphs.iter().any(|glyph| glyph.id == 0);
        let leaves_emoji = accept == Accept::Suitable && !font.is_color && text[bytes.clone()].contains(EMOJI_SELECTOR);
        if !leaves_emoji && !is_missing(&glyphs[first..]) {
            return;
        }
        let (mut start, mut kept) = (first, first);
        while let Some(cluster) = glyphs[start..].chunk_by(|a, b| a.cluster == b.cluster).next() {
            let end = start + cluster.len();
            let source = cluster[0].cluster as usize..glyphs.get(end).map_or(bytes.end, |next| next.cluster as usize);
            let is_emoji = |letters: &str| letters.len() > 3 && letters.contains(EMOJI_SELECTOR);
            if is_missing(cluster) || (leaves_emoji && text.get(source.clone()).is_some_and(is_emoji)) {
                match gaps.last_mut().filter(|gap| gap.end == source.start) {
                    Some(gap) => gap.end = source.end,
                    None => gaps.push(source),
                }
            } else {
                glyphs.copy_within(start..end, kept);
                kept += end - start;
            }
            start = end;
        }
        glyphs.truncate(kept);
    }
}

/// A cluster at `offset` that only takes up room.
fn placeholder(font: FontKey, item: &Item, offset: usize, advance: f32) -> Glyph {
    let (cluster, bidi_level) = (offset as u32, item.bidi_level);
    Glyph { advance, end_of_line: 0.0, offset: Vec2::ZERO, cluster, font, id: 0, bidi_level, marks: Marks::CLUSTER }
}

/// Whether the script's letters join up.
fn is_cursive(script: Script) -> bool {
    use Script::{Arabic, Hanifi_Rohingya, Mandaic, Mongolian, Nko, Phags_Pa, Syriac};
    matches!(script, Arabic | Hanifi_Rohingya | Mandaic | Mongolian | Nko | Phags_Pa | Syriac)
}

/// Whether letter spacing follows a cluster. As in Chromium, what has no width gets none, and among letters that join
/// up only spaces get it.
fn takes_spacing(cluster: &[Glyph], paragraph: &str, is_cursive: bool) -> bool {
    let is_space = paragraph[cluster[0].cluster as usize..].starts_with([' ', '\u{a0}']);
    (is_space || !is_cursive) && !cluster[0].is_icon() && cluster.iter().any(|glyph| glyph.advance != 0.0)
}
