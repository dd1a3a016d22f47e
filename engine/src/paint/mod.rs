//! From boxes to the draw list. An element that moved gets a new placement, and only one that looks different gets new
//! quads.

mod bitmaps;
mod brush;
mod colr;
mod filter;
mod glyph;
mod resolution;
mod runs;
mod sprite;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use bitmaps::{Bitmap, BitmapKey, Bitmaps};
use brush::{Brush, Sprite, Zoom};
use glam::{Vec2, Vec4, Vec4Swizzles};
use hudlight_draw_list::{DrawList, Placement, Quad};
use resolution::{Pace, Resolution};
use runs::Runs;
use rustc_hash::FxHashMap;

use crate::images::{Image, Images};
use crate::layout::{Layout, LayoutBox};
use crate::model::Change;
use crate::problem::Problems;
use crate::text::Fonts;
use crate::tree::{Slot, SlotVec, Tree};
use crate::{Fit, Kind, Press, Stats, StyleContext, Surface, UINode, ui_node_style};

/// What a move needs to know of how an element was painted.
#[derive(Clone, Copy, Default)]
struct Fitting {
    zoom: Zoom,
    /// The size of a sprite that is fitted inside the box.
    contained: Option<Vec2>,
    /// The frame's size, if the quads hold only for that. Snapping changes it by a pixel as a box moves.
    bound_to: Option<Vec2>,
}

impl Fitting {
    #[inline]
    fn frame(&self, placed: &LayoutBox) -> Vec4 {
        sprite::frame(placed.origin, placed.size, self.contained)
    }
}

#[derive(Default)]
struct Painted {
    /// Holding it keeps it decoded.
    image: Option<Arc<Image>>,
    label: Resolution<()>,
    sprite: Option<Box<Resolution<sprite::Shape>>>,
}

/// What painting reads.
pub(crate) struct Stage<'a> {
    pub tree: &'a Tree,
    pub layout: &'a mut Layout,
    pub fonts: &'a mut Fonts,
    pub images: &'a mut Images,
    pub problems: &'a mut Problems,
    pub stats: &'a mut Stats,
    pub clock: Duration,
    /// Whether to wait for images, and make every bitmap at its final size.
    pub is_exact: bool,
}

#[derive(Default)]
pub(crate) struct Painter {
    pub list: DrawList,
    pub bitmaps: Bitmaps,
    runs: Runs,
    rasterizer: glyph::GlyphRasterizer,
    fittings: SlotVec<Fitting>,
    painted: SlotVec<Painted>,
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
    may_have_spare_images: bool,
}

impl Painter {
    pub fn update(&mut self, stage: &mut Stage) {
        // From 2, so that no element seems to have changed in the frame before.
        self.frame = self.frame.wrapping_add(1).max(2);
        self.bitmaps.start_frame(self.frame);
        self.list.size = stage.layout.view.pixels();
        let slots = stage.tree.links.len();
        self.fittings.grow(slots);
        self.painted.grow(slots);
        self.list.placements.resize(slots, Placement::default());

        let due = self.animated.extract_if(|_, ends| *ends <= stage.clock).map(|(slot, _)| slot);
        for slot in self.unsettled.drain(..).chain(due) {
            stage.layout.unpainted.mark(slot, Change::PAINT);
        }
        // All old places go before any new one is taken, since one element's may be another's now.
        for (slot, _) in stage.layout.unpainted.iter().filter(|(_, change)| change.contains(Change::ORDER)) {
            self.runs.remove(slot, &mut self.list.quads);
        }
        self.paint_marked(stage);

        self.await_quick_decodes();
        for (slot, _) in self.waiting.extract_if(|_, image| stage.is_exact || image.picture().is_some()) {
            stage.layout.unpainted.mark(slot, Change::PAINT);
        }
        self.paint_marked(stage);

        self.runs.finish(&mut self.list);
        if std::mem::take(&mut self.may_have_spare_images) {
            stage.images.trim();
        }
    }

    /// Gives the workers a moment, so that a screen's icons appear with it and not a frame later.
    fn await_quick_decodes(&mut self) {
        if self.quick_decodes.is_empty() {
            return;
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
        if !self.unsettled.is_empty() || !self.waiting.is_empty() {
            return Some(Duration::ZERO);
        }
        self.animated.values().min().map(|ends| ends.saturating_sub(clock))
    }

    /// Drops what is kept for an element that is hidden or gone.
    pub fn forget(&mut self, slot: Slot) {
        self.runs.remove(slot, &mut self.list.quads);
        self.waiting.remove(&slot);
        self.animated.remove(&slot);
        let image = self.painted.take(slot).image;
        self.release(image);
    }

    fn release(&mut self, image: Option<Arc<Image>>) {
        // The other holder is the list of images.
        self.may_have_spare_images |= image.is_some_and(|image| Arc::strong_count(&image) == 2);
    }

    fn paint_marked(&mut self, stage: &mut Stage) {
        while let Some((slot, change)) = stage.layout.unpainted.pop() {
            let placed = stage.layout.boxes[slot];
            if !placed.shown {
                self.forget(slot);
                continue;
            }
            let (fitting, zoom) = (self.fittings[slot], Zoom::of(placed.space.matrix2));
            let mut frame = fitting.frame(&placed);
            let looks_different = change.intersects(Change::PAINT | Change::ORDER)
                || zoom != fitting.zoom
                || fitting.bound_to.is_some_and(|size| size != frame.zw() - frame.xy());
            if looks_different && let Some(node) = &stage.tree.nodes[slot] {
                self.paint(stage, slot, node, &placed, zoom);
                frame = self.fittings[slot].frame(&placed);
            }

            let placement = Placement {
                axes: placed.space.matrix2.to_cols_array(),
                translation: placed.space.translation.into(),
                origin: placed.origin.into(),
                frame: frame.into(),
            };
            if self.list.placements[slot.index()] != placement {
                self.list.placements.write(slot.index()..slot.index() + 1)[0] = placement;
            }
        }
    }

    /// Sets the image that an element holds, and returns whether it counts as having a sprite.
    fn resolve_image(&mut self, stage: &mut Stage, slot: Slot, node: &UINode) -> bool {
        let name = Some(&stage.tree.names[slot]);
        let mut held = None;
        if node.kind != Kind::Text && !node.image.is_empty() {
            let book = &stage.fonts.book;
            match stage.images.get(&node.image) {
                None => stage.problems.error(name, stage.images.unknown(&node.image)),
                Some(image) => match if stage.is_exact { Some(image.decode(book)) } else { image.picture() } {
                    Some(Ok(_)) if self.painted[slot].image.as_ref().is_some_and(|held| Arc::ptr_eq(held, image)) => {
                        return true;
                    }
                    Some(Ok(_)) => held = Some(Arc::clone(image)),
                    Some(Err(fault)) => stage.problems.error(name, fault.clone()),
                    None => {
                        // It goes on showing its last image, so that a swap does not blink.
                        self.quick_decodes.extend(image.request(book).then(|| Arc::clone(image)));
                        self.waiting.insert(slot, Arc::clone(image));
                        return true;
                    }
                },
            }
        }
        let has_sprite = held.is_some();
        let old = std::mem::replace(&mut self.painted[slot].image, held);
        self.release(old);
        has_sprite
    }

    fn paint(&mut self, stage: &mut Stage, slot: Slot, node: &UINode, placed: &LayoutBox, zoom: Zoom) {
        let has_sprite = self.resolve_image(stage, slot, node);
        let style = ui_node_style(node, &StyleContext { has_sprite, ..stage.layout.context(stage.tree, slot) });
        let pace = Pace {
            frame: self.frame,
            is_exact: stage.is_exact,
            has_time: self.bitmaps.has_time(),
            is_transformed: zoom.scale != Vec2::ONE,
        };
        let (painted, made_before) = (&mut self.painted[slot], self.bitmaps.made);
        let mut fitting = Fitting { zoom, contained: None, bound_to: None };
        let mut is_settled = true;
        self.quads.clear();
        let mut brush = Brush {
            quads: &mut self.quads,
            list: &mut self.list,
            bitmaps: &mut self.bitmaps,
            rasterizer: &mut self.rasterizer,
            fonts: stage.fonts,
            placement: slot.index() as u32,
            zoom,
            brightness: if placed.darkened { Press::BRIGHTNESS } else { 1.0 },
        };
        let has_area = zoom.scale.min_element() > 0.0 && zoom.scale.is_finite();

        let image = painted.image.as_ref().and_then(|image| Some((image, image.picture()?.as_ref().ok()?)));
        match (style.background.filter(|background| has_area && background.opacity > 0.0), image) {
            (Some(background @ crate::Background { surface: Surface::Fill { radius }, .. }), _) => {
                brush.fill(&background, radius)
            }
            (Some(background), Some((image, picture))) => {
                let surface = background.surface;
                fitting.contained = (surface == Surface::Sprite(Fit::Contain)).then_some(picture.size);
                let has_own_bitmaps = picture.is_vector() || background.shadow.is_some();
                let is_bound = has_own_bitmaps || !matches!(surface, Surface::Sprite(Fit::Contain | Fit::Stretch));
                // Otherwise one quad serves wherever the box is, and its mip level must not depend on that.
                let frame = if is_bound {
                    fitting.frame(placed)
                } else {
                    sprite::frame(Vec2::ZERO, placed.size.max(Vec2::ONE), fitting.contained)
                };
                let size = frame.zw() - frame.xy();
                fitting.bound_to = is_bound.then_some(size);

                if size.min_element() > 0.0 {
                    let shape =
                        sprite::Shape { surface, size, sigma: background.shadow.map_or(0.0, |shadow| shadow.sigma) };
                    let mut made_for = (size * zoom.scale, shape);
                    if has_own_bitmaps {
                        let resolution = painted.sprite.get_or_insert_default();
                        made_for = resolution.choose(made_for, pace);
                        is_settled &= resolution.is_settled();
                    }
                    let mut frame = 0;
                    if picture.is_animated() {
                        let remaining;
                        (frame, remaining) =
                            picture.frame_at(stage.clock.saturating_sub(*image.started.get_or_init(|| stage.clock)));
                        self.animated.extend(remaining.map(|remaining| (slot, stage.clock + remaining)));
                    }
                    brush.sprite(&background, &Sprite { picture, frame, shape, made_for });
                }
            }
            _ => {}
        }

        if let (Some(label), Some(style)) = (&stage.layout.labels[slot], &style.label)
            && has_area
            && style.opacity > 0.0
            && label.glyph_size > 0.0
        {
            let (em, ()) = painted.label.choose((label.glyph_size * zoom.scale, ()), pace);
            is_settled &= painted.label.is_settled();
            brush.label(label, style, em, painted.label.is_settled());
        }

        if has_area && stage.layout.ringed == Some(slot) {
            let context = stage.layout.context(stage.tree, slot);
            brush.focus_ring(context.pixels(node.corner_radius), context.pixels(1.0).max(context.dpr));
        }

        self.fittings[slot] = fitting;
        self.unsettled.extend((!is_settled).then_some(slot));
        self.runs.write(slot, &self.quads, &mut self.list.quads, || stage.tree.paint_order(slot));
        stage.stats.painted += 1;
        stage.stats.rasterized += self.bitmaps.made - made_before;
    }
}
