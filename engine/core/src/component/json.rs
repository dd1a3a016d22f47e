//! Reading components from scene files, and writing them.

use std::any::Any;
use std::sync::Arc;

use serde::de::{DeserializeSeed, Error as _, MapAccess, Visitor};
use serde::ser::{Error as _, SerializeMap};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{AnyComponent, Component, ComponentMask, ComponentType, RawJson, expected, has_variable};
use crate::UiError;
use crate::model::{Expressions, SizeUnit, UINode};

/// Writes the fields that differ from their defaults, and those that must be kept all the same.
pub fn serialize<S: Serializer>(component: &dyn AnyComponent, serializer: S) -> Result<S::Ok, S::Error> {
    if let Some(raw) = component.raw_json() {
        return raw.updated(component).serialize(serializer);
    }
    if let Some(entries) = entries(component) {
        return entries.serialize(serializer);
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
        if component.specified().unit(index).is_some() || component.specified().variable(index).is_some() {
            map.serialize_entry(key, &component.written_value(index))?;
        } else {
            map.serialize_entry(key, field.as_serialize())?;
        }
    }
    map.end()
}

impl Serialize for dyn AnyComponent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(self, serializer)
    }
}

/// Reads a component whose type is known.
pub fn deserialize<'de, T: Component, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut component = T::default();
    read_into(&mut component, deserializer)?;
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

fn read_into<'de, D: Deserializer<'de>>(component: &mut dyn AnyComponent, deserializer: D) -> Result<(), D::Error> {
    if let Some(entries) = entries_mut(component) {
        *entries = Expressions::deserialize(deserializer)?;
    } else if component.raw_json().is_some() {
        RawJson::new(component.component_type(), Value::deserialize(deserializer)?).give_to(component);
    } else {
        deserializer.deserialize_map(Fields(component))?;
    }
    Ok(())
}

/// The expressions of a component that is a [map](ComponentType::is_map).
pub(super) fn entries(component: &dyn AnyComponent) -> Option<&Expressions> {
    component.component_type().is_map().then(|| (component.field_at(0) as &dyn Any).downcast_ref())?
}

pub(super) fn entries_mut(component: &mut dyn AnyComponent) -> Option<&mut Expressions> {
    component.component_type().is_map().then(|| (component.field_at_mut(0) as &mut dyn Any).downcast_mut())?
}

pub(super) fn field(component: &dyn AnyComponent, key: &str) -> Result<Value, UiError> {
    let kind = component.component_type();
    match entries(component).filter(|_| key != kind.fields[0].key) {
        Some(entries) => Ok(entries.get(key).map(|expression| expression.as_str()).into()),
        None => Ok(component.value_at(kind.field_index(key)?)),
    }
}

pub(super) fn set_field(component: &mut dyn AnyComponent, key: &str, value: &Value) -> Result<(), UiError> {
    let kind = component.component_type();
    let outcome = match entries_mut(component).filter(|_| key != kind.fields[0].key) {
        Some(entries) => Expressions::read_one(key, value).map(|expression| entries.insert(key.into(), expression)),
        None => read_field(component, kind.field_index(key)?, value),
    };
    outcome.map_err(|cause| UiError::Field(format!("{}.{key}: {}", kind.name, in_plain_words(cause))))
}

/// Whether a field may be written with a `var()`. Text may not, since a player may have written it. The names of assets may.
pub(super) fn takes_variables(component: &dyn AnyComponent, index: usize) -> bool {
    let kind = component.component_type();
    let names_asset = || kind.is_standard() && matches!(kind.fields[index].key, "font" | "image" | "shader" | "clip");
    !component.field_at(index).is_text() || kind.mask == ComponentMask::SOUND || names_asset()
}

/// A field that is written with a `var()` keeps its value until that is [worked out](AnyComponent::compute).
fn read_field(component: &mut dyn AnyComponent, index: usize, value: &Value) -> serde_json::Result<()> {
    if has_variable(value) && takes_variables(component, index) {
        component.specified_mut().set_variable(index, value.clone());
        return Ok(());
    }
    read_literal(component, index, value)
}

pub(super) fn read_literal(component: &mut dyn AnyComponent, index: usize, value: &Value) -> serde_json::Result<()> {
    let is_size = || component.component_type().mask == ComponentMask::NODE && UINode::SIZES.contains(&index);
    let mut unit = None;
    if let Some(text) = value.as_str().filter(|_| is_size()) {
        let size =
            SizeUnit::parse(text).ok_or_else(|| expected(r#"a number, or a size such as "40px" or "10%""#, value))?;
        component.field_at_mut(index).assign(&size.0);
        unit = Some(size.1);
    } else {
        component.read_json(index, value)?;
    }
    component.specified_mut().insert_with_unit(index, unit);
    Ok(())
}

struct Fields<'a>(&'a mut dyn AnyComponent);

impl<'de> Visitor<'de> for Fields<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "an object with the fields of a {}", self.0.component_type().name)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(index) = map.next_key_seed(FieldName(self.0.component_type()))? {
            map.next_value_seed(FieldValue(self.0, index))?;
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
struct FieldValue<'a>(&'a mut dyn AnyComponent, usize);

impl<'de> DeserializeSeed<'de> for FieldValue<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let value = Value::deserialize(deserializer)?;
        read_field(self.0, self.1, &value).map_err(|fault| D::Error::custom(in_plain_words(fault)))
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
