//! The small pictures that a widget brings with it.

/// A white picture for a widget's default parts, such as a checkbox's tick. A sprite shows it by its id, and `tint` colours it.
///
/// It is a path and not a file, so that a game which has no image files links no decoder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Icon {
    /// What a sprite's `image` calls it. A scene's own image with this id is shown instead.
    pub id: &'static str,
    /// SVG path data, in a square whose sides are [`SIZE`](Self::SIZE) long.
    pub path: &'static str,
    /// The width of a line with round ends to draw along the path. With `None`, the path is filled.
    pub stroke: Option<f32>,
}

impl Icon {
    /// The side of every icon's square.
    pub const SIZE: f32 = 24.0;
}
