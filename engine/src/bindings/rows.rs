//! Matches the rows of a repeat to its items, by their keys.

use std::collections::BTreeMap;
use std::sync::Arc;

use hudlight_core::component::ComponentMask;
use hudlight_core::model::UIRepeat;
use rustc_hash::FxHashMap;
use serde_json::Value;
use smallvec::SmallVec;

use super::graph::{Computed, Repeat, Watcher, receiver};
use super::order::Order;
use super::{Bindings, describe_fault};
use crate::data::{Key, Path, parse_path, update, value_at};
use crate::expression::{Evaluator, Expr, Val};
use crate::problem::Problems;
use crate::tree::{Slot, Tree};

/// A row, and the index that it had.
type OldRow = (Slot, usize);

/// What a repeat's rows must do, from some index on.
#[derive(Default)]
pub(crate) struct RowPlan {
    pub count: usize,
    /// In the order of the items: each one's index and key, and its row with the index that this had. For a virtual list, items
    /// with no row are left out.
    pub rows: Vec<(usize, Key, Option<OldRow>)>,
    /// The rows whose items have gone.
    pub removed: Vec<Slot>,
}

/// Where in an item its key is. It may start with the item's name, as it would in an expression.
pub(crate) fn parse_key(settings: &UIRepeat) -> Result<Option<Path>, String> {
    parse_member(settings, &settings.key)
}

fn parse_order(settings: &UIRepeat) -> Result<Option<Order>, String> {
    let member =
        |key, source| parse_member(settings, source).map_err(|cause| describe_fault("UIRepeat", key, source, &cause));
    Ok(Order::new(member("sortBy", &settings.sort_by)?, settings.descending, member("children", &settings.children)?))
}

fn parse_member(settings: &UIRepeat, source: &str) -> Result<Option<Path>, String> {
    let path = parse_path(source)?;
    let start = usize::from(path.first().is_some_and(|first| first.name() == settings.alias));
    Ok((!path.is_empty()).then(|| path[start..].into()))
}

impl Repeat {
    /// `Err` with its index in place of a key, if an item lacks one.
    fn key_of(&self, index: usize, item: &Value) -> Result<Key, Key> {
        let Some(path) = &self.key else { return Ok(Key::Index(index)) };
        value_at(item, path).and_then(Key::of_value).ok_or(Key::Index(usize::MAX - index))
    }
}

impl Bindings {
    /// Brings an entity's repeat into line with its `UIRepeat`. Returns the rows that no longer belong to it.
    pub fn attach_repeat(&mut self, tree: &Tree, slot: Slot, problems: &mut Problems) -> Vec<Slot> {
        let (settings, scope, name) = (tree.get::<UIRepeat>(slot), self.scope_of(tree, slot), tree.name(slot));
        if self.graph.repeats.get(&slot).map(|old| (&old.settings, old.scope))
            == settings.map(|settings| (settings, scope))
        {
            return Vec::new();
        }
        // Rows that are only put in another order keep their state.
        let without_order = |it: &UIRepeat| (it.items.clone(), it.key.clone(), it.template.clone(), it.alias.clone());
        if let Some((old, settings)) = self.graph.repeats.get_mut(&slot).zip(settings)
            && (without_order(&old.settings), old.scope) == (without_order(settings), scope)
            && let Ok(order) = parse_order(settings)
        {
            (old.settings, old.order) = (settings.clone(), order);
            self.graph.notify_rows(slot, &[]);
            return Vec::new();
        }
        let mut rows = self.detach_repeat(slot).map(|old| old.rows).unwrap_or_default();
        // A list may have made rows before it had a repeat.
        rows.extend(tree.rows().of(slot).filter(|_| settings.is_some()).map(|(number, row)| (number as usize, row)));
        for row in rows.values() {
            self.graph.rows.entry(*row).and_modify(|row| row.is_frozen = true);
        }
        if let Some(settings) = settings {
            let describe = |key, source: &str, cause: String| describe_fault("UIRepeat", key, source, &cause);
            let items =
                self.compile(name, scope, &settings.items).map_err(|cause| describe("items", &settings.items, cause));
            let key = parse_key(settings).map_err(|cause| describe("key", &settings.key, cause));
            match items.and_then(|items| Ok((items, key?, parse_order(settings)?))) {
                Ok((items, key, order)) => {
                    self.graph.watch(scope, &items, Watcher::Items(slot), true);
                    let computed = (!matches!(*items, Expr::Path(..))).then(Computed::default);
                    let (settings, depth, rows) = (settings.clone(), tree.links()[slot].depth, BTreeMap::new());
                    let repeat =
                        Repeat { settings, items, key, scope, depth, rows, count: 0, stale_from: 0, computed, order };
                    self.graph.repeats.insert(slot, repeat);
                    self.graph.mark_repeat(slot, 0);
                }
                Err(fault) => problems.error(Some(name), fault),
            }
        }
        rows.into_values().collect()
    }

    pub(super) fn detach_repeat(&mut self, slot: Slot) -> Option<Repeat> {
        let repeat = self.graph.repeats.remove(&slot)?;
        self.graph.stale_repeats.remove(&(repeat.depth, slot));
        self.graph.watch(repeat.scope, &repeat.items, Watcher::Items(slot), false);
        Some(repeat)
    }

    /// A row that is destroyed while its item stays is made again, unless a virtual list has let it go.
    pub(super) fn forget_row(&mut self, tree: &Tree, slot: Slot) {
        let Some(row) = self.graph.rows.remove(&slot).filter(|row| !row.is_frozen) else { return };
        self.graph.repeats.entry(row.repeat).and_modify(|repeat| _ = repeat.rows.remove(&row.index));
        if !tree.has(row.repeat, ComponentMask::VIRTUAL_SCROLL) {
            self.graph.mark_repeat(row.repeat, row.index);
        }
    }

    /// For a row that a virtual list has made.
    pub fn adopt_row(&mut self, list: Slot, index: usize, slot: Slot) {
        let Some(repeat) = self.graph.repeats.get(&list) else { return };
        let item = self.graph.item(&self.model.data, repeat, index);
        let key = repeat.key_of(index, item.unwrap_or(&Value::Null)).unwrap_or_else(|stand_in| stand_in);
        self.graph.add_row(&self.model.data, list, index, key, slot);
    }

    /// Works out the array of a repeat whose `items` is more than a path, and marks the rows whose items differ.
    fn compute_array(&mut self, slot: Slot) -> Result<(), String> {
        let Some(repeat) = self.graph.repeats.get_mut(&slot) else { return Ok(()) };
        let Some(mut computed) = repeat.computed.take() else { return Ok(()) };
        let (items, scope, mut changed) = (Arc::clone(&repeat.items), repeat.scope, Vec::<Path>::new());
        let names = self.names(scope);
        let mut evaluator = Evaluator::new(&names);
        let outcome = evaluator.evaluate(&items).and_then(|array| {
            let source = evaluator.evaluate(receiver(&items))?;
            let origin = |item: &Val| match (&source, item) {
                (Val::Data(Value::Array(all)), Val::Data(item)) => {
                    let index = std::ptr::from_ref(*item).addr().checked_sub(all.as_ptr().addr())? / size_of::<Value>();
                    (index < all.len()).then_some(index)
                }
                _ => None,
            };
            computed.origins = array.items().unwrap_or_default().iter().map(origin).collect();
            update(&mut computed.array, &array, &mut |path| changed.push(path.into()))
                .map_err(|fault| fault.to_string())
        });
        self.graph.repeats.entry(slot).and_modify(|repeat| repeat.computed = Some(computed));
        changed.iter().for_each(|path| self.graph.notify_rows(slot, path));
        outcome
    }

    /// Sorts the items of a repeat again, if anything that decides their order has changed.
    fn put_in_order(&mut self, slot: Slot) -> Option<()> {
        let mut order = self.graph.repeats.get_mut(&slot).filter(|repeat| repeat.stale_from == 0)?.order.take()?;
        let repeat = &self.graph.repeats[&slot];
        let items = self.graph.array(&self.model.data, repeat).and_then(Value::as_array);
        order.rebuild(items.map_or(&[], Vec::as_slice), repeat.key.as_ref());
        // A row that keeps its index may have heard of the changes to another item.
        for row in repeat.rows.values().copied().collect::<Vec<_>>() {
            self.graph.notify(Some(row), &[]);
        }
        self.graph.repeats.get_mut(&slot)?.order = Some(order);
        Some(())
    }

    /// Gives the rows of a repeat their new indices, and says what must be done to their entities.
    pub fn plan_rows(&mut self, tree: &Tree, slot: Slot, problems: &mut Problems) -> Option<RowPlan> {
        let mut fault = self.compute_array(slot).err();
        self.put_in_order(slot);
        let repeat = self.graph.repeats.get(&slot)?;
        self.graph.stale_repeats.remove(&(repeat.depth, slot));
        if self.graph.is_frozen(repeat.scope) {
            return None;
        }
        let count = match self.graph.array(&self.model.data, repeat) {
            Some(Value::Array(items)) => repeat.order.as_ref().map_or(items.len(), Order::len),
            None | Some(Value::Null) => 0,
            Some(_) => {
                fault = Some("it is not an array; for an object's values, write Object.values(…)".into());
                0
            }
        };
        let from = repeat.stale_from.min(repeat.count).min(count);
        let mut by_key = FxHashMap::<_, SmallVec<[_; 1]>>::default();
        for (index, row) in repeat.rows.range(from..).rev() {
            by_key.entry(&self.graph.rows[row].key).or_default().push((*row, *index));
        }
        let (is_virtual, mut plan) = (tree.has(slot, ComponentMask::VIRTUAL_SCROLL), RowPlan::default());
        let array = self.graph.array(&self.model.data, repeat).unwrap_or(&Value::Null);
        for index in (from..count).take_while(|_| !is_virtual || !repeat.rows.is_empty()) {
            let item = repeat
                .order
                .as_ref()
                .map_or(array.get(index), |order| order.item(array, index))
                .unwrap_or(&Value::Null);
            let key = repeat.key_of(index, item).unwrap_or_else(|stand_in| {
                fault.get_or_insert_with(|| {
                    format!("an item has no number or text at its key, {}", repeat.settings.key)
                });
                stand_in
            });
            let row = by_key.get_mut(&key).and_then(SmallVec::pop);
            if row.is_some() || !is_virtual {
                plan.rows.push((index, key, row));
            }
        }
        plan.count = count;
        plan.removed = by_key.into_values().flatten().map(|(row, _)| row).collect();
        plan.removed.sort_unstable_by_key(|row| self.graph.rows[row].index);
        if let Some(cause) = fault {
            problems.error(Some(tree.name(slot)), describe_fault("UIRepeat", "items", &repeat.settings.items, &cause));
        }

        let repeat = self.graph.repeats.get_mut(&slot)?;
        repeat.rows.split_off(&from);
        repeat.rows.extend(plan.rows.iter().filter_map(|(index, _, row)| Some((*index, row.as_ref()?.0))));
        repeat.count = plan.count;
        repeat.stale_from = usize::MAX;
        for row in &plan.removed {
            self.graph.rows.entry(*row).and_modify(|row| row.is_frozen = true);
        }
        for (index, (row, _)) in plan.rows.iter().filter_map(|(index, _, row)| Some((*index, (*row)?))) {
            self.graph.match_row(&self.model.data, row, index);
        }
        Some(plan)
    }
}

impl RowPlan {
    /// For each of `rows`, whether it can stay where it is: the longest run of rows that are in their old order.
    pub fn stays(&self) -> Vec<bool> {
        // `ends[n]` is the row that ends the run of n + 1 whose last old index is the lowest.
        let (mut ends, mut previous) = (Vec::<(usize, usize)>::new(), vec![None; self.rows.len()]);
        for (position, old) in
            self.rows.iter().enumerate().filter_map(|(position, (.., row))| Some((position, row.as_ref()?.1)))
        {
            let length = ends.partition_point(|(_, end)| *end < old);
            previous[position] = length.checked_sub(1).map(|shorter| ends[shorter].0);
            if length == ends.len() {
                ends.push((position, old));
            } else {
                ends[length] = (position, old);
            }
        }
        let mut stays = vec![false; self.rows.len()];
        for position in
            std::iter::successors(ends.last().map(|(position, _)| *position), |position| previous[*position])
        {
            stays[position] = true;
        }
        stays
    }
}
