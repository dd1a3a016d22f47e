//! Runs tweens, transitions, entrances and exits, and tells of their ends.

use std::time::Duration;

use hudlight_core::UiError;
use hudlight_core::component::ComponentMask;
use hudlight_core::event::{TweenId, UiEvent, UiEventKind};
use hudlight_core::model::Ease;

use super::Document;
use crate::animation::{Goal, Track, Tween, TweenPass};
use crate::events::{Audience, describe};
use crate::layout::{Layout, Needed};
use crate::tree::{Phase, Slot, Tree};

/// Whether an element or a screen showed when it was last laid out.
fn was_shown(layout: &Layout, tree: &Tree, slot: Slot) -> bool {
    if tree.links()[slot].is_screen { layout.screens().state(Some(slot)).showing } else { layout.is_shown(tree, slot) }
}

impl Document {
    /// Starts `tween` on each of `slots`, which are in scene order.
    pub fn animate(&mut self, slots: &[Slot], tween: &Tween) -> Result<TweenId, UiError> {
        const MAX_TRACKS: usize = 1_000_000;
        let (mut goals, mut time) = (Vec::new(), Duration::ZERO);
        for step in &tween.steps {
            time = time.saturating_add(step.delay);
            for (path, value) in &step.goals {
                goals.extend(
                    Goal::of_field(path, value, &self.tree, &self.styles)?.into_iter().map(|goal| (goal, time, step)),
                );
            }
            time = time.saturating_add(step.duration);
        }
        if goals.len().saturating_mul(slots.len()) > MAX_TRACKS {
            return Err(UiError::Field(format!(
                "a tween may move {MAX_TRACKS} numbers, over all its steps and elements"
            )));
        }
        let id = self.tweens.new_id();
        let ends_in_pause = !slots.is_empty() && tween.steps.last().is_some_and(|step| step.goals.is_empty());
        self.tweens.expect(id, goals.len() * slots.len() + usize::from(ends_in_pause));
        if ends_in_pause {
            let latest = tween.stagger.saturating_mul(slots.len() as u32 - 1).saturating_add(time);
            self.tweens.add_pause(id, self.clock.saturating_add(latest));
        }
        if goals.iter().any(|(goal, ..)| goal.axis().is_some()) {
            self.lay_out();
        }
        for (index, slot) in (0..).zip(slots) {
            for (goal, start, step) in &goals {
                let delay = start.saturating_add(tween.stagger.saturating_mul(index));
                self.add_track(*slot, id, *goal, [delay, step.duration], step.ease);
            }
        }
        Ok(id)
    }

    /// For a size, the element must have been laid out, since the size may change its unit.
    pub fn add_track(&mut self, slot: Slot, id: TweenId, goal: Goal, [delay, duration]: [Duration; 2], ease: Ease) {
        if goal.axis().is_some() {
            self.require(Needed::BoxOf(slot));
        }
        let Self { tweens, tree, layout, problems, clock, .. } = self;
        let track = Track { id, goal, from: None, start: clock.saturating_add(delay), duration, ease };
        tweens.add(slot, track, &mut TweenPass { tree, layout, problems, clock: *clock });
    }

    pub fn run_tweens(&mut self) {
        let Self { tweens, tree, layout, problems, clock, .. } = self;
        tweens.run(&mut TweenPass { tree, layout, problems, clock: *clock });
        for (id, is_finished) in self.tweens.take_ended() {
            let mut event = UiEvent::new(UiEventKind::TweenEnded);
            event.tween = Some(id);
            event.value = Some(is_finished.into());
            self.events.inbox.push_back((event, Audience { listeners: true, handlers: true, is_control: false }));
        }
        self.sync_widgets();
    }

    /// Destroys `slot`, or if it has an exit, starts that and destroys it afterwards.
    #[inline]
    pub fn remove(&mut self, slot: Slot) {
        let may_be_seen = self.tree.has_any(ComponentMask::TRANSITION) && was_shown(&self.layout, &self.tree, slot);
        if !may_be_seen || !self.tree.leave_for_good(slot) {
            self.destroy(slot);
        }
    }

    /// Before a layout, ends what has begun since the last one where nobody could have seen it begin.
    #[inline]
    pub(super) fn skip_unseen_motion(&mut self) {
        let Self { tree, layout, .. } = self;
        tree.skip_unseen_transitions(|tree, slot| was_shown(layout, tree, slot));
        tree.skip_unseen_presences(|tree, slot| was_shown(layout, tree, slot), |slot| layout.in_sight(slot).is_some());
        self.end_presences();
    }

    /// After a layout, has what it moved glide there. Returns whether anything is to.
    #[inline]
    pub(super) fn start_glides(&mut self) -> bool {
        if !self.tree.has_had(ComponentMask::TRANSITION) {
            return false;
        }
        let has_started = self.glides.start(&mut self.tree, &self.layout);
        if !has_started {
            self.glides.record(&self.tree, &mut self.layout);
        }
        has_started
    }

    pub(super) fn advance_motion(&mut self, seconds: f32) {
        if self.tree.has_transitions() || self.tree.has_presences() {
            profiling::scope!("transitions");
            // Rows that have moved must know it before time passes, or they would be a frame late.
            self.lay_out();
            self.tree.advance_transitions(seconds);
            self.tree.advance_presences(seconds);
            self.end_presences();
            self.sync_widgets();
        }
    }

    #[inline]
    fn end_presences(&mut self) {
        for (entity, phase) in self.tree.take_ended_presences() {
            let Some(slot) = self.tree.slot(entity) else { continue };
            let mut event = describe(&self.tree, &self.layout, UiEventKind::TransitionEnded, slot, None);
            event.name = self.tree.last_name(slot).clone();
            event.value = Some((phase == Phase::Entering).into());
            self.events.emit(&self.tree, slot, event);
            if phase == Phase::Going {
                self.destroy(slot);
            }
        }
    }
}
