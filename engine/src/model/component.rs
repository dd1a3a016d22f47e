//! One declaration per field gives a component its default, file name, setter, valid range and cost to change.

use serde_json::Value;

bitflags::bitflags! {
    /// The work that an edit calls for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Change: u8 {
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
        /// Bring a widget's parts and shown text up to date.
        const WIDGET = 1 << 6;
    }
}

pub trait Component:
    Clone + Default + PartialEq + serde::Serialize + serde::de::DeserializeOwned + Send + Sync + 'static
{
    /// In a scene file.
    const NAME: &str;
    /// Each field's name in a scene file, and the suffixes of its numbers.
    const CHANNELS: &[(&str, &[&str])];

    /// A number, by its indices in [`CHANNELS`](Self::CHANNELS).
    fn number(&self, field: usize, channel: usize) -> f32;

    fn set_number(&mut self, field: usize, channel: usize, value: f32);
    /// A field, by its name in a scene file.
    fn field(&self, key: &str) -> Result<Value, String>;

    fn set_field(&mut self, key: &str, value: &Value) -> Result<(), String>;

    fn specified_mut(&mut self) -> &mut super::Specified;

    /// Whether a field was set, even if to its default.
    fn is_specified(&self, field: usize) -> bool;

    fn is_same_field(&self, other: &Self, field: usize) -> bool;

    fn copy_field(&mut self, from: &Self, field: usize);

    /// Takes the fields that are set in `over`, and keeps the rest.
    fn overlay(&mut self, over: &Self);

    /// What replacing `self` with `new` calls for.
    fn changes(&self, new: &Self) -> Change;

    fn is_valid(&self) -> bool;

    /// The bytes that its texts and lists hold beyond its own size.
    fn heap_size(&self) -> usize;

    /// Moves each invalid field to the nearest valid value, and describes it to `report`.
    fn repair(&mut self, report: &mut dyn FnMut(String));

    /// What the file said, for a component that keeps that.
    fn given(&self) -> Option<&super::Given> {
        None
    }
}

/// Each field is `name "fileName": Type = default [, in RANGE] [, from SetterArgument] [, read reader] [=> CHANGE];`.
///
/// A component whose name other engines use too is declared as `Name keeps given`: see [`Given`](super::Given).
macro_rules! component {
    ($(#[$meta:meta])* $name:ident $(keeps $given:ident)? { $(
        $(#[doc = $doc:literal])+
        $field:ident $key:literal: $type:ty = $default:expr
        $(, in $valid:ident)? $(, from $argument:ty)? $(, read $reader:ident)? $(=> $($change:ident)|+)?;
    )+ }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $doc])+ #[doc = concat!("\n\nDefault: `", stringify!($default), "`.")] pub $field: $type,)+
            $(#[doc(hidden)] pub $given: $crate::model::Given,)?
            #[doc(hidden)]
            pub specified: $crate::model::Specified,
        }

        impl $name {
            /// The fields' names in a scene file.
            pub const FIELDS: &[&str] = &[$($key),+];

            $(
                #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
                #[must_use]
                pub fn $field(mut self, value: component!(@first $($argument,)? $type)) -> Self {
                    self.$field = value.into();
                    self.specified.insert(component!(@index $name $key));
                    self
                }
            )+
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                Self { $($field: $default,)+ $($given: Default::default(),)? specified: Default::default() }
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                use $crate::model::{field::*, schema};
                schema::object([$(
                    ($key, schema::field::<$type>(generator, concat!($($doc),+), $default, component!(@first_value $($valid,)? ANY)))
                ),+])
            }
        }

        impl $crate::model::Component for $name {
            const NAME: &str = stringify!($name);
            const CHANNELS: &[(&str, &[&str])] = &[$(($key, <$type as $crate::model::Field>::CHANNELS)),+];

            fn number(&self, field: usize, channel: usize) -> f32 {
                let mut indices = 0..;
                $(if indices.next() == Some(field) {
                    return $crate::model::Field::channel(&self.$field, channel);
                })+
                0.0
            }

            fn set_number(&mut self, field: usize, channel: usize, value: f32) {
                use $crate::model::field::*;
                let mut indices = 0..;
                $(if indices.next() == Some(field) {
                    self.$field.set_channel(channel, value, component!(@first_value $($valid,)? ANY));
                })+
                self.specified.insert(field);
            }

            fn specified_mut(&mut self) -> &mut $crate::model::Specified {
                &mut self.specified
            }

            fn is_specified(&self, field: usize) -> bool {
                self.specified.contains(field) || !self.is_same_field(&Self::default(), field)
            }

            fn is_same_field(&self, other: &Self, field: usize) -> bool {
                true $(&& (field != component!(@index $name $key) || self.$field == other.$field))+
            }

            fn copy_field(&mut self, from: &Self, field: usize) {
                $(if field == component!(@index $name $key) {
                    self.$field.clone_from(&from.$field);
                })+
            }

            fn overlay(&mut self, over: &Self) {
                let default = Self::default();
                $(if over.specified.contains(component!(@index $name $key)) || over.$field != default.$field {
                    self.$field.clone_from(&over.$field);
                    self.specified.insert(component!(@index $name $key));
                })+
                $(self.$given = self.$given.overlaid::<Self>(&over.$given);)?
            }

            fn field(&self, key: &str) -> Result<serde_json::Value, String> {
                match key {
                    $($key => Ok($crate::model::Field::to_value(&self.$field)),)+
                    _ => Err($crate::model::component::unknown_field(stringify!($name), key, Self::FIELDS)),
                }
            }

            fn set_field(&mut self, key: &str, value: &serde_json::Value) -> Result<(), String> {
                use $crate::model::field::*;
                let fault = |cause| format!("{}.{key}: {}", stringify!($name), in_plain_words(cause));
                match key {
                    $($key => {
                        self.$field = component!(@first_value $($reader,)? read_plainly)(value).map_err(fault)?;
                        self.specified.insert(component!(@index $name $key));
                    })+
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
                use $crate::model::field::*;
                true $(& self.$field.is_within(component!(@first_value $($valid,)? ANY)))+
            }

            #[inline]
            fn heap_size(&self) -> usize {
                0 $(+ $crate::model::Field::heap_size(&self.$field))+ $(+ self.$given.heap_size())?
            }

            fn repair(&mut self, report: &mut dyn FnMut(String)) {
                use $crate::model::field::*;
                $(if !self.$field.is_within(component!(@first_value $($valid,)? ANY)) {
                    let (stand_in, rule) = self.$field.repaired($default, component!(@first_value $($valid,)? ANY));
                    report(format!("{}.{} {rule}", stringify!($name), $key));
                    self.$field = stand_in;
                })+
            }

            $(fn given(&self) -> Option<&$crate::model::Given> {
                Some(&self.$given)
            })?
        }

        component!(@serde $name [$($given)?] $($field $key)+);
    };
    (@serde $name:ident [$given:ident] $($field:ident $key:literal)+) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.$given.updated(self, self.specified).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $given = $crate::model::Given::new::<Self>(serde_json::Value::deserialize(deserializer)?);
                Ok(Self { $given: $given.clone(), ..$given.understood() })
            }
        }
    };
    (@serde $name:ident [] $($field:ident $key:literal)+) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::{Error, SerializeMap};
                let default = Self::default();
                let is_written = [$(self.$field != default.$field || self.specified.is_saved(component!(@index $name $key))),+];
                let mut map = serializer.serialize_map(Some(is_written.iter().filter(|is_written| **is_written).count()))?;
                $(if !$crate::model::Field::is_finite(&self.$field) {
                    return Err(S::Error::custom(concat!(stringify!($name), ".", $key, " is not a finite number")));
                } else if is_written[component!(@index $name $key)] {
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
                        let mut component = $name::default();
                        while let Some(key) = map.next_key_seed($crate::model::component::FieldName {
                            component: stringify!($name),
                            known: $name::FIELDS,
                        })? {
                            match key {
                                $($key => {
                                    component.$field = map.next_value::<$crate::model::field::Read<_>>()?.0;
                                    component.specified.insert(component!(@index $name $key));
                                })+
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
    (@index $name:ident $key:literal) => { const { $crate::model::component::field_index($name::FIELDS, $key) } };
    (@first $first:ty $(, $rest:ty)?) => { $first };
    (@first_value $first:ident $(, $rest:ident)?) => { $first };
}
pub(crate) use component;

/// Where `key` is among a component's `fields`. For constants: a key that is not there fails to compile.
pub(crate) const fn field_index(fields: &[&str], key: &str) -> usize {
    let mut index = 0;
    while !fields[index].eq_ignore_ascii_case(key) {
        index += 1;
    }
    index
}

pub(crate) fn unknown_field(component: &str, name: &str, known: &[&str]) -> String {
    /// What CSS and other engines call them.
    const ELSEWHERE: &[(&str, &str)] = &[
        ("width", "w"),
        ("height", "h"),
        ("left", "x"),
        ("top", "y"),
        ("label", "text"),
        ("src", "image"),
        ("alpha", "opacity"),
        ("background", "color"),
    ];
    let meant =
        ELSEWHERE.iter().find(|(other, ours)| *other == name && known.contains(ours)).map_or(name, |(_, ours)| ours);
    format!("{component} has no field {name:?}{}", super::did_you_mean(meant, known.iter().copied()))
}

/// Reads a field's name. A misspelt one is refused, since going on would silently misread the file.
pub(crate) struct FieldName {
    pub component: &'static str,
    pub known: &'static [&'static str],
}

impl<'de> serde::de::DeserializeSeed<'de> for FieldName {
    type Value = &'static str;

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl serde::de::Visitor<'_> for FieldName {
    type Value = &'static str;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a field name")
    }

    fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<Self::Value, E> {
        let found = self.known.iter().copied().find(|known| *known == name);
        found.ok_or_else(|| E::custom(unknown_field(self.component, name, self.known)))
    }
}

/// Lets a component be a field of another.
macro_rules! nested {
    ($name:ident) => {
        impl $crate::model::Field for $name {
            fn is_within(&self, _: $crate::model::field::Valid) -> bool {
                $crate::model::Component::is_valid(self)
            }

            fn heap_size(&self) -> usize {
                $crate::model::Component::heap_size(self)
            }

            fn repaired(&self, _: Self, _: $crate::model::field::Valid) -> (Self, String) {
                let (mut stand_in, mut rule) = (self.clone(), String::new());
                $crate::model::Component::repair(&mut stand_in, &mut |fault| rule = format!("is invalid: {fault}"));
                (stand_in, rule)
            }
        }
    };
}

pub(crate) use nested;
