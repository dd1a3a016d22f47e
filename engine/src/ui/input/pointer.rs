//! Hits and presses.

use std::time::Duration;

use glam::Vec2;
use legion::Entity;
use smol_str::SmolStr;

use super::gesture::Gesture;
use crate::layout::Layout;
use crate::model::{Change, Has};
use crate::tree::{Slot, Traits};
use crate::ui::Needs;
use crate::{Phase, PointerId, Ui, UiEventKind};

/// A pointer that is down, or with no id, the key that holds the focused control.
pub(super) struct Contact {
    pub id: Option<PointerId>,
    /// Whether it began on the UI. It stays so, even if the element goes.
    is_ours: bool,
    /// What it holds down.
    pub element: Option<Slot>,
    /// What it went down on, even if that is disabled.
    pub origin: Option<Slot>,
    pub start: Vec2,
    pub since: Duration,
    pub gesture: Gesture,
}

impl Ui {
    /// The name of the topmost element at `position` that takes presses: a button, a widget, a scroll view, or one with an
    /// [`on_press`](Self::on_press) or [`on_pointer`](Self::on_pointer) handler.
    pub fn hit_test(&mut self, position: impl Into<Vec2>) -> Option<&str> {
        self.hit_entity(position).and_then(|entity| self.name(entity))
    }

    /// Like [`hit_test`](Self::hit_test), for when names are shared.
    pub fn hit_entity(&mut self, position: impl Into<Vec2>) -> Option<Entity> {
        self.hit(position.into()).and_then(|slot| self.known_entity(slot))
    }

    /// That of `slot`, or of the widget that it is an inner part of.
    pub(super) fn known_entity(&self, slot: Slot) -> Option<Entity> {
        self.tree.entities[self.tree.links.ancestry(slot).find(|above| !self.tree.is_internal(*above))?]
    }

    /// Draws the controls with this name pressed in, until called with `None`. Nothing fires.
    pub fn hold(&mut self, name: Option<&str>) {
        if let Some(name) = name {
            self.note_if_unknown(name.into(), Needs::Entity);
        }
        self.interaction.held_name = name.map(SmolStr::new);
        self.update_held();
    }

    pub(super) fn pointer(&mut self, id: PointerId, phase: Phase, position: Vec2) -> bool {
        let pointer = Some((id, position));
        let was_ours = self.contact(Some(id)).map(|contact| contact.is_ours);
        match phase {
            Phase::Move if was_ours.is_none() => return id == PointerId::Mouse && self.is_mouse_over_ui(),
            Phase::Move => self.continue_gesture(id, position),
            Phase::Leave => {}
            Phase::Down => {
                self.cancel_press(pointer);
                return self.press(id, position);
            }
            Phase::Up => {
                // A pointer may be let go somewhere that it was never said to have moved to.
                self.continue_gesture(id, position);
                let may_click = self.finish_gesture(id, true);
                let is_on_it = may_click
                    && self
                        .contact(Some(id))
                        .and_then(|it| it.element)
                        .is_some_and(|slot| self.hit(position) == Some(slot));
                if let Some(slot) = self.end_press(pointer).filter(|_| is_on_it) {
                    self.clicked(slot, pointer);
                }
            }
            Phase::Cancel => self.cancel_press(pointer),
        }
        was_ours.unwrap_or(false)
    }

    fn press(&mut self, id: PointerId, position: Vec2) -> bool {
        let mut origin = self.hit(position);
        self.dismiss_tooltip();
        if self.carried_by_focus().is_some() {
            self.end_drag(false);
        }
        let is_in_list = self
            .widgets
            .open
            .as_ref()
            .map(|open| origin.is_some_and(|slot| self.tree.links.is_within(slot, open.list)));
        // A press outside an open list only closes it.
        if is_in_list == Some(false) {
            let is_ours = self.start_press(None, Some((id, position)));
            self.close_dropdown();
            return is_ours;
        }
        origin = origin.map(|slot| self.catch_glide(slot).unwrap_or(slot));
        // A field waits for the tap, since its focus brings up a phone's keyboard.
        let leaves_focus = |slot| {
            self.tree.scrollbar_axis(slot).is_some() || (self.tree.is_selectable(slot) && self.may_be_passing(id, slot))
        };
        if is_in_list.is_none() && !origin.is_some_and(leaves_focus) {
            self.focus_pressed(origin);
        }
        let is_ours = self.start_press(origin, Some((id, position)));
        self.begin_gesture(id, position);
        is_ours
    }

    pub(super) fn contact(&mut self, id: Option<PointerId>) -> Option<&mut Contact> {
        self.interaction.contacts.iter_mut().find(|contact| contact.id == id)
    }

    pub(in crate::ui) fn takes_presses(&self, slot: Slot) -> bool {
        let has = self.tree.links[slot].has;
        self.tree.is_control(slot)
            || has.intersects(Has::SCROLLS)
            || (!has.is_empty() && (self.tree.is_selectable(slot) || self.tree.scrollbar_axis(slot).is_some()))
            || self.interaction.handlers.takes_presses(&self.tree.names[slot])
    }

    pub(super) fn takes_every_press(&self) -> bool {
        !self.tree.top_layer.modals.is_empty() || self.widgets.open.is_some()
    }

    pub(in crate::ui) fn hit(&mut self, position: Vec2) -> Option<Slot> {
        self.topmost(position, Self::takes_presses)
    }

    /// What a pointer that is carrying `source` is over. The place that it was taken from is not in the way.
    pub(in crate::ui) fn hit_under(&mut self, position: Vec2, source: Slot) -> Option<Slot> {
        self.topmost_except(position, Some(source), Self::takes_presses)
    }

    pub(super) fn topmost(&mut self, position: Vec2, wanted: impl Fn(&Self, Slot) -> bool) -> Option<Slot> {
        self.topmost_except(position, None, wanted)
    }

    /// Something solid stands for the nearest above it that is wanted, or else for itself.
    fn topmost_except(
        &mut self,
        position: Vec2,
        except: Option<Slot>,
        wanted: impl Fn(&Self, Slot) -> bool,
    ) -> Option<Slot> {
        let found = self.frontmost(position, |ui, slot| {
            (wanted(ui, slot) || ui.is_solid(slot))
                && except.is_none_or(|except| !ui.tree.links.is_within(slot, except))
        })?;
        self.tree.links.ancestry(found).find(|above| wanted(self, *above)).or(Some(found))
    }

    pub(super) fn is_solid(&self, slot: Slot) -> bool {
        self.tree.get::<crate::UIGroup>(slot).is_some_and(|group| group.solid)
    }

    /// The corners that presses follow. A sprite's box is square.
    pub(super) fn hit_radii(&self, layout: &Layout, slot: Slot) -> [f32; 4] {
        let has_sprite = self.tree.nodes[slot].as_ref().is_some_and(|node| self.images.resolves(&node.image));
        layout.radii(&self.tree, slot, has_sprite)
    }

    fn frontmost(&mut self, position: Vec2, wanted: impl Fn(&Self, Slot) -> bool) -> Option<Slot> {
        self.lay_out();
        self.layout.refresh_hits(&self.tree);
        let modal = self.modal();
        let radii = |layout: &Layout, slot| self.hit_radii(layout, slot);
        let is_wanted = |slot| {
            wanted(self, slot)
                && modal.is_none_or(|modal| self.tree.links.is_within(slot, modal))
                && !self.is_in_ghostly_popup(slot)
                && !self.tree.links[slot].is(Traits::CLICK_THROUGH)
        };
        let aim = self.layout.screens.surfaces.aim;
        self.layout.hit(&self.tree, (aim, position), is_wanted, radii).or_else(|| {
            let is_any_in_reach = aim.is_none() && modal.is_none() && !self.tree.extras.surface.is_empty();
            let ray = self
                .space
                .camera
                .filter(|_| is_any_in_reach && self.layout.view.rect().contains(position))?
                .ray(position);
            let (surface, hit) = self.surface_along(ray, self.space.obstacle)?;
            self.layout.hit(&self.tree, (Some(surface), hit.position), is_wanted, radii)
        })
    }

    /// Tooltips and what is being dragged let presses through.
    fn is_in_ghostly_popup(&self, slot: Slot) -> bool {
        let popup = self.tree.popup_around(slot);
        popup.is_some_and(|popup| self.widgets.open.as_ref().is_none_or(|open| open.list != popup))
    }

    /// Returns whether the press is the UI's.
    pub(super) fn start_press(&mut self, origin: Option<Slot>, pointer: Option<(PointerId, Vec2)>) -> bool {
        let is_ours = origin.is_some() || self.takes_every_press();
        let (element, (id, start)) =
            (origin.filter(|slot| self.takes_presses(*slot) && !self.tree.is_disabled(*slot)), pointer.unzip());
        let (start, since, gesture) = (start.unwrap_or_default(), self.clock, Gesture::Undecided);
        self.interaction.contacts.push(Contact { id, is_ours, element, origin, start, since, gesture });
        self.update_held();
        element.into_iter().for_each(|slot| self.announce(UiEventKind::Pressed, slot, pointer));
        is_ours
    }

    /// Lets go of the element that the pointer was holding, and returns it. The pointer is still down.
    pub(super) fn let_go(&mut self, pointer: Option<(PointerId, Vec2)>) -> Option<Slot> {
        let slot = self.contact(pointer.map(|(id, _)| id))?.element.take()?;
        self.update_held();
        self.announce(UiEventKind::Released, slot, pointer);
        Some(slot)
    }

    /// Returns the element that the pointer was holding.
    pub(super) fn end_press(&mut self, pointer: Option<(PointerId, Vec2)>) -> Option<Slot> {
        let slot = self.let_go(pointer);
        self.interaction.contacts.retain(|contact| contact.id != pointer.map(|(id, _)| id));
        slot
    }

    fn cancel_press(&mut self, pointer: Option<(PointerId, Vec2)>) {
        if let Some((id, _)) = pointer {
            self.finish_gesture(id, false);
        }
        self.end_press(pointer);
    }

    pub(super) fn cancel_presses(&mut self) {
        while let Some(contact) = self.interaction.contacts.last() {
            self.cancel_press(contact.id.map(|id| (id, Vec2::ZERO)));
        }
    }

    pub(super) fn release_presses_on(&mut self, slot: Slot) {
        for contact in &mut self.interaction.contacts {
            contact.origin.take_if(|origin| *origin == slot);
            contact.gesture.forget(slot);
        }
        while let Some(contact) = self.interaction.contacts.iter_mut().find(|contact| contact.element == Some(slot)) {
            contact.element = None;
            let pointer = contact.id.map(|id| (id, Vec2::ZERO));
            self.announce(UiEventKind::Released, slot, pointer);
        }
        if self.is_held(slot) {
            self.set_held(self.layout.held.iter().filter(|(held, _)| *held != slot).cloned().collect());
        }
    }

    pub(in crate::ui) fn is_held(&self, slot: Slot) -> bool {
        self.layout.held.iter().any(|(held, _)| *held == slot)
    }

    fn update_held(&mut self) {
        let by_name = self.interaction.held_name.iter().flat_map(|name| self.tree.by_name.get(name));
        let held = self.interaction.contacts.iter().filter_map(|contact| contact.element).chain(by_name);
        let name =
            |slot: Slot| if self.tree.is_button(slot) { self.tree.names[slot].clone() } else { SmolStr::default() };
        self.set_held(held.map(|slot| (slot, name(slot))).collect());
    }

    fn set_held(&mut self, held: Vec<(Slot, SmolStr)>) {
        let released = std::mem::replace(&mut self.layout.held, held.clone());
        for (control, name) in released.iter().chain(&held) {
            for slot in self.tree.by_press_with.get(name).chain([*control]) {
                self.tree.dirty.mark(slot, Change::POSITION);
            }
            self.touch_looks(*control);
        }
    }
}
