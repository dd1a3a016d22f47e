//! The passes of a frame, in order.

use std::time::Duration;

use hudlight_core::component::Change;

use super::Document;
use crate::layout::Needed;

/// A pass can undo an earlier one: a list adds rows, a scroll brings focus out from under a footer. They then run again, up
/// to this many times in all. Views inside views, and focus, account for some 70 at the very worst.
const MAX_ROUNDS: usize = 128;

impl Document {
    /// Runs the clock on, and with it clips, tweens, transitions, inertia and the widgets that asked for a frame.
    pub fn advance(&mut self, elapsed: Duration) {
        profiling::scope!("advance");
        if self.scroll_pass().has_unsettled_offsets() {
            self.lay_out();
        }
        self.clip_pass().run(Some(elapsed));
        if self.tweens.has_work() {
            self.run_tweens();
        }
        self.advance_motion(elapsed.as_secs_f32());
        self.update_states();
        self.catch_up_on_refreshes();
        self.input_pass().advance_transitions(elapsed.as_secs_f32());
        if self.scrolling.is_moving() {
            let dragged = self.interaction.dragged_views();
            self.scroll_pass().advance(elapsed.as_secs_f32(), &dragged);
        }
        self.run_animation_frames(elapsed);
    }

    #[inline]
    fn update_states(&mut self) {
        if !self.tree.states_dirty().is_empty() {
            self.input_pass().update_states();
        }
    }

    /// Brings up to date the boxes that are in sight or in use. It costs a few tests if nothing has changed.
    pub fn lay_out(&mut self) {
        // A state's look can show or hide a screen, and only those that show are animated.
        self.update_states();
        self.clip_pass().run(None);
        let mut focus_moves = 0;
        for _ in 0..MAX_ROUNDS {
            self.run_passes_through_layout();
            self.run_passes_after_layout(&mut focus_moves);
            if self.tree.is_settled()
                && !self.scrolling.is_revealing()
                && !self.has_widget_work()
                && !self.start_glides()
            {
                self.changed_lists.clear();
                return self.tree.set_live(true);
            }
        }
        let fault =
            format!("layout did not settle in {MAX_ROUNDS} rounds; some widget changes the UI after every layout");
        self.problems.error(None, fault);
        // Every element must have a box, even so.
        self.run_passes_through_layout();
    }

    /// Like [`lay_out`](Self::lay_out), and with it what is `needed`.
    pub fn lay_out_with(&mut self, needed: Needed) {
        self.lay_out();
        self.require(needed);
    }

    #[inline]
    fn run_passes_through_layout(&mut self) {
        self.sync_widgets();
        self.update_states();
        self.skip_unseen_motion();
        let focused = self.interaction.focused();
        self.space_pass().run(focused);
        self.update_boxes();
    }

    #[inline]
    fn update_boxes(&mut self) {
        self.scroll_pass().choose_anchors();
        self.layout.update(&mut self.tree, &mut self.shaper, &mut self.problems, &mut self.stats);
    }

    /// After a layout, finds what is in sight.
    #[inline]
    pub fn update_sight(&mut self) {
        self.layout.update_sight(&mut self.tree, &mut self.shaper, &mut self.problems, &mut self.stats);
    }

    /// Lays out what layout has left for later, if it is `needed` now. No scroll view is ever left, so this unsettles nothing.
    #[inline]
    pub fn require(&mut self, needed: Needed) {
        if self.layout.has_deferred() && self.layout.require(&self.tree, needed) {
            self.update_boxes();
            // What was left may hold more that has been left.
            while matches!(needed, Needed::Controls | Needed::Everything) && self.layout.require(&self.tree, needed) {
                self.update_boxes();
            }
        }
    }

    /// Lays out what the passes after layout, and hit tests, may ask about.
    fn require_what_is_in_use(&mut self) {
        self.update_sight();
        let owners = self.tree.top_layer().popups().iter().map(|popup| self.tree.links()[popup.slot].parent);
        let (editing, revealed) = (self.interaction.editing(), self.scrolling.revealed());
        for slot in self.interaction.in_use().chain(owners).chain(editing).chain(revealed).collect::<Vec<_>>() {
            self.require(Needed::ContentsOf(slot));
        }
    }

    /// Each needs boxes that are up to date, so once one has moved any, the rest wait for the next round.
    #[inline]
    fn run_passes_after_layout(&mut self, focus_moves: &mut u8) {
        while let Some((view, change)) = self.layout.pop_scroll_dirty() {
            profiling::scope!("scroll");
            if self.scroll_pass().settle(view, change.contains(Change::PAINT)) {
                self.run_after_scroll(view);
            }
        }
        if self.tree.layout_dirty().is_empty() {
            if self.layout.has_deferred() {
                self.require_what_is_in_use();
            }
            self.reveal();
            self.input_pass().release_unusable();
            self.place_popups();
            self.run_after_resize();
            self.run_after_layout();
        }
        if self.tree.layout_dirty().is_empty()
            && (self.interaction.keyboard_height > 0.0 || self.layout.keyboard_offset() != 0.0)
        {
            let caret = self.text_input().map(|input| input.caret);
            self.input_pass().avoid_keyboard(caret);
        }
        if self.tree.layout_dirty().is_empty() {
            let mut is_stale = false;
            self.input_pass().for_each_player(|pass| is_stale |= pass.take_focus_stale(*focus_moves));
            if is_stale {
                self.require(Needed::Controls);
                let mut has_moved = false;
                self.input_pass().for_each_player(|pass| has_moved |= pass.settle_focus());
                *focus_moves += u8::from(has_moved);
            }
        }
    }

    /// Takes a step toward scrolling an element into view, and at the end, out from under what covers it.
    #[inline]
    fn reveal(&mut self) {
        if self.scrolling.is_revealing()
            && let Some(slot) =
                self.scroll_pass().reveal_step().filter(|slot| self.interaction.focused() == Some(*slot))
            && let Some((view, by)) = self.hit_query().scroll_to_uncover(slot)
        {
            self.scroll_pass().scroll_by(view, by);
        }
    }

    /// Lays out, finds what is under the mouse, and runs the widgets' timeouts that are due.
    pub fn update_hover(&mut self) {
        self.lay_out();
        self.input_pass().update_hover();
        self.sync_widgets();
        if self.run_timeouts() || !self.tree.layout_dirty().is_empty() {
            self.lay_out();
        }
    }

    pub fn finish_transitions(&mut self) {
        self.input_pass().advance_transitions(f32::INFINITY);
        self.advance_motion(f32::INFINITY);
        self.lay_out();
    }

    /// How soon the document will change by itself.
    pub fn next_change(&self) -> Option<Duration> {
        let is_moving = self.animations.is_moving
            || self.tree.has_transitions()
            || self.tree.has_presences()
            || self.interaction.has_transitions()
            || self.scrolling.is_moving();
        let long_press = self.interaction.still_fingers().map(|(_, due)| due).min();
        let times = [
            is_moving.then_some(self.clock),
            self.tweens.next_change(self.clock),
            self.interaction.actions.next_repeat(),
            self.next_widget_call(),
            long_press,
            self.images.next_sprite_change,
        ];
        times.into_iter().flatten().min().map(|due| due.saturating_sub(self.clock))
    }
}
