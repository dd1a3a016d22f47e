//! Bounding boxes for culling. Unlike a `Rect`, one can be empty or endless.

use glam::{Affine2, Mat2, Vec2};
use hudlight_core::geometry::Rect;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self { min: rect.min(), max: rect.max() }
    }
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
    pub const ENDLESS: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

    #[inline]
    pub fn of_size(size: Vec2) -> Self {
        Self { min: Vec2::ZERO, max: size }
    }

    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Of two that are apart, the gap between them turned inside out.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmplt(other.max) & self.max.cmpgt(other.min)).all()
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & self.max.cmpge(other.max)).all()
    }

    #[inline]
    pub fn translated(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub fn expanded(self, by: impl Into<Vec2>) -> Self {
        let by = by.into();
        Self { min: self.min - by, max: self.max + by }
    }

    /// What cannot be worked out in floats is taken to be endless, which culls nothing.
    #[inline]
    pub fn transformed(self, transform: &Affine2) -> Self {
        if transform.matrix2 == Mat2::IDENTITY {
            return self.translated(transform.translation);
        }
        let center = transform.transform_point2((self.min + self.max) / 2.0);
        let reach = transform.matrix2.abs() * (self.size() / 2.0);
        if center.is_finite() && reach.is_finite() {
            Self { min: center - reach, max: center + reach }
        } else {
            Self::ENDLESS
        }
    }
}
