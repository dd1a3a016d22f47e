use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

/// What an import did.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The scene files that were written. There are none if the source has nothing to import.
    pub scenes: Vec<PathBuf>,
    /// What could not be converted.
    pub notes: Vec<Note>,
}

/// Something that was skipped, or is not as Unity has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The file that the note is about, as a path in the source.
    pub file: String,
    /// The names of the objects that the note is about. With none, it is about the whole file.
    pub elements: Vec<String>,
    /// What differs from Unity, and why.
    pub message: String,
}

impl Note {
    pub(crate) fn new(file: &str, message: impl Into<String>) -> Self {
        Self { file: file.into(), elements: Vec::new(), message: message.into() }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.elements.iter().map(|name| format!("{name:?}")).collect();
        let elements = match names.len() {
            0 => String::new(),
            1 => format!("element {}: ", names[0]),
            _ => format!("elements {}: ", names.join(", ")),
        };
        write!(formatter, "{}: {elements}{}", self.file, self.message)
    }
}

/// One file's notes. Elements with the same message share a note.
pub(crate) struct Notes {
    file: String,
    elements: BTreeMap<String, Vec<String>>,
}

impl Notes {
    pub fn of(file: &str) -> Self {
        Self { file: file.into(), elements: BTreeMap::new() }
    }

    pub fn add(&mut self, element: Option<&str>, message: impl Into<String>) {
        self.elements.entry(message.into()).or_default().extend(element.map(String::from));
    }

    pub fn finish(self) -> impl Iterator<Item = Note> {
        self.elements.into_iter().map(move |(message, mut elements)| {
            elements.sort_unstable();
            elements.dedup();
            Note { file: self.file.clone(), elements, message }
        })
    }
}
