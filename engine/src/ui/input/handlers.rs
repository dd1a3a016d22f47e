//! Tells the game what happened, through handlers.
//!
//! Events arise in the middle of layout and of other work, so handlers wait until the UI is whole again.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, TryLockError};

use glam::Vec2;
use legion::Entity;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::event_queue::EventQueue;
use crate::tree::Slot;
use crate::ui::Needs;
use crate::{PointerId, Target, Ui, UiEvent, UiEventKind};

/// Shared, so that it can replace or remove itself while it runs.
type Handler = Arc<Mutex<dyn FnMut(&mut Ui, &UiEvent) + Send>>;

#[derive(Clone, Copy, PartialEq)]
enum Trigger {
    Event(UiEventKind),
    /// A click on any element, control or not.
    Pointer,
}

/// A click or a change, for [`Ui::state`].
pub struct Recent {
    pub kind: UiEventKind,
    pub entity: Entity,
    is_seen: bool,
}

#[derive(Default)]
pub struct Handlers {
    by_name: FxHashMap<SmolStr, SmallVec<[(Trigger, Handler); 1]>>,
    back: Option<Handler>,
    /// Whether there has been a handler for the mouse's coming or going.
    pub has_hover: bool,
    /// Whether there has been one that fills in what layout makes.
    has_filling: bool,
    due: VecDeque<(Handler, UiEvent)>,
    is_running: bool,
    pub recent: Vec<Recent>,
}

impl Handlers {
    /// For a new scene.
    pub fn clear(&mut self) {
        *self = Self { is_running: self.is_running, ..Self::default() };
    }

    pub fn has_any(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    fn get(&self, name: &str, trigger: Trigger) -> Option<&Handler> {
        self.by_name.get(name)?.iter().find(|(own, _)| *own == trigger).map(|(_, handler)| handler)
    }

    /// Whether elements with this name take presses without being controls.
    pub fn takes_presses(&self, name: &str) -> bool {
        [Trigger::Event(UiEventKind::Pressed), Trigger::Pointer]
            .iter()
            .any(|trigger| self.get(name, *trigger).is_some())
    }

    pub fn notices_mouse(&self, name: &str) -> bool {
        [UiEventKind::Entered, UiEventKind::Left].iter().any(|kind| self.get(name, Trigger::Event(*kind)).is_some())
    }

    pub fn names_taking_presses(&self) -> impl Iterator<Item = &SmolStr> {
        self.by_name.keys().filter(|name| self.takes_presses(name))
    }
}

macro_rules! shorthands {
    ($($(#[$doc:meta])* $name:ident: $kind:ident,)+) => {$(
        $(#[$doc])*
        pub fn $name(&mut self, name: impl Into<SmolStr>, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
            self.on(name, UiEventKind::$kind, handler);
        }
    )+};
}

impl Ui {
    /// Runs `handler` when this happens to an element with this name. It replaces any earlier one for the two.
    pub fn on(
        &mut self,
        name: impl Into<SmolStr>,
        kind: UiEventKind,
        handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static,
    ) {
        let name = name.into();
        self.interaction.handlers.has_hover |= matches!(kind, UiEventKind::Entered | UiEventKind::Left);
        self.interaction.handlers.has_filling |= matches!(kind, UiEventKind::RowShown | UiEventKind::TooltipShown);
        self.add_handler(name.clone(), Trigger::Event(kind), Arc::new(Mutex::new(handler)));
        if kind == UiEventKind::RowShown {
            self.for_each(Target::Name(&name), Self::refresh_list);
        }
    }

    shorthands! {
        /// Runs `handler` when a button or another control with this name is clicked.
        on_click: Clicked,
        /// Runs `handler` when a pointer goes down on any element with this name, which then takes presses.
        on_press: Pressed,
        /// Runs `handler` when the player changes the value of a widget with this name.
        on_change: Changed,
        /// Runs `handler` to fill in each row of a list with this name, those that it already has included.
        on_row: RowShown,
    }

    /// Runs `handler` when any element with this name is clicked, which then takes presses. The event says where.
    pub fn on_pointer(&mut self, name: impl Into<SmolStr>, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
        self.add_handler(name.into(), Trigger::Pointer, Arc::new(Mutex::new(handler)));
    }

    fn add_handler(&mut self, name: SmolStr, trigger: Trigger, handler: Handler) {
        self.note_if_unknown(Target::Name(&name), Needs::Handler);
        let handlers = self.interaction.handlers.by_name.entry(name).or_default();
        handlers.retain(|(old, _)| *old != trigger);
        handlers.push((trigger, handler));
        self.tree.reach_revision += 1;
    }

    /// Runs `handler` on Escape or a gamepad's back button, unless a button within reach is marked as
    /// [`back`](field@crate::UINavigation::back), which is clicked instead.
    pub fn on_back(&mut self, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
        self.interaction.handlers.back = Some(Arc::new(Mutex::new(handler)));
    }

    /// Whether [`settle`](Self::settle) may have handlers to run: those for rows, tooltips or hover.
    pub fn has_layout_handlers(&self) -> bool {
        self.interaction.handlers.has_hover || self.interaction.handlers.has_filling
    }

    /// Removes the handlers for this name.
    pub fn remove_handlers(&mut self, name: &str) {
        if self.interaction.handlers.by_name.remove(name).is_none() {
            self.note_if_unknown(Target::Name(name), Needs::Nothing);
        }
        self.tree.reach_revision += 1;
    }

    /// Removes the handler for this name and kind, and leaves the name's others.
    pub fn off(&mut self, name: &str, kind: UiEventKind) {
        self.remove_handler(name, Trigger::Event(kind));
    }

    /// Removes the [`on_pointer`](Self::on_pointer) handler for this name, and leaves the name's others.
    pub fn off_pointer(&mut self, name: &str) {
        self.remove_handler(name, Trigger::Pointer);
    }

    fn remove_handler(&mut self, name: &str, trigger: Trigger) {
        let by_name = &mut self.interaction.handlers.by_name;
        let Some(handlers) = by_name.get_mut(name) else { return };
        handlers.retain(|(own, _)| *own != trigger);
        if handlers.is_empty() {
            by_name.remove(name);
        }
        self.tree.reach_revision += 1;
    }

    /// Acts as if the button with this name had been clicked, showing or not. Returns whether it has an
    /// [`on_click`](Self::on_click) handler.
    pub fn fire(&mut self, name: &str) -> bool {
        let button = self.first(Target::Name(name), |slot| self.tree.is_button(slot));
        let event = UiEvent {
            name: name.into(),
            entity: button.and_then(|slot| self.tree.entities[slot]),
            position: self.rect(name).map_or(Vec2::ZERO, |rect| rect.center()),
            local: Vec2::splat(0.5),
            ..UiEvent::bare(UiEventKind::Clicked)
        };
        self.interaction.queue.push(event.clone());
        let handler = self.interaction.handlers.get(name, Trigger::Event(event.kind)).cloned();
        if handler.is_none() {
            self.note_if_unknown(Target::Name(name), Needs::Entity);
        }
        handler.inspect(|handler| self.run(handler, &event)).is_some()
    }

    /// For a host that runs frames without drawing them: clears the `clicked` and `changed` [states](Self::state) that the
    /// last such frame saw. [`draw_list`](Self::draw_list) clears them all.
    pub fn begin_frame(&mut self) {
        self.interaction.handlers.recent.retain_mut(|event| !std::mem::replace(&mut event.is_seen, true));
    }

    /// Without a pointer, it happened in the middle.
    pub(in crate::ui) fn event(&self, kind: UiEventKind, slot: Slot, pointer: Option<(PointerId, Vec2)>) -> UiEvent {
        let (position, local) = match pointer {
            Some((_, position)) => (position, self.layout.fraction_of_box(&self.tree, slot, position)),
            None => (self.layout.rect(&self.tree, slot).map_or(Vec2::ZERO, |rect| rect.center()), Vec2::splat(0.5)),
        };
        let (name, entity, pointer) =
            (self.tree.names[slot].clone(), self.tree.entities[slot], pointer.map(|(id, _)| id));
        UiEvent {
            name,
            entity,
            pointer,
            position,
            local,
            value: self.value_of(slot),
            row: self.row_number(slot),
            ..UiEvent::bare(kind)
        }
    }

    pub(in crate::ui) fn announce(&mut self, kind: UiEventKind, slot: Slot, pointer: Option<(PointerId, Vec2)>) {
        self.emit(slot, self.event(kind, slot, pointer));
    }

    pub(in crate::ui) fn emit(&mut self, slot: Slot, event: UiEvent) {
        // An unnamed control in a list's row is the game's all the same.
        if self.tree.is_internal(slot) && (!self.tree.is_control(slot) || self.option_number(slot).is_some()) {
            return;
        }
        let (handlers, kind) = (&mut self.interaction.handlers, event.kind);
        let is_click = kind == UiEventKind::Clicked;
        let triggers = [
            (!is_click || self.tree.is_control(slot)).then_some(Trigger::Event(kind)),
            is_click.then_some(Trigger::Pointer),
        ];
        for trigger in triggers.into_iter().flatten() {
            let handler = handlers.get(&event.name, trigger).cloned();
            handlers.due.extend(handler.map(|handler| (handler, event.clone())));
        }
        if (is_click || kind == UiEventKind::Changed) && handlers.recent.len() < EventQueue::MAX_EVENTS {
            handlers.recent.extend(event.entity.map(|entity| Recent { kind, entity, is_seen: false }));
        }
        self.interaction.queue.push(event);
    }

    pub(in crate::ui) fn clicked(&mut self, slot: Slot, pointer: Option<(PointerId, Vec2)>) {
        // After the work, so that the event has the value that the click led to.
        if !self.tree.is_disabled(slot) && self.work(slot, pointer) {
            self.announce(UiEventKind::Clicked, slot, pointer);
        }
    }

    pub(super) fn went_back(&mut self) -> bool {
        let (handlers, event) = (&mut self.interaction.handlers, UiEvent::bare(UiEventKind::Back));
        self.interaction.queue.push(event.clone());
        handlers.due.extend(handlers.back.clone().map(|handler| (handler, event)));
        handlers.back.is_some()
    }

    /// Returns whether there were any.
    #[inline]
    pub(in crate::ui) fn run_due_handlers(&mut self) -> bool {
        /// Handlers that set each other off would never end.
        const MOST_CALLS: usize = 100_000;
        let handlers = &mut self.interaction.handlers;
        if handlers.due.is_empty() || std::mem::replace(&mut handlers.is_running, true) {
            return false;
        }
        let Running(ui) = &mut Running(self);
        for _ in 0..MOST_CALLS {
            let Some((handler, event)) = ui.interaction.handlers.due.pop_front() else { break };
            if ui.is_current(&event) {
                ui.run(&handler, &event);
            }
        }
        true
    }

    fn run(&mut self, handler: &Handler, event: &UiEvent) {
        match handler.try_lock() {
            Ok(mut handler) => handler(self, event),
            // It once panicked, and the host carried on.
            Err(TryLockError::Poisoned(handler)) => handler.into_inner()(self, event),
            // A handler that fires itself is already locked, and does not recurse.
            Err(TryLockError::WouldBlock) => {}
        }
    }
}

/// Ends a run of handlers, even one that a panic cuts short.
struct Running<'a>(&'a mut Ui);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.interaction.handlers.is_running = false;
    }
}
