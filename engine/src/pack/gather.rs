//! Finds the files that a scene reads.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Pack;
use crate::images::Image;
use crate::text::FontBook;
use crate::ui::localization::is_fluent;
use crate::{Assets, Bytes, FontFace, Problem, Scene, SceneError, Severity, join_src};

/// What a file is named as. It must be that to be packed, so that a scene cannot carry off any file it likes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Font,
    Image,
    Shader,
    Translation,
}

impl Pack {
    /// A pack of `scene` and the files that it names, without any scripts. A file that is missing, or is not what it is
    /// named as, is left out and goes to `report`.
    pub fn of(scene: &Scene, assets: &dyn Assets, report: &mut dyn FnMut(Problem)) -> Result<Self, SceneError> {
        let mut pack = Self { path: scene.path.clone().unwrap_or_default(), files: Arc::default() };
        pack.replace_scene(scene)?;
        pack.add_files_of("", scene, assets, report)?;
        Ok(pack)
    }

    /// Replaces the scene that the game starts with, and no other file.
    pub fn replace_scene(&mut self, scene: &Scene) -> Result<(), SceneError> {
        Arc::make_mut(&mut self.files).insert(Self::FIRST_SCENE.into(), as_shipped(scene)?.into());
        Ok(())
    }

    /// Adds another scene, as [`of`](Self::of) does the first. `path` and `assets` are relative to the first.
    pub fn add_scene(
        &mut self,
        path: &str,
        scene: &Scene,
        assets: &dyn Assets,
        report: &mut dyn FnMut(Problem),
    ) -> Result<(), SceneError> {
        self.insert(path, as_shipped(scene)?);
        self.add_files_of(path, scene, assets, report)
    }

    fn add_files_of(
        &mut self,
        path: &str,
        scene: &Scene,
        assets: &dyn Assets,
        report: &mut dyn FnMut(Problem),
    ) -> Result<(), SceneError> {
        let mut report = |message| {
            report(Problem {
                severity: Severity::Error,
                file: scene.path.clone(),
                position: None,
                element: None,
                message,
            });
        };
        let mut imports = Vec::new();
        let library = scene.import_each(&|src: &str| assets.read(&join_src(path, src)), &mut report, |src, import| {
            imports.push((join_src(path, src), as_shipped(import)));
        });
        for (path, text) in imports {
            self.insert(&path, text?);
        }

        let sources = (library.fonts.iter().map(|face| (Kind::Font, &face.src)))
            .chain(library.ui_images.iter().map(|image| (Kind::Image, &image.src)))
            .chain(library.app.icon.iter().map(|src| (Kind::Image, src)))
            .chain(library.ui_shaders.iter().map(|shader| (Kind::Shader, &shader.src)))
            .chain(library.translations.iter().map(|file| (Kind::Translation, &file.src)));
        let mut seen = FxHashSet::default();
        for (kind, src) in sources.filter(|source| !source.1.starts_with("data:") && seen.insert(*source)) {
            let path = join_src(path, &src.replace('\\', "/"));
            if self.files.contains_key(&super::entry_name(&path)) {
                continue;
            }
            match assets.read(&path).map_err(|cause| cause.to_string()).and_then(|bytes| kind.admit(src, bytes)) {
                Ok(bytes) => self.insert(&path, bytes),
                Err(cause) => report(format!("{src} is left out of the pack: {cause}")),
            }
        }
        Ok(())
    }
}

impl Kind {
    fn admit(self, src: &str, bytes: Bytes) -> Result<Bytes, String> {
        let text = || std::io::read_to_string(&*bytes).map_err(|cause| cause.to_string());
        match self {
            Self::Font => FontBook::default().add(&FontFace::default(), bytes.clone())?,
            // Decoding them all would take longer than the rest of packing.
            Self::Image if image::guess_format(&bytes).is_ok_and(|format| format.reading_enabled()) => {}
            Self::Image => drop(Image::file("the image".into(), bytes.clone()).decode(&Arc::default()).as_ref()?),
            Self::Shader => drop(crate::paint::compile(&text()?).map_err(|fault| fault.message)?),
            // Any file of `KEY=value` lines is Fluent, a file of secrets too.
            Self::Translation if !src.to_ascii_lowercase().ends_with(".ftl") => {
                return Err("it is not a Fluent file, whose name ends in .ftl".into());
            }
            Self::Translation if !is_fluent(&text()?) => return Err("it is not a Fluent file".into()),
            Self::Translation => {}
        }
        Ok(bytes)
    }
}

/// Comments and fonts' licence notes are for the project, and not for its players.
fn as_shipped(scene: &Scene) -> Result<String, SceneError> {
    let mut scene = scene.without_comments();
    scene.fonts.iter_mut().for_each(|face| face.other.clear());
    scene.to_json()
}
