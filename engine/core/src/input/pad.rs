//! Gamepads.

use super::Navigation;

crate::keyword! {
    /// A gamepad's button, by its place on the pad.
    PadButton {
        South = "south",
        East = "east",
        West = "west",
        North = "north",
        LeftBumper = "left-bumper",
        RightBumper = "right-bumper",
        /// For a pad whose triggers are only on or off. Others have a [`PadAxis`].
        LeftTrigger = "left-trigger",
        RightTrigger = "right-trigger",
        Select = "select",
        Start = "start",
        /// The left stick, pressed in.
        LeftStick = "left-stick",
        RightStick = "right-stick",
        DpadUp = "dpad-up",
        DpadDown = "dpad-down",
        DpadLeft = "dpad-left",
        DpadRight = "dpad-right",
    }
}

impl PadButton {
    /// What pressing the button means to a menu.
    pub fn navigation(self) -> Option<Navigation> {
        Some(match self {
            Self::South => Navigation::Press,
            Self::East => Navigation::Back,
            Self::West => Navigation::Grab,
            Self::North => Navigation::ContextMenu,
            Self::LeftBumper => Navigation::PreviousTab,
            Self::RightBumper => Navigation::NextTab,
            Self::LeftTrigger => Navigation::PageUp,
            Self::RightTrigger => Navigation::PageDown,
            Self::DpadUp => Navigation::Up,
            Self::DpadDown => Navigation::Down,
            Self::DpadLeft => Navigation::Left,
            Self::DpadRight => Navigation::Right,
            Self::Select | Self::Start | Self::LeftStick | Self::RightStick => return None,
        })
    }
}

crate::keyword! {
    /// A stick's tilt rightward or downward, from -1 to 1, or how far a trigger is pulled, from 0 to 1.
    PadAxis {
        LeftX = "left-x",
        LeftY = "left-y",
        RightX = "right-x",
        RightY = "right-y",
        LeftTrigger = "left-trigger",
        RightTrigger = "right-trigger",
    }
}

/// The state of a part of a gamepad. It may be the same as before.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PadEvent {
    /// Whether a button is down.
    Button(PadButton, bool),
    /// Where a stick or a trigger is.
    Axis(PadAxis, f32),
    /// The pad has gone, and holds nothing any more.
    Disconnected,
}

crate::keyword! {
    /// What a player is playing with.
    #[derive(Default)]
    InputDevice {
        /// The keyboard and the mouse.
        #[default]
        Keyboard = "keyboard",
        Touch = "touch",
        Gamepad = "gamepad",
    }
}
