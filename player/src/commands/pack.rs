//! `pack`.

use std::path::Path;
use std::process::ExitCode;

use hudlight_engine::{Pack, Scene};

use crate::Error;
use crate::cli::PackOptions;
use crate::files::Files;

pub fn pack(PackOptions { source, output }: &PackOptions) -> Result<ExitCode, Error> {
    let (scene, files) = source.open()?;
    let pack = gather(&scene, &files)?;
    let place = output.canonicalize().ok();
    if scene.pack().is_none()
        && files.asked_for.borrow().iter().any(|file| place.is_some() && file.canonicalize().ok() == place)
    {
        return Err(Error::file(output, "the game is made from this file, so the pack must go elsewhere"));
    }
    pack.save(output)?;
    Ok(ExitCode::SUCCESS)
}

/// Prints what is missing, and names each file that comes from outside the scene's folder.
pub fn gather(scene: &Scene, files: &Files) -> Result<Pack, Error> {
    if let Some(pack) = scene.pack() {
        return Ok(pack.clone());
    }
    let folder = scene.path.as_deref().and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
    let folder = folder.and_then(|folder| folder.canonicalize().ok());
    let list = || folder.as_deref().map(|folder| files_under(folder, "")).unwrap_or_default();
    let pack = hudlight_script::pack(scene, files.clone(), list, &mut |problem| eprintln!("{problem}"))?;
    for file in files.asked_for.borrow().iter().filter_map(|file| file.canonicalize().ok()) {
        if folder.as_ref().is_some_and(|folder| !file.starts_with(folder)) {
            eprintln!("warning: {} is outside the scene's folder, and was read for the pack", file.display());
        }
    }
    Ok(pack)
}

/// It follows no links, and leaves out what is hidden or is some tool's.
fn files_under(folder: &Path, prefix: &str) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let entries = entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.file_type().ok()?)));
    let listed = entries.flat_map(|(name, kind)| match name.as_str() {
        "node_modules" | "target" => Vec::new(),
        _ if name.starts_with('.') || kind.is_symlink() => Vec::new(),
        _ if kind.is_dir() => files_under(&folder.join(&name), &format!("{prefix}{name}/")),
        _ => vec![format!("{prefix}{name}")],
    });
    listed.collect()
}
