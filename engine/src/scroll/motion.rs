//! What moves a scroll view: the wheel, keys, inertia, and bringing an element into sight.

use glam::Vec2;
use hudlight_core::model::UIScroll;

use super::ScrollPass;
use crate::tree::{NodeFlags, Slot};

/// In seconds: how long a flung view takes to lose all but 1/e of its speed.
const DECAY_TIME: f32 = 0.325;
/// In px per second. A slower view stops.
const MIN_SPEED: f32 = 12.0;

impl ScrollPass<'_> {
    /// How far an arrow key scrolls.
    pub const LINE: f32 = 40.0;

    /// Returns the nearest offset that it could go to.
    pub fn scroll_to(&mut self, view: Slot, offset: [f64; 2]) -> [f64; 2] {
        let range = self.scrolling.range(view);
        let [x, y] = [0, 1].map(|axis| offset[axis].max(0.0).min(range[axis]));
        if self.tree.scroll_offset(view) != [x, y] {
            self.tree.modify(view, self.problems, |scroll: &mut UIScroll| (scroll.x, scroll.y) = (x, y));
            self.scrolling.anchoring.note_offset(view, [x, y]);
        }
        [x, y]
    }

    /// Brings more of what lies rightward and downward into sight. Returns whether it moved.
    pub fn scroll_by(&mut self, view: Slot, by: Vec2) -> bool {
        let (old, by) = (self.tree.scroll_offset(view), self.onward(view, by));
        self.scroll_to(view, [0, 1].map(|axis| old[axis] + f64::from(by[axis]))) != old
    }

    /// From rightward and downward to the way that a view's offsets grow, or back.
    pub(super) fn onward(&self, view: Slot, by: Vec2) -> Vec2 {
        if self.layout.is_mirrored(self.tree, view, NodeFlags::MIRRORS) { Vec2::new(-by.x, by.y) } else { by }
    }

    /// Scrolls for a turn of the wheel or a key: by that much, or to a place where the view snaps. Returns whether it moves.
    pub fn step(&mut self, view: Slot, by: Vec2) -> bool {
        if self.snaps(view) { self.snap(view, by) } else { self.scroll_by(view, by) }
    }

    /// Scrolls for a pointer that holds the view.
    pub fn drag(&mut self, view: Slot, by: Vec2, is_touch: bool) {
        self.scrolling.snaps.remove(&view);
        self.scrolling.unsnapped.extend(self.snaps(view).then_some(view));
        if is_touch && self.tree.get::<UIScroll>(view).is_some_and(|scroll| scroll.overscroll) {
            self.pull(view, by);
        } else {
            self.scroll_by(view, by);
        }
    }

    /// Scrolls the innermost view around `slot` that can still go that way, by CSS px.
    pub fn scroll_around(&mut self, slot: Slot, by: Vec2) -> bool {
        self.tree.scroll_views(slot).collect::<Vec<_>>().into_iter().any(|view| {
            self.scrolling.inertia.remove(&view);
            // Few wheels turn sideways.
            let by = if self.scrolling.range(view)[1] == 0.0 && by.x == 0.0 && self.takes_wheel_sideways(view) {
                Vec2::new(by.y, 0.0)
            } else {
                by
            };
            self.step(
                view,
                by * self.layout.view_around(self.tree, view).dpr / self.layout.density(self.tree, view) as f32,
            )
        })
    }

    fn takes_wheel_sideways(&self, view: Slot) -> bool {
        self.tree.scroll_views(view).all(|outer| self.scrolling.range(outer)[1] == 0.0)
    }

    /// Has a view coast on at `velocity`, in its px per second.
    pub fn fling(&mut self, view: Slot, velocity: Vec2) {
        if velocity.length() > 4.0 * MIN_SPEED && self.tree.get::<UIScroll>(view).is_some_and(|scroll| scroll.inertia) {
            self.scrolling.inertia.insert(view, velocity.clamp_length_max(8000.0));
        }
    }

    /// Stops the views around `slot`, and returns one that was going too fast for the player to have aimed at anything.
    pub fn catch(&mut self, slot: Slot) -> Option<Slot> {
        let views: Vec<_> = self.tree.scroll_views(slot).filter(|_| !self.scrolling.inertia.is_empty()).collect();
        // One that stops short of a place to rest must still go there.
        self.scrolling.unsnapped.extend(views.iter().filter(|view| self.snaps(**view)).collect::<Vec<_>>());
        let stopped = views.into_iter().filter_map(|view| Some((view, self.scrolling.inertia.remove(&view)?)));
        stopped.filter(|(_, velocity)| velocity.length() > 5.0 * MIN_SPEED).map(|(view, _)| view).last()
    }

    /// Moves the views that were flung, are snapping or are springing back. Those that are `dragged` stay with their pointers.
    pub fn advance(&mut self, seconds: f32, dragged: &[Slot]) {
        self.coast(seconds);
        self.advance_snaps(seconds, dragged);
        self.spring_back(seconds, dragged);
    }

    fn coast(&mut self, seconds: f32) {
        let (mut moving, kept) = (std::mem::take(&mut self.scrolling.inertia), (-seconds / DECAY_TIME).exp());
        moving.retain(|view, velocity| {
            let still_to_go = *velocity * DECAY_TIME;
            // A virtual list has only the rows that are near, so it coasts until it is about to stop among those.
            let is_near = self.is_anchored(*view) || still_to_go.abs().cmple(self.page(*view) / 4.0).all();
            if self.snaps(*view) && is_near {
                self.snap(*view, still_to_go);
                return false;
            }
            // The whole of the decay, so that the distance does not depend on the frame rate.
            let has_moved = self.scroll_by(*view, still_to_go * (1.0 - kept));
            *velocity *= kept;
            if !has_moved && kept < 1.0 {
                self.bounce(*view, *velocity);
            }
            (has_moved || kept == 1.0) && velocity.length() > MIN_SPEED
        });
        self.scrolling.inertia = moving;
    }

    /// Takes one step toward showing what is to be revealed. Layout follows, and then the next step outward.
    /// Returns the element once it needs no more.
    pub fn reveal_step(&mut self) -> Option<Slot> {
        /// Views inside views can pull against each other.
        const MAX_STEPS: u8 = 16;
        let (slot, steps) =
            self.scrolling.to_reveal.take().filter(|(slot, _)| self.layout.is_shown(self.tree, *slot))?;
        let views: Vec<_> = self.tree.scroll_views(slot).filter(|view| self.tree.scrolls_with(slot, *view)).collect();
        let has_moved = views.into_iter().any(|view| {
            let (bounds, size) = (self.layout.bounds_in(self.tree, slot, Some(view)), self.layout.boxes()[view].size);
            let density = self.layout.density(self.tree, view) as f32;
            // Room for a focus ring.
            let margin = ((size - bounds.size()) / 2.0).clamp(Vec2::ZERO, Vec2::splat(8.0 * density));
            let (before, past) = (bounds.min() - margin, bounds.max() + margin - size);
            let by = before.min(past.max(Vec2::ZERO)).map(|by| if by.abs() >= 1.0 { by } else { 0.0 });
            self.scrolling.inertia.remove(&view);
            let resting = (by != Vec2::ZERO).then(|| self.resting_place_showing(view, slot)).flatten();
            match resting {
                Some(offset) => self.tree.scroll_offset(view) != self.scroll_to(view, offset),
                None => self.scroll_by(view, by / density),
            }
        });
        self.scrolling.to_reveal = (has_moved && steps < MAX_STEPS).then_some((slot, steps + 1));
        (!has_moved).then_some(slot)
    }

    /// For when there is no control further in `direction`, but there may be more to read.
    pub fn scroll_toward(&mut self, slot: Slot, direction: Vec2) {
        let views: Vec<_> = self.tree.scroll_views(slot).collect();
        views.into_iter().any(|view| self.step(view, Self::LINE * direction));
    }

    /// How far a page scrolls.
    pub fn page(&self, view: Slot) -> Vec2 {
        self.layout.boxes()[view].size * UIScroll::PAGE / self.layout.density(self.tree, view) as f32
    }
}
