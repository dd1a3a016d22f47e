//! The frame: the view and the time go in, and the draw list comes out.

use std::time::Duration;

use hudlight_core::component::ComponentMask;
use hudlight_core::geometry::Rect;
use hudlight_core::view::View;
use hudlight_draw_list::{DrawList, Texture};

use super::Ui;
use crate::access::note_layout_changes;
use crate::layout::Needed;
use crate::paint::{PaintContext, RasterCache};
use crate::router::Router;
use crate::stats::Memory;
use crate::tree::Target;

impl Ui {
    /// The view that the UI is laid out for.
    pub fn view(&self) -> View {
        *self.document.layout.view()
    }

    /// Lays the UI out for `view` from now on. One with a negative or non-finite number is reported, and refused whole.
    pub fn set_view(&mut self, view: View) {
        if !view.is_valid() {
            return self.document.problems.error(
                None,
                format!("{view:?} was refused: sizes must be from 0 to 10,000,000, and dpr from 0.01 to 100"),
            );
        }
        self.document.layout.set_view(&mut self.document.tree, view);
    }

    /// Sets the view height at which UI with no design size has a scale of 1. With 0, such UI follows the
    /// [`Canvas`](crate::Canvas), or else is in raw pixels.
    pub fn set_reference_height(&mut self, height: f32) {
        if !(height == 0.0 || (1.0..=1e7).contains(&height)) {
            return self
                .document
                .problems
                .error(None, format!("uiReferenceHeight must be 0, or a height of 1 or more, and not {height}"));
        }
        self.header.render_settings.ui_reference_height = height;
        self.document.layout.set_reference_height(&mut self.document.tree, height);
    }

    /// The player's UI size setting.
    pub fn ui_size(&self) -> f32 {
        self.document.layout.scaling().ui_size
    }

    /// Multiplies every UI scale by `size`, from 0.1 to 10. It is the player's setting, so it outlasts scenes and is not
    /// saved in them.
    pub fn set_ui_size(&mut self, size: f32) {
        if !(0.1..=10.0).contains(&size) {
            return self.document.problems.error(None, format!("the UI size must be from 0.1 to 10, and not {size}"));
        }
        self.document.layout.set_ui_size(&mut self.document.tree, size);
    }

    /// Runs animators, tweens, transitions, scrolling and animated images for `elapsed`. Give it real time: UI goes on while the game is paused.
    pub fn advance(&mut self, elapsed: Duration) {
        self.document.advance(elapsed);
        Router(self).notice_long_presses();
        Router(self).repeat_directions();
    }

    /// Lays the UI out and runs the handlers that are due for that: a list's for its new rows, and those for hover.
    /// [`draw_list`](Self::draw_list) and [`input`](Self::input) do so themselves.
    pub fn settle(&mut self) {
        /// Limits the rounds of handlers in a frame, since they may keep undoing each other's work. The rest wait for
        /// the next.
        const MAX_HANDLER_ROUNDS: usize = 16;
        for _ in 0..MAX_HANDLER_ROUNDS {
            self.document.update_hover();
            if !self.run_due_handlers() {
                break;
            }
        }
        self.document.lay_out();
    }

    /// The bounds of `target` in CSS px, after transforms, or `None` while it is hidden. Of several with one name, the
    /// first that shows.
    pub fn rect<'a>(&mut self, target: impl Into<Target<'a>>) -> Option<Rect> {
        let target = target.into();
        self.waiting_for_text(|ui| {
            let document = &mut ui.document;
            document.lay_out();
            let slot = document.tree.first(target, |slot| document.layout.is_shown(&document.tree, slot))?;
            document.require(Needed::BoxOf(slot));
            document.layout.rect(&document.tree, slot)
        })
    }

    /// Brings the draw list up to date.
    ///
    /// An image that takes more than a millisecond to decode is left out, and text that is changing size is drawn from a
    /// near size. Letters are left out while a system font loads, or when too many are new for one frame. Later frames
    /// finish all that, and [`next_frame`](Self::next_frame) asks for them.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// # ui.spawn(Element::new("Score", UINode::label("0")));
    /// ui.set_view(View::new(1280.0, 720.0));
    /// ui.advance(std::time::Duration::from_millis(16));
    /// let list = ui.draw_list();
    /// assert_eq!(list.size, [1280, 720]);
    /// ```
    pub fn draw_list(&mut self) -> &DrawList {
        self.paint(false);
        &self.painter.list
    }

    /// The draw list as it would be at rest, with transitions finished, however long that takes. For screenshots and tests.
    pub fn exact_draw_list(&mut self) -> &DrawList {
        self.waiting_for_text(|ui| ui.paint(true));
        &self.painter.list
    }

    /// Makes every frame wait for the fonts and glyphs that it needs, so that a test or a replay goes the same way each
    /// time. It is off by default, and then only [`rect`](Self::rect) and [`exact_draw_list`](Self::exact_draw_list) wait.
    pub fn set_waits_for_text(&mut self, waits: bool) {
        self.document.shaper.allow_deferral(!waits, &mut self.document.tree);
    }

    /// Does `work` with no font or glyph left for later.
    #[inline]
    pub(super) fn waiting_for_text<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let was_allowed = self.document.shaper.allow_deferral(false, &mut self.document.tree);
        let result = work(self);
        self.document.shaper.fonts.may_defer = was_allowed;
        result
    }

    fn paint(&mut self, is_exact: bool) {
        self.document.shaper.receive_fonts(&mut self.document.tree);
        self.settle();
        if is_exact {
            self.document.finish_transitions();
            self.start_sprites();
        }
        self.advance_sprites();
        self.document.events.end_frame();
        self.document.interaction.actions.end_frame();
        self.document.catch_up_on_refreshes();
        self.document.update_sight();
        self.document.shaper.request_fonts();
        self.log_problems();
        note_layout_changes(&mut self.document);
        self.painter.forget_removed(&mut self.document.layout);
        if std::mem::take(&mut self.painter.surfaces.are_stale) | self.document.space.take_surfaces_moved()
            || self.painter.surfaces.len() > self.document.tree.count(ComponentMask::SURFACE)
        {
            let camera = self.document.space_pass().camera_view();
            self.painter.list_surfaces(self.document.world_query().surfaces(&camera).into_iter());
        }
        let mut raster_cache = self.atlas.lock();
        raster_cache.start_frame();
        self.painter.update(&mut PaintContext {
            tree: &self.document.tree,
            layout: &mut self.document.layout,
            fonts: &mut self.document.shaper.fonts,
            images: &mut self.document.images,
            shaders: &self.shaders,
            styles: &self.document.styles,
            raster_cache: &mut raster_cache,
            problems: &mut self.document.problems,
            stats: &mut self.document.stats,
            clock: self.document.clock,
            is_exact,
        });
        for preload in &mut self.preloads {
            preload.deliver(&mut self.document.shaper, &mut raster_cache, is_exact);
        }
        if raster_cache.wants_collecting() {
            self.painter.drop_retained();
            let is_pinned = |key: &_| self.preloads.iter().any(|preload| preload.pins(key));
            raster_cache.collect(&self.painter.list.quads, RasterCache::SPARE_BYTES, is_pinned);
        }
        self.document.space.note_drawn(&self.document.tree);
    }

    /// Has the problems that were only noted reach the log, for a game that never takes them.
    #[inline]
    fn log_problems(&mut self) {
        if self.unknown_names.has_untold() && log::log_enabled!(target: "hudlight", log::Level::Warn) {
            self.unknown_names.report(&mut self.document, super::UnknownNames::MAX_COMPARISONS_IN_FRAME);
        }
        self.document.bindings.report_unknown_names(&mut self.document.problems);
        self.document.problems.flush();
    }

    /// How soon the picture will differ from the last draw list: zero if it does already, and `None` if it never will
    /// until something is changed. A host can sleep for that long.
    pub fn next_frame(&mut self) -> Option<Duration> {
        self.settle();
        self.document.update_sight();
        let is_busy = self.painter.is_changed()
            || !self.document.layout.removed().is_empty()
            || self.document.space.have_surfaces_moved()
            || !self.document.layout.paint_dirty().is_empty()
            || self.painter.list.size != self.document.layout.view().pixels()
            || self.painter.surfaces.are_stale
            || self.has_world_changed()
            || self.document.shaper.awaits_fonts()
            || self.is_preloading();
        let waits = [
            is_busy.then_some(Duration::ZERO),
            self.painter.next_change(self.document.clock),
            self.document.next_change(),
        ];
        waits.into_iter().flatten().min()
    }

    /// Whether sprites and shapes would be drawn differently now.
    fn has_world_changed(&self) -> bool {
        let (camera, figures) = self.document.space.drawn();
        figures != self.document.tree.figure_revision()
            || (camera != self.document.space.camera() && self.has_figures())
    }

    /// Frees all that is kept in case it is shown again, preloaded screens too. For a system's memory warning.
    pub fn trim_memory(&mut self) {
        self.preloads.clear();
        self.painter.forget_removed(&mut self.document.layout);
        self.painter.drop_retained();
        self.document.shaper.trim();
        self.document.images.trim(0, &self.document.tree);
        self.atlas.lock().collect(&self.painter.list.quads, 0, |_| false);
    }

    /// What the caches hold now. [Siblings](Self::sibling) each count the bitmaps that they share.
    pub fn memory(&self) -> Memory {
        let atlases = self.painter.list.atlases.lock();
        let standalone = atlases.textures.values().map(|texture| match texture {
            Texture::Pixels(pixels) => pixels.data.len(),
            Texture::Host(_) => 0,
        });
        Memory {
            images: self.document.images.decoded_bytes(),
            bitmaps: atlases.masks.bytes.len() + atlases.colors.bytes.len() + standalone.sum::<usize>(),
        }
    }

    /// For a host that runs frames without drawing them: clears the `clicked` and `changed` [states](Self::state), and the presses of actions, that the
    /// last such frame saw. [`draw_list`](Self::draw_list) clears them all.
    pub fn begin_frame(&mut self) {
        self.document.events.begin_frame();
        self.document.interaction.actions.begin_frame();
    }
}
