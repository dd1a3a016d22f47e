//! What an SVG would take to draw. A few lines of one can ask resvg for hours, or for more memory than there is.

use glam::Vec2;
use resvg::tiny_skia;
use resvg::tiny_skia::{PathSegment, Point, Rect, Transform};
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{Group, ImageKind, Node, Paint, Path, Tree};

use super::expansion::{MAX_ELEMENTS, too_many_elements};

/// The limit on drawing, in pixels touched: a second or two.
const MAX_WORK: f32 = 5e8;
/// The limit in pixels for the layers, tiles and filter results that are held at once, and for all embedded bitmaps,
/// which are decoded at each use.
const MAX_SCRATCH: f32 = 64e6;
/// The limit on dashes, with every `<use>`, marker and pattern counted out.
const MAX_DASHES: f32 = 100_000.0;
const MAX_SEGMENTS: f32 = 4_000_000.0;
/// What a pixel of a filter's primitive costs, and a pixel of an edge's length, against a pixel of a fill.
const PRIMITIVE_WORK: f32 = 20.0;
const EDGE_WORK: f32 = 10.0;

/// Areas are multiples of the picture's own, and lengths are multiples of the side of a square as large.
#[derive(Default)]
pub(super) struct Cost {
    area: f32,
    painted: f32,
    edge_length: f32,
    /// The work of keeping each path's edges in order, which no size changes.
    sorting: f32,
    scratch: f32,
    embedded_pixels: f32,
    dashes: f32,
    segments: f32,
    nodes: u64,
}

/// What is being drawn to.
#[derive(Clone, Copy)]
struct Target {
    transform: Transform,
    /// A shape cannot paint more than this.
    area: f32,
    /// The area of the layers and tiles that are held meanwhile.
    held: f32,
}

impl Cost {
    /// It is refused if even a thumbnail would be too much.
    pub fn of(tree: &Tree) -> Result<Self, String> {
        let mut cost = Self { area: tree.size().width() * tree.size().height(), ..Self::default() };
        cost.add(tree.root(), Target { transform: Transform::identity(), area: 1.0, held: 0.0 });
        #[cfg(not(feature = "more-formats"))]
        if cost.embedded_pixels > 0.0 {
            return Err(crate::assets::NEEDS_MORE_FORMATS.into());
        }
        if cost.embedded_pixels > MAX_SCRATCH {
            Err("the bitmaps in it come to over 64 million pixels".into())
        } else if cost.dashes > MAX_DASHES {
            Err(format!("its strokes come to over {MAX_DASHES} dashes"))
        } else if cost.segments > MAX_SEGMENTS {
            Err(format!("its paths come to over {MAX_SEGMENTS} segments"))
        } else if cost.nodes > MAX_ELEMENTS {
            Err(too_many_elements())
        } else if cost.sorting > MAX_WORK || cost.shrinkage(Vec2::splat(256.0), 1.0) < 1.0 {
            Err("it would take too long to draw: it has too many shapes and filters, or a vast pattern".into())
        } else {
            Ok(cost)
        }
    }

    /// What to multiply `size` by to afford it, for a part that is `fraction` of the picture.
    pub fn shrinkage(&self, size: Vec2, fraction: f32) -> f32 {
        let for_edges = (MAX_WORK / (EDGE_WORK * self.edge_length)).powi(2);
        let pixels = (MAX_WORK / self.painted).min(MAX_SCRATCH * fraction / self.scratch).min(for_edges);
        (pixels / size.element_product()).sqrt().min(1.0)
    }

    fn area_of(&self, rect: Rect, transform: Transform) -> f32 {
        rect.transform(transform).map_or(0.0, |it| it.width() * it.height() / self.area)
    }

    fn add(&mut self, group: &Group, outer: Target) {
        let mut target = Target { transform: outer.transform.pre_concat(group.transform()), ..outer };
        if group.should_isolate() {
            let whole = group.layer_bounding_box().map_or(0.0, |rect| self.area_of(rect.to_rect(), target.transform));
            // resvg lets a filter's layer be five canvases each way.
            let layer = whole.min(if group.filters().is_empty() { target.area } else { 25.0 * target.area.max(1.0) });
            self.painted += 4.0 * layer;
            for filter in group.filters() {
                let work = filter
                    .nodes()
                    .iter()
                    .map(|node| primitive_weight(&node.primitive) + node.inputs.len() as f32 / 4.0);
                self.painted += PRIMITIVE_WORK * layer * work.sum::<f32>();
                self.scratch = self.scratch.max(target.held + layer * filter.nodes().len().min(2) as f32);
            }
            target.held += layer;
            self.scratch = self.scratch.max(target.held);
        }
        for node in group.children() {
            self.nodes += 1;
            if self.nodes > MAX_ELEMENTS || self.segments > MAX_SEGMENTS {
                return;
            }
            match node {
                Node::Group(inner) => {
                    self.add(inner, target);
                    let inside = Target { transform: target.transform.pre_concat(inner.transform()), ..target };
                    node.subroots(|root| self.add(root, inside));
                }
                Node::Text(text) => self.add(text.flattened(), target),
                Node::Image(image) => match image.kind() {
                    ImageKind::SVG(tree) => self.add(tree.root(), target),
                    _ => self.embedded_pixels += image.size().width() * image.size().height(),
                },
                Node::Path(path) => self.add_path(path, target),
            }
        }
    }

    fn add_path(&mut self, path: &Path, target: Target) {
        let (x, y) = target.transform.get_scale();
        let scale = x.max(y) / self.area.sqrt();
        // What is outside the target is cut off before it is drawn.
        let longest = 2.0 * target.area.sqrt();
        let seen_length: f32 = side_lengths(path.data()).map(|length| (length * scale).min(longest)).sum();
        self.segments += path.data().len() as f32;
        if let Some(fill) = path.fill() {
            self.add_paint(fill.paint(), path.bounding_box(), seen_length, target);
        }
        if let Some(stroke) = path.stroke() {
            let dashes = stroke.dasharray().map_or(0.0, |lengths| {
                side_lengths(path.data()).sum::<f32>() / lengths.iter().sum::<f32>() * (lengths.len() / 2) as f32
            });
            self.dashes += dashes;
            // Both ends of each, with their caps.
            let ends = 4.0 * dashes * (stroke.width().get() * scale).min(longest);
            self.add_paint(stroke.paint(), path.stroke_bounding_box(), 2.0 * seen_length + ends, target);
        }
    }

    fn add_paint(&mut self, paint: &Paint, bounds: Option<Rect>, edge_length: f32, target: Target) {
        /// A pixel looks through all of a gradient's stops, and this many cost as much as a fill.
        const STOPS_PER_FILL: usize = 16;
        let stops = match paint {
            Paint::LinearGradient(gradient) => gradient.stops().len(),
            Paint::RadialGradient(gradient) => gradient.stops().len(),
            _ => 0,
        };
        let area = bounds.map_or(0.0, |rect| self.area_of(rect, target.transform).min(target.area));
        self.painted += area * (1 + stops / STOPS_PER_FILL) as f32;
        self.edge_length += edge_length;
        // A row meets about as many edges as their length is sides, and each may cross all the others.
        self.sorting += edge_length * edge_length / 4.0;
        if let Paint::Pattern(pattern) = paint {
            let (x, y) = target.transform.pre_concat(pattern.transform()).get_scale();
            let transform = Transform::from_scale(x, y);
            let tile = self.area_of(pattern.rect().to_rect(), transform);
            self.painted += tile;
            self.scratch = self.scratch.max(target.held + tile);
            self.add(pattern.root(), Target { transform, area: tile, held: target.held + tile });
        }
    }
}

/// Against a plain primitive's 1.
fn primitive_weight(primitive: &Primitive<Group>) -> f32 {
    match primitive {
        Primitive::ConvolveMatrix(matrix) => 1.0 + matrix.kernel.len() as f32 / 8.0,
        Primitive::Turbulence(noise) => 1.0 + noise.num_octaves.max(0) as f32,
        Primitive::GaussianBlur(_) | Primitive::DropShadow(_) | Primitive::Morphology(_) => 2.0,
        _ => 0.5,
    }
}

/// The distances between a path's points, handles included. Together they are no shorter than the path.
fn side_lengths(path: &tiny_skia::Path) -> impl Iterator<Item = f32> {
    let (mut start, mut pen) = (Point::zero(), Point::zero());
    path.segments().map(move |segment| {
        let points: &[Point] = match segment {
            PathSegment::MoveTo(to) => {
                start = to;
                pen = to;
                &[]
            }
            PathSegment::LineTo(to) => &[to],
            PathSegment::QuadTo(handle, to) => &[handle, to],
            PathSegment::CubicTo(first, second, to) => &[first, second, to],
            PathSegment::Close => &[start],
        };
        points.iter().map(|point| std::mem::replace(&mut pen, *point).distance(*point)).sum()
    })
}
