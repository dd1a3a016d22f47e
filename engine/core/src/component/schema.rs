//! The JSON Schema of components, from which the inspector and the typings for scripts are made.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value};

use super::json::takes_variables;
use super::ranges::ANY;
use super::{AnyField, Component, ComponentType, Field, FieldInfo};
use crate::geometry::Insets;
use crate::model::{Color, Ease, GroupLook, Rgba, StateLook, Stop, UINode};
use crate::{Components, Prop};

/// The schema of any [`Field`], for `#[schemars(schema_with)]`.
pub fn schema_of<T: Field>(generator: &mut SchemaGenerator) -> Schema {
    T::schema(generator)
}

pub(super) fn of_keyword_or_record<T: Field>(generator: &mut SchemaGenerator) -> Schema {
    match T::record_type() {
        Some(kind) => definition(generator, kind.name, |generator| kind.schema(generator)),
        None if T::WORDS.is_empty() => json_schema!({}),
        None => definition(generator, T::TYPE_NAME, |_| json_schema!({"enum": T::WORDS})),
    }
}

pub(super) fn or_null(mut schema: Schema) -> Schema {
    match schema.get("type").cloned() {
        Some(kind @ Value::String(_)) => {
            schema.insert("type".into(), Value::Array(vec![kind, "null".into()]));
            schema
        }
        _ => json_schema!({"anyOf": [schema, {"type": "null"}]}),
    }
}

/// A reference to the definition `name`, which is added if it is missing. A game's type may have the name of another
/// type, and then gets a number after it.
fn definition(
    generator: &mut SchemaGenerator,
    name: &str,
    make: impl FnOnce(&mut SchemaGenerator) -> Schema,
) -> Schema {
    let schema = Value::from(make(generator));
    let (mut free, mut number) = (name.to_owned(), 1);
    while generator.definitions().get(&free).is_some_and(|known| *known != schema) {
        number += 1;
        free = format!("{name}{number}");
    }
    let reference = Schema::new_ref(format!("#{}/{free}", generator.settings().definitions_path));
    generator.definitions_mut().insert(free, schema);
    reference
}

impl ComponentType {
    /// The JSON Schema of its fields. What they refer to is added to the generator's definitions.
    pub fn schema(&self, generator: &mut SchemaGenerator) -> Schema {
        if self.is_map() {
            return self.defaults().field_at(0).json_schema(generator);
        }
        let fields = self.fields.iter().enumerate();
        object(fields.map(|(index, info)| (info.key, field(generator, info, self.defaults().field_at(index)))))
    }
}

/// Lets the fields of the components and records among a schema's `definitions` be written as files may write them: with a
/// `var()`, and sizes with a unit.
pub fn allow_variables_and_units(definitions: &mut Map<String, Value>) {
    let records = [StateLook::registered(), GroupLook::registered()];
    for kind in ComponentType::all().iter().copied().chain(records) {
        for (index, info) in
            kind.fields.iter().enumerate().filter(|(index, _)| takes_variables(&**kind.defaults(), *index))
        {
            let Some(field) = definitions.get_mut(kind.name).and_then(|it| it.get_mut("properties")?.get_mut(info.key))
            else {
                continue;
            };
            let is_size = kind == UINode::registered() && UINode::SIZES.contains(&index);
            let pattern = if is_size { r"^(var\(--.+\)|[0-9.eE+-]+ ?(px|%))$" } else { r"^var\(--.+\)$" };
            let text = serde_json::json!({"type": "string", "pattern": pattern});
            let (description, default) = (field["description"].clone(), field["default"].clone());
            *field = serde_json::json!({"description": description, "default": default, "anyOf": [field.take(), text]});
        }
    }
}

fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Schema)>) -> Schema {
    let properties: Map<_, _> = fields.into_iter().map(|(key, field)| (key.into(), field.into())).collect();
    json_schema!({"type": "object", "properties": properties, "additionalProperties": false})
}

fn field(generator: &mut SchemaGenerator, info: &FieldInfo, default: &dyn AnyField) -> Schema {
    let mut schema = default.json_schema(generator);
    schema.remove("format");
    // A vector in the world may leave its z out, and some may be one number.
    if info.channels == <[f32; 3]>::CHANNELS {
        schema = json_schema!({"anyOf": [{"type": "number"}, numbers(2, 4)]});
    }
    schema.insert("description".into(), info.doc.trim().into());
    schema.insert("default".into(), default.to_value());
    for (key, limit, widest) in [("minimum", info.range.start(), ANY.start()), ("maximum", info.range.end(), ANY.end())]
    {
        if limit != widest {
            schema.insert(key.into(), limit.to_value());
        }
    }
    schema
}

impl JsonSchema for Components {
    fn schema_name() -> Cow<'static, str> {
        "Components".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut properties = Map::new();
        for kind in ComponentType::all() {
            let mut schema = or_null(definition(generator, kind.name, |generator| kind.schema(generator)));
            schema.insert("description".into(), kind.summary().into());
            properties.insert(kind.name.into(), schema.into());
        }
        json_schema!({
            "description": "The components of an element, by name.",
            "type": "object",
            "properties": properties,
            "additionalProperties": true,
        })
    }
}

macro_rules! schemas {
    ($($type:ident => |$generator:pat_param| $schema:tt,)+) => {$(
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )+};
}

fn numbers(least: u8, most: u8) -> Schema {
    json_schema!({"type": "array", "items": {"type": "number"}, "minItems": least, "maxItems": most})
}

schemas! {
    Color => |_| {"anyOf": [
        {"type": "string", "format": "color"},
        {"type": "array", "items": {"type": "number", "minimum": 0, "maximum": 1}, "minItems": 3, "maxItems": 4},
    ]},
    Rgba => |generator| {"allOf": [generator.subschema_for::<Color>()]},
    Insets => |_| {"anyOf": [{"type": "number"}, numbers(1, 4)]},
    Ease => |_| {"anyOf": [{"enum": Ease::NAMES}, numbers(4, 4)]},
    // A script may define components of its own, so any path is allowed beside those that are known.
    Prop => |_| {"anyOf": [
        {"enum": Prop::all().map(|prop| prop.to_string()).collect::<Vec<_>>()},
        {"type": "string", "pattern": "^[A-Za-z][A-Za-z0-9]*\\.[A-Za-z][A-Za-z0-9]*$"},
    ]},
    Stop => |generator| {"anyOf": [generator.subschema_for::<Color>(), object([
        ("color", generator.subschema_for::<Color>()),
        ("at", json_schema!({"type": "number"})),
        ("opacity", json_schema!({"type": "number"})),
    ])]},
}
