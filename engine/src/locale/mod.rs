//! Numbers and plurals, as CLDR has them for each language. Options and results are those of JavaScript's `Intl`.
//!
//! ```
//! use hudlight_engine::locale::{NumberFormat, NumberOptions, PluralRules};
//!
//! let mut options = NumberOptions::default();
//! options.set("maximumFractionDigits", "1")?;
//! assert_eq!(NumberFormat::new("de", &options)?.format(12345.67), "12.345,7");
//! assert_eq!(PluralRules::new("ru", &options)?.select(22.0), "few");
//! # Ok::<(), hudlight_engine::locale::LocaleError>(())
//! ```

mod digits;
mod number;
mod options;
mod percent;
mod plural;

use icu_locale_core::{Locale, locale};

pub use number::NumberFormat;
pub use options::NumberOptions;
pub use plural::PluralRules;

/// A language tag or an option that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LocaleError(String);

impl LocaleError {
    pub(crate) fn not_a_tag(tag: &str) -> Self {
        Self(format!("{tag:?} is not a language tag such as pt-BR"))
    }
}

/// Reads a BCP 47 tag such as `pt-BR` or `ar-u-nu-arab`. An underscore counts as a hyphen, and an empty tag is English.
pub fn parse(tag: &str) -> Result<Locale, LocaleError> {
    if tag.is_empty() {
        return Ok(locale!("en"));
    }
    Locale::try_from_str(&tag.replace('_', "-")).map_err(|_| LocaleError::not_a_tag(tag))
}
