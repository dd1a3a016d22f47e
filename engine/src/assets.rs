//! Turning a `src` into bytes.

use std::borrow::Cow;
use std::cell::Cell;
use std::io;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use hudlight_core::spelling::did_you_mean;

/// The limit in bytes for one file, and for all that a scene reads as it loads.
const MAX_BYTES: u64 = 1 << 30;

/// Why a file in one of the optional formats cannot be read.
#[cfg(not(feature = "more-formats"))]
pub(crate) const NEEDS_MORE_FORMATS: &str = "it needs hudlight-engine's `more-formats` feature";

/// A file's contents, read or embedded.
pub type Bytes = Cow<'static, [u8]>;

/// Where a scene's fonts, images and scripts come from: a [`Folder`], a [`Pack`](crate::Pack), or any
/// `Fn(&str) -> io::Result<Bytes>`, such as one over embedded files.
pub trait Assets {
    /// The file at `path`, which is relative to the scene and has `/` between its parts.
    fn read(&self, path: &str) -> io::Result<Bytes>;

    /// What messages call the file at `path`.
    fn locate(&self, path: &str) -> PathBuf {
        path.into()
    }

    /// The names in `folder`, which is empty for the scene's own. The name of a folder ends with `/`. `None` if these
    /// assets cannot be listed. Only packing asks, for a path that a script computes.
    fn list(&self, _folder: &str) -> Option<Vec<String>> {
        None
    }
}

impl<F: Fn(&str) -> io::Result<Bytes>> Assets for F {
    fn read(&self, path: &str) -> io::Result<Bytes> {
        self(path)
    }
}

impl Assets for Rc<dyn Assets> {
    fn read(&self, path: &str) -> io::Result<Bytes> {
        (**self).read(path)
    }

    fn locate(&self, path: &str) -> PathBuf {
        (**self).locate(path)
    }

    fn list(&self, folder: &str) -> Option<Vec<String>> {
        (**self).list(folder)
    }
}

/// Assets in a folder on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder(pub PathBuf);

impl Assets for Folder {
    fn read(&self, path: &str) -> io::Result<Bytes> {
        let path = self.locate(path);
        // A pipe or a device could be read for ever.
        if !path.metadata().map_err(|error| with_suggestion(error, &path))?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        read_file(&path).map(Cow::Owned)
    }

    fn locate(&self, path: &str) -> PathBuf {
        self.0.join(path)
    }

    fn list(&self, folder: &str) -> Option<Vec<String>> {
        let folder = Path::new(".").join(self.locate(folder));
        // A link to a folder that is on the way here would make new paths for ever.
        let on_the_way = folder.ancestors().take_while(|above| above.file_name().is_some()).chain([&*folder]);
        let above: Vec<_> = on_the_way.filter_map(|above| above.canonicalize().ok()).collect();
        let name = |entry: std::fs::DirEntry| {
            let (name, path) = (entry.file_name().into_string().ok()?, entry.path());
            if !path.is_dir() {
                return Some(name);
            }
            let target = path.canonicalize().ok()?;
            (!above.iter().any(|above| above.starts_with(&target))).then(|| name + "/")
        };
        Some(folder.read_dir().into_iter().flatten().flatten().filter_map(name).collect())
    }
}

/// Names the neighbour that a missing file, or the first missing folder on the way to it, was likely meant to be.
fn with_suggestion(error: io::Error, path: &Path) -> io::Error {
    let suggest = |missing: &Path| {
        let entries = Path::new(".").join(missing.parent()?).read_dir().ok()?.flatten().take(1000);
        let names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        let name = missing.file_name()?.to_str()?;
        Some(did_you_mean(name, names.iter().map(String::as_str).filter(|other| *other != name)))
    };
    io::Error::new(error.kind(), format!("{error}{}", path.ancestors().find_map(suggest).unwrap_or_default()))
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    let stated = file.metadata()?.len();
    if stated <= MAX_BYTES {
        bytes.try_reserve_exact(stated as usize)?;
        // A pipe states no length.
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    }
    let fits = stated.max(bytes.len() as u64) <= MAX_BYTES;
    fits.then_some(bytes).ok_or_else(|| io::Error::other("it is larger than 1 GB, the most that a file may be"))
}

/// Stops reading at [`MAX_BYTES`], since a small scene can name one large file many times.
pub(crate) struct Metered<'a>(&'a dyn Assets, Cell<u64>);

impl<'a> Metered<'a> {
    pub fn new(assets: &'a dyn Assets) -> Self {
        Self(assets, Cell::new(0))
    }
}

impl Assets for Metered<'_> {
    fn read(&self, path: &str) -> io::Result<Bytes> {
        if self.1.get() > MAX_BYTES {
            return Err(io::Error::other("the scene's files already come to 1 GB, the most that they may"));
        }
        self.0.read(path).inspect(|bytes| self.1.update(|read| read + bytes.len() as u64))
    }

    fn locate(&self, path: &str) -> PathBuf {
        self.0.locate(path)
    }
}

pub(crate) fn read_src(src: &str, assets: &dyn Assets) -> io::Result<Bytes> {
    match data_url::DataUrl::process(src) {
        Ok(url) => url.decode_to_vec().map(|(bytes, _)| bytes.into()).map_err(io::Error::other),
        Err(data_url::DataUrlError::NotADataUrl) => assets.read(&src.replace('\\', "/")),
        Err(error) => Err(io::Error::other(error)),
    }
}

/// A `src` that is short enough for a message.
pub(crate) fn describe_src(src: &str) -> &str {
    if src.starts_with("data:") { "a data: URL" } else { src }
}

/// `src`, which is relative to the file at `file`, from where `file` is relative to. Only its start can have `..`.
pub fn join_src(file: &str, src: &str) -> String {
    if src.starts_with("data:") || src.starts_with('/') || Path::new(src).is_absolute() {
        return src.into();
    }
    let mut parts: Vec<_> = file.split('/').collect();
    parts.pop();
    for part in src.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}
