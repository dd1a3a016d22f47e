//! The game's data, and the bindings and repeats that follow it. The document does what they call for.

mod field;
mod graph;
mod order;
mod rows;

use std::sync::Arc;

use hudlight_core::event::Item;
use hudlight_core::model::{Expressions, UIBind};
use hudlight_core::spelling::did_you_mean;
use hudlight_core::split_path;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_json::{Map, Value};
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::data::{self, Key, Path, Stored, describe, value_at};
use crate::expression::{Expr, Scope, Val, is_built_in, parse};
use crate::problem::Problems;
use crate::tree::{Slot, Tree};
use graph::{Graph, Watcher};

pub(crate) use field::{BoundField, Coercion, classes, invert, options, text};
pub(crate) use graph::{RowScope, Stale};
pub(crate) use rows::{RowPlan, parse_key};

/// One of the host's functions, for expressions to call.
pub(crate) type HostFunction = Arc<dyn Fn(&[Value]) -> Result<Value, String> + Send + Sync>;

pub(crate) struct Binding {
    pub path: SmolStr,
    pub source: SmolStr,
    pub field: BoundField,
    pub expression: Arc<Expr>,
    /// For classes, those that it has added. For another field, what that goes back to when the expression gives nothing.
    pub memory: Value,
}

/// An entity's bindings.
pub(crate) struct Bound {
    sources: Expressions,
    pub scope: RowScope,
    pub bindings: SmallVec<[Binding; 1]>,
}

/// The data and the host's functions, without anything that depends on them.
#[derive(Clone)]
pub(crate) struct Model {
    pub data: Value,
    pub functions: FxHashMap<SmolStr, HostFunction>,
    /// The scene's `uiHost`, if it is to stand in for the host.
    pub stand_ins: Map<String, Value>,
}

impl Model {
    pub fn new(data: Value) -> Self {
        Self { data, functions: FxHashMap::default(), stand_ins: Map::new() }
    }

    pub fn has_function(&self, name: &str) -> bool {
        is_built_in(name) || self.functions.contains_key(name) || self.stand_ins.contains_key(&format!("{name}()"))
    }

    /// One that is missing gives null. The game may yet add it, so that is reported only when a frame is drawn.
    pub fn call(&self, name: &str, arguments: &[Value]) -> Result<Value, String> {
        match self.functions.get(name) {
            Some(function) => function(arguments).map_err(|fault| format!("{name}: {fault}")),
            None => Ok(self.stand_ins.get(&format!("{name}()")).cloned().unwrap_or_default()),
        }
    }
}

pub(crate) struct Bindings {
    pub model: Model,
    pub graph: Graph,
    pub stored: Stored,
    pub bound: FxHashMap<Slot, Bound>,
    /// The rows of a repeat share their expressions.
    compiled: FxHashMap<SmolStr, Arc<Expr>>,
    /// The expressions whose names have yet to be looked over, each with the name of an element and its scope.
    unchecked: Vec<(SmolStr, RowScope, Arc<Expr>)>,
    /// Rises whenever the data changes.
    pub revision: u64,
    /// Whether a key that starts with `$` has changed.
    pub are_settings_stale: bool,
    /// Whether the scene has widget modules that have yet to be defined.
    pub awaits_types: bool,
    /// The paths that the player has changed since the game last asked, in order.
    player_changes: (Vec<Path>, FxHashSet<Path>),
}

/// The names that an expression in one row can use.
pub(crate) struct Names<'a> {
    bindings: &'a Bindings,
    scope: RowScope,
}

impl Scope for Names<'_> {
    #[inline]
    fn lookup(&self, name: &str) -> Val<'_> {
        let Bindings { graph, model, .. } = self.bindings;
        match (name == "index").then(|| graph.owner(self.scope, name)).flatten() {
            Some((_, row, _)) => Val::Number(row.index as f64),
            None => graph.resolve(&model.data, self.scope, name).into(),
        }
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value, String> {
        self.bindings.model.call(name, arguments)
    }
}

/// How an entity's component and one of its expressions are named in a problem.
pub(crate) fn describe_fault(component: &str, key: &str, source: &str, cause: &str) -> String {
    format!("{component}'s {key}, \"{source:.250}\": {cause}")
}

impl Bindings {
    pub fn new(model: Model) -> Self {
        Self {
            model,
            graph: Graph::default(),
            stored: Stored::default(),
            bound: FxHashMap::default(),
            compiled: FxHashMap::default(),
            unchecked: Vec::new(),
            revision: 0,
            are_settings_stale: false,
            awaits_types: false,
            player_changes: Default::default(),
        }
    }

    #[inline]
    pub fn has_work(&self) -> bool {
        !self.graph.stale_fields.is_empty() || !self.graph.stale_repeats.is_empty() || self.are_settings_stale
    }

    pub fn names(&self, scope: RowScope) -> Names<'_> {
        Names { bindings: self, scope }
    }

    /// Writes `value` at `path`, and marks what depends on the parts that differ. Returns whether any does.
    pub fn set(&mut self, path: &[Key], value: &(impl Serialize + ?Sized)) -> Result<bool, String> {
        let before = self.revision;
        let outcome = data::set(&mut self.model.data, path, value, &mut |changed| {
            self.revision += 1;
            self.are_settings_stale |= matches!(changed.first(), Some(Key::Name(name)) if name.starts_with('$'));
            self.stored.note_change(changed);
            self.graph.notify(None, changed);
        });
        outcome.map(|()| self.revision != before).map_err(|fault| fault.to_string())
    }

    /// Like [`set`](Self::set), for a change that the player made, and that the game may ask for.
    pub fn set_for_player(&mut self, path: Path, value: &Value) -> Result<(), String> {
        /// A game that reads its data back some other way never asks.
        const MAX_CHANGES: usize = 100_000;
        let has_changed = self.set(&path, value)?;
        let (order, known) = &mut self.player_changes;
        if has_changed && order.len() < MAX_CHANGES && known.insert(path.clone()) {
            order.push(path);
        }
        Ok(())
    }

    pub fn take_player_changes(&mut self) -> Vec<(String, Value)> {
        let (paths, _) = std::mem::take(&mut self.player_changes);
        paths.iter().filter_map(|path| Some((describe(path), value_at(&self.model.data, path)?.clone()))).collect()
    }

    /// The nearest row at or above `slot`.
    pub fn scope_of(&self, tree: &Tree, slot: Slot) -> RowScope {
        (!self.graph.rows.is_empty())
            .then(|| tree.links().ancestry(slot).find(|above| self.graph.rows.contains_key(above)))?
    }

    /// The index and the identity of the item of a row.
    pub fn item(&self, row: Slot) -> Option<(usize, Item)> {
        let own = self.graph.rows.get(&row).filter(|_| !self.graph.is_frozen(Some(row)))?;
        let repeat = self.graph.repeats.get(&own.repeat)?;
        let key = repeat.key.as_ref().and_then(|key| value_at(self.item_value(row)?, key).cloned());
        let path = self.graph.locate(Some(row), &repeat.settings.alias, &[]);
        Some((own.index, Item { key: key.unwrap_or(own.index.into()), path: describe(&path.unwrap_or_default()) }))
    }

    pub fn item_value(&self, row: Slot) -> Option<&Value> {
        let own = self.graph.rows.get(&row).filter(|_| !self.graph.is_frozen(Some(row)))?;
        self.graph.item(&self.model.data, self.graph.repeats.get(&own.repeat)?, own.index)
    }

    /// The items of a repeat whose items have children.
    pub fn outline(&self, slot: Slot) -> Option<&Arc<[hudlight_core::widget::OutlineItem]>> {
        self.graph.repeats.get(&slot)?.order.as_ref()?.outline.as_ref()
    }

    fn compile(&mut self, element: &SmolStr, scope: RowScope, source: &SmolStr) -> Result<Arc<Expr>, String> {
        /// A game may make up a new expression for each thing that it spawns.
        const MAX_KEPT: usize = 4096;
        if let Some(known) = self.compiled.get(source) {
            return Ok(Arc::clone(known));
        }
        let expression = Arc::new(parse(source)?);
        if self.compiled.len() >= MAX_KEPT {
            self.compiled.clear();
        }
        self.compiled.insert(source.clone(), Arc::clone(&expression));
        self.check_later(element, scope, &expression);
        Ok(expression)
    }

    pub fn check_later(&mut self, element: &SmolStr, scope: RowScope, expression: &Arc<Expr>) {
        const MAX_UNCHECKED: usize = 256;
        if self.unchecked.len() < MAX_UNCHECKED {
            self.unchecked.push((element.clone(), scope, Arc::clone(expression)));
        }
    }

    /// Reports the functions that new expressions call and the game lacks, and names that look like misspellings. Other names are
    /// not reported, since their data may yet come.
    #[inline]
    pub fn report_unknown_names(&mut self, problems: &mut Problems) {
        while let Some((element, scope, expression)) = self.unchecked.pop() {
            expression.walk(&mut |part| match part {
                Expr::Call(name, _) if !self.model.has_function(name) => {
                    problems.error(
                        Some(&element),
                        format!("an expression calls {name}, and the game has no such function"),
                    );
                }
                Expr::Path(name, keys) if scope.is_none_or(|row| self.graph.rows.contains_key(&row)) => {
                    let (start, keys) = match self.graph.owner(scope, name) {
                        Some((row, ..)) => (self.item_value(row).filter(|_| name != "index"), keys.clone()),
                        None => {
                            (Some(&self.model.data), [Key::new(name.clone())].into_iter().chain(keys.clone()).collect())
                        }
                    };
                    if let Some(fault) = start.and_then(|start| misspelt_key(start, &keys)) {
                        problems.warn(Some(&element), fault);
                    }
                }
                _ => {}
            });
        }
    }

    /// Brings an entity's bindings into line with its `UIBind`, and with the row that it is in.
    pub fn attach(&mut self, tree: &Tree, slot: Slot, problems: &mut Problems) {
        let (sources, scope) = (tree.get::<UIBind>(slot).map(|bind| &bind.entries), self.scope_of(tree, slot));
        if self.bound.get(&slot).map(|old| (&old.sources, old.scope)) == sources.map(|sources| (sources, scope)) {
            return;
        }
        self.detach(slot);
        let (Some(sources), name) = (sources, tree.name(slot)) else { return };
        let mut bindings = SmallVec::<[Binding; 1]>::new();
        for (path, source) in sources.iter() {
            let field = match bindings.len() {
                0..64 => BoundField::parse(path, tree),
                _ => Err("an element may have 64 bindings".into()),
            };
            match field.and_then(|field| Ok((field, self.compile(name, scope, source)?))) {
                Ok((field, expression)) => {
                    bindings.push(Binding {
                        path: path.clone(),
                        source: source.clone(),
                        field,
                        expression,
                        memory: Value::Null,
                    });
                }
                Err(_) if self.awaits_types && tree.type_named(split_path(path).0).is_none() => {}
                Err(cause) => problems.error(Some(name), describe_fault("UIBind", path, source, &cause)),
            }
        }
        // A widget's value is held to its other fields, so those go first.
        bindings.sort_by_key(|binding| binding.field == BoundField::Value);
        for (index, binding) in (0..).zip(&bindings) {
            self.graph.watch(scope, &binding.expression, Watcher::Field(slot, index), true);
        }
        self.bound.insert(slot, Bound { sources: sources.clone(), scope, bindings });
        self.graph.stale_fields.mark(slot, Stale::all());
    }

    pub fn detach(&mut self, slot: Slot) {
        let Some(Bound { scope, bindings, .. }) = self.bound.remove(&slot) else { return };
        for (index, binding) in (0..).zip(&bindings) {
            self.graph.watch(scope, &binding.expression, Watcher::Field(slot, index), false);
        }
    }

    /// Has the bindings that could not be attached tried again, since a type of component that they name may now be known.
    pub fn retry_failed(&mut self, tree: &mut Tree) {
        let failed = self.bound.iter().filter(|(_, bound)| bound.bindings.len() < bound.sources.iter().count());
        for slot in failed.map(|(slot, _)| *slot).collect::<Vec<_>>() {
            self.detach(slot);
            tree.invalidate_logic(slot);
        }
    }

    /// Has every expression worked out again, as when the host's functions have changed.
    pub fn invalidate_all(&mut self) {
        for slot in self.bound.keys() {
            self.graph.stale_fields.mark(*slot, Stale::all());
        }
        for slot in self.graph.repeats.keys().copied().collect::<Vec<_>>() {
            self.graph.mark_repeat(slot, usize::MAX);
        }
    }

    /// For an entity that is about to go.
    #[inline]
    pub fn forget(&mut self, tree: &Tree, slot: Slot) {
        if !self.bound.is_empty() {
            self.detach(slot);
        }
        if !self.graph.repeats.is_empty() || !self.graph.rows.is_empty() {
            self.detach_repeat(slot);
            self.forget_row(tree, slot);
        }
    }
}

/// Describes the first of `keys` that leads nowhere, if that is like a key which is there.
fn misspelt_key(mut value: &Value, keys: &[Key]) -> Option<String> {
    for key in keys {
        let Some(inner) = key.get(value) else {
            let hint = did_you_mean(&key.name(), value.as_object()?.keys().take(200).map(String::as_str));
            return (!hint.is_empty()).then(|| format!("an expression reads {key}, which is not in the data{hint}"));
        };
        value = inner;
    }
    None
}
