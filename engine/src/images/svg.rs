//! SVG, drawn as in an `<img>`: still, and with no access to other files.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use hudlight_draw_list::{Format, Pixels};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};

use super::picture::{Content, Picture};
use super::svg_cost::Cost;
use crate::text::FontBook;

#[cfg_attr(not(feature = "svg-text"), allow(unused_variables, clippy::needless_update))]
pub(super) fn decode(bytes: &[u8], fonts: &Arc<FontBook>) -> Result<Picture, String> {
    let image_href = ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..ImageHrefResolver::default() };
    let resolvers = Resolvers { image_href, ..Resolvers::default() };
    #[cfg(feature = "svg-text")]
    let resolvers = Resolvers { font: &super::svg_fonts::SceneFonts(fonts), ..resolvers };
    #[cfg(not(feature = "svg-text"))]
    if bytes.windows(5).any(|tag| tag == b"<text") {
        return Err("its text needs hudlight-engine's `svg-text` feature".into());
    }
    let tree = Tree::from_data(bytes, &Options::default(), &resolvers);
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
