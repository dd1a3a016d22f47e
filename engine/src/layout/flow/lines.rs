//! The lines of containers that have many items.
//!
//! A line is one item of a stack, one row of a grid, or as many as fit across a container that wraps. An item's box is
//! measured from the start of its line, and where a line starts is a prefix sum. So when a line comes, goes or grows, the
//! items after it are not touched.

use std::ops::ControlFlow;

use glam::Vec2;
use smallvec::SmallVec;

use super::line_layout::{LineNeeds, LineRules};
use crate::layout::extent::Extent;
use crate::layout::sum_tree::{ItemId as LineId, SumTree, Summary};
use crate::layout::{Bounds, LayoutBox};
use crate::tree::{Slot, SlotVec, SparseSet};

/// Of one line, or of several in a row.
#[derive(Clone, Copy)]
pub(super) struct LineSummary {
    /// From the start of the first to the start of the line after the last.
    pub advance: [f64; 2],
    pub needs: LineNeeds,
    pub extent: Extent,
}

impl Summary for LineSummary {
    const EMPTY: Self = Self { advance: [0.0; 2], needs: LineNeeds::NONE, extent: Extent::EMPTY };

    #[inline]
    fn then(&self, next: &Self) -> Self {
        Self {
            advance: advanced(self.advance, next),
            needs: self.needs.max(&next.needs),
            extent: self.extent.then(&next.extent.translated(self.advance)),
        }
    }
}

#[inline]
fn advanced(start: [f64; 2], over: &LineSummary) -> [f64; 2] {
    [start[0] + over.advance[0], start[1] + over.advance[1]]
}

pub(super) type Members = SmallVec<[Slot; 2]>;

#[derive(Default)]
struct ContainerLines {
    /// What they were made by. `None` if all must be made again.
    rules: Option<LineRules>,
    tree: SumTree<Members, LineSummary>,
    /// Lines that have lost an item. They stay until the next layout, so that the others are where they were until then.
    broken: Vec<LineId>,
    /// Elements that may be items with no line.
    waiting: Vec<Slot>,
}

#[derive(Default)]
pub(in crate::layout) struct Lines {
    by_container: SparseSet<ContainerLines>,
    /// The container and the line of each item that is in one.
    homes: SlotVec<Option<(Slot, LineId)>>,
}

impl Lines {
    pub fn has(&self, container: Slot) -> bool {
        self.by_container.get(container).is_some()
    }

    /// Where an item's line starts in its container. It is zero for an element that is in none.
    #[inline]
    pub fn offset(&self, slot: Slot) -> Vec2 {
        let mut start = [0.0; 2];
        if let Some((lines, line)) =
            self.home(slot).and_then(|(container, line)| Some((self.by_container.get(container)?, line)))
        {
            lines.tree.before(line, |before| start = advanced(start, before));
        }
        Vec2::new(start[0] as f32, start[1] as f32)
    }

    #[inline]
    fn home(&self, slot: Slot) -> Option<(Slot, LineId)> {
        *self.homes.get(slot)?
    }

    /// Takes an element out of its line, if it is in one.
    #[inline]
    pub fn remove(&mut self, slot: Slot) {
        if let Some((container, line)) = self.homes.take(slot) {
            self.by_container.get_or_default(container).broken.push(line);
        }
    }

    /// For an item that has come, or that may take other room now.
    pub fn invalidate(&mut self, container: Slot, slot: Slot) {
        self.remove(slot);
        if let Some(lines) = self.by_container.get_mut(container).filter(|lines| lines.rules.is_some()) {
            lines.waiting.push(slot);
            // Making them all is then quicker than mending them. It also bounds what a hidden container collects.
            if lines.waiting.len() > 16 + lines.tree.len() / 3 {
                lines.rules = None;
            }
        }
    }

    /// For an item whose extent has changed.
    #[inline]
    pub fn touch(&mut self, slot: Slot) {
        if let Some((container, line)) = self.home(slot) {
            self.by_container.get_or_default(container).tree.touch(line);
        }
    }

    /// Must come between edits and queries.
    pub fn refresh(&mut self, container: Slot, boxes: &SlotVec<LayoutBox>) {
        if let Some(lines) = self.by_container.get_mut(container) {
            lines.tree.refresh(|members, line| line.extent = Extent::of_all(boxes, members.iter().copied()));
        }
    }

    pub fn extent(&self, container: Slot) -> Extent {
        self.total(container).extent
    }

    /// Visits the items that overlap `area`, from the last to the first.
    pub fn search(
        &self,
        container: Slot,
        (area, boxes): (Bounds, &SlotVec<LayoutBox>),
        visit: &mut dyn FnMut(Slot) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(lines) = self.by_container.get(container) else { return ControlFlow::Continue(()) };
        // Far down a long list, each step of summing the bounds rounds them by a share of their distance.
        let area = area.expanded(area.min.abs().min(area.max.abs()).min(Vec2::splat(1e9)) * 1e-6);
        let in_line = std::cell::Cell::new(area);
        let overlaps = |[x, y]: [f64; 2], lines: &LineSummary| {
            in_line.set(area.translated(-Vec2::new(x as f32, y as f32)));
            lines.extent.overflow.overlaps(in_line.get())
        };
        lines.tree.search(([0.0; 2], advanced), overlaps, |line, members| {
            let area = in_line.get();
            let is_in = |slot: &Slot| {
                self.home(*slot) == Some((container, line)) && Extent::of(&boxes[*slot]).overflow.overlaps(area)
            };
            members.iter().rev().copied().filter(is_in).try_for_each(&mut *visit)
        })
    }

    pub fn remove_container(&mut self, container: Slot) {
        if self.has(container) {
            self.clear(container);
            self.by_container.remove(container);
        }
    }
}

/// What making lines needs.
impl Lines {
    pub(super) fn total(&self, container: Slot) -> LineSummary {
        self.by_container.get(container).map_or(LineSummary::EMPTY, |lines| lines.tree.total())
    }

    /// What the lines were made by, if they can be mended.
    pub(super) fn rules(&self, container: Slot) -> Option<&LineRules> {
        self.by_container.get(container)?.rules.as_ref()
    }

    pub(super) fn line_of(&self, slot: Slot) -> Option<LineId> {
        self.home(slot).map(|(_, line)| line)
    }

    /// Removes every line, for others to be made by `rules`.
    pub(super) fn reset(&mut self, container: Slot, rules: LineRules) {
        self.clear(container);
        self.by_container.get_or_default(container).rules = Some(rules);
    }

    fn clear(&mut self, container: Slot) {
        let ContainerLines { tree, broken, waiting, .. } = self.by_container.get_or_default(container);
        for &slot in tree.items().flat_map(|(_, members)| members) {
            self.homes[slot].take_if(|(home, _)| *home == container);
        }
        tree.clear();
        broken.clear();
        waiting.clear();
    }

    /// Removes the broken lines, and returns the elements that may need a line. With `is_greedy`, where a line ends depends on
    /// the item after it.
    pub(super) fn take_waiting(&mut self, container: Slot, is_greedy: bool) -> Vec<Slot> {
        let lines = self.by_container.get_or_default(container);
        let (mut broken, mut waiting) = (std::mem::take(&mut lines.broken), std::mem::take(&mut lines.waiting));
        while let Some(line) = broken.pop() {
            let Some((previous, members)) = self.remove_line(container, line) else { continue };
            // With no item left in it, nothing else would have the line before made again.
            broken.extend(previous.filter(|_| is_greedy && members.is_empty()));
            waiting.extend(members);
        }
        waiting
    }

    /// Returns the line before it, and the items that were still in it. `None` if it has been removed already.
    pub(super) fn remove_line(&mut self, container: Slot, line: LineId) -> Option<(Option<LineId>, Members)> {
        let tree = &mut self.by_container.get_mut(container)?.tree;
        let previous = tree.get(line).map(|_| tree.previous(line))?;
        let mut members = tree.remove(line)?;
        members.retain(|slot| self.homes[*slot].take_if(|home| *home == (container, line)).is_some());
        Some((previous, members))
    }

    /// Its members leave any lines that they were in.
    pub(super) fn insert_line(
        &mut self,
        container: Slot,
        previous: Option<LineId>,
        members: Members,
        summary: LineSummary,
    ) -> LineId {
        for &slot in &members {
            if let Some(old) = self.line_of(slot) {
                self.remove_line(container, old);
            }
        }
        let tree = &mut self.by_container.get_or_default(container).tree;
        let line = tree.insert_after(previous, members, summary);
        for &slot in tree.get(line).into_iter().flatten() {
            *self.homes.reach(slot) = Some((container, line));
        }
        line
    }
}
