//! Keys, by the names that browsers give them.

use smol_str::{SmolStr, format_smolstr};

use crate::{Input, Navigation};

/// Something that a key did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyEvent {
    /// What it means in the player's layout: `"a"`, `" "`, `"Tab"`, `"ArrowUp"`.
    pub key: SmolStr,
    /// Where it is on the keyboard: `"KeyA"`, `"Space"`, `"Tab"`, `"ArrowUp"`.
    pub code: SmolStr,
    /// What it did.
    pub state: KeyState,
    /// What was held with it.
    pub modifiers: Modifiers,
}

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyState {
    /// It went down.
    Down,
    /// It is still down, and the system repeated it.
    Repeat,
    /// It was let go.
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

impl Input {
    /// From a key of a US keyboard, by its meaning or its place, after any modifiers: `"a"`, `"KeyA"`, `"Shift+Tab"`.
    pub fn key(mut name: &str, state: KeyState) -> Self {
        let mut modifiers = Modifiers::empty();
        while let Some((prefix, rest)) = name.split_once('+')
            && let Some(modifier) = Modifiers::from_name(&prefix.to_ascii_uppercase().replace("CTRL", "CONTROL"))
        {
            (modifiers, name) = (modifiers | modifier, rest);
        }
        let placed = name.strip_prefix("Key").or(name.strip_prefix("Digit")).filter(|rest| rest.len() == 1);
        let (key, code) = match (placed, name.as_bytes()) {
            (Some(letter), _) => (letter.to_ascii_lowercase().into(), name.into()),
            (_, b" " | b"Space") => (" ".into(), "Space".into()),
            (_, [b'0'..=b'9']) => (name.into(), format_smolstr!("Digit{name}")),
            (_, [b'a'..=b'z' | b'A'..=b'Z']) => (name.into(), format_smolstr!("Key{}", name.to_ascii_uppercase())),
            _ => (name.into(), name.into()),
        };
        Self::Key(KeyEvent { key, code, state, modifiers })
    }
}

impl KeyEvent {
    pub(crate) fn navigation(&self) -> Option<Navigation> {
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
            // A held key must not click its way on through the menus that it opens.
            ("Enter", KeyState::Down) => Navigation::Activate,
            (" ", KeyState::Down) => Navigation::Press,
            ("Escape" | "BrowserBack" | "GoBack", KeyState::Down) => Navigation::Back,
            _ => return None,
        })
    }
}
