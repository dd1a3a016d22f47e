//! Turning a `src` into bytes.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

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
}

/// Assets in a folder on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder(pub PathBuf);

impl Assets for Folder {
    fn read(&self, path: &str) -> io::Result<Bytes> {
        let path = self.locate(path);
        // A pipe or a device could be read for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        std::fs::read(path).map(Cow::Owned)
    }

    fn locate(&self, path: &str) -> PathBuf {
        self.0.join(path)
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
