//! From what the player does to what happens to elements.

mod event_queue;
mod focus;
mod gesture;
mod handlers;
mod hover;
mod navigation;
mod occlusion;
mod pointer;
mod reach;

pub(super) use reach::Reach;
use smol_str::SmolStr;

use super::Ui;
use crate::tree::Slot;
use crate::{Input, KeyEvent, KeyState, Modifiers, Navigation, Phase, PointerId};

#[derive(Default)]
pub(super) struct Interaction {
    pub handlers: handlers::Handlers,
    queue: event_queue::EventQueue,
    contacts: Vec<pointer::Contact>,
    /// From [`Ui::hold`].
    held_name: Option<SmolStr>,
    pub hover: hover::Hover,
    pub focus: focus::Focus,
    pub is_shift_held: bool,
}

impl Interaction {
    pub fn is_pressing(&self) -> bool {
        !self.contacts.is_empty()
    }
}

impl Ui {
    /// Handles `input` at once, running any handlers, and returns whether the UI took it.
    ///
    /// A press that begins on an element is the UI's until it ends, and one that begins elsewhere never is. A modal
    /// screen takes every press. A key is the UI's if it worked a control, moved focus or was typed in a field.
    pub fn input(&mut self, input: Input) -> bool {
        let is_taken = match input {
            Input::Pointer { id, phase, position } => {
                if id == PointerId::Mouse {
                    self.move_mouse((!matches!(phase, Phase::Leave | Phase::Cancel)).then_some(position));
                }
                self.pointer(id, phase, position)
            }
            Input::MouseButton { is_down, .. } => is_down && self.is_mouse_over_ui(),
            Input::Wheel(by) => self.wheel(by),
            Input::Key(key) => self.key(&key),
            Input::Text(text) => {
                self.lay_out();
                self.type_ahead(&text).or_else(|| self.type_text(&text, None)).is_some()
            }
            Input::Composition { text, caret } => self.compose(text, caret).is_some(),
            Input::Navigate(navigation) => self.navigate(navigation),
            Input::FocusLost => {
                self.cancel_presses();
                self.close_dropdown();
                self.finish_composition();
                self.interaction.is_shift_held = false;
                false
            }
        };
        self.run_due_handlers();
        is_taken
    }

    fn key(&mut self, key: &KeyEvent) -> bool {
        self.interaction.is_shift_held = if key.key == "Shift" {
            key.state != KeyState::Up
        } else {
            self.interaction.is_shift_held && key.modifiers.contains(Modifiers::SHIFT)
        };
        self.text_key(key).unwrap_or_else(|| {
            let navigation = key.navigation();
            navigation.is_some_and(|navigation| {
                self.navigate(navigation)
                    || (navigation == Navigation::Back && self.leave_text())
                    // As in a browser, Shift+Enter clicks what it cannot pick up.
                    || (navigation == Navigation::Grab && self.navigate(Navigation::Activate))
            })
        })
    }

    /// With nothing else to go back from, Escape gives the keys back to the game.
    fn leave_text(&mut self) -> bool {
        let was_in_text = self.widgets.editor.is_some();
        if was_in_text {
            self.set_focus(None);
            self.edit_text_of(None);
        }
        was_in_text
    }

    /// For an element that is about to go.
    pub(super) fn end_interaction(&mut self, slot: Slot) {
        self.release_presses_on(slot);
        self.forget_hover(slot);
        self.forget_focus(slot);
    }
}
