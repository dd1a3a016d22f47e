//! A game in one file: a scene, and all that it reads.

mod archive;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::assets::{Assets, Bytes, join_src};
use crate::scene::{Scene, SceneError};

/// A scene with its fonts, images, translations, shaders and scripts. It is saved as a ZIP archive, which
/// [`Scene::load`] opens like any scene file. Clones share their files.
///
/// ```no_run
/// # use hudlight_engine::{Pack, Ui};
/// # fn load(ui: &mut Ui, embedded: &[u8]) -> Result<(), hudlight_engine::SceneError> {
/// ui.load(Pack::from_bytes(embedded, "hud.hudpack")?.scene()?);
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct Pack {
    /// What messages call it.
    pub(crate) path: PathBuf,
    /// The files, by their [entries' names](entry_name).
    pub(crate) files: Arc<BTreeMap<String, Vec<u8>>>,
    /// While the pack is being made: for each file from outside the scene's folder, the path that the pack has it at.
    pub(crate) relocated: BTreeMap<String, String>,
}

impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.files == other.files
    }
}

impl Pack {
    /// The newest layout of pack that this build reads, and the one it writes.
    pub const VERSION: u32 = 1;

    pub(crate) const FIRST_SCENE: &str = "scene.json";

    /// The scene that the game starts with. Its [assets](Scene::assets) are this pack.
    pub fn scene(&self) -> Result<Scene, SceneError> {
        let bytes = self.files.get(Self::FIRST_SCENE).map_or(&[][..], Vec::as_slice);
        let text = io::read_to_string(bytes).map_err(|cause| SceneError::Io { path: self.path.clone(), cause })?;
        let mut scene = Scene::parse(&text, Some(&self.path))?;
        scene.pack = Some(self.clone());
        Ok(scene)
    }

    /// Each entry that is a scene file, with its name: the first scene, those that scripts load, and their imports.
    pub fn scenes(&self) -> impl Iterator<Item = (&str, Scene)> {
        let parse = |bytes: &[u8]| Scene::from_json(str::from_utf8(bytes).ok()?).ok();
        self.files.iter().filter_map(move |(name, bytes)| Some((name.as_str(), parse(bytes)?)))
    }

    /// Adds a file, or replaces it. `path` is relative to the first scene.
    pub fn insert(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        Arc::make_mut(&mut self.files).insert(entry_name(path), bytes.into());
    }

    /// The name and size in bytes of each entry, in order of name.
    pub fn entries(&self) -> impl Iterator<Item = (&str, usize)> {
        self.files.iter().map(|(name, bytes)| (name.as_str(), bytes.len()))
    }

    /// Writes it, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SceneError> {
        let folder = path.as_ref().parent().map_or(Ok(()), std::fs::create_dir_all);
        let saved = folder.and_then(|()| crate::scene::replace_file(path.as_ref(), &self.to_bytes()?));
        saved.map_err(|cause| SceneError::Io { path: path.as_ref().into(), cause })
    }
}

impl Assets for Pack {
    fn read(&self, path: &str) -> io::Result<Bytes> {
        let bytes = self.files.get(&entry_name(path));
        bytes.map(|bytes| bytes.clone().into()).ok_or(io::Error::new(io::ErrorKind::NotFound, "it is not in the pack"))
    }

    fn locate(&self, path: &str) -> PathBuf {
        self.path.join(path.trim_start_matches('/'))
    }
}

impl std::fmt::Debug for Pack {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Pack").field("path", &self.path).field("files", &self.files.keys()).finish()
    }
}

/// Where in the archive the file at `path` goes. No name leads out of a folder that the archive is unpacked into.
pub(crate) fn entry_name(path: &str) -> String {
    let path = path.replace('\\', "/");
    let is_absolute = is_absolute(&path);
    let path = join_src(
        "",
        path.replacen(':', "", usize::from(is_absolute && !path.starts_with('/'))).trim_start_matches('/'),
    );
    let rest = path.trim_start_matches("../");
    match (path.len() - rest.len()) / "../".len() {
        _ if is_absolute => format!("absolute/{rest}"),
        0 => format!("files/{rest}"),
        folders => format!("up-{folders}/{rest}"),
    }
}

/// Whether a path is absolute on any system. It is not `Path::is_absolute`, since a pack must read the same on every
/// system.
pub(crate) fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || path.get(1..3) == Some(":/")
}
