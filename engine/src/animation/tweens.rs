//! Moving a number with no clip.

use std::time::Duration;

use hudlight_core::Prop;
use hudlight_core::model::Ease;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::layout::Layout;
use crate::problem::Problems;
use crate::tree::{Slot, Tree};

pub(crate) struct Tween {
    pub prop: Prop,
    pub from: f32,
    pub to: f32,
    pub start: Duration,
    pub duration: Duration,
    pub ease: Ease,
}

/// A `w` or `h` of 1 or less is a fraction, so this is the least that is in px.
const MIN_PX: f32 = 1.0 + f32::EPSILON;

impl Tween {
    fn at(&self, share: f32) -> f32 {
        let value = self.from + (self.to - self.from) * self.ease.at(share);
        // A size must not stray into another unit on its way.
        match axis_of_size(self.prop) {
            None => value,
            Some(_) if self.from.max(self.to) > 1.0 => value.max(MIN_PX),
            Some(_) => value.clamp(f32::EPSILON, 1.0),
        }
    }
}

fn axis_of_size(prop: Prop) -> Option<usize> {
    [Prop::W, Prop::H].iter().position(|size| *size == prop)
}

#[derive(Default)]
pub(crate) struct Tweens(FxHashMap<Slot, SmallVec<[Tween; 1]>>);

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

    /// Starts `tween`, in place of any for its number. A size needs a fresh `layout`, since it may change its unit.
    pub fn start(&mut self, tree: &Tree, layout: &Layout, slot: Slot, mut tween: Tween) {
        let from = axis_of_size(tween.prop).and_then(|axis| size_in_unit_of(&tween, tree, layout, slot, axis));
        tween.from = from.unwrap_or(tween.from);
        let tweens = self.0.entry(slot).or_default();
        tweens.retain(|old| old.prop != tween.prop);
        tweens.push(tween);
    }

    /// Writes each tween's value at `clock`, and drops those that are over.
    pub fn run(&mut self, tree: &mut Tree, problems: &mut Problems, clock: Duration) {
        profiling::scope!("tweens");
        self.0.retain(|&slot, tweens| {
            let is_over = |tween: &Tween| clock - tween.start >= tween.duration;
            let value = |tween: &Tween| match is_over(tween) {
                true => tween.to,
                false => tween.at((clock - tween.start).div_duration_f32(tween.duration)),
            };
            tree.write_props(slot, tweens.iter().map(|tween| (&tween.prop, value(tween))), problems);
            tweens.retain(|tween| !is_over(tween));
            !tweens.is_empty()
        });
    }
}

/// The element's size as px or as a fraction, whichever the tween ends in. `None` if its `from` will do.
fn size_in_unit_of(
    &Tween { from, to, .. }: &Tween,
    tree: &Tree,
    layout: &Layout,
    slot: Slot,
    axis: usize,
) -> Option<f32> {
    if to <= 0.0 || (from > 0.0 && (from > 1.0) == (to > 1.0)) {
        return None;
    }
    let size = layout.boxes().get(slot).filter(|_| layout.is_shown(tree, slot))?.size[axis];
    let room = layout.boxes()[tree.links()[slot].container().unwrap_or(Slot::ROOT)].size[axis];
    Some(if to > 1.0 { size / layout.density(tree, slot) as f32 } else { (size / room).min(1.0) })
}
