//! What image ids name. Files stay encoded until something shows them.

mod icon;
mod mipmap;
mod picture;
mod raster;
mod residency;
mod sheet;
mod stream;
#[cfg(feature = "svg")]
mod svg;

use std::cell::LazyCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use glam::Vec2;
use hudlight_core::spelling::did_you_mean;
use hudlight_core::widget::Icon;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use crate::assets::Bytes;
use crate::text::FontBook;
use crate::workers;
use residency::{Budget, Raster};

pub(crate) use picture::{Content, Picture, Source};
pub(crate) use raster::premultiplied;
pub(crate) use residency::{Demand, Lease};
pub(crate) use sheet::Sheet;

const UNKNOWN_FORMAT: &str = "it is not a PNG, JPEG, WebP, GIF or SVG file";

/// An image file, or a texture.
pub(crate) struct Image {
    /// What messages call it.
    origin: String,
    encoded: Arc<Bytes>,
    /// If it is cut out of a sprite sheet, in place of having a file.
    cut: Option<sheet::Cut>,
    /// Decoders are reached only through this pointer, so a game that adds no image file links none of them.
    decoder: Decoder,
    picture: OnceLock<Result<Picture, String>>,
    is_requested: AtomicBool,
    /// When an animated one was first drawn.
    pub started: OnceLock<Duration>,
}

impl Image {
    pub fn file(origin: String, bytes: impl Into<Arc<Bytes>>) -> Arc<Self> {
        Arc::new(Self::new(origin, bytes.into(), decode_file))
    }

    fn texture(picture: Picture) -> Arc<Self> {
        let empty = Self::new(String::new(), Arc::default(), |_, _, _| Err("it has no file".into()));
        Arc::new(Self { picture: Ok(picture).into(), ..empty })
    }

    fn new(origin: String, encoded: Arc<Bytes>, decoder: Decoder) -> Self {
        Self {
            origin,
            encoded,
            cut: None,
            decoder,
            picture: OnceLock::new(),
            is_requested: false.into(),
            started: OnceLock::new(),
        }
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
                self.cut.as_ref().map_or_else(|| (self.decoder)(&self.encoded, fonts, demand), |cut| cut.decode(fonts))
            };
            // Whoever waits for this must get an answer, even from a decoder with a bug.
            let decoded = catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| Err("it is damaged".into()));
            let picture = decoded.map_err(|cause| format!("{} cannot be decoded: {cause}", self.origin))?;
            let contents = (&self.encoded[..], picture.is_vector().then(|| fonts.fingerprint()), self.cut.as_ref());
            Ok(Picture { id: Picture::id_of(contents), ..picture })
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

type Decoder = fn(&Arc<Bytes>, &Arc<FontBook>, Demand) -> Result<Picture, String>;

#[cfg_attr(not(feature = "svg"), expect(unused_variables))]
fn decode_file(bytes: &Arc<Bytes>, fonts: &Arc<FontBook>, demand: Demand) -> Result<Picture, String> {
    let Some(file) = raster::File::new(bytes) else {
        #[cfg(feature = "svg")]
        return svg::decode(bytes, fonts);
        #[cfg(not(feature = "svg"))]
        return Err(if is_markup(bytes) { "it needs hudlight-engine's `svg` feature" } else { UNKNOWN_FORMAT }.into());
    };
    let raster::Decoded { frames, ends, play_count } = file.decode(demand)?;
    let raster = Raster::new(frames, Some(file), demand);
    Ok(Picture::new(raster.size.as_vec2(), Content::Raster { raster, ends, play_count }))
}

/// Whether a file starts as XML does.
fn is_markup(bytes: &[u8]) -> bool {
    bytes.iter().take(8).any(|byte| *byte == b'<')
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
        self.textures.insert(id, Image::texture(picture));
    }

    /// Adds a widget's icon, unless a texture has its id.
    pub fn add_icon(&mut self, icon: &Icon) {
        if !self.textures.contains_key(icon.id) {
            let picture = Picture::new(Vec2::splat(Icon::SIZE), Content::Vector(Box::new(*icon)));
            let id = Picture::id_of((icon.path, icon.stroke.map(f32::to_bits)));
            self.set_texture(icon.id.into(), Picture { id, ..picture });
        }
    }

    #[inline]
    pub fn get(&self, id: &str) -> Option<&Arc<Image>> {
        self.files.get(id).or_else(|| self.textures.get(id))
    }

    /// An image's width over its height. It is decoded now, if it has not been.
    pub fn aspect(&self, id: &str, fonts: &Arc<FontBook>) -> Option<f32> {
        let size = self.get(id)?.decode(fonts).as_ref().ok()?.size;
        Some(size.x / size.y).filter(|aspect| aspect.is_finite())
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
