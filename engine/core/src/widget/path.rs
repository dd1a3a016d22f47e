//! Lines, curves and filled shapes, for a widget to draw in its box.

use std::sync::Arc;

use glam::Vec2;
use kurbo::{BezPath, Shape};

use crate::geometry::Rect;
use crate::model::{LineCap, LineJoin, Rgba};

/// One shape in a widget's [`paths`](super::WidgetStyle::paths). Its fill is drawn first, and its stroke over that.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Where it runs.
    pub geometry: Geometry,
    /// The part of the plane that is stretched over the element's box. With a negative height, y runs up. With `None`, the
    /// geometry is in the element's own px, from its top left corner. A stroke's width is never stretched.
    pub view_box: Option<Rect>,
    /// The colour of its inside.
    pub fill: Option<Rgba>,
    /// Whether what is enclosed twice is outside, as with SVG's `fill-rule: evenodd`.
    pub is_even_odd: bool,
    /// The line along it.
    pub stroke: Option<Stroke>,
}

/// Where a [`Path`] runs.
#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    /// Straight lines through some points.
    Polyline {
        /// The points, in order.
        points: Arc<[[f32; 2]]>,
        /// Whether the last is joined to the first.
        is_closed: bool,
    },
    /// Any lines and Bézier curves.
    Curves(Arc<BezPath>),
}

/// The line along a [`Path`]. Lengths are in the element's own px.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// Its colour.
    pub color: Rgba,
    /// Its width.
    pub width: f32,
    /// The shape of its ends.
    pub cap: LineCap,
    /// The shape of its corners.
    pub join: LineJoin,
    /// The length of each dash, and of the gap after it. With either at 0, the line is solid.
    pub dash: [f32; 2],
}

impl Stroke {
    /// How many half widths a mitred corner may stick out before it is cut off, as in SVG.
    pub const MITER_LIMIT: f32 = 4.0;

    /// A solid line with round ends and corners.
    pub fn new(color: impl Into<Rgba>, width: f32) -> Self {
        Self { color: color.into(), width, cap: LineCap::Round, join: LineJoin::Round, dash: [0.0; 2] }
    }
}

impl Geometry {
    /// A box that holds all of it.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Polyline { points, .. } => {
                let first = Vec2::from(points.first().copied().unwrap_or_default());
                let grow =
                    |(min, max): (Vec2, Vec2), point: &[f32; 2]| (min.min((*point).into()), max.max((*point).into()));
                let (min, max) = points.iter().fold((first, first), grow);
                Rect::between(min, max)
            }
            Self::Curves(curves) => {
                let kurbo::Rect { x0, y0, x1, y1 } = curves.bounding_box();
                Rect::between(Vec2::new(x0 as f32, y0 as f32), Vec2::new(x1 as f32, y1 as f32))
            }
        }
    }
}

impl Path {
    /// A path in the element's own px, with no fill or stroke yet.
    pub fn new(geometry: Geometry) -> Self {
        Self { geometry, view_box: None, fill: None, is_even_odd: false, stroke: None }
    }
}
