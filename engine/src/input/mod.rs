//! What the player does, as plain values for [`Ui::input`](crate::Ui::input), and the cursor and text input that the UI asks for.

// Inside the crate, this module holds the state of pointers, hover and focus. `InputQuery` only reads it. `InputPass` changes
// it and emits events, but calls no widget or listener.

mod actions;
mod control;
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

pub use actions::ActionState;
pub(crate) use actions::{Held, Source, Taker};
pub(crate) use control::Control;
pub use hudlight_core::input::{
    Cursor, Input, InputDevice, KeyEvent, KeyState, MAX_PLAYERS, Modifiers, Navigation, PadAxis, PadButton, PadEvent,
    Phase, PointerId, TextInput,
};
pub(crate) use press::{Gesture, slop};
pub(crate) use scope::InputScope;

#[derive(Default)]
pub(crate) struct Interaction {
    presses: press::Presses,
    hover: hover::Hover,
    interest: hover::Interest,
    /// That of the player whose turn it is.
    focus: focus::Focus,
    /// Whose input is being handled. Between inputs it is the first player.
    player: u8,
    /// The focus of each other player, with their number.
    others: Vec<(u8, focus::Focus)>,
    /// The player who began the grab.
    grabber: u8,
    pub actions: actions::Actions,
    /// The element whose text the player is in.
    editing: Option<Slot>,
    grab: Option<(Slot, Grab)>,
    transitions: states::Transitions,
    /// How much of the view's bottom a soft keyboard covers, in CSS px.
    pub keyboard_height: f32,
    pub modifiers: Modifiers,
    /// The tilt of each pad's left and right stick.
    pub sticks: rustc_hash::FxHashMap<u32, [glam::Vec2; 2]>,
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

    /// What each player has focused.
    pub fn all_focused(&self) -> impl Iterator<Item = Slot> {
        self.focus.current.into_iter().chain(self.others.iter().filter_map(|(_, focus)| focus.current))
    }

    /// Whether another player has it focused, and the one whose turn it is does not.
    pub fn is_anothers(&self, slot: Slot) -> bool {
        self.focus.current != Some(slot) && self.all_focused().any(|focused| focused == slot)
    }

    /// Whether keys, a pad or the game put focus where it is, and not a press.
    pub fn is_focused_for_keys(&self) -> bool {
        self.focus.current.is_some() && !self.focus.is_from_press
    }

    pub fn player(&self) -> u8 {
        self.player
    }

    #[inline]
    pub fn player_count(&self) -> u8 {
        self.others.len() as u8 + 1
    }

    /// Makes it the turn of `player`, if there is one with that number. Returns whose it was.
    #[inline]
    pub fn switch_player(&mut self, player: u8) -> u8 {
        let before = self.player;
        if let Some((number, focus)) = self.others.iter_mut().find(|(number, _)| *number == player) {
            std::mem::swap(number, &mut self.player);
            std::mem::swap(focus, &mut self.focus);
        }
        before
    }

    pub fn editing(&self) -> Option<Slot> {
        self.editing
    }

    pub fn grab(&self) -> Option<(Slot, Grab)> {
        self.grab
    }

    /// The grab, unless another player began it.
    pub fn own_grab(&self) -> Option<(Slot, Grab)> {
        self.grab.filter(|_| self.grabber == self.player)
    }

    /// The widget that is being carried by keys or a gamepad, and so confines focus.
    pub fn carried(&self) -> Option<Slot> {
        self.own_grab().filter(|(_, grab)| grab.confines_focus).map(|(owner, _)| owner)
    }

    /// The elements that have focus, hold the grab, or have a pointer captured.
    pub fn in_use(&self) -> impl Iterator<Item = Slot> {
        self.all_focused().chain(self.grab.map(|(owner, _)| owner)).chain(self.presses.captors())
    }

    /// For a new scene.
    pub fn clear_focus_history(&mut self) {
        self.focus.clear_history();
        self.others.iter_mut().for_each(|(_, focus)| focus.clear_history());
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

    /// Runs `act` in the turn of each player.
    #[inline]
    pub fn for_each_player(&mut self, mut act: impl FnMut(&mut Self)) {
        let before = self.interaction.player;
        for player in 0..self.interaction.player_count() {
            self.interaction.switch_player(player);
            act(self);
        }
        self.interaction.switch_player(before);
    }

    pub fn set_player_count(&mut self, count: u8) {
        if count == self.interaction.player_count() {
            return;
        }
        let before = self.interaction.player;
        self.for_each_player(|pass| {
            if pass.interaction.player >= count {
                pass.blur();
            }
        });
        self.interaction.switch_player(0);
        self.interaction.others.retain(|(player, _)| *player < count);
        let joining = self.interaction.player_count()..count;
        self.interaction.others.extend(joining.map(|player| (player, focus::Focus::of_pad())));
        self.interaction.switch_player(before);
        self.tree.invalidate_input_scope();
    }

    /// Returns false if another widget holds the grab.
    pub fn set_grab(&mut self, owner: Slot, grab: Option<Grab>) -> bool {
        if self.interaction.grab.is_some_and(|(other, _)| other != owner) {
            return false;
        }
        self.interaction.grabber = self.interaction.player;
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
        let is_unusable = |pass: &Self, slot| !pass.is_staying(slot) || pass.tree.is_disabled(slot);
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
        self.for_each_player(|pass| pass.forget_focus(slot));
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
