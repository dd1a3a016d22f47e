//! The elements that a widget is made of.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smol_str::SmolStr;

use crate::component;
use crate::component::{Field, Words};
use crate::spelling::nearest_word;

/// What a [`UIPart`] is to its widget.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PartRole {
    /// A checkbox's box, a slider's groove, a dropdown's arrow or what a scrollbar runs in. It stays where it is put.
    Track,
    /// A part that spans its parent's box as far as a slider's value.
    Fill,
    /// A part that crosses its parent's box with a slider's value, or as a checkbox is checked.
    Thumb,
    /// A part that shows while its control is checked.
    Mark,
    /// A scroll view's upright thumb, which runs in its parent's box.
    Scrollbar,
    /// A scroll view's thumb that runs sideways.
    HorizontalScrollbar,
    /// A role that a game's own widget has, such as a knob's `"needle"`. It must not look like a misspelling of another.
    Custom(SmolStr),
}

impl PartRole {
    /// The roles that the standard widgets have.
    pub const ALL: &[Self] =
        &[Self::Track, Self::Fill, Self::Thumb, Self::Mark, Self::Scrollbar, Self::HorizontalScrollbar];

    /// The role's name in a scene file.
    pub fn word(&self) -> &str {
        match self {
            Self::Custom(word) => word,
            standard => Self::WORDS[Self::ALL.iter().position(|role| role == standard).unwrap_or(0)],
        }
    }
}

impl From<&str> for PartRole {
    fn from(word: &str) -> Self {
        let standard = Self::WORDS.iter().position(|known| *known == word);
        standard.map_or_else(|| Self::Custom(word.into()), |index| Self::ALL[index].clone())
    }
}

impl Field for PartRole {
    const WORDS: &[&str] = &["track", "fill", "thumb", "mark", "scrollbar", "horizontal-scrollbar"];

    #[cfg(feature = "schema")]
    fn schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "examples": Self::WORDS})
    }

    fn heap_bytes(&self) -> usize {
        if let Self::Custom(word) = self { word.heap_bytes() } else { 0 }
    }
}

impl Serialize for PartRole {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl<'de> Deserialize<'de> for PartRole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = SmolStr::deserialize(deserializer)?;
        if !word.is_empty() && nearest_word(&word, Self::WORDS.iter().copied(), 6).is_none() {
            return Ok(Self::Custom(word));
        }
        de::Visitor::visit_str(Words(Self::WORDS), &word).map(|index| Self::ALL[index].clone())
    }
}

component! {
    /// Makes an element a part of the nearest widget above it, in place of the default part with that role.
    UIPart as PART {
        /// What the widget does with it: track, fill, thumb, mark, scrollbar, horizontal-scrollbar, or a role of a game's widget.
        role: PartRole = PartRole::Track, from impl Into<PartRole> => STRUCTURE;
        /// The name of its widget, if it is not under that. Of several, the nearest in the hierarchy counts.
        of: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => STRUCTURE;
    }
}
