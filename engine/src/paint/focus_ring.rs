//! The focus ring. It has a run of its own in the top layer, so that no neighbour of its control is drawn over it.

use glam::Vec2;
use hudlight_core::geometry::Rect;
use hudlight_core::model::{Color, UIBoxStyle};
use hudlight_draw_list::{Clip, Effect, Quad};

use super::effects::Group;
use super::placements::FOCUS_RING;
use super::{PaintContext, Painter};
use crate::layout::fit_radii;
use crate::style::FocusRingStyle;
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
    style: FocusRingStyle,
    /// How many other players' rings are inside it.
    inner_rings: usize,
}

impl FocusRing {
    /// Only the first ring that is drawn can have the placement that is unclipped.
    fn of(cx: &PaintContext, (player, control): (usize, Slot), placement: u32, is_first: bool) -> Option<Self> {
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
            placement: if is_whole && is_first { FOCUS_RING } else { placement },
            order: tree.focus_ring_order(control),
            radius: context.pixels(tree.node(control)?.corner_radius),
            corners: has_corners.then(|| fit_radii(layout.radii(tree, control, false), layout.boxes()[control].size)),
            unit: units::round(context.pixels(1.0).max(context.dpr)).max(1.0),
            opacity: around.map(|outer| tree.group_style(outer).opacity).product(),
            style: cx.styles.focus_ring(player),
            inner_rings: layout.focus_rings().filter(|(other, slot)| *other < player && *slot == control).count(),
        })
    }
}

impl Painter {
    pub(super) fn paint_focus_rings(&mut self, cx: &PaintContext) {
        let mut rings = Vec::new();
        for (player, control) in cx.layout.focus_rings() {
            let Some(index) = self.placements.get(control) else { continue };
            if rings.is_empty() {
                self.placements.write(FOCUS_RING, self.list.placements[index as usize], &mut self.list.placements);
            }
            rings.extend(FocusRing::of(cx, (player, control), index, rings.is_empty()));
        }
        if rings == self.focus_rings {
            return;
        }
        self.runs.remove(OWNER, &mut self.list.quads);
        self.effects.release(OWNER, &mut self.list);
        if let Some(FocusRing { order, opacity, .. }) = rings.first() {
            let quads: Vec<_> = rings.iter().flat_map(|ring| self.ring_quads(ring)).collect();
            if *opacity < 1.0 {
                let group = Group { opacity: *opacity, is_masked: false, order: order.clone() };
                self.effects.add_group(OWNER, group, &mut self.list);
            }
            self.effects.keep(OWNER, (FOCUS_RING, Clip::default()), &mut self.list);
            self.runs.write(OWNER, &quads, &mut self.list.quads, || order.clone());
        }
        self.focus_rings = rings;
        self.is_changed = true;
    }

    /// A band inside an edge of another colour, so that it shows on any background.
    fn ring_quads(&mut self, ring: &FocusRing) -> [Quad; 2] {
        let &FocusRing { placement, radius, corners, unit, style, inner_rings, .. } = ring;
        let start = 1.0 + inner_rings as f32 * (style.width + 1.0);
        [(start, style.width + 2.0, style.edge), (start + 1.0, style.width, style.color)].map(|(gap, width, color)| {
            let Color { r, g, b } = color;
            let color = [r, g, b, 1.0].map(|channel| (channel * 255.0).round() as u8);
            let quad = Quad::ring(placement, radius, gap * unit, width * unit, color);
            let Some(corners) = corners else { return quad };
            let growth = (gap + width) * unit;
            let effect = Effect { radii: corners.map(|radius| radius + growth), band: width * unit, ..Effect::NONE };
            Quad { geometry: [0.0, 0.0, 0.0, growth], ..quad }.effect(self.effects.add(effect, &mut self.list))
        })
    }
}
