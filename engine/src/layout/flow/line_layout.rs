//! Lays out a container that has many items one line at a time, so that an edit makes only the lines that it changes.
//!
//! That gives flexbox's and grid's answer as long as no item grows or shrinks to share the room with those in other lines.
//! Where one does, the container is laid out whole.

use glam::Vec2;
use hudlight_core::component::Change;
use hudlight_core::geometry::Rect;
use hudlight_core::model::{Alignment, Flow, Justify, UIContainer};

use super::grid::Columns;
use super::lines::{LineSummary, Members};
use super::{Item, MeasureRequest, Plan, Task};
use crate::layout::sum_tree::Summary;
use crate::layout::{LayoutPass, Length, StyleContext};
use crate::tree::{NodeFlags, Slot};
use crate::units;

#[derive(Clone, Copy, PartialEq)]
enum LineKind {
    /// One item of a vertical stack.
    Column,
    /// One item of a horizontal stack.
    Row,
    /// The items that fit across a horizontal stack that wraps.
    Wrap,
    Grid,
}

impl LineKind {
    /// The axis that lines follow one another along.
    fn axis(self) -> usize {
        usize::from(self != Self::Row)
    }
}

/// All that a line depends on besides its items.
#[derive(Clone, PartialEq)]
pub(super) struct LineRules {
    kind: LineKind,
    fields: UIContainer,
    context: StyleContext,
    /// The container's inner size across the lines' axis.
    room: f32,
    columns: Columns,
    /// Whether lines note their items' min-content and max-content widths, which takes shaping their labels.
    notes_widths: [bool; 2],
}

/// What the items of some lines ask of their container.
#[derive(Clone, Copy)]
pub(super) struct LineNeeds {
    /// The greatest min-content and max-content widths, if those are noted.
    widths: Vec2,
    tallest: f32,
    /// Whether an item takes its length from the container's.
    grows: bool,
    /// Whether an item gives way when there is too little room.
    shrinks: bool,
}

impl LineNeeds {
    pub const NONE: Self = Self { widths: Vec2::ZERO, tallest: 0.0, grows: false, shrinks: false };

    #[inline]
    pub fn max(&self, other: &Self) -> Self {
        Self {
            widths: self.widths.max(other.widths),
            tallest: if self.tallest > other.tallest { self.tallest } else { other.tallest },
            grows: self.grows | other.grows,
            shrinks: self.shrinks | other.shrinks,
        }
    }
}

/// The items of one line and their boxes, from the line's start.
pub(super) type Rects = Vec<(Slot, Rect)>;

impl LayoutPass<'_> {
    /// The size of the content, or `None` if the container must be laid out whole.
    pub(super) fn run_by_lines(&mut self, plan: &Plan, task: Task) -> Option<Vec2> {
        let kind = match (plan.fields.layout, plan.fields.wrap) {
            (Flow::VStack, false) => LineKind::Column,
            // Lines only run rightward.
            (Flow::HStack, false) if !self.layout.is_mirrored(self.tree, plan.slot, NodeFlags::MIRRORS) => {
                LineKind::Row
            }
            (Flow::HStack, true) => LineKind::Wrap,
            (Flow::Grid, _) => LineKind::Grid,
            _ => return None,
        };
        let (axis, room) = (kind.axis(), task.inner(plan.padding));
        let gap = if matches!(kind, LineKind::Column | LineKind::Row) { plan.gap } else { plan.line_gap };
        let length = |total: &LineSummary| (total.advance[axis] as f32 - gap).max(0.0);
        let scrolls = self.scrolls(plan.slot, axis);
        let is_rigid = |total: &LineSummary| {
            let (LineNeeds { grows, shrinks, tallest, .. }, length) = (total.needs, length(total));
            let fits = match (room[axis], kind) {
                (None, _) => !(shrinks && matches!(task, Task::Measure(MeasureRequest::MinHeightAt(_)))),
                (Some(room), LineKind::Wrap) => tallest <= room,
                (Some(room), _) if length > room => !shrinks || scrolls,
                (Some(room), _) => kind == LineKind::Grid || plan.fields.justify == Justify::Start || length == room,
            };
            fits && !grows
        };

        let Some(across) = room[1 - axis] else {
            // The size across is wanted, and does not depend on the one that the lines were made for.
            return match (kind, task) {
                (LineKind::Column, Task::Measure(request)) => {
                    let which = usize::from(request == MeasureRequest::MaxContentWidth);
                    Some(Vec2::new(units::widen(self.mend_lines(plan, Some(which))?.needs.widths[which]), 0.0))
                }
                (LineKind::Row, Task::Measure(MeasureRequest::MaxContentWidth | MeasureRequest::HeightAt(_))) => self
                    .mend_lines(plan, None)
                    .filter(is_rigid)
                    .map(|total| Vec2::new(length(&total), total.needs.tallest)),
                _ => None,
            };
        };

        let columns = if kind == LineKind::Grid { self.columns_for_lines(plan, task, across) } else { Columns::new() };
        let old = self.layout.lines.rules(plan.slot);
        let notes_widths = old.map(|old| old.notes_widths).unwrap_or_default();
        let (fields, context) = (plan.fields.clone(), plan.context);
        let rules = LineRules { kind, fields, context, room: across, columns, notes_widths };
        let (is_arranging, is_current) = (matches!(task, Task::Arrange(_)), old == Some(&rules));
        if !(is_current || is_arranging && self.layout.lines.has(plan.slot)) {
            // Nothing is kept of a size that is only being tried, or of lines that turn out not to be rigid.
            let total = Some(self.try_lines(plan, &rules)).filter(is_rigid)?;
            if !is_arranging {
                return Some(Vec2::new(across, length(&total)));
            }
        }
        Some(self.update_lines(plan, &rules)).filter(is_rigid).map(|total| Vec2::new(across, length(&total)))
    }

    /// Has a container's items placed without lines from now on.
    pub(super) fn drop_lines(&mut self, container: Slot) {
        if self.layout.lines.has(container) {
            self.layout.lines.remove_container(container);
            for slot in self.tree.links().followers(container) {
                self.layout.schedule.mark_follower(container, slot, Change::POSITION | Change::STRUCTURE);
            }
        }
    }

    /// Brings up to date the lines that a container has, at the size that they have. They note from now on the min-content
    /// or the max-content widths, by index.
    fn mend_lines(&mut self, plan: &Plan, noted_width: Option<usize>) -> Option<LineSummary> {
        let rules =
            self.layout.lines.rules(plan.slot).filter(|old| old.fields == plan.fields && old.context == plan.context);
        let mut rules = rules?.clone();
        if let Some(which) = noted_width {
            rules.notes_widths[which] = true;
        }
        Some(self.update_lines(plan, &rules))
    }

    /// Most grids have columns that every item fits in, and the lines know whether they do without a look at each item.
    fn columns_for_lines(&mut self, plan: &Plan, task: Task, room: f32) -> Columns {
        if let Some((columns, narrowest)) = plan.columns_without_content(room)
            && (narrowest.is_infinite()
                || self.mend_lines(plan, Some(0)).is_some_and(|total| total.needs.widths[0] <= narrowest))
        {
            return columns;
        }
        let items = self.items_of(plan.slot);
        self.columns(plan, &items, task, Some(room)).0
    }

    fn try_lines(&mut self, plan: &Plan, rules: &LineRules) -> LineSummary {
        let (mut total, mut rects) = (LineSummary::EMPTY, Rects::new());
        let mut next = self.next_item(plan.slot, plan.slot);
        while let Some(first) = next.filter(|_| !total.needs.grows) {
            total = total.then(&self.make_line(plan, rules, first, &mut rects));
            next = rects.last().and_then(|(last, _)| self.next_item(plan.slot, *last));
        }
        total
    }

    fn update_lines(&mut self, plan: &Plan, rules: &LineRules) -> LineSummary {
        let container = plan.slot;
        let mut waiting = if self.layout.lines.rules(container) == Some(rules) {
            self.layout.lines.take_waiting(container, rules.kind == LineKind::Wrap)
        } else {
            self.layout.lines.reset(container, rules.clone());
            self.next_item(container, container).into_iter().collect()
        };
        waiting.retain(|slot| self.tree.links()[*slot].container() == Some(container) && self.takes_room(*slot));
        // An item that comes or goes may push all those after it into other lines, which must happen only once.
        waiting.sort_unstable_by(|one, other| self.tree.links().compare(*one, *other));
        for slot in waiting {
            if self.layout.lines.line_of(slot).is_none() {
                self.make_lines_around(plan, rules, slot);
            }
        }
        self.layout.lines.refresh(container, &self.layout.boxes);
        self.layout.lines.total(container)
    }

    /// Makes lines from the one that `slot` belongs in, until the next starts as it did before.
    fn make_lines_around(&mut self, plan: &Plan, rules: &LineRules, slot: Slot) {
        let (container, mut next) = (plan.slot, Some(slot));
        let mut previous = self.previous_item(container, slot).and_then(|item| self.layout.lines.line_of(item));
        if matches!(rules.kind, LineKind::Wrap | LineKind::Grid)
            && let Some((before, members)) = previous.and_then(|line| self.layout.lines.remove_line(container, line))
        {
            (previous, next) = (before, members.first().copied());
        }
        let mut rects = Rects::new();
        while let Some(first) = next.filter(|first| self.layout.lines.line_of(*first).is_none()) {
            let summary = self.make_line(plan, rules, first, &mut rects);
            let members: Members = rects.iter().map(|(slot, _)| *slot).collect();
            next = members.last().and_then(|last| self.next_item(container, *last));
            previous = Some(self.layout.lines.insert_line(container, previous, members, summary));
            for &(slot, rect) in &rects {
                self.layout.spatial_index.remove(slot);
                self.set_rect_in_line(plan, slot, rect);
            }
        }
    }

    /// An item that only moves is moved here, since its new line tells everything else that needs to know.
    #[inline]
    fn set_rect_in_line(&mut self, plan: &Plan, slot: Slot, rect: Rect) {
        let (corner, old) = (rect.min() + plan.padding.near(), self.layout.cells[slot].rect);
        if old.size() != rect.size() || self.layout.is_mirrored(self.tree, slot, NodeFlags::MIRRORED) {
            return self.set_item_rect(plan, slot, rect.min(), rect.size());
        }
        self.layout.cells[slot].rect = Rect { x: corner.x, y: corner.y, ..old };
        self.layout.boxes[slot].position += corner - old.min();
    }

    /// Lays out the line that starts with `first`.
    #[inline]
    fn make_line(&mut self, plan: &Plan, rules: &LineRules, first: Slot, rects: &mut Rects) -> LineSummary {
        rects.clear();
        let (length, mut needs) = match rules.kind {
            LineKind::Column => self.column_line(plan, rules.room, first, rects),
            LineKind::Row => self.row_line(plan, rules.room, first, rects),
            LineKind::Wrap => self.wrapped_line(plan, rules.room, first, rects),
            LineKind::Grid => self.grid_line(plan, &rules.columns, first, rects),
        };
        for (which, request) in
            [MeasureRequest::MinContentWidth, MeasureRequest::MaxContentWidth].into_iter().enumerate()
        {
            for &(slot, _) in rects.iter().filter(|_| rules.notes_widths[which]) {
                let width = self.item_width(slot, &self.item_of(slot), None, Task::Measure(request));
                needs.widths[which] = needs.widths[which].max(width);
            }
        }
        let mut advance = [0.0; 2];
        advance[rules.kind.axis()] = length.into();
        LineSummary { advance, needs, ..LineSummary::EMPTY }
    }

    #[inline]
    fn column_line(&mut self, plan: &Plan, room: f32, slot: Slot, rects: &mut Rects) -> (f32, LineNeeds) {
        let item = self.item_of(slot);
        let align = alignment(plan, &item, Alignment::Stretch);
        let width = match item.axes[0].size {
            Length::Auto if align == Alignment::Stretch => item.limited(0, room),
            Length::Fraction(fraction) => item.limited(0, room * fraction),
            _ => self.item_width(slot, &item, Some(room), Task::Measure(MeasureRequest::MaxContentWidth)),
        };
        let height = self.item_height(slot, &item, None, width);
        rects.push((slot, snapped(Vec2::new(inset(align, room - width), 0.0), Vec2::new(width, height))));
        let shrinks = item.is_auto(1) && item.can_shrink;
        (height + plan.gap, LineNeeds { grows: grows(&item, 1), shrinks, ..LineNeeds::NONE })
    }

    fn row_line(&mut self, plan: &Plan, room: f32, slot: Slot, rects: &mut Rects) -> (f32, LineNeeds) {
        let item = self.item_of(slot);
        let width = self.item_width(slot, &item, None, Task::Measure(MeasureRequest::MaxContentWidth));
        let tallest = self.item_height(slot, &item, None, width);
        let height = if item.is_auto(1) { item.limited(1, self.fitted_height(slot, width, room)) } else { tallest };
        rects.push((slot, across_line(plan, &item, (0.0, Vec2::new(width, height)), room)));
        let grows = grows(&item, 0) || grows(&item, 1);
        (width + plan.gap, LineNeeds { tallest, grows, shrinks: item.is_auto(0), ..LineNeeds::NONE })
    }

    fn wrapped_line(&mut self, plan: &Plan, room: f32, first: Slot, rects: &mut Rects) -> (f32, LineNeeds) {
        let (mut needs, mut used, mut next) = (LineNeeds::NONE, -plan.gap, Some(first));
        while let Some(slot) = next {
            let item = self.item_of(slot);
            let width = match item.axes[0].size {
                Length::Fraction(fraction) => item.limited(0, room * fraction),
                _ => self.item_width(slot, &item, None, Task::Measure(MeasureRequest::MaxContentWidth)),
            };
            if used + plan.gap + width > room && slot != first {
                break;
            }
            used += plan.gap + width;
            let height = self.item_height(slot, &item, None, width);
            let (grows, shrinks) = (grows(&item, 1) || (item.is_auto(0) && width > room), self.can_shrink_height(slot));
            needs = needs.max(&LineNeeds { tallest: height, grows, shrinks, ..LineNeeds::NONE });
            rects.push((slot, Rect { x: 0.0, y: 0.0, w: width, h: height }));
            next = self.next_item(plan.slot, slot);
        }
        let (mut left, between) = justified(plan.fields.justify, (room - used).max(0.0), rects.len() as f32);
        for (slot, rect) in rects {
            let size = rect.size();
            *rect = across_line(plan, &self.item_of(*slot), (left, size), needs.tallest);
            left += size.x + plan.gap + between;
        }
        (needs.tallest + plan.line_gap, needs)
    }

    fn grid_line(&mut self, plan: &Plan, columns: &Columns, first: Slot, rects: &mut Rects) -> (f32, LineNeeds) {
        let row = std::iter::successors(Some(first), |slot| self.next_item(plan.slot, *slot));
        rects.extend(row.take(columns.len()).map(|slot| (slot, Rect::default())));
        let shrinks = plan.row_height().is_none() && rects.iter().any(|(slot, _)| self.can_shrink_height(*slot));
        let height = self.grid_row(plan, columns, f32::INFINITY, rects);
        // An item that spans cells reaches into other lines, or pushes its neighbours there.
        let grows = rects.iter().any(|(slot, _)| self.item_of(*slot).spans != [1; 2]);
        (height + plan.line_gap, LineNeeds { shrinks, grows, ..LineNeeds::NONE })
    }
}

fn grows(item: &Item, axis: usize) -> bool {
    item.fill > 0.0 || matches!(item.axes[axis].size, Length::Fraction(_))
}

fn alignment(plan: &Plan, item: &Item, default: Alignment) -> Alignment {
    [item.align, plan.fields.align].into_iter().find(|align| *align != Alignment::Auto).unwrap_or(default)
}

fn inset(align: Alignment, spare: f32) -> f32 {
    match align {
        Alignment::Center => spare / 2.0,
        Alignment::End => spare,
        _ => 0.0,
    }
}

/// The room before the first of `count` items, and what is added between each two.
fn justified(justify: Justify, spare: f32, count: f32) -> (f32, f32) {
    match justify {
        Justify::Start => (0.0, 0.0),
        Justify::Center => (spare / 2.0, 0.0),
        Justify::End => (spare, 0.0),
        Justify::SpaceBetween => (0.0, spare / (count - 1.0).max(1.0)),
        Justify::SpaceAround => (spare / count / 2.0, spare / count),
        Justify::SpaceEvenly => (spare / (count + 1.0), spare / (count + 1.0)),
    }
}

/// The box of an item of a horizontal stack, in a line that is `room` tall.
fn across_line(plan: &Plan, item: &Item, (left, mut size): (f32, Vec2), room: f32) -> Rect {
    let align = alignment(plan, item, Alignment::Center);
    if align == Alignment::Stretch && item.is_auto(1) {
        size.y = item.limited(1, room);
    }
    snapped(Vec2::new(left, inset(align, room - size.y)), size)
}

/// Edges are rounded, and not sizes, so that neighbours still meet.
#[inline]
pub(super) fn snapped(corner: Vec2, size: Vec2) -> Rect {
    Rect::between(corner.map(units::nearest), (corner + size).map(units::nearest))
}
