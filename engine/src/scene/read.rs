use std::path::Path;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseError;
use jsonc_parser::{CollectOptions, ParseOptions};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Scene, SceneError};
use crate::Pack;

/// JSON as people save it: with comments and trailing commas, and nothing that could hide a mistake.
pub(super) const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

impl Scene {
    /// Reads a scene file, or the first scene of a [`Pack`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let path = path.as_ref();
        let unreadable = |cause| SceneError::Io { path: path.into(), cause };
        let bytes = std::fs::read(path).map_err(unreadable)?;
        if Pack::is_start_of_one(&bytes) {
            return Pack::from_bytes(&bytes, path)?.scene();
        }
        Self::parse(&std::io::read_to_string(&*bytes).map_err(unreadable)?, Some(path))
    }

    /// Reads a scene from text.
    pub fn from_json(text: &str) -> Result<Self, SceneError> {
        Self::parse(text, None)
    }

    /// Reads a scene from text that came from the file at `path`.
    pub fn parse(text: &str, path: Option<&Path>) -> Result<Self, SceneError> {
        let scene = Self::parse_import(text, path)?;
        // Any JSON object would otherwise pass for a blank scene.
        if scene.entities.is_empty() && scene.templates.is_empty() && !text.contains("\"entities\"") {
            let cause = "missing field `entities`".into();
            return Err(SceneError::Invalid { path: scene.path, line: 1, column: 1, within: String::new(), cause });
        }
        Ok(scene)
    }

    /// The text of a scene file as plain JSON, with each value as it was written. [`rewrite`](crate::rewrite) is the way back.
    pub fn parse_as_json(text: &str, path: Option<&Path>) -> Result<serde_json::Value, SceneError> {
        Self::parse_import(text, path)?;
        let json = jsonc_parser::parse_to_serde_value(text.trim_start_matches('\u{feff}'), &DIALECT);
        json.map_err(|fault| SceneError::Unwritable(fault.to_string()))
    }

    pub(super) fn parse_import(text: &str, path: Option<&Path>) -> Result<Self, SceneError> {
        let text = text.trim_start_matches('\u{feff}');
        let path = path.map(Path::to_owned);
        match jsonc_parser::parse_to_serde_value::<Self>(text, &DIALECT) {
            Ok(mut scene) => {
                if text.contains("\"template\"")
                    && let Ok(json) = jsonc_parser::parse_to_serde_value::<serde_json::Value>(text, &DIALECT)
                {
                    for (key, elements) in [("entities", &mut scene.entities), ("templates", &mut scene.templates)] {
                        (0..).zip(elements).for_each(|(index, element)| element.keep_given_defaults(&json[key][index]));
                    }
                }
                Ok(Self { path, source: super::Source(Some(text.into())), ..scene })
            }
            Err(error) => Err(SceneError::Invalid {
                path,
                line: error.line_display(),
                column: error.column_display(),
                within: surroundings(text, &error),
                cause: error.kind().to_string(),
            }),
        }
    }
}

/// Names the innermost named object, and the field in it, around a fault. Only failure pays for the syntax tree.
fn surroundings(text: &str, error: &ParseError) -> String {
    let tree = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &DIALECT).ok().and_then(|tree| tree.value);
    let holds_fault = |value: &&Value| (value.start()..value.end()).contains(&error.range().start);
    let (mut owner, mut fields) = (None, Vec::new());
    let mut next = tree.as_ref();
    while let Some(value) = next {
        next = match value {
            Value::Array(array) => array.elements.iter().find(holds_fault),
            Value::Object(object) => {
                let noun = match fields.last() {
                    Some(&"entities" | &"children") => Some(("element", "name")),
                    Some(&"templates") => Some(("template", "name")),
                    Some(&"uiClips") => Some(("clip", "name")),
                    Some(&"uiImages") => Some(("image", "id")),
                    Some(&"uiShaders") => Some(("shader", "id")),
                    Some(&"fonts") => Some(("font", "family")),
                    _ => None,
                };
                if let Some((noun, name)) = noun.and_then(|(noun, key)| Some((noun, object.get_string(key)?))) {
                    owner = Some(format!("{noun} {:?}", name.value));
                    fields.clear();
                }
                let field = object.properties.iter().find(|field| holds_fault(&&field.value));
                fields.extend(field.map(|field| field.name.as_str()).filter(|name| *name != "components"));
                field.map(|field| &field.value)
            }
            _ => None,
        };
    }
    owner.into_iter().chain((!fields.is_empty()).then(|| fields.join("."))).collect::<Vec<_>>().join(", ")
}

/// Stands for [`Scene::VERSION`], and refuses any later one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(Scene::VERSION)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (version, newest) = (f64::deserialize(deserializer)?, f64::from(Scene::VERSION));
        if version > newest {
            Err(de::Error::custom(format_args!(
                "this is a version {version} scene; update Hudlight, which reads up to {newest}"
            )))
        } else if version < 1.0 {
            Err(de::Error::custom(format_args!("there is no scene version {version}; the first is 1")))
        } else {
            Ok(Self)
        }
    }
}
