//! From a `Shape2D` to triangles.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use hudlight_engine::kurbo::{self, PathEl};
use hudlight_engine::{LineCap, LineJoin, Shape2D, ShapeKind, SmolStr};
use lyon::math::point;
use lyon::path::iterator::PathIterator;
use lyon::path::{Path, PathEvent, Polygon};
use lyon::tessellation::{
    self as tess, FillGeometryBuilder, FillOptions, FillRule, FillTessellator, FillVertex, GeometryBuilder,
    GeometryBuilderError, StrokeGeometryBuilder, StrokeOptions, StrokeTessellator, StrokeVertex, TessellationError,
    VertexBuffers, VertexId,
};

/// The most vertices that all the shapes of a scene may have together.
pub const MAX_VERTICES: usize = 500_000;
const MAX_SHAPE_VERTICES: usize = 250_000;
/// Filling walks all the edges that are level with each vertex, so a vertex counts once for each this many of them.
const EDGES_PER_VERTEX: usize = 100;

pub type Triangles = VertexBuffers<Vec2, u32>;

/// An empty list of triangles. `Triangles::new` would reserve 8 KB.
fn no_triangles() -> Triangles {
    Triangles::with_capacity(0, 0)
}

pub struct Mesh {
    /// The fill, then the stroke.
    pub triangles: Result<[Triangles; 2], String>,
    /// How many vertices the shape counts for, even if it was refused.
    cost: usize,
}

/// Collects triangles, and stops the tessellator once they have cost too much.
struct Output<'a> {
    triangles: Triangles,
    cost: &'a mut usize,
    cost_per_vertex: usize,
}

impl Output<'_> {
    fn add(&mut self, position: lyon::math::Point) -> Result<VertexId, GeometryBuilderError> {
        *self.cost += self.cost_per_vertex;
        if *self.cost > MAX_SHAPE_VERTICES {
            return Err(GeometryBuilderError::TooManyVertices);
        }
        self.triangles.vertices.push(position.to_array().into());
        Ok(VertexId(self.triangles.vertices.len() as u32 - 1))
    }
}

impl GeometryBuilder for Output<'_> {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.triangles.indices.extend([a.0, b.0, c.0]);
    }
}

impl FillGeometryBuilder for Output<'_> {
    fn add_fill_vertex(&mut self, vertex: FillVertex) -> Result<VertexId, GeometryBuilderError> {
        self.add(vertex.position())
    }
}

impl StrokeGeometryBuilder for Output<'_> {
    fn add_stroke_vertex(&mut self, vertex: StrokeVertex) -> Result<VertexId, GeometryBuilderError> {
        self.add(vertex.position())
    }
}

/// All that decides a shape's triangles. Floats are kept as their bits.
#[derive(PartialEq, Eq, Hash)]
struct Key(ShapeKind, SmolStr, [u32; 5], [bool; 3], LineJoin, LineCap);

/// Keeps the triangles of the shapes that were last drawn. Shapes that are alike share them.
#[derive(Default)]
pub struct ShapeCache {
    used: HashMap<Key, Arc<Mesh>>,
    earlier: HashMap<Key, Arc<Mesh>>,
}

impl ShapeCache {
    /// Drops the meshes that have not been asked for since the last call.
    pub fn evict_unused(&mut self) {
        std::mem::swap(&mut self.used, &mut self.earlier);
        self.used.clear();
    }

    /// The mesh for each shape at its density, or else the index of the one with which they have too many vertices. They
    /// are counted as they are made, so that too many are refused before they take the memory.
    pub fn meshes(&mut self, shapes: &[(&Shape2D, f32)]) -> Result<Vec<Arc<Mesh>>, usize> {
        let mut at = |detail: f32| {
            let mut vertices = 0;
            let mesh = |(index, (shape, density)): (usize, &(&Shape2D, f32))| {
                let mesh = self.mesh(shape, density * detail);
                vertices += mesh.cost;
                if vertices > MAX_VERTICES { Err(index) } else { Ok(mesh) }
            };
            shapes.iter().enumerate().map(mesh).collect::<Result<_, _>>()
        };
        // Curves then take half the vertices, and are still within half a pixel.
        at(1.0).or_else(|_| at(0.25))
    }

    /// The mesh of `shape`, detailed enough for where one unit covers no more than `density` pixels.
    fn mesh(&mut self, shape: &Shape2D, density: f32) -> Arc<Mesh> {
        let numbers =
            [shape.size[0], shape.size[1], shape.corner_radius, shape.stroke_width, density].map(f32::to_bits);
        let flags = [shape.even_odd, shape.fill_opacity > 0.0, shape.stroke_opacity < 1.0];
        let key = Key(shape.shape, shape.path.clone(), numbers, flags, shape.join, shape.cap);
        let make = |key: &Key| {
            self.earlier.remove(key).unwrap_or_else(|| {
                let mut cost = 0;
                let triangles = tessellate(shape, density, &mut cost);
                Arc::new(Mesh { triangles, cost: cost.min(MAX_SHAPE_VERTICES) })
            })
        };
        Arc::clone(self.used.entry(key).or_insert_with_key(make))
    }
}

fn tessellate(shape: &Shape2D, density: f32, cost: &mut usize) -> Result<[Triangles; 2], String> {
    let outline = shape.outline()?;
    let (mut builder, at) = (Path::svg_builder(), |it: kurbo::Point| point(it.x as f32, it.y as f32));
    for element in outline.iter() {
        match element {
            PathEl::MoveTo(to) => _ = builder.move_to(at(to)),
            PathEl::LineTo(to) => _ = builder.line_to(at(to)),
            PathEl::QuadTo(handle, to) => _ = builder.quadratic_bezier_to(at(handle), at(to)),
            PathEl::CurveTo(first, second, to) => _ = builder.cubic_bezier_to(at(first), at(second), at(to)),
            PathEl::ClosePath => builder.close(),
        }
    }
    // A tenth of a pixel, unless the shape is so much larger than any view that this would take without end.
    let extent = outline.control_box().size().max_side() as f32 + shape.stroke_width;
    let (path, tolerance) = (builder.build(), (0.1 / density).max(extent * 1e-5));
    let describe = |error| match error {
        TessellationError::GeometryBuilder(GeometryBuilderError::TooManyVertices) => {
            format!(
                "its Shape2D counts for over {MAX_SHAPE_VERTICES} vertices: it is too long, or crosses itself too often"
            )
        }
        error => format!("its Shape2D cannot be cut into triangles: {error}"),
    };
    let rule = if shape.even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
    let fill =
        (shape.fill_opacity > 0.0).then(|| filled(&path, rule, tolerance, cost)).transpose().map_err(describe)?;
    let stroke =
        (shape.stroke_width > 0.0).then(|| stroked(&path, shape, tolerance, cost)).transpose().map_err(describe)?;
    Ok([fill, stroke].map(|it| it.unwrap_or_else(no_triangles)))
}

/// The most edges of `path` that one horizontal line crosses. `None` if it has more edges than a shape may.
fn max_scanline_edges(path: &Path, tolerance: f32) -> Option<usize> {
    let mut ends = Vec::new();
    for event in path.iter().flattened(tolerance) {
        if let PathEvent::Line { from, to } | PathEvent::End { last: from, first: to, .. } = event {
            ends.extend([(from.y.min(to.y), 1), (from.y.max(to.y), -1)]);
        }
        if ends.len() > 2 * MAX_SHAPE_VERTICES {
            return None;
        }
    }
    ends.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let (mut count, mut max) = (0_isize, 0);
    for (_, step) in ends {
        count += step;
        max = max.max(count);
    }
    Some(max as usize)
}

fn filled(path: &Path, rule: FillRule, tolerance: f32, cost: &mut usize) -> Result<Triangles, TessellationError> {
    /// A path with so few segments is not worth counting.
    const SHORT: usize = 32;
    let edges = if path.iter().nth(SHORT).is_none() { Some(0) } else { max_scanline_edges(path, tolerance) };
    let Some(edges) = edges else {
        *cost = MAX_SHAPE_VERTICES;
        return Err(GeometryBuilderError::TooManyVertices.into());
    };
    let mut output = Output { triangles: no_triangles(), cost, cost_per_vertex: (edges / EDGES_PER_VERTEX).max(1) };
    let options = FillOptions::tolerance(tolerance).with_fill_rule(rule);
    FillTessellator::new().tessellate_path(path, &options, &mut output)?;
    Ok(output.triangles)
}

fn stroked(path: &Path, shape: &Shape2D, tolerance: f32, cost: &mut usize) -> Result<Triangles, TessellationError> {
    let options = StrokeOptions::tolerance(tolerance)
        .with_line_width(shape.stroke_width)
        .with_line_join(match shape.join {
            LineJoin::Miter => tess::LineJoin::Miter,
            LineJoin::Round => tess::LineJoin::Round,
            LineJoin::Bevel => tess::LineJoin::Bevel,
        })
        .with_line_cap(match shape.cap {
            LineCap::Butt => tess::LineCap::Butt,
            LineCap::Round => tess::LineCap::Round,
            LineCap::Square => tess::LineCap::Square,
        });
    let mut output = Output { triangles: no_triangles(), cost, cost_per_vertex: 1 };
    StrokeTessellator::new().tessellate_path(path, &options, &mut output)?;
    let triangles = output.triangles;
    if shape.stroke_opacity == 1.0 {
        return Ok(triangles);
    }
    // The triangles overlap at tight turns and crossings, which would show. Wound one way, their fill is their union.
    let mut union = Path::builder();
    for triangle in triangles.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| triangles.vertices[index as usize]);
        let points = &if (b - a).perp_dot(c - a) > 0.0 { [a, b, c] } else { [a, c, b] }.map(|it| point(it.x, it.y));
        union.add_polygon(Polygon { points, closed: true });
    }
    filled(&union.build(), FillRule::NonZero, tolerance, cost)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill_area(mesh: &Mesh) -> f32 {
        let [fill, _] = mesh.triangles.as_ref().expect("the shape is valid");
        let area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| fill.vertices[index as usize]);
            (b - a).perp_dot(c - a).abs() / 2.0
        };
        fill.indices.as_chunks().0.iter().map(area).sum()
    }

    #[test]
    fn the_even_odd_rule_leaves_a_hole() {
        let frame = Shape2D::default().path("M 0 0 H 10 V 10 H 0 Z M 2 2 H 8 V 8 H 2 Z");
        let mut cache = ShapeCache::default();
        assert_eq!(fill_area(&cache.mesh(&frame, 1.0)), 100.0);
        assert_eq!(fill_area(&cache.mesh(&frame.even_odd(true), 1.0)), 64.0);
    }

    #[test]
    fn a_mesh_is_kept_until_a_rebuild_goes_by_without_it() {
        let shape = Shape2D::default();
        let mut cache = ShapeCache::default();
        let first = cache.mesh(&shape, 1.0);
        cache.evict_unused();
        assert!(Arc::ptr_eq(&first, &cache.mesh(&shape, 1.0)));
        cache.evict_unused();
        cache.evict_unused();
        assert!(!Arc::ptr_eq(&first, &cache.mesh(&shape, 1.0)));
    }
}
