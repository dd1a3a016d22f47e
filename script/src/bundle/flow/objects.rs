//! Objects and their fields.

use rustc_hash::FxHashMap;

use super::{Function, Graph, Rule, TextId, Value, Var};
use crate::bundle::pattern::{WORD, is_exact};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ObjectId(u32);

/// Which built-in methods an object has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Plain,
    Array,
    Set,
    /// Its entries are kept as fields.
    Map,
}

pub(super) struct Object {
    pub shape: Shape,
    fields: FxHashMap<TextId, Var>,
    /// The names of the fields that are written.
    names: Var,
    /// What is written under a key that is not known, and so may be in any field.
    pub anywhere: Var,
    /// What a number may find.
    indexed: Var,
    /// What any key may find.
    pub all: Var,
    /// What it is written under.
    pub keys: Var,
    prototype: Option<Var>,
    pub function: Option<Box<Function>>,
}

/// Whether a number or a boolean has this spelling.
fn is_index(name: &str) -> bool {
    name.parse::<f64>().is_ok() || name == "true" || name == "false"
}

impl Graph {
    pub fn object(&mut self, shape: Shape, prototype: Option<Var>) -> ObjectId {
        let [names, anywhere, indexed, all, keys] = [(); 5].map(|()| self.var());
        self.connect(anywhere, indexed);
        self.connect(indexed, all);
        let fields = FxHashMap::default();
        self.objects.push(Object { shape, fields, names, anywhere, indexed, all, keys, prototype, function: None });
        ObjectId(self.objects.len() as u32 - 1)
    }

    /// A set that holds a new object.
    pub fn new_object(&mut self, shape: Shape) -> Var {
        let id = self.object(shape, None);
        self.constant(Value::Object(id))
    }

    /// A new array with these values at any index.
    pub fn array_of(&mut self, elements: Var) -> Var {
        let array = self.new_object(Shape::Array);
        self.push(array, elements);
        array
    }

    /// Writes `elements` at any index of `array`.
    pub fn push(&mut self, array: Var, elements: Var) {
        let index = self.number();
        self.store(array, index, elements);
    }

    pub fn load(&mut self, object: Var, key: Var) -> Var {
        let to = self.var();
        self.rule(Rule::Load { object, key, to }, &[object, key]);
        to
    }

    pub fn load_field(&mut self, object: Var, name: &str) -> Var {
        let key = self.text(name);
        self.load(object, key)
    }

    pub fn store(&mut self, object: Var, key: Var, value: Var) {
        self.rule(Rule::Store { object, key, value }, &[object, key]);
    }

    pub fn store_field(&mut self, object: Var, name: &str, value: Var) {
        let key = self.text(name);
        self.store(object, key, value);
    }

    /// As `Object.assign(to, from)`.
    pub fn assign(&mut self, from: Var, to: Var) {
        self.rule(Rule::Assign { from, to, known_only: false }, &[from, to]);
    }

    pub fn keys_of(&mut self, object: Var) -> Var {
        self.project(object, |object| object.keys)
    }

    pub(super) fn values_of(&mut self, object: Var) -> Var {
        self.project(object, |object| object.all)
    }

    fn project(&mut self, object: Var, part: fn(&Object) -> Var) -> Var {
        let to = self.var();
        self.rule(Rule::Project { object, part, to }, &[object]);
        to
    }

    pub(super) fn get(&self, id: ObjectId) -> &Object {
        &self.objects[id.0 as usize]
    }

    pub(super) fn get_mut(&mut self, id: ObjectId) -> &mut Object {
        &mut self.objects[id.0 as usize]
    }

    pub(super) fn field(&mut self, id: ObjectId, name: TextId) -> Var {
        if let Some(field) = self.get(id).fields.get(&name) {
            return *field;
        }
        let field = self.var();
        self.get_mut(id).fields.insert(name, field);
        let Object { indexed, all, .. } = *self.get(id);
        self.connect(field, if is_index(&self.spelling(name)) { indexed } else { all });
        field
    }

    pub(super) fn has_field(&self, id: ObjectId, name: &str) -> bool {
        let name = self.text_ids.get(name);
        name.is_some_and(|name| self.members.contains(&(self.get(id).names, Value::Text(*name))))
    }

    /// The field, which is about to be written.
    pub(super) fn written_field(&mut self, id: ObjectId, name: TextId) -> Var {
        let Object { names, keys, shape, .. } = *self.get(id);
        self.add(names, Value::Text(name));
        // An index is a number, which adds as no string does.
        let key = if shape == Shape::Array { self.intern(WORD) } else { name };
        self.add(keys, Value::Text(key));
        self.field(id, name)
    }

    pub(super) fn apply_load(&mut self, object: Var, key: Var, to: Var) {
        let keys = self.patterns(key);
        for value in self.values(object) {
            for key in &keys {
                match value {
                    Value::Object(id) => self.load_own(id, key, to),
                    _ => self.load_builtin(value, key, to),
                }
            }
            if let Value::Object(id) = value
                && let Some(prototype) = self.get(id).prototype
                && self.expanded.insert((to, value))
            {
                self.rule(Rule::Load { object: prototype, key, to }, &[prototype, key]);
            }
        }
    }

    fn load_own(&mut self, id: ObjectId, key: &str, to: Var) {
        let Object { shape, anywhere, indexed, all, .. } = *self.get(id);
        match (shape, key) {
            (_, WORD) => self.connect(indexed, to),
            _ if !is_exact(key) => self.connect(all, to),
            (Shape::Array, "length") | (Shape::Set | Shape::Map, "size") => {
                let number = self.number();
                self.connect(number, to);
            }
            // As in `list.push.apply(list, more)`.
            (Shape::Array, "push" | "unshift" | "splice") => self.add(to, Value::Unknown),
            _ => {
                let name = self.intern(key);
                let field = self.field(id, name);
                self.connect(field, to);
                if shape != Shape::Array || is_index(key) {
                    self.connect(anywhere, to);
                }
            }
        }
    }

    pub(super) fn apply_store(&mut self, object: Var, key: Var, value: Var) {
        let keys = self.patterns(key);
        for target in self.values(object) {
            let id = match target {
                Value::Object(id) => id,
                Value::Null | Value::Text(_) => continue,
                Value::Builtin(_) | Value::Host | Value::Unknown => {
                    self.escape(value);
                    continue;
                }
            };
            let Object { shape, anywhere, keys: own_keys, .. } = *self.get(id);
            for text in &keys {
                if !is_exact(text) {
                    self.connect(value, anywhere);
                    self.connect(key, own_keys);
                } else if shape != Shape::Array || &**text != "length" {
                    self.note_key(text);
                    let name = self.intern(text);
                    let field = self.written_field(id, name);
                    self.connect(value, field);
                }
            }
        }
    }

    pub(super) fn apply_assign(&mut self, from: Var, to: Var, known_only: bool) {
        let targets = self.values(to);
        for source in self.values(from) {
            for &target in &targets {
                self.steps += 1;
                match (source, target) {
                    (Value::Null | Value::Text(_), _) | (_, Value::Null | Value::Text(_)) => {}
                    (Value::Object(source_id), Value::Object(target_id)) => {
                        let Object { names, anywhere, keys, .. } = *self.get(source_id);
                        if self.expanded.insert((names, target)) {
                            self.rule(Rule::AssignFields { names, from: source_id, to: target_id }, &[names]);
                        }
                        if !known_only {
                            self.connect(anywhere, self.get(target_id).anywhere);
                            self.connect(keys, self.get(target_id).keys);
                        }
                    }
                    (_, Value::Object(_)) if known_only => {}
                    (_, Value::Object(id)) => {
                        self.add_unknown_fields(id);
                        // As in `{ ...api.ui }`.
                        for name in ["spawn", "instantiate", "set"].into_iter().filter(|_| source == Value::Host) {
                            let name = self.intern(name);
                            let field = self.field(id, name);
                            self.add(field, Value::Builtin(name));
                        }
                    }
                    _ => self.add(Self::ESCAPED, source),
                }
            }
        }
    }

    pub(super) fn apply_assign_fields(&mut self, names: Var, from: ObjectId, to: ObjectId) {
        for name in self.values(names) {
            if let Value::Text(name) = name {
                let (source, target) = (self.field(from, name), self.written_field(to, name));
                self.connect(source, target);
            } else {
                self.connect(self.get(from).all, self.get(to).anywhere);
            }
        }
    }

    pub(super) fn apply_project(&mut self, object: Var, part: fn(&Object) -> Var, to: Var) {
        for value in self.values(object) {
            match value {
                Value::Null => {}
                Value::Object(id) => self.connect(part(self.get(id)), to),
                _ => self.add(to, Value::Unknown),
            }
        }
    }

    fn add_unknown_fields(&mut self, id: ObjectId) {
        self.add(self.get(id).anywhere, Value::Unknown);
        self.add(self.get(id).keys, Value::Unknown);
    }

    pub(super) fn on_escape(&mut self, value: Value) {
        if let Some(result) = self.call_with_anything(value, Value::Unknown) {
            self.escape(result);
        }
        let Value::Object(id) = value else { return };
        self.add_unknown_fields(id);
        let Object { all, keys, prototype, .. } = *self.get(id);
        for part in [all, keys].into_iter().chain(prototype) {
            self.escape(part);
        }
    }
}
