//! From the boxes that are in sight to the draw list. An element that moved gets a new placement, and only one that looks
//! different gets new quads.

mod atlas_allocator;
mod bitmap_glyph;
mod box_decoration;
mod brush;
#[cfg(feature = "color-fonts")]
mod colr;
mod effects;
mod element;
mod filter;
mod focus_ring;
mod glyph;
mod glyph_queue;
mod images;
mod listing;
#[cfg(feature = "paths")]
mod path;
mod placements;
mod raster_cache;
mod resolution;
mod retained;
mod runs;
mod shaders;
mod shared_atlas;
mod sprite;
mod surfaces;
mod text_effects;
mod text_painter;
mod text_window;

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec4, Vec4Swizzles};
use hudlight_core::component::Change;
use hudlight_draw_list::{DrawList, Placement, Quad};
use rustc_hash::FxHashMap;

use crate::images::{Image, Images, Lease};
use crate::layout::{Bounds, InSight, Layout};
use crate::problem::Problems;
use crate::stats::Stats;
use crate::style::Styles;
use crate::text::Fonts;
use crate::tree::{Slot, SlotVec, Tree};
use brush::Zoom;
use resolution::Resolution;
use runs::Runs;

pub(crate) use raster_cache::{Bitmap, BitmapKey, RasterCache};
pub(crate) use shaders::{Shaders, compile};
pub(crate) use shared_atlas::SharedAtlas;

/// What a move needs to know of how an element was painted.
#[derive(Clone, Copy, Default)]
struct PaintGeometry {
    zoom: Zoom,
    /// The size of its box.
    size: Vec2,
    /// The size of a sprite that is fitted inside the box.
    contained: Option<Vec2>,
    /// The frame's size, if the quads hold only for that. Snapping changes it by a pixel as a box moves.
    bound_to: Option<Vec2>,
    is_darkened: bool,
    is_dimmed: bool,
    /// Whether it has a long text, of which only a part may have been painted.
    has_window: bool,
    /// Whether its quads are in the draw list.
    is_listed: bool,
    is_on_surface: bool,
}

impl PaintGeometry {
    #[inline]
    fn frame(&self, origin: Vec2, size: Vec2) -> Vec4 {
        sprite::frame(origin, size, self.contained)
    }

    /// Whether a new origin calls for nothing but a new placement.
    #[inline]
    fn moves_freely(&self) -> bool {
        self.is_listed && self.bound_to.is_none() && !self.has_window && !self.is_on_surface
    }
}

#[derive(Default)]
struct PaintResources {
    /// A lease on the element's image, which keeps it decoded.
    image: Option<Lease>,
    label: Resolution<()>,
    /// Whether its label was drawn with no glyph left for later.
    has_all_glyphs: bool,
    sprite: Option<Box<Resolution<sprite::Shape>>>,
}

/// What painting reads.
pub(crate) struct PaintContext<'a> {
    pub tree: &'a Tree,
    pub layout: &'a mut Layout,
    pub fonts: &'a mut Fonts,
    pub images: &'a mut Images,
    pub shaders: &'a Shaders,
    pub styles: &'a Styles,
    pub raster_cache: &'a mut RasterCache,
    pub problems: &'a mut Problems,
    pub stats: &'a mut Stats,
    pub clock: Duration,
    /// Whether to wait for images, and make every bitmap at its final size.
    pub is_exact: bool,
}

#[derive(Default)]
pub(crate) struct Painter {
    pub list: DrawList,
    pub surfaces: surfaces::Surfaces,
    runs: Runs,
    placements: placements::Placements,
    effects: effects::Effects,
    retained: retained::Retained,
    /// The quads of each disabled element, as they were painted.
    undimmed: FxHashMap<Slot, Vec<Quad>>,
    /// The part of each long text that was painted.
    windows: FxHashMap<Slot, Bounds>,
    focus_rings: Vec<focus_ring::FocusRing>,
    glyphs: glyph_queue::GlyphQueue,
    geometries: SlotVec<PaintGeometry>,
    painted: SlotVec<PaintResources>,
    /// For each element with icons in its text, the image of each span. Holding them keeps them decoded.
    pub icons: FxHashMap<Slot, Vec<Option<images::Icon>>>,
    /// Elements drawn from bitmaps of a near size.
    unsettled: Vec<Slot>,
    /// Elements whose image is being decoded.
    waiting: FxHashMap<Slot, Arc<Image>>,
    /// Small images first asked for in this frame.
    quick_decodes: Vec<Arc<Image>>,
    /// Elements that show an animated image, and when its frame ends.
    animated: FxHashMap<Slot, Duration>,
    quads: Vec<Quad>,
    frame: u32,
    image_changes: images::ImageChanges,
    is_changed: bool,
}

impl Painter {
    pub fn new(raster_cache: &RasterCache) -> Self {
        Self { list: DrawList { atlases: raster_cache.atlases.clone(), ..DrawList::default() }, ..Self::default() }
    }
    pub fn update(&mut self, cx: &mut PaintContext) {
        profiling::scope!("paint");
        // From 2, so that no element seems to have changed in the frame before.
        self.frame = self.frame.wrapping_add(1).max(2);
        cx.raster_cache.is_exact = cx.is_exact;
        self.glyphs.receive(cx.raster_cache);

        self.is_changed |= std::mem::replace(&mut self.list.size, cx.layout.view().pixels()) != self.list.size;
        let slots = cx.tree.links().len();
        self.geometries.grow(slots);
        self.painted.grow(slots);

        let due = self.animated.extract_if(|_, ends| *ends <= cx.clock).map(|(slot, _)| slot);
        for slot in self.unsettled.drain(..).chain(due) {
            cx.layout.mark_paint_dirty(slot, Change::PAINT);
        }
        // All old places go before any new one is taken, since one element's may be another's now.
        for (slot, change) in cx.layout.paint_dirty().iter().filter(|(_, change)| change.contains(Change::ORDER)) {
            self.unlist(slot, !change.contains(Change::PAINT));
        }
        self.paint_marked(cx);

        self.wait_for_quick_decodes();
        for (slot, _) in self.waiting.extract_if(|_, image| cx.is_exact || image.picture().is_some()) {
            cx.layout.mark_paint_dirty(slot, Change::PAINT);
        }
        self.paint_marked(cx);
        if self.is_changed {
            self.paint_focus_rings(cx);
        }
        self.retained.excess().into_iter().for_each(|slot| self.forget(slot));

        self.runs.finish(&mut self.list, &self.effects.shaded);
        self.run_shaders(cx);
        self.finish_surfaces();
        if std::mem::take(&mut self.is_changed) {
            self.effects.finish(&self.runs, &mut self.list);
        }
        self.trim_images(cx);
        match self.unsettled.is_empty() {
            true => self.glyphs.stop(),
            false => self.glyphs.dispatch(cx.raster_cache, cx.fonts),
        }
    }

    fn run_shaders(&mut self, cx: &PaintContext) {
        /// How often shaders' time wraps, in seconds. Past this, an `f32` would step too coarsely.
        const PERIOD: f64 = 3600.0;
        if self.list.shaders != cx.shaders.list {
            self.list.shaders.clone_from(&cx.shaders.list);
        }
        let time = (cx.clock.as_secs_f64() % PERIOD) as f32;
        if !self.effects.timed.is_empty() && std::mem::replace(&mut self.list.time, time) != time {
            for slot in &self.effects.timed {
                self.surfaces.touch(*slot, cx.tree.surface_of(*slot));
            }
        }
    }

    /// Gives the workers a moment, so that a screen's icons appear with it and not a frame later.
    fn wait_for_quick_decodes(&mut self) {
        // A web page has no workers, and may not sleep. Its images were decoded as they were asked for.
        if self.quick_decodes.is_empty() || cfg!(target_family = "wasm") {
            return self.quick_decodes.clear();
        }
        let deadline = Instant::now() + Duration::from_millis(1);
        for image in self.quick_decodes.drain(..) {
            while image.picture().is_none() && Instant::now() < deadline {
                std::thread::sleep(Duration::from_micros(100));
            }
        }
    }

    /// How long after `clock` the list will change though nothing else does.
    pub fn next_change(&self, clock: Duration) -> Option<Duration> {
        if !self.unsettled.is_empty() || !self.waiting.is_empty() || !self.effects.timed.is_empty() {
            return Some(Duration::ZERO);
        }
        self.animated.values().min().map(|ends| ends.saturating_sub(clock))
    }

    /// Drops what was kept for the entities that have gone.
    #[inline]
    pub fn forget_removed(&mut self, layout: &mut Layout) {
        while let Some((slot, _)) = layout.pop_removed() {
            self.forget(slot);
        }
    }

    /// Whether quads have been dropped or written since the draw list was last finished.
    pub fn is_changed(&self) -> bool {
        self.is_changed
    }

    /// Drops the quads that are kept for what is out of sight. They do not keep their bitmaps from being collected.
    pub fn drop_retained(&mut self) {
        self.retained.slots().into_iter().for_each(|slot| self.forget(slot));
    }

    /// Drops all that is kept for an element that is out of sight or gone.
    fn forget(&mut self, slot: Slot) {
        if slot.index() >= self.geometries.len() {
            return;
        }
        self.unlist(slot, false);
        self.leave_sight(slot);
        self.retained.take(slot);
        let geometry = self.geometries.take(slot);
        if geometry.is_dimmed || geometry.has_window {
            self.undimmed.remove(&slot);
            self.windows.remove(&slot);
        }
        self.release_icons(slot);
        self.waiting.remove(&slot);
        self.animated.remove(&slot);
        let image = self.painted.take(slot).image;
        self.release(image);
    }

    #[inline]
    fn leave_sight(&mut self, slot: Slot) {
        self.is_changed |= self.placements.get(slot).is_some();
        self.placements.release(slot);
        self.surfaces.touch(slot, None);
    }

    fn paint_marked(&mut self, cx: &mut PaintContext) {
        while let Some((slot, change)) = cx.layout.pop_paint_dirty() {
            match cx.layout.in_sight(slot) {
                Some(seen) if change == Change::POSITION && self.geometries[slot].moves_freely() => {
                    let geometry = &self.geometries[slot];
                    self.write_placement(slot, seen, geometry.frame(seen.origin, geometry.size));
                }
                Some(&seen) => self.update_element(cx, slot, change, &seen),
                None if change.contains(Change::PAINT) || !self.retained.contains(slot) => self.forget(slot),
                None => self.leave_sight(slot),
            }
        }
    }

    #[inline]
    fn update_element(&mut self, cx: &mut PaintContext, slot: Slot, change: Change, seen: &InSight) {
        let surface = cx.tree.surface_of(slot);
        self.surfaces.touch(slot, surface);
        let (geometry, zoom, size) =
            (self.geometries[slot], Zoom::of(seen.space.matrix2), cx.layout.boxes()[slot].size);
        let mut frame = geometry.frame(seen.origin, size);
        let retained = (!geometry.is_listed).then(|| self.retained.take(slot)).flatten();
        let looks_different = change.contains(Change::PAINT)
            || (!geometry.is_listed && retained.is_none())
            || (zoom, seen.is_darkened) != (geometry.zoom, geometry.is_darkened)
            || geometry.bound_to.is_some_and(|size| size != frame.zw() - frame.xy())
            || (geometry.has_window && !self.is_window_fitting(cx, slot, seen));
        if looks_different && let Some(node) = cx.tree.node(slot) {
            self.paint(cx, slot, node, seen, zoom);
            self.note_decoding(cx, slot);
            frame = self.geometries[slot].frame(seen.origin, size);
        } else if let Some(painting) = retained {
            self.relist(cx.tree, slot, painting, seen.is_dimmed);
        } else if seen.is_dimmed != geometry.is_dimmed {
            self.set_dimmed(cx.tree, slot, seen.is_dimmed);
        }
        let geometry = &mut self.geometries[slot];
        (geometry.size, geometry.is_on_surface) = (size, surface.is_some());
        self.write_placement(slot, seen, frame);
    }

    #[inline(always)]
    fn write_placement(&mut self, slot: Slot, seen: &InSight, frame: Vec4) {
        self.is_changed = true;
        let placement = Placement {
            axes: seen.space.matrix2.to_cols_array(),
            translation: seen.space.translation.into(),
            origin: seen.origin.into(),
            frame: frame.into(),
        };
        let index = self.placements.get_or_allocate(slot);
        self.placements.write(index, placement, &mut self.list.placements);
    }
}
