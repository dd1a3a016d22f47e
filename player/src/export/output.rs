//! An export's folder. Nothing appears in it until all has been made, and only an earlier export's files are replaced.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::Error;

/// Lists the files that exports have written.
const LEDGER: &str = ".hudlight-export";

pub struct Output {
    folder: PathBuf,
    /// On the same file system, so that a file moves in whole.
    staging: TempDir,
    files: RefCell<BTreeSet<String>>,
}

impl Output {
    pub fn begin(folder: &Path) -> Result<Self, Error> {
        let absolute = std::path::absolute(folder).map_err(|cause| Error::file(folder, cause))?;
        let nearest = absolute.ancestors().find(|above| above.exists()).unwrap_or(&absolute);
        if !nearest.is_dir() {
            return Err(Error::file(nearest, "it is not a folder"));
        }
        let staging = TempDir::with_prefix_in(".hudlight-", nearest).map_err(|cause| Error::file(folder, cause))?;
        Ok(Self { folder: folder.into(), staging, files: RefCell::default() })
    }

    /// Where to make the export's file `name`.
    pub fn file(&self, name: &str) -> Result<PathBuf, Error> {
        self.files.borrow_mut().insert(name.into());
        self.scratch(&format!("export/{name}"))
    }

    /// Where to make a file that is not kept.
    pub fn scratch(&self, name: &str) -> Result<PathBuf, Error> {
        let path = self.staging.path().join(name);
        make_room_for(&path).map_err(|cause| Error::file(&self.folder, cause))?;
        Ok(path)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        std::fs::write(self.file(name)?, contents).map_err(|cause| Error::file(self.folder.join(name), cause))
    }

    pub fn finish(self) -> Result<(), Error> {
        let ledger = std::fs::read_to_string(self.folder.join(LEDGER)).unwrap_or_default();
        let (earlier, files): (BTreeSet<_>, _) = (ledger.lines().collect(), self.files.take());
        let is_anothers =
            |name: &&String| !earlier.contains(name.as_str()) && self.folder.join(name).symlink_metadata().is_ok();
        if let Some(name) = files.iter().find(is_anothers) {
            return Err(Error::file(
                self.folder.join(name),
                "it already exists and is not from an export, so nothing was written",
            ));
        }

        // The ledger goes first, so that an export that is cut short can be run again.
        let all: BTreeSet<_> = files.iter().map(String::as_str).chain(earlier).collect();
        self.write(LEDGER, all.iter().map(|name| format!("{name}\n")).collect::<String>())?;
        for name in [LEDGER].into_iter().chain(files.iter().map(String::as_str)) {
            let (made, place) = (self.file(name)?, self.folder.join(name));
            make_room_for(&place)
                .and_then(|()| std::fs::rename(made, &place))
                .map_err(|cause| Error::file(&place, cause))?;
        }
        Ok(())
    }
}

fn make_room_for(file: &Path) -> std::io::Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)
}
