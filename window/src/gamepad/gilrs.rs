//! Pads on Windows and macOS.

use gilrs::{Axis, Button, EventType, Gilrs};
use hudlight_engine::{PadAxis, PadButton, PadEvent};

/// Each event, with the number of its pad. It waits for the next, and never ends.
pub fn events() -> Option<impl Iterator<Item = (u32, PadEvent)>> {
    let mut gilrs = Gilrs::new().ok()?;
    let events = std::iter::repeat_with(move || gilrs.next_event_blocking(None)).flatten();
    Some(events.filter_map(|gilrs::Event { id, event, .. }| Some((usize::from(id) as u32, event_of(event)?))))
}

fn event_of(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::ButtonPressed(button, _) => PadEvent::Button(button_of(button)?, true),
        EventType::ButtonReleased(button, _) => PadEvent::Button(button_of(button)?, false),
        EventType::ButtonChanged(Button::LeftTrigger2, pull, _) => PadEvent::Axis(PadAxis::LeftTrigger, pull),
        EventType::ButtonChanged(Button::RightTrigger2, pull, _) => PadEvent::Axis(PadAxis::RightTrigger, pull),
        EventType::AxisChanged(Axis::LeftStickX, tilt, _) => PadEvent::Axis(PadAxis::LeftX, tilt),
        EventType::AxisChanged(Axis::LeftStickY, tilt, _) => PadEvent::Axis(PadAxis::LeftY, -tilt),
        EventType::AxisChanged(Axis::RightStickX, tilt, _) => PadEvent::Axis(PadAxis::RightX, tilt),
        EventType::AxisChanged(Axis::RightStickY, tilt, _) => PadEvent::Axis(PadAxis::RightY, -tilt),
        EventType::Disconnected => PadEvent::Disconnected,
        _ => return None,
    })
}

fn button_of(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::DPadUp => PadButton::DpadUp,
        Button::DPadDown => PadButton::DpadDown,
        Button::DPadLeft => PadButton::DpadLeft,
        Button::DPadRight => PadButton::DpadRight,
        _ => return None,
    })
}
