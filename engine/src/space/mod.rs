//! The game's world, as far as the UI knows it: where entities are, and what the camera sees.

mod screen_info;

use glam::{Affine3A, Mat4};
pub use screen_info::{ScreenEvent, ScreenInfo, Subscription};

use crate::tree::{Slot, SlotVec, Tree};
use crate::{CameraView, ScreenScaling, Transform};
use hudlight_core::component::ComponentMask;

#[derive(Clone, Copy, Default)]
pub(crate) struct Pose {
    /// To the world.
    pub matrix: Affine3A,
    pub is_hidden: bool,
}

#[derive(Default)]
pub(crate) struct Space {
    /// For the entities that have a `Transform`.
    poses: SlotVec<Pose>,
    pub scaling: ScreenScaling,
    /// The host's, in place of the scene's.
    pub view_projection: Option<Mat4>,
    /// `None` while it is stale.
    pub camera: Option<CameraView>,
    /// Whether what is tied to the world has yet to catch up with it.
    pub is_unfollowed: bool,
    /// The camera and the figures' revision at the last draw list.
    pub drawn: (Option<CameraView>, u64),
    /// How far along the pointer's ray the game has something in the way.
    pub obstacle: Option<f32>,
    /// Used if the scene has none.
    pub default_camera: crate::Camera,
    /// Whether the draw list's surfaces are out of date.
    pub have_surfaces_moved: bool,
    /// Kept between frames only for its memory.
    pub placements: Vec<(Slot, crate::tree::PlacementOverride)>,
}

impl Space {
    /// Works out again where the entities that have moved are, and those under them.
    #[inline]
    pub fn update(&mut self, tree: &mut Tree) {
        if !tree.moved.is_empty() || tree.space_changed {
            self.update_poses(tree);
            (tree.space_changed, self.camera, self.is_unfollowed) = (false, None, true);
        }
    }

    fn update_poses(&mut self, tree: &mut Tree) {
        while let Some((top, _)) = tree.moved.pop() {
            for slot in tree.links.subtree(top) {
                tree.moved.take(slot);
                tree.figure_revision += u64::from(tree.links[slot].mask.intersects(ComponentMask::FIGURE));
                if let Some(transform) = tree.get::<Transform>(slot) {
                    let outer = self.pose(tree, tree.links[slot].parent);
                    *self.poses.reach(slot) = Pose {
                        matrix: outer.matrix * transform.matrix(),
                        is_hidden: outer.is_hidden || !transform.visible,
                    };
                }
            }
        }
    }

    /// One with no `Transform` is where the nearest above it is.
    #[inline]
    pub fn pose(&self, tree: &Tree, slot: Slot) -> Pose {
        let nearest =
            tree.links.ancestry(slot).find(|above| tree.links[*above].mask.contains(ComponentMask::TRANSFORM));
        nearest.and_then(|slot| self.poses.get(slot)).copied().unwrap_or_default()
    }
}
