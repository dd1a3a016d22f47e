//! Functions, and what passes in and out of them.

use std::ops::Range;

use super::{Graph, ObjectId, Rule, Shape, Site, Value, Var};

#[derive(Clone, Default)]
pub(crate) struct Args {
    pub positional: Vec<Var>,
    /// What any later argument may be, where some are spread.
    pub rest: Option<Var>,
}

impl Args {
    pub fn of(positional: &[Var]) -> Self {
        Self { positional: positional.into(), rest: None }
    }

    pub(super) fn get(&self, index: usize) -> Option<Var> {
        self.positional.get(index).copied().or(self.rest)
    }

    pub(super) fn skip(&self, count: usize) -> Self {
        Self { positional: self.positional.iter().skip(count).copied().collect(), rest: self.rest }
    }

    pub(super) fn all(&self) -> Vec<Var> {
        self.positional.iter().copied().chain(self.rest).collect()
    }
}

#[derive(Clone)]
pub(crate) struct Call {
    pub site: Site,
    pub this: Var,
    pub args: Args,
    /// Whether it is made with `new`.
    pub is_new: bool,
    /// It is this call's alone, so it also tells one call from another.
    pub result: Var,
    /// The result of the call in the code that this one was forwarded from, or else its own.
    origin: Var,
}

impl Call {
    fn new(site: Site, this: Var, args: Args, result: Var) -> Self {
        Self { site, this, args, is_new: false, result, origin: result }
    }

    /// The same call, on other receivers.
    pub(super) fn on(&self, this: Var, result: Var) -> Self {
        Self::new(self.site, this, self.args.clone(), result)
    }
}

#[derive(Clone)]
pub(crate) struct Function {
    pub site: Site,
    pub this: Var,
    pub params: Vec<Var>,
    /// The rest parameter, which takes the arguments after the named ones.
    pub rest: Option<Var>,
    /// Takes every argument.
    pub arguments: Option<Var>,
    pub result: Var,
    /// For a bound function or an implied constructor: what it calls, and the arguments that it puts first.
    pub forwards_to: Option<(Var, Vec<Var>)>,
    /// Functions with the same code that no call has had yet, each with its rules. Once they run out, calls share this one.
    copies: Vec<(ObjectId, Range<usize>)>,
    is_called: bool,
}

impl Graph {
    /// A function with no parameters yet.
    pub fn function(&mut self, site: Site, prototype: Option<Var>) -> ObjectId {
        let (id, this, result) = (self.object(Shape::Plain, prototype), self.var(), self.var());
        self.add(result, Value::Null);
        self.get_mut(id).function = Some(Box::new(Function {
            site,
            this,
            params: Vec::new(),
            rest: None,
            arguments: None,
            result,
            forwards_to: None,
            copies: Vec::new(),
            is_called: false,
        }));
        id
    }

    /// Reads or changes a function that [`function`](Self::function) made.
    pub fn with_function<T>(&mut self, id: ObjectId, visit: impl FnOnce(&mut Function) -> T) -> Option<T> {
        self.get_mut(id).function.as_deref_mut().map(visit)
    }

    pub fn rule_count(&self) -> usize {
        self.rules.len()
    }

    /// Gives the function `id` a copy, whose rules are those from `first_rule` on. They wait until it is called.
    pub fn add_copy(&mut self, id: ObjectId, copy: ObjectId, first_rule: usize) {
        let rules = first_rule..self.rules.len();
        self.due_rules.truncate(self.due_rules.len() - rules.len());
        self.with_function(id, |function| function.copies.push((copy, rules)));
    }

    /// Whether the code at `site` can run.
    pub fn is_reachable(&self, site: Site) -> bool {
        site.function.is_none_or(|id| self.get(id).function.as_ref().is_some_and(|function| function.is_called))
    }

    pub fn call(&mut self, site: Site, callee: Var, this: Option<Var>, args: Args) -> Var {
        let (this, result) = (this.unwrap_or_else(|| self.null()), self.var());
        self.rule(Rule::Call { callee, call: Call::new(site, this, args, result) }, &[callee]);
        result
    }

    pub fn construct(&mut self, site: Site, callee: Var, args: Args) -> Var {
        let (this, result) = (self.var(), self.var());
        self.rule(Rule::Call { callee, call: Call { is_new: true, ..Call::new(site, this, args, result) } }, &[callee]);
        result
    }

    pub fn call_method(&mut self, site: Site, this: Var, name: &str, args: Args) -> Var {
        let (name, result) = (self.intern(name), self.var());
        self.rule(Rule::Method { name, call: Call::new(site, this, args, result) }, &[this]);
        result
    }

    pub(super) fn apply_call(&mut self, callee: Var, call: &Call) {
        for value in self.values(callee) {
            self.steps += 1;
            if !self.expanded.insert((call.result, value)) {
                continue;
            }
            match value {
                Value::Null | Value::Text(_) => {}
                Value::Object(id) => self.enter(id, call),
                Value::Builtin(name) => self.call_builtin(&self.spelling(name), call),
                Value::Host => self.call_host(call),
                Value::Unknown => self.call_unknown(call),
            }
        }
    }

    fn enter(&mut self, id: ObjectId, call: &Call) {
        let copy = self.with_function(id, |function| function.copies.pop()).flatten();
        let (entered, rules) = copy.unwrap_or((id, 0..0));
        self.due_rules.extend(rules);
        let enter = |function: &mut Function| {
            function.is_called = true;
            function.clone()
        };
        let Some(function) = self.with_function(entered, enter) else { return };
        if let (Some(caller), Some(callee)) = (call.site.module, function.site.module) {
            self.module_calls.insert((caller, callee));
        }
        if call.is_new {
            // A prototype stands for every instance that is made from it.
            let name = self.intern("prototype");
            let instance = self.field(id, name);
            self.connect(instance, function.this);
            self.connect(instance, call.result);
        }
        self.connect(call.this, function.this);
        self.connect(function.result, call.result);
        for (index, param) in function.params.iter().enumerate() {
            let argument = call.args.get(index).unwrap_or_else(|| self.null());
            self.connect(argument, *param);
        }
        for (list, skipped) in [(function.rest, function.params.len()), (function.arguments, 0)] {
            let Some(list) = list else { continue };
            for argument in call.args.skip(skipped).all() {
                self.connect(argument, list);
            }
        }
        if let Some((callee, bound)) = function.forwards_to
            && self.forwarded.insert((call.origin, id))
        {
            let args = Args { positional: [&bound[..], &call.args.positional].concat(), rest: call.args.rest };
            let forwarded = Call { origin: call.origin, ..Call::new(function.site, function.this, args, self.var()) };
            self.connect(forwarded.result, call.result);
            self.rule(Rule::Call { callee, call: forwarded }, &[callee]);
        }
    }

    pub(super) fn call_host(&mut self, call: &Call) {
        for argument in call.args.all() {
            self.connect(argument, Self::CALLBACKS);
        }
        self.add(call.result, Value::Unknown);
    }

    pub(super) fn call_unknown(&mut self, call: &Call) {
        for argument in call.args.all().into_iter().chain([call.this]) {
            self.escape(argument);
        }
        self.add(call.result, Value::Unknown);
    }

    /// Gives what `value` returns, if it is a function.
    pub(super) fn call_with_anything(&mut self, value: Value, this: Value) -> Option<Var> {
        let is_function = match value {
            Value::Object(id) => self.get(id).function.is_some(),
            // What other built-ins do with unknown arguments is already allowed for.
            Value::Builtin(name) => &*self.spelling(name) == super::api::LOAD_SCENE,
            _ => false,
        };
        is_function.then(|| {
            let (callee, anything) = (self.constant(value), self.unknown());
            let this = self.constant(this);
            self.call(Site::default(), callee, Some(this), Args { positional: Vec::new(), rest: Some(anything) })
        })
    }
}
