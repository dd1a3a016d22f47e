//! Shapes a string, trying each font in turn on the clusters that the ones before it lacked.

use std::ops::Range;

use cosmic_text::harfrust;
use cosmic_text::harfrust::{Direction, Tag, UnicodeBuffer};
use glam::Vec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_script::Script;

use super::fonts::{Fonts, Ligatures, Stack};
use super::itemize::{Item, itemize};
use super::shaped::{Glyph, Marks, Paragraph, ShapedText};
use super::typography::Typography;
use super::{Breaking, FontKey, TextKey, breaks};

/// Asks for the emoji form of the character before it.
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// Buffers that one string leaves to the next.
#[derive(Default)]
pub(super) struct Scratch {
    buffer: Option<UnicodeBuffer>,
    items: Vec<Item>,
    glyphs: Vec<Glyph>,
}

impl Scratch {
    /// The buffers of a string with more bytes than this are not kept.
    const MAX_KEPT: usize = 1 << 16;
}

pub(super) fn shape(
    fonts: &mut Fonts,
    stack: &Stack,
    key: TextKey,
    replaced: Option<&ShapedText>,
    scratch: &mut Scratch,
) -> ShapedText {
    let Scratch { buffer, items, glyphs } = scratch;
    glyphs.clear();
    let breaking = key.breaking;
    let spacing = key.typography.as_ref().map_or(0.0, |typography| typography.spacing());
    // As in CSS, spacing pulls ligatures apart, and widens tab stops.
    let ligatures = match breaking {
        _ if spacing != 0.0 => Ligatures::None,
        Breaking::BetweenLetters => Ligatures::Contextual,
        _ => Ligatures::All,
    };
    let space = stack.space + spacing;
    let mut known = FxHashMap::default();
    if let Some(old) = replaced.filter(|old| {
        old.paragraphs.len() > 1 && !old.is_rich() && TextKey { text: key.text.clone(), ..old.key.clone() } == key
    }) {
        known.extend(old.key.text.lines().zip(old.paragraphs.iter().map(|paragraph| (paragraph, &old.glyphs))));
    }

    let mut paragraphs = SmallVec::<[Paragraph; 1]>::new();
    // A last newline ends a line without starting another.
    for text in key.text.lines() {
        let (first, start) = (glyphs.len(), (text.as_ptr().addr() - key.text.as_ptr().addr()) as u32);
        let bytes = start..start + text.len() as u32;
        if let Some(&(paragraph, old_glyphs)) = known.get(text) {
            glyphs.extend_from_slice(&old_glyphs[paragraph.glyphs.start as usize..paragraph.glyphs.end as usize]);
            paragraphs.push(Paragraph { glyphs: first as u32..glyphs.len() as u32, bytes, ..*paragraph });
            continue;
        }
        let right_to_left = itemize(text, items);
        for item in items.iter().filter(|item| !item.bytes.is_empty()) {
            let mut run = Run { fonts, stack, text, item, breaking, ligatures, buffer, glyphs };
            match &key.typography {
                None => run.shape(),
                Some(typography) => run.shape_styled(&key, typography, start),
            }
        }
        if breaking != Breaking::Never {
            breaks::mark_breaks(text, &mut glyphs[first..]);
        }
        let width = glyphs[first..].iter().fold(0.0, |pen, glyph| pen + glyph.advance_from(pen, space));
        paragraphs.push(Paragraph { glyphs: first as u32..glyphs.len() as u32, bytes, width, right_to_left });
    }
    if key.typography.as_ref().is_some_and(|typography| typography.has_ellipsis) {
        let (first, text) = (glyphs.len(), "…");
        let item = &Item { bytes: 0..text.len(), bidi_level: 0, script: Script::Common };
        Run { fonts, stack, text, item, breaking, ligatures, buffer, glyphs }.shape();
        // It is no part of the text.
        for glyph in &mut glyphs[first..] {
            glyph.cluster = u32::MAX;
        }
    }
    let shaped = ShapedText {
        widest_paragraph: paragraphs.iter().map(|paragraph| paragraph.width).fold(0.0, f32::max),
        needs_reordering: glyphs.iter().any(|glyph| glyph.bidi_level > 0),
        glyphs: glyphs.as_slice().into(),
        paragraphs,
        ascent_and_descent: stack.ascent_and_descent,
        space,
        key,
    };
    if shaped.text().len() > Scratch::MAX_KEPT {
        *scratch = Scratch::default();
    }
    shaped
}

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

struct Run<'a> {
    fonts: &'a mut Fonts,
    stack: &'a Stack,
    /// The whole paragraph, since joining letters look past the ends of a run.
    text: &'a str,
    item: &'a Item,
    breaking: Breaking,
    ligatures: Ligatures,
    buffer: &'a mut Option<UnicodeBuffer>,
    glyphs: &'a mut Vec<Glyph>,
}

impl Run<'_> {
    /// Shapes each stretch of the item in its own face and size. The paragraph is `start` bytes into the text.
    fn shape_styled(&mut self, key: &TextKey, typography: &Typography, start: u32) {
        let (spacing, is_cursive) = (typography.spacing(), is_cursive(self.item.script));
        let mut rest = self.item.bytes.clone();
        while !rest.is_empty() {
            let stretch = typography.stretches_from(start + rest.start as u32).first();
            let end = stretch.map_or(rest.end, |stretch| rest.end.min((stretch.end - start) as usize));
            let item = &Item { bytes: std::mem::replace(&mut rest.start, end)..end, ..*self.item };
            let own_stack = stretch.map(|stretch| self.fonts.stack(&key.family, stretch.weight, stretch.is_italic));
            let (first, stack) = (self.glyphs.len(), own_stack.as_deref().unwrap_or(self.stack));
            let Self { fonts, buffer, glyphs, text, breaking, ligatures, .. } = self;
            if stretch.is_some_and(|stretch| stretch.is_icon) {
                glyphs.push(Glyph {
                    advance: 1.0,
                    end_of_line: 0.0,
                    offset: Vec2::ZERO,
                    cluster: item.bytes.start as u32,
                    font: stack.faces[0],
                    id: 0,
                    bidi_level: item.bidi_level,
                    marks: Marks::CLUSTER | Marks::ICON,
                });
            } else {
                Run { fonts, stack, text, item, breaking: *breaking, ligatures: *ligatures, buffer, glyphs }.shape();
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

    fn shape(&mut self) {
        let (first, stack) = (self.glyphs.len(), self.stack);
        let mut gaps = Gaps::new();
        self.shape_range(stack.faces[0], self.item.bytes.clone(), Accept::Suitable, &mut gaps);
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
            self.fill(&mut gaps, &stack.faces, Accept::Covered);
            self.fill(&mut gaps, &system, Accept::Covered);
            self.fill(&mut gaps, &stack.faces, Accept::Everything);
        }
        self.glyphs[first..].sort_by_key(|glyph| glyph.cluster);
    }

    fn fill(&mut self, gaps: &mut Gaps, faces: &[FontKey], accept: Accept) {
        for &face in faces {
            for gap in std::mem::take(gaps) {
                let has_any = |font: &mut super::fonts::Font| {
                    self.text[gap.clone()].chars().any(|letter| font.glyph(letter).is_some())
                };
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
        let (text, bidi_level) = (self.text, self.item.bidi_level);
        let is_reversed = bidi_level % 2 == 1;
        let language = self.fonts.language.clone();
        let Some(font) = self.fonts.get(face) else { return gaps.push(bytes) };

        let mut buffer = self.buffer.take().unwrap_or_default();
        buffer.set_pre_context(&text[..bytes.start]);
        for (at, letter) in text[bytes.clone()].char_indices() {
            buffer.add(printable(letter), (bytes.start + at) as u32);
        }
        buffer.set_post_context(&text[bytes.end..]);
        buffer.set_direction(if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight });
        let script = Tag::new_checked(self.item.script.short_name().as_bytes()).ok();
        buffer.set_script(script.and_then(harfrust::Script::from_iso15924_tag).unwrap_or(harfrust::script::UNKNOWN));
        let output = font.shape(buffer, language.as_ref(), self.ligatures);

        let (infos, positions) = (output.glyph_infos(), output.glyph_positions());
        let logical = |index: usize| if is_reversed { infos.len() - 1 - index } else { index };
        let em = font.units_per_em().recip();
        let mut start = 0;
        while start < infos.len() {
            let cluster = infos[logical(start)].cluster;
            let end =
                (start..infos.len()).find(|&index| infos[logical(index)].cluster != cluster).unwrap_or(infos.len());
            let next = (end < infos.len()).then(|| &infos[logical(end)]);
            let source = cluster as usize..next.map_or(bytes.end, |next| next.cluster as usize);
            let letters = text.get(source.clone()).unwrap_or_default();
            let members = std::mem::replace(&mut start, end)..end;

            let is_missing = members.clone().any(|index| infos[logical(index)].glyph_id == 0);
            let wants_color = !font.is_color && letters.len() > 3 && letters.contains(EMOJI_SELECTOR);
            if (is_missing && accept != Accept::Everything) || (wants_color && accept == Accept::Suitable) {
                match gaps.last_mut().filter(|gap| gap.end == source.start) {
                    Some(gap) => gap.end = source.end,
                    None => gaps.push(source),
                }
                continue;
            }

            let mut marks = Marks::CLUSTER | marks_of(letters);
            marks.set(Marks::LIGATURE, members.len() == 1 && letters.len() > 1 && letters.is_ascii());
            marks.set(Marks::HIDES_HYPHEN, letters.len() > 2 && letters.contains('\u{ad}'));
            for index in members.clone().map(logical) {
                let position = &positions[index];
                let mut glyph = Glyph {
                    advance: position.x_advance as f32 * em,
                    end_of_line: 0.0,
                    offset: Vec2::new(position.x_offset as f32, -position.y_offset as f32) * em,
                    cluster,
                    font: face,
                    id: infos[index].glyph_id as u16,
                    bidi_level,
                    marks: std::mem::take(&mut marks),
                };
                if glyph.marks.contains(Marks::SOFT_HYPHEN) {
                    glyph.id = font.glyph('\u{2010}').or(font.glyph('-')).unwrap_or(glyph.id);
                    glyph.end_of_line = font.advance(glyph.id);
                } else if self.breaking != Breaking::Never
                    && !is_reversed
                    && members.len() == 1
                    && next.is_some_and(|next| next.unsafe_to_break())
                {
                    glyph.end_of_line = font.advance(glyph.id) - glyph.advance;
                }
                self.glyphs.push(glyph);
            }
        }
        *self.buffer = Some(output.clear());
    }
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
