//! Who depends on which data, and what a change of it makes stale.
//!
//! Each row of a repeat has watchers of its own, for paths inside its item. So a row that moves keeps them, and a change to one
//! item reaches its row in a time that does not grow with the array.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use hudlight_core::model::UIRepeat;
use rustc_hash::FxHashMap;
use serde_json::Value;
use smallvec::SmallVec;

use super::order::Order;
use crate::data::{Key, Path, Watchers, value_at};
use crate::expression::Expr;
use crate::tree::{Dirty, Slot};

/// The row that an expression is in, by the slot of its root.
pub(crate) type RowScope = Option<Slot>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Watcher {
    /// One of an entity's bindings, by its index.
    Field(Slot, u8),
    /// The `items` of a repeat.
    Items(Slot),
}

bitflags::bitflags! {
    /// A bit for each of an entity's bindings.
    #[derive(Clone, Copy, Default)]
    pub(crate) struct Stale: u64 {
        const _ = !0;
    }
}

pub(crate) struct Row {
    pub repeat: Slot,
    pub index: usize,
    pub key: Key,
    /// Whether its item has gone. It then shows what it last did, until its exit is over.
    pub is_frozen: bool,
    /// Whether the data at its index has changed while the rows were waiting to be matched to their items again.
    is_in_doubt: bool,
    /// That of the item as its watchers know it, if none has been told of a change since. A row whose item only moves keeps its work.
    fingerprint: Option<u64>,
    of_item: Watchers<Watcher>,
    of_index: Watchers<Watcher>,
}

pub(crate) struct Repeat {
    pub settings: UIRepeat,
    pub items: Arc<Expr>,
    /// Where in an item its key is. With `None`, its index is its key.
    pub key: Option<Path>,
    pub scope: RowScope,
    pub depth: u16,
    /// By their indices. A virtual list has only those near its view.
    pub rows: BTreeMap<usize, Slot>,
    /// How many items there were when the rows were last matched to them.
    pub count: usize,
    /// The first index at which an item may have come, gone or changed its key since then.
    pub stale_from: usize,
    /// A copy of the array, if `items` is more than a path.
    pub computed: Option<Computed>,
    /// With one, the indices of rows are their places in that, and not in the array.
    pub order: Option<Order>,
}

#[derive(Default)]
pub(crate) struct Computed {
    pub array: Value,
    /// For each item that was picked from an array in the data, as by `filter`, its index there.
    pub origins: Vec<Option<usize>>,
}

/// The path in the data that a chain of methods starts from.
pub(super) fn receiver(mut expression: &Expr) -> &Expr {
    while let Expr::Method(_, arguments) = expression {
        expression = &arguments[0];
    }
    expression
}

/// `Value`'s own hash sorts the keys of each object, which takes longer than the bindings that it would spare.
fn hash_value(value: &Value, hasher: &mut DefaultHasher) {
    match value {
        Value::Array(items) => {
            hasher.write_usize(items.len());
            items.iter().for_each(|item| hash_value(item, hasher));
        }
        Value::Object(fields) => {
            hasher.write_usize(!fields.len());
            for (name, field) in fields {
                name.hash(hasher);
                hash_value(field, hasher);
            }
        }
        plain => plain.hash(hasher),
    }
}

#[derive(Default)]
pub(crate) struct Graph {
    of_data: Watchers<Watcher>,
    pub rows: FxHashMap<Slot, Row>,
    pub repeats: FxHashMap<Slot, Repeat>,
    pub stale_fields: Dirty<Stale>,
    /// The outermost first, since a row must have its index before anything in it is worked out.
    pub stale_repeats: BTreeSet<(u16, Slot)>,
}

impl Graph {
    /// The rows around an expression, from the inside out, each with its repeat.
    #[inline]
    fn scopes(&self, scope: RowScope) -> impl Iterator<Item = (Slot, &Row, &Repeat)> {
        let find = |slot: Slot| {
            let row = self.rows.get(&slot)?;
            Some((slot, row, self.repeats.get(&row.repeat)?))
        };
        std::iter::successors(scope.and_then(find), move |(.., repeat)| find(repeat.scope?))
    }

    /// The row that has `name` for its item or its index. `None` if it is a name in the data.
    #[inline]
    pub fn owner(&self, scope: RowScope, name: &str) -> Option<(Slot, &Row, &Repeat)> {
        self.scopes(scope).find(|(.., repeat)| name == repeat.settings.alias || name == "index")
    }

    #[inline]
    pub fn is_frozen(&self, scope: RowScope) -> bool {
        let outer = |row: &&Row| self.rows.get(&self.repeats.get(&row.repeat)?.scope?);
        std::iter::successors(scope.and_then(|slot| self.rows.get(&slot)), outer).any(|row| row.is_frozen)
    }

    /// What a name other than a row's `index` stands for.
    #[inline]
    pub fn resolve<'a>(&'a self, data: &'a Value, scope: RowScope, name: &str) -> Option<&'a Value> {
        match self.owner(scope, name) {
            Some((_, row, repeat)) => self.item(data, repeat, row.index),
            None => data.get(name),
        }
    }

    /// The item of the row at `index`.
    #[inline]
    pub fn item<'a>(&'a self, data: &'a Value, repeat: &'a Repeat, index: usize) -> Option<&'a Value> {
        let array = self.array(data, repeat)?;
        repeat.order.as_ref().map_or_else(|| array.get(index), |order| order.item(array, index))
    }

    pub fn array<'a>(&'a self, data: &'a Value, repeat: &'a Repeat) -> Option<&'a Value> {
        match (&repeat.computed, &*repeat.items) {
            (Some(computed), _) => Some(&computed.array),
            (None, Expr::Path(name, keys)) => value_at(self.resolve(data, repeat.scope, name)?, keys),
            (None, _) => None,
        }
    }

    /// Where a name and its keys lead, from the top of the data. `None` for what an expression worked out.
    pub fn locate(&self, scope: RowScope, name: &str, keys: &[Key]) -> Option<Path> {
        let mut path = match self.owner(scope, name) {
            Some((_, row, repeat)) if name == repeat.settings.alias => {
                let Expr::Path(outer, outer_keys) = receiver(&repeat.items) else { return None };
                let mut place = match &repeat.order {
                    Some(order) => order.path(row.index)?,
                    None => Path::from_iter([Key::Index(row.index)]),
                };
                if let (Some(computed), Key::Index(index)) = (&repeat.computed, &mut place[0]) {
                    *index = (*computed.origins.get(*index)?)?;
                }
                let mut array = self.locate(repeat.scope, outer, outer_keys)?;
                array.extend(place);
                array
            }
            Some(_) => return None,
            None => Path::from_iter([Key::new(name)]),
        };
        path.extend(keys.iter().cloned());
        Some(path)
    }

    /// Starts or stops marking `watcher` when something that `expression` reads changes.
    pub(super) fn watch(&mut self, scope: RowScope, expression: &Expr, watcher: Watcher, is_on: bool) {
        expression.for_each_path(|name, keys| {
            let owner = self
                .owner(scope, name)
                .map(|(slot, _, repeat)| (slot, *name == repeat.settings.alias, repeat.stale_from));
            let row = owner.and_then(|(slot, is_item, stale_from)| {
                let row = self.rows.get_mut(&slot)?;
                // A new watcher may read whichever item is at the row's old index.
                row.fingerprint = row.fingerprint.filter(|_| row.index < stale_from);
                Some((row, is_item))
            });
            let (watchers, path) = match row {
                Some((row, true)) => (&mut row.of_item, keys.into()),
                Some((row, false)) => (&mut row.of_index, Path::new()),
                None => (
                    &mut self.of_data,
                    [Key::new(name.clone())].into_iter().chain(keys.iter().cloned()).collect::<Path>(),
                ),
            };
            if is_on { watchers.insert(&path, watcher) } else { watchers.remove(&path, watcher) }
        });
    }

    /// For a change at `path` in the item of a row, or with `None`, in the data.
    #[inline]
    pub fn notify(&mut self, row: RowScope, path: &[Key]) {
        if let Some(row) = row.and_then(|row| self.rows.get_mut(&row)) {
            row.fingerprint = None;
        }
        self.notify_watchers(path, |graph| {
            row.map_or(Some(&graph.of_data), |row| Some(&graph.rows.get(&row)?.of_item))
        });
    }

    #[inline]
    fn notify_watchers(&mut self, path: &[Key], pick: impl FnOnce(&Self) -> Option<&Watchers<Watcher>>) {
        let mut found = SmallVec::<[_; 4]>::new();
        if let Some(watchers) = pick(self) {
            watchers.visit(path, &mut |watcher, inside| found.push((watcher, inside)));
        }
        for (watcher, inside) in found {
            match watcher {
                Watcher::Field(slot, index) => self.stale_fields.mark(slot, Stale::from_bits_retain(1 << index)),
                Watcher::Items(slot) if self.repeats.get(&slot).is_some_and(|it| it.computed.is_some()) => {
                    self.mark_repeat(slot, usize::MAX);
                }
                Watcher::Items(slot) => self.notify_rows(slot, inside),
            }
        }
    }

    /// For a change at `path` in the array of a repeat.
    pub fn notify_rows(&mut self, slot: Slot, path: &[Key]) {
        let Some(repeat) = self.repeats.get(&slot) else { return };
        if let Some(order) = &repeat.order {
            let mut changed = SmallVec::<[_; 2]>::new();
            let note = |index, inside| changed.extend(repeat.rows.get(&index).map(|row| (*row, inside)));
            if order.visit_rows(path, repeat.key.as_ref(), note) {
                self.mark_repeat(slot, 0);
            }
            return changed.into_iter().for_each(|(row, inside)| self.notify(Some(row), inside));
        }
        match path {
            [] => {
                for row in repeat.rows.values().copied().collect::<Vec<_>>() {
                    self.notify(Some(row), &[]);
                }
                self.mark_repeat(slot, 0);
            }
            [Key::Index(index), inside @ ..] => {
                let (row, was_stale) = (repeat.rows.get(index).copied(), *index >= repeat.stale_from);
                let is_key = !was_stale && repeat.key.as_ref().is_some_and(|key| key.starts_with(inside));
                if is_key {
                    self.mark_repeat(slot, *index);
                }
                match row {
                    Some(row) if was_stale || is_key => {
                        _ = self.rows.entry(row).and_modify(|row| row.is_in_doubt = true)
                    }
                    Some(_) => self.notify(row, inside),
                    None => {}
                }
            }
            _ => self.mark_repeat(slot, usize::MAX),
        }
    }

    /// Has a repeat's rows matched to its items again, from this index on.
    pub fn mark_repeat(&mut self, slot: Slot, from: usize) {
        if let Some(repeat) = self.repeats.get_mut(&slot) {
            repeat.stale_from = repeat.stale_from.min(from);
            self.stale_repeats.insert((repeat.depth, slot));
        }
    }

    /// `None` where rows never move by their keys, and in a tree, whose items hold all those under them.
    fn fingerprint(&self, data: &Value, repeat: Slot, index: usize) -> Option<u64> {
        let repeat = self.repeats.get(&repeat).filter(|it| it.key.is_some() && it.settings.children.is_empty())?;
        let mut hasher = DefaultHasher::new();
        hash_value(self.item(data, repeat, index)?, &mut hasher);
        Some(hasher.finish())
    }

    pub fn add_row(&mut self, data: &Value, repeat: Slot, index: usize, key: Key, slot: Slot) {
        let ((of_item, of_index), fingerprint) = (Default::default(), self.fingerprint(data, repeat, index));
        self.rows.insert(
            slot,
            Row { repeat, index, key, is_frozen: false, is_in_doubt: false, fingerprint, of_item, of_index },
        );
        self.repeats.entry(repeat).and_modify(|repeat| _ = repeat.rows.insert(index, slot));
    }

    /// For a row that has been matched to the item at `index`. The changes that it heard of were those at its old index.
    pub fn match_row(&mut self, data: &Value, slot: Slot, index: usize) {
        let Some(row) = self.rows.get_mut(&slot) else { return };
        let has_moved = std::mem::replace(&mut row.index, index) != index;
        let (repeat, old, watches_index) = (row.repeat, row.fingerprint, !row.of_index.is_empty());
        if !(std::mem::take(&mut row.is_in_doubt) || has_moved) {
            return;
        }
        let new = self.fingerprint(data, repeat, index);
        if new.is_none() || new != old {
            self.notify(Some(slot), &[]);
            self.rows.entry(slot).and_modify(|row| row.fingerprint = new);
        }
        if has_moved && watches_index {
            self.notify_watchers(&[], |graph| Some(&graph.rows.get(&slot)?.of_index));
        }
    }
}
