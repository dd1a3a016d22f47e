//! From a `Shape2D` to triangles.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use hudlight_engine::kurbo::{self, PathEl};
use hudlight_engine::{LineCap, LineJoin, Shape2D, ShapeKind, SmolStr};
use lyon::math::point;
use lyon::path::{Path, Polygon};
use lyon::tessellation::{
    self as tess, BuffersBuilder, FillOptions, FillRule, FillTessellator, FillVertex, StrokeOptions, StrokeTessellator,
    StrokeVertex, TessellationError, VertexBuffers,
};

pub type Triangles = VertexBuffers<Vec2, u32>;

/// The fill, then the stroke.
type Mesh = Result<[Triangles; 2], String>;

/// All that decides a shape's triangles. Floats are kept as their bits.
#[derive(PartialEq, Eq, Hash)]
struct Key(ShapeKind, SmolStr, [u32; 5], [bool; 3], LineJoin, LineCap);

/// Keeps the triangles of the shapes that were last drawn. Those that are alike share them.
#[derive(Default)]
pub struct Shapes {
    used: HashMap<Key, Arc<Mesh>>,
    earlier: HashMap<Key, Arc<Mesh>>,
}

impl Shapes {
    /// Lets go of what has not been asked for since the last call.
    pub fn sweep(&mut self) {
        std::mem::swap(&mut self.used, &mut self.earlier);
        self.used.clear();
    }

    /// For where one unit covers no more than `density` pixels.
    pub fn mesh(&mut self, shape: &Shape2D, density: f32) -> Arc<Mesh> {
        let numbers =
            [shape.size[0], shape.size[1], shape.corner_radius, shape.stroke_width, density].map(f32::to_bits);
        let flags = [shape.even_odd, shape.fill_opacity > 0.0, shape.stroke_opacity < 1.0];
        let key = Key(shape.shape, shape.path.clone(), numbers, flags, shape.join, shape.cap);
        let make = |key: &Key| self.earlier.remove(key).unwrap_or_else(|| Arc::new(tessellate(shape, density)));
        Arc::clone(self.used.entry(key).or_insert_with_key(make))
    }
}

fn tessellate(shape: &Shape2D, density: f32) -> Mesh {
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
    let unless_faulty = |fault| format!("its Shape2D cannot be cut into triangles: {fault}");
    let rule = if shape.even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
    let fill = (shape.fill_opacity > 0.0).then(|| filled(&path, rule, tolerance)).transpose();
    let stroke = (shape.stroke_width > 0.0).then(|| stroked(&path, shape, tolerance)).transpose();
    Ok([fill.map_err(unless_faulty)?, stroke.map_err(unless_faulty)?].map(|it| it.unwrap_or_else(Triangles::new)))
}

fn filled(path: &Path, rule: FillRule, tolerance: f32) -> Result<Triangles, TessellationError> {
    let mut triangles = Triangles::new();
    let mut output = BuffersBuilder::new(&mut triangles, |vertex: FillVertex| vertex.position().to_array().into());
    FillTessellator::new().tessellate_path(
        path,
        &FillOptions::tolerance(tolerance).with_fill_rule(rule),
        &mut output,
    )?;
    Ok(triangles)
}

fn stroked(path: &Path, shape: &Shape2D, tolerance: f32) -> Result<Triangles, TessellationError> {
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
    let mut triangles = Triangles::new();
    let mut output = BuffersBuilder::new(&mut triangles, |vertex: StrokeVertex| vertex.position().to_array().into());
    StrokeTessellator::new().tessellate_path(path, &options, &mut output)?;
    if shape.stroke_opacity == 1.0 {
        return Ok(triangles);
    }
    // Those overlap at tight turns and crossings, which would show. Wound one way, their fill is their union.
    let mut union = Path::builder();
    for triangle in triangles.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| triangles.vertices[index as usize]);
        let points = &if (b - a).perp_dot(c - a) > 0.0 { [a, b, c] } else { [a, c, b] }.map(|it| point(it.x, it.y));
        union.add_polygon(Polygon { points, closed: true });
    }
    filled(&union.build(), FillRule::NonZero, tolerance)
}
