//! Edits that come from verbs, clips and widgets. Unlike those that are read from the world, the world must hear of them.

use std::sync::Arc;

use hudlight_core::component::{AnyComponent, Component, ComponentMask, ComponentType};
use hudlight_core::model::UINode;
use hudlight_core::{Components, Prop};
use smallvec::SmallVec;

use super::{NodeFlags, Slot, Tree, Unwritten};
use crate::problem::Problems;

impl Tree {
    /// Changes a component other than a node, a screen or an animator, starting from the defaults if it has none.
    pub fn modify<T: Component>(&mut self, slot: Slot, problems: &mut Problems, edit: impl FnOnce(&mut T)) {
        let written = self.written(slot, T::registered()).and_then(|written| written.downcast_ref::<T>());
        let mut component = written.cloned().unwrap_or_default();
        edit(&mut component);
        self.set(slot, component, problems);
        self.world_log.mark(slot, Unwritten::REST);
    }

    /// Gives an entity a component of any type.
    pub fn insert_component(&mut self, slot: Slot, component: Arc<dyn AnyComponent>, problems: &mut Problems) {
        match component.component_type().mask {
            ComponentMask::NODE => self.set_node(slot, component.downcast_ref().cloned(), problems),
            ComponentMask::SCREEN => self.set_screen(slot, component.downcast_ref(), problems),
            ComponentMask::ANIMATOR => self.set_animator(slot, component.downcast_ref(), problems),
            _ => self.set_shared(slot, component, problems),
        }
        self.world_log.mark(slot, Unwritten::all());
    }

    /// Takes a component of any type from an entity. Returns whether it had one.
    pub fn discard(&mut self, slot: Slot, kind: &'static ComponentType, problems: &mut Problems) -> bool {
        let is_implied = kind.mask == ComponentMask::NODE && self.links[slot].is(NodeFlags::IMPLIED);
        if self.component(slot, kind).is_none() || is_implied {
            return false;
        }
        match kind.mask {
            ComponentMask::NODE => self.set_node(slot, None, problems),
            ComponentMask::SCREEN => self.set_screen(slot, None, problems),
            ComponentMask::ANIMATOR => self.set_animator(slot, None, problems),
            _ => _ = self.remove_component(slot, kind, problems),
        }
        self.world_log.mark(slot, Unwritten::all());
        true
    }

    /// Replaces all of an entity's registered components. It takes the node out of `components`.
    #[inline]
    pub fn replace_components(&mut self, slot: Slot, components: &mut Components, problems: &mut Problems) {
        self.set_screen(slot, components.screen.as_ref(), problems);
        self.set_node(slot, components.node.take(), problems);
        self.set_animator(slot, components.animator.as_ref(), problems);
        if !self.links[slot].mask.is_empty() {
            // A companion comes and goes by itself.
            let is_companion = |kind: &ComponentType| kind.widget.is_some_and(|widget| widget.companion().is_some());
            let kinds = self.components(slot).map(|component| component.component_type());
            let gone: Vec<_> = kinds.filter(|kind| components.get_any(kind).is_none() && !is_companion(kind)).collect();
            for kind in gone {
                self.remove_component(slot, kind, problems);
            }
        }
        for component in components.rest.iter() {
            self.set_shared(slot, Arc::clone(component), problems);
        }
        self.world_log.mark(slot, Unwritten::all());
    }

    /// Returns whether it is an element. `edit` sees the values that a widget's default look gives the node.
    #[inline]
    pub fn edit_node(&mut self, slot: Slot, problems: &mut Problems, mut edit: impl FnMut(&mut UINode)) -> bool {
        let Some(mut node) = self.editable_node(slot) else { return false };
        if self.has(slot, ComponentMask::OWN_DEFAULTS) {
            node.edit_over_defaults(&|node| self.node_defaults(slot, node), &mut edit);
        } else {
            edit(&mut node);
        }
        self.write_node(slot, node, problems);
        true
    }

    /// A copy of an element's node, to [write](Self::write_node) back.
    #[inline]
    pub fn editable_node(&self, slot: Slot) -> Option<UINode> {
        self.base_node(slot).filter(|_| !self.links[slot].is(NodeFlags::BARE)).cloned()
    }

    #[inline]
    pub fn write_node(&mut self, slot: Slot, node: UINode, problems: &mut Problems) {
        if self.links[slot].is(NodeFlags::IMPLIED) {
            self.set_node(slot, Some(node), problems);
        } else {
            self.replace_node(slot, node, problems);
        }
        self.world_log.mark(slot, Unwritten::NODE);
    }

    /// The default, for a component that the entity lacks.
    pub fn read_prop(&self, slot: Slot, prop: Prop) -> Option<f32> {
        if prop.is_of_node() {
            let node = self.base_node(slot)?;
            return prop.read(&node.over(self.node_defaults(slot, node)));
        }
        let kind = prop.component_type()?;
        prop.read(&**self.written(slot, kind).unwrap_or(kind.defaults()))
    }

    /// Runs `edit`, whose changes are animated already, and so start no transitions.
    #[inline]
    pub fn without_transitions<R>(&mut self, edit: impl FnOnce(&mut Self) -> R) -> R {
        self.transitions.is_suspended = true;
        let result = edit(self);
        self.transitions.is_suspended = false;
        result
    }

    /// Like [`set_props`](Self::set_props), for a step of a clip or a tween.
    #[inline]
    pub fn write_props<'a>(
        &mut self,
        slot: Slot,
        values: impl Iterator<Item = (&'a Prop, f32)>,
        problems: &mut Problems,
    ) {
        self.without_transitions(|tree| tree.set_props(slot, values, problems));
    }

    /// A component that the element lacks is added.
    #[inline]
    pub fn set_props<'a>(
        &mut self,
        slot: Slot,
        values: impl Iterator<Item = (&'a Prop, f32)>,
        problems: &mut Problems,
    ) {
        let values: SmallVec<[_; 8]> = values.collect();
        if values.iter().any(|(prop, _)| prop.is_of_node()) {
            self.edit_node(slot, problems, |node| values.iter().for_each(|(prop, value)| prop.write(node, *value)));
        }
        for (prop, value) in values.iter().filter(|(prop, _)| !prop.is_of_node()) {
            self.write_component_prop(slot, prop, *value, problems);
        }
    }

    fn write_component_prop(&mut self, slot: Slot, prop: &Prop, value: f32, problems: &mut Problems) {
        let Some((kind, field)) = prop.field() else { return };
        let write = |shared: &mut Arc<_>| prop.write(<dyn AnyComponent>::make_mut(shared), value);
        match self.written(slot, kind) {
            Some(old) if prop.read(&**old) == Some(value) && old.is_specified(field) => return,
            Some(_) if value.is_finite() && !self.has(slot, ComponentMask::TRANSITION) => {
                self.edit_in_place(slot, kind, kind.fields[field].change, problems, write)
            }
            old => {
                let mut new = Arc::clone(old.unwrap_or(kind.defaults()));
                write(&mut new);
                self.set_shared(slot, new, problems);
            }
        }
        self.world_log.mark(slot, Unwritten::REST);
    }
}
