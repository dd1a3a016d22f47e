//! From a camera to a matrix, and through that between the world and the view.

use glam::{Affine3A, Mat3, Mat4, Vec2, Vec2Swizzles, Vec3, Vec4, Vec4Swizzles};

use super::{DesignFit, View};
use crate::geometry::Rect;
use crate::model::{Camera, CameraFit, Projection, ScaleMode, Turn};

/// What a camera's picture depends on besides the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Framing {
    /// The view that the camera fills.
    pub view: View,
    /// The part of the view that [`CameraFit::Contain`] frames the world in.
    pub game_area: Rect,
    /// The design resolution that the camera keeps in sight, if any. See [`DesignFit::for_camera`].
    pub fit: Option<DesignFit>,
    /// The project's design width over its design height.
    pub design_aspect: f32,
}

impl Camera {
    /// What it sees from `pose`, whose scale does not count.
    pub fn view(&self, pose: Affine3A, framing: &Framing) -> CameraView {
        let (view, is_flat) = (framing.view, self.projection == Projection::Orthographic);
        let area = if self.fit == CameraFit::Contain { framing.game_area } else { view.rect() };
        // The picture is framed in the area as the camera sees it, so the insets turn with it.
        let (right, room) = match self.turn {
            Turn::Clockwise if view.size.y > view.size.x => (Vec2::NEG_Y, area.size().yx()),
            Turn::Counterclockwise if view.size.y > view.size.x => (Vec2::Y, area.size().yx()),
            _ => (Vec2::X, area.size()),
        };
        let room = room.max(Vec2::ONE);
        let density = self.zoom * room.y / (2.0 * self.half_height(room.x / room.y, framing));

        let (mut eye, mut centre) = (Vec3::from(pose.translation), area.center());
        if self.pixel_perfect && is_flat {
            let pixels = density * view.dpr;
            eye = ((eye.truncate() * pixels).round() / pixels).extend(eye.z);
            centre = (centre * view.dpr).round() / view.dpr;
        }
        let to_clip = 2.0 / view.size.max(Vec2::ONE);
        let centre = (centre * to_clip - 1.0) * Vec2::new(1.0, -1.0);
        let [x_axis, y_axis] = [right, right.perp()].map(|axis| Vec4::from((axis * density * to_clip, Vec2::ZERO)));
        let near = self.near.max(1e-4);
        let depth = self.far.max(near * 2.0) / (near - self.far.max(near * 2.0));
        let projection = if is_flat {
            Mat4::from_cols(x_axis, y_axis, Vec4::Z * -0.5 / self.far, (centre, 0.5, 1.0).into())
        } else {
            Mat4::from_cols(x_axis, y_axis, (-centre, depth, -1.0).into(), Vec4::Z * depth * near)
        };

        let back = Vec3::from(pose.matrix3.z_axis).normalize_or(Vec3::Z);
        let across = Vec3::from(pose.matrix3.y_axis).cross(back).normalize_or(Vec3::X);
        let unturned = Mat4::from_mat3(Mat3::from_cols(across, back.cross(across), back).transpose());
        CameraView { view_projection: projection * unturned * Mat4::from_translation(-eye), size: view.size }
    }

    /// Half the height that is shown in an area of `aspect`. For a perspective camera, it is at a distance of 1.
    fn half_height(&self, aspect: f32, framing: &Framing) -> f32 {
        let own = match self.projection {
            Projection::Orthographic => self.ortho_size,
            Projection::Perspective => (self.fov.to_radians() / 2.0).tan(),
        };
        let own_aspect = if self.aspect > 0.0 { self.aspect } else { framing.design_aspect };
        let size = Vec2::new(own_aspect, 1.0) * 2.0 * own;
        let unfitted = DesignFit { size, mode: ScaleMode::FixedHeight, match_width_or_height: 0.0 };
        let fit = framing.fit.filter(|_| self.projection == Projection::Orthographic).unwrap_or(unfitted);
        let mode = if self.fit == CameraFit::Contain { ScaleMode::Expand } else { fit.mode };
        DesignFit { mode, ..fit }.ortho_size(aspect)
    }
}

/// A half line in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where the ray starts.
    pub origin: Vec3,
    /// The way that the ray points, as a vector of length 1.
    pub direction: Vec3,
}

impl Ray {
    /// How far along it meets the xy plane of `space`, and where in that plane. `None` if it runs beside or away from it.
    pub fn meet(&self, space: &Affine3A) -> Option<(f32, Vec2)> {
        let (x, y) = (Vec3::from(space.matrix3.x_axis), Vec3::from(space.matrix3.y_axis));
        let solved = Mat3::from_cols(x, y, -self.direction).inverse() * (self.origin - Vec3::from(space.translation));
        (solved.is_finite() && solved.z >= 0.0).then(|| (solved.z, solved.truncate()))
    }
}

/// The world as it is seen in a view. What is drawn, what follows the world and what is picked all go by one of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraView {
    /// The matrix from the world to wgpu's clip space.
    pub view_projection: Mat4,
    /// The size of the view, in CSS px.
    pub size: Vec2,
}

impl CameraView {
    /// Where `point` is seen, in CSS px from the view's top left corner. `None` if it is behind the camera.
    #[inline]
    pub fn world_to_screen(&self, point: impl Into<Vec3>) -> Option<Vec2> {
        let seen = self.seen(point.into().extend(1.0));
        Some(seen.truncate() / seen.z).filter(|pixel| seen.z > 0.0 && pixel.is_finite())
    }

    /// The point at this `z` in the world that is seen at `position`. `None` if the camera does not look that way.
    pub fn screen_to_world(&self, position: impl Into<Vec2>, z: f32) -> Option<Vec3> {
        let plane = Affine3A::from_translation(Vec3::Z * z);
        self.ray(position).meet(&plane).map(|(_, point)| point.extend(z))
    }

    /// Through all that is seen at `position`, from the eye, or from an orthographic camera's near plane.
    pub fn ray(&self, position: impl Into<Vec2>) -> Ray {
        // Where three planes meet. Unlike the matrix's inverse, that stays exact with a far or reversed depth range.
        let clip = (position.into() / self.size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let row = |index| self.view_projection.row(index);
        let planes = [row(0) - clip.x * row(3), row(1) - clip.y * row(3), self.depth()];
        let solver = Mat3::from_cols(planes[0].xyz(), planes[1].xyz(), planes[2].xyz()).transpose().inverse();
        Ray { origin: solver * -Vec3::from(planes.map(|plane| plane.w)), direction: solver.z_axis.normalize_or_zero() }
    }

    /// The plane that rays start from. Its dot product with a point rises with that point's depth.
    pub fn depth(&self) -> Vec4 {
        let is_flat = self.view_projection.row(3).xyz() == Vec3::ZERO;
        self.view_projection.row(if is_flat { 2 } else { 3 })
    }

    /// CSS px as homogeneous coordinates.
    #[inline]
    pub fn seen(&self, vector: Vec4) -> Vec3 {
        let clip = self.view_projection * vector;
        (Vec2::new(clip.w + clip.x, clip.w - clip.y) * self.size / 2.0).extend(clip.w)
    }
}
