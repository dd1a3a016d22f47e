//! What a component's macro needs to know of each type of field.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error as _};
use serde_json::Value;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::space::point;
use super::{Color, Insets, Rgba};

pub(crate) type Valid = RangeInclusive<f32>;

pub(crate) const ANY: Valid = -1e7..=1e7;
pub(crate) const POSITIVE: Valid = 0.0..=1e7;
pub(crate) const UNIT: Valid = 0.0..=1.0;
pub(crate) const WEIGHT: Valid = 1.0..=1000.0;
pub(crate) const TRACKS: Valid = 0.0..=1000.0;
pub(crate) const FAR: Valid = 0.0..=1e15;
pub(crate) const EXTENT: Valid = 1.0..=1e7;
pub(crate) const ABOVE_ZERO: Valid = 1e-4..=1e7;
pub(crate) const LENS: Valid = 1.0..=179.0;
pub(crate) const TEXTURE_SIDE: Valid = 1.0..=16_384.0;
pub(crate) const DENSITY: Valid = 0.1..=16.0;

/// Named values for a message or for markup: strings and numbers.
pub type Args = BTreeMap<SmolStr, Value>;

/// A field as a file has it.
pub(crate) struct Read<T>(pub T);

impl<'de, T: Field> Deserialize<'de> for Read<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::read(deserializer).map(Self)
    }
}

pub(crate) fn read_plainly<T: Field>(value: &Value) -> serde_json::Result<T> {
    T::read(value)
}

/// The numbers of a list, or of an object that has the first few of `keys` and no others.
pub(crate) fn numbers_of(value: &Value, keys: &[&str]) -> Option<SmallVec<[f32; 4]>> {
    let number = |value: &Value| Some(value.as_f64()? as f32);
    match value {
        Value::Array(items) => items.iter().map(number).collect(),
        Value::Object(fields) => keys.get(..fields.len())?.iter().map(|key| number(fields.get(*key)?)).collect(),
        _ => None,
    }
}

pub(crate) fn expected(what: &str, value: &Value) -> serde_json::Error {
    serde_json::Error::custom(format_args!("it must be {what}, and not {value}"))
}

/// serde's message, in JSON's words and without the names of Rust's types.
pub(crate) fn in_plain_words(fault: impl ToString) -> String {
    let words = [
        ("f32", "a number"),
        ("f64", "a number"),
        ("u32", "a whole number"),
        ("a sequence", "a list"),
        ("a map", "an object"),
        ("a boolean", "true or false"),
        ("unit value", "null"),
        ("null", "null"),
        ("sequence", "a list"),
        ("map", "an object"),
    ];
    let plain = |serdes: &str| words.iter().find(|(rust, _)| *rust == serdes).map(|(_, ours)| *ours);
    let fault = fault.to_string();
    let Some((before, wanted)) = fault.rsplit_once(", expected ") else { return fault };
    let wanted = plain(wanted).unwrap_or(wanted);
    let Some(found) = before.strip_prefix("invalid type: ") else { return format!("{before}, expected {wanted}") };
    let literal = ["integer `", "floating point `", "boolean `"].iter().find_map(|kind| found.strip_prefix(kind));
    let found = plain(found).or(literal.map(|literal| literal.trim_end_matches('`'))).unwrap_or(found);
    let advice = if found == "null" { "; give it a value, or leave it out" } else { "" };
    format!("expected {wanted}, and found {found}{advice}")
}

/// serde would pass over any after the last that it wants.
fn exactly<const N: usize>(value: &Value) -> serde_json::Result<[f32; N]> {
    let numbers = numbers_of(value, &["x", "y"]).and_then(|numbers| numbers[..].try_into().ok());
    numbers.ok_or_else(|| expected(&format!("a list of {N} numbers"), value))
}

pub(crate) trait Field: serde::Serialize + DeserializeOwned {
    /// What follows the field's name in the name of each number that a clip can drive.
    const CHANNELS: &[&str] = &[];

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }

    fn channel(&self, _index: usize) -> f32 {
        0.0
    }

    /// Curves overshoot, and that is no mistake to report: the value is clamped.
    fn set_channel(&mut self, _index: usize, _value: f32, _valid: Valid) {}

    fn is_within(&self, _valid: Valid) -> bool {
        true
    }

    /// For a value that is not within `valid`: a stand-in, and the rule that it broke.
    fn repaired(&self, default: Self, valid: Valid) -> (Self, String) {
        (default, format!("must have numbers from {} to {}", valid.start(), valid.end()))
    }

    /// JSON has no way to write NaN or infinity.
    fn is_finite(&self) -> bool {
        true
    }

    fn to_value(&self) -> Value {
        serde_json::json!(self)
    }

    /// The bytes that it holds beyond its own size.
    fn heap_size(&self) -> usize {
        0
    }
}

impl Field for f32 {
    const CHANNELS: &[&str] = &[""];

    fn channel(&self, _: usize) -> f32 {
        *self
    }

    #[inline]
    fn set_channel(&mut self, _: usize, value: f32, valid: Valid) {
        *self = value.clamp(*valid.start(), *valid.end());
    }

    #[inline]
    fn is_within(&self, valid: Valid) -> bool {
        (self >= valid.start()) & (self <= valid.end())
    }

    fn repaired(&self, default: Self, valid: Valid) -> (Self, String) {
        let (low, high) = valid.into_inner();
        let stand_in = if self.is_finite() { self.clamp(low, high) } else { default };
        (stand_in, format!("must be a number from {low} to {high}"))
    }

    fn is_finite(&self) -> bool {
        f32::is_finite(*self)
    }

    /// By way of its digits, so that 0.1 does not widen to 0.10000000149.
    fn to_value(&self) -> Value {
        if self.fract() == 0.0 { (*self as i64).into() } else { self.to_string().parse::<f64>().ok().into() }
    }
}

impl Field for f64 {
    const CHANNELS: &[&str] = &[""];

    fn channel(&self, _: usize) -> f32 {
        *self as f32
    }

    fn set_channel(&mut self, _: usize, value: f32, valid: Valid) {
        *self = value.clamp(*valid.start(), *valid.end()).into();
    }

    fn is_within(&self, valid: Valid) -> bool {
        valid.contains(&(*self as f32))
    }

    fn is_finite(&self) -> bool {
        f64::is_finite(*self)
    }
}

impl Field for u32 {
    /// Tools write 2 as `2.0`.
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        let whole = Some(number as Self).filter(|whole| f64::from(*whole) == number);
        whole.ok_or_else(|| D::Error::custom(format_args!("{number} is not a whole number from 0 to {}", Self::MAX)))
    }

    fn is_within(&self, valid: Valid) -> bool {
        valid.contains(&(*self as f32))
    }

    fn repaired(&self, _: Self, valid: Valid) -> (Self, String) {
        (*valid.end() as u32, format!("must be at most {}", valid.end()))
    }
}

/// Several numbers under one name, each valid within `$range`.
macro_rules! numbers {
    ($type:ty, $len:literal, $channels:expr, |$valid:pat_param| $range:expr, $rule:literal $(, $reader:ident)?) => {
        impl Field for $type {
            const CHANNELS: &[&str] = &$channels;

            $(fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $reader(&Value::deserialize(deserializer)?).map_err(D::Error::custom)
            })?

            fn channel(&self, index: usize) -> f32 {
                <[f32; $len]>::from(*self)[index]
            }

            #[inline]
            fn set_channel(&mut self, index: usize, value: f32, $valid: Valid) {
                let mut numbers = <[f32; $len]>::from(*self);
                numbers[index].set_channel(0, value, $range);
                *self = numbers.into();
            }

            #[inline]
            fn is_within(&self, $valid: Valid) -> bool {
                <[f32; $len]>::from(*self).iter().fold(true, |all, number| all & number.is_within($range))
            }

            fn repaired(&self, _: Self, $valid: Valid) -> (Self, String) {
                let stand_in = <[f32; $len]>::from(*self).map(|number| number.repaired(0.0, $range).0);
                (stand_in.into(), format!($rule, $range.start(), $range.end()))
            }

            fn is_finite(&self) -> bool {
                <[f32; $len]>::from(*self).iter().all(Field::is_finite)
            }

            fn to_value(&self) -> Value {
                <[f32; $len]>::from(*self).iter().map(Field::to_value).collect()
            }
        }
    };
}

numbers!(Color, 3, ["R", "G", "B"], |_| UNIT, "must have channels from {} to {}; for 0 to 255, write \"rgb(r, g, b)\"");
numbers!(Rgba, 4, ["R", "G", "B", "A"], |_| UNIT, "must have channels from {} to {}");
numbers!([f32; 2], 2, ["X", "Y"], |valid| valid.clone(), "must have numbers from {} to {}", exactly);
numbers!([f32; 3], 3, ["X", "Y", "Z"], |valid| valid.clone(), "must have numbers from {} to {}", point);
numbers!([f32; 4], 4, ["0", "1", "2", "3"], |valid| valid.clone(), "must have numbers from {} to {}", exactly);
numbers!(Insets, 4, ["Top", "Right", "Bottom", "Left"], |valid| valid.clone(), "must have numbers from {} to {}");

impl<T: Field + Default> Field for Option<T> {
    const CHANNELS: &[&str] = T::CHANNELS;

    fn channel(&self, index: usize) -> f32 {
        self.as_ref().map_or(0.0, |field| field.channel(index))
    }

    fn set_channel(&mut self, index: usize, value: f32, valid: Valid) {
        self.get_or_insert_default().set_channel(index, value, valid);
    }

    fn is_within(&self, valid: Valid) -> bool {
        self.as_ref().is_none_or(|field| field.is_within(valid))
    }

    fn repaired(&self, _: Self, valid: Valid) -> (Self, String) {
        let (stand_in, rule) = self.as_ref().map(|field| field.repaired(T::default(), valid)).unzip();
        (stand_in, rule.unwrap_or_default())
    }

    fn is_finite(&self) -> bool {
        self.iter().all(Field::is_finite)
    }

    fn to_value(&self) -> Value {
        self.as_ref().map(Field::to_value).unwrap_or_default()
    }

    fn heap_size(&self) -> usize {
        self.as_ref().map_or(0, Field::heap_size)
    }
}

impl<T: Field + Clone + Default> Field for std::sync::Arc<[T]> {
    fn is_within(&self, valid: Valid) -> bool {
        self.iter().all(|item| item.is_within(valid.clone()))
    }

    fn repaired(&self, _: Self, valid: Valid) -> (Self, String) {
        let (mut items, mut rule) = (self.to_vec(), String::new());
        for item in items.iter_mut().filter(|item| !item.is_within(valid.clone())) {
            (*item, rule) = item.repaired(T::default(), valid.clone());
        }
        (items.into(), rule)
    }

    fn is_finite(&self) -> bool {
        self.iter().all(Field::is_finite)
    }

    fn to_value(&self) -> Value {
        self.iter().map(Field::to_value).collect()
    }

    fn heap_size(&self) -> usize {
        self.iter().map(|item| size_of::<T>() + item.heap_size()).sum()
    }
}

/// To a clip it is 0 or 1, and on above a half.
impl Field for bool {
    const CHANNELS: &[&str] = &[""];

    fn channel(&self, _: usize) -> f32 {
        f32::from(*self)
    }

    fn set_channel(&mut self, _: usize, value: f32, _: Valid) {
        *self = value > 0.5;
    }
}

/// In bytes. Far more than a label can show, and a second's work to shape.
const LONGEST_TEXT: usize = 1 << 20;

impl Field for SmolStr {
    #[inline]
    fn is_within(&self, _: Valid) -> bool {
        self.len() <= LONGEST_TEXT
    }

    fn repaired(&self, _: Self, _: Valid) -> (Self, String) {
        (self.chars().take(1000).collect(), "must be at most 1 MB of text".into())
    }

    #[inline]
    fn heap_size(&self) -> usize {
        if self.is_heap_allocated() { self.len() } else { 0 }
    }
}

impl Field for Args {
    fn heap_size(&self) -> usize {
        self.iter().map(|(name, value)| crate::Ui::footprint_of_entry(name, value)).sum()
    }
}
