//! The pixels of world sprites: the frame that each image is at, and no larger than it is drawn.

use std::sync::Arc;

use glam::Vec2;
use hudlight_draw_list::Pixels;
use rustc_hash::FxHashMap;

use crate::Ui;
use crate::images::{Demand, Images, Lease};

impl Ui {
    /// For a scene pass, each time that it reads the [figures](Self::figures): the current frame of each image that it
    /// draws, with that frame's number. `shown` has each image's id once, and the most pixels that one of its source pixels
    /// covers. An SVG gives `None`, and is drawn with [`SpriteImage::pixels`](super::SpriteImage::pixels).
    ///
    /// The pixels are the smallest mip level that is enough, and only that stays in memory. If an image has grown on screen,
    /// a coarser level stands in while a worker decodes it again. [`figure_revision`](Self::figure_revision) rises, and
    /// [`next_frame`](Self::next_frame) asks for a frame, when that or an animation's next frame is due.
    pub fn sprite_pixels<'a>(
        &mut self,
        shown: impl IntoIterator<Item = (&'a str, f32)>,
    ) -> Vec<Option<(u32, Arc<Pixels>)>> {
        let mut earlier = std::mem::take(&mut self.images.sprite_leases);
        let (mut leases, mut due) = (FxHashMap::default(), Vec::new());
        let (mut may_have_spare, clock) = (false, self.clock);
        let current_frame = |(id, scale): (&str, f32)| {
            let image = self.images.get(id)?;
            let picture = image.decode(&self.shaper.fonts.book).as_ref().ok()?;
            let on_screen = picture.size * scale;
            let known = earlier.remove(id).filter(|lease| Arc::ptr_eq(&lease.image, image));
            // There is nothing on screen to stand in for a new one.
            let is_new = known.is_none();
            let mut lease = known.unwrap_or_else(|| Lease::new(Arc::clone(image), Demand::Whole(on_screen)));
            may_have_spare |= lease.renew(Demand::Whole(on_screen)) || is_new;
            let level = lease.level();
            leases.insert(id.into(), lease);

            image.raster()?;
            let (frame, remaining) = image.frame_at(picture, clock);
            let source = picture.source(frame, level, is_new)?;
            due.extend(remaining.map(|remaining| clock + remaining));
            due.extend((source.level() > level).then_some(clock));
            Some((frame, source.bitmap((Vec2::ZERO, picture.size).into(), picture.level_size(level))?))
        };
        let frames = shown.into_iter().map(current_frame).collect();
        may_have_spare |= !earlier.is_empty();
        drop(earlier);
        self.images.sprite_leases = leases;
        self.images.next_sprite_change = due.into_iter().min();
        if may_have_spare {
            self.images.trim(Images::SPARE_BYTES, &self.tree);
        }
        frames
    }

    /// Raises the figures' revision if a sprite's pixels are due to change.
    #[inline]
    pub(crate) fn advance_sprites(&mut self) {
        if self.images.next_sprite_change.take_if(|due| *due <= self.clock).is_some() {
            self.tree.figure_revision += 1;
        }
    }

    /// Starts the animations of the sprites that are showing, as drawing them would.
    pub(crate) fn start_sprites(&mut self) {
        // Preloading is not showing.
        if self.tree.extras.sprite.is_empty() || self.bitmaps.lock().recording.is_some() {
            return;
        }
        self.figure_revision();
        self.decode_sprites();
        for (sprite, _) in self.each_figure().filter_map(|figure| figure.sprite) {
            if let Some(image) = self.images.get(&sprite.image) {
                image.started.get_or_init(|| self.clock);
            }
        }
    }
}
