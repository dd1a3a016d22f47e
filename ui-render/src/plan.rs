//! Decides what is drawn where. Layers at one depth share a few pages, so a hundred fading labels cost one more pass.

use std::ops::Range;

use hudlight_draw_list::{DrawList, Layer};

use crate::frost::Blur;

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
    /// Makes the next of [`Plan::blurs`] from all that has been drawn so far.
    Blur,
    /// Draws a backdrop's quad from one of those.
    Frost {
        quad: u32,
        blur: usize,
    },
    /// Lays down one of [`Plan::instances`], from a page.
    Layer {
        instance: u32,
        page: usize,
    },
}

/// A texture that layers are packed into, on shelves.
#[derive(Default)]
pub(crate) struct Page {
    /// Deeper pages are drawn first.
    pub depth: usize,
    pub size: [u32; 2],
    pub steps: Vec<Step>,
    /// Where the next layer goes on the last shelf.
    pen: [u32; 2],
}

impl Page {
    fn allocate(&mut self, [width, height]: [u32; 2], most: [u32; 2]) -> Option<[u32; 2]> {
        let corner = if self.pen[0] + width <= most[0] { self.pen } else { [0, self.size[1]] };
        (corner[1] + height <= most[1]).then(|| {
            self.pen = [corner[0] + width, corner[1]];
            self.size = [self.size[0].max(self.pen[0]), self.size[1].max(corner[1] + height)];
            corner
        })
    }
}

#[derive(Default)]
pub(crate) struct Plan {
    /// For the target.
    pub steps: Vec<Step>,
    pub pages: Vec<Page>,
    /// `Layer` in `layer.wgsl`, and then `Region` in `blur.wgsl`.
    pub instances: Vec<[f32; 9]>,
    pub blurs: Vec<Blur>,
    /// The target's.
    pub size: [u32; 2],
}

impl Plan {
    pub fn clear(&mut self) {
        self.steps.clear();
        self.pages.clear();
        self.instances.clear();
        self.blurs.clear();
    }

    /// For a target of `size` that shows `quads`.
    pub fn make(&mut self, list: &DrawList, quads: Range<u32>, size: [u32; 2]) {
        self.clear();
        self.size = size;
        let [first, end] = [quads.start, quads.end].map(|quad| list.layers.partition_point(|it| it.quads.start < quad));
        let mut steps = std::mem::take(&mut self.steps);
        self.add(list, quads, &list.layers[first..end], 0, &mut steps);
        self.steps = steps;
        for blur in &mut self.blurs {
            blur.first_instance = self.instances.len() as u32;
            self.instances.extend(blur.regions(size));
        }
    }

    pub fn all_steps(&self) -> impl Iterator<Item = &Step> {
        self.pages.iter().flat_map(|page| &page.steps).chain(&self.steps)
    }

    pub fn draw_calls(&self) -> u32 {
        let draws = self.all_steps().filter(|step| !matches!(step, Step::Enter { .. } | Step::Blur));
        (draws.count() + Blur::PASSES * self.blurs.len()) as u32
    }

    /// Adds the steps for `quads`, among which are `layers`.
    fn add(
        &mut self,
        list: &DrawList,
        mut quads: Range<u32>,
        mut layers: &[Layer],
        depth: usize,
        steps: &mut Vec<Step>,
    ) {
        while let Some((layer, rest)) = layers.split_first() {
            let inner;
            (inner, layers) = rest.split_at(rest.partition_point(|other| other.quads.start < layer.quads.end));
            self.add_stretch(list, quads.start..layer.quads.start, depth, steps);
            // A layer has nothing behind it, so the blurs in it go under it, and fade with it.
            for index in backdrops_in(list, &layer.quads).filter(|_| depth == 0) {
                let around = inner.iter().filter(|inner| inner.quads.contains(&list.backdrops[index].quad));
                self.add_backdrop(
                    list,
                    index,
                    around.map(|inner| inner.opacity).product::<f32>() * layer.opacity,
                    steps,
                );
            }
            steps.extend(self.add_layer(list, layer, inner, depth));
            quads.start = layer.quads.end;
        }
        self.add_stretch(list, quads, depth, steps);
    }

    /// For `quads` that have no layers among them.
    fn add_stretch(&mut self, list: &DrawList, mut quads: Range<u32>, depth: usize, steps: &mut Vec<Step>) {
        for index in backdrops_in(list, &quads) {
            add_quads(list, quads.start..list.backdrops[index].quad, steps);
            quads.start = list.backdrops[index].quad + 1;
            if depth == 0 {
                self.add_backdrop(list, index, 1.0, steps);
            }
        }
        add_quads(list, quads, steps);
    }

    fn add_backdrop(&mut self, list: &DrawList, index: usize, opacity: f32, steps: &mut Vec<Step>) {
        /// Each costs four passes. Past this, the last one serves for the rest.
        const MOST_BLURS: usize = 64;
        let (backdrop, is_full) = (&list.backdrops[index], self.blurs.len() == MOST_BLURS);
        let [left, top, right, bottom] = backdrop.bounds;
        if left == right || top == bottom || opacity == 0.0 {
            return;
        }
        match self.blurs.last_mut().filter(|last| is_full || last.serves(&list.backdrops[..=index], opacity)) {
            Some(last) => last.cover(backdrop),
            None => {
                steps.push(Step::Blur);
                self.blurs.push(Blur::new(backdrop, index, opacity));
            }
        }
        steps.push(Step::Frost { quad: backdrop.quad, blur: self.blurs.len() - 1 });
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
        self.add(list, layer.quads.clone(), inner, depth + 1, &mut steps);
        self.pages[page].steps = steps;

        let [left, top, right, bottom] = clip_space(layer.bounds, self.size);
        let [x, y, x_end, y_end] = [x, y, x + size[0], y + size[1]].map(|edge| edge as f32);
        self.instances.push([left, top, right, bottom, x, y, x_end, y_end, layer.opacity]);
        Some(Step::Layer { instance: self.instances.len() as u32 - 1, page })
    }
}

/// The edges of some pixels in a target of `size`.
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
        if list.quads[quads.start as usize..quads.end as usize].iter().any(|quad| quad.shape != 0) {
            steps.push(Step::Quads { quads, texture: batch.texture, shader: batch.shader });
        }
    }
}
