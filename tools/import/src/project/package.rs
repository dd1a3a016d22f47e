//! A `.unitypackage`: a gzipped tar with a folder for each asset, which holds its bytes, its `.meta` and its path.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Read};
use std::path::Path;

use super::{File, Project};
use crate::Note;
use crate::unity::Guid;

const MAX_BYTES: u64 = 8 << 30;

/// Unpacks a package into a temporary folder. No name from the archive is used for the files there.
pub fn unpack(path: &Path) -> Result<Project, String> {
    let scratch = tempfile::tempdir().map_err(|cause| cause.to_string())?;
    let names = extract(path, scratch.path()).map_err(|cause| format!("the package cannot be unpacked: {cause}"))?;
    let mut project = Project::default();
    for (guid, name) in names {
        let (path, meta) =
            (scratch.path().join(format!("{guid}.asset")), scratch.path().join(format!("{guid}.asset.meta")));
        let name = name.lines().next().unwrap_or_default().trim_start_matches("./").replace('\\', "/");
        let is_plain = |part: &str| {
            !part.trim_matches(['.', ' ']).is_empty() && !part.contains(|it: char| it == ':' || it.is_control())
        };
        if !name.split('/').all(is_plain) {
            project.notes.push(Note::new(
                &name.escape_debug().to_string(),
                "its path could lead out of the folder, so it is skipped",
            ));
        } else if path.exists() {
            if !meta.exists() {
                std::fs::write(&meta, format!("guid: {guid}\n")).map_err(|cause| cause.to_string())?;
            }
            project.files.push(File { name, path, meta, is_wanted: true });
        }
    }
    Ok(Project { _scratch: Some(scratch), ..project })
}

/// Extracts the assets into `folder`, and returns the path that each has in its project.
fn extract(path: &Path, folder: &Path) -> io::Result<BTreeMap<Guid, String>> {
    let mut archive =
        tar::Archive::new(flate2::bufread::MultiGzDecoder::new(BufReader::new(std::fs::File::open(path)?)));
    let (mut names, mut total) = (BTreeMap::new(), 0_u64);
    for entry in archive.entries()? {
        let mut entry = entry?;
        total = total.saturating_add(entry.size());
        if total > MAX_BYTES {
            return Err(io::Error::other(format!("it holds over {} GiB", MAX_BYTES >> 30)));
        }
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let parts = name.trim_start_matches("./").split_once('/').filter(|_| entry.header().entry_type().is_file());
        match parts.and_then(|(guid, part)| Some((Guid::parse(guid)?, part))) {
            Some((guid, "pathname")) => drop(names.insert(guid, io::read_to_string(entry.take(4096))?)),
            Some((guid, part @ ("asset" | "asset.meta"))) => {
                io::copy(&mut entry, &mut std::fs::File::create(folder.join(format!("{guid}.{part}")))?)?;
            }
            _ => {}
        }
    }
    Ok(names)
}
