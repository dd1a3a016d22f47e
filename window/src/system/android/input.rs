//! The activity's input queue. What is not handled here goes on to its views.

use hudlight_engine::{Input, KeyState, Modifiers, PadAxis, PadButton, PadEvent, Phase, PointerId, Vec2};
use winit::platform::android::activity::input::{
    Axis, InputEvent, KeyAction, KeyEvent, KeyMapChar, MetaState, MotionAction, MotionEvent, Pointer, Source, ToolType,
};
use winit::platform::android::activity::{AndroidApp, InputStatus};

use crate::android_keys::AndroidKey;

pub fn take(app: &AndroidApp, scale_factor: f32, is_typing: bool) -> Vec<Input> {
    let mut inputs = Vec::new();
    let Ok(mut events) = app.input_events_iter() else { return inputs };
    let mut translate = |event: &InputEvent| {
        let translated = match event {
            InputEvent::MotionEvent(motion) if motion.source().is_joystick_class() => Some(stick_inputs(motion)),
            InputEvent::MotionEvent(motion) => pointer_inputs(motion, scale_factor),
            InputEvent::KeyEvent(key) => android_key(app, key).inputs(is_typing),
            _ => None,
        };
        let Some(translated) = translated else { return InputStatus::Unhandled };
        inputs.extend(translated);
        InputStatus::Handled
    };
    while events.next(&mut translate) {}
    inputs
}

/// Each event has the state of every axis. Those that a pad lacks are 0.
fn stick_inputs(motion: &MotionEvent) -> Vec<Input> {
    let pointer = motion.pointer_at_index(0);
    let of = |axis| pointer.axis_value(axis);
    let axes = [
        (PadAxis::LeftX, of(Axis::X)),
        (PadAxis::LeftY, of(Axis::Y)),
        (PadAxis::RightX, of(Axis::Z)),
        (PadAxis::RightY, of(Axis::Rz)),
        (PadAxis::LeftTrigger, of(Axis::Ltrigger).max(of(Axis::Brake))),
        (PadAxis::RightTrigger, of(Axis::Rtrigger).max(of(Axis::Gas))),
    ];
    let hat = [
        (PadButton::DpadLeft, of(Axis::HatX) < -0.5),
        (PadButton::DpadRight, of(Axis::HatX) > 0.5),
        (PadButton::DpadUp, of(Axis::HatY) < -0.5),
        (PadButton::DpadDown, of(Axis::HatY) > 0.5),
    ];
    let (axes, hat) =
        (axes.map(|(axis, tilt)| PadEvent::Axis(axis, tilt)), hat.map(|(to, is_down)| PadEvent::Button(to, is_down)));
    axes.into_iter().chain(hat).map(|event| Input::Pad { pad: motion.device_id() as u32, event }).collect()
}

/// `None` for a hovering finger, which is TalkBack's.
fn pointer_inputs(motion: &MotionEvent, scale_factor: f32) -> Option<Vec<Input>> {
    if !motion.source().is_pointer_class() {
        return None;
    }
    let acting = motion.pointer_at_index(motion.pointer_index());
    let is_mouse = acting.tool_type() == ToolType::Mouse || motion.source() == Source::Mouse;
    let input = |pointer: &Pointer, phase| Input::Pointer {
        id: if is_mouse { PointerId::Mouse } else { PointerId::Touch(pointer.pointer_id() as u64) },
        phase,
        position: Vec2::new(pointer.x(), pointer.y()) / scale_factor,
    };
    let all = |phase| motion.pointers().map(|pointer| input(&pointer, phase)).collect();
    Some(match motion.action() {
        MotionAction::Down if motion.button_state().secondary() => {
            [true, false].map(|is_down| Input::MouseButton { button: 2, is_down }).into()
        }
        MotionAction::Down | MotionAction::PointerDown => vec![input(&acting, Phase::Down)],
        MotionAction::Up | MotionAction::PointerUp => vec![input(&acting, Phase::Up)],
        MotionAction::Move => all(Phase::Move),
        MotionAction::Cancel => all(Phase::Cancel),
        MotionAction::HoverEnter | MotionAction::HoverMove if is_mouse => all(Phase::Move),
        MotionAction::Scroll => {
            let lines = Vec2::new(acting.axis_value(Axis::Hscroll), -acting.axis_value(Axis::Vscroll));
            vec![Input::Wheel(lines * crate::WHEEL_LINE)]
        }
        _ => return None,
    })
}

fn android_key(app: &AndroidApp, key: &KeyEvent) -> AndroidKey {
    /// The bits of Shift, the right Alt, Caps Lock and Num Lock. With Control, a key would have no letter.
    const TYPING_STATE: u32 = 0x0030_00e3;
    /// The bits of `SOURCE_GAMEPAD` and `SOURCE_JOYSTICK`, less those of their classes.
    const PAD_SOURCES: u32 = 0x0100_0400;
    let meta = key.meta_state();
    let map = app.device_key_character_map(key.device_id());
    let letter = match map.and_then(|map| map.get(key.key_code(), MetaState(meta.0 & TYPING_STATE))) {
        Ok(KeyMapChar::Unicode(letter)) => Some(letter),
        _ => None,
    };
    let held = [
        (meta.shift_on(), Modifiers::SHIFT),
        (meta.ctrl_on(), Modifiers::CONTROL),
        (meta.alt_on(), Modifiers::ALT),
        (meta.meta_on(), Modifiers::META),
    ];
    AndroidKey {
        code: key.key_code().into(),
        letter,
        state: match key.action() {
            KeyAction::Down if key.repeat_count() > 0 => KeyState::Repeat,
            KeyAction::Down => KeyState::Down,
            _ => KeyState::Up,
        },
        modifiers: held.into_iter().filter_map(|(is_held, modifier)| is_held.then_some(modifier)).collect(),
        device: key.device_id() as u32,
        is_from_pad: u32::from(key.source()) & PAD_SOURCES != 0,
    }
}
