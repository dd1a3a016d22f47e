//! The frame: the view and the time go in, and the draw list comes out.

use std::time::Duration;

use hudlight_draw_list::{DrawList, Texture};

use super::{Target, Ui};
use crate::paint::{Bitmaps, Stage};
use crate::{Memory, Rect, View};

impl Ui {
    /// The view that the UI is laid out for.
    pub fn view(&self) -> View {
        self.layout.view
    }

    /// Lays the UI out for `view` from now on. One with a negative or non-finite number is reported, and refused whole.
    pub fn set_view(&mut self, view: View) {
        if !view.is_valid() {
            return self.problems.error(
                None,
                format!("{view:?} was refused: sizes must be from 0 to 10,000,000, and dpr from 0.01 to 100"),
            );
        }
        self.tree.screens_changed |= std::mem::replace(&mut self.layout.view, view) != view;
    }

    /// Sets the view height at which UI with no design size has a scale of 1. With 0, such UI follows the
    /// [`Canvas`](crate::Canvas), or else is in raw pixels.
    pub fn set_reference_height(&mut self, height: f32) {
        if !(height == 0.0 || (1.0..=1e7).contains(&height)) {
            return self
                .problems
                .error(None, format!("uiReferenceHeight must be 0, or a height of 1 or more, and not {height}"));
        }
        self.header.render_settings.ui_reference_height = height;
        self.layout.scaling.reference_height = height;
        self.tree.screens_changed = true;
    }

    /// The player's UI size setting.
    pub fn ui_size(&self) -> f32 {
        self.layout.scaling.ui_size
    }

    /// Multiplies every UI scale by `size`, from 0.1 to 10. It is the player's setting, so it outlasts scenes and is not
    /// saved in them.
    pub fn set_ui_size(&mut self, size: f32) {
        if !(0.1..=10.0).contains(&size) {
            return self.problems.error(None, format!("the UI size must be from 0.1 to 10, and not {size}"));
        }
        self.tree.screens_changed |= std::mem::replace(&mut self.layout.scaling.ui_size, size) != size;
    }

    /// Runs animators, tweens, transitions, scrolling and animated images for `elapsed`. Give it real time: UI goes on while the game is paused.
    pub fn advance(&mut self, elapsed: Duration) {
        self.settle_scroll_offsets();
        self.animate(Some(elapsed));
        if self.tweens.is_moving() {
            self.run_tweens();
        }
        self.advance_widgets(elapsed);
    }

    /// Lays the UI out and runs the handlers that are due for that: a list's for its new rows, and those for hover.
    /// [`draw_list`](Self::draw_list) and [`input`](Self::input) do so themselves.
    pub fn settle(&mut self) {
        // Handlers that keep undoing each other's work have the rest of their say in the next frame.
        for _ in 0..16 {
            self.update_hover();
            if !self.run_due_handlers() {
                break;
            }
        }
        self.lay_out();
    }

    pub(super) fn lay_out(&mut self) {
        // A look can show or hide a screen, and only those that show are animated.
        self.update_looks();
        self.animate(None);
        let mut focus_moves = 0;
        loop {
            self.sync_widgets();
            self.update_looks();
            self.follow_world();
            self.choose_scroll_anchors();
            self.layout.update(&mut self.tree, &mut self.shaper, &mut self.problems, &mut self.stats);
            // What these do may need laying out in turn: a list adds rows, and a button that loses focus comes up.
            self.follow_layout();
            if self.tree.dirty.is_empty() {
                self.settle_focus(&mut focus_moves);
            }
            if self.tree.is_settled() && !self.widgets.waits_for_layout() {
                return;
            }
        }
    }

    /// The bounds of `target` in CSS px, after transforms, or `None` while it is hidden. Of several with one name, the
    /// first that shows.
    pub fn rect<'a>(&mut self, target: impl Into<Target<'a>>) -> Option<Rect> {
        self.lay_out();
        self.layout.rect(&self.tree, self.first(target.into(), |slot| self.layout.boxes[slot].shown)?)
    }

    /// Brings the draw list up to date.
    ///
    /// An image that takes more than a millisecond to decode is left out, and text that is changing size is drawn from a
    /// near size. Later frames finish both, and [`next_frame`](Self::next_frame) asks for them.
    pub fn draw_list(&mut self) -> &DrawList {
        self.paint(false)
    }

    /// The draw list as it would be at rest, with transitions finished, however long that takes. For screenshots and tests.
    pub fn exact_draw_list(&mut self) -> &DrawList {
        self.paint(true)
    }

    fn paint(&mut self, is_exact: bool) -> &DrawList {
        self.settle();
        if is_exact {
            self.finish_transitions();
            self.start_sprites();
        }
        self.advance_sprites();
        self.interaction.handlers.recent.clear();
        self.catch_up_on_refreshes();
        self.note_unspoken();
        if std::mem::take(&mut self.painter.surfaces.are_stale)
            || self.painter.surfaces.len() > self.tree.extras.surface.len()
        {
            self.list_surfaces();
        }
        let mut bitmaps = self.bitmaps.lock();
        bitmaps.start_frame();
        self.painter.update(&mut Stage {
            tree: &self.tree,
            layout: &mut self.layout,
            fonts: &mut self.shaper.fonts,
            images: &mut self.images,
            shaders: &self.shaders,
            bitmaps: &mut bitmaps,
            problems: &mut self.problems,
            stats: &mut self.stats,
            clock: self.clock,
            is_exact,
        });
        self.preloads.iter_mut().for_each(|preload| preload.deliver(&mut self.shaper, &mut bitmaps, is_exact));
        if bitmaps.wants_collecting() {
            let is_pinned = |key: &_| self.preloads.iter().any(|preload| preload.pins(key));
            bitmaps.collect(&self.painter.list.quads, Bitmaps::SPARE_BYTES, is_pinned);
        }
        (self.has_removals, self.space.drawn) = (false, (self.space.camera, self.tree.figure_revision));
        &self.painter.list
    }

    /// How soon the picture will differ from the last draw list: zero if it does already, and `None` if it never will
    /// until something is changed. A host can sleep for that long.
    pub fn next_frame(&mut self) -> Option<Duration> {
        self.settle();
        let is_busy = self.has_removals
            || !self.layout.unpainted.is_empty()
            || self.painter.list.size != self.layout.view.pixels()
            || self.painter.surfaces.are_stale
            || self.has_world_changed()
            || self.animations.is_moving
            || self.tweens.is_moving()
            || self.is_preloading();
        let waits = [
            is_busy.then_some(Duration::ZERO),
            self.painter.next_change(self.clock),
            self.next_widget_change(),
            self.images.next_sprite_change.map(|due| due.saturating_sub(self.clock)),
        ];
        waits.into_iter().flatten().min()
    }

    /// Whether sprites and shapes would be drawn differently now.
    fn has_world_changed(&self) -> bool {
        let (camera, figures) = self.space.drawn;
        figures != self.tree.figure_revision || (camera != self.space.camera && self.has_figures())
    }

    /// Frees all that is kept in case it is shown again, preloaded screens too. For a system's memory warning.
    pub fn trim_memory(&mut self) {
        self.preloads.clear();
        self.shaper.sweep();
        self.shaper.fonts = crate::text::Fonts::new(std::sync::Arc::clone(&self.shaper.fonts.book));
        self.images.trim(0, &self.tree);
        self.bitmaps.lock().collect(&self.painter.list.quads, 0, |_| false);
    }

    /// What the caches hold now. [Siblings](Self::sibling) each count the bitmaps that they share.
    pub fn memory(&self) -> Memory {
        let atlases = self.painter.list.atlases.lock();
        let lone = atlases.textures.values().map(|texture| match texture {
            Texture::Pixels(pixels) => pixels.data.len(),
            Texture::Host(_) => 0,
        });
        Memory {
            images: self.images.decoded_bytes(),
            bitmaps: atlases.masks.bytes.len() + atlases.colors.bytes.len() + lone.sum::<usize>(),
        }
    }
}
