//! Triangles from lyon, with a soft edge a pixel wide around them for anti-aliasing.

use glam::Vec2;
use hudlight_core::model::{LineCap, LineJoin};
use hudlight_core::widget::Stroke;
use hudlight_draw_list::Quad;
use lyon::path::{Path, Polygon};
use lyon::tessellation::{
    self, FillGeometryBuilder, FillOptions, FillRule, FillTessellator, FillVertex, GeometryBuilder,
    GeometryBuilderError, StrokeGeometryBuilder, StrokeOptions, StrokeTessellator, StrokeVertex, TessellationError,
    TessellationResult, VertexId,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::contour::Contour;
use super::{MAX_POINTS, TooComplex};

#[derive(Default)]
pub(super) struct Mesh {
    vertices: Vec<Vec2>,
    triangles: Vec<[usize; 3]>,
    /// Whether no triangle lies over another. A stroke's may.
    is_fill: bool,
}

fn lyon_path(contours: &[Contour]) -> Path {
    let mut builder = Path::builder();
    for Contour { points, is_closed } in contours {
        let points: Vec<_> = points.iter().map(|point| point.to_array().into()).collect();
        builder.add_polygon(Polygon { points: &points, closed: *is_closed });
    }
    builder.build()
}

impl Mesh {
    pub fn fill(contours: &[Contour], is_even_odd: bool) -> Result<Self, TooComplex> {
        let options =
            FillOptions::default().with_fill_rule(if is_even_odd { FillRule::EvenOdd } else { FillRule::NonZero });
        let mesh = Self::made_by(|mesh| FillTessellator::new().tessellate_path(&lyon_path(contours), &options, mesh))?;
        Ok(Self { is_fill: true, ..mesh })
    }

    pub fn stroke(contours: &[Contour], stroke: &Stroke, tolerance: f32) -> Result<Self, TooComplex> {
        let cap = match stroke.cap {
            LineCap::Butt => tessellation::LineCap::Butt,
            LineCap::Round => tessellation::LineCap::Round,
            LineCap::Square => tessellation::LineCap::Square,
        };
        let join =
            if stroke.join == LineJoin::Miter { tessellation::LineJoin::Miter } else { tessellation::LineJoin::Bevel };
        let options =
            StrokeOptions::tolerance(tolerance).with_line_width(stroke.width).with_line_cap(cap).with_line_join(join);
        // lyon measures the limit in whole widths, and SVG in halves.
        let options = options.with_miter_limit(Stroke::MITER_LIMIT / 2.0);
        Self::made_by(|mesh| StrokeTessellator::new().tessellate_path(&lyon_path(contours), &options, mesh))
    }

    /// lyon gives up on a few shapes whose edges nearly meet. What it has made of those by then is drawn.
    fn made_by(tessellate: impl FnOnce(&mut Self) -> TessellationResult) -> Result<Self, TooComplex> {
        let mut mesh = Self::default();
        match tessellate(&mut mesh) {
            Err(TessellationError::GeometryBuilder(_)) => Err(TooComplex),
            _ => Ok(mesh),
        }
    }

    fn add(&mut self, position: lyon::math::Point) -> Result<VertexId, GeometryBuilderError> {
        self.vertices.push(position.to_array().into());
        (self.vertices.len() <= MAX_POINTS)
            .then_some(VertexId(self.vertices.len() as u32 - 1))
            .ok_or(GeometryBuilderError::TooManyVertices)
    }

    /// The edges that belong to only one triangle, each with the way out across it.
    fn outline(&self) -> Vec<([usize; 2], Vec2)> {
        let area = |triangle| area(&self.vertices, triangle);
        // A triangle with no area runs the same way round as the rest.
        let winding: f32 = self.triangles.iter().map(area).sum();
        let mut edges = FxHashMap::default();
        for triangle @ &[a, b, c] in &self.triangles {
            let turn = Some(area(triangle)).filter(|area| area.abs() > 1e-2).unwrap_or(winding).signum();
            for [from, to] in [[a, b], [b, c], [c, a]] {
                let edge = [from.min(to), from.max(to)];
                if edges.remove(&edge).is_none() {
                    edges.insert(edge, (self.vertices[from] - self.vertices[to]).perp().normalize_or_zero() * turn);
                }
            }
        }
        edges.into_iter().collect()
    }

    /// Its outline is drawn half a `pixel` further in, and fades from there to half a one further out.
    pub fn write(&self, pixel: f32, placement: u32, color: [u8; 4], quads: &mut Vec<Quad>) {
        let (outline, mut normals) = (self.outline(), vec![(Vec2::ZERO, 0.0_f32); self.vertices.len()]);
        for (vertex, outward) in outline.iter().flat_map(|(edge, outward)| edge.map(|vertex| (vertex, *outward))) {
            normals[vertex] = (normals[vertex].0 + outward, normals[vertex].1 + 1.0);
        }
        let [inner, outer]: [Vec<_>; 2] = [-0.5, 0.5].map(|by| {
            let moved = |(vertex, (sum, count)): (&Vec2, &(Vec2, f32))| {
                let mean = sum / count.max(1.0);
                // Far enough for both of a corner's edges to move by that much, unless it is very sharp.
                vertex + mean / mean.length_squared().max(0.1) * by * pixel
            };
            self.vertices.iter().zip(&normals).map(moved).collect()
        });

        // Moving its corners can turn a thin triangle over onto its neighbours, which would show in a colour that is not opaque.
        let has_turned = |triangle: &[usize; 3]| area(&self.vertices, triangle) * area(&inner, triangle) < 0.0;
        let must_refill = self.is_fill && color[3] < u8::MAX && self.triangles.iter().any(has_turned);
        let refilled = must_refill.then(|| Self::fill(&loops(&outline, &inner), true).ok()).flatten();
        let (vertices, triangles) =
            refilled.as_ref().map_or((&inner, &self.triangles), |new| (&new.vertices, &new.triangles));

        let triangle =
            |corners: [Vec2; 3], are_opaque| Quad::triangle(placement, corners.map(Into::into), are_opaque, color);
        quads.extend(triangles.iter().map(|corners| triangle(corners.map(|vertex| vertices[vertex]), [true; 3])));
        for ([a, b], _) in outline {
            quads.push(triangle([inner[a], inner[b], outer[a]], [true, true, false]));
            quads.push(triangle([inner[b], outer[b], outer[a]], [true, false, false]));
        }
    }
}

/// Twice a triangle's area, whose sign says which way round it runs.
fn area(vertices: &[Vec2], &[a, b, c]: &[usize; 3]) -> f32 {
    (vertices[b] - vertices[a]).perp_dot(vertices[c] - vertices[a])
}

/// Joins the edges of an outline end to end. An even number of them meet at each vertex, so every walk comes back to its start.
fn loops(outline: &[([usize; 2], Vec2)], vertices: &[Vec2]) -> Vec<Contour> {
    let mut neighbors = vec![SmallVec::<[usize; 2]>::new(); vertices.len()];
    for &([a, b], _) in outline {
        neighbors[a].push(b);
        neighbors[b].push(a);
    }
    let walk = |mut at: usize| {
        let mut points = Vec::new();
        while let Some(next) = neighbors[at].pop() {
            neighbors[next].retain(|back| *back != at);
            points.push(vertices[std::mem::replace(&mut at, next)]);
        }
        (!points.is_empty()).then_some(Contour { points, is_closed: true })
    };
    (0..vertices.len()).filter_map(walk).collect()
}

impl GeometryBuilder for Mesh {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.triangles.push([a, b, c].map(VertexId::to_usize));
    }
}

impl FillGeometryBuilder for Mesh {
    fn add_fill_vertex(&mut self, vertex: FillVertex) -> Result<VertexId, GeometryBuilderError> {
        self.add(vertex.position())
    }
}

impl StrokeGeometryBuilder for Mesh {
    fn add_stroke_vertex(&mut self, vertex: StrokeVertex) -> Result<VertexId, GeometryBuilderError> {
        self.add(vertex.position())
    }
}
