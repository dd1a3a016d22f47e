//! Turning a gamepad's stick into navigation.

use std::time::{Duration, Instant};

use hudlight_winit::Stick;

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
