//! Places in the data, such as `party.2.name`.

use std::fmt;

use serde_json::Value;
use smallvec::SmallVec;
use smol_str::{SmolStr, format_smolstr};

/// One step into an array or an object. As in JavaScript, `2` and `"2"` are the same key.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Index(usize),
    Name(SmolStr),
}

pub(crate) type Path = SmallVec<[Key; 4]>;

impl Key {
    /// What depends on the size of an array depends on this key of it.
    pub const LENGTH: Self = Self::Name(SmolStr::new_inline("length"));

    #[inline]
    pub fn new(name: impl AsRef<str> + Into<SmolStr>) -> Self {
        let text = name.as_ref();
        let is_index = text.starts_with(|first| matches!(first, '1'..='9')) || text == "0";
        is_index.then(|| text.parse().ok()).flatten().map_or_else(|| Self::Name(name.into()), Self::Index)
    }

    /// `None` unless `value` is a number, a string or a flag.
    pub fn of_value(value: &Value) -> Option<Self> {
        match value {
            Value::String(text) => Some(Self::new(text.as_str())),
            Value::Number(_) | Value::Bool(_) => {
                let index = value.as_u64().and_then(|index| index.try_into().ok());
                Some(index.map_or_else(|| Self::new(value.to_string()), Self::Index))
            }
            _ => None,
        }
    }

    pub fn name(&self) -> SmolStr {
        match self {
            Self::Index(index) => format_smolstr!("{index}"),
            Self::Name(name) => name.clone(),
        }
    }

    #[inline]
    pub fn get<'a>(&self, container: &'a Value) -> Option<&'a Value> {
        match (container, self) {
            (Value::Array(items), Self::Index(index)) => items.get(*index),
            (Value::Object(fields), key) => fields.get(key.name().as_str()),
            _ => None,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.name())
    }
}

#[inline]
pub(crate) fn value_at<'a>(root: &'a Value, path: &[Key]) -> Option<&'a Value> {
    path.iter().try_fold(root, |value, key| key.get(value))
}

/// Reads `party.2.name`, `party[2].name` or `names["a.b"]`. The empty path is that of all the data.
pub(crate) fn parse_path(text: &str) -> Result<Path, String> {
    let (mut path, mut rest) = (Path::new(), text);
    while !rest.is_empty() {
        let (key, after) = match rest.as_bytes() {
            [b'[', b'"', ..] => rest[2..].split_once("\"]"),
            [b'[', b'\'', ..] => rest[2..].split_once("']"),
            [b'[', ..] => rest[1..].split_once(']'),
            _ => {
                let name = if path.is_empty() { Some(rest) } else { rest.strip_prefix('.') };
                let split = name.map(|name| name.split_at(name.find(['.', '[']).unwrap_or(name.len())));
                split.filter(|(key, _)| !key.is_empty())
            }
        }
        .ok_or_else(|| format!("{text:.200?} is not a path in the data, such as party.2.name"))?;
        if path.len() == super::MAX_DEPTH {
            return Err(format!("a path in the data may have {} parts", super::MAX_DEPTH));
        }
        path.push(Key::new(key));
        rest = after;
    }
    Ok(path)
}

/// The text that [`parse_path`] reads as `path`.
pub(crate) fn describe(path: &[Key]) -> String {
    let mut text = String::new();
    for name in path.iter().map(Key::name) {
        if name.is_empty() || name.contains(['.', '[']) {
            text += &format!("[\"{name}\"]");
        } else {
            text += if text.is_empty() { "" } else { "." };
            text += &name;
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_and_brackets_name_the_same_place() {
        let expected = [Key::new("party"), Key::Index(2), Key::new("name")];
        for text in ["party.2.name", "party[2].name", "party['2'][\"name\"]"] {
            assert_eq!(parse_path(text).as_deref(), Ok(&expected[..]), "{text}");
        }
        assert_eq!(describe(&expected), "party.2.name");
    }

    #[test]
    fn a_broken_path_is_refused() {
        for text in ["a..b", "a.", "a[1", "a[1]b", ".a"] {
            assert!(parse_path(text).is_err(), "{text}");
        }
    }
}
