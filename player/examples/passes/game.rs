//! Stands for the game that the examples are part of.

use hudlight_engine::{Anchor, Color, Element, UINode, UIProgress, Ui};
use hudlight_render::{Gpu, Offscreen, wgpu};
use image::RgbaImage;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const SIZE: [u32; 2] = [640, 300];
pub const NIGHT: wgpu::Color = wgpu::Color { r: 0.09, g: 0.1, b: 0.22, a: 1.0 };

/// A name, a score, a health bar and a frame.
pub fn add_hud(ui: &mut Ui, name: &str, health: f32) {
    let edge = UINode::panel().bg(Color::hex(0x58b7ff)).opacity(1.0).size(0.92, 3.0);
    ui.spawn(Element::new("Top", edge.clone().at(Anchor::Top, 0.0, 16.0)));
    ui.spawn(Element::new("Bottom", edge.at(Anchor::Bottom, 0.0, 16.0)));
    ui.spawn(Element::new("Name", UINode::label(name).at(Anchor::TopLeft, 28.0, 28.0)));
    ui.spawn(Element::new("Score", UINode::label("12,400").at(Anchor::TopRight, 28.0, 28.0)));
    ui.spawn(Element::new("Sight", UINode::label("+").font_size(48.0).font_weight(200.0).at(Anchor::Center, 0.0, 0.0)));
    let bar =
        UINode::panel().bg(Color::hex(0x5ddba0)).opacity(1.0).size(200.0, 16.0).at(Anchor::BottomLeft, 28.0, 34.0);
    ui.spawn(Element::new("Health", bar).with(UIProgress::default().value(health)));
}

/// Fills `target` with `fn shade(uv: vec2f) -> vec4f`, which is in `wgsl` and can call `look(uv)` to sample `source`.
pub fn full_screen(
    gpu: &Gpu,
    encoder: &mut wgpu::CommandEncoder,
    wgsl: &str,
    source: &wgpu::TextureView,
    target: &wgpu::TextureView,
) {
    const FRAME: &str = "
        @group(0) @binding(0) var source: texture_2d<f32>;
        @group(0) @binding(1) var trilinear: sampler;
        struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f }
        fn look(uv: vec2f) -> vec4f { return textureSample(source, trilinear, uv) * f32(all(uv == saturate(uv))); }
        @vertex fn vertex(@builtin(vertex_index) index: u32) -> Corner {
            let uv = vec2(f32(index & 1u) * 2.0, f32(index & 2u));
            return Corner(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
        }
        @fragment fn fragment(in: Corner) -> @location(0) vec4f { return shade(in.uv); }";
    let device = &gpu.device;
    let code = wgpu::ShaderSource::Wgsl(format!("{wgsl}{FRAME}").into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source: code });
    let targets = &[Some(target.texture().format().into())];
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets,
        }),
        multiview_mask: None,
        cache: None,
    });
    let (linear, mipmap_filter) = (wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Linear);
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: linear,
        min_filter: linear,
        mipmap_filter,
        ..Default::default()
    });
    let entries = &[
        wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(source) },
        wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
    ];
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries,
    });
    let mut pass = begin(encoder, target, wgpu::LoadOp::Load, None);
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.draw(0..3, 0..1);
}

pub fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    resolve_target: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let color_attachments = &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() })
}

/// A target of four samples to the pixel.
pub fn multisampled(gpu: &Gpu, [width, height]: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 4,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    gpu.device.create_texture(&descriptor).create_view(&Default::default())
}

pub fn picture(target: &Offscreen, encoder: wgpu::CommandEncoder) -> Result<RgbaImage> {
    Ok(RgbaImage::from_raw(SIZE[0], SIZE[1], target.read_straight(encoder)?).ok_or("the target has another size")?)
}
