//! The parts of the JSON Schema that cannot be derived.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::field::{ANY, Field};
use super::{Color, Ease, Insets, Prop, Rgba, Stop};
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
    // A vector in the world may leave its z out, and some may be one number.
    if T::CHANNELS == <[f32; 3]>::CHANNELS {
        schema = json_schema!({"anyOf": [{"type": "number"}, numbers(2, 4)]});
    }
    schema.insert("description".into(), doc.trim().into());
    schema.insert("default".into(), default.to_value());
    for (key, limit, widest) in [("minimum", valid.start(), ANY.start()), ("maximum", valid.end(), ANY.end())] {
        if limit != widest {
            schema.insert(key.into(), limit.to_value());
        }
    }
    schema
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
    FontWeight => |_| {"anyOf": [{"type": "number", "minimum": 1, "maximum": 1000}, {"const": "variable"}]},
    Insets => |_| {"anyOf": [{"type": "number"}, numbers(1, 4)]},
    Ease => |_| {"anyOf": [{"enum": Ease::NAMES}, numbers(4, 4)]},
    Prop => |_| {"enum": Prop::all().map(|prop| prop.to_string()).collect::<Vec<_>>()},
    Stop => |generator| {"anyOf": [generator.subschema_for::<Color>(), object([
        ("color", generator.subschema_for::<Color>()),
        ("at", json_schema!({"type": "number"})),
        ("opacity", json_schema!({"type": "number"})),
    ])]},
}
