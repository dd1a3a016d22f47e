//! The demo's world: a floating island, its beacon, and the crystals that circle it. Its script moves it, and
//! behind any other scene it stands still.

mod renderer;

use std::cell::{Cell, LazyCell};
use std::f32::consts::TAU;
use std::rc::Rc;

use glam::{Affine3A, Quat, Vec3, Vec4, vec3, vec4};
use hudlight_engine::{CameraFit, Input, Projection, Ray, Transform, Ui};
use hudlight_script::Scripts;
pub use renderer::IslandRenderer;
use renderer::{Camera, Geometry, Vertex};
use serde::Deserialize;

const LAMP: Vec3 = vec3(0.0, 3.35, 0.0);
const CRYSTALS: usize = 7;

/// The parts of the island that move. See `Isle` in the demo's script.
#[derive(Clone, Copy, PartialEq, Deserialize)]
struct Pose {
    time: f32,
    light: f32,
    crystals: [f32; CRYSTALS],
    positions: [[f32; 3]; CRYSTALS],
}

/// The island behind a scene whose scripts do not move it.
const STILL: Pose = Pose {
    time: 0.0,
    light: 1.0,
    crystals: [1.0; CRYSTALS],
    positions: [
        [0.000, 1.500, 5.300],
        [4.144, 1.838, 3.304],
        [5.167, 1.347, -1.179],
        [2.300, 2.023, -4.775],
        [-2.300, 0.705, -4.775],
        [-5.167, 2.089, -1.179],
        [-4.144, 0.543, 3.304],
    ],
};

pub struct Island {
    pose: Rc<Cell<Pose>>,
    /// The pose at the last call of [`take_moved`](Self::take_moved).
    last_pose: Pose,
    land: LazyCell<Geometry>,
}

impl Island {
    /// An island that `scripts` can move through `api.host.showIsle`.
    pub fn register(scripts: &mut Scripts) -> Self {
        let pose = Rc::new(Cell::new(STILL));
        let shown = Rc::clone(&pose);
        scripts.register("showIsle", move |pose: Pose| {
            shown.set(pose);
            Ok(())
        });
        Self { pose, last_pose: STILL, land: LazyCell::new(land) }
    }

    /// Whether a script has moved the island since this was last called.
    pub fn take_moved(&mut self) -> bool {
        std::mem::replace(&mut self.last_pose, self.pose.get()) != self.pose.get()
    }

    /// Whether it is part of the scene, and so is seen through the scene's camera.
    pub fn is_in(ui: &Ui) -> bool {
        ui.foreign_component("Isle", "Isle").is_some()
    }

    /// The camera, and the lights as they face it.
    pub fn seen_by(&self, ui: &mut Ui) -> (Camera, Geometry) {
        let framing = ui.framing();
        let view = if Self::is_in(ui) {
            ui.camera_view()
        } else {
            let camera = hudlight_engine::Camera::default().projection(Projection::Perspective).fit(CameraFit::Contain);
            let pose = Transform::at(0.0, 7.3, 22.0).looking_at([0.0, 0.3, 0.0]);
            camera.fov(28.0).aspect(1.14).near(5.0).far(80.0).view(pose.matrix(), &framing)
        };
        let camera = Camera {
            view_projection: view.view_projection.to_cols_array(),
            beacon: LAMP.extend(16.0 * self.pose.get().light).into(),
            screen: (Vec4::from((view.size, framing.game_area.center())) * framing.view.dpr).into(),
        };
        (camera, self.lights(view.ray([0.0; 2]).origin))
    }

    /// Keeps a pointer from pressing a screen that the land hides.
    pub fn obstruct(&self, ui: &mut Ui, input: &Input) {
        if let (Input::Pointer { position, .. }, true) = (input, Self::is_in(ui)) {
            let (ray, triangles) = (ui.camera_view().ray(*position), self.land.solids.as_chunks().0);
            ui.set_obstacle(triangles.iter().filter_map(|triangle| distance(ray, triangle)).reduce(f32::min));
        }
    }

    pub fn land(&self) -> &Geometry {
        &self.land
    }

    /// The lamp and the crystals.
    fn lights(&self, eye: Vec3) -> Geometry {
        let pose = self.pose.get();
        let (mut lights, amber) = (Geometry::default(), vec3(1.0, 0.55, 0.16));
        lathe(&mut lights, LAMP, 0.0, 8, 0.0, amber.extend(9.0 * pose.light), &[(-0.3, 0.36), (0.33, 0.36)]);
        Self::halo(&mut lights, eye, LAMP, 4.2, amber.extend(1.3 * pose.light));
        for (index, growth) in pose.crystals.iter().enumerate().filter(|(_, growth)| **growth > 0.0) {
            let (at, color) = (Vec3::from(pose.positions[index]), vec3(0.1, 0.7, 1.0));
            let rings = [(-0.55, 0.0), (0.08, 0.3), (0.45, 0.0)].map(|(y, radius)| (y * growth, radius * growth));
            lathe(&mut lights, at, pose.time + index as f32, 5, 0.0, color.extend(0.7), &rings);
            Self::halo(&mut lights, eye, at, 1.4 * growth, color.extend(0.6));
        }
        lights
    }

    fn halo(geometry: &mut Geometry, eye: Vec3, at: Vec3, radius: f32, color: Vec4) {
        let back = (eye - at).normalize();
        let right = Vec3::Y.cross(back).normalize();
        geometry.halos.extend([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(
            |[x, y]| Vertex {
                position: (at + (back * 0.7 + right * x + back.cross(right) * y) * radius).into(),
                normal: [x, y, 0.0],
                color: color.into(),
            },
        ));
    }
}

/// How far along `ray` it meets a triangle.
fn distance(ray: Ray, triangle: &[Vertex; 3]) -> Option<f32> {
    let [a, b, c] = triangle.map(|vertex| Vec3::from(vertex.position));
    let (distance, share) =
        ray.meet(&Affine3A::from_cols((b - a).into(), (c - a).into(), Default::default(), a.into()))?;
    (share.min_element() >= 0.0 && share.element_sum() <= 1.0).then_some(distance)
}

/// The parts of the island that never move.
fn land() -> Geometry {
    let (mut land, mut random) = (Geometry::default(), fastrand::Rng::with_seed(7));
    let (grass, rock, white, red) =
        (vec4(0.1, 0.42, 0.2, 0.0), vec4(0.3, 0.22, 0.28, 0.0), vec4(0.85, 0.8, 0.75, 0.1), vec4(0.8, 0.1, 0.09, 0.1));
    let islets = [(Vec3::ZERO, 1.0), (vec3(-8.0, -2.6, -5.0), 0.2), (vec3(7.5, -3.4, -6.5), 0.27)];
    for (at, size) in islets {
        let scaled =
            |rings: &[(f32, f32)]| rings.iter().map(|(y, radius)| (y * size, radius * size)).collect::<Vec<_>>();
        lathe(
            &mut land,
            at,
            0.0,
            13,
            0.1,
            rock,
            &scaled(&[(-4.3, 0.0), (-3.1, 1.2), (-1.8, 2.7), (-0.9, 3.5), (-0.35, 3.8)]),
        );
        lathe(
            &mut land,
            at,
            0.0,
            13,
            0.04,
            grass,
            &scaled(&[(-0.4, 3.6), (-0.38, 4.15), (0.0, 4.1), (0.18, 2.6), (0.35, 1.2), (0.35, 0.0)]),
        );
    }
    for (band, color) in [white, red, white, red, white].into_iter().enumerate() {
        let ring = |band: usize| (0.3 + band as f32 * 0.52, 0.78 - band as f32 * 0.06);
        lathe(&mut land, Vec3::ZERO, 0.0, 10, 0.0, color, &[ring(band), ring(band + 1)]);
    }
    lathe(&mut land, Vec3::ZERO, 0.0, 10, 0.0, rock, &[(2.8, 0.48), (2.95, 0.74), (3.05, 0.74), (3.05, 0.0)]);
    lathe(&mut land, Vec3::ZERO, 0.0, 10, 0.0, red, &[(3.68, 0.0), (3.68, 0.66), (4.35, 0.0)]);
    for index in 0..17 {
        let at = Quat::from_rotation_y(index as f32 * 2.4) * vec3(1.8 + 1.8 * random.f32(), 0.05, 0.0);
        let size = 0.55 + 0.5 * random.f32();
        if index % 3 == 0 {
            lathe(
                &mut land,
                at,
                size,
                5,
                0.2,
                rock * 1.5,
                &[(0.0, 0.4 * size), (0.35 * size, 0.3 * size), (0.45 * size, 0.0)],
            );
            continue;
        }
        let rings = [(0.0, 0.09), (0.35, 0.08), (0.33, 0.52), (0.9, 0.2), (0.87, 0.38), (1.6, 0.0)]
            .map(|(y, radius)| (y * size, radius * size));
        lathe(&mut land, at, size * 9.0, 6, 0.0, vec4(0.04, 0.2 + 0.2 * random.f32(), 0.2, 0.0), &rings);
    }
    land
}

/// A flat-shaded solid of revolution, from rings of height and radius that run from the bottom, out, and over the top.
fn lathe(
    geometry: &mut Geometry,
    at: Vec3,
    turn: f32,
    sides: usize,
    roughness: f32,
    color: Vec4,
    rings: &[(f32, f32)],
) {
    let point = |ring: usize, side: usize| {
        let ((y, radius), side) = (rings[ring], side % sides);
        let noise = fastrand::Rng::with_seed((ring * 100 + side) as u64).f32() * 2.0 - 1.0;
        at + Quat::from_rotation_y(turn + side as f32 / sides as f32 * TAU)
            * vec3(radius * (1.0 + roughness * noise), y, 0.0)
    };
    for (ring, side) in (1..rings.len()).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
        let [a, b, c, d] = [point(ring - 1, side), point(ring - 1, side + 1), point(ring, side + 1), point(ring, side)];
        for [a, b, c] in [[a, b, c], [a, c, d]] {
            if let Some(normal) = (b - a).cross(c - a).try_normalize() {
                geometry.solids.extend([a, b, c].map(|position| Vertex {
                    position: position.into(),
                    normal: normal.into(),
                    color: color.into(),
                }));
            }
        }
    }
}
