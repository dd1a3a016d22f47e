//! What is under a pointer.

use glam::Vec2;
use hudlight_core::component::ComponentMask;
use hudlight_core::event::UiEventKind;
use hudlight_core::model::{UIGroup, UIOn, UISound};

use super::InputQuery;
use crate::events::Kinds;
use crate::layout::Layout;
use crate::tree::{NodeFlags, Slot};

impl InputQuery<'_> {
    /// Whether it takes presses whatever listeners it has.
    fn is_pressable(&self, slot: Slot) -> bool {
        self.tree.has_own_state(slot)
            || self.tree.has(slot, ComponentMask::SCROLLS | ComponentMask::SELECTS_TEXT | ComponentMask::SOLID)
            || self.subscriptions.of_name(self.tree.name(slot)).intersects(Kinds::PRESSES)
    }

    pub fn listens_for_presses(&self, slot: Slot) -> bool {
        self.subscriptions.of_entity(slot).intersects(Kinds::PRESSES.with(UiEventKind::Clicked.into()))
            || self.has_statements(slot, &["pressed", "released", "clicked", "doubleClick", "contextMenu"])
    }

    fn has_statements(&self, slot: Slot, kinds: &[&str]) -> bool {
        self.tree.get::<UIOn>(slot).is_some_and(|on| kinds.iter().any(|kind| on.entries.get(kind).is_some()))
    }

    pub fn takes_presses(&self, slot: Slot) -> bool {
        self.is_pressable(slot) || self.listens_for_presses(slot)
    }

    /// Whether a modal screen or a menu is open.
    pub fn takes_every_press(&self) -> bool {
        self.tree.top_layer().modal().is_some() || self.tree.top_layer().menu().is_some()
    }

    fn notices_mouse(&self, slot: Slot) -> bool {
        self.tree.has(slot, ComponentMask::TAKES_INTEREST)
            || (self.tree.has(slot, ComponentMask::STATES) && self.tree.control_of(slot) == slot)
            || self.subscriptions.of(self.tree, slot).intersects(Kinds::HOVER)
            || self.has_statements(slot, &["entered", "left"])
            || self.tree.get::<UISound>(slot).is_some_and(|sounds| !sounds.hover.is_empty())
    }

    pub(super) fn is_solid(&self, slot: Slot) -> bool {
        self.tree.get::<UIGroup>(slot).is_some_and(|group| group.solid)
    }

    /// The element that a pointer at `position` would press.
    pub fn hit(&self, position: Vec2) -> Option<Slot> {
        self.hit_except(position, None)
    }

    /// Like [`hit`](Self::hit), as if `except` and what is under it were not there.
    pub fn hit_except(&self, position: Vec2, except: Option<Slot>) -> Option<Slot> {
        let found = self.topmost(position, except, |slot| self.takes_presses(slot))?;
        if self.is_pressable(found) || !self.listens_for_presses(found) {
            return Some(found);
        }
        // A listener on a button's icon does not keep the button from being pressed.
        self.tree.links().containers(found).find(|outer| self.tree.is_control(*outer)).or(Some(found))
    }

    /// The topmost element at `position` that takes presses or notices the mouse.
    pub fn hit_passive(&self, position: Vec2) -> Option<Slot> {
        self.topmost(position, None, |slot| self.takes_presses(slot) || self.notices_mouse(slot))
    }

    /// The target that listeners see for a pointer's event. As in the DOM it is the innermost element, so that one listener
    /// can serve many. A control counts as one element, but for what has listeners of its own.
    pub fn event_target(&self, position: Vec2, kind: UiEventKind) -> Option<Slot> {
        let found = match kind {
            UiEventKind::PointerMove => self.hit_passive(position)?,
            _ => self.topmost(position, None, |slot| self.takes_presses(slot))?,
        };
        if self.tree.has_own_state(found) {
            return Some(found);
        }
        self.frontmost(position, |slot| self.tree.links().is_within(slot, found)).or(Some(found))
    }

    /// Something solid stands for the nearest above it that is wanted, or else for itself.
    fn topmost(&self, position: Vec2, except: Option<Slot>, wanted: impl Fn(Slot) -> bool) -> Option<Slot> {
        let is_excepted = |slot| except.is_some_and(|except| self.tree.links().is_within(slot, except));
        let found = self.frontmost(position, |slot| (wanted(slot) || self.is_solid(slot)) && !is_excepted(slot))?;
        self.tree
            .links()
            .ancestry(found)
            .find(|above| self.tree.links()[*above].is_node && wanted(*above))
            .or(Some(found))
    }

    /// The corners that presses follow. A sprite's box is square.
    pub(super) fn hit_radii(&self, layout: &Layout, slot: Slot) -> [f32; 4] {
        let has_sprite = self.tree.node(slot).is_some_and(|node| self.world.images.resolves(&node.image));
        layout.radii(self.tree, slot, has_sprite)
    }

    fn frontmost(&self, position: Vec2, wanted: impl Fn(Slot) -> bool) -> Option<Slot> {
        let Self { tree, layout, world, .. } = self;
        let (modal, menu, aim) = (tree.top_layer().modal(), tree.top_layer().menu(), layout.screens().surfaces.aim);
        let radii = |layout: &Layout, slot| self.hit_radii(layout, slot);
        let is_wanted = |slot| {
            wanted(slot)
                && modal.is_none_or(|modal| tree.links().is_within(slot, modal))
                && tree.popup_around(slot).is_none_or(|popup| Some(popup) == menu)
                && !tree.links()[slot].is(NodeFlags::CLICK_THROUGH)
        };
        layout.hit(tree, (aim, position), is_wanted, radii).or_else(|| {
            let may_hit_surface = aim.is_none() && modal.is_none() && tree.has_any(ComponentMask::SURFACE);
            let camera = world.space.camera().filter(|_| may_hit_surface && layout.view().rect().contains(position))?;
            let takes_presses = |slot| self.takes_presses(slot);
            let (surface, hit) = world.surface_along(camera.ray(position), world.space.obstacle(), takes_presses)?;
            layout.hit(tree, (Some(surface), hit.position), is_wanted, radii)
        })
    }
}
