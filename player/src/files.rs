//! A scene's files, and a note of each that was asked for, so that those can be watched or accounted for.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use hudlight_engine::{Assets, Bytes, Scene, join_src};

/// A scene's [`Assets`], which record each file that is read. Clones share the record.
#[derive(Clone)]
pub struct Files {
    assets: Rc<dyn Assets>,
    /// The scene that paths are relative to, or empty for the first.
    scene: String,
    are_on_disk: bool,
    /// The files that have been read. Missing ones count too, since they may yet appear.
    pub asked_for: Rc<RefCell<BTreeSet<PathBuf>>>,
}

impl Files {
    pub fn of(scene: &Scene) -> Self {
        let asked_for = Rc::new(RefCell::new(scene.path.iter().cloned().collect()));
        Self { assets: scene.assets(), scene: String::new(), are_on_disk: scene.pack().is_none(), asked_for }
    }

    pub fn of_demo() -> Self {
        let read = |path: &str| -> io::Result<Bytes> {
            hudlight_assets::demo_file(path).map(Bytes::Borrowed).ok_or(io::ErrorKind::NotFound.into())
        };
        Self { assets: Rc::new(read), scene: String::new(), are_on_disk: false, asked_for: Rc::default() }
    }

    /// The files of the first scene as it has been read again.
    pub fn renewed(&self, scene: &Scene) -> Self {
        Self { asked_for: Rc::clone(&self.asked_for), ..Self::of(scene) }
    }

    /// The files of another scene, whose path is relative to the first.
    pub fn beside(&self, scene: &str) -> Self {
        Self { scene: scene.into(), ..self.clone() }
    }

    /// The files on disk that have been asked for.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.asked_for.borrow().iter().cloned().collect()
    }

    fn path_from_first(&self, path: &str) -> String {
        if self.scene.is_empty() { path.into() } else { join_src(&self.scene, path) }
    }
}

impl Assets for Files {
    fn read(&self, path: &str) -> io::Result<Bytes> {
        if self.are_on_disk {
            self.asked_for.borrow_mut().insert(self.locate(path));
        }
        self.assets.read(&self.path_from_first(path))
    }

    fn locate(&self, path: &str) -> PathBuf {
        self.assets.locate(&self.path_from_first(path))
    }

    fn list(&self, folder: &str) -> Option<Vec<String>> {
        self.assets.list(&self.path_from_first(folder))
    }
}

/// Reads a file that a command was given. It may have comments, and a byte order mark.
pub fn read_json<T: serde::de::DeserializeOwned>(path: &std::path::Path) -> Result<T, crate::Error> {
    let text = std::fs::read_to_string(path).map_err(|cause| crate::Error::file(path, cause))?;
    jsonc_parser::parse_to_serde_value(text.trim_start_matches('\u{feff}'), &Default::default())
        .map_err(|cause| crate::Error::file(path, cause))
}
