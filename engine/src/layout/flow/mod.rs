//! Containers. Each is laid out alone, over its items' answers, so a change goes only as deep and as high as it matters.

mod adapter;
mod grid;
mod line_layout;
mod lines;
mod spans;

use glam::Vec2;
use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::geometry::{Insets, Rect};
use hudlight_core::model::{Flow, UIContainer};

use super::content::{Item, MeasureRequest};
use super::{Align, LayoutPass, StyleContext};
use crate::tree::{NodeFlags, Slot};
use crate::units;

pub(super) use lines::Lines;

/// What is wanted of a container.
#[derive(Clone, Copy, PartialEq)]
enum Task {
    Measure(MeasureRequest),
    /// Place the items in a box of this size.
    Arrange(Vec2),
}

impl Task {
    /// The sides that are known, less `padding`.
    fn inner(self, padding: Insets) -> [Option<f32>; 2] {
        let known = match self {
            Self::Arrange(size) => size.to_array().map(Some),
            Self::Measure(request) => [request.width(), None],
        };
        [0, 1].map(|axis| known[axis].map(|side| (side - padding.sum()[axis]).max(0.0)))
    }
}

/// A container, with its lengths in device pixels.
struct Plan {
    slot: Slot,
    fields: UIContainer,
    context: StyleContext,
    padding: Insets,
    gap: f32,
    line_gap: f32,
    /// Empty unless it is laid out whole.
    items: Vec<Slot>,
}

impl LayoutPass<'_> {
    pub(super) fn measure_container(&mut self, slot: Slot, request: MeasureRequest) -> f32 {
        self.run_task(slot, Task::Measure(request))[usize::from(request.width().is_some())]
    }

    /// Places the items of `slot`, if it is a container.
    #[inline]
    pub(super) fn arrange(&mut self, slot: Slot, size: Vec2) {
        if self.tree.has(slot, ComponentMask::CONTAINER) {
            self.stats.arranged += 1;
            self.run_task(slot, Task::Arrange(size));
        } else if self.layout.schedule.is_indexed(slot) {
            self.drop_lines(slot);
        }
    }

    /// The height of a container whose items' heights do not depend on their widths, or else infinity. It takes no shaping,
    /// so the rows of a list can be stacked without being laid out.
    pub(super) fn height_at_any_width(&mut self, slot: Slot) -> f32 {
        let Some(plan) = self.plan(slot).filter(|_| !self.layout.schedule.is_indexed(slot)) else {
            return f32::INFINITY;
        };
        let layout = plan.fields.layout;
        if layout == Flow::Grid || (plan.fields.wrap && layout != Flow::Absolute) {
            return f32::INFINITY;
        }
        let (mut height, mut gap, mut next) = (0.0_f32, 0.0, self.next_item(slot, slot));
        while let Some(inner) = next {
            let item = self.item_of(inner);
            let own = match item.set_size(1, None) {
                Some(set) => set,
                None => match self.measure(inner, MeasureRequest::HeightAtAnyWidth) {
                    f32::INFINITY => return f32::INFINITY,
                    content => item.limited(1, content),
                },
            };
            height = if layout == Flow::VStack { height + gap + own } else { height.max(own + margins(&item)[1]) };
            (gap, next) = (plan.gap, self.next_item(slot, inner));
        }
        height + plan.padding.sum().y
    }

    fn plan(&self, slot: Slot) -> Option<Plan> {
        let (fields, context) = (self.tree.get::<UIContainer>(slot)?.clone(), self.layout.context(self.tree, slot));
        Some(Plan {
            slot,
            padding: fields.padding.map(|side| context.length(side)),
            gap: context.length(fields.gap),
            line_gap: context.length(fields.line_gap.unwrap_or(fields.gap)),
            items: Vec::new(),
            fields,
            context,
        })
    }

    #[inline]
    fn takes_room(&self, slot: Slot) -> bool {
        self.tree.links()[slot].is(NodeFlags::ITEM)
            && self.layout.cells.get(slot).is_some_and(|cell| cell.item.is_some())
    }

    fn items_of(&self, container: Slot) -> Vec<Slot> {
        self.tree.links().followers(container).filter(|slot| self.takes_room(*slot)).collect()
    }

    /// The item after `slot`, or after `container` itself, the first.
    #[inline]
    fn next_item(&self, container: Slot, mut slot: Slot) -> Option<Slot> {
        loop {
            slot = self.tree.links().next_follower(container, slot)?;
            if self.takes_room(slot) {
                return Some(slot);
            }
        }
    }

    fn previous_item(&self, container: Slot, slot: Slot) -> Option<Slot> {
        let previous = |slot: &Slot| self.tree.links().previous_follower(container, *slot);
        std::iter::successors(previous(&slot), previous).find(|slot| self.takes_room(*slot))
    }

    /// Returns the size of the content, with the padding.
    fn run_task(&mut self, slot: Slot, task: Task) -> Vec2 {
        let Some(mut plan) = self.plan(slot) else { return Vec2::ZERO };
        if self.layout.schedule.is_indexed(slot) {
            if let Some(content) = self.run_by_lines(&plan, task) {
                return content + plan.padding.sum();
            }
            if matches!(task, Task::Arrange(_)) {
                self.drop_lines(slot);
            }
        }
        plan.items = self.items_of(slot);
        let content = match plan.fields.layout {
            Flow::Absolute => self.anchor_items(&plan, task),
            Flow::VStack | Flow::HStack => self.stack(&plan, task),
            Flow::Grid => self.grid(&plan, task),
        };
        content + plan.padding.sum()
    }

    fn anchor_items(&mut self, plan: &Plan, task: Task) -> Vec2 {
        let (room, mut extent) = (task.inner(plan.padding), Vec2::ZERO);
        for &slot in &plan.items {
            let item = self.item_of(slot);
            let margins = margins(&item);
            let width = self.item_width(
                slot,
                &item,
                room[0].map(|room| if item.is_auto(0) { room - margins[0] } else { room }),
                task,
            );
            let height = room[0].map_or(0.0, |_| self.item_height(slot, &item, room[1], width));
            let size = Vec2::new(width, height);
            extent = extent.max(size + Vec2::from(margins));
            if let [Some(across), Some(down)] = room {
                let corner = Vec2::new(item.axes[0].start(across, width), item.axes[1].start(down, height));
                self.set_item_rect(plan, slot, corner, size);
            }
        }
        extent
    }

    #[inline]
    fn item_of(&self, slot: Slot) -> Item {
        self.layout.cells[slot].item.expect("a plan lists only items that take room")
    }

    /// What is set, or else what its content takes in `room`, or with none, what the task asks for.
    #[inline]
    fn item_width(&mut self, slot: Slot, item: &Item, room: Option<f32>, task: Task) -> f32 {
        item.set_size(0, room).unwrap_or_else(|| {
            let content = match room {
                Some(room) => self.fitted_width(slot, room),
                None if task == Task::Measure(MeasureRequest::MinContentWidth) => {
                    self.measure(slot, MeasureRequest::MinContentWidth)
                }
                None => self.measure(slot, MeasureRequest::MaxContentWidth),
            };
            item.limited(0, content)
        })
    }

    #[inline]
    fn item_height(&mut self, slot: Slot, item: &Item, room: Option<f32>, width: f32) -> f32 {
        item.set_size(1, room).unwrap_or_else(|| item.limited(1, self.measure(slot, MeasureRequest::HeightAt(width))))
    }

    /// `corner` is from inside the padding.
    #[inline]
    fn set_item_rect(&mut self, plan: &Plan, slot: Slot, corner: Vec2, size: Vec2) {
        let corner = corner + plan.padding.near();
        let rect = Rect { x: corner.x, y: corner.y, w: size.x, h: size.y };
        if std::mem::replace(&mut self.layout.cells[slot].rect, rect) != rect {
            self.layout.schedule.mark_follower(plan.slot, slot, Change::POSITION);
        }
    }
}

/// How far an anchored item keeps from the edges that it is anchored to.
fn margins(item: &Item) -> [f32; 2] {
    item.axes.map(|axis| if axis.edge == Align::Center { 0.0 } else { units::truncate(axis.offset) })
}
