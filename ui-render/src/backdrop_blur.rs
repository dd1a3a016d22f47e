//! Backdrop blurs. Each is made at a fraction of the size, so that a wide one costs less than a narrow one.

use std::ops::Range;

use wgpu::{BindGroup, TextureView};

use crate::descriptors::size_of_view;
use crate::gpu_buffers::Instances;
use crate::pipelines::PipelineKind;
use crate::plan::clip_space;
use crate::shared::Shared;
use crate::standalone_textures::{Alpha, bind_standalone};
use crate::util::begin_pass;

/// One Gaussian blur of the picture so far, which one or several backdrops show.
pub(crate) struct Blur {
    pub sigma: f32,
    /// The pixel bounds of each backdrop.
    pub bounds: Vec<[u32; 4]>,
    /// The instances that each pass draws.
    instances: [Range<u32>; Self::PASSES],
}

impl Blur {
    pub const PASSES: usize = 3;
    /// The widest blur, in pixels. A wider one would look no different.
    const MAX_SIGMA: f32 = 512.0;

    pub fn new(sigma: f32) -> Self {
        Self { sigma, bounds: Vec::new(), instances: Default::default() }
    }

    /// The downsampling factor: pixels to each of the blur's texels.
    fn factor(&self) -> u32 {
        ((self.sigma / 4.0).ceil() as u32).clamp(1, 64).next_power_of_two()
    }

    /// The standard deviation in texels. Downsampling and enlarging again do some of the blurring.
    fn texel_sigma(&self) -> f32 {
        let (scale, sigma) = (self.factor() as f32, self.sigma.min(Self::MAX_SIGMA));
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
        if let Some(around) = around.filter(|around| work(around) <= self.bounds.iter().map(work).sum::<u64>()) {
            self.bounds = vec![around];
        }
        let size = downsampled_size(target, self.factor());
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

fn downsampled_size(size: [u32; 2], factor: u32) -> [u32; 2] {
    size.map(|side| side.div_ceil(factor))
}

/// Two textures that the passes of a blur alternate between. The result is in the first.
struct PingPong {
    factor: u32,
    textures: [(TextureView, BindGroup); 2],
    output_group: BindGroup,
}

/// The textures for each downsampling factor in use.
#[derive(Default)]
pub(crate) struct BlurTextures {
    pairs: Vec<PingPong>,
}

impl BlurTextures {
    pub fn update<'a>(&mut self, shared: &Shared, blurs: impl Iterator<Item = &'a Blur> + Clone, target: [u32; 2]) {
        self.pairs.retain(|pair| {
            size_of_view(&pair.textures[0].0) == downsampled_size(target, pair.factor)
                && blurs.clone().any(|it| it.factor() == pair.factor)
        });
        for factor in blurs.map(Blur::factor) {
            if self.pairs.iter().all(|pair| pair.factor != factor) {
                let size = downsampled_size(target, factor);
                let textures = [(); 2]
                    .map(|()| shared.render_texture("hudlight blur", size))
                    .map(|view| (view.clone(), shared.layer_only_group(&view)));
                let spans = size.map(|side| side * factor);
                let output_group = bind_standalone(
                    &shared.device,
                    &shared.layouts.standalone,
                    &textures[0].0,
                    spans,
                    false,
                    Alpha::Premultiplied,
                );
                self.pairs.push(PingPong { factor, textures, output_group });
            }
        }
    }

    fn pair(&self, blur: &Blur) -> Option<&PingPong> {
        self.pairs.iter().find(|pair| pair.factor == blur.factor())
    }

    /// The bind group from which a backdrop's quad samples the finished blur.
    pub fn output_group(&self, blur: &Blur) -> Option<&BindGroup> {
        self.pair(blur).map(|pair| &pair.output_group)
    }

    /// Records the passes of `blur`. `drawn` is the group of `backdrop.wgsl` for the picture so far.
    pub fn draw(
        &self,
        shared: &Shared,
        encoder: &mut wgpu::CommandEncoder,
        blur: &Blur,
        drawn: &BindGroup,
        regions: &Instances,
    ) {
        let Some(PingPong { textures: [first, second], .. }) = self.pair(blur) else { return };
        let passes = [
            (PipelineKind::Downsample, drawn, first),
            (PipelineKind::Blur, &first.1, second),
            (PipelineKind::Blur, &second.1, first),
        ];
        for (instances, (kind, source, (target, _))) in blur.instances.iter().zip(passes) {
            // Clearing would cost the whole texture for even a small blur.
            let mut pass = begin_pass(encoder, target, wgpu::LoadOp::Load);
            pass.set_pipeline(&shared.pipeline(kind, shared.internal_format));
            pass.set_bind_group(0, source, &[]);
            regions.bind(&mut pass);
            pass.draw(0..4, instances.clone());
        }
    }
}
