//! Components that are defined while the program runs, as a script's are.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::de::Deserializer;
use serde_json::Value;
use smol_str::SmolStr;

use super::ranges::ANY;
use super::{
    AnyComponent, AnyField, Change, ComponentMask, ComponentType, Field, FieldInfo, Specified, ValidRange, Words,
};
use crate::UiError;
use crate::model::Color;

/// What a [`DynamicField`] holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FieldKind {
    /// A number.
    Number,
    /// `true` or `false`.
    Boolean,
    /// Text.
    String,
    /// A colour.
    Color,
    /// Two numbers.
    Vector,
    /// A list of texts.
    Strings,
    /// One of these words.
    Keyword(Vec<String>),
}

/// One field, for [`ComponentType::define`].
#[derive(Clone, Debug, PartialEq)]
pub struct DynamicField {
    /// Its name in a scene file.
    pub key: String,
    /// What the inspector says of it.
    pub doc: String,
    /// What it holds.
    pub kind: FieldKind,
    /// Its default, as a scene file would have it.
    pub default: Value,
    /// The numbers that it may have, if not just any.
    pub range: Option<ValidRange>,
}

/// A component whose type came from [`ComponentType::define`].
#[derive(Clone, Debug)]
pub struct DynamicComponent {
    kind: &'static ComponentType,
    values: Vec<Stored>,
    specified: Specified,
}

#[derive(Clone, Debug)]
enum Stored {
    Number(f32),
    Boolean(bool),
    String(SmolStr),
    Color(Color),
    Vector([f32; 2]),
    Strings(Arc<[SmolStr]>),
    Keyword(Keyword),
}

/// Runs `$body` on the value inside, whatever its type.
macro_rules! with_value {
    ($stored:expr, $value:ident => $body:expr) => {
        match $stored {
            Stored::Number($value) => $body,
            Stored::Boolean($value) => $body,
            Stored::String($value) => $body,
            Stored::Color($value) => $body,
            Stored::Vector($value) => $body,
            Stored::Strings($value) => $body,
            Stored::Keyword($value) => $body,
        }
    };
}

impl Stored {
    /// With its type's zero, and the suffixes of its numbers.
    fn new(kind: &FieldKind) -> (Self, &'static [&'static str]) {
        match kind {
            FieldKind::Number => (Self::Number(0.0), f32::CHANNELS),
            FieldKind::Boolean => (Self::Boolean(false), bool::CHANNELS),
            FieldKind::String => (Self::String(SmolStr::default()), &[]),
            FieldKind::Color => (Self::Color(Color::BLACK), Color::CHANNELS),
            FieldKind::Vector => (Self::Vector([0.0; 2]), <[f32; 2]>::CHANNELS),
            FieldKind::Strings => (Self::Strings(Arc::default()), &[]),
            FieldKind::Keyword(words) => {
                let words: Vec<_> = words.iter().map(|word| leak(word)).collect();
                (Self::Keyword(Keyword { words: words.leak(), word: "" }), &[])
            }
        }
    }

    fn read(&mut self, json: &Value) -> serde_json::Result<()> {
        match self {
            Self::Number(value) => *value = Field::read(json)?,
            Self::Boolean(value) => *value = Field::read(json)?,
            Self::String(value) => *value = Field::read(json)?,
            Self::Color(value) => *value = Field::read(json)?,
            Self::Vector(value) => *value = Field::read(json)?,
            Self::Strings(value) => *value = Field::read(json)?,
            Self::Keyword(value) => value.word = value.words[json.deserialize_str(Words(value.words))?],
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
struct Keyword {
    words: &'static [&'static str],
    word: &'static str,
}

impl Keyword {
    fn of(field: &dyn AnyField) -> Option<Self> {
        (field as &dyn std::any::Any).downcast_ref().copied()
    }
}

impl AnyField for Keyword {
    fn channel(&self, _: usize) -> f32 {
        0.0
    }

    fn set_channel(&mut self, _: usize, _: f32, _: ValidRange) {}

    fn is_within(&self, _: ValidRange) -> bool {
        true
    }

    fn repair(&mut self, _: &dyn AnyField, _: ValidRange) -> String {
        String::new()
    }

    fn is_finite(&self) -> bool {
        true
    }

    fn to_value(&self) -> Value {
        self.word.into()
    }

    fn heap_size(&self) -> usize {
        0
    }

    fn is_text(&self) -> bool {
        false
    }

    fn equals(&self, other: &dyn AnyField) -> bool {
        Self::of(other).is_some_and(|other| other.word == self.word)
    }

    fn assign(&mut self, other: &dyn AnyField) {
        *self = Self::of(other).unwrap_or(*self);
    }

    fn as_serialize(&self) -> &dyn erased_serde::Serialize {
        &self.word
    }

    #[cfg(feature = "schema")]
    fn json_schema(&self, _: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"enum": self.words})
    }
}

impl AnyComponent for DynamicComponent {
    fn component_type(&self) -> &'static ComponentType {
        self.kind
    }

    fn field_at(&self, index: usize) -> &dyn AnyField {
        with_value!(&self.values[index], value => value)
    }

    fn field_at_mut(&mut self, index: usize) -> &mut dyn AnyField {
        with_value!(&mut self.values[index], value => value)
    }

    fn to_shared(&self) -> Arc<dyn AnyComponent> {
        Arc::new(self.clone())
    }

    fn is_valid(&self) -> bool {
        self.kind.fields.iter().enumerate().all(|(index, info)| self.field_at(index).is_within(info.range.clone()))
    }

    fn specified(&self) -> &Specified {
        &self.specified
    }

    fn specified_mut(&mut self) -> &mut Specified {
        &mut self.specified
    }

    fn read_json(&mut self, index: usize, value: &Value) -> serde_json::Result<()> {
        self.values[index].read(value)
    }

    fn as_any_component(&self) -> &dyn AnyComponent {
        self
    }

    fn as_any_component_mut(&mut self) -> &mut dyn AnyComponent {
        self
    }
}

fn leak(text: &str) -> &'static str {
    text.to_owned().leak()
}

fn is_identifier(name: &str) -> bool {
    const MAX_LEN: usize = 28;
    name.len() <= MAX_LEN
        && name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric())
}

/// A definition's fields, what came of it, and its name and description.
type Definition = (Vec<DynamicField>, Result<&'static ComponentType, String>, String);

/// Types live as long as the program, so a definition that is made again, as on a hot reload, is found here.
static DEFINED: Mutex<Vec<Definition>> = Mutex::new(Vec::new());

impl ComponentType {
    /// Makes a type while the program runs. It is not in the registry: give it to a `Ui` with `Ui::define`.
    ///
    /// Names are up to 28 ASCII letters and digits. A program can make 1,000 different types, of up to 63 fields and 16 KB each.
    ///
    /// ```
    /// use hudlight_core::component::{ComponentType, DynamicField, FieldKind};
    ///
    /// let (key, doc) = ("fuel".into(), "How full the tank is.".into());
    /// let fuel = DynamicField { key, doc, kind: FieldKind::Number, default: 1.into(), range: Some(0.0..=1.0) };
    /// let gauge = ComponentType::define("Gauge", "Shows fuel.", &[fuel]).unwrap();
    /// assert_eq!(gauge.defaults().field("fuel").unwrap(), 1);
    /// ```
    pub fn define(name: &str, doc: &str, fields: &[DynamicField]) -> Result<&'static Self, UiError> {
        const MAX_TYPES: usize = 1000;
        let refuse = |cause: &str| UiError::Field(format!("the component {name:?} cannot be defined: {cause}"));
        check_definition(name, doc, fields).map_err(|cause| refuse(&cause))?;

        let (mut defined, heading) = (DEFINED.lock().unwrap_or_else(PoisonError::into_inner), format!("{name} {doc}"));
        let known =
            defined.iter().position(|(own_fields, _, own_heading)| *own_heading == heading && own_fields == fields);
        if known.is_none() {
            if defined.len() == MAX_TYPES {
                return Err(refuse(&format!("{MAX_TYPES} different ones have been defined already")));
            }
            defined.push((fields.to_vec(), Self::build(name, doc, fields), heading));
        }
        defined[known.unwrap_or(defined.len() - 1)].1.clone().map_err(|cause| refuse(&cause))
    }

    fn build(name: &str, doc: &str, fields: &[DynamicField]) -> Result<&'static Self, String> {
        let (mut infos, mut values) = (Vec::new(), Vec::new());
        for DynamicField { key, doc, kind, default, range } in fields {
            let ((mut value, channels), range) = (Stored::new(kind), range.clone().unwrap_or(ANY));
            value.read(default).map_err(|fault| format!("the default of {key}: {}", super::in_plain_words(fault)))?;
            if !with_value!(&value, value => value.is_within(range.clone())) {
                return Err(format!("the default of {key} is outside its range"));
            }
            let change = Change::WIDGET | Change::STRUCTURE;
            infos.push(FieldInfo { key: leak(key), doc: leak(doc), channels, range, change });
            values.push(value);
        }
        let kind = &*Box::leak(Box::new(Self {
            name: leak(name),
            doc: leak(doc),
            fields: infos.leak(),
            mask: ComponentMask::CUSTOM,
            widget: None,
            world: None,
            module: "",
            defaults: OnceLock::new(),
            make_defaults: || unreachable!("the defaults are set before the type is handed out"),
        }));
        kind.defaults.get_or_init(|| Arc::new(DynamicComponent { kind, values, specified: Specified::default() }));
        Ok(kind)
    }
}

fn check_definition(name: &str, doc: &str, fields: &[DynamicField]) -> Result<(), String> {
    const MAX_BYTES: usize = 16 << 10;
    let size_of_field = |field: &DynamicField| {
        let words = if let FieldKind::Keyword(words) = &field.kind { words.as_slice() } else { &[] };
        let words: usize = words.iter().map(|word| word.len() + size_of::<&str>()).sum();
        field.doc.len() + super::json_heap_size(&field.default) + words
    };
    if name == "Script" || ComponentType::named(name).is_some() {
        return Err("another component has that name".into());
    }
    if let Some(bad) = fields.iter().map(|field| field.key.as_str()).chain([name]).find(|name| !is_identifier(name)) {
        return Err(format!("{bad:?} must be up to 28 ASCII letters and digits, and start with a letter"));
    }
    if fields.len() > 63 || doc.len() + fields.iter().map(size_of_field).sum::<usize>() > MAX_BYTES {
        return Err("it may have up to 63 fields, and 16 KB of docs and defaults".into());
    }
    for (index, DynamicField { key, range, .. }) in fields.iter().enumerate() {
        if fields[..index].iter().any(|earlier| earlier.key == *key) {
            return Err(format!("it has two fields named {key}"));
        }
        if range
            .as_ref()
            .is_some_and(|range| range.is_empty() || !ANY.contains(range.start()) || !ANY.contains(range.end()))
        {
            return Err(format!("the range of {key} must run upward, within {} to {}", ANY.start(), ANY.end()));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde::de::DeserializeSeed;
    use serde_json::json;

    use super::*;

    fn field(key: &str, kind: FieldKind, default: Value) -> DynamicField {
        DynamicField { key: key.into(), doc: String::new(), kind, default, range: None }
    }

    #[test]
    fn the_same_definition_gives_the_same_type() {
        let define = || ComponentType::define("Twice", "", &[field("size", FieldKind::Number, json!(1))]).unwrap();
        assert!(define() == define());
    }

    #[test]
    fn it_is_read_and_saved_like_a_declared_one() {
        let mode = field("mode", FieldKind::Keyword(vec!["fixed".into(), "free-roaming".into()]), json!("fixed"));
        let kind = ComponentType::define("Saved", "", &[mode, field("at", FieldKind::Vector, json!([0, 0]))]).unwrap();
        let component = kind.deserialize(&json!({"mode": "FreeRoaming"})).unwrap();
        assert_eq!(json!(*component), json!({"mode": "free-roaming"}));
        let fault = kind.deserialize(&json!({"mod": "fixed"})).unwrap_err();
        assert_eq!(fault.to_string(), r#"Saved has no field "mod"; did you mean "mode"?"#);
    }

    #[test]
    fn a_bad_definition_is_refused() {
        let reversed =
            DynamicField { range: Some(ValidRange::new(2.0, 1.0)), ..field("size", FieldKind::Number, json!(1)) };
        assert!(ComponentType::define("Bad", "", &[reversed]).is_err());
        assert!(ComponentType::define("Bad", "", &[field("on", FieldKind::Boolean, json!(3))]).is_err());
        assert!(ComponentType::define("UINode", "", &[]).is_err());
        assert!(ComponentType::define("two words", "", &[]).is_err());
    }
}
