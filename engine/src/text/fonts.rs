//! Faces made ready to shape with, and the lists of them that labels try.

use std::sync::Arc;

use cosmic_text::fontdb::Weight;
use harfrust::Language;
use rustc_hash::FxHashMap;
use swash::{NormalizedCoord, StringId, tag_from_bytes};

use super::segment::SegmentShaper;
use super::{BitmapFont, FontBook, FontKey, system};

/// A face at one weight.
pub(crate) struct Font {
    pub inner: Arc<cosmic_text::Font>,
    /// The weight, as a place on a variable font's axes.
    pub coords: Vec<NormalizedCoord>,
    pub is_color: bool,
    /// Its glyphs, if it is a BMFont.
    pub bitmaps: Option<Arc<BitmapFont>>,
    pub(super) han_forms: Option<HanForms>,
    pub(super) shaper: SegmentShaper,
}

/// The bytes of a font's file.
struct FontFile(Arc<cosmic_text::Font>);

impl AsRef<[u8]> for FontFile {
    fn as_ref(&self) -> &[u8] {
        self.0.data()
    }
}

/// A font's index in its file. cosmic-text keeps that to itself, but swash shows where the font starts.
fn index_in_file(font: &cosmic_text::Font) -> Option<u32> {
    let offset = font.as_swash().offset;
    Some(swash::FontDataRef::new(font.data())?.fonts().position(|font| font.offset == offset)? as u32)
}

impl Font {
    /// `face` is the same font at any weight, whose parsed tables this one shares.
    fn new(inner: Arc<cosmic_text::Font>, face: &harfrust::Font, key: FontKey, language: Option<Language>) -> Self {
        let has_table = |tag| inner.as_swash().table(tag_from_bytes(tag)).is_some();
        let instance = face.instance_builder().variations([("wght", f32::from(key.weight))]).build();
        Self {
            coords: inner.shaper().coords().iter().map(|coord| coord.to_bits()).collect(),
            is_color: [b"COLR", b"CBDT", b"sbix"].into_iter().any(has_table),
            bitmaps: None,
            han_forms: HanForms::of_font(inner.as_swash()),
            shaper: SegmentShaper::new(instance, key, language),
            inner,
        }
    }

    pub fn glyph(&self, letter: char) -> Option<u16> {
        self.shaper.glyph(letter)
    }

    /// Whether it is for emoji or ideographs, so that a screen may need thousands of its glyphs.
    pub fn has_many_glyphs(&self) -> bool {
        self.is_color || self.han_forms.is_some()
    }

    /// The font's tables, as skrifa reads them.
    #[cfg(feature = "color-fonts")]
    pub fn tables(&self) -> Option<skrifa::FontRef<'_>> {
        skrifa::FontRef::from_index(self.inner.data(), index_in_file(&self.inner)?).ok()
    }

    pub fn units_per_em(&self) -> f32 {
        f32::from(self.inner.metrics().units_per_em)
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
    /// Whether slow work may be left for a worker: finding and loading the system's fonts, and drawing many glyphs.
    pub may_defer: bool,
    /// Whether shaping has gone without a system font since this was cleared.
    pub(super) has_deferred: bool,
    /// Whether the system's fonts have been listed, so that choosing among them is quick.
    has_listed_system: bool,
    language: Option<Language>,
    pub(super) han_forms: Option<HanForms>,
    loaded: FxHashMap<FontKey, Option<Box<Font>>>,
    /// Each face's parsed tables, by its number and whether it is the system's.
    faces: FxHashMap<(u16, bool), Option<harfrust::Font>>,
    stacks: FxHashMap<StackKey, Arc<Stack>>,
    system_stacks: FxHashMap<(unicode_script::Script, u16, bool), Arc<[FontKey]>>,
}

/// A family's index in the book or else among the system's, its weight and whether it is italic.
type StackKey = ([Option<usize>; 2], u16, bool);

impl Fonts {
    pub fn new(book: Arc<FontBook>) -> Self {
        Self {
            language: book.locale.parse().ok(),
            han_forms: HanForms::of_locale(&book.locale),
            book,
            may_defer: false,
            has_deferred: false,
            has_listed_system: false,
            faces: FxHashMap::default(),
            loaded: FxHashMap::default(),
            stacks: FxHashMap::default(),
            system_stacks: FxHashMap::default(),
        }
    }

    pub fn get(&mut self, key: FontKey) -> Option<&mut Font> {
        let load = || {
            let inner = match key.is_system {
                true => system::load(key)?,
                false => {
                    cosmic_text::Font::new(&self.book.database, self.book.id(key.face)?, Weight(key.weight))?.into()
                }
            };
            let face = self.faces.entry((key.face, key.is_system)).or_insert_with(|| {
                let file: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(FontFile(Arc::clone(&inner)));
                harfrust::Font::new(file, index_in_file(&inner)?)
            });
            let bitmaps = self.book.bitmaps.get(&key.face).filter(|_| !key.is_system).cloned();
            Some(Box::new(Font { bitmaps, ..Font::new(inner, face.as_ref()?, key, self.language.clone()) }))
        };
        self.loaded.entry(key).or_insert_with(load).as_deref_mut()
    }

    /// Does `work` with no font left for a worker.
    pub(super) fn waiting<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let may_defer = std::mem::take(&mut self.may_defer);
        let result = work(self);
        self.may_defer = may_defer;
        result
    }

    /// Returns whether `face` is left for a worker to load.
    pub(super) fn defer(&mut self, face: FontKey) -> bool {
        let is_deferred = self.may_defer && face.is_system && !self.loaded.contains_key(&face);
        self.has_deferred |= is_deferred;
        is_deferred
    }

    /// Takes the system's fonts that a worker has found and loaded, for the same book.
    pub(super) fn adopt(&mut self, other: Self) {
        self.has_listed_system |= other.has_listed_system;
        self.system_stacks.extend(other.system_stacks);
        for (key, font) in other.loaded.into_iter().filter(|(key, _)| key.is_system) {
            self.loaded.entry(key).or_insert(font);
        }
    }

    pub(super) fn stack(&mut self, family: &str, weight: u16, is_italic: bool) -> Arc<Stack> {
        /// A tween of a variable font's weight loads a font for each step.
        const MAX_STACKS: usize = 128;
        let own = self.book.family_index(family);
        let installed = own.is_none().then(|| system::family_index(family)).flatten();
        let key = ([own, installed], weight, is_italic);
        if let Some(stack) = self.stacks.get(&key) {
            return Arc::clone(stack);
        }
        if self.stacks.len() == MAX_STACKS {
            self.stacks.clear();
            self.system_stacks.clear();
            self.loaded.retain(|key, _| key.is_system);
        }
        let mut faces = self.book.fallback_order(family, weight, is_italic);
        faces.splice(..0, installed.and_then(|index| system::choose(index, weight, is_italic)));
        let first = faces.iter().find_map(|face| {
            let font = self.get(*face)?;
            let metrics = font.inner.metrics();
            let space = font.glyph(' ').map_or(0.25, |glyph| font.shaper.advance(glyph));
            Some(([metrics.ascent, -metrics.descent].map(|units| units / font.units_per_em()), space))
        });
        let (ascent_and_descent, space) = first.unwrap_or_default();
        let stack = Stack {
            faces,
            weight,
            is_italic,
            has_named_family: own.or(installed).is_some(),
            ascent_and_descent,
            space,
        };
        Arc::clone(self.stacks.entry(key).or_insert(Arc::new(stack)))
    }

    /// The first file that has `letter`, and the face's place in it.
    pub fn file_with(&mut self, letter: char) -> Option<(Vec<u8>, u32)> {
        let stack = self.stack("", 400, false);
        let find = |fonts: &mut Self, faces: &[FontKey]| {
            faces.iter().find_map(|key| {
                let font = fonts.get(*key).filter(|font| font.glyph(letter).is_some())?;
                Some((font.inner.data().to_vec(), index_in_file(&font.inner)?))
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
        if self.may_defer && !self.has_listed_system {
            self.has_deferred = true;
            return Arc::default();
        }
        self.has_listed_system = true;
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
