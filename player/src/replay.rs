//! `--input`: a JSON list of events, played as if a person made them.

use std::path::Path;
use std::time::Duration;

use hudlight_engine::{Input, Phase, PointerId};
use serde::Deserialize;

use crate::Error;
use crate::game::Game;

#[derive(Deserialize)]
#[serde(try_from = "Fields")]
enum Event {
    Input(Input),
    Key(String),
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
    focus_lost: Option<bool>,
    key: Option<String>,
    text: Option<String>,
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
        let pointers = phases
            .into_iter()
            .filter_map(|(phase, position)| Some(Input::Pointer { id, phase, position: position?.into() }));
        let mut events =
            (pointers.chain(fields.focus_lost.filter(|lost| *lost).map(|_| Input::FocusLost)).map(Self::Input))
                .chain(fields.key.into_iter().chain(fields.text).map(Self::Key))
                .chain(fields.wait.map(duration).transpose()?.map(Self::Wait));
        match (events.next(), events.next()) {
            (Some(event), None) => Ok(event),
            _ => Err("an event has exactly one of move, down, up, cancel, focusLost, key, text and wait".into()),
        }
    }
}

/// Each 60th of a second is a frame to run, so there has to be a limit.
pub fn duration(seconds: f64) -> Result<Duration, String> {
    let limited = Some(seconds).filter(|seconds| (0.0..=86_400.0).contains(seconds));
    limited.map(Duration::from_secs_f64).ok_or_else(|| format!("{seconds} is not a time from 0 to 86400 seconds"))
}

pub fn replay(path: &Path, game: &mut Game) -> Result<(), Error> {
    let text = std::fs::read_to_string(path).map_err(|cause| Error::file(path, cause))?;
    let events: Vec<Event> =
        jsonc_parser::parse_to_serde_value(text.trim_start_matches('\u{feff}'), &Default::default())
            .map_err(|cause| Error::file(path, cause))?;
    for event in events {
        match event {
            Event::Input(input) => {
                let was_taken = game.ui.input(input);
                game.after_input(input, was_taken);
            }
            Event::Key(key) => game.key(&key),
            Event::Wait(duration) => game.run_for(duration),
        }
    }
    Ok(())
}
