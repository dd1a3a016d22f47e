//! Who depends on which data, and what a change of it makes stale.
//!
//! Each row of a repeat has watchers of its own, for paths inside its item. So a row that moves keeps them, and a change to one
//! item reaches its row in a time that does not grow with the array.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hudlight_core::model::UIRepeat;
use rustc_hash::FxHashMap;
use serde_json::Value;
use smallvec::SmallVec;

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
            Some((_, row, repeat)) => self.array(data, repeat)?.get(row.index),
            None => data.get(name),
        }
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
                let index = repeat.computed.as_ref().map_or(Some(row.index), |it| *it.origins.get(row.index)?)?;
                let mut array = self.locate(repeat.scope, outer, outer_keys)?;
                array.push(Key::Index(index));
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
            let owner = self.owner(scope, name).map(|(slot, _, repeat)| (slot, *name == repeat.settings.alias));
            let row = owner.and_then(|(slot, is_item)| Some((self.rows.get_mut(&slot)?, is_item)));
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
        match path {
            [] => {
                for row in repeat.rows.values().copied().collect::<Vec<_>>() {
                    self.notify(Some(row), &[]);
                }
                self.mark_repeat(slot, 0);
            }
            [Key::Index(index), inside @ ..] => {
                let row = repeat.rows.get(index).copied();
                if repeat.key.as_ref().is_some_and(|key| key.starts_with(inside)) {
                    self.mark_repeat(slot, *index);
                }
                if row.is_some() {
                    self.notify(row, inside);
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

    pub fn add_row(&mut self, repeat: Slot, index: usize, key: Key, slot: Slot) {
        let (of_item, of_index) = Default::default();
        self.rows.insert(slot, Row { repeat, index, key, is_frozen: false, of_item, of_index });
        self.repeats.entry(repeat).and_modify(|repeat| _ = repeat.rows.insert(index, slot));
    }

    /// For a row whose item is now at `index`. The changes that it heard of were those at its old index.
    pub fn move_row(&mut self, slot: Slot, index: usize) {
        if self.rows.get_mut(&slot).is_some_and(|row| std::mem::replace(&mut row.index, index) != index) {
            self.notify(Some(slot), &[]);
            self.notify_watchers(&[], |graph| Some(&graph.rows.get(&slot)?.of_index));
        }
    }
}
