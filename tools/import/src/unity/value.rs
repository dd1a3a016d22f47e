//! A serialized field. One that is missing reads as null, so that fields of other versions need no special cases.

use std::fmt;
use std::ops::Index;
use std::sync::Arc;

use glam::{Vec2, Vec4};
use hudlight_engine::{Color, Rgba};
use smol_str::SmolStr;

/// The most items in a list that an override lengthens.
const MAX_ITEMS: usize = 10_000;
/// The most steps in an override's path.
const MAX_STEPS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guid(pub u128);

impl Guid {
    pub fn parse(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().filter(|_| text.len() == 32).map(Self)
    }

    /// Whether this is the GUID of the resources that come with Unity.
    pub fn is_built_in(self) -> bool {
        [0xe << 60, 0xf << 60].contains(&self.0)
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    pub id: i64,
    /// The file that holds the object, or `None` for the same file.
    pub guid: Option<Guid>,
}

/// Clones share their lists and maps, since most of a prefab's instance is just as the prefab is.
#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    Text(SmolStr),
    Reference(Reference),
    List(Arc<Vec<Self>>),
    Map(Arc<Vec<(SmolStr, Self)>>),
}

impl Index<&str> for Value {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        static NULL: Value = Value::Null;
        self.entries().iter().find(|(name, _)| name == key).map_or(&NULL, |(_, value)| value)
    }
}

impl Value {
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// This value, or `other` if it is null. It reads a field that has had two names.
    pub fn or<'a>(&'a self, other: &'a Self) -> &'a Self {
        if self.is_null() { other } else { self }
    }

    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    /// The value as a number, clamped to the range that a scene allows, or `default` if it is not one.
    pub fn number_or(&self, default: f32) -> f32 {
        self.text().parse().ok().filter(|number: &f32| !number.is_nan()).map_or(default, |it| it.clamp(-1e6, 1e6))
    }

    pub fn number(&self) -> f32 {
        self.number_or(0.0)
    }

    pub fn integer(&self) -> i64 {
        self.text().parse().unwrap_or(0)
    }

    pub fn flag_or(&self, default: bool) -> bool {
        self.text().parse().map_or(default, |number: i64| number != 0)
    }

    pub fn flag(&self) -> bool {
        self.flag_or(false)
    }

    pub fn vec2_or(&self, default: f32) -> Vec2 {
        Vec2::new(self["x"].number_or(default), self["y"].number_or(default))
    }

    pub fn vec4(&self) -> Vec4 {
        ["x", "y", "z", "w"].map(|key| self[key].number()).into()
    }

    /// The value as a colour, which is white if it is missing.
    pub fn color(&self) -> Rgba {
        let packed =
            self["rgba"].text().parse().map(|bits: u32| bits.to_le_bytes().map(|byte| f32::from(byte) / 255.0));
        let [r, g, b, alpha] =
            packed.unwrap_or(["r", "g", "b", "a"].map(|key| self[key].number_or(1.0).clamp(0.0, 1.0)));
        Rgba { color: Color { r, g, b }, alpha }
    }

    pub fn reference(&self) -> Option<Reference> {
        if let Self::Reference(reference) = self { Some(*reference).filter(|it| it.id != 0) } else { None }
    }

    /// The id of the object that the value refers to, in whatever file.
    pub fn id(&self) -> Option<i64> {
        self.reference().map(|reference| reference.id)
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn entries(&self) -> &[(SmolStr, Self)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    pub fn local(id: i64) -> Self {
        Self::Reference(Reference { id, guid: None })
    }

    /// Sets the value at a path such as `m_Options.Array.data[0].m_Text`, creating the maps and lists on the way.
    pub fn set(&mut self, path: &str, new: Self) {
        let mut place = self;
        let mut steps = path.split('.').take(MAX_STEPS);
        while let Some(step) = steps.next() {
            if step != "Array" {
                place = place.field_mut(step);
                continue;
            }
            let (items, step) = (place.items_mut(), steps.next().unwrap_or_default());
            match index_in(step) {
                Some(index) => {
                    items.resize(items.len().max(index + 1), Self::Null);
                    place = &mut items[index];
                }
                None if step == "size" => {
                    return items.resize(new.length(), Self::Null);
                }
                None => return,
            }
        }
        *place = new;
    }

    /// The most items that [`set`](Self::set) can add to lists, given that `path` and value.
    pub fn items_set_by(path: &str, new: &Self) -> usize {
        let items = |step| if step == "size" { new.length() } else { index_in(step).map_or(0, |index| index + 1) };
        path.split('.').take(MAX_STEPS).map(items).sum()
    }

    /// The value as the length of a list.
    fn length(&self) -> usize {
        (self.integer().max(0) as usize).min(MAX_ITEMS)
    }

    pub fn items_mut(&mut self) -> &mut Vec<Self> {
        match self {
            Self::List(items) => Arc::make_mut(items),
            _ => {
                *self = Self::List(Arc::default());
                self.items_mut()
            }
        }
    }

    pub fn field_mut(&mut self, key: &str) -> &mut Self {
        match self {
            Self::Map(entries) => {
                let entries = Arc::make_mut(entries);
                let index = entries.iter().position(|(name, _)| name == key).unwrap_or_else(|| {
                    entries.push((key.into(), Self::Null));
                    entries.len() - 1
                });
                &mut entries[index].1
            }
            _ => {
                *self = Self::Map(Arc::default());
                self.field_mut(key)
            }
        }
    }

    /// Changes each reference to an object in the same file.
    pub fn renumber(&mut self, new_id: &impl Fn(i64) -> i64) {
        if self.has_local_reference() {
            match self {
                Self::Reference(reference) => reference.id = new_id(reference.id),
                Self::List(items) => {
                    for item in Arc::make_mut(items).iter_mut() {
                        item.renumber(new_id);
                    }
                }
                Self::Map(entries) => {
                    for (_, value) in Arc::make_mut(entries).iter_mut() {
                        value.renumber(new_id);
                    }
                }
                Self::Null | Self::Text(_) => {}
            }
        }
    }

    fn has_local_reference(&self) -> bool {
        self.reference().is_some_and(|reference| reference.guid.is_none())
            || self.items().iter().chain(self.entries().iter().map(|(_, value)| value)).any(Self::has_local_reference)
    }
}

/// The index in a step of a path, such as `data[3]`.
fn index_in(step: &str) -> Option<usize> {
    step.strip_prefix("data[")?.strip_suffix(']')?.parse().ok().filter(|index| *index < MAX_ITEMS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn setting_a_path_creates_the_maps_and_lists_on_the_way() {
        let mut value = Value::Null;
        value.set("m_Options.Array.data[2].m_Text", Value::Text("Hard".into()));
        let options = value["m_Options"].items();
        assert_eq!(options.len(), 3);
        assert_eq!(options[2]["m_Text"].text(), "Hard");
    }

    #[test]
    fn an_override_cannot_make_a_list_longer_than_the_limit() {
        let mut value = Value::Null;
        value.set("m_Options.Array.size", Value::Text("2000000000".into()));
        assert_eq!(value["m_Options"].items().len(), MAX_ITEMS);
    }
}
