use std::collections::BTreeMap;

use hudlight_core::keyword;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;
use smol_str::SmolStr;

/// One font file. What is not given is guessed from the file's name: `Fredoka-Bold.ttf` is Fredoka at 700.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(expecting = "a font: an object with \"src\"")]
pub struct FontFace {
    /// What [`UINode::font`](field@crate::UINode::font) calls it. Several faces may share one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub family: Option<SmolStr>,
    /// The weight it is chosen for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<FontWeight>,
    /// An italic face is for italic text, and for any where its family has no normal one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub style: Option<FontStyle>,
    /// Which face of a collection, such as a `.ttc` file, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u32>,
    /// A path relative to the scene file, or a `data:` URL. It may be a BMFont file, with its pages beside it.
    pub src: String,
    /// Other keys, such as a licence note.
    #[serde(flatten)]
    pub other: BTreeMap<String, Value>,
}

/// The weight of a [`FontFace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FontWeight {
    /// One weight, from 100 to 900.
    Fixed(u16),
    /// Every weight, through the font's `wght` axis.
    Variable,
}

keyword! {
    /// The slant of a [`FontFace`].
    FontStyle {
        Normal = "normal",
        Italic = "italic",
    }
}

/// Longer words first, so that `semibold` is not taken for `bold`.
const WEIGHT_WORDS: &[(&str, u16)] = &[
    ("extralight", 200),
    ("ultralight", 200),
    ("extrabold", 800),
    ("ultrabold", 800),
    ("semibold", 600),
    ("demibold", 600),
    ("hairline", 100),
    ("regular", 400),
    ("normal", 400),
    ("medium", 500),
    ("light", 300),
    ("black", 900),
    ("heavy", 900),
    ("thin", 100),
    ("book", 400),
    ("bold", 700),
];

impl FontFace {
    /// A face with everything guessed from the name of `src`.
    pub fn new(src: impl Into<String>) -> Self {
        Self { src: src.into(), ..Self::default() }
    }

    /// The family, weight and style: as given, or else as the file's name suggests.
    pub fn resolve(&self) -> (SmolStr, FontWeight, FontStyle) {
        let file = if self.src.starts_with("data:") { "" } else { self.src.rsplit(['/', '\\']).next().unwrap_or("") };
        let (family, weight, style) = guess(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
        (
            self.family.clone().unwrap_or_else(|| family.into()),
            self.weight.unwrap_or(weight),
            self.style.unwrap_or(style),
        )
    }
}

/// Peels words for style and weight off the end of a file's stem. What is left is the family.
fn guess(stem: &str) -> (&str, FontWeight, FontStyle) {
    let lower = stem.to_ascii_lowercase();
    let variable = lower.find("variable").or(lower.find('[')).or(lower.rfind("-vf")).filter(|at| *at > 0);
    let mut family = &stem[..variable.unwrap_or(stem.len())];
    let style = if strip_word_suffix(&mut family, "italic")
        || strip_word_suffix(&mut family, "oblique")
        || lower.ends_with("italic")
    {
        FontStyle::Italic
    } else {
        FontStyle::Normal
    };
    let named = WEIGHT_WORDS.iter().find(|(word, _)| strip_word_suffix(&mut family, word)).map(|(_, weight)| *weight);
    let weight =
        named.or_else(|| (100..=900).step_by(100).find(|weight| strip_word_suffix(&mut family, &weight.to_string())));
    let weight = if variable.is_some() { FontWeight::Variable } else { FontWeight::Fixed(weight.unwrap_or(400)) };
    (family.trim_end_matches(SEPARATORS), weight, style)
}

const SEPARATORS: [char; 3] = ['-', '_', ' '];

/// Removes `word` from the end of `name`, if it stands apart there: `Moonlight` is not a light `Moon`.
fn strip_word_suffix(name: &mut &str, word: &str) -> bool {
    let mut rest = name.trim_end_matches(SEPARATORS);
    let mut first = ' ';
    for (index, letter) in word.chars().rev().enumerate() {
        let trimmed = if index == 0 { rest } else { rest.trim_end_matches(SEPARATORS) };
        let Some(last) = trimmed.chars().next_back().filter(|last| last.eq_ignore_ascii_case(&letter)) else {
            return false;
        };
        rest = &trimmed[..trimmed.len() - 1];
        first = last;
    }
    let stands_apart = !rest.is_empty() && (rest.ends_with(SEPARATORS) || first.is_ascii_uppercase());
    if stands_apart {
        *name = rest;
    }
    stands_apart
}

impl Serialize for FontWeight {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Fixed(weight) => serializer.serialize_u16(*weight),
            Self::Variable => serializer.serialize_str("variable"),
        }
    }
}

impl<'de> Deserialize<'de> for FontWeight {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        if value.as_str().is_some_and(|word| word.eq_ignore_ascii_case("variable")) {
            return Ok(Self::Variable);
        }
        let named =
            |name: &str| WEIGHT_WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(name)).map(|it| it.1.into());
        match value.as_f64().or_else(|| value.as_str().and_then(|text| text.parse().ok().or_else(|| named(text)))) {
            Some(weight @ 1.0..=1000.0) => Ok(Self::Fixed(weight as u16)),
            _ => Err(de::Error::custom(format_args!("a font's weight is 100 to 900 or \"variable\", not {value}"))),
        }
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for FontWeight {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "FontWeight".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"anyOf": [{"type": "number", "minimum": 1, "maximum": 1000}, {"const": "variable"}]})
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for FontStyle {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "FontStyle".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"enum": <Self as hudlight_core::component::Field>::WORDS})
    }
}
