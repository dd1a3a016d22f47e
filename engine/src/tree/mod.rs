//! The engine's copy of the components, in scene order, indexed, and with what changed marked.
//!
//! legion can say only that something in an archetype may have changed, and keeps no order. Comparing against this
//! copy says exactly what did. Verbs edit this copy, and the world catches up whenever someone can see it.

mod entity_map;
mod hierarchy;
mod slot;

use entity_map::EntityMap;
pub(crate) use entity_map::serial_number;
pub(crate) use hierarchy::{Links, MAX_DEPTH, OrderKey};
use legion::Entity;
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use slot::{Dirty, NameIndex, Slot, SlotVec};
use smol_str::SmolStr;

use crate::model::{Change, Component};
use crate::problem::Problems;
use crate::{Foreign, Kind, UIAnimator, UINavigation, UINode, UIScreen};

#[derive(Default)]
pub(crate) struct Tree {
    pub links: SlotVec<Links>,
    pub entities: SlotVec<Option<Entity>>,
    pub names: SlotVec<SmolStr>,
    /// With stand-ins for invalid values, so that no later stage sees one.
    pub nodes: SlotVec<Option<UINode>>,
    invalid_nodes: FxHashMap<Slot, UINode>,
    pub screens: FxHashMap<Slot, UIScreen>,
    pub animators: FxHashMap<Slot, UIAnimator>,
    pub navigation: FxHashMap<Slot, UINavigation>,
    pub foreign: FxHashMap<Slot, Foreign>,

    pub by_entity: EntityMap,
    pub by_name: NameIndex,
    pub by_image: NameIndex,
    pub by_press_with: NameIndex,

    /// What layout has yet to see.
    pub dirty: Dirty,
    pub screens_changed: bool,
    /// Animators that were edited, or whose descendants came, went or were renamed.
    pub stale_animators: FxHashSet<Slot>,
    /// Rises with anything that may put a button in or out of reach.
    pub reach_revision: u64,
    /// Entities whose foreign components came, went or changed, once someone has asked.
    pub foreign_changes: Option<FxHashSet<Entity>>,
    /// What a screen reader has yet to hear of, while one is listening.
    pub unspoken: Option<Dirty>,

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
        self.by_name.remove(slot, &self.names.take(slot));
        self.take_node(slot);
        self.screens_changed |= self.links[slot].is_screen && self.screens.remove(&slot).is_some();
        if self.animators.remove(&slot).is_some() {
            self.stale_animators.insert(slot);
        }
        self.set_foreign(slot, None);
        if let Some(entity) = self.entities.take(slot) {
            self.by_entity.remove(entity);
        }
        self.navigation.remove(&slot);

        self.reach_revision += 1;
        self.links.take(slot);
        self.free.push(slot);
    }

    pub fn set_name(&mut self, slot: Slot, name: &SmolStr) {
        if self.names[slot] != *name {
            self.by_name.refile(slot, &self.names[slot], name);
            self.names[slot] = name.clone();
            self.screens_changed |= self.links[slot].is_screen;
            self.rebind_animators_above(slot);
            self.mark_unspoken(slot, Change::TEXT);
        }
    }

    #[inline]
    pub fn mark_unspoken(&mut self, slot: Slot, change: Change) {
        if let Some(unspoken) = &mut self.unspoken {
            unspoken.mark(slot, change);
        }
    }

    /// An element's fields as they were given, invalid ones too.
    #[inline]
    pub fn authored(&self, slot: Slot) -> Option<&UINode> {
        self.invalid_nodes.get(&slot).or(self.nodes[slot].as_ref())
    }

    pub fn set_node(&mut self, slot: Slot, node: Option<UINode>, problems: &mut Problems) {
        match (node, self.authored(slot)) {
            (None, None) => {}
            (Some(new), Some(_)) => self.replace_node(slot, new, problems),
            (Some(new), None) => {
                self.nodes[slot] = Some(UINode::default());
                self.replace_node(slot, new, problems);
                self.node_came_or_went(slot);
            }
            (None, Some(_)) => {
                self.take_node(slot);
                self.node_came_or_went(slot);
            }
        }
    }

    /// Changes the fields of an entity that has a node.
    #[inline]
    pub fn replace_node(&mut self, slot: Slot, mut new: UINode, problems: &mut Problems) {
        let Some(old) = &mut self.nodes[slot] else { return };
        if !new.is_valid() {
            self.invalid_nodes.insert(slot, new.clone());
            new.repair(&mut |message| problems.error(Some(&self.names[slot]), message));
        } else if !self.invalid_nodes.is_empty() {
            self.invalid_nodes.remove(&slot);
        }
        let change = old.changes(&new);
        if change.intersects(Change::STRUCTURE) {
            self.by_image.refile(slot, &old.image, &new.image);
            self.by_press_with.refile(slot, &old.press_with, &new.press_with);
            self.links[slot].follows = new.follow_parent;
            self.screens_changed |= old.visible != new.visible && self.links[slot].first_child.is_some();
        }
        *old = new;
        self.dirty.mark(slot, change - Change::STRUCTURE);
    }

    fn take_node(&mut self, slot: Slot) {
        self.invalid_nodes.remove(&slot);
        if let Some(node) = self.nodes.take(slot) {
            self.by_image.remove(slot, &node.image);
            self.by_press_with.remove(slot, &node.press_with);
        }
    }

    fn node_came_or_went(&mut self, slot: Slot) {
        let (links, node) = (&mut self.links[slot], self.nodes[slot].as_ref());
        (links.is_node, links.follows) = (node.is_some(), node.is_some_and(|node| node.follow_parent));
        self.dirty.mark(slot, Change::TEXT);
        self.refresh_subtree(slot);
    }

    pub fn set_screen(&mut self, slot: Slot, screen: Option<&UIScreen>, problems: &mut Problems) {
        if screen.is_none() && !self.links[slot].is_screen {
            return;
        }
        let new = self.repaired(slot, screen, problems);
        self.screens_changed |= replace(&mut self.screens, slot, new);
        if std::mem::replace(&mut self.links[slot].is_screen, screen.is_some()) != screen.is_some() {
            self.refresh_subtree(slot);
        }
    }

    pub fn set_animator(&mut self, slot: Slot, animator: Option<&UIAnimator>, problems: &mut Problems) {
        let new = self.repaired(slot, animator, problems);
        if replace(&mut self.animators, slot, new) {
            self.stale_animators.insert(slot);
        }
    }

    pub fn set_navigation(&mut self, slot: Slot, navigation: Option<UINavigation>) {
        self.reach_revision += u64::from(replace(&mut self.navigation, slot, navigation));
    }

    pub fn set_foreign(&mut self, slot: Slot, foreign: Option<Foreign>) {
        if replace(&mut self.foreign, slot, foreign)
            && let Some(changes) = &mut self.foreign_changes
        {
            changes.extend(self.entities[slot]);
        }
    }

    pub fn is_button(&self, slot: Slot) -> bool {
        self.nodes[slot].as_ref().is_some_and(|node| node.kind == Kind::Button)
    }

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

/// Sets or removes a component, and returns whether that changed anything.
#[inline]
fn replace<C: PartialEq>(components: &mut FxHashMap<Slot, C>, slot: Slot, new: Option<C>) -> bool {
    let differs = new.as_ref() != components.get(&slot);
    if differs {
        match new {
            Some(component) => components.insert(slot, component),
            None => components.remove(&slot),
        };
    }
    differs
}
