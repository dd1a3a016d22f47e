//! Which mip levels of a decoded file stay in memory. Whatever shows an image holds a [`Lease`] on the level that it
//! needs. Finer levels are spare: they are dropped, and decoded again from the file if they come to be needed.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::{UVec2, Vec2};

use super::Image;
use super::mipmap::{Frames, MAX_LEVELS, Mipmap, level_size, level_to_keep};
use super::raster::File;
use super::stream::Stream;
use crate::workers;

/// How much more than it needs an image that is shown may keep, so that growing a little does not decode it again.
pub(super) const MAX_SPARE_BYTES_EACH: usize = 2 << 20;

/// How an image is to be drawn.
#[derive(Clone, Copy)]
pub(crate) enum Demand {
    /// All of it, over this many pixels.
    Whole(Vec2),
    /// The image is drawn in parts, as a sprite sheet, a 9-slice or tiles. They are cut from the full size.
    Parts,
}

impl Demand {
    pub const THUMBNAIL: Self = Self::Whole(Vec2::ZERO);
    pub const FULL_SIZE: Self = Self::Whole(Vec2::INFINITY);

    pub(super) fn level(self, full: UVec2) -> usize {
        match self {
            Self::Whole(on_screen) => level_to_keep(full, on_screen),
            Self::Parts => 0,
        }
    }
}

/// What is left to hand out while images are trimmed, in bytes.
pub(super) struct Budget {
    pub spare: usize,
    /// Sheets have budgets of their own, since a part that is not yet drawn can be asked for at any time.
    sheets: usize,
    /// The budget for sheets that were dropped once and then needed again.
    reloaded_sheets: usize,
}

impl Budget {
    pub fn new(spare: usize) -> Self {
        Self { spare, sheets: 3 * spare, reloaded_sheets: 5 * spare }
    }
}

/// The pixels of a bitmap image.
pub(crate) struct Raster {
    pub size: UVec2,
    /// What to decode again. A texture has none, and so keeps all its levels.
    file: Option<File>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    frames: Frames,
    /// Decodes frames ahead, while an animation is drawn at a finer level than all its frames may be kept at.
    stream: Option<Stream>,
    /// How many leases there are on each level, and last, on parts.
    leases: [u32; MAX_LEVELS + 1],
    /// The level that it was first decoded for, until whatever asked for that has taken a lease.
    requested: Option<usize>,
    reloads: u32,
    is_reloading: bool,
}

const PARTS: usize = MAX_LEVELS;

impl State {
    fn needed_level(&self) -> usize {
        // Each frame of an animation is cut anew.
        if self.leases[PARTS] > 0 && self.frames.mipmaps.len() > 1 {
            return 0;
        }
        let leased = self.leases[..PARTS].iter().position(|count| *count > 0);
        let level = leased.or(self.requested).unwrap_or_else(|| Demand::THUMBNAIL.level(self.frames.size));
        // One that pulses between two levels must not be decoded for each beat.
        level.saturating_sub(usize::from(self.reloads > 1))
    }
}

impl Raster {
    pub(super) fn new(frames: Frames, file: Option<File>, demand: Demand) -> Arc<Self> {
        let size = frames.size;
        let state = State { frames, requested: Some(demand.level(size)), ..State::default() };
        Arc::new(Self { size, file, state: Mutex::new(state) })
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn bytes(&self) -> usize {
        let State { frames, stream, .. } = &*self.lock();
        let streamed = stream.as_ref().map_or(0, |_| frames.bytes_from(0) / frames.mipmaps.len() * Stream::FRAMES_HELD);
        frames.bytes_from(frames.level) + streamed
    }

    /// A frame from `level` down, and the finest level that it has. If `level` has been dropped, it is decoded again:
    /// here if the caller `waits`, and otherwise by a worker, while a coarser one is returned.
    pub(super) fn frame(self: &Arc<Self>, frame: u32, level: usize, waits: bool) -> Option<(Arc<Mipmap>, usize)> {
        let mut state = self.lock();
        let finest = state.frames.finest_level();
        if let Some(file) = self.file.as_ref().filter(|_| level < finest) {
            let stream = state.stream.get_or_insert_with(|| Stream::new(file.clone()));
            if let Some(mipmap) = stream.frame(frame, waits) {
                return Some((mipmap, 0));
            }
        } else if state.frames.level > level && (waits || !std::mem::replace(&mut state.is_reloading, true)) {
            drop(state);
            if waits {
                let frames = self.decode(level)?;
                state = self.lock();
                state.adopt(frames);
            } else {
                let raster = Arc::clone(self);
                workers::spawn(move || {
                    let frames = raster.decode(level).unwrap_or_default();
                    let mut state = raster.lock();
                    state.adopt(frames);
                    state.is_reloading = false;
                });
                state = self.lock();
            }
        }
        Some((Arc::clone(state.frames.mipmaps.get(frame as usize)?), state.frames.level))
    }

    pub(super) fn has_level(&self, level: usize) -> bool {
        self.lock().frames.level <= level
    }

    fn decode(&self, level: usize) -> Option<Frames> {
        let demand = Demand::Whole(level_size(self.size, level).as_vec2());
        self.file.as_ref()?.decode(demand).ok().map(|decoded| decoded.frames)
    }

    /// For an image that is shown: drops the spare levels that `budget` has no room for.
    pub(super) fn trim(&self, budget: &mut Budget) {
        if self.file.is_none() {
            return;
        }
        let state = &mut *self.lock();
        let needed = state.needed_level();
        if needed >= state.frames.finest_level() {
            state.stream = None;
        }
        if state.leases[PARTS] > 0 {
            let bytes = state.frames.spare_bytes(needed);
            // The last that fits may overrun, so that even the largest sheet is not decoded for each of its parts.
            if state.reloads > 0 && budget.reloaded_sheets > 0 {
                budget.reloaded_sheets = budget.reloaded_sheets.saturating_sub(bytes);
                return;
            }
            if bytes <= budget.sheets {
                budget.sheets -= bytes;
                return;
            }
        }
        state.frames.shrink(needed, budget.spare.min(MAX_SPARE_BYTES_EACH));
        budget.spare -= state.frames.spare_bytes(needed);
    }

    /// For an image that nothing shows: keeps only a thumbnail.
    pub(super) fn shrink_to_thumbnail(&self) {
        if self.file.is_some() {
            let mut state = self.lock();
            state.stream = None;
            state.frames.shrink(Demand::THUMBNAIL.level(self.size), 0);
        }
    }
}

impl State {
    fn adopt(&mut self, frames: Frames) {
        if !frames.mipmaps.is_empty() && frames.level < self.frames.level {
            self.frames = frames;
            self.reloads += 1;
        }
    }
}

/// Keeps a decoded image in memory, at the level that one user draws it.
pub(crate) struct Lease {
    pub image: Arc<Image>,
    /// What it counts in [`State::leases`]. An SVG, and an image too small to shrink, have none.
    index: Option<usize>,
    /// About what the bitmaps that are drawn from it take.
    pub drawn_bytes: usize,
}

impl Lease {
    pub fn new(image: Arc<Image>, demand: Demand) -> Self {
        let mut lease = Self { image, index: None, drawn_bytes: 0 };
        lease.renew(demand);
        lease
    }

    /// Returns whether it is now for another level.
    #[inline]
    pub fn renew(&mut self, demand: Demand) -> bool {
        let Some(raster) = self.image.raster() else {
            if let Demand::Whole(on_screen) = demand {
                self.drawn_bytes = on_screen.min(Vec2::splat(4096.0)).element_product() as usize * 4;
            }
            return false;
        };
        if Demand::THUMBNAIL.level(raster.size) == 0 {
            return false;
        }
        let index = if matches!(demand, Demand::Parts) { PARTS } else { demand.level(raster.size) };
        if self.index == Some(index) {
            return false;
        }
        let mut state = raster.lock();
        if let Some(old) = self.index.replace(index) {
            state.leases[old] -= 1;
        }
        state.leases[index] += 1;
        state.requested = None;
        self.drawn_bytes = level_size(raster.size, index).element_product() as usize * 4;
        true
    }

    /// The level that it keeps.
    pub fn level(&self) -> usize {
        self.index.filter(|index| *index != PARTS).unwrap_or(0)
    }
}

impl Deref for Lease {
    type Target = Image;

    fn deref(&self) -> &Image {
        &self.image
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some((index, raster)) = self.index.zip(self.image.raster()) {
            raster.lock().leases[index] -= 1;
        }
    }
}
