//! Turns events into the state that a script polls once a frame.

use hudlight_engine::{Input, KeyEvent, KeyState, Phase, PointerId, Vec2};

#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub id: PointerId,
    pub position: Vec2,
    /// Whether the UI took the press.
    pub is_on_ui: bool,
    /// As in a browser: 0 for the main button or a finger, 1 for the middle button and 2 for the right.
    pub button: u8,
}

#[derive(Default)]
pub(crate) struct InputState {
    /// The position of the mouse, or of the first finger.
    pub position: Vec2,
    mouse_position: Vec2,
    /// The pointer that `position` follows while it is down.
    pub primary: Option<PointerId>,
    /// The pointers that are down, oldest first.
    pub contacts: Vec<Contact>,
    /// A mask of held mouse buttons, as in a browser: 2 for the right button and 4 for the middle.
    pub other_buttons: u8,
    pub keys: Vec<KeyEvent>,
    pub frame: Frame,
}

/// What happened since the last frame. A tap can begin and end between two.
#[derive(Default)]
pub(crate) struct Frame {
    pub presses: Vec<Contact>,
    pub is_primary_pressed: bool,
    pub is_primary_released: bool,
    /// The mouse buttons pressed in this frame, as a mask like [`InputState::other_buttons`].
    pub other_buttons_pressed: u8,
    pub other_buttons_released: u8,
    pub keys_pressed: Vec<KeyEvent>,
    pub keys_released: Vec<KeyEvent>,
    pub text: String,
    pub wheel: Vec2,
}

impl InputState {
    pub fn record(&mut self, input: Input, was_taken: bool) {
        match input {
            Input::Pointer { phase: Phase::Leave, .. } => {}
            Input::Pointer { id, phase, position } => {
                self.pointer(Contact { id, position, is_on_ui: was_taken, button: 0 }, phase)
            }
            Input::MouseButton { button, is_down } => self.mouse_button(button, is_down, was_taken),
            Input::Wheel(delta) => self.frame.wheel += delta,
            Input::Key(key) => self.key(key),
            Input::Text(text) => self.frame.text += &text,
            Input::FocusLost => {
                self.frame.keys_released.append(&mut self.keys);
                self.frame.is_primary_released |= self.primary.take().is_some();
                self.frame.other_buttons_released |= std::mem::take(&mut self.other_buttons);
                self.contacts.clear();
            }
            _ => {}
        }
    }

    pub fn end_frame(&mut self) {
        self.frame = Frame::default();
    }

    fn mouse_button(&mut self, button: u8, is_down: bool, is_on_ui: bool) {
        let bit = [1, 4, 2, 8, 16].get(usize::from(button)).copied().unwrap_or(0);
        if is_down {
            self.other_buttons |= bit;
            self.frame.other_buttons_pressed |= bit;
            self.frame.presses.push(Contact { id: PointerId::Mouse, position: self.mouse_position, is_on_ui, button });
        } else {
            self.frame.other_buttons_released |= self.other_buttons & bit;
            self.other_buttons &= !bit;
        }
    }

    fn pointer(&mut self, contact: Contact, phase: Phase) {
        if contact.id == PointerId::Mouse {
            self.mouse_position = contact.position;
        }
        if phase != Phase::Move {
            self.contacts.retain(|held| held.id != contact.id);
        }
        if phase == Phase::Down {
            if self.contacts.is_empty() {
                self.primary = Some(contact.id);
                self.frame.is_primary_pressed = true;
            }
            self.contacts.push(contact);
            self.frame.presses.push(contact);
        }
        if let Some(held) = self.contacts.iter_mut().find(|held| held.id == contact.id) {
            held.position = contact.position;
        }
        if self.primary.unwrap_or(PointerId::Mouse) == contact.id {
            self.position = contact.position;
            self.frame.is_primary_released |=
                matches!(phase, Phase::Up | Phase::Cancel) && self.primary.take().is_some();
        }
    }

    fn key(&mut self, key: KeyEvent) {
        // By its place, since Shift may have changed its meaning since it went down.
        let held = self.keys.iter().position(|held| held.code == key.code);
        match (key.state, held) {
            (KeyState::Down, None) => {
                self.frame.keys_pressed.push(key.clone());
                self.keys.push(key);
            }
            (KeyState::Up, Some(index)) => self.frame.keys_released.push(self.keys.remove(index)),
            _ => {}
        }
    }
}

/// Whether any of `keys` goes by `name`, for its meaning or its place.
pub(crate) fn has_key(keys: &[KeyEvent], name: &str) -> bool {
    keys.iter().any(|key| key.key.eq_ignore_ascii_case(name) || key.code.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_two_frames_is_both_pressed_and_released() {
        let mut state = InputState::default();
        state.record(Input::touch(1, Phase::Down, [3.0, 4.0]), false);
        state.record(Input::touch(1, Phase::Up, [3.0, 4.0]), false);
        assert!(state.frame.is_primary_pressed);
        assert!(state.frame.is_primary_released);
        assert!(state.contacts.is_empty());

        state.end_frame();
        assert!(!state.frame.is_primary_pressed);
    }

    #[test]
    fn the_position_follows_the_first_finger_only() {
        let mut state = InputState::default();
        state.record(Input::touch(1, Phase::Down, [1.0, 1.0]), false);
        state.record(Input::touch(2, Phase::Down, [9.0, 9.0]), false);
        state.record(Input::touch(2, Phase::Move, [8.0, 8.0]), false);
        assert_eq!(state.position, Vec2::ONE);
        assert_eq!(state.contacts.len(), 2);
    }

    #[test]
    fn a_held_key_is_pressed_once_and_losing_focus_releases_it() {
        let mut state = InputState::default();
        for _ in 0..2 {
            state.record(Input::Key(KeyEvent::named("w", KeyState::Down).expect("w is a key")), false);
        }
        assert_eq!(state.frame.keys_pressed.len(), 1);

        state.record(Input::FocusLost, false);
        assert!(state.keys.is_empty());
        assert!(has_key(&state.frame.keys_released, "W"));
    }
}
