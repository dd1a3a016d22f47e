//! Faults that the UI survives: it draws what it can, and says what it could not.

use std::fmt;
use std::path::PathBuf;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

/// How bad a [`Problem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Probably not what the author meant.
    Warning,
    /// Something is not drawn as written.
    Error,
}

/// A missing asset, an invalid value or a likely mistake.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// The scene's file, if it came from one.
    pub file: Option<PathBuf>,
    /// The name of the entity at fault, if one is.
    pub element: Option<SmolStr>,
    /// The cause.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if self.severity == Severity::Error { "error: " } else { "warning: " })?;
        if let Some(file) = &self.file {
            write!(formatter, "{}: ", file.display())?;
        }
        match self.element.as_deref() {
            Some("") => formatter.write_str("an unnamed element: ")?,
            Some(element) => write!(formatter, "element {element:?}: ")?,
            None => {}
        }
        formatter.write_str(&self.message)
    }
}

/// The problems found so far, each told once.
#[derive(Default)]
pub(crate) struct Problems {
    pub file: Option<PathBuf>,
    pub untold: Vec<Problem>,
    seen: FxHashSet<Problem>,
}

impl Problems {
    /// A game that keeps making new mistakes, and never looks, must not fill memory with them.
    const MOST_KEPT: usize = 10_000;

    pub fn report(&mut self, severity: Severity, element: Option<&SmolStr>, message: String) {
        if self.seen.len() == Self::MOST_KEPT {
            self.seen.clear();
        }
        let problem = Problem { severity, file: self.file.clone(), element: element.cloned(), message };
        if self.untold.len() < Self::MOST_KEPT && self.seen.insert(problem.clone()) {
            self.untold.push(problem);
        }
    }

    pub fn error(&mut self, element: Option<&SmolStr>, message: String) {
        self.report(Severity::Error, element, message);
    }

    pub fn warn(&mut self, element: Option<&SmolStr>, message: String) {
        self.report(Severity::Warning, element, message);
    }
}
