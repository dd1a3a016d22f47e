//! Scene order and paint order.
//!
//! Siblings have rising ranks with gaps between them, so comparing two entities costs their depth, and inserting one seldom
//! changes another's.

use std::cmp::Ordering;

use hudlight_core::component::Change;
use smallvec::SmallVec;

use super::{Links, Slot, SlotVec, Tree};

/// An only child's rank, with as much room before it as after: a list that scrolls up adds rows at the front.
const MIDDLE_RANK: u32 = 1 << 31;
const RANK_GAP: u32 = 1 << 12;

/// Compares as its entities do in some order.
pub(crate) type OrderKey = SmallVec<[u32; 6]>;

impl SlotVec<Links> {
    pub fn scene_order(&self, slot: Slot) -> OrderKey {
        let mut key: OrderKey = self.ancestry(slot).map(|slot| self[slot].rank).collect();
        key.reverse();
        key
    }

    /// Compares two entities as their [`scene_order`](Self::scene_order)s would, without making those.
    pub fn compare(&self, mut one: Slot, mut other: Slot) -> Ordering {
        let by_depth = self[one].depth.cmp(&self[other].depth);
        while self[one].depth > self[other].depth {
            one = self[one].parent;
        }
        while self[other].depth > self[one].depth {
            other = self[other].parent;
        }
        while self[one].parent != self[other].parent {
            (one, other) = (self[one].parent, self[other].parent);
        }
        self[one].rank.cmp(&self[other].rank).then(by_depth)
    }
}

impl Tree {
    /// Its tier of the top layer if it is in that, and then from the view inward, each box's `z` and its scene order within
    /// the box around it.
    ///
    /// A 0 ends each box's part. It sorts below every rank, which puts what follows an element before the descendants
    /// that do not.
    pub fn paint_order(&self, slot: Slot) -> OrderKey {
        let (mut key, surface) = (OrderKey::new(), self.surface_of(slot));
        let mut next = Some(slot);
        while let Some(slot) = next {
            next = self.links[slot].container();
            key.extend(
                self.links.ancestry(slot).take_while(|&above| Some(above) != next).map(|slot| self.links[slot].rank),
            );
            key.push(sortable(self.nodes[slot].as_ref().map_or(0.0, |node| node.z)));
            key.extend(next.map(|_| 0));
        }
        key.reverse();
        self.raise_to_top_layer(slot, &mut key);
        if let Some(surface) = surface {
            key.insert_many(0, Self::order_of_surface(surface));
        }
        key
    }

    /// What the paint order of all that is on a surface starts with. It is below every `z`, since the view is in front.
    pub fn order_of_surface(surface: Slot) -> OrderKey {
        OrderKey::from_slice(&[0, surface.index() as u32])
    }

    /// Ranks an entity that has just been put among its siblings.
    #[inline]
    pub(super) fn assign_rank(&mut self, slot: Slot) {
        let Links { previous, next, .. } = self.links[slot];
        let rank = match [previous, next].map(|sibling| sibling.map(|sibling| self.links[sibling].rank)) {
            [None, None] => Some(MIDDLE_RANK),
            [Some(low), None] => low.checked_add(RANK_GAP),
            [None, Some(high)] => high.checked_sub(RANK_GAP).filter(|rank| *rank > 0),
            [Some(low), Some(high)] => Some(low.midpoint(high)).filter(|rank| *rank > low),
        };
        match rank {
            Some(rank) => self.links[slot].rank = rank,
            None => self.spread_ranks(slot),
        }
    }

    /// Makes room for `slot` as in Dietz and Sleator's order maintenance: the shortest run of siblings whose ranks span more
    /// than the square of its length is spread evenly. That changes a logarithmic number of ranks for each insertion.
    #[cold]
    fn spread_ranks(&mut self, slot: Slot) {
        let Links { parent, previous, next: mut after, .. } = self.links[slot];
        if let Some(low) = previous.map(|previous| self.links[previous].rank) {
            let mut count = 1_u32;
            while let Some(sibling) = after
                && self.links[sibling].rank - low <= (count + 1).saturating_pow(2)
            {
                (count, after) = (count + 1, self.links[sibling].next);
            }
            let has_room_at_end = (u32::MAX - low) / RANK_GAP > count;
            let gap = after.map(|after| (self.links[after].rank - low) / (count + 1));
            if let Some(gap) = gap.or(has_room_at_end.then_some(RANK_GAP)) {
                return self.set_ranks(slot, count, (low + gap, gap), slot);
            }
        }
        let count = self.links.children(parent).count() as u32;
        let gap = RANK_GAP.min(MIDDLE_RANK / count);
        self.set_ranks(
            self.links[parent].first_child.unwrap_or(slot),
            count,
            (MIDDLE_RANK - count / 2 * gap, gap),
            slot,
        );
    }

    /// Ranks `count` siblings from `first` on. `inserted` is among them, and has yet to inherit anything.
    fn set_ranks(&mut self, first: Slot, count: u32, (lowest, gap): (u32, u32), inserted: Slot) {
        let mut sibling = first;
        for index in 0..count {
            self.links[sibling].rank = lowest + index * gap;
            if sibling != inserted {
                self.mark_outermost(sibling, Change::ORDER);
                self.invalidate_part_order(sibling);
            }
            sibling = self.links[sibling].next.unwrap_or(sibling);
        }
    }
}

/// An integer that orders as `value` does.
pub(super) fn sortable(value: f32) -> u32 {
    // Adding zero makes -0 equal to 0.
    let bits = (value + 0.0).to_bits();
    if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }
}
