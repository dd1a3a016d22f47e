//! The options of `Intl.NumberFormat`, `Intl.PluralRules` and Fluent's `NUMBER`.

use std::ops::RangeInclusive;

use fixed_decimal::{SignDisplay, SignedRoundingMode, UnsignedRoundingMode};
use hudlight_core::spelling::did_you_mean;
use icu_decimal::options::GroupingStrategy;
use icu_decimal::preferences::NumberingSystem;
use icu_locale_core::extensions::unicode::Value;

use super::LocaleError;

pub(super) const MAX_SIGNIFICANT_DIGITS: u8 = 21;
const MAX_INTEGER_DIGITS: u8 = 21;
const MAX_FRACTION_DIGITS: u8 = 100;

/// How a number is written. The default is as a browser's: grouped, and with at most three digits after the point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NumberOptions {
    pub(super) is_percent: bool,
    pub(super) is_ordinal: bool,
    pub(super) grouping: GroupingStrategy,
    pub(super) min_integer_digits: Option<u8>,
    pub(super) min_fraction_digits: Option<u8>,
    pub(super) max_fraction_digits: Option<u8>,
    pub(super) min_significant_digits: Option<u8>,
    pub(super) max_significant_digits: Option<u8>,
    pub(super) rounding_mode: Option<SignedRoundingMode>,
    pub(super) sign_display: SignDisplay,
    pub(super) strips_if_integer: bool,
    pub(super) numbering_system: Option<NumberingSystem>,
}

const GROUPINGS: [(&str, GroupingStrategy); 5] = [
    ("auto", GroupingStrategy::Auto),
    ("always", GroupingStrategy::Always),
    ("min2", GroupingStrategy::Min2),
    ("true", GroupingStrategy::Always),
    ("false", GroupingStrategy::Never),
];

const ROUNDING_MODES: [(&str, SignedRoundingMode); 9] = [
    ("ceil", SignedRoundingMode::Ceil),
    ("floor", SignedRoundingMode::Floor),
    ("expand", SignedRoundingMode::Unsigned(UnsignedRoundingMode::Expand)),
    ("trunc", SignedRoundingMode::Unsigned(UnsignedRoundingMode::Trunc)),
    ("halfCeil", SignedRoundingMode::HalfCeil),
    ("halfFloor", SignedRoundingMode::HalfFloor),
    ("halfExpand", SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfExpand)),
    ("halfTrunc", SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfTrunc)),
    ("halfEven", SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfEven)),
];

const SIGN_DISPLAYS: [(&str, SignDisplay); 5] = [
    ("auto", SignDisplay::Auto),
    ("always", SignDisplay::Always),
    ("exceptZero", SignDisplay::ExceptZero),
    ("negative", SignDisplay::Negative),
    ("never", SignDisplay::Never),
];

impl NumberOptions {
    /// The names that [`set`](Self::set) knows.
    pub const NAMES: &[&str] = &[
        "style",
        "type",
        "useGrouping",
        "minimumIntegerDigits",
        "minimumFractionDigits",
        "maximumFractionDigits",
        "minimumSignificantDigits",
        "maximumSignificantDigits",
        "roundingMode",
        "signDisplay",
        "trailingZeroDisplay",
        "numberingSystem",
        "notation",
        "roundingPriority",
        "roundingIncrement",
    ];

    /// Sets an option by its JavaScript name, from its value as text: `"2"`, `"false"` or `"percent"`.
    ///
    /// Currencies, units, and notations other than the standard one are refused.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), LocaleError> {
        let option = Setting { name, value };
        match name {
            "style" => self.is_percent = option.one_of(&[("decimal", false), ("percent", true)])?,
            "type" => self.is_ordinal = option.one_of(&[("cardinal", false), ("ordinal", true)])?,
            "useGrouping" => self.grouping = option.one_of(&GROUPINGS)?,
            "minimumIntegerDigits" => self.min_integer_digits = Some(option.count(1..=MAX_INTEGER_DIGITS)?),
            "minimumFractionDigits" => self.min_fraction_digits = Some(option.count(0..=MAX_FRACTION_DIGITS)?),
            "maximumFractionDigits" => self.max_fraction_digits = Some(option.count(0..=MAX_FRACTION_DIGITS)?),
            "minimumSignificantDigits" => self.min_significant_digits = Some(option.count(1..=MAX_SIGNIFICANT_DIGITS)?),
            "maximumSignificantDigits" => self.max_significant_digits = Some(option.count(1..=MAX_SIGNIFICANT_DIGITS)?),
            "roundingMode" => self.rounding_mode = Some(option.one_of(&ROUNDING_MODES)?),
            "signDisplay" => self.sign_display = option.one_of(&SIGN_DISPLAYS)?,
            "trailingZeroDisplay" => {
                self.strips_if_integer = option.one_of(&[("auto", false), ("stripIfInteger", true)])?;
            }
            "numberingSystem" => {
                let system = Value::try_from_str(value).ok().and_then(|value| value.try_into().ok());
                self.numbering_system = Some(system.ok_or_else(|| option.refusal("a name such as latn or arab"))?);
            }
            "notation" => option.one_of(&[("standard", ())])?,
            "roundingPriority" => option.one_of(&[("auto", ())])?,
            "roundingIncrement" => option.one_of(&[("1", ())])?,
            _ => {
                let hint = did_you_mean(name, Self::NAMES.iter().copied());
                return Err(LocaleError(format!("the option {name:?} is not supported{hint}")));
            }
        }
        Ok(())
    }
}

/// An option's name and value, as they were written.
struct Setting<'a> {
    name: &'a str,
    value: &'a str,
}

impl Setting<'_> {
    fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, LocaleError> {
        let chosen = choices.iter().find(|(word, _)| *word == self.value);
        chosen.map(|(_, choice)| *choice).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
            self.refusal(&words.join(" or "))
        })
    }

    fn count(&self, range: RangeInclusive<u8>) -> Result<u8, LocaleError> {
        let (min, max) = range.into_inner();
        match self.value.parse::<f64>() {
            Ok(count) if (f64::from(min)..=f64::from(max)).contains(&count) => Ok(count as u8),
            _ => Err(self.refusal(&format!("from {min} to {max}"))),
        }
    }

    fn refusal(&self, wanted: &str) -> LocaleError {
        LocaleError(format!("{} must be {wanted}; {:?} is not supported", self.name, self.value))
    }
}
