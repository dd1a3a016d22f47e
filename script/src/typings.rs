//! Declares components for TypeScript.

use std::fmt::Write;

use hudlight_engine::Scene;
use hudlight_engine::component::ComponentType;
use serde_json::Value;

/// Records nest no deeper than this in a declaration, so that one that holds itself ends.
const MAX_DEPTH: usize = 8;

/// The text of `hudlight.d.ts`: [`TYPINGS`](crate::TYPINGS), and then each component that this program declares in Rust.
///
/// ```
/// hudlight_engine::component! {
///     /// A tank.
///     Fuel {
///         /// How full it is.
///         level: f32 = 1.0;
///     }
/// }
/// assert!(hudlight_script::typings::with_own_components().contains("level: number;"));
/// ```
pub fn with_own_components() -> String {
    let mut text = crate::TYPINGS.replace('\r', "");
    let schema = Schema::new();
    for kind in ComponentType::all().iter().filter(|kind| !kind.is_standard()) {
        // Inline, since its name may be one that the typings already use.
        let fields = declare(&schema.fields(kind.name), "    ");
        let _ = write!(
            text,
            "\ninterface RustExtras {{\n  /** {} */\n  {}: {{\n{fields}  }};\n}}\n",
            plain(kind.summary()),
            kind.name
        );
    }
    text
}

/// One field of a component.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// Its name in a scene file.
    pub key: String,
    /// Its type in TypeScript.
    pub typescript: String,
    /// Its default, as JSON.
    pub default: String,
    /// Its doc comment.
    pub doc: String,
}

/// The members of an interface with these fields, each on lines that start with `indent`.
pub fn declare(fields: &[Field], indent: &str) -> String {
    let member = |Field { key, typescript, default, doc }: &Field| {
        format!("{indent}/** {doc} Default: `{}`. */\n{indent}{key}: {typescript};\n", default.replace("*/", "*\\/"))
    };
    fields.iter().map(member).collect()
}

/// The components of this program, as its JSON Schema of scenes defines them.
#[derive(Clone, Debug)]
pub struct Schema(Value);

impl Default for Schema {
    fn default() -> Self {
        Self::new()
    }
}

impl Schema {
    /// Reads the registry.
    pub fn new() -> Self {
        Self(Scene::json_schema_of_values()["definitions"].take())
    }

    /// The fields of the component or record with this name.
    pub fn fields(&self, name: &str) -> Vec<Field> {
        let describe = |(key, field): (&String, &Value)| {
            let typescript = self.typescript(field, 0);
            let default = match field["default"].as_array().filter(|_| typescript == "Color") {
                Some(channels) => {
                    let byte =
                        |channel: &Value| format!("{:02x}", (channel.as_f64().unwrap_or(0.0) * 255.0).round() as u8);
                    format!("\"#{}\"", channels.iter().map(byte).collect::<String>())
                }
                None => field["default"].to_string(),
            };
            Field { key: key.clone(), typescript, default, doc: plain(field["description"].as_str().unwrap_or("")) }
        };
        self.0[name]["properties"].as_object().into_iter().flatten().map(describe).collect()
    }

    fn typescript(&self, field: &Value, depth: usize) -> String {
        let inner = |field: &Value| self.typescript(field, depth + 1);
        let either = |options: Vec<String>| options.join(" | ");
        if depth > MAX_DEPTH {
            return "unknown".into();
        }
        if let Some(options) = field["allOf"].as_array().or(field["anyOf"].as_array()) {
            return either(options.iter().map(inner).collect());
        }
        if let Some(words) = field["enum"].as_array() {
            return either(words.iter().map(Value::to_string).collect());
        }
        if let Some(name) = field["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
            return match name {
                "Color" | "Ease" | "Insets" | "Stop" => name.into(),
                "Rgba" => "Color".into(),
                "StateLook" | "GroupLook" => format!("Partial<{name}>"),
                _ => inner(&self.0[name]),
            };
        }
        let name = |kind: &Value| match (kind.as_str(), field["properties"].as_object()) {
            (Some("object"), Some(fields)) => {
                let members: Vec<_> = fields.iter().map(|(key, field)| format!("{key}?: {}", inner(field))).collect();
                format!("{{ {} }}", members.join("; "))
            }
            (Some("object"), None) => "Args".into(),
            (Some("integer"), _) => "number".into(),
            (Some("array"), _) => match inner(&field["items"]) {
                item if item.contains(' ') => format!("readonly ({item})[]"),
                item => format!("readonly {item}[]"),
            },
            (other, _) => other.unwrap_or("unknown").into(),
        };
        field["type"].as_array().map_or_else(|| name(&field["type"]), |kinds| either(kinds.iter().map(name).collect()))
    }
}

/// A Rust doc comment on one line, without its links.
fn plain(doc: &str) -> String {
    let mut text = doc.split_whitespace().collect::<Vec<_>>().join(" ").replace("*/", "*\\/");
    while let Some((start, length)) = text.find("`](").and_then(|start| Some((start, text[start..].find(')')?))) {
        text.replace_range(start + 1..=start + length, "");
    }
    text.replace("[`", "`").replace("`]", "`")
}
