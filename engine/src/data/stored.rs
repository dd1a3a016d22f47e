//! The parts of the data that are kept from one run to the next. The host keeps them, as text.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Key, Path, parse_path, value_at};

const VERSION: u32 = 1;
/// Scripts' own store, which is kept whatever a scene lists.
const STORAGE: &str = "$storage";

#[derive(Default, Serialize, Deserialize)]
struct File {
    version: u32,
    /// It has the paths of other scenes too.
    paths: BTreeMap<String, Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    value: Value,
    /// What the scene started it from, which tells what the player chose from what a later version of the game may change.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    default: Value,
}

struct Listed {
    text: String,
    path: Path,
    default: Value,
}

pub(crate) struct Stored {
    listed: Vec<Listed>,
    file: File,
    pub has_changed: bool,
}

impl Default for Stored {
    fn default() -> Self {
        let mut stored = Self { listed: Vec::new(), file: File::default(), has_changed: false };
        stored.list(&[], &Value::Null, |_| {});
        stored
    }
}

impl Stored {
    /// Sets which `paths` are kept, for a scene whose data starts as `defaults`.
    pub fn list(&mut self, paths: &[String], defaults: &Value, mut report: impl FnMut(String)) {
        self.listed.clear();
        for text in paths.iter().map(String::as_str).chain([STORAGE]) {
            match parse_path(text) {
                Ok(path) => {
                    let default = value_at(defaults, &path).cloned().unwrap_or_default();
                    self.listed.push(Listed { text: text.into(), path, default });
                }
                Err(fault) => report(format!("in uiStored, {fault}")),
            }
        }
    }

    #[inline]
    pub fn note_change(&mut self, changed: &[Key]) {
        let overlaps = |listed: &Listed| listed.path.iter().zip(changed).all(|(own, other)| own == other);
        self.has_changed = self.has_changed || self.listed.iter().any(overlaps);
    }

    /// Copies the listed paths out of `data`.
    pub fn record(&mut self, data: &Value) {
        for Listed { text, path, default } in &self.listed {
            match value_at(data, path).filter(|value| *value != default) {
                Some(value) => {
                    self.file.paths.insert(text.clone(), Entry { value: value.clone(), default: default.clone() })
                }
                None => self.file.paths.remove(text),
            };
        }
    }

    /// The value that each listed path is to be given.
    pub fn values(&self) -> Vec<(Path, Value)> {
        let value = |listed: &Listed| {
            let entry = self.file.paths.get(&listed.text)?;
            let mut value = entry.value.clone();
            follow_defaults(&mut value, &entry.default, &listed.default);
            Some((listed.path.clone(), value))
        };
        self.listed.iter().filter_map(value).collect()
    }

    pub fn read(&mut self, text: &str) -> Result<(), String> {
        let file: File = serde_json::from_str(text).map_err(|fault| fault.to_string())?;
        if file.version > VERSION {
            return Err(format!("it is of version {}, and this program reads up to {VERSION}", file.version));
        }
        self.file = file;
        Ok(())
    }

    pub fn text(&mut self, data: &Value) -> String {
        self.record(data);
        self.file.version = VERSION;
        serde_json::to_string(&self.file).unwrap_or_default()
    }
}

/// Has the parts of `value` that were left at the `old` defaults follow the `new` ones, and adds the keys that are new.
fn follow_defaults(value: &mut Value, old: &Value, new: &Value) {
    match (value, new) {
        (value, _) if value == old => value.clone_from(new),
        (Value::Object(own), Value::Object(new)) => {
            for (key, new) in new {
                match (own.get_mut(key), old.get(key)) {
                    (Some(own), Some(old)) => follow_defaults(own, old, new),
                    (None, None) => drop(own.insert(key.clone(), new.clone())),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}
