//! SVG, drawn as in an `<img>`: still, and with no access to other files.

mod cascade;
mod color;
mod cost;
mod css;
mod current_color;
mod expansion;
#[cfg(feature = "svg-text")]
mod fonts;
mod rewrite;

use std::sync::{Arc, Mutex, PoisonError};

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use hudlight_draw_list::{Format, Pixels};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use super::picture::{Content, Picture, Vector};
use super::{UNKNOWN_FORMAT, is_markup};
use crate::text::FontBook;
use cost::Cost;
use expansion::Expansion;

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
const XLINK_NAMESPACE: &str = "http://www.w3.org/1999/xlink";
/// The limit on nesting, with each `<use>` and other reference followed. Parsing and drawing both recurse this deep.
const MAX_DEPTH: usize = 256;

#[cfg_attr(not(feature = "svg-text"), allow(unused_variables, clippy::needless_update))]
pub(super) fn decode(bytes: &[u8], fonts: &Arc<FontBook>) -> Result<Picture, String> {
    // An SVG inside this one is read in the same way, and counts toward the same limits.
    let (expansion, inner_fault) = (Mutex::new(Expansion::default()), std::sync::OnceLock::new());
    let resolve_bitmap = ImageHrefResolver::default_data_resolver();
    let resolve_data = |mime: &str, data: Arc<Vec<u8>>, options: &Options, resolvers: &Resolvers| {
        if mime != "image/svg+xml" && (mime != "text/plain" || image::guess_format(&data).is_ok()) {
            return resolve_bitmap(mime, data, options, resolvers);
        }
        if inner_fault.get().is_some() {
            return None;
        }
        match parse(&data, resolvers, &expansion) {
            Ok(tree) => return Some(ImageKind::SVG(tree)),
            Err(Fault::Refused(fault)) => _ = inner_fault.set(fault),
            // As in a browser, the rest is drawn.
            Err(Fault::Invalid(_)) => {}
        }
        None
    };
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(resolve_data), resolve_string: Box::new(|_, _, _| None) };
    let resolvers = Resolvers { image_href, ..Resolvers::default() };
    #[cfg(feature = "svg-text")]
    let resolvers = Resolvers { font: &fonts::SceneFonts(fonts), ..resolvers };
    let read = |bytes: &[u8]| {
        *expansion.lock().unwrap_or_else(PoisonError::into_inner) = Expansion::default();
        parse(bytes, &resolvers, &expansion).map(Arc::new).map_err(|fault| match fault {
            Fault::Refused(fault) => fault,
            Fault::Invalid(error) if is_markup(bytes) => error.to_string(),
            Fault::Invalid(_) => UNKNOWN_FORMAT.into(),
        })
    };
    let tree = read(bytes)?;
    let white = current_color::in_white(bytes).map(|text| read(text.as_bytes())).transpose()?;
    let current_color = white.map(|white| current_color::Difference { black: Arc::clone(&tree), white });
    if let Some(fault) = inner_fault.get() {
        return Err(fault.clone());
    }
    let (size, cost) = (Vec2::new(tree.size().width(), tree.size().height()), Cost::of(&tree)?);
    Ok(Picture::new(size, Content::Vector(Box::new(Svg { tree, cost, current_color }))))
}

enum Fault {
    Invalid(usvg::Error),
    /// It is past a limit, or needs a feature.
    Refused(String),
}

fn parse(bytes: &[u8], resolvers: &Resolvers, expansion: &Mutex<Expansion>) -> Result<Tree, Fault> {
    let text = std::str::from_utf8(bytes).map_err(|_| Fault::Invalid(usvg::Error::NotAnUtf8Str))?;
    #[cfg(not(feature = "svg-text"))]
    if text.contains("<text") {
        return Err(Fault::Refused("its text needs hudlight-engine's `svg-text` feature".into()));
    }
    let mut document = parse_xml(text)?;
    let rewritten;
    if rewrite::is_needed(&document) {
        rewritten = rewrite::rewrite(&document).map_err(Fault::Refused)?;
        document = parse_xml(&rewritten)?;
    }
    expansion.lock().unwrap_or_else(PoisonError::into_inner).add(&document).map_err(Fault::Refused)?;
    Tree::from_xmltree(&document, &Options::default(), resolvers).map_err(Fault::Invalid)
}

fn parse_xml(text: &str) -> Result<Document<'_>, Fault> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| Fault::Invalid(error.into()))
}

/// The first element with each id.
fn index_ids<'a, 'input>(document: &'a Document<'input>) -> rustc_hash::FxHashMap<&'a str, Node<'a, 'input>> {
    document.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect()
}

/// The id that an element links to. A plain `href` wins over XLink's.
fn linked_id<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let href = |namespace| node.attributes().find(|it| it.name() == "href" && it.namespace() == namespace);
    href(None).or_else(|| href(Some(XLINK_NAMESPACE)))?.value().trim().strip_prefix('#')
}

fn is_svg_element(node: &Node) -> bool {
    node.is_element() && matches!(node.tag_name().namespace(), None | Some(SVG_NAMESPACE))
}

fn too_deep() -> String {
    format!("its elements and references nest over {MAX_DEPTH} deep")
}

struct Svg {
    tree: Arc<Tree>,
    cost: Cost,
    current_color: Option<current_color::Difference>,
}

impl Vector for Svg {
    fn rasterize(&self, part: Vec4, size: UVec2) -> Option<Pixels> {
        rasterize(&self.tree, part, size)
    }

    fn shrinkage(&self, size: Vec2, fraction: f32) -> f32 {
        self.cost.shrinkage(size, fraction)
    }

    fn current_color(&self) -> Option<&dyn Vector> {
        self.current_color.as_ref().map(|difference| difference as _)
    }
}

fn rasterize(tree: &Tree, part: Vec4, mut size: UVec2) -> Option<Pixels> {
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
