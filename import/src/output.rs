//! What an import writes. Nothing is written until all of it is known to fit.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use crate::ImportError;

/// A file to write.
pub struct Made {
    /// From the output's folder, with `/` between parts, none of which is `..`.
    pub path: String,
    pub content: Content,
}

pub enum Content {
    CopyOf(PathBuf),
    Bytes(Vec<u8>),
}

impl Made {
    pub fn new(path: String, content: Content) -> Arc<Self> {
        Arc::new(Self { path, content })
    }

    pub fn bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        match &self.content {
            Content::CopyOf(path) => std::fs::read(path).map(Cow::Owned),
            Content::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }

    /// Its `src` in the scene that is written to `scene`.
    pub fn src_in(&self, scene: &str) -> String {
        let (mut from, to): (Vec<_>, Vec<_>) = (scene.split('/').collect(), self.path.split('/').collect());
        from.pop();
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        "../".repeat(from.len() - shared) + &to[shared..].join("/")
    }
}

/// A scene file, and the files that it names.
pub struct Converted {
    pub scene: Arc<Made>,
    pub assets: Vec<Arc<Made>>,
}

#[derive(Default)]
pub struct Output(BTreeMap<String, Arc<Made>>);

impl Output {
    /// Gives the scene's path.
    pub fn add(&mut self, Converted { scene, assets }: Converted) -> String {
        let path = scene.path.clone();
        self.0.extend(assets.into_iter().chain([scene]).map(|file| (file.path.clone(), file)));
        path
    }

    pub fn write(self, folder: &Path, overwrite: bool) -> Result<(), ImportError> {
        let each = |act: &(dyn Fn(&Made, &Path) -> io::Result<()> + Sync)| {
            let failure = self.0.par_iter().find_map_first(|(name, file)| {
                let path = folder.join(name);
                act(file, &path).err().map(|cause| ImportError::new(path, cause))
            });
            failure.map_or(Ok(()), Err)
        };
        let is_there = |file: &Made, path: &Path| Ok::<_, io::Error>(*std::fs::read(path)? == *file.bytes()?);
        each(&|file, path| {
            if path.ancestors().take(file.path.split('/').count()).any(Path::is_symlink) {
                Err(io::Error::other("it is reached through a link, which could lead anywhere, so nothing was written"))
            } else if path.exists() && !overwrite && !is_there(file, path)? {
                Err(io::Error::other("it is in the way, so nothing was written; --overwrite replaces such files"))
            } else {
                Ok(())
            }
        })?;
        each(&|file, path| {
            if !path.exists() {
                path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
                std::fs::write(path, file.bytes()?)
            } else if is_there(file, path)? {
                Ok(())
            } else {
                hudlight_engine::replace_file(path, &file.bytes()?)
            }
        })
    }
}
