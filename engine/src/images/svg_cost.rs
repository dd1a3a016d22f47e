//! What an SVG would take to draw. A few lines of one can ask resvg for hours, or for more memory than there is.

use glam::Vec2;
use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::{Group, ImageKind, Node, Paint, Tree};

/// In pixels touched: a second or two.
const MOST_WORK: f32 = 5e8;
/// In pixels, for a pattern's tile, and for all embedded bitmaps, which are decoded at each use.
const MOST_SCRATCH: f32 = 64e6;
/// With every `<use>` and pattern counted out.
const MOST_NODES: u32 = 500_000;
/// What a pixel of a filter costs, against one of a fill.
const FILTER: f32 = 50.0;

/// Areas are multiples of the picture's own.
#[derive(Default)]
pub(crate) struct Cost {
    area: f32,
    painted: f32,
    largest_tile: f32,
    embedded_pixels: f32,
    nodes: u32,
}

impl Cost {
    /// It is refused if even a thumbnail would be too much.
    pub fn of(tree: &Tree) -> Result<Self, String> {
        let mut cost = Self { area: tree.size().width() * tree.size().height(), ..Self::default() };
        cost.add(tree.root(), Transform::identity(), 1.0);
        #[cfg(not(feature = "more-formats"))]
        if cost.embedded_pixels > 0.0 {
            return Err(crate::NEEDS_MORE_FORMATS.into());
        }
        if cost.embedded_pixels > MOST_SCRATCH {
            Err("the bitmaps in it come to over 64 million pixels".into())
        } else if cost.nodes > MOST_NODES || cost.shrinkage(Vec2::splat(256.0), 1.0) < 1.0 {
            Err("it would take too long to draw: it has too many shapes and filters, or a vast pattern".into())
        } else {
            Ok(cost)
        }
    }

    /// What to multiply `size` by to afford it, for a part that is `share` of the picture.
    pub fn shrinkage(&self, size: Vec2, share: f32) -> f32 {
        let pixels = (MOST_WORK / self.painted).min(MOST_SCRATCH * share / self.largest_tile);
        (pixels / size.element_product()).sqrt().min(1.0)
    }

    /// `canvas` is the area that is being drawn to, which a shape cannot paint more than.
    fn add(&mut self, group: &Group, transform: Transform, canvas: f32) {
        let (transform, whole) = (transform.pre_concat(group.transform()), self.area);
        let area = |rect: Rect, to: Transform| rect.transform(to).map_or(0.0, |it| it.width() * it.height() / whole);
        if group.should_isolate() {
            let layer = group.layer_bounding_box().map_or(0.0, |rect| area(rect.to_rect(), transform));
            // resvg lets a filter's layer be five canvases each way.
            self.painted += 4.0 * layer.min(canvas) + FILTER * group.filters().len() as f32 * layer.min(25.0 * canvas);
        }
        for node in group.children() {
            self.nodes += 1;
            if self.nodes > MOST_NODES {
                return;
            }
            match node {
                Node::Group(inner) => {
                    self.add(inner, transform, canvas);
                    node.subroots(|root| self.add(root, transform.pre_concat(inner.transform()), canvas));
                }
                Node::Text(text) => self.add(text.flattened(), transform, canvas),
                Node::Image(image) => match image.kind() {
                    ImageKind::SVG(tree) => self.add(tree.root(), transform, canvas),
                    _ => self.embedded_pixels += image.size().width() * image.size().height(),
                },
                Node::Path(path) => {
                    for paint in path.fill().map(|it| it.paint()).into_iter().chain(path.stroke().map(|it| it.paint()))
                    {
                        self.painted += path.bounding_box().map_or(0.0, |rect| area(rect, transform).min(canvas));
                        if let Paint::Pattern(pattern) = paint {
                            let (x, y) = transform.pre_concat(pattern.transform()).get_scale();
                            let tile = area(pattern.rect().to_rect(), Transform::from_scale(x, y));
                            (self.painted, self.largest_tile) = (self.painted + tile, self.largest_tile.max(tile));
                            self.add(pattern.root(), Transform::from_scale(x, y), tile);
                        }
                    }
                }
            }
        }
    }
}
