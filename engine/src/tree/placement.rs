//! Where widgets and the world have put elements, in place of what their own fields say.

use glam::Vec2;
use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::geometry::Rect;
use hudlight_core::widget::{Beside, PartPlacement, PartStyle};

use super::{NodeFlags, Slot, Tree};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PlacementOverride {
    /// A widget's part, row or free popup.
    Part(PartPlacement),
    /// A popup or a popover, next to these bounds in the view, in device pixels.
    Beside { bounds: Rect, how: Beside },
    /// It follows a place in the world, which is seen here, in device pixels. One that is behind the camera is far off
    /// the view, on the side that it lies to.
    Over { point: Vec2, is_behind: bool },
    /// What it would follow is not there.
    Lost,
}

/// A widget's arithmetic may have divided by zero, and no later stage checks for that.
fn is_usable(placement: &PartPlacement) -> bool {
    let numbers = match *placement {
        PartPlacement::Span { from, to, .. } => [from, to, 0.0, 0.0],
        PartPlacement::Slide { x, y } => [x.unwrap_or(0.0), y.unwrap_or(0.0), 0.0, 0.0],
        PartPlacement::Thumb { position, length, .. } => [position, length, 0.0, 0.0],
        PartPlacement::Exact(rect) => rect.into(),
        PartPlacement::At { corner, width } => [corner.x, corner.y, width.unwrap_or(0.0), 0.0],
        _ => [0.0; 4],
    };
    numbers.iter().all(|number| number.abs() <= 1e7)
}

impl Tree {
    /// One that slides with a state is given as far as it has got.
    pub fn placement(&self, slot: Slot) -> Option<PlacementOverride> {
        Some(match self.stored_placement(slot)? {
            PlacementOverride::Part(PartPlacement::SlideWith(state)) => {
                let share = self.style_override(slot).map_or(0.0, |style| style.share_in(state));
                PlacementOverride::Part(PartPlacement::Slide { x: Some(share), y: None })
            }
            other => other,
        })
    }

    pub(super) fn stored_placement(&self, slot: Slot) -> Option<PlacementOverride> {
        self.links[slot].is(NodeFlags::HAS_PLACEMENT).then(|| self.placements[&slot])
    }

    pub fn set_placement(&mut self, slot: Slot, placement: Option<PlacementOverride>) {
        let old = self.stored_placement(slot);
        if super::replace(&mut self.placements, slot, placement) {
            self.links[slot].flags.set(NodeFlags::HAS_PLACEMENT, placement.is_some());
            self.layout_dirty.mark(slot, if old.and(placement).is_some() { Change::POSITION } else { Change::LAYOUT });
        }
    }

    /// Applies what a widget does to its part. One that follows the world stays there, and so does a popup beside its
    /// owner unless it is given a box.
    pub fn style_part(&mut self, part: Slot, style: PartStyle) {
        let is_anchored = matches!(self.stored_placement(part), Some(PlacementOverride::Beside { .. }))
            && !matches!(style.placement, Some(PartPlacement::Exact(_)));
        if !is_anchored && !self.has(part, ComponentMask::FOLLOW) {
            self.set_placement(part, style.placement.filter(is_usable).map(PlacementOverride::Part));
        }
        let rotation = if style.rotation.is_finite() { style.rotation % 360.0 } else { 0.0 };
        let new = (style.is_hidden, rotation, style.scale.filter(|scale| scale.abs() <= 1e4));
        if self.style_override(part).map_or((false, 0.0, None), |old| (old.is_hidden, old.rotation, old.scale)) != new {
            self.edit_style_override(part, |it| (it.is_hidden, it.rotation, it.scale) = new);
        }
        if self.links[part].is(NodeFlags::HANDLE) != style.is_handle {
            self.links[part].flags.set(NodeFlags::HANDLE, style.is_handle);
            self.input_scope_revision += 1;
            for inner in self.links.subtree(part) {
                self.states_dirty.mark(inner, Change::WIDGET);
            }
        }
    }

    /// Undoes what a widget has done to it.
    pub fn release_part(&mut self, part: Slot) {
        self.style_part(part, PartStyle::default());
        self.states_dirty.mark(part, Change::WIDGET);
    }
}
