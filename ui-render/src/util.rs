//! Shorthands for wgpu's descriptors, for a game's own passes around the UI.

use bytemuck::Pod;
use wgpu::util::DeviceExt;
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, Buffer, BufferUsages, CommandEncoder, Device, RenderPass,
    TextureFormat, TextureUsages, TextureView,
};

use crate::descriptors::{begin_resolving, descriptor};

/// The format of the depth attachment that [`depth_test`] and [`begin_depth_pass`] expect.
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth24PlusStencil8;

/// Compiles a WGSL module.
pub fn shader_module(device: &Device, wgsl: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(wgsl.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("hudlight"), source })
}

/// A depth test on [`DEPTH_FORMAT`], with no stencil test and no bias.
pub fn depth_test(compare: wgpu::CompareFunction, writes_depth: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes_depth),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

/// A texture to render to. A shader can also sample it if `sample_count` is 1.
pub fn attachment(device: &Device, size: wgpu::Extent3d, format: TextureFormat, sample_count: u32) -> TextureView {
    let sampling = if sample_count == 1 { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() };
    let usage = TextureUsages::RENDER_ATTACHMENT | sampling;
    let single_sampled = descriptor("hudlight attachment", [size.width, size.height, 1], format, usage);
    device.create_texture(&wgpu::TextureDescriptor { sample_count, ..single_sampled }).create_view(&Default::default())
}

/// A buffer that starts with `contents`, and that a queue can write to.
pub fn buffer_with(device: &Device, contents: &[impl Pod], usage: BufferUsages) -> Buffer {
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("hudlight"),
        contents: bytemuck::cast_slice(contents),
        usage: usage | BufferUsages::COPY_DST,
    })
}

/// A bind group whose bindings are numbered in the order of `resources`.
pub fn bind_group<const N: usize>(
    device: &Device,
    layout: &BindGroupLayout,
    resources: [BindingResource; N],
) -> BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("hudlight"), layout, entries: &entries })
}

/// Begins a pass with one colour attachment and no depth.
pub fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    view: &TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> RenderPass<'a> {
    begin_resolving(encoder, view, load, None)
}

/// Begins a pass that clears `color` to `background`, and clears `depth`.
///
/// Depth is discarded at the end. So is `color`, if it is resolved into a `resolve_target`.
pub fn begin_depth_pass<'a>(
    encoder: &'a mut CommandEncoder,
    color: &TextureView,
    background: wgpu::Color,
    depth: &TextureView,
    resolve_target: Option<&TextureView>,
) -> RenderPass<'a> {
    let store = if resolve_target.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(background), store };
    let color = wgpu::RenderPassColorAttachment { view: color, depth_slice: None, resolve_target, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("hudlight"),
        color_attachments: &[Some(color)],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard }),
            stencil_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0), store: wgpu::StoreOp::Discard }),
        }),
        ..Default::default()
    })
}

/// The value that clears a target of `format` to an opaque sRGB colour. An sRGB target takes it as linear light.
///
/// ```
/// use hudlight_render::{util::clear_color, wgpu::TextureFormat};
///
/// assert_eq!(clear_color([0.5; 3], TextureFormat::Rgba8Unorm).r, 0.5);
/// assert!(clear_color([0.5; 3], TextureFormat::Rgba8UnormSrgb).r < 0.22);
/// ```
pub fn clear_color(rgb: [f32; 3], format: TextureFormat) -> wgpu::Color {
    let [r, g, b] = rgb.map(f64::from).map(|channel| match channel {
        _ if !format.is_srgb() => channel,
        ..=0.04045 => channel / 12.92,
        _ => ((channel + 0.055) / 1.055).powf(2.4),
    });
    wgpu::Color { r, g, b, a: 1.0 }
}
