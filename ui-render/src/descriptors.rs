//! Shorthands for the wgpu descriptors that only this crate needs.

use hudlight_draw_list::Format;
use wgpu::{BindGroupLayout, BindingType, Device, TextureFormat, TextureViewDimension};

pub(crate) fn descriptor(
    label: &str,
    [width, height, layers]: [u32; 3],
    format: TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub(crate) fn texture(
    device: &Device,
    label: &str,
    size: [u32; 3],
    format: TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&descriptor(label, size, format, usage))
}

pub(crate) fn size_of_view(view: &wgpu::TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

pub(crate) fn buffer(device: &Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: Some("hudlight"), size, usage, mapped_at_creation: false })
}

pub(crate) const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);

/// The texture format for a bitmap. It is never sRGB: filtering works on encoded values, as in a browser.
pub(crate) fn texture_format(format: Format) -> TextureFormat {
    match format {
        Format::Mask => TextureFormat::R8Unorm,
        Format::Color => TextureFormat::Rgba8Unorm,
    }
}

pub(crate) const UNIFORM: BindingType =
    BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };

pub(crate) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub(crate) const fn sampled(view_dimension: TextureViewDimension, filterable: bool) -> BindingType {
    BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable },
        view_dimension,
        multisampled: false,
    }
}

/// A bind group layout whose bindings are numbered in the order given.
pub(crate) fn group_layout(device: &Device, bindings: &[(wgpu::ShaderStages, BindingType)]) -> BindGroupLayout {
    let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("hudlight"), entries: &entries })
}

/// Begins a pass on `view` that keeps its samples, and also resolves them into `resolve_target` if one is given.
pub(crate) fn begin_resolving<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    resolve_target: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("hudlight"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })],
        ..Default::default()
    })
}
