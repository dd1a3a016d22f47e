//! The pass that finds the camera, and moves what is tied to the world.

use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3};
use hudlight_core::component::Change;
use hudlight_core::geometry::Rect;
use hudlight_core::model::{Camera, Canvas, UIFollow, UISurface};
use hudlight_core::view::{CameraView, DesignFit, Framing};

use super::surfaces::to_world;
use crate::layout::Layout;
use crate::space::Space;
use crate::tree::{PlacementOverride, Slot, Tree};

/// What following the world may touch.
pub(crate) struct SpacePass<'a> {
    pub space: &'a mut Space,
    pub tree: &'a mut Tree,
    pub layout: &'a mut Layout,
}

impl SpacePass<'_> {
    /// Brings screens and poses up to date.
    pub fn update_poses(&mut self) {
        self.layout.resolve_screens(self.tree);
        self.space.update(self.tree);
    }

    pub fn game_area(&mut self) -> Rect {
        self.layout.resolve_screens(self.tree);
        let states =
            self.tree.screens().iter().map(|(slot, screen)| (self.layout.screens().state(Some(*slot)), screen));
        let showing = states.filter(|(state, _)| state.showing && state.surface.is_none());
        crate::layout::game_area(showing.map(|(_, screen)| screen), self.layout.view(), self.layout.scaling())
    }

    pub fn framing(&mut self) -> Framing {
        let (project, canvas) = (self.space.scaling(), self.tree.first_with::<Canvas>(|_| true));
        let fit = DesignFit::for_camera(project, canvas.map(|(_, canvas)| canvas));
        let design_aspect = project.design_width / project.design_height;
        Framing { view: *self.layout.view(), game_area: self.game_area(), fit, design_aspect }
    }

    pub fn camera_view(&mut self) -> CameraView {
        self.update_poses();
        let view = self.space.camera().unwrap_or_else(|| match self.space.view_projection() {
            Some(view_projection) => CameraView { view_projection, size: self.layout.view().size },
            None => {
                let framing = self.framing();
                match self.tree.first_with(|camera: &Camera| camera.enabled) {
                    Some((slot, camera)) => camera.view(self.space.pose(self.tree, slot).matrix, &framing),
                    None => self.space.default_camera().view(Affine3A::IDENTITY, &framing),
                }
            }
        });
        self.space.cache_camera(view);
        view
    }

    /// Moves what is tied to the world, if that or the camera has changed. What is `focused` may go out of sight.
    #[inline]
    pub fn run(&mut self, focused: Option<Slot>) {
        self.space.update(self.tree);
        if self.space.are_followers_dirty() {
            profiling::scope!("follow world");
            let camera = self.camera_view();
            self.space.note_followed();
            self.place_followers(&camera);
            self.place_surfaces(&camera);
            if focused.is_some_and(|slot| self.tree.is_tied_to_world(slot)) {
                self.tree.invalidate_input_scope();
            }
        }
    }

    fn place_surfaces(&mut self, camera: &CameraView) {
        let surfaces: Vec<_> = self.tree.with::<UISurface>().map(|(slot, _)| slot).collect();
        for slot in surfaces {
            let projection = to_world(self.tree, self.layout, self.space, slot).map(Mat4::from).map(|matrix| {
                Mat3::from_cols(camera.seen(matrix.x_axis), camera.seen(matrix.y_axis), camera.seen(matrix.w_axis))
            });
            self.layout.set_surface_projection(slot, projection);
            // What is on it has other bounds in the window now, with no layout to say so.
            self.tree.mark_subtree_access_dirty(slot, Change::POSITION);
            self.space.mark_surfaces_moved();
        }
    }

    fn place_followers(&mut self, camera: &CameraView) {
        /// In device pixels. It is off any view, and a pixel still counts there.
        const FAR_OFF: f32 = 1e6;
        let (dpr, mut placements) = (self.layout.view().dpr, self.space.take_placement_buffer());
        for (slot, follow) in self.tree.with::<UIFollow>() {
            let target =
                if follow.target.is_empty() { Some(slot) } else { self.tree.first((&follow.target).into(), |_| true) };
            let placement = target.and_then(|target| {
                let pose = Some(self.space.pose(self.tree, target)).filter(|pose| !pose.is_hidden)?;
                let place = Vec3::from(pose.matrix.translation) + Vec3::from(follow.offset);
                let (seen, centre) = (camera.seen(place.extend(1.0)), camera.size / 2.0);
                let (way, is_behind) = (seen.truncate() - centre * seen.z, seen.z <= 0.0);
                let way = if is_behind {
                    way.normalize_or(Vec2::Y) * FAR_OFF
                } else {
                    (way / seen.z * dpr).clamp_length_max(FAR_OFF)
                };
                way.is_finite().then(|| PlacementOverride::Over { point: (centre * dpr + way).round(), is_behind })
            });
            placements.push((slot, placement.unwrap_or(PlacementOverride::Lost)));
        }
        for (slot, placement) in placements.drain(..) {
            self.tree.set_placement(slot, Some(placement));
        }
        self.space.keep_placement_buffer(placements);
    }
}
