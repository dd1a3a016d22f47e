//! The keys, buttons and sticks that actions are bound to, and their names.

use std::fmt;
use std::str::FromStr;

use hudlight_core::input::{InputDevice, KeyEvent, KeyState, Modifiers, Navigation, PadAxis, PadButton};
use hudlight_core::spelling::did_you_mean;
use smol_str::SmolStr;

/// Something that a player can press or push.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Control {
    /// A key by its place, with the modifiers that must be held.
    Key(SmolStr, Modifiers),
    /// By its number in a browser.
    Mouse(u8),
    Wheel {
        is_up: bool,
    },
    Button(PadButton),
    /// One direction of a stick's axis.
    Stick {
        axis: PadAxis,
        is_positive: bool,
    },
}

const MOUSE_BUTTONS: [&str; 5] = ["left", "middle", "right", "back", "forward"];
const STICK_AXES: [PadAxis; 4] = [PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY];

impl Control {
    /// All that are not keys.
    fn named() -> impl Iterator<Item = Self> {
        let sticks =
            STICK_AXES.into_iter().flat_map(|axis| [false, true].map(|is_positive| Self::Stick { axis, is_positive }));
        let wheel = [true, false].map(|is_up| Self::Wheel { is_up });
        (0..5).map(Self::Mouse).chain(wheel).chain(PadButton::ALL.iter().copied().map(Self::Button)).chain(sticks)
    }

    /// The controls that an axis works, each with how far it is pushed when the axis is at `value`.
    pub fn of_axis(axis: PadAxis, value: f32) -> impl Iterator<Item = (Self, f32)> {
        let value = if value.is_finite() { value.clamp(-1.0, 1.0) } else { 0.0 };
        let half =
            |is_positive: bool| (Self::Stick { axis, is_positive }, if is_positive { value } else { -value }.max(0.0));
        let controls = match axis {
            PadAxis::LeftTrigger => [Some((Self::Button(PadButton::LeftTrigger), value.max(0.0))), None],
            PadAxis::RightTrigger => [Some((Self::Button(PadButton::RightTrigger), value.max(0.0))), None],
            // The side that it has left comes first.
            _ => [Some(half(value < 0.0)), Some(half(value >= 0.0))],
        };
        controls.into_iter().flatten()
    }

    pub fn device(&self) -> InputDevice {
        if matches!(self, Self::Button(_) | Self::Stick { .. }) { InputDevice::Gamepad } else { InputDevice::Keyboard }
    }

    /// Whether `pressed` works an action that is bound to this. Modifiers that it does not ask for make no difference.
    pub fn is_worked_by(&self, pressed: &Self) -> bool {
        match (self, pressed) {
            (Self::Key(code, wanted), Self::Key(other, held)) => code == other && held.contains(*wanted),
            _ => self == pressed,
        }
    }

    /// The same key or button, whatever modifiers were held.
    pub fn without_modifiers(&self) -> Self {
        if let Self::Key(code, _) = self { Self::Key(code.clone(), Modifiers::empty()) } else { self.clone() }
    }

    /// What pushing a pad's control means to a menu.
    pub fn navigation(&self) -> Option<Navigation> {
        match *self {
            Self::Button(button) => button.navigation(),
            Self::Stick { axis: PadAxis::LeftX, is_positive } => {
                Some(if is_positive { Navigation::Right } else { Navigation::Left })
            }
            Self::Stick { axis: PadAxis::LeftY, is_positive } => {
                Some(if is_positive { Navigation::Down } else { Navigation::Up })
            }
            _ => None,
        }
    }

    /// What a player calls it, in English, and as on an Xbox pad.
    pub fn label(&self) -> String {
        use PadButton::*;
        let words = match self {
            Self::Key(code, _) => {
                let short = ["Key", "Digit", "Arrow"].iter().find_map(|prefix| code.strip_prefix(prefix));
                return self.to_string().replace(code.as_str(), short.unwrap_or(code));
            }
            Self::Button(South) => "A",
            Self::Button(East) => "B",
            Self::Button(West) => "X",
            Self::Button(North) => "Y",
            Self::Button(LeftBumper) => "LB",
            Self::Button(RightBumper) => "RB",
            Self::Button(LeftTrigger) => "LT",
            Self::Button(RightTrigger) => "RT",
            _ => &self.to_string().replace("pad:", "").replace([':', '-'], " ").replace("dpad", "d-pad"),
        };
        words[..1].to_uppercase() + &words[1..]
    }
}

impl fmt::Display for Control {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(code, modifiers) => {
                for (name, _) in modifiers.iter_names() {
                    write!(formatter, "{}{}+", &name[..1], name[1..].to_lowercase())?;
                }
                formatter.write_str(code)
            }
            Self::Mouse(button) => write!(formatter, "mouse:{}", MOUSE_BUTTONS[usize::from(*button).min(4)]),
            Self::Wheel { is_up } => write!(formatter, "wheel:{}", if *is_up { "up" } else { "down" }),
            Self::Button(button) => write!(formatter, "pad:{}", button.word()),
            Self::Stick { axis, is_positive } => {
                let (side, along) = axis.word().split_once('-').unwrap_or_default();
                let directions = if along == "x" { ["left", "right"] } else { ["up", "down"] };
                write!(formatter, "pad:{side}-stick-{}", directions[usize::from(*is_positive)])
            }
        }
    }
}

impl FromStr for Control {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        /// The places of keys that are not on every keyboard. A player may rebind to any of them.
        const OTHER_KEYS: &[&str] = &[
            "Numpad",
            "Intl",
            "F",
            "Media",
            "Audio",
            "Browser",
            "Lang",
            "Launch",
            "PrintScreen",
            "ScrollLock",
            "NumLock",
        ];
        if name.len() > 1 && name.contains(':') {
            return Self::named().find(|control| control.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
                let names: Vec<_> = Self::named().map(|control| control.to_string()).collect();
                format!("no control is named {name:?}{}", did_you_mean(name, names.iter().map(String::as_str)))
            });
        }
        match KeyEvent::named(name, KeyState::Down) {
            Ok(key) => Ok(Self::Key(key.code, key.modifiers)),
            Err(_) if OTHER_KEYS.iter().any(|start| name.starts_with(start)) => {
                Ok(Self::Key(name.into(), Modifiers::empty()))
            }
            Err(fault) => Err(fault.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_control_is_read_from_its_name() {
        let keys = ["KeyE", "Shift+Tab", "NumpadAdd"].map(|name| name.parse().expect("it is a key"));
        for control in Control::named().chain(keys) {
            assert_eq!(control.to_string().parse(), Ok(control));
        }
    }

    #[test]
    fn labels_are_what_players_say() {
        let labels = ["e", "Ctrl+1", "mouse:left", "pad:south", "pad:dpad-up", "pad:left-stick-up"]
            .map(|name| name.parse::<Control>().expect("it is a control").label());
        assert_eq!(labels, ["E", "Control+1", "Mouse left", "A", "D-pad up", "Left stick up"]);
    }
}
