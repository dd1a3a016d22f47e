//! The scene pass for a scene that has a world of its own: sprites, shapes, and screens that stand among them.
//!
//! Nothing in it is lit, so it skips tone mapping and keeps its colours. Multisampling smooths its edges.

use std::sync::OnceLock;

use glam::{Affine3A, Mat4, Vec2, Vec3};
use hudlight_engine::{CameraView, Projection, Rgba, Ui};
use hudlight_render::{Gpu, Renderer, ScenePass};
use wgpu::{
    BindGroup, BindingResource, Buffer, BufferUsages, CompareFunction, RenderPipeline, TextureFormat, TextureView,
};

use super::plumbing::{DEPTH, attachment, begin_pass, bind, buffer, depth_test, rewrite};
use crate::figures::{Figures, TEXTURES_PER_DRAW, Vertex};

const SAMPLES: u32 = 4;

/// One of the times that the figures are drawn.
#[derive(Clone, Copy, PartialEq)]
enum Coat {
    /// The depth of their opaque parts, pushed back a little so that those in one plane never fight.
    Depth,
    Color,
    /// Their colour again, where a screen has covered what is translucent and nearer.
    OverScreens,
}

/// Triangles, with a matrix of their own.
struct Mesh {
    vertices: Buffer,
    indices: Buffer,
    matrix: Buffer,
    group: BindGroup,
}

impl Mesh {
    fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(0, &self.group, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}

/// What drawing the figures took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageStats {
    /// For all of them.
    pub draw_calls: usize,
    /// Whether their mesh was made and uploaded again.
    pub is_rebuilt: bool,
}

/// Draws the world of a [`Ui`], as the player does under it.
pub struct Stage {
    gpu: Gpu,
    format: TextureFormat,
    layout: wgpu::PipelineLayout,
    /// By [`Coat`]. Most scenes need only one.
    pipelines: [OnceLock<RenderPipeline>; 3],
    images_layout: wgpu::BindGroupLayout,
    figures: Figures,
    mesh: Mesh,
    /// One for each of the figures' draws.
    images: Vec<BindGroup>,
    /// What lies outside the design box.
    margins: Mesh,
    /// Colour and depth.
    targets: Option<[TextureView; 2]>,
}

impl Stage {
    /// For targets of `format`.
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let device = &gpu.device;
        let layouts = layouts(device);
        let layout =
            wgpu::PipelineLayoutDescriptor { bind_group_layouts: &layouts.each_ref().map(Some), ..Default::default() };
        let layout = device.create_pipeline_layout(&layout);
        let linear = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let [mesh, margins] = [(); 2].map(|()| {
            let [vertices, indices, matrix] = [BufferUsages::VERTEX, BufferUsages::INDEX, BufferUsages::UNIFORM]
                .map(|usage| buffer(device, &[0.0_f32; 20], usage));
            let group = bind(device, &layouts[0], [matrix.as_entire_binding(), BindingResource::Sampler(&sampler)]);
            Mesh { vertices, indices, matrix, group }
        });
        let [_, images_layout] = layouts;
        let stage = Self {
            gpu: gpu.clone(),
            format,
            layout,
            pipelines: Default::default(),
            images_layout,
            figures: Figures::new(gpu),
            mesh,
            images: Vec::new(),
            margins,
            targets: None,
        };
        stage.pipeline(Coat::Color);
        stage
    }

    /// Fills `target` with the world over `background`. `screens` has been prepared, and has some in the world if it is given.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &TextureView,
        ui: &mut Ui,
        background: wgpu::Color,
        screens: Option<&Renderer>,
    ) -> StageStats {
        let camera = ui.camera_view();
        let is_rebuilt = self.update_figures(ui, &camera);
        let snaps = ui.camera().is_some_and(|(_, it)| it.pixel_perfect && it.projection == Projection::Orthographic);
        let [width, height] = ui.view().pixels().map(|side| side as f32 * f32::from(snaps));
        let [x, y, z, w] = camera.view_projection.to_cols_array_2d();
        rewrite(&self.gpu, &mut self.mesh.matrix, &[x, y, z, w, [width, height, 0.0, 0.0]]);
        let has_margins = self.update_margins(ui, camera.view_projection).is_some();
        let size = target.texture().size();
        self.targets.take_if(|[color, _]| color.texture().size() != size);
        let make = || [self.format, DEPTH].map(|format| attachment(&self.gpu.device, size, format, SAMPLES));
        let [color, depth] = self.targets.get_or_insert_with(make).clone();

        let mut pass = begin_pass(encoder, &color, wgpu::LoadOp::Clear(background), Some(&depth), Some(target));
        if has_margins {
            pass.set_pipeline(self.pipeline(Coat::Color));
            self.margins.bind(&mut pass);
            pass.set_bind_group(1, self.images.first(), &[]);
            pass.draw_indexed(0..24, 0, 0..1);
        }
        let mut draw_calls = 0;
        if self.figures.has_tilted || screens.is_some() {
            draw_calls += self.draw_figures(&mut pass, Coat::Depth);
        }
        draw_calls += self.draw_figures(&mut pass, Coat::Color);
        if let Some(screens) = screens {
            let stencil = stencil(CompareFunction::Always, wgpu::StencilOperation::Replace);
            let depth = Some(wgpu::DepthStencilState { stencil, ..depth_test(CompareFunction::LessEqual, true) });
            pass.set_stencil_reference(1);
            screens.paint_surfaces(&mut pass, &ScenePass { format: self.format, depth, samples: SAMPLES });
            draw_calls += self.draw_figures(&mut pass, Coat::OverScreens);
        }
        StageStats { draw_calls, is_rebuilt }
    }

    fn pipeline(&self, coat: Coat) -> &RenderPipeline {
        self.pipelines[coat as usize].get_or_init(|| pipeline(&self.gpu.device, &self.layout, self.format, coat))
    }

    /// Follows changes to the figures, and returns whether there were any. With none left, it lets go of their images.
    pub(super) fn update_figures(&mut self, ui: &mut Ui, camera: &CameraView) -> bool {
        let Self { gpu, figures, mesh, .. } = self;
        if !figures.update(ui, camera) {
            return false;
        }
        let bytes = size_of_val(&figures.vertices[..]).max(size_of_val(&figures.indices[..]));
        if bytes as u64 > gpu.device.limits().max_buffer_size {
            let message = format!(
                "the sprites and shapes come to {} vertices, which is too many for this device",
                figures.vertices.len()
            );
            ui.report(ui.problem(hudlight_engine::Severity::Error, None, message));
            figures.draws.iter_mut().for_each(|draw| draw.indices = 0..0);
        } else {
            rewrite(gpu, &mut mesh.vertices, &figures.vertices);
            rewrite(gpu, &mut mesh.indices, &figures.indices);
        }
        let textures = figures.draws.iter().map(|draw| figures.textures(draw).map(BindingResource::TextureView));
        self.images = textures.map(|textures| bind(&gpu.device, &self.images_layout, textures)).collect();
        true
    }

    /// Returns how many draw calls that took.
    fn draw_figures(&self, pass: &mut wgpu::RenderPass, coat: Coat) -> usize {
        if self.figures.indices.is_empty() {
            return 0;
        }
        pass.set_pipeline(self.pipeline(coat));
        self.mesh.bind(pass);
        for (draw, images) in self.figures.draws.iter().zip(&self.images) {
            pass.set_bind_group(1, images, &[]);
            pass.draw_indexed(draw.indices.clone(), 0, 0..1);
        }
        self.images.len()
    }

    /// `None` if the scene has no colour for them.
    fn update_margins(&mut self, ui: &mut Ui, view_projection: Mat4) -> Option<()> {
        let Rgba { color, alpha } = ui.canvas()?.letterbox_color()?;
        let camera = ui.camera().map(|(entity, camera)| (entity, camera.projection));
        let design = ui.framing().fit.filter(|_| camera.is_none_or(|(_, it)| it == Projection::Orthographic))?.size;
        let (_, rotation, eye) =
            camera.and_then(|(entity, _)| ui.world_matrix(entity)).unwrap_or_default().to_scale_rotation_translation();
        let design_box = Affine3A::from_scale_rotation_translation(design.extend(2.0) / 2.0, rotation, eye);

        let corners = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
        let ring = corners
            .map(|corner| [1.0, 100.0].map(|reach| Vertex::plain(Vec3::from((corner * reach, 0.0)), color, alpha)));
        let indices = [0_u32, 2, 4, 6].map(|first| [0, 1, 2, 2, 1, 3].map(|index| (first + index) % 8));
        rewrite(&self.gpu, &mut self.margins.vertices, &ring);
        rewrite(&self.gpu, &mut self.margins.indices, &indices);
        rewrite(&self.gpu, &mut self.margins.matrix, &(view_projection * Mat4::from(design_box)).to_cols_array());
        Some(())
    }
}

fn layouts(device: &wgpu::Device) -> [wgpu::BindGroupLayout; 2] {
    let uniform = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let image = wgpu::BindingType::Texture {
        sample_type: Default::default(),
        view_dimension: Default::default(),
        multisampled: false,
    };
    [&[uniform, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)][..], &[image; TEXTURES_PER_DRAW]].map(
        |types| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty,
                count: None,
            };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        },
    )
}

fn stencil(compare: CompareFunction, pass_op: wgpu::StencilOperation) -> wgpu::StencilState {
    let face = wgpu::StencilFaceState { compare, pass_op, ..wgpu::StencilFaceState::IGNORE };
    wgpu::StencilState { front: face, back: face, read_mask: 1, write_mask: 1 }
}

fn pipeline(device: &wgpu::Device, layout: &wgpu::PipelineLayout, format: TextureFormat, coat: Coat) -> RenderPipeline {
    let module = &super::plumbing::module(device, hudlight_shaders::FIGURES);
    let constants = &[("target_is_srgb", format.is_srgb().into()), ("is_depth_only", (coat == Coat::Depth).into())];
    let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
    let buffers = &[Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Unorm16x4, 3 => Unorm8x4, 4 => Uint32],
    })];
    let write_mask = if coat == Coat::Depth { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
    let targets = &[Some(wgpu::ColorTargetState {
        format,
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        write_mask,
    })];
    let mut depth = depth_test(CompareFunction::LessEqual, coat == Coat::Depth);
    if coat != Coat::Color {
        depth.bias = wgpu::DepthBiasState { constant: 8, slope_scale: 0.25, clamp: 0.0 };
    }
    if coat == Coat::OverScreens {
        depth.stencil = stencil(CompareFunction::Equal, wgpu::StencilOperation::Keep);
    }
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("figures"),
        layout: Some(layout),
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: options(), buffers },
        primitive: Default::default(),
        depth_stencil: Some(depth),
        multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
        fragment: Some(wgpu::FragmentState { module, entry_point: None, compilation_options: options(), targets }),
        multiview_mask: None,
        cache: None,
    })
}
