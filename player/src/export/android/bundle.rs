//! The app bundle, before it is signed. Its field numbers are those of bundletool's `config.proto`, `files.proto` and `targeting.proto`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{App, Libraries};
use crate::cli::Abi;

/// The bundletool whose layout this follows. Play picks its defaults by it.
const BUNDLETOOL_VERSION: &str = "1.17.2";

pub fn write(resources: &Path, bundle: &Path, app: &App, libraries: &Libraries) -> io::Result<()> {
    let (mut resources, mut bundle) = (ZipArchive::new(File::open(resources)?)?, ZipWriter::new(File::create(bundle)?));
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated);
    for index in 0..resources.len() {
        let mut entry = resources.by_index(index)?;
        let name = entry.name()?.into_owned();
        let folder = if name == "AndroidManifest.xml" { "base/manifest" } else { "base" };
        bundle.start_file(format!("{folder}/{name}"), options)?;
        io::copy(&mut entry, &mut bundle)?;
    }
    let mut add = |name: &str, contents: &[u8]| {
        bundle.start_file(name, options)?;
        bundle.write_all(contents)
    };
    for (name, contents) in super::assets(app) {
        add(&format!("base/{name}"), &contents)?;
    }
    for (abi, library) in libraries {
        add(&format!("base/{}/libhudlight.so", abi.folder()), library)?;
    }
    add("base/assets.pb", &directory("assets", &[]))?;
    add("base/native.pb", &libraries.keys().flat_map(|abi| native_directory(*abi)).collect::<Vec<_>>())?;
    add("BundleConfig.pb", &bundle_config())?;
    Ok(bundle.finish().map(drop)?)
}

/// Has Play leave the library and the pack uncompressed, and align the library for pages of 16 KiB.
fn bundle_config() -> Vec<u8> {
    const PAGE_ALIGNMENT_16K: u8 = 2;
    let bundletool = bytes_field(2, BUNDLETOOL_VERSION.as_bytes());
    let uncompress_native_libraries = [number_field(1, 1), number_field(2, PAGE_ALIGNMENT_16K)].concat();
    let optimizations = bytes_field(2, &uncompress_native_libraries);
    let compression = bytes_field(1, b"assets/**");
    [bytes_field(1, &bundletool), bytes_field(2, &optimizations), bytes_field(3, &compression)].concat()
}

fn native_directory(abi: Abi) -> Vec<u8> {
    let alias = match abi {
        Abi::Arm64 => 3,
        Abi::X86_64 => 5,
    };
    directory(abi.folder(), &bytes_field(1, &number_field(1, alias)))
}

/// One `directory` of an `Assets` or a `NativeLibraries`.
fn directory(path: &str, targeting: &[u8]) -> Vec<u8> {
    bytes_field(1, &[bytes_field(1, path.as_bytes()), bytes_field(2, targeting)].concat())
}

/// A string or a message. Every length and number here is under 128, and so takes one byte.
fn bytes_field(number: u8, contents: &[u8]) -> Vec<u8> {
    debug_assert!(contents.len() < 128);
    [&[number << 3 | 2, contents.len() as u8], contents].concat()
}

fn number_field(number: u8, value: u8) -> Vec<u8> {
    vec![number << 3, value]
}
