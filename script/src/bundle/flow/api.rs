//! Where paths are used: the parts of the script API that load files, and those that carry a scene's data to scripts.

use std::sync::Arc;

use hudlight_engine::Element;
use hudlight_engine::component::ComponentType;
use serde_json::Value as Json;

use super::{Args, Call, Graph, ObjectId, Rule, Shape, Site, Value, Var};
use crate::bundle::pattern::{ANY, WORD, is_exact};
use crate::modules::COMPONENT;

/// The name of the built-in that is `api` itself.
pub(super) const ROOT: &str = "api";
/// The name of the built-in that is `api.host`. Its functions are the game's, even if one has the name of one of the API's.
pub(super) const GAME: &str = "api.host";
/// The members of `api` that are taken for [`GAME`], since a `get` or a `set` of theirs is not that of `api.ui`.
pub(super) const GAME_MEMBERS: [&str; 3] = ["host", "data", "storage"];
pub(super) const LOAD_SCENE: &str = "loadScene";
/// The members of `api` and `api.ui` that have a model.
pub(super) const FUNCTIONS: &[&str] = &[LOAD_SCENE, "spawn", "instantiate", "set", "setField", "get", "getField"];
/// A `Script`'s `src`, as an override or `ui.set` names it.
pub(crate) const SRC_PATH: &str = "Script.src";
const SINK_KEYS: [&str; 2] = [COMPONENT, SRC_PATH];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SinkKind {
    /// A path from the module. What is imported goes to the set.
    Import(Var),
    /// A path from whichever scene is loaded.
    Script,
    Scene,
    /// Code that is made from text, and so may load anything.
    Eval,
}

/// A place where a script gives a path.
#[derive(Clone, Copy)]
pub(crate) struct Sink {
    pub kind: SinkKind,
    pub site: Site,
    paths: Var,
    /// The key that it is found under. Where no script writes that, an object of which nothing is known is taken not to
    /// have it.
    key: Option<&'static str>,
    /// It does not count if this is an object, as the second argument of `spawn(name, fields)` is.
    unless_object: Option<Var>,
}

impl Graph {
    /// The namespace of what the module at one of `paths` exports.
    pub fn import(&mut self, site: Site, paths: Var) -> Var {
        let namespace = self.var();
        self.sink(SinkKind::Import(namespace), site, paths, None);
        namespace
    }

    /// Does what the host does with a module that a `Script` names.
    pub fn start_script(&mut self, namespace: Var) {
        let api = Value::Builtin(self.intern(ROOT));
        let (api, dt) = (self.constant(api), self.number());
        let class = self.load_field(namespace, "default");
        let instance = self.construct(Site::default(), class, Args::default());
        self.call_method(Site::default(), instance, "onStart", Args::of(&[api]));
        self.call_method(Site::default(), instance, "onUpdate", Args::of(&[api, dt]));
    }

    /// Lets `getField` and `ui.get` find what `element` has in components that are not the engine's.
    pub fn add_element(&mut self, element: &Element) {
        for (name, fields) in &element.components.other {
            self.add_data_field(Self::COMPONENTS, name, fields);
        }
        for (path, value) in element.overrides.fields().filter(|(path, _)| !is_engines(path)) {
            self.add_data_field(Self::OVERRIDES, path, value);
        }
    }

    /// The sinks that count, with their numbers.
    pub fn live_sinks(&self) -> Vec<(usize, Sink)> {
        let is_live = |sink: &Sink| {
            let has_object = |var| self.values(var).iter().any(|value| matches!(value, Value::Object(_)));
            !sink.unless_object.is_some_and(has_object)
        };
        self.sinks.iter().copied().enumerate().filter(|(_, sink)| is_live(sink)).collect()
    }

    /// The patterns of the paths that `sink` may be given.
    pub fn paths(&self, sink: &Sink) -> Vec<Arc<str>> {
        if sink.key.is_some_and(|key| !self.written_keys.contains(key)) {
            return Vec::new();
        }
        let path = |value| match value {
            Value::Text(id) => Some(self.spelling(id)).filter(|text| !matches!(&**text, "" | WORD)),
            Value::Host | Value::Unknown => Some(ANY.into()),
            Value::Object(id) if self.has_field(id, "toString") => Some(ANY.into()),
            Value::Null | Value::Object(_) | Value::Builtin(_) => None,
        };
        self.values(sink.paths).into_iter().filter_map(path).collect()
    }

    /// Whether `sink` can run, and yet has no value at all. Once all is solved, the analysis has then lost its path.
    pub fn is_lost(&self, sink: &Sink) -> bool {
        sink.key.is_none() && self.values(sink.paths).is_empty() && self.is_reachable(sink.site)
    }

    /// Whether `text` is written out somewhere, and is never made part of another string.
    pub fn is_whole_literal(&self, text: &str) -> bool {
        self.text_ids.get(text).is_some_and(|id| self.literals.contains(id)) && !self.summands.contains(text)
    }

    /// Notes a key that a script, or data that it can read, writes.
    pub(super) fn note_key(&mut self, key: &str) {
        self.written_keys.extend(SINK_KEYS.into_iter().find(|known| *known == key));
    }

    /// Notes a string that is written out whole. If it is JSON, its keys count as written.
    pub(super) fn note_literal(&mut self, text: &str) -> Value {
        for quoted in text.split('"').skip(1) {
            self.note_key(quoted);
        }
        let id = self.intern(text);
        self.literals.insert(id);
        Value::Text(id)
    }

    /// Returns whether `name` is a function of the API, or one that runs text.
    pub(super) fn call_api(&mut self, name: &str, call: &Call) -> bool {
        let [first, second, third] = [0, 1, 2].map(|index| self.argument(call, index));
        let site = call.site;
        let mut result = self.number();
        match name {
            LOAD_SCENE => self.sink(SinkKind::Scene, site, first, None),
            "eval" => {
                result = self.unknown();
                self.sink(SinkKind::Eval, site, result, None);
            }
            // Unlike `eval` it sees no variables. Many libraries find the global object with `Function("return this")()`.
            "Function" => {
                result = self.unknown();
                let parts = self.union(&call.args.all());
                let loads = self.map_text(parts, |code| Some(if may_load(code) { ANY } else { "" }.into()));
                self.sink(SinkKind::Eval, site, loads, None);
            }
            "spawn" => {
                let entities = self.union(&[first]);
                let children = self.load_field(entities, "children");
                let children = self.values_of(children);
                self.connect(children, entities);
                let first_sink = self.sinks.len();
                let components = self.load_field(entities, "components");
                self.write_components(site, components);
                let overrides = self.load_field(entities, "overrides");
                let fields = self.values_of(overrides);
                self.write_paths(site, fields);
                for sink in &mut self.sinks[first_sink..] {
                    sink.unless_object = Some(second);
                }
            }
            "instantiate" => {
                let fields = self.values_of(third);
                self.write_paths(site, fields);
            }
            "set" => self.write_paths(site, second),
            "setField" => {
                let [components, fields] = [(); 2].map(|()| self.new_object(Shape::Plain));
                self.store(components, first, fields);
                self.store(fields, second, third);
                self.write_components(site, components);
            }
            "getField" => {
                let dot = self.text(".");
                let start = self.concat(first, dot);
                let path = self.concat(start, second);
                result = self.read_field(first, second, path);
            }
            "get" => {
                let component = self.map_text(second, |path| Some(split_path(path).0.into()));
                let key = self.map_text(second, |path| Some(split_path(path).1.into()));
                result = self.read_field(component, key, second);
            }
            _ => return false,
        }
        self.connect(result, call.result);
        true
    }

    fn sink(&mut self, kind: SinkKind, site: Site, paths: Var, key: Option<&'static str>) {
        self.sinks.push(Sink { kind, site, paths, key, unless_object: None });
    }

    /// Adds the sinks in an object of components, keyed by their names.
    fn write_components(&mut self, site: Site, components: Var) {
        let script = self.load_field(components, COMPONENT);
        let src = self.load_field(script, "src");
        self.sink(SinkKind::Script, site, src, Some(COMPONENT));
        self.rule(Rule::Assign { from: components, to: Self::COMPONENTS, known_only: true }, &[components]);
    }

    /// Adds the sinks in an object of fields, keyed by their paths.
    fn write_paths(&mut self, site: Site, fields: Var) {
        let src = self.load_field(fields, SRC_PATH);
        self.sink(SinkKind::Script, site, src, Some(SRC_PATH));
        self.rule(Rule::Assign { from: fields, to: Self::OVERRIDES, known_only: true }, &[fields]);
    }

    fn read_field(&mut self, component: Var, key: Var, path: Var) -> Var {
        let fields = self.load(Self::COMPONENTS, component);
        let (given, overridden) = (self.load(fields, key), self.load(Self::OVERRIDES, path));
        // The engine's fields change as the game is played.
        let live = self.map_text(path, |path| (!is_exact(path) || is_engines(path)).then(|| ANY.into()));
        let absent = self.null();
        self.union(&[given, overridden, live, absent])
    }

    /// The one object in `var` that stands for all the objects or lists that scenes have there.
    pub(super) fn data_object(&mut self, var: Var, shape: Shape) -> ObjectId {
        if let Some(id) = self.data_objects.get(&(var, shape)) {
            return *id;
        }
        let id = self.object(shape, None);
        self.data_objects.insert((var, shape), id);
        self.add(var, Value::Object(id));
        id
    }

    fn add_data_field(&mut self, var: Var, key: &str, value: &Json) {
        let (object, name) = (self.data_object(var, Shape::Plain), self.intern(key));
        let field = self.written_field(object, name);
        self.add_data(field, value);
    }

    fn add_data(&mut self, var: Var, value: &Json) {
        match value {
            Json::Null => self.add(var, Value::Null),
            Json::Bool(_) | Json::Number(_) => {
                let id = self.intern(WORD);
                self.add(var, Value::Text(id));
            }
            Json::String(text) => {
                let literal = self.note_literal(text);
                self.add(var, literal);
            }
            Json::Array(items) => {
                let list = self.data_object(var, Shape::Array);
                for item in items {
                    self.add_data(self.get(list).anywhere, item);
                }
            }
            Json::Object(fields) => {
                for (key, field) in fields {
                    self.note_key(key);
                    self.add_data_field(var, key, field);
                }
            }
        }
    }
}

/// Whether code that matches this pattern may name a way to load a file.
fn may_load(code: &str) -> bool {
    !is_exact(code) || ["import", "eval", "Function", LOAD_SCENE, COMPONENT].iter().any(|word| code.contains(word))
}

fn split_path(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or(("UINode", path))
}

fn is_engines(path: &str) -> bool {
    ComponentType::named(split_path(path).0).is_some()
}
