//! Decides what is drawn where. Layers at one depth share a few pages, so a hundred fading labels cost one more pass.
//!
//! A layer with a backdrop blur in it cannot be drawn apart, since the blur must see both what is under the layer and what
//! is in it. It is drawn in place at full opacity, and then what was under it is mixed back in, which comes to the same.

use std::ops::Range;

use hudlight_draw_list::{Backdrop, DrawList, Layer};

use crate::backdrop_blur::{Blur, area};
use crate::schedule::Schedule;

#[derive(Clone)]
pub(crate) enum Step {
    /// What follows is a layer's contents: the view is moved by `shift` and cut to `scissor`.
    Enter {
        shift: [f32; 2],
        scissor: [u32; 4],
    },
    Quads {
        quads: Range<u32>,
        texture: Option<u16>,
        shader: Option<u32>,
    },
    /// Draws the quad of one of the list's backdrops, from its round's blur.
    Backdrop {
        quad: u32,
        backdrop: usize,
    },
    /// Composites one of [`Plan::instances`], from a page.
    Layer {
        instance: u32,
        page: usize,
        bounds: [u32; 4],
        is_mask: bool,
    },
    /// Keeps a copy of what is under a layer that is drawn in place. It is done as its round starts.
    Save(Saved),
    /// Mixes the copy that a `Save` kept back in.
    Restore(Saved),
}

/// A layer that is drawn in place.
#[derive(Clone, Copy)]
pub(crate) struct Saved {
    /// One of [`Plan::instances`], which maps its bounds onto themselves.
    pub instance: u32,
    /// How many such layers it is inside. Each depth has a texture for the copies.
    pub depth: usize,
    pub bounds: [u32; 4],
    pub opacity: f32,
}

/// A texture that layers are packed into, on shelves.
#[derive(Default)]
pub(crate) struct Page {
    /// Deeper pages are drawn first.
    pub depth: usize,
    pub size: [u32; 2],
    pub steps: Vec<Step>,
    /// Where the next layer goes on the last shelf.
    cursor: [u32; 2],
}

impl Page {
    fn allocate(&mut self, [width, height]: [u32; 2], max_size: [u32; 2]) -> Option<[u32; 2]> {
        let corner = if self.cursor[0] + width <= max_size[0] { self.cursor } else { [0, self.size[1]] };
        (corner[1] + height <= max_size[1]).then(|| {
            self.cursor = [corner[0] + width, corner[1]];
            self.size = [self.size[0].max(self.cursor[0]), self.size[1].max(corner[1] + height)];
            corner
        })
    }
}

#[derive(Default)]
pub(crate) struct Plan {
    /// The steps that draw to the target itself.
    pub steps: Vec<Step>,
    pub pages: Vec<Page>,
    /// `Layer` in `layer.wgsl`, and then `Region` in `blur.wgsl`.
    pub instances: Vec<[f32; 9]>,
    /// How the target's steps are split into passes.
    pub schedule: Schedule,
    /// If there are too many blurs, the quad from which backdrops are left out.
    pub blur_limit: Option<u32>,
    /// How deeply the layers that are drawn in place nest.
    pub saved_depth: usize,
    /// The target's size in pixels.
    pub size: [u32; 2],
}

impl Plan {
    /// While there are layers that are drawn in place, the instance that maps the whole target onto itself.
    pub fn whole_instance(&self) -> u32 {
        self.instances.len() as u32 - 1
    }

    pub fn clear(&mut self) {
        self.steps.clear();
        self.pages.clear();
        self.instances.clear();
        self.schedule.rounds.clear();
        self.blur_limit = None;
        self.saved_depth = 0;
    }

    /// Plans the drawing of `quads` to a target of `size`.
    pub fn make(&mut self, list: &DrawList, quads: Range<u32>, size: [u32; 2]) {
        let [first, end] = [quads.start, quads.end].map(|quad| list.layers.partition_point(|it| it.quads.start < quad));
        let (mut steps, mut blur_limit) = (std::mem::take(&mut self.steps), None);
        self.size = size;
        loop {
            self.clear();
            self.blur_limit = blur_limit;
            steps.clear();
            self.add(list, quads.clone(), &list.layers[first..end], Depth::default(), &mut steps);
            match self.schedule.make(list, &mut steps, size) {
                Ok(()) => break,
                Err(quad) => blur_limit = Some(quad),
            }
        }
        self.steps = steps;
        for blur in self.schedule.rounds.iter_mut().filter_map(|round| round.blur.as_mut()) {
            blur.add_instances(size, &mut self.instances);
        }
        if self.saved_depth > 0 {
            self.add_instance([0, 0, size[0], size[1]], [0, 0], 1.0);
        }
    }

    pub fn all_steps(&self) -> impl Iterator<Item = &Step> {
        self.pages.iter().flat_map(|page| &page.steps).chain(&self.steps)
    }

    pub fn blurs(&self) -> impl Iterator<Item = &Blur> + Clone {
        self.schedule.rounds.iter().filter_map(|round| round.blur.as_ref())
    }

    /// Whether drawing takes passes that read the picture so far.
    pub fn has_blurs(&self) -> bool {
        self.schedule.rounds.len() > 1
    }

    /// Adds the steps for `quads`, among which are `layers`.
    fn add(
        &mut self,
        list: &DrawList,
        mut quads: Range<u32>,
        mut layers: &[Layer],
        depth: Depth,
        steps: &mut Vec<Step>,
    ) {
        while let Some((layer, rest)) = layers.split_first() {
            let inner;
            (inner, layers) = rest.split_at(rest.partition_point(|other| other.quads.start < layer.quads.end));
            self.add_unlayered(list, quads.start..layer.quads.start, steps);
            // A mask cannot be mixed back in, so a blur under one is left out.
            let is_masked = inner.first().is_some_and(|first| first.is_mask);
            if layer.opacity > 0.0
                && !is_masked
                && depth.pages == 0
                && backdrops_in(list, &layer.quads).any(|it| self.shows(&list.backdrops[it]))
            {
                let Layer { bounds, opacity, .. } = *layer;
                let instance = self.add_instance(bounds, [bounds[0], bounds[1]], 1.0);
                let saved = Saved { instance, depth: depth.saved, bounds, opacity };
                self.saved_depth = self.saved_depth.max(depth.saved + 1);
                steps.push(Step::Save(saved));
                self.add(list, layer.quads.clone(), inner, Depth { saved: depth.saved + 1, ..depth }, steps);
                steps.push(Step::Restore(saved));
            } else {
                steps.extend(self.add_layer(list, layer, inner, depth.pages));
            }
            quads.start = layer.quads.end;
        }
        self.add_unlayered(list, quads, steps);
    }

    /// Adds the steps for `quads` that have no layers among them.
    fn add_unlayered(&self, list: &DrawList, mut quads: Range<u32>, steps: &mut Vec<Step>) {
        for backdrop in backdrops_in(list, &quads) {
            let quad = list.backdrops[backdrop].quad;
            add_quads(list, quads.start..quad, steps);
            if self.shows(&list.backdrops[backdrop]) {
                steps.push(Step::Backdrop { quad, backdrop });
            }
            quads.start = quad + 1;
        }
        add_quads(list, quads, steps);
    }

    fn shows(&self, backdrop: &Backdrop) -> bool {
        area(backdrop.bounds) > 0 && self.blur_limit.is_none_or(|limit| backdrop.quad < limit)
    }

    /// Adds an instance that draws the texels from `corner` on over `bounds`.
    fn add_instance(&mut self, bounds: [u32; 4], [x, y]: [u32; 2], opacity: f32) -> u32 {
        let [left, top, right, bottom] = clip_space(bounds, self.size);
        let texels = [x, y, x + bounds[2] - bounds[0], y + bounds[3] - bounds[1]];
        let [x, y, x_end, y_end] = texels.map(|edge| edge as f32);
        self.instances.push([left, top, right, bottom, x, y, x_end, y_end, opacity]);
        self.instances.len() as u32 - 1
    }

    fn add_layer(&mut self, list: &DrawList, layer: &Layer, inner: &[Layer], depth: usize) -> Option<Step> {
        let [left, top, right, bottom] = layer.bounds;
        let size = Some([right - left, bottom - top]).filter(|size| !size.contains(&0) && layer.opacity > 0.0)?;
        let latest = self.pages.iter().rposition(|page| page.depth == depth);
        let room = latest.and_then(|index| Some((index, self.pages[index].allocate(size, self.size)?)));
        let (page, [x, y]) = room.or_else(|| {
            self.pages.push(Page { depth, ..Page::default() });
            Some((self.pages.len() - 1, self.pages.last_mut()?.allocate(size, self.size)?))
        })?;

        let mut steps = std::mem::take(&mut self.pages[page].steps);
        steps.push(Step::Enter {
            shift: [x as f32 - left as f32, y as f32 - top as f32],
            scissor: [x, y, size[0], size[1]],
        });
        let mask = inner.split_first().filter(|(first, _)| first.is_mask);
        let (in_mask, others) = mask.map_or((&[][..], inner), |(mask, rest)| {
            rest.split_at(rest.partition_point(|other| other.quads.start < mask.quads.end))
        });
        let contents = mask.map_or(layer.quads.start, |(mask, _)| mask.quads.end)..layer.quads.end;
        self.add(list, contents, others, Depth { pages: depth + 1, saved: 0 }, &mut steps);
        steps.extend(mask.and_then(|(mask, _)| self.add_layer(list, mask, in_mask, depth + 1)));
        self.pages[page].steps = steps;

        Some(Step::Layer {
            instance: self.add_instance(layer.bounds, [x, y], layer.opacity),
            page,
            bounds: layer.bounds,
            is_mask: layer.is_mask,
        })
    }
}

/// How many layers of each kind something is inside.
#[derive(Clone, Copy, Default)]
struct Depth {
    pages: usize,
    saved: usize,
}

/// Converts edges in pixels to clip space, for a target of `size`.
pub(crate) fn clip_space(edges: [u32; 4], size: [u32; 2]) -> [f32; 4] {
    [0, 1, 2, 3].map(|edge| (edges[edge] as f32 / size[edge % 2] as f32 * 2.0 - 1.0) * [1.0, -1.0][edge % 2])
}

fn backdrops_in(list: &DrawList, quads: &Range<u32>) -> Range<usize> {
    let first_from = |quad| list.backdrops.partition_point(|backdrop| backdrop.quad < quad);
    first_from(quads.start)..first_from(quads.end)
}

fn add_quads(list: &DrawList, quads: Range<u32>, steps: &mut Vec<Step>) {
    let first = list.batches.partition_point(|batch| batch.quads.end <= quads.start);
    for batch in list.batches[first..].iter().take_while(|batch| batch.quads.start < quads.end) {
        let quads = batch.quads.start.max(quads.start)..batch.quads.end.min(quads.end);
        // Between two layers there is often only slack.
        if let Some(first) = quads.clone().find(|index| list.quads[*index as usize].shape != 0) {
            steps.push(Step::Quads { quads: first..quads.end, texture: batch.texture, shader: batch.shader });
        }
    }
}
