//! Moving a number with no clip.

use std::time::Duration;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Needs, Target, Ui};
use crate::tree::Slot;
use crate::{Ease, Prop};

struct Tween {
    prop: Prop,
    from: f32,
    to: f32,
    start: Duration,
    duration: Duration,
    ease: Ease,
}

/// A `w` or `h` of 1 or less is a fraction, so this is the least that is in px.
const LEAST_PX: f32 = 1.0 + f32::EPSILON;

impl Tween {
    fn at(&self, share: f32) -> f32 {
        let value = self.from + (self.to - self.from) * self.ease.at(share);
        // A size must not stray into another unit on its way.
        match axis_of_size(self.prop) {
            None => value,
            Some(_) if self.from.max(self.to) > 1.0 => value.max(LEAST_PX),
            Some(_) => value.clamp(f32::EPSILON, 1.0),
        }
    }
}

fn axis_of_size(prop: Prop) -> Option<usize> {
    [Prop::W, Prop::H].iter().position(|size| *size == prop)
}

#[derive(Default)]
pub(super) struct Tweens(FxHashMap<Slot, SmallVec<[Tween; 1]>>);

impl Tweens {
    pub fn is_moving(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn heap_size(&self) -> usize {
        self.0.values().map(|tweens| tweens.len() * size_of::<Tween>()).sum()
    }

    /// Returns whether it had any.
    #[inline]
    pub fn forget(&mut self, slot: Slot) -> bool {
        self.is_moving() && self.0.remove(&slot).is_some()
    }
}

impl Ui {
    /// Moves a number of `target` from where it is to `to`, in place of any tween that it already has. Returns whether there
    /// was such an element.
    ///
    /// ```
    /// # use {hudlight_engine::*, std::time::Duration};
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
        if axis_of_size(prop).is_some() {
            self.lay_out();
        }
        let found = self.apply(target.into(), Needs::Element, |ui, slot| {
            let Some(from) = ui.read_prop(slot, prop) else { return false };
            let from = axis_of_size(prop).and_then(|axis| ui.size_in_unit_of(to, from, slot, axis)).unwrap_or(from);
            let tweens = ui.tweens.0.entry(slot).or_default();
            tweens.retain(|old| old.prop != prop);
            tweens.push(Tween { prop, from, to, start: ui.clock, duration, ease });
            true
        });
        if duration.is_zero() {
            self.run_tweens();
        }
        found
    }

    /// The element's size as px or as a fraction, whichever `to` is. `None` if `written` will do.
    fn size_in_unit_of(&self, to: f32, written: f32, slot: Slot, axis: usize) -> Option<f32> {
        if to <= 0.0 || (written > 0.0 && (written > 1.0) == (to > 1.0)) {
            return None;
        }
        let size = self.layout.boxes.get(slot).filter(|placed| placed.shown)?.size[axis];
        let room = self.layout.boxes[self.tree.links[slot].container().unwrap_or(Slot::ROOT)].size[axis];
        Some(if to > 1.0 { size / self.density(slot) as f32 } else { (size / room).min(1.0) })
    }

    pub(super) fn run_tweens(&mut self) {
        let (mut tweens, clock) = (std::mem::take(&mut self.tweens), self.clock);
        tweens.0.retain(|&slot, tweens| {
            let is_over = |tween: &Tween| clock - tween.start >= tween.duration;
            let value = |tween: &Tween| match is_over(tween) {
                true => tween.to,
                false => tween.at((clock - tween.start).div_duration_f32(tween.duration)),
            };
            self.write_props(slot, tweens.iter().map(|tween| (&tween.prop, value(tween))));
            tweens.retain(|tween| !is_over(tween));
            !tweens.is_empty()
        });
        self.tweens = tweens;
        self.sync_widgets();
    }
}
