use std::time::Instant;

use gilrs::{Axis, Button, EventType, Gilrs};
use hudlight_engine::{Navigation, Vec2};

use crate::Stick;

/// Reads every gamepad on a thread of its own, until `deliver` returns false. The d-pad and the left stick move, the
/// bottom face button presses, the right one goes back, the top one asks for a context menu, and the bumpers go by
/// scene order.
///
/// Send what it delivers through an `EventLoopProxy`, and give that to the UI as `Input::Navigate`.
pub fn watch_gamepads(mut deliver: impl FnMut(Navigation) -> bool + Send + 'static) {
    std::thread::spawn(move || {
        // Where the system has no gamepads to offer, there is nothing to watch.
        let Ok(mut pads) = Gilrs::new() else { return };
        let mut stick = Stick::default();
        loop {
            let timeout = stick.next_repeat().map(|due| due.saturating_duration_since(Instant::now()));
            let pressed = pads.next_event_blocking(timeout).and_then(|event| navigation_of(event.event));
            let step = stick.update(pads.gamepads().map(|(_, pad)| tilt(&pad)).sum(), Instant::now());
            if !pressed.into_iter().chain(step).all(&mut deliver) {
                return;
            }
        }
    });
}

fn navigation_of(event: EventType) -> Option<Navigation> {
    Some(match event {
        EventType::ButtonPressed(Button::South, _) => Navigation::Press,
        EventType::ButtonReleased(Button::South, _) => Navigation::Release,
        EventType::ButtonPressed(Button::East, _) => Navigation::Back,
        EventType::ButtonPressed(Button::LeftTrigger, _) => Navigation::Previous,
        EventType::ButtonPressed(Button::RightTrigger, _) => Navigation::Next,
        EventType::ButtonPressed(Button::West, _) => Navigation::Grab,
        EventType::ButtonPressed(Button::North, _) => Navigation::ContextMenu,
        EventType::ButtonPressed(Button::LeftTrigger2, _) => Navigation::PageUp,
        EventType::ButtonPressed(Button::RightTrigger2, _) => Navigation::PageDown,
        _ => return None,
    })
}

fn tilt(pad: &gilrs::Gamepad) -> Vec2 {
    let axis = |less, more| f32::from(pad.is_pressed(more)) - f32::from(pad.is_pressed(less));
    Vec2::new(axis(Button::DPadLeft, Button::DPadRight), axis(Button::DPadDown, Button::DPadUp))
        + Vec2::new(pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY))
}
