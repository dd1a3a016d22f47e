//! What a project's scenes share. Each asset is read once, by whichever thread first needs it.

mod derived;
mod font;
mod inline_sprite;
mod outline;
mod psd;
mod sprite;

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use derived::RedrawPlan;
pub use font::{Font, LineMetrics, Typeface};
use hudlight_engine::{FontFace, Scene, UIImage};
pub use inline_sprite::SpriteChoice;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;
pub use sprite::Sprite;

use crate::Note;
use crate::output::{Content, Converted, OutputFile};
use crate::project::{File, Project};
use crate::unity::{Document, Guid, Prefabs, read_documents};

/// An asset, or a message that says why it cannot be used.
pub type AssetResult<T> = Result<Arc<T>, String>;

struct Cache<K, T>(Mutex<FxHashMap<K, Arc<OnceLock<AssetResult<T>>>>>);

impl<K: Hash + Eq, T> Cache<K, T> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get(&self, key: K, make: impl FnOnce() -> Result<T, String>) -> AssetResult<T> {
        let cell = Arc::clone(self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default());
        cell.get_or_init(|| make().map(Arc::new)).clone()
    }
}

pub struct Library<'a> {
    pub project: &'a Project,
    pub prefabs: Prefabs<'a>,
    /// Textures, fonts and documents are keyed by their files' names.
    textures: Cache<&'a str, sprite::Texture>,
    fonts: Cache<&'a str, Font>,
    documents: Cache<&'a str, Vec<Document>>,
    /// Keyed by the original's path and the copy's label.
    derived_sprites: Cache<(String, String), Sprite>,
    corner_radii: Cache<String, Option<[f32; 4]>>,
    typefaces: Cache<Guid, Typeface>,
}

impl<'a> Library<'a> {
    pub fn new(project: &'a Project, prefabs: Prefabs<'a>) -> Self {
        Self {
            project,
            prefabs,
            textures: Cache::new(),
            fonts: Cache::new(),
            documents: Cache::new(),
            derived_sprites: Cache::new(),
            corner_radii: Cache::new(),
            typefaces: Cache::new(),
        }
    }

    /// The file that has `guid`. `what` names the kind of asset in an error.
    fn file(&self, what: &str, guid: Option<Guid>) -> Result<&'a File, String> {
        let guid = guid.ok_or(format!("its {what} is inside the file, and not an asset"))?;
        self.project.find(guid).ok_or(format!("its {what} (guid {guid}) is missing"))
    }

    /// The YAML documents of a clip, a controller, a material or a font asset.
    pub fn documents(&self, what: &str, guid: Option<Guid>) -> AssetResult<Vec<Document>> {
        let file = self.file(what, guid)?;
        self.documents_in(file).map_err(|error| format!("its {what} {} is skipped: {error}", file.name))
    }

    pub fn documents_in(&self, file: &'a File) -> AssetResult<Vec<Document>> {
        const TEXTURE: u32 = 28;
        self.documents.get(&file.name, || read_documents(&file.path, |class| class != TEXTURE, &mut drop))
    }

    /// A note for each clip that has not been read, because what plays it is not UI.
    pub fn unread_clips(&self) -> Vec<Note> {
        let read = self.documents.0.lock().unwrap_or_else(PoisonError::into_inner);
        let clips = self.project.files.iter().filter(|file| file.is_wanted && file.extension() == "anim");
        clips
            .filter(|file| !read.contains_key(&*file.name))
            .map(|file| Note::new(&file.name, "what plays this clip is not UI, so it is skipped"))
            .collect()
    }
}

/// The images and fonts of one scene, under ids that are unique in it.
#[derive(Default)]
pub struct UsedAssets {
    images: Vec<(SmolStr, Arc<OutputFile>)>,
    ids: FxHashMap<String, SmolStr>,
    taken: FxHashSet<SmolStr>,
    pub fonts: Vec<(FontFace, Arc<Font>)>,
}

impl UsedAssets {
    pub fn image(&mut self, sprite: &Sprite) -> SmolStr {
        let id = self.ids.entry(sprite.file.path.clone()).or_insert_with(|| {
            let id = unique_name(&sprite.name, |id| !self.taken.insert(id.into()));
            self.images.push((id.clone(), Arc::clone(&sprite.file)));
            id
        });
        id.clone()
    }

    /// Adds a font, and returns its family. If two files would be the same face of a family, the second gets a family
    /// of its own.
    pub fn font(&mut self, font: &Arc<Font>) -> SmolStr {
        let known = self.fonts.iter().position(|(_, known)| Arc::ptr_eq(known, font)).unwrap_or_else(|| {
            let face = |family: &str| FontFace { family: Some(family.into()), ..font.face.clone() };
            let is_taken = |family: &str| self.fonts.iter().any(|(other, _)| other.resolve() == face(family).resolve());
            self.fonts.push((face(&unique_name(&font.face.resolve().0, is_taken)), Arc::clone(font)));
            self.fonts.len() - 1
        });
        self.fonts[known].0.resolve().0
    }

    /// Lists the images and fonts in `scene`, and serializes it as the file at `path`.
    pub fn finish(self, mut scene: Scene, path: &str) -> Result<Converted, String> {
        let images = self.images.iter().map(|(id, file)| UIImage {
            id: id.clone(),
            src: file.src_in(path),
            ..UIImage::default()
        });
        scene.ui_images = images.collect();
        scene.fonts =
            self.fonts.iter().map(|(face, font)| FontFace { src: font.file.src_in(path), ..face.clone() }).collect();
        let text = scene.to_json().map_err(|error| error.to_string())?;
        let assets = self
            .images
            .into_iter()
            .map(|(_, file)| file)
            .chain(self.fonts.iter().map(|(_, font)| Arc::clone(&font.file)));
        Ok(Converted { scene: OutputFile::new(path.into(), Content::Bytes(text.into())), assets: assets.collect() })
    }
}

/// Returns `name`, or if that is taken, `name` with the first free number after it.
pub fn unique_name(name: &str, mut is_taken: impl FnMut(&str) -> bool) -> SmolStr {
    let mut names = [name.into()].into_iter().chain((2..).map(|number| SmolStr::from(format!("{name} {number}"))));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// For a pack with no uGUI: a scene with no entities, for others to import, that lists its images and fonts.
pub fn asset_catalog(library: &Library, notes: &mut Vec<Note>) -> Option<Converted> {
    let mut used = UsedAssets::default();
    for file in library.project.files.iter().filter(|file| file.is_wanted) {
        let outcome = match &*file.extension() {
            extension if font::EXTENSIONS.contains(&extension) => {
                library.font_in(file).map(|font| drop(used.font(&font)))
            }
            extension if sprite::EXTENSIONS.contains(&extension) => library.sprites_in(file).map(|all| {
                for it in all.iter() {
                    used.image(it);
                }
            }),
            "tscn" | "scn" | "theme" => {
                Err("Godot's scenes and themes are not converted; only fonts and images are taken".into())
            }
            _ => Ok(()),
        };
        notes.extend(outcome.err().map(|error| Note::new(&file.name, error)));
    }
    (used.images.len() + used.fonts.len() > 0).then(|| used.finish(Scene::default(), "assets.json").ok())?
}
