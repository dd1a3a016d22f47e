//! Writes the quads of a widget's paths. lyon flattens curves, and tessellates fills and sharp corners. A line with round corners
//! is one quad for each segment, which the shader anti-aliases, so a graph that changes on every frame tessellates nothing.

mod contour;
mod mesh;

use glam::Vec2;
use hudlight_core::model::{LineCap, LineJoin};
use hudlight_core::widget::{Path, Stroke};
use hudlight_draw_list::{Cap, Effect, Quad};

use super::brush::Brush;
use crate::layout::Layout;
use crate::tree::{Slot, Tree};
use contour::Contour;
use mesh::Mesh;

/// How many points one path may come to, once its curves are flattened, it is cut into dashes, or its crossings are found.
const MAX_POINTS: usize = 200_000;

struct TooComplex;

impl Brush<'_> {
    #[inline]
    pub fn paths(&mut self, tree: &Tree, layout: &Layout, slot: Slot) -> Result<(), String> {
        for path in tree.widget_style(slot).into_iter().flat_map(|style| &style.paths) {
            // Only the pipeline for effects draws paths.
            if self.effects.with_paths.insert(slot) {
                self.effects.add(Effect::NONE, self.list);
            }
            let (to_box, pixel) = (
                layout.path_to_box(tree, slot, path, layout.boxes()[slot].size),
                layout.context(tree, slot).pixels(1.0),
            );
            let drawn = contour::flatten(&path.geometry, to_box, self.tolerance())
                .and_then(|contours| self.path(path, contours, pixel));
            drawn.map_err(|TooComplex| format!("its path comes to over {MAX_POINTS} points, and is not drawn"))?;
        }
        Ok(())
    }

    /// The size of a pixel on screen, in the element's space.
    fn pixel_size(&self) -> f32 {
        self.zoom.scale.element_product().sqrt().recip()
    }

    /// How far a flattened curve may stray.
    fn tolerance(&self) -> f32 {
        (self.pixel_size() / 16.0).max(1e-3)
    }

    /// `pixel` is one of the element's own px.
    fn path(&mut self, path: &Path, mut contours: Vec<Contour>, pixel: f32) -> Result<(), TooComplex> {
        if let Some(fill) = path.fill.filter(|fill| fill.alpha > 0.0) {
            let (mesh, color) = (Mesh::fill(&contours, path.is_even_odd)?, self.rgba(fill.color, fill.alpha));
            mesh.write(self.pixel_size(), self.placement, color, self.quads);
        }
        let Some(stroke) = path.stroke.filter(|stroke| stroke.width > 0.0 && stroke.color.alpha > 0.0) else {
            return Ok(());
        };
        let (stroke, color) = (
            Stroke { width: (stroke.width * pixel).min(1e5), ..stroke },
            self.rgba(stroke.color.color, stroke.color.alpha),
        );
        if stroke.dash.iter().all(|length| *length > 0.0) {
            contours = contour::dashed(&contours, stroke.dash.map(|length| length * pixel))?;
        }
        // On a hairline no corner can be seen, and there is no room for a mesh's soft edges.
        if stroke.join == LineJoin::Round || stroke.width < 1.5 * self.pixel_size() {
            contours.iter().for_each(|contour| self.segments(contour, &stroke, color));
        } else {
            Mesh::stroke(&contours, &stroke, self.tolerance())?.write(
                self.pixel_size(),
                self.placement,
                color,
                self.quads,
            );
        }
        Ok(())
    }

    fn segments(&mut self, Contour { points, is_closed }: &Contour, stroke: &Stroke, color: [u8; 4]) {
        let cap = match stroke.cap {
            LineCap::Round => Cap::Round,
            LineCap::Butt => Cap::Butt,
            LineCap::Square => Cap::Square,
        };
        let (first, placement) = (points[0], self.placement);
        let segment = |ends: [Vec2; 2], neighbors| {
            Quad::segment(placement, ends.map(Into::into), neighbors, (stroke.width, cap), color)
        };
        if points.len() == 1 {
            return self.quads.push(segment([first; 2], [None; 2]));
        }
        let point = |index: usize| {
            points.get(index).or_else(|| points.get(index - points.len()).filter(|_| *is_closed)).copied()
        };
        let direction = |index: usize| Some(Quad::segment_reach((point(index + 1)? - point(index)?).into()));
        let (mut before, mut own) = (direction(points.len() - 1), direction(0));
        self.quads.reserve(points.len());
        for (index, start) in points.iter().enumerate() {
            let Some(end) = point(index + 1) else { break };
            let after = direction(index + 1);
            self.quads.push(segment([*start, end], [before, after]));
            (before, own) = (own, after);
        }
    }
}
