//! Mip levels. Level 0 is an image's full size, and each next one is half as wide and high.

use std::sync::{Arc, OnceLock};

use glam::{UVec2, Vec2};
use hudlight_draw_list::Pixels;

/// How many levels the largest image has.
pub(super) const MAX_LEVELS: usize = 15;
/// An image always keeps a level that covers this many pixels a side, to show while a finer one is decoded.
const MIN_KEPT_SIDE: f32 = 64.0;
/// What all the frames of one animation may take. Finer levels than fit in this are streamed.
const MAX_ANIMATION_BYTES: usize = 64 << 20;

/// A bitmap, and the smaller levels that have been asked of it.
pub(crate) struct Mipmap {
    pixels: Arc<Pixels>,
    half: OnceLock<Arc<Mipmap>>,
}

impl Mipmap {
    pub fn new(pixels: Pixels) -> Arc<Self> {
        Arc::new(Self { pixels: Arc::new(pixels), half: OnceLock::new() })
    }

    pub fn size(&self) -> UVec2 {
        self.pixels.size.into()
    }

    fn half(&self) -> &Arc<Self> {
        self.half.get_or_init(|| Self::new(self.pixels.halved()))
    }

    /// The largest level that is no bigger than `size`.
    pub fn within(&self, size: UVec2) -> &Arc<Pixels> {
        if self.size().cmple(size.max(UVec2::ONE)).all() { &self.pixels } else { self.half().within(size) }
    }

    pub fn cropped(&self, min: UVec2, max: UVec2) -> Arc<Self> {
        let (pixels, bytes) = (&self.pixels, self.pixels.format.bytes());
        let rows = pixels.data.chunks(pixels.row_bytes()).take(max.y as usize).skip(min.y as usize);
        let data = rows.map(|row| &row[min.x as usize * bytes..max.x as usize * bytes]).collect::<Vec<_>>().concat();
        Self::new(Pixels { format: pixels.format, size: (max - min).into(), data })
    }
}

#[inline]
pub(super) fn level_size(full: UVec2, level: usize) -> UVec2 {
    (full >> level as u32).max(UVec2::ONE)
}

/// The coarsest level that has a texel for each of `on_screen` pixels. As in Chromium, the less shrunken axis decides.
#[inline]
pub(super) fn level_for(full: UVec2, on_screen: Vec2) -> usize {
    let needed = (on_screen + 0.5).as_uvec2().max(UVec2::ONE);
    let mut level = 0;
    while level_size(full, level) != UVec2::ONE && level_size(full, level + 1).cmpge(needed).all() {
        level += 1;
    }
    level
}

/// The level to keep in memory for an image that covers `on_screen` pixels.
pub(super) fn level_to_keep(full: UVec2, on_screen: Vec2) -> usize {
    level_for(full, on_screen.max(Vec2::splat(MIN_KEPT_SIDE)))
}

/// Every frame of an image, from one level down.
#[derive(Default)]
pub(super) struct Frames {
    /// The size of level 0.
    pub size: UVec2,
    /// The finest level that is here.
    pub level: usize,
    pub mipmaps: Vec<Arc<Mipmap>>,
}

impl Frames {
    /// Adds a frame, given at its full size.
    pub fn push(&mut self, pixels: Pixels) {
        self.size = pixels.size.into();
        self.mipmaps.push((0..self.level).fold(Mipmap::new(pixels), |mipmap, _| Arc::clone(mipmap.half())));
    }

    /// What `level` and all the coarser ones take.
    pub fn bytes_from(&self, level: usize) -> usize {
        level_size(self.size, level).element_product() as usize * 4 * 4 / 3 * self.mipmaps.len()
    }

    /// The finest level at which all of them may be kept.
    pub fn finest_level(&self) -> usize {
        let fits = |level: &usize| self.mipmaps.len() == 1 || self.bytes_from(*level) <= MAX_ANIMATION_BYTES;
        (0..MAX_LEVELS).find(fits).unwrap_or(MAX_LEVELS - 1)
    }

    /// What the levels finer than `needed` take.
    pub fn spare_bytes(&self, needed: usize) -> usize {
        self.bytes_from(self.level).saturating_sub(self.bytes_from(needed))
    }

    /// Drops the finest levels until those that are finer than `needed` take no more than `allowance` bytes.
    pub fn shrink(&mut self, needed: usize, allowance: usize) {
        while self.spare_bytes(needed) > allowance {
            self.level += 1;
            for mipmap in &mut self.mipmaps {
                *mipmap = Arc::clone(mipmap.half());
            }
        }
    }
}
