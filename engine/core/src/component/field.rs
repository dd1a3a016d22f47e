//! The types that a component's fields can have.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error as _};
use serde_json::Value;
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::geometry::Insets;
use crate::model::{Color, Rgba, point};
use crate::widget::MAX_TEXT;

/// The numbers that a field may have.
pub type ValidRange = RangeInclusive<f32>;

/// Common ranges, which [`component!`](crate::component!) has in scope.
pub mod ranges {
    use super::ValidRange;

    /// What a field has unless it says otherwise. Beyond it, sums of lengths lose whole pixels.
    pub const ANY: ValidRange = -1e7..=1e7;
    /// 0 or more.
    pub const POSITIVE: ValidRange = 0.0..=1e7;
    /// From 0 to 1.
    pub const UNIT: ValidRange = 0.0..=1.0;
    /// More than 0.
    pub const ABOVE_ZERO: ValidRange = 1e-4..=1e7;
}

use ranges::UNIT;

/// Named values for a message or for markup: strings and numbers.
pub type Args = BTreeMap<SmolStr, Value>;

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

/// serde would pass over any after the last that it wants.
fn exactly<const N: usize>(value: &Value) -> serde_json::Result<[f32; N]> {
    let numbers = numbers_of(value, &["x", "y"]).and_then(|numbers| numbers[..].try_into().ok());
    numbers.ok_or_else(|| expected(&format!("a list of {N} numbers"), value))
}

/// A type that a component's field can have.
///
/// It is implemented for `bool`, `f32`, `f64`, `u32`, [`SmolStr`], `String`, colours, insets, arrays of 2 to 4 `f32`s,
/// and `Option`s and `Arc<[T]>`s of those. [`keyword!`](crate::keyword!) implements it for enums. Any other serde type needs
/// only an empty `impl`.
pub trait Field:
    serde::Serialize + DeserializeOwned + Clone + PartialEq + std::fmt::Debug + Send + Sync + 'static
{
    /// What follows the field's name in the name of each number that a clip can drive.
    const CHANNELS: &[&str] = &[];
    /// For an enum, its name.
    const TYPE_NAME: &str = "";
    /// For an enum, how files spell its values.
    const WORDS: &[&str] = &[];
    /// Whether it can hold what a player wrote, and so is never read as a theme's `var()`.
    const IS_TEXT: bool = false;

    /// For a group of fields, its type.
    fn record_type() -> Option<&'static super::ComponentType> {
        None
    }

    /// How the editor shows it and scripts type it. Unless it is an enum or a record, this says "any JSON".
    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        super::schema::of_keyword_or_record::<Self>(generator)
    }

    /// Reads it from a scene file.
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }

    /// The number at an index into [`CHANNELS`](Self::CHANNELS).
    fn number(&self, _channel: usize) -> f32 {
        0.0
    }

    /// Sets that number, clamped to `valid`. Curves overshoot, and that is no mistake to report.
    fn set_number(&mut self, _channel: usize, _value: f32, _valid: ValidRange) {}

    /// Whether it is valid, with its numbers in `valid`.
    fn is_in_range(&self, _valid: ValidRange) -> bool {
        true
    }

    /// For a value that is not [in range](Self::is_in_range): a stand-in, and the rule that it broke.
    fn repaired(&self, default: Self, valid: ValidRange) -> (Self, String) {
        (default, format!("must have numbers from {} to {}", valid.start(), valid.end()))
    }

    /// Whether it can be saved. JSON has no way to write NaN or infinity.
    fn has_finite_numbers(&self) -> bool {
        true
    }

    /// As scripts and tools read it.
    fn to_json(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    /// The bytes that it holds beyond its own size.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A [`Field`] of any type.
pub trait AnyField: Any + std::fmt::Debug + Send + Sync {
    /// [`Field::number`].
    fn channel(&self, index: usize) -> f32;
    /// [`Field::set_number`].
    fn set_channel(&mut self, index: usize, value: f32, valid: ValidRange);
    /// [`Field::is_in_range`].
    fn is_within(&self, valid: ValidRange) -> bool;
    /// Takes a valid value, and returns the rule that it broke.
    fn repair(&mut self, default: &dyn AnyField, valid: ValidRange) -> String;
    /// [`Field::has_finite_numbers`].
    fn is_finite(&self) -> bool;
    /// [`Field::to_json`].
    fn to_value(&self) -> Value;
    /// [`Field::heap_bytes`].
    fn heap_size(&self) -> usize;
    /// [`Field::IS_TEXT`].
    fn is_text(&self) -> bool;
    /// Whether `other` has the same type and value.
    fn equals(&self, other: &dyn AnyField) -> bool;
    /// Takes the value of `other`, if that has the same type.
    fn assign(&mut self, other: &dyn AnyField);
    /// For writing it to a file.
    fn as_serialize(&self) -> &dyn erased_serde::Serialize;
    /// [`Field::schema`].
    #[cfg(feature = "schema")]
    fn json_schema(&self, generator: &mut schemars::SchemaGenerator) -> schemars::Schema;
}

fn downcast<T: Field>(field: &dyn AnyField) -> Option<&T> {
    (field as &dyn Any).downcast_ref()
}

impl<T: Field> AnyField for T {
    fn channel(&self, index: usize) -> f32 {
        self.number(index)
    }

    fn set_channel(&mut self, index: usize, value: f32, valid: ValidRange) {
        self.set_number(index, value, valid);
    }

    fn is_within(&self, valid: ValidRange) -> bool {
        self.is_in_range(valid)
    }

    fn repair(&mut self, default: &dyn AnyField, valid: ValidRange) -> String {
        let (stand_in, rule) = self.repaired(downcast(default).unwrap_or(&*self).clone(), valid);
        *self = stand_in;
        rule
    }

    fn is_finite(&self) -> bool {
        self.has_finite_numbers()
    }

    fn to_value(&self) -> Value {
        self.to_json()
    }

    fn heap_size(&self) -> usize {
        self.heap_bytes()
    }

    fn is_text(&self) -> bool {
        T::IS_TEXT
    }

    fn equals(&self, other: &dyn AnyField) -> bool {
        downcast(other) == Some(self)
    }

    fn assign(&mut self, other: &dyn AnyField) {
        if let Some(other) = downcast(other) {
            self.clone_from(other);
        }
    }

    fn as_serialize(&self) -> &dyn erased_serde::Serialize {
        self
    }

    #[cfg(feature = "schema")]
    fn json_schema(&self, generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        T::schema(generator)
    }
}

/// Gives a [`Field`] the schema that its `JsonSchema` has.
macro_rules! derived_schema {
    () => {
        #[cfg(feature = "schema")]
        fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
            generator.subschema_for::<Self>()
        }
    };
}
pub(crate) use derived_schema;

impl Field for f32 {
    derived_schema!();

    const CHANNELS: &[&str] = &[""];

    fn number(&self, _: usize) -> f32 {
        *self
    }

    #[inline]
    fn set_number(&mut self, _: usize, value: f32, valid: ValidRange) {
        *self = value.clamp(*valid.start(), *valid.end());
    }

    #[inline]
    fn is_in_range(&self, valid: ValidRange) -> bool {
        (self >= valid.start()) & (self <= valid.end())
    }

    fn repaired(&self, default: Self, valid: ValidRange) -> (Self, String) {
        let (low, high) = valid.into_inner();
        let stand_in = if f32::is_finite(*self) { self.clamp(low, high) } else { default };
        (stand_in, format!("must be a number from {low} to {high}"))
    }

    fn has_finite_numbers(&self) -> bool {
        f32::is_finite(*self)
    }

    /// By way of its digits, so that 0.1 does not widen to 0.10000000149.
    fn to_json(&self) -> Value {
        if self.fract() == 0.0 { (*self as i64).into() } else { self.to_string().parse::<f64>().ok().into() }
    }
}

impl Field for f64 {
    derived_schema!();

    const CHANNELS: &[&str] = &[""];

    fn number(&self, _: usize) -> f32 {
        *self as f32
    }

    fn set_number(&mut self, _: usize, value: f32, valid: ValidRange) {
        *self = value.clamp(*valid.start(), *valid.end()).into();
    }

    fn is_in_range(&self, valid: ValidRange) -> bool {
        valid.contains(&(*self as f32))
    }

    fn has_finite_numbers(&self) -> bool {
        f64::is_finite(*self)
    }
}

impl Field for u32 {
    derived_schema!();

    /// Tools write 2 as `2.0`.
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        let whole = Some(number as Self).filter(|whole| f64::from(*whole) == number);
        whole.ok_or_else(|| D::Error::custom(format_args!("{number} is not a whole number from 0 to {}", Self::MAX)))
    }

    fn is_in_range(&self, valid: ValidRange) -> bool {
        valid.contains(&(*self as f32))
    }

    fn repaired(&self, _: Self, valid: ValidRange) -> (Self, String) {
        if (*self as f32) < *valid.start() {
            (valid.start().ceil() as u32, format!("must be at least {}", valid.start()))
        } else {
            (*valid.end() as u32, format!("must be at most {}", valid.end()))
        }
    }
}

/// Several numbers under one name, each valid within `$range`.
macro_rules! numbers {
    ($type:ty, $len:literal, $channels:expr, |$valid:pat_param| $range:expr, $rule:literal $(, $reader:ident)?) => {
        impl Field for $type {
            derived_schema!();

            const CHANNELS: &[&str] = &$channels;

            $(fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $reader(&Value::deserialize(deserializer)?).map_err(D::Error::custom)
            })?

            fn number(&self, index: usize) -> f32 {
                <[f32; $len]>::from(*self)[index]
            }

            #[inline]
            fn set_number(&mut self, index: usize, value: f32, $valid: ValidRange) {
                let mut numbers = <[f32; $len]>::from(*self);
                numbers[index].set_number(0, value, $range);
                *self = numbers.into();
            }

            #[inline]
            fn is_in_range(&self, $valid: ValidRange) -> bool {
                <[f32; $len]>::from(*self).iter().fold(true, |all, number| all & number.is_in_range($range))
            }

            fn repaired(&self, _: Self, $valid: ValidRange) -> (Self, String) {
                let stand_in = <[f32; $len]>::from(*self).map(|number| number.repaired(0.0, $range).0);
                (stand_in.into(), format!($rule, $range.start(), $range.end()))
            }

            fn has_finite_numbers(&self) -> bool {
                <[f32; $len]>::from(*self).iter().all(Field::has_finite_numbers)
            }

            fn to_json(&self) -> Value {
                <[f32; $len]>::from(*self).iter().map(Field::to_json).collect()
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
    const IS_TEXT: bool = T::IS_TEXT;

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        super::schema::or_null(T::schema(generator))
    }

    fn number(&self, index: usize) -> f32 {
        self.as_ref().map_or(0.0, |field| field.number(index))
    }

    fn set_number(&mut self, index: usize, value: f32, valid: ValidRange) {
        self.get_or_insert_default().set_number(index, value, valid);
    }

    fn is_in_range(&self, valid: ValidRange) -> bool {
        self.as_ref().is_none_or(|field| field.is_in_range(valid))
    }

    fn repaired(&self, _: Self, valid: ValidRange) -> (Self, String) {
        let (stand_in, rule) = self.as_ref().map(|field| field.repaired(T::default(), valid)).unzip();
        (stand_in, rule.unwrap_or_default())
    }

    fn has_finite_numbers(&self) -> bool {
        self.iter().all(Field::has_finite_numbers)
    }

    fn to_json(&self) -> Value {
        self.as_ref().map(Field::to_json).unwrap_or_default()
    }

    fn heap_bytes(&self) -> usize {
        self.as_ref().map_or(0, Field::heap_bytes)
    }
}

impl<T: Field + Default> Field for std::sync::Arc<[T]> {
    const IS_TEXT: bool = T::IS_TEXT;

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "array", "items": T::schema(generator)})
    }

    fn is_in_range(&self, valid: ValidRange) -> bool {
        self.iter().all(|item| item.is_in_range(valid.clone()))
    }

    fn repaired(&self, _: Self, valid: ValidRange) -> (Self, String) {
        let (mut items, mut rule) = (self.to_vec(), String::new());
        for item in items.iter_mut().filter(|item| !item.is_in_range(valid.clone())) {
            (*item, rule) = item.repaired(T::default(), valid.clone());
        }
        (items.into(), rule)
    }

    fn has_finite_numbers(&self) -> bool {
        self.iter().all(Field::has_finite_numbers)
    }

    fn to_json(&self) -> Value {
        self.iter().map(Field::to_json).collect()
    }

    fn heap_bytes(&self) -> usize {
        self.iter().map(|item| size_of::<T>() + item.heap_bytes()).sum()
    }
}

/// To a clip it is 0 or 1, and on above a half.
impl Field for bool {
    derived_schema!();

    const CHANNELS: &[&str] = &[""];

    fn number(&self, _: usize) -> f32 {
        f32::from(*self)
    }

    fn set_number(&mut self, _: usize, value: f32, _: ValidRange) {
        *self = value > 0.5;
    }
}

impl Field for SmolStr {
    derived_schema!();

    const IS_TEXT: bool = true;

    #[inline]
    fn is_in_range(&self, _: ValidRange) -> bool {
        self.len() <= MAX_TEXT
    }

    fn repaired(&self, _: Self, _: ValidRange) -> (Self, String) {
        (self.chars().take(1000).collect(), "must be at most 1 MB of text".into())
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        if self.is_heap_allocated() { self.len() } else { 0 }
    }
}

impl Field for Args {
    derived_schema!();

    const IS_TEXT: bool = true;

    fn heap_bytes(&self) -> usize {
        self.iter().map(|(name, value)| json_entry_size(name, value)).sum()
    }
}

impl Field for String {
    derived_schema!();

    const IS_TEXT: bool = true;

    fn is_in_range(&self, _: ValidRange) -> bool {
        self.len() <= MAX_TEXT
    }

    fn repaired(&self, _: Self, valid: ValidRange) -> (Self, String) {
        let (stand_in, rule) = SmolStr::new(self).repaired(SmolStr::default(), valid);
        (stand_in.into(), rule)
    }

    fn heap_bytes(&self) -> usize {
        self.len()
    }
}

/// About how many bytes a JSON value holds beyond its own size.
pub fn json_heap_size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(|item| size_of::<Value>() + json_heap_size(item)).sum(),
        Value::Object(fields) => fields.iter().map(|(key, value)| json_entry_size(key, value)).sum(),
        Value::Null | Value::Bool(_) | Value::Number(_) => 0,
    }
}

/// About how many bytes a key and its value add to a JSON object.
pub fn json_entry_size(key: &str, value: &Value) -> usize {
    /// What a map spends on each entry, beside the contents of its key and value.
    const ENTRY_SIZE: usize = size_of::<String>() + size_of::<Value>() + 2 * size_of::<usize>();
    ENTRY_SIZE + key.len() + json_heap_size(value)
}
