//! The camera, the fit, and the elements that follow the world.

use glam::{Affine3A, Mat4, Vec2, Vec3};
use legion::Entity;

use super::{Target, Ui};
use crate::model::{Component, Has};
use crate::tree::{Drive, Slot};
use crate::{
    Camera, CameraView, Canvas, DesignFit, DisplaySettings, Framing, ScreenScaling, Shape2D, Sprite, Transform,
};

impl Ui {
    /// The loaded scene's `display`, if it has one.
    pub fn display_settings(&self) -> Option<DisplaySettings> {
        let mut settings = self.header.display.clone()?;
        settings.repair(&mut drop);
        Some(settings)
    }

    /// The project's fit. A scene's `display` sets it as the scene loads.
    pub fn screen_scaling(&self) -> &ScreenScaling {
        &self.space.scaling
    }

    /// Changes the project's fit, until another scene is loaded. It is not saved.
    pub fn set_screen_scaling(&mut self, mut scaling: ScreenScaling) {
        scaling.repair(&mut |fault| self.problems.error(None, fault));
        self.tree.space_changed |= self.space.scaling != scaling;
        self.space.scaling = scaling;
    }

    /// The first in scene order.
    pub fn canvas(&self) -> Option<&Canvas> {
        self.tree.first_with(|_| true).map(|(_, canvas)| canvas)
    }

    /// The first in scene order that is enabled.
    pub fn camera(&self) -> Option<(Entity, &Camera)> {
        let (slot, camera) = self.tree.first_with(|camera: &Camera| camera.enabled)?;
        Some((self.tree.entities[slot]?, camera))
    }

    /// What a camera is fitted to now.
    pub fn framing(&mut self) -> Framing {
        let project = &self.space.scaling;
        let (fit, design_aspect) =
            (DesignFit::for_camera(project, self.canvas()), project.design_width / project.design_height);
        Framing { view: self.layout.view, game_area: self.game_area(), fit, design_aspect }
    }

    /// Has the UI see the world through the game's own camera, given as its matrix from the world to clip space. With
    /// `None`, it goes back to the scene's.
    pub fn set_view_projection(&mut self, view_projection: Option<Mat4>) {
        self.tree.space_changed |=
            std::mem::replace(&mut self.space.view_projection, view_projection) != view_projection;
    }

    /// What is seen of the world: through the game's matrix, or the scene's [camera](Self::camera), or else a new one
    /// at the origin.
    pub fn camera_view(&mut self) -> CameraView {
        self.layout.resolve_screens(&mut self.tree);
        self.space.update(&mut self.tree);
        let view = self.space.camera.unwrap_or_else(|| match self.space.view_projection {
            Some(view_projection) => CameraView { view_projection, size: self.layout.view.size },
            None => {
                let framing = self.framing();
                match self.tree.first_with(|camera: &Camera| camera.enabled) {
                    Some((slot, camera)) => camera.view(self.space.pose(&self.tree, slot).matrix, &framing),
                    None => self.display_settings().unwrap_or_default().new_camera().view(Affine3A::IDENTITY, &framing),
                }
            }
        });
        *self.space.camera.insert(view)
    }

    /// [`CameraView::world_to_screen`], for the [view](Self::camera_view) as it is now.
    pub fn world_to_screen(&mut self, point: impl Into<Vec3>) -> Option<Vec2> {
        self.camera_view().world_to_screen(point)
    }

    /// [`CameraView::screen_to_world`], for the [view](Self::camera_view) as it is now.
    pub fn screen_to_world(&mut self, position: impl Into<Vec2>, z: f32) -> Option<Vec3> {
        self.camera_view().screen_to_world(position, z)
    }

    /// From the space of `target`, or of the first with that name, to the world. One that has no
    /// [`Transform`](crate::Transform) is where the nearest above it is.
    pub fn world_matrix<'a>(&mut self, target: impl Into<Target<'a>>) -> Option<Affine3A> {
        self.space.update(&mut self.tree);
        Some(self.space.pose(&self.tree, self.first(target.into(), |_| true)?).matrix)
    }

    /// What [`show`](Self::show) and [`hide`](Self::hide) do in the world. An element's own `Transform` is left alone.
    pub(super) fn set_visible_in_world(&mut self, slot: Slot, is_visible: bool) -> bool {
        let links = self.tree.links[slot];
        let has_transform = links.has.contains(Has::TRANSFORM) && (!links.is_node || links.has.intersects(Has::FIGURE));
        if has_transform {
            self.change(slot, |it: &mut Transform| it.visible = is_visible);
        }
        if links.has.contains(Has::SPRITE) && (is_visible || !has_transform) {
            self.change(slot, |it: &mut Sprite| it.visible = is_visible);
        }
        if links.has.contains(Has::SHAPE) && (is_visible || !has_transform) {
            self.change(slot, |it: &mut Shape2D| it.visible = is_visible);
        }
        has_transform || links.has.intersects(Has::FIGURE)
    }

    /// Moves what is tied to the world, if that or the camera has changed.
    #[inline]
    pub(super) fn follow_world(&mut self) {
        self.space.update(&mut self.tree);
        if self.space.is_unfollowed {
            let camera = self.camera_view();
            self.space.is_unfollowed = false;
            self.place_followers(&camera);
            self.place_surfaces(&camera);
            self.note_surfaces_moved();
            // What has focus may have gone out of sight.
            let focused = self.interaction.focus.current.filter(|slot| self.tree.is_tied_to_world(*slot));
            self.tree.reach_revision += u64::from(focused.is_some());
        }
    }

    fn place_followers(&mut self, camera: &CameraView) {
        /// In device pixels. It is off any view, and a pixel still counts there.
        const FAR_OFF: f32 = 1e6;
        let (follows, dpr) = (std::mem::take(&mut self.tree.extras.follow), self.layout.view.dpr);
        for (&slot, follow) in &follows {
            let target =
                if follow.target.is_empty() { Some(slot) } else { self.first((&follow.target).into(), |_| true) };
            let drive = target.and_then(|target| {
                let pose = Some(self.space.pose(&self.tree, target)).filter(|pose| !pose.is_hidden)?;
                let place = Vec3::from(pose.matrix.translation) + Vec3::from(follow.offset);
                let (seen, centre) = (camera.seen(place.extend(1.0)), camera.size / 2.0);
                let (way, is_behind) = (seen.truncate() - centre * seen.z, seen.z <= 0.0);
                let way = if is_behind {
                    way.normalize_or(Vec2::Y) * FAR_OFF
                } else {
                    (way / seen.z * dpr).clamp_length_max(FAR_OFF)
                };
                way.is_finite().then(|| Drive::Over { point: (centre * dpr + way).round(), is_behind })
            });
            self.tree.set_drive(slot, Some(drive.unwrap_or(Drive::Lost)));
        }
        self.tree.extras.follow = follows;
    }
}
