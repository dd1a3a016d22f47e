//! Places in the game's world, the camera that sees it, and UI that is tied to it.
//!
//! The world is right-handed, with y up. In 2D, one unit is one design pixel, and a greater z is nearer.

use glam::{Affine3A, EulerRot, Quat, Vec3};
use serde::Deserialize;
use serde_json::Value;
use smol_str::SmolStr;

use super::Color;
use crate::component;
use crate::component::{expected, numbers_of};
use crate::keyword;

const AXES: &[&str] = &["x", "y", "z", "w"];

fn vector(value: &Value, z: f32) -> serde_json::Result<[f32; 3]> {
    match numbers_of(value, AXES).as_deref() {
        Some(&[x, y]) => Ok([x, y, z]),
        Some(&[x, y, z]) => Ok([x, y, z]),
        _ => Err(expected("[x, y] or [x, y, z]", value)),
    }
}

pub(crate) fn point(value: &Value) -> serde_json::Result<[f32; 3]> {
    vector(value, 0.0)
}

fn factors(value: &Value) -> serde_json::Result<[f32; 3]> {
    value.as_f64().map_or_else(|| vector(value, 1.0), |all| Ok([all as f32; 3]))
}

fn angles(value: &Value) -> serde_json::Result<[f32; 3]> {
    match (value.as_f64(), numbers_of(value, AXES).as_deref()) {
        (Some(z), _) => Ok([0.0, 0.0, z as f32]),
        (_, Some(&[x, y, z])) => Ok([x, y, z]),
        (_, Some(&[x, y, z, w])) => Ok(degrees(Quat::from_xyzw(x, y, z, w).normalize())),
        _ => Err(expected("degrees about z, [x, y, z] in degrees, or a quaternion", value)),
    }
}

fn degrees(rotation: Quat) -> [f32; 3] {
    let (y, x, z) = rotation.to_euler(EulerRot::YXZ);
    [x, y, z].map(f32::to_degrees)
}

component! {
    /// Where an entity is in the world, within the nearest one above it that has a `Transform`. It moves no UI by itself.
    Transform as TRANSFORM keeps raw_json {
        /// `[x, y]` or `[x, y, z]`. y is up, and z comes toward a camera that has not been turned.
        position: [f32; 3] = [0.0; 3], from impl Into<[f32; 3]>;
        /// Degrees counterclockwise about z, then x, then y, as `[x, y, z]`. One number is z, and four are a quaternion.
        rotation: [f32; 3] = [0.0; 3], read angles;
        /// Along each of its axes, or one number for all.
        scale: [f32; 3] = [1.0; 3], read factors;
        /// Off hides the sprites, shapes and screens in the world at and under it, and the elements that follow them.
        visible: bool = true => STRUCTURE;
    }
}

impl Transform {
    /// A transform at this position, with no rotation or scale.
    pub fn at(x: f32, y: f32, z: f32) -> Self {
        Self::default().position([x, y, z])
    }

    /// Turns its −z axis, along which a camera looks, toward `target`, and keeps it upright.
    #[must_use]
    pub fn looking_at(self, target: impl Into<Vec3>) -> Self {
        let back = Vec3::from(self.position) - target.into();
        let (pitch, yaw) = (-back.y.atan2(back.x.hypot(back.z)), back.x.atan2(back.z));
        self.rotation([pitch.to_degrees(), yaw.to_degrees(), 0.0])
    }

    /// The matrix from the entity's own space to its parent's.
    #[inline]
    pub fn matrix(&self) -> Affine3A {
        let rotation = match self.rotation.map(f32::to_radians) {
            [0.0, 0.0, 0.0] => Quat::IDENTITY,
            [0.0, 0.0, z] => Quat::from_rotation_z(z),
            [x, y, z] => Quat::from_euler(EulerRot::YXZ, y, x, z),
        };
        Affine3A::from_scale_rotation_translation(self.scale.into(), rotation, self.position.into())
    }
}

keyword! {
    /// How a camera flattens the world.
    Projection {
        /// Distance changes no size.
        Orthographic = "orthographic",
        /// What is farther is smaller.
        Perspective = "perspective",
    }
}

keyword! {
    /// What a camera frames its picture in.
    CameraFit {
        /// The whole view.
        None = "none",
        /// The game area, with all of the picture inside it.
        Contain = "contain",
    }
}

keyword! {
    /// What becomes of a camera's picture in a view that is higher than it is wide.
    Turn {
        /// It stays upright.
        None = "none",
        /// Its top goes to the right.
        Clockwise = "clockwise",
        /// Its top goes to the left.
        Counterclockwise = "counterclockwise",
    }
}

fn turn(value: &Value) -> serde_json::Result<Turn> {
    value.as_bool().map_or_else(|| Turn::deserialize(value), |is_on| Ok(Turn::ALL[usize::from(is_on)]))
}

component! {
    /// Looks at the world along its entity's −z axis. The first in scene order that is enabled is used.
    Camera as CAMERA keeps raw_json {
        /// Whether it may be used.
        enabled: bool = true;
        /// How it flattens the world.
        projection: Projection = Projection::Orthographic;
        /// Half the height that an orthographic one shows, unless a `Canvas` or the project's fit decides that.
        ortho_size: f32 = 540.0, in ABOVE_ZERO;
        /// Enlarges the picture, after any fit.
        zoom: f32 = 1.0, in ABOVE_ZERO;
        /// The degrees that a perspective one shows from bottom to top.
        fov: f32 = 60.0, in 1.0..=179.0;
        /// The least distance that a perspective one sees.
        near: f32 = 0.1;
        /// The greatest distance that it sees. An orthographic one sees as far behind it.
        far: f32 = 10_000.0, in ABOVE_ZERO;
        /// Whether an orthographic one moves by whole pixels only, and puts the corners of sprites on them.
        pixel_perfect: bool = false;
        /// With `contain`, its picture is kept whole, and clear of the safe area and of the screens' insets.
        fit: CameraFit = CameraFit::None;
        /// The width over the height of the picture that is kept whole. With 0, that of the design resolution.
        aspect: f32 = 0.0, in POSITIVE;
        /// Lays the picture on its side while the view is higher than it is wide.
        turn: Turn = Turn::None, read turn;
        /// What is behind the world.
        background: Option<Color> = None, from Color;
    }
}

keyword! {
    /// What an element that follows a place in the world does when that is out of sight.
    FollowMode {
        /// It goes out of sight too.
        Over = "over",
        /// It is held at the view's edge.
        Held = "held",
        /// It shows only then: at the edge, with its top turned that way.
        Pointer = "pointer",
    }
}

component! {
    /// Keeps an element over a place in the world. Its `anchor` is the point of its own box that goes there.
    UIFollow as FOLLOW {
        /// The name of the entity to follow. With none, its own `Transform` or the nearest above it.
        target: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// Added to that entity's position, along the world's axes.
        offset: [f32; 3] = [0.0; 3], from impl Into<[f32; 3]>;
        /// Out of sight, `over` hides, `held` waits at the view's edge, and `pointer` appears there and points.
        mode: FollowMode = FollowMode::Over => POSITION;
        /// How far inside the safe area it is held.
        margin: f32 = 12.0 => POSITION;
    }
}

component! {
    /// Draws a screen into a texture of its own, in place of the view. With a `Transform` beside it, that stands in the
    /// world, centred and facing +z, at one unit to the px.
    UISurface as SURFACE {
        /// The width and height that the screen is laid out for, in CSS px.
        size: [f32; 2] = [512.0, 512.0], in 1.0..=16_384.0;
        /// Texels to each of those. It is lowered as far as it takes to keep the texture within 4096 a side.
        dpr: f32 = 1.0, in 0.1..=16.0;
        /// The light that its white gives in a scene that is yet to be tone mapped.
        brightness: f32 = 1.0, in POSITIVE;
    }
}
