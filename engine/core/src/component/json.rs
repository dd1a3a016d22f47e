//! Reading components from scene files, and writing them.

use std::sync::Arc;

use serde::de::{DeserializeSeed, Error as _, MapAccess, Visitor};
use serde::ser::{Error as _, SerializeMap};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{AnyComponent, Component, ComponentType, RawJson};

/// Writes the fields that differ from their defaults, and those that must be kept all the same.
pub fn serialize<S: Serializer>(component: &dyn AnyComponent, serializer: S) -> Result<S::Ok, S::Error> {
    if let Some(raw) = component.raw_json() {
        return raw.updated(component).serialize(serializer);
    }
    let kind = component.component_type();
    let is_written = |index: &usize| {
        component.specified().is_saved(*index) || !component.field_at(*index).equals(kind.defaults().field_at(*index))
    };
    let written: smallvec::SmallVec<[usize; 16]> = (0..kind.fields.len()).filter(is_written).collect();
    let mut map = serializer.serialize_map(Some(written.len()))?;
    for index in written {
        let (key, field) = (kind.fields[index].key, component.field_at(index));
        if !field.is_finite() {
            return Err(S::Error::custom(format_args!("{}.{key} is not a finite number", kind.name)));
        }
        map.serialize_entry(key, field.as_serialize())?;
    }
    map.end()
}

impl Serialize for dyn AnyComponent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(self, serializer)
    }
}

/// Reads a component whose type is known, with no JSON value in between.
pub fn deserialize<'de, T: Component, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut component = T::default();
    read_into(Typed(&mut component), deserializer)?;
    Ok(component)
}

/// Reads a component of this type.
impl<'de> DeserializeSeed<'de> for &ComponentType {
    type Value = Arc<dyn AnyComponent>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        let mut component = self.defaults().to_shared();
        read_into(<dyn AnyComponent>::make_mut(&mut component), deserializer)?;
        Ok(component)
    }
}

/// A component that is being read.
trait Destination {
    fn component(&mut self) -> &mut dyn AnyComponent;

    fn read<'de, D: Deserializer<'de>>(&mut self, index: usize, from: D) -> Result<(), D::Error>;
}

struct Typed<'a, T>(&'a mut T);

impl<T: Component> Destination for Typed<'_, T> {
    fn component(&mut self) -> &mut dyn AnyComponent {
        self.0
    }

    fn read<'de, D: Deserializer<'de>>(&mut self, index: usize, from: D) -> Result<(), D::Error> {
        self.0.read_field(index, from)
    }
}

impl Destination for &mut dyn AnyComponent {
    fn component(&mut self) -> &mut dyn AnyComponent {
        *self
    }

    fn read<'de, D: Deserializer<'de>>(&mut self, index: usize, from: D) -> Result<(), D::Error> {
        self.read_json(index, &Value::deserialize(from)?).map_err(|fault| D::Error::custom(in_plain_words(fault)))
    }
}

fn read_into<'de, D: Deserializer<'de>>(mut destination: impl Destination, deserializer: D) -> Result<(), D::Error> {
    let component = destination.component();
    let kind = component.component_type();
    if component.raw_json().is_none() {
        return deserializer.deserialize_map(Fields(kind, destination));
    }
    RawJson::new(kind, Value::deserialize(deserializer)?).give_to(component);
    Ok(())
}

struct Fields<T>(&'static ComponentType, T);

impl<'de, T: Destination> Visitor<'de> for Fields<T> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "an object with the fields of a {}", self.0.name)
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<(), M::Error> {
        while let Some(index) = map.next_key_seed(FieldName(self.0))? {
            map.next_value_seed(FieldValue(&mut self.1, index))?;
            self.1.component().specified_mut().insert(index);
        }
        Ok(())
    }
}

/// Reads a field's name, as its index. A misspelt one is refused, since going on would silently misread the file.
struct FieldName(&'static ComponentType);

impl<'de> DeserializeSeed<'de> for FieldName {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for FieldName {
    type Value = usize;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a field name")
    }

    fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<usize, E> {
        self.0.field_index(name).map_err(E::custom)
    }
}

/// Reads the field at an index. A fault that arises in here is given the position of the field's value.
struct FieldValue<'a, T>(&'a mut T, usize);

impl<'de, T: Destination> DeserializeSeed<'de> for FieldValue<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.read(self.1, deserializer)
    }
}

/// serde's message, in JSON's words and without the names of Rust's types.
pub fn in_plain_words(fault: impl ToString) -> String {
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
