use std::collections::BTreeMap;

use hudlight_draw_list::{DrawList, Format, Placement};
use wgpu::{BindingResource, Device, Queue, ShaderStages, TextureFormat, TextureViewDimension};

use crate::layers::{Plan, Step};
use crate::lone::LoneTextures;
use crate::mirror::{AtlasTexture, QuadBuffer, Table, Uploader};
use crate::pipeline::{QUADS, UNIFORM, begin_pass, blended, group, group_layout, pipelines, sampled};
use crate::styled::{Pipelines, Styled};
use crate::{FrameStats, RenderError, within};

/// The UI pipeline, and all that it reads.
pub(crate) struct Pass {
    pub device: Device,
    format: TextureFormat,
    queue: Queue,
    limits: wgpu::Limits,
    /// By `is_general` in `ui.wgsl`. Both are made at the start, so that no frame waits for a compiler.
    pipelines: [wgpu::RenderPipeline; 2],
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// `View` in `ui.wgsl`, and its buffer.
    view: ([[f32; 2]; 4], wgpu::Buffer),
    quads: QuadBuffer,
    placements: Table<Placement>,
    masks: AtlasTexture,
    colors: AtlasTexture,
    pub lone: LoneTextures,
    /// Dropped when a texture in it is replaced.
    group: Option<wgpu::BindGroup>,
    styled: Option<Styled>,
    plan: Plan,
    textures: BTreeMap<Option<u16>, wgpu::BindGroup>,
    is_general: bool,
    is_styled: bool,
}

impl Pass {
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let atlas = (ShaderStages::FRAGMENT, sampled(TextureViewDimension::D2Array, true));
        let layout = group_layout(
            device,
            &[
                (ShaderStages::VERTEX, UNIFORM),
                (ShaderStages::VERTEX_FRAGMENT, sampled(TextureViewDimension::D2, false)),
                atlas,
                atlas,
                (ShaderStages::FRAGMENT, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
            ],
        );
        let lone = LoneTextures::new(device);
        let view = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("hudlight view"),
            size: size_of::<[[f32; 2]; 4]>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self {
            device: device.clone(),
            format,
            queue: queue.clone(),
            limits: device.limits(),
            pipelines: pipelines(
                device,
                hudlight_shaders::UI,
                &[Some(&layout), Some(&lone.layout)],
                &[Some(QUADS)],
                blended(format),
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
            placements: Table::new(device, TextureFormat::Rgba32Float, 1),
            masks: AtlasTexture::new(device, Format::Mask, 0),
            colors: AtlasTexture::new(device, Format::Color, 0),
            lone,
            group: None,
            styled: None,
            plan: Plan::default(),
            textures: BTreeMap::new(),
            is_general: false,
            is_styled: false,
        }
    }

    pub fn warm_up(&mut self) {
        self.styled.get_or_insert_with(|| Styled::new(&self.device, self.format, [&self.layout, &self.lone.layout]));
    }

    pub fn prepare(&mut self, list: &DrawList) -> Result<FrameStats, RenderError> {
        // After a failure there is nothing that can safely be drawn.
        self.upload(list).inspect_err(|_| self.plan.clear())
    }

    fn upload(&mut self, list: &DrawList) -> Result<FrameStats, RenderError> {
        let mut stats = FrameStats::default();
        self.plan.clear();
        if list.size.contains(&0) {
            return Ok(stats);
        }
        within("the view's longer side", list.size[0].max(list.size[1]), self.limits.max_texture_dimension_2d)?;

        self.plan.make(list);
        self.is_styled = !list.effects.is_empty();
        if self.is_styled {
            self.warm_up();
        }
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
        if let Some(styled) = &mut self.styled {
            styled.update(list, &self.plan, uploader)?;
        }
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
        self.textures.retain(|key, _| key.is_none());
        for batch in &list.batches {
            self.textures.insert(batch.texture, self.lone.group(batch.texture, &list.textures).clone());
        }
        self.draw_pages();
        Ok(FrameStats { draw_calls: self.plan.draw_calls(), quads: list.quads.len() as u32, ..stats })
    }

    fn draw_pages(&self) {
        let Some(styled) = self.styled.as_ref().filter(|_| !self.plan.pages.is_empty()) else { return };
        let mut pages: Vec<_> = self.plan.pages.iter().zip(&styled.pages).collect();
        pages.sort_by_key(|(page, _)| std::cmp::Reverse(page.depth));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        for (page, (view, _)) in pages {
            let mut pass = begin_pass(&mut encoder, view, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
            self.draw(&mut pass, &page.steps, Some((styled, &styled.on_pages)));
        }
        self.queue.submit([encoder.finish()]);
    }

    pub fn paint(&self, pass: &mut wgpu::RenderPass) {
        if self.plan.steps.is_empty() {
            return;
        }
        // A viewport may reach past its target, so this both clips to the view and spares us the target's size.
        let [width, height] = self.view.0[0];
        pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
        let styled = self.styled.as_ref().filter(|_| self.is_styled);
        self.draw(pass, &self.plan.steps, styled.map(|styled| (styled, &styled.on_target)));
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, steps: &[Step], styled: Option<(&Styled, &Pipelines)>) {
        let ([width, height], mut is_bound) = (self.view.0[0], false);
        for step in steps {
            match (step, styled) {
                (&Step::Enter { shift: [x, y], scissor: [left, top, across, down] }, _) => {
                    pass.set_viewport(x, y, width, height, 0.0, 1.0);
                    pass.set_scissor_rect(left, top, across, down);
                }
                (Step::Quads { quads, texture }, _) => {
                    if !std::mem::replace(&mut is_bound, true) {
                        pass.set_pipeline(
                            styled.map_or(&self.pipelines[usize::from(self.is_general)], |(_, it)| &it.quads),
                        );
                        pass.set_bind_group(0, self.group.as_ref(), &[]);
                        styled.inspect(|(styled, _)| pass.set_bind_group(2, &styled.tables, &[]));
                        pass.set_vertex_buffer(0, self.quads.buffer.slice(..));
                    }
                    pass.set_bind_group(1, self.textures.get(texture), &[]);
                    pass.draw(0..4, quads.clone());
                }
                (&Step::Layer { instance, page }, Some((styled, pipelines))) => {
                    is_bound = false;
                    pass.set_pipeline(&pipelines.layers);
                    pass.set_bind_group(0, &styled.pages[page].1, &[]);
                    pass.set_vertex_buffer(0, styled.instances.1.slice(..));
                    pass.draw(0..4, instance..instance + 1);
                }
                (Step::Layer { .. }, None) => {}
            }
        }
    }
}
