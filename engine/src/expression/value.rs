//! What an expression gives, and JavaScript's rules for turning one kind of value into another.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;
use smol_str::SmolStr;

use crate::data::Key;

/// It borrows from the data wherever it can. JSON's own values would not do, since they have no NaN.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Val<'a> {
    /// What a path gives that leads to nothing.
    Undefined,
    Null,
    Bool(bool),
    Number(f64),
    Borrowed(&'a str),
    Text(Arc<str>),
    /// An array or an object in the data.
    Data(&'a Value),
    Array(Arc<[Val<'a>]>),
    Object(Arc<[(SmolStr, Val<'a>)]>),
}

impl<'a> From<&'a Value> for Val<'a> {
    #[inline]
    fn from(value: &'a Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => Self::Number(number.as_f64().unwrap_or(f64::NAN)),
            Value::String(text) => Self::Borrowed(text),
            Value::Array(_) | Value::Object(_) => Self::Data(value),
        }
    }
}

impl<'a> From<Option<&'a Value>> for Val<'a> {
    #[inline]
    fn from(value: Option<&'a Value>) -> Self {
        value.map_or(Self::Undefined, Into::into)
    }
}

impl From<String> for Val<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> Val<'a> {
    /// A copy that borrows nothing.
    pub fn owned(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => Self::Number(number.as_f64().unwrap_or(f64::NAN)),
            Value::String(text) => Self::Text(text.as_str().into()),
            Value::Array(items) => Self::Array(items.iter().map(Self::owned).collect()),
            Value::Object(fields) => {
                Self::Object(fields.iter().map(|(key, it)| (key.into(), Self::owned(it))).collect())
            }
        }
    }

    pub fn is_nullish(&self) -> bool {
        matches!(self, Self::Undefined | Self::Null)
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Borrowed(text) => Some(text),
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items of an array.
    pub fn items(&self) -> Option<Arc<[Self]>> {
        match self {
            Self::Array(items) => Some(Arc::clone(items)),
            Self::Data(Value::Array(items)) => Some(items.iter().map(Into::into).collect()),
            _ => None,
        }
    }

    /// The keys and values of an object.
    pub fn entries(&self) -> Option<Arc<[(SmolStr, Self)]>> {
        match self {
            Self::Object(fields) => Some(Arc::clone(fields)),
            Self::Data(Value::Object(fields)) => Some(fields.iter().map(|(key, it)| (key.into(), it.into())).collect()),
            _ => None,
        }
    }

    /// A member of what has none is undefined, as with `?.`, since data may not have come yet.
    #[inline]
    pub fn member(&self, key: &Key) -> Self {
        match (self, key) {
            (Self::Data(Value::Array(items)), _) if *key == Key::LENGTH => Self::Number(items.len() as f64),
            (Self::Data(container), _) => key.get(container).into(),
            (Self::Array(items), Key::Index(index)) => items.get(*index).cloned().unwrap_or(Self::Undefined),
            (Self::Array(items), _) if *key == Key::LENGTH => Self::Number(items.len() as f64),
            (Self::Object(fields), _) => {
                let name = key.name();
                fields.iter().rfind(|(own, _)| *own == name).map_or(Self::Undefined, |(_, value)| value.clone())
            }
            _ => match (self.as_str(), key) {
                (Some(text), Key::Index(index)) => {
                    text.chars().nth(*index).map_or(Self::Undefined, |it| it.to_string().into())
                }
                (Some(text), _) if *key == Key::LENGTH => Self::Number(text.chars().count() as f64),
                _ => Self::Undefined,
            },
        }
    }

    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Undefined | Self::Null => false,
            Self::Bool(flag) => *flag,
            Self::Number(number) => *number != 0.0 && !number.is_nan(),
            other => other.as_str() != Some(""),
        }
    }

    pub fn to_number(&self) -> f64 {
        match (self, self.as_str().map(str::trim)) {
            (Self::Number(number), _) => *number,
            (Self::Bool(flag), _) => f64::from(*flag),
            (Self::Null, _) | (_, Some("")) => 0.0,
            (_, text) => text.and_then(|text| text.parse().ok()).filter(|it: &f64| it.is_finite()).unwrap_or(f64::NAN),
        }
    }

    /// Unlike in JavaScript, undefined is empty: a player should not read that word while data is on its way.
    pub fn to_text(&self) -> Cow<'_, str> {
        match self {
            Self::Undefined => "".into(),
            Self::Null => "null".into(),
            Self::Bool(flag) => flag.to_string().into(),
            Self::Number(number) => format_number(*number).into(),
            Self::Borrowed(text) => (*text).into(),
            Self::Text(text) => (&**text).into(),
            other => other.items().map_or("[object Object]".into(), |items| join(&items, ",").into()),
        }
    }

    pub fn to_json(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    /// JavaScript's `===`.
    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Data(one), Self::Data(other)) => std::ptr::eq(*one, *other),
            (Self::Array(_) | Self::Object(_), _) => false,
            _ => self.as_str().map_or_else(|| self == other, |text| other.as_str() == Some(text)),
        }
    }

    /// JavaScript's `==`.
    pub fn loosely_equals(&self, other: &Self) -> bool {
        let is_numeric = |value: &Self| matches!(value, Self::Number(_) | Self::Bool(_));
        if self.is_nullish() || other.is_nullish() {
            self.is_nullish() && other.is_nullish()
        } else if is_numeric(self) || is_numeric(other) {
            self.to_number() == other.to_number()
        } else {
            self.equals(other)
        }
    }

    /// About how many bytes it would take as JSON, or more than `most` if it is over that. Copies share their parts, so a
    /// value can stand for far more than it holds.
    pub fn size(&self, most: usize) -> usize {
        const ITEM: usize = 8;
        let sum = |mut values: &mut dyn Iterator<Item = &Self>| {
            (&mut values)
                .try_fold(ITEM, |sum, value| Some(sum + value.size(most.checked_sub(sum)?)))
                .unwrap_or(most + 1)
        };
        match self {
            Self::Array(items) => sum(&mut items.iter()),
            Self::Object(fields) => sum(&mut fields.iter().map(|(_, value)| value)),
            Self::Data(value) => ITEM + hudlight_core::component::json_heap_size(value) / 4,
            other => ITEM + other.as_str().map_or(0, str::len),
        }
    }
}

pub(super) fn join(items: &[Val], separator: &str) -> String {
    let texts: Vec<_> = items.iter().map(|item| if item.is_nullish() { "".into() } else { item.to_text() }).collect();
    texts.join(separator)
}

fn format_number(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        f64::INFINITY => if number < 0.0 { "-Infinity" } else { "Infinity" }.into(),
        1e21.. => format!("{number:e}").replace('e', "e+"),
        ..1e-6 => format!("{number:e}"),
        _ => number.to_string(),
    }
}

impl Serialize for Val<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Undefined | Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            // A whole number must be able to fill a field that is an integer.
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => {
                serializer.serialize_i64(*number as i64)
            }
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Borrowed(text) => serializer.serialize_str(text),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Data(value) => value.serialize(serializer),
            Self::Array(items) => serializer.collect_seq(items.iter()),
            Self::Object(fields) => serializer.collect_map(fields.iter().map(|(key, value)| (key, value))),
        }
    }
}
