//! Files that are dropped in or picked: images, fonts and Unity packs.

use std::path::{Path, PathBuf};

use egui::Ui;
use hudlight_engine::{FontFace, Scene};
use serde_json::json;

use super::heading;
use crate::document::{Document, Id, free_name, to_json};
use crate::host::Host;
use crate::workspace::Workspace;

/// What the last pack came to.
#[derive(Default)]
pub struct Intake {
    /// From the scene's folder.
    scenes: Vec<String>,
    notes: Vec<String>,
}

impl Intake {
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

    /// Its fonts join the scene's at once. Its scenes wait to be asked for.
    fn add_pack(&mut self, document: &mut Document, path: &Path, host: &dyn Host) -> Result<(), String> {
        let name = free_name(&stem(path), |name| document.folder().join("imported").join(name).exists());
        let (scenes, notes) = host.import(path, &document.folder().join("imported").join(name))?;
        (self.scenes, self.notes) = (scenes.iter().filter_map(|scene| src_of(document, scene)).collect(), notes);
        for src in &self.scenes {
            let scene = Scene::load(document.folder().join(src)).map_err(|fault| fault.to_string())?;
            if scene.entities.is_empty() {
                document.push(&["imports"], src.as_str().into())?;
                continue;
            }
            for face in scene
                .fonts
                .iter()
                .map(|face| FontFace { src: hudlight_engine::join_src(src, &face.src), ..face.clone() })
            {
                document.refresh_library();
                if document.library().scene.fonts.iter().all(|known| known.src != face.src) {
                    document.push(&["fonts"], to_json(&face))?;
                }
            }
        }
        (!self.scenes.is_empty()).then_some(()).ok_or("it has no UI, images or fonts that can be imported".into())
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if self.scenes.len() + self.notes.len() == 0 {
            return;
        }
        heading(ui, "Imported: click one to add it to the scene");
        ui.horizontal_wrapped(|ui| {
            for src in self.scenes.iter().filter(|src| ui.button(stem(Path::new(src))).on_hover_text(*src).clicked()) {
                let added = workspace.run(|document| add_scene(document, src));
                added.into_iter().for_each(|ids| workspace.select(ids));
            }
        });
        ui.collapsing(format!("{} not converted", self.notes.len()), |ui| {
            self.notes.iter().take(1000).for_each(|note| _ = ui.label(note))
        });
    }
}

/// Its entities are copied, and the rest of it is imported.
fn add_scene(document: &mut Document, src: &str) -> Result<Vec<Id>, String> {
    let path = document.folder().join(src);
    let text = std::fs::read_to_string(&path).map_err(|fault| fault.to_string())?;
    let json = Scene::parse_as_json(&text, Some(&path)).map_err(|fault| fault.to_string())?;
    if !document.library().scene.imports.iter().any(|known| known == src) {
        document.push(&["imports"], src.into())?;
    }
    document.paste(&json["entities"].to_string(), Id::SCENE, usize::MAX)
}

fn add_image(document: &mut Document, path: &Path) -> Result<(), String> {
    let (bytes, mut trial) = (std::fs::read(path).map_err(|fault| fault.to_string())?, hudlight_engine::Ui::new());
    trial.add_image(stem(path), bytes.clone());
    trial.image(&stem(path)).map_err(|fault| fault.to_string())?;
    let src = bring_in(document, path, "images", &bytes)?;
    document.refresh_library();
    let images = &document.library().scene.ui_images;
    if images.iter().any(|image| image.src == src) {
        return Err("the scene has it already".into());
    }
    let id = free_name(&stem(path), |id| images.iter().any(|image| image.id == id));
    document.push(&["uiImages"], json!({"id": id, "src": src})).map(drop)
}

fn add_font(document: &mut Document, path: &Path) -> Result<(), String> {
    let (bytes, guessed) =
        (std::fs::read(path).map_err(|fault| fault.to_string())?, FontFace::new(path.to_string_lossy()));
    hudlight_engine::Ui::new().add_font(&guessed, bytes.clone()).map_err(|fault| fault.to_string())?;
    let src = bring_in(document, path, "fonts", &bytes)?;
    document.refresh_library();
    if document.library().scene.fonts.iter().any(|face| face.src == src) {
        return Err("the scene has it already".into());
    }
    // Its weight is left to be guessed, since the file itself may turn out to be variable.
    document.push(&["fonts"], json!({"family": guessed.resolve().0, "src": src})).map(drop)
}

/// Gives its `src`. A file from outside the project is copied into `folder`, and never over another.
fn bring_in(document: &Document, path: &Path, folder: &str, bytes: &[u8]) -> Result<String, String> {
    if let Some(src) = src_of(document, path) {
        return Ok(src);
    }
    let src_for = |stem: &str| format!("{folder}/{stem}.{}", path.extension().unwrap_or_default().display());
    let is_anothers =
        |stem: &str| std::fs::read(document.folder().join(src_for(stem))).is_ok_and(|other| other != bytes);
    let src = src_for(&free_name(&stem(path), is_anothers));
    let copied = std::fs::create_dir_all(document.folder().join(folder))
        .and_then(|()| hudlight_engine::replace_file(&document.folder().join(&src), bytes));
    copied.map(|()| src).map_err(|fault| format!("it cannot be copied into the project: {fault}"))
}

fn src_of(document: &Document, path: &Path) -> Option<String> {
    let inside: PathBuf = path.canonicalize().ok()?.strip_prefix(document.folder().canonicalize().ok()?).ok()?.into();
    Some(inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}
