//! The game's world, as far as the UI knows it: where entities are, and what the camera sees.

mod camera;
mod fit;
mod screen_info;

pub use camera::{CameraView, Framing, Ray};
pub use fit::{DesignFit, compute_effective_ortho_size, ui_layout_rect};
use glam::{Affine3A, Mat4};
pub use screen_info::{ScreenEvent, ScreenInfo, Subscription};

use crate::model::Has;
use crate::tree::{Slot, SlotVec, Tree};
use crate::{ScreenScaling, Transform};

#[derive(Default)]
pub(crate) struct Space {
    /// For the entities that have a `Transform`.
    matrices: SlotVec<Affine3A>,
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
}

impl Space {
    /// Works out again where the entities that have moved are, and those under them.
    #[inline]
    pub fn update(&mut self, tree: &mut Tree) {
        if !tree.moved.is_empty() || tree.space_changed {
            self.update_matrices(tree);
            (tree.space_changed, self.camera, self.is_unfollowed) = (false, None, true);
        }
    }

    fn update_matrices(&mut self, tree: &mut Tree) {
        while let Some((top, _)) = tree.moved.pop() {
            for slot in tree.links.subtree(top) {
                tree.moved.take(slot);
                tree.figure_revision += u64::from(tree.links[slot].has.intersects(Has::FIGURE));
                if let Some(transform) = tree.get::<Transform>(slot) {
                    let (outer, own) = (self.nearest(tree, tree.links[slot].parent), transform.matrix());
                    *self.matrices.reach(slot) = outer.map_or(own, |outer| *outer * own);
                }
            }
        }
    }

    #[inline]
    fn nearest(&self, tree: &Tree, slot: Slot) -> Option<&Affine3A> {
        self.matrices.get(tree.links.ancestry(slot).find(|above| tree.links[*above].has.contains(Has::TRANSFORM))?)
    }

    /// From an entity's space to the world. One with no `Transform` is where the nearest above it is.
    #[inline]
    pub fn matrix(&self, tree: &Tree, slot: Slot) -> Affine3A {
        self.nearest(tree, slot).copied().unwrap_or_default()
    }
}
