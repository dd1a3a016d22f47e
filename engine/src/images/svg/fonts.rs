//! Text in an SVG uses the scene's fonts and the default, so that it is the same on every platform.

use resvg::usvg;
use resvg::usvg::{FontFamily, FontResolver};

use crate::text::FontBook;

pub(super) struct SceneFonts<'a>(pub &'a FontBook);

impl SceneFonts<'_> {
    fn faces(&self, font: &usvg::Font) -> impl Iterator<Item = usvg::FontKey> {
        let named = font.families().iter().find_map(|family| match family {
            FontFamily::Named(name) if self.0.has_family(name) => Some(name.as_str()),
            _ => None,
        });
        self.0
            .fallback_order(named.unwrap_or(""), font.weight(), false)
            .into_iter()
            .map(|key| usvg::FontKey(key.face.into()))
    }
}

impl FontResolver for SceneFonts<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<usvg::FontKey> {
        self.faces(font).next()
    }

    fn select_fallback(&self, letter: char, font: &usvg::Font, used: &[usvg::FontKey]) -> Option<usvg::FontKey> {
        let has_letter = |data: usvg::FontData| {
            swash::FontRef::from_index(data.as_bytes(), 0).is_some_and(|font| font.charmap().map(letter) != 0)
        };
        self.faces(font).find(|key| !used.contains(key) && self.load(*key).is_some_and(has_letter))
    }

    fn load(&self, key: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData { data: self.0.data(key.0 as u16)?, index: 0 })
    }
}
