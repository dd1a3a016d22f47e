//! What is under the mouse, and what the player rests on.

use glam::Vec2;
use hudlight_core::component::ComponentMask;
use hudlight_core::event::UiEventKind;
use hudlight_core::input::PointerId;

use super::{InputPass, Interaction};
use crate::events::{Audience, Kinds, PointerAt, describe};
use crate::tree::Slot;

#[derive(Clone, Copy, Default)]
pub(super) struct Hover {
    /// While it is in the window.
    mouse: Option<Vec2>,
    /// What it would press.
    element: Option<Slot>,
    /// The hovered control, or something over it that only notices the mouse, as one with a tooltip does.
    passive: Option<Slot>,
    /// What those were found for: the mouse, and counts that rise when anything could come under it.
    found_for: (Option<Vec2>, u64, u64),
}

impl Hover {
    fn elements(self) -> impl Iterator<Item = Slot> {
        self.element.into_iter().chain(self.passive.filter(|_| self.passive != self.element))
    }

    fn has(self, slot: Slot) -> bool {
        self.element == Some(slot) || self.passive == Some(slot)
    }
}

/// The element that the player rests on, of those that ask to know.
#[derive(Default)]
pub(super) struct Interest {
    owner: Option<Slot>,
    /// Whether it has been told that interest is lost, until the player moves on.
    is_dismissed: bool,
    /// What a finger is held on.
    pressed: Option<(Slot, PointerAt)>,
}

impl Interaction {
    pub fn mouse(&self) -> Option<Vec2> {
        self.hover.mouse
    }

    pub fn set_mouse(&mut self, position: Option<Vec2>) {
        self.hover.mouse = position;
    }

    /// What the mouse would press.
    pub fn under_mouse(&self) -> Option<Slot> {
        self.hover.element
    }

    pub fn is_hovered(&self, slot: Slot) -> bool {
        self.hover.has(slot)
    }

    pub(super) fn hovered(&self) -> impl Iterator<Item = Slot> + use<> {
        self.hover.elements()
    }
}

impl InputPass<'_> {
    /// Elements move under a still mouse too, so each frame calls this after layout.
    #[inline]
    pub fn update_hover(&mut self) {
        let old = self.interaction.hover;
        let found_for = (old.mouse, self.tree.input_scope_revision(), self.layout.hit_revision());
        if old.found_for != found_for {
            self.interaction.hover.found_for = found_for;
            if old.mouse.is_some() || old.passive.is_some() || old.element.is_some() {
                self.find_hovered(old);
            }
        }
        if self.tree.has_had(ComponentMask::TAKES_INTEREST) {
            self.update_interest();
        }
    }

    fn find_hovered(&mut self, old: Hover) {
        profiling::scope!("hover");
        self.layout.refresh_hits(self.tree);
        let element = old.mouse.and_then(|position| self.query().hit(position));
        let may_differ = self
            .tree
            .has_had(ComponentMask::TAKES_INTEREST | ComponentMask::STATES | ComponentMask::ON | ComponentMask::SOUND)
            || self.events.subscriptions.has_had(Kinds::HOVER);
        let passive =
            if may_differ { old.mouse.and_then(|position| self.query().hit_passive(position)) } else { element };
        let new = Hover { element, passive, ..self.interaction.hover };
        self.interaction.hover = new;
        if (old.element, old.passive) != (element, passive) {
            self.announce_crossing(UiEventKind::Left, old, new);
            self.announce_crossing(UiEventKind::Entered, new, old);
        }
    }

    /// Announces `kind` for what is in `hover` and not in `other`.
    fn announce_crossing(&mut self, kind: UiEventKind, hover: Hover, other: Hover) {
        let pointer = Some((PointerId::Mouse, self.interaction.hover.mouse.unwrap_or_default()));
        let links = self.tree.links();
        // To a listener, as in the DOM, the mouse is over an element while it is over anything inside that.
        let holds = |hover: Hover, outer: Slot| hover.elements().any(|inner| links.is_within(inner, outer));
        let mut crossed: Vec<_> = hover.elements().flat_map(|slot| links.ancestry(slot)).collect();
        crossed.retain(|slot| hover.has(*slot) || self.events.subscriptions.of_entity(*slot).has(kind));
        for (index, &slot) in crossed.iter().enumerate() {
            let (is_own, is_new) = (hover.has(slot) && !other.has(slot), !crossed[..index].contains(&slot));
            let mut audience = Audience::of(self.tree, slot, kind);
            audience.handlers &= is_own;
            audience.listeners &= !holds(other, slot);
            if is_new && (is_own || audience.listeners) {
                self.events.inbox.push_back((describe(self.tree, self.layout, kind, slot, pointer), audience));
            }
        }
        for slot in hover.elements().filter(|slot| !other.has(*slot)) {
            self.tree.invalidate_states(slot);
        }
    }

    /// The nearest at or around `slot` that takes an interest.
    pub fn interest_target(&self, slot: Slot) -> Option<Slot> {
        let mut outward = self.tree.links().outward(slot);
        outward.find(|slot| {
            self.tree.has(*slot, ComponentMask::TAKES_INTEREST) && self.layout.is_seen_by_camera(self.tree, *slot)
        })
    }

    fn update_interest(&mut self) {
        let (pressed, under_mouse) = (self.interaction.interest.pressed, self.interaction.hover.passive);
        let is_busy = self.tree.top_layer().menu().is_some() || self.interaction.grab.is_some();
        // The mouse can ask for a tooltip while keys have the focus ring.
        let ringed = self.layout.focus_rings().next().map(|(_, control)| control);
        let rested_on = [pressed.map(|(slot, _)| slot).or(ringed), under_mouse];
        let owner = rested_on.into_iter().flatten().find_map(|slot| self.interest_target(slot)).filter(|_| !is_busy);
        if owner != self.interaction.interest.owner {
            self.dismiss_interest();
            self.interaction.interest.owner = owner;
            self.interaction.interest.is_dismissed = false;
            if let Some(owner) = owner {
                self.announce(UiEventKind::InterestGained, owner, pressed.map(|(_, pointer)| pointer));
            }
        }
    }

    /// Has a tooltip stay away until the player moves on.
    pub fn dismiss_interest(&mut self) {
        let was_dismissed = std::mem::replace(&mut self.interaction.interest.is_dismissed, true);
        if let Some(owner) = self.interaction.interest.owner.filter(|_| !was_dismissed) {
            self.announce(UiEventKind::InterestLost, owner, None);
        }
    }

    /// Says what a finger is held on, until called with `None`.
    pub fn set_pressed_interest(&mut self, pressed: Option<(Slot, PointerAt)>) {
        if pressed.is_some() {
            self.dismiss_interest();
            self.interaction.interest.owner = None;
        }
        self.interaction.interest.pressed = pressed;
    }

    /// For a finger that has been lifted.
    pub fn release_pressed_interest(&mut self, id: PointerId) {
        self.interaction.interest.pressed.take_if(|(_, (pressing, _))| *pressing == id);
    }

    #[inline]
    pub(super) fn forget_hover(&mut self, slot: Slot) {
        let Interaction { hover, interest, .. } = &mut *self.interaction;
        interest.owner.take_if(|owner| *owner == slot);
        interest.pressed.take_if(|(pressed, _)| *pressed == slot);
        if hover.has(slot) {
            hover.element.take_if(|element| *element == slot);
            hover.passive.take_if(|element| *element == slot);
            let pointer = (PointerId::Mouse, hover.mouse.unwrap_or_default());
            self.announce(UiEventKind::Left, slot, Some(pointer));
        }
    }
}
