//! The verbs for clips and tweens.

use std::time::Duration;

use hudlight_core::Prop;
use hudlight_core::model::{Ease, UIAnimator, UIClip};
use smol_str::SmolStr;

use super::{Needs, Ui};
use crate::animation::Tween;
use crate::layout::Needed;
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
        let is_size = [Prop::W, Prop::H].contains(&prop);
        if is_size {
            self.document.lay_out();
        }
        let found = self.apply(target.into(), Needs::Element, |ui, slot| {
            let document = &mut ui.document;
            if is_size {
                document.require(Needed::BoxOf(slot));
            }
            let Some(from) = document.tree.read_prop(slot, prop) else { return false };
            let tween = Tween { prop, from, to, start: document.clock, duration, ease };
            document.tweens.start(&document.tree, &document.layout, slot, tween);
            true
        });
        if duration.is_zero() {
            self.document.run_tweens();
        }
        found
    }
}
