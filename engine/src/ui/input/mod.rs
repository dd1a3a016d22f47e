//! From what the player does to what happens to elements.

mod focus;
mod handlers;
mod navigation;
mod pointer;
mod reach;

pub(super) use reach::Reach;
use smol_str::SmolStr;

use super::Ui;
use crate::tree::Slot;
use crate::{Input, Phase, PointerId};

#[derive(Default)]
pub(super) struct Interaction {
    pub handlers: handlers::Handlers,
    contacts: Vec<pointer::Contact>,
    /// From [`Ui::hold`].
    held_name: Option<SmolStr>,
    hover: pointer::Hover,
    pub focus: focus::Focus,
}

impl Ui {
    /// Handles `input` at once, running any handlers, and returns whether the UI took it.
    ///
    /// A press that begins on an element is the UI's until it ends, and one that begins elsewhere never is. A modal
    /// screen takes every press. A key is the UI's if it worked a button or moved focus.
    pub fn input(&mut self, input: Input) -> bool {
        match input {
            Input::Pointer { id, phase, position } => {
                if id == PointerId::Mouse {
                    self.move_mouse((!matches!(phase, Phase::Leave | Phase::Cancel)).then_some(position));
                }
                self.pointer(id, phase, position)
            }
            Input::MouseButton { is_down: true, .. } | Input::Wheel(_) => self.is_mouse_over_ui(),
            Input::Key(key) => key.navigation().is_some_and(|navigation| self.navigate(navigation)),
            Input::Navigate(navigation) => self.navigate(navigation),
            Input::FocusLost => {
                self.cancel_presses();
                false
            }
            Input::MouseButton { is_down: false, .. } | Input::Text(_) => false,
        }
    }

    /// For an element that is about to go.
    pub(super) fn end_interaction(&mut self, slot: Slot) {
        self.release_presses_on(slot);
        self.forget_hover(slot);
        self.forget_focus(slot);
    }
}
