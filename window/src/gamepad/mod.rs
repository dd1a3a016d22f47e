//! Gamepads as menu commands. Each system's reader gives [`PadEvent`]s, and [`Pads`] decides what they mean.

#[cfg(all(feature = "gamepad", target_os = "linux"))]
#[path = "evdev.rs"]
mod reader;
#[cfg(all(feature = "gamepad", any(windows, target_os = "macos")))]
#[path = "gilrs.rs"]
mod reader;
mod stick;

use std::collections::BTreeMap;

use hudlight_engine::{Navigation, Vec2};
pub use stick::Stick;
use web_time::Instant;

/// A button, by its place on the pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    DpadUp,
    DpadDown,
    DpadLeft,
    DpadRight,
}

impl PadButton {
    /// What pressing the button, or letting it go, means to a menu.
    pub fn navigation(self, is_down: bool) -> Option<Navigation> {
        Some(match (self, is_down) {
            (Self::South, true) => Navigation::Press,
            (Self::South, false) => Navigation::Release,
            (_, false) => return None,
            (Self::East, _) => Navigation::Back,
            (Self::West, _) => Navigation::Grab,
            (Self::North, _) => Navigation::ContextMenu,
            (Self::LeftBumper, _) => Navigation::Previous,
            (Self::RightBumper, _) => Navigation::Next,
            (Self::LeftTrigger, _) => Navigation::PageUp,
            (Self::RightTrigger, _) => Navigation::PageDown,
            (Self::DpadUp, _) => Navigation::Up,
            (Self::DpadDown, _) => Navigation::Down,
            (Self::DpadLeft, _) => Navigation::Left,
            (Self::DpadRight, _) => Navigation::Right,
        })
    }

    /// Whether it is one of the d-pad's, which repeat while they are held.
    pub fn is_direction(self) -> bool {
        matches!(self, Self::DpadUp | Self::DpadDown | Self::DpadLeft | Self::DpadRight)
    }
}

/// The state of a part of a pad. It may be the same as before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    /// Whether a button is down.
    Button(PadButton, bool),
    /// The left stick's tilt to the right, from -1 to 1.
    StickX(f32),
    /// The left stick's tilt upward, from -1 to 1.
    StickY(f32),
    /// The pad has gone, and holds nothing any more.
    Disconnected,
}

#[derive(Debug, Default)]
struct Pad {
    /// A bit for each [`PadButton`] that is down.
    held: u16,
    stick: Vec2,
}

impl Pad {
    fn is_down(&self, button: PadButton) -> bool {
        self.held & 1 << button as u16 != 0
    }

    fn tilt(&self) -> Vec2 {
        use PadButton::{DpadDown, DpadLeft, DpadRight, DpadUp};
        let axis = |less, more| f32::from(self.is_down(more)) - f32::from(self.is_down(less));
        self.stick + Vec2::new(axis(DpadLeft, DpadRight), axis(DpadDown, DpadUp))
    }
}

/// Turns the events of any number of pads into navigation, for a host that reads pads itself.
///
/// ```
/// use hudlight_engine::Navigation;
/// use hudlight_winit::{PadButton, PadEvent, Pads};
///
/// let (mut pads, now) = (Pads::default(), std::time::Instant::now());
/// assert_eq!(pads.update(0, PadEvent::Button(PadButton::South, true), now), Some(Navigation::Press));
/// assert_eq!(pads.update(1, PadEvent::StickY(1.0), now), Some(Navigation::Up));
/// ```
#[derive(Debug, Default)]
pub struct Pads {
    pads: BTreeMap<usize, Pad>,
    stick: Stick,
}

impl Pads {
    /// Takes an event from the pad with the number `id`, and returns what it means, if anything.
    pub fn update(&mut self, id: usize, event: PadEvent, now: Instant) -> Option<Navigation> {
        let pad = self.pads.entry(id).or_default();
        match event {
            PadEvent::Button(button, is_down) if pad.is_down(button) == is_down => {}
            PadEvent::Button(button, is_down) => {
                pad.held ^= 1 << button as u16;
                if !button.is_direction() {
                    return button.navigation(is_down);
                }
            }
            PadEvent::StickX(tilt) => pad.stick.x = tilt,
            PadEvent::StickY(tilt) => pad.stick.y = tilt,
            PadEvent::Disconnected => {
                if self.pads.remove(&id).is_some_and(|pad| pad.is_down(PadButton::South)) {
                    return Some(Navigation::Release);
                }
            }
        }
        self.repeat(now)
    }

    /// Returns the next step of a direction that is held, if that is due.
    pub fn repeat(&mut self, now: Instant) -> Option<Navigation> {
        self.stick.update(self.pads.values().map(Pad::tilt).sum(), now)
    }

    /// When to call [`repeat`](Self::repeat).
    pub fn next_repeat(&self) -> Option<Instant> {
        self.stick.next_repeat()
    }
}

/// Reads every gamepad on a thread of its own, until `deliver` returns false. The d-pad and the left stick move, the
/// bottom face button presses, the right one goes back, the top one asks for a context menu, and the bumpers go by
/// scene order.
///
/// Send what it delivers through an `EventLoopProxy`, and give that to the UI as `Input::Navigate`. It reads no pads on a
/// phone or the web, where they come with the window's other input.
#[cfg(feature = "gamepad")]
pub fn watch_gamepads(deliver: impl FnMut(Navigation) -> bool + Send + 'static) {
    #[cfg(any(windows, target_os = "linux", target_os = "macos"))]
    std::thread::spawn(move || {
        let (mut deliver, mut pads) = (deliver, Pads::default());
        // Where the system has no gamepads to offer, there is nothing to watch.
        let Some(mut reader) = reader::Reader::open() else { return };
        loop {
            let timeout = pads.next_repeat().map(|due| due.saturating_duration_since(Instant::now()));
            let navigation = match reader.next(timeout) {
                Some((id, event)) => pads.update(id, event, Instant::now()),
                None => pads.repeat(Instant::now()),
            };
            if !navigation.is_none_or(&mut deliver) {
                return;
            }
        }
    });
    #[cfg(not(any(windows, target_os = "linux", target_os = "macos")))]
    drop(deliver);
}
