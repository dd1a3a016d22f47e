//! Imports the files that are dropped or picked: images, fonts and Unity packs.

use std::path::Path;

use egui::Ui;
use hudlight_engine::{FontFace, Scene};
use serde_json::json;

use super::heading;
use crate::document::{Document, unique_name};
use crate::host::Host;
use crate::workspace::Workspace;

/// The result of the last pack that was imported.
#[derive(Default)]
pub struct AssetImport {
    /// The folder that the pack was converted into. This and `scenes` are relative to the document's folder.
    folder: String,
    scenes: Vec<String>,
    notes: Vec<String>,
}

impl AssetImport {
    pub fn take(&mut self, path: &Path, workspace: &mut Workspace, host: &dyn Host) {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let outcome = match &*extension {
            "png" | "jpg" | "jpeg" | "webp" | "gif" | "svg" => add_image(&mut workspace.document, path),
            "ttf" | "otf" | "woff" | "woff2" => add_font(&mut workspace.document, path),
            _ if workspace.document.folder().starts_with(path) => {
                Err("it has this scene in it; pick a file, or a pack's own folder".into())
            }
            _ if path.is_dir() || matches!(&*extension, "unitypackage" | "prefab" | "unity") => {
                self.add_pack(&mut workspace.document, path, host)
            }
            _ => Err("it is not an image, a font or a Unity pack".into()),
        };
        workspace.notice = format!("{}: {}", path.display(), outcome.err().unwrap_or("added".into()));
    }

    /// Converts a pack. Its fonts and its files with no entities join the document at once, and its scenes are listed
    /// for the user to add.
    fn add_pack(&mut self, document: &mut Document, path: &Path, host: &dyn Host) -> Result<(), String> {
        let is_taken = |name: &str| document.folder().join("imported").join(name).symlink_metadata().is_ok();
        let folder = format!("imported/{}", unique_name(&stem(path), is_taken));
        let (scenes, notes) = host.import(path, &document.folder().join(&folder))?;
        *self = Self { folder, scenes: Vec::new(), notes };
        if scenes.is_empty() {
            return Err("it has no UI, images or fonts that can be imported".into());
        }
        let base = document.folder().to_owned();
        for path in scenes {
            let src = path.strip_prefix(&base).map(to_src).map_err(|error| error.to_string())?;
            let scene = Scene::load(&path).map_err(|error| error.to_string())?;
            if scene.entities.is_empty() {
                self.notes.extend(document.merge(&scene, &src, &self.folder)?.renames);
            } else {
                document.turn_on_hud_scaling()?;
                document.merge_fonts(&scene, &src, &self.folder)?;
                self.scenes.push(src);
            }
        }
        Ok(())
    }

    /// Copies one of the pack's scenes into the document, and selects it.
    fn add_scene(&self, src: &str, workspace: &mut Workspace) {
        let merged = workspace.run(|document| {
            let scene = Scene::load(document.folder().join(src)).map_err(|error| error.to_string())?;
            document.merge(&scene, src, &self.folder)
        });
        if let Some(merged) = merged {
            workspace.select(merged.entities);
            workspace.notice = merged.renames.join("; ");
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if self.scenes.len() + self.notes.len() == 0 {
            return;
        }
        heading(ui, "Imported: click one to add it to the scene");
        ui.horizontal_wrapped(|ui| {
            for src in self.scenes.iter().filter(|src| ui.button(stem(Path::new(src))).on_hover_text(*src).clicked()) {
                self.add_scene(src, workspace);
            }
        });
        ui.collapsing(format!("{} not converted", self.notes.len()), |ui| {
            for note in self.notes.iter().take(1000) {
                ui.label(note);
            }
        });
    }
}

fn add_image(document: &mut Document, path: &Path) -> Result<(), String> {
    let (bytes, mut trial) = (std::fs::read(path).map_err(|error| error.to_string())?, hudlight_engine::Ui::new());
    trial.add_image(stem(path), bytes.clone());
    trial.image(&stem(path)).map_err(|error| error.to_string())?;
    let src = copy_into_project(document, path, "images", &bytes)?;
    document.refresh_library();
    let images = &document.library().scene.ui_images;
    if images.iter().any(|image| image.src == src) {
        return Err("the scene has it already".into());
    }
    let id = unique_name(&stem(path), |id| images.iter().any(|image| image.id == id));
    document.push(&["uiImages"], json!({"id": id, "src": src})).map(drop)
}

fn add_font(document: &mut Document, path: &Path) -> Result<(), String> {
    let (bytes, guessed) =
        (std::fs::read(path).map_err(|error| error.to_string())?, FontFace::new(path.to_string_lossy()));
    hudlight_engine::Ui::new().add_font(&guessed, bytes.clone()).map_err(|error| error.to_string())?;
    let src = copy_into_project(document, path, "fonts", &bytes)?;
    document.refresh_library();
    if document.library().scene.fonts.iter().any(|face| face.src == src) {
        return Err("the scene has it already".into());
    }
    // The weight is left out, since the file may turn out to be a variable font.
    document.push(&["fonts"], json!({"family": guessed.resolve().0, "src": src})).map(drop)
}

/// Returns the `src` of the file at `path`. A file from outside the project is copied into `folder`, and never over
/// another.
fn copy_into_project(document: &Document, path: &Path, folder: &str, bytes: &[u8]) -> Result<String, String> {
    if let Some(src) = src_of(document, path) {
        return Ok(src);
    }
    let src_for = |stem: &str| format!("{folder}/{stem}.{}", path.extension().unwrap_or_default().display());
    let holds_it = |stem: &str| std::fs::read(document.folder().join(src_for(stem))).is_ok_and(|other| other == bytes);
    // An unreadable file or a dangling link must not be overwritten either.
    let is_taken = |stem: &str| document.folder().join(src_for(stem)).symlink_metadata().is_ok() && !holds_it(stem);
    let stem = unique_name(&stem(path), is_taken);
    if !holds_it(&stem) {
        let copied = std::fs::create_dir_all(document.folder().join(folder))
            .and_then(|()| hudlight_engine::replace_file(&document.folder().join(src_for(&stem)), bytes));
        copied.map_err(|error| format!("it cannot be copied into the project: {error}"))?;
    }
    Ok(src_for(&stem))
}

fn src_of(document: &Document, path: &Path) -> Option<String> {
    path.canonicalize().ok()?.strip_prefix(document.folder().canonicalize().ok()?).ok().map(to_src)
}

fn to_src(relative: &Path) -> String {
    relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}
