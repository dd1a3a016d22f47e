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

    #[inline]
    pub(crate) fn map(self, change: impl FnMut(f32) -> f32) -> Self {
        <[f32; 4]>::from(self).map(change).into()
    }

    /// Left and top.
    #[inline]
    pub(crate) fn near(&self) -> Vec2 {
        Vec2::new(self.left, self.top)
    }

    /// Right and bottom.
    #[inline]
    pub(crate) fn far(&self) -> Vec2 {
        Vec2::new(self.right, self.bottom)
    }

    #[inline]
    pub(crate) fn sum(&self) -> Vec2 {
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
