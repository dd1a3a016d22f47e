//! Decides what is drawn where. Layers at one depth share a few pages, so a hundred fading labels cost one more pass.

use std::ops::Range;

use hudlight_draw_list::{DrawList, Layer};

pub(crate) enum Step {
    /// What follows is a layer's contents: the view is moved by `shift` and cut to `scissor`.
    Enter {
        shift: [f32; 2],
        scissor: [u32; 4],
    },
    Quads {
        quads: Range<u32>,
        texture: Option<u16>,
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
    /// `Layer` in `layer.wgsl`.
    pub instances: Vec<[f32; 9]>,
}

impl Plan {
    pub fn clear(&mut self) {
        self.steps.clear();
        self.pages.clear();
        self.instances.clear();
    }

    pub fn make(&mut self, list: &DrawList) {
        let mut steps = std::mem::take(&mut self.steps);
        self.add(list, 0..list.quads.len() as u32, &list.layers, 0, &mut steps);
        self.steps = steps;
    }

    pub fn draw_calls(&self) -> u32 {
        let steps = self.pages.iter().flat_map(|page| &page.steps).chain(&self.steps);
        steps.filter(|step| !matches!(step, Step::Enter { .. })).count() as u32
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
            add_quads(list, quads.start..layer.quads.start, steps);
            steps.extend(self.add_layer(list, layer, inner, depth));
            quads.start = layer.quads.end;
        }
        add_quads(list, quads, steps);
    }

    fn add_layer(&mut self, list: &DrawList, layer: &Layer, inner: &[Layer], depth: usize) -> Option<Step> {
        let [left, top, right, bottom] = layer.bounds;
        let size = Some([right - left, bottom - top]).filter(|size| !size.contains(&0) && layer.opacity > 0.0)?;
        let latest = self.pages.iter().rposition(|page| page.depth == depth);
        let room = latest.and_then(|index| Some((index, self.pages[index].allocate(size, list.size)?)));
        let (page, [x, y]) = room.or_else(|| {
            self.pages.push(Page { depth, ..Page::default() });
            Some((self.pages.len() - 1, self.pages.last_mut()?.allocate(size, list.size)?))
        })?;

        let mut steps = std::mem::take(&mut self.pages[page].steps);
        steps.push(Step::Enter {
            shift: [x as f32 - left as f32, y as f32 - top as f32],
            scissor: [x, y, size[0], size[1]],
        });
        self.add(list, layer.quads.clone(), inner, depth + 1, &mut steps);
        self.pages[page].steps = steps;

        let across = |x: u32| x as f32 / list.size[0] as f32 * 2.0 - 1.0;
        let down = |y: u32| 1.0 - y as f32 / list.size[1] as f32 * 2.0;
        let [x, y, x_end, y_end] = [x, y, x + size[0], y + size[1]].map(|edge| edge as f32);
        self.instances.push([across(left), down(top), across(right), down(bottom), x, y, x_end, y_end, layer.opacity]);
        Some(Step::Layer { instance: self.instances.len() as u32 - 1, page })
    }
}

fn add_quads(list: &DrawList, quads: Range<u32>, steps: &mut Vec<Step>) {
    let first = list.batches.partition_point(|batch| batch.quads.end <= quads.start);
    for batch in list.batches[first..].iter().take_while(|batch| batch.quads.start < quads.end) {
        let quads = batch.quads.start.max(quads.start)..batch.quads.end.min(quads.end);
        // Between two layers there is often only slack.
        if list.quads[quads.start as usize..quads.end as usize].iter().any(|quad| quad.shape != 0) {
            steps.push(Step::Quads { quads, texture: batch.texture });
        }
    }
}
