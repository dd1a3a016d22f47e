//! The files to import, and those that they can refer to.

mod package;

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tempfile::TempDir;

use crate::unity::Guid;
use crate::{ImportError, Note};

pub struct File {
    /// The path from the import's source, or else from the project's root, with `/` between parts.
    pub name: String,
    pub path: PathBuf,
    pub meta: PathBuf,
    /// Whether the file is in the import's source, and not only in the project around it.
    pub is_wanted: bool,
}

impl File {
    /// The file's extension, in lower case.
    pub fn extension(&self) -> String {
        self.name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
    }

    /// The file's `name` without its extension.
    pub fn bare_name(&self) -> &str {
        self.name.rsplit_once('.').map_or(&self.name, |(bare, _)| bare)
    }

    pub fn stem(&self) -> &str {
        self.bare_name().rsplit('/').next().unwrap_or_default()
    }

    fn guid(&self) -> Option<Guid> {
        let mut start = Vec::new();
        std::fs::File::open(&self.meta).ok()?.take(256).read_to_end(&mut start).ok()?;
        Guid::parse(String::from_utf8_lossy(&start).split_once("guid:")?.1.split_whitespace().next()?)
    }
}

#[derive(Default)]
pub struct Project {
    /// The file or folder to import, as a canonical path.
    pub source: PathBuf,
    /// The files, sorted by name.
    pub files: Vec<File>,
    by_guid: FxHashMap<Guid, usize>,
    pub is_one_file: bool,
    pub notes: Vec<Note>,
    /// The temporary folder that a package was unpacked into.
    _scratch: Option<TempDir>,
}

impl Project {
    /// Lists the files of `source` and of the project around it. The `output` folder is skipped if it is among them.
    pub fn open(source: &Path, output: &Path) -> Result<Self, ImportError> {
        let path = source.canonicalize().map_err(|cause| ImportError::new(source, cause))?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let mut project = match extension.to_str() {
            _ if path.is_dir() => Self::around(&path, output),
            Some("prefab" | "unity") => Self { is_one_file: true, ..Self::around(&path, output) },
            Some("unitypackage") => package::unpack(&path).map_err(|cause| ImportError::new(source, cause))?,
            _ => {
                return Err(ImportError::new(
                    source,
                    "it is not a folder, a .unitypackage, a .prefab or a .unity scene",
                ));
            }
        };
        project.files.sort_by(|a, b| a.name.cmp(&b.name));
        let guids: Vec<_> = project.files.par_iter().map(File::guid).collect();
        // If a file was copied with its `.meta`, two share a GUID. One in the source wins, and then one that Unity
        // sees.
        let mut found: Vec<_> = guids.into_iter().zip(0..).filter_map(|(guid, index)| Some((guid?, index))).collect();
        found.sort_by_key(|(_, index): &(_, usize)| {
            (project.files[*index].is_wanted, !project.files[*index].name.contains("~/"))
        });
        project.by_guid.extend(found);
        project.notes.extend(project.color_space_note());
        project.source = path;
        Ok(project)
    }

    fn color_space_note(&self) -> Option<Note> {
        let settings = self.files.iter().find(|file| file.name.ends_with("ProjectSettings/ProjectSettings.asset"))?;
        let is_linear = std::fs::read_to_string(&settings.path).ok()?.contains("m_ActiveColorSpace: 1");
        let message = "the colour space is Linear, but translucent colours will blend as they do in Gamma";
        is_linear.then(|| Note::new(&settings.name, message))
    }

    fn around(source: &Path, output: &Path) -> Self {
        let (root, output) = (root_of(source), output.canonicalize().ok().filter(|output| !source.starts_with(output)));
        let is_read = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_unitys =
                matches!(&*name, "Library" | "Temp" | "Logs" | "obj") && entry.path().with_file_name("Assets").is_dir();
            let is_passed_over = name.starts_with('.') || name == "__MACOSX" || name == "Documentation~" || is_unitys;
            source.starts_with(entry.path()) || !(is_passed_over || Some(entry.path()) == output.as_deref())
        };
        let name_of = |path: &Path| {
            let base = if !path.starts_with(source) {
                root
            } else {
                source.parent().filter(|_| source.is_file()).unwrap_or(source)
            };
            let parts = path.strip_prefix(base).into_iter().flatten().map(|part| part.to_string_lossy());
            parts.collect::<Vec<_>>().join("/").replace('\\', "_")
        };
        let (mut project, mut entries) =
            (Self::default(), walkdir::WalkDir::new(root).into_iter().filter_entry(is_read));
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    if let Some((path, cause)) = error.path().filter(|it| it.starts_with(source)).zip(error.io_error())
                    {
                        project.notes.push(Note::new(&name_of(path), format!("it cannot be read: {cause}")));
                    }
                    continue;
                }
            };
            let (is_wanted, name) = (entry.path().starts_with(source), name_of(entry.path()));
            if entry.file_type().is_dir() && is_hidden_folder(entry.path()) && !source.starts_with(entry.path()) {
                entries.skip_current_dir();
                if is_wanted {
                    project
                        .notes
                        .push(Note::new(&name, "Unity ignores this folder, so it is skipped; import it by itself"));
                }
            } else if entry.path_is_symlink() && is_wanted {
                project.notes.push(Note::new(&name, "it is a link, and is not followed"));
            } else if entry.file_type().is_file() && !name.ends_with(".meta") {
                project.files.push(File {
                    name,
                    meta: entry.path().with_added_extension("meta"),
                    path: entry.into_path(),
                    is_wanted,
                });
            }
        }
        project
    }

    pub fn find(&self, guid: Guid) -> Option<&File> {
        self.by_guid.get(&guid).map(|index| &self.files[*index])
    }

    /// Each prefab and scene that was asked for, and the path of the scene file for it.
    pub fn scenes(&self) -> Vec<(&File, String)> {
        let mut taken = BTreeSet::new();
        let files = self.files.iter().filter(|file| file.is_wanted && matches!(&*file.extension(), "prefab" | "unity"));
        let named = files.map(|file| {
            let mut names = [file.bare_name(), &file.name]
                .map(String::from)
                .into_iter()
                .chain((2..).map(|n| format!("{} {n}", file.name)));
            (file, names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default() + ".json")
        });
        named.collect()
    }
}

/// Whether Unity ignores a folder, because its name ends in `~`. A package keeps its samples in such folders, and those
/// are read.
fn is_hidden_folder(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.ends_with('~') && !name.starts_with("sample") && !folder.with_file_name("package.json").is_file()
}

/// The folder that references from `source` can reach: its project, or the folder of packages that it is in.
fn root_of(source: &Path) -> &Path {
    let is_package = |folder: &Path| {
        let is_named_so = folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with("com."));
        folder.is_dir() && (is_named_so || folder.join("package.json.meta").exists())
    };
    let marked = source.ancestors().filter(|folder| folder.ends_with("Assets") || is_package(folder)).last();
    let root =
        marked.and_then(Path::parent).map(|root| root.parent().filter(|_| root.ends_with("Packages")).unwrap_or(root));
    // A pack that is in no project or package often keeps its prefabs in one folder, and its sprites in the next.
    let is_too_wide =
        |folder: &Path| folder.components().count() < 3 || Some(folder) == std::env::home_dir().as_deref();
    let near = || source.ancestors().skip(1).take(2).filter(|folder| !is_too_wide(folder)).last().or(source.parent());
    let package_of_samples = || source.ancestors().find(|folder| folder.ends_with("Samples~"))?.parent();
    root.or_else(package_of_samples).or_else(|| near().filter(|_| source.is_file())).unwrap_or(source)
}
