//! Overscroll: a finger pulls a view's content past its end against growing resistance, and it springs back. The view's offset
//! stays within its range throughout.

use glam::{DVec2, Vec2};

use super::ScrollPass;
use crate::tree::Slot;

/// How far the content moves for each px of the first pull.
const GIVE: f32 = 0.55;
/// In seconds: how long the content takes to spring all but 1/e of the way back.
const SPRING_TIME: f32 = 0.08;
/// In seconds: content that is flung at an end goes on as if for this long.
const BOUNCE_TIME: f32 = 0.04;

impl ScrollPass<'_> {
    /// Scrolls as far as the view can go, and pulls it by the rest.
    pub(super) fn pull(&mut self, view: Slot, by: Vec2) {
        let pulled = self.scrolling.pulls.get(&view).copied().unwrap_or_default();
        let wanted = DVec2::from(self.tree.scroll_offset(view)) + (pulled + self.onward(view, by)).as_dvec2();
        let rest = wanted - DVec2::from(self.scroll_to(view, wanted.into()));
        self.set_pull(view, rest.as_vec2());
    }

    /// For a flung view that has reached its end. Only one that a finger has pulled bounces.
    pub(super) fn bounce(&mut self, view: Slot, velocity: Vec2) {
        if self.scrolling.pulls.get(&view) == Some(&Vec2::ZERO) && !self.tree.reduces_motion() {
            self.set_pull(view, self.onward(view, velocity) * BOUNCE_TIME);
        }
    }

    fn set_pull(&mut self, view: Slot, pull: Vec2) {
        let pull = Vec2::select(DVec2::from(self.scrolling.range(view)).cmpgt(DVec2::ZERO), pull, Vec2::ZERO);
        self.scrolling.pulls.insert(view, pull);
        // However far it is pulled, the content stays in sight.
        let limit = self.page(view).max(Vec2::ONE);
        self.layout.set_overscroll(self.tree, view, pull * GIVE * limit / (pull.abs() * GIVE + limit));
    }

    pub(super) fn spring_back(&mut self, seconds: f32, dragged: &[Slot]) {
        for (view, pull) in self.scrolling.pulls.clone().into_iter().filter(|(view, _)| !dragged.contains(view)) {
            let left = Some(pull * (-seconds / SPRING_TIME).exp()).filter(|left| left.length() >= 1.0);
            self.set_pull(view, left.unwrap_or_default());
            if left.is_none() && !self.scrolling.inertia.contains_key(&view) {
                self.scrolling.pulls.remove(&view);
            }
        }
    }
}
