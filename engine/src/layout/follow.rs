//! Where an element goes that follows a place in the world.

use glam::{Mat2, Vec2};
use hudlight_core::model::{FollowMode, UIFollow};

use super::{LayoutBox, LayoutPass, NodeStyle, StyleContext};
use crate::tree::{PlacementOverride, Slot};

/// What is out of sight waits here, so that it keeps its layout and its quads for when it comes back.
const PARKED: Vec2 = Vec2::splat(-4e6);

impl LayoutBox {
    pub fn is_parked(&self) -> bool {
        self.position.x < PARKED.x / 2.0
    }
}

impl LayoutPass<'_> {
    /// The corner of a box of `size`, and how it is turned to point.
    pub(super) fn over_world(
        &self,
        slot: Slot,
        follow: &UIFollow,
        (style, context): (&NodeStyle, &StyleContext),
        size: Vec2,
    ) -> (Vec2, Mat2) {
        // By whole pixels, so that its text and its box move as one.
        let at = |point: Vec2, offset: Vec2| point.round() + offset;
        let offset = Vec2::new(style.horizontal.start(0.0, size.x), style.vertical.start(0.0, size.y));
        let Some(PlacementOverride::Over { point, is_behind }) = self.tree.placement(slot) else {
            return (PARKED + offset, Mat2::IDENTITY);
        };
        let (safe, margin) = (self.safe_bounds(slot), context.pixels(follow.margin));
        let held = |point: Vec2, reach: Vec2| {
            let (room, way) = ((safe.size() / 2.0 - margin - reach).max(Vec2::ZERO), point - safe.center());
            safe.center() + way * (room / way.abs().max(Vec2::splat(1e-3))).min_element().min(1.0)
        };
        let is_in_sight = !is_behind && safe.contains(point);
        match follow.mode {
            FollowMode::Over if !is_behind => (at(point, offset), Mat2::IDENTITY),
            FollowMode::Held => {
                let centre = offset + size / 2.0;
                (at(held(point + centre, size / 2.0) - centre, offset), Mat2::IDENTITY)
            }
            FollowMode::Pointer if !is_in_sight => {
                let right = (point - safe.center()).normalize_or(Vec2::Y).perp();
                (at(held(point, Vec2::splat(size.length() / 2.0)), -size / 2.0), Mat2::from_cols(right, right.perp()))
            }
            _ => (PARKED + offset, Mat2::IDENTITY),
        }
    }
}
