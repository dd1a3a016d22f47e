//! The APK, before it is signed.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{App, Libraries};

/// Each entry is stored whole and aligned, so that Android can map it straight from the file.
pub fn write(resources: &Path, apk: &Path, app: &App, libraries: &Libraries) -> io::Result<()> {
    let (mut resources, mut apk) = (ZipArchive::new(File::open(resources)?)?, ZipWriter::new(File::create(apk)?));
    let stored = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored).with_android_alignment(4);
    for index in 0..resources.len() {
        let mut entry = resources.by_index(index)?;
        apk.start_file(entry.name()?, stored)?;
        io::copy(&mut entry, &mut apk)?;
    }
    for (name, contents) in super::assets(app) {
        apk.start_file(name, stored)?;
        apk.write_all(&contents)?;
    }
    for (abi, library) in libraries {
        apk.start_file(format!("{}/libhudlight.so", abi.folder()), stored.with_android_alignment(16 << 10))?;
        apk.write_all(library)?;
    }
    Ok(apk.finish().map(drop)?)
}
