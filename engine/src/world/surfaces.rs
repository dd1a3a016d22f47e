//! Screens in textures of their own, and those of them that stand in the world.

use glam::{Affine3A, Mat4, Vec2, Vec3};
use hudlight_core::component::ComponentMask;
use hudlight_core::model::{Kind, UINode, UISurface};
use hudlight_core::view::{CameraView, Ray};
use hudlight_draw_list::Surface;
use legion::Entity;

use super::WorldQuery;
use crate::layout::Layout;
use crate::space::Space;
use crate::tree::{Slot, Tree, serial_number};

/// Where a ray meets a screen in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfaceHit {
    /// The entity with the [`UISurface`].
    pub surface: Entity,
    /// In its CSS px.
    pub position: Vec2,
    /// Along the ray.
    pub distance: f32,
}

/// From a surface's CSS px to the world, if it stands there.
pub(super) fn to_world(tree: &Tree, layout: &Layout, space: &Space, slot: Slot) -> Option<Affine3A> {
    let size = layout.screens().surfaces.get(slot)?.view.size;
    let upright = Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0)) * Affine3A::from_translation(-size.extend(0.0) / 2.0);
    tree.links()[slot].mask.contains(ComponentMask::TRANSFORM).then(|| space.pose(tree, slot).matrix * upright)
}

impl WorldQuery<'_> {
    fn showing_surfaces(&self) -> impl Iterator<Item = Slot> {
        self.tree
            .with::<UISurface>()
            .map(|(slot, _)| slot)
            .filter(|slot| self.layout.screens().state(Some(*slot)).showing)
    }

    /// The surface with which those that are showing come to more than a renderer takes.
    pub fn first_surface_too_many(&self) -> Option<Slot> {
        let mut slots: Vec<_> = self.showing_surfaces().collect();
        slots.sort_by_cached_key(|slot| self.tree.links().scene_order(*slot));
        let mut bytes = 0;
        for slot in slots {
            let [width, height] = self.layout.screens().view_of(Some(slot)).pixels();
            bytes += u64::from(width) * u64::from(height) * 4;
            if bytes > Surface::MAX_BYTES {
                return Some(slot);
            }
        }
        None
    }

    /// The nearest surface that faces `ray`, and has a fill or something that `takes_presses` where they meet.
    pub fn surface_along(
        &self,
        ray: Ray,
        obstacle: Option<f32>,
        takes_presses: impl Fn(Slot) -> bool,
    ) -> Option<(Slot, SurfaceHit)> {
        let is_filled = |node: &UINode| node.kind != Kind::Text && node.opacity > 0.0;
        let is_there = |slot| takes_presses(slot) || self.tree.node(slot).is_some_and(is_filled);
        let hits = self.showing_surfaces().filter_map(|slot| {
            let stand = to_world(self.tree, self.layout, self.space, slot)?;
            let is_facing = stand.matrix3.x_axis.cross(stand.matrix3.y_axis).dot(ray.direction.into()) > 0.0;
            let (distance, position) = ray.meet(&stand).filter(|_| is_facing)?;
            self.layout.hit(self.tree, (Some(slot), position), is_there, |_, _| [0.0; 4])?;
            Some((slot, SurfaceHit { surface: self.tree.entity(slot)?, position, distance }))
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

    /// The surfaces that are showing, for the draw list, from the farthest to the nearest.
    pub fn surfaces(&self, camera: &CameraView) -> Vec<(Slot, Surface)> {
        let describe = |slot: Slot| {
            let (view, stand) =
                (self.layout.screens().view_of(Some(slot)), to_world(self.tree, self.layout, self.space, slot));
            let matrix = stand.map(|stand| Mat4::from(stand * Affine3A::from_scale(view.size.extend(1.0))));
            let surface = Surface {
                id: serial_number(self.tree.entity(slot)?),
                size: view.pixels().map(|side| side.max(1)),
                to_clip: matrix.map(|matrix| (camera.view_projection * matrix).to_cols_array()),
                brightness: self.tree.get::<UISurface>(slot)?.brightness,
                ..Surface::default()
            };
            Some((camera.depth().dot(self.space.pose(self.tree, slot).matrix.translation.extend(1.0)), slot, surface))
        };
        let mut listed: Vec<_> = self.showing_surfaces().filter_map(describe).collect();
        listed.sort_by(|a, b| {
            b.0.total_cmp(&a.0)
                .then_with(|| self.tree.links().scene_order(a.1).cmp(&self.tree.links().scene_order(b.1)))
        });
        listed.into_iter().map(|(_, slot, surface)| (slot, surface)).collect()
    }
}
