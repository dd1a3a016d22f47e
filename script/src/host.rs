//! What passes between scripts and the game that hosts them.

use hudlight_engine::{SmolStr, Ui};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// An event that a script sent with `api.emit(name, data)`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScriptEvent {
    /// The event's name.
    pub name: SmolStr,
    /// The event's data, or null if the script gave none.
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
pub(crate) enum HostMember {
    Value(Value),
    Function(Box<dyn FnMut(Value) -> Result<Value, String>>),
    /// Why a value could not be shared.
    Error(String),
}

/// The most events that may wait for the game. They are kept outside QuickJS, where its memory limit does not reach.
const MAX_EVENTS: usize = 100_000;

type Console = Box<dyn FnMut(Level, &str)>;

#[derive(Default)]
pub(crate) struct Host {
    /// Members that are not on `api.host` yet.
    pub pending_members: FxHashMap<SmolStr, HostMember>,
    /// The names of the game's own members, which no stand-in replaces.
    own_members: FxHashSet<SmolStr>,
    stand_ins: Map<String, Value>,
    events: Vec<ScriptEvent>,
    /// The size of `events` in bytes.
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
            let returned = function(serde_json::from_value(arguments).map_err(|error| error.to_string())?)?;
            serde_json::to_value(returned).map_err(|error| error.to_string())
        };
        self.add_member(name, HostMember::Function(Box::new(untyped)));
    }

    pub fn share(&mut self, name: &str, value: impl Serialize) {
        let member =
            serde_json::to_value(value).map_or_else(|error| HostMember::Error(error.to_string()), HostMember::Value);
        self.add_member(name, member);
    }

    fn add_member(&mut self, name: &str, member: HostMember) {
        self.own_members.insert(name.into());
        self.pending_members.insert(name.into(), member);
    }

    /// Offers the members that the game has not, from a scene's `uiHost`. A function there always gives the same.
    #[inline]
    pub fn offer_stand_ins(&mut self, stand_ins: &Map<String, Value>) {
        if *stand_ins == self.stand_ins {
            return;
        }
        self.stand_ins = stand_ins.clone();
        for (name, value) in stand_ins.clone() {
            let (name, member) = match name.strip_suffix("()") {
                Some(name) => (name, HostMember::Function(Box::new(move |_| Ok(value.clone())))),
                None => (name.as_str(), HostMember::Value(value)),
            };
            if !self.own_members.contains(name) {
                self.pending_members.insert(name.into(), member);
            }
        }
    }

    /// Keeps an event for the game, unless too many are waiting or they would take over `max_size` bytes.
    pub fn emit(&mut self, event: ScriptEvent, max_size: usize) -> Result<(), String> {
        let size = self.events_size + event.name.len() + Ui::footprint_of_json(&event.data);
        if self.events.len() == MAX_EVENTS {
            return Err(format!("the game has not taken the last {MAX_EVENTS} events"));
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

/// Escapes the control characters that a terminal would obey.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped_except_for_line_breaks_and_tabs() {
        assert_eq!(printable("a\u{1b}[2J\r\n\té"), "a\\u{1b}[2J\\r\n\té");
    }

    #[test]
    fn taking_events_makes_room_for_more() {
        let mut host = Host::default();
        let event = ScriptEvent { name: "n".repeat(600).into(), data: Value::Null };
        assert_eq!(host.emit(event.clone(), 1000), Ok(()));
        assert!(host.emit(event.clone(), 1000).is_err());
        assert_eq!(host.take_events().len(), 1);
        assert_eq!(host.emit(event, 1000), Ok(()));
    }
}
