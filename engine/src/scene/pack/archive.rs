//! A pack as a ZIP archive.

use std::collections::BTreeMap;
use std::io;
use std::io::{Cursor, Read, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::Pack;
use crate::scene::SceneError;

const MANIFEST: &str = "hudlight.json";
const MAX_BYTES: u64 = 1 << 30;

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    /// ZIP has a checksum for an entry's contents, and none for its name or for its being there.
    #[serde(default)]
    files: Vec<String>,
}

impl Pack {
    /// Whether a file that starts with `bytes` is meant to be one.
    pub(crate) fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK")
    }

    /// Reads and verifies a whole pack, such as one from `include_bytes!`. Messages call it `name`.
    pub fn from_bytes(bytes: &[u8], name: impl Into<PathBuf>) -> Result<Self, SceneError> {
        match unpack(bytes) {
            Ok(files) => Ok(Self { path: name.into(), files: files.into(), relocated: BTreeMap::new() }),
            Err(cause) => Err(SceneError::Pack { path: name.into(), cause }),
        }
    }

    /// The archive. The same files give the same bytes, whenever and wherever they are packed.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let manifest = Manifest { version: Self::VERSION, files: self.files.keys().cloned().collect() };
        let manifest = (&MANIFEST.into(), &serde_json::to_vec_pretty(&manifest)?);
        let entries = || [manifest].into_iter().chain(&*self.files);
        check_size(entries().map(|(_, bytes)| bytes.len() as u128).sum()).map_err(io::Error::other)?;

        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::DEFAULT.system(zip::System::Unix).unix_permissions(0o644);
        for (name, bytes) in entries() {
            let is_compressed = image::guess_format(bytes).is_ok() || bytes.starts_with(b"wOF");
            let method = if is_compressed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            archive.start_file(name, options.compression_method(method))?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    }
}

fn check_size(unpacked: u128) -> Result<(), String> {
    let is_allowed = unpacked <= MAX_BYTES.into();
    is_allowed
        .then_some(())
        .ok_or(format!("its files come to over {} MiB, the most that a pack may hold", MAX_BYTES >> 20))
}

fn unpack(bytes: &[u8]) -> Result<BTreeMap<String, Vec<u8>>, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("the pack is damaged: {cause}");
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(&cause))?;
    if archive.index_for_name(MANIFEST).is_none() {
        return Err(format!("this archive is not a Hudlight pack, or is damaged: it has no {MANIFEST}"));
    }
    let sizes = (0..archive.len()).filter_map(|index| Some(u128::from(archive.by_index_raw(index).ok()?.size())));
    check_size(sizes.sum())?;

    let mut read = |name: &str| {
        let mut contents = Vec::new();
        let read = archive.by_name(name).map_err(io::Error::from).and_then(|entry| {
            // An entry can hold more than it says. One byte more lets a true one reach its end, where its checksum is.
            let size = entry.size();
            let is_true = entry.take(size + 1).read_to_end(&mut contents)? as u64 == size;
            is_true.then_some(contents).ok_or(io::Error::other("it is not the size that it claims"))
        });
        read.map_err(|cause| damaged(&format_args!("{name}: {cause}")))
    };
    let Manifest { version, mut files } =
        serde_json::from_slice(&read(MANIFEST)?).map_err(|cause| damaged(&format_args!("{MANIFEST}: {cause}")))?;
    if version > Pack::VERSION {
        return Err(format!("this is a version {version} pack; update Hudlight, which reads up to {}", Pack::VERSION));
    }
    files.push(Pack::FIRST_SCENE.into());
    files.sort_unstable();
    files.dedup();
    files.into_iter().map(|name| read(&name).map(|contents| (name, contents))).collect()
}
