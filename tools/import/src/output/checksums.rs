//! The record of what imports have written to a folder, which tells a file that is as it was imported from one that has
//! been edited.

use std::collections::BTreeMap;
use std::path::Path;

pub const FILE_NAME: &str = ".import-checksums";
const HEADER: &str = "# Written by `hudlight import`, to tell which files have been edited since.\n";

fn crc(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

pub struct Checksums {
    /// A hash of the path that is being imported. An import must not replace another source's file of the same name.
    source: u32,
    by_path: BTreeMap<String, String>,
}

impl Checksums {
    /// Reads the record in `folder`. A folder with no record gives an empty one.
    pub fn read(folder: &Path, source: &Path) -> Self {
        let text = std::fs::read_to_string(folder.join(FILE_NAME)).unwrap_or_default();
        let lines = text.strip_prefix(HEADER).unwrap_or_default().lines().filter_map(|line| line.split_once(' '));
        Self {
            source: crc(source.as_os_str().as_encoded_bytes()),
            by_path: lines.map(|(checksum, path)| (path.into(), checksum.into())).collect(),
        }
    }

    pub fn checksum(&self, bytes: &[u8]) -> String {
        format!("{:08x}-{:08x}-{}", self.source, crc(bytes), bytes.len())
    }

    /// Whether an import of this source left `bytes` at `path`.
    pub fn has(&self, path: &str, bytes: &[u8]) -> bool {
        if path == FILE_NAME {
            return bytes.starts_with(HEADER.as_bytes());
        }
        self.by_path.get(path) == Some(&self.checksum(bytes))
    }

    /// The text of the record, with `written` added: each a path and its [`checksum`](Self::checksum).
    pub fn text_with(&self, written: impl Iterator<Item = (String, String)>) -> String {
        let all: BTreeMap<_, _> = self.by_path.clone().into_iter().chain(written).collect();
        all.iter().fold(HEADER.into(), |text, (path, checksum)| text + checksum + " " + path + "\n")
    }
}
