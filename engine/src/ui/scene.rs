//! Between scene files and a live UI.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use hudlight_core::component::{AnyComponent, RawJson};
use hudlight_core::{Element, UiError};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::Ui;
use crate::assets::{Assets, Bytes, Metered, describe_src, join_src, read_src};
use crate::check::unknown_keys;
use crate::images::{Image, Sheet};
use crate::scene::{MAX_ENTITIES, Scene, SceneError, ShaderFile, SoundFile, Templates, UIImage};
use crate::style::StyleSheet;
use crate::text::{BitmapFont, FontBook, FontFace};
use crate::tree::{NodeFlags, Slot, Target};

impl Ui {
    /// A UI with the scene file at `path` loaded.
    ///
    /// ```no_run
    /// # use hudlight_engine::prelude::*;
    /// let mut ui = Ui::open("assets/hud.json")?;
    /// ui.set_text("Score", "0");
    /// # Ok::<(), hudlight_engine::SceneError>(())
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let mut ui = Self::new();
        ui.load(Scene::load(path)?);
        Ok(ui)
    }

    /// Replaces the elements, assets, templates, themes and actions with those of `scene`, and clears the handlers. Data that the
    /// game or the player has changed stays, and the scene's `uiData` supplies the rest.
    ///
    /// A font or image that cannot be read is [reported](Self::take_problems), and the rest still draws.
    pub fn load(&mut self, scene: Scene) {
        let assets = scene.assets();
        self.load_with(scene, &assets);
    }

    /// [Loads](Self::load) `scene`, and reads its fonts, images and other files from `assets`.
    pub fn load_with(&mut self, mut scene: Scene, assets: &dyn Assets) {
        self.unknown_names.report(&mut self.document, super::UnknownNames::MAX_COMPARISONS);
        self.unknown_names = Default::default();
        self.document.tree.set_live(false);
        self.document.destroy(Slot::ROOT);
        self.document.sync_widgets();
        self.drop_what_went();
        self.callbacks.clear_handlers(&mut self.document.events.subscriptions);
        self.document.events.outbox.clear();
        self.document.events.end_frame();
        self.document.interaction.clear_focus_history();
        self.preloads.clear();
        self.document.problems.start_file(scene.path.clone(), scene.source.0.clone());
        let entities = std::mem::take(&mut scene.entities);
        let (assets, mut unknown) = (&Metered::new(assets), unknown_keys::of_header(&scene));
        let look_over = |path: &str, import: &Scene| {
            unknown
                .extend(unknown_keys::of_header(import).iter().map(|fault| format!("in the import {path:?}: {fault}")))
        };
        let library = scene.import_each(assets, |fault| self.document.problems.error(None, fault), look_over);
        unknown.into_iter().for_each(|fault| self.document.problems.warn(None, fault));

        self.linked_sources.clear();
        let (book, faults) = self.read_fonts(&library.fonts, assets);
        faults.into_iter().for_each(|fault| self.document.problems.error(None, fault.to_string()));
        self.use_fonts(book);
        self.read_translations(&library.translations, assets);

        self.read_shaders(&library, assets);
        self.read_display(&scene);
        self.read_sounds(&library, assets);
        self.document.start_data(&library.starting_data(), &self.library.starting_data(), &library.ui_stored);
        self.use_style_sheet(StyleSheet { themes: library.ui_themes.clone(), styles: library.ui_styles.clone() });
        self.document.images.files.clear();
        let mut read = FxHashMap::default();
        for image in &library.ui_images {
            match read_image(image, assets, &mut read, &mut self.linked_sources) {
                Ok(files) => self.document.images.files.extend(files),
                Err(fault) => self.document.problems.error(None, fault.to_string()),
            }
        }

        self.document.animations = Default::default();
        // In reverse, so that of two with one name the first counts.
        for clip in library.ui_clips.iter().rev() {
            self.document.animations.add_clip(clip, &self.document.tree);
        }
        let templates = library.templates.iter().rev().map(|template| (template.name.clone(), template.clone()));
        self.document.templates = Arc::new(Templates(templates.collect()));
        self.document.read_defined_in_templates();
        self.needs_widgets = !library.ui_widgets.is_empty();
        self.document.bindings.awaits_types = self.needs_widgets;
        self.library = library;
        self.use_stand_ins(self.uses_stand_ins);
        self.document.copies_left = Some(MAX_ENTITIES);
        for element in entities {
            self.document.spawn(Slot::ROOT, None, NodeFlags::empty(), element);
        }
        self.document.sync_widgets();
        self.document.copies_left = None;
        if !self.needs_widgets {
            unknown_keys::report(&self.document.tree, &mut self.document.problems);
        }
        self.set_reference_height(0.0);
        self.set_reference_height(scene.render_settings.ui_reference_height);
        self.header = scene;
    }

    /// The [widget modules](Scene::ui_widgets) of the loaded scene and of its imports, relative to that scene.
    pub fn widget_modules(&self) -> &[String] {
        &self.library.ui_widgets
    }

    /// Runs `define` if the loaded scene has [widget modules](Self::widget_modules) and this is the first call since it was
    /// loaded. The engine runs no scripts, so a script host calls this, and [defines](Self::define) what they export.
    #[inline]
    pub fn define_widget_modules(&mut self, define: impl FnOnce(&mut Self)) {
        if std::mem::take(&mut self.needs_widgets) {
            define(self);
            self.document.bindings.awaits_types = false;
            self.document.bindings.retry_failed(&mut self.document.tree);
            self.document.sync_widgets();
            // Only now is it known which names of components are mistakes.
            unknown_keys::report(&self.document.tree, &mut self.document.problems);
        }
    }

    /// The `src` of each of the loaded scene's fonts and images, and of the pictures that its sprite sheets and BMFonts name.
    pub fn asset_sources(&self) -> impl Iterator<Item = &str> {
        let fonts = self.library.fonts.iter().map(|face| face.src.as_str());
        let linked = self.linked_sources.iter().map(|(_, linked)| linked.as_str());
        fonts.chain(self.library.ui_images.iter().map(|image| image.src.as_str())).chain(linked)
    }

    /// Reads again the scene's fonts and images whose `src` passes `has_changed`, and leaves all else as it is. If any is
    /// now unusable, nothing changes. A changed font drops those that [`add_font`](Self::add_font) added.
    pub fn reload_assets(&mut self, assets: &dyn Assets, has_changed: impl Fn(&str) -> bool) -> Result<(), UiError> {
        let owners: Vec<_> =
            self.linked_sources.iter().filter(|(_, linked)| has_changed(linked)).map(|(src, _)| src.clone()).collect();
        let (has_changed, mut files) =
            (|src: &str| has_changed(src) || owners.iter().any(|owner| owner == src), Vec::new());
        for image in self.library.ui_images.iter().filter(|image| has_changed(&image.src)) {
            let read = read_image(image, assets, &mut FxHashMap::default(), &mut self.linked_sources)?;
            read[0]
                .1
                .decode(&self.document.shaper.fonts.book)
                .as_ref()
                .map_err(|fault| UiError::Image(fault.clone()))?;
            files.extend(read);
        }
        if self.library.fonts.iter().any(|face| has_changed(&face.src)) {
            let (book, faults) = self.read_fonts(&self.library.fonts.clone(), assets);
            let is_new = |fault: &UiError| matches!(fault, UiError::Font { src, .. } if has_changed(src));
            faults.into_iter().find(is_new).map_or(Ok(()), Err)?;
            self.use_fonts(book);
        }
        for (id, file) in files {
            self.document.images.files.insert(id.clone(), file);
            self.repaint_users(&id);
        }
        Ok(())
    }

    fn read_fonts(&mut self, fonts: &[FontFace], assets: &dyn Assets) -> (FontBook, Vec<UiError>) {
        let (mut book, mut faults) = (FontBook::default(), Vec::new());
        book.locale = self.document.shaper.fonts.book.locale.clone();
        for face in fonts {
            let bytes = read_src(&face.src, assets).map_err(|error| error.to_string());
            let beside = |page: &str| join_src(&face.src.replace('\\', "/"), page);
            let pages = bytes
                .iter()
                .filter(|bytes| BitmapFont::is_one(bytes))
                .flat_map(|bytes| BitmapFont::pages(bytes))
                .flatten();
            self.linked_sources.extend(pages.map(|page| (face.src.clone(), beside(&page))));
            if let Err(cause) =
                bytes.and_then(|bytes| book.add_file(face, bytes, &|page| read_src(&beside(page), assets)))
            {
                faults.push(UiError::Font { src: describe_src(&face.src).into(), cause });
            }
        }
        (book, faults)
    }

    fn read_shaders(&mut self, scene: &Scene, assets: &dyn Assets) {
        self.shaders = Default::default();
        let mut seen = rustc_hash::FxHashSet::default();
        for ShaderFile { id, src } in scene.ui_shaders.iter().filter(|shader| seen.insert(&shader.id)) {
            let text = read_src(src, assets).and_then(|bytes| std::io::read_to_string(&*bytes));
            let file = (!src.starts_with("data:")).then(|| assets.locate(&src.replace('\\', "/")));
            let source =
                text.map_err(|error| format!("the shader {id:?} ({}) cannot be read: {error}", describe_src(src)));
            let source = source.map_err(|fault| self.document.problems.error(None, fault));
            self.compile_shader(id.clone(), source.ok().as_deref(), file);
        }
    }

    fn read_sounds(&mut self, scene: &Scene, assets: &dyn Assets) {
        self.document.sounds.files.clear();
        // In reverse, so that of two with one id the first counts.
        for sound in scene.ui_sounds.iter().rev() {
            let bytes = read_src(&sound.src, assets).map_err(|error| error.to_string());
            match bytes.and_then(|bytes| Ok(SoundFile::validate(&bytes).map(|()| bytes)?)) {
                Ok(bytes) => {
                    drop(self.document.sounds.files.insert(sound.id.clone(), (sound.clone(), Arc::new(bytes))))
                }
                Err(cause) => {
                    let fault =
                        format!("the sound {:?} ({}) cannot be read: {cause}", sound.id, describe_src(&sound.src));
                    self.document.problems.error(None, fault);
                }
            }
        }
    }

    fn read_display(&mut self, scene: &Scene) {
        let mut settings = scene.display.clone().unwrap_or_default();
        for fault in RawJson::mistakes(&settings) {
            self.document.problems.error(None, fault);
        }
        settings.repair(&mut |fault| self.document.problems.error(None, fault));
        self.set_screen_scaling(settings.screen_scaling());
        self.document.space.set_default_camera(&mut self.document.tree, settings.new_camera());
    }

    /// The UI as it is now, to [save](Scene::save). All that the loaded scene had that is not ours is in it too.
    pub fn to_scene(&self) -> Scene {
        let mut scene = self.header.clone();
        scene.entities = self.document.tree.own_children(Slot::ROOT).map(|slot| self.document.saved(slot)).collect();
        scene
    }

    /// A copy of `target` and everything under it, or of the first with that name, to spawn again.
    pub fn element<'a>(&self, target: impl Into<Target<'a>>) -> Option<Element> {
        Some(self.document.snapshot(self.document.tree.first(target.into(), |_| true)?))
    }

    /// Adds a template, or replaces the one with its name. Copies that were already made stay as they are.
    pub fn add_template(&mut self, template: Element) {
        Arc::make_mut(&mut self.document.templates).0.insert(template.name.clone(), template.clone());
        self.document.read_defined_in_templates();
        self.header.templates.retain(|listed| listed.name != template.name);
        self.header.templates.push(template);
    }
}

/// One image, or for a sprite sheet, its picture and then its sprites. `read` has the files so far, since several ids may name one.
fn read_image(
    UIImage { id, src, .. }: &UIImage,
    assets: &dyn Assets,
    read: &mut FxHashMap<String, Arc<Bytes>>,
    linked_sources: &mut BTreeSet<(String, String)>,
) -> Result<Vec<(SmolStr, Arc<Image>)>, UiError> {
    let origin = |src: &str| format!("the image {id:?} ({})", describe_src(src));
    let fault = |src: &str, cause: String| UiError::Image(format!("{} cannot be read: {cause}", origin(src)));
    let mut file = |src: &str| {
        let bytes = read.get(src).cloned().map_or_else(|| read_src(src, assets).map(Arc::new), Ok);
        let bytes = bytes.map_err(|error| fault(src, error.to_string()))?;
        // A `data:` URL is as long as its file.
        read.extend((!src.starts_with("data:")).then(|| (src.to_owned(), Arc::clone(&bytes))));
        Ok::<_, UiError>(bytes)
    };
    let bytes = file(src)?;
    if !Sheet::is_one(&bytes) {
        return Ok(vec![(id.clone(), Image::file(origin(src), bytes))]);
    }
    let sheet = Sheet::read(&bytes).map_err(|cause| fault(src, cause))?;
    let picture = join_src(&src.replace('\\', "/"), &sheet.image);
    linked_sources.insert((src.clone(), picture.clone()));
    Ok(sheet.images(id, Image::file(origin(&picture), file(&picture)?)))
}
