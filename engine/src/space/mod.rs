//! The game's world, as far as the UI knows it: where entities are, and what the camera sees.

mod screen_info;

use glam::{Affine3A, Mat4};
use hudlight_core::component::ComponentMask;
use hudlight_core::model::{Camera, ScreenScaling, Transform};
use hudlight_core::view::CameraView;

use crate::tree::{PlacementOverride, Slot, SlotVec, Tree};

pub use screen_info::{ScreenEvent, ScreenInfo, Subscription};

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
    scaling: ScreenScaling,
    /// The host's, in place of the scene's.
    view_projection: Option<Mat4>,
    /// `None` while it is stale.
    camera: Option<CameraView>,
    /// Whether what is tied to the world has yet to catch up with it.
    are_followers_dirty: bool,
    /// The camera and the figures' revision at the last draw list.
    drawn: (Option<CameraView>, u64),
    /// How far along the pointer's ray the game has something in the way.
    obstacle: Option<f32>,
    /// Used if the scene has none.
    default_camera: Camera,
    /// Whether the draw list's surfaces are out of date.
    have_surfaces_moved: bool,
    /// Kept between frames only for its memory.
    placements: Vec<(Slot, PlacementOverride)>,
}

impl Space {
    /// Works out again where the entities that have moved are, and those under them.
    #[inline]
    pub fn update(&mut self, tree: &mut Tree) {
        if tree.take_space_dirty() {
            self.update_poses(tree);
            self.camera = None;
            self.are_followers_dirty = true;
        }
    }

    fn update_poses(&mut self, tree: &mut Tree) {
        while let Some(top) = tree.pop_moved() {
            let mut next = Some(top);
            while let Some(slot) = next {
                next = tree.links().successor(slot, top, true);
                tree.note_posed(slot);
                if let Some(transform) = tree.get::<Transform>(slot) {
                    let outer = self.pose(tree, tree.links()[slot].parent);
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
            tree.links().ancestry(slot).find(|above| tree.links()[*above].mask.contains(ComponentMask::TRANSFORM));
        nearest.and_then(|slot| self.poses.get(slot)).copied().unwrap_or_default()
    }

    #[inline]
    pub fn scaling(&self) -> &ScreenScaling {
        &self.scaling
    }

    pub fn set_scaling(&mut self, tree: &mut Tree, scaling: ScreenScaling) {
        if self.scaling != scaling {
            self.scaling = scaling;
            tree.invalidate_space();
        }
    }

    /// The host's matrix from the world to clip space, which is used in place of the scene's camera.
    #[inline]
    pub fn view_projection(&self) -> Option<Mat4> {
        self.view_projection
    }

    #[inline]
    pub fn set_view_projection(&mut self, tree: &mut Tree, view_projection: Option<Mat4>) {
        if std::mem::replace(&mut self.view_projection, view_projection) != view_projection {
            tree.invalidate_space();
        }
    }

    /// The camera of a scene that has none.
    pub fn default_camera(&self) -> &Camera {
        &self.default_camera
    }

    pub fn set_default_camera(&mut self, tree: &mut Tree, camera: Camera) {
        self.default_camera = camera;
        tree.invalidate_space();
    }

    /// What the camera sees, unless anything has moved since that was [cached](Self::cache_camera).
    #[inline]
    pub fn camera(&self) -> Option<CameraView> {
        self.camera
    }

    #[inline]
    pub fn cache_camera(&mut self, camera: CameraView) {
        self.camera = Some(camera);
    }

    /// How far along the pointer's ray the game has something in the way.
    #[inline]
    pub fn obstacle(&self) -> Option<f32> {
        self.obstacle
    }

    /// Returns whether that is a change.
    pub fn set_obstacle(&mut self, distance: Option<f32>) -> bool {
        std::mem::replace(&mut self.obstacle, distance) != distance
    }

    /// Whether what is tied to the world has yet to catch up with it.
    #[inline]
    pub fn are_followers_dirty(&self) -> bool {
        self.are_followers_dirty
    }

    /// Records that what is tied to the world has caught up with it.
    #[inline]
    pub fn note_followed(&mut self) {
        self.are_followers_dirty = false;
    }

    /// Whether the draw list's surfaces are out of date.
    #[inline]
    pub fn have_surfaces_moved(&self) -> bool {
        self.have_surfaces_moved
    }

    #[inline]
    pub fn mark_surfaces_moved(&mut self) {
        self.have_surfaces_moved = true;
    }

    #[inline]
    pub fn take_surfaces_moved(&mut self) -> bool {
        std::mem::take(&mut self.have_surfaces_moved)
    }

    /// The camera and the figures' revision at the last draw list.
    #[inline]
    pub fn drawn(&self) -> (Option<CameraView>, u64) {
        self.drawn
    }

    /// Records that a draw list was made of the world as it is now.
    #[inline]
    pub fn note_drawn(&mut self, tree: &Tree) {
        self.drawn = (self.camera, tree.figure_revision());
    }

    /// An empty list, with the capacity of the one that was last [kept](Self::keep_placement_buffer).
    #[inline]
    pub fn take_placement_buffer(&mut self) -> Vec<(Slot, PlacementOverride)> {
        std::mem::take(&mut self.placements)
    }

    #[inline]
    pub fn keep_placement_buffer(&mut self, buffer: Vec<(Slot, PlacementOverride)>) {
        self.placements = buffer;
    }
}
