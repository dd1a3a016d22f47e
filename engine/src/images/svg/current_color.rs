//! What an SVG draws in `currentColor`, which an element supplies.

use std::sync::Arc;

use glam::{UVec2, Vec4};
use hudlight_draw_list::Pixels;
use resvg::usvg::Tree;

use super::{Vector, draw, parse_xml};

/// The file with white for the colour that it inherits. `None` if it has no use for that.
pub(super) fn in_white(bytes: &[u8]) -> Option<String> {
    const KEYWORD: &[u8] = b"currentcolor";
    bytes.windows(KEYWORD.len()).any(|word| word.eq_ignore_ascii_case(KEYWORD)).then_some(())?;
    let text = str::from_utf8(bytes).ok()?;
    let document = parse_xml(text).ok()?;
    let root = Some(document.root_element()).filter(|root| !root.has_attribute("color"))?;
    let after_name = root.range().start + text[root.range()].find([' ', '\t', '\r', '\n', '/', '>'])?;
    Some(format!(r#"{} color="white"{}"#, &text[..after_name], &text[after_name..]))
}

/// One picture less the other. Their alphas are the same, so it only adds light to what it is drawn over.
pub(super) struct Difference {
    pub black: Arc<Tree>,
    pub white: Arc<Tree>,
}

impl Vector for Difference {
    fn rasterize(&self, part: Vec4, size: UVec2) -> Option<Pixels> {
        let (mut white, black) = (draw(&self.white, part, size)?, draw(&self.black, part, size)?);
        for (white, black) in white.data.iter_mut().zip(black.data) {
            *white = white.saturating_sub(black);
        }
        Some(white)
    }
}
