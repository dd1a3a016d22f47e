//! A copy of a script's data, to compare with the UI's.
//!
//! Reading a value can run a script's getters, so it cannot be done while the UI is borrowed. A game may hand over all its state on
//! every frame, so this is also several times as fast as going through JSON text.

use hudlight_engine::{SmolStr, Ui};
use rquickjs::{FromJs, Object, Result, Type, Value};
use serde::{Serialize, Serializer};

use crate::Shared;
use crate::convert::{Json, Text, throw};
use crate::quota::ArgumentsSize;

/// As deep as the UI's data may be. An object that holds itself ends here.
const MAX_DEPTH: usize = 64;

/// What `JSON.stringify` would keep of a value.
pub(crate) enum Snapshot {
    Null,
    Bool(bool),
    Number(f64),
    Text(SmolStr),
    List(Vec<Snapshot>),
    Record(Vec<(SmolStr, Snapshot)>),
    /// What is not plain data, such as an instance of a class or a `Date`.
    Other(Box<serde_json::Value>),
}

struct Reader<'a, 'js> {
    shared: &'a Shared,
    plain_prototype: Option<Object<'js>>,
    size: ArgumentsSize,
}

impl Snapshot {
    /// Returns it with about the bytes that it would take in the UI.
    pub fn of(shared: &Shared, value: Value) -> Result<(Self, usize)> {
        let plain_prototype = Object::new(value.ctx().clone())?.get_prototype();
        let mut reader = Reader { shared, plain_prototype, size: ArgumentsSize::default() };
        Ok((reader.read(value, 0)?, reader.size.bytes()))
    }
}

impl<'js> Reader<'_, 'js> {
    fn read(&mut self, value: Value<'js>, depth: usize) -> Result<Snapshot> {
        let ctx = value.ctx().clone();
        if depth > MAX_DEPTH {
            return Err(throw(&ctx, format_args!("the data is nested over {MAX_DEPTH} deep, or holds itself")));
        }
        self.size.add(&ctx, self.shared, size_of::<serde_json::Value>())?;
        Ok(match (value.type_of(), value.as_array(), value.as_object()) {
            (Type::Null | Type::Undefined, ..) => Snapshot::Null,
            (Type::Bool, ..) => Snapshot::Bool(value.as_bool() == Some(true)),
            (Type::Int | Type::Float, ..) => Snapshot::Number(value.as_number().unwrap_or_default()),
            (Type::String, ..) => Snapshot::Text(self.text(value)?),
            (Type::Array, Some(list), _) => {
                // A sparse array may be longer than `Array::len` allows for.
                let length: f64 = list.as_object().get(rquickjs::atom::PredefinedAtom::Length)?;
                let items = (0..length as usize).map(|index| self.read(list.get(index)?, depth + 1));
                Snapshot::List(items.collect::<Result<_>>()?)
            }
            (Type::Object, _, Some(record)) if record.get_prototype() == self.plain_prototype => {
                let mut fields = Vec::new();
                for field in record.props::<rquickjs::String, Value>() {
                    let (key, value) = field?;
                    if !(value.is_undefined() || value.is_function()) {
                        fields.push((self.text(key.into_value())?, self.read(value, depth + 1)?));
                    }
                }
                Snapshot::Record(fields)
            }
            _ => {
                let Json(json) = Json::from_js(&ctx, value)?;
                self.size.add(&ctx, self.shared, Ui::footprint_of_json(&json))?;
                Snapshot::Other(json.into())
            }
        })
    }

    fn text(&mut self, value: Value<'js>) -> Result<SmolStr> {
        let ctx = value.ctx().clone();
        let Text(text) = Text::from_js(&ctx, value)?;
        self.size.add(&ctx, self.shared, text.len())?;
        Ok(text)
    }
}

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => {
                serializer.serialize_i64(*number as i64)
            }
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Record(fields) => serializer.collect_map(fields.iter().map(|(key, value)| (key.as_str(), value))),
            Self::Other(json) => json.serialize(serializer),
        }
    }
}
