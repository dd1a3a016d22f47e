//! Works out which strings can reach `import`, `loadScene` and a `Script`'s `src`, without running anything.
//!
//! It is a points-to analysis of the whole game, which follows the order of statements only for a function's own `let`
//! variables, and tells the calls of a function apart only if it is small.
//!
//! Each expression is a [`Var`], a set of the [`Value`]s that it may have. Edges copy values
//! between sets, and [`Rule`]s add edges as objects and functions arrive, until nothing changes. What is handed to code
//! that it has no model of *escapes*: its fields and parameters may then be anything.

mod api;
mod builtins;
mod calls;
mod objects;

use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) use api::{SRC_PATH, Sink, SinkKind};
pub(crate) use calls::Args;
use calls::{Call, Function};
use objects::Object;
pub(crate) use objects::{ObjectId, Shape};
use rustc_hash::{FxHashMap, FxHashSet};

use super::pattern::{self, ANY, WORD};

/// After this much work the analysis gives up precision, so that a vast library cannot stall it.
const MAX_PRECISE_STEPS: usize = 3_000_000;
/// The most values that a set takes after [`MAX_PRECISE_STEPS`]. Others escape.
const MAX_COARSE_VALUES: usize = 8;
/// The most strings that one `+` gives, and the longest. Past either, it gives one pattern that covers them.
const MAX_SUMS: usize = 64;
const MAX_SUM_BYTES: usize = 1024;

/// A set of values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Var(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TextId(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    /// `null` or `undefined`.
    Null,
    /// A string, a number or a boolean, as a [`pattern`].
    Text(TextId),
    /// Each object, array or function that one place in the code makes.
    Object(ObjectId),
    /// A function of JavaScript's or of the API that has a model, by its name.
    Builtin(TextId),
    /// Any other part of the API, or a built-in that is known to change no argument.
    Host,
    /// Anything, which includes whatever has escaped.
    Unknown,
}

/// A place in a script.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Site {
    /// The module's number, or `None` for a call that code with no model makes.
    pub module: Option<usize>,
    /// In bytes, from the start of the module's JavaScript.
    pub offset: u32,
    /// The function that it is in.
    pub function: Option<ObjectId>,
}

/// Applied again whenever a set that it reads has grown.
#[derive(Clone)]
enum Rule {
    Load {
        object: Var,
        key: Var,
        to: Var,
    },
    Store {
        object: Var,
        key: Var,
        value: Var,
    },
    /// Copies each field. With `known_only`, not what is under a key that is not known.
    Assign {
        from: Var,
        to: Var,
        known_only: bool,
    },
    /// Copies the fields of one object, whose names are in `names`.
    AssignFields {
        names: Var,
        from: ObjectId,
        to: ObjectId,
    },
    /// Takes one of the sets that each object has, such as its keys.
    Project {
        object: Var,
        part: fn(&Object) -> Var,
        to: Var,
    },
    Concat {
        left: Var,
        right: Var,
        to: Var,
    },
    MapText {
        from: Var,
        map: fn(&str) -> Option<String>,
        to: Var,
    },
    Call {
        callee: Var,
        call: Call,
    },
    /// A call of a method of `call.this`.
    Method {
        name: TextId,
        call: Call,
    },
}

#[derive(Default)]
struct Node {
    values: Vec<Value>,
    /// How many of the node's values have been propagated along its edges.
    sent: usize,
    successors: Vec<Var>,
    readers: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
    members: FxHashSet<(Var, Value)>,
    edges: FxHashSet<(Var, Var)>,
    /// Every rule, with whether it is in `due_rules`.
    rules: Vec<(Rule, bool)>,
    grown: VecDeque<Var>,
    due_rules: VecDeque<usize>,
    steps: usize,

    texts: Vec<Arc<str>>,
    text_ids: FxHashMap<Arc<str>, TextId>,
    constants: FxHashMap<Value, Var>,
    objects: Vec<Object>,
    /// The pairs of a rule and a value for which other rules have been made.
    expanded: FxHashSet<(Var, Value)>,
    /// The pairs of a call and a function that has forwarded it. A function can be bound to itself.
    forwarded: FxHashSet<(Var, ObjectId)>,
    /// For each method call and kind of receiver, the receivers of that kind.
    receivers: FxHashMap<(usize, builtins::Receiver), Var>,
    /// For a set that holds a scene's data, the one object in it.
    data_objects: FxHashMap<(Var, Shape), ObjectId>,

    /// The strings that are written out whole in a script or a scene.
    literals: FxHashSet<TextId>,
    /// The strings that are added to others.
    summands: FxHashSet<Arc<str>>,
    /// The keys of sinks that some script writes.
    written_keys: FxHashSet<&'static str>,
    sinks: Vec<Sink>,
    /// Pairs of modules, of which the first calls a function of the second.
    pub module_calls: FxHashSet<(usize, usize)>,
}

impl Graph {
    const ESCAPED: Var = Var(0);
    /// What the host is given. It calls the functions, and changes nothing.
    const CALLBACKS: Var = Var(1);
    /// Holds one object, with the fields of each component that is not the engine's under that component's name.
    const COMPONENTS: Var = Var(2);
    /// Holds one object, with the values that overrides and `ui.set` give under paths such as `"Script.src"`.
    const OVERRIDES: Var = Var(3);
    /// Holds `globalThis`.
    const GLOBALS: Var = Var(4);

    pub fn new() -> Self {
        let mut graph = Self::default();
        graph.nodes.resize_with(5, Node::default);
        for var in [Self::COMPONENTS, Self::OVERRIDES] {
            graph.data_object(var, Shape::Plain);
        }
        let builtins = Value::Builtin(graph.intern(builtins::GLOBAL_THIS));
        let builtins = graph.constant(builtins);
        let globals = graph.object(Shape::Plain, Some(builtins));
        graph.add(Self::GLOBALS, Value::Object(globals));
        graph
    }

    pub fn var(&mut self) -> Var {
        self.steps += 1;
        self.nodes.push(Node::default());
        Var(self.nodes.len() as u32 - 1)
    }

    /// A set of one value. Nothing may be connected into it.
    pub fn constant(&mut self, value: Value) -> Var {
        if let Some(var) = self.constants.get(&value) {
            return *var;
        }
        let var = self.var();
        self.add(var, value);
        self.constants.insert(value, var);
        var
    }

    pub fn text(&mut self, text: &str) -> Var {
        let id = self.intern(text);
        self.constant(Value::Text(id))
    }

    /// A string that is written out whole.
    pub fn literal(&mut self, text: &str) -> Var {
        let literal = self.note_literal(text);
        self.constant(literal)
    }

    /// Any number or boolean.
    pub fn number(&mut self) -> Var {
        self.text(WORD)
    }

    pub fn null(&mut self) -> Var {
        self.constant(Value::Null)
    }

    pub fn unknown(&mut self) -> Var {
        self.constant(Value::Unknown)
    }

    pub fn union(&mut self, vars: &[Var]) -> Var {
        let to = self.var();
        for from in vars {
            self.connect(*from, to);
        }
        to
    }

    pub fn escape(&mut self, var: Var) {
        self.connect(var, Self::ESCAPED);
    }

    /// What `left + right` gives.
    pub fn concat(&mut self, left: Var, right: Var) -> Var {
        let to = self.var();
        self.rule(Rule::Concat { left, right, to }, &[left, right]);
        to
    }

    /// The strings that `map` gives for the patterns of the values in `from`.
    pub fn map_text(&mut self, from: Var, map: fn(&str) -> Option<String>) -> Var {
        let to = self.var();
        self.rule(Rule::MapText { from, map, to }, &[from]);
        to
    }

    pub fn add(&mut self, var: Var, value: Value) {
        self.steps += 1;
        let is_full = self.is_coarse()
            && self.nodes[var.0 as usize].values.len() >= MAX_COARSE_VALUES
            && ![Self::ESCAPED, Self::CALLBACKS].contains(&var);
        if is_full && matches!(value, Value::Text(_) | Value::Object(_)) && !self.members.contains(&(var, value)) {
            self.add(Self::ESCAPED, value);
            self.add(var, Value::Unknown);
        } else if self.members.insert((var, value)) {
            let node = &mut self.nodes[var.0 as usize];
            if node.sent == node.values.len() {
                self.grown.push_back(var);
            }
            node.values.push(value);
        }
    }

    /// Has `to` hold whatever `from` does.
    pub fn connect(&mut self, from: Var, to: Var) {
        self.steps += 1;
        if from == to || !self.edges.insert((from, to)) {
            return;
        }
        self.nodes[from.0 as usize].successors.push(to);
        for index in 0..self.nodes[from.0 as usize].sent {
            self.add(to, self.nodes[from.0 as usize].values[index]);
        }
    }

    /// Goes on until no set grows.
    pub fn solve(&mut self) {
        loop {
            while let Some(var) = self.grown.pop_front() {
                self.propagate(var);
            }
            let Some(index) = self.due_rules.pop_front() else { return };
            self.rules[index].1 = false;
            self.apply(index);
        }
    }

    pub fn is_solved(&self) -> bool {
        self.grown.is_empty() && self.due_rules.is_empty()
    }

    fn propagate(&mut self, var: Var) {
        let node = &mut self.nodes[var.0 as usize];
        let new = node.values[node.sent..].to_vec();
        node.sent = node.values.len();
        for &index in &node.readers {
            if !std::mem::replace(&mut self.rules[index].1, true) {
                self.due_rules.push_back(index);
            }
        }
        let successors = node.successors.clone();
        for value in new {
            for to in &successors {
                self.add(*to, value);
            }
            if var == Self::ESCAPED {
                self.on_escape(value);
            } else if var == Self::CALLBACKS {
                self.call_with_anything(value, Value::Null);
            }
        }
    }

    fn rule(&mut self, rule: Rule, inputs: &[Var]) {
        let index = self.rules.len();
        self.rules.push((rule, true));
        self.due_rules.push_back(index);
        for input in inputs {
            self.nodes[input.0 as usize].readers.push(index);
        }
    }

    fn apply(&mut self, index: usize) {
        match self.rules[index].0.clone() {
            Rule::Load { object, key, to } => self.apply_load(object, key, to),
            Rule::Store { object, key, value } => self.apply_store(object, key, value),
            Rule::Assign { from, to, known_only } => self.apply_assign(from, to, known_only),
            Rule::AssignFields { names, from, to } => self.apply_assign_fields(names, from, to),
            Rule::Project { object, part, to } => self.apply_project(object, part, to),
            Rule::Concat { left, right, to } => self.apply_concat(left, right, to),
            Rule::MapText { from, map, to } => {
                for text in self.patterns(from).iter().filter_map(|text| map(text)) {
                    let value = if text == ANY { Value::Unknown } else { Value::Text(self.intern(&text)) };
                    self.add(to, value);
                }
            }
            Rule::Call { callee, call } => self.apply_call(callee, &call),
            Rule::Method { name, call } => self.apply_method(index, name, &call),
        }
    }

    fn apply_concat(&mut self, left: Var, right: Var, to: Var) {
        let (lefts, rights) = (self.patterns(left), self.patterns(right));
        self.summands.extend(lefts.iter().chain(&rights).cloned());
        let [lefts, rights] = [&lefts, &rights].map(|side| side.iter().map(|text| &**text).collect::<Vec<_>>());
        let mut sums = Vec::new();
        if lefts.len() * rights.len() > MAX_SUMS {
            sums.push(pattern::concat(&pattern::widen(&lefts), &pattern::widen(&rights)));
        } else {
            sums.extend(lefts.iter().flat_map(|left| rights.iter().map(|right| pattern::concat(left, right))));
        }
        for sum in sums {
            let id = self.intern(if sum.len() > MAX_SUM_BYTES { ANY } else { &sum });
            self.add(to, Value::Text(id));
        }
    }

    fn is_coarse(&self) -> bool {
        self.steps > MAX_PRECISE_STEPS
    }

    fn intern(&mut self, text: &str) -> TextId {
        if let Some(id) = self.text_ids.get(text) {
            return *id;
        }
        let (id, text) = (TextId(self.texts.len() as u32), Arc::<str>::from(text));
        self.texts.push(Arc::clone(&text));
        self.text_ids.insert(text, id);
        id
    }

    fn spelling(&self, id: TextId) -> Arc<str> {
        Arc::clone(&self.texts[id.0 as usize])
    }

    fn values(&self, var: Var) -> Vec<Value> {
        self.nodes[var.0 as usize].values.clone()
    }

    /// What the values in `var` are as strings. `null` and `undefined` are taken to be checked for, and give none.
    fn patterns(&mut self, var: Var) -> Vec<Arc<str>> {
        let (mut patterns, mut has_any) = (Vec::new(), false);
        for value in self.values(var) {
            self.steps += 1;
            match value {
                Value::Null => {}
                Value::Text(id) => patterns.push(self.spelling(id)),
                _ => has_any = true,
            }
        }
        patterns.extend(has_any.then(|| ANY.into()));
        patterns
    }
}
