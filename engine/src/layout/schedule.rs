//! The work that each box is waiting for.
//!
//! A change is kept on its box, and each box around that notes that there is work inside. Layout goes down from the root
//! along those notes. Where it stops, at a box that is hidden or far out of sight, the work stays until it is needed.

use hudlight_core::component::Change;
use rustc_hash::FxHashMap;

use crate::tree::{Dirty, Slot, SlotVec, Tree};

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub(super) struct Status: u16 {
        /// Its container is to visit it.
        const SCHEDULED = 1;
        const HAS_SCHEDULED_FOLLOWERS = 1 << 1;
        /// Its label has yet to be set, or its items to be placed, at its present size.
        const UNFILLED = 1 << 2;
        /// Its followers have yet to hear of its present size.
        const RESIZED = 1 << 3;
        /// It is placed, but what is in it is out of date, and its overflow is an estimate.
        const DEFERRED = 1 << 4;
        /// What is in it is needed, wherever it is.
        const REQUIRED = 1 << 5;
        /// Its label was shaped from a text that it no longer has.
        const OUTDATED_LABEL = 1 << 6;
        /// Nothing in it has changed since its overflow was last estimated.
        const ESTIMATED = 1 << 7;
        /// It has many followers, which are found through indices and never by going through them all.
        const INDEXED = 1 << 8;

        const WORK_INSIDE = Self::HAS_SCHEDULED_FOLLOWERS.bits() | Self::UNFILLED.bits() | Self::RESIZED.bits();
    }
}

#[derive(Clone, Copy, Default)]
struct Pending {
    change: Change,
    status: Status,
    /// The [`Schedule::round`] in which it and all the boxes around it were last scheduled.
    scheduled_in: u32,
}

#[derive(Default)]
pub(super) struct Schedule {
    pending: SlotVec<Pending>,
    /// The scheduled followers of the root and of each indexed box. Some may have gone since.
    queues: FxHashMap<Slot, Vec<Slot>>,
    root_queue: Vec<Slot>,
    /// Counts the batches of changes, so that the way out from many in one box is gone only once.
    round: u32,
    deferred_count: usize,
    /// The boxes that have been deferred, and those of them that hold a control.
    deferred: [Dirty; 2],
}

impl Schedule {
    pub fn grow(&mut self, len: usize) {
        self.pending.grow(len);
        self.pending[Slot::ROOT].status |= Status::INDEXED;
    }

    #[inline]
    pub fn status(&self, slot: Slot) -> Status {
        self.pending.get(slot).map(|pending| pending.status).unwrap_or_default()
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, status: Status) {
        self.pending[slot].status |= status;
    }

    /// Clears `status`, and returns whether any of it was set.
    #[inline]
    pub fn take(&mut self, slot: Slot, status: Status) -> bool {
        let own = &mut self.pending[slot].status;
        std::mem::replace(own, *own - status).intersects(status)
    }

    /// Takes the part of a box's change that is in `mask`.
    #[inline]
    pub fn take_change(&mut self, slot: Slot, mask: Change) -> Change {
        let own = &mut self.pending[slot].change;
        std::mem::replace(own, *own - mask) & mask
    }

    #[inline]
    pub fn is_indexed(&self, slot: Slot) -> bool {
        self.status(slot).contains(Status::INDEXED)
    }

    #[inline]
    pub fn invalidate_label(&mut self, slot: Slot) {
        self.set(slot, Status::OUTDATED_LABEL);
    }

    /// Must come before each batch of [marks](Self::mark).
    pub fn start_round(&mut self) {
        // A box that is new has 0.
        self.round = self.round.checked_add(1).unwrap_or(1);
    }

    /// For an edit to the element itself.
    #[inline]
    pub fn mark(&mut self, tree: &Tree, slot: Slot, change: Change) {
        if change.contains(Change::STRUCTURE) {
            // It may be in the queue of another container.
            self.take(slot, Status::SCHEDULED);
        }
        self.pending[slot].change |= change;
        let mut inner = slot;
        loop {
            let container = tree.links()[inner].container().unwrap_or(Slot::ROOT);
            self.pending[inner].status -= Status::ESTIMATED;
            self.pending[inner].scheduled_in = self.round;
            self.schedule(container, inner);
            if container == Slot::ROOT || self.pending[container].scheduled_in == self.round {
                return;
            }
            inner = container;
        }
    }

    /// For a change that a container makes to a follower as it is being laid out.
    #[inline]
    pub fn mark_follower(&mut self, container: Slot, slot: Slot, change: Change) {
        self.pending[slot].change |= change;
        self.schedule(container, slot);
    }

    #[inline]
    fn schedule(&mut self, container: Slot, slot: Slot) {
        self.set(container, Status::HAS_SCHEDULED_FOLLOWERS);
        if self.status(slot).contains(Status::SCHEDULED) {
            return;
        }
        self.set(slot, Status::SCHEDULED);
        if container == Slot::ROOT {
            self.root_queue.push(slot);
        } else if self.is_indexed(container) {
            let queue = self.queues.entry(container).or_default();
            // A hidden box may have followers come and go for ever.
            if queue.len() > 2 * self.pending.len() {
                queue.sort_unstable();
                queue.dedup();
            }
            queue.push(slot);
        }
    }

    /// Swaps the scheduled followers of an indexed box with `queue`.
    #[inline]
    pub fn swap_queue(&mut self, container: Slot, queue: &mut Vec<Slot>) {
        let own =
            if container == Slot::ROOT { &mut self.root_queue } else { self.queues.entry(container).or_default() };
        std::mem::swap(own, queue);
    }

    /// For an entity that has gone, or is no longer an element.
    #[inline]
    pub fn forget(&mut self, slot: Slot) {
        let status = self.pending.take(slot).status;
        self.deferred_count -= usize::from(status.contains(Status::DEFERRED));
        if status.contains(Status::INDEXED) {
            self.queues.remove(&slot);
        }
    }
}

/// Deferring.
impl Schedule {
    #[inline]
    pub fn has_deferred(&self) -> bool {
        self.deferred_count > 0
    }

    pub fn defer(&mut self, slot: Slot, has_controls: bool) {
        self.deferred_count += usize::from(!self.status(slot).contains(Status::DEFERRED));
        self.set(slot, Status::DEFERRED);
        for list in &mut self.deferred[..=usize::from(has_controls)] {
            list.mark(slot, Change::LAYOUT);
        }
    }

    #[inline]
    pub fn resume(&mut self, slot: Slot) {
        self.deferred_count -= usize::from(self.take(slot, Status::DEFERRED));
    }

    /// Has the next layout reach what is in `slot`. Returns false if the last one did.
    pub fn require(&mut self, tree: &Tree, slot: Slot) -> bool {
        let is_deferred = |outer| self.status(outer).contains(Status::DEFERRED);
        let is_waiting = self.has_deferred() && tree.links().outward(slot).any(is_deferred);
        if is_waiting {
            self.grow(tree.links().len());
            for outer in tree.links().outward(slot) {
                self.set(outer, Status::REQUIRED);
                self.schedule(tree.links()[outer].container().unwrap_or(Slot::ROOT), outer);
            }
        }
        is_waiting
    }

    /// [Requires](Self::require) every deferred box, or each that holds a control.
    pub fn require_deferred(&mut self, tree: &Tree, only_controls: bool) -> bool {
        let mut is_waiting = false;
        while let Some((slot, _)) = self.deferred[usize::from(only_controls)].pop() {
            is_waiting |= self.require(tree, slot);
        }
        is_waiting
    }
}
