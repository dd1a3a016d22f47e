//! The route to a target that blends in linear light.
//!
//! Browsers blend encoded values, and no blend state can imitate that on an sRGB or float target. So the UI is drawn to
//! a layer of its own, and a shader mixes the layer with a copy of the target.

use wgpu::{BindingResource, Device, ShaderStages, TextureFormat, TextureUsages, TextureView};

use crate::RenderError;
use crate::pipeline::{begin_pass, group, group_layout, pipelines, sampled, texture};

pub(crate) struct Compositor {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    scratch: Option<Scratch>,
}

struct Scratch {
    layer: TextureView,
    backdrop: wgpu::Texture,
    group: wgpu::BindGroup,
}

impl Compositor {
    pub const LAYER_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

    pub fn new(device: &Device, format: TextureFormat) -> Self {
        let layout =
            group_layout(device, &[(ShaderStages::FRAGMENT, sampled(wgpu::TextureViewDimension::D2, false)); 2]);
        let [pipeline] = pipelines(device, hudlight_shaders::COMPOSITE, &[Some(&layout)], &[], format.into(), [&[]]);
        Self { layout, pipeline, scratch: None }
    }

    /// Has `paint` draw the layer, and lays that over `target`.
    pub fn draw(
        &mut self,
        device: &Device,
        encoder: &mut wgpu::CommandEncoder,
        target: &TextureView,
        format: TextureFormat,
        paint: impl FnOnce(&mut wgpu::RenderPass),
    ) -> Result<(), RenderError> {
        let size = wgpu::Extent3d { depth_or_array_layers: 1, ..target.texture().size() };
        if !target.texture().usage().contains(TextureUsages::COPY_SRC) {
            return Err(RenderError::TargetNotReadable(format));
        }
        self.scratch.take_if(|scratch| scratch.backdrop.size() != size);
        let scratch = self.scratch.get_or_insert_with(|| {
            let make = |label, format, usage| {
                texture(device, label, [size.width, size.height, 1], format, TextureUsages::TEXTURE_BINDING | usage)
            };
            let layer = make("hudlight layer", Self::LAYER_FORMAT, TextureUsages::RENDER_ATTACHMENT)
                .create_view(&Default::default());
            let backdrop = make("hudlight backdrop", format, TextureUsages::COPY_DST);
            let views = [&layer, &backdrop.create_view(&Default::default())];
            let group = group(device, &self.layout, views.map(BindingResource::TextureView));
            Scratch { layer, backdrop, group }
        });

        paint(&mut begin_pass(encoder, &scratch.layer, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT)));
        encoder.copy_texture_to_texture(target.texture().as_image_copy(), scratch.backdrop.as_image_copy(), size);
        let mut pass = begin_pass(encoder, target, wgpu::LoadOp::Load);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &scratch.group, &[]);
        pass.draw(0..3, 0..1);
        Ok(())
    }
}
