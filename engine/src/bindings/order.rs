//! The order of a repeat's rows, where that is not its array's: sorted, or with each item's children after it.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use hudlight_core::widget::OutlineItem;
use rustc_hash::FxBuildHasher;
use serde_json::Value;

use crate::data::{Key, Path, value_at};

/// Where the item of one row is.
struct Place {
    /// The row of the item that it is a child of.
    parent: Option<u32>,
    /// In its own array.
    index: u32,
    /// Its children's entries in [`Order::rows`].
    children: Range<u32>,
}

#[derive(Default)]
pub(crate) struct Order {
    pub sort_by: Option<Path>,
    pub is_descending: bool,
    /// Where in an item its children are.
    pub children: Option<Path>,
    /// By row.
    places: Vec<Place>,
    /// The row of each item of the top array, and after those, the same for each array of children.
    rows: Vec<u32>,
    top_count: u32,
    /// `None` unless items have children.
    pub outline: Option<Arc<[OutlineItem]>>,
}

/// What an item is sorted by. Numbers come before texts, and items with neither come last.
enum SortKey<'a> {
    Number(f64),
    Text(&'a str),
    Missing,
}

impl<'a> SortKey<'a> {
    fn of(value: Option<&'a Value>) -> Self {
        match value {
            Some(Value::Number(number)) => Self::Number(number.as_f64().unwrap_or_default()),
            Some(Value::Bool(flag)) => Self::Number(f64::from(*flag)),
            Some(Value::String(text)) => Self::Text(text),
            _ => Self::Missing,
        }
    }

    fn compare(&self, other: &Self, is_descending: bool) -> Ordering {
        let ascending = match (self, other) {
            (Self::Missing, _) | (_, Self::Missing) => {
                return matches!(self, Self::Missing).cmp(&matches!(other, Self::Missing));
            }
            (Self::Number(one), Self::Number(other)) => one.total_cmp(other),
            (Self::Number(_), Self::Text(_)) => Ordering::Less,
            (Self::Text(_), Self::Number(_)) => Ordering::Greater,
            (Self::Text(one), Self::Text(other)) => compare_ignoring_case(one, other),
        };
        if is_descending { ascending.reverse() } else { ascending }
    }
}

fn compare_ignoring_case(one: &str, other: &str) -> Ordering {
    let shared =
        one.floor_char_boundary(one.bytes().zip(other.bytes()).take_while(|(one, other)| one == other).count());
    let [one, other] = [one, other].map(|text| text[shared..].chars().flat_map(char::to_lowercase));
    one.cmp(other)
}

impl Order {
    pub fn new(sort_by: Option<Path>, is_descending: bool, children: Option<Path>) -> Option<Self> {
        (sort_by.is_some() || children.is_some()).then(|| Self { sort_by, is_descending, children, ..Self::default() })
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Puts `items` in order afresh. `key` is where in each its key is.
    pub fn rebuild(&mut self, items: &[Value], key: Option<&Path>) {
        let mut outline = self.children.is_some().then(Vec::new);
        self.places.clear();
        self.rows.clear();
        self.top_count = items.len() as u32;
        self.add(items, None, key, &mut outline);
        if self.outline.as_deref() != outline.as_deref() {
            self.outline = outline.map(Into::into);
        }
    }

    /// Returns the entries of `items` in [`rows`](Self::rows).
    fn add(
        &mut self,
        items: &[Value],
        parent: Option<u32>,
        key: Option<&Path>,
        outline: &mut Option<Vec<OutlineItem>>,
    ) -> Range<u32> {
        let first = self.rows.len();
        self.rows.resize(first + items.len(), 0);
        let sort_key = |item| SortKey::of(self.sort_by.as_ref().and_then(|path| value_at(item, path)));
        let mut sorted: Vec<_> = (0..).zip(items).map(|(index, item)| (sort_key(item), index)).collect();
        sorted.sort_by(|(one, _), (other, _)| one.compare(other, self.is_descending));
        for (_, index) in sorted {
            let (row, item) = (self.places.len() as u32, &items[index as usize]);
            self.rows[first + index as usize] = row;
            self.places.push(Place { parent, index, children: 0..0 });
            if let Some(outline) = outline {
                let above = parent.map(|parent| outline[parent as usize]);
                let own_key =
                    key.and_then(|path| Key::of_value(value_at(item, path)?)).unwrap_or(Key::Index(index as usize));
                let id = FxBuildHasher.hash_one((above.map(|above| above.id), own_key));
                outline.push(OutlineItem { depth: above.map_or(0, |above| above.depth + 1), id });
            }
            if let Some(Value::Array(children)) = self.children.as_ref().and_then(|path| value_at(item, path)) {
                self.places[row as usize].children = self.add(children, Some(row), key, outline);
            }
        }
        first as u32..(first + items.len()) as u32
    }

    /// The item of a row.
    pub fn item<'a>(&self, array: &'a Value, row: usize) -> Option<&'a Value> {
        let place = self.places.get(row)?;
        let siblings = match place.parent {
            Some(parent) => value_at(self.item(array, parent as usize)?, self.children.as_ref()?)?,
            None => array,
        };
        siblings.get(place.index as usize)
    }

    /// Where the item of a row is in the array. It starts with an index.
    pub fn path(&self, row: usize) -> Option<Path> {
        let place = self.places.get(row)?;
        let mut path = Path::new();
        if let Some(parent) = place.parent {
            path = self.path(parent as usize)?;
            path.extend(self.children.iter().flatten().cloned());
        }
        path.push(Key::Index(place.index as usize));
        Some(path)
    }

    /// For a change at `path` in the array: visits each row whose item that is in, with the path inside the item. Returns whether it
    /// may have changed the order, or which items there are.
    pub fn visit_rows<'a>(
        &self,
        mut path: &'a [Key],
        key: Option<&Path>,
        mut visit: impl FnMut(usize, &'a [Key]),
    ) -> bool {
        let mut siblings = 0..self.top_count;
        loop {
            let [Key::Index(index), inside @ ..] = path else { return true };
            let Some(entry) = siblings.nth(*index) else { return true };
            let row = self.rows[entry as usize] as usize;
            visit(row, inside);
            if [key, self.sort_by.as_ref(), self.children.as_ref()].iter().flatten().any(|own| own.starts_with(inside))
            {
                return true;
            }
            let Some(rest) = self.children.as_ref().and_then(|children| inside.strip_prefix(&children[..])) else {
                return false;
            };
            (path, siblings) = (rest, self.places[row].children.clone());
        }
    }
}
