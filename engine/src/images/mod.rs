//! What image ids name. Files stay encoded until something shows them.

mod picture;
mod raster;
mod svg;
mod svg_cost;
#[cfg(feature = "svg-text")]
mod svg_fonts;

use std::hash::BuildHasher;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub(crate) use picture::{Content, Picture};
pub(crate) use raster::premultiplied;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smol_str::SmolStr;

use crate::model::did_you_mean;
use crate::text::FontBook;
use crate::{Bytes, workers};

/// An image file, or a texture.
#[derive(Default)]
pub(crate) struct Image {
    /// What messages call it.
    origin: String,
    encoded: Arc<Bytes>,
    picture: OnceLock<Result<Picture, String>>,
    is_requested: AtomicBool,
    /// When an animated one was first drawn.
    pub started: OnceLock<Duration>,
}

impl Image {
    pub fn file(origin: String, bytes: impl Into<Arc<Bytes>>) -> Arc<Self> {
        Arc::new(Self { origin, encoded: bytes.into(), ..Self::default() })
    }

    /// `None` until it has been decoded.
    #[inline]
    pub fn picture(&self) -> Option<&Result<Picture, String>> {
        self.picture.get()
    }

    /// Decodes it on this thread, or waits for the thread that is doing so.
    pub fn decode(&self, fonts: &Arc<FontBook>) -> &Result<Picture, String> {
        self.picture.get_or_init(|| {
            let decode = || match image::guess_format(&self.encoded) {
                Ok(format) => raster::decode(&self.encoded, format).map_err(|error| error.to_string()),
                Err(_) => svg::decode(&self.encoded, fonts),
            };
            // Whoever waits for this must get an answer, even from a decoder with a bug.
            let decoded = catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| Err("it is damaged".into()));
            let picture = decoded.map_err(|cause| format!("{} cannot be decoded: {cause}", self.origin))?;
            let contents = (&self.encoded[..], picture.is_vector().then(|| fonts.fingerprint()));
            Ok(Picture { id: FxBuildHasher.hash_one(contents) | 1 << 63, ..picture })
        })
    }

    /// Has a worker decode it. Returns whether that is new, and likely to take only a moment.
    pub fn request(self: &Arc<Self>, fonts: &Arc<FontBook>) -> bool {
        if self.is_requested.swap(true, Ordering::Relaxed) {
            return false;
        }
        let (image, fonts) = (Arc::clone(self), Arc::clone(fonts));
        workers::spawn(move || _ = image.decode(&fonts));
        self.encoded.len() <= 16 << 10
    }

    pub fn decoded_bytes(&self) -> usize {
        self.picture()
            .and_then(|picture| picture.as_ref().ok())
            .map_or(0, |picture| if picture.is_vector() { self.encoded.len() } else { picture.bytes() })
    }
}

#[derive(Clone, Default)]
pub(crate) struct Images {
    pub files: FxHashMap<SmolStr, Arc<Image>>,
    pub textures: FxHashMap<SmolStr, Arc<Image>>,
}

impl Images {
    /// How much that nothing shows stays decoded, in case it comes back.
    pub const SPARE_BYTES: usize = 32 << 20;

    pub fn set_texture(&mut self, id: SmolStr, picture: Picture) {
        self.textures.insert(id, Arc::new(Image { picture: Ok(picture).into(), ..Image::default() }));
    }

    #[inline]
    pub fn get(&self, id: &str) -> Option<&Arc<Image>> {
        self.files.get(id).or_else(|| self.textures.get(id))
    }

    /// Whether `id` names something that is not known to be broken.
    pub fn resolves(&self, id: &str) -> bool {
        self.get(id).is_some_and(|image| !matches!(image.picture(), Some(Err(_))))
    }

    pub fn unknown(&self, id: &str) -> String {
        let known = self.files.keys().chain(self.textures.keys()).map(SmolStr::as_str);
        format!("no UI image or texture has the id {id:?}{}", did_you_mean(id, known))
    }

    pub fn decoded_bytes(&self) -> usize {
        self.files.values().map(|image| image.decoded_bytes()).sum()
    }

    /// Drops the pixels of files that no element, sprite or preload holds, keeping the smallest up to `spare` bytes.
    pub fn trim(&mut self, spare: usize, tree: &crate::tree::Tree) {
        let mut unused: Vec<_> = self
            .files
            .iter_mut()
            .filter_map(|(id, image)| Some((image.decoded_bytes(), id, Arc::get_mut(image)?)))
            .collect();
        unused.sort_unstable_by_key(|(bytes, ..)| *bytes);
        let mut kept = 0;
        for (bytes, id, image) in unused {
            kept += bytes;
            if kept > spare && tree.extras.sprite.values().all(|sprite| sprite.image != *id) {
                image.picture.take();
                *image.is_requested.get_mut() = false;
            }
        }
    }
}
