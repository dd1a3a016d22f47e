use std::ops::Range;
use std::sync::Arc;

use hudlight_core::model::{FontFeature, Overflow, UINode, UITextStyle, WordBreak};
use smol_str::SmolStr;

use crate::tree::{Slot, Span, Tree};

/// What else decides a styled label's glyphs. Floats are kept as their bits, and lengths are in ems.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Typography {
    spacing: u32,
    pub(super) is_italic: bool,
    pub(super) has_ellipsis: bool,
    pub(super) keeps_words: bool,
    pub(super) features: Arc<[FontFeature]>,
    /// Each ruby annotation, with the bytes that it stands over.
    pub(super) rubies: Vec<(Range<u32>, SmolStr)>,
    /// Spans that differ only in colour are one, so that kerning and joining go on across them.
    pub(super) stretches: Vec<Stretch>,
}

/// A stretch of rich text in one face and size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stretch {
    pub end: u32,
    pub weight: u16,
    scale: u32,
    pub is_italic: bool,
    pub family: Option<SmolStr>,
    icon_aspect: Option<u32>,
}

impl Stretch {
    pub fn scale(&self) -> f32 {
        f32::from_bits(self.scale)
    }

    /// If it is an icon, its width in ems.
    pub fn icon_width(&self) -> Option<f32> {
        self.icon_aspect.map(f32::from_bits)
    }
}

impl Typography {
    pub fn of(tree: &Tree, slot: Slot, node: &UINode) -> Option<Arc<Self>> {
        let mut typography = Self::default();
        if let Some(style) = tree.get::<UITextStyle>(slot) {
            typography.spacing = in_ems(style.letter_spacing, node).to_bits();
            typography.is_italic = style.italic;
            typography.keeps_words = style.word_break == WordBreak::KeepAll;
            typography.features.clone_from(&style.features);
            typography.has_ellipsis = style.overflow == Overflow::Ellipsis;
        }
        typography.has_ellipsis |= tree.widget_style(slot).is_some_and(|style| style.has_ellipsis);
        let spans = tree.style_override(slot).and_then(|it| it.spans.as_deref()).unwrap_or_default();
        Some(typography.with_spans(spans, node)).filter(|typography| *typography != Self::default()).map(Arc::new)
    }

    pub(super) fn with_spans(mut self, spans: &[Span], node: &UINode) -> Self {
        for span in spans {
            let stretch = self.stretch(span, node);
            self.stretches
                .pop_if(|last| last.icon_aspect.is_none() && Stretch { end: span.end, ..last.clone() } == stretch);
            self.stretches.push(stretch);
            if let Some((start, annotation)) = &span.ruby {
                self.rubies.pop_if(|(bytes, _)| bytes.start == *start);
                self.rubies.push((*start..span.end, annotation.clone()));
            }
        }
        self
    }

    fn stretch(&self, span: &Span, node: &UINode) -> Stretch {
        Stretch {
            end: span.end,
            weight: span.weight.unwrap_or(node.font_weight as u16),
            scale: span.size.map_or(1.0, |size| in_ems(size, node)).to_bits(),
            is_italic: span.is_italic || self.is_italic,
            family: span.family.clone(),
            icon_aspect: span.icon.as_ref().map(|_| span.icon_aspect.unwrap_or(1.0).to_bits()),
        }
    }

    pub(super) fn spacing(&self) -> f32 {
        f32::from_bits(self.spacing)
    }

    /// The stretches of `bytes`, as they would be in a text of their own.
    pub(super) fn stretches_in(&self, bytes: Range<u32>) -> impl Iterator<Item = Stretch> {
        let mut start = bytes.start;
        self.stretches_from(start).iter().map_while(move |stretch| {
            let own = Stretch { end: stretch.end.min(bytes.end) - bytes.start, ..stretch.clone() };
            (std::mem::replace(&mut start, stretch.end) < bytes.end).then_some(own)
        })
    }

    /// The one that holds the byte at `offset`, and those after it.
    pub(super) fn stretches_from(&self, offset: u32) -> &[Stretch] {
        &self.stretches[self.stretches.partition_point(|stretch| stretch.end <= offset)..]
    }
}

fn in_ems(length: f32, node: &UINode) -> f32 {
    (length / node.font_size.max(0.01)).clamp(-1000.0, 1000.0) + 0.0
}
