//! Making, finding, changing and destroying elements.

use legion::Entity;
use smol_str::SmolStr;

use super::world::Unwritten;
use super::{Target, Ui, UiError};
use crate::tree::{MAX_DEPTH, Slot, serial_number};
use crate::{Components, Element, Foreign, UINode};

impl Ui {
    /// Adds `element` and its children at the end of the scene.
    pub fn spawn(&mut self, element: Element) -> Entity {
        self.spawn_under(Slot::ROOT, element)
    }

    /// Adds `element` and its children as the last child of `parent`, or of the first with that name.
    pub fn spawn_in<'a>(&mut self, parent: impl Into<Target<'a>>, element: Element) -> Result<Entity, UiError> {
        let parent = self.require(parent.into())?;
        if self.tree.links[parent].depth >= MAX_DEPTH {
            return Err(UiError::Nesting(element.name.into()));
        }
        Ok(self.spawn_under(parent, element))
    }

    pub(super) fn spawn_under(&mut self, parent: Slot, element: Element) -> Entity {
        let Element {
            name,
            components: Components { screen, node, animator, navigation, other: components },
            children,
            other: keys,
        } = element;
        let entity = self.watch.new_entity();
        let slot = self.tree.insert(entity, parent);
        self.tree.set_name(slot, &name);
        self.tree.set_screen(slot, screen.as_ref(), &mut self.problems);
        self.tree.set_node(slot, node, &mut self.problems);
        self.tree.set_animator(slot, animator.as_ref(), &mut self.problems);
        self.tree.set_navigation(slot, navigation);

        self.tree
            .set_foreign(slot, (!components.is_empty() || !keys.is_empty()).then_some(Foreign { components, keys }));
        self.watch.unwritten.mark(slot, Unwritten::all());

        let is_full = self.tree.links[slot].depth >= MAX_DEPTH;
        for child in children {
            // Kept, beside the entity that has no room under it.
            if is_full {
                self.problems.error(Some(&child.name), UiError::Nesting(child.name.to_string()).to_string());
            }
            self.spawn_under(if is_full { parent } else { slot }, child);
        }
        entity
    }

    /// Removes `target` and everything under it. Returns whether there was any.
    pub fn destroy<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        let slots = self.slots(target.into());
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
        if !self.tree.can_move(slot, parent) {
            return Err(UiError::Nesting(self.tree.names[slot].to_string()));
        }
        self.tree.move_to(slot, parent, before);
        self.watch.unwritten.mark(slot, Unwritten::REST);
        Ok(())
    }

    /// The first entity in scene order with this name.
    pub fn find(&self, name: &str) -> Option<Entity> {
        self.tree.entities[self.first(name.into(), |_| true)?]
    }

    /// Every entity, in scene order.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.tree.links.subtree(Slot::ROOT).filter_map(|slot| self.tree.entities[slot])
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
        self.tree.nodes[self.first(target.into(), |slot| self.tree.links[slot].is_node)?].as_ref()
    }

    /// Changes any fields of `target`. Like every element verb, it returns whether there was such an element.
    ///
    /// ```
    /// # let mut ui = hudlight_engine::Ui::new();
    /// ui.edit("Health bar", |bar| bar.w = 0.4);
    /// ```
    pub fn edit<'a>(&mut self, target: impl Into<Target<'a>>, mut edit: impl FnMut(&mut UINode)) -> bool {
        self.for_each(target.into(), |ui, slot| ui.edit_slot(slot, &mut edit))
    }

    #[inline]
    pub(super) fn edit_slot(&mut self, slot: Slot, edit: impl FnOnce(&mut UINode)) -> bool {
        let Some(mut node) = self.tree.authored(slot).cloned() else { return false };
        edit(&mut node);
        self.tree.replace_node(slot, node, &mut self.problems);
        self.watch.unwritten.mark(slot, Unwritten::NODE);
        true
    }

    /// Sets the label of `target`. The text is only ever text.
    pub fn set_text<'a>(&mut self, target: impl Into<Target<'a>>, text: impl Into<SmolStr>) -> bool {
        let text = text.into();
        self.edit(target, |node| node.text = text.clone())
    }

    /// Sets the UI image or texture that `target` shows.
    pub fn set_image<'a>(&mut self, target: impl Into<Target<'a>>, id: impl Into<SmolStr>) -> bool {
        let id = id.into();
        self.edit(target, |node| node.image = id.clone())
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
        self.edit(target, |node| node.visible = true)
    }

    /// Clears `visible`.
    pub fn hide<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.edit(target, |node| node.visible = false)
    }
}
