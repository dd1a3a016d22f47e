//! What passes between scripts and the game that hosts them.

use hudlight_engine::{SmolStr, Ui};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// What a script passed to `api.emit`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScriptEvent {
    /// The first argument.
    pub name: SmolStr,
    /// The second, or null.
    pub data: Value,
}

/// Which method of `console` a script called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// `log`, `info` or `debug`.
    Info,
    /// `warn`.
    Warning,
    /// `error`.
    Error,
}

/// A property of `api.host`.
pub(crate) enum Offer {
    Value(Value),
    Function(Box<dyn FnMut(Value) -> Result<Value, String>>),
    /// Why a value could not be shared.
    Fault(String),
}

/// Events are kept outside QuickJS, where its memory limit does not reach.
const MOST_EVENTS: usize = 100_000;

type Console = Box<dyn FnMut(Level, &str)>;

#[derive(Default)]
pub(crate) struct Host {
    /// What scripts have yet to be given.
    pub offers: FxHashMap<SmolStr, Offer>,
    events: Vec<ScriptEvent>,
    /// The bytes of their names and data.
    events_size: usize,
    pub console: Option<Console>,
}

impl Host {
    pub fn register<A: DeserializeOwned, R: Serialize>(
        &mut self,
        name: &str,
        mut function: impl FnMut(A) -> Result<R, String> + 'static,
    ) {
        let untyped = move |arguments| {
            let returned = function(serde_json::from_value(arguments).map_err(|fault| fault.to_string())?)?;
            serde_json::to_value(returned).map_err(|fault| fault.to_string())
        };
        self.offers.insert(name.into(), Offer::Function(Box::new(untyped)));
    }

    pub fn share(&mut self, name: &str, value: impl Serialize) {
        let offer = serde_json::to_value(value).map_or_else(|fault| Offer::Fault(fault.to_string()), Offer::Value);
        self.offers.insert(name.into(), offer);
    }

    /// Keeps an event for the game, unless too many are waiting or they would take over `max_size` bytes.
    pub fn emit(&mut self, event: ScriptEvent, max_size: usize) -> Result<(), String> {
        let size = self.events_size + event.name.len() + Ui::footprint_of_json(&event.data);
        if self.events.len() == MOST_EVENTS {
            return Err(format!("the game has not taken the last {MOST_EVENTS} events"));
        }
        if size > max_size {
            return Err(format!(
                "the events that the game has not taken would take over {} MB of memory",
                max_size >> 20
            ));
        }
        self.events.push(event);
        self.events_size = size;
        Ok(())
    }

    pub fn take_events(&mut self) -> Vec<ScriptEvent> {
        self.events_size = 0;
        std::mem::take(&mut self.events)
    }

    pub fn log(&mut self, level: Level, text: &str) {
        match (&mut self.console, level) {
            (Some(sink), _) => sink(level, text),
            (None, Level::Info) => eprintln!("{}", printable(text)),
            (None, Level::Warning) => eprintln!("warning: {}", printable(text)),
            (None, Level::Error) => eprintln!("error: {}", printable(text)),
        }
    }
}

/// Spells out the control characters that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        if letter.is_control() && !matches!(letter, '\n' | '\t') {
            safe.extend(letter.escape_default())
        } else {
            safe.push(letter)
        }
    }
    safe
}
