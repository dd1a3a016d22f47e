//! The cache of every bitmap that quads sample: glyphs, sprites and shadows.
//!
//! Quads outlive the frame that wrote them, so age alone cannot say that a bitmap is unused. Instead the cache is
//! garbage collected, with the draw list as its roots. Painting pays nothing for that, and a collection comes only after
//! the cache has grown by a share of its size. Where UIs share the cache, each gives up its own claims in that way, and a
//! bitmap goes when none is left.

use std::sync::Arc;

use etagere::AllocId;
use glam::{UVec2, Vec2, Vec4};
use hudlight_draw_list::{HostTexture, Pixels, Quad, Region, SharedAtlases, Source, Texture};
use rustc_hash::{FxHashMap, FxHashSet};

use super::atlas_allocator::AtlasAllocator;
use super::glyph::GlyphKey;
use super::sprite::{Shape, SpriteKey};
use crate::images;
use crate::images::{Content, Picture};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum BitmapKey {
    Glyph(GlyphKey),
    Sprite(SpriteKey),
}

#[derive(Clone)]
pub(crate) struct Bitmap {
    pub pixels: Arc<Pixels>,
    /// Where it is drawn, in units that its kind of key decides.
    pub bounds: Vec4,
}

/// A bitmap that quads can sample.
#[derive(Clone, Copy)]
pub(super) struct Stored {
    pub region: Region,
    pub bounds: Vec4,
}

struct Entry {
    /// `None` for what has no ink.
    stored: Option<Stored>,
    allocation: Option<AllocId>,
    bytes: u32,
    last_used: u32,
    /// A bit for each UI that may be drawing it.
    claims: u64,
}

/// What painting one element has asked of the image decoders.
#[derive(Default)]
pub(super) struct Decoding {
    /// Decoded on this thread.
    pub bytes: usize,
    /// Whether a coarse bitmap was drawn in place of one that a worker is decoding.
    pub is_pending: bool,
}

#[derive(Default)]
pub(crate) struct RasterCache {
    glyphs: FxHashMap<GlyphKey, Entry>,
    sprites: FxHashMap<SpriteKey, Entry>,
    allocator: AtlasAllocator,
    glyph_bytes: usize,
    sprite_bytes: usize,
    pub atlases: SharedAtlases,
    /// A bit for each UI that shares the cache, and the number of the one that has them now.
    pub(super) users: u64,
    pub(super) user: usize,
    /// For each UI that shares the cache, the size in bytes at which it next collects.
    collect_at: Vec<usize>,
    frame: u32,
    /// Roughly, the nanoseconds that this frame has spent on new bitmaps. It is counted, so that runs repeat exactly.
    effort: usize,
    /// Whether this frame waits for an image to be decoded again, and draws no coarser level meanwhile.
    pub(super) is_exact: bool,
    pub(super) decoding: Decoding,
    /// About what the large bitmaps take that have stopped being drawn since the last collection.
    released_bytes: usize,
    /// How many bitmaps have been made.
    pub made: u64,
    /// While preloading: each bitmap that is made, to hand to the frame's thread.
    pub recording: Option<Vec<(BitmapKey, Option<Bitmap>)>>,
}

impl RasterCache {
    /// How much that nothing draws is kept, in case it comes back.
    pub const SPARE_BYTES: usize = 2 << 20;
    /// A cache that is not growing is collected once this much has stopped being drawn.
    const MAX_RELEASED_BYTES: usize = 12 << 20;
    /// The budget for glyphs. As they near it, new ones get coarser.
    const MAX_GLYPH_BYTES: usize = 64 << 20;
    /// What an entry counts for besides its texels, so that empty and tiny ones are collected too.
    const ENTRY_BYTES: usize = 128;
    const EFFORT_PER_FRAME: usize = 1_000_000;

    pub fn start_frame(&mut self) {
        self.frame = self.frame.wrapping_add(1);
        self.effort = 0;
    }

    /// Whether this frame can afford bitmaps that could wait.
    pub fn has_time(&self) -> bool {
        self.effort < Self::EFFORT_PER_FRAME
    }

    /// Roughly, the nanoseconds that this frame has spent on new bitmaps.
    pub(super) fn effort(&self) -> usize {
        self.effort
    }

    /// Counts the decoding or the layers of a colour glyph, which cost far more than its texels do.
    pub(super) fn note_color_glyph(&mut self) {
        self.effort += 300_000;
    }

    pub(super) fn glyph_bytes(&self) -> usize {
        self.glyph_bytes
    }

    /// The most texels that the next glyph's em square may have.
    pub fn glyph_allowance(&self) -> f32 {
        Self::allowance_with(self.glyph_bytes)
    }

    /// What that is once glyphs take `glyph_bytes`.
    pub(super) fn allowance_with(glyph_bytes: usize) -> f32 {
        (Self::MAX_GLYPH_BYTES.saturating_sub(glyph_bytes) / 16).max(32 * 32) as f32
    }

    /// `None` if the bitmap has not been made, and `Some(None)` if it has no ink.
    #[inline(always)]
    pub(super) fn get(&mut self, key: BitmapKey) -> Option<Option<Stored>> {
        self.claim(key).map(|entry| entry.stored)
    }

    #[inline(always)]
    fn claim(&mut self, key: BitmapKey) -> Option<&Entry> {
        let entry = match key {
            BitmapKey::Glyph(key) => self.glyphs.get_mut(&key),
            BitmapKey::Sprite(key) => self.sprites.get_mut(&key),
        }?;
        entry.last_used = self.frame;
        entry.claims |= 1 << self.user;
        Some(entry)
    }

    #[inline(always)]
    pub(super) fn get_or_make(&mut self, key: BitmapKey, make: impl FnOnce(&Self) -> Option<Bitmap>) -> Option<Stored> {
        if let Some(entry) = self.claim(key) {
            return entry.stored;
        }
        let bitmap = make(self);
        self.keep_made(key, bitmap)
    }

    #[cold]
    fn keep_made(&mut self, key: BitmapKey, bitmap: Option<Bitmap>) -> Option<Stored> {
        let texels = bitmap.as_ref().map_or(0, |bitmap| bitmap.pixels.data.len() / bitmap.pixels.format.bytes());
        self.effort += match key {
            BitmapKey::Glyph(_) => 5_000 + 3 * texels,
            BitmapKey::Sprite(_) => 25_000 + 8 * texels,
        };
        self.made += 1;
        if let Some(recording) = &mut self.recording {
            recording.push((key, bitmap.clone()));
        }
        self.insert(key, bitmap)
    }

    /// Keeps a bitmap that another thread made.
    pub fn adopt(&mut self, key: BitmapKey, bitmap: Option<Bitmap>) {
        if self.claim(key).is_none() {
            self.effort += 1_000 + bitmap.as_ref().map_or(0, |bitmap| bitmap.pixels.data.len());
            self.insert(key, bitmap);
        }
    }

    /// The bitmap to draw `part` of a frame from, when that covers `on_screen` pixels.
    #[inline]
    pub(super) fn sprite(&mut self, picture: &Picture, frame: u32, part: Vec4, on_screen: Vec2) -> Option<Stored> {
        if let Content::Host(texture) = picture.content {
            let mut whole = self.host_texture(SpriteKey::part(picture, 0, Vec4::ZERO, UVec2::ZERO), texture)?;
            whole.region.texels = part.to_array().map(|edge| edge as u16);
            return Some(whole);
        }
        let size = picture.bitmap_size(part, on_screen);
        let key = SpriteKey::part(picture, frame, part, size);
        if let Some(entry) = self.claim(BitmapKey::Sprite(key)) {
            return entry.stored;
        }
        self.make_sprite(key, (picture, frame, picture.source_level(part, size)), |source| {
            source.bitmap(part, size).map(super::sprite::piece_bitmap)
        })
    }

    /// The mask for the shadow of a frame that is fitted to `shape`, when that covers `on_screen` pixels.
    pub(super) fn sprite_shadow(
        &mut self,
        picture: &Picture,
        frame: u32,
        shape: &Shape,
        on_screen: Vec2,
    ) -> Option<Stored> {
        let size = shape.shadow_size(on_screen);
        let key = SpriteKey::shadow(picture, frame, shape, size);
        if let Some(entry) = self.claim(BitmapKey::Sprite(key)) {
            return entry.stored;
        }
        let level = shape.shadow_level(picture, size);
        self.make_sprite(key, (picture, frame, level), |source| shape.shadow(picture, source, size))
    }

    #[cold]
    fn make_sprite(
        &mut self,
        mut key: SpriteKey,
        (picture, frame, level): (&Picture, u32, usize),
        make: impl FnOnce(&images::Source) -> Option<Bitmap>,
    ) -> Option<Stored> {
        let had_level = picture.has_level(level);
        let source = picture.source(frame, level, self.is_exact)?;
        if source.level() > level {
            self.decoding.is_pending = true;
            key = key.made_from_level(source.level());
        } else if !had_level {
            self.decoding.bytes += picture.bytes();
        }
        self.get_or_make(BitmapKey::Sprite(key), |_| make(&source))
    }

    fn host_texture(&mut self, key: SpriteKey, texture: HostTexture) -> Option<Stored> {
        if let Some(entry) = self.claim(BitmapKey::Sprite(key)) {
            return entry.stored;
        }
        let region = self.allocator.add_texture(
            Texture::Host(texture),
            Source::ColorTexture,
            texture.size,
            &mut self.atlases.lock(),
        );
        let stored = region.map(|region| Stored { region, bounds: Vec4::ZERO });
        // It takes none of our memory, but holding it keeps the host's alive.
        self.register(BitmapKey::Sprite(key), stored, None, Self::SPARE_BYTES / 8)
    }

    fn insert(&mut self, key: BitmapKey, bitmap: Option<Bitmap>) -> Option<Stored> {
        let Some(Bitmap { pixels, bounds }) = bitmap else { return self.register(key, None, None, 0) };
        let bytes = pixels.data.len();
        let (region, allocation) = self.allocator.add(pixels, &mut self.atlases.lock())?;
        self.register(key, Some(Stored { region, bounds }), allocation, bytes)
    }

    fn register(
        &mut self,
        key: BitmapKey,
        stored: Option<Stored>,
        allocation: Option<AllocId>,
        bytes: usize,
    ) -> Option<Stored> {
        let bytes = bytes + Self::ENTRY_BYTES;
        let entry = Entry { stored, allocation, bytes: bytes as u32, last_used: self.frame, claims: 1 << self.user };
        match key {
            BitmapKey::Glyph(key) => {
                self.glyph_bytes += bytes;
                self.glyphs.insert(key, entry)
            }
            BitmapKey::Sprite(key) => {
                self.sprite_bytes += bytes;
                self.sprites.insert(key, entry)
            }
        };
        stored
    }

    pub(super) fn note_released(&mut self, bytes: usize) {
        self.released_bytes += bytes;
    }

    pub fn wants_collecting(&self) -> bool {
        self.released_bytes > Self::MAX_RELEASED_BYTES
            || self.glyph_bytes + self.sprite_bytes
                > self.collect_at.get(self.user).copied().unwrap_or(0).max(2 * Self::SPARE_BYTES)
    }

    /// Gives up the bitmaps that none of `quads` samples and that are not pinned, and frees the oldest of those that no
    /// other UI claims, down to `spare` bytes.
    pub fn collect(&mut self, quads: &[Quad], spare: usize, is_pinned: impl Fn(&BitmapKey) -> bool) {
        self.released_bytes = 0;
        let sampled: FxHashSet<_> = quads
            .iter()
            .filter(|quad| quad.source != 0)
            .map(|quad| address(quad.source, quad.page, quad.texels))
            .collect();
        let glyphs = self.glyphs.iter_mut().map(|(key, entry)| (BitmapKey::Glyph(*key), entry));
        let sprites = self.sprites.iter_mut().map(|(key, entry)| (BitmapKey::Sprite(*key), entry));
        let is_sampled =
            |Stored { region, .. }| sampled.contains(&address(region.source as u8, region.page, region.texels));
        let mut garbage: Vec<_> = glyphs
            .chain(sprites)
            .filter(|(key, entry)| !entry.stored.is_some_and(is_sampled) && !is_pinned(key))
            .filter_map(|(key, entry)| {
                entry.claims &= !(1 << self.user);
                (entry.claims == 0).then(|| (self.frame.wrapping_sub(entry.last_used), entry.bytes as usize, key))
            })
            .collect();
        garbage.sort_unstable_by_key(|(age, ..)| *age);

        // Under pressure, spare glyphs may be the coarse ones, and must not outlive it.
        let mut kept = if self.glyph_bytes > Self::MAX_GLYPH_BYTES / 2 { spare } else { 0 };
        for (_, bytes, key) in garbage {
            kept += bytes;
            if kept > spare {
                self.remove(key);
            }
        }
        let held = self.glyph_bytes + self.sprite_bytes;
        self.collect_at.resize(self.collect_at.len().max(self.user + 1), 0);
        self.collect_at[self.user] = held + (held / 4).max(Self::SPARE_BYTES);
    }

    fn remove(&mut self, key: BitmapKey) {
        let (entry, total) = match key {
            BitmapKey::Glyph(key) => (self.glyphs.remove(&key), &mut self.glyph_bytes),
            BitmapKey::Sprite(key) => (self.sprites.remove(&key), &mut self.sprite_bytes),
        };
        if let Some(entry) = entry {
            *total -= entry.bytes as usize;
            if let Some(stored) = entry.stored {
                self.allocator.remove(stored.region, entry.allocation, &mut self.atlases.lock());
            }
        }
    }
}

/// What tells one stored bitmap from another. Quads may sample any part of a lone texture.
fn address(source: u8, page: u16, [left, top, ..]: [u16; 4]) -> u64 {
    let corner = if source >= Source::MaskTexture as u8 { 0 } else { u64::from(left) << 16 | u64::from(top) };
    u64::from(source) << 48 | u64::from(page) << 32 | corner
}
