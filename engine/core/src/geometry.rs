//! Rectangles and insets.

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, de};

/// A distance in from each edge.
///
/// A scene file writes one number for all four, or a list in CSS's order: `[vertical, horizontal]` or
/// `[top, right, bottom, left]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(into = "[f32; 4]")]
#[allow(missing_docs)]
pub struct Insets {
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    pub left: f32,
}

impl Insets {
    /// None on any edge.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0, 0.0);

    /// In CSS's order.
    pub const fn new(top: f32, right: f32, bottom: f32, left: f32) -> Self {
        Self { top, right, bottom, left }
    }

    /// With each side passed through `change`.
    #[inline]
    #[must_use]
    pub fn map(self, change: impl FnMut(f32) -> f32) -> Self {
        <[f32; 4]>::from(self).map(change).into()
    }

    /// Left and top.
    #[inline]
    pub fn near(&self) -> Vec2 {
        Vec2::new(self.left, self.top)
    }

    /// Right and bottom.
    #[inline]
    pub fn far(&self) -> Vec2 {
        Vec2::new(self.right, self.bottom)
    }

    /// Left plus right, and top plus bottom.
    #[inline]
    pub fn sum(&self) -> Vec2 {
        self.near() + self.far()
    }
}

impl From<f32> for Insets {
    fn from(all: f32) -> Self {
        [all; 4].into()
    }
}

impl From<[f32; 2]> for Insets {
    #[inline]
    fn from([vertical, horizontal]: [f32; 2]) -> Self {
        Self::new(vertical, horizontal, vertical, horizontal)
    }
}

impl From<[f32; 4]> for Insets {
    #[inline]
    fn from([top, right, bottom, left]: [f32; 4]) -> Self {
        Self { top, right, bottom, left }
    }
}

impl From<Insets> for [f32; 4] {
    #[inline]
    fn from(Insets { top, right, bottom, left }: Insets) -> Self {
        [top, right, bottom, left]
    }
}

impl<'de> Deserialize<'de> for Insets {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        let listed = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
        match listed.iter().map(|side| Some(side.as_f64()? as f32)).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[all]) => Ok(all.into()),
            Some(&[vertical, horizontal]) => Ok([vertical, horizontal].into()),
            Some(&[top, horizontal, bottom]) => Ok(Self::new(top, horizontal, bottom, horizontal)),
            Some(&[top, right, bottom, left]) => Ok(Self { top, right, bottom, left }),
            _ => Err(de::Error::custom(format_args!("sides are a number or [top, right, bottom, left], not {value}"))),
        }
    }
}

/// An upright rectangle, from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Rect {
    /// From its top left and bottom right corners.
    #[inline]
    pub fn between(min: Vec2, max: Vec2) -> Self {
        Self { x: min.x, y: min.y, w: max.x - min.x, h: max.y - min.y }
    }

    /// Its top left corner.
    #[inline]
    pub fn min(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// Its bottom right corner.
    #[inline]
    pub fn max(&self) -> Vec2 {
        Vec2::new(self.x + self.w, self.y + self.h)
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.w, self.h)
    }

    /// Whether `other` lies inside, give or take a pixel.
    #[inline]
    pub fn encloses(&self, other: &Self) -> bool {
        (self.min() - 1.0).cmple(other.min()).all() && (self.max() + 1.0).cmpge(other.max()).all()
    }

    /// Whether the two share any area.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min().cmplt(other.max()).all() && self.max().cmpgt(other.min()).all()
    }

    /// Its middle.
    #[inline]
    pub fn center(&self) -> Vec2 {
        Vec2::new(self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    /// Whether `point` is inside. The right and bottom edges are not.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        (point.x >= self.x) & (point.x < self.x + self.w) & (point.y >= self.y) & (point.y < self.y + self.h)
    }
}

impl From<Rect> for [f32; 4] {
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        [x, y, w, h]
    }
}
