//! Which widget each part with an `of` belongs to: the first in scene order with that name, under the nearest entity
//! above the part that has any.
//!
//! Widgets and parts are indexed by name and scene order, so the answer costs the same however many share a name. A
//! scene in which no part has an `of` keeps no index.

use std::collections::BTreeSet;

use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::model::UIPart;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::{OrderKey, Slot, Tree};

/// Entities in order of a name, and then of the scene.
#[derive(Default)]
struct OrderedIndex {
    entries: BTreeSet<(SmolStr, OrderKey, Slot)>,
    keys: FxHashMap<Slot, (SmolStr, OrderKey)>,
}

impl OrderedIndex {
    fn insert(&mut self, slot: Slot, name: &SmolStr, order: OrderKey) {
        self.entries.insert((name.clone(), order.clone(), slot));
        self.keys.insert(slot, (name.clone(), order));
    }

    fn remove(&mut self, slot: Slot) {
        if let Some((name, order)) = self.keys.remove(&slot) {
            self.entries.remove(&(name, order, slot));
        }
    }

    /// The entities with `name` at or under the entity whose scene order is `top`.
    fn within<'a>(&'a self, name: &'a SmolStr, top: &'a [u32]) -> impl Iterator<Item = Slot> {
        let onward = self.entries.range((name.clone(), OrderKey::from_slice(top), Slot::ROOT)..);
        onward.take_while(move |(own, order, _)| own == name && order.starts_with(top)).map(|(.., slot)| *slot)
    }
}

#[derive(Default)]
pub(super) struct PartOwners {
    is_used: bool,
    widgets: OrderedIndex,
    /// By the names in their `of`.
    parts: OrderedIndex,
    owners: FxHashMap<Slot, Slot>,
    owned: FxHashMap<Slot, FxHashSet<Slot>>,
    /// Entities that are out of the indices until they are next resolved.
    stale: FxHashSet<Slot>,
}

impl Tree {
    pub fn owner_of_part(&self, part: Slot) -> Option<Slot> {
        match self.owner_name(part) {
            Some(_) => self.part_owners.owners.get(&part).copied(),
            None => self.widget_above(part),
        }
    }

    /// The parts whose `of` leads to `widget`, in scene order.
    pub fn parts_naming(&self, widget: Slot) -> Vec<Slot> {
        let mut parts: Vec<_> = self.part_owners.owned.get(&widget).into_iter().flatten().copied().collect();
        parts.sort_unstable_by_key(|part| self.part_owners.parts.keys.get(part));
        parts
    }

    fn owner_name(&self, part: Slot) -> Option<&SmolStr> {
        self.get::<UIPart>(part).map(|part| &part.of).filter(|of| !of.is_empty())
    }

    /// For a widget or a part that is coming, going or moving, or whose name or `of` has changed.
    #[inline]
    pub(super) fn invalidate_part_owners(&mut self, slot: Slot) {
        if self.links[slot].mask.intersects(ComponentMask::PART | ComponentMask::OWNS_PARTS) {
            self.unindex(slot);
        }
    }

    /// For an entity whose place in scene order is changing, and with it that of all that is under it.
    #[inline]
    pub(super) fn invalidate_part_order(&mut self, top: Slot) {
        let mut next = Some(top).filter(|_| self.part_owners.is_used);
        while let Some(slot) = next {
            self.invalidate_part_owners(slot);
            next = self.links.successor(slot, top, true);
        }
    }

    fn unindex(&mut self, slot: Slot) {
        if !self.part_owners.is_used {
            if self.owner_name(slot).is_none() {
                return;
            }
            let widgets = self.links.iter().filter(|(_, links)| links.mask.intersects(ComponentMask::OWNS_PARTS));
            self.part_owners.stale.extend(widgets.map(|(widget, _)| widget));
            self.part_owners.is_used = true;
        }
        self.set_owner(slot, None);
        let index = &mut self.part_owners;
        index.widgets.remove(slot);
        index.parts.remove(slot);
        for part in index.owned.remove(&slot).into_iter().flatten() {
            index.owners.remove(&part);
            index.stale.insert(part);
            self.widgets_dirty.mark(slot, Change::STRUCTURE);
        }
        index.stale.insert(slot);
    }

    fn set_owner(&mut self, part: Slot, owner: Option<Slot>) {
        let index = &mut self.part_owners;
        if index.owners.get(&part).copied() == owner {
            return;
        }
        if let Some(old) = index.owners.remove(&part) {
            index.owned.entry(old).and_modify(|parts| _ = parts.remove(&part));
            self.widgets_dirty.mark(old, Change::STRUCTURE);
        }
        if let Some(new) = owner {
            index.owners.insert(part, new);
            index.owned.entry(new).or_default().insert(part);
            self.widgets_dirty.mark(new, Change::STRUCTURE);
        }
    }

    pub(super) fn are_part_owners_stale(&self) -> bool {
        !self.part_owners.stale.is_empty()
    }

    /// Brings owners up to date, and marks the widgets that have gained or lost a part.
    #[inline]
    pub fn resolve_part_owners(&mut self) {
        if self.are_part_owners_stale() {
            self.reindex();
        }
    }

    fn reindex(&mut self) {
        let mut stale: Vec<_> = std::mem::take(&mut self.part_owners.stale).into_iter().collect();
        stale.retain(|slot| self.entities[*slot].is_some());
        stale.sort_unstable();
        let (mut widgets, mut parts) = (Vec::new(), Vec::new());
        for slot in stale {
            if self.links[slot].mask.intersects(ComponentMask::OWNS_PARTS) && !self.names[slot].is_empty() {
                self.part_owners.widgets.insert(slot, &self.names[slot], self.links.scene_order(slot));
                widgets.push(slot);
            }
            if let Some(of) = self.owner_name(slot).cloned() {
                self.part_owners.parts.insert(slot, &of, self.links.scene_order(slot));
                parts.push(slot);
            }
        }
        let index = &self.part_owners;
        for widget in widgets {
            // It can take a part only under an entity in which it is the first of its name.
            let (name, order) = &index.widgets.keys[&widget];
            let is_first_in = |depth: &usize| index.widgets.within(name, &order[..*depth]).next() == Some(widget);
            if let Some(depth) = (0..=order.len()).find(is_first_in) {
                parts.extend(index.parts.within(name, &order[..depth]));
            }
        }
        for part in parts {
            let index = &self.part_owners;
            let (name, order) = &index.parts.keys[&part];
            let owner = (0..order.len()).rev().find_map(|depth| index.widgets.within(name, &order[..depth]).next());
            self.set_owner(part, owner);
            if owner.is_none() {
                self.release_part(part);
            }
        }
    }
}
