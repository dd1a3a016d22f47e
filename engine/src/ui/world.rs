//! The game's world: the camera, surfaces that stand in it, and the sprites and shapes of the 2D route.

use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec2, Vec3};
use hudlight_core::UiError;
use hudlight_core::component::{AnyComponent, ComponentMask};
use hudlight_core::model::{Camera, Canvas, DisplaySettings, ScreenScaling, Shape2D, Sprite, Transform};
use hudlight_core::view::{CameraView, Framing, Ray};
use hudlight_draw_list::Pixels;
use legion::Entity;

use super::Ui;
use crate::document::Document;
use crate::tree::{Slot, Target};
use crate::world::{Figure, SpriteImage, SurfaceHit, current_frames};

impl Ui {
    /// The loaded scene's `display`, if it has one.
    pub fn display_settings(&self) -> Option<DisplaySettings> {
        let mut settings = self.header.display.clone()?;
        settings.repair(&mut drop);
        Some(settings)
    }

    /// How the design resolution is fitted to the view. A scene's `display` sets it as the scene loads.
    pub fn screen_scaling(&self) -> &ScreenScaling {
        self.document.space.scaling()
    }

    /// Changes how the design resolution is fitted to the view, until another scene is loaded. It is not saved.
    pub fn set_screen_scaling(&mut self, mut scaling: ScreenScaling) {
        scaling.repair(&mut |fault| self.document.problems.error(None, fault));
        self.document.space.set_scaling(&mut self.document.tree, scaling);
    }

    /// The scene's [`Canvas`]. Of several, the first in scene order.
    pub fn canvas(&self) -> Option<&Canvas> {
        self.document.tree.first_with(|_| true).map(|(_, canvas)| canvas)
    }

    /// The scene's [`Camera`] and its entity: the first in scene order that is enabled.
    pub fn camera(&self) -> Option<(Entity, &Camera)> {
        let (slot, camera) = self.document.tree.first_with(|camera: &Camera| camera.enabled)?;
        Some((self.document.tree.entity(slot)?, camera))
    }

    /// The view, game area and design resolution that a camera is fitted to now.
    pub fn framing(&mut self) -> Framing {
        self.document.space_pass().framing()
    }

    /// Has the UI see the world through the game's own camera, given as its matrix from the world to clip space. With
    /// `None`, it goes back to the scene's.
    pub fn set_view_projection(&mut self, view_projection: Option<Mat4>) {
        self.document.space.set_view_projection(&mut self.document.tree, view_projection);
    }

    /// What is seen of the world: through the game's matrix, or the scene's [camera](Self::camera), or else a new one
    /// at the origin.
    pub fn camera_view(&mut self) -> CameraView {
        self.document.space_pass().camera_view()
    }

    /// Where a point in the world is in the view, in CSS px. It is [`CameraView::world_to_screen`] for the current
    /// [camera view](Self::camera_view).
    pub fn world_to_screen(&mut self, point: impl Into<Vec3>) -> Option<Vec2> {
        self.camera_view().world_to_screen(point)
    }

    /// The point in the world, on the plane at `z`, that is under `position` in the view. It is
    /// [`CameraView::screen_to_world`] for the current [camera view](Self::camera_view).
    pub fn screen_to_world(&mut self, position: impl Into<Vec2>, z: f32) -> Option<Vec3> {
        self.camera_view().screen_to_world(position, z)
    }

    /// The transform to the world from the space of `target`, or of the first with that name. An entity with no
    /// [`Transform`] is where the nearest above it is.
    pub fn world_matrix<'a>(&mut self, target: impl Into<Target<'a>>) -> Option<Affine3A> {
        self.document.space.update(&mut self.document.tree);
        Some(self.document.space.pose(&self.document.tree, self.document.tree.first(target.into(), |_| true)?).matrix)
    }

    /// What [`show`](Self::show) and [`hide`](Self::hide) do in the world. An element's own `Transform` is left alone.
    pub(super) fn set_visible_in_world(&mut self, slot: Slot, is_visible: bool) -> bool {
        let links = self.document.tree.links()[slot];
        let has_transform = links.mask.contains(ComponentMask::TRANSFORM)
            && (!links.is_node || links.mask.intersects(ComponentMask::FIGURE));
        if has_transform {
            self.modify_slot(slot, |it: &mut Transform| it.visible = is_visible);
        }
        if links.mask.contains(ComponentMask::SPRITE) && (is_visible || !has_transform) {
            self.modify_slot(slot, |it: &mut Sprite| it.visible = is_visible);
        }
        if links.mask.contains(ComponentMask::SHAPE) && (is_visible || !has_transform) {
            self.modify_slot(slot, |it: &mut Shape2D| it.visible = is_visible);
        }
        has_transform || links.mask.intersects(ComponentMask::FIGURE)
    }

    /// The nearest screen in the world that faces `ray`, and has a box or takes presses where they meet. `None` if an
    /// opaque sprite or shape is nearer.
    pub fn cast(&mut self, ray: Ray) -> Option<SurfaceHit> {
        self.document.lay_out();
        let query = self.document.hit_query();
        query.world.surface_along(ray, None, |slot| query.takes_presses(slot)).map(|(_, hit)| hit)
    }

    /// From now on, pointers' positions are in the CSS px of `surface`, or with `None`, in the view's again.
    ///
    /// It is for a game that finds where the player points by itself: on a mesh that shows the surface's texture, or with
    /// a [ray](Self::cast) from a hand. A pointer in the view presses screens in the world without it.
    pub fn aim_pointer(&mut self, surface: Option<Entity>) {
        let slot = surface.and_then(|surface| self.document.tree.slot(surface));
        let aim = slot.filter(|slot| self.document.tree.links()[*slot].mask.contains(ComponentMask::SURFACE));
        self.document.layout.aim_pointers(&mut self.document.tree, aim);
    }

    /// Says how far along the pointer's [ray](CameraView::ray) the game's own nearest solid is, if there is one. Screens
    /// behind that take no presses.
    pub fn set_obstacle(&mut self, distance: Option<f32>) {
        if self.document.space.set_obstacle(distance) {
            self.document.layout.invalidate_hits();
        }
    }

    /// Whether any entity has a [`Sprite`] or a [`Shape2D`].
    pub fn has_figures(&self) -> bool {
        self.document.world_query().has_figures()
    }

    /// A counter that rises with any change to the [figures](Self::figures).
    pub fn figure_revision(&mut self) -> u64 {
        self.document.space_pass().update_poses();
        self.advance_sprites();
        self.document.tree.figure_revision()
    }

    /// What there is to draw in the world, in scene order. Those that are hidden, or on a hidden screen, are left out.
    ///
    /// It waits for their images to be decoded, and [reports](Self::take_problems) those that cannot be.
    pub fn figures(&mut self) -> impl Iterator<Item = Figure<'_>> {
        self.figure_revision();
        for (slot, fault) in self.document.world_query().decode_sprites() {
            self.document.problems.error(Some(self.document.tree.name(slot)), fault);
        }
        self.document.world_query().figures()
    }

    /// The nearest entity whose sprite or shape is drawn at `position` in the view, in CSS px, or the surface that is in the
    /// way.
    pub fn pick(&mut self, position: impl Into<Vec2>) -> Option<Entity> {
        let ray = self.camera_view().ray(position);
        let surface = self.document.tree.has_any(ComponentMask::SURFACE).then(|| self.cast(ray)).flatten();
        surface
            .map(|hit| hit.surface)
            .or_else(|| self.document.world_query().figure_along(ray, f32::MIN_POSITIVE).map(|(entity, _)| entity))
    }

    /// The UI image or texture with this id. It waits for it to be decoded.
    pub fn image(&self, id: &str) -> Result<SpriteImage<'_>, UiError> {
        self.document.world_query().image(id)
    }

    /// For a scene pass, each time that it reads the [figures](Self::figures): the current frame of each image that it
    /// draws, with that frame's number. `shown` has each image's id once, and the most pixels that one of its source pixels
    /// covers. An SVG gives `None`, and is drawn with [`SpriteImage::pixels`].
    ///
    /// The pixels are the smallest mip level that is enough, and only that stays in memory. If an image has grown on screen,
    /// a coarser level stands in while a worker decodes it again. [`figure_revision`](Self::figure_revision) rises, and
    /// [`next_frame`](Self::next_frame) asks for a frame, when that or an animation's next frame is due.
    pub fn sprite_pixels<'a>(
        &mut self,
        shown: impl IntoIterator<Item = (&'a str, f32)>,
    ) -> Vec<Option<(u32, Arc<Pixels>)>> {
        let Document { images, tree, shaper, clock, .. } = &mut self.document;
        current_frames(images, tree, &shaper.fonts.book, *clock, shown)
    }

    /// Raises the figures' revision if a sprite's pixels are due to change.
    #[inline]
    pub(super) fn advance_sprites(&mut self) {
        let Document { images, tree, clock, .. } = &mut self.document;
        if images.next_sprite_change.take_if(|due| due <= clock).is_some() {
            tree.invalidate_figures();
        }
    }

    pub(super) fn start_sprites(&mut self) {
        // Preloading is not showing.
        if self.document.tree.has_any(ComponentMask::SPRITE) && self.atlas.lock().recording.is_none() {
            self.figure_revision();
            self.document.world_query().start_sprites();
        }
    }
}
