use std::path::Path;

use hudlight_core::component::in_plain_words;
use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::prevalidate::{prevalidate, version_fault};
use super::{Pack, Scene, SceneError};
use crate::assets::read_file;
use crate::jsonc::{DIALECT, syntax_tree};
use crate::problem::Problem;

impl Scene {
    /// Reads a scene file, or the first scene of a [`Pack`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let path = path.as_ref();
        let unreadable = |cause| SceneError::Io { path: path.into(), cause };
        let bytes = read_file(path).map_err(unreadable)?;
        if Pack::has_signature(&bytes) {
            return Pack::from_bytes(&bytes, path)?.scene();
        }
        let not_text = |_| unreadable(std::io::Error::other("it is not a pack, or a scene saved as UTF-8 text"));
        Self::parse(str::from_utf8(&bytes).map_err(not_text)?, Some(path))
    }

    /// Reads a scene from text.
    pub fn from_json(text: &str) -> Result<Self, SceneError> {
        Self::parse(text, None)
    }

    /// Reads a scene from text that came from the file at `path`.
    pub fn parse(text: &str, path: Option<&Path>) -> Result<Self, SceneError> {
        let (scene, has_entities) = Self::read(text, path)?;
        // Any JSON object would otherwise pass for a blank scene.
        if !has_entities && scene.templates.is_empty() {
            let cause = r#"missing field `entities`; a scene lists its elements in "entities": […]"#.into();
            return Err(SceneError::Invalid { path: scene.path, line: 1, column: 1, within: String::new(), cause });
        }
        Ok(scene)
    }

    /// The text of a scene file as plain JSON, with each value as it was written. [`rewrite`](crate::rewrite) is the way back.
    pub fn parse_as_json(text: &str, path: Option<&Path>) -> Result<serde_json::Value, SceneError> {
        Self::read(text, path)?;
        let json = jsonc_parser::parse_to_serde_value(text.trim_start_matches('\u{feff}'), &DIALECT);
        json.map_err(|fault| SceneError::Unwritable(fault.to_string()))
    }

    /// Reads a scene from its text, and also returns whether it lists entities.
    pub(super) fn read(text: &str, path: Option<&Path>) -> Result<(Self, bool), SceneError> {
        let text = text.trim_start_matches('\u{feff}');
        let invalid = |(offset, cause)| {
            let [line, column] = Problem::position_in(text, offset).map(|number| number as usize);
            SceneError::Invalid {
                path: path.map(Path::to_owned),
                line,
                column,
                within: describe_location(text, offset),
                cause,
            }
        };
        let has_entities = prevalidate(text).map_err(invalid)?;
        let scene: Self = jsonc_parser::parse_to_serde_value(text, &DIALECT)
            .map_err(|error| invalid((error.range().start, describe(error.kind()))))?;
        Ok((Self { path: path.map(Path::to_owned), source: super::Source(Some(text.into())), ..scene }, has_entities))
    }
}

fn describe(fault: &ParseErrorKind) -> String {
    match fault {
        ParseErrorKind::UnexpectedToken | ParseErrorKind::UnexpectedWord => {
            r#"this is not JSON, in which keys and text go between straight double quotes, as in {"name": "Play"}"#
                .into()
        }
        _ => in_plain_words(fault),
    }
}

/// Names the innermost named object, and the field in it, around a fault. Only failure pays for the syntax tree.
fn describe_location(text: &str, offset: usize) -> String {
    let tree = syntax_tree(text);
    let holds_fault = |value: &&Value| (value.start()..value.end()).contains(&offset);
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
                    Some(&"uiSounds") => Some(("sound", "id")),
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
        version_fault(f64::deserialize(deserializer)?).map_or(Ok(Self), |fault| Err(de::Error::custom(fault)))
    }
}
