//! What the player does, as plain values.

mod key;
mod pad;

use glam::Vec2;
pub use key::{KeyEvent, KeyState, Modifiers};
pub use pad::{InputDevice, PadAxis, PadButton, PadEvent};
use smol_str::SmolStr;

use crate::geometry::Rect;

/// How many people can play on one screen, each with a focus of their own.
pub const MAX_PLAYERS: usize = 8;

/// Something that the player did. Positions are in CSS px, from the view's top left corner.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A mouse or a finger.
    Pointer {
        /// The mouse or the finger that did it.
        id: PointerId,
        /// What the pointer did.
        phase: Phase,
        /// Where the pointer is, in CSS px from the view's top left corner.
        position: Vec2,
    },
    /// A mouse button other than the main one, where the mouse last was. It presses no control, but it reaches listeners,
    /// and the right one asks for a context menu.
    MouseButton {
        /// 1 for the middle and 2 for the right, as in a browser.
        button: u8,
        /// Whether the button went down, and not up.
        is_down: bool,
    },
    /// The wheel, rightward and downward. It scrolls what is under the mouse, and is the UI's over anything that takes presses.
    Wheel(Vec2),
    /// A key. Tab, the arrows, Enter, Space and Escape navigate.
    Key(KeyEvent),
    /// The modifier keys that are held from now on, for pointer events to carry. A modifier's own [`Key`](Self::Key) does so too.
    Modifiers(Modifiers),
    /// What was typed.
    Text(SmolStr),
    /// What an input method has so far, in place of what it had. It ends with an empty one, or with the [`Text`](Self::Text).
    Composition {
        /// The unfinished text, which is shown at the caret, underlined.
        text: SmolStr,
        /// Where the caret is in `text`, in bytes.
        caret: Option<usize>,
    },
    /// An input method moved the caret, or selected what its next [`Text`](Self::Text) replaces. Both ends are in bytes of
    /// the field's text, without any composition.
    Selection {
        /// The end that stays as the selection grows.
        anchor: usize,
        /// The end that has the caret.
        caret: usize,
    },
    /// A gamepad. It navigates, and works the game's actions.
    Pad {
        /// Any number that stays the same while the pad is connected.
        pad: u32,
        /// What it did.
        event: PadEvent,
    },
    /// A menu command from anything else, such as a remote control.
    Navigate(Navigation),
    /// The window lost focus. Every press ends, without a click.
    FocusLost,
}

impl Input {
    /// An input from the mouse.
    pub fn mouse(phase: Phase, position: impl Into<Vec2>) -> Self {
        Self::Pointer { id: PointerId::Mouse, phase, position: position.into() }
    }

    /// An input from a finger.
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
    /// The pointer moved.
    Move,
    /// A finger touched, or the main mouse button went down.
    Down,
    /// The finger lifted, or the main mouse button was let go.
    Up,
    /// The system took the pointer away. Its press ends, without a click.
    Cancel,
    /// The mouse left the window. A press goes on until it is let go.
    Leave,
}

/// Works the UI without a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Navigation {
    /// Focuses the next control in scene order.
    Next,
    /// Focuses the previous control in scene order.
    Previous,
    /// Focuses the nearest control above.
    Up,
    /// Focuses the nearest control below.
    Down,
    /// Focuses the nearest control to the left.
    Left,
    /// Focuses the nearest control to the right.
    Right,
    /// Clicks the focused control.
    Activate,
    /// Holds the focused control down.
    Press,
    /// Lets go of the control that [`Press`](Self::Press) held down, which clicks it if it still has focus.
    Release,
    /// Picks the focused element up, or drops what is carried.
    Grab,
    /// Scrolls back by a view's height.
    PageUp,
    /// Scrolls on by a view's height.
    PageDown,
    /// Goes to the start of a slider or a scroll view.
    Start,
    /// Goes to the end of a slider or a scroll view.
    End,
    /// Leaves a menu: see `Ui::on_back`.
    Back,
    /// Asks for the context menu of the focused control.
    ContextMenu,
    /// Selects the next tab of the tabs nearest to focus. With none in reach, it is [`Next`](Self::Next).
    NextTab,
    /// Selects the previous tab, or else is [`Previous`](Self::Previous).
    PreviousTab,
}

impl Navigation {
    /// The unit vector of up, down, left or right, and `None` for the other commands. y runs down.
    pub fn direction(self) -> Option<Vec2> {
        match self {
            Self::Up => Some(Vec2::NEG_Y),
            Self::Down => Some(Vec2::Y),
            Self::Left => Some(Vec2::NEG_X),
            Self::Right => Some(Vec2::X),
            _ => None,
        }
    }
}

/// The shape that the mouse cursor should have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Cursor {
    /// Whatever cursor the game shows by itself.
    #[default]
    Default,
    /// A pointing hand.
    Pointer,
    /// An I-beam.
    Text,
    /// An open hand.
    Grab,
    /// A closed hand.
    Grabbing,
    /// Arrows to the left and right.
    EwResize,
    /// Arrows up and down.
    NsResize,
    /// Arrows to the top left and the bottom right.
    NwseResize,
    /// Arrows to the top right and the bottom left.
    NeswResize,
}

/// What an input method or a soft keyboard needs to know of the focused text field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextInput {
    /// The caret's box in the view, in CSS px.
    pub caret: Rect,
    /// Whether what is typed is a secret.
    pub is_password: bool,
    /// Whether Enter starts a line.
    pub is_multiline: bool,
}

impl TextInput {
    /// Describes a text field that has focus.
    pub fn new(caret: Rect, is_password: bool, is_multiline: bool) -> Self {
        Self { caret, is_password, is_multiline }
    }
}
