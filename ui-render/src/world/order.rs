//! The order that figures are drawn in.

use std::collections::HashMap;

use glam::{IVec4, Vec2, Vec3, Vec4Swizzles};
use hudlight_engine::Figure;
use hudlight_engine::kurbo::Rect;

/// Sorts `figures` from far to near along `forward`, keeping those in one plane in scene order. Returns whether any is
/// tilted, in which case no order is right for every pixel.
pub fn sort(figures: &mut Vec<Figure>, forward: Vec3) -> bool {
    let forward = forward.normalize_or(Vec3::NEG_Z);
    // A floor goes before all that stands on it, so a tilted plane is as far as its farthest corner.
    let mut planes = HashMap::new();
    for (figure, plane) in figures.iter().filter_map(|figure| Some((figure, tilted_plane(figure, forward)?))) {
        let farthest: &mut f32 = planes.entry(plane).or_insert(f32::MIN);
        *farthest = corners(figure)
            .map(|corner| forward.dot(figure.matrix.transform_point3(corner.extend(0.0))))
            .fold(*farthest, f32::max);
    }
    let depth = |figure: &Figure| {
        let plane = (!planes.is_empty()).then(|| planes.get(&tilted_plane(figure, forward)?)).flatten();
        // Adding zero makes -0 equal to 0.
        plane.copied().unwrap_or(forward.dot(figure.matrix.translation.into())) + 0.0
    };
    let mut keyed: Vec<_> = figures.iter().map(depth).zip(0..).collect();
    if !keyed.is_sorted_by(|a, b| a.0 >= b.0) {
        keyed.sort_by(|a, b| b.0.total_cmp(&a.0));
        *figures = keyed.into_iter().map(|(_, index): (f32, usize)| figures[index]).collect();
    }
    !planes.is_empty()
}

/// The rounded equation of a figure's plane, or `None` if the plane faces the camera squarely.
fn tilted_plane(figure: &Figure, forward: Vec3) -> Option<IVec4> {
    let normal = Vec3::from(figure.matrix.matrix3.x_axis.cross(figure.matrix.matrix3.y_axis));
    if normal.cross(forward).length_squared() <= 1e-9 * normal.length_squared() {
        return None;
    }
    let normal = normal.normalize() * normal.dot(forward).signum();
    Some((normal * 1024.0).extend(normal.dot(figure.matrix.translation.into()) * 128.0).round().as_ivec4())
}

fn corners(figure: &Figure) -> impl Iterator<Item = Vec2> {
    let of_shape = figure.shape.map(|shape| {
        let half = Vec2::from(shape.size) / 2.0;
        let of_path = (!shape.path.is_empty()).then(|| shape.outline().ok()).flatten().map(|path| path.control_box());
        of_path.map_or((-half, half).into(), |Rect { x0, y0, x1, y1 }| [x0, y0, x1, y1].map(|edge| edge as f32).into())
    });
    let edges = figure.sprite.map(|(sprite, image)| image.edges(sprite)).into_iter().chain(of_shape);
    edges.flat_map(|edges| [edges.xy(), edges.zy(), edges.xw(), edges.zw()])
}
