//! Screens that are laid out apart from the view, and the way between each and the view.

use glam::{Mat3, Vec2, Vec3};
use hudlight_core::component::ComponentMask;
use hudlight_core::geometry::Rect;
use hudlight_core::model::UISurface;
use hudlight_core::view::View;
use rustc_hash::FxHashMap;

use super::Layout;
use crate::tree::{Slot, Tree};

/// What every device that we run on allows.
const MAX_SIDE: f32 = 4096.0;

pub(crate) struct SurfaceState {
    pub view: View,
    /// From its CSS px to the view's, in homogeneous coordinates, if it stands in the world.
    pub projection: Option<Mat3>,
}

#[derive(Default)]
pub(crate) struct Surfaces {
    states: FxHashMap<Slot, SurfaceState>,
    /// The one that pointers' positions are on, in place of the view.
    pub aim: Option<Slot>,
}

impl Surfaces {
    pub fn get(&self, slot: Slot) -> Option<&SurfaceState> {
        self.states.get(&slot)
    }

    /// Returns those that are new, or have another size.
    pub(super) fn resolve(&mut self, tree: &Tree) -> Vec<Slot> {
        self.states.retain(|slot, _| tree.has(*slot, ComponentMask::SURFACE));
        self.aim.take_if(|slot| !self.states.contains_key(slot));
        let mut resized = Vec::new();
        for (slot, &UISurface { size: [width, height], dpr, .. }) in tree.with() {
            let view = View::new(width, height).dpr(dpr.min(MAX_SIDE / width.max(height)));
            if self.get(slot).is_none_or(|old| old.view != view) {
                self.states.insert(slot, SurfaceState { view, projection: None });
                resized.push(slot);
            }
        }
        resized
    }
}

impl Layout {
    /// From now on, pointers' positions are on `surface`, or with `None`, in the view.
    pub fn aim_pointers(&mut self, tree: &mut Tree, surface: Option<Slot>) {
        if std::mem::replace(&mut self.screens.surfaces.aim, surface) != surface {
            tree.invalidate_input_scope();
        }
    }

    /// Sets the matrix from a surface's CSS px to the view's.
    pub fn set_surface_projection(&mut self, surface: Slot, projection: Option<Mat3>) {
        let state = self.screens.surfaces.states.get_mut(&surface);
        if state.is_some_and(|state| std::mem::replace(&mut state.projection, projection) != projection) {
            self.invalidate_hits();
        }
    }

    /// The view that an element is laid out for: its surface's, or the real one.
    #[inline]
    pub fn view_around(&self, tree: &Tree, slot: Slot) -> &View {
        self.screens.view_of(tree.surface_of(slot))
    }

    fn projection(&self, surface: Option<Slot>) -> Option<Mat3> {
        self.screens.surfaces.get(surface?)?.projection
    }

    /// From a pointer's position to device pixels of what `slot` is drawn on. It is not finite past a surface's horizon.
    pub fn pointer_to_pixels(&self, tree: &Tree, slot: Slot, position: Vec2) -> Vec2 {
        let surface = tree.surface_of(slot);
        let projection = self.projection(surface).filter(|_| self.screens.surfaces.aim.is_none());
        let point = projection.map_or(position.extend(1.0), |projection| projection.inverse() * position.extend(1.0));
        point.truncate() / point.z.max(0.0) * self.screens.view_of(surface).dpr
    }

    /// The bounds in the view of `rect`, which is in CSS px of what `slot` is drawn on. `None` if it is on a surface in the
    /// world that faces away, or is behind the camera. One on any other surface stays as it is.
    pub fn seen_in_view(&self, tree: &Tree, slot: Slot, rect: Rect) -> Option<Rect> {
        let Some(projection) = self.projection(tree.surface_of(slot)) else { return Some(rect) };
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        let seen: [Vec3; 4] = corners.map(|corner| projection * (rect.min() + corner * rect.size()).extend(1.0));
        let points = seen.map(|point| point.truncate() / point.z);
        let [min, max] = [Vec2::min, Vec2::max].map(|extreme| points.into_iter().fold(points[0], extreme));
        (projection.determinant() > 0.0 && seen.iter().all(|point| point.z > 0.0)).then(|| Rect::between(min, max))
    }
}
