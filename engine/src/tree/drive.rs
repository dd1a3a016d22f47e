use glam::Vec2;

use super::{Slot, Traits, Tree};
use crate::Rect;
use crate::model::Change;

/// Where a widget or the world has put an element, in place of what its own fields say. Axis 0 runs across and 1 down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Drive {
    /// It spans this stretch of its parent's box, in fractions.
    Span { axis: usize, from: f32, to: f32 },
    /// It keeps its size, and is this share of the way across its parent's box.
    Slide { axis: usize, share: f32 },
    /// A scrollbar's thumb, which shows `length` of the content.
    Bar { axis: usize, share: f32, length: f32 },
    /// It has this box in its parent's, in device pixels.
    Exactly(Rect),
    /// A popup, next to these bounds in the view, in device pixels.
    Beside { bounds: Rect, is_tooltip: bool },
    /// It follows a place in the world, which is seen here, in device pixels. One that is behind the camera is far off
    /// the view, on the side that it lies to.
    Over { point: Vec2, is_behind: bool },
    /// What it would follow is not there.
    Lost,
}

impl Tree {
    pub fn drive(&self, slot: Slot) -> Option<Drive> {
        self.links[slot].is(Traits::DRIVEN).then(|| self.drives[&slot])
    }

    /// For a widget to place its part, unless that follows the world.
    pub fn drive_part(&mut self, part: Slot, drive: Option<Drive>) {
        if !self.links[part].has.contains(crate::model::Has::FOLLOW) {
            self.set_drive(part, drive);
        }
    }

    /// Undoes what a widget has done to it.
    pub fn release_part(&mut self, part: Slot) {
        self.drive_part(part, None);
        self.edit_costume(part, |costume| costume.is_hidden = false);
        self.stale_looks.mark(part, Change::WIDGET);
    }

    pub fn set_drive(&mut self, slot: Slot, drive: Option<Drive>) {
        let old = self.drive(slot);
        if super::replace(&mut self.drives, slot, drive) {
            self.links[slot].traits.set(Traits::DRIVEN, drive.is_some());
            self.dirty.mark(slot, if old.and(drive).is_some() { Change::POSITION } else { Change::LAYOUT });
        }
    }
}
