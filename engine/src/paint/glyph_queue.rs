//! Gets glyphs' bitmaps: from the cache, by drawing them at once, or from a worker when a frame needs too many new ones.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;

use super::glyph::{GlyphKey, GlyphRasterizer, Strike};
use super::raster_cache::{Bitmap, BitmapKey, RasterCache, Stored};
use crate::text::{FontKey, Fonts};
use crate::workers;

/// About how many nanoseconds of a frame may go on new bitmaps before ideographs and emoji are left for a worker.
const EFFORT_FOR_LARGE_FONTS: usize = 1_500_000;
/// An alphabet soon runs out of new glyphs, so it is given enough for a HUD in a dozen styles to appear whole.
const EFFORT_FOR_ALPHABETS: usize = 6_000_000;

/// A glyph from the worker. It has no bitmap if it has no ink.
type Finished = (GlyphKey, Option<Bitmap>);

#[derive(Default)]
pub(super) struct GlyphQueue {
    pub rasterizer: GlyphRasterizer,
    /// Whether the label that is being painted may go without some glyphs for now.
    pub may_defer: bool,
    /// Whether a glyph has been left out since this was cleared.
    pub has_deferred: bool,
    /// The glyphs that were left out, in the order that they were wanted.
    wanted: Vec<(FontKey, u16, Strike)>,
    /// The keys of those, and of the worker's.
    queued: FxHashSet<GlyphKey>,
    /// The lock is never taken. It only lets a `Ui` be shared between threads.
    worker: Option<Mutex<Receiver<Finished>>>,
}

impl GlyphQueue {
    /// `None` for a glyph that has no ink, or that is left for later.
    #[inline(always)]
    pub fn get(
        &mut self,
        raster_cache: &mut RasterCache,
        fonts: &mut Fonts,
        (font, id, strike): (FontKey, u16, Strike),
    ) -> Option<Stored> {
        match raster_cache.get(BitmapKey::Glyph(GlyphKey::new(font, id, strike))) {
            Some(stored) => stored,
            None => self.make_or_defer(raster_cache, fonts, (font, id, strike)),
        }
    }

    #[cold]
    fn make_or_defer(
        &mut self,
        raster_cache: &mut RasterCache,
        fonts: &mut Fonts,
        (font, id, strike): (FontKey, u16, Strike),
    ) -> Option<Stored> {
        let key = GlyphKey::new(font, id, strike);
        let is_large = fonts.get(font).is_some_and(|font| font.has_many_glyphs());
        let most_effort = if is_large { EFFORT_FOR_LARGE_FONTS } else { EFFORT_FOR_ALPHABETS };
        if self.may_defer && fonts.may_defer && raster_cache.effort() > most_effort {
            self.has_deferred = true;
            self.wanted.extend(self.queued.insert(key).then_some((font, id, strike)));
            return None;
        }
        if fonts.get(font).is_some_and(|font| font.is_color) {
            raster_cache.note_color_glyph();
        }
        raster_cache.get_or_make(BitmapKey::Glyph(key), |raster_cache| {
            self.rasterizer.rasterize(fonts, font, id, strike, raster_cache.glyph_allowance())
        })
    }

    /// Puts what the worker has drawn in the cache, as far as this frame has time for.
    pub fn receive(&mut self, raster_cache: &mut RasterCache) {
        let Some(Ok(worker)) = self.worker.as_mut().map(Mutex::get_mut) else { return };
        while raster_cache.effort() <= EFFORT_FOR_LARGE_FONTS {
            match worker.try_recv() {
                Ok((key, bitmap)) => raster_cache.adopt(BitmapKey::Glyph(key), bitmap),
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => return self.stop(),
            }
        }
    }

    /// Has a worker draw the glyphs that were left out, unless one is busy with others. Each frame draws some itself, so
    /// labels fill in even while the workers have other things to do.
    pub fn dispatch(&mut self, raster_cache: &RasterCache, fonts: &Fonts) {
        if self.worker.is_some() || self.wanted.is_empty() {
            return;
        }
        let (wanted, book, (sender, worker)) = (std::mem::take(&mut self.wanted), Arc::clone(&fonts.book), channel());
        let mut held = raster_cache.glyph_bytes();
        self.worker = Some(Mutex::new(worker));
        workers::spawn(move || {
            let (mut fonts, mut rasterizer) = (Fonts::new(book), GlyphRasterizer::default());
            // The frames work from the first, so that the two seldom draw the same glyph.
            for (font, id, strike) in wanted.into_iter().rev() {
                // The scene's fonts may have been replaced since it was wanted.
                if fonts.get(font).is_none() {
                    continue;
                }
                let bitmap = rasterizer.rasterize(&mut fonts, font, id, strike, RasterCache::allowance_with(held));
                held += bitmap.as_ref().map_or(0, |bitmap| bitmap.pixels.data.len());
                if sender.send((GlyphKey::new(font, id, strike), bitmap)).is_err() {
                    break;
                }
            }
        });
    }

    /// Drops the queue and the worker's results. A label that still lacks a glyph asks for it again.
    pub fn stop(&mut self) {
        if !self.queued.is_empty() {
            (self.wanted, self.queued, self.worker) = Default::default();
        }
    }
}
