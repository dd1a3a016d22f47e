//! A decoded image, and bitmaps of any part of it.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use hudlight_draw_list::{HostTexture, Pixels};
use rustc_hash::FxBuildHasher;

use super::mipmap::{Frames, Mipmap, level_for, level_size};
use super::residency::{Demand, Raster};

pub(crate) struct Picture {
    /// Stands for it in a cache. A file's comes from its bytes, so that UIs which load one file can share its bitmaps.
    pub id: u64,
    /// The picture's size, in source pixels.
    pub size: Vec2,
    pub content: Content,
}

pub(crate) enum Content {
    Raster {
        raster: Arc<Raster>,
        /// When each frame ends, from the start of the animation.
        ends: Vec<Duration>,
        /// How many times an animation runs, or `None` for ever.
        play_count: Option<u32>,
    },
    Vector(Box<dyn Vector>),
    Host(HostTexture),
}

/// A picture that can be drawn at any size.
pub(crate) trait Vector: Send + Sync {
    /// `part` of it, at `size` or smaller.
    fn rasterize(&self, part: Vec4, size: UVec2) -> Option<Pixels>;

    /// What to multiply `size` by, so that drawing this fraction of its area does not take too long.
    fn shrinkage(&self, _size: Vec2, _fraction: f32) -> f32 {
        1.0
    }

    /// If it has anything in `currentColor`, which it draws black: what drawing that in white would add to it. Adding that times a
    /// colour gives the picture in that colour, so no bitmap is made again when the colour changes.
    fn current_color(&self) -> Option<&dyn Vector> {
        None
    }
}

/// One frame of a picture, to make bitmaps from.
pub(crate) enum Source<'a> {
    Raster { full_size: Vec2, mipmap: Arc<Mipmap>, level: usize },
    Vector(&'a dyn Vector),
}

impl Source<'_> {
    /// The finest mip level that it has.
    pub fn level(&self) -> usize {
        match self {
            Self::Raster { level, .. } => *level,
            Self::Vector(_) => 0,
        }
    }

    /// `part` of it, at a size from [`Picture::bitmap_size`], or coarser if it has no level that fine.
    pub fn bitmap(&self, part: Vec4, size: UVec2) -> Option<Arc<Pixels>> {
        match self {
            Self::Raster { full_size, mipmap, .. } if part.zw() - part.xy() == *full_size => {
                Some(Arc::clone(mipmap.within(size)))
            }
            Self::Raster { full_size, mipmap, .. } => {
                let scale = mipmap.size().as_vec2() / *full_size;
                let min = (part.xy() * scale).as_uvec2().min(mipmap.size() - 1);
                let max = (part.zw() * scale).as_uvec2().clamp(min + 1, mipmap.size());
                // Cut first, so that a 9-slice's pieces do not blend into each other as they shrink.
                Some(Arc::clone(mipmap.cropped(min, max).within(size)))
            }
            Self::Vector(vector) => vector.rasterize(part, size).map(Arc::new),
        }
    }
}

impl Picture {
    /// The longest side that a vector image is drawn at.
    const MAX_VECTOR_SIDE: f32 = 4096.0;

    pub fn new(size: Vec2, content: Content) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), size, content }
    }

    /// An id that is the same for the same contents, and is none that [`new`](Self::new) gives.
    pub(super) fn id_of(contents: impl Hash) -> u64 {
        FxBuildHasher.hash_one(contents) | 1 << 63
    }

    pub fn still(pixels: Pixels) -> Self {
        let mut frames = Frames::default();
        frames.push(pixels);
        let raster = Raster::new(frames, None, Demand::FULL_SIZE);
        Self::new(raster.size.as_vec2(), Content::Raster { raster, ends: vec![Duration::ZERO], play_count: Some(1) })
    }

    #[inline]
    pub(super) fn raster(&self) -> Option<&Arc<Raster>> {
        match &self.content {
            Content::Raster { raster, .. } => Some(raster),
            _ => None,
        }
    }

    pub fn is_vector(&self) -> bool {
        matches!(self.content, Content::Vector(..))
    }

    /// The frame that has its [`current_color`](Vector::current_color), if it has one.
    #[inline]
    pub fn current_color_frame(&self) -> Option<u32> {
        matches!(&self.content, Content::Vector(vector) if vector.current_color().is_some()).then_some(1)
    }

    pub fn is_animated(&self) -> bool {
        matches!(&self.content, Content::Raster { ends, .. } if ends.len() > 1)
    }

    pub fn bytes(&self) -> usize {
        self.raster().map_or(0, |raster| raster.bytes())
    }

    /// The frame that shows `elapsed` after the start, and how much longer it does, unless that is for good.
    pub fn frame_at(&self, elapsed: Duration) -> (u32, Option<Duration>) {
        let Content::Raster { ends, play_count, .. } = &self.content else { return (0, None) };
        let length = ends.last().map_or(0, Duration::as_nanos);
        if length == 0 || play_count.is_some_and(|play_count| elapsed.as_nanos() >= length * u128::from(play_count)) {
            return (ends.len() as u32 - 1, None);
        }
        let time = Duration::from_nanos((elapsed.as_nanos() % length) as u64);
        let index = ends.partition_point(|end| *end <= time);
        (index as u32, Some(ends[index] - time))
    }

    /// The size of the bitmap to draw `part` from, when it covers `on_screen` pixels.
    #[inline]
    pub fn bitmap_size(&self, part: Vec4, on_screen: Vec2) -> UVec2 {
        if let Content::Vector(vector) = &self.content {
            let size = on_screen.min(Vec2::splat(Self::MAX_VECTOR_SIDE));
            let fraction = ((part.zw() - part.xy()) / self.size).element_product();
            return (size * vector.shrinkage(size, fraction) + 0.5).as_uvec2().max(UVec2::ONE);
        }
        let full = (part.zw() - part.xy()).as_uvec2();
        level_size(full, level_for(full, on_screen))
    }

    pub fn level_size(&self, level: usize) -> UVec2 {
        level_size(self.size.as_uvec2(), level)
    }

    /// The mip level that a bitmap of `part` at `size` is made from.
    pub fn source_level(&self, part: Vec4, size: UVec2) -> usize {
        let is_whole = part.zw() - part.xy() == self.size;
        if is_whole && !self.is_vector() { level_for(self.size.as_uvec2(), size.as_vec2()) } else { 0 }
    }

    /// Whether `level` can be had without decoding the file again.
    pub fn has_level(&self, level: usize) -> bool {
        self.raster().is_none_or(|raster| raster.has_level(level))
    }

    /// A frame, from `level` down. If that has been dropped and the caller does not wait, it is coarser, and a worker
    /// decodes the file again. A host's texture has none.
    pub fn source(&self, frame: u32, level: usize, waits: bool) -> Option<Source<'_>> {
        match &self.content {
            Content::Raster { raster, .. } => {
                let (mipmap, level) = raster.frame(frame, level, waits)?;
                Some(Source::Raster { full_size: self.size, mipmap, level })
            }
            Content::Vector(vector) if frame == 0 => Some(Source::Vector(&**vector)),
            Content::Vector(vector) => vector.current_color().map(Source::Vector),
            Content::Host(_) => None,
        }
    }
}
