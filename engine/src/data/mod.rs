//! The game's data as JSON, changed in place, with a record of who depends on which part.

mod path;
mod stored;
mod update;
mod watchers;

pub(crate) use path::{Key, Path, describe, parse_path, value_at};
pub(crate) use stored::Stored;
pub(crate) use update::{set, update};
pub(crate) use watchers::Watchers;

/// How deep arrays and objects may be nested. It bounds every recursion over the data.
const MAX_DEPTH: usize = 64;
