//! Shapes a string, a paragraph at a time.

use std::ops::Range;

use smallvec::SmallVec;
use unicode_script::Script;

use super::bidi::Levels;
use super::fonts::{Fonts, Stack};
use super::itemize::{Item, Itemizer};
use super::line_cache::LineCache;
use super::reuse::Reuse;
use super::ruby::Annotation;
use super::run::Run;
use super::segment::Ligatures;
use super::shaped::{Glyph, Paragraph, ShapedText};
use super::{Breaking, TextKey, breaks};
use crate::stats::Stats;

/// With more bytes than this, a text or a paragraph is worth updating only around an edit.
pub(super) const LONG_TEXT: usize = 512;

/// Buffers that one string leaves to the next.
#[derive(Default)]
pub(super) struct Scratch {
    buffer: harfrust::Buffer,
    itemizer: Itemizer,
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
    stats: &mut Stats,
) -> ShapedText {
    let Scratch { buffer, itemizer, glyphs } = scratch;
    let is_long = key.text.len() > LONG_TEXT;
    glyphs.clear();
    fonts.has_deferred = false;
    stats.shaped += 1;
    // As in CSS, spacing pulls ligatures apart, and widens tab stops.
    let ligatures = match key.breaking {
        _ if key.spacing() != 0.0 => Ligatures::None,
        Breaking::BetweenLetters => Ligatures::Contextual,
        _ => Ligatures::All,
    };
    let space = stack.space + key.spacing();
    let features = key.typography.as_ref().map_or(&[][..], |typography| &typography.features);
    let (keeps_words, mut annotations) =
        (key.typography.as_ref().is_some_and(|typography| typography.keeps_words), Vec::new());
    let mut reuse = replaced.and_then(|old| Reuse::new(old, &key, glyphs));

    let mut paragraphs = SmallVec::<[Paragraph; 1]>::new();
    // A last newline ends a line without starting another.
    for text in key.text.lines() {
        let (first, start) = (glyphs.len(), (text.as_ptr().addr() - key.text.as_ptr().addr()) as u32);
        let bytes = start..start + text.len() as u32;
        if let Some(old) = reuse.as_mut().and_then(|reuse| reuse.copy_paragraph(text, start, glyphs)) {
            paragraphs.push(Paragraph { glyphs: first as u32..glyphs.len() as u32, bytes, ..*old });
            continue;
        }
        let mut shape_part = |part: Range<usize>, levels: &Levels, glyphs: &mut Vec<Glyph>| {
            let first = glyphs.len();
            stats.shaped_bytes += part.len() as u64;
            for item in itemizer.itemize(text, part.clone(), levels) {
                let mut run = Run { fonts, stack, text, item, ligatures, features, buffer, glyphs };
                match &key.typography {
                    None => run.shape(),
                    Some(typography) => run.shape_styled(&key, typography, start),
                }
            }
            if key.breaking != Breaking::Never {
                breaks::mark_breaks(text, part, keeps_words, &mut glyphs[first..]);
            }
        };
        let reuse = reuse.as_mut().filter(|_| text.len() > LONG_TEXT);
        let spliced = reuse.and_then(|reuse| reuse.splice_paragraph((text, start), glyphs, &mut shape_part));
        let levels = spliced.unwrap_or_else(|| {
            let levels = Levels::of(text);
            shape_part(0..text.len(), &levels, glyphs);
            levels
        });
        for (base, text) in key.rubies().iter().filter(|(base, _)| bytes.contains(&base.start)) {
            let mut own = Vec::new();
            for item in itemizer.itemize(text, 0..text.len(), &Levels::of(text)) {
                Run { fonts, stack, text, item, ligatures, features, buffer, glyphs: &mut own }.shape();
            }
            annotations.push(Annotation::over(base.clone(), own, (start, &mut glyphs[first..])));
        }
        paragraphs.push(Paragraph {
            glyphs: first as u32..glyphs.len() as u32,
            bytes,
            width: glyphs[first..].iter().fold(0.0, |pen, glyph| pen + glyph.advance_from(pen, space)),
            right_to_left: levels.is_right_to_left(),
            may_reorder: levels.may_reorder(),
        });
    }
    if key.typography.as_ref().is_some_and(|typography| typography.has_ellipsis) {
        let (first, text) = (glyphs.len(), "…");
        let item = &Item { bytes: 0..text.len(), bidi_level: 0, script: Script::Common };
        Run { fonts, stack, text, item, ligatures, features, buffer, glyphs }.shape();
        // It is no part of the text.
        for glyph in &mut glyphs[first..] {
            glyph.cluster = u32::MAX;
        }
    }
    let shaped = ShapedText {
        widest_paragraph: paragraphs.iter().map(|paragraph| paragraph.width).fold(0.0, f32::max),
        needs_reordering: paragraphs.iter().any(|paragraph| paragraph.may_reorder),
        glyphs: if is_long { std::mem::take(glyphs).into() } else { glyphs.as_slice().into() },
        line_cache: is_long.then(|| Box::new(reuse.map_or_else(LineCache::default, Reuse::into_lines))),
        is_provisional: fonts.has_deferred,
        paragraphs,
        annotations: annotations.into(),
        ascent_and_descent: stack.ascent_and_descent,
        space,
        key,
    };
    if shaped.text().len() > Scratch::MAX_KEPT {
        *scratch = Scratch::default();
    }
    shaped
}
