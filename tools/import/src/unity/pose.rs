//! A `RectTransform`'s numbers, and their meaning with y running down.

use glam::{EulerRot, Mat2, Mat3, Quat, Vec2, Vec3, Vec3Swizzles};
use hudlight_engine::RectTransform;

use super::Value;

/// A transform as Unity has it, with y up.
#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    pub anchor_min: Vec2,
    pub anchor_max: Vec2,
    pub position: Vec2,
    pub size_delta: Vec2,
    pub pivot: Vec2,
    /// The rotation in degrees, applied about z, then x, then y.
    pub euler: Vec3,
    pub scale: Vec2,
}

impl Pose {
    /// Reads a `RectTransform`. A plain `Transform` is read as a point.
    pub fn of(fields: &Value) -> Self {
        let rotation = Quat::from_vec4(fields["m_LocalRotation"].vec4().try_normalize().unwrap_or(glam::Vec4::W));
        Self {
            anchor_min: fields["m_AnchorMin"].vec2_or(0.5),
            anchor_max: fields["m_AnchorMax"].vec2_or(0.5),
            position: fields["m_AnchoredPosition"].or(&fields["m_LocalPosition"]).vec2_or(0.0),
            size_delta: fields["m_SizeDelta"].vec2_or(0.0),
            pivot: fields["m_Pivot"].vec2_or(0.5),
            euler: Self::euler_of(rotation),
            scale: fields["m_LocalScale"].vec2_or(1.0),
        }
    }

    pub fn euler_of(rotation: Quat) -> Vec3 {
        let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
        Vec3::new(x, y, z).map(|angle| (angle.to_degrees() * 1e3).round() / 1e3)
    }

    pub fn rect_transform(&self) -> RectTransform {
        let down = |Vec2 { x, y }| Vec2::new(x, 1.0 - y);
        let (pivot, position) = (down(self.pivot), self.position * Vec2::new(1.0, -1.0));
        RectTransform {
            anchor_min: [self.anchor_min.x, 1.0 - self.anchor_max.y],
            anchor_max: [self.anchor_max.x, 1.0 - self.anchor_min.y],
            offset_min: (position - self.size_delta * pivot).into(),
            offset_max: (position + self.size_delta * (1.0 - pivot)).into(),
            pivot: pivot.into(),
            ..RectTransform::default()
        }
    }

    /// The rotation in degrees clockwise and the scale, as seen from straight ahead.
    pub fn rotation_and_scale(&self) -> (f32, Vec2) {
        let Vec3 { x, y, z } = self.euler.map(f32::to_radians);
        if self.euler.z == 0.0 || self.euler.xy() == Vec2::ZERO {
            return (0.0 - self.euler.z, self.scale * Vec2::new(y.cos(), x.cos()));
        }
        let turned = Mat3::from_euler(EulerRot::YXZ, y, x, z);
        let (angle, scale) =
            Self::decompose(Mat2::from_cols(turned.x_axis.xy() * self.scale.x, turned.y_axis.xy() * self.scale.y));
        (0.0 - angle, scale)
    }

    /// Whether the object looks sheared from straight ahead, which a rotation and a scale cannot express.
    pub fn is_sheared(&self) -> bool {
        self.euler.to_array().iter().filter(|angle| (*angle % 180.0) != 0.0).count() > 1
    }

    /// The number that a clip's attribute names.
    pub fn number_mut(&mut self, attribute: &str) -> Option<&mut f32> {
        let (field, axis) = attribute.rsplit_once('.')?;
        let numbers: &mut [f32] = match field {
            "m_AnchorMin" => self.anchor_min.as_mut(),
            "m_AnchorMax" => self.anchor_max.as_mut(),
            "m_AnchoredPosition" => self.position.as_mut(),
            "m_SizeDelta" => self.size_delta.as_mut(),
            "m_Pivot" => self.pivot.as_mut(),
            "m_LocalScale" => self.scale.as_mut(),
            "localEulerAnglesRaw" | "localEulerAngles" | "localEulerAnglesBaked" => self.euler.as_mut(),
            _ => return None,
        };
        numbers.get_mut(["x", "y", "z"].iter().position(|name| *name == axis)?)
    }

    /// Splits a matrix into degrees and a scale, and drops any shear. A mirror image is rotated as little as possible.
    pub fn decompose(matrix: Mat2) -> (f32, Vec2) {
        let is_mirrored = matrix.determinant() < 0.0 && matrix.x_axis.x < 0.0;
        let across = (if is_mirrored { -matrix.x_axis } else { matrix.x_axis }).normalize_or(Vec2::X);
        (across.to_angle().to_degrees(), Vec2::new(across.dot(matrix.x_axis), across.perp_dot(matrix.y_axis)))
    }
}
