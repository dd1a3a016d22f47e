//! Backdrop blurs. Each is made at a fraction of the size, so that a wide one costs less than a narrow one.

use std::ops::Range;

use wgpu::{BindGroup, TextureView};

use crate::common::Common;
use crate::descriptors::{begin_pass, size_of_view};
use crate::lone::{Alpha, bind_lone};
use crate::mirror::Instances;
use crate::plan::clip_space;
use crate::programs::Program;

/// What one or several backdrops show.
pub(crate) struct Blur {
    pub sigma: f32,
    /// Of each backdrop.
    pub bounds: Vec<[u32; 4]>,
    /// For each pass.
    instances: [Range<u32>; Self::PASSES],
}

impl Blur {
    pub const PASSES: usize = 3;
    /// In pixels. A wider one would look no different.
    const WIDEST: f32 = 512.0;

    pub fn new(sigma: f32) -> Self {
        Self { sigma, bounds: Vec::new(), instances: Default::default() }
    }

    /// Pixels to each of its texels.
    fn factor(&self) -> u32 {
        ((self.sigma / 4.0).ceil() as u32).clamp(1, 64).next_power_of_two()
    }

    /// In its texels. Shrinking and enlarging again do some of the blurring.
    fn texel_sigma(&self) -> f32 {
        let (scale, sigma) = (self.factor() as f32, self.sigma.min(Self::WIDEST));
        ((sigma * sigma - (scale * scale - 1.0) / 4.0).sqrt() / scale).max(0.01)
    }

    /// The texels that each pass must write for a backdrop of `bounds`, which are those that the next one reads.
    fn regions(&self, bounds: [u32; 4]) -> [[u32; 4]; Self::PASSES] {
        /// The last texel is partly covered, and sampling blends in the one past it.
        const MARGIN: u32 = 2;
        let reach = (3.0 * self.texel_sigma()).ceil() as u32 + MARGIN;
        let [left, top, right, bottom] = bounds.map(|edge| edge / self.factor());
        [(reach, reach), (MARGIN, reach), (MARGIN, MARGIN)]
            .map(|(x, y)| [left.saturating_sub(x), top.saturating_sub(y), right + x, bottom + y])
    }

    /// The pixels of a target of `size` that a backdrop of `bounds` takes in.
    pub fn reads(&self, bounds: [u32; 4], size: [u32; 2]) -> [u32; 4] {
        let [region, ..] = self.regions(bounds);
        [0, 1, 2, 3].map(|edge| (region[edge] * self.factor()).min(size[edge % 2]))
    }

    /// Adds a `Region` of `blur.wgsl` for each pass of each backdrop, or of one box around them all if that is less work.
    pub fn add_instances(&mut self, target: [u32; 2], instances: &mut Vec<[f32; 9]>) {
        let work = |bounds: &[u32; 4]| area(self.reads(*bounds, target));
        let around = self.bounds.iter().copied().reduce(union);
        if let Some(around) = around.filter(|around| work(around) <= self.bounds.iter().map(work).sum()) {
            self.bounds = vec![around];
        }
        let size = shrunken(target, self.factor());
        for (pass, (x, y)) in [(self.factor() as f32, 0.0), (1.0, 0.0), (0.0, 1.0)].into_iter().enumerate() {
            let first = instances.len() as u32;
            instances.extend(self.bounds.iter().map(|bounds| {
                let [left, top, right, bottom] = clip_space(self.regions(*bounds)[pass], size);
                [left, top, right, bottom, x, y, self.texel_sigma(), 0.0, 0.0]
            }));
            self.instances[pass] = first..instances.len() as u32;
        }
    }
}

pub(crate) fn area([left, top, right, bottom]: [u32; 4]) -> u64 {
    u64::from(right.saturating_sub(left)) * u64::from(bottom.saturating_sub(top))
}

fn union(a: [u32; 4], b: [u32; 4]) -> [u32; 4] {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

fn shrunken(size: [u32; 2], factor: u32) -> [u32; 2] {
    size.map(|side| side.div_ceil(factor))
}

/// Two textures to pass a blur between. It ends in the first.
struct Pair {
    factor: u32,
    textures: [(TextureView, BindGroup); 2],
    shown: BindGroup,
}

#[derive(Default)]
pub(crate) struct Frost {
    pairs: Vec<Pair>,
}

impl Frost {
    pub fn update<'a>(&mut self, common: &Common, blurs: impl Iterator<Item = &'a Blur> + Clone, target: [u32; 2]) {
        self.pairs.retain(|pair| {
            size_of_view(&pair.textures[0].0) == shrunken(target, pair.factor)
                && blurs.clone().any(|it| it.factor() == pair.factor)
        });
        for factor in blurs.map(Blur::factor) {
            if self.pairs.iter().all(|pair| pair.factor != factor) {
                let size = shrunken(target, factor);
                let textures = [(); 2]
                    .map(|()| common.scratch("hudlight blur", size))
                    .map(|view| (view.clone(), common.alone(&view)));
                let spans = size.map(|side| side * factor);
                let shown =
                    bind_lone(&common.device, &common.layouts.lone, &textures[0].0, spans, false, Alpha::Premultiplied);
                self.pairs.push(Pair { factor, textures, shown });
            }
        }
    }

    fn pair(&self, blur: &Blur) -> Option<&Pair> {
        self.pairs.iter().find(|pair| pair.factor == blur.factor())
    }

    /// The group for a backdrop's quad.
    pub fn shown(&self, blur: &Blur) -> Option<&BindGroup> {
        self.pair(blur).map(|pair| &pair.shown)
    }

    /// `drawn` is the group of `under.wgsl` for the picture so far.
    pub fn make(
        &self,
        common: &Common,
        encoder: &mut wgpu::CommandEncoder,
        blur: &Blur,
        drawn: &BindGroup,
        regions: &Instances,
    ) {
        let Some(Pair { textures: [first, second], .. }) = self.pair(blur) else { return };
        let passes =
            [(Program::Shrink, drawn, first), (Program::Spread, &first.1, second), (Program::Spread, &second.1, first)];
        for (instances, (program, source, (target, _))) in blur.instances.iter().zip(passes) {
            // Clearing would cost the whole texture for even a small blur.
            let mut pass = begin_pass(encoder, target, wgpu::LoadOp::Load);
            pass.set_pipeline(&common.pipeline(program, common.own_format));
            pass.set_bind_group(0, source, &[]);
            regions.bind(&mut pass);
            pass.draw(0..4, instances.clone());
        }
    }
}
