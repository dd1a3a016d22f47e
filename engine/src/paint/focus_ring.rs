//! The focus ring. It has a run of its own in the top layer, so that no neighbour of its control is drawn over it.

use glam::Vec2;
use hudlight_core::geometry::Rect;
use hudlight_core::model::{UIBoxStyle, UIGroup};
use hudlight_draw_list::{Clip, Effect, Quad};

use super::placements::FOCUS_RING;
use super::{PaintContext, Painter};
use crate::layout::fit_radii;
use crate::tree::{OrderKey, Slot};
use crate::units;

/// The ring's run and effects are filed under the root, which draws nothing else.
const OWNER: Slot = Slot::ROOT;

/// All that its quads depend on.
#[derive(PartialEq)]
pub(super) struct FocusRing {
    /// Whose placement and clips it has: those of a control that is partly cut off, or else its own, which are unclipped.
    placement: u32,
    order: OrderKey,
    radius: f32,
    /// A radius for each corner, in place of `radius`, if the control has those.
    corners: Option<[f32; 4]>,
    /// A CSS px at the control's UI scale, in whole device pixels.
    unit: f32,
    /// The opacity of the groups around the control.
    opacity: f32,
}

impl FocusRing {
    fn of(cx: &PaintContext, control: Slot, placement: u32) -> Option<Self> {
        let (tree, layout) = (cx.tree, &*cx.layout);
        layout.in_sight(control).filter(|seen| seen.space.matrix2.determinant().is_normal())?;
        let context = layout.context(tree, control);
        let has_corners = tree.get::<UIBoxStyle>(control).is_some_and(|style| style.corners.is_some());
        let modal = tree.top_layer().modals().last();
        // A modal screen is out of the groups around it.
        let around = tree
            .links()
            .outward(control)
            .filter(|outer| modal.is_none_or(|modal| tree.links().is_within(*outer, *modal)));
        let is_whole = tree.clips_around(control).all(|clip| {
            Rect::between(Vec2::ZERO, layout.boxes()[clip].size).encloses(&layout.bounds_in(tree, control, Some(clip)))
        });
        Some(Self {
            placement: if is_whole { FOCUS_RING } else { placement },
            order: tree.focus_ring_order(control),
            radius: context.pixels(tree.node(control)?.corner_radius),
            corners: has_corners.then(|| fit_radii(layout.radii(tree, control, false), layout.boxes()[control].size)),
            unit: units::round(context.pixels(1.0).max(context.dpr)).max(1.0),
            opacity: around.filter_map(|outer| tree.get::<UIGroup>(outer)).map(|group| group.opacity).product(),
        })
    }
}

impl Painter {
    /// White inside a dark edge, so that it shows on any background.
    pub(super) fn paint_focus_ring(&mut self, cx: &PaintContext) {
        let control = cx.layout.focus_visible().and_then(|control| Some((control, self.placements.get(control)?)));
        if let Some((_, index)) = control {
            self.placements.write(FOCUS_RING, self.list.placements[index as usize], &mut self.list.placements);
        }
        let ring = control.and_then(|(control, index)| FocusRing::of(cx, control, index));
        if ring == self.focus_ring {
            return;
        }
        self.runs.remove(OWNER, &mut self.list.quads);
        self.effects.release(OWNER, &mut self.list);
        if let Some(&FocusRing { placement, ref order, radius, corners, unit, opacity }) = ring.as_ref() {
            let quads = [(1.0, 4.0, [16, 16, 16, 255]), (2.0, 2.0, [255; 4])].map(|(gap, width, color)| {
                let quad = Quad::ring(placement, radius, gap * unit, width * unit, color);
                let Some(corners) = corners else { return quad };
                let growth = (gap + width) * unit;
                let effect =
                    Effect { radii: corners.map(|radius| radius + growth), band: width * unit, ..Effect::NONE };
                Quad { geometry: [0.0, 0.0, 0.0, growth], ..quad }.effect(self.effects.add(effect, &mut self.list))
            });
            if opacity < 1.0 {
                self.effects.add_group(OWNER, opacity, order.clone(), &mut self.list);
            }
            self.effects.keep(OWNER, (FOCUS_RING, Clip::default()), &mut self.list);
            self.runs.write(OWNER, &quads, &mut self.list.quads, || order.clone());
        }
        self.focus_ring = ring;
        self.is_changed = true;
    }
}
