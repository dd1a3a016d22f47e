//! Faces made ready to shape with, and the lists of them that labels try.

use std::sync::Arc;

use cosmic_text::fontdb::Weight;
use cosmic_text::harfrust::{Direction, Feature, GlyphBuffer, Language, Script, ShapePlan, Tag, UnicodeBuffer};
use cosmic_text::skrifa::FontRef;
use rustc_hash::FxHashMap;
use swash::{NormalizedCoord, StringId, tag_from_bytes};

use super::{FontBook, FontKey, system};

/// A face at one weight.
pub(crate) struct Font {
    pub inner: Arc<cosmic_text::Font>,
    /// The weight, as a place on a variable font's axes.
    pub coords: Vec<NormalizedCoord>,
    pub is_color: bool,
    pub(super) han_forms: Option<HanForms>,
    plans: Vec<((Script, Direction, Ligatures), ShapePlan)>,
}

/// Which of a font's optional ways of joining letters are used.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ligatures {
    All,
    /// Only the alternates that depend on a letter's neighbours.
    Contextual,
    None,
}

impl Font {
    fn new(inner: Arc<cosmic_text::Font>) -> Self {
        let has_table = |tag| inner.as_swash().table(tag_from_bytes(tag)).is_some();
        Self {
            coords: inner.shaper().coords().iter().map(|coord| coord.to_bits()).collect(),
            is_color: [b"COLR", b"CBDT", b"sbix"].into_iter().any(has_table),
            han_forms: HanForms::of_font(inner.as_swash()),
            plans: Vec::new(),
            inner,
        }
    }

    pub fn glyph(&self, letter: char) -> Option<u16> {
        Some(self.inner.as_swash().charmap().map(letter)).filter(|glyph| *glyph != 0)
    }

    /// The font's index in its file. cosmic-text keeps that to itself, but swash shows where the font starts.
    fn index(&self) -> Option<u32> {
        let offset = self.inner.as_swash().offset;
        Some(swash::FontDataRef::new(self.inner.data())?.fonts().position(|font| font.offset == offset)? as u32)
    }

    /// The font's tables, as skrifa reads them.
    pub fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.inner.data(), self.index()?).ok()
    }

    pub fn units_per_em(&self) -> f32 {
        f32::from(self.inner.metrics().units_per_em)
    }

    /// A glyph's advance in ems, with no kerning. A variable font's is rounded to whole font units, as the shaper has
    /// it.
    pub fn advance(&self, glyph: u16) -> f32 {
        self.inner.as_swash().glyph_metrics(&self.coords).advance_width(glyph).round() / self.units_per_em()
    }

    /// Making a plan costs far more than shaping a word with it, so each is kept.
    pub(super) fn shape(
        &mut self,
        buffer: UnicodeBuffer,
        language: Option<&Language>,
        ligatures: Ligatures,
    ) -> GlyphBuffer {
        let switched_off = [b"liga", b"clig", b"calt"].map(|tag| Feature::new(Tag::new(tag), 0, ..));
        let features = match ligatures {
            Ligatures::All => &[],
            Ligatures::Contextual => &switched_off[..2],
            Ligatures::None => &switched_off[..],
        };
        let (shaper, key) = (self.inner.shaper(), (buffer.script(), buffer.direction(), ligatures));
        let index = self.plans.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            self.plans.push((key, ShapePlan::new(shaper, key.1, Some(key.0), language, features)));
            self.plans.len() - 1
        });
        shaper.shape_with_plan(&self.plans[index].1, buffer, features)
    }
}

/// The regional styles of the characters that Chinese, Japanese and Korean share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HanForms {
    Japanese,
    Simplified,
    Korean,
    Traditional,
}

impl HanForms {
    fn of_locale(locale: &str) -> Option<Self> {
        let locale = locale.to_ascii_lowercase();
        let mut parts = locale.split(['-', '_']);
        match parts.next()? {
            "ja" => Some(Self::Japanese),
            "ko" => Some(Self::Korean),
            "zh" if matches!(parts.next(), Some("hant" | "tw" | "hk" | "mo")) => Some(Self::Traditional),
            "zh" => Some(Self::Simplified),
            _ => None,
        }
    }

    /// The Han forms that a font draws: by the region in its name, since pan-CJK fonts claim every code page; or else
    /// by the first that it claims.
    fn of_font(font: swash::FontRef) -> Option<Self> {
        let family = font.localized_strings().find_by_id(StringId::Family, None).map(|name| name.to_string());
        let named = family.iter().flat_map(|family| family.split(' ')).find_map(|word| match word {
            "JP" => Some(Self::Japanese),
            "SC" | "CN" => Some(Self::Simplified),
            "KR" => Some(Self::Korean),
            "TC" | "TW" | "HK" => Some(Self::Traditional),
            _ => None,
        });
        named.or_else(|| {
            // OS/2.ulCodePageRange1, whose bits 17 to 20 are the four in this order.
            let code_pages = u32::from_be_bytes(*font.table(tag_from_bytes(b"OS/2"))?.get(78..)?.first_chunk()?);
            let forms = [Self::Japanese, Self::Simplified, Self::Korean, Self::Traditional];
            forms.get((code_pages >> 17).trailing_zeros() as usize).copied()
        })
    }
}

/// The faces that one family and weight try, and the measures that come from the first.
pub(super) struct Stack {
    pub faces: Vec<FontKey>,
    pub weight: u16,
    pub is_italic: bool,
    pub has_named_family: bool,
    /// The first font's ascent and descent, in ems.
    pub ascent_and_descent: [f32; 2],
    /// The width of a space, in ems.
    pub space: f32,
}

pub(crate) struct Fonts {
    pub book: Arc<FontBook>,
    pub(super) language: Option<Language>,
    pub(super) han_forms: Option<HanForms>,
    loaded: FxHashMap<FontKey, Option<Font>>,
    /// The font stacks, by the family's index, its weight and whether it is italic.
    stacks: FxHashMap<(Option<usize>, u16, bool), Arc<Stack>>,
    system_stacks: FxHashMap<(unicode_script::Script, u16, bool), Arc<[FontKey]>>,
}

impl Fonts {
    pub fn new(book: Arc<FontBook>) -> Self {
        Self {
            language: book.locale.parse().ok(),
            han_forms: HanForms::of_locale(&book.locale),
            book,
            loaded: FxHashMap::default(),
            stacks: FxHashMap::default(),
            system_stacks: FxHashMap::default(),
        }
    }

    pub fn get(&mut self, key: FontKey) -> Option<&mut Font> {
        let load = || {
            if key.is_system {
                return system::load(key);
            }
            let id = self.book.id(key.face)?;
            cosmic_text::Font::new(&self.book.database, id, Weight(key.weight)).map(Arc::new)
        };
        self.loaded.entry(key).or_insert_with(|| load().map(Font::new)).as_mut()
    }

    pub(super) fn stack(&mut self, family: &str, weight: u16, is_italic: bool) -> Arc<Stack> {
        /// A tween of a variable font's weight loads a font for each step.
        const MAX_STACKS: usize = 128;
        let key = (self.book.family_index(family), weight, is_italic);
        if let Some(stack) = self.stacks.get(&key) {
            return Arc::clone(stack);
        }
        if self.stacks.len() == MAX_STACKS {
            self.stacks.clear();
            self.system_stacks.clear();
            self.loaded.retain(|key, _| key.is_system);
        }
        let faces = self.book.fallback_order(family, weight, is_italic);
        let first = faces.iter().find_map(|face| {
            let font = self.get(*face)?;
            let metrics = font.inner.metrics();
            let space = font.glyph(' ').map_or(0.25, |glyph| font.advance(glyph));
            Some(([metrics.ascent, -metrics.descent].map(|units| units / font.units_per_em()), space))
        });
        let (ascent_and_descent, space) = first.unwrap_or_default();
        let stack = Stack { faces, weight, is_italic, has_named_family: key.0.is_some(), ascent_and_descent, space };
        Arc::clone(self.stacks.entry(key).or_insert(Arc::new(stack)))
    }

    /// The first file that has `letter`, and the face's place in it.
    pub fn file_with(&mut self, letter: char) -> Option<(Vec<u8>, u32)> {
        let stack = self.stack("", 400, false);
        let find = |fonts: &mut Self, faces: &[FontKey]| {
            faces.iter().find_map(|key| {
                let font = fonts.get(*key).filter(|font| font.glyph(letter).is_some())?;
                Some((font.inner.data().to_vec(), font.index()?))
            })
        };
        find(self, &stack.faces).or_else(|| {
            let faces = self.system_stack(letter.into(), &stack);
            find(self, &faces)
        })
    }

    pub(super) fn system_stack(
        &mut self,
        script: unicode_script::Script,
        &Stack { weight, is_italic, .. }: &Stack,
    ) -> Arc<[FontKey]> {
        // cosmic-text knows the Han locales by these tags only.
        let locale = match self.han_forms {
            Some(HanForms::Japanese) => "ja",
            Some(HanForms::Korean) => "ko",
            Some(HanForms::Traditional) => "zh-TW",
            _ => &self.book.locale,
        };
        let list = || system::fallback_order(script, locale, weight, is_italic).into();
        Arc::clone(self.system_stacks.entry((script, weight, is_italic)).or_insert_with(list))
    }
}
