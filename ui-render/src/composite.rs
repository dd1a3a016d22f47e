//! The route to a target that the UI cannot simply be blended onto.
//!
//! Browsers blend encoded values, once for each pixel, and no blend state can imitate that on an sRGB, float or
//! multisampled target. A backdrop blur needs to read the target too. So the UI is drawn to a layer of its own, and a
//! shader mixes the layer with a copy of the target.

use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

use crate::ScenePass;
use crate::canvas::Canvas;
use crate::descriptors::{begin_resolving, size_of_view, texture};
use crate::gpu_buffers::{SAMPLED, Uniform, Uploader};
use crate::gpu_draw_list::GpuDrawList;
use crate::pipelines::PipelineKind;
use crate::shared::Shared;
use crate::standalone_textures::is_linear;
use crate::util::{begin_pass, bind_group};

pub(crate) struct Compositor {
    format: TextureFormat,
    layer: TextureView,
    backdrop: TextureView,
    /// `Under` in `backdrop.wgsl`.
    uniform: Uniform<4>,
    origin: [f32; 2],
    group: wgpu::BindGroup,
}

impl Compositor {
    pub fn can_read(target: &TextureView) -> bool {
        target.texture().sample_count() > 1 || target.texture().usage().contains(TextureUsages::COPY_SRC)
    }

    /// A compositor for a view of `size`, on a `target` that is seen as `format`.
    pub fn new(shared: &Shared, size: [u32; 2], target: &TextureView, format: TextureFormat) -> Self {
        let (device, [width, height]) = (&shared.device, size_of_view(target));
        let usage = SAMPLED | TextureUsages::RENDER_ATTACHMENT;
        let backdrop =
            texture(device, "hudlight backdrop", [width, height, 1], format, usage).create_view(&Default::default());
        let (layer, uniform) = (shared.render_texture("hudlight layer", size), Uniform::new(device));
        let resources =
            [BindingResource::TextureView(&layer), BindingResource::TextureView(&backdrop), uniform.binding()];
        Self {
            group: bind_group(device, &shared.layouts.backdrop, resources),
            origin: [0.0; 2],
            format,
            layer,
            backdrop,
            uniform,
        }
    }

    pub fn fits(&self, size: [u32; 2], target: &TextureView) -> bool {
        size_of_view(&self.layer) == size && size_of_view(&self.backdrop) == size_of_view(target)
    }

    pub fn update(&mut self, origin: [u32; 2], paper_white: f32, uploader: &mut Uploader) {
        self.origin = origin.map(|edge| edge as f32);
        // An 8-bit sRGB target has no light past white.
        let white = if self.format.is_srgb() { 1.0 } else { paper_white * f32::from(is_linear(self.format)) };
        self.uniform.update([self.origin[0], self.origin[1], white, 0.0], uploader);
    }

    pub fn draw(
        &self,
        gpu_list: &GpuDrawList,
        canvas: &Canvas,
        encoder: &mut wgpu::CommandEncoder,
        target: &TextureView,
    ) {
        let (samples, copy) = (target.texture().sample_count(), self.backdrop.texture());
        if samples > 1 {
            begin_resolving(encoder, target, wgpu::LoadOp::Load, Some(&self.backdrop));
        } else {
            encoder.copy_texture_to_texture(target.texture().as_image_copy(), copy.as_image_copy(), copy.size());
        }
        canvas.draw_to_layer(gpu_list, encoder, &self.layer, &self.group);

        let mut pass = begin_pass(encoder, target, wgpu::LoadOp::Load);
        canvas.set_viewport(&mut pass, self.origin);
        pass.set_pipeline(
            &gpu_list.shared.pipeline(PipelineKind::Composite, ScenePass { samples, ..self.format.into() }),
        );
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
    }
}
