//! Keeps the draw list's effects, clips, layers and backdrops: the parts that most elements have no share in.

use std::ops::Range;

use glam::{Mat2, UVec2, Vec2, Vec4, Vec4Swizzles};
use hudlight_draw_list::{Backdrop, Clip, DrawList, Effect, Layer};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::runs::Runs;
use crate::tree::{OrderKey, Slot};

type Indices = SmallVec<[u32; 4]>;

/// An element that is drawn apart, with its followers.
pub(super) struct Group {
    pub opacity: f32,
    /// Whether its own quads are the mask for its followers'.
    pub is_masked: bool,
    pub order: OrderKey,
}

#[derive(Default)]
pub(super) struct Effects {
    owned: FxHashMap<Slot, Indices>,
    free: Vec<u32>,
    /// The effects of the element that is being painted.
    fresh: Indices,
    groups: FxHashMap<Slot, Group>,
    /// The elements that draw paths.
    pub with_paths: FxHashSet<Slot>,
    /// The opacity of each label that fades as a group, and which of its element's quads it is.
    faded_labels: FxHashMap<Slot, (f32, Range<u32>)>,
    /// The σ on screen of each element that starts with a backdrop.
    pub backdrops: FxHashMap<Slot, f32>,
    /// The shader of each element that has one, and the elements whose shaders read the time.
    pub shaded: FxHashMap<Slot, u32>,
    pub timed: FxHashSet<Slot>,
}

impl Effects {
    /// Lets go of all that an element has. If it is then painted as it was, it gets the same entries back.
    #[inline]
    pub fn release(&mut self, slot: Slot, list: &mut DrawList) {
        if list.effects.is_empty() && list.clips.is_empty() {
            return;
        }
        self.free.extend(self.owned.remove(&slot).into_iter().flatten().rev());
        self.groups.remove(&slot);
        self.faded_labels.remove(&slot);
        if !self.backdrops.is_empty() || !self.shaded.is_empty() || !self.with_paths.is_empty() {
            self.with_paths.remove(&slot);
            self.backdrops.remove(&slot);
            self.shaded.remove(&slot);
            self.timed.remove(&slot);
        }
    }

    pub fn add(&mut self, effect: Effect, list: &mut DrawList) -> u32 {
        // Entry 0 means none.
        let index = self.free.pop().map_or(list.effects.len().max(1), |index| index as usize);
        list.effects.resize(list.effects.len().max(index + 1), Effect::NONE);
        if list.effects[index] != effect {
            list.effects.set(index, effect);
        }
        self.fresh.push(index as u32);
        index as u32
    }

    pub fn add_group(&mut self, slot: Slot, group: Group, list: &mut DrawList) {
        self.add(Effect::NONE, list);
        self.groups.insert(slot, group);
    }

    pub fn add_faded_label(&mut self, slot: Slot, opacity: f32, quads: Range<u32>, list: &mut DrawList) {
        self.add(Effect::NONE, list);
        self.faded_labels.insert(slot, (opacity, quads));
    }

    /// Whether the element has more than its quads and their effects: a layer, a backdrop, a shader or a path.
    #[inline]
    pub fn is_composited(&self, slot: Slot) -> bool {
        self.owned.contains_key(&slot)
            && (self.groups.contains_key(&slot)
                || self.faded_labels.contains_key(&slot)
                || self.backdrops.contains_key(&slot)
                || self.shaded.contains_key(&slot)
                || self.with_paths.contains(&slot))
    }

    /// An element's effects, each with its index.
    #[inline]
    pub fn owned_by(&self, slot: Slot, list: &DrawList) -> Vec<(u32, Effect)> {
        self.owned.get(&slot).into_iter().flatten().map(|index| (*index, list.effects[*index as usize])).collect()
    }

    /// Gives the element what was added while it was painted, and its placement a clip.
    #[inline]
    pub fn keep(&mut self, slot: Slot, (placement, clip): (u32, Clip), list: &mut DrawList) {
        if !self.fresh.is_empty() {
            self.owned.insert(slot, std::mem::take(&mut self.fresh));
        }
        let index = placement as usize;
        if list.clips.get(index).copied().unwrap_or_default() != clip {
            list.clips.resize(list.clips.len().max(index + 1), Clip::default());
            list.clips.set(index, clip);
        }
    }

    /// Updates the effects and groups of a list that has changed, once its quads have their places.
    pub fn finish(&mut self, runs: &Runs, list: &mut DrawList) {
        if self.owned.is_empty() {
            self.free.clear();
            list.effects.resize(0, Effect::NONE);
        }
        list.clips.resize(if self.owned.is_empty() { 0 } else { list.placements.len() }, Clip::default());

        list.elements_with_paths = self.with_paths.len();

        let layer = |opacity: f32, quads: Range<u32>, covered: &Range<u32>| Layer {
            bounds: if opacity > 0.0 { bounds(list, covered) } else { [0; 4] },
            quads,
            opacity,
            is_mask: false,
        };
        let (mut groups, mut layers) = (Vec::from_iter(&self.groups), Vec::new());
        groups.sort_unstable_by_key(|(_, group)| &group.order);
        for (slot, group) in groups {
            let Some(quads) = runs.with_followers(&group.order) else { continue };
            let own = quads.start..quads.start + runs.quads(*slot, &list.quads).len() as u32;
            match (group.is_masked, own.is_empty()) {
                (false, _) => layers.push(layer(group.opacity, quads.clone(), &quads)),
                // Nothing shows through a mask that is clear, or that has yet to be decoded.
                (true, true) => layers.push(layer(0.0, quads, &own)),
                (true, false) => layers.extend([
                    layer(group.opacity, quads, &own),
                    Layer { is_mask: true, ..layer(1.0, own.clone(), &own) },
                ]),
            }
        }
        for (slot, (opacity, quads)) in &self.faded_labels {
            let quads = runs.first_quad(*slot) + quads.start..runs.first_quad(*slot) + quads.end;
            layers.push(layer(*opacity, quads.clone(), &quads));
        }
        // The sort is stable, so a group stays before a label that starts where it does.
        layers.sort_by_key(|layer| layer.quads.start);
        list.layers = layers;

        let mut backdrops: Vec<_> =
            self.backdrops.iter().map(|(slot, sigma)| (runs.first_quad(*slot), *sigma)).collect();
        backdrops.sort_unstable_by_key(|(quad, _)| *quad);
        let backdrop = |(index, &(quad, sigma)): (usize, &(u32, f32))| {
            let next = backdrops.get(index + 1).map_or(quad, |(next, _)| *next);
            Backdrop { quad, sigma, bounds: bounds(list, &(quad..quad + 1)), covered: bounds(list, &(quad..next)) }
        };
        list.backdrops = backdrops.iter().enumerate().map(backdrop).collect();
    }
}

fn bounds(list: &DrawList, quads: &Range<u32>) -> [u32; 4] {
    let (mut min, mut max) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
    for quad in &list.quads[quads.start as usize..quads.end as usize] {
        let placement = &list.placements[quad.placement_index()];
        if let Some(edges) = quad.edges(placement).map(Vec4::from) {
            let axes = Mat2::from_cols_array(&placement.axes);
            let centre = axes * (edges.xy() + edges.zw()) / 2.0 + Vec2::from(placement.translation);
            let reach = axes.abs() * (edges.zw() - edges.xy()) / 2.0 + 2.0;
            min = min.min(centre - reach);
            max = max.max(centre + reach);
        }
    }
    let surface = list.surfaces.iter().find(|surface| surface.quads.contains(&quads.start));
    let size = UVec2::from(surface.map_or(list.size, |surface| surface.size));
    let [min, max] = [min, max.ceil()].map(|corner| corner.as_uvec2().min(size));
    [min.x, min.y, max.x.max(min.x), max.y.max(min.y)]
}
