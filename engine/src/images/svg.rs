//! SVG, drawn as in an `<img>`: still, and with no access to other files.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use hudlight_draw_list::{Format, Pixels};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontFamily, FontResolver, ImageHrefResolver, Options, Resolvers, Tree};

use super::picture::{Content, Picture};
use super::svg_cost::Cost;
use crate::text::FontBook;

pub(super) fn decode(bytes: &[u8], fonts: &Arc<FontBook>) -> Result<Picture, String> {
    let image_href = ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..ImageHrefResolver::default() };
    let tree = Tree::from_data(bytes, &Options::default(), &Resolvers { image_href, font: &SceneFonts(fonts) });
    let tree = tree.map_err(|error| match bytes.iter().take(8).any(|byte| *byte == b'<') {
        true => error.to_string(),
        false => "it is not a PNG, JPEG, WebP, GIF or SVG file".into(),
    })?;
    let (size, cost) = (Vec2::new(tree.size().width(), tree.size().height()), Cost::of(&tree)?);
    Ok(Picture::new(size, Content::Vector(Box::new(tree), cost)))
}

pub(super) fn rasterize(tree: &Tree, part: Vec4, mut size: UVec2) -> Option<Pixels> {
    // The edges and middle of a 9-slice are large, and mostly the same all along. Then a short stretch will do.
    const PROBE: u32 = 64;
    if size.max_element() > 2 * PROBE && part.zw() - part.xy() != Vec2::new(tree.size().width(), tree.size().height()) {
        let probe = draw(tree, part, UVec2::splat(PROBE))?;
        let rows = || probe.data.chunks(probe.row_bytes());
        if rows().all(|row| row.chunks(4).all(|texel| texel == &row[..4])) {
            size.x = size.x.min(PROBE);
        }
        if rows().all(|row| row == &probe.data[..row.len()]) {
            size.y = size.y.min(PROBE);
        }
    }
    draw(tree, part, size)
}

fn draw(tree: &Tree, part: Vec4, size: UVec2) -> Option<Pixels> {
    let mut pixmap = Pixmap::new(size.x, size.y)?;
    let scale = size.as_vec2() / (part.zw() - part.xy());
    resvg::render(tree, Transform::from_scale(scale.x, scale.y).pre_translate(-part.x, -part.y), &mut pixmap.as_mut());
    Some(Pixels { format: Format::Color, size: size.into(), data: pixmap.take() })
}

/// Text in an SVG uses the scene's fonts and the default, so that it is the same on every platform.
struct SceneFonts<'a>(&'a FontBook);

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
