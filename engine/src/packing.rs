//! Makes a [`Pack`] of the files that a scene reads.

use std::collections::BTreeMap;
use std::sync::Arc;

use hudlight_core::{Element, Severity};
use rustc_hash::FxHashSet;

use crate::assets::{Assets, Bytes, join_src};
use crate::images::{Image, Sheet};
use crate::jsonc::is_comment_key;
use crate::localization::is_fluent;
use crate::problem::Problem;
use crate::scene::{AppSettings, Pack, Scene, SceneError, SoundFile, entry_name, is_absolute};
use crate::text::{BitmapFont, FontBook, FontFace};

/// What a file is named as. It must be that to be packed, so that a scene cannot carry off any file it likes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Font,
    Image,
    /// The picture of a sprite sheet, or a page of a BMFont.
    Page,
    Shader,
    Sound,
    Translation,
}

impl Pack {
    /// A pack of `scene` and the files that it names, without any scripts. A file that is missing, or is not what it is
    /// named as, is left out and goes to `report`.
    pub fn of(scene: &Scene, assets: &dyn Assets, report: &mut dyn FnMut(Problem)) -> Result<Self, SceneError> {
        let path = scene.path.clone().unwrap_or_default();
        let mut pack = Self { path, files: Arc::default(), relocated: BTreeMap::new() };
        pack.add_files_of("", scene, assets, report)?;
        pack.replace_scene(scene)?;
        Ok(pack)
    }

    /// Replaces the scene that the game starts with, and no other file.
    pub fn replace_scene(&mut self, scene: &Scene) -> Result<(), SceneError> {
        let text = self.packed_scene_text("", scene)?;
        Arc::make_mut(&mut self.files).insert(Self::FIRST_SCENE.into(), text.into());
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
        // Only the first scene's `app` is ever read.
        let mut scene = scene.clone();
        scene.app = AppSettings::default();
        self.add_files_of(path, &scene, assets, report)?;
        self.insert(path, self.packed_scene_text(path, &scene)?);
        Ok(())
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
            // Importing a file brings neither of these.
            let mut import = import.clone();
            import.entities.clear();
            import.app = AppSettings::default();
            imports.push((resolve(path, src), import));
        });

        let sources = (library.fonts.iter().map(|face| (Kind::Font, &face.src)))
            .chain(library.ui_images.iter().map(|image| (Kind::Image, &image.src)))
            .chain(library.app.icon.iter().map(|src| (Kind::Image, src)))
            .chain(library.ui_shaders.iter().map(|shader| (Kind::Shader, &shader.src)))
            .chain(library.ui_sounds.iter().map(|sound| (Kind::Sound, &sound.src)))
            .chain(library.translations.iter().map(|file| (Kind::Translation, &file.src)));
        let mut seen = FxHashSet::default();
        for (kind, src) in sources.filter(|source| !source.1.starts_with("data:") && seen.insert(*source)) {
            let path = resolve(path, src);
            let place = self.relocate(&path);
            if self.contains(&place) {
                continue;
            }
            let read =
                |kind: Kind, path: &str| kind.validate(src, assets.read(path).map_err(|cause| cause.to_string())?);
            let files = read(kind, &path).and_then(|bytes| {
                let linked = if matches!(kind, Kind::Font | Kind::Image) { linked_files(&bytes)? } else { Vec::new() };
                let page = |name: &String| {
                    let page = read(Kind::Page, &resolve(&path, name)).map_err(|cause| format!("{name}: {cause}"))?;
                    Ok((resolve(&place, name), page))
                };
                let pages = linked.iter().filter(|name| !name.starts_with("data:")).map(page);
                pages.chain([Ok((place.clone(), bytes))]).collect::<Result<Vec<_>, String>>()
            });
            match files {
                Ok(files) => files.into_iter().for_each(|(place, bytes)| self.insert(&place, bytes)),
                Err(cause) => report(format!("{src} cannot be packed: {cause}")),
            }
        }

        // An import's scripts and widgets are found from its place, and scripts keep theirs since code can name it.
        let has_scripts_outside = library.templates.iter().any(|template| has_script_outside(path, template))
            || library.ui_widgets.iter().any(|src| is_outside(&resolve(path, src)));
        for (path, import) in &imports {
            // An image whose id is taken is not packed, and its path must not be either.
            for image in import.ui_images.iter().filter(|image| !image.src.starts_with("data:")) {
                self.relocate(&resolve(path, &image.src));
            }
            if !has_scripts_outside || is_absolute(path) {
                self.relocate(path);
            }
        }
        for (path, import) in &imports {
            let place = self.relocated.get(path).unwrap_or(path).clone();
            // It may be there as a scene to load, with its entities.
            if !self.contains(&place) {
                self.insert(&place, self.packed_scene_text(path, import)?);
            }
        }
        Ok(())
    }

    fn contains(&self, path: &str) -> bool {
        self.files.contains_key(&entry_name(path))
    }

    /// Where the pack has the file at `path`. One from outside the first scene's folder keeps only its own name, since
    /// the folders on the way to it are the author's business. The new path is absolute, so any scene can name it.
    fn relocate(&mut self, path: &str) -> String {
        if !is_outside(path) {
            return path.into();
        }
        let number = self.relocated.len() + 1;
        let name = path.rsplit('/').next().unwrap_or(path);
        self.relocated.entry(path.into()).or_insert_with(|| format!("/{number}/{name}")).clone()
    }

    /// The text of the scene at `path`, naming files by their places in the pack, and without what is only for the
    /// project: comments, fonts' licence notes, and paths for tools.
    fn packed_scene_text(&self, path: &str, scene: &Scene) -> Result<String, SceneError> {
        let mut scene = scene.without_comments();
        scene.always_include.clear();
        scene.other.retain(|key, _| key != "$schema" && !is_comment_key(key));
        for face in &mut scene.fonts {
            face.other.clear();
        }
        for image in &mut scene.ui_images {
            image.other.clear();
        }
        let relocate = |src: &mut String| {
            if let Some(place) = self.relocated.get(&resolve(path, src)).filter(|_| !src.starts_with("data:")) {
                src.clone_from(place);
            }
        };
        scene.sources_mut().for_each(relocate);
        scene.app.icon.iter_mut().chain(&mut scene.imports).for_each(relocate);
        scene.to_json()
    }
}

/// The pictures that a sprite sheet or a BMFont names, from its own folder. Any other file names none.
fn linked_files(bytes: &[u8]) -> Result<Vec<String>, String> {
    match (Sheet::is_one(bytes), BitmapFont::is_one(bytes)) {
        (true, _) => Ok(vec![Sheet::read(bytes)?.image]),
        (_, true) => BitmapFont::pages(bytes),
        _ => Ok(Vec::new()),
    }
}

/// The path from the first scene of a `src` in the scene at `path`.
fn resolve(path: &str, src: &str) -> String {
    join_src(path, &src.replace('\\', "/"))
}

fn is_outside(path: &str) -> bool {
    path.starts_with("../") || is_absolute(path)
}

fn has_script_outside(path: &str, element: &Element) -> bool {
    let src = element.components.other.get("Script").and_then(|script| script.get("src")?.as_str());
    src.is_some_and(|src| is_outside(&resolve(path, src)))
        || element.children.iter().any(|child| has_script_outside(path, child))
}

impl Kind {
    fn validate(self, src: &str, bytes: Bytes) -> Result<Bytes, String> {
        let text = || std::io::read_to_string(&*bytes).map_err(|cause| cause.to_string());
        match self {
            // These are read when the files that they name are found.
            Self::Font if BitmapFont::is_one(&bytes) => {}
            Self::Image if Sheet::is_one(&bytes) => {}
            Self::Font => FontBook::default().add(&FontFace::default(), bytes.clone())?,
            // Decoding them all would take longer than the rest of packing.
            Self::Image | Self::Page if image::guess_format(&bytes).is_ok_and(|format| format.reading_enabled()) => {}
            Self::Image | Self::Page => {
                Image::file("the image".into(), bytes.clone()).decode(&Arc::default()).as_ref()?;
            }
            Self::Shader => drop(crate::paint::compile(&text()?).map_err(|fault| fault.message)?),
            Self::Sound => SoundFile::validate(&bytes)?,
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
