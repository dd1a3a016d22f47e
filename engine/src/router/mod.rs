//! The input pass: takes each input to listeners, then to widgets, and last to what the engine does by default.
//!
//! A listener can do anything to the UI, so what is needed after one has run is held as an entity, and looked up again.

mod access;
mod actions;
mod keyboard;
mod pointer;
mod scroll;

use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::{Input, InputDevice, Modifiers, Phase, PointerId};
use legion::Entity;

use crate::document::Document;
use crate::events::{Audience, PointerAt, describe, set_target};
use crate::tree::Slot;

/// Holds a document, and the game's listeners for it.
pub(crate) trait Host {
    fn document(&mut self) -> &mut Document;

    /// Runs the listeners for `event`, after those for any events that were waiting.
    fn run_listeners(&mut self, event: &mut UiEvent);
}

pub(crate) struct Router<'a>(pub &'a mut dyn Host);

impl Router<'_> {
    fn document(&mut self) -> &mut Document {
        self.0.document()
    }

    fn slot(&mut self, entity: Option<Entity>) -> Option<Slot> {
        self.document().tree.slot(entity?)
    }

    fn grab_owner(&mut self) -> Option<Entity> {
        let Document { tree, interaction, .. } = self.document();
        tree.entity(interaction.grab()?.0)
    }

    /// Returns whether the UI took it.
    pub fn route(&mut self, input: Input) -> bool {
        profiling::scope!("input");
        let document = self.document();
        match input {
            Input::Pointer { id: PointerId::Touch(_), phase: Phase::Down, .. } => {
                document.note_device(InputDevice::Touch)
            }
            // A phone's soft keyboard sends keys too.
            Input::Key(_) if document.interaction.editing().is_some() => {}
            Input::Pointer { phase: Phase::Down, .. } | Input::Key(_) => document.note_device(InputDevice::Keyboard),
            _ => {}
        }
        // A setting that has just changed may decide what the input does.
        document.sync_widgets();
        let is_taken = match input {
            Input::Pad { pad, event } => self.pad(pad, event),
            _ if document.interaction.actions.is_in_use() => self.route_with_actions(input),
            _ => self.route_to_ui(input, true),
        };
        self.document().sync_widgets();
        is_taken
    }

    /// Unless it `navigates`, a key does not move focus or work what has that.
    fn route_to_ui(&mut self, input: Input, navigates: bool) -> bool {
        match input {
            Input::Pointer { id, phase, position } => self.pointer(id, phase, position),
            Input::MouseButton { button, is_down } => self.mouse_button(button, is_down),
            Input::Wheel(by) => self.wheel(by),
            Input::Key(key) => self.key(key, navigates),
            Input::Text(text) => self.text(UiEventKind::TextInput, text, None),
            Input::Composition { text, caret } => self.text(UiEventKind::Composition, text, caret),
            Input::Selection { anchor, caret } => self.select(anchor, caret),
            Input::Navigate(navigation) => self.navigate(navigation),
            Input::Modifiers(modifiers) => {
                self.document().interaction.modifiers = modifiers;
                false
            }
            Input::FocusLost => {
                self.lose_window_focus();
                false
            }
            _ => false,
        }
    }

    fn lose_window_focus(&mut self) {
        self.cancel_all_pointers();
        self.release_all(|_| true);
        let document = self.document();
        document.input_pass().end_press(None);
        document.tree.close_menu();
        document.interaction.modifiers = Modifiers::empty();
        if let Some(slot) = document.interaction.editing() {
            document.events.announce(&document.tree, &document.layout, UiEventKind::WindowBlurred, slot, None);
        }
    }

    /// An event that begins at `origin`, or at nothing.
    fn event(&mut self, kind: UiEventKind, origin: Option<Slot>, pointer: Option<PointerAt>) -> UiEvent {
        let Document { tree, layout, interaction, .. } = self.document();
        let mut event = origin.map_or_else(|| UiEvent::new(kind), |slot| describe(tree, layout, kind, slot, pointer));
        event.modifiers = interaction.modifiers;
        if let Some((id, position)) = pointer {
            event.pointer = Some(id);
            event.position = position;
            event.click_count = interaction.press(id).map_or(0, |press| press.click_count);
            event.is_captured = interaction.captor(id).is_some();
        }
        event
    }

    /// Takes an event to listeners, widgets and handlers. Returns whether a listener or a widget prevented it.
    ///
    /// Listeners see it at `target` if there is one, and the widgets of `first` have it before those at its origin.
    fn dispatch(&mut self, mut event: UiEvent, target: Option<Entity>, first: &[Option<Entity>]) -> bool {
        let is_prevented =
            self.dispatch_to_listeners(&event, target) || self.dispatch_to_widgets(&mut event, first, None);
        self.post_to_handlers(event);
        is_prevented
    }

    /// Returns whether one prevented it.
    fn dispatch_to_listeners(&mut self, event: &UiEvent, target: Option<Entity>) -> bool {
        // What a press began on may have gone since, and left the element that it was in.
        let target = self.slot(target).or(self.slot(event.part));
        let Document { tree, events, .. } = self.document();
        let target = target.map(|slot| tree.shadow_host(slot));
        if !events.subscriptions.is_listened_to(tree, target, event.kind) {
            return false;
        }
        let mut event = event.clone();
        if let Some(target) = target {
            set_target(tree, &mut event, target);
        }
        self.document().add_item_and_player(&mut event);
        self.0.run_listeners(&mut event);
        self.document().lay_out();
        self.capture_if_asked(&event);
        event.default_prevented()
    }

    /// Returns whether one prevented it. The widgets of `except` have had it already.
    fn dispatch_to_widgets(&mut self, event: &mut UiEvent, first: &[Option<Entity>], except: Option<Entity>) -> bool {
        self.document().sync_widgets();
        let first: smallvec::SmallVec<[_; 4]> = first.iter().map(|entity| self.slot(*entity)).collect();
        self.document().deliver(event, &first, except);
        self.capture_if_asked(event);
        self.document().sync_widgets();
        event.default_prevented()
    }

    /// Handlers hear of an event after it has had its effect, with the value that it led to.
    fn post_to_handlers(&mut self, mut event: UiEvent) {
        let Some(origin) = self.slot(event.part) else { return };
        let Document { tree, layout, .. } = self.document();
        set_target(tree, &mut event, origin);
        crate::events::set_current_target(tree, layout, &mut event, origin);
        event.requests = Default::default();
        let audience = Audience { listeners: false, ..Audience::of(tree, origin, event.kind) };
        self.document().post(&mut event, audience);
    }

    fn capture_if_asked(&mut self, event: &UiEvent) {
        if let Some((id, captor)) = event.pointer.zip(self.slot(event.requests.capture)) {
            self.document().input_pass().set_capture(id, Some(captor));
        }
    }

    /// Clicks `element`, unless it is disabled.
    fn click(&mut self, element: Slot, target: Option<Entity>, pointer: Option<PointerAt>, click_count: u8) {
        if self.document().tree.is_disabled(element) {
            return;
        }
        let mut event = self.event(UiEventKind::Clicked, Some(element), pointer);
        event.click_count = click_count;
        let mut double = (click_count == 2).then(|| event.clone());
        if !self.dispatch_to_listeners(&event, target) {
            self.dispatch_to_widgets(&mut event, &[], None);
        }
        self.document().sync_widgets();
        if !event.requests.stops_immediately {
            self.post_to_handlers(event);
        }
        if let Some(mut double) = double.take() {
            double.kind = UiEventKind::DoubleClick;
            self.dispatch(double, target, &[]);
        }
    }

    /// Returns whether the game has a listener or a handler for it, or a widget prevented it.
    fn context_menu(&mut self, origin: Option<Slot>, target: Option<Entity>, pointer: Option<PointerAt>) -> bool {
        let mut event = self.event(UiEventKind::ContextMenu, origin, pointer);
        event.button = if pointer.is_some_and(|(id, _)| id == PointerId::Mouse) { 2 } else { 0 };
        let listened_at = self.slot(target).or(origin);
        let Document { tree, events, .. } = self.document();
        let is_wanted = events.subscriptions.is_listened_to(tree, listened_at, event.kind)
            || events.subscriptions.of_name(&event.name).has(event.kind);
        self.dispatch(event, target, &[]) || is_wanted
    }
}
