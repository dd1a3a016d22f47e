//! Finds the images that an element shows, and keeps each decoded at the size that it is shown.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;
use hudlight_core::model::{Kind, UINode, UISpriteStyle};
use rustc_hash::FxHashMap;

use super::brush::Zoom;
use super::{PaintContext, Painter, RasterCache};
use crate::images::{Demand, Image, Images, Lease};
use crate::tree::Slot;

/// A bitmap of this size is freed as soon as nothing draws it. Smaller ones are left for the cache to collect as it grows.
pub(super) const LARGE_BYTES: usize = 256 << 10;

/// What has happened to images since they were last trimmed.
#[derive(Default)]
pub(super) struct ImageChanges {
    may_have_spare: bool,
    /// Whether this frame drew a coarse level in place of one that a worker is decoding.
    is_reloading: bool,
    /// What has been decoded on this thread.
    decoded_bytes: usize,
    /// About what the bitmaps take that are no longer drawn.
    released_bytes: usize,
}

/// An image in a text.
pub(crate) struct Icon {
    pub image: Lease,
    pub frame: u32,
}

/// What an image id has come to.
enum Found {
    Ready(Arc<Image>),
    Decoding,
    Nothing,
}

#[inline]
fn zoom(cx: &PaintContext, slot: Slot) -> Vec2 {
    cx.layout.in_sight(slot).map_or(Vec2::ONE, |seen| Zoom::of(seen.space.matrix2).scale)
}

#[inline]
fn demand(cx: &PaintContext, slot: Slot, node: &UINode) -> Demand {
    let style = cx.tree.get::<UISpriteStyle>(slot);
    if node.slice > 0.0 || style.is_some_and(|style| style.region.is_some() || style.slices.is_some() || style.tile) {
        return Demand::Parts;
    }
    let on_screen = cx.layout.boxes()[slot].size * zoom(cx, slot);
    Demand::Whole(if style.is_some_and(|style| style.nearest) { nearest_coverage(on_screen) } else { on_screen })
}

/// What stands for the pixels that a `nearest` sprite covers, in choosing its mip level. It is so much more that pixel art
/// keeps its own texels, unless it is large and there are many of them to a pixel.
pub(super) fn nearest_coverage(on_screen: Vec2) -> Vec2 {
    (on_screen * 4.0).max(Vec2::splat(256.0))
}

/// The frame of `image` to draw now. If another is to follow, it notes in `animated` when to paint the element again.
#[inline]
pub(super) fn current_frame(
    image: &Image,
    slot: Slot,
    clock: Duration,
    raster_cache: &RasterCache,
    animated: &mut FxHashMap<Slot, Duration>,
) -> u32 {
    let Some(Ok(picture)) = image.picture() else { return 0 };
    // Preloading is not showing, and must not start its clock.
    if !picture.is_animated() || raster_cache.recording.is_some() {
        return 0;
    }
    let (frame, remaining) = image.frame_at(picture, clock);
    if let Some(remaining) = remaining {
        let due = animated.entry(slot).or_insert(Duration::MAX);
        *due = (clock + remaining).min(*due);
    }
    frame
}

impl Painter {
    fn find_image(&mut self, cx: &mut PaintContext, slot: Slot, id: &str, demand: Demand) -> Found {
        let (name, book) = (Some(cx.tree.name(slot)), &cx.fonts.book);
        let Some(image) = cx.images.get(id) else {
            cx.problems.error(name, cx.images.unknown(id));
            return Found::Nothing;
        };
        if cx.is_exact && image.picture().is_none() {
            image.decode_for(book, demand);
            cx.raster_cache.decoding.bytes += image.decoded_bytes();
        }
        match image.picture() {
            Some(Ok(_)) => Found::Ready(Arc::clone(image)),
            Some(Err(fault)) => {
                cx.problems.error(name, fault.clone());
                Found::Nothing
            }
            None => {
                self.quick_decodes.extend(image.request(book, demand).then(|| Arc::clone(image)));
                self.waiting.insert(slot, Arc::clone(image));
                Found::Decoding
            }
        }
    }

    /// Sets the image that an element holds, and returns whether it counts as having a sprite.
    #[inline]
    pub(super) fn resolve_image(&mut self, cx: &mut PaintContext, slot: Slot, node: &UINode) -> bool {
        let mut held = None;
        if node.kind != Kind::Text && !node.image.is_empty() {
            let demand = demand(cx, slot, node);
            if let Some((image, lease)) = cx.images.get(&node.image).zip(self.painted[slot].image.as_mut())
                && Arc::ptr_eq(image, &lease.image)
            {
                let drawn_bytes = lease.drawn_bytes;
                self.image_changes.may_have_spare |= lease.renew(demand);
                self.image_changes.released_bytes += drawn_bytes.saturating_sub(lease.drawn_bytes);
                return true;
            }
            match self.find_image(cx, slot, &node.image, demand) {
                Found::Ready(image) => {
                    // The other holder is the list of images.
                    self.image_changes.may_have_spare |= Arc::strong_count(&image) == 2;
                    held = Some(Lease::new(image, demand));
                }
                // It goes on showing its last image, so that a swap does not blink.
                Found::Decoding => return true,
                Found::Nothing => {}
            }
        }
        let has_sprite = held.is_some();
        let old = std::mem::replace(&mut self.painted[slot].image, held);
        self.release(old);
        has_sprite
    }

    pub(super) fn resolve_icons(&mut self, cx: &mut PaintContext, slot: Slot) {
        let spans = cx.tree.style_override(slot).and_then(|it| it.spans.as_deref()).unwrap_or_default();
        if spans.iter().all(|span| span.icon.is_none()) {
            self.release_icons(slot);
            return;
        }
        let em = cx.layout.label(slot).map_or(0.0, |label| label.glyph_size);
        // With room for a span that is larger than the rest.
        let demand = Demand::Whole(2.0 * em * zoom(cx, slot));
        let find = |id: &_| {
            let Found::Ready(image) = self.find_image(cx, slot, id, demand) else { return None };
            self.image_changes.may_have_spare |= Arc::strong_count(&image) == 2;
            let frame = current_frame(&image, slot, cx.clock, cx.raster_cache, &mut self.animated);
            Some(Icon { image: Lease::new(image, demand), frame })
        };
        let icons =
            spans.iter().map(|span| span.icon.as_deref()).scan(find, |find, id| Some(id.and_then(find))).collect();
        self.icons.insert(slot, icons);
    }

    #[inline]
    pub(super) fn release(&mut self, lease: Option<Lease>) {
        if let Some(lease) = lease {
            let is_large = lease.drawn_bytes >= LARGE_BYTES;
            self.image_changes.may_have_spare |= is_large || Arc::strong_count(&lease.image) == 2;
            self.image_changes.released_bytes += if is_large { lease.drawn_bytes } else { 0 };
        }
    }

    pub(super) fn release_icons(&mut self, slot: Slot) {
        self.image_changes.may_have_spare |= self.icons.remove(&slot).is_some();
    }

    /// Follows up on any decoding that painting an element called for.
    #[inline]
    pub(super) fn note_decoding(&mut self, cx: &mut PaintContext, slot: Slot) {
        let decoding = std::mem::take(&mut cx.raster_cache.decoding);
        if decoding.is_pending {
            self.unsettled.push(slot);
            self.image_changes.is_reloading = true;
        }
        if decoding.bytes > 0 {
            self.image_changes.may_have_spare = true;
            self.image_changes.decoded_bytes += decoding.bytes;
            // One frame can decode more than there is memory for.
            if self.image_changes.decoded_bytes > Images::SPARE_BYTES {
                self.image_changes.decoded_bytes = 0;
                cx.images.trim(Images::SPARE_BYTES, cx.tree);
            }
        }
    }

    /// Frees what this frame has made spare.
    pub(super) fn trim_images(&mut self, cx: &mut PaintContext) {
        let changes = std::mem::take(&mut self.image_changes);
        // What the worker brings is spare as soon as it has been drawn.
        self.image_changes.may_have_spare = changes.is_reloading;
        cx.raster_cache.note_released(changes.released_bytes);
        if changes.may_have_spare {
            cx.images.trim(Images::SPARE_BYTES, cx.tree);
        }
    }

    /// The leases of all that is painted, for a preload to keep.
    pub fn take_leases(&mut self, slots: impl Iterator<Item = Slot>) -> Vec<Lease> {
        slots.filter_map(|slot| self.painted.take(slot).image).collect()
    }
}
