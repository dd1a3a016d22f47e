//! Android's key codes. They are plain numbers here, so that every system can test this.

use hudlight_engine::{Input, KeyEvent, KeyState, Modifiers, PadButton, PadEvent};

/// A key as Android reports it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AndroidKey {
    pub code: u32,
    /// What it types, by the device's character map.
    pub letter: Option<char>,
    pub state: KeyState,
    pub modifiers: Modifiers,
    pub device: u32,
    pub is_from_pad: bool,
}

/// The keys that type nothing: each one's code, and the DOM's `key` and `code` for it.
const NAMED: &[(u32, &str, &str)] = &[
    (4, "BrowserBack", "BrowserBack"),
    (19, "ArrowUp", "ArrowUp"),
    (20, "ArrowDown", "ArrowDown"),
    (21, "ArrowLeft", "ArrowLeft"),
    (22, "ArrowRight", "ArrowRight"),
    (23, "Enter", "Enter"),
    (57, "Alt", "AltLeft"),
    (58, "Alt", "AltRight"),
    (59, "Shift", "ShiftLeft"),
    (60, "Shift", "ShiftRight"),
    (61, "Tab", "Tab"),
    (66, "Enter", "Enter"),
    (67, "Backspace", "Backspace"),
    (82, "ContextMenu", "ContextMenu"),
    (92, "PageUp", "PageUp"),
    (93, "PageDown", "PageDown"),
    (111, "Escape", "Escape"),
    (112, "Delete", "Delete"),
    (113, "Control", "ControlLeft"),
    (114, "Control", "ControlRight"),
    (117, "Meta", "MetaLeft"),
    (118, "Meta", "MetaRight"),
    (122, "Home", "Home"),
    (123, "End", "End"),
    (124, "Insert", "Insert"),
    (160, "Enter", "NumpadEnter"),
];

pub(crate) fn pad_button(code: u32) -> Option<PadButton> {
    Some(match code {
        19 => PadButton::DpadUp,
        20 => PadButton::DpadDown,
        21 => PadButton::DpadLeft,
        22 => PadButton::DpadRight,
        96 => PadButton::South,
        97 => PadButton::East,
        99 => PadButton::West,
        100 => PadButton::North,
        102 => PadButton::LeftBumper,
        103 => PadButton::RightBumper,
        104 => PadButton::LeftTrigger,
        105 => PadButton::RightTrigger,
        106 => PadButton::LeftStick,
        107 => PadButton::RightStick,
        108 => PadButton::Start,
        109 => PadButton::Select,
        _ => return None,
    })
}

#[cfg_attr(not(any(test, target_os = "android")), expect(dead_code))]
impl AndroidKey {
    /// The key's inputs. `None` leaves it to Android: a volume key, or while `is_typing`, one that the text box edits with.
    pub fn inputs(self, is_typing: bool) -> Option<Vec<Input>> {
        let Self { code, letter, state, modifiers, device, is_from_pad } = self;
        // A keyboard's arrows have the codes of a d-pad.
        if let Some(button) = pad_button(code).filter(|_| is_from_pad || !(19..=22).contains(&code)) {
            return Some(vec![Input::Pad { pad: device, event: PadEvent::Button(button, state != KeyState::Up) }]);
        }
        let named = NAMED.iter().find(|(known, ..)| *known == code);
        let letter = letter.filter(|letter| named.is_none() && !letter.is_control());
        let (key, code) = match (named, code) {
            (Some((_, key, code)), _) => (key.to_string(), code.to_string()),
            (None, 131..=142) => (format!("F{}", code - 130), format!("F{}", code - 130)),
            (None, 7..=16) => (letter?.into(), format!("Digit{}", code - 7)),
            (None, 29..=54) => (letter?.into(), format!("Key{}", char::from(b'A' + (code - 29) as u8))),
            (None, 62) => (" ".into(), "Space".into()),
            (None, _) => (letter?.into(), "Unidentified".into()),
        };
        let leaves_text = ["BrowserBack", "Escape", "Enter", "Tab", "ArrowUp", "ArrowDown"].contains(&key.as_str());
        if is_typing && !leaves_text {
            return None;
        }
        let is_typed = state != KeyState::Up && !modifiers.intersects(Modifiers::CONTROL | Modifiers::META);
        let text = letter.filter(|_| is_typed).map(|letter| Input::Text(letter.to_string().into()));
        let key = Input::Key(KeyEvent { key: key.into(), code: code.into(), state, modifiers });
        Some([key].into_iter().chain(text).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn down(code: u32, letter: Option<char>) -> AndroidKey {
        AndroidKey { code, letter, state: KeyState::Down, modifiers: Modifiers::empty(), device: 3, is_from_pad: false }
    }

    fn key(key: &str, code: &str) -> Input {
        Input::Key(KeyEvent {
            key: key.into(),
            code: code.into(),
            state: KeyState::Down,
            modifiers: Modifiers::empty(),
        })
    }

    #[test]
    fn keys_get_the_doms_names_and_tab_types_nothing() {
        assert_eq!(down(61, Some('\t')).inputs(false), Some(vec![key("Tab", "Tab")]));
        assert_eq!(down(51, Some('w')).inputs(false), Some(vec![key("w", "KeyW"), Input::Text("w".into())]));
        assert_eq!(down(142, None).inputs(false), Some(vec![key("F12", "F12")]));
    }

    #[test]
    fn a_pads_buttons_are_told_from_a_keyboards_arrows() {
        let pressed = |button| Some(vec![Input::Pad { pad: 3, event: PadEvent::Button(button, true) }]);
        assert_eq!(down(96, None).inputs(true), pressed(PadButton::South));
        assert_eq!(AndroidKey { is_from_pad: true, ..down(21, None) }.inputs(true), pressed(PadButton::DpadLeft));
        assert_eq!(down(21, None).inputs(false), Some(vec![key("ArrowLeft", "ArrowLeft")]));
    }

    #[test]
    fn android_keeps_the_volume_and_while_typing_the_keys_that_edit() {
        assert_eq!(down(24, None).inputs(false), None);
        assert_eq!(down(67, None).inputs(true), None);
        assert_eq!(down(29, Some('a')).inputs(true), None);
        assert_eq!(down(66, Some('\n')).inputs(true), Some(vec![key("Enter", "Enter")]));
    }
}
