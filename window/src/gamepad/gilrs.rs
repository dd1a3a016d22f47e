//! Pads on Windows and macOS.

use std::time::Duration;

use gilrs::{Axis, Button, EventType, Gilrs};

use super::{PadButton, PadEvent};

pub struct Reader(Gilrs);

impl Reader {
    pub fn open() -> Option<Self> {
        Gilrs::new().ok().map(Self)
    }

    /// Waits for an event. `None` if the time ran out, or the event is of no use to a menu.
    pub fn next(&mut self, timeout: Option<Duration>) -> Option<(usize, PadEvent)> {
        let gilrs::Event { id, event, .. } = self.0.next_event_blocking(timeout)?;
        let event = match event {
            EventType::ButtonPressed(button, _) => PadEvent::Button(button_of(button)?, true),
            EventType::ButtonReleased(button, _) => PadEvent::Button(button_of(button)?, false),
            EventType::AxisChanged(Axis::LeftStickX, tilt, _) => PadEvent::StickX(tilt),
            EventType::AxisChanged(Axis::LeftStickY, tilt, _) => PadEvent::StickY(tilt),
            EventType::Disconnected => PadEvent::Disconnected,
            _ => return None,
        };
        Some((id.into(), event))
    }
}

fn button_of(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::DPadUp => PadButton::DpadUp,
        Button::DPadDown => PadButton::DpadDown,
        Button::DPadLeft => PadButton::DpadLeft,
        Button::DPadRight => PadButton::DpadRight,
        _ => return None,
    })
}
