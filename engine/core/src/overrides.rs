//! The changes that an instance makes to the elements of its template.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use smallvec::SmallVec;
use smol_str::SmolStr;

/// Overrides as a file has them.
pub(crate) type InFile = BTreeMap<SmolStr, Map<String, Value>>;

type Fields = SmallVec<[(SmolStr, Value); 1]>;

/// For each named element of a template, or `""` for its root: new values for fields, by their
/// [paths](crate::Components::set_path).
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(from = "InFile", into = "InFile")]
pub struct Overrides {
    /// Sorted by name. A game makes a few overrides for each row that it spawns, and maps would cost more than the row does.
    parts: Vec<(SmolStr, Fields)>,
}

impl Overrides {
    /// Whether it names no element.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// Gives the field at `path` of the element named `part` a value, in place of any that it had here.
    pub fn set(&mut self, part: SmolStr, path: &str, value: Value) {
        let fields = self.fields_mut(part);
        match fields.iter_mut().find(|(own, _)| own == path) {
            Some((_, old)) => *old = value,
            None => fields.push((path.into(), value)),
        }
    }

    /// Takes all of `other`, which wins where both set a field.
    pub fn extend(&mut self, other: &Self) {
        let mut merged = InFile::from(std::mem::take(self));
        for (part, fields) in InFile::from(other.clone()) {
            merged.entry(part).or_default().extend(fields);
        }
        *self = merged.into();
    }

    /// The name of each element in order, with its paths and values in the order that they were set.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (&SmolStr, &[(SmolStr, Value)])> {
        self.parts.iter().map(|(part, fields)| (part, &fields[..]))
    }

    /// The place of `part` among the [parts](Self::parts), and its paths and values.
    pub fn find(&self, part: &str) -> Option<(usize, &[(SmolStr, Value)])> {
        self.search(part).ok().map(|index| (index, &self.parts[index].1[..]))
    }

    /// The paths and values of all the elements.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.parts.iter().flat_map(|(_, fields)| fields).map(|(path, value)| (path.as_str(), value))
    }

    fn search(&self, part: &str) -> Result<usize, usize> {
        self.parts.binary_search_by(|(own, _)| own.as_str().cmp(part))
    }

    fn fields_mut(&mut self, part: SmolStr) -> &mut Fields {
        let index = self.search(&part).unwrap_or_else(|index| {
            self.parts.insert(index, (part, Fields::new()));
            index
        });
        &mut self.parts[index].1
    }
}

impl From<InFile> for Overrides {
    fn from(parts: InFile) -> Self {
        let fields =
            |fields: Map<String, Value>| fields.into_iter().map(|(path, value)| (path.into(), value)).collect();
        Self { parts: parts.into_iter().map(|(part, map)| (part, fields(map))).collect() }
    }
}

impl From<Overrides> for InFile {
    fn from(overrides: Overrides) -> Self {
        let map = |fields: Fields| fields.into_iter().map(|(path, value)| (path.into(), value)).collect();
        overrides.parts.into_iter().map(|(part, fields)| (part, map(fields))).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn overrides_are_saved_by_name_with_fields_in_the_order_that_they_were_set() {
        let mut overrides =
            Overrides::deserialize(json!({"Icon": {"y": 1, "x": 2}, "Blank": {}})).expect("they are valid");
        overrides.set("".into(), "text", json!("Play"));
        overrides.set("Icon".into(), "y", json!(3));
        overrides.extend(&Overrides::deserialize(json!({"Icon": {"x": 4, "w": 5}})).expect("they are valid"));
        let saved = serde_json::to_string(&overrides).expect("they are plain data");
        assert_eq!(saved, r#"{"":{"text":"Play"},"Blank":{},"Icon":{"y":3,"x":4,"w":5}}"#);
    }
}
