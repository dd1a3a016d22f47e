//! Writes many files whole or not at all. All are written to a temporary folder first, and then renamed into place.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::OutputFile;
use crate::ImportError;

/// Writes `files` under `folder`. After an error, the folder is as it was.
pub fn write_all(folder: &Path, files: &[&OutputFile]) -> Result<(), ImportError> {
    if files.is_empty() {
        return Ok(());
    }
    let failed = |path: &Path, cause: io::Error| ImportError::new(path, format!("{cause}, so nothing was written"));
    let mut created = Created::default();
    created.folder(folder).map_err(|cause| failed(folder, cause))?;
    let staging = tempfile::tempdir_in(folder).map_err(|cause| failed(folder, cause))?;
    let staged = files.par_iter().enumerate().map(|(index, file)| {
        let (from, to) = (staging.path().join(index.to_string()), folder.join(&file.path));
        stage(file, &from, &to).map_err(|cause| failed(&to, cause))?;
        Ok((from, to))
    });
    let staged: Vec<_> = staged.collect::<Result<_, ImportError>>()?;

    // New files need room on the disk, and can be removed again. Replacing a file needs none, and cannot be undone, so
    // it comes last.
    let (replacing, new): (Vec<_>, Vec<_>) = staged.into_iter().partition(|(_, to)| to.exists());
    for (from, to) in new {
        let moved = created.folder(to.parent().unwrap_or(folder)).and_then(|()| fs::rename(from, &to));
        moved.map_err(|cause| failed(&to, cause))?;
        created.files.push(to);
    }
    created.keep();
    replacing.into_iter().try_for_each(|(from, to)| fs::rename(from, &to).map_err(|cause| ImportError::new(to, cause)))
}

/// Writes `file` at `staged`, ready to take the place of `target`.
fn stage(file: &OutputFile, staged: &Path, target: &Path) -> io::Result<()> {
    let mut written = fs::File::create_new(staged)?;
    written.write_all(&file.bytes()?)?;
    if let Ok(old) = target.metadata() {
        written.set_permissions(old.permissions())?;
        written.sync_all()?;
    }
    Ok(())
}

/// New files and folders, which are removed again unless they are [kept](Self::keep).
#[derive(Default)]
struct Created {
    files: Vec<PathBuf>,
    /// The folders, outer ones first.
    folders: Vec<PathBuf>,
}

impl Created {
    fn folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing: Vec<_> = folder.ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.exists()).collect();
        self.folders.extend(missing.into_iter().rev().map(PathBuf::from));
        fs::create_dir_all(folder)
    }

    fn keep(&mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for Created {
    fn drop(&mut self) {
        // The error that led here is the one to report.
        for file in &self.files {
            let _ = fs::remove_file(file);
        }
        for folder in self.folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}
