//! The scene's file: saving it, keeping unsaved work beside it, and noticing when something else changes it.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use hudlight_engine::{SceneError, replace_file};

use crate::Document;

/// The most work that a crash can lose.
const RECOVERY_INTERVAL: Duration = Duration::from_secs(1);

pub struct Storage {
    path: PathBuf,
    /// What the file had when it was last read or written, or `None` if there was none.
    known: Option<String>,
    stamp: Option<(SystemTime, u64)>,
    /// The document's version that is in the file, if any is.
    saved: Option<u64>,
    /// How many of its changes a crash would come back to, and when that was written.
    secured: (Option<usize>, Option<Instant>),
}

fn read(path: &Path) -> Result<Option<String>, SceneError> {
    let unreadable = |cause| SceneError::Io { path: path.into(), cause };
    match std::fs::read(path) {
        Ok(bytes) if bytes.starts_with(b"PK") => {
            Err(unreadable(io::Error::other("a pack cannot be edited; open its project's scene")))
        }
        Ok(bytes) => io::read_to_string(&*bytes).map(Some).map_err(unreadable),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(unreadable(cause)),
    }
}

impl Storage {
    /// A file that is not there gives a blank scene.
    pub fn open(path: &Path) -> Result<(Self, Document), SceneError> {
        let known = read(path)?;
        // Any JSON object would otherwise pass for a scene, and be saved over.
        known.iter().try_for_each(|text| {
            hudlight_engine::Scene::parse(text, Some(path))
                .map(drop)
                .or_else(|fault| is_library(text).then_some(()).ok_or(fault))
        })?;
        let document = Document::parse(known.as_deref().unwrap_or(Document::BLANK), path)?;
        let mut storage = Self { path: path.into(), known, stamp: None, saved: Some(0), secured: (Some(0), None) };
        storage.stamp = storage.stamp_now();
        Ok((storage, document))
    }

    pub fn is_modified(&self, document: &Document) -> bool {
        self.saved.is_none() || self.saved != document.version()
    }

    /// Whether the file is no longer what was last read or written. One that has gone has nothing to lose.
    pub fn is_stale(&self) -> bool {
        read(&self.path).map_or(self.path.is_file(), |text| text.is_some() && text != self.known)
    }

    /// Like [`is_stale`](Self::is_stale), but cheap, and true only once for each change.
    pub fn has_just_changed(&mut self) -> bool {
        let stamp = self.stamp_now();
        if std::mem::replace(&mut self.stamp, stamp) == stamp {
            return false;
        }
        self.saved = self.saved.filter(|_| stamp.is_some());
        self.is_stale()
    }

    /// The document is to replace whatever the file now has.
    pub fn disregard_file(&mut self) {
        (self.known, self.saved, self.secured.0) = (read(&self.path).unwrap_or_default(), None, None);
    }

    pub fn save(&mut self, document: &mut Document) -> Result<(), SceneError> {
        document.commit();
        let text = document.to_text()?;
        self.write(&self.path, &text)?;
        (self.known, self.stamp, self.saved) = (Some(text), self.stamp_now(), document.version());
        self.discard_recovery();
        self.secured.0 = Some(document.changes_after(0).0);
        Ok(())
    }

    /// Writes the recovery file if that is due, or at once if it `is_urgent`.
    pub fn secure(&mut self, document: &Document, is_urgent: bool) -> Result<(), SceneError> {
        let ((secured, written), changes) = (self.secured, Some(document.changes_after(0).0));
        if secured == changes || (!is_urgent && written.is_some_and(|written| written.elapsed() < RECOVERY_INTERVAL)) {
            return Ok(());
        }
        self.secured = (changes, Some(Instant::now()));
        if self.is_modified(document) {
            return self.write(&self.recovery_path(), &document.to_text()?);
        }
        self.discard_recovery();
        Ok(())
    }

    /// Work that an earlier run did not save.
    pub fn recovered(&self) -> Option<Document> {
        let text = read(&self.recovery_path()).ok()?.filter(|text| Some(text) != self.known.as_ref())?;
        Document::parse(&text, &self.path).ok()
    }

    pub fn is_newer_than_recovery(&self) -> bool {
        self.stamp.map(|(modified, _)| modified) > self.recovery_path().metadata().and_then(|it| it.modified()).ok()
    }

    pub fn discard_recovery(&self) {
        // Usually there is none.
        let _ = std::fs::remove_file(self.recovery_path());
    }

    fn recovery_path(&self) -> PathBuf {
        self.path.with_added_extension("recovery")
    }

    fn write(&self, path: &Path, text: &str) -> Result<(), SceneError> {
        let written =
            path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| replace_file(path, text.as_bytes()));
        written.map_err(|cause| SceneError::Io { path: path.into(), cause })
    }

    fn stamp_now(&self) -> Option<(SystemTime, u64)> {
        self.path.metadata().ok().and_then(|it| Some((it.modified().ok()?, it.len())))
    }
}

/// A file that is only for importing may have no entities.
fn is_library(text: &str) -> bool {
    ["\"fonts\"", "\"uiImages\"", "\"uiClips\""].iter().any(|key| text.contains(key))
}
