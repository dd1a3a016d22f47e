//! The layout pass: takes the tree's changes to the boxes that they are for, and visits those from the outside in.

use glam::Vec2;
use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::model::{SizeUnit, UINode};

use super::schedule::Status;
use super::{Bounds, LayoutBox, LayoutPass, StyleContext, label, ui_node_style};
use crate::tree::{Links, NodeFlags, Slot};

/// A box is indexed if finding its followers would mean going through more entities than this.
const MANY_FOLLOWERS: usize = 32;

/// What a visit did that the box's container must know.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Outcome {
    Unchanged,
    OverflowChanged,
    BoxChanged,
}

impl LayoutPass<'_> {
    pub(super) fn run(&mut self) {
        if !self.tree.layout_dirty().is_empty() {
            self.refile_moved();
            if self.tree.has_any(ComponentMask::CONTAINER) {
                self.reflow();
            }
            self.schedule_changes();
        }
        if self.layout.schedule.take(Slot::ROOT, Status::HAS_SCHEDULED_FOLLOWERS) {
            self.visit_queue(Slot::ROOT, false);
        }
    }

    /// Takes the elements that have a new place in the hierarchy out of their old containers' indices, and indexes the
    /// containers that have come to have many followers.
    fn refile_moved(&mut self) {
        let (links, mut last_counted, mut crowded) = (self.tree.links(), None, Vec::new());
        for (slot, _) in self.tree.layout_dirty().iter().filter(|(_, change)| change.contains(Change::STRUCTURE)) {
            self.layout.lines.remove(slot);
            self.layout.spatial_index.remove(slot);
            if let Some(container) = links[slot].element_above.filter(|above| !self.layout.schedule.is_indexed(*above))
                && last_counted.replace(container) != Some(container)
                && links.would_be_followers(container).nth(MANY_FOLLOWERS).is_some()
            {
                self.layout.schedule.set(container, Status::INDEXED);
                crowded.extend(links.followers(container));
            }
        }
        for slot in crowded {
            self.tree.mark_layout_dirty(slot, Change::STRUCTURE);
        }
    }

    fn schedule_changes(&mut self) {
        let (layout, mut has_shown_or_hidden) = (&mut *self.layout, false);
        layout.schedule.start_round();
        while let Some((slot, mut change)) = self.tree.pop_layout_dirty() {
            let links = &self.tree.links()[slot];
            let (container, is_item) = (links.container(), links.is(NodeFlags::ITEM));
            if !links.is_node {
                if layout.boxes[slot].is_visible || layout.boxes[slot].is_placed {
                    layout.forget(slot);
                    has_shown_or_hidden = true;
                }
                continue;
            }
            if change.intersects(Change::VISIBILITY | Change::STRUCTURE) {
                let is_visible = layout.is_visible(self.tree, slot);
                let has_switched = std::mem::replace(&mut layout.boxes[slot].is_visible, is_visible) != is_visible;
                // An item that was hidden has lost its place, even if it has been shown again since.
                change.set(
                    Change::POSITION,
                    change.contains(Change::POSITION) || (is_item && change.contains(Change::VISIBILITY)),
                );
                change.set(Change::VISIBILITY, has_switched);
                // What is new has no scroll views in it that were showing before.
                has_shown_or_hidden |=
                    (has_switched || change.contains(Change::STRUCTURE)) && layout.boxes[slot].is_placed;
            }
            if change.intersects(Change::ORDER | Change::VISIBILITY) {
                layout.sight.remove(slot);
                // One that is new is looked for once it has been placed.
                if layout.boxes[slot].is_placed {
                    layout.sight.invalidate(slot, container, Change::VISIBILITY);
                }
                layout.hit_revision += 1;
                self.tree.invalidate_input_scope();
            }
            if change.contains(Change::VISIBILITY) {
                self.tree.mark_subtree_access_dirty(slot, Change::LAYOUT);
            }
            self.tree.mark_access_dirty(slot, change - Change::STRUCTURE);
            if change.contains(Change::TEXT) {
                layout.schedule.invalidate_label(slot);
            }
            if !(change - Change::ORDER).is_empty() {
                layout.schedule.mark(self.tree, slot, change - Change::ORDER);
            }
        }
        if has_shown_or_hidden {
            layout.note_scroll_views_shown(self.tree);
        }
    }

    /// `may_defer` is for a follower of an indexed box.
    fn visit(&mut self, slot: Slot, container: Option<Slot>, may_defer: bool) -> Outcome {
        const COMES_OR_GOES: Change = Change::VISIBILITY.union(Change::STRUCTURE);
        let schedule = &mut self.layout.schedule;
        let may_defer = !schedule.take(slot, Status::REQUIRED) && may_defer && self.layout.sight.get(slot).is_none();
        let old = self.layout.boxes[slot];
        let mut change = schedule.take_change(slot, if old.is_visible { Change::all() } else { COMES_OR_GOES });
        let mut outcome = if change.intersects(COMES_OR_GOES) { Outcome::BoxChanged } else { Outcome::Unchanged };
        if !old.is_visible {
            return outcome;
        }
        change.set(Change::LAYOUT, change.intersects(Change::LAYOUT | Change::TEXT) || !old.is_placed);

        if change.intersects(Change::LAYOUT | Change::POSITION) {
            let new = self.place_box(slot, &mut change, container, may_defer);
            if new.size != old.size || !old.is_placed {
                self.layout.schedule.set(slot, Status::RESIZED);
                self.layout.note_size(slot, new.size);
            }
            let moves_followers = if new.scroll == old.scroll { Change::empty() } else { Change::LAYOUT };
            if new != old {
                outcome = Outcome::BoxChanged;
                self.layout.boxes[slot] = new;
                self.layout.sight.invalidate(slot, container, Change::POSITION | moves_followers);
            } else {
                // The view may have changed around it, or it may have been disabled.
                self.layout.sight.invalidate(slot, container, Change::VISIBILITY);
            }
        }

        let status = self.layout.schedule.status(slot);
        if status.intersects(Status::WORK_INSIDE | Status::DEFERRED)
            || change.intersects(Change::LAYOUT | Change::PAINT)
        {
            let looks_different = change.intersects(Change::LAYOUT | Change::PAINT);
            let has_work_inside = status.intersects(Status::UNFILLED | Status::DEFERRED)
                || (status.intersects(Status::WORK_INSIDE) && self.tree.links()[slot].first_child.is_some());
            let overflow = (may_defer && has_work_inside)
                .then(|| self.defer(slot, container))
                .flatten()
                .unwrap_or_else(|| self.lay_out_contents(slot, container, looks_different));
            let was_deferred = status.contains(Status::DEFERRED);
            if std::mem::replace(&mut self.layout.boxes[slot].overflow, overflow) != overflow || was_deferred {
                self.layout.sight.invalidate(slot, container, Change::VISIBILITY);
                outcome = if outcome == Outcome::Unchanged { Outcome::OverflowChanged } else { outcome };
            }
        }
        self.layout.hit_revision += u64::from(outcome == Outcome::BoxChanged);
        outcome
    }

    /// Adds `LAYOUT` to `change` if it sized the element.
    #[inline]
    fn place_box(&mut self, slot: Slot, change: &mut Change, container: Option<Slot>, may_defer: bool) -> LayoutBox {
        let (layout, tree) = (&mut *self.layout, &*self.tree);
        let (links, old) = (&tree.links()[slot], layout.boxes[slot]);
        let Some(node) = tree.node(slot) else { return old };
        let room = layout.room(tree, slot, container);
        let context = StyleContext { pressed: layout.is_pressed_in(slot, node), ..layout.context(tree, slot) };
        let (is_sliding, escapes_clips) = (layout.keyboard_offset != 0.0 && slides(links), tree.escapes_clips(slot));

        // A plain element's label is set as it is measured, unless that might have been left for later.
        let is_label_deferrable = may_defer && container.is_some() && node.w > 0.0 && node.h > 0.0;
        let mut new = if links.is_plain() && !is_label_deferrable && !layout.lines.has(slot) {
            let (style, mut size) = (ui_node_style(node, &context), old.size);
            if change.contains(Change::LAYOUT) {
                let (set, replaced) = (
                    [style.horizontal.set_size(room.x), style.vertical.set_size(room.y)],
                    layout.take_outdated_text(slot),
                );
                let shape = |breaking| {
                    self.shaper.shape((tree, slot, node), breaking, replaced.as_deref(), self.problems, self.stats)
                };
                size = match &style.label {
                    Some(style) => label::measure(style, &mut layout.labels[slot], set, room.x, shape),
                    None => set.map(|side| side.unwrap_or(0.0)).into(),
                };
                layout.schedule.take(slot, Status::UNFILLED);
                self.stats.measured += 1;
            }
            let position = Vec2::new(style.horizontal.start(room.x, size.x), style.vertical.start(room.y, size.y));
            old.moved_to(position, &style, size)
        } else {
            let new = self.place(slot, change, context, room);
            if change.contains(Change::LAYOUT) {
                self.layout.schedule.set(slot, Status::UNFILLED);
            }
            new
        };
        if is_sliding {
            new.position.y -= self.layout.keyboard_offset;
        }
        new.escapes_clips = escapes_clips;
        new
    }

    /// Leaves what is in a box for later, if it can be, and returns a bound on its overflow.
    fn defer(&mut self, slot: Slot, container: Option<Slot>) -> Option<Bounds> {
        let placed = &self.layout.boxes[slot];
        let own = Bounds::of_size(placed.size).translated(placed.position);
        // One that is about to be seen would only be estimated in vain.
        if container.is_none() && own.overlaps(Bounds::of_size(self.layout.room(self.tree, slot, None))) {
            return None;
        }
        let estimate = self.estimate(slot)?;
        self.layout.schedule.defer(slot, estimate.has_controls);
        Some(estimate.overflow(own.size()))
    }

    /// Returns the box's overflow.
    #[inline]
    fn lay_out_contents(&mut self, slot: Slot, container: Option<Slot>, mut looks_different: bool) -> Bounds {
        let (status, size) = (self.layout.schedule.status(slot), self.layout.boxes[slot].size);
        looks_different |= status.contains(Status::DEFERRED);
        self.layout.schedule.resume(slot);
        if self.layout.schedule.take(slot, Status::UNFILLED) {
            self.fill_box(slot, size);
            if self.layout.lines.has(slot) {
                self.layout.sight.invalidate(slot, container, Change::LAYOUT);
                self.layout.hit_revision += 1;
            }
        }
        if looks_different {
            self.layout.boxes[slot].ink = self.ink(slot, size, &self.layout.context(self.tree, slot));
            self.layout.sight.repaint(slot);
        }
        let links = &self.tree.links()[slot];
        if links.first_child.is_none()
            && !status.contains(Status::INDEXED)
            && !links.mask.contains(ComponentMask::SCROLL)
        {
            self.layout.schedule.take(slot, Status::WORK_INSIDE);
            return self.layout.boxes[slot].ink;
        }

        let (scrolls, clips) = (links.mask.contains(ComponentMask::SCROLL), links.is(NodeFlags::CLIPS));
        if self.layout.schedule.take(slot, Status::RESIZED) {
            self.pass_size_to_followers(slot);
        }
        self.layout.schedule.take(slot, Status::HAS_SCHEDULED_FOLLOWERS);
        let outcome = match status.contains(Status::INDEXED) {
            true => self.visit_queue(slot, scrolls),
            false => self.visit_followers(slot, scrolls),
        };
        if scrolls && (outcome == Outcome::BoxChanged || status.contains(Status::UNFILLED)) {
            self.layout.scrolls_dirty.mark(slot, Change::PAINT);
        }
        let (ink, inside) = (self.layout.boxes[slot].ink, self.layout.extent(self.tree, slot).overflow);
        // Endless overflow is that of a modal screen, which no clip holds.
        if clips && inside != Bounds::ENDLESS { ink } else { ink.union(inside) }
    }

    /// A resized box repositions what is in it, but measures again only what takes its size from it.
    fn pass_size_to_followers(&mut self, container: Slot) {
        let (layout, tree) = (&mut *self.layout, &*self.tree);
        let is_relative = |node: &UINode| {
            [node.w, node.h].iter().any(|&side| side > 0.0 && side <= 1.0)
                || node.wrap
                || node.size_units().contains(&Some(SizeUnit::Percent))
        };
        let squeezable =
            ComponentMask::CONTAINER | ComponentMask::SCROLL | ComponentMask::TEXT_STYLE | ComponentMask::HAS_VALUE;
        let is_mirrored = layout.is_mirrored(tree, container, NodeFlags::MIRRORS);
        let mut mark = |slot: Slot| {
            let links = &tree.links()[slot];
            // An item has been given its box already.
            if !links.is(NodeFlags::ITEM) {
                let is_sized_by_it = tree.node(slot).is_some_and(is_relative) || links.mask.intersects(squeezable);
                layout.schedule.mark_follower(
                    container,
                    slot,
                    if is_sized_by_it { Change::LAYOUT } else { Change::POSITION },
                );
            } else if links.is(NodeFlags::MIRRORED) && layout.is_right_to_left {
                layout.schedule.mark_follower(container, slot, Change::POSITION);
            }
        };
        if layout.lines.has(container) && !is_mirrored {
            layout.spatial_index.followers(container).for_each(&mut mark);
        } else {
            tree.links().followers(container).for_each(&mut mark);
        }
    }

    /// For a box with few followers. With `only_scrolled`, those that do not scroll count as unchanged.
    #[inline]
    fn visit_followers(&mut self, container: Slot, only_scrolled: bool) -> Outcome {
        let (mut outcome, mut slot) = (Outcome::Unchanged, container);
        while let Some(next) = self.tree.links().next_follower(container, slot) {
            slot = next;
            if self.layout.schedule.take(slot, Status::SCHEDULED) {
                let own = self.visit(slot, Some(container), false);
                if own > outcome && (!only_scrolled || self.layout.boxes[slot].is_scrolled) {
                    outcome = own;
                }
            }
        }
        outcome
    }

    /// Like [`visit_followers`](Self::visit_followers), for the root or an indexed box.
    fn visit_queue(&mut self, container: Slot, only_scrolled: bool) -> Outcome {
        let (mut outcome, mut queue) = (Outcome::Unchanged, Vec::new());
        let (outer, has_lines) = (Some(container).filter(|slot| *slot != Slot::ROOT), self.layout.lines.has(container));
        self.layout.schedule.swap_queue(container, &mut queue);
        for slot in queue.drain(..) {
            let links = &self.tree.links()[slot];
            let is_in_line = has_lines && links.is(NodeFlags::ITEM);
            if links.container() != outer || !self.layout.schedule.take(slot, Status::SCHEDULED) {
                continue;
            }
            let (own, layout) = (self.visit(slot, outer, true), &mut *self.layout);
            if own > outcome && (!only_scrolled || layout.boxes[slot].is_scrolled) {
                outcome = own;
            }
            match (own, outer) {
                (Outcome::Unchanged, _) => {}
                (_, None) => layout.unindexed.mark(slot, Change::POSITION),
                _ if is_in_line => layout.lines.touch(slot),
                _ => layout.spatial_index.update(container, slot, layout.boxes[slot].position),
            }
        }
        self.layout.schedule.swap_queue(container, &mut queue);
        if outer.is_some() {
            self.layout.refresh_indices(container);
        }
        outcome
    }
}

/// Whether it is placed against the view itself. The rest move with one that is, or go with the world or an anchor.
fn slides(links: &Links) -> bool {
    links.container().is_none()
        && !links.is(NodeFlags::POPUP | NodeFlags::ON_SURFACE)
        && !links.mask.intersects(ComponentMask::FOLLOW | ComponentMask::TOP_LAYER)
}
