//! What the player does, as plain values for [`Ui::input`](crate::Ui::input), and the cursor and text input that the UI asks for.

// Inside the crate, this module holds the state of pointers, hover and focus. `InputQuery` only reads it. `InputPass` changes
// it and emits events, but calls no widget or listener.

mod focus;
mod hit;
mod hover;
mod navigation;
mod occlusion;
mod press;
mod scope;
mod soft_keyboard;
mod states;

use std::sync::Arc;
use std::time::Duration;

use hudlight_core::event::UiEventKind;
use hudlight_core::widget::Grab;

use crate::events::{Events, PointerAt, Subscriptions, describe};
use crate::images::Images;
use crate::layout::Layout;
use crate::scroll::Scrolling;
use crate::space::Space;
use crate::text::FontBook;
use crate::tree::{Slot, Tree};
use crate::world::WorldQuery;

pub use hudlight_core::input::{Cursor, Input, KeyEvent, KeyState, Modifiers, Navigation, Phase, PointerId, TextInput};
pub(crate) use press::{Gesture, slop};
pub(crate) use scope::InputScope;

#[derive(Default)]
pub(crate) struct Interaction {
    presses: press::Presses,
    hover: hover::Hover,
    interest: hover::Interest,
    focus: focus::Focus,
    /// The element whose text the player is in.
    editing: Option<Slot>,
    grab: Option<(Slot, Grab)>,
    transitions: states::Transitions,
    /// How much of the view's bottom a soft keyboard covers, in CSS px.
    pub keyboard_height: f32,
    pub modifiers: Modifiers,
    pub clipboard: Clipboard,
}

#[derive(Default)]
pub(crate) struct Clipboard {
    pub text: String,
    /// Whether the host has yet to be told that the player copied it.
    pub is_new: bool,
}

impl Interaction {
    pub fn focused(&self) -> Option<Slot> {
        self.focus.current
    }

    pub fn editing(&self) -> Option<Slot> {
        self.editing
    }

    pub fn grab(&self) -> Option<(Slot, Grab)> {
        self.grab
    }

    /// The widget that is being carried by keys or a gamepad, and so confines focus.
    pub fn carried(&self) -> Option<Slot> {
        self.grab.filter(|(_, grab)| grab.confines_focus).map(|(owner, _)| owner)
    }

    /// The elements that have focus, hold the grab, or have a pointer captured.
    pub fn in_use(&self) -> impl Iterator<Item = Slot> {
        self.focus.current.into_iter().chain(self.grab.map(|(owner, _)| owner)).chain(self.presses.captors())
    }

    /// For a new scene.
    pub fn clear_focus_history(&mut self) {
        self.focus.clear_history();
    }
}

/// Answers where a pointer or focus would go. Layout and its hit index must be up to date.
#[derive(Clone, Copy)]
pub(crate) struct InputQuery<'a> {
    pub tree: &'a Tree,
    pub layout: &'a Layout,
    pub world: WorldQuery<'a>,
    pub scrolling: &'a Scrolling,
    pub subscriptions: &'a Subscriptions,
    pub interaction: &'a Interaction,
}

/// What a change of press, hover or focus may touch.
pub(crate) struct InputPass<'a> {
    pub interaction: &'a mut Interaction,
    pub events: &'a mut Events,
    pub tree: &'a mut Tree,
    pub layout: &'a mut Layout,
    pub scrolling: &'a mut Scrolling,
    pub space: &'a Space,
    pub images: &'a Images,
    pub fonts: &'a Arc<FontBook>,
    pub clock: Duration,
}

impl InputPass<'_> {
    fn query(&self) -> InputQuery<'_> {
        let (tree, layout) = (&*self.tree, &*self.layout);
        let world =
            WorldQuery { tree, layout, space: self.space, images: self.images, fonts: self.fonts, clock: self.clock };
        let (scrolling, subscriptions, interaction) =
            (&*self.scrolling, &self.events.subscriptions, &*self.interaction);
        InputQuery { tree, layout, world, scrolling, subscriptions, interaction }
    }

    fn announce(&mut self, kind: UiEventKind, slot: Slot, pointer: Option<PointerAt>) {
        let mut event = describe(self.tree, self.layout, kind, slot, pointer);
        event.click_count = pointer.and_then(|(id, _)| self.interaction.press(id)).map_or(0, |press| press.click_count);
        self.events.emit(self.tree, slot, event);
    }

    /// Returns false if another widget holds the grab.
    pub fn set_grab(&mut self, owner: Slot, grab: Option<Grab>) -> bool {
        if self.interaction.grab.is_some_and(|(other, _)| other != owner) {
            return false;
        }
        self.interaction.grab = grab.map(|grab| (owner, grab));
        self.tree.invalidate_input_scope();
        for hovered in self.interaction.hovered() {
            self.tree.invalidate_states(hovered);
        }
        true
    }

    /// After layout: ends the editing, the grab and the captures of elements that have been hidden or disabled.
    #[inline]
    pub fn release_unusable(&mut self) {
        let is_unusable = |pass: &Self, slot| !pass.layout.is_shown(pass.tree, slot) || pass.tree.is_disabled(slot);
        if self.interaction.editing.is_some_and(|slot| is_unusable(self, slot) || !self.selects_text(slot)) {
            self.set_editing(None, None);
        }
        if let Some((owner, _)) = self.interaction.grab.filter(|(owner, _)| is_unusable(self, *owner)) {
            self.set_grab(owner, None);
            self.announce(UiEventKind::GrabLost, owner, None);
        }
        // An entity with no box can capture too, for the elements under it.
        loop {
            let lost = self
                .interaction
                .presses
                .captors()
                .find(|slot| self.tree.links()[*slot].is_node && is_unusable(self, *slot));
            let Some(captor) = lost else { break };
            self.cancel_capture_of(captor);
        }
    }

    /// For an element that is about to go.
    #[inline]
    pub fn forget(&mut self, slot: Slot) {
        self.forget_presses(slot);
        self.forget_hover(slot);
        self.interaction.editing.take_if(|editing| *editing == slot);
        self.forget_focus(slot);
        self.release_grab(slot);
        self.interaction.transitions.forget(slot);
    }

    /// Ends the grab, if `owner` holds it.
    #[inline]
    pub fn release_grab(&mut self, owner: Slot) {
        if self.interaction.grab.is_some_and(|(holder, _)| holder == owner) {
            self.set_grab(owner, None);
        }
    }
}
