//! Hits, presses and hover.

use glam::Vec2;
use legion::Entity;
use smol_str::SmolStr;

use crate::layout::Layout;
use crate::model::Change;
use crate::tree::Slot;
use crate::{Background, Cursor, Kind, Phase, PointerId, StyleContext, Surface, Ui, UiEventKind, ui_node_style};

/// A pointer that is down, or with no id, the key that holds the focused button.
pub(super) struct Contact {
    id: Option<PointerId>,
    /// Whether it began on the UI. It stays so, even if the element goes.
    is_ours: bool,
    element: Option<Slot>,
}

#[derive(Default)]
pub(super) struct Hover {
    /// While it is in the window.
    mouse: Option<Vec2>,
    element: Option<Slot>,
    /// What `element` was found for: the mouse, and counts that rise when anything could come under it.
    found_for: (Option<Vec2>, u64, u64),
}

impl Ui {
    /// The name of the topmost element at `position` that takes presses: a button, or one with an
    /// [`on_press`](Self::on_press) or [`on_pointer`](Self::on_pointer) handler.
    pub fn hit_test(&mut self, position: impl Into<Vec2>) -> Option<&str> {
        self.hit(position.into()).map(|slot| self.tree.names[slot].as_str())
    }

    /// Like [`hit_test`](Self::hit_test), for when names are shared.
    pub fn hit_entity(&mut self, position: impl Into<Vec2>) -> Option<Entity> {
        self.hit(position.into()).and_then(|slot| self.tree.entities[slot])
    }

    /// The element that the mouse would press. Fingers do not hover.
    pub fn hovered(&mut self) -> Option<Entity> {
        self.update_hover();
        self.tree.entities[self.interaction.hover.element?]
    }

    /// The cursor for where the mouse is: a hand over a button.
    pub fn cursor(&mut self) -> Cursor {
        self.update_hover();
        let is_on_button = self.interaction.hover.element.is_some_and(|slot| self.tree.is_button(slot));
        if is_on_button { Cursor::Pointer } else { Cursor::Default }
    }

    /// Draws the buttons with this name pressed in, until called with `None`. Nothing fires.
    pub fn hold(&mut self, name: Option<&str>) {
        self.interaction.held_name = name.map(SmolStr::new);
        self.update_held();
    }

    pub(super) fn pointer(&mut self, id: PointerId, phase: Phase, position: Vec2) -> bool {
        let pointer = Some((id, position));
        let contact = self.interaction.contacts.iter().find(|contact| contact.id == Some(id));
        let was_ours = contact.map(|contact| contact.is_ours);
        match phase {
            Phase::Move if was_ours.is_none() => return id == PointerId::Mouse && self.is_mouse_over_ui(),
            Phase::Move | Phase::Leave => {}
            Phase::Down => {
                self.end_press(pointer);
                let element = self.hit(position);
                self.focus_pressed(element);
                return self.start_press(element, pointer);
            }
            Phase::Up => {
                if let Some(slot) = self.end_press(pointer).filter(|slot| self.hit(position) == Some(*slot)) {
                    self.clicked(slot, pointer);
                }
            }
            Phase::Cancel => drop(self.end_press(pointer)),
        }
        was_ours.unwrap_or(false)
    }

    fn hit(&mut self, position: Vec2) -> Option<Slot> {
        self.lay_out();
        let modal = self.modal();
        self.layout.hit(&self.tree, position, |layout: &Layout, slot| {
            let node = self.tree.nodes[slot].as_ref()?;
            let takes_presses =
                node.kind == Kind::Button || self.interaction.handlers.takes_presses(&self.tree.names[slot]);
            if !takes_presses || modal.is_some_and(|modal| !self.tree.links.is_within(slot, modal)) {
                return None;
            }
            let context =
                StyleContext { has_sprite: self.images.resolves(&node.image), ..layout.context(&self.tree, slot) };
            match ui_node_style(node, &context).background {
                Some(Background { surface: Surface::Fill { radius }, .. }) => Some(radius),
                _ => Some(0.0),
            }
        })
    }

    /// Returns whether the press is the UI's.
    pub(super) fn start_press(&mut self, element: Option<Slot>, pointer: Option<(PointerId, Vec2)>) -> bool {
        let is_ours = element.is_some() || !self.layout.screens.modals.is_empty();
        self.interaction.contacts.push(Contact { id: pointer.map(|(id, _)| id), is_ours, element });
        self.update_held();
        if let Some(slot) = element {
            self.pressed(slot, pointer);
        }
        is_ours
    }

    /// Returns the element that the pointer was holding.
    pub(super) fn end_press(&mut self, pointer: Option<(PointerId, Vec2)>) -> Option<Slot> {
        let index = self.interaction.contacts.iter().position(|contact| contact.id == pointer.map(|(id, _)| id))?;
        let slot = self.interaction.contacts.swap_remove(index).element?;
        self.update_held();
        self.announce(UiEventKind::Released, slot, pointer);
        Some(slot)
    }

    pub(super) fn cancel_presses(&mut self) {
        while let Some(contact) = self.interaction.contacts.last() {
            self.end_press(contact.id.map(|id| (id, Vec2::ZERO)));
        }
    }

    pub(super) fn release_presses_on(&mut self, slot: Slot) {
        while let Some(contact) = self.interaction.contacts.iter_mut().find(|contact| contact.element == Some(slot)) {
            contact.element = None;
            let pointer = contact.id.map(|id| (id, Vec2::ZERO));
            self.announce(UiEventKind::Released, slot, pointer);
        }
        if self.layout.held.iter().any(|(held, _)| *held == slot) {
            self.set_held(self.layout.held.iter().filter(|(held, _)| *held != slot).cloned().collect());
        }
    }

    fn update_held(&mut self) {
        let by_name = self.interaction.held_name.iter().flat_map(|name| self.tree.by_name.get(name));
        let held = self.interaction.contacts.iter().filter_map(|contact| contact.element).chain(by_name);
        let buttons = held.filter(|slot| self.tree.is_button(*slot));
        self.set_held(buttons.map(|slot| (slot, self.tree.names[slot].clone())).collect());
    }

    fn set_held(&mut self, held: Vec<(Slot, SmolStr)>) {
        let released = std::mem::replace(&mut self.layout.held, held);
        for (button, name) in released.iter().chain(&self.layout.held) {
            for slot in self.tree.by_press_with.get(name).chain([*button]) {
                self.tree.dirty.mark(slot, Change::POSITION);
            }
        }
    }

    pub(super) fn move_mouse(&mut self, position: Option<Vec2>) {
        self.interaction.hover.mouse = position;
        self.update_hover();
    }

    pub(super) fn is_mouse_over_ui(&mut self) -> bool {
        self.hovered().is_some() || !self.layout.screens.modals.is_empty()
    }

    /// Elements move under a still mouse too, so each frame calls this.
    pub(in crate::ui) fn update_hover(&mut self) {
        self.lay_out();
        let Hover { mouse, element: old, found_for } = self.interaction.hover;
        let now = (mouse, self.tree.reach_revision, self.stats.placed);
        if found_for == now {
            return;
        }
        let new = mouse.and_then(|position| self.hit(position));
        self.interaction.hover = Hover { mouse, element: new, found_for: now };
        for (kind, slot) in [(UiEventKind::Left, old), (UiEventKind::Entered, new)] {
            if let Some(slot) = slot.filter(|_| new != old) {
                self.announce(kind, slot, Some((PointerId::Mouse, mouse.unwrap_or_default())));
            }
        }
    }

    pub(super) fn forget_hover(&mut self, slot: Slot) {
        let hover = &mut self.interaction.hover;
        if hover.element.take_if(|element| *element == slot).is_some() {
            let pointer = (PointerId::Mouse, hover.mouse.unwrap_or_default());
            self.announce(UiEventKind::Left, slot, Some(pointer));
        }
    }
}
