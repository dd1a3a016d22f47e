//! The route to a target that the UI cannot simply be blended onto.
//!
//! Browsers blend encoded values, once for each pixel, and no blend state can imitate that on an sRGB, float or
//! multisampled target. A backdrop blur needs to read the target too. So the UI is drawn to a layer of its own, and a
//! shader mixes the layer with a copy of the target.

use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

use crate::ScenePass;
use crate::canvas::Canvas;
use crate::common::Common;
use crate::descriptors::{begin_pass, begin_resolving, group, size_of_view, texture};
use crate::lone::is_linear;
use crate::mirror::{SAMPLED, Uniform, Uploader};
use crate::programs::Program;
use crate::records::Records;

pub(crate) struct Compositor {
    format: TextureFormat,
    layer: TextureView,
    backdrop: TextureView,
    /// `Under` in `under.wgsl`.
    under: Uniform<4>,
    origin: [f32; 2],
    group: wgpu::BindGroup,
}

impl Compositor {
    pub fn can_read(target: &TextureView) -> bool {
        target.texture().sample_count() > 1 || target.texture().usage().contains(TextureUsages::COPY_SRC)
    }

    /// For a view of `size`, on a `target` that is seen as `format`.
    pub fn new(common: &Common, size: [u32; 2], target: &TextureView, format: TextureFormat) -> Self {
        let (device, [width, height]) = (&common.device, size_of_view(target));
        let usage = SAMPLED | TextureUsages::RENDER_ATTACHMENT;
        let backdrop =
            texture(device, "hudlight backdrop", [width, height, 1], format, usage).create_view(&Default::default());
        let (layer, under) = (common.scratch("hudlight layer", size), Uniform::new(device));
        let resources =
            [BindingResource::TextureView(&layer), BindingResource::TextureView(&backdrop), under.binding()];
        Self {
            group: group(device, &common.layouts.under, resources),
            origin: [0.0; 2],
            format,
            layer,
            backdrop,
            under,
        }
    }

    pub fn fits(&self, size: [u32; 2], target: &TextureView) -> bool {
        size_of_view(&self.layer) == size && size_of_view(&self.backdrop) == size_of_view(target)
    }

    pub fn update(&mut self, origin: [u32; 2], paper_white: f32, uploader: &mut Uploader) {
        self.origin = origin.map(|edge| edge as f32);
        // An 8-bit sRGB target has no light past white.
        let white = if self.format.is_srgb() { 1.0 } else { paper_white * f32::from(is_linear(self.format)) };
        self.under.update([self.origin[0], self.origin[1], white, 0.0], uploader);
    }

    pub fn draw(&self, records: &Records, canvas: &Canvas, encoder: &mut wgpu::CommandEncoder, target: &TextureView) {
        let (samples, copy) = (target.texture().sample_count(), self.backdrop.texture());
        if samples > 1 {
            begin_resolving(encoder, target, wgpu::LoadOp::Load, Some(&self.backdrop));
        } else {
            encoder.copy_texture_to_texture(target.texture().as_image_copy(), copy.as_image_copy(), copy.size());
        }
        canvas.draw_apart(records, encoder, &self.layer, &self.group);

        let mut pass = begin_pass(encoder, target, wgpu::LoadOp::Load);
        canvas.set_viewport(&mut pass, self.origin);
        pass.set_pipeline(&records.common.pipeline(Program::Composite, ScenePass { samples, ..self.format.into() }));
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
    }
}
