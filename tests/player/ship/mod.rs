//! Packs, exports, and life on a phone.

mod export;
#[cfg(windows)]
mod hlsl;
mod keyboard;
mod lifecycle;
mod pack;
mod phone;
mod reach;
mod replace;
mod runtime;
mod shaders;
mod typing;

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

/// Each file of a ZIP archive, by its name.
fn unzip(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let read = |index| {
        let (mut entry, mut contents) = (archive.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut contents).unwrap();
        (entry.name().unwrap().into_owned(), contents)
    };
    (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(read).collect()
}
