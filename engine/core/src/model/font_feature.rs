use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smol_str::SmolStr;

use crate::component::Field;

/// A setting of one of a font's OpenType features. A font that lacks the feature ignores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FontFeature {
    /// Its four letters.
    pub tag: [u8; 4],
    /// 0 for off, 1 for on, or the number of an alternate.
    pub value: u32,
}

impl FontFeature {
    /// Digits that are all as wide, so that a timer does not jiggle.
    pub const TABULAR_NUMBERS: Self = Self { tag: *b"tnum", value: 1 };
}

impl Default for FontFeature {
    fn default() -> Self {
        Self::TABULAR_NUMBERS
    }
}

/// Reads `tnum`, `liga=0` and `-liga`, and CSS's `"liga" off`.
impl FromStr for FontFeature {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let setting = text.trim().trim_start_matches(['+', '-']);
        let (tag, value) = setting.split_once(['=', ' ']).unwrap_or((setting, "on"));
        let tag = <[u8; 4]>::try_from(tag.trim_matches(['"', '\'']).as_bytes())
            .ok()
            .filter(|tag| tag.iter().all(u8::is_ascii_graphic));
        let value = match value.trim_start_matches(['=', ' ']) {
            "on" => Some(u32::from(!text.trim().starts_with('-'))),
            "off" => Some(0),
            number => number.parse().ok(),
        };
        let feature = tag.zip(value).map(|(tag, value)| Self { tag, value });
        feature
            .ok_or_else(|| format!(r#"{text:.40?} is not an OpenType feature, such as "tnum", "liga=0" or "salt=2""#))
    }
}

impl fmt::Display for FontFeature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(&self.tag))?;
        if self.value == 1 { Ok(()) } else { write!(formatter, "={}", self.value) }
    }
}

impl Serialize for FontFeature {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for FontFeature {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SmolStr::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl Field for FontFeature {
    #[cfg(feature = "schema")]
    fn schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "examples": ["tnum", "liga=0"]})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_is_read() {
        let read = |text: &str| text.parse::<FontFeature>().map(|feature| feature.to_string());
        for text in ["liga=0", "-liga", "liga off", "\"liga\" 0", "liga = 0"] {
            assert_eq!(read(text).as_deref(), Ok("liga=0"), "{text}");
        }
        assert_eq!(read("+tnum").as_deref(), Ok("tnum"));
        assert!(["tabular-nums", "", "salt=x", "é12"].iter().all(|text| read(text).is_err()));
    }
}
