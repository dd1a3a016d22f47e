//! `pack`.

use std::fmt::Write as _;
use std::io::Write as _;
use std::process::ExitCode;

use hudlight_engine::{Pack, Problem, Scene, Severity};

use crate::cli::PackOptions;
use crate::files::Files;
use crate::{Error, output};

pub fn pack(PackOptions { source, output: path }: &PackOptions) -> Result<ExitCode, Error> {
    let (scene, files) = source.open()?;
    let pack = gather(&scene, &files)?;
    let bytes = pack.to_bytes().map_err(|cause| Error::file(path, cause))?;
    // New folders appear with the file, or not at all.
    if let Some(folder) = path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.exists())
        && let Some(name) = path.file_name().and_then(|name| name.to_str())
    {
        let staging = output::Staging::new(folder)?;
        staging.write(name, &bytes)?;
        staging.commit(&[name])?;
    } else {
        output::write_file(path, &bytes, "pack", &files.inputs(), is_untouched_pack)?;
    }

    let name = scene.path.as_ref().map_or("the built-in demo".into(), |path| path.to_string_lossy());
    let summary = format!("{}Packed {name} into {}, of {} bytes.\n", listing(&pack), path.display(), bytes.len());
    // The pack itself may be on standard output. It is written, whether or not anyone reads this.
    _ = if output::is_stream(path) {
        std::io::stderr().write_all(summary.as_bytes())
    } else {
        std::io::stdout().write_all(summary.as_bytes())
    };
    Ok(ExitCode::SUCCESS)
}

/// Packing is reproducible, so an archive that another tool has changed does not come out as the same bytes.
fn is_untouched_pack(bytes: &[u8]) -> bool {
    Pack::from_bytes(bytes, "").is_ok_and(|pack| pack.to_bytes().is_ok_and(|again| again == bytes))
}

/// A line for each entry, with its size in bytes.
pub fn listing(pack: &Pack) -> String {
    let mut lines = String::new();
    for (name, size) in pack.entries() {
        _ = writeln!(lines, "{size:>10}  {}", name.strip_prefix("files/").unwrap_or(name));
    }
    lines
}

/// Prints the problems, and fails if the game would not play from the pack as it does from its folder. It names each
/// file that comes from outside the scene's folder.
pub fn gather(scene: &Scene, files: &Files) -> Result<Pack, Error> {
    let mut errors = 0;
    let mut report = |problem: Problem| {
        errors += usize::from(problem.severity == Severity::Error);
        eprintln!("{problem}");
    };
    let pack = match scene.pack() {
        // `Pack::of` is only for what it reports: a pack can lack a file.
        Some(pack) => Pack::of(scene, files, &mut report).map(|_| pack.clone())?,
        None => hudlight_script::pack(scene, files.clone(), Vec::new, &mut report)?,
    };
    if errors > 0 {
        return Err(Error::Incomplete(if errors == 1 { "the error" } else { "the errors" }));
    }
    let folder = scene.path.as_deref().and_then(|path| std::path::absolute(path).ok()?.parent()?.canonicalize().ok());
    for file in files.inputs().iter().filter_map(|file| file.canonicalize().ok()) {
        if folder.as_ref().is_some_and(|folder| !file.starts_with(folder)) {
            eprintln!("warning: {} is outside the scene's folder, and was read for the pack", file.display());
        }
    }
    Ok(pack)
}
