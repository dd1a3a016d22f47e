use std::ops::Range;

use hudlight_draw_list::{DrawList, Format, HostTexture};
use wgpu::{BindingResource, Device, Queue, ShaderStages, TextureFormat, TextureView, TextureViewDimension};

use crate::composite::Compositor;
use crate::lone::{Alpha, LoneTextures, is_linear};
use crate::mirror::{AtlasTexture, PlacementTable, QuadBuffer, Uploader};
use crate::pipeline::{QUADS, UNIFORM, begin_pass, group, group_layout, pipelines, sampled};
use crate::{RenderError, within};

/// What one frame asked of the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Draw calls.
    pub draw_calls: u32,
    /// Instances drawn, slack included.
    pub quads: u32,
    /// Writes to buffers and textures.
    pub uploads: u32,
    /// The size of those together.
    pub uploaded_bytes: u64,
}

/// Draws one [`DrawList`] to targets of one format.
///
/// It holds nothing that the list cannot rebuild. After a lost device, make a new one and carry on. Uploads go through
/// the queue, so submit each frame's commands before preparing the next.
pub struct Renderer {
    format: TextureFormat,
    /// Present if the format blends in linear light.
    compositor: Option<Compositor>,
    pass: Pass,
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Renderer").field("format", &self.format).finish_non_exhaustive()
    }
}

impl Renderer {
    /// A renderer for target views of `format`.
    ///
    /// A non-sRGB format is quickest: the UI is one pass, and the target needs only `RENDER_ATTACHMENT`. An sRGB or float
    /// one gets the same colours through a layer and a copy, and needs `COPY_SRC` too.
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let compositor = is_linear(format).then(|| Compositor::new(device, format));
        let pass = Pass::new(device, queue, if compositor.is_some() { Compositor::LAYER_FORMAT } else { format });
        Self { format, compositor, pass }
    }

    /// Draws `list` over what `target` holds, from its top left corner. The two need not be the same size.
    pub fn render(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &TextureView,
        list: &DrawList,
    ) -> Result<FrameStats, RenderError> {
        if let samples @ 2.. = target.texture().sample_count() {
            return Err(RenderError::Multisampled(samples));
        }
        let mut stats = self.prepare(list)?;
        match &mut self.compositor {
            _ if stats.draw_calls == 0 => {}
            None => self.pass.paint(&mut begin_pass(encoder, target, wgpu::LoadOp::Load)),
            Some(compositor) => {
                compositor.draw(&self.pass.device, encoder, target, self.format, |pass| self.pass.paint(pass))?;
                stats.draw_calls += 1;
            }
        }
        Ok(stats)
    }

    /// The first half of [`render`](Self::render): uploads what changed in `list`.
    pub fn prepare(&mut self, list: &DrawList) -> Result<FrameStats, RenderError> {
        self.pass.prepare(list)
    }

    /// The second half: draws into a pass of the host's, which saves a phone from loading the target again.
    ///
    /// The pass must have one non-sRGB colour attachment, and no depth. Its viewport is left set to the UI's view.
    pub fn paint(&self, pass: &mut wgpu::RenderPass) -> Result<(), RenderError> {
        if self.compositor.is_some() {
            return Err(RenderError::NeedsOwnPass(self.format));
        }
        self.pass.paint(pass);
        Ok(())
    }

    /// Lets the UI sample one of the host's textures, live. Give the handle to `Ui::set_host_texture`.
    ///
    /// `view` must be 2D, in its texture's own format. sRGB and float formats are taken to hold linear light.
    pub fn register_texture(&mut self, view: &TextureView, alpha: Alpha) -> Result<HostTexture, RenderError> {
        self.pass.lone.register(&self.pass.device, view, alpha)
    }

    /// Lets go of a host's texture. Elements that still show it draw nothing.
    pub fn unregister_texture(&mut self, texture: HostTexture) {
        self.pass.lone.unregister(texture);
    }
}

/// The UI pipeline, and all that it reads.
struct Pass {
    device: Device,
    queue: Queue,
    limits: wgpu::Limits,
    /// By `is_general` in `ui.wgsl`. Both are made at the start, so that no frame waits for a compiler.
    pipelines: [wgpu::RenderPipeline; 2],
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// `View` in `ui.wgsl`, and its buffer.
    view: ([[f32; 2]; 4], wgpu::Buffer),
    quads: QuadBuffer,
    placements: PlacementTable,
    masks: AtlasTexture,
    colors: AtlasTexture,
    lone: LoneTextures,
    /// Dropped when a texture in it is replaced.
    group: Option<wgpu::BindGroup>,
    draws: Vec<(Range<u32>, wgpu::BindGroup)>,
    is_general: bool,
}

impl Pass {
    fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let atlas = (ShaderStages::FRAGMENT, sampled(TextureViewDimension::D2Array, true));
        let layout = group_layout(
            device,
            &[
                (ShaderStages::VERTEX, UNIFORM),
                (ShaderStages::VERTEX, sampled(TextureViewDimension::D2, false)),
                atlas,
                atlas,
                (ShaderStages::FRAGMENT, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
            ],
        );
        let lone = LoneTextures::new(device);
        let target =
            wgpu::ColorTargetState { blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..format.into() };
        let view = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("hudlight view"),
            size: size_of::<[[f32; 2]; 4]>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self {
            device: device.clone(),
            queue: queue.clone(),
            limits: device.limits(),
            pipelines: pipelines(
                device,
                hudlight_shaders::UI,
                &[Some(&layout), Some(&lone.layout)],
                &[Some(QUADS)],
                target,
                [&[("is_general", 0.0)], &[]],
            ),
            layout,
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            view: (Default::default(), view),
            quads: QuadBuffer::new(device, 4096),
            placements: PlacementTable::new(device, 1),
            masks: AtlasTexture::new(device, Format::Mask, 0),
            colors: AtlasTexture::new(device, Format::Color, 0),
            lone,
            group: None,
            draws: Vec::new(),
            is_general: false,
        }
    }

    fn prepare(&mut self, list: &DrawList) -> Result<FrameStats, RenderError> {
        let mut stats = FrameStats::default();
        self.draws.clear();
        if list.size.contains(&0) {
            return Ok(stats);
        }
        within("the view's longer side", list.size[0].max(list.size[1]), self.limits.max_texture_dimension_2d)?;

        let uploader =
            &mut Uploader { device: &self.device, queue: &self.queue, limits: &self.limits, stats: &mut stats };
        self.quads.update(&list.quads, uploader)?;
        if self.placements.update(&list.placements, uploader)?
            | self.masks.update(&list.masks, uploader)
            | self.colors.update(&list.colors, uploader)
        {
            self.group = None;
        }
        self.lone.update(&list.textures, uploader);
        let view = [list.size.map(|side| side as f32), [0.0; 2], self.masks.page_size(), self.colors.page_size()];
        if std::mem::replace(&mut self.view.0, view) != view {
            uploader.write_buffer(&self.view.1, 0, bytemuck::cast_slice(&view));
        }
        self.group.get_or_insert_with(|| {
            let [placements, masks, colors] =
                [&self.placements.view, &self.masks.view, &self.colors.view].map(BindingResource::TextureView);
            group(
                &self.device,
                &self.layout,
                [self.view.1.as_entire_binding(), placements, masks, colors, BindingResource::Sampler(&self.sampler)],
            )
        });

        self.is_general = list.costly_boxes > 0 || list.batches.iter().any(|batch| batch.texture.is_some());
        self.draws.extend(
            list.batches
                .iter()
                .map(|batch| (batch.quads.clone(), self.lone.group(batch.texture, &list.textures).clone())),
        );
        Ok(FrameStats { draw_calls: self.draws.len() as u32, quads: list.quads.len() as u32, ..stats })
    }

    fn paint(&self, pass: &mut wgpu::RenderPass) {
        if self.draws.is_empty() {
            return;
        }
        // A viewport may reach past its target, so this both clips to the view and spares us the target's size.
        let [width, height] = self.view.0[0];
        pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
        pass.set_pipeline(&self.pipelines[usize::from(self.is_general)]);
        pass.set_bind_group(0, self.group.as_ref(), &[]);
        pass.set_vertex_buffer(0, self.quads.buffer.slice(..));
        for (quads, texture) in &self.draws {
            pass.set_bind_group(1, texture, &[]);
            pass.draw(0..4, quads.clone());
        }
    }
}
