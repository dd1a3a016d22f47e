//! `--input`: a JSON list of events, played as if a person made them.

use std::path::Path;
use std::time::Duration;

use hudlight_engine::{
    Input, KeyEvent, KeyState, Modifiers, Navigation, PadAxis, PadButton, PadEvent, Phase, PointerId,
};
use serde::Deserialize;

use crate::Error;
use crate::game::DevGame;

#[derive(Deserialize)]
#[serde(try_from = "Fields")]
enum Event {
    Inputs(Vec<Input>),
    Wait(Duration),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an event, such as {\"down\": [x, y]}")]
struct Fields {
    r#move: Option<[f32; 2]>,
    down: Option<[f32; 2]>,
    up: Option<[f32; 2]>,
    cancel: Option<[f32; 2]>,
    /// Makes a pointer event a finger's.
    touch: Option<u64>,

    /// Makes a `down` or `up` another mouse button's.
    button: Option<u8>,
    wheel: Option<[f32; 2]>,
    key: Option<String>,
    key_down: Option<String>,
    key_up: Option<String>,
    text: Option<String>,
    composition: Option<String>,
    navigate: Option<Navigation>,
    pad: Option<PadButton>,
    pad_down: Option<PadButton>,
    pad_up: Option<PadButton>,
    axis: Option<(PadAxis, f32)>,
    /// Makes a pad's event that of another pad than the first.
    #[serde(default)]
    index: u32,
    focus_lost: Option<bool>,
    wait: Option<f64>,
}

impl TryFrom<Fields> for Event {
    type Error = String;

    fn try_from(fields: Fields) -> Result<Self, String> {
        let id = fields.touch.map_or(PointerId::Mouse, PointerId::Touch);
        let phases = [
            (Phase::Move, fields.r#move),
            (Phase::Down, fields.down),
            (Phase::Up, fields.up),
            (Phase::Cancel, fields.cancel),
        ];
        let pointers = phases.into_iter().filter_map(|(phase, position)| {
            let position = position?.into();
            Some(match (fields.button, phase) {
                (Some(button @ 1..), Phase::Down | Phase::Up) => {
                    vec![
                        Input::mouse(Phase::Move, position),
                        Input::MouseButton { button, is_down: phase == Phase::Down },
                    ]
                }
                _ => vec![Input::Pointer { id, phase, position }],
            })
        });
        let keys = |name: Option<String>, states: &[KeyState]| {
            let inputs =
                name.map(|name| states.iter().map(|state| KeyEvent::named(&name, *state).map(Input::Key)).collect());
            inputs.transpose().map_err(|fault| fault.to_string())
        };
        let keys = [
            keys(fields.key, &[KeyState::Down, KeyState::Up])?,
            keys(fields.key_down, &[KeyState::Down])?,
            keys(fields.key_up, &[KeyState::Up])?,
        ];
        let from_pad = |event| Input::Pad { pad: fields.index, event };
        let button =
            |button, states: &[bool]| states.iter().map(|it| from_pad(PadEvent::Button(button, *it))).collect();
        let pads = [
            fields.pad.map(|name| button(name, &[true, false])),
            fields.pad_down.map(|name| button(name, &[true])),
            fields.pad_up.map(|name| button(name, &[false])),
        ];
        let others = [
            fields.axis.map(|(axis, tilt)| from_pad(PadEvent::Axis(axis, tilt))),
            fields.wheel.map(|delta| Input::Wheel(delta.into())),
            fields.text.map(|text| Input::Text(text.into())),
            fields.composition.map(|text| Input::Composition { text: text.into(), caret: None }),
            fields.navigate.map(Input::Navigate),
            fields.focus_lost.filter(|is_lost| *is_lost).map(|_| Input::FocusLost),
        ];
        let inputs = pointers
            .chain(keys.into_iter().chain(pads).flatten())
            .chain(others.into_iter().flatten().map(|input| vec![input]));
        let mut events = inputs.map(Self::Inputs).chain(fields.wait.map(duration).transpose()?.map(Self::Wait));
        match (events.next(), events.next()) {
            (Some(event), None) => Ok(event),
            _ => Err("an event has exactly one of move, down, up, cancel, wheel, key, keyDown, keyUp, text, \
                      composition, navigate, pad, padDown, padUp, axis, focusLost and wait"
                .into()),
        }
    }
}

/// Each 60th of a second is a frame to run, so there has to be a limit.
pub fn duration(seconds: f64) -> Result<Duration, String> {
    let limited = Some(seconds).filter(|seconds| (0.0..=86_400.0).contains(seconds));
    limited.map(Duration::from_secs_f64).ok_or_else(|| format!("{seconds} is not a time from 0 to 86400 seconds"))
}

pub fn replay(path: &Path, game: &mut DevGame) -> Result<(), Error> {
    let events: Vec<Event> = crate::files::read_json(path)?;
    let mut held = Modifiers::empty();
    for event in events {
        match event {
            Event::Inputs(inputs) => {
                for input in inputs {
                    game.input(with_modifiers(input, &mut held));
                }
            }
            Event::Wait(duration) => game.run_for(duration),
        }
    }
    Ok(())
}

/// A modifier that one event put down counts for the keys after it.
fn with_modifiers(mut input: Input, held: &mut Modifiers) -> Input {
    if let Input::Key(key) = &mut input {
        held.set(Modifiers::from_name(&key.key.to_ascii_uppercase()).unwrap_or_default(), key.state != KeyState::Up);
        key.modifiers |= *held;
    }
    input
}
