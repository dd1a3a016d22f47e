//! What image ids name. Files stay encoded until something shows them.

mod mipmap;
mod picture;
mod raster;
mod residency;
mod stream;
mod svg;

use std::cell::LazyCell;
use std::hash::BuildHasher;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hudlight_core::spelling::did_you_mean;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smol_str::SmolStr;

use crate::assets::Bytes;
use crate::text::FontBook;
use crate::workers;
use residency::{Budget, Raster};

pub(crate) use picture::{Content, Picture, Source};
pub(crate) use raster::premultiplied;
pub(crate) use residency::{Demand, Lease};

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

    #[inline]
    pub fn raster(&self) -> Option<&Arc<Raster>> {
        self.picture()?.as_ref().ok()?.raster()
    }

    /// The frame that its `picture` is at, and how much longer it shows. The first call starts an animation.
    pub fn frame_at(&self, picture: &Picture, clock: Duration) -> (u32, Option<Duration>) {
        picture.frame_at(clock.saturating_sub(*self.started.get_or_init(|| clock)))
    }

    /// Decodes it to learn its size and whether it is sound. A large one keeps only its smaller levels.
    pub fn decode(&self, fonts: &Arc<FontBook>) -> &Result<Picture, String> {
        self.decode_for(fonts, Demand::THUMBNAIL)
    }

    /// Decodes it on this thread, or waits for the thread that is doing so.
    pub fn decode_for(&self, fonts: &Arc<FontBook>, demand: Demand) -> &Result<Picture, String> {
        self.picture.get_or_init(|| {
            let decode = || {
                let Ok(format) = image::guess_format(&self.encoded) else { return svg::decode(&self.encoded, fonts) };
                let raster::Decoded { frames, ends, play_count } =
                    raster::decode(&self.encoded, format, demand).map_err(|error| error.to_string())?;
                let raster = Raster::new(frames, Some((Arc::clone(&self.encoded), format)), demand);
                Ok(Picture::new(raster.size.as_vec2(), Content::Raster { raster, ends, play_count }))
            };
            // Whoever waits for this must get an answer, even from a decoder with a bug.
            let decoded = catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| Err("it is damaged".into()));
            let picture = decoded.map_err(|cause| format!("{} cannot be decoded: {cause}", self.origin))?;
            let contents = (&self.encoded[..], picture.is_vector().then(|| fonts.fingerprint()));
            Ok(Picture { id: FxBuildHasher.hash_one(contents) | 1 << 63, ..picture })
        })
    }

    /// Has a worker decode it. Returns whether that is new, and likely to take only a moment.
    pub fn request(self: &Arc<Self>, fonts: &Arc<FontBook>, demand: Demand) -> bool {
        if self.is_requested.swap(true, Ordering::Relaxed) {
            return false;
        }
        let (image, fonts) = (Arc::clone(self), Arc::clone(fonts));
        workers::spawn(move || _ = image.decode_for(&fonts, demand));
        self.encoded.len() <= 16 << 10
    }

    pub fn decoded_bytes(&self) -> usize {
        self.picture()
            .and_then(|picture| picture.as_ref().ok())
            .map_or(0, |picture| if picture.is_vector() { self.encoded.len() } else { picture.bytes() })
    }
}

#[derive(Default)]
pub(crate) struct Images {
    pub files: FxHashMap<SmolStr, Arc<Image>>,
    pub textures: FxHashMap<SmolStr, Arc<Image>>,
    /// Leases on the images that a scene pass last drew in the world, by id.
    pub sprite_leases: FxHashMap<SmolStr, Lease>,
    /// When the pixels of a leased sprite's image next change, by the UI's clock.
    pub next_sprite_change: Option<Duration>,
}

impl Images {
    /// How much that nothing shows stays decoded, in case it comes back.
    pub const SPARE_BYTES: usize = 32 << 20;

    /// A copy that shares these images, for another UI to show.
    pub fn share(&self) -> Self {
        Self { files: self.files.clone(), textures: self.textures.clone(), ..Self::default() }
    }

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

    /// Drops the files that nothing holds and the mip levels that nothing draws, keeping the smallest up to `spare` bytes.
    pub fn trim(&mut self, spare: usize, tree: &crate::tree::Tree) {
        let sprites = LazyCell::new(|| {
            tree.with::<hudlight_core::model::Sprite>().map(|(_, it)| &it.image).collect::<FxHashSet<_>>()
        });
        let decoded = self.files.iter_mut().filter(|(_, image)| image.picture().is_some());
        let mut images: Vec<_> = decoded.map(|(id, image)| (image.decoded_bytes(), id, image)).collect();
        images.sort_unstable_by_key(|(bytes, ..)| *bytes);
        let mut budget = Budget::new(spare);
        for (bytes, id, image) in images {
            let Some(unused) = Arc::get_mut(image) else {
                if let Some(raster) = image.raster() {
                    raster.trim(&mut budget);
                }
                continue;
            };
            if bytes <= budget.spare {
                budget.spare -= bytes;
            } else if !sprites.contains(id) {
                unused.picture.take();
                *unused.is_requested.get_mut() = false;
            } else if let Some(raster) = unused.raster() {
                // Listing the figures needs its size, and would decode it again for that.
                raster.shrink_to_thumbnail();
            }
        }
    }
}
