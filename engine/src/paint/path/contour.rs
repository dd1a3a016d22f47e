//! From a path's geometry to runs of straight lines in its element's box.

use glam::{Affine2, Vec2};
use hudlight_core::widget::Geometry;
use kurbo::PathEl;
use lyon::geom::{CubicBezierSegment, LineSegment, QuadraticBezierSegment};

use super::{MAX_POINTS, TooComplex};

/// It has at least one point, and no two in a row are the same.
pub(super) struct Contour {
    pub points: Vec<Vec2>,
    pub is_closed: bool,
}

impl Contour {
    fn new(mut points: Vec<Vec2>, is_closed: bool) -> Option<Self> {
        let is_same = |one: &Vec2, other: &Vec2| one.abs_diff_eq(*other, 1.0 / 64.0);
        points.dedup_by(|one, other| is_same(one, other));
        if is_closed && points.len() > 1 && is_same(&points[0], &points[points.len() - 1]) {
            points.pop();
        }
        (!points.is_empty()).then_some(Self { is_closed: is_closed && points.len() > 2, points })
    }
}

pub(super) fn flatten(geometry: &Geometry, to_box: Affine2, tolerance: f32) -> Result<Vec<Contour>, TooComplex> {
    // Further out than this, an `f32` has no fractions of a pixel. NaN comes to the first limit.
    let place =
        |point: Vec2| to_box.transform_point2(point).map(|length| if length > -1e6 { length.min(1e6) } else { -1e6 });
    let curves = match geometry {
        Geometry::Polyline { points, .. } if points.len() > MAX_POINTS => return Err(TooComplex),
        Geometry::Polyline { points, is_closed } => {
            return Ok(Vec::from_iter(Contour::new(
                points.iter().map(|point| place((*point).into())).collect(),
                *is_closed,
            )));
        }
        Geometry::Curves(curves) => curves,
    };
    let at = |point: kurbo::Point| lyon::math::Point::from(place(Vec2::new(point.x as f32, point.y as f32)).to_array());
    let (mut contours, mut points, mut finished) = (Vec::new(), Vec::new(), 0);
    let (mut start, mut from) = Default::default();
    for element in curves.elements().iter().copied().chain([PathEl::MoveTo(kurbo::Point::ZERO)]) {
        let mut line = |line: &LineSegment<f32>| {
            points.extend(points.is_empty().then(|| Vec2::from(line.from.to_array())));
            points.push(line.to.to_array().into());
        };
        match element {
            PathEl::LineTo(to) => line(&LineSegment { from, to: at(to) }),
            PathEl::QuadTo(control, to) => {
                QuadraticBezierSegment { from, ctrl: at(control), to: at(to) }.for_each_flattened(tolerance, &mut line)
            }
            PathEl::CurveTo(first, second, to) => {
                CubicBezierSegment { from, ctrl1: at(first), ctrl2: at(second), to: at(to) }
                    .for_each_flattened(tolerance, &mut line);
            }
            PathEl::MoveTo(_) | PathEl::ClosePath => {
                finished += points.len();
                contours.extend(Contour::new(std::mem::take(&mut points), element == PathEl::ClosePath));
                start = element.end_point().map_or(start, at);
            }
        }
        from = element.end_point().map_or(start, at);
        if finished + points.len() > MAX_POINTS {
            return Err(TooComplex);
        }
    }
    Ok(contours)
}

/// Cuts lines into dashes, with the first of `lengths` on and the second off.
pub(super) fn dashed(contours: &[Contour], lengths: [f32; 2]) -> Result<Vec<Contour>, TooComplex> {
    let mut dashes = Vec::new();
    for Contour { points, is_closed } in contours {
        let (mut from, mut is_on, mut left) = (points[0], true, lengths[0]);
        let mut dash = vec![from];
        for &to in points[1..].iter().chain(is_closed.then_some(&points[0])) {
            while from.distance(to) > left {
                from = from.move_towards(to, left);
                dash.push(from);
                let passed = std::mem::replace(&mut dash, vec![from]);
                dashes.extend(Contour::new(passed, false).filter(|_| is_on));
                is_on = !is_on;
                left = lengths[usize::from(!is_on)];
                if 2 * dashes.len() > MAX_POINTS {
                    return Err(TooComplex);
                }
            }
            left -= from.distance(to);
            dash.push(to);
            from = to;
        }
        dashes.extend(Contour::new(dash, false).filter(|_| is_on));
    }
    Ok(dashes)
}
