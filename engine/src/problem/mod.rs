//! Faults that the UI survives: it draws what it can, and says what it could not.

mod locate;

use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use hudlight_core::Severity;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smol_str::SmolStr;

use locate::{Locate, locate};

/// A missing asset, an invalid value or a likely mistake.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// The scene's file, if it came from one, or a script's.
    pub file: Option<PathBuf>,
    /// The line and column in it, from 1.
    pub position: Option<[u32; 2]>,
    /// The name of the entity at fault, if one is.
    pub element: Option<SmolStr>,
    /// The cause.
    pub message: String,
}

impl Problem {
    /// The end of a message about an unknown `name`: `; did you mean "…"?` with the nearest of `known`, or nothing if none is near.
    pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
        hudlight_core::spelling::did_you_mean(name, known)
    }

    /// The [`position`](Self::position) of a byte offset in a file's text.
    pub fn position_in(text: &str, offset: usize) -> [u32; 2] {
        let before = text.get(..offset).unwrap_or(text);
        let line = before.rsplit('\n').next().unwrap_or_default();
        [before.matches('\n').count(), line.chars().count()].map(|count| count as u32 + 1)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(formatter, "{severity}: {}", Described(self))
    }
}

/// A problem without its severity, which a log has a place of its own for.
struct Described<'a>(&'a Problem);

impl fmt::Display for Described<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self(problem) = self;
        if let Some(file) = &problem.file {
            let position = problem.position.map(|[line, column]| format!(":{line}:{column}"));
            write!(formatter, "{}{}: ", file.display(), position.unwrap_or_default())?;
        }
        match problem.element.as_deref() {
            Some("") => formatter.write_str("an unnamed element: ")?,
            Some(element) => write!(formatter, "element {element:?}: ")?,
            None => {}
        }
        formatter.write_str(&problem.message)
    }
}

/// The problems found so far, each told once.
#[derive(Default)]
pub(crate) struct Problems {
    pub file: Option<PathBuf>,
    /// Whether they go to `log` too. Those of a scratch copy do not.
    pub is_logged: bool,
    /// The text of `file`, and what finds lines in it. That is a pointer, so a game that loads no scene links no parser.
    source: Option<(Arc<str>, Locate)>,
    pub untold: Vec<Problem>,
    seen: FxHashSet<Problem>,
    shared: Mutex<SharedWarnings>,
}

/// Warnings from calls that have only `&self`, until problems are next taken.
#[derive(Default)]
struct SharedWarnings {
    /// The hashes of their subjects.
    seen: FxHashSet<u64>,
    untold: Vec<Problem>,
}

impl Problems {
    /// A game that keeps making new mistakes, and never looks, must not fill memory with them.
    const MAX_KEPT: usize = 10_000;

    /// For a new scene, which may repeat the last one's mistakes.
    pub fn start_file(&mut self, file: Option<PathBuf>, source: Option<Arc<str>>) {
        self.untold = self.take();
        self.shared = Mutex::default();
        self.file = file;
        self.source = source.map(|text| (text, locate as Locate));
        self.seen = self.untold.iter().map(|problem| Problem { position: None, ..problem.clone() }).collect();
    }

    /// The problems that wait to be taken, the ones reported through `&self` included.
    pub fn pending(&mut self) -> &mut Vec<Problem> {
        let shared = self.shared.get_mut().unwrap_or_else(PoisonError::into_inner);
        for problem in std::mem::take(&mut shared.untold) {
            self.add(problem);
        }
        &mut self.untold
    }

    /// Adds those that were reported through `&self`, so that they reach the log in a game that never takes problems.
    #[inline]
    pub fn flush(&mut self) {
        self.pending();
    }

    pub fn take(&mut self) -> Vec<Problem> {
        let mut problems = std::mem::take(self.pending());
        if let Some((text, locate)) = &self.source {
            locate(
                text,
                &mut problems
                    .iter_mut()
                    .filter(|it| it.position.is_none() && it.file.is_some() && it.file == self.file),
            );
        }
        problems
    }

    pub fn report(&mut self, severity: Severity, element: Option<&SmolStr>, message: String) {
        self.add(Problem { severity, file: self.file.clone(), position: None, element: element.cloned(), message });
    }

    pub fn add(&mut self, problem: Problem) {
        if self.seen.len() >= Self::MAX_KEPT {
            self.seen.clear();
        }
        // A flood of warnings must not hide an error.
        let room = Self::MAX_KEPT * if problem.severity == Severity::Error { 2 } else { 1 };
        if self.untold.len() < room && self.seen.insert(problem.clone()) {
            let level = if problem.severity == Severity::Error { log::Level::Error } else { log::Level::Warn };
            if self.is_logged {
                log::log!(target: "hudlight", level, "{}", Described(&problem));
            }
            self.untold.push(problem);
        }
    }

    pub fn error(&mut self, element: Option<&SmolStr>, message: String) {
        self.report(Severity::Error, element, message);
    }

    pub fn warn(&mut self, element: Option<&SmolStr>, message: String) {
        self.report(Severity::Warning, element, message);
    }

    /// Reports through `&self`, once for each element and message.
    pub fn report_once(&self, severity: Severity, element: Option<&SmolStr>, message: String) {
        self.report_shared(severity, element, (element, message.clone()), || message);
    }

    /// Reports through `&self`, once for each `subject`. A game may repeat a mistake every frame, so `message` is made only then.
    pub fn report_shared(
        &self,
        severity: Severity,
        element: Option<&SmolStr>,
        subject: impl Hash,
        message: impl FnOnce() -> String,
    ) {
        self.share(subject, || Problem {
            severity,
            file: self.file.clone(),
            position: None,
            element: element.cloned(),
            message: message(),
        });
    }

    /// Like [`add`](Self::add), through `&self`.
    pub fn add_shared(&self, problem: Problem) {
        self.share(&problem, || problem.clone());
    }

    fn share(&self, subject: impl Hash, problem: impl FnOnce() -> Problem) {
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        if shared.seen.len() < Self::MAX_KEPT && shared.seen.insert(FxBuildHasher.hash_one(subject)) {
            shared.untold.push(problem());
        }
    }
}
