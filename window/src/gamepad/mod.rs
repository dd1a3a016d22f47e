//! Reads a desktop's gamepads. The engine decides what their events mean.

#[cfg(target_os = "linux")]
#[path = "evdev.rs"]
mod reader;
#[cfg(any(windows, target_os = "macos"))]
#[path = "gilrs.rs"]
mod reader;

use hudlight_engine::Input;

/// Reads every gamepad on a thread of its own, until `deliver` returns false.
///
/// Send what it delivers through an `EventLoopProxy`, and give that to the UI. It reads no pads on a phone or the web, where they
/// come with the window's other input.
pub fn watch_gamepads(deliver: impl FnMut(Input) -> bool + Send + 'static) {
    #[cfg(any(windows, target_os = "linux", target_os = "macos"))]
    std::thread::spawn(move || {
        use hudlight_engine::PadEvent;
        /// A stick that nobody touches trembles within this, and would keep a game from sleeping.
        const AT_REST: f32 = 0.1;
        let (mut deliver, mut resting) = (deliver, std::collections::HashSet::new());
        // Where the system has no gamepads to offer, there is nothing to watch.
        for (pad, event) in reader::events().into_iter().flatten() {
            match event {
                PadEvent::Axis(axis, tilt) if tilt.abs() >= AT_REST => drop(resting.remove(&(pad, axis))),
                PadEvent::Axis(axis, _) if !resting.insert((pad, axis)) => continue,
                _ => {}
            }
            if !deliver(Input::Pad { pad, event }) {
                return;
            }
        }
    });
    #[cfg(not(any(windows, target_os = "linux", target_os = "macos")))]
    drop(deliver);
}
