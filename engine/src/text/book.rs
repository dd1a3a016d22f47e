//! The scene's font files, and CSS's rules for choosing among them.

use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, Mutex, PoisonError};

use cosmic_text::fontdb;
use cosmic_text::fontdb::{Database, Source};
use hudlight_core::spelling::did_you_mean;
use read_fonts::types::Tag;
use read_fonts::{FontRef, TableProvider};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smol_str::SmolStr;

use super::{BitmapFont, FontFace, FontStyle, FontWeight, system};
use crate::assets::Bytes;

#[cfg(feature = "full-font")]
use hudlight_assets::DEFAULT_FONT;
#[cfg(not(feature = "full-font"))]
use hudlight_assets::DEFAULT_FONT_LATIN as DEFAULT_FONT;

/// A face at a weight. It means the same in every UI and on every thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FontKey {
    /// See [`Face::number`].
    pub face: u16,
    pub weight: u16,
    pub is_system: bool,
    /// Whether its glyphs are bitmaps of one colour, or to be tinted, and have no outlines.
    pub is_bitmap: bool,
    /// Whether the outlines are thickened, to stand in for a bold face.
    pub embolden: bool,
    /// Whether they are slanted, to stand in for an italic one.
    pub slant: bool,
}

#[derive(Clone)]
pub(super) struct Face {
    pub id: fontdb::ID,
    /// Its file's [`number`], or its index among the system's faces.
    pub number: u16,
    pub weight: FontWeight,
    pub is_italic: bool,
    pub is_bitmap: bool,
}

/// Indices into a list of faces.
#[derive(Clone)]
pub(super) struct Family {
    pub name: SmolStr,
    pub faces: Vec<u16>,
}

impl Family {
    /// CSS's choice: the weight itself; 500 for 400; then lighter before heavier up to 500, and the reverse above.
    pub fn choose(&self, faces: &[Face], wanted: u16, is_italic: bool, is_system: bool) -> Option<FontKey> {
        let weight_of = |index: u16| match faces[usize::from(index)].weight {
            FontWeight::Fixed(weight) => weight,
            FontWeight::Variable => wanted.clamp(100, 900),
        };
        // Of two equal faces the later wins, as with `@font-face` rules.
        let face = self.faces.iter().copied().rev().min_by_key(|&index| {
            let weight = weight_of(index);
            let direction = match wanted {
                400..=500 if (wanted..=500).contains(&weight) => 0,
                ..=500 => 1 + u8::from(weight > wanted),
                _ => u8::from(weight < wanted),
            };
            (faces[usize::from(index)].is_italic != is_italic, direction, weight.abs_diff(wanted))
        })?;
        let weight = weight_of(face);
        let slant = is_italic && !faces[usize::from(face)].is_italic;
        Some(FontKey {
            face: faces[usize::from(face)].number,
            weight,
            is_system,
            is_bitmap: faces[usize::from(face)].is_bitmap,
            embolden: wanted >= 600 && weight < 600,
            slant,
        })
    }
}

#[derive(Clone)]
pub(crate) struct FontBook {
    pub(super) database: Database,
    pub(super) faces: Vec<Face>,
    /// The embedded default, then the scene's families as listed.
    families: Vec<Family>,
    /// The glyphs of the faces that are BMFonts, by their numbers.
    pub(super) bitmaps: FxHashMap<u16, Arc<BitmapFont>>,
    /// A BCP 47 tag, or empty.
    pub locale: SmolStr,
}

impl Default for FontBook {
    fn default() -> Self {
        let mut database = Database::new();
        let ids = database.load_font_source(Source::Binary(Arc::new(DEFAULT_FONT)));
        let faces =
            vec![Face { id: ids[0], number: 0, weight: FontWeight::Variable, is_italic: false, is_bitmap: false }];
        let families = vec![Family { name: SmolStr::new_inline("Inter"), faces: vec![0] }];
        Self { database, faces, families, bitmaps: FxHashMap::default(), locale: SmolStr::default() }
    }
}

const UNREADABLE: &str = "it is not a TTF, OTF, WOFF or WOFF2 font, or it is damaged";

impl FontBook {
    /// Adds a file of any kind. `read_page` is for the images that a BMFont names.
    pub fn add_file(
        &mut self,
        face: &FontFace,
        bytes: Bytes,
        read_page: &dyn Fn(&str) -> std::io::Result<Bytes>,
    ) -> Result<(), String> {
        if !BitmapFont::is_one(&bytes) {
            return Ok(self.add(face, bytes)?);
        }
        let (font, tables) = BitmapFont::read(&bytes, read_page)?;
        let number = number((&tables, &font)).ok_or("there are too many fonts")?;
        self.bitmaps.insert(number, font.into());
        // Its one weight stands for all, since bitmaps cannot be made bold.
        let face = FontFace { weight: face.weight.or(Some(FontWeight::Variable)), index: None, ..face.clone() };
        Ok(self.insert(&face, tables.into(), (number, true))?)
    }

    /// Adds an OpenType file.
    pub fn add(&mut self, face: &FontFace, bytes: Bytes) -> Result<(), &'static str> {
        let bytes = match bytes.first_chunk() {
            #[cfg(feature = "woff")]
            Some(b"wOFF") => wuff::decompress_woff1(&bytes).map_err(|_| UNREADABLE)?.into(),
            #[cfg(feature = "woff")]
            Some(b"wOF2") => wuff::decompress_woff2(&bytes).map_err(|_| UNREADABLE)?.into(),
            #[cfg(not(feature = "woff"))]
            Some(b"wOFF" | b"wOF2") => return Err("it needs hudlight-engine's `woff` or `more-formats` feature"),
            _ => bytes,
        };
        let index = face.index.unwrap_or(0);
        let Some(font) = FontRef::from_index(&bytes, index).ok().filter(is_whole) else {
            let has_first = index > 0 && FontRef::from_index(&bytes, 0).is_ok();
            return Err(if has_first { "it has no face at that index; the first is 0" } else { UNREADABLE });
        };
        let scalable = swash::FontRef::from_index(&bytes, index as usize).ok_or(UNREADABLE)?;
        let is_bitmap = !can_draw(scalable);
        if is_bitmap && scalable.alpha_strikes().next().is_none() {
            return Err("it has no outlines or colour bitmaps to draw letters with");
        }
        if !cfg!(feature = "color-fonts") && font.colr().is_ok() {
            return Err("its colours need hudlight-engine's `color-fonts` feature");
        }
        // A file's name need not say that it is variable.
        let is_variable = font.table_data(Tag::new(b"fvar")).is_some();
        let face = FontFace { weight: face.weight.or(is_variable.then_some(FontWeight::Variable)), ..face.clone() };
        let number = number((&bytes, index)).ok_or("there are too many fonts")?;
        self.insert(&face, bytes, (number, is_bitmap))
    }

    fn insert(&mut self, face: &FontFace, bytes: Bytes, (number, is_bitmap): (u16, bool)) -> Result<(), &'static str> {
        let (name, weight, style) = face.resolve();
        let index = u16::try_from(self.faces.len()).map_err(|_| "there are too many fonts")?;
        let ids = self.database.load_font_source(Source::Binary(Arc::new(bytes)));
        let is_wanted =
            |id: &fontdb::ID| self.database.face(*id).is_some_and(|info| info.index == face.index.unwrap_or(0));
        let id = ids.into_iter().find(is_wanted).ok_or(UNREADABLE)?;
        let own_name = || self.database.face(id)?.families.first().map(|(name, _)| SmolStr::new(name));
        let name = if name.is_empty() { own_name().unwrap_or_default() } else { name };

        self.faces.push(Face { id, number, weight, is_italic: style == FontStyle::Italic, is_bitmap });
        match self.families[1..].iter_mut().find(|family| family.name.eq_ignore_ascii_case(&name)) {
            Some(family) => family.faces.push(index),
            None => self.families.push(Family { name, faces: vec![index] }),
        }
        Ok(())
    }

    /// A scene's own Inter hides the embedded one.
    pub(super) fn family_index(&self, name: &str) -> Option<usize> {
        if name.is_empty() {
            Some(0)
        } else {
            self.families.iter().rposition(|family| family.name.eq_ignore_ascii_case(name))
        }
    }

    pub fn has_family(&self, name: &str) -> bool {
        self.family_index(name).is_some()
    }

    /// Whether the scene has the family, or else the system does. Asking the system is slow the first time.
    pub fn can_find(&self, name: &str) -> bool {
        self.has_family(name) || system::family_index(name).is_some()
    }

    pub fn unknown_family(&self, name: &str) -> String {
        let hint = did_you_mean(name, self.families.iter().map(|family| family.name.as_str()));
        format!("no font family is named {name:?}{hint}")
    }

    /// The faces to try, in order: from the named family, the scene's others, and the embedded default.
    pub fn fallback_order(&self, name: &str, weight: u16, is_italic: bool) -> Vec<FontKey> {
        let named = self.family_index(name);
        let others = (1..self.families.len()).chain([0]).filter(|index| Some(*index) != named);
        named
            .into_iter()
            .chain(others)
            .filter_map(|index| self.families[index].choose(&self.faces, weight, is_italic, false))
            .collect()
    }

    pub(super) fn id(&self, number: u16) -> Option<fontdb::ID> {
        self.faces.iter().find(|face| face.number == number).map(|face| face.id)
    }

    /// It is the same for books with the same files.
    pub fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one(self.faces.iter().map(|face| face.number).collect::<Vec<_>>())
    }

    /// The file that a key of this book's stands for.
    #[cfg(feature = "svg-text")]
    pub fn data(&self, face: u16) -> Option<Arc<dyn AsRef<[u8]> + Send + Sync>> {
        match &self.database.face(self.id(face)?)?.source {
            Source::Binary(data) => Some(Arc::clone(data)),
            _ => None,
        }
    }
}

/// A number for a font file. It is the same for the same bytes throughout the process, so that UIs which load one font
/// can share its glyphs. The embedded font's is 0.
fn number(file: impl Hash) -> Option<u16> {
    static HASHES: Mutex<Vec<u64>> = Mutex::new(Vec::new());
    let (hash, mut known) = (FxBuildHasher.hash_one(file), HASHES.lock().unwrap_or_else(PoisonError::into_inner));
    let index = known.iter().position(|known| *known == hash).unwrap_or_else(|| {
        known.push(hash);
        known.len() - 1
    });
    (index + 1).try_into().ok()
}

/// Whether any glyph, other than the one for a missing letter, is in a form that can be drawn.
pub(super) fn can_draw(font: swash::FontRef) -> bool {
    let mut context = swash::scale::ScaleContext::new();
    let mut glyphs = 1..font.metrics(&[]).glyph_count;
    // Apple's emoji have strikes in a private compression, and outlines that only mark each glyph's corners.
    if let Some(strike) = font.color_strikes().next() {
        let mut scaler = context.builder(font).size(f32::from(strike.ppem())).build();
        return glyphs.any(|glyph| scaler.scale_color_bitmap(glyph, swash::scale::StrikeWith::BestFit).is_some());
    }
    let mut scaler = context.builder(font).build();
    glyphs.any(|glyph| scaler.scale_outline(glyph).is_some_and(|outline| !outline.points().is_empty()))
}

/// Whether the font has what shaping needs, and its file was not cut short.
fn is_whole(font: &FontRef) -> bool {
    font.head().is_ok_and(|head| head.units_per_em() > 0)
        && font.cmap().is_ok()
        && font.hmtx().is_ok()
        && font
            .table_directory()
            .table_records()
            .iter()
            .all(|table| table.length() == 0 || font.table_data(table.tag()).is_some())
}
