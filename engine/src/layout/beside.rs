//! Places a popup or a popover next to what it is anchored to, and keeps it in the safe area.

use glam::Vec2;
use hudlight_core::geometry::Rect;
use hudlight_core::model::Alignment;
use hudlight_core::widget::{Beside, Side};

use super::{LayoutPass, StyleContext};
use crate::tree::Slot;
use crate::units::truncate;

/// The axis that leads away from the anchor.
fn main_axis(side: Side) -> usize {
    usize::from(matches!(side, Side::Top | Side::Bottom))
}

impl LayoutPass<'_> {
    /// The room before the anchor's `bounds` and after them, on the main axis.
    fn room_beside(&self, slot: Slot, bounds: Rect, how: Beside, context: &StyleContext) -> [f32; 2] {
        let (safe, axis) = (self.safe_bounds(slot), main_axis(how.side));
        [bounds.min() - safe.min(), safe.max() - bounds.max()]
            .map(|room| (room[axis] - 2.0 * context.length(how.gap)).max(0.0))
    }

    /// Sets the sides of one that is stretched along its anchor.
    pub(super) fn stretch_beside(
        &self,
        slot: Slot,
        bounds: Rect,
        how: Beside,
        context: &StyleContext,
        size: &mut [Option<f32>; 2],
    ) {
        if how.align == Alignment::Stretch {
            let ([before, after], axis) = (self.room_beside(slot, bounds, how, context), main_axis(how.side));
            let scale = self.popup_scale(slot);
            size[axis] = size[axis].map(|depth| depth.min(before.max(after) / scale[axis]));
            size[1 - axis] = Some((bounds.size() / scale)[1 - axis]);
        }
    }

    /// The corner of a box of `size`.
    pub(super) fn beside(&self, slot: Slot, bounds: Rect, how: Beside, size: Vec2, context: &StyleContext) -> Vec2 {
        let ([before, after], axis) = (self.room_beside(slot, bounds, how, context), main_axis(how.side));
        let (gap, safe, is_mirrored) = (context.length(how.gap), self.safe_bounds(slot), self.layout.is_right_to_left);
        let prefers_before = matches!(how.side, Side::Top | Side::Left) != (axis == 0 && is_mirrored);
        let goes_before = if prefers_before { before >= size[axis].min(after) } else { after < size[axis].min(before) };
        let share = match how.align {
            Alignment::Start | Alignment::Stretch => 0.0,
            Alignment::Auto | Alignment::Center => 0.5,
            Alignment::End => 1.0,
        };
        let mut corner =
            bounds.min() + (bounds.size() - size) * if axis == 1 && is_mirrored { 1.0 - share } else { share };
        corner[axis] = if goes_before { (bounds.min() - gap - size)[axis] } else { bounds.max()[axis] + gap };
        corner.min(safe.max() - size).max(safe.min()).map(truncate)
    }
}
