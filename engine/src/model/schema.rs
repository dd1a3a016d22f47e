//! The parts of the JSON Schema that cannot be derived.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::Color;
use super::component::{ANY, Field};
use crate::FontWeight;

pub(super) fn object<const N: usize>(fields: [(&str, Schema); N]) -> Schema {
    let properties: serde_json::Map<_, _> = fields.into_iter().map(|(key, field)| (key.into(), field.into())).collect();
    json_schema!({"type": "object", "properties": properties, "additionalProperties": false})
}

pub(super) fn field<T: Field + JsonSchema>(
    generator: &mut SchemaGenerator,
    doc: &str,
    default: T,
    valid: RangeInclusive<f32>,
) -> Schema {
    let mut schema = generator.subschema_for::<T>();
    schema.remove("format");
    schema.insert("description".into(), doc.trim().into());
    schema.insert("default".into(), default.to_value());
    for (key, limit, widest) in [("minimum", valid.start(), ANY.start()), ("maximum", valid.end(), ANY.end())] {
        if limit != widest {
            schema.insert(key.into(), limit.to_value());
        }
    }
    schema
}

impl JsonSchema for Color {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let channel = json_schema!({"type": "number", "minimum": 0, "maximum": 1});
        json_schema!({"anyOf": [
            {"type": "string", "format": "color"},
            {"type": "array", "items": channel, "minItems": 3, "maxItems": 4},
        ]})
    }
}

impl JsonSchema for FontWeight {
    fn schema_name() -> Cow<'static, str> {
        "FontWeight".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": "number", "minimum": 1, "maximum": 1000}, {"const": "variable"}]})
    }
}
