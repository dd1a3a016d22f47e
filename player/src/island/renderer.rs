//! The passes for the lit island: its scene, tone mapping and FXAA.

use bytemuck::{Pod, Zeroable};
use hudlight_render::util::{
    DEPTH_FORMAT, attachment, begin_depth_pass, begin_pass, bind_group, buffer_with, depth_test, shader_module,
};
use hudlight_render::{Gpu, Renderer, ScenePass};
use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages, Device, RenderPipeline, TextureFormat, TextureView};

const HDR: TextureFormat = TextureFormat::Rgba16Float;
const TONE_MAPPED: TextureFormat = TextureFormat::Rgba8Unorm;

/// See `island.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub color: [f32; 4],
}

/// See `island.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Camera {
    pub view_projection: [f32; 16],
    pub beacon: [f32; 4],
    pub screen: [f32; 4],
}

/// Lists of triangles.
#[derive(Default)]
pub struct Geometry {
    pub solids: Vec<Vertex>,
    pub halos: Vec<Vertex>,
}

pub struct IslandRenderer {
    /// The sky, solids and halos, each with its own binding of the camera.
    scene: [(RenderPipeline, BindGroup); 3],
    tone_map: RenderPipeline,
    fxaa: RenderPipeline,
    camera: Buffer,
    land: Buffer,
    targets: Option<Targets>,
}

struct Targets {
    hdr: TextureView,
    depth: TextureView,
    tone_mapped: TextureView,
    tone_map_inputs: BindGroup,
    fxaa_inputs: BindGroup,
}

impl IslandRenderer {
    pub fn new(Gpu { device, .. }: &Gpu, format: TextureFormat, exposure: f32, land: &Geometry) -> Self {
        let [scene, post] = [hudlight_shaders::ISLAND, hudlight_shaders::POST].map(|wgsl| shader_module(device, wgsl));
        let constants = &[("exposure", exposure.into()), ("target_is_srgb", u8::from(format.is_srgb()).into())];
        let meshes = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4],
        })];
        let pipeline = |fragment: &str, format: TextureFormat| {
            let (in_scene, is_mesh) = (format == HDR, matches!(fragment, "solid" | "halo"));
            let module = if in_scene { &scene } else { &post };
            let options = || wgpu::PipelineCompilationOptions {
                constants: if in_scene { &[] } else { constants },
                ..Default::default()
            };
            let blend = (fragment == "halo").then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(if is_mesh { "vertex" } else { "fullscreen" }),
                    compilation_options: options(),
                    buffers: if is_mesh { &meshes } else { &[] },
                },
                primitive: Default::default(),
                depth_stencil: in_scene.then(|| depth_test(wgpu::CompareFunction::Less, fragment == "solid")),
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: options(),
                    targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let camera = buffer_with(device, &[Camera::zeroed()], BufferUsages::UNIFORM);
        Self {
            scene: ["sky", "solid", "halo"].map(|fragment| {
                let pipeline = pipeline(fragment, HDR);
                let inputs = bind_group(device, &pipeline.get_bind_group_layout(0), [camera.as_entire_binding()]);
                (pipeline, inputs)
            }),
            tone_map: pipeline("tone_map", TONE_MAPPED),
            fxaa: pipeline("fxaa", format),
            land: buffer_with(device, &land.solids, BufferUsages::VERTEX),
            camera,
            targets: None,
        }
    }

    /// Fills `target` with the land, what is `moving` over it, and the `screens` that stand there.
    pub fn draw(
        &mut self,
        Gpu { device, queue, .. }: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &TextureView,
        camera: &Camera,
        moving: &Geometry,
        screens: &Renderer,
    ) {
        let size = target.texture().size();
        self.targets.take_if(|targets| targets.hdr.texture().size() != size);
        let targets = self.targets.get_or_insert_with(|| Targets::new(device, size, &self.tone_map, &self.fxaa));
        queue.write_buffer(&self.camera, 0, bytemuck::bytes_of(camera));
        let [solids, halos] =
            [&moving.solids, &moving.halos].map(|vertices| buffer_with(device, vertices, BufferUsages::VERTEX));

        let mut pass = begin_depth_pass(encoder, &targets.hdr, wgpu::Color::BLACK, &targets.depth, None);
        let [sky, solid, halo] = &self.scene;
        let draw =
            |pass: &mut wgpu::RenderPass, (pipeline, inputs): &(RenderPipeline, BindGroup), mesh: Option<&Buffer>| {
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, inputs, &[]);
                if let Some(mesh) = mesh {
                    pass.set_vertex_buffer(0, mesh.slice(..));
                }
                pass.draw(0..mesh.map_or(3, |mesh| mesh.size() as u32 / size_of::<Vertex>() as u32), 0..1);
            };
        draw(&mut pass, sky, None);
        draw(&mut pass, solid, Some(&self.land));
        draw(&mut pass, solid, Some(&solids));
        let depth = Some(depth_test(wgpu::CompareFunction::Less, true));
        screens.paint_surfaces(&mut pass, &ScenePass { format: HDR, depth, samples: 1 });
        draw(&mut pass, halo, Some(&halos));
        drop(pass);

        for (pipeline, inputs, output) in [
            (&self.tone_map, &targets.tone_map_inputs, &targets.tone_mapped),
            (&self.fxaa, &targets.fxaa_inputs, target),
        ] {
            let mut pass = begin_pass(encoder, output, wgpu::LoadOp::Clear(wgpu::Color::BLACK));
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, inputs, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

impl Targets {
    fn new(device: &Device, size: wgpu::Extent3d, tone_map: &RenderPipeline, fxaa: &RenderPipeline) -> Self {
        let [hdr, depth, tone_mapped] =
            [HDR, DEPTH_FORMAT, TONE_MAPPED].map(|format| attachment(device, size, format, 1));
        let linear = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        Self {
            tone_map_inputs: bind_group(
                device,
                &tone_map.get_bind_group_layout(0),
                [BindingResource::TextureView(&hdr)],
            ),
            fxaa_inputs: bind_group(
                device,
                &fxaa.get_bind_group_layout(0),
                [BindingResource::TextureView(&tone_mapped), BindingResource::Sampler(&sampler)],
            ),
            hdr,
            depth,
            tone_mapped,
        }
    }
}
