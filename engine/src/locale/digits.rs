//! Decides which digits of a number are shown. Plurals follow the same digits, as in "1 star" but "1.0 stars".

use fixed_decimal::{Decimal, FloatPrecision, SignedRoundingMode, UnsignedRoundingMode};

use super::options::MAX_SIGNIFICANT_DIGITS;
use super::{LocaleError, NumberOptions};

/// The digit options, with their defaults filled in as ECMA-402 does.
pub(super) struct Digits {
    is_percent: bool,
    /// Whether `min` and `max` count significant digits, and not those after the point.
    are_significant: bool,
    min: i16,
    max: i16,
    min_integer: i16,
    mode: SignedRoundingMode,
    strips_if_integer: bool,
}

impl Digits {
    pub fn new(options: &NumberOptions) -> Result<Self, LocaleError> {
        let are_significant = options.min_significant_digits.or(options.max_significant_digits).is_some();
        let (min, max) = if are_significant {
            let max = options.max_significant_digits.unwrap_or(MAX_SIGNIFICANT_DIGITS);
            (options.min_significant_digits.unwrap_or(1), max)
        } else {
            let min = options.min_fraction_digits.unwrap_or(0);
            let usual_max = if options.is_percent { 0 } else { 3 };
            (min, options.max_fraction_digits.unwrap_or(min.max(usual_max)))
        };
        if min > max {
            let kind = if are_significant { "Significant" } else { "Fraction" };
            return Err(LocaleError(format!("minimum{kind}Digits, {min}, is more than maximum{kind}Digits, {max}")));
        }
        Ok(Self {
            is_percent: options.is_percent,
            are_significant,
            min: min.into(),
            max: max.into(),
            min_integer: options.min_integer_digits.unwrap_or(1).into(),
            mode: options.rounding_mode.unwrap_or(SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfExpand)),
            strips_if_integer: options.strips_if_integer,
        })
    }

    /// `number`, rounded and padded with zeros.
    pub fn shown(&self, mut number: Decimal) -> Decimal {
        if self.is_percent {
            number.absolute.multiply_pow10(2);
        }
        number.round_with_mode(self.last_position(&number, self.max), self.mode);
        // Rounding can add a digit in front, so the position is found afresh.
        let padded_to = self.last_position(&number, self.min);
        let digits = &mut number.absolute;
        digits.trim_end();
        digits.pad_end(padded_to);
        if self.strips_if_integer {
            digits.trim_end_if_integer();
        }
        digits.trim_start();
        digits.pad_start(self.min_integer);
        number
    }

    /// The power of ten of the last of `count` digits.
    fn last_position(&self, number: &Decimal, count: i16) -> i16 {
        if self.are_significant { number.absolute.nonzero_magnitude_start() - count + 1 } else { -count }
    }
}

/// The shortest decimal that reads back as `number`. `None` if it is not finite.
pub(super) fn decimal(number: f64) -> Option<Decimal> {
    Decimal::try_from_f64(number, FloatPrecision::RoundTrip).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(number: f64, settings: &[(&str, &str)]) -> Result<String, LocaleError> {
        let mut options = NumberOptions::default();
        for (name, value) in settings {
            options.set(name, value)?;
        }
        Ok(Digits::new(&options)?.shown(decimal(number).unwrap()).to_string())
    }

    #[test]
    fn by_default_three_decimals_are_kept_and_halves_round_away_from_zero() {
        assert_eq!(shown(1.2345, &[]).unwrap(), "1.235");
        assert_eq!(shown(-1.2345, &[]).unwrap(), "-1.235");
        assert_eq!(shown(2.0, &[]).unwrap(), "2");
    }

    #[test]
    fn minimums_pad_with_zeros() {
        assert_eq!(shown(7.5, &[("minimumIntegerDigits", "2"), ("minimumFractionDigits", "2")]).unwrap(), "07.50");
    }

    #[test]
    fn significant_digits_are_counted_after_rounding() {
        let two = [("minimumSignificantDigits", "2"), ("maximumSignificantDigits", "2")];
        assert_eq!(shown(9.99, &two).unwrap(), "10");
        assert_eq!(shown(0.0999, &two).unwrap(), "0.10");
    }

    #[test]
    fn a_percentage_is_whole_by_default() {
        assert_eq!(shown(0.256, &[("style", "percent")]).unwrap(), "26");
    }

    #[test]
    fn a_minimum_above_the_maximum_is_refused() {
        let error = shown(1.0, &[("minimumFractionDigits", "3"), ("maximumFractionDigits", "1")]).unwrap_err();
        assert_eq!(error.to_string(), "minimumFractionDigits, 3, is more than maximumFractionDigits, 1");
    }
}
