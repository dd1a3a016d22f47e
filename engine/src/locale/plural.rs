//! Chooses the form of a word for a number.

use fixed_decimal::Decimal;
use icu_locale_core::Locale;
use icu_plurals::{PluralCategory, PluralRuleType};

use super::digits::{Digits, decimal};
use super::{LocaleError, NumberOptions};

/// Chooses plural forms as `Intl.PluralRules` does, by the digits that the same options would show.
pub struct PluralRules {
    rules: icu_plurals::PluralRules,
    digits: Digits,
}

impl PluralRules {
    /// The rules for a [language tag](super::parse). The option `type` is `cardinal` or `ordinal`.
    pub fn new(locale: &str, options: &NumberOptions) -> Result<Self, LocaleError> {
        Self::for_locale(&super::parse(locale)?, options)
    }

    pub(crate) fn for_locale(locale: &Locale, options: &NumberOptions) -> Result<Self, LocaleError> {
        let kind = if options.is_ordinal { PluralRuleType::Ordinal } else { PluralRuleType::Cardinal };
        let rules = icu_plurals::PluralRules::try_new(locale.into(), kind.into())
            .map_err(|error| LocaleError(format!("there are no plural rules for {locale}: {error}")))?;
        Ok(Self { rules, digits: Digits::new(options)? })
    }

    /// One of `zero`, `one`, `two`, `few`, `many` and `other`.
    pub fn select(&self, number: f64) -> &'static str {
        decimal(number).map_or("other", |number| self.select_decimal(number))
    }

    pub(crate) fn select_decimal(&self, number: Decimal) -> &'static str {
        name(self.rules.category_for(&self.digits.shown(number)))
    }

    /// The forms that the language has, in the order of [`select`](Self::select)'s list.
    pub fn categories(&self) -> Vec<&'static str> {
        self.rules.categories().map(name).collect()
    }
}

fn name(category: PluralCategory) -> &'static str {
    match category {
        PluralCategory::Zero => "zero",
        PluralCategory::One => "one",
        PluralCategory::Two => "two",
        PluralCategory::Few => "few",
        PluralCategory::Many => "many",
        PluralCategory::Other => "other",
    }
}
