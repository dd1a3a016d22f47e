//! winit names keys as browsers do, so its names carry straight over.

use hudlight_engine::{Input, KeyEvent, KeyState, Modifiers, PadEvent};
use winit::event::WindowEvent;
use winit::keyboard::{Key, ModifiersState, NamedKey, NativeKey, PhysicalKey};

use crate::android_keys;

pub(crate) fn modifiers(state: ModifiersState) -> Modifiers {
    let held = [
        (state.shift_key(), Modifiers::SHIFT),
        (state.control_key(), Modifiers::CONTROL),
        (state.alt_key(), Modifiers::ALT),
        (state.super_key(), Modifiers::META),
    ];
    held.into_iter().filter_map(|(is_held, modifier)| is_held.then_some(modifier)).collect()
}

pub(crate) fn key(event: &winit::event::KeyEvent, modifiers: Modifiers) -> Option<Input> {
    let key = match &event.logical_key {
        &Key::Unidentified(NativeKey::Android(code)) if android_keys::pad_button(code).is_some() => {
            let event = PadEvent::Button(android_keys::pad_button(code)?, event.state.is_pressed());
            return Some(Input::Pad { pad: 0, event });
        }
        Key::Named(NamedKey::Space) => " ".into(),
        Key::Named(NamedKey::Super) => "Meta".into(),
        Key::Named(name) => format!("{name:?}").into(),
        // Phones send these two as what they would type.
        Key::Character(text) if text == "\t" => "Tab".into(),
        Key::Character(text) if text == "\n" => "Enter".into(),
        Key::Character(text) => text.as_str().into(),
        Key::Dead(_) => "Dead".into(),
        Key::Unidentified(_) => "Unidentified".into(),
    };
    let code = match event.physical_key {
        PhysicalKey::Code(code) => format!("{code:?}").replace("Super", "Meta"),
        PhysicalKey::Unidentified(native) => format!("{native:?}"),
    };
    let state = match (event.state.is_pressed(), event.repeat) {
        (false, _) => KeyState::Up,
        (true, false) => KeyState::Down,
        (true, true) => KeyState::Repeat,
    };
    Some(Input::Key(KeyEvent { key, code: code.into(), state, modifiers }))
}

/// The text that a key types. Shortcuts, Tab and Enter type none.
pub(crate) fn typed(event: &WindowEvent, modifiers: Modifiers) -> Option<Input> {
    let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event else { return None };
    // Control with Alt is how Windows reports AltGr.
    let is_shortcut = modifiers.intersects(Modifiers::CONTROL | Modifiers::META)
        && !modifiers.contains(Modifiers::CONTROL | Modifiers::ALT);
    let is_typing = event.state.is_pressed() && !is_shortcut;
    let text = event.text.as_ref().filter(|text| is_typing && !text.chars().any(char::is_control))?;
    Some(Input::Text(text.as_str().into()))
}
