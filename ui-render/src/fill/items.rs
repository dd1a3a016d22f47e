//! Finds where a list's quads are on screen, and the shortest shader that can draw each.

use std::ops::Range;

use hudlight_draw_list::{Backdrop, DrawList, Placement, Quad, Shape, Source};

use super::rects::Rect;
use super::{Kind, Picture};

/// What a quad needs of a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Needs {
    /// No more than the specialised pipeline for its kind has.
    Only(Kind),
    /// A transform, a blur or a texture of its own, but no effect or clip.
    Unstyled,
    Styled,
}

/// One quad, or a run of one element's glyphs or paths, with the slack that follows.
#[derive(Clone, Debug)]
pub(super) struct Item {
    pub quads: Range<u32>,
    pub needs: Needs,
    /// The pixels of the target that it may touch.
    pub bounds: Rect,
    /// If it is opaque, how far inside its bounds it covers every pixel whole.
    pub opaque_inset: Option<u16>,
    /// Whether it can be drawn from a copy. A glyph or a path is drawn from the list, and a texture or a shader has its own batch.
    pub can_be_copied: bool,
    pub is_backdrop: bool,
    pub is_in_layer: bool,
    /// Whether a layer starts or ends just before it.
    pub is_at_layer_edge: bool,
    /// Whether opaque items hide it. It starts false.
    pub is_hidden: bool,
}

/// Replaces `items` with those of a picture, in paint order.
pub(super) fn find(picture: &Picture, items: &mut Vec<Item>) {
    let Picture { list, quads, size, opaque_textures } = picture;
    let target = Rect([0, 0, size[0] as i32, size[1] as i32]);
    let (mut rest, mut clips) = (&list.quads[quads.start as usize..quads.end as usize], ClipCache::default());
    items.clear();
    while let Some(slack) = rest.iter().position(|quad| quad.shape != Shape::Empty as u8) {
        rest = &rest[slack..];
        let (quad, start) = (&rest[0], quads.end - rest.len() as u32);
        let placement = &list.placements[quad.placement_index()];
        let is_snapped = is_snapped(placement);
        let (len, edges) = match quad.shape {
            shape if shape >= Shape::Glyph as u8 => glyph_run(rest, placement),
            shape if shape == Shape::Sprite as u8 => (1, sprite_edges(quad, placement)),
            _ if quad.is_path() => path_run(rest, placement),
            _ => (1, quad.edges(placement).unwrap_or_default()),
        };
        let bounds = if is_snapped { moved(edges, placement) } else { pixels(placement.bounds(edges)) };
        let bounds = bounds.intersection(target);
        let is_rect = quad.shape == Shape::Rect as u8 || quad.shape == Shape::Mark as u8;
        let needs = match kind(quad) {
            _ if !list.effects.is_empty()
                && (is_rect || quad.is_path() || quad.is_styled() || clips.may_cut(list, quad, bounds)) =>
            {
                Needs::Styled
            }
            Some(kind) if is_snapped => Needs::Only(kind),
            _ => Needs::Unstyled,
        };
        let opaque_inset = match needs {
            _ if quad.color[3] != u8::MAX || !is_snapped => None,
            // A corner's arc crosses the diagonal 0.293 of its radius in, and is faded for less than a pixel more.
            Needs::Only(Kind::Boxes) if quad.geometry[1] > 0.5 => Some((quad.geometry[1] * 0.3 + 2.0) as u16),
            Needs::Only(Kind::Boxes) => Some(0),
            Needs::Unstyled if quad.shape == Shape::Sprite as u8 && edges == placement.frame => {
                quad.texture().filter(|key| opaque_textures.contains(key)).map(|_| 0)
            }
            _ => None,
        };
        if let Some(last) = items.last_mut() {
            last.quads.end = start;
        }
        items.push(Item {
            quads: start..quads.end,
            needs,
            bounds,
            opaque_inset,
            can_be_copied: quad.shape < Shape::Glyph as u8
                && quad.texture().is_none()
                && !quad.is_shaded()
                && !quad.is_path(),
            is_backdrop: quad.texture() == Some(Backdrop::REGION.page),
            is_in_layer: false,
            is_at_layer_edge: false,
            is_hidden: false,
        });
        rest = &rest[len..];
    }
    mark_layers(list, quads, items);
}

fn mark_layers(list: &DrawList, quads: &Range<u32>, items: &mut [Item]) {
    let mut marked = 0;
    for layer in list.layers.iter().filter(|layer| quads.contains(&layer.quads.start)) {
        let first = items.partition_point(|item| item.quads.end <= layer.quads.start);
        let end = items.partition_point(|item| item.quads.start < layer.quads.end);
        // Those of a layer that is inside another have been marked already.
        for item in items.get_mut(first.max(marked)..end).unwrap_or_default() {
            item.is_in_layer = true;
        }
        marked = marked.max(end);
        for edge in [first, end] {
            if let Some(item) = items.get_mut(edge) {
                item.is_at_layer_edge = true;
            }
        }
    }
}

/// The specialised pipeline that could draw a quad, if its placement, effect and clips allow.
fn kind(quad: &Quad) -> Option<Kind> {
    const MASK: u8 = Source::MaskAtlas as u8;
    const COLOR: u8 = Source::ColorAtlas as u8;
    let [drop, _, sigma, growth] = quad.geometry;
    match quad.source {
        MASK if quad.shape >= Shape::Glyph as u8 => Some(Kind::Glyphs),
        COLOR if quad.shape == Shape::Sprite as u8 => Some(Kind::Sprites),
        0 if quad.shape == Shape::Box as u8 && [drop, sigma, growth] == [0.0; 3] && !quad.is_hollow() => {
            Some(Kind::Boxes)
        }
        _ => None,
    }
}

/// Whether a placement leaves edges on the pixel grid.
fn is_snapped(placement: &Placement) -> bool {
    placement.axes == [1.0, 0.0, 0.0, 1.0] && placement.translation.iter().all(|step| *step as i32 as f32 == *step)
}

/// How many glyphs of one element and source `quads` starts with, and their edges together.
fn glyph_run(quads: &[Quad], placement: &Placement) -> (usize, [f32; 4]) {
    let first = &quads[0];
    let is_alike = |quad: &&Quad| {
        quad.placement == first.placement && quad.source == first.source && quad.shape >= Shape::Glyph as u8
    };
    // The far edges are negated, so that one minimum finds all four.
    let (mut len, mut least) = (0, [f32::INFINITY; 4]);
    for Quad { geometry, baseline, .. } in quads.iter().take_while(is_alike) {
        let edges = [geometry[0], geometry[1] + baseline, -geometry[2], -(geometry[3] + baseline)];
        least = std::array::from_fn(|edge| if edges[edge] < least[edge] { edges[edge] } else { least[edge] });
        len += 1;
    }
    // Snapping the baseline and then the rows moves a glyph by up to a pixel, and half of one is the most across.
    let ([x, y], across) = (placement.origin, if first.shape == Shape::SnappedGlyph as u8 { 0.5 } else { 0.25 });
    (len, [x + least[0] - across, y + least[1] - 1.0, x - least[2] + across, y - least[3] + 1.0])
}

/// How many segments and triangles of one element `quads` starts with, and their edges together.
fn path_run(quads: &[Quad], placement: &Placement) -> (usize, [f32; 4]) {
    let run = quads.iter().take_while(|quad| quad.is_path() && quad.placement == quads[0].placement);
    run.filter_map(|quad| quad.edges(placement))
        .fold((0, [f32::MAX, f32::MAX, f32::MIN, f32::MIN]), |(len, all), own| {
            (len + 1, [all[0].min(own[0]), all[1].min(own[1]), all[2].max(own[2]), all[3].max(own[3])])
        })
}

fn sprite_edges(quad: &Quad, placement: &Placement) -> [f32; 4] {
    let [left, top, right, bottom] = quad.geometry;
    let inward = [left.max(0.0), top.max(0.0), right.min(0.0), bottom.min(0.0)];
    std::array::from_fn(|edge| placement.frame[edge] + inward[edge])
}

/// The pixels whose centres lie within `edges` or close outside them. What is left of or above the target is cut off.
fn pixels(edges: [f32; 4]) -> Rect {
    Rect(std::array::from_fn(|edge| i32::from((edges[edge] + [0.45, 0.45, 0.55, 0.55][edge]) as u16)))
}

fn moved(edges: [f32; 4], placement: &Placement) -> Rect {
    pixels(std::array::from_fn(|edge| edges[edge] + placement.translation[edge % 2]))
}

/// What the clips around the last item leave alone. Most items are inside the same ones.
#[derive(Default)]
struct ClipCache {
    innermost: u32,
    /// What their bounds have in common, and their largest radius. `None` if one is off the pixel grid.
    window: Option<(Rect, i32)>,
}

impl ClipCache {
    /// As in `styled.wgsl`.
    const MAX_CLIPS: usize = 128;

    fn may_cut(&mut self, list: &DrawList, quad: &Quad, bounds: Rect) -> bool {
        let own = list.clips.get(quad.placement_index()).copied().unwrap_or_default();
        let has_own = quad.shape >= Shape::Mark as u8 && own.shape != 0;
        let innermost = if has_own { quad.placement_index() as u32 } else { own.outer };
        if innermost == 0 {
            return false;
        }
        if std::mem::replace(&mut self.innermost, innermost) != innermost {
            self.window = Self::window(list, innermost as usize);
        }
        !self.window.is_some_and(|(window, radius)| {
            window.inset(radius, 0).contains(bounds) || window.inset(0, radius).contains(bounds)
        })
    }

    fn window(list: &DrawList, mut next: usize) -> Option<(Rect, i32)> {
        let (mut window, mut radius) = (pixels([0.0, 0.0, f32::MAX, f32::MAX]), 0.0_f32);
        for _ in 0..Self::MAX_CLIPS {
            let (link, placement) = (list.clips.get(next)?, list.placements.get(next).filter(|it| is_snapped(it))?);
            let shape = list.effects.get(link.shape as usize)?;
            let edges = std::array::from_fn(|edge| (placement.origin[edge % 2] + shape.edges[edge] + 0.5).floor());
            window = window.intersection(moved(edges, placement));
            radius = shape.radii.into_iter().fold(radius, f32::max);
            next = link.outer as usize;
            if next == 0 {
                break;
            }
        }
        Some((window, i32::from(radius.ceil() as u16)))
    }
}
