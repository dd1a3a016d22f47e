//! Converts Unity's uGUI prefabs and scenes into Hudlight scenes, with the sprites, fonts and clips that they use.
//!
//! ```no_run
//! let report = hudlight_import::import("MyPack".as_ref(), "ui".as_ref(), Default::default(), &|_, _| {})?;
//! for note in &report.notes {
//!     eprintln!("{note}");
//! }
//! # Ok::<(), hudlight_import::ImportError>(())
//! ```
//!
//! Each step has a folder. `project` finds the files. `unity` reads one into a hierarchy, with its nested prefabs.
//! `layout` runs uGUI's layout on that hierarchy. `convert` makes elements of it, with `assets` and `clips`. `output`
//! writes the files.

mod assets;
mod clips;
mod convert;
mod layout;
mod output;
mod project;
mod report;
mod unity;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use assets::{Library, UsedAssets};
use convert::UnplayedClips;
use output::Output;
use project::Project;
use rayon::prelude::*;
use report::Notes;
pub use report::{Note, Report};
use unity::Prefabs;

/// The settings of an [`import`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Makes each element one centre-anchored node, with no hierarchy. The result does not adapt to the window's shape.
    pub flatten: bool,
    /// Also replaces files that have been edited, or that an import of this source did not write. Without it, any such file
    /// stops the import before it writes anything.
    pub overwrite: bool,
}

/// Why nothing was imported. A problem in one file is only a [`Note`].
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct ImportError {
    /// The file or folder at fault.
    pub path: PathBuf,
    /// What is wrong with that file or folder.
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
/// `progress` is called, on any thread, with how many files are done and how many there are.
///
/// ```no_run
/// use hudlight_import::{Options, import};
///
/// let options = Options { overwrite: true, ..Options::default() };
/// let report = import("Menus.unitypackage".as_ref(), "ui".as_ref(), options, &|done, all| eprintln!("{done}/{all}"))?;
/// println!("wrote {} scenes", report.scenes.len());
/// # Ok::<(), hudlight_import::ImportError>(())
/// ```
pub fn import(
    source: &Path,
    folder: &Path,
    options: Options,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Report, ImportError> {
    prepare(source, folder, options, progress)?.write()
}

/// An import that has been converted, and has written nothing yet.
pub struct Prepared {
    /// Kept alive because it holds a package's unpacked files, some of which are copied.
    project: Project,
    output: Output,
    folder: PathBuf,
    overwrite: bool,
    report: Report,
}

impl Prepared {
    /// Writes all of the files, or none.
    pub fn write(self) -> Result<Report, ImportError> {
        self.output.write(&self.folder, &self.project.source, self.overwrite)?;
        Ok(self.report)
    }
}

/// Does all of an [`import`] except the writing, for a program that must not be interrupted while it writes.
///
/// ```no_run
/// let prepared = hudlight_import::prepare("MyPack".as_ref(), "ui".as_ref(), Default::default(), &|_, _| {})?;
/// // Stopping before this line leaves the folder as it was.
/// prepared.write()?;
/// # Ok::<(), hudlight_import::ImportError>(())
/// ```
pub fn prepare(
    source: &Path,
    folder: &Path,
    options: Options,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Prepared, ImportError> {
    let project = Project::open(source, folder)?;
    let (files, done) = (project.scenes(), AtomicUsize::new(0));
    let sources: Vec<_> = files.iter().map(|(file, _)| *file).collect();
    let library =
        Library::new(&project, Prefabs::new(&project, &sources).map_err(|cause| ImportError::new(source, cause))?);
    let mut report = Report { scenes: Vec::new(), notes: project.notes.clone() };
    let unplayed = UnplayedClips::of(&library, files.len(), &mut report.notes);
    let one_large_file = Mutex::new(());
    let converted = files.par_iter().map(|(file, name)| {
        let _turn = library.prefabs.graph.is_large(file).then(|| one_large_file.lock());
        let mut notes = Notes::of(&file.name);
        let converted = convert::scene(&library, &unplayed, file, name, options.flatten, &mut notes);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, files.len());
        (converted, notes)
    });
    let mut scenes = Vec::new();
    for (converted, notes) in converted.collect::<Vec<_>>() {
        report.notes.extend(notes.finish());
        scenes.extend(converted);
    }
    if scenes.is_empty() && !project.is_one_file {
        scenes.extend(assets::asset_catalog(&library, &mut report.notes));
    }
    let is_taken = |stem: &str| files.iter().any(|(_, name)| name.eq_ignore_ascii_case(&format!("{stem}.json")));
    let path = format!("{}.json", assets::unique_name("clips", is_taken));
    if let Some(clips) = unplayed.remainder(&path, &mut report.notes) {
        scenes.push(UsedAssets::default().finish(clips, &path).map_err(|cause| ImportError::new(source, cause))?);
    }
    report.notes.extend(library.unread_clips());

    let mut output = Output::default();
    report.scenes = scenes.into_iter().map(|scene| folder.join(output.add(scene))).collect();
    drop((unplayed, library));
    Ok(Prepared { project, output, folder: folder.into(), overwrite: options.overwrite, report })
}
