//! Between elements as values and entities in the tree: spawning, destroying and copying.

use std::sync::Arc;

use hudlight_core::component::{ComponentMask, ComponentType, in_plain_words};
use hudlight_core::model::{Foreign, UIScreen};
use hudlight_core::widget::AnyWidget;
use hudlight_core::{Components, Element, MAX_DEPTH, Overrides, UiError};
use legion::Entity;
use serde::de::DeserializeSeed;
use smol_str::SmolStr;

use super::Document;
use crate::problem::Problems;
use crate::scene::{Expansion, MAX_ENTITIES};
use crate::tree::{NodeFlags, Slot, Tree, Unwritten};

/// What an entity was copied from.
pub(crate) struct Instance {
    template: SmolStr,
    unused_overrides: Overrides,
    /// Why some overrides were not applied.
    pub faults: Vec<String>,
}

/// Gives the components that were defined for this UI their types. One that does not fit is reported, and kept as JSON.
fn read_defined(tree: &Tree, name: &SmolStr, components: &mut Components, problems: &mut Problems) {
    for kind in tree.defined_types() {
        // A copy of an element may come from before its type was defined again.
        let outdated =
            components.iter().find(|own| own.component_type().name == kind.name && own.component_type() != kind);
        if let Some(json) = outdated.and_then(|outdated| serde_json::to_value(outdated).ok()) {
            components.retain(|own| own.name != kind.name);
            components.other.insert(kind.name.into(), json);
        }
        match components.other.get(kind.name).map(|json| kind.deserialize(json)) {
            Some(Ok(component)) => components.insert_any(component),
            Some(Err(fault)) => problems.error(Some(name), format!("{}: {}", kind.name, in_plain_words(fault))),
            None => {}
        }
    }
}

impl Document {
    /// As the child of `parent` before `next`, or as the last.
    pub fn spawn(
        &mut self,
        parent: Slot,
        next: Option<Slot>,
        flags: NodeFlags,
        mut element: Element,
    ) -> (Entity, Slot) {
        self.spawn_from(parent, next, flags, &mut element)
    }

    /// Like [`spawn`](Self::spawn), but it takes what it needs out of `element`, which is too large to be passed along cheaply.
    pub fn spawn_from(
        &mut self,
        parent: Slot,
        next: Option<Slot>,
        flags: NodeFlags,
        element: &mut Element,
    ) -> (Entity, Slot) {
        let instance = self.expand(element).unwrap_or_else(|fault| {
            self.keep_unexpanded(element, fault);
            None
        });
        let Element { name, components, children, other: keys, .. } = element;
        read_defined(&self.tree, name, components, &mut self.problems);
        self.styles.compute(name, components, &self.tree, &mut self.problems);
        let entity = self.tree.world_log_mut().new_entity();
        let slot = self.tree.insert((entity, name), (parent, next), flags, components, &mut self.problems);
        self.tree.note_styled(slot);
        self.tree.mark_unwritten(slot, Unwritten::all());
        if !components.other.is_empty() || !keys.is_empty() {
            let (components, keys) = (std::mem::take(&mut components.other), std::mem::take(keys));
            self.tree.set_foreign(slot, Some(Foreign { components, keys }));
        }
        if let Some(instance) = instance {
            self.record_instance(slot, instance);
        }
        let is_full = self.tree.links()[slot].depth >= MAX_DEPTH;
        for child in children {
            if is_full {
                // Kept, beside the entity that has no room under it.
                self.problems.error(Some(&child.name), UiError::Nesting(child.name.to_string()).to_string());
                self.spawn_from(parent, None, flags, child);
            } else {
                self.spawn_from(slot, None, NodeFlags::empty(), child);
            }
        }
        (entity, slot)
    }

    /// Replaces an entity's registered and defined components. It leaves the others in `components`.
    #[inline]
    pub fn replace_components(&mut self, slot: Slot, components: &mut Components) {
        read_defined(&self.tree, self.tree.name(slot), components, &mut self.problems);
        self.styles.compute(self.tree.name(slot), components, &self.tree, &mut self.problems);
        self.tree.replace_components(slot, components, &mut self.problems);
        self.tree.note_styled(slot);
    }

    /// Works out an entity's classes and variables again.
    pub(super) fn restyle(&mut self, slot: Slot) {
        if self.tree.entity(slot).is_none() {
            return;
        }
        let mut components = Components {
            screen: self.tree.screen(slot).cloned(),
            node: self.tree.authored(slot).cloned(),
            animator: self.tree.animator(slot).cloned(),
            ..Components::default()
        };
        self.tree.components(slot).for_each(|component| components.insert_any(Arc::clone(component)));
        self.replace_components(slot, &mut components);
    }

    /// Adds a type of component, in place of any with its name, and gives it to the entities and templates that name it.
    pub fn define(&mut self, kind: &'static ComponentType, widget: Option<Arc<dyn AnyWidget>>) {
        let old = self.tree.type_named(kind.name);
        let names_it = |foreign: &Foreign| foreign.components.contains_key(kind.name);
        let untyped = self.tree.all_foreign().iter().filter(|(_, foreign)| names_it(foreign)).map(|(slot, _)| *slot);
        let mut users: Vec<_> = untyped.chain(old.into_iter().flat_map(|old| self.tree.slots_with(old))).collect();
        users.sort_unstable();
        self.tree.define(kind, widget);
        self.styles.clear_cache();
        self.bindings.retry_failed(&mut self.tree);
        for slot in users {
            let Element { mut components, other: keys, .. } = self.childless_snapshot(slot);
            read_defined(&self.tree, self.tree.name(slot), &mut components, &mut self.problems);
            // Its fields may be the same and its behaviour new, so it starts afresh.
            if let Some(old) = old {
                self.tree.remove_component(slot, old, &mut self.problems);
            }
            if let Some(component) = components.get_any(kind) {
                self.tree.insert_component(slot, component.to_shared(), &mut self.problems);
            }
            let components = components.other;
            self.tree.set_foreign(
                slot,
                (!components.is_empty() || !keys.is_empty()).then_some(Foreign { components, keys }),
            );
            self.tree.mark_unwritten(slot, Unwritten::REST);
        }
        self.read_defined_in_templates();
        self.animations.resolve_props(&self.tree);
        self.tree.invalidate_animators();
        self.sync_widgets();
    }

    pub fn read_defined_in_templates(&mut self) {
        if self.tree.defined_types().next().is_none() {
            return;
        }
        for template in Arc::make_mut(&mut self.templates).0.values_mut() {
            template.for_each_mut(&mut |element| {
                read_defined(&self.tree, &element.name, &mut element.components, &mut self.problems);
            });
        }
    }

    /// Destroys `slot` and everything under it, or with the root, everything.
    pub fn destroy(&mut self, slot: Slot) {
        // Backwards, so that the freed slots are used again in order, and siblings stay side by side in memory.
        while let Some(child) = self.tree.links()[slot].last_child {
            self.destroy(child);
        }
        if let Some(entity) = self.tree.entity(slot) {
            self.tree.world_log_mut().destroyed(slot, entity);
            self.forget(slot, entity);
        }
    }

    /// Removes an entity with no children from every pass's state, so that its slot can be used again.
    pub fn forget(&mut self, slot: Slot, entity: Entity) {
        self.input_pass().forget(slot);
        self.scrolling.forget(slot);
        if self.tree.has_had(ComponentMask::CUSTOM) {
            self.forget_widgets(slot);
        }
        self.events.subscriptions.forget(slot, entity);
        self.tweens.forget(slot);
        self.bindings.forget(&self.tree, slot);
        self.animations.forget(slot);
        self.layout.forget(slot);
        self.tree.remove(slot);
    }

    /// A copy of `slot` and what is under it, less what widgets and repeats made, and what themes gave it.
    pub fn snapshot(&self, slot: Slot) -> Element {
        let mut element = self.childless_snapshot(slot);
        element.children = self.saved_children(slot).map(|child| self.snapshot(child)).collect();
        element
    }

    fn saved_children(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        self.tree.own_children(slot).filter(|child| !self.tree.links()[*child].is(NodeFlags::REPEATED))
    }

    #[inline]
    fn childless_snapshot(&self, slot: Slot) -> Element {
        let foreign = self.tree.foreign(slot).cloned().unwrap_or_default();
        let is_implied = |screen| self.tree.has(slot, ComponentMask::SURFACE) && screen == &UIScreen::new();
        let mut components = Components {
            screen: self.tree.screen(slot).filter(|screen| !is_implied(*screen)).cloned(),
            node: self.tree.authored(slot).cloned(),
            animator: self.animations.animator(&self.tree, slot, self.clock),
            other: foreign.components,
            ..Components::default()
        };
        for component in self.tree.components(slot).filter(|component| component.component_type().is_saved()) {
            components.insert_any(Arc::clone(component));
        }
        if components.is_styled() {
            components.revert_computed();
        }
        Element { name: self.tree.name(slot).clone(), components, other: foreign.keys, ..Element::default() }
    }

    /// If `element` is an instance, turns it into the elements that it stands for, and returns what they were made from.
    #[inline]
    pub fn expand(&mut self, element: &mut Element) -> Result<Option<Instance>, String> {
        if element.template.is_empty() && element.overrides.is_empty() {
            return Ok(None);
        }
        let Expansion { element: mut made, faults, unused } = self.copy_of(element)?;
        made.children.append(&mut element.children);
        let template = std::mem::take(&mut element.template);
        *element = made;
        Ok(Some(Instance { template, unused_overrides: unused, faults }))
    }

    fn copy_of(&mut self, instance: &Element) -> Result<Expansion, String> {
        if instance.template.is_empty() {
            return Err("it has overrides, and no template for them to change".into());
        }
        let mut room = MAX_ENTITIES.saturating_sub(self.tree.entity_count());
        self.templates.expand(instance, self.copies_left.as_mut().unwrap_or(&mut room))
    }

    /// Remembers what the entity at `slot` is a copy of, and reports the overrides that it could not take.
    pub fn record_instance(&mut self, slot: Slot, instance: Instance) {
        for fault in instance.faults {
            self.problems.error(Some(self.tree.name(slot)), fault);
        }
        self.tree.set_template(slot, instance.template, instance.unused_overrides);
    }

    /// Reports an instance that failed, and moves what it said to where saving will keep it.
    fn keep_unexpanded(&mut self, element: &mut Element, fault: String) {
        self.problems.error(Some(&element.name), fault);
        if !element.template.is_empty() {
            element.other.insert("template".into(), std::mem::take(&mut element.template).as_str().into());
        }
        if !element.overrides.is_empty() {
            element.other.insert("overrides".into(), serde_json::json!(std::mem::take(&mut element.overrides)));
        }
    }

    /// A copy of a template for the widget at `owner`, with a box at its root.
    pub fn copy_template(&mut self, owner: Slot, name: &SmolStr) -> Option<Element> {
        let copy = self.copy_of(&Element::instance("", name.clone()));
        let mut report = |fault| self.problems.error(Some(self.tree.name(owner)), fault);
        let Expansion { element: mut copy, faults, .. } = copy.map_err(&mut report).ok()?;
        for fault in faults {
            report(fault);
        }
        copy.components.node.get_or_insert_with(|| hudlight_core::model::UINode::label(""));
        Some(copy)
    }

    /// The entity as a scene file should have it: an instance stays one, where overrides can say how it has changed.
    pub fn saved(&self, slot: Slot) -> Element {
        let collapse = |template| self.templates.collapse(template, &self.snapshot(slot));
        let (mut element, inherited) =
            self.tree.template(slot).and_then(collapse).unwrap_or_else(|| (self.childless_snapshot(slot), 0));
        if let Some(unused) = self.tree.unused_overrides(slot).filter(|_| !element.template.is_empty()) {
            element.overrides.extend(unused);
        }
        element.children = self.saved_children(slot).skip(inherited).map(|child| self.saved(child)).collect();
        element
    }
}
