use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::component::{expected, numbers_of};

/// An opaque sRGB colour, with channels from 0 to 1. Opacity is always a field of its own.
///
/// A scene file writes `[r, g, b]`, or a CSS colour, which [`str::parse`] reads too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(into = "[f32; 3]")]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
}

impl Color {
    /// `[0, 0, 0]`.
    pub const BLACK: Self = Self::new(0.0, 0.0, 0.0);
    /// `[1, 1, 1]`.
    pub const WHITE: Self = Self::new(1.0, 1.0, 1.0);

    /// A colour from channels in `0.0..=1.0`.
    pub const fn new(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b }
    }

    /// A colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::new(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
    }

    /// This colour, `share` of the way to `other`.
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from * (1.0 - share) + to * share;
        Self::new(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b))
    }
}

impl From<[f32; 3]> for Color {
    fn from([r, g, b]: [f32; 3]) -> Self {
        Self { r, g, b }
    }
}

impl From<Color> for [f32; 3] {
    fn from(Color { r, g, b }: Color) -> Self {
        [r, g, b]
    }
}

/// Why a string is not a [`Color`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ColorError {
    /// The text is not a CSS colour.
    #[error("{0:?} is not a CSS colour")]
    Syntax(String),
    /// The colour has an alpha, which a [`Color`] cannot keep.
    #[error(
        "the colour {0:?} is not opaque; put its alpha in a field of its own, such as opacity, textOpacity or fillOpacity"
    )]
    Alpha(String),
}

impl FromStr for Color {
    type Err = ColorError;

    fn from_str(css: &str) -> Result<Self, ColorError> {
        let parsed = csscolorparser::parse(css).map_err(|_| ColorError::Syntax(css.into()))?.clamp();
        if parsed.a < 1.0 { Err(ColorError::Alpha(css.into())) } else { Ok(Self::new(parsed.r, parsed.g, parsed.b)) }
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ColorVisitor)
    }
}

pub(super) struct ColorVisitor;

impl<'de> de::Visitor<'de> for ColorVisitor {
    type Value = Color;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a colour: [r, g, b] from 0 to 1, or a CSS colour string")
    }

    fn visit_str<E: de::Error>(self, css: &str) -> Result<Color, E> {
        css.parse().map_err(E::custom)
    }

    fn visit_seq<S: de::SeqAccess<'de>>(self, mut sequence: S) -> Result<Color, S::Error> {
        let mut channels = smallvec::SmallVec::<[f32; 4]>::new();
        while let Some(channel) = sequence.next_element()? {
            channels.push(channel);
        }
        match channels[..] {
            [r, g, b] | [r, g, b, 1.0] => Ok(Color { r, g, b }),
            [_, _, _, _] => Err(de::Error::custom(ColorError::Alpha(format!("{channels:?}")))),
            _ => Err(de::Error::invalid_length(channels.len(), &self)),
        }
    }
}

/// A [`Color`] with a straight alpha.
///
/// A scene file writes `[r, g, b, a]`, an object with those four keys, or a CSS colour. The alpha may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "[f32; 4]")]
#[allow(missing_docs)]
pub struct Rgba {
    pub color: Color,
    pub alpha: f32,
}

impl From<Color> for Rgba {
    fn from(color: Color) -> Self {
        Self { color, alpha: 1.0 }
    }
}

impl From<[f32; 4]> for Rgba {
    fn from([r, g, b, alpha]: [f32; 4]) -> Self {
        Self { color: Color { r, g, b }, alpha }
    }
}

impl From<Rgba> for [f32; 4] {
    fn from(Rgba { color: Color { r, g, b }, alpha }: Rgba) -> Self {
        [r, g, b, alpha]
    }
}

impl<'de> Deserialize<'de> for Rgba {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        let css = value.as_str().and_then(|css| csscolorparser::parse(css).ok());
        match (css, numbers_of(&value, &["r", "g", "b", "a"]).as_deref()) {
            (Some(css), _) => Ok(css.clamp().to_array().into()),
            (_, Some(&[r, g, b])) => Ok(Color { r, g, b }.into()),
            (_, Some(&[r, g, b, alpha])) => Ok([r, g, b, alpha].into()),
            _ => Err(de::Error::custom(expected("[r, g, b, a] from 0 to 1, or a CSS colour", &value))),
        }
    }
}
