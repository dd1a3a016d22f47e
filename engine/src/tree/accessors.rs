//! What the rest of the engine may read. Nothing here hands out a way to write.

use hudlight_core::Overrides;
use hudlight_core::model::{Foreign, UIAnimator, UINode, UIScreen};
use legion::Entity;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::top_layer::TopLayer;
use super::{Links, Rows, Slot, SlotVec, Tree};

impl Tree {
    /// Each entity's place in the hierarchy, and what it inherits.
    #[inline]
    pub fn links(&self) -> &SlotVec<Links> {
        &self.links
    }

    /// The entity in `slot`. The root and free slots have none.
    #[inline]
    pub fn entity(&self, slot: Slot) -> Option<Entity> {
        self.entities[slot]
    }

    /// The slot of an entity that is in the tree.
    #[inline]
    pub fn slot(&self, entity: Entity) -> Option<Slot> {
        self.by_entity.get(entity)
    }

    /// The slot of the entity with this [serial number](super::serial_number).
    #[inline]
    pub fn slot_by_number(&self, number: u64) -> Option<Slot> {
        self.by_entity.by_number(number)
    }

    #[inline]
    pub fn entity_count(&self) -> usize {
        self.by_entity.len()
    }

    #[inline]
    pub fn name(&self, slot: Slot) -> &SmolStr {
        &self.names[slot]
    }

    /// The entities with this name, in no order.
    #[inline]
    pub fn named(&self, name: &str) -> impl Iterator<Item = Slot> + use<'_> {
        self.by_name.get(name)
    }

    /// Each name that an entity has, once.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.names()
    }

    /// How many different names there are.
    pub fn name_count(&self) -> usize {
        self.by_name.len()
    }

    /// An element's fields as they are drawn: with overrides applied, and with stand-ins for invalid values.
    #[inline]
    pub fn node(&self, slot: Slot) -> Option<&UINode> {
        self.nodes[slot].as_ref()
    }

    /// The elements whose `image` is `id`, in no order.
    pub fn users_of_image(&self, id: &str) -> impl Iterator<Item = Slot> + use<'_> {
        self.by_image.get(id)
    }

    #[inline]
    pub fn screen(&self, slot: Slot) -> Option<&UIScreen> {
        self.screens.get(&slot)
    }

    #[inline]
    pub fn screens(&self) -> &FxHashMap<Slot, UIScreen> {
        &self.screens
    }

    #[inline]
    pub fn animator(&self, slot: Slot) -> Option<&UIAnimator> {
        self.animators.get(&slot)
    }

    #[inline]
    pub fn animators(&self) -> &FxHashMap<Slot, UIAnimator> {
        &self.animators
    }

    /// What an entity was loaded with that no registered type accounts for.
    #[inline]
    pub fn foreign(&self, slot: Slot) -> Option<&Foreign> {
        self.foreign.get(&slot)
    }

    pub fn all_foreign(&self) -> &FxHashMap<Slot, Foreign> {
        &self.foreign
    }

    /// The name of the template that an instance was made from.
    pub fn template(&self, slot: Slot) -> Option<&SmolStr> {
        self.templates.get(&slot)
    }

    /// The overrides of an instance that name nothing in its template.
    pub fn unused_overrides(&self, slot: Slot) -> Option<&Overrides> {
        self.unused_overrides.get(&slot)
    }

    #[inline]
    pub fn top_layer(&self) -> &TopLayer {
        &self.top_layer
    }

    #[inline]
    pub fn rows(&self) -> &Rows {
        &self.rows
    }
}
