//! Fonts and rich text. The engine turns strings into glyphs and lines as CSS would.

// cosmic-text supplies the fonts and their shapers. Its own buffer and fallback are not used: it shapes word by word,
// which loses kerning against spaces, and does not match faces or break lines as a browser does.

mod arguments;
mod book;
mod breaks;
mod font_face;
mod fonts;
mod itemize;
mod letters;
mod lines;
mod markup;
mod shape;
mod shaped;
mod system;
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
pub(crate) use book::{FontBook, FontKey};
pub use font_face::{FontFace, FontStyle, FontWeight};
pub(crate) use fonts::{Font, Fonts};
pub(crate) use itemize::may_run_right_to_left;
pub(crate) use letters::Letter;
pub(crate) use lines::{Line, break_lines};
pub use markup::escape_markup;
pub(crate) use markup::{misspelt_argument, parse as parse_markup, substitute};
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
        }
    }

    /// Drops the strings that no label shows.
    pub fn sweep(&mut self) {
        self.cache.retain(|_, shaped| Arc::strong_count(shaped) > 1);
        self.room = Self::SPARE_BYTES + self.cache.len() * Self::SPARE_BYTES_PER_LABEL;
    }

    /// The glyphs for the label of `node`. Paragraphs that it shares with the text it `replaced` are not shaped again.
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
        let is_italic = typography.as_ref().is_some_and(|typography| typography.is_italic);
        let key = TextKey { text: node.text.clone(), family: node.font.clone(), weight, breaking, typography };
        if let Some(shaped) = self.cache.get(&key) {
            return Arc::clone(shaped);
        }
        if self.room == 0 {
            self.sweep();
        }
        let stack = self.fonts.stack(&key.family, weight, is_italic);
        if !stack.has_named_family {
            problems.error(Some(tree.name(slot)), self.fonts.book.unknown_family(&key.family));
        }
        let is_counter = replaced.is_some() && key.text.bytes().any(|byte| byte.is_ascii_digit());
        let shaped = Arc::new(shape::shape(&mut self.fonts, &stack, key, replaced, &mut self.scratch));
        stats.shaped += 1;
        // A counter's values seldom come again, and keeping them costs a third as much as shaping them.
        if !is_counter {
            self.room = self.room.saturating_sub(shaped.size_in_bytes());
            self.cache.insert(shaped.key.clone(), Arc::clone(&shaped));
        }
        shaped
    }
}
