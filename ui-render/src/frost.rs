//! Backdrop blurs. Each is made at a fraction of the size, so that a wide one costs less than a narrow one.

use hudlight_draw_list::Backdrop;
use wgpu::{BindGroup, TextureView};

use crate::common::Common;
use crate::descriptors::{CLEAR, begin_pass, size_of_view};
use crate::lone::{Alpha, bind_lone};
use crate::mirror::Instances;
use crate::plan::clip_space;
use crate::programs::Program;

/// What one or several backdrops show.
pub(crate) struct Blur {
    sigma: f32,
    opacity: f32,
    bounds: [u32; 4],
    /// The backdrop that it is made for.
    first: usize,
    pub first_instance: u32,
}

impl Blur {
    pub const PASSES: usize = 3;
    /// In pixels. A wider one would look no different.
    const WIDEST: f32 = 512.0;

    pub fn new(&Backdrop { sigma, bounds, .. }: &Backdrop, first: usize, opacity: f32) -> Self {
        Self { sigma, opacity, bounds, first, first_instance: 0 }
    }

    /// Whether the last of `backdrops` is like it, and has had nothing drawn under it since.
    pub fn serves(&self, backdrops: &[Backdrop], opacity: f32) -> bool {
        backdrops[self.first..].split_last().is_some_and(|(Backdrop { sigma, bounds: own, .. }, earlier)| {
            let is_clear_of =
                |other: [u32; 4]| (0..2).any(|axis| own[axis] >= other[axis + 2] || other[axis] >= own[axis + 2]);
            (*sigma, opacity) == (self.sigma, self.opacity) && earlier.iter().all(|it| is_clear_of(it.covered))
        })
    }

    pub fn cover(&mut self, backdrop: &Backdrop) {
        self.bounds = [0, 1, 2, 3].map(|edge| [u32::min, u32::max][edge / 2](self.bounds[edge], backdrop.bounds[edge]));
    }

    /// Pixels to each of its texels.
    fn factor(&self) -> u32 {
        ((self.sigma / 4.0).ceil() as u32).clamp(1, 64).next_power_of_two()
    }

    /// One for each pass.
    pub fn regions(&self, target: [u32; 2]) -> [[f32; 9]; Self::PASSES] {
        let (factor, size) = (self.factor(), shrunken(target, self.factor()));
        // Shrinking and enlarging again do some of the blurring.
        let (scale, sigma) = (factor as f32, self.sigma.min(Self::WIDEST));
        let sigma = ((sigma * sigma - (scale * scale - 1.0) / 4.0).sqrt() / scale).max(0.01);
        let reach = (3.0 * sigma).ceil() as u32 + 2;
        let [left, top, right, bottom] = self.bounds.map(|edge| edge / factor);
        let edges = [left.saturating_sub(reach), top.saturating_sub(reach), right + reach, bottom + reach];
        let [left, top, right, bottom] = clip_space(edges, size);
        [(scale, 0.0, 1.0), (1.0, 0.0, 1.0), (0.0, 1.0, self.opacity)]
            .map(|(x, y, opacity)| [left, top, right, bottom, x, y, sigma, 0.0, opacity])
    }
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
    pub fn update(&mut self, common: &Common, blurs: &[Blur], target: [u32; 2]) {
        self.pairs.retain(|pair| {
            size_of_view(&pair.textures[0].0) == shrunken(target, pair.factor)
                && blurs.iter().any(|it| it.factor() == pair.factor)
        });
        for factor in blurs.iter().map(Blur::factor) {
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
        for (instance, (program, source, (target, _))) in (blur.first_instance..).zip(passes) {
            let mut pass = begin_pass(encoder, target, CLEAR);
            pass.set_pipeline(&common.pipeline(program, common.own_format));
            pass.set_bind_group(0, source, &[]);
            regions.bind(&mut pass);
            pass.draw(0..4, instance..instance + 1);
        }
    }
}
