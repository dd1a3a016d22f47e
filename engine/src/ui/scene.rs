//! Between scene files and a live UI.

use std::path::Path;

use super::{Ui, UiError};
use crate::problem::Problems;
use crate::scene::{describe_src, read_src};
use crate::text::FontBook;
use crate::tree::Slot;
use crate::{Assets, Components, Element, Scene, SceneError};

impl Ui {
    /// A UI with the scene file at `path` loaded.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let mut ui = Self::new();
        ui.load(Scene::load(path)?);
        Ok(ui)
    }

    /// Replaces the elements, fonts, UI images and clips with those of `scene`, and clears the handlers.
    ///
    /// A font or image that cannot be read is [reported](Self::take_problems), and the rest still draws.
    pub fn load(&mut self, scene: Scene) {
        let folder = scene.folder();
        self.load_with(scene, &folder);
    }

    /// Like [`load`](Self::load), with the scene's files coming from `assets`.
    pub fn load_with(&mut self, mut scene: Scene, assets: &dyn Assets) {
        self.destroy_subtree(Slot::ROOT);
        self.interaction.clear_handlers();
        self.preloads.clear();
        self.problems = Problems::default();
        self.problems.file.clone_from(&scene.path);
        self.load_fonts(&scene, assets);
        self.load_images(&scene, assets);

        self.animations = Default::default();
        // In reverse, so that of two with one name the first is played.
        scene.ui_clips.iter().rev().for_each(|clip| self.animations.learn(clip));
        for element in std::mem::take(&mut scene.entities) {
            self.spawn(element);
        }
        self.set_reference_height(0.0);
        self.set_reference_height(scene.render_settings.ui_reference_height);
        self.header = scene;
    }

    fn load_fonts(&mut self, scene: &Scene, assets: &dyn Assets) {
        let mut book = FontBook::default();
        book.locale = self.shaper.fonts.book.locale.clone();
        for face in &scene.fonts {
            let bytes = read_src(&face.src, assets).map_err(|error| error.to_string());
            if let Err(cause) = bytes.and_then(|bytes| book.add(face, bytes).map_err(String::from)) {
                self.problems.error(None, UiError::Font { src: describe_src(&face.src).into(), cause }.to_string());
            }
        }
        self.painter.bitmaps.forget_glyphs(&mut self.painter.list);
        self.use_fonts(book);
    }

    fn load_images(&mut self, scene: &Scene, assets: &dyn Assets) {
        self.images.files.clear();
        for image in &scene.ui_images {
            let origin = format!("the image {:?} ({})", image.id, describe_src(&image.src));
            match read_src(&image.src, assets) {
                Ok(bytes) => self.images.add_file(image.id.clone(), origin, bytes),
                Err(error) => self.problems.error(None, format!("{origin} cannot be read: {error}")),
            }
        }
    }

    /// The UI as it is now, to [save](Scene::save). All that the loaded scene had that is not ours is in it too.
    pub fn to_scene(&self) -> Scene {
        let mut scene = self.header.clone();
        scene.entities = self.tree.links.children(Slot::ROOT).map(|slot| self.snapshot(slot)).collect();
        scene
    }

    /// A copy of `target` and everything under it, or of the first with that name, to spawn again.
    pub fn element<'a>(&self, target: impl Into<super::Target<'a>>) -> Option<Element> {
        Some(self.snapshot(self.first(target.into(), |_| true)?))
    }

    pub(super) fn snapshot(&self, slot: Slot) -> Element {
        let foreign = self.tree.foreign.get(&slot).cloned().unwrap_or_default();
        Element {
            name: self.tree.names[slot].clone(),
            components: Components {
                screen: self.tree.screens.get(&slot).cloned(),
                node: self.tree.authored(slot).cloned(),
                animator: self.animator_now(slot),
                other: foreign.components,
            },
            children: self.tree.links.children(slot).map(|child| self.snapshot(child)).collect(),
            other: foreign.keys,
        }
    }
}
