//! Notices when a game's files are saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, MetadataKind, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::files::Files;

/// How long to wait for more writes before reloading, since one save can be several writes and renames.
const DEBOUNCE: Duration = Duration::from_millis(20);

pub struct Watch {
    watcher: RecommendedWatcher,
    /// The paths of each write, from the watcher's thread.
    writes: Receiver<Vec<PathBuf>>,
    /// Each file as the game names it, and as the system will.
    watched: Vec<(PathBuf, PathBuf)>,
    known: usize,
    /// Since the last reload that worked.
    pub changed: BTreeSet<PathBuf>,
    /// When to reload.
    pub due: Option<Instant>,
}

impl Watch {
    /// `wake` is called on another thread, when it is time to call [`take_due`](Self::take_due).
    pub fn new(wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let (sender, writes) = mpsc::channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if let Some(event) = event.ok().filter(|event| is_write(event.kind)) {
                _ = sender.send(event.paths);
                wake();
            }
        })?;
        Ok(Self { watcher, writes, watched: Vec::new(), known: 0, changed: BTreeSet::new(), due: None })
    }

    /// Takes in any files that are new to `files`. Their folders are what is watched, since editors save by renaming.
    pub fn follow(&mut self, files: &Files) -> notify::Result<()> {
        let files = files.asked_for.borrow();
        if std::mem::replace(&mut self.known, files.len()) == files.len() {
            return Ok(());
        }
        let places = files.iter().flat_map(|file| {
            // A link can be saved over, or what it leads to can.
            [place(file), file.canonicalize().ok()].into_iter().flatten().map(|place| (file.clone(), place))
        });
        self.watched = places.collect();
        let folders: BTreeSet<_> = self.watched.iter().filter_map(|(_, place)| place.parent()).collect();
        folders.into_iter().try_for_each(|folder| self.watcher.watch(folder, RecursiveMode::NonRecursive))
    }

    fn notice(&mut self, paths: &[PathBuf]) {
        for (file, _) in self.watched.iter().filter(|(_, place)| paths.iter().any(|path| place.starts_with(path))) {
            self.changed.insert(file.clone());
            self.due = Some(Instant::now() + DEBOUNCE);
        }
    }

    /// Whether it is time to reload. Returns true once for each save.
    pub fn take_due(&mut self) -> bool {
        while let Ok(paths) = self.writes.try_recv() {
            self.notice(&paths);
        }
        let is_due = self.due.take_if(|due| *due <= Instant::now()).is_some();
        if is_due {
            // Folders may have come or been replaced.
            self.known = 0;
        }
        is_due
    }
}

/// The entry for `file` in a folder that exists: itself, or the first missing folder on the way to it.
fn place(file: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    file.ancestors().find_map(|entry| Some(entry.parent()?.canonicalize().ok()?.join(entry.file_name()?)))
}

/// Reading a file to reload it is an event too.
fn is_write(kind: EventKind) -> bool {
    match kind {
        EventKind::Access(access) => access == AccessKind::Close(AccessMode::Write),
        _ => kind != EventKind::Modify(ModifyKind::Metadata(MetadataKind::AccessTime)),
    }
}
