//! Puts an element's quads into the draw list, dimmed if it is disabled, and takes them out again to be retained.

use hudlight_draw_list::{Backdrop, Clip, Quad, Shape};

use super::retained::Painting;
use super::{Painter, images};
use crate::tree::{Slot, Tree};

impl Painter {
    /// Writes [`Painter::quads`] as the element's.
    #[inline]
    pub(super) fn list_quads(&mut self, tree: &Tree, slot: Slot, is_dimmed: bool) {
        if is_dimmed {
            self.undimmed.insert(slot, self.quads.clone());
            // A backdrop is what lies behind the element, and is not its to dim.
            for quad in self.quads.iter_mut().filter(|quad| quad.texture() != Some(Backdrop::REGION.page)) {
                let [red, green, blue, alpha] = quad.color;
                quad.color = [red.div_ceil(2), green.div_ceil(2), blue.div_ceil(2), alpha];
            }
        } else if !self.undimmed.is_empty() {
            self.undimmed.remove(&slot);
        }
        let geometry = &mut self.geometries[slot];
        (geometry.is_listed, geometry.is_dimmed) = (true, is_dimmed);
        self.runs.write(slot, &self.quads, &mut self.list.quads, || tree.paint_order(slot));
    }

    fn undimmed_quads(&mut self, slot: Slot) -> Vec<Quad> {
        self.undimmed.remove(&slot).unwrap_or_else(|| self.runs.quads(slot, &self.list.quads).to_vec())
    }

    /// For an element that has been disabled or enabled.
    pub(super) fn set_dimmed(&mut self, tree: &Tree, slot: Slot, is_dimmed: bool) {
        self.quads = self.undimmed_quads(slot);
        self.list_quads(tree, slot, is_dimmed);
    }

    /// Takes an element's quads out of the draw list. With `may_return` they are retained, if they are all there is to it.
    #[inline]
    pub(super) fn unlist(&mut self, slot: Slot, may_return: bool) {
        if !std::mem::take(&mut self.geometries[slot].is_listed) {
            return;
        }
        let image_bytes = self.painted[slot].image.as_ref().map_or(0, |image| image.drawn_bytes);
        let is_changing = || self.animated.contains_key(&slot) || self.waiting.contains_key(&slot);
        if may_return
            && image_bytes < images::LARGE_BYTES
            && !is_changing()
            && !self.icons.contains_key(&slot)
            && !self.effects.is_composited(slot)
        {
            let clip = self.placements.get(slot).and_then(|index| self.list.clips.get(index as usize));
            let (clip_shape, effects) = (clip.map_or(0, |clip| clip.shape), self.effects.owned_by(slot, &self.list));
            let quads = self.undimmed_quads(slot);
            self.retained.insert(slot, Painting { quads, effects, clip_shape }, image_bytes);
        }
        self.runs.remove(slot, &mut self.list.quads);
        self.effects.release(slot, &mut self.list);
    }

    /// Puts back what was retained of an element.
    pub(super) fn relist(&mut self, tree: &Tree, slot: Slot, painting: Painting, is_dimmed: bool) {
        let Painting { quads, mut effects, clip_shape } = painting;
        let indices: Vec<_> =
            effects.drain(..).map(|(old, effect)| (old, self.effects.add(effect, &mut self.list))).collect();
        let renumbered = |index: u32| indices.iter().find(|(old, _)| *old == index).map_or(0, |(_, new)| *new);
        let placement = self.placements.get_or_allocate(slot);
        self.quads = quads;
        for quad in &mut self.quads {
            quad.placement = placement;
            if !indices.is_empty() && quad.shape < Shape::Glyph as u8 {
                *quad = quad.effect(renumbered(quad.baseline as u32));
            }
        }
        let clip = Clip { outer: self.outer_clip(tree, slot), shape: renumbered(clip_shape), ..Clip::default() };
        self.effects.keep(slot, (placement, clip), &mut self.list);
        self.list_quads(tree, slot, is_dimmed);
    }

    /// The placement of the nearest element around `slot` that clips it, or 0.
    #[inline]
    pub(super) fn outer_clip(&mut self, tree: &Tree, slot: Slot) -> u32 {
        tree.clips_around(slot).next().map_or(0, |outer| self.placements.get_or_allocate(outer))
    }
}
