//! The rows that virtual scroll views have made.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Slot;

#[derive(Default)]
pub(crate) struct Rows {
    by_view: FxHashMap<Slot, BTreeMap<u32, Slot>>,
    /// Each row's number, and how many elements it counts as.
    rows: FxHashMap<Slot, (u32, usize)>,
    elements: usize,
}

impl Rows {
    /// In all the rows that exist at once. Lists in the rows of lists multiply.
    pub const MAX_ELEMENTS: usize = 100_000;

    pub(super) fn insert(&mut self, view: Slot, number: u32, row: Slot, elements: usize) {
        self.by_view.entry(view).or_default().insert(number, row);
        self.rows.insert(row, (number, elements));
        self.elements += elements;
    }

    pub(super) fn forget(&mut self, slot: Slot, parent: Slot) {
        if self.by_view.is_empty() {
            return;
        }
        self.by_view.remove(&slot);
        if let Some((number, elements)) = self.rows.remove(&slot) {
            self.elements -= elements;
            self.by_view.entry(parent).and_modify(|rows| _ = rows.remove(&number));
        }
    }

    pub(super) fn renumber(&mut self, view: Slot, moved: &[(u32, Slot)]) {
        let Some(by_number) = self.by_view.get_mut(&view) else { return };
        for (number, row) in moved {
            if let Some((old, _)) = self.rows.get_mut(row) {
                by_number.remove(&std::mem::replace(old, *number));
            }
        }
        by_number.extend(moved.iter().copied());
    }

    #[inline]
    pub fn number(&self, row: Slot) -> Option<u32> {
        self.rows.get(&row).map(|(number, _)| *number)
    }

    /// The rows of `view`, in order.
    pub fn of(&self, view: Slot) -> impl Iterator<Item = (u32, Slot)> {
        self.by_view.get(&view).into_iter().flatten().map(|(number, row)| (*number, *row))
    }

    /// The last row of `view` whose number is at most `number`.
    pub fn at_or_before(&self, view: Slot, number: u32) -> Option<(u32, Slot)> {
        self.by_view.get(&view)?.range(..=number).next_back().map(|(number, row)| (*number, *row))
    }

    /// The views that have had rows, in no order.
    pub fn views(&self) -> impl Iterator<Item = Slot> {
        self.by_view.keys().copied()
    }

    /// The rows of a view are alike, so one that exists tells what the next would take before it is made.
    pub fn has_room_in(&self, view: Slot) -> bool {
        let expected =
            self.of(view).next().and_then(|(_, row)| self.rows.get(&row)).map_or(1, |(_, elements)| *elements);
        self.elements + expected <= Self::MAX_ELEMENTS
    }
}
