//! Fonts and rich text. The engine turns strings into glyphs and lines as CSS would.

// cosmic-text finds and loads the fonts, and harfrust shapes with them. cosmic-text's own buffer and fallback are not
// used: it shapes word by word, which loses kerning against spaces, and does not match faces or break lines as a browser
// does.

mod arguments;
mod bidi;
mod bitmap_font;
mod book;
mod breaks;
mod deferred;
mod font_face;
mod fonts;
mod itemize;
mod letters;
mod line_cache;
mod lines;
mod lookups;
mod markup;
mod pairs;
mod phone_fallback;
mod reuse;
mod ruby;
mod run;
mod segment;
mod shape;
mod shaped;
mod system;
#[cfg(test)]
mod tests;
mod typography;

use std::sync::Arc;

use hudlight_core::model::UINode;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::problem::Problems;
use crate::stats::Stats;
use crate::tree::{Slot, Tree};
use typography::Typography;

pub(crate) use arguments::{Expansion, MAX_TEXT, MAX_TOTAL_TEXT, TooLong, plain};
pub(crate) use bidi::may_run_right_to_left;
pub(crate) use bitmap_font::BitmapFont;
pub(crate) use book::{FontBook, FontKey};
pub use font_face::{FontFace, FontStyle, FontWeight};
pub(crate) use fonts::{Font, Fonts};
pub(crate) use letters::Letter;
pub(crate) use lines::{Line, break_lines};
pub use markup::escape_markup;
pub(crate) use markup::{misspelt_argument, parse as parse_markup, substitute};
pub(crate) use ruby::Annotation;
pub(crate) use shaped::{Glyph, ShapedText};

/// Everything about a label that decides its glyphs. Size is not: they are measured in ems.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TextKey {
    text: SmolStr,
    family: SmolStr,
    weight: u16,
    pub breaking: Breaking,
    typography: Option<Arc<Typography>>,
}

impl TextKey {
    fn is_italic(&self) -> bool {
        self.typography.as_ref().is_some_and(|typography| typography.is_italic)
    }

    /// The letter spacing, in ems.
    fn spacing(&self) -> f32 {
        self.typography.as_ref().map_or(0.0, |typography| typography.spacing())
    }

    fn rubies(&self) -> &[(std::ops::Range<u32>, SmolStr)] {
        self.typography.as_ref().map_or(&[], |typography| &typography.rubies)
    }

    fn stack(&self, fonts: &mut Fonts) -> Arc<fonts::Stack> {
        fonts.stack(&self.family, self.weight, self.is_italic())
    }
}

/// Where a label's lines may be broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Breaking {
    Never,
    BetweenWords,
    /// A word is too long for its line, so no ligature may hold its letters together.
    BetweenLetters,
}

/// Shapes each distinct label once.
pub(crate) struct Shaper {
    pub fonts: Fonts,
    pub cache: FxHashMap<TextKey, Arc<ShapedText>>,
    /// About how many more bytes the cache may take before the strings that no label shows are dropped.
    room: usize,
    scratch: shape::Scratch,
    deferred: deferred::Deferred,
}

impl Shaper {
    /// How many bytes of strings that no label shows may be kept, in case they come back.
    const SPARE_BYTES: usize = 2 << 20;
    /// More are allowed for each string that is shown, since a sweep visits those too.
    const SPARE_BYTES_PER_LABEL: usize = 256;

    pub fn new(book: Arc<FontBook>) -> Self {
        Self {
            fonts: Fonts::new(book),
            cache: FxHashMap::default(),
            room: Self::SPARE_BYTES,
            scratch: shape::Scratch::default(),
            deferred: deferred::Deferred::default(),
        }
    }

    /// Starts again with other fonts.
    pub fn set_book(&mut self, book: Arc<FontBook>) {
        let may_defer = self.fonts.may_defer;
        *self = Self::new(book);
        self.fonts.may_defer = may_defer;
    }

    /// Frees all that can be made again.
    pub fn trim(&mut self) {
        self.sweep();
        let may_defer = self.fonts.may_defer;
        self.fonts = Fonts::new(Arc::clone(&self.fonts.book));
        self.fonts.may_defer = may_defer;
    }

    /// Drops the strings that no label shows.
    fn sweep(&mut self) {
        self.cache.retain(|_, shaped| Arc::strong_count(shaped) > 1);
        self.room = Self::SPARE_BYTES + self.cache.len() * Self::SPARE_BYTES_PER_LABEL;
    }

    /// The glyphs for the label of `node`. What it shares with the text it `replaced` is not shaped again.
    pub fn shape(
        &mut self,
        (tree, slot, node): (&Tree, Slot, &UINode),
        breaking: Breaking,
        replaced: Option<&ShapedText>,
        problems: &mut Problems,
        stats: &mut Stats,
    ) -> Arc<ShapedText> {
        let weight = node.font_weight as u16;
        let typography = if tree.links()[slot].is_plain() { None } else { Typography::of(tree, slot, node) };
        let key = TextKey { text: node.text.clone(), family: node.font.clone(), weight, breaking, typography };
        if let Some(shaped) = self.cache.get(&key) {
            return Arc::clone(shaped);
        }
        if self.room == 0 {
            self.sweep();
        }
        let stack = key.stack(&mut self.fonts);
        if !stack.has_named_family {
            problems.error(Some(tree.name(slot)), self.fonts.book.unknown_family(&key.family));
        }
        let tagged =
            key.typography.iter().flat_map(|typography| &typography.stretches).filter_map(|it| it.family.as_ref());
        for family in tagged.filter(|family| !self.fonts.book.can_find(family)) {
            problems.error(Some(tree.name(slot)), self.fonts.book.unknown_family(family));
        }
        // Neither a counter's values nor the drafts of a long text are likely to come again.
        let is_passing = replaced.is_some()
            && (key.text.len() > shape::LONG_TEXT || key.text.bytes().any(|byte| byte.is_ascii_digit()));
        // Letters that are showing must not blink out because their weight or slant has changed.
        let is_restyled = replaced.is_some_and(|old| !old.is_provisional && old.key.text == key.text);
        let shape = |fonts: &mut Fonts| shape::shape(fonts, &stack, key, replaced, &mut self.scratch, stats);
        let shaped = Arc::new(if is_restyled { self.fonts.waiting(shape) } else { shape(&mut self.fonts) });
        if shaped.is_provisional {
            self.deferred.add(slot, shaped.key.clone());
        } else if !is_passing {
            self.keep(Arc::clone(&shaped));
        }
        shaped
    }

    fn keep(&mut self, shaped: Arc<ShapedText>) {
        self.room = self.room.saturating_sub(shaped.size_in_bytes());
        self.cache.insert(shaped.key.clone(), shaped);
    }
}
