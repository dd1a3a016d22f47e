//! Screens in textures of their own, and those of them that stand in the world.

use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3};
use hudlight_draw_list::Surface;
use legion::Entity;

use super::Ui;
use crate::model::{Change, Has};
use crate::tree::Slot;
use crate::{CameraView, Kind, Ray, UINode};

/// Where a ray meets a screen in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfaceHit {
    /// The entity with the [`UISurface`](crate::UISurface).
    pub surface: Entity,
    /// In its CSS px.
    pub position: Vec2,
    /// Along the ray.
    pub distance: f32,
}

impl Ui {
    /// The nearest screen in the world that faces `ray`, and has a box or takes presses where they meet. `None` if an
    /// opaque sprite or shape is nearer.
    pub fn cast(&mut self, ray: Ray) -> Option<SurfaceHit> {
        self.lay_out();
        self.layout.refresh_hits(&self.tree);
        self.surface_along(ray, None).map(|(_, hit)| hit)
    }

    /// From now on, pointers' positions are in the CSS px of `surface`, or with `None`, in the view's again.
    ///
    /// It is for a game that finds where the player points by itself: on a mesh that shows the surface's texture, or with
    /// a [ray](Self::cast) from a hand. A pointer in the view presses screens in the world without it.
    pub fn aim_pointer(&mut self, surface: Option<Entity>) {
        let slot = surface.and_then(|surface| self.tree.by_entity.get(surface));
        let aim = slot.filter(|slot| self.tree.links[*slot].has.contains(Has::SURFACE));
        self.tree.reach_revision += u64::from(std::mem::replace(&mut self.layout.screens.surfaces.aim, aim) != aim);
    }

    /// Says how far along the pointer's [ray](CameraView::ray) the game's own nearest solid is, if there is one. Screens
    /// behind that take no presses.
    pub fn set_obstacle(&mut self, distance: Option<f32>) {
        self.stats.placed += u64::from(std::mem::replace(&mut self.space.obstacle, distance) != distance);
    }

    /// From a surface's CSS px to the world, if it stands there.
    fn stand(&self, slot: Slot) -> Option<Affine3A> {
        let size = self.layout.screens.surfaces.get(slot)?.view.size;
        let upright =
            Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0)) * Affine3A::from_translation(-size.extend(0.0) / 2.0);
        self.tree.links[slot].has.contains(Has::TRANSFORM).then(|| self.space.pose(&self.tree, slot).matrix * upright)
    }

    fn showing_surfaces(&self) -> impl Iterator<Item = Slot> {
        self.tree.extras.surface.keys().copied().filter(|slot| self.layout.screens.state(Some(*slot)).showing)
    }

    /// Reports the surface with which those that are showing come to more than a renderer takes.
    pub(super) fn check_surface_area(&mut self) {
        if self.tree.extras.surface.is_empty() {
            return;
        }
        self.lay_out();
        let mut slots: Vec<_> = self.showing_surfaces().collect();
        slots.sort_by_cached_key(|slot| self.tree.links.scene_order(*slot));
        let mut bytes = 0;
        for slot in slots {
            let [width, height] = self.layout.screens.view_of(Some(slot)).pixels();
            bytes += u64::from(width) * u64::from(height) * 4;
            if bytes > Surface::MAX_BYTES {
                let message = "with it, the surfaces that are showing come to over 1 GB, at 4 bytes a texel";
                return self.problems.error(Some(&self.tree.names[slot]), message.into());
            }
        }
    }

    pub(super) fn surface_along(&self, ray: Ray, obstacle: Option<f32>) -> Option<(Slot, SurfaceHit)> {
        let is_filled = |node: &UINode| node.kind != Kind::Text && node.opacity > 0.0;
        let is_there = |slot| self.takes_presses(slot) || self.tree.nodes[slot].as_ref().is_some_and(is_filled);
        let hits = self.showing_surfaces().filter_map(|slot| {
            let stand = self.stand(slot)?;
            let is_facing = stand.matrix3.x_axis.cross(stand.matrix3.y_axis).dot(ray.direction.into()) > 0.0;
            let (distance, position) = ray.meet(&stand).filter(|_| is_facing)?;
            self.layout.hit(&self.tree, (Some(slot), position), is_there, |_, _| [0.0; 4])?;
            Some((slot, SurfaceHit { surface: self.tree.entities[slot]?, position, distance }))
        });
        let nearest = hits.min_by(|(_, a), (_, b)| a.distance.total_cmp(&b.distance))?;
        let figure = self.figure_along(ray, 1.0).map(|(_, distance)| distance);
        // A sprite in the same plane is what it is mounted on.
        obstacle
            .into_iter()
            .chain(figure)
            .all(|distance| distance >= nearest.1.distance * (1.0 - 1e-5))
            .then_some(nearest)
    }

    pub(super) fn place_surfaces(&mut self, camera: &CameraView) {
        for slot in self.tree.extras.surface.keys() {
            let projection = self.stand(*slot).map(Mat4::from).map(|stand| {
                Mat3::from_cols(camera.seen(stand.x_axis), camera.seen(stand.y_axis), camera.seen(stand.w_axis))
            });
            let state = self.layout.screens.surfaces.states.get_mut(slot);
            if state.is_some_and(|state| std::mem::replace(&mut state.projection, projection) != projection) {
                self.stats.placed += 1;
                if let Some(unspoken) = &mut self.tree.unspoken {
                    self.tree.links.subtree(*slot).for_each(|moved| unspoken.mark(moved, Change::POSITION));
                }
            }
            self.painter.surfaces.are_stale = true;
        }
    }

    /// Lists those that are showing in the draw list, from the farthest to the nearest.
    pub(super) fn list_surfaces(&mut self) {
        let camera = self.camera_view();
        let describe = |slot: Slot| {
            let (view, stand) = (self.layout.screens.view_of(Some(slot)), self.stand(slot));
            let to_world = stand.map(|stand| Mat4::from(stand * Affine3A::from_scale(view.size.extend(1.0))));
            let surface = Surface {
                id: Self::number(self.tree.entities[slot]?),
                size: view.pixels().map(|side| side.max(1)),
                to_clip: to_world.map(|to_world| (camera.view_projection * to_world).to_cols_array()),
                brightness: self.tree.extras.surface[&slot].brightness,
                ..Surface::default()
            };
            Some((camera.depth().dot(self.space.pose(&self.tree, slot).matrix.translation.extend(1.0)), slot, surface))
        };
        let mut listed: Vec<_> = self.showing_surfaces().filter_map(describe).collect();
        listed.sort_by(|a, b| {
            b.0.total_cmp(&a.0).then_with(|| self.tree.links.scene_order(a.1).cmp(&self.tree.links.scene_order(b.1)))
        });
        self.painter.list_surfaces(listed.into_iter().map(|(_, slot, surface)| (slot, surface)));
    }
}
