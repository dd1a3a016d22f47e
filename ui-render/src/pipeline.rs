//! wgpu's descriptors, filled in once.

use hudlight_draw_list::{Format, Quad};
use wgpu::{BindGroupLayout, BindingResource, BindingType, Device, TextureFormat, TextureViewDimension};

pub(crate) fn texture(
    device: &Device,
    label: &str,
    [width, height, layers]: [u32; 3],
    format: TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}

/// Never an sRGB format: filtering works on encoded values, as in a browser.
pub(crate) fn texture_format(format: Format) -> TextureFormat {
    match format {
        Format::Mask => TextureFormat::R8Unorm,
        Format::Color => TextureFormat::Rgba8Unorm,
    }
}

pub(crate) const UNIFORM: BindingType =
    BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };

pub(crate) const fn sampled(view_dimension: TextureViewDimension, filterable: bool) -> BindingType {
    BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable },
        view_dimension,
        multisampled: false,
    }
}

/// Bindings are numbered in the order given.
pub(crate) fn group_layout(device: &Device, bindings: &[(wgpu::ShaderStages, BindingType)]) -> BindGroupLayout {
    let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("hudlight"), entries: &entries })
}

pub(crate) fn group<const N: usize>(
    device: &Device,
    layout: &BindGroupLayout,
    resources: [BindingResource; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("hudlight"), layout, entries: &entries })
}

pub(crate) const QUADS: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Quad>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint16x4, 2 => Unorm8x4, 3 => Float32, 4 => Uint32x2],
};

pub(crate) fn blended(format: TextureFormat) -> wgpu::ColorTargetState {
    wgpu::ColorTargetState { blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..format.into() }
}

/// From a module with one vertex and one fragment entry point: a pipeline for each set of override constants.
pub(crate) fn pipelines<const N: usize>(
    device: &Device,
    wgsl: &str,
    groups: &[Option<&BindGroupLayout>],
    buffers: &[Option<wgpu::VertexBufferLayout>],
    target: wgpu::ColorTargetState,
    variants: [&[(&str, f64)]; N],
) -> [wgpu::RenderPipeline; N] {
    let label = Some("hudlight");
    let module = &device
        .create_shader_module(wgpu::ShaderModuleDescriptor { label, source: wgpu::ShaderSource::Wgsl(wgsl.into()) });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label,
        bind_group_layouts: groups,
        immediate_size: 0,
    });
    let targets = &[Some(target)];
    variants.map(|constants| {
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState { module, entry_point: None, compilation_options: options(), buffers },
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState { module, entry_point: None, compilation_options: options(), targets }),
            multiview_mask: None,
            cache: None,
        })
    })
}

pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("hudlight"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    })
}
