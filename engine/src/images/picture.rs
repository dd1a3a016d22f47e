//! A decoded image, and bitmaps of any part of it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use hudlight_draw_list::{HostTexture, Pixels};

pub(crate) struct Picture {
    /// Stands for it in a cache. A file's comes from its bytes, so that UIs which load one file can share its bitmaps.
    pub id: u64,
    /// In source pixels.
    pub size: Vec2,
    pub content: Content,
}

pub(crate) enum Content {
    Raster {
        frames: Vec<Frame>,
        /// How many times an animation runs, or `None` for ever.
        plays: Option<u32>,
    },
    Vector(Box<resvg::usvg::Tree>, super::svg_cost::Cost),
    Host(HostTexture),
}

pub(crate) struct Frame {
    /// From the start of the animation.
    pub ends: Duration,
    pub pixels: Mipmap,
}

/// A bitmap, and the smaller levels that have been asked of it.
pub(crate) struct Mipmap {
    pixels: Arc<Pixels>,
    half: OnceLock<Box<Mipmap>>,
}

impl Mipmap {
    pub fn new(pixels: Pixels) -> Self {
        Self { pixels: Arc::new(pixels), half: OnceLock::new() }
    }

    /// The largest level that is no bigger than `size`.
    pub fn level(&self, size: UVec2) -> &Arc<Pixels> {
        if UVec2::from(self.pixels.size).cmple(size.max(UVec2::ONE)).all() {
            return &self.pixels;
        }
        self.half.get_or_init(|| Box::new(Self::new(self.pixels.halved()))).level(size)
    }

    fn cropped(&self, min: UVec2, max: UVec2) -> Self {
        let (pixels, bytes) = (&self.pixels, self.pixels.format.bytes());
        let rows = pixels.data.chunks(pixels.row_bytes()).take(max.y as usize).skip(min.y as usize);
        let data = rows.map(|row| &row[min.x as usize * bytes..max.x as usize * bytes]).collect::<Vec<_>>().concat();
        Self::new(Pixels { format: pixels.format, size: (max - min).into(), data })
    }
}

impl Picture {
    /// The longest side that a vector image is drawn at.
    const LARGEST_VECTOR: f32 = 4096.0;

    pub fn new(size: Vec2, content: Content) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), size, content }
    }

    pub fn still(pixels: Pixels) -> Self {
        let size = UVec2::from(pixels.size).as_vec2();
        let frames = vec![Frame { ends: Duration::ZERO, pixels: Mipmap::new(pixels) }];
        Self::new(size, Content::Raster { frames, plays: Some(1) })
    }

    pub fn is_vector(&self) -> bool {
        matches!(self.content, Content::Vector(..))
    }

    pub fn is_animated(&self) -> bool {
        matches!(&self.content, Content::Raster { frames, .. } if frames.len() > 1)
    }

    pub fn bytes(&self) -> usize {
        match &self.content {
            Content::Raster { frames, .. } => frames.iter().map(|frame| frame.pixels.pixels.data.len() * 4 / 3).sum(),
            _ => 0,
        }
    }

    /// The frame that shows `elapsed` after the start, and how much longer it does, unless that is for good.
    pub fn frame_at(&self, elapsed: Duration) -> (u32, Option<Duration>) {
        let Content::Raster { frames, plays } = &self.content else { return (0, None) };
        let length = frames.last().map_or(0, |last| last.ends.as_nanos());
        if length == 0 || plays.is_some_and(|plays| elapsed.as_nanos() >= length * u128::from(plays)) {
            return (frames.len() as u32 - 1, None);
        }
        let time = Duration::from_nanos((elapsed.as_nanos() % length) as u64);
        let index = frames.partition_point(|frame| frame.ends <= time);
        (index as u32, Some(frames[index].ends - time))
    }

    /// The size of the bitmap to draw `part` from, when it covers `on_screen` pixels.
    #[inline]
    pub fn bitmap_size(&self, part: Vec4, on_screen: Vec2) -> UVec2 {
        if let Content::Vector(_, cost) = &self.content {
            let size = on_screen.min(Vec2::splat(Self::LARGEST_VECTOR));
            let share = ((part.zw() - part.xy()) / self.size).element_product();
            return (size * cost.shrinkage(size, share) + 0.5).as_uvec2().max(UVec2::ONE);
        }
        // As in Chromium, the less shrunken axis picks the mip level, and it is never smaller than the screen needs.
        let mut size = (part.zw() - part.xy()).as_uvec2();
        let needed = (on_screen + 0.5).as_uvec2().max(UVec2::ONE);
        while size != UVec2::ONE && (size / 2).max(UVec2::ONE).cmpge(needed).all() {
            size = (size / 2).max(UVec2::ONE);
        }
        size
    }

    /// `part` of a frame, at a size from [`Self::bitmap_size`]. A host's texture has none.
    pub fn bitmap(&self, frame: u32, part: Vec4, size: UVec2) -> Option<Arc<Pixels>> {
        match &self.content {
            Content::Raster { frames, .. } => {
                let whole = &frames.get(frame as usize)?.pixels;
                Some(if part.zw() - part.xy() == self.size {
                    Arc::clone(whole.level(size))
                } else {
                    // Cut first, so that a 9-slice's pieces do not blend into each other as they shrink.
                    Arc::clone(whole.cropped(part.xy().as_uvec2(), part.zw().as_uvec2()).level(size))
                })
            }
            Content::Vector(tree, _) => super::svg::rasterize(tree, part, size).map(Arc::new),
            Content::Host(_) => None,
        }
    }
}
