//! A serde serializer that writes over a JSON value, and tells which paths it changed. A game can then hand over all its state on
//! every frame, and what has not changed costs a comparison and no allocation.

use serde::ser::{self, Error as _, Serialize};
use serde_json::{Error, Map, Number, Result, Value};
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::{Key, MAX_DEPTH, Path, describe};

/// Called with each path whose value is new.
type OnChange<'a> = dyn FnMut(&[Key]) + 'a;

/// Makes `target` equal to `value`. Paths start from `target`.
pub(crate) fn update(target: &mut Value, value: &(impl Serialize + ?Sized), on_change: &mut OnChange) -> Result<()> {
    value.serialize(Writer {
        target,
        cx: &mut Context { path: Path::new(), is_root: false, is_quiet: false, on_change },
    })
}

/// Makes what is at `path` in `root` equal to `value`. Objects that are missing on the way are added, and an index just past the
/// end of an array adds an item. At the empty path, the keys that `value` lacks stay.
pub(crate) fn set(
    root: &mut Value,
    path: &[Key],
    value: &(impl Serialize + ?Sized),
    on_change: &mut OnChange,
) -> Result<()> {
    let (mut target, mut cx) = (root, Context { path: Path::new(), is_root: true, is_quiet: false, on_change });
    for key in path {
        if target.is_null() {
            *target = if *key == Key::Index(0) { Value::Array(Vec::new()) } else { Map::new().into() };
            cx.changed();
        }
        target = match target {
            Value::Array(items) => match *key {
                Key::Index(index) if index <= items.len() => cx.item(items, index),
                _ => {
                    return Err(Error::custom(format_args!(
                        "{} is an array of {} items",
                        describe(&cx.path),
                        items.len()
                    )));
                }
            },
            Value::Object(fields) => cx.field(fields, key),
            _ => return Err(Error::custom(format_args!("{} is not an object or an array", describe(&cx.path)))),
        };
        cx.path.push(key.clone());
    }
    value.serialize(Writer { target, cx: &mut cx })
}

struct Context<'a, 'b> {
    path: Path,
    /// Whether the empty path is that of all the data.
    is_root: bool,
    /// Whether something around the place being written has been reported as a whole.
    is_quiet: bool,
    on_change: &'a mut OnChange<'b>,
}

impl Context<'_, '_> {
    fn changed(&mut self) {
        if !self.is_quiet {
            (self.on_change)(&self.path);
        }
    }

    fn changed_at(&mut self, key: Key) {
        self.path.push(key);
        self.changed();
        self.path.pop();
    }

    /// The item at `index`, which is added if that is just past the end.
    #[inline]
    fn item<'v>(&mut self, items: &'v mut Vec<Value>, index: usize) -> &'v mut Value {
        if index == items.len() {
            items.push(Value::Null);
            self.changed_at(Key::Index(index));
            self.changed_at(Key::LENGTH);
        }
        &mut items[index]
    }

    /// The field with this key, which is added if it is missing.
    #[inline]
    fn field<'v>(&mut self, fields: &'v mut Map<String, Value>, key: &Key) -> &'v mut Value {
        let name = key.name();
        if !fields.contains_key(name.as_str()) {
            fields.insert(name.to_string(), Value::Null);
            self.changed_at(key.clone());
        }
        &mut fields[name.as_str()]
    }
}

struct Writer<'w, 'a, 'b> {
    target: &'w mut Value,
    cx: &'w mut Context<'a, 'b>,
}

impl<'w, 'a, 'b> Writer<'w, 'a, 'b> {
    fn replace(self, value: Value) -> Result<()> {
        if self.cx.path.is_empty() && self.cx.is_root {
            return Err(Error::custom("all the data must be an object or a struct"));
        }
        if *self.target != value {
            *self.target = value;
            self.cx.changed();
        }
        Ok(())
    }

    /// Starts to write an array or an object, whichever `empty` is.
    fn open(self, empty: Value) -> Result<Container<'w, 'a, 'b>> {
        let Self { target, cx } = self;
        if cx.path.len() >= MAX_DEPTH {
            return Err(Error::custom(format_args!("arrays and objects may be nested {MAX_DEPTH} deep")));
        }
        let restored = (cx.path.len(), cx.is_quiet);
        if std::mem::discriminant(target) != std::mem::discriminant(&empty) {
            Writer { target, cx }.replace(empty)?;
            cx.is_quiet = true;
        }
        Ok(Container { target, cx, restored, count: 0, keys: SmallVec::new() })
    }

    /// serde writes an enum's data as the one field of an object.
    fn open_variant(self, variant: &'static str, empty: Value) -> Result<Container<'w, 'a, 'b>> {
        let Self { target, cx } = self;
        let restored = (cx.path.len(), cx.is_quiet);
        if target.as_object().is_none_or(|fields| fields.len() != 1 || !fields.contains_key(variant)) {
            Writer { target, cx }.replace(Map::from_iter([(variant.into(), Value::Null)]).into())?;
        }
        cx.path.push(Key::new(variant));
        Ok(Container { restored, ..Writer { target: &mut target[variant], cx }.open(empty)? })
    }
}

macro_rules! integers {
    ($($method:ident: $type:ty,)+) => {$(
        #[inline]
        fn $method(self, number: $type) -> Result<()> {
            self.replace(number.into())
        }
    )+};
}

impl<'w, 'a, 'b> ser::Serializer for Writer<'w, 'a, 'b> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Container<'w, 'a, 'b>;
    type SerializeTuple = Self::SerializeSeq;
    type SerializeTupleStruct = Self::SerializeSeq;
    type SerializeTupleVariant = Self::SerializeSeq;
    type SerializeMap = Self::SerializeSeq;
    type SerializeStruct = Self::SerializeSeq;
    type SerializeStructVariant = Self::SerializeSeq;

    integers! {
        serialize_bool: bool,
        serialize_i8: i8,
        serialize_i16: i16,
        serialize_i32: i32,
        serialize_i64: i64,
        serialize_u8: u8,
        serialize_u16: u16,
        serialize_u32: u32,
        serialize_u64: u64,
    }

    fn serialize_i128(self, number: i128) -> Result<()> {
        self.replace(Number::from_i128(number).map_or_else(|| number.to_string().into(), Value::Number))
    }

    fn serialize_u128(self, number: u128) -> Result<()> {
        self.replace(Number::from_u128(number).map_or_else(|| number.to_string().into(), Value::Number))
    }

    /// By way of its digits, so that 0.1 does not widen to 0.10000000149.
    fn serialize_f32(self, number: f32) -> Result<()> {
        if self.target.as_f64().is_some_and(|old| old as f32 == number) {
            return Ok(());
        }
        self.serialize_f64(number.to_string().parse().unwrap_or(f64::NAN))
    }

    /// A whole number is stored as an integer, so that `3.0` equals `3`. JSON has null for NaN and infinity.
    fn serialize_f64(self, number: f64) -> Result<()> {
        self.replace(if number.fract() == 0.0 && number.abs() < 9e15 { (number as i64).into() } else { number.into() })
    }

    fn serialize_char(self, letter: char) -> Result<()> {
        self.serialize_str(letter.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, text: &str) -> Result<()> {
        if self.target.as_str() == Some(text) { Ok(()) } else { self.replace(text.into()) }
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<()> {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result<()> {
        self.replace(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<()> {
        self.replace(Value::Null)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<()> {
        self.replace(Value::Null)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<()> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<()> {
        self.collect_map([(variant, value)])
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self::SerializeSeq> {
        self.open(Value::Array(Vec::new()))
    }

    fn serialize_tuple(self, _: usize) -> Result<Self::SerializeSeq> {
        self.serialize_seq(None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Self::SerializeSeq> {
        self.serialize_seq(None)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self::SerializeSeq> {
        self.open_variant(variant, Value::Array(Vec::new()))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeSeq> {
        self.open(Map::new().into())
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self::SerializeSeq> {
        self.serialize_map(None)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self::SerializeSeq> {
        self.open_variant(variant, Map::new().into())
    }
}

/// An array or an object that is being written.
struct Container<'w, 'a, 'b> {
    target: &'w mut Value,
    cx: &'w mut Context<'a, 'b>,
    /// The length of the context's path and its quietness, to go back to at the end.
    restored: (usize, bool),
    /// How many items an array has been given.
    count: usize,
    /// The keys that an object has been given.
    keys: SmallVec<[Key; 8]>,
}

impl Container<'_, '_, '_> {
    /// Writes the next item of an array, or the field of an object for the last of `keys`.
    #[inline]
    fn write(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        let (key, target) = match (&mut *self.target, self.keys.last()) {
            (Value::Array(items), _) => (Key::Index(self.count), self.cx.item(items, self.count)),
            (Value::Object(fields), Some(key)) => (key.clone(), self.cx.field(fields, key)),
            _ => return Err(Error::custom("a value came before its key")),
        };
        self.count += 1;
        self.cx.path.push(key);
        value.serialize(Writer { target, cx: self.cx })?;
        self.cx.path.pop();
        Ok(())
    }

    /// Removes what it has not been given.
    fn close(self) -> Result<()> {
        let Self { target, cx, restored, count, keys } = self;
        match target {
            Value::Array(items) if items.len() > count => {
                for index in count..items.len() {
                    cx.changed_at(Key::Index(index));
                }
                items.truncate(count);
                cx.changed_at(Key::LENGTH);
            }
            Value::Object(fields) if fields.len() != count && !(cx.path.is_empty() && cx.is_root) => {
                let given: rustc_hash::FxHashSet<_> = keys.iter().map(Key::name).collect();
                fields.retain(|name, _| {
                    let is_kept = given.contains(name.as_str());
                    if !is_kept {
                        cx.changed_at(Key::new(name.as_str()));
                    }
                    is_kept
                });
            }
            _ => {}
        }
        cx.path.truncate(restored.0);
        cx.is_quiet = restored.1;
        Ok(())
    }
}

macro_rules! containers {
    ($($trait:ident::$method:ident($($key:ident)?),)+) => {$(
        impl ser::$trait for Container<'_, '_, '_> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Result<()> {
                $(self.keys.push(Key::new(SmolStr::new_static($key)));)?
                self.write(value)
            }

            fn end(self) -> Result<()> {
                self.close()
            }
        }
    )+};
}

containers! {
    SerializeSeq::serialize_element(),
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(key),
    SerializeStructVariant::serialize_field(key),
}

impl ser::SerializeMap for Container<'_, '_, '_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        let key = Key::of_value(&serde_json::to_value(key)?);
        self.keys.push(key.ok_or_else(|| Error::custom("a map's keys must be strings or numbers"))?);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.write(value)
    }

    fn end(self) -> Result<()> {
        self.close()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::{parse_path, value_at};
    use super::*;

    fn random_value(random: &mut fastrand::Rng, depth: u8) -> Value {
        let inner = |random: &mut fastrand::Rng| random_value(random, depth - 1);
        match random.u8(..if depth == 0 { 4 } else { 8 }) {
            0 => Value::Null,
            1 => random.bool().into(),
            2 => random.u8(..3).into(),
            3 => ["a", "b"][random.usize(..2)].into(),
            4 | 5 => (0..random.u8(..4)).map(|_| inner(random)).collect(),
            _ => (0..random.u8(..4)).map(|_| (["a", "b", "0"][random.usize(..3)], inner(random))).collect(),
        }
    }

    /// The paths of all that is in `value`.
    fn paths(value: &Value, path: Path, all: &mut Vec<Path>) {
        let keys: Vec<_> = match value {
            Value::Array(items) => (0..items.len()).map(Key::Index).collect(),
            Value::Object(fields) => fields.keys().map(|name| Key::new(name.as_str())).collect(),
            _ => Vec::new(),
        };
        for key in keys {
            paths(key.get(value).expect("it is there"), path.iter().chain([&key]).cloned().collect(), all);
        }
        all.push(path);
    }

    #[test]
    fn every_difference_is_at_or_around_a_reported_path() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let (old, new) = (random_value(&mut random, 3), random_value(&mut random, 3));
            let (mut target, mut reported, mut all) = (old.clone(), Vec::<Path>::new(), Vec::new());
            update(&mut target, &new, &mut |path| reported.push(path.into())).expect("it is JSON");
            assert_eq!(target, new);
            assert_eq!(reported.is_empty(), old == new);
            paths(&old, Path::new(), &mut all);
            paths(&new, Path::new(), &mut all);
            for path in all.iter().filter(|path| value_at(&old, path) != value_at(&new, path)) {
                let is_told = reported.iter().any(|told| path.starts_with(told) || told.starts_with(path));
                assert!(is_told, "{old} to {new}: {path:?} is not among {reported:?}");
            }
        }
    }

    #[test]
    fn enums_are_written_as_serde_json_writes_them() {
        #[derive(serde::Serialize)]
        enum Order {
            Idle,
            Go(u8),
            Aim(u8, u8),
            Build { what: char },
        }
        let mut target = Value::Null;
        for order in [Order::Go(1), Order::Aim(1, 2), Order::Build { what: 'x' }, Order::Idle] {
            update(&mut target, &[&order, &order], &mut |_| {}).expect("it is JSON");
            assert_eq!(target, json!([order, order]));
        }
    }

    #[test]
    fn setting_adds_what_is_missing_and_keeps_the_other_top_keys() {
        let mut root = json!({"gold": 1});
        let mut set_at =
            |path, value: Value| set(&mut root, &parse_path(path).expect("it is a path"), &value, &mut |_| {});
        assert!(set_at("party.0.name", json!("Ash")).is_ok());
        assert!(set_at("", json!({"hp": 2})).is_ok());
        assert!(set_at("party.5", json!(1)).is_err());
        assert!(set_at("gold.coins", json!(1)).is_err());
        assert!(set_at("", json!([])).is_err());
        assert_eq!(root, json!({"gold": 1, "party": [{"name": "Ash"}], "hp": 2}));
    }
}
