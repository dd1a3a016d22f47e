//! Which elements are in sight, and where in the view each of those is.
//!
//! Boxes are laid out relative to their containers. Only here are they taken to the view, from the outside in, and that stops
//! at any box whose overflow is outside the view or a clip. So moving or scrolling a box costs what can be seen of it.

use std::ops::ControlFlow;

use glam::{Affine2, Vec2};
use hudlight_core::component::Change;

use super::schedule::Status;
use super::{Bounds, Layout, LayoutBox};
use crate::stats::Stats;
use crate::tree::{Dirty, NodeFlags, Slot, SlotVec, Tree};

/// Where an element that is in sight is drawn.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct InSight {
    /// From the space that it snaps in, which is that of the nearest transformed box, to the view.
    pub space: Affine2,
    /// Its unsnapped corner in `space`.
    pub origin: Vec2,
    /// The part of the view in which its label and its followers can be seen.
    clip: Bounds,
    /// Pressed in, itself or with a box around it.
    pub is_darkened: bool,
    pub is_dimmed: bool,
    /// So that a change to this reaches its followers.
    is_disabled: bool,
}

impl InSight {
    /// What can be seen from inside the box, measured from its corner.
    pub fn visible_area(&self) -> Bounds {
        self.clip.transformed(&self.space.inverse()).translated(-self.origin)
    }

    #[inline]
    fn in_view(&self, own: Bounds) -> Bounds {
        own.translated(self.origin).transformed(&self.space)
    }
}

/// The elements in sight make a tree of their own, so that those which leave can be found whatever the hierarchy has become.
#[derive(Clone, Copy, Default)]
struct SightLinks {
    is_in_sight: bool,
    /// Whether painting may still hold quads for it.
    was_painted: bool,
    /// Whether it neither clips nor is transformed, so that a move changes nothing but its origin and its followers'.
    is_rigid: bool,
    /// From its container's origin to its own.
    corner: Vec2,
    container: Option<Slot>,
    first_follower: Option<Slot>,
    previous: Option<Slot>,
    next: Option<Slot>,
}

#[derive(Default)]
pub(super) struct Sight {
    places: SlotVec<InSight>,
    links: SlotVec<SightLinks>,
    /// `POSITION` is for a box that has changed, `LAYOUT` for one whose followers have moved in it, and `VISIBILITY` for one
    /// that may only have come into sight or left it.
    dirty: Dirty,
    /// What painting has yet to see. `ORDER` is for an element that has come into sight, left it, or changed its place in paint order.
    /// `POSITION` alone means that it has only another origin, and `LAYOUT` that more of its place may differ.
    pub paint_dirty: Dirty,
    /// Whether everything that is shown counts as in sight, as for a screen that is being preloaded.
    pub is_unlimited: bool,
    found: Vec<Slot>,
}

impl Sight {
    pub fn grow(&mut self, len: usize) {
        self.places.grow(len);
        self.links.grow(len);
    }

    /// As of the last update.
    #[inline]
    pub fn get(&self, slot: Slot) -> Option<&InSight> {
        self.links.get(slot).filter(|links| links.is_in_sight).map(|_| &self.places[slot])
    }

    #[inline]
    pub fn invalidate(&mut self, slot: Slot, container: Option<Slot>, change: Change) {
        // Such a container will look for its followers itself.
        let is_left_to =
            |outer: Slot| !self.links[outer].is_in_sight || self.dirty.peek(outer).contains(Change::LAYOUT);
        if self.links[slot].is_in_sight || !container.is_some_and(is_left_to) {
            self.dirty.mark(slot, change);
        }
    }

    /// For an element that looks different.
    #[inline]
    pub fn repaint(&mut self, slot: Slot) {
        let links = &mut self.links[slot];
        if std::mem::replace(&mut links.was_painted, links.is_in_sight) {
            self.paint_dirty.mark(slot, Change::PAINT);
        }
    }

    /// Takes an element out of sight, with all that is in its box.
    #[inline]
    pub fn remove(&mut self, slot: Slot) {
        if self.get(slot).is_some() {
            self.unlink(slot);
        }
    }

    fn unlink(&mut self, slot: Slot) {
        while let Some(follower) = self.links[slot].first_follower {
            self.unlink(follower);
        }
        let SightLinks { container, previous, next, was_painted, .. } = self.links[slot];
        match (previous, container) {
            (Some(previous), _) => self.links[previous].next = next,
            (None, Some(container)) => self.links[container].first_follower = next,
            (None, None) => {}
        }
        if let Some(next) = next {
            self.links[next].previous = previous;
        }
        self.links[slot] = SightLinks { was_painted, ..SightLinks::default() };
        self.paint_dirty.mark(slot, Change::ORDER);
    }

    #[inline]
    fn link(&mut self, slot: Slot, container: Option<Slot>) {
        let next = container.and_then(|container| self.links[container].first_follower.replace(slot));
        if let Some(next) = next {
            self.links[next].previous = Some(slot);
        }
        self.links[slot] =
            SightLinks { is_in_sight: true, was_painted: true, container, next, ..SightLinks::default() };
        self.paint_dirty.mark(slot, Change::ORDER);
    }

    /// For an entity that has gone. Returns whether painting may hold anything for it.
    #[inline]
    pub fn forget(&mut self, slot: Slot) -> bool {
        self.remove(slot);
        self.links.take(slot).was_painted | !self.paint_dirty.peek(slot).is_empty()
    }
}

impl Layout {
    /// Finds what is in sight of the boxes as they are. Returns whether any that may be has yet to have its contents laid out.
    pub(super) fn find_what_is_in_sight(&mut self, tree: &Tree, stats: &mut Stats) -> bool {
        profiling::scope!("sight");
        let mut pass = SightPass { layout: self, tree, stats, needs_layout: false };
        while let Some((slot, change)) = pass.layout.sight.dirty.pop() {
            let container = tree.links()[slot].container();
            let outer = container.map_or_else(|| Some(pass.whole_view(slot)), |it| pass.layout.sight.get(it).copied());
            if let Some(outer) = outer {
                pass.update(slot, (container, &outer), change);
            }
        }
        pass.needs_layout
    }
}

struct SightPass<'a> {
    layout: &'a mut Layout,
    tree: &'a Tree,
    stats: &'a mut Stats,
    needs_layout: bool,
}

impl SightPass<'_> {
    /// What is around an element that follows nothing: the view, or its surface.
    #[inline]
    fn whole_view(&self, slot: Slot) -> InSight {
        let view = self.layout.view_around(self.tree, slot);
        // Edges are smoothed over a pixel.
        let margin = if self.layout.sight.is_unlimited { 1e9 } else { 1.0 };
        InSight { clip: Bounds::of_size(view.size * view.dpr).expanded([margin; 2]), ..InSight::default() }
    }

    /// `None` if it is out of sight.
    #[inline]
    fn place(&self, slot: Slot, placed: &LayoutBox, corner: Vec2, outer: &InSight) -> Option<InSight> {
        if !(placed.is_visible && placed.is_placed) {
            return None;
        }
        let mut new = *outer;
        new.origin += corner;
        // Only the outermost of the boxes that are held down is pressed in.
        let is_pressed = placed.is_pressed() && !outer.is_darkened;
        if placed.is_transformed() || is_pressed {
            // A transformed box starts a space of its own, on a whole pixel of the one around it.
            new.space *= placed.transform_at(crate::units::snap(new.origin), is_pressed);
            new.origin = Vec2::ZERO;
            new.is_darkened |= is_pressed;
            if new.space.matrix2.determinant() == 0.0 && !self.layout.sight.is_unlimited {
                return None;
            }
        }
        if placed.escapes_clips {
            new.clip = self.whole_view(slot).clip;
        }
        if !new.in_view(placed.overflow).overlaps(new.clip) {
            return None;
        }
        let links = &self.tree.links()[slot];
        if links.is(NodeFlags::CLIPS) && !self.layout.sight.is_unlimited {
            new.clip =
                new.clip.intersection(new.in_view(Bounds::of_size(placed.size).expanded([1.0; 2])).expanded([1.0; 2]));
        }
        new.is_disabled = links.is(NodeFlags::DISABLED);
        new.is_dimmed = new.is_disabled && self.tree.is_dimmed(slot);
        Some(new)
    }

    fn update(&mut self, slot: Slot, (container, outer): (Option<Slot>, &InSight), change: Change) {
        let (placed, corner) = (&self.layout.boxes[slot], self.layout.corner_in(slot, container));
        let Some(new) = self.place(slot, placed, corner, outer) else {
            return self.layout.sight.remove(slot);
        };
        if self.layout.schedule.status(slot).contains(Status::DEFERRED) {
            self.needs_layout |= self.layout.schedule.require(self.tree, slot);
            return self.layout.sight.remove(slot);
        }
        let (links, overflow) = (&self.tree.links()[slot], placed.overflow);
        let is_rigid = !placed.is_transformed() && !placed.is_pressed() && !links.is(NodeFlags::CLIPS);
        let sight = &mut self.layout.sight;
        let old = sight.get(slot).copied();
        if old.is_none() {
            sight.link(slot, container);
        }
        let was_rigid = std::mem::replace(&mut sight.links[slot].is_rigid, is_rigid);
        sight.links[slot].corner = corner;
        let has_changed = old != Some(new);
        if has_changed || change.contains(Change::POSITION) {
            sight.places[slot] = new;
            sight.paint_dirty.mark(slot, Change::POSITION | Change::LAYOUT);
            self.stats.placed += 1;
        }
        if !(has_changed || change.contains(Change::LAYOUT)) || links.first_child.is_none() {
            return;
        }
        let is_whole = |place: &InSight| place.clip.contains(place.in_view(overflow));
        let has_slid = |old: InSight| InSight { origin: new.origin, ..old } == new && is_whole(&old) && is_whole(&new);
        if is_rigid && was_rigid && !change.contains(Change::LAYOUT) && old.is_some_and(has_slid) {
            self.move_followers(slot, new.origin);
        } else {
            self.update_followers(slot, &new);
        }
    }

    /// For a box that has only moved, and with all its overflow in sight before and after. None of its followers can have
    /// come or gone, so their boxes need not be read.
    fn move_followers(&mut self, container: Slot, origin: Vec2) {
        let mut next = self.layout.sight.links[container].first_follower;
        while let Some(slot) = next {
            let sight = &mut self.layout.sight;
            let links = sight.links[slot];
            next = links.next;
            if !links.is_rigid {
                let (outer, change) = (sight.places[container], sight.dirty.take(slot));
                self.update(slot, (Some(container), &outer), change);
                continue;
            }
            sight.places[slot].origin = origin + links.corner;
            sight.paint_dirty.mark(slot, Change::POSITION);
            self.stats.placed += 1;
            if links.first_follower.is_some() {
                self.move_followers(slot, origin + links.corner);
            }
        }
    }

    fn update_followers(&mut self, container: Slot, outer: &InSight) {
        let visit = |pass: &mut Self, slot| {
            let change = pass.layout.sight.dirty.take(slot);
            pass.update(slot, (Some(container), outer), change);
        };
        if !self.layout.schedule.is_indexed(container) {
            return self.tree.links().followers(container).for_each(|slot| visit(self, slot));
        }
        let mut next = self.layout.sight.links[container].first_follower;
        while let Some(slot) = next {
            next = self.layout.sight.links[slot].next;
            visit(self, slot);
        }
        let mut found = std::mem::take(&mut self.layout.sight.found);
        let _ = self.layout.search_followers(self.tree, (container, outer.visible_area()), &mut |slot| {
            found.extend(self.layout.sight.get(slot).is_none().then_some(slot));
            ControlFlow::Continue(())
        });
        // They were found from the last to the first, and quads are cheapest to add in paint order.
        while let Some(slot) = found.pop() {
            visit(self, slot);
        }
        self.layout.sight.found = found;
    }
}
