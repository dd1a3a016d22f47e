//! Pointers, presses and handlers.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use glam::Vec2;
use legion::Entity;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::{Target, Ui};
use crate::layout::Layout;
use crate::model::Change;
use crate::tree::Slot;
use crate::{Background, Input, Kind, Phase, PointerId, StyleContext, Surface, UiEvent, UiEventKind, ui_node_style};

/// Shared, so that it can replace or remove itself while it runs.
type Handler = Arc<Mutex<dyn FnMut(&mut Ui, &UiEvent) + Send>>;

#[derive(Clone, Copy)]
enum On {
    Click,
    Press,
    Pointer,
}

#[derive(Default)]
struct Handlers {
    /// By [`On`].
    by_kind: [Option<Handler>; 3],
    takes_presses: bool,
}

/// A pointer that is down.
struct Contact {
    id: PointerId,
    /// Whether it began on the UI. It stays so, even if the element goes.
    is_ours: bool,
    element: Option<Slot>,
}

#[derive(Default)]
pub(super) struct Interaction {
    handlers: FxHashMap<SmolStr, Handlers>,
    contacts: Vec<Contact>,
    /// From [`Ui::hold`].
    held_name: Option<SmolStr>,
    events: VecDeque<UiEvent>,
}

/// A game that uses only handlers never drains the queue.
const MOST_EVENTS: usize = 4096;

impl Ui {
    /// Handles `input` at once, running any handlers, and returns whether the UI took it.
    ///
    /// A press that begins on an element is the UI's until it ends, and one that begins elsewhere never is.
    pub fn input(&mut self, input: Input) -> bool {
        let Input::Pointer { id, phase, position } = input else {
            while let Some(contact) = self.interaction.contacts.last() {
                self.end_contact(contact.id, Vec2::ZERO);
            }
            return false;
        };
        let was_ours = self.interaction.contacts.iter().find(|contact| contact.id == id).map(|contact| contact.is_ours);
        match phase {
            Phase::Move => return was_ours.unwrap_or_else(|| self.hit(position).is_some()),
            Phase::Down => {
                self.end_contact(id, position);
                let element = self.hit(position);
                self.interaction.contacts.push(Contact { id, is_ours: element.is_some(), element });
                self.update_held();
                if let Some(slot) = element {
                    let event = self.queue_event(UiEventKind::Pressed, slot, id, position);
                    self.dispatch(On::Press, &event);
                }
                return element.is_some();
            }
            Phase::Up => {
                if let Some(slot) = self.end_contact(id, position).filter(|slot| self.hit(position) == Some(*slot)) {
                    let event = self.queue_event(UiEventKind::Clicked, slot, id, position);
                    if self.is_button(slot) {
                        self.dispatch(On::Click, &event);
                    }
                    self.dispatch(On::Pointer, &event);
                }
            }
            Phase::Cancel => drop(self.end_contact(id, position)),
        }
        was_ours.unwrap_or(false)
    }

    /// The name of the topmost element at `position` that takes presses: a button, or one with an
    /// [`on_press`](Self::on_press) or [`on_pointer`](Self::on_pointer) handler.
    pub fn hit_test(&mut self, position: impl Into<Vec2>) -> Option<&str> {
        self.hit(position.into()).map(|slot| self.tree.names[slot].as_str())
    }

    /// Like [`hit_test`](Self::hit_test), for when names are shared.
    pub fn hit_entity(&mut self, position: impl Into<Vec2>) -> Option<Entity> {
        self.hit(position.into()).and_then(|slot| self.tree.entities[slot])
    }

    /// Runs `handler` when a button with this name is clicked. It replaces any earlier one.
    pub fn on_click(&mut self, name: impl Into<SmolStr>, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
        self.listen(name.into(), On::Click, Arc::new(Mutex::new(handler)));
    }

    /// Runs `handler` when a pointer goes down on any element with this name, which then takes presses.
    pub fn on_press(&mut self, name: impl Into<SmolStr>, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
        self.listen(name.into(), On::Press, Arc::new(Mutex::new(handler)));
    }

    /// Runs `handler` when any element with this name is clicked, which then takes presses. The event says where.
    pub fn on_pointer(&mut self, name: impl Into<SmolStr>, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
        self.listen(name.into(), On::Pointer, Arc::new(Mutex::new(handler)));
    }

    /// Removes the handlers for this name.
    pub fn remove_handlers(&mut self, name: &str) {
        self.interaction.handlers.remove(name);
    }

    /// Acts as if the button with this name had been clicked, showing or not. Returns whether it has an
    /// [`on_click`](Self::on_click) handler.
    pub fn fire(&mut self, name: &str) -> bool {
        let button = self.first(Target::Name(name), |slot| self.is_button(slot));
        let event = UiEvent {
            kind: UiEventKind::Clicked,
            name: name.into(),
            entity: button.and_then(|slot| self.tree.entities[slot]),
            pointer: None,
            position: self.rect(name).map_or(Vec2::ZERO, |rect| rect.center()),
            local: Vec2::splat(0.5),
        };
        self.queue(event.clone());
        self.dispatch(On::Click, &event)
    }

    /// Draws the buttons with this name pressed in, until called with `None`. Nothing fires.
    pub fn hold(&mut self, name: Option<&str>) {
        self.interaction.held_name = name.map(SmolStr::new);
        self.update_held();
    }

    /// What has happened since the last call, in order. Unlike a handler, the loop over these can borrow the game.
    pub fn take_events(&mut self) -> Vec<UiEvent> {
        self.interaction.events.drain(..).collect()
    }

    fn is_button(&self, slot: Slot) -> bool {
        self.tree.nodes[slot].as_ref().is_some_and(|node| node.kind == Kind::Button)
    }

    fn hit(&mut self, position: Vec2) -> Option<Slot> {
        self.lay_out();
        self.layout.hit(&self.tree, position, |layout: &Layout, slot| {
            let node = self.tree.nodes[slot].as_ref()?;
            let has_handler =
                || self.interaction.handlers.get(&self.tree.names[slot]).is_some_and(|handlers| handlers.takes_presses);
            let context =
                StyleContext { has_sprite: self.images.resolves(&node.image), ..layout.context(&self.tree, slot) };
            (node.kind == Kind::Button || has_handler()).then(|| match ui_node_style(node, &context).background {
                Some(Background { surface: Surface::Fill { radius }, .. }) => radius,
                _ => 0.0,
            })
        })
    }

    /// Returns the element that the pointer was holding.
    fn end_contact(&mut self, id: PointerId, position: Vec2) -> Option<Slot> {
        let index = self.interaction.contacts.iter().position(|contact| contact.id == id)?;
        let slot = self.interaction.contacts.swap_remove(index).element?;
        self.update_held();
        self.queue_event(UiEventKind::Released, slot, id, position);
        Some(slot)
    }

    /// For an element that is about to go.
    pub(super) fn release_presses_on(&mut self, slot: Slot) {
        while let Some(contact) = self.interaction.contacts.iter_mut().find(|contact| contact.element == Some(slot)) {
            contact.element = None;
            let id = contact.id;
            self.queue_event(UiEventKind::Released, slot, id, Vec2::ZERO);
        }
        if self.layout.held.iter().any(|(held, _)| *held == slot) {
            self.set_held(self.layout.held.iter().filter(|(held, _)| *held != slot).cloned().collect());
        }
    }

    pub(super) fn update_held(&mut self) {
        let Interaction { contacts, held_name, .. } = &self.interaction;
        let by_name = held_name.iter().flat_map(|name| self.tree.by_name.get(name));
        let buttons =
            contacts.iter().filter_map(|contact| contact.element).chain(by_name).filter(|slot| self.is_button(*slot));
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

    fn queue_event(&mut self, kind: UiEventKind, slot: Slot, pointer: PointerId, position: Vec2) -> UiEvent {
        let (name, entity) = (self.tree.names[slot].clone(), self.tree.entities[slot]);
        let local = self.layout.fraction_of_box(&self.tree, slot, position);
        let event = UiEvent { kind, name, entity, pointer: Some(pointer), position, local };
        self.queue(event.clone());
        event
    }

    fn queue(&mut self, event: UiEvent) {
        if self.interaction.events.len() == MOST_EVENTS {
            self.interaction.events.pop_front();
        }
        self.interaction.events.push_back(event);
    }

    fn listen(&mut self, name: SmolStr, on: On, handler: Handler) {
        let handlers = self.interaction.handlers.entry(name).or_default();
        handlers.by_kind[on as usize] = Some(handler);
        handlers.takes_presses |= !matches!(on, On::Click);
    }

    fn dispatch(&mut self, on: On, event: &UiEvent) -> bool {
        let handlers = self.interaction.handlers.get(&event.name);
        let Some(handler) = handlers.and_then(|handlers| handlers.by_kind[on as usize].clone()) else { return false };
        // A handler that fires itself is already locked, and does not recurse.
        if let Ok(mut handler) = handler.try_lock() {
            handler(self, event);
        }
        true
    }
}

impl Interaction {
    /// For a new scene. Pointers that are down stay down, and events that are queued stay queued.
    pub fn clear_handlers(&mut self) {
        self.handlers.clear();
    }
}
