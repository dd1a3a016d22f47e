//! The pixels of world sprites: the frame that each image is at, and no larger than it is drawn.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;
use hudlight_draw_list::Pixels;
use rustc_hash::FxHashMap;

use crate::images::{Demand, Images, Lease};
use crate::text::FontBook;
use crate::tree::Tree;

/// The work of [`Ui::sprite_pixels`](crate::Ui::sprite_pixels).
pub(crate) fn current_frames<'a>(
    images: &mut Images,
    tree: &Tree,
    fonts: &Arc<FontBook>,
    clock: Duration,
    shown: impl IntoIterator<Item = (&'a str, f32)>,
) -> Vec<Option<(u32, Arc<Pixels>)>> {
    let mut earlier = std::mem::take(&mut images.sprite_leases);
    let (mut leases, mut due) = (FxHashMap::default(), Vec::new());
    let mut may_have_spare = false;
    let current_frame = |(id, scale): (&str, f32)| {
        let image = images.get(id)?;
        let picture = image.decode(fonts).as_ref().ok()?;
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
    images.sprite_leases = leases;
    images.next_sprite_change = due.into_iter().min();
    if may_have_spare {
        images.trim(Images::SPARE_BYTES, tree);
    }
    frames
}
