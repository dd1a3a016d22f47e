//! Making, finding, moving and destroying entities.

use hudlight_core::{Element, MAX_DEPTH, UiError};
use legion::Entity;

use super::{Needs, Ui};
use crate::tree::{NodeFlags, Slot, Target, Unwritten, serial_number};

impl Ui {
    /// Adds `element` and its children at the end of the scene. A template that cannot be copied is
    /// [reported](Self::take_problems).
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// let pause = ui.spawn(Element::new("Pause", UINode::panel()).child(Element::new("Resume", UINode::button("Resume"))));
    /// assert_eq!(ui.children(pause).next(), ui.find("Resume"));
    /// ```
    pub fn spawn(&mut self, element: Element) -> Entity {
        let (entity, slot) = self.document.spawn(Slot::ROOT, None, NodeFlags::empty(), element);
        self.document.tree.enter(slot);
        self.document.sync_widgets();
        entity
    }

    /// Adds `element` and its children as the last child of `parent`, or of the first with that name.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// ui.spawn(Element::new("Inventory", UINode::panel()).with(UIContainer::vstack(8.0)));
    /// let sword = ui.spawn_in("Inventory", Element::new("Sword", UINode::label("Sword")))?;
    /// assert_eq!(ui.parent(sword), ui.find("Inventory"));
    /// # Ok::<(), UiError>(())
    /// ```
    pub fn spawn_in<'a>(&mut self, parent: impl Into<Target<'a>>, element: Element) -> Result<Entity, UiError> {
        self.try_spawn(Some(parent.into()), element)
    }

    /// Like [`spawn_in`](Self::spawn_in), or with no `parent`, at the end of the scene. If it is an instance of a template
    /// that cannot be copied, nothing is added.
    pub fn try_spawn(&mut self, parent: Option<Target>, element: Element) -> Result<Entity, UiError> {
        let parent = self.parent_slot(parent)?;
        self.spawn_before(parent, None, element)
    }

    /// Adds `element` and its children as the child of `parent` at `index`, or with no `parent`, at the top. An index past
    /// the end means the end.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// let log = ui.spawn(Element::group("Log").child(Element::new("Older", UINode::label("Older"))));
    /// let newest = ui.spawn_at(Some(log.into()), 0, Element::new("Newest", UINode::label("Newest")))?;
    /// assert_eq!(ui.children(log).next(), Some(newest));
    /// # Ok::<(), UiError>(())
    /// ```
    pub fn spawn_at(&mut self, parent: Option<Target>, index: usize, element: Element) -> Result<Entity, UiError> {
        let parent = self.parent_slot(parent)?;
        let next = self.document.tree.own_child(parent, index);
        self.spawn_before(parent, next, element)
    }

    fn parent_slot(&self, parent: Option<Target>) -> Result<Slot, UiError> {
        parent.map_or(Ok(Slot::ROOT), |parent| self.document.tree.require(parent))
    }

    fn spawn_before(&mut self, parent: Slot, next: Option<Slot>, mut element: Element) -> Result<Entity, UiError> {
        if self.document.tree.links()[parent].depth >= MAX_DEPTH {
            return Err(UiError::Nesting(element.name.into()));
        }
        let instance = self.document.expand(&mut element).map_err(UiError::Template)?;
        if let Some(fault) = instance.as_ref().and_then(|instance| instance.faults.first()) {
            return Err(UiError::Template(fault.clone()));
        }
        let (entity, slot) = self.document.spawn_from(parent, next, NodeFlags::empty(), &mut element);
        if let Some(instance) = instance {
            self.document.record_instance(slot, instance);
        }
        self.document.tree.enter(slot);
        self.document.sync_widgets();
        Ok(entity)
    }

    /// Removes `target` and everything under it. Returns whether there was any.
    ///
    /// One with an [exit](field@crate::UITransition::exit) is drawn until that is over, but no name finds it and it takes no input.
    /// Their listeners go with them. Handlers go by name, so they stay until they are [removed](Self::remove_handlers).
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// ui.spawn(Element::new("Toast", UINode::panel()).child(Element::new("Message", UINode::label("Saved"))));
    /// assert!(ui.destroy("Toast"));
    /// assert_eq!(ui.find("Message"), None);
    /// ```
    pub fn destroy<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        let target = target.into();
        let slots = self.document.tree.slots(target);
        if slots.is_empty() {
            self.note_miss(target, Needs::Nothing);
        }
        for &slot in &slots {
            self.document.remove(slot);
        }
        self.drop_what_went();
        !slots.is_empty()
    }

    /// Makes `entity` the last child of `parent`, or with `None` the last entity at the top.
    pub fn set_parent(&mut self, entity: Entity, parent: Option<Entity>) -> Result<(), UiError> {
        let parent = parent.map_or(Ok(Slot::ROOT), |parent| self.document.tree.require(parent.into()))?;
        self.move_slot(self.document.tree.require(entity.into())?, parent, None)
    }

    /// Puts `entity` just before `sibling` in scene order, under the same parent.
    pub fn move_before(&mut self, entity: Entity, sibling: Entity) -> Result<(), UiError> {
        let (slot, sibling) = (self.document.tree.require(entity.into())?, self.document.tree.require(sibling.into())?);
        if slot == sibling {
            Ok(())
        } else {
            self.move_slot(slot, self.document.tree.links()[sibling].parent, Some(sibling))
        }
    }

    /// Makes `entity` the child of `parent` at `index`, or with no `parent`, puts it there at the top. An index past the end
    /// means the end.
    pub fn insert_child(&mut self, parent: Option<Entity>, index: usize, entity: Entity) -> Result<(), UiError> {
        let (parent, slot) = (self.parent_slot(parent.map(Target::from))?, self.document.tree.require(entity.into())?);
        let tree = &self.document.tree;
        // The index is among the other children.
        let is_passed = tree.links()[slot].parent == parent && tree.child_index(slot).is_some_and(|own| own <= index);
        let next = tree.own_child(parent, index.saturating_add(is_passed.into()));
        self.move_slot(slot, parent, next)
    }

    fn move_slot(&mut self, slot: Slot, parent: Slot, before: Option<Slot>) -> Result<(), UiError> {
        if self.document.tree.links()[slot].is(NodeFlags::UNLISTED | NodeFlags::REPEATED) {
            return Err(UiError::Made(self.document.tree.name(slot).to_string()));
        }
        if !self.document.tree.can_move(slot, parent) {
            return Err(UiError::Nesting(self.document.tree.name(slot).to_string()));
        }
        self.document.scrolling.note_move(slot);
        self.document.tree.move_to(slot, parent, before);
        self.document.tree.mark_unwritten(slot, Unwritten::REST);
        Ok(())
    }

    /// The first entity in scene order with this name.
    pub fn find(&self, name: &str) -> Option<Entity> {
        self.document.tree.entity(self.document.tree.first(name.into(), |_| true)?)
    }

    /// Every entity with this name, in scene order.
    pub fn find_all(&self, name: &str) -> Vec<Entity> {
        let mut slots = self.document.tree.slots(name.into());
        slots.sort_unstable_by(|one, other| self.document.tree.links().compare(*one, *other));
        slots.into_iter().filter_map(|slot| self.document.tree.entity(slot)).collect()
    }

    /// The first entity with this name under `top`, or `top` itself. Copies of a template share names, and this tells them apart.
    pub fn find_in<'a>(&self, top: impl Into<Target<'a>>, name: &str) -> Option<Entity> {
        let top = self.document.tree.first(top.into(), |_| true)?;
        self.document.tree.entity(self.document.tree.first_within(top, name)?)
    }

    /// The parent of `entity`, or `None` at the top of the hierarchy.
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.document.tree.entity(self.document.tree.links()[self.document.tree.slot(entity)?].parent)
    }

    /// The children of `target`, or of the first with that name, in order. What widgets make for themselves is left out, and
    /// a list's [rows](Self::rows) are too.
    pub fn children<'a, T: Into<Target<'a>>>(&self, target: T) -> impl Iterator<Item = Entity> + use<'_, T> {
        let parent = self.first_for(target.into(), Needs::Nothing, |_| true);
        self.children_of(parent)
    }

    /// The entities at the top of the hierarchy, in order.
    pub fn roots(&self) -> impl Iterator<Item = Entity> {
        self.children_of(Some(Slot::ROOT))
    }

    fn children_of(&self, parent: Option<Slot>) -> impl Iterator<Item = Entity> + use<'_> {
        let tree = &self.document.tree;
        parent.into_iter().flat_map(|parent| tree.own_children(parent)).filter_map(|child| tree.entity(child))
    }

    /// Where `entity` is among its parent's [children](Self::children).
    pub fn child_index(&self, entity: Entity) -> Option<usize> {
        self.document.tree.child_index(self.document.tree.slot(entity)?)
    }

    /// How many entities `target` stands for: all with that name, or for an entity, one if it still exists.
    pub fn count<'a>(&self, target: impl Into<Target<'a>>) -> usize {
        self.document.tree.count_of(target.into())
    }

    /// Frees what the listeners and the quads of destroyed entities held.
    pub(super) fn drop_what_went(&mut self) {
        self.callbacks.drop_gone(&mut self.document.events.subscriptions);
        self.painter.forget_removed(&mut self.document.layout);
    }

    /// Every entity in scene order, but for the unnamed ones that widgets make for themselves.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.document
            .tree
            .links()
            .subtree(Slot::ROOT)
            .filter(|slot| !self.document.tree.is_internal(*slot))
            .filter_map(|slot| self.document.tree.entity(slot))
    }

    /// A key that sorts entities into scene order, until the hierarchy changes.
    pub fn scene_order(&self, entity: Entity) -> Option<impl Ord + use<>> {
        Some(self.document.tree.links().scene_order(self.document.tree.slot(entity)?))
    }

    /// How many entities there are.
    pub fn entity_count(&self) -> usize {
        self.document.tree.entity_count()
    }

    /// A number for an entity, to hand to a script or another program. It is never used for another entity.
    pub fn number(entity: Entity) -> u64 {
        serial_number(entity)
    }

    /// The entity with this [`number`](Self::number), if it is still there.
    pub fn numbered(&self, number: u64) -> Option<Entity> {
        self.document.tree.entity(self.document.tree.slot_by_number(number)?)
    }

    /// An entity's name, which is empty if it has none. `None` if there is no such entity.
    pub fn name(&self, entity: Entity) -> Option<&str> {
        Some(self.document.tree.name(self.document.tree.slot(entity)?))
    }
}
