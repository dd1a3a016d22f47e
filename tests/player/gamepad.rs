//! Turning gamepads' events into navigation.

use std::time::{Duration, Instant};

use hudlight_winit::{PadButton, PadEvent, Pads, Stick};

use crate::support::*;

#[test]
fn a_stick_steps_once_and_then_repeats() {
    let (mut stick, start) = (Stick::default(), Instant::now());
    let tilts = [
        (0, [0.3, 0.0]),
        (10, [0.7, 0.2]),
        (20, [0.5, 0.0]),
        (30, [0.7, 0.0]),
        (420, [1.0, 0.0]),
        (430, [0.0, 1.0]),
        (440, [0.0; 2]),
    ];
    let steps = tilts.map(|(at, tilt)| stick.update(tilt.into(), start + Duration::from_millis(at)));
    assert_eq!(steps, [None, Some(Navigation::Right), None, None, Some(Navigation::Right), Some(Navigation::Up), None]);
    assert_eq!(stick.next_repeat(), None);
}

#[test]
fn a_button_counts_once_and_a_pad_that_is_unplugged_lets_go() {
    let (mut pads, now) = (Pads::default(), Instant::now());
    let press = PadEvent::Button(PadButton::South, true);
    assert_eq!([press, press].map(|event| pads.update(3, event, now)), [Some(Navigation::Press), None]);
    assert_eq!(pads.update(3, PadEvent::Button(PadButton::DpadLeft, true), now), Some(Navigation::Left));
    assert_eq!(pads.repeat(pads.next_repeat().unwrap()), Some(Navigation::Left));
    assert_eq!(pads.update(3, PadEvent::Disconnected, now), Some(Navigation::Release));
    assert_eq!(pads.repeat(now + Duration::from_secs(9)), None);
    assert_eq!(pads.next_repeat(), None);
}
