//! What goes in from the player, and what comes out to the game: plain values.

use glam::Vec2;
use legion::Entity;
use smol_str::SmolStr;

/// Something that the player did. Positions are in CSS px, from the view's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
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
}

/// Something that happened to an element.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UiEvent {
    /// What.
    pub kind: UiEventKind,
    /// The element's name.
    pub name: SmolStr,
    /// The element. `None` only when [`Ui::fire`](crate::Ui::fire) named no button.
    pub entity: Option<Entity>,
    /// `None` when it came from [`Ui::fire`](crate::Ui::fire).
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
}
