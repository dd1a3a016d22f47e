//! Several files that appear in a folder together, or not at all.

use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{interrupt, needs_writing};
use crate::Error;

/// A temporary folder in which files are made before they move to their own.
pub struct Staging {
    folder: PathBuf,
    /// On the same file system, so that a file moves in whole.
    temporary: TempDir,
}

/// A change to the folder, to undo if a later one fails.
enum Step {
    Created(PathBuf),
    Moved { from: PathBuf, to: PathBuf },
}

impl Staging {
    /// Begins staging files that go to `folder`, which need not exist.
    pub fn new(folder: &Path) -> Result<Self, Error> {
        let absolute = std::path::absolute(folder).map_err(|cause| Error::file(folder, cause))?;
        let nearest = absolute.ancestors().find(|above| above.exists()).unwrap_or(&absolute);
        if !nearest.is_dir() {
            return Err(Error::file(nearest, "it is not a folder"));
        }
        let mut pending = interrupt::defer()?;
        let temporary = TempDir::with_prefix_in(".hudlight-", nearest).map_err(|cause| Error::file(folder, cause))?;
        pending.staging = Some(temporary.path().into());
        Ok(Self { folder: folder.into(), temporary })
    }

    /// Where the file `name` will be.
    pub fn destination(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Where to make the file `name`.
    pub fn file(&self, name: &str) -> Result<PathBuf, Error> {
        self.scratch(&format!("new/{name}"))
    }

    /// Where to make a file that is not kept.
    pub fn scratch(&self, name: &str) -> Result<PathBuf, Error> {
        let path = self.temporary.path().join(name);
        let _uninterrupted = interrupt::defer()?;
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|cause| Error::file(&self.folder, cause))?;
        Ok(path)
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> Result<(), Error> {
        std::fs::write(self.file(name)?, contents).map_err(|cause| Error::file(self.destination(name), cause))
    }

    /// Whether the file `name` differs from `contents`. It is an error if that file must not be replaced: the other
    /// arguments are those of [`write_file`](super::write_file).
    pub fn needs_writing(
        &self,
        name: &str,
        contents: &[u8],
        command: &str,
        inputs: &[PathBuf],
        is_own: impl FnOnce(&[u8]) -> bool,
    ) -> Result<bool, Error> {
        let place = self.destination(name);
        let is_needed = needs_writing(&place, contents, command, inputs, is_own)?;
        if is_needed && place.is_symlink() {
            return Err(Error::file(place, "it already exists and is a symbolic link, so nothing was written"));
        }
        Ok(is_needed)
    }

    /// Moves the files `names` into the folder. If one cannot be moved, the folder is left as it was.
    pub fn commit(self, names: &[&str]) -> Result<(), Error> {
        let mut moves = Vec::new();
        for name in names {
            moves.push((self.file(name)?, self.destination(name), self.scratch(&format!("old/{name}"))?));
        }
        let _uninterrupted = interrupt::defer()?;
        let mut steps = Vec::new();
        for (made, place, backup) in moves {
            if let Err(cause) = install(&made, &place, &backup, &mut steps) {
                for step in steps.into_iter().rev() {
                    _ = match step {
                        Step::Created(folder) => std::fs::remove_dir(folder),
                        Step::Moved { from, to } => std::fs::rename(to, from),
                    };
                }
                return Err(Error::file(place, format!("{cause}, so nothing was written")));
            }
        }
        Ok(())
    }
}

fn install(made: &Path, place: &Path, backup: &Path, steps: &mut Vec<Step>) -> io::Result<()> {
    // Some file systems tell of a full disk only now.
    std::fs::File::options().append(true).open(made).map_or(Ok(()), |file| file.sync_all())?;
    let missing = place.ancestors().skip(1).take_while(|above| !above.as_os_str().is_empty() && !above.exists());
    for folder in missing.collect::<Vec<_>>().into_iter().rev() {
        std::fs::create_dir_all(folder)?;
        steps.push(Step::Created(folder.into()));
    }
    let mut rename = |from: &Path, to: &Path| {
        std::fs::rename(from, to).map(|()| steps.push(Step::Moved { from: from.into(), to: to.into() }))
    };
    if let Ok(old) = place.metadata() {
        // An empty file is only a placeholder, and a program in its place must be able to run.
        if old.len() > 0 {
            std::fs::set_permissions(made, old.permissions())?;
        }
        rename(place, backup)?;
    }
    rename(made, place)
}
