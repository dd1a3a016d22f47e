//! One declaration per field gives a component its default, file name, setter, valid range and cost to change.

use std::ops::RangeInclusive;

use serde_json::Value;
use smol_str::SmolStr;

use super::{Anchor, Color, Fit, Kind, TextAlign, TextVAlign};

bitflags::bitflags! {
    /// The work that an edit calls for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Change: u8 {
        /// Shape the label again, then measure.
        const TEXT = 1;
        /// Measure the box and break its lines, then position and paint.
        const LAYOUT = 1 << 1;
        /// Position the box, and what follows it.
        const POSITION = 1 << 2;
        /// Write the quads again.
        const PAINT = 1 << 3;
        /// Find the element's place in paint order.
        const ORDER = 1 << 4;
        /// Update the tree's indices and links, or decide which screens show.
        const STRUCTURE = 1 << 5;
    }
}

pub(crate) trait Component: Clone + PartialEq {
    /// A field, by its name in a scene file.
    fn field(&self, key: &str) -> Result<Value, String>;

    fn set_field(&mut self, key: &str, value: &Value) -> Result<(), String>;

    /// What replacing `self` with `new` calls for.
    fn changes(&self, new: &Self) -> Change;

    fn is_valid(&self) -> bool;

    /// Moves each invalid field to the nearest valid value, and describes it to `report`.
    fn repair(&mut self, report: &mut dyn FnMut(String));
}

pub(crate) const ANY: RangeInclusive<f32> = -1e7..=1e7;
pub(crate) const POSITIVE: RangeInclusive<f32> = 0.0..=1e7;
pub(crate) const UNIT: RangeInclusive<f32> = 0.0..=1.0;
pub(crate) const WEIGHT: RangeInclusive<f32> = 1.0..=1000.0;

pub(crate) trait Field: Sized + serde::Serialize {
    fn is_within(&self, _valid: RangeInclusive<f32>) -> bool {
        true
    }

    /// For a value that is not within `valid`: a stand-in, and the rule that it broke.
    fn repaired(&self, default: Self, _valid: RangeInclusive<f32>) -> (Self, String) {
        (default, String::new())
    }

    /// JSON has no way to write NaN or infinity.
    fn is_finite(&self) -> bool {
        true
    }

    fn to_value(&self) -> Value {
        serde_json::json!(self)
    }
}

impl Field for f32 {
    #[inline]
    fn is_within(&self, valid: RangeInclusive<f32>) -> bool {
        (self >= valid.start()) & (self <= valid.end())
    }

    fn repaired(&self, default: Self, valid: RangeInclusive<f32>) -> (Self, String) {
        let (low, high) = valid.into_inner();
        (
            if self.is_finite() { self.clamp(low, high) } else { default },
            format!("must be a number from {low} to {high}"),
        )
    }

    fn is_finite(&self) -> bool {
        f32::is_finite(*self)
    }

    /// By way of its digits, so that 0.1 does not widen to 0.10000000149.
    fn to_value(&self) -> Value {
        if self.fract() == 0.0 { (*self as i64).into() } else { self.to_string().parse::<f64>().ok().into() }
    }
}

impl Field for Color {
    #[inline]
    fn is_within(&self, _: RangeInclusive<f32>) -> bool {
        self.r.is_within(UNIT) & self.g.is_within(UNIT) & self.b.is_within(UNIT)
    }

    fn repaired(&self, _: Self, _: RangeInclusive<f32>) -> (Self, String) {
        let stand_in = <[f32; 3]>::from(*self).map(|channel| channel.repaired(0.0, UNIT).0);
        (stand_in.into(), "must have channels from 0 to 1; for 0 to 255, write \"rgb(r, g, b)\"".into())
    }

    fn is_finite(&self) -> bool {
        <[f32; 3]>::from(*self).iter().all(|channel| channel.is_finite())
    }

    fn to_value(&self) -> Value {
        <[f32; 3]>::from(*self).iter().map(Field::to_value).collect()
    }
}

impl Field for bool {}
impl Field for SmolStr {}
impl Field for Kind {}
impl Field for Anchor {}
impl Field for Fit {}
impl Field for TextAlign {}
impl Field for TextVAlign {}

/// Each field is `name "fileName": Type = default [, in RANGE] [, from SetterArgument] [=> CHANGE];`.
macro_rules! component {
    ($(#[$meta:meta])* $name:ident { $(
        $(#[doc = $doc:literal])+
        $field:ident $key:literal: $type:ty = $default:expr
        $(, in $valid:ident)? $(, from $argument:ty)? $(=> $($change:ident)|+)?;
    )+ }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $doc])+ #[doc = concat!("\n\nDefault: `", stringify!($default), "`.")] pub $field: $type,)+
        }

        impl $name {
            /// The fields' names in a scene file.
            pub const FIELDS: &[&str] = &[$($key),+];

            $(
                #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
                #[must_use]
                pub fn $field(mut self, value: component!(@first $($argument,)? $type)) -> Self {
                    self.$field = value.into();
                    self
                }
            )+
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                use $crate::model::{component::*, schema};
                schema::object([$(
                    ($key, schema::field::<$type>(generator, concat!($($doc),+), $default, component!(@first_value $($valid,)? ANY)))
                ),+])
            }
        }

        impl $crate::model::Component for $name {
            fn field(&self, key: &str) -> Result<serde_json::Value, String> {
                match key {
                    $($key => Ok($crate::model::component::Field::to_value(&self.$field)),)+
                    _ => Err($crate::model::component::unknown_field(stringify!($name), key, Self::FIELDS)),
                }
            }

            fn set_field(&mut self, key: &str, value: &serde_json::Value) -> Result<(), String> {
                let fault = |cause| format!("{}.{key}: {cause}", stringify!($name));
                match key {
                    $($key => self.$field = serde::Deserialize::deserialize(value).map_err(fault)?,)+
                    _ => return Err($crate::model::component::unknown_field(stringify!($name), key, Self::FIELDS)),
                }
                Ok(())
            }

            #[allow(unused_mut, unused_variables, reason = "not every component lists changes")]
            #[inline]
            fn changes(&self, new: &Self) -> $crate::model::Change {
                let mut changes = $crate::model::Change::empty();
                $($(if self.$field != new.$field {
                    changes |= $($crate::model::Change::$change)|+;
                })?)+
                changes
            }

            #[inline]
            fn is_valid(&self) -> bool {
                use $crate::model::component::*;
                true $(& self.$field.is_within(component!(@first_value $($valid,)? ANY)))+
            }

            fn repair(&mut self, report: &mut dyn FnMut(String)) {
                use $crate::model::component::*;
                $(if !self.$field.is_within(component!(@first_value $($valid,)? ANY)) {
                    let (stand_in, rule) = self.$field.repaired($default, component!(@first_value $($valid,)? ANY));
                    report(format!("{}.{} {rule}", stringify!($name), $key));
                    self.$field = stand_in;
                })+
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::{Error, SerializeMap};
                let default = Self::default();
                let mut map = serializer.serialize_map(Some(0 $(+ usize::from(self.$field != default.$field))+))?;
                $(if !$crate::model::component::Field::is_finite(&self.$field) {
                    return Err(S::Error::custom(concat!(stringify!($name), ".", $key, " is not a finite number")));
                } else if self.$field != default.$field {
                    map.serialize_entry($key, &self.$field)?;
                })+
                map.end()
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Fields;

                impl<'de> serde::de::Visitor<'de> for Fields {
                    type Value = $name;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                        formatter.write_str(concat!("an object with the fields of a ", stringify!($name)))
                    }

                    fn visit_map<M: serde::de::MapAccess<'de>>(self, mut map: M) -> Result<$name, M::Error> {
                        let (mut component, mut seen) = ($name::default(), 0);
                        while let Some(key) = map.next_key_seed($crate::model::component::FieldName {
                            component: stringify!($name),
                            known: $name::FIELDS,
                            seen: &mut seen,
                        })? {
                            match key {
                                $($key => component.$field = map.next_value()?,)+
                                _ => unreachable!("FieldName gives only known names"),
                            }
                        }
                        Ok(component)
                    }
                }

                deserializer.deserialize_map(Fields)
            }
        }
    };
    (@first $first:ty $(, $rest:ty)?) => { $first };
    (@first_value $first:ident $(, $rest:ident)?) => { $first };
}
pub(crate) use component;

pub(crate) fn unknown_field(component: &str, name: &str, known: &[&str]) -> String {
    format!("{component} has no field {name:?}{}", super::did_you_mean(name, known.iter().copied()))
}

/// Reads a field's name. A misspelt or repeated one is refused, since going on would silently misread the file.
pub(crate) struct FieldName<'a> {
    pub component: &'static str,
    pub known: &'static [&'static str],
    /// One bit for each of `known`.
    pub seen: &'a mut u128,
}

impl<'de> serde::de::DeserializeSeed<'de> for FieldName<'_> {
    type Value = &'static str;

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl serde::de::Visitor<'_> for FieldName<'_> {
    type Value = &'static str;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a field name")
    }

    fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<Self::Value, E> {
        let Some(index) = self.known.iter().position(|known| *known == name) else {
            return Err(E::custom(unknown_field(self.component, name, self.known)));
        };
        if *self.seen & (1 << index) != 0 {
            return Err(E::custom(format_args!("{}.{name} is given twice", self.component)));
        }
        *self.seen |= 1 << index;
        Ok(self.known[index])
    }
}
