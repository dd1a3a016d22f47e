//! Fonts, images, shaders and textures that come from the host, and getting them ready ahead of time.

use std::path::PathBuf;
use std::sync::Arc;

use glam::UVec2;
use hudlight_core::component::{Change, Component};
use hudlight_core::model::{Sprite, UIShader};
use hudlight_core::{Severity, UiError};
use hudlight_draw_list::HostTexture;
use smol_str::SmolStr;

use super::preload::Preload;
use super::{Needs, Ui};
use crate::assets::{Assets, Bytes, describe_src};
use crate::images::{Content, Image, Images, Picture, Sheet, premultiplied};
use crate::problem::Problem;
use crate::text::{FontBook, FontFace};
use crate::tree::Slot;

impl Ui {
    /// Adds a TTF, OTF, WOFF or WOFF2 file to the loaded scene's fonts. [`to_scene`](Self::to_scene) leaves it out.
    pub fn add_font(&mut self, face: &FontFace, bytes: impl Into<Bytes>) -> Result<(), UiError> {
        let mut book = FontBook::clone(&self.document.shaper.fonts.book);
        book.add(face, bytes.into())
            .map_err(|cause| UiError::Font { src: describe_src(&face.src).into(), cause: cause.into() })?;
        self.use_fonts(book);
        Ok(())
    }

    /// Adds a BMFont to the loaded scene's fonts, from its `.fnt` file and the `pages` that this names. [`to_scene`](Self::to_scene)
    /// leaves it out.
    pub fn add_bitmap_font(
        &mut self,
        face: &FontFace,
        bytes: impl Into<Bytes>,
        pages: &dyn Assets,
    ) -> Result<(), UiError> {
        let mut book = FontBook::clone(&self.document.shaper.fonts.book);
        book.add_file(face, bytes.into(), &|page| pages.read(page))
            .map_err(|cause| UiError::Font { src: describe_src(&face.src).into(), cause })?;
        self.use_fonts(book);
        Ok(())
    }

    pub(super) fn use_fonts(&mut self, book: FontBook) {
        self.document.shaper.set_book(Arc::new(book));
        // No glyphs from the old fonts may be used again.
        self.document.layout.forget_labels();
        self.document.tree.mark_all(Change::TEXT);
    }

    /// Adds a PNG, JPEG, WebP, GIF or SVG file to the loaded scene's UI images, replacing any with this id. It is decoded
    /// when first shown. [`to_scene`](Self::to_scene) leaves it out.
    pub fn add_image(&mut self, id: impl Into<SmolStr>, bytes: impl Into<Bytes>) {
        let id = id.into();
        self.document.images.files.insert(id.clone(), Image::file(format!("the image {id:?}"), Arc::new(bytes.into())));
        self.repaint_users(&id);
    }

    /// Adds a sprite sheet, from the JSON that TexturePacker or Aseprite wrote and the file of its picture. Each frame and each
    /// animation is then an image, whose id is `id`, a slash and its name. [`to_scene`](Self::to_scene) leaves it out.
    pub fn add_sprite_sheet(&mut self, id: &str, json: &[u8], picture: impl Into<Bytes>) -> Result<(), UiError> {
        let sheet = Sheet::read(json)
            .map_err(|cause| UiError::Image(format!("the sprite sheet {id:?} cannot be read: {cause}")))?;
        for (id, image) in sheet.images(id, Image::file(format!("the image {id:?}"), Arc::new(picture.into()))) {
            self.document.images.files.insert(id.clone(), image);
            self.repaint_users(&id);
        }
        Ok(())
    }

    /// Forgets a UI image. Returns whether there was one.
    pub fn remove_image(&mut self, id: &str) -> bool {
        self.repaint_users(id);
        self.document.images.files.remove(id).is_some()
    }

    /// Adds WGSL to the loaded scene's shaders, replacing any with this id, and returns whether it compiles. If not, that is
    /// [reported](Self::take_problems) with its line, and its elements draw plain. [`to_scene`](Self::to_scene) leaves it out.
    pub fn add_shader(&mut self, id: impl Into<SmolStr>, wgsl: &str) -> bool {
        self.compile_shader(id.into(), Some(wgsl), None)
    }

    /// Compiles a shader and stores it. With no `source`, whose absence has been reported, the id is only made known.
    pub(super) fn compile_shader(&mut self, id: SmolStr, source: Option<&str>, file: Option<PathBuf>) -> bool {
        let compiled = source.map(crate::paint::compile).transpose().unwrap_or_else(|fault| {
            let message = format!("the shader {id:?} does not compile: {}", fault.message);
            let problem = self.problem(Severity::Error, None, message);
            self.report(match (file, fault.position) {
                (Some(file), position) => Problem { file: Some(file), position, ..problem },
                (None, Some([line, _])) => {
                    Problem { message: format!("{}, at line {line}", problem.message), ..problem }
                }
                (None, None) => problem,
            });
            None
        });
        for slot in self.document.tree.slots_with(UIShader::registered()) {
            self.document.tree.mark_layout_dirty(slot, Change::PAINT);
        }
        self.shaders.insert(id, compiled)
    }

    /// Makes or replaces a texture, from rows of sRGB bytes with straight alpha. Textures outlast scenes.
    pub fn set_texture(
        &mut self,
        id: impl Into<SmolStr>,
        size: [u32; 2],
        rgba: impl Into<Vec<u8>>,
    ) -> Result<(), UiError> {
        let rgba = rgba.into();
        let is_whole = rgba.len() as u128 == u128::from(size[0]) * u128::from(size[1]) * 4;
        self.add_texture(id.into(), size, is_whole.then(|| Picture::still(premultiplied(size, rgba))))
    }

    /// Lets elements show a texture that is already on the GPU, as the renderer registered it.
    pub fn set_host_texture(&mut self, id: impl Into<SmolStr>, texture: HostTexture) -> Result<(), UiError> {
        self.add_texture(
            id.into(),
            texture.size,
            Some(Picture::new(UVec2::from(texture.size).as_vec2(), Content::Host(texture))),
        )
    }

    /// Forgets a texture. Returns whether there was one.
    pub fn remove_texture(&mut self, id: &str) -> bool {
        self.repaint_users(id);
        self.document.images.textures.remove(id).is_some()
    }

    fn add_texture(&mut self, id: SmolStr, size: [u32; 2], picture: Option<Picture>) -> Result<(), UiError> {
        let picture = picture.filter(|_| size.iter().all(|side| (1..=16_384).contains(side)));
        let picture = picture.ok_or_else(|| UiError::Texture { id: id.to_string(), size })?;
        self.document.images.set_texture(id.clone(), picture);
        self.repaint_users(&id);
        Ok(())
    }

    pub(super) fn repaint_users(&mut self, id: &str) {
        let is_sprite = self.document.tree.with::<Sprite>().any(|(_, sprite)| sprite.image == id);
        if is_sprite {
            self.document.tree.invalidate_figures();
        }
        let shows_icon = |slot: &Slot| {
            let spans = self.document.tree.style_override(*slot).and_then(|it| it.spans.as_deref());
            spans.unwrap_or_default().iter().any(|span| span.icon.as_deref() == Some(id))
        };
        let labels: Vec<_> = self.painter.icons.keys().copied().filter(shows_icon).collect();
        self.document.tree.repaint_users_of_image(id);
        self.document.refit_icons(id);
        for slot in labels {
            self.document.tree.mark_layout_dirty(slot, Change::PAINT);
        }
    }

    /// Decodes a screen's images, and shapes and rasterises its text, on another thread, so that the frame that shows it
    /// does none of that. Returns whether there is such a screen.
    ///
    /// It is prepared for the view as it is now, and stays in memory until [`release_screen`](Self::release_screen).
    pub fn preload_screen(&mut self, name: &str) -> bool {
        let mut variants: Vec<_> =
            self.document.tree.named(name).filter(|slot| self.document.tree.links()[*slot].is_screen).collect();
        if variants.is_empty() {
            self.note_miss(name.into(), Needs::Screen);
            return false;
        }
        variants.sort_by_cached_key(|slot| self.document.tree.links().scene_order(*slot));
        let preload = Preload::start(&self.document, name, variants);
        self.release_screen(name);
        self.preloads.push(preload);
        true
    }

    /// Whether a preload is unfinished. It needs frames to finish in, since each takes a little into the atlases.
    pub fn is_preloading(&self) -> bool {
        self.preloads.iter().any(Preload::is_unfinished)
    }

    /// Lets go of what [`preload_screen`](Self::preload_screen) keeps in memory. A showing screen stays as it is.
    pub fn release_screen(&mut self, name: &str) {
        self.preloads.retain(|preload| preload.name != name);
        self.document.images.trim(Images::SPARE_BYTES, &self.document.tree);
    }
}
