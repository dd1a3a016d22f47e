//! Keys, by the names that browsers give them.

use smol_str::{SmolStr, format_smolstr};

use super::Navigation;
use crate::UiError;
use crate::spelling::did_you_mean;

/// Keys whose place has the same name as their meaning.
const NAMED: &str = "Tab Enter Escape Backspace Delete Insert Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft \
    ArrowRight CapsLock ContextMenu Pause BrowserBack F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";
const PUNCTUATION: &str =
    "Space Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash";

/// The meaning and the place of each key of a US keyboard.
fn keyboard() -> impl Iterator<Item = (SmolStr, SmolStr)> {
    let symbol = |letter: char| format_smolstr!("{letter}");
    let sided = ["Shift", "Control", "Alt", "Meta"].into_iter().flat_map(|key| [(key, "Left"), (key, "Right")]);
    (NAMED.split(' ').map(|name| (name.into(), name.into())))
        .chain(" -=[]\\;'`,./".chars().map(symbol).zip(PUNCTUATION.split(' ').map(SmolStr::new)))
        .chain(('a'..='z').map(move |letter| (symbol(letter), format_smolstr!("Key{}", letter.to_ascii_uppercase()))))
        .chain(
            ["Digit", "Numpad"]
                .into_iter()
                .flat_map(move |row| ('0'..='9').map(move |digit| (symbol(digit), format_smolstr!("{row}{digit}")))),
        )
        .chain(sided.map(|(key, side)| (key.into(), format_smolstr!("{key}{side}"))))
        .chain([("Enter".into(), "NumpadEnter".into())])
}

/// Something that a key did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyEvent {
    /// What it means in the player's layout: `"a"`, `" "`, `"Tab"`, `"ArrowUp"`.
    pub key: SmolStr,
    /// Where it is on the keyboard: `"KeyA"`, `"Space"`, `"Tab"`, `"ArrowUp"`.
    pub code: SmolStr,
    /// Whether the key went down, repeated or was let go.
    pub state: KeyState,
    /// The modifier keys that were held.
    pub modifiers: Modifiers,
}

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyState {
    /// The key went down.
    Down,
    /// The key is still down, and the system repeated it.
    Repeat,
    /// The key was let go.
    Up,
}

bitflags::bitflags! {
    /// Keys that change what others mean.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u8 {
        /// Shift.
        const SHIFT = 1;
        /// Control.
        const CONTROL = 1 << 1;
        /// Alt, or Option.
        const ALT = 1 << 2;
        /// Command, or the Windows key.
        const META = 1 << 3;
    }
}

impl KeyEvent {
    /// A key of a US keyboard by its meaning or its place, in any letter case, after any modifiers: `"a"`, `"KeyA"`,
    /// `"Shift+Tab"`. Any other single letter is a key too.
    pub fn named(mut name: &str, state: KeyState) -> Result<Self, UiError> {
        let mut modifiers = Modifiers::empty();
        while let Some((prefix, rest)) = name.split_once('+')
            && let Some(modifier) = Modifiers::from_name(&prefix.to_ascii_uppercase().replace("CTRL", "CONTROL"))
        {
            (modifiers, name) = (modifiers | modifier, rest);
        }
        let known = keyboard().find(|(key, code)| key.eq_ignore_ascii_case(name) || code.eq_ignore_ascii_case(name));
        let (key, code) = match known {
            _ if name.chars().count() == 1 => (name.into(), known.map_or(name.into(), |(_, code)| code)),
            Some(known) => known,
            None => {
                return Err(UiError::Key(format!("no key is named {name:?}{}", did_you_mean(name, NAMED.split(' ')))));
            }
        };
        Ok(Self { key, code, state, modifiers })
    }

    /// The letter of a shortcut such as Control+C or Command+C. In a layout with no Latin letters, it goes by the key's place.
    pub fn shortcut(&self) -> Option<char> {
        // Control with Alt is how Windows reports AltGr, which types.
        let is_command =
            self.modifiers.intersects(Modifiers::CONTROL | Modifiers::META) && !self.modifiers.contains(Modifiers::ALT);
        let letter = if self.key.is_ascii() { &self.key } else { self.code.strip_prefix("Key")? };
        letter.to_ascii_lowercase().parse().ok().filter(|_| is_command && self.state != KeyState::Up)
    }

    /// What the key means to a menu, if anything.
    pub fn navigation(&self) -> Option<Navigation> {
        Some(match (self.key.as_str(), self.state) {
            (" ", KeyState::Up) => Navigation::Release,
            // Alt+Tab and its like are the system's.
            _ if self.state == KeyState::Up || !Modifiers::SHIFT.contains(self.modifiers) => return None,
            ("Tab", _) if self.modifiers.contains(Modifiers::SHIFT) => Navigation::Previous,
            ("Tab", _) => Navigation::Next,
            ("ArrowUp", _) => Navigation::Up,
            ("ArrowDown", _) => Navigation::Down,
            ("ArrowLeft", _) => Navigation::Left,
            ("ArrowRight", _) => Navigation::Right,
            ("PageUp", _) => Navigation::PageUp,
            ("PageDown", _) => Navigation::PageDown,
            ("Home", _) => Navigation::Start,
            ("End", _) => Navigation::End,
            ("Enter", KeyState::Down) if self.modifiers.contains(Modifiers::SHIFT) => Navigation::Grab,
            // A held key must not click its way on through the menus that it opens.
            ("Enter", KeyState::Down) => Navigation::Activate,
            (" ", KeyState::Down) => Navigation::Press,
            ("ContextMenu", KeyState::Down) => Navigation::ContextMenu,
            ("F10", KeyState::Down) if self.modifiers.contains(Modifiers::SHIFT) => Navigation::ContextMenu,
            ("Escape" | "BrowserBack" | "GoBack", KeyState::Down) => Navigation::Back,
            _ => return None,
        })
    }
}
