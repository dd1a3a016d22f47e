//! What goes in from the player, and what comes out to the game: plain values.

mod key;

use glam::Vec2;
pub use key::{KeyEvent, KeyState, Modifiers};
use legion::Entity;
use smol_str::SmolStr;

/// Something that the player did. Positions are in CSS px, from the view's top left corner.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A mouse or a finger.
    Pointer {
        /// Which.
        id: PointerId,
        /// What it did.
        phase: Phase,
        /// Where.
        position: Vec2,
    },
    /// A mouse button other than the main one. It presses nothing, but is the UI's while the mouse is over a button.
    MouseButton {
        /// 1 for the middle and 2 for the right, as in a browser.
        button: u8,
        /// Whether it went down.
        is_down: bool,
    },
    /// The wheel, rightward and downward. It too is the UI's over a button.
    Wheel(Vec2),
    /// A key. Tab, the arrows, Enter, Space and Escape navigate.
    Key(KeyEvent),
    /// What was typed.
    Text(SmolStr),
    /// From a gamepad, or anything else that is not a keyboard.
    Navigate(Navigation),
    /// The window lost focus. Every press ends, without a click.
    FocusLost,
}

impl Input {
    /// From the mouse.
    pub fn mouse(phase: Phase, position: impl Into<Vec2>) -> Self {
        Self::Pointer { id: PointerId::Mouse, phase, position: position.into() }
    }

    /// From a finger.
    pub fn touch(finger: u64, phase: Phase, position: impl Into<Vec2>) -> Self {
        Self::Pointer { id: PointerId::Touch(finger), phase, position: position.into() }
    }
}

/// Tells pointers apart. Each holds and clicks on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PointerId {
    /// The mouse.
    Mouse,
    /// A finger, by any number that stays the same from down to up.
    Touch(u64),
}

/// What a pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It moved.
    Move,
    /// A finger touched, or the main mouse button went down.
    Down,
    /// That was let go.
    Up,
    /// The system took the pointer away. Its press ends, without a click.
    Cancel,
    /// The mouse left the window. A press goes on until it is let go.
    Leave,
}

/// Works the UI without a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Navigation {
    /// Focuses the next button in scene order.
    Next,
    /// Focuses the one before.
    Previous,
    /// Focuses the nearest button above.
    Up,
    /// Focuses the nearest button below.
    Down,
    /// Focuses the nearest button to the left.
    Left,
    /// Focuses the nearest button to the right.
    Right,
    /// Clicks the focused button.
    Activate,
    /// Holds the focused button down.
    Press,
    /// Lets go of it, which clicks it if it still has focus.
    Release,
    /// Leaves a menu: see [`Ui::on_back`](crate::Ui::on_back).
    Back,
}

/// The shape that the mouse cursor should have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// The game's own.
    #[default]
    Default,
    /// A pointing hand.
    Pointer,
}

/// Something that happened to an element.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UiEvent {
    /// What.
    pub kind: UiEventKind,
    /// The element's name.
    pub name: SmolStr,
    /// The element. `None` for the back action, and when [`Ui::fire`](crate::Ui::fire) named no button.
    pub entity: Option<Entity>,
    /// `None` when no pointer caused it. It is then placed in the middle of the element.
    pub pointer: Option<PointerId>,
    /// Where in the view, in CSS px.
    pub position: Vec2,
    /// Where in the element's own box, from (0, 0) at its top left to (1, 1).
    pub local: Vec2,
}

/// The kinds of [`UiEvent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UiEventKind {
    /// A pointer went down on it.
    Pressed,
    /// That pointer was let go or cancelled, wherever it was. It comes before any click.
    Released,
    /// That pointer was let go over it.
    Clicked,
    /// The mouse came over it.
    Entered,
    /// The mouse is no longer over it.
    Left,
    /// It gained focus.
    Focused,
    /// It lost focus.
    Blurred,
    /// The back action, when no button was there to take it. It has no element.
    Back,
}
