//! Ruby: small text that is centred over some letters, such as the reading of a kanji.

use std::ops::Range;

use super::shaped::{Glyph, Marks};

/// Lengths are in the label's ems.
pub(crate) struct Annotation {
    /// The bytes of the text that it stands over.
    pub base: Range<u32>,
    /// From the left, each with its offset from the middle of the base's baseline.
    pub glyphs: Vec<Glyph>,
}

impl Annotation {
    /// Its size, over the label's.
    pub const SCALE: f32 = 0.5;
    /// How far above the base's baseline its own is, and its top.
    const RISE: f32 = 1.0;
    pub const TOP: f32 = 1.5;

    /// `paragraph` is where the base's paragraph starts in the text, and its glyphs. A base that is narrower than `glyphs` is widened
    /// to them, and no line may end inside it.
    pub(super) fn over(base: Range<u32>, mut glyphs: Vec<Glyph>, (start, paragraph): (u32, &mut [Glyph])) -> Self {
        let width = glyphs.iter().map(|glyph| glyph.advance * Self::SCALE).sum::<f32>();
        if glyphs.iter().all(|glyph| glyph.bidi_level % 2 == 1) {
            glyphs.reverse();
        }
        let mut pen = glam::Vec2::new(-width / 2.0, -Self::RISE);
        for glyph in &mut glyphs {
            glyph.offset = pen + glyph.offset * Self::SCALE;
            pen.x += glyph.advance * Self::SCALE;
        }

        let [first, end] =
            [base.start, base.end].map(|byte| paragraph.partition_point(|glyph| start + glyph.cluster < byte));
        let under = &mut paragraph[first..end];
        let spare = (width - under.iter().map(|glyph| glyph.advance).sum::<f32>()).max(0.0);
        for (index, glyph) in under.iter_mut().enumerate() {
            glyph.offset.x += spare / 2.0;
            if index > 0 {
                glyph.marks.remove(Marks::BREAK);
            }
        }
        if let Some(last) = under.last_mut() {
            last.advance += spare;
        }
        Self { base, glyphs }
    }
}
