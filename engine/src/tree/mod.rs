//! The engine's copy of the components, in scene order, indexed, and with what changed marked.
//!
//! legion can say only that something in an archetype may have changed, and keeps no order. Comparing against this
//! copy says exactly what did. Verbs edit this copy, and the world catches up whenever someone can see it.
//!
//! Its fields are private. The rest of the engine reads through the accessors, and writes through setters, which raise the
//! dirty flags.

mod accessors;
mod components;
mod edit;
mod entity_map;
mod flags;
mod hierarchy;
mod invalidation;
mod order;
mod part_owners;
mod placement;
mod presence;
mod roles;
mod rows;
mod slot;
mod sorted;
mod sparse_set;
mod style_override;
mod target;
mod top_layer;
mod transitions;
mod world_log;

use std::sync::Arc;

use hudlight_core::component::{AnyComponent, Change, Component, ComponentMask};
use hudlight_core::model::{Foreign, UIAnimator, UINode, UIScreen};
use hudlight_core::{Components, Overrides};
use legion::Entity;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use crate::problem::Problems;
use entity_map::EntityMap;

pub(crate) use components::Custom;
pub(crate) use entity_map::serial_number;
pub(crate) use flags::NodeFlags;
pub(crate) use hierarchy::Links;
pub(crate) use order::OrderKey;
pub(crate) use placement::PlacementOverride;
pub(crate) use presence::{GroupStyle, Phase};
pub(crate) use rows::Rows;
pub(crate) use slot::{Dirty, NameIndex, Slot, SlotVec};
pub(crate) use sparse_set::SparseSet;
pub(crate) use style_override::{Span, StyleOverride, UNCOUNTED_TEXT, WidgetLook};
pub use target::Target;
pub(crate) use top_layer::Popup;
pub(crate) use transitions::is_motion;
pub(crate) use world_log::Unwritten;

#[derive(Default)]
pub(crate) struct Tree {
    links: SlotVec<Links>,
    entities: SlotVec<Option<Entity>>,
    names: SlotVec<SmolStr>,
    /// As they are drawn: with overrides applied, and with stand-ins for invalid values, so that no later stage sees one.
    nodes: SlotVec<Option<UINode>>,
    /// As they were written, where that may differ.
    base_nodes: FxHashMap<Slot, UINode>,
    screens: FxHashMap<Slot, UIScreen>,
    top_layer: top_layer::TopLayer,
    animators: FxHashMap<Slot, UIAnimator>,
    components: components::Storage,
    style_overrides: FxHashMap<Slot, StyleOverride>,
    widget_looks: SparseSet<WidgetLook>,
    /// The bytes of all the texts that elements show in place of their own.
    override_text_len: usize,
    placements: FxHashMap<Slot, PlacementOverride>,
    rows: rows::Rows,
    transitions: transitions::Transitions,
    presences: presence::Presences,
    world_log: world_log::WorldLog,
    /// The template that each instance was made from.
    templates: FxHashMap<Slot, SmolStr>,
    /// The overrides of each instance that name nothing in its template. They are saved back as they came.
    unused_overrides: FxHashMap<Slot, Overrides>,
    foreign: FxHashMap<Slot, Foreign>,

    by_entity: EntityMap,
    by_name: NameIndex,
    sorted_namesakes: sorted::SortedLists<SmolStr>,
    sorted_children: sorted::SortedLists<Slot>,
    by_image: NameIndex,
    part_owners: part_owners::PartOwners,
    by_press_with: NameIndex,

    /// What layout has yet to see. `STRUCTURE` means that an element has a new place among those in its container.
    layout_dirty: Dirty,
    screens_dirty: bool,
    /// Entities in the world that were edited, or that have come or been moved in the hierarchy.
    moved: Dirty,
    /// Whether the camera, or what is tied to the world, may be elsewhere for some other reason.
    space_dirty: bool,
    /// Whether a `UIFollow` has ever named its target, so that any entity which comes, goes or is renamed may be that.
    follows_by_name: bool,
    /// Rises with anything that changes how sprites and shapes look, or where they are.
    figure_revision: u64,
    /// Animators that were edited, or whose descendants came, went or were renamed.
    animators_dirty: FxHashSet<Slot>,
    /// Widgets whose text and parts are out of date. `STRUCTURE` has their parts found and made again.
    widgets_dirty: Dirty,
    /// Elements whose control's state may have changed.
    states_dirty: Dirty,
    /// Entities whose bindings, repeat or statements have changed, or that may be in another row.
    logic_dirty: Dirty,
    /// Entities whose classes and variables must be worked out again.
    style_dirty: Dirty,
    /// Rises with anything that may change which controls input can reach.
    input_scope_revision: u64,
    /// Rises whenever an element's `visible` changes.
    visibility_revision: u64,
    /// Entities whose foreign components came, went or changed, once someone has asked.
    foreign_changes: Option<FxHashSet<Entity>>,
    /// What a screen reader has yet to hear of, while one is listening.
    access_dirty: Option<Dirty>,

    free: Vec<Slot>,
}

impl Tree {
    pub fn new() -> Self {
        let mut tree = Self { screens_dirty: true, ..Self::default() };
        tree.grow(1);
        tree
    }

    fn grow(&mut self, len: usize) {
        self.links.grow(len);
        self.entities.grow(len);
        self.names.grow(len);
        self.nodes.grow(len);
    }

    /// Adds an entity as the child of `parent` before `next`, or as the last. It takes the node out of `components`.
    ///
    /// Everything is stored before anything is derived from it, so that is done once and not once for each component.
    #[inline]
    pub fn insert(
        &mut self,
        (entity, name): (Entity, &SmolStr),
        (parent, next): (Slot, Option<Slot>),
        flags: NodeFlags,
        components: &mut Components,
        problems: &mut Problems,
    ) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| Slot::new(self.links.len()));
        self.grow(slot.index() + 1);
        self.entities[slot] = Some(entity);
        self.by_entity.insert(entity, slot);
        self.by_name.insert(slot, name);
        self.names[slot] = name.clone();
        self.links[slot].flags = flags;
        self.attach(slot, parent, next);

        for component in components.rest.iter() {
            self.store(slot, Arc::clone(component), problems);
        }
        let mask = self.links[slot].mask;
        if let Some(node) = components.node.take() {
            self.add_node(slot, node, problems);
        } else if mask.intersects(ComponentMask::NEEDS_BOX) {
            self.links[slot].flags |= NodeFlags::IMPLIED;
            self.add_node(slot, blank(mask), problems);
        }
        self.refresh_subtree(slot);
        self.sort_child(slot);
        self.sorted_namesakes.insert(name, slot, &self.links);
        self.space_dirty |= self.follows_by_name;
        self.mark_access_dirty(slot, Change::TEXT);

        if components.screen.is_some() {
            self.set_screen(slot, components.screen.as_ref(), problems);
        }
        if components.animator.is_some() {
            self.set_animator(slot, components.animator.as_ref(), problems);
        }
        for component in components.rest.iter() {
            self.note_first_component(slot, component.component_type(), problems);
        }
        slot
    }

    /// Removes an entity that has no children.
    pub fn remove(&mut self, slot: Slot) {
        self.sorted_namesakes.remove(&self.names[slot], slot, &self.links);
        self.detach(slot);
        self.by_name.remove(slot, &self.names.take(slot));
        self.take_node(slot);
        if self.links[slot].is_screen {
            self.screens.remove(&slot);
            self.top_layer.forget(slot);
            self.screens_dirty = true;
        }
        if !self.animators.is_empty() && self.animators.remove(&slot).is_some() {
            self.animators_dirty.insert(slot);
        }
        self.set_foreign(slot, None);
        if let Some(entity) = self.entities.take(slot) {
            self.by_entity.remove(entity);
        }
        self.forget_components(slot);
        self.forget_transitions(slot, None);
        self.forget_presence(slot);

        self.input_scope_revision += 1;
        self.links.take(slot);
        self.free.push(slot);
    }

    pub fn set_name(&mut self, slot: Slot, name: &SmolStr) {
        if self.names[slot] != *name {
            self.by_name.refile(slot, &self.names[slot], name);
            self.sorted_namesakes.remove(&self.names[slot], slot, &self.links);
            self.sorted_namesakes.insert(name, slot, &self.links);
            self.names[slot] = name.clone();
            self.invalidate_part_owners(slot);
            self.screens_dirty |= self.links[slot].is_screen;
            self.space_dirty |= self.follows_by_name;
            self.rebind_animators_above(slot);
            self.mark_access_dirty(slot, Change::TEXT);
        }
    }

    /// An element's fields as they were given, invalid ones too, or those of the blank that stands in.
    #[inline]
    pub fn base_node(&self, slot: Slot) -> Option<&UINode> {
        self.base_nodes.get(&slot).or(self.nodes[slot].as_ref())
    }

    /// An element's fields as they were given, unless any is invalid, and then as they are drawn.
    pub fn valid_base_node(&self, slot: Slot) -> Option<&UINode> {
        self.base_node(slot).filter(|node| node.is_valid()).or(self.nodes[slot].as_ref())
    }

    /// The component, if the entity has one.
    #[inline]
    pub fn authored(&self, slot: Slot) -> Option<&UINode> {
        self.base_node(slot).filter(|_| !self.links[slot].is(NodeFlags::IMPLIED))
    }

    pub fn set_node(&mut self, slot: Slot, node: Option<UINode>, problems: &mut Problems) {
        let links = self.links[slot];
        let is_implied = node.is_none() && links.mask.intersects(ComponentMask::NEEDS_BOX);
        self.links[slot].flags.set(NodeFlags::IMPLIED, is_implied);
        let node = node.or_else(|| is_implied.then(|| blank(links.mask)));
        let comes_or_goes = node.is_some() != links.is_node;
        match node {
            Some(node) if links.is_node => self.replace_node(slot, node, problems),
            Some(node) => self.add_node(slot, node, problems),
            None => self.take_node(slot),
        }
        if comes_or_goes || is_implied != links.is(NodeFlags::IMPLIED) {
            self.touch_owners(slot);
            self.links[slot].is_node = self.nodes[slot].is_some();
            self.layout_dirty.mark(slot, Change::TEXT);
            self.refresh_subtree(slot);
            self.invalidate_style(slot);
        }
    }

    /// For an entity that has no node. It has yet to inherit as an element.
    #[inline]
    fn add_node(&mut self, slot: Slot, mut node: UINode, problems: &mut Problems) {
        if self.may_be_drawn_otherwise(slot, &node) {
            self.repair_and_apply_overrides(slot, &mut node, problems);
        }
        self.by_image.insert(slot, &node.image);
        self.by_press_with.insert(slot, &node.press_with);
        let links = &mut self.links[slot];
        links.is_node = true;
        links.flags.set(NodeFlags::ASKS_TO_FOLLOW, node.follow_parent);
        links.flags.set(NodeFlags::DISABLES, node.disabled);
        self.visibility_revision += u64::from(!node.visible);
        self.screens_dirty |= self.top_layer.modals.len() > 1;
        self.nodes[slot] = Some(node);
    }

    /// Whether an element may be drawn with other fields than it is given.
    #[inline]
    fn may_be_drawn_otherwise(&self, slot: Slot, node: &UINode) -> bool {
        let links = &self.links[slot];
        links.mask.intersects(ComponentMask::OWN_DEFAULTS | ComponentMask::WIDGET | ComponentMask::TRANSITION)
            || (links.mask.intersects(ComponentMask::CONTAINER | ComponentMask::SCROLLS) && !node.text.is_empty())
            || links.is(NodeFlags::HAS_STYLE_OVERRIDE)
            || !node.is_valid()
    }

    /// Changes the fields of an entity that has a node.
    #[inline]
    pub fn replace_node(&mut self, slot: Slot, mut new: UINode, problems: &mut Problems) {
        // Letter spacing and rich text are shaped in ems.
        let has_ems = self.has(slot, ComponentMask::TEXT_STYLE) || self.links[slot].is(NodeFlags::HAS_STYLE_OVERRIDE);
        if has_ems && self.base_node(slot).is_some_and(|old| old.font_size != new.font_size) {
            self.layout_dirty.mark(slot, Change::TEXT);
        }
        if self.has(slot, ComponentMask::TRANSITION | ComponentMask::SOUND) {
            self.note_node_change(slot, &new);
        }
        if self.may_be_drawn_otherwise(slot, &new) {
            self.repair_and_apply_overrides(slot, &mut new, problems);
        } else if !self.base_nodes.is_empty() {
            self.base_nodes.remove(&slot);
        }
        let Some(old) = &mut self.nodes[slot] else { return };
        let change = old.changes(&new);
        let (mut follows_anew, mut disables_anew) = (false, false);
        let mut needs_style = !old.specified.has_same_origins(&new.specified);
        if change.intersects(Change::STRUCTURE) {
            needs_style |= old.class != new.class;
            self.by_image.refile(slot, &old.image, &new.image);
            self.by_press_with.refile(slot, &old.press_with, &new.press_with);
            let links = &mut self.links[slot];
            links.flags.set(NodeFlags::ASKS_TO_FOLLOW, new.follow_parent);
            links.flags.set(NodeFlags::DISABLES, new.disabled);
            follows_anew = links.is_node && old.follow_parent != new.follow_parent;
            disables_anew = links.is_node && old.disabled != new.disabled;
            self.screens_dirty |= old.visible != new.visible && links.holds_detached;
            self.visibility_revision += u64::from(old.visible != new.visible);
        }
        // Among modal screens that opened together, `z` decides.
        self.screens_dirty |= self.top_layer.modals.len() > 1 && old.z != new.z;
        *old = new;
        self.layout_dirty.mark(slot, change - Change::STRUCTURE);
        if needs_style {
            self.style_dirty.mark(slot, Change::WIDGET);
        }
        if disables_anew {
            self.refresh_disabled(slot);
        }
        if follows_anew {
            self.refresh_subtree(slot);
        }
    }

    /// Starts the transitions, the entrance or the exit that a node's new fields call for.
    #[inline(never)]
    fn note_node_change(&mut self, slot: Slot, new: &UINode) {
        let Some(old) = self.base_node(slot).filter(|old| *old != new).cloned() else { return };
        if old.is_valid() && new.is_valid() {
            self.start_transitions(slot, &old, new);
        }
        if old.visible != new.visible {
            self.note_switched(slot, new.visible, false);
        }
    }

    #[inline(never)]
    fn repair_and_apply_overrides(&mut self, slot: Slot, node: &mut UINode, problems: &mut Problems) {
        // A widget's parts and style may go by these.
        let differs = |old: &UINode| (old.kind, old.font_size, old.color) != (node.kind, node.font_size, node.color);
        if self.links[slot].mask.contains(ComponentMask::WIDGET) && self.base_node(slot).is_some_and(differs) {
            self.widgets_dirty.mark(slot, Change::STRUCTURE);
            if self.base_node(slot).is_some_and(|old| old.kind != node.kind) {
                self.style_dirty.mark(slot, Change::WIDGET);
            }
        }
        self.base_nodes.insert(slot, node.clone());
        if !node.is_valid() {
            node.repair(&mut |message| problems.error(Some(&self.names[slot]), message));
        }
        self.apply_overrides(slot, node);
    }

    fn take_node(&mut self, slot: Slot) {
        self.base_nodes.remove(&slot);
        self.links[slot].flags -= NodeFlags::ASKS_TO_FOLLOW | NodeFlags::DISABLES;
        if let Some(node) = &self.nodes[slot] {
            self.by_image.remove(slot, &node.image);
            self.by_press_with.remove(slot, &node.press_with);
        }
        self.nodes[slot] = None;
    }

    pub fn set_screen(&mut self, slot: Slot, screen: Option<&UIScreen>, problems: &mut Problems) {
        // A surface is a screen, whether or not it says so.
        let implied = self.links[slot].mask.contains(ComponentMask::SURFACE).then(UIScreen::new);
        let screen = screen.or(implied.as_ref());
        if screen.is_none() && !self.links[slot].is_screen {
            return;
        }
        let new = self.repaired(slot, screen, problems);
        let openness = |screen: &UIScreen| (screen.visible && screen.enabled, screen.modal);
        let (was_open, was_modal) = self.screens.get(&slot).map(openness).unwrap_or_default();
        if new
            .as_ref()
            .map(openness)
            .is_some_and(|(is_open, is_modal)| is_open && (!was_open || is_modal && !was_modal))
        {
            self.top_layer.open(slot);
        } else if new.is_none() {
            self.top_layer.forget(slot);
        }
        let switch =
            new.as_ref().map(openness).filter(|(is_open, _)| self.links[slot].is_screen && *is_open != was_open);
        let needs_style = new.as_ref().is_some_and(|new| {
            new.specified.is_styled()
                && !self.screens.get(&slot).is_some_and(|old| old.specified.has_same_origins(&new.specified))
        });
        self.screens_dirty |= replace(&mut self.screens, slot, new);
        if needs_style {
            self.style_dirty.mark(slot, Change::WIDGET);
        }
        if let Some((is_open, is_modal)) = switch {
            self.note_switched(slot, is_open, is_modal);
        }
        if std::mem::replace(&mut self.links[slot].is_screen, screen.is_some()) != screen.is_some() {
            self.refresh_subtree(slot);
        }
    }

    pub fn set_animator(&mut self, slot: Slot, animator: Option<&UIAnimator>, problems: &mut Problems) {
        let new = self.repaired(slot, animator, problems);
        if replace(&mut self.animators, slot, new) {
            self.animators_dirty.insert(slot);
        }
    }

    /// Records how far an animator has played, which does not restart it.
    #[inline]
    pub fn set_animator_time(&mut self, slot: Slot, time: f32) {
        self.animators.entry(slot).and_modify(|animator| animator.time = time);
        self.world_log.mark(slot, Unwritten::ANIMATOR);
    }

    /// Records that an entity is an instance of `template`, so that it is saved as one.
    pub fn set_template(&mut self, slot: Slot, template: SmolStr, unused_overrides: Overrides) {
        self.links[slot].is_instance = true;
        self.templates.insert(slot, template);
        if !unused_overrides.is_empty() {
            self.unused_overrides.insert(slot, unused_overrides);
        }
    }

    /// Records that `row`, which counts as so many `elements`, is row `number` of a virtual scroll view.
    pub fn insert_row(&mut self, view: Slot, number: u32, row: Slot, elements: usize) {
        self.rows.insert(view, number, row, elements);
    }

    /// For a virtual scroll view whose items have changed: some of its rows are no longer rows, and others have new numbers.
    pub fn renumber_rows(&mut self, view: Slot, removed: &[Slot], moved: &[(u32, Slot)]) {
        removed.iter().for_each(|row| self.rows.forget(*row, view));
        self.rows.renumber(view, moved);
    }

    pub fn set_foreign(&mut self, slot: Slot, foreign: Option<Foreign>) {
        if (foreign.is_some() || !self.foreign.is_empty())
            && replace(&mut self.foreign, slot, foreign)
            && let Some(changes) = &mut self.foreign_changes
        {
            changes.extend(self.entities[slot]);
        }
    }

    fn repaired<C: Component>(&self, slot: Slot, component: Option<&C>, problems: &mut Problems) -> Option<C> {
        let mut component = component?.clone();
        if !component.is_valid() {
            component.repair(&mut |message| problems.error(Some(&self.names[slot]), message));
        }
        Some(component)
    }

    #[inline]
    pub fn is_settled(&self) -> bool {
        self.layout_dirty.is_empty()
            && self.widgets_dirty.is_empty()
            && self.states_dirty.is_empty()
            && !self.has_stale_logic_or_styles()
            && !self.has_unmounts()
            && !self.are_part_owners_stale()
    }

    /// Has every element laid out again, as after a change of fonts.
    pub fn mark_all(&mut self, change: Change) {
        for (slot, _) in self.links.iter().filter(|(_, links)| links.is_node) {
            self.layout_dirty.mark(slot, change);
        }
    }
}

/// The node of an entity that has none, and has components that need a box.
pub(crate) fn blank(mask: ComponentMask) -> UINode {
    let fills_parent = mask.is_only_grouping() || mask.intersects(ComponentMask::SCROLLS);
    let side = if fills_parent { 1.0 } else { 0.0 };
    UINode::label("").x(0.0).y(0.0).size(side, side)
}

/// Sets or removes a component, and returns whether that changed anything.
#[inline]
fn replace<C: PartialEq>(components: &mut FxHashMap<Slot, C>, slot: Slot, new: Option<C>) -> bool {
    let differs = new.as_ref() != components.get(&slot);
    // One that is equal may still differ in where its values came from.
    match new {
        Some(component) => components.insert(slot, component),
        None => components.remove(&slot),
    };
    differs
}
