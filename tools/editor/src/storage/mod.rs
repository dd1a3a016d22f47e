//! The scene's file: reading it, saving it, and noticing when something else changes it.

mod recovery;

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hudlight_engine::{Scene, SceneError, replace_file};
use recovery::Recovery;

use crate::Document;

/// A file's modification time and length, which tell cheaply that something has written to it.
type Stamp = (SystemTime, u64);

fn stamp_of(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// What is at the scene's path. It need not be a scene, or even text.
#[derive(PartialEq)]
enum Contents {
    NoFile,
    Bytes(Vec<u8>),
    Unreadable(Option<Stamp>),
}

impl Contents {
    fn of(path: &Path) -> Self {
        match std::fs::read(path) {
            Ok(bytes) => Self::Bytes(bytes),
            Err(_) if path.is_file() => Self::Unreadable(stamp_of(path)),
            Err(_) => Self::NoFile,
        }
    }
}

pub struct Storage {
    path: PathBuf,
    /// What the file held when it was last read or written, or when the user chose to replace it.
    known: Contents,
    stamp: Option<Stamp>,
    /// The document's version that is in the file, if any is.
    saved: Option<u64>,
    pub recovery: Recovery,
}

/// Reads the scene at `path`. A file that does not exist gives a blank scene.
fn read(path: &Path) -> Result<(Contents, Document), SceneError> {
    let unreadable = |cause| SceneError::Io { path: path.into(), cause };
    let text = match std::fs::read(path) {
        Ok(bytes) if bytes.starts_with(b"PK") => {
            return Err(unreadable(io::Error::other("a pack cannot be edited; open its project's scene")));
        }
        Ok(bytes) => io::read_to_string(&*bytes).map_err(unreadable)?,
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            return Ok((Contents::NoFile, Document::parse(Document::BLANK, path)?));
        }
        Err(cause) => return Err(unreadable(cause)),
    };
    // Any JSON object would otherwise pass for a scene, and be saved over.
    if !is_library(&text) {
        Scene::parse(&text, Some(path))?;
    }
    let document = Document::parse(&text, path)?;
    Ok((Contents::Bytes(text.into()), document))
}

impl Storage {
    /// Opens the scene at `path`. A file that does not exist gives a blank scene.
    pub fn open(path: &Path) -> Result<(Self, Document), SceneError> {
        // The stamp is taken first, so that a write during the read is noticed.
        let stamp = stamp_of(path);
        let (known, document) = read(path)?;
        Ok((Self { path: path.into(), known, stamp, saved: Some(0), recovery: Recovery::new(path) }, document))
    }

    /// Replaces `document` with the file's contents, as one undo step. A file that cannot be read changes nothing.
    pub fn reload(&mut self, document: &mut Document) -> Result<(), SceneError> {
        let stamp = stamp_of(&self.path);
        let (known, loaded) = read(&self.path)?;
        document.replace_with(&loaded);
        self.mark_saved(known, stamp, document);
        Ok(())
    }

    pub fn is_modified(&self, document: &Document) -> bool {
        self.saved.is_none() || self.saved != document.version()
    }

    /// Whether the file differs from what was last read or written. A deleted file does not count, since saving would
    /// lose nothing.
    pub fn is_stale(&self) -> bool {
        let now = Contents::of(&self.path);
        now != Contents::NoFile && now != self.known
    }

    /// Whether the file is marked read-only, or is not this user's to write. A save would replace it all the same, since
    /// that needs only the right to write to its folder.
    pub fn is_read_only(&self) -> bool {
        let Some(file) = self.path.metadata().ok().filter(std::fs::Metadata::is_file) else { return false };
        let opened = std::fs::File::options().append(true).open(&self.path);
        file.permissions().readonly() || opened.is_err_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied)
    }

    /// Like [`is_stale`](Self::is_stale), but cheap, and true only once for each change.
    pub fn has_just_changed(&mut self) -> bool {
        let stamp = stamp_of(&self.path);
        if std::mem::replace(&mut self.stamp, stamp) == stamp {
            return false;
        }
        self.saved = self.saved.filter(|_| stamp.is_some());
        self.is_stale()
    }

    /// Lets the next save replace whatever the file now holds.
    pub fn ignore_disk_changes(&mut self) {
        self.known = Contents::of(&self.path);
        self.saved = None;
    }

    pub fn save(&mut self, document: &mut Document) -> Result<(), SceneError> {
        document.commit();
        let text = document.to_text()?;
        let written = create_folder_of(&self.path).and_then(|()| replace_file(&self.path, text.as_bytes()));
        written.map_err(|cause| SceneError::Io { path: self.path.clone(), cause })?;
        self.mark_saved(Contents::Bytes(text.into()), stamp_of(&self.path), document);
        Ok(())
    }

    fn mark_saved(&mut self, contents: Contents, stamp: Option<Stamp>, document: &Document) {
        self.known = contents;
        self.stamp = stamp;
        self.saved = document.version();
        self.recovery.discard();
    }

    /// Brings the recovery file up to date if that is due, or at once if it `is_urgent`.
    pub fn autosave(&mut self, document: &Document, is_urgent: bool) {
        if self.is_modified(document) {
            self.recovery.write(document, is_urgent);
        } else {
            self.recovery.discard();
        }
    }

    /// Whether the scene's file has changed since the recovery file was written.
    pub fn is_newer_than_recovery(&self) -> bool {
        self.stamp.map(|(modified, _)| modified) > self.recovery.modified()
    }
}

fn create_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)
}

/// Whether `text` looks like a scene that is only for importing, which may have no entities.
fn is_library(text: &str) -> bool {
    ["\"fonts\"", "\"uiImages\"", "\"uiClips\""].iter().any(|key| text.contains(key))
}
