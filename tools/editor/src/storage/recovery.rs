//! The file beside a scene that holds its unsaved work.
//!
//! An editor replaces or removes only the recovery file that it wrote or offered. So two editors on one scene keep a file each.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use hudlight_engine::replace_file;

use super::{Stamp, create_folder_of, stamp_of};
use crate::Document;

/// The time between writes, which is the most work that a crash can lose.
const INTERVAL: Duration = Duration::from_secs(1);
const MAX_FILES: usize = 32;

pub struct Recovery {
    scene: PathBuf,
    /// The file that this editor wrote or offered, and its stamp then.
    file: Option<(PathBuf, Stamp)>,
    /// The number of changes that the document had at the last write, and its text then.
    text: Option<(usize, String)>,
    written_at: Option<Instant>,
    /// Why the last write failed, until one succeeds or none is needed.
    pub error: Option<String>,
}

impl Recovery {
    pub fn new(scene: &Path) -> Self {
        Self { scene: scene.into(), file: None, text: None, written_at: None, error: None }
    }

    /// `scene.json.recovery`, then `scene.json.2.recovery` and so on.
    fn paths(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let scene = self.scene.clone();
        (1..=MAX_FILES).map(move |number| match number {
            1 => scene.with_added_extension("recovery"),
            _ => scene.with_added_extension(format!("{number}.recovery")),
        })
    }

    /// Finds work that another run did not save, and makes its recovery file this editor's own.
    pub fn take_over(&mut self) -> Option<Document> {
        for path in self.paths() {
            let Ok(text) = std::fs::read_to_string(&path) else { continue };
            self.file = stamp_of(&path).map(|stamp| (path, stamp));
            if text.is_empty() || std::fs::read(&self.scene).is_ok_and(|saved| saved == text.as_bytes()) {
                self.discard();
            } else if let Ok(document) = Document::parse(&text, &self.scene) {
                return Some(document);
            }
        }
        self.file = None;
        None
    }

    pub fn modified(&self) -> Option<SystemTime> {
        self.file.as_ref().map(|(_, (modified, _))| *modified)
    }

    /// The path of this editor's file, unless something else has replaced or removed it.
    fn own_path(&self) -> Option<&Path> {
        let (path, stamp) = self.file.as_ref()?;
        (stamp_of(path) == Some(*stamp)).then_some(path)
    }

    /// Writes `document` if the file is out of date: at most once an interval, unless it `is_urgent` or the last write
    /// failed.
    pub fn write(&mut self, document: &Document, is_urgent: bool) {
        let changes = document.changes_after(0).0;
        let has_text = self.text.as_ref().is_some_and(|(known, _)| *known == changes);
        let is_early = !is_urgent && self.written_at.is_some_and(|time| time.elapsed() < INTERVAL);
        if self.error.is_none() && self.own_path().is_some() && (has_text || is_early) {
            return;
        }
        let text = match self.text.take() {
            Some((_, text)) if has_text => text,
            _ => match document.to_text() {
                Ok(text) => text,
                Err(error) => return self.error = Some(error.to_string()),
            },
        };
        self.error = self.replace(&text).err().map(|cause| cause.to_string());
        self.text = Some((changes, text));
        self.written_at = Some(Instant::now());
    }

    fn replace(&mut self, text: &str) -> io::Result<()> {
        let own = self.own_path().map(PathBuf::from);
        let is_new = own.is_none();
        let path = own.map_or_else(|| self.create(), Ok)?;
        let written = self.copy_mode(&path).and_then(|()| replace_file(&path, text.as_bytes()));
        self.file = stamp_of(&path).map(|stamp| (path, stamp));
        if written.is_err() && is_new {
            self.discard();
        }
        written
    }

    /// Makes an empty file under the first name that is free.
    fn create(&self) -> io::Result<PathBuf> {
        create_folder_of(&self.scene)?;
        for path in self.paths() {
            match std::fs::File::create_new(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists && path.is_file() => {}
                created => return created.map(|_| path),
            }
        }
        Err(io::Error::other(format!("the scene has {MAX_FILES} recovery files already")))
    }

    /// Gives the recovery file the scene's permissions, so that it is no easier to read. Windows is left out: its only
    /// permission is a read-only flag, which would stop the next write.
    fn copy_mode(&self, path: &Path) -> io::Result<()> {
        match self.scene.metadata() {
            Ok(scene) if cfg!(unix) && scene.is_file() => std::fs::set_permissions(path, scene.permissions()),
            _ => Ok(()),
        }
    }

    pub fn discard(&mut self) {
        if let Some(path) = self.own_path() {
            // If the file cannot be removed, it is only offered once more.
            let _ = std::fs::remove_file(path);
        }
        *self = Self::new(&self.scene);
    }
}
