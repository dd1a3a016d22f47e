//! How commands write. A command replaces only a file that it could have written and that nobody has edited since, and
//! it writes whole or not at all.

mod interrupt;
mod staging;
mod stamp;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use interrupt::run_to_end;
#[cfg(feature = "import")]
pub use interrupt::uninterrupted;
pub use staging::Staging;
pub use stamp::Stamp;

use crate::Error;

/// Writes the one file that `-o` names. `is_own` says whether these are the untouched contents of an earlier result of
/// `command`, and `inputs` are the files that this one was made from.
pub fn write_file(
    path: &Path,
    bytes: &[u8],
    command: &str,
    inputs: &[PathBuf],
    is_own: impl FnOnce(&[u8]) -> bool,
) -> Result<(), Error> {
    let written = if is_stream(path) {
        std::fs::File::options().append(true).open(path).and_then(|mut stream| stream.write_all(bytes))
    } else {
        if !needs_writing(path, bytes, command, inputs, is_own)? {
            return Ok(());
        }
        let _uninterrupted = interrupt::defer()?;
        hudlight_engine::replace_file(path, bytes)
    };
    written.map_err(|cause| Error::file(path, cause))
}

/// Whether `path` is a pipe, a device, or an open file of this process such as `/dev/stdout`. Those are written to,
/// and never replaced.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|stream| path.starts_with(stream))
        || path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// `false` if `path` already holds `bytes`, and an error if what it holds must not be replaced.
fn needs_writing(
    path: &Path,
    bytes: &[u8],
    command: &str,
    inputs: &[PathBuf],
    is_own: impl FnOnce(&[u8]) -> bool,
) -> Result<bool, Error> {
    /// No command writes a larger file, so there is no need to read one.
    const MAX_BYTES: u64 = 2 << 30;
    let refuse = |reason: &str| Err(Error::file(path, format!("{reason}, so nothing was written")));
    let metadata = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(true),
        found => found.map_err(|cause| Error::file(path, cause))?,
    };
    if !metadata.is_file() {
        return refuse("it already exists and is not a file");
    }
    let old = (metadata.len() <= MAX_BYTES).then(|| std::fs::read(path)).transpose();
    let old = old.map_err(|cause| Error::file(path, cause))?;
    if old.as_deref() == Some(bytes) {
        return Ok(false);
    }
    let place = path.canonicalize().map_err(|cause| Error::file(path, cause))?;
    if inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == place)) {
        return refuse("the game is made from this file");
    }
    if metadata.permissions().readonly() {
        return refuse("it is read-only");
    }
    // An empty file, as `mktemp` makes, has nothing to lose.
    if old.is_some_and(|old| old.is_empty() || is_own(&old)) {
        return Ok(true);
    }
    Err(Error::file(
        path,
        format!(
            "it already exists, and has been edited or is not from `hudlight {command}`, so \
             nothing was written; move it or delete it first"
        ),
    ))
}
