//! What an import writes. Nothing is written until all of it is known to fit.

mod checksums;
mod transaction;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use checksums::Checksums;
use rayon::prelude::*;

use crate::ImportError;

/// A file to write.
pub struct OutputFile {
    /// The path from the output folder, with `/` between parts, none of which is `..`.
    pub path: String,
    pub content: Content,
}

pub enum Content {
    CopyOf(PathBuf),
    Bytes(Vec<u8>),
}

impl OutputFile {
    pub fn new(path: String, content: Content) -> Arc<Self> {
        Arc::new(Self { path, content })
    }

    pub fn bytes(&self) -> io::Result<Cow<'_, [u8]>> {
        match &self.content {
            Content::CopyOf(path) => std::fs::read(path).map(Cow::Owned),
            Content::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }

    /// The file's `src` in the scene that is written to `scene`.
    pub fn src_in(&self, scene: &str) -> String {
        let (mut from, to): (Vec<_>, Vec<_>) = (scene.split('/').collect(), self.path.split('/').collect());
        from.pop();
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        "../".repeat(from.len() - shared) + &to[shared..].join("/")
    }
}

/// A scene file, and the files that it names.
pub struct Converted {
    pub scene: Arc<OutputFile>,
    pub assets: Vec<Arc<OutputFile>>,
}

#[derive(Default)]
pub struct Output(BTreeMap<String, Arc<OutputFile>>);

impl Output {
    /// Adds a scene and its assets, and returns the scene's path.
    pub fn add(&mut self, Converted { scene, assets }: Converted) -> String {
        let path = scene.path.clone();
        self.0.extend(assets.into_iter().chain([scene]).map(|file| (file.path.clone(), file)));
        path
    }

    /// Writes all of the files, or none. Unless it may `overwrite`, it replaces only files that an import of `source`
    /// wrote and that have not been edited since.
    pub fn write(self, folder: &Path, source: &Path, overwrite: bool) -> Result<(), ImportError> {
        if self.0.is_empty() {
            return Ok(());
        }
        let checksums = Checksums::read(folder, source);
        let inspect = |file: &OutputFile| {
            let path = folder.join(&file.path);
            Destination::of(file, &path, &checksums).map_err(|cause| ImportError::new(path, cause))
        };
        let mut files: Vec<&OutputFile> = self.0.values().map(Arc::as_ref).collect();
        let inspected = files.par_iter().map(|file| inspect(file)).collect::<Result<Vec<_>, _>>()?;
        let (mut targets, written): (Vec<_>, Vec<_>) = inspected.into_iter().unzip();
        let record = checksums.text_with(files.iter().map(|file| file.path.clone()).zip(written));
        let record = OutputFile::new(checksums::FILE_NAME.into(), Content::Bytes(record.into()));
        targets.push(inspect(&record)?.0);
        files.push(&record);

        let those = |wanted: &dyn Fn(Destination) -> bool| -> Vec<&OutputFile> {
            files.iter().zip(&targets).filter(|(_, target)| wanted(**target)).map(|(file, _)| *file).collect()
        };
        match those(&|target| target == Destination::Conflict).split_first() {
            Some((first, others)) if !overwrite => {
                Err(ImportError::new(folder.join(&first.path), conflict_message(others)))
            }
            _ => transaction::write_all(folder, &those(&|target| target != Destination::Same)),
        }
    }
}

/// What is already at the path that a file is to be written to.
#[derive(Clone, Copy, PartialEq)]
enum Destination {
    /// Nothing, or what an earlier import wrote.
    Free,
    Same,
    Conflict,
}

impl Destination {
    /// Inspects `path`. Also returns the checksum of `file`.
    fn of(file: &OutputFile, path: &Path, checksums: &Checksums) -> io::Result<(Self, String)> {
        if path.ancestors().take(file.path.split('/').count()).any(Path::is_symlink) {
            return Err(io::Error::other(
                "it is reached through a link, which could lead anywhere, so nothing was written",
            ));
        }
        let new = file.bytes()?;
        let target = match std::fs::read(path) {
            Ok(old) if old == *new => Self::Same,
            Ok(old) if checksums.has(&file.path, &old) && !path.metadata()?.permissions().readonly() => Self::Free,
            Ok(_) => Self::Conflict,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Self::Free,
            Err(cause) => return Err(cause),
        };
        Ok((target, checksums.checksum(&new)))
    }
}

/// Says why a file is not replaced. It names the `others` that conflict too, since `--overwrite` would replace them
/// all.
fn conflict_message(others: &[&OutputFile]) -> String {
    let listed: String = others.iter().map(|file| format!("\n  {}", file.path)).collect();
    let also = if others.is_empty() { "" } else { ", and would replace these too:" };
    format!(
        "it is in the way, and is not as an import of this source left it, so nothing was written; --overwrite replaces \
         such files{also}{listed}"
    )
}
