//! The verbs for clips and tweens.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use hudlight_core::event::{TweenId, UiEventKind};
use hudlight_core::model::{Ease, UIAnimator, UIClip};
use hudlight_core::{Prop, UiError};
use smol_str::SmolStr;

use super::{Needs, Ui};
use crate::animation::{Goal, Tween};
use crate::tree::{Slot, Target};

impl Ui {
    /// Adds a clip, or replaces the one with its name.
    pub fn add_clip(&mut self, clip: UIClip) {
        self.document.animations.add_clip(&clip, &self.document.tree);
        match self.header.ui_clips.iter_mut().find(|listed| listed.name == clip.name) {
            Some(listed) => *listed = clip,
            None => self.header.ui_clips.push(clip),
        }
        self.document.tree.invalidate_animators();
    }

    /// Plays `clip` on `target` from its start, giving it an animator if it has none. Returns whether there was any.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// # ui.spawn(Element::new("Toast", UINode::panel()));
    /// ui.add_clip(UIClip::new("Fade in", 0.3).track("", Prop::OPACITY, [(0.0, 0.0), (0.3, 1.0)]));
    /// assert!(ui.play("Toast", "Fade in"));
    /// ```
    pub fn play<'a>(&mut self, target: impl Into<Target<'a>>, clip: impl Into<SmolStr>) -> bool {
        let clip = clip.into();
        self.apply(target.into(), Needs::Entity, |ui, slot| {
            let old = ui.document.tree.animator(slot).cloned().unwrap_or_default();
            ui.document
                .clip_pass()
                .set_animator(slot, UIAnimator { clip: clip.clone(), playing: true, time: 0.0, ..old });
            true
        })
    }

    /// Freezes the animator and the tweens of `target` where they are. Returns whether it has any.
    pub fn stop<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        let target = target.into();
        self.for_each(target, |ui, slot| ui.document.tweens.forget(slot))
            | self.edit_animator(target, |animator| animator.playing = false)
    }

    /// The animator of `target`, or of the first with that name that has one.
    pub fn animator<'a>(&self, target: impl Into<Target<'a>>) -> Option<UIAnimator> {
        self.animator_at(
            self.document.tree.first(target.into(), |slot| self.document.tree.animators().contains_key(&slot))?,
        )
    }

    /// Changes any fields of the animator of `target`. Returns whether it has one.
    pub fn edit_animator<'a>(&mut self, target: impl Into<Target<'a>>, mut edit: impl FnMut(&mut UIAnimator)) -> bool {
        self.apply(target.into(), Needs::Entity, |ui, slot| {
            let Some(mut animator) = ui.animator_at(slot) else { return false };
            edit(&mut animator);
            ui.document.clip_pass().set_animator(slot, animator);
            true
        })
    }

    fn animator_at(&self, slot: Slot) -> Option<UIAnimator> {
        self.document.animations.animator(&self.document.tree, slot, self.document.clock)
    }

    /// Moves a number of `target` from where it is to `to`, in place of any tween that it already has. Returns whether there
    /// was such an element.
    ///
    /// ```
    /// # use {hudlight_engine::prelude::*, std::time::Duration};
    /// # let mut ui = Ui::new();
    /// ui.tween("Toast", Prop::Y, 40.0, Duration::from_millis(300), Ease::BACK_OUT);
    /// ui.tween("Toast", "UIGroup.opacity".parse().unwrap(), 1.0, Duration::from_millis(300), Ease::OUT);
    /// ```
    pub fn tween<'a>(
        &mut self,
        target: impl Into<Target<'a>>,
        prop: Prop,
        to: f32,
        duration: Duration,
        ease: Ease,
    ) -> bool {
        let prop = match prop.resolve(self.document.tree.defined_types()) {
            Ok(prop) => prop,
            Err(fault) => {
                self.document.problems.error(None, fault.to_string());
                return false;
            }
        };
        if [Prop::W, Prop::H].contains(&prop) {
            self.document.lay_out();
        }
        let id = self.document.tweens.new_id();
        let found = self.apply(target.into(), Needs::Element, |ui, slot| {
            let has_number = ui.document.tree.read_prop(slot, prop).is_some();
            if has_number {
                ui.document.add_track(slot, id, Goal { prop, to, unit: None }, [Duration::ZERO, duration], ease);
            }
            has_number
        });
        if duration.is_zero() {
            self.document.run_tweens();
        }
        found
    }

    /// Starts a [`Tween`] on `target`. Each field that it moves stops following any earlier tween.
    ///
    /// ```
    /// # use {hudlight_engine::prelude::*, std::time::Duration};
    /// # let mut ui = Ui::new();
    /// # ui.spawn(Element::new("Toast", UINode::panel()));
    /// let fade = ui.animate("Toast", &Tween::new(Duration::from_millis(300)).to("UIGroup.opacity", 0))?;
    /// ui.on_tween_end(fade, |ui, _is_finished| {
    ///     ui.destroy("Toast");
    /// });
    /// ui.advance(Duration::from_secs(1));
    /// ui.settle();
    /// assert_eq!(ui.find("Toast"), None);
    /// # Ok::<(), UiError>(())
    /// ```
    pub fn animate<'a>(&mut self, target: impl Into<Target<'a>>, tween: &Tween) -> Result<TweenId, UiError> {
        let (target, tree) = (target.into(), &self.document.tree);
        self.note_if_unknown(target, Needs::Element);
        let mut slots = tree.slots(target);
        slots.sort_unstable_by(|one, other| tree.links().compare(*one, *other));
        if tween.is_for_children {
            let children_of = |slot: &Slot| tree.rows().of(*slot).map(|(_, row)| row).chain(tree.own_children(*slot));
            slots = slots.iter().flat_map(children_of).collect();
        }
        let id = self.document.animate(&slots, tween)?;
        if tween.steps.first().is_some_and(|step| (step.delay + step.duration).is_zero()) {
            self.document.run_tweens();
        }
        Ok(id)
    }

    /// Runs `handler` once, when a tween is over. It is told whether that ran to its end, and was not stopped, replaced or left with no
    /// element. For a tween that is over already, it runs at once, and is told that it did.
    pub fn on_tween_end(&mut self, id: TweenId, handler: impl FnOnce(&mut Ui, bool) + Send + 'static) {
        if !self.document.tweens.is_pending(id) {
            return handler(self, true);
        }
        if !std::mem::replace(&mut self.callbacks.listens_for_tween_ends, true) {
            self.add_global_listener(UiEventKind::TweenEnded, |ui, event| {
                let is_finished = event.value == Some(true.into());
                for handler in event.tween.and_then(|id| ui.callbacks.tween_ends.remove(&id)).into_iter().flatten() {
                    handler.into_inner().unwrap_or_else(PoisonError::into_inner)(ui, is_finished);
                }
            });
        }
        self.callbacks.tween_ends.entry(id).or_default().push(Mutex::new(Box::new(handler)));
    }

    /// Stops a tween where it is, with the steps that it has left.
    pub fn cancel_tween(&mut self, id: TweenId) {
        self.document.tweens.cancel(id);
    }
}
