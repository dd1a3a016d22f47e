//! The render pass that draws the world: sprites, shapes, and screens that stand among them.
//!
//! Nothing in it is lit, so it skips tone mapping and keeps its colours. Multisampling smooths its edges.

use std::sync::OnceLock;

use glam::{Affine3A, Mat4, Vec2, Vec3};
use hudlight_engine::{CameraView, Projection, Rgba, Ui};
use wgpu::{
    BindGroup, BindingResource, Buffer, BufferUsages, CompareFunction, Device, Queue, RenderPipeline, TextureFormat,
    TextureView,
};

use super::mesh::{TEXTURES_PER_DRAW, Vertex, WorldMesh};
use crate::descriptors::{SAMPLER, UNIFORM, buffer, group_layout, sampled};
use crate::util::{DEPTH_FORMAT, attachment, begin_depth_pass, bind_group, buffer_with, depth_test, shader_module};
use crate::{Renderer, ScenePass};

const SAMPLES: u32 = 4;

/// One of the times that the figures are drawn.
#[derive(Clone, Copy, PartialEq)]
enum Subpass {
    /// The depth of the opaque parts, pushed back a little so that those in one plane never fight.
    Depth,
    Color,
    /// The colour again, where a screen has covered what is translucent and nearer.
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

/// What drawing the world took in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldStats {
    /// The draw calls for all the sprites and shapes.
    pub draw_calls: usize,
    /// Whether the mesh of the sprites and shapes was built and uploaded again.
    pub is_rebuilt: bool,
}

/// The pipelines, buffers and attachments that draw one UI's world.
pub struct WorldPass {
    device: Device,
    queue: Queue,
    format: TextureFormat,
    layout: wgpu::PipelineLayout,
    /// One pipeline for each [`Subpass`]. Most scenes need only one.
    pipelines: [OnceLock<RenderPipeline>; 3],
    images_layout: wgpu::BindGroupLayout,
    figures: WorldMesh,
    mesh: Mesh,
    /// The textures of each of the figures' draws, and the group that binds them.
    images: Vec<([TextureView; TEXTURES_PER_DRAW], BindGroup)>,
    /// The bars outside the design box.
    letterbox: Mesh,
    /// The multisampled colour and depth attachments.
    targets: Option<[TextureView; 2]>,
}

impl WorldPass {
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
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
        let [mesh, letterbox] = [(); 2].map(|()| {
            let [vertices, indices, matrix] = [BufferUsages::VERTEX, BufferUsages::INDEX, BufferUsages::UNIFORM]
                .map(|usage| buffer_with(device, &[0.0_f32; 20], usage));
            let group =
                bind_group(device, &layouts[0], [matrix.as_entire_binding(), BindingResource::Sampler(&sampler)]);
            Mesh { vertices, indices, matrix, group }
        });
        let [_, images_layout] = layouts;
        let pass = Self {
            device: device.clone(),
            queue: queue.clone(),
            format,
            layout,
            pipelines: Default::default(),
            images_layout,
            figures: WorldMesh::new(device, queue),
            mesh,
            images: Vec::new(),
            letterbox,
            targets: None,
        };
        pass.pipeline(Subpass::Color);
        pass
    }

    /// Fills `target` with the world over `background`. `screens` has been prepared, and has some in the world if it is given.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &TextureView,
        ui: &mut Ui,
        background: wgpu::Color,
        screens: Option<&Renderer>,
    ) -> WorldStats {
        let camera = ui.camera_view();
        let is_rebuilt = self.update_figures(ui, &camera);
        let snaps = ui.camera().is_some_and(|(_, it)| it.pixel_perfect && it.projection == Projection::Orthographic);
        let [width, height] = ui.view().pixels().map(|side| side as f32 * f32::from(snaps));
        let [x, y, z, w] = camera.view_projection.to_cols_array_2d();
        rewrite(&self.device, &self.queue, &mut self.mesh.matrix, &[x, y, z, w, [width, height, 0.0, 0.0]]);
        let has_letterbox = self.update_letterbox(ui, camera.view_projection).is_some();
        let size = target.texture().size();
        self.targets.take_if(|[color, _]| color.texture().size() != size);
        let make = || [self.format, DEPTH_FORMAT].map(|format| attachment(&self.device, size, format, SAMPLES));
        let [color, depth] = self.targets.get_or_insert_with(make).clone();

        let mut pass = begin_depth_pass(encoder, &color, background, &depth, Some(target));
        if has_letterbox {
            pass.set_pipeline(self.pipeline(Subpass::Color));
            self.letterbox.bind(&mut pass);
            pass.set_bind_group(1, self.images.first().map(|(_, group)| group), &[]);
            pass.draw_indexed(0..24, 0, 0..1);
        }
        let mut draw_calls = 0;
        if self.figures.has_tilted || screens.is_some() {
            draw_calls += self.draw_figures(&mut pass, Subpass::Depth);
        }
        draw_calls += self.draw_figures(&mut pass, Subpass::Color);
        if let Some(screens) = screens {
            let stencil = stencil(CompareFunction::Always, wgpu::StencilOperation::Replace);
            let depth = Some(wgpu::DepthStencilState { stencil, ..depth_test(CompareFunction::LessEqual, true) });
            pass.set_stencil_reference(1);
            screens.paint_surfaces(&mut pass, &ScenePass { format: self.format, depth, samples: SAMPLES });
            draw_calls += self.draw_figures(&mut pass, Subpass::OverScreens);
        }
        WorldStats { draw_calls, is_rebuilt }
    }

    /// Drops the mesh and the textures, which belong to one `Ui`.
    pub fn reset(&mut self) {
        // Every mesh that has been built has at least one draw.
        if !self.images.is_empty() {
            self.figures = WorldMesh::new(&self.device, &self.queue);
            self.images.clear();
        }
    }

    fn pipeline(&self, subpass: Subpass) -> &RenderPipeline {
        self.pipelines[subpass as usize].get_or_init(|| pipeline(&self.device, &self.layout, self.format, subpass))
    }

    /// Follows changes to the figures, and returns whether there were any. With no figures left, their textures are released.
    pub(super) fn update_figures(&mut self, ui: &mut Ui, camera: &CameraView) -> bool {
        let Self { device, queue, figures, mesh, .. } = self;
        if !figures.update(ui, camera) {
            return false;
        }
        let bytes = size_of_val(&figures.vertices[..]).max(size_of_val(&figures.indices[..]));
        if bytes as u64 > device.limits().max_buffer_size {
            let message = format!(
                "the sprites and shapes come to {} vertices, which is too many for this device",
                figures.vertices.len()
            );
            ui.report(ui.problem(hudlight_engine::Severity::Error, None, message));
            for draw in &mut figures.draws {
                draw.indices = 0..0;
            }
        } else {
            rewrite(device, queue, &mut mesh.vertices, &figures.vertices);
            rewrite(device, queue, &mut mesh.indices, &figures.indices);
        }
        // Groups are kept, since making them in each frame fragments Mali's descriptor pools until wgpu 30 panics (wgpu#10263).
        let old = std::mem::take(&mut self.images);
        for (index, draw) in figures.draws.iter().enumerate() {
            let textures = figures.textures(draw);
            let kept = old.get(index).filter(|(bound, _)| bound.each_ref() == textures).cloned();
            self.images.push(kept.unwrap_or_else(|| {
                let group = bind_group(device, &self.images_layout, textures.map(BindingResource::TextureView));
                (textures.map(TextureView::clone), group)
            }));
        }
        true
    }

    /// Draws every figure once, and returns the number of draw calls.
    fn draw_figures(&self, pass: &mut wgpu::RenderPass, subpass: Subpass) -> usize {
        if self.figures.indices.is_empty() {
            return 0;
        }
        pass.set_pipeline(self.pipeline(subpass));
        self.mesh.bind(pass);
        for (draw, (_, images)) in self.figures.draws.iter().zip(&self.images) {
            pass.set_bind_group(1, images, &[]);
            pass.draw_indexed(draw.indices.clone(), 0, 0..1);
        }
        self.images.len()
    }

    /// Uploads the letterbox bars. Returns `None` if the scene has none.
    fn update_letterbox(&mut self, ui: &mut Ui, view_projection: Mat4) -> Option<()> {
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
        rewrite(&self.device, &self.queue, &mut self.letterbox.vertices, &ring);
        rewrite(&self.device, &self.queue, &mut self.letterbox.indices, &indices);
        rewrite(
            &self.device,
            &self.queue,
            &mut self.letterbox.matrix,
            &(view_projection * Mat4::from(design_box)).to_cols_array(),
        );
        Some(())
    }
}

/// The layouts of a mesh's own bind group, and of a draw's textures.
fn layouts(device: &Device) -> [wgpu::BindGroupLayout; 2] {
    let stages = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let texture = (stages, sampled(wgpu::TextureViewDimension::D2, true));
    [group_layout(device, &[(stages, UNIFORM), (stages, SAMPLER)]), group_layout(device, &[texture; TEXTURES_PER_DRAW])]
}

/// Writes `contents` to the start of `target`, which is first replaced if it is too small.
fn rewrite(device: &Device, queue: &Queue, target: &mut Buffer, contents: &[impl bytemuck::Pod]) {
    let size = size_of_val(contents) as u64;
    if size > target.size() {
        let roomy = (size + size / 4).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT);
        *target = buffer(device, roomy.min(device.limits().max_buffer_size), target.usage());
    }
    queue.write_buffer(target, 0, bytemuck::cast_slice(contents));
}

fn stencil(compare: CompareFunction, pass_op: wgpu::StencilOperation) -> wgpu::StencilState {
    let face = wgpu::StencilFaceState { compare, pass_op, ..wgpu::StencilFaceState::IGNORE };
    wgpu::StencilState { front: face, back: face, read_mask: 1, write_mask: 1 }
}

fn pipeline(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    format: TextureFormat,
    subpass: Subpass,
) -> RenderPipeline {
    let module = &shader_module(device, hudlight_shaders::WORLD);
    let constants =
        &[("target_is_srgb", format.is_srgb().into()), ("is_depth_only", (subpass == Subpass::Depth).into())];
    let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
    let buffers = &[Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Unorm16x4, 3 => Unorm8x4, 4 => Uint32],
    })];
    let write_mask = if subpass == Subpass::Depth { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
    let targets = &[Some(wgpu::ColorTargetState {
        format,
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        write_mask,
    })];
    let mut depth = depth_test(CompareFunction::LessEqual, subpass == Subpass::Depth);
    if subpass != Subpass::Color {
        depth.bias = wgpu::DepthBiasState { constant: 8, slope_scale: 0.25, clamp: 0.0 };
    }
    if subpass == Subpass::OverScreens {
        depth.stencil = stencil(CompareFunction::Equal, wgpu::StencilOperation::Keep);
    }
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("hudlight world"),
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
