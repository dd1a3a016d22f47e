//! Making, finding, changing and destroying elements.

use legion::Entity;
use smol_str::SmolStr;

use super::world::Unwritten;
use super::{Needs, Target, Ui, UiError};
use crate::model::{Component, Has, for_each_extra};
use crate::tree::{MAX_DEPTH, Slot, Traits, serial_number};
use crate::{Element, Extra, Foreign, Sprite, UILocalized, UINode, UIRichText, UITextField};

impl Ui {
    /// Adds `element` and its children at the end of the scene. A template that cannot be copied is
    /// [reported](Self::take_problems).
    pub fn spawn(&mut self, element: Element) -> Entity {
        let (entity, _) = self.spawn_under(Slot::ROOT, None, Traits::empty(), element);
        self.sync_widgets();
        entity
    }

    /// Adds `element` and its children as the last child of `parent`, or of the first with that name.
    pub fn spawn_in<'a>(&mut self, parent: impl Into<Target<'a>>, element: Element) -> Result<Entity, UiError> {
        self.try_spawn(Some(parent.into()), element)
    }

    /// Like [`spawn_in`](Self::spawn_in), or with no `parent`, at the end of the scene. If it is an instance of a template
    /// that cannot be copied, nothing is added.
    pub fn try_spawn(&mut self, parent: Option<Target>, element: Element) -> Result<Entity, UiError> {
        let parent = parent.map_or(Ok(Slot::ROOT), |parent| self.require(parent))?;
        if self.tree.links[parent].depth >= MAX_DEPTH {
            return Err(UiError::Nesting(element.name.into()));
        }
        let (element, instance) = self.expanded(element).map_err(|failure| UiError::Template(failure.1))?;
        if let Some(fault) = instance.as_ref().and_then(|instance| instance.faults.first()) {
            return Err(UiError::Template(fault.clone()));
        }
        let (entity, slot) = self.spawn_under(parent, None, Traits::empty(), element);
        if let Some(instance) = instance {
            self.record_instance(slot, instance);
        }
        self.sync_widgets();
        Ok(entity)
    }

    /// As the child of `parent` before `next`, or as the last.
    pub(super) fn spawn_under(
        &mut self,
        parent: Slot,
        next: Option<Slot>,
        traits: Traits,
        element: Element,
    ) -> (Entity, Slot) {
        let (element, instance) =
            self.expanded(element).unwrap_or_else(|failure| (self.kept_unexpanded(*failure), None));
        let Element { name, mut components, children, other: keys, .. } = element;
        let entity = self.watch.new_entity();
        let slot = self.tree.insert(entity, parent, next, traits);
        self.tree.set_name(slot, &name);
        let has_extras = components.has_extras();
        self.write_components(slot, &mut components, has_extras);
        let components = components.other;
        self.tree
            .set_foreign(slot, (!components.is_empty() || !keys.is_empty()).then_some(Foreign { components, keys }));
        if let Some(instance) = instance {
            self.record_instance(slot, instance);
        }
        self.watch.unwritten.mark(slot, Unwritten::all());
        let is_full = self.tree.links[slot].depth >= MAX_DEPTH;
        for child in children {
            // Kept, beside the entity that has no room under it.
            if is_full {
                self.problems.error(Some(&child.name), UiError::Nesting(child.name.to_string()).to_string());
            }
            self.spawn_under(
                if is_full { parent } else { slot },
                None,
                if is_full { traits } else { Traits::empty() },
                child,
            );
        }
        (entity, slot)
    }

    /// Removes `target` and everything under it. Returns whether there was any.
    ///
    /// Handlers go by name, so they stay until they are [removed](Self::remove_handlers).
    pub fn destroy<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        let target = target.into();
        let slots = self.slots(target);
        if slots.is_empty() {
            self.note_miss(target, Needs::Nothing);
        }
        for &slot in &slots {
            self.destroy_subtree(slot);
        }
        !slots.is_empty()
    }

    pub(super) fn destroy_subtree(&mut self, slot: Slot) {
        // Backwards, so that the freed slots are used again in order, and siblings stay side by side in memory.
        while let Some(child) = self.tree.links[slot].last_child {
            self.destroy_subtree(child);
        }
        if let Some(entity) = self.tree.entities[slot] {
            self.watch.destroyed(slot, entity);
            self.forget(slot);
        }
    }

    /// Removes an entity with no children from every stage, so that its slot can be used again.
    pub(super) fn forget(&mut self, slot: Slot) {
        self.end_interaction(slot);
        self.forget_widget(slot);
        self.tweens.forget(slot);
        self.animations.forget(slot);
        self.layout.forget(slot);
        self.painter.forget(slot);
        self.tree.remove(slot);
        self.has_removals = true;
    }

    /// Makes `entity` the last child of `parent`, or with `None` the last entity at the top.
    pub fn set_parent(&mut self, entity: Entity, parent: Option<Entity>) -> Result<(), UiError> {
        let parent = parent.map_or(Ok(Slot::ROOT), |parent| self.require(parent.into()))?;
        self.move_slot(self.require(entity.into())?, parent, None)
    }

    /// Puts `entity` just before `sibling` in scene order, under the same parent.
    pub fn move_before(&mut self, entity: Entity, sibling: Entity) -> Result<(), UiError> {
        let (slot, sibling) = (self.require(entity.into())?, self.require(sibling.into())?);
        if slot == sibling { Ok(()) } else { self.move_slot(slot, self.tree.links[sibling].parent, Some(sibling)) }
    }

    fn move_slot(&mut self, slot: Slot, parent: Slot, before: Option<Slot>) -> Result<(), UiError> {
        if self.tree.links[slot].is(Traits::MADE) {
            return Err(UiError::Made(self.tree.names[slot].to_string()));
        }
        if !self.tree.can_move(slot, parent) {
            return Err(UiError::Nesting(self.tree.names[slot].to_string()));
        }
        self.widgets.anchoring.note_move(slot);
        self.tree.move_to(slot, parent, before);
        self.watch.unwritten.mark(slot, Unwritten::REST);
        Ok(())
    }

    /// The first entity in scene order with this name.
    pub fn find(&self, name: &str) -> Option<Entity> {
        self.tree.entities[self.first(name.into(), |_| true)?]
    }

    /// Every entity with this name, in scene order.
    pub fn find_all(&self, name: &str) -> Vec<Entity> {
        let mut slots = self.slots(name.into());
        slots.sort_by_cached_key(|slot| self.tree.links.scene_order(*slot));
        slots.into_iter().filter_map(|slot| self.tree.entities[slot]).collect()
    }

    /// The first entity with this name under `top`, or `top` itself. Copies of a template share names, and this tells them apart.
    pub fn find_in<'a>(&self, top: impl Into<Target<'a>>, name: &str) -> Option<Entity> {
        let top = self.first(top.into(), |_| true)?;
        self.tree.entities[self.tree.links.subtree(top).find(|slot| self.tree.names[*slot] == name)?]
    }

    /// The entity above `entity`.
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.tree.entities[self.tree.links[self.tree.by_entity.get(entity)?].parent]
    }

    /// Every entity in scene order, but for the unnamed ones that widgets make for themselves.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.tree
            .links
            .subtree(Slot::ROOT)
            .filter(|slot| !self.tree.is_internal(*slot))
            .filter_map(|slot| self.tree.entities[slot])
    }

    /// A key that sorts entities into scene order, until the hierarchy changes.
    pub fn scene_order(&self, entity: Entity) -> Option<impl Ord + use<>> {
        Some(self.tree.links.scene_order(self.tree.by_entity.get(entity)?))
    }

    /// How many entities there are.
    pub fn entity_count(&self) -> usize {
        self.tree.by_entity.len()
    }

    /// A number for an entity, to hand to a script or another program. It is never used for another entity.
    pub fn number(entity: Entity) -> u64 {
        serial_number(entity)
    }

    /// The entity with this [`number`](Self::number), if it is still there.
    pub fn numbered(&self, number: u64) -> Option<Entity> {
        self.tree.entities[self.tree.by_entity.by_number(number)?]
    }

    /// An entity's name, which is empty if it has none. `None` if there is no such entity.
    pub fn name(&self, entity: Entity) -> Option<&str> {
        Some(&self.tree.names[self.tree.by_entity.get(entity)?])
    }

    /// The fields of `target`, or of the first element with that name.
    pub fn node<'a>(&self, target: impl Into<Target<'a>>) -> Option<&UINode> {
        let slot = self.first_element(target.into())?;
        self.tree.undressed(slot).filter(|node| node.is_valid()).or(self.tree.nodes[slot].as_ref())
    }

    pub(super) fn first_element(&self, target: Target) -> Option<Slot> {
        self.first(target, |slot| self.tree.links[slot].is_node && !self.tree.links[slot].is(Traits::BARE))
    }

    /// The words that `target` shows: translated, without markup, or a widget's. Those of a password are dots.
    pub fn text<'a>(&self, target: impl Into<Target<'a>>) -> Option<&str> {
        let slot = self.first(target.into(), |slot| self.tree.links[slot].is_node)?;
        match self.tree.get::<UITextField>(slot) {
            Some(field) if !field.password || field.value.is_empty() => Some(&field.value),
            _ => Some(&self.tree.nodes[slot].as_ref()?.text),
        }
    }

    /// Changes any fields of `target`. Like every element verb, it returns whether there was such an element.
    ///
    /// ```
    /// # let mut ui = hudlight_engine::Ui::new();
    /// ui.edit("Health bar", |bar| bar.w = 0.4);
    /// ```
    pub fn edit<'a>(&mut self, target: impl Into<Target<'a>>, mut edit: impl FnMut(&mut UINode)) -> bool {
        self.apply(target.into(), Needs::Element, |ui, slot| ui.edit_slot(slot, &mut edit))
    }

    /// `edit` sees the values that a widget's default look gives the node.
    #[inline]
    pub(super) fn edit_slot(&mut self, slot: Slot, mut edit: impl FnMut(&mut UINode)) -> bool {
        let has = self.tree.links[slot].has;
        self.edit_authored(slot, |node| {
            if has.intersects(Has::OWN_DEFAULTS) { node.edit_over_widget_defaults(has, &mut edit) } else { edit(node) }
        })
    }

    #[inline]
    pub(super) fn edit_authored(&mut self, slot: Slot, edit: impl FnOnce(&mut UINode)) -> bool {
        let links = &self.tree.links[slot];
        let Some(mut node) = self.tree.undressed(slot).filter(|_| !links.is(Traits::BARE)).cloned() else {
            return false;
        };
        edit(&mut node);
        if links.is(Traits::IMPLIED) {
            self.tree.set_node(slot, Some(node), &mut self.problems);
        } else {
            self.tree.replace_node(slot, node, &mut self.problems);
        }
        self.watch.unwritten.mark(slot, Unwritten::NODE);
        true
    }

    /// Sets the label of `target`, in place of any rich text or message, or a text field's value. The text is only ever text.
    pub fn set_text<'a>(&mut self, target: impl Into<Target<'a>>, text: impl Into<SmolStr>) -> bool {
        let found = self.write_text(target.into(), text.into());
        self.sync_widgets();
        found
    }

    /// Widgets catch up later.
    #[inline]
    pub(in crate::ui) fn write_text(&mut self, target: Target, text: SmolStr) -> bool {
        self.apply(target, Needs::Element, |ui, slot| {
            let has = ui.tree.links[slot].has;
            if has.contains(Has::TEXT_FIELD) {
                ui.change(slot, |field: &mut UITextField| field.value = text.clone());
                return true;
            }
            let found = ui.edit_slot(slot, |node| node.text = text.clone());
            if has.intersects(Has::RICH_TEXT | Has::LOCALIZED) {
                ui.discard::<UIRichText>(slot);
                ui.discard::<UILocalized>(slot);
            }
            found
        })
    }

    /// Shows `markup` as the label of `target`, with each of `args` in place of its `{name}`. Pass what a player wrote
    /// as an argument, where it stays text.
    pub fn set_rich_text<'a>(
        &mut self,
        target: impl Into<Target<'a>>,
        markup: impl Into<SmolStr>,
        args: crate::Args,
    ) -> bool {
        let target = target.into();
        self.insert(target, UIRichText::default().markup(markup).args(args)) | self.remove::<UILocalized>(target)
    }

    /// Sets the UI image or texture that `target` shows.
    pub fn set_image<'a>(&mut self, target: impl Into<Target<'a>>, id: impl Into<SmolStr>) -> bool {
        let id = id.into();
        self.note_if_unknown_image(&id);
        self.apply(target.into(), Needs::Element, |ui, slot| {
            let has_sprite = ui.tree.links[slot].has.contains(Has::SPRITE);
            if has_sprite {
                ui.change(slot, |sprite: &mut Sprite| sprite.image = id.clone());
            }
            ui.edit_slot(slot, |node| node.image = id.clone()) || has_sprite
        })
    }

    /// Sets `visible`. If its screen is hidden, that is reported once, since the element stays out of sight.
    pub fn show<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        let target = target.into();
        let hidden_screen = |slot: &Slot| {
            let screen = self.tree.links[*slot].screen?;
            self.tree.screens.get(&screen).is_some_and(|screen| !screen.visible || !screen.enabled).then_some(screen)
        };
        let slots = self.slots(target);
        if slots.iter().all(|slot| hidden_screen(slot).is_some())
            && let Some((slot, screen)) = slots.first().and_then(|slot| Some((*slot, hidden_screen(slot)?)))
        {
            let message =
                format!("it was shown, but its screen is hidden; show the screen {:?}", self.tree.names[screen]);
            self.problems.warn(Some(&self.tree.names[slot]), message);
        }
        self.set_visible(target, true)
    }

    /// Clears `visible`: an element's, or in the world, that of a `Transform` or else of a sprite or shape.
    pub fn hide<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.set_visible(target.into(), false)
    }

    pub(super) fn set_visible(&mut self, target: Target, is_visible: bool) -> bool {
        self.apply(target, Needs::Element, |ui, slot| {
            ui.edit_slot(slot, |node| node.visible = is_visible) | ui.set_visible_in_world(slot, is_visible)
        })
    }
}

impl Ui {
    /// Takes the node out of `components`. Most elements have no extras to look through.
    #[inline]
    pub(super) fn write_components(&mut self, slot: Slot, components: &mut crate::Components, with_extras: bool) {
        self.tree.set_screen(slot, components.screen.as_ref(), &mut self.problems);
        self.tree.set_node(slot, components.node.take(), &mut self.problems);
        self.tree.set_animator(slot, components.animator.as_ref(), &mut self.problems);
        if with_extras {
            for_each_extra!(T => { self.tree.set(slot, T::within(components).as_deref(), &mut self.problems) });
        }
    }
}
