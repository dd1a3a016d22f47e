//! Enums that scene files spell as words.

/// Declares an enum that is saved as the given words, and read in any letter case, with or without hyphens.
macro_rules! keyword {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        pub enum $name {
            $($(#[$variant_meta])* #[doc = concat!("(`\"", $word, "\"` in a scene file)")] #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
        }

        impl $crate::model::Field for $name {}

        #[cfg(feature = "schema")] impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"enum": [$($word),+]})
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str($crate::model::Words(&[$($word),+])).map(|index| Self::ALL[index])
            }
        }
    };
}
pub(crate) use keyword;

/// Reads one of some words, as its index.
pub(crate) struct Words(pub &'static [&'static str]);

impl serde::de::Visitor<'_> for Words {
    type Value = usize;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "one of {}", self.0.join(", "))
    }

    fn visit_str<E: serde::de::Error>(self, word: &str) -> Result<usize, E> {
        self.0.iter().position(|known| letters(known).eq(letters(word))).ok_or_else(|| {
            let hint = did_you_mean(word, self.0.iter().copied());
            E::custom(format_args!("{word:?} is not one of {}{hint}", self.0.join(", ")))
        })
    }
}

fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|letter| !matches!(letter, '-' | '_' | ' ')).map(|letter| letter.to_ascii_lowercase())
}

/// A clause to end a message with, naming the `known` word that `word` most likely misspells. Empty if none is close.
pub(crate) fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest_word(word, known, 4).map(|nearest| format!("; did you mean {nearest:?}?")).unwrap_or_default()
}

/// The one of `known` that `word` is most likely a misspelling of, allowing one edit for each `letters_per_edit`.
pub(crate) fn nearest_word<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
    letters_per_edit: usize,
) -> Option<&'a str> {
    /// A scene may make one mistake for each of its names, and each is compared with these.
    const MOST_COMPARED: usize = 1000;
    let plain: String = letters(word).take(64).collect();
    let (most, mut other) = (plain.len().div_ceil(letters_per_edit), String::new());
    let near = known.into_iter().filter_map(|known| {
        other.clear();
        other.extend(letters(known).take(64));
        (other.len().abs_diff(plain.len()) <= most).then(|| (strsim::osa_distance(&plain, &other), known))
    });
    near.take(MOST_COMPARED).min().filter(|(distance, _)| *distance <= most).map(|(_, known)| known)
}
