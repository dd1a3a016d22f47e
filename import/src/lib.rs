//! Converts Unity's uGUI prefabs and scenes into Hudlight scenes, with the sprites, fonts and clips that they use.
//!
//! ```no_run
//! let report = hudlight_import::import("MyPack".as_ref(), "ui".as_ref(), Default::default(), &|_, _| {})?;
//! report.notes.iter().for_each(|note| eprintln!("{note}"));
//! # Ok::<(), hudlight_import::ImportError>(())
//! ```
//!
//! The stages, each a folder: `project` finds the files. `unity` reads one into a hierarchy, with its nested prefabs.
//! `layout` does uGUI's layout on that. `convert` makes elements of it, with `assets` and `clips`.

mod assets;
mod clips;
mod convert;
mod layout;
mod output;
mod project;
mod report;
mod unity;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use assets::Library;
use output::Output;
use project::Project;
use rayon::prelude::*;
use report::Notes;
pub use report::{Note, Report};

/// How to import.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Makes each element one centre-anchored node, with no hierarchy. It no longer adapts to the window's shape.
    pub flatten: bool,
    /// Replaces files that are in the way. Without it, any such file stops the import before it writes anything.
    pub overwrite: bool,
}

/// Why nothing was imported. A fault in one file is only a [`Note`].
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct ImportError {
    /// The file or folder at fault.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

impl ImportError {
    fn new(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self { path: path.into(), cause: cause.to_string() }
    }
}

/// Imports a project or pack folder, a `.unitypackage`, a `.prefab` or a `.unity` scene into `folder`. From one with no
/// uGUI, such as a Godot pack, it takes the fonts and images.
///
/// `progress` is told, on any thread, how many files are done and how many there are.
pub fn import(
    source: &Path,
    folder: &Path,
    options: Options,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Report, ImportError> {
    let project = Project::open(source, folder)?;
    let (library, files, done) = (Library::new(&project), project.scenes(), AtomicUsize::new(0));
    let converted = files.par_iter().map(|(file, name)| {
        let mut notes = Notes::of(&file.name);
        let converted = convert::scene(&library, file, name, options.flatten, &mut notes);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, files.len());
        (converted, notes)
    });
    let (mut output, mut report) = (Output::default(), Report { scenes: Vec::new(), notes: project.notes.clone() });
    for (converted, notes) in converted.collect::<Vec<_>>() {
        report.notes.extend(notes.finish());
        report.scenes.extend(converted.map(|scene| folder.join(output.add(scene))));
    }
    if report.scenes.is_empty() && !project.is_one_file {
        report
            .scenes
            .extend(assets::catalogue(&library, &mut report.notes).map(|scene| folder.join(output.add(scene))));
    }
    report.notes.extend(library.unplayed_clips());
    output.write(folder, options.overwrite)?;
    Ok(report)
}
