//! Enums that scene files spell as words.

use crate::spelling::{did_you_mean, letters};

/// Declares an enum that can be a field of a [`component!`](crate::component!). It is saved as the given words, and read
/// in any letter case, with or without hyphens. To go in an `Option` or a list, it must derive `Default`.
///
/// ```
/// hudlight_core::keyword! {
///     /// Which way a knob turns up.
///     #[derive(Default)]
///     Winding {
///         #[default]
///         Clockwise = "clockwise",
///         Counterclockwise = "counterclockwise",
///     }
/// }
/// assert_eq!(Winding::Clockwise.word(), "clockwise");
/// ```
#[macro_export]
macro_rules! keyword {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$variant_meta])* #[doc = concat!("(`\"", $word, "\"` in a scene file)")] $variant,)+
        }

        impl $name {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// How a scene file spells it.
            pub fn word(self) -> &'static str {
                <Self as $crate::component::Field>::WORDS[self as usize]
            }
        }

        impl $crate::component::Field for $name {
            const TYPE_NAME: &str = stringify!($name);
            const WORDS: &[&str] = &[$($word),+];
        }

        const _: () = {
            use $crate::component::macro_support::{Words, serde};

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> ::std::result::Result<S::Ok, S::Error> {
                    serializer.serialize_str(self.word())
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> ::std::result::Result<Self, D::Error> {
                    deserializer.deserialize_str(Words(&[$($word),+])).map(|index| Self::ALL[index])
                }
            }
        };
    };
}

/// Reads one of some words, as its index.
pub struct Words(pub &'static [&'static str]);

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
