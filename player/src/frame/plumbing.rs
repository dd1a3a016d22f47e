//! wgpu's descriptors, filled in once for the player's passes.

use bytemuck::Pod;
use hudlight_render::Gpu;
use wgpu::util::DeviceExt;
use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages, Device, TextureFormat, TextureUsages, TextureView};

pub const DEPTH: TextureFormat = TextureFormat::Depth24PlusStencil8;

pub fn module(device: &Device, wgsl: &str) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(wgsl.into()),
    })
}

pub fn depth_test(compare: wgpu::CompareFunction, writes: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

/// With one sample, it can be sampled too.
pub fn attachment(device: &Device, size: wgpu::Extent3d, format: TextureFormat, sample_count: u32) -> TextureView {
    let sampling = if sample_count == 1 { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() };
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | sampling,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

pub fn buffer(device: &Device, contents: &[impl Pod], usage: BufferUsages) -> Buffer {
    let (contents, usage) = (bytemuck::cast_slice(contents), usage | BufferUsages::COPY_DST);
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

/// A buffer that is too small is replaced.
pub fn rewrite(Gpu { device, queue, .. }: &Gpu, buffer: &mut Buffer, contents: &[impl Pod]) {
    let size = size_of_val(contents) as u64;
    if size > buffer.size() {
        *buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (size + size / 4).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT).min(device.limits().max_buffer_size),
            usage: buffer.usage(),
            mapped_at_creation: false,
        });
    }
    queue.write_buffer(buffer, 0, bytemuck::cast_slice(contents));
}

pub fn bind<const N: usize>(
    device: &Device,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource; N],
) -> BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    depth: Option<&TextureView>,
    resolve_target: Option<&TextureView>,
) -> wgpu::RenderPass<'a> {
    let store = if resolve_target.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    let ops = wgpu::Operations { load, store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard }),
            stencil_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0), store: wgpu::StoreOp::Discard }),
        }),
        ..Default::default()
    })
}
