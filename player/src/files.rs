//! A scene's files, and a note of each that was asked for, so that those can be watched.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use hudlight_engine::{Assets, Bytes, Folder};

/// Clones share the note.
#[derive(Clone, Default)]
pub struct Files {
    /// With `None`, the demo's embedded files.
    folder: Option<Folder>,
    /// Missing ones too, since they may yet appear.
    pub asked_for: Rc<RefCell<BTreeSet<PathBuf>>>,
}

impl Files {
    pub fn of_scene(scene: Option<&Path>) -> Self {
        let folder = scene.map(|scene| Folder(scene.parent().unwrap_or(scene).into()));
        Self { folder, asked_for: Rc::new(RefCell::new(scene.into_iter().map(Path::to_owned).collect())) }
    }

    /// The files of another scene, whose path is relative to this one's.
    pub fn beside(&self, scene: &str) -> Self {
        let folder = self
            .folder
            .as_ref()
            .map(|folder| Folder(folder.0.join(Path::new(scene).parent().unwrap_or(Path::new("")))));
        Self { folder, ..self.clone() }
    }
}

impl Assets for Files {
    fn read(&self, path: &str) -> io::Result<Bytes> {
        let Some(folder) = &self.folder else {
            return hudlight_assets::demo_file(path).map(Bytes::Borrowed).ok_or(io::ErrorKind::NotFound.into());
        };
        self.asked_for.borrow_mut().insert(folder.locate(path));
        folder.read(path)
    }

    fn locate(&self, path: &str) -> PathBuf {
        self.folder.as_ref().map_or(path.into(), |folder| folder.locate(path))
    }
}
