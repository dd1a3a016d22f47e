//! Scroll snapping: a view comes to rest with one of its children lined up in it.

use glam::{DVec2, Vec2};
use hudlight_core::model::{ScrollSnap, UIContainer, UIScroll};

use super::ScrollPass;
use crate::tree::{NodeFlags, Slot};

/// In seconds: how long a view takes to go all but 1/e of the way to where it will rest.
const GLIDE_TIME: f32 = 0.07;
/// In px. Places that are nearer than this are the same.
const SAME_PLACE: f64 = 1.0;

impl ScrollPass<'_> {
    pub(super) fn snaps(&self, view: Slot) -> bool {
        self.tree.get::<UIScroll>(view).is_some_and(|scroll| scroll.snap != ScrollSnap::None)
    }

    /// The offset at which `child` is lined up in `view`.
    fn resting_place(&self, view: Slot, child: Slot) -> Option<DVec2> {
        let share = match self.tree.get::<UIScroll>(view)?.snap {
            ScrollSnap::None => return None,
            ScrollSnap::Start => 0.0,
            ScrollSnap::Center => 0.5,
            ScrollSnap::End => 1.0,
        };
        let (own, density) = (&self.layout.boxes()[view], self.layout.density(self.tree, view));
        let spare = own.size - self.layout.boxes()[child].size;
        let mut corner = self.layout.corner_in(child, Some(view));
        if self.layout.is_mirrored(self.tree, view, NodeFlags::MIRRORS) {
            corner.x = spare.x - corner.x;
        }
        let padding = self.tree.get::<UIContainer>(view).map(|container| container.padding).unwrap_or_default();
        let inset = (padding.near() * (1.0 - share) - padding.far() * share).as_dvec2();
        let place = (self.onward(view, own.scroll).as_dvec2() + (corner - spare * share).as_dvec2()) / density - inset;
        Some(place.clamp(DVec2::ZERO, self.scrolling.range(view).into()))
    }

    /// Where a view that snaps would rest with the child that holds `slot` lined up, if all of that child fits in it.
    pub(super) fn resting_place_showing(&mut self, view: Slot, slot: Slot) -> Option<[f64; 2]> {
        self.scrolling.snaps.remove(&view);
        let links = self.tree.links();
        let child = links.outward(slot).find(|child| links[*child].container() == Some(view))?;
        let fits = self.layout.boxes()[child].size.cmple(self.layout.boxes()[view].size + 1.0).all();
        self.resting_place(view, child).filter(|_| fits).map(Into::into)
    }

    /// Starts a glide to the resting place that is nearest to `by` further on. It never goes against `by`, and goes at least to the
    /// next place that way. Returns whether the view is to move.
    pub fn snap(&mut self, view: Slot, by: Vec2) -> bool {
        self.scrolling.unsnapped.remove(&view);
        let (now, by) = (DVec2::from(self.tree.scroll_offset(view)), self.onward(view, by).as_dvec2());
        let from = self.scrolling.snaps.get(&view).map_or(now, |goal| (*goal).into());
        let is_moved = |child: &Slot| self.tree.scrolls_with(*child, view) && self.layout.is_shown(self.tree, *child);
        let children = self.tree.links().followers(view).filter(is_moved);
        let places: Vec<_> = children.filter_map(|child| self.resting_place(view, child)).collect();
        let range = self.scrolling.range(view);
        let goal = [0, 1].map(|axis| {
            let is_ahead = |place: &f64| by[axis] == 0.0 || (place - from[axis]) * by[axis].signum() >= SAME_PLACE;
            let miss = |place: &f64| (place - (from[axis] + by[axis]).clamp(0.0, range[axis])).abs();
            // The ends count too, or the last of a child that is longer than the view could never be seen.
            let ahead = places.iter().map(|place| place[axis]).chain([0.0, range[axis]]).filter(is_ahead);
            ahead.min_by(|one, other| miss(one).total_cmp(&miss(other))).unwrap_or(from[axis])
        });
        let moves = !places.is_empty() && DVec2::from(goal) != now;
        self.scrolling.snaps.extend(moves.then_some((view, goal)));
        moves
    }

    /// Takes a view to the end of its glide at once.
    pub fn finish_snap(&mut self, view: Slot) {
        if let Some(goal) = self.scrolling.snaps.remove(&view) {
            self.scroll_to(view, goal);
        }
    }

    pub(super) fn advance_snaps(&mut self, seconds: f32, dragged: &[Slot]) {
        let is_let_go = |view: &Slot| !dragged.contains(view) && !self.scrolling.inertia.contains_key(view);
        for view in self.scrolling.unsnapped.iter().copied().filter(is_let_go).collect::<Vec<_>>() {
            self.snap(view, Vec2::ZERO);
        }
        let kept = if self.tree.reduces_motion() { 0.0 } else { f64::from(-seconds / GLIDE_TIME).exp() };
        for (view, goal) in self.scrolling.snaps.clone() {
            let left = (DVec2::from(self.tree.scroll_offset(view)) - DVec2::from(goal)) * kept;
            let next = (DVec2::from(goal) + left).into();
            // The content may have shrunk meanwhile.
            if left.length() < SAME_PLACE / 2.0 || self.scroll_to(view, next) != next {
                self.finish_snap(view);
            }
        }
    }
}
