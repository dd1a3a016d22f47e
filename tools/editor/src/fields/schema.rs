use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{LazyLock, Mutex, PoisonError};

use hudlight_engine::component::ComponentType;
use hudlight_engine::{Anchor, Scene};
use rustc_hash::FxHashMap;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

pub struct Field {
    pub key: String,
    pub help: String,
    pub default: Value,
    pub control: Control,
}

pub enum Control {
    Flag,
    Number {
        range: RangeInclusive<f64>,
        is_whole: bool,
    },
    /// A row of numbers. The count is used for a blank value.
    Numbers(usize),
    Text,
    /// Text that is applied only when editing ends.
    Name,
    Choice(Vec<Value>),
    Anchor(Vec<Value>),
    Color {
        has_alpha: bool,
    },
    List(Box<Self>),
    Optional(Box<Self>),
    Group(Vec<Field>),
    /// Raw JSON, for any other kind of value.
    Json,
}

/// The fields of a component of any type: a standard one, a game's own, or one that a script defined.
pub fn fields_of_component(kind: &'static ComponentType) -> &'static [Field] {
    // Types live as long as the program, and so do their fields.
    static KNOWN: LazyLock<Mutex<FxHashMap<&ComponentType, &[Field]>>> = LazyLock::new(Mutex::default);
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.entry(kind).or_insert_with(|| {
        let mut generator = SchemaSettings::draft07().into_generator();
        let schema = kind.schema(&mut generator);
        fields(schema.as_value(), &generator.take_definitions(true).into()).leak()
    })
}

/// A doc comment as a tooltip shows it.
pub fn help_text(doc: &str) -> String {
    doc.trim().replace('`', "")
}

/// The fields of a definition in the scene's schema, such as its settings or a font.
pub fn fields_of(definition: &str) -> &'static [Field] {
    static ALL: LazyLock<BTreeMap<String, Vec<Field>>> = LazyLock::new(|| {
        let definitions = &Scene::json_schema_of_values()["definitions"];
        // These two definitions hold elements, so expanding them would never end.
        let flat = definitions
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, _)| !["Element", "Components"].contains(&name.as_str()));
        flat.map(|(name, schema)| (name.clone(), fields(schema, definitions))).collect()
    });
    ALL.get(definition).map_or(&[], Vec::as_slice)
}

fn fields(schema: &Value, definitions: &Value) -> Vec<Field> {
    let field = |(key, schema): (&String, &Value)| {
        let control = control(schema, definitions);
        let default = schema.get("default").cloned().unwrap_or_else(|| control.blank());
        Field {
            key: key.clone(),
            help: help_text(schema["description"].as_str().unwrap_or_default()),
            default,
            control,
        }
    };
    schema["properties"].as_object().into_iter().flatten().map(field).collect()
}

fn control(schema: &Value, definitions: &Value) -> Control {
    let choices = |schema: &Value| schema["enum"].as_array().cloned().unwrap_or_default();
    let options = schema["anyOf"].as_array().map_or(&[][..], Vec::as_slice);
    if let Some(name) =
        schema["$ref"].as_str().or(schema["allOf"][0]["$ref"].as_str()).and_then(|path| path.rsplit('/').next())
    {
        // A game's keyword or record may have the name of one of the types below.
        let words = choices(&definitions[name]);
        return match name {
            "Anchor" if words == Anchor::ALL.iter().map(|anchor| anchor.word()).collect::<Vec<_>>() => {
                Control::Anchor(words)
            }
            _ if !words.is_empty() || definitions[name]["properties"].is_object() => {
                control(&definitions[name], definitions)
            }
            "Color" | "Rgba" => Control::Color { has_alpha: name == "Rgba" },

            "Insets" => Control::Numbers(4),
            "FontWeight" => Control::Choice((1..=9).map(|step| json!(step * 100)).chain([json!("variable")]).collect()),
            "Ease" => Control::Choice(choices(&definitions[name]["anyOf"][0])),
            "Stop" => control(&definitions[name]["anyOf"][1], definitions),
            _ => control(&definitions[name], definitions),
        };
    }
    let (kind, is_optional) = (schema["type"].as_str().or(schema["type"][0].as_str()), schema["type"][1] == "null");
    let given = match (kind, options) {
        (_, [given, none]) if none["type"] == "null" => return Control::Optional(control(given, definitions).into()),
        (_, [_, numbers]) if numbers["type"] == "array" => Control::Numbers(3),
        _ if schema["enum"].is_array() => Control::Choice(choices(schema)),
        (Some("boolean"), _) => Control::Flag,
        (Some("string"), _) => Control::Text,
        (Some(kind @ ("number" | "integer")), _) => {
            let range = schema["minimum"].as_f64().unwrap_or(-1e7)..=schema["maximum"].as_f64().unwrap_or(1e7);
            Control::Number { range, is_whole: kind == "integer" }
        }
        (Some("array"), _) => match schema["maxItems"].as_u64() {
            Some(count) => Control::Numbers(count as usize),
            None => Control::List(control(&schema["items"], definitions).into()),
        },
        _ if schema["properties"].is_object() => Control::Group(fields(schema, definitions)),
        _ => Control::Json,
    };
    if is_optional { Control::Optional(given.into()) } else { given }
}

impl Control {
    /// Picks a control from a value, for a field that has no schema.
    pub fn for_value(value: &Value) -> Self {
        match value {
            Value::Bool(_) => Self::Flag,
            Value::Number(_) => Self::Number { range: f64::MIN..=f64::MAX, is_whole: false },
            Value::String(_) => Self::Text,
            _ => Self::Json,
        }
    }

    /// The value that the control starts with.
    pub fn blank(&self) -> Value {
        match self {
            Self::Flag => false.into(),
            Self::Number { range, .. } => crate::document::number(0_f64.clamp(*range.start(), *range.end())),
            Self::Numbers(count) => vec![0; *count].into(),
            Self::Text | Self::Name => "".into(),
            Self::Choice(values) | Self::Anchor(values) => values.first().cloned().unwrap_or_default(),
            Self::Color { .. } => "#ffffff".into(),
            Self::List(_) => json!([]),
            Self::Optional(_) => Value::Null,
            Self::Group(fields) => fields.first().map_or(json!({}), |first| json!({&first.key: first.default})),
            Self::Json => json!({}),
        }
    }
}
