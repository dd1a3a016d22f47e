//! Tells the game what happened: through handlers, and through a queue.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use glam::Vec2;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::tree::Slot;
use crate::{PointerId, Target, Ui, UiEvent, UiEventKind};

/// Shared, so that it can replace or remove itself while it runs.
type Handler = Arc<Mutex<dyn FnMut(&mut Ui, &UiEvent) + Send>>;

#[derive(Default)]
pub struct Handlers {
    click: FxHashMap<SmolStr, Handler>,
    press: FxHashMap<SmolStr, Handler>,
    pointer: FxHashMap<SmolStr, Handler>,
    back: Option<Handler>,
    events: VecDeque<UiEvent>,
}

impl Handlers {
    /// A game that uses only handlers never drains the queue.
    const MOST_EVENTS: usize = 4096;

    /// For a new scene. Events that are queued stay queued.
    pub fn clear(&mut self) {
        *self = Self { events: std::mem::take(&mut self.events), ..Self::default() };
    }

    /// Whether elements with this name take presses without being buttons.
    pub fn takes_presses(&self, name: &str) -> bool {
        self.press.contains_key(name) || self.pointer.contains_key(name)
    }

    pub fn names_taking_presses(&self) -> impl Iterator<Item = &SmolStr> {
        self.press.keys().chain(self.pointer.keys())
    }

    fn queue(&mut self, event: UiEvent) {
        if self.events.len() == Self::MOST_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(event);
    }
}

impl Ui {
    /// Runs `handler` when a button with this name is clicked. It replaces any earlier one.
    pub fn on_click(&mut self, name: impl Into<SmolStr>, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
        self.interaction.handlers.click.insert(name.into(), Arc::new(Mutex::new(handler)));
    }

    /// Runs `handler` when a pointer goes down on any element with this name, which then takes presses.
    pub fn on_press(&mut self, name: impl Into<SmolStr>, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
        self.interaction.handlers.press.insert(name.into(), Arc::new(Mutex::new(handler)));
        self.tree.reach_revision += 1;
    }

    /// Runs `handler` when any element with this name is clicked, which then takes presses. The event says where.
    pub fn on_pointer(&mut self, name: impl Into<SmolStr>, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
        self.interaction.handlers.pointer.insert(name.into(), Arc::new(Mutex::new(handler)));
        self.tree.reach_revision += 1;
    }

    /// Runs `handler` on Escape or a gamepad's back button, unless a button within reach is marked as
    /// [`back`](field@crate::UINavigation::back), which is clicked instead.
    pub fn on_back(&mut self, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
        self.interaction.handlers.back = Some(Arc::new(Mutex::new(handler)));
    }

    /// Removes the handlers for this name.
    pub fn remove_handlers(&mut self, name: &str) {
        let Handlers { click, press, pointer, .. } = &mut self.interaction.handlers;
        for handlers in [click, press, pointer] {
            handlers.remove(name);
        }
        self.tree.reach_revision += 1;
    }

    /// Acts as if the button with this name had been clicked, showing or not. Returns whether it has an
    /// [`on_click`](Self::on_click) handler.
    pub fn fire(&mut self, name: &str) -> bool {
        let button = self.first(Target::Name(name), |slot| self.tree.is_button(slot));
        let event = UiEvent {
            kind: UiEventKind::Clicked,
            name: name.into(),
            entity: button.and_then(|slot| self.tree.entities[slot]),
            pointer: None,
            position: self.rect(name).map_or(Vec2::ZERO, |rect| rect.center()),
            local: Vec2::splat(0.5),
        };
        self.interaction.handlers.queue(event.clone());
        self.run(self.interaction.handlers.click.get(name).cloned(), &event)
    }

    /// What has happened since the last call, in order. Unlike a handler, the loop over these can borrow the game.
    pub fn take_events(&mut self) -> Vec<UiEvent> {
        self.interaction.handlers.events.drain(..).collect()
    }

    /// Queues an event that happened to `slot`. Without a pointer, it happened in the middle.
    pub(super) fn announce(&mut self, kind: UiEventKind, slot: Slot, pointer: Option<(PointerId, Vec2)>) -> UiEvent {
        let (position, local) = match pointer {
            Some((_, position)) => (position, self.layout.fraction_of_box(&self.tree, slot, position)),
            None => (self.layout.rect(&self.tree, slot).map_or(Vec2::ZERO, |rect| rect.center()), Vec2::splat(0.5)),
        };
        let (name, entity) = (self.tree.names[slot].clone(), self.tree.entities[slot]);
        let event = UiEvent { kind, name, entity, pointer: pointer.map(|(id, _)| id), position, local };
        self.interaction.handlers.queue(event.clone());
        event
    }

    pub(super) fn pressed(&mut self, slot: Slot, pointer: Option<(PointerId, Vec2)>) {
        let event = self.announce(UiEventKind::Pressed, slot, pointer);
        self.run(self.interaction.handlers.press.get(&event.name).cloned(), &event);
    }

    pub(super) fn clicked(&mut self, slot: Slot, pointer: Option<(PointerId, Vec2)>) {
        let event = self.announce(UiEventKind::Clicked, slot, pointer);
        if self.tree.is_button(slot) {
            self.run(self.interaction.handlers.click.get(&event.name).cloned(), &event);
        }
        self.run(self.interaction.handlers.pointer.get(&event.name).cloned(), &event);
    }

    pub(super) fn went_back(&mut self) -> bool {
        let (kind, name) = (UiEventKind::Back, SmolStr::default());
        let event = UiEvent { kind, name, entity: None, pointer: None, position: Vec2::ZERO, local: Vec2::ZERO };
        self.interaction.handlers.queue(event.clone());
        self.run(self.interaction.handlers.back.clone(), &event)
    }

    fn run(&mut self, handler: Option<Handler>, event: &UiEvent) -> bool {
        let Some(handler) = handler else { return false };
        // A handler that fires itself is already locked, and does not recurse.
        if let Ok(mut handler) = handler.try_lock() {
            handler(self, event);
        }
        true
    }
}
