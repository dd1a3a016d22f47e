//! What JavaScript's own functions do with the values that they are given.

use super::{Args, Call, Graph, Shape, Site, TextId, Value, Var, api};
use crate::bundle::pattern::{self, is_exact};

/// The globals that have a model, or whose members do.
const MODELLED: &[&str] = &[
    "Array",
    "Array.from",
    "Array.of",
    "Map",
    "Object",
    "Object.assign",
    "Object.entries",
    "Object.freeze",
    "Object.fromEntries",
    "Object.keys",
    "Object.seal",
    "Object.values",
    "Promise",
    "Promise.all",
    "Promise.any",
    "Promise.race",
    "Promise.resolve",
    "Promise.withResolvers",
    "Set",
    "String",
    "WeakMap",
    "WeakSet",
    "structuredClone",
    "setTimeout",
    "setInterval",
    "Math",
    "eval",
    "Function",
];
/// The globals that return a number or a boolean, as each member of `Math` also does.
const NUMERIC: &[&str] =
    &["Number", "Boolean", "parseInt", "parseFloat", "isNaN", "isFinite", "Array.isArray", "Object.hasOwn"];
/// The globals that neither keep nor change their arguments.
const HARMLESS: &[&str] = &[
    "console",
    "JSON",
    "Date",
    "Symbol",
    "Error",
    "Intl",
    "clearTimeout",
    "clearInterval",
    "queueMicrotask",
    "performance",
    "atob",
    "btoa",
    "escape",
    "unescape",
    "decodeURI",
    "decodeURIComponent",
    "encodeURI",
    "encodeURIComponent",
];
pub(super) const GLOBAL_THIS: &str = "globalThis";
/// Stands for iterating, as a method that gives the elements.
const ITERATE: &str = "@@iterator";
/// Stands for a method that gives an array's elements, and any other value itself.
const FLATTEN: &str = "@@flatten";
/// Stands for a method that gives an array itself, and an array of the elements of anything else.
const TO_ARRAY: &str = "@@toArray";

/// The values for which a method's name means the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Receiver {
    /// Every value, for the methods of promises. A promise is taken to be its own result.
    Promise,
    Text,
    Collection(Shape),
    Function,
    Plain,
    Opaque,
}

impl Graph {
    /// A name that no module declares.
    pub fn global(&mut self, name: &str) -> Var {
        match name {
            "undefined" => self.null(),
            "NaN" | "Infinity" => self.number(),
            GLOBAL_THIS => Self::GLOBALS,
            _ => self.load_field(Self::GLOBALS, name),
        }
    }

    /// The elements that `for … of` or a spread takes from `iterable`.
    pub fn iterate(&mut self, iterable: Var) -> Var {
        self.call_method(Site::default(), iterable, ITERATE, Args::default())
    }

    /// What an array pattern takes apart.
    pub fn indexable(&mut self, iterable: Var) -> Var {
        self.call_method(Site::default(), iterable, TO_ARRAY, Args::default())
    }

    fn builtin(&mut self, name: &str) -> Value {
        match name {
            _ if NUMERIC.contains(&name) || name.starts_with("Math.") => Value::Builtin(self.intern("Number")),
            _ if MODELLED.contains(&name) => Value::Builtin(self.intern(name)),
            _ if HARMLESS.contains(&name) => Value::Host,
            _ => Value::Unknown,
        }
    }

    /// Reads a member of a value that is no script's object.
    pub(super) fn load_builtin(&mut self, value: Value, key: &str, to: Var) {
        let found = match value {
            Value::Null | Value::Object(_) => return,
            _ if key == "length" => self.number(),
            Value::Text(_) if is_exact(key) && key.parse::<f64>().is_err() => return,
            Value::Text(_) => self.unknown(),
            Value::Builtin(name) if &*self.spelling(name) == GLOBAL_THIS => {
                let global = self.builtin(key);
                // JavaScript's other globals start with a capital. This is one that scripts have made.
                if global == Value::Unknown && key.starts_with(|it: char| !it.is_uppercase()) && is_exact(key) {
                    return;
                }
                self.constant(global)
            }
            Value::Builtin(name) if &*self.spelling(name) == api::GAME => self.constant(Value::Host),
            Value::Builtin(name) if &*self.spelling(name) == api::ROOT && api::GAME_MEMBERS.contains(&key) => {
                let game = Value::Builtin(self.intern(api::GAME));
                self.constant(game)
            }
            Value::Builtin(name) if &*self.spelling(name) == api::ROOT => {
                // As in `api[verb](…)`.
                if !is_exact(key) && pattern::matches(key, api::LOAD_SCENE) {
                    self.load_builtin(Value::Host, api::LOAD_SCENE, to);
                }
                return self.load_builtin(Value::Host, key, to);
            }
            Value::Builtin(name) => {
                let member = self.builtin(&format!("{}.{key}", self.spelling(name)));
                self.constant(member)
            }
            Value::Host | Value::Unknown => {
                if api::FUNCTIONS.contains(&key) {
                    let name = self.intern(key);
                    self.add(to, Value::Builtin(name));
                    if value == Value::Host {
                        return;
                    }
                }
                self.constant(value)
            }
        };
        self.connect(found, to);
    }

    pub(super) fn argument(&mut self, call: &Call, index: usize) -> Var {
        call.args.get(index).unwrap_or_else(|| self.null())
    }

    pub(super) fn call_builtin(&mut self, name: &str, call: &Call) {
        if self.call_api(name, call) {
            return;
        }
        let first = self.argument(call, 0);
        let result = match name {
            "Number" => self.number(),
            "String" => {
                let empty = self.text("");
                self.concat(empty, first)
            }
            "structuredClone" | "Object.freeze" | "Object.seal" | "Promise.resolve" | "Promise.all" => first,
            "Promise.any" | "Promise.race" => self.iterate(first),
            "Promise" => {
                let [promise, resolve, reject] = self.new_promise(call.site);
                self.call(call.site, first, None, Args::of(&[resolve, reject]));
                promise
            }
            "Promise.withResolvers" => {
                let (parts, object) = (self.new_promise(call.site), self.new_object(Shape::Plain));
                for (name, part) in ["promise", "resolve", "reject"].into_iter().zip(parts) {
                    self.store_field(object, name, part);
                }
                object
            }
            "setTimeout" | "setInterval" => {
                self.call(call.site, first, None, call.args.skip(2));
                self.number()
            }
            "Object.assign" => {
                for source in call.args.skip(1).all() {
                    self.assign(source, first);
                }
                first
            }
            "Object.keys" | "Object.values" | "Object.entries" => {
                let (keys, values) = (self.keys_of(first), self.values_of(first));
                self.list(&name["Object.".len()..], keys, values)
            }
            "Object.fromEntries" | "Map" | "WeakMap" => {
                let table = self.new_object(if name == "Object.fromEntries" { Shape::Plain } else { Shape::Map });
                let entries = self.iterate(first);
                let (keys, values) = (self.load_field(entries, "0"), self.load_field(entries, "1"));
                self.store(table, keys, values);
                table
            }
            "Set" | "WeakSet" => {
                let (set, elements) = (self.new_object(Shape::Set), self.iterate(first));
                self.push(set, elements);
                set
            }
            "Array" if call.args.positional.len() == 1 => self.new_object(Shape::Array),
            "Array" | "Array.of" => {
                let elements = self.union(&call.args.all());
                self.array_of(elements)
            }
            // Once the analysis is coarse no more is expanded, since `Array.from` can be its own callback.
            "Array.from" if !self.is_coarse() => {
                let (mut elements, index) = (self.iterate(first), self.number());
                if let Some(map) = call.args.get(1) {
                    elements = self.call(call.site, map, None, Args::of(&[elements, index]));
                }
                self.array_of(elements)
            }
            _ => return self.call_unknown(call),
        };
        self.connect(result, call.result);
    }

    /// A promise, and the functions that resolve and reject it. A reason escapes, as whatever is thrown does.
    fn new_promise(&mut self, site: Site) -> [Var; 3] {
        let promise = self.var();
        let [resolve, reject] = [promise, Self::ESCAPED].map(|param| {
            let id = self.function(site, None);
            self.with_function(id, |function| function.params = vec![param]);
            self.constant(Value::Object(id))
        });
        [promise, resolve, reject]
    }

    /// What `keys()`, `values()` or `entries()` gives.
    fn list(&mut self, method: &str, keys: Var, values: Var) -> Var {
        let elements = match method {
            "keys" => keys,
            "values" => values,
            _ => self.pair(keys, values),
        };
        self.array_of(elements)
    }

    fn pair(&mut self, key: Var, value: Var) -> Var {
        let pair = self.new_object(Shape::Array);
        self.store_field(pair, "0", key);
        self.store_field(pair, "1", value);
        pair
    }

    /// Sorts the receivers by kind, and models the method once for each kind.
    pub(super) fn apply_method(&mut self, rule: usize, name: TextId, call: &Call) {
        let name = self.spelling(name);
        let is_indirect = matches!(&*name, "call" | "apply" | "bind");
        for value in self.values(call.this) {
            let kind = match value {
                _ if matches!(&*name, "then" | "catch" | "finally") => Receiver::Promise,
                Value::Null => continue,
                Value::Text(_) => Receiver::Text,
                Value::Object(id) if self.get(id).shape != Shape::Plain => Receiver::Collection(self.get(id).shape),
                Value::Object(id) if !is_indirect || self.get(id).function.is_none() => Receiver::Plain,
                _ if is_indirect => Receiver::Function,
                _ => Receiver::Opaque,
            };
            let this = match self.receivers.get(&(rule, kind)) {
                Some(this) => *this,
                None => {
                    let (this, result) = (self.var(), self.var());
                    self.receivers.insert((rule, kind), this);
                    let own = call.on(this, result);
                    let result = self.method(kind, &name, &own).unwrap_or_else(|| {
                        self.call_unknown(&own);
                        result
                    });
                    self.connect(result, call.result);
                    this
                }
            };
            self.add(this, value);
        }
    }

    /// What the call gives, or `None` if there is no model of it.
    fn method(&mut self, kind: Receiver, name: &str, call: &Call) -> Option<Var> {
        let Call { site, this, .. } = *call;
        let first = self.argument(call, 0);
        Some(match (kind, name) {
            (Receiver::Promise, _) => {
                let (reason, second) = (self.unknown(), self.argument(call, 1));
                let given = if name == "then" { this } else { reason };
                let handled = self.call(site, first, None, Args::of(&[given]));
                let recovered = self.call(site, second, None, Args::of(&[reason]));
                let passed_on = if name == "then" { self.null() } else { this };
                // A script's own object may have a method of this name.
                let own = self.load_field(this, name);
                let own = self.call(site, own, Some(this), call.args.clone());
                self.union(&[handled, recovered, passed_on, own])
            }
            (Receiver::Collection(Shape::Array), FLATTEN) => self.values_of(this),
            (_, FLATTEN) | (Receiver::Collection(Shape::Array), TO_ARRAY) => this,
            (_, TO_ARRAY) => {
                let elements = self.iterate(this);
                self.array_of(elements)
            }
            (Receiver::Text, _) => self.text_method(name, call)?,
            (Receiver::Collection(shape), _) => self.collection_method(shape, name, call)?,
            (Receiver::Function, "call") => self.call(site, this, Some(first), call.args.skip(1)),
            (Receiver::Function, "apply") => {
                let list = self.argument(call, 1);
                let rest = Some(self.iterate(list));
                self.call(site, this, Some(first), Args { positional: Vec::new(), rest })
            }
            (Receiver::Function, _) if call.args.rest.is_some() => return None,
            (Receiver::Function, _) => {
                let bound = self.function(site, None);
                let own_this = self.with_function(bound, |function| {
                    function.forwards_to = Some((this, call.args.skip(1).positional));
                    function.this
                })?;
                self.connect(first, own_this);
                self.constant(Value::Object(bound))
            }
            (Receiver::Opaque, ITERATE) => self.unknown(),
            // What the callback returns is known, though the list is not.
            (Receiver::Opaque, "map" | "flatMap" | "forEach") => self.collection_method(Shape::Array, name, call)?,
            (Receiver::Plain, ITERATE) => return None,
            (Receiver::Plain, "hasOwnProperty") => self.number(),
            (Receiver::Plain | Receiver::Opaque, _) => {
                let method = self.load_field(this, name);
                self.call(site, method, Some(this), call.args.clone())
            }
        })
    }

    fn text_method(&mut self, name: &str, call: &Call) -> Option<Var> {
        let text = call.this;
        Some(match name {
            "toString" | "valueOf" | "toFixed" => text,
            "toLowerCase" => self.map_text(text, |text| Some(text.to_lowercase())),
            "toUpperCase" => self.map_text(text, |text| Some(text.to_uppercase())),
            "trim" => self.map_text(text, |text| Some(text.trim().into())),
            "concat" if call.args.rest.is_none() => {
                call.args.positional.iter().fold(text, |sum, next| self.concat(sum, *next))
            }
            "includes" | "startsWith" | "endsWith" | "indexOf" | "lastIndexOf" | "charCodeAt" => self.number(),
            _ => return None,
        })
    }

    fn collection_method(&mut self, shape: Shape, name: &str, call: &Call) -> Option<Var> {
        let Call { site, this, .. } = *call;
        let (first, number, values) = (self.argument(call, 0), self.number(), self.values_of(this));
        let keys = match shape {
            Shape::Map => self.keys_of(this),
            Shape::Set => values,
            Shape::Array | Shape::Plain => number,
        };
        let visit = |graph: &mut Self| graph.call(site, first, call.args.get(1), Args::of(&[values, keys, this]));
        Some(match name {
            ITERATE if shape == Shape::Map => self.pair(keys, values),
            ITERATE | "at" | "pop" => values,
            "keys" | "values" | "entries" => self.list(name, keys, values),
            // An iterator is taken to be an array of what it gives.
            "next" => {
                let step = self.new_object(Shape::Plain);
                self.store_field(step, "value", values);
                self.store_field(step, "done", number);
                // A generator gets the argument from its `yield`, which may give anything.
                self.escape(first);
                step
            }
            "get" => self.load(this, first),
            "set" => {
                let value = self.argument(call, 1);
                self.store(this, first, value);
                this
            }
            "includes" | "indexOf" | "lastIndexOf" | "has" | "delete" | "clear" => number,
            "join" | "toString" => self.unknown(),
            "forEach" | "some" | "every" | "findIndex" | "findLastIndex" => {
                visit(self);
                number
            }
            "find" | "findLast" => {
                visit(self);
                values
            }
            "filter" => {
                visit(self);
                self.array_of(values)
            }
            "map" => {
                let mapped = visit(self);
                self.array_of(mapped)
            }
            "flatMap" => {
                let mapped = visit(self);
                self.flattened(mapped)
            }
            "flat" if call.args.all().is_empty() => self.flattened(values),
            "concat" => {
                let parts = self.union(&[call.args.all(), vec![this]].concat());
                self.flattened(parts)
            }
            "slice" | "toReversed" => self.array_of(values),
            "reduce" | "reduceRight" => {
                let sum = self.union(&[call.args.get(1).unwrap_or(values)]);
                let next = self.call(site, first, None, Args::of(&[sum, values, keys, this]));
                self.connect(next, sum);
                sum
            }
            "sort" | "toSorted" | "reverse" | "shift" | "unshift" | "splice" | "push" | "add" | "fill" => {
                if matches!(name, "sort" | "toSorted") {
                    self.call(site, first, None, Args::of(&[values, values]));
                }
                let added = match name {
                    "push" | "unshift" | "add" => call.args.all(),
                    "splice" => call.args.skip(2).all(),
                    "fill" => vec![first],
                    _ => Vec::new(),
                };
                // The others move what is there to another index.
                let moved = (!matches!(name, "push" | "add" | "fill")).then_some(values);
                for elements in added.into_iter().chain(moved) {
                    self.push(this, elements);
                }
                match name {
                    "shift" => values,
                    "push" | "unshift" => number,
                    _ => this,
                }
            }
            _ => return None,
        })
    }

    /// An array of these parts, with the elements of those that are arrays.
    fn flattened(&mut self, parts: Var) -> Var {
        let elements = self.call_method(Site::default(), parts, FLATTEN, Args::default());
        self.array_of(elements)
    }
}
