//! Writes numbers with a language's digits, signs and separators.

use fixed_decimal::{Decimal, Sign, SignDisplay};
use icu_decimal::options::GroupingStrategy;
use icu_decimal::{DecimalFormatter, DecimalFormatterPreferences};
use icu_locale_core::Locale;

use super::digits::{Digits, decimal};
use super::{LocaleError, NumberOptions, percent};

/// Writes numbers as `Intl.NumberFormat` does.
pub struct NumberFormat {
    formatter: DecimalFormatter,
    digits: Digits,
    sign_display: SignDisplay,
    always_groups: bool,
    /// What goes before and after the digits of a percentage.
    affixes: Option<[&'static str; 2]>,
}

impl NumberFormat {
    /// A format for a [language tag](super::parse).
    pub fn new(locale: &str, options: &NumberOptions) -> Result<Self, LocaleError> {
        Self::for_locale(&super::parse(locale)?, options)
    }

    pub(crate) fn for_locale(locale: &Locale, options: &NumberOptions) -> Result<Self, LocaleError> {
        let mut preferences = DecimalFormatterPreferences::from(locale);
        preferences.numbering_system = options.numbering_system.or(preferences.numbering_system);
        let formatter = DecimalFormatter::try_new(preferences, options.grouping.into())
            .map_err(|error| LocaleError(format!("numbers cannot be written in {locale}: {error}")))?;
        let affixes = || percent::affixes(&locale.id, &formatter.format(&0.into()).to_string());
        Ok(Self {
            digits: Digits::new(options)?,
            sign_display: options.sign_display,
            always_groups: options.grouping == GroupingStrategy::Always,
            affixes: options.is_percent.then(affixes),
            formatter,
        })
    }

    /// Writes `number`. One that is not finite is `∞` or `NaN`.
    pub fn format(&self, number: f64) -> String {
        if let Some(number) = decimal(number) {
            return self.format_decimal(number);
        }
        let (stand_in, symbol) = if number.is_nan() { (0, "NaN") } else { (number.signum() as i32, "∞") };
        self.with_affixes(Decimal::from(stand_in).with_sign_display(self.sign_display).sign, symbol)
    }

    /// Writes a whole number that an `f64` may not hold exactly, from its digits and an optional minus sign.
    pub fn format_integer(&self, digits: &str) -> Result<String, LocaleError> {
        const MAX_DIGITS: usize = 1000;
        let unsigned = digits.strip_prefix('-').unwrap_or(digits);
        let is_valid = unsigned.len() <= MAX_DIGITS && unsigned.bytes().all(|byte| byte.is_ascii_digit());
        match Decimal::try_from_str(digits) {
            Ok(number) if is_valid => Ok(self.format_decimal(number)),
            _ => Err(LocaleError(format!("only a whole number of at most {MAX_DIGITS} digits can be written"))),
        }
    }

    pub(crate) fn format_decimal(&self, number: Decimal) -> String {
        let mut number = self.digits.shown(number).with_sign_display(self.sign_display);
        if self.affixes.is_none() && !self.always_groups {
            return self.formatter.format(&number).to_string();
        }
        let sign = std::mem::replace(&mut number.sign, Sign::None);
        self.with_affixes(sign, &self.unsigned(number))
    }

    fn unsigned(&self, mut number: Decimal) -> String {
        // Spanish and Polish leave four digits ungrouped, and ICU4X does so even when it is asked always to group. So
        // the number is made longer with zeros, which are then cut off.
        let zeros = if self.always_groups { 3 } else { 0 };
        number.absolute.pad_start(number.absolute.magnitude_range().end() + 1 + zeros);
        let text = self.formatter.format(&number).to_string();
        let mut rest = text.as_str();
        for _ in 0..zeros {
            let mut letters = rest.chars();
            letters.next();
            rest = letters.as_str().trim_start_matches(|letter: char| !letter.is_alphanumeric());
        }
        rest.into()
    }

    /// `digits`, with the percent sign if there is one, inside the language's plus or minus sign.
    fn with_affixes(&self, sign: Sign, digits: &str) -> String {
        let [one, signed_one] =
            [Sign::None, sign].map(|sign| self.formatter.format(&Decimal::new(sign, 1_u8.into())).to_string());
        let [before, after] = self.affixes.unwrap_or_default();
        signed_one.replacen(&one, &[before, digits, after].concat(), 1)
    }
}
