//! The engine's copy of the components, in scene order, indexed, and with what changed marked.
//!
//! legion can say only that something in an archetype may have changed, and keeps no order. Comparing against this
//! copy says exactly what did.

mod hierarchy;
mod slot;

pub(crate) use hierarchy::{Links, MAX_DEPTH, OrderKey};
use legion::Entity;
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use slot::{Dirty, NameIndex, Slot, SlotVec};
use smol_str::SmolStr;

use crate::model::{Change, Component};
use crate::problem::Problems;
use crate::{UIAnimator, UINode, UIScreen};

#[derive(Default)]
pub(crate) struct Tree {
    pub links: SlotVec<Links>,
    pub entities: SlotVec<Option<Entity>>,
    pub names: SlotVec<SmolStr>,
    pub nodes: SlotVec<Option<UINode>>,
    pub screens: FxHashMap<Slot, UIScreen>,
    pub animators: FxHashMap<Slot, UIAnimator>,

    pub by_entity: FxHashMap<Entity, Slot>,
    pub by_name: NameIndex,
    pub by_image: NameIndex,
    pub by_press_with: NameIndex,

    /// What layout has yet to see.
    pub dirty: Dirty,
    pub screens_changed: bool,
    /// Animators that were edited, or whose descendants came, went or were renamed.
    pub stale_animators: FxHashSet<Slot>,

    free: Vec<Slot>,
}

impl Tree {
    pub fn new() -> Self {
        let mut tree = Self { screens_changed: true, ..Self::default() };
        tree.grow(1);
        tree
    }

    fn grow(&mut self, len: usize) {
        self.links.grow(len);
        self.entities.grow(len);
        self.names.grow(len);
        self.nodes.grow(len);
    }

    /// Adds an entity with no name or components, as the last child of `parent`.
    pub fn insert(&mut self, entity: Entity, parent: Slot) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| Slot::new(self.links.len()));
        self.grow(slot.index() + 1);
        self.entities[slot] = Some(entity);
        self.by_entity.insert(entity, slot);
        self.attach(slot, parent, None);
        slot
    }

    /// Removes an entity that has no children.
    pub fn remove(&mut self, slot: Slot) {
        self.detach(slot);
        self.by_name.refile(slot, &self.names.take(slot), "");
        if let Some(node) = self.nodes.take(slot) {
            self.by_image.refile(slot, &node.image, "");
            self.by_press_with.refile(slot, &node.press_with, "");
        }
        self.screens_changed |= self.screens.remove(&slot).is_some();
        if self.animators.remove(&slot).is_some() {
            self.stale_animators.insert(slot);
        }
        if let Some(entity) = self.entities.take(slot) {
            self.by_entity.remove(&entity);
        }
        self.links.take(slot);
        self.free.push(slot);
    }

    pub fn set_name(&mut self, slot: Slot, name: &SmolStr) {
        if self.names[slot] != *name {
            self.by_name.refile(slot, &self.names[slot], name);
            self.names[slot] = name.clone();
            self.screens_changed |= self.links[slot].is_screen;
            self.rebind_animators_above(slot);
        }
    }

    pub fn set_node(&mut self, slot: Slot, node: Option<&UINode>, problems: &mut Problems) {
        if node.is_some() && node == self.nodes[slot].as_ref() {
            return;
        }
        let new = self.repaired(slot, node, problems);
        let old = &self.nodes[slot];
        let [old_ids, new_ids] =
            [old, &new].map(|node| node.as_ref().map_or(["", ""], |node| [&node.image, &node.press_with]));
        self.by_image.refile(slot, old_ids[0], new_ids[0]);
        self.by_press_with.refile(slot, old_ids[1], new_ids[1]);

        let links = &mut self.links[slot];
        (links.is_node, links.follows) = (new.is_some(), new.as_ref().is_some_and(|node| node.follow_parent));
        let (change, came_or_went) = match (old, &new) {
            (Some(old), Some(new)) => (old.changes(new), false),
            (None, None) => return,
            _ => (Change::TEXT, true),
        };
        self.nodes[slot] = new;
        self.screens_changed |= change.contains(Change::SCREENS) && self.links[slot].first_child.is_some();
        self.dirty.mark(slot, change);
        if came_or_went {
            self.refresh_subtree(slot);
        }
    }

    pub fn set_screen(&mut self, slot: Slot, screen: Option<&UIScreen>, problems: &mut Problems) {
        if screen.is_none() && !self.links[slot].is_screen {
            return;
        }
        let new = self.repaired(slot, screen, problems);
        self.screens_changed |= new.as_ref() != self.screens.get(&slot);
        match new {
            Some(screen) => self.screens.insert(slot, screen),
            None => self.screens.remove(&slot),
        };
        if std::mem::replace(&mut self.links[slot].is_screen, screen.is_some()) != screen.is_some() {
            self.refresh_subtree(slot);
        }
    }

    pub fn set_animator(&mut self, slot: Slot, animator: Option<&UIAnimator>, problems: &mut Problems) {
        let new = self.repaired(slot, animator, problems);
        if new.as_ref() != self.animators.get(&slot) {
            self.stale_animators.insert(slot);
            match new {
                Some(animator) => self.animators.insert(slot, animator),
                None => self.animators.remove(&slot),
            };
        }
    }

    /// The later stages never see an invalid value.
    #[inline]
    fn repaired<C: Component>(&self, slot: Slot, component: Option<&C>, problems: &mut Problems) -> Option<C> {
        let mut component = component?.clone();
        component.repair(&mut |message| problems.error(Some(&self.names[slot]), message));
        Some(component)
    }

    /// Has every element laid out again, as after a change of fonts.
    pub fn mark_all(&mut self, change: Change) {
        for (slot, _) in self.links.iter().filter(|(_, links)| links.is_node) {
            self.dirty.mark(slot, change);
        }
    }
}
