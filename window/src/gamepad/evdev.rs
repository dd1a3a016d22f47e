//! Pads on Linux, straight from the kernel's event devices. gilrs would need libudev's headers to build, and the library to run.

use std::collections::HashSet;
use std::mem::MaybeUninit;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode};
use hudlight_engine::{PadAxis, PadButton, PadEvent};
use rustix::fs::inotify;

const DEVICES: &str = "/dev/input";

/// Each event, with the number of its pad.
pub fn events() -> Option<Receiver<(u32, PadEvent)>> {
    let watcher = inotify::init(inotify::CreateFlags::CLOEXEC).ok();
    // A new device can be opened only once udev has changed its permissions.
    let changes = inotify::WatchFlags::CREATE | inotify::WatchFlags::ATTRIB;
    let watcher = watcher.filter(|watcher| inotify::add_watch(watcher, DEVICES, changes).is_ok());
    let (sender, events) = channel();
    let mut scanner = Scanner { sender, open: Arc::default(), next_id: 0 };
    scanner.scan()?;
    if let Some(watcher) = watcher {
        std::thread::spawn(move || {
            let mut buffer = [MaybeUninit::uninit(); 1024];
            let mut changes = inotify::Reader::new(watcher, &mut buffer);
            while matches!(changes.next(), Ok(_) | Err(rustix::io::Errno::INTR)) {
                if changes.is_buffer_empty() {
                    scanner.scan();
                }
            }
        });
    }
    Some(events)
}

struct Scanner {
    sender: Sender<(u32, PadEvent)>,
    /// The devices that a thread is reading.
    open: Arc<Mutex<HashSet<PathBuf>>>,
    next_id: u32,
}

impl Scanner {
    /// Starts a thread for each pad that has none. `None` if the system has no input devices at all.
    fn scan(&mut self) -> Option<()> {
        let entries = std::fs::read_dir(DEVICES).ok()?.flatten();
        for path in entries.filter(|it| it.file_name().as_encoded_bytes().starts_with(b"event")).map(|it| it.path()) {
            let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
            if open.contains(&path) {
                continue;
            }
            let Ok(device) = Device::open(&path) else { continue };
            let Some(layout) = Layout::of(&device) else { continue };
            open.insert(path.clone());
            let (id, sender, open) = (self.next_id, self.sender.clone(), Arc::clone(&self.open));
            self.next_id += 1;
            std::thread::spawn(move || {
                layout.read(device, |event| sender.send((id, event)).is_ok());
                open.lock().unwrap_or_else(PoisonError::into_inner).remove(&path);
                _ = sender.send((id, PadEvent::Disconnected));
            });
        }
        Some(())
    }
}

/// What one pad's codes mean. Drivers differ, within the kernel's rules for gamepads.
struct Layout {
    /// Whether `BTN_NORTH` is the top button. Most drivers use it by its other name, `BTN_X`, for an Xbox pad's left one.
    is_north_on_top: bool,
    /// Whether the d-pad is the first hat. A Steam Deck has buttons for it, and its hat is a trackpad.
    has_hat: bool,
    /// The axes of the left and right triggers. With none, they are buttons.
    triggers: Option<[Axis; 2]>,
    right_stick: [Axis; 2],
    /// Each axis, with its least and greatest values.
    ranges: Vec<(Axis, [f32; 2])>,
}

impl Layout {
    /// `None` for a device that is not a pad, or is one to leave alone.
    fn of(device: &Device) -> Option<Self> {
        const SONY: u16 = 0x054c;
        const NINTENDO: u16 = 0x057e;
        let keys = device.supported_keys().filter(|keys| keys.contains(KeyCode::BTN_SOUTH))?;
        let id = device.input_id();
        // Steam lists the pads that it stands in for with a virtual one. Reading both would double each press.
        let ignored = std::env::var("SDL_GAMECONTROLLER_IGNORE_DEVICES").unwrap_or_default().to_ascii_lowercase();
        if ignored.contains(&format!("{:#06x}/{:#06x}", id.vendor(), id.product())) && !is_steams_own(device) {
            return None;
        }
        let ranges = device.get_absinfo().ok()?.map(|(axis, it)| (axis, [it.minimum() as f32, it.maximum() as f32]));
        let ranges: Vec<_> = ranges.collect();
        let has_both = |pair: &[Axis; 2]| pair.iter().all(|axis| ranges.iter().any(|(own, _)| own == axis));
        // A pad with no driver of its own has its right stick on the Z axes, and any triggers on the pedals'.
        let z_axes = [Axis::ABS_Z, Axis::ABS_RZ];
        let right_stick = Some([Axis::ABS_RX, Axis::ABS_RY]).filter(has_both).unwrap_or(z_axes);
        // A Steam Deck's are on its third hat.
        let triggers = [[Axis::ABS_BRAKE, Axis::ABS_GAS], z_axes, [Axis::ABS_HAT2Y, Axis::ABS_HAT2X]];
        let triggers = triggers.into_iter().find(|pair| has_both(pair) && *pair != right_stick);
        Some(Self {
            is_north_on_top: matches!(id.vendor(), SONY | NINTENDO),
            has_hat: !keys.contains(KeyCode::BTN_DPAD_UP),
            triggers,
            right_stick,
            ranges,
        })
    }

    /// Reads until the pad is unplugged, or `send` returns false.
    fn read(&self, mut device: Device, mut send: impl FnMut(PadEvent) -> bool) {
        loop {
            let events = match device.fetch_events() {
                Ok(events) => events,
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => continue,
                Err(_) => return,
            };
            let mut events = events.flat_map(|event| match event.destructure() {
                EventSummary::Key(_, key, value) => [self.button(key).map(|it| PadEvent::Button(it, value != 0)), None],
                EventSummary::AbsoluteAxis(_, axis, value) => self.axis(axis, value),
                _ => [None; 2],
            });
            if !events.all(|event| event.is_none_or(&mut send)) {
                return;
            }
        }
    }

    fn button(&self, key: KeyCode) -> Option<PadButton> {
        Some(match key {
            KeyCode::BTN_SOUTH => PadButton::South,
            KeyCode::BTN_EAST => PadButton::East,
            KeyCode::BTN_NORTH | KeyCode::BTN_WEST => {
                if (key == KeyCode::BTN_NORTH) == self.is_north_on_top {
                    PadButton::North
                } else {
                    PadButton::West
                }
            }
            KeyCode::BTN_TL => PadButton::LeftBumper,
            KeyCode::BTN_TR => PadButton::RightBumper,
            KeyCode::BTN_TL2 if self.triggers.is_none() => PadButton::LeftTrigger,
            KeyCode::BTN_TR2 if self.triggers.is_none() => PadButton::RightTrigger,
            KeyCode::BTN_SELECT => PadButton::Select,
            KeyCode::BTN_START => PadButton::Start,
            KeyCode::BTN_THUMBL => PadButton::LeftStick,
            KeyCode::BTN_THUMBR => PadButton::RightStick,
            KeyCode::BTN_DPAD_LEFT => PadButton::DpadLeft,
            KeyCode::BTN_DPAD_RIGHT => PadButton::DpadRight,
            KeyCode::BTN_DPAD_UP => PadButton::DpadUp,
            KeyCode::BTN_DPAD_DOWN => PadButton::DpadDown,
            _ => return None,
        })
    }

    fn axis(&self, axis: Axis, value: i32) -> [Option<PadEvent>; 2] {
        let range = self.ranges.iter().find(|(known, [least, most])| *known == axis && least < most);
        let Some((_, [least, most])) = range else { return [None; 2] };
        let tilt = (value as f32 - least) / (most - least) * 2.0 - 1.0;
        let button = |button, is_down| Some(PadEvent::Button(button, is_down));
        let hat = |less, more| [button(less, tilt < -0.5), button(more, tilt > 0.5)];
        let stick = |axis| [Some(PadEvent::Axis(axis, tilt)), None];
        let trigger = |axis| [Some(PadEvent::Axis(axis, (tilt + 1.0) / 2.0)), None];
        match (axis, self.triggers) {
            (Axis::ABS_X, _) => stick(PadAxis::LeftX),
            (Axis::ABS_Y, _) => stick(PadAxis::LeftY),
            _ if axis == self.right_stick[0] => stick(PadAxis::RightX),
            _ if axis == self.right_stick[1] => stick(PadAxis::RightY),
            (Axis::ABS_HAT0X, _) if self.has_hat => hat(PadButton::DpadLeft, PadButton::DpadRight),
            (Axis::ABS_HAT0Y, _) if self.has_hat => hat(PadButton::DpadUp, PadButton::DpadDown),
            (_, Some([left, _])) if axis == left => trigger(PadAxis::LeftTrigger),
            (_, Some([_, right])) if axis == right => trigger(PadAxis::RightTrigger),
            _ => [None; 2],
        }
    }
}

/// Whether it is the virtual pad that Steam Input makes.
fn is_steams_own(device: &Device) -> bool {
    (device.input_id().vendor(), device.input_id().product()) == (0x28de, 0x11ff)
}
