//! One picture that a list is drawn to: the view, or a surface.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use hudlight_draw_list::DrawList;
use wgpu::{BindGroup, BindingResource, CommandEncoder, RenderPass, TextureFormat, TextureView};

use crate::backdrop_blur::{Blur, BlurTextures};
use crate::descriptors::{CLEAR, size_of_view};
use crate::fill::{Draw, Picture, Route, Stretches};
use crate::gpu_buffers::{Instances, Uniform, Uploader};
use crate::gpu_draw_list::GpuDrawList;
use crate::pipelines::PipelineKind;
use crate::plan::{Plan, Step};
use crate::shared::{Shared, lock};
use crate::util::{begin_pass, bind_group};
use crate::{FrameStats, RenderError, check_limit};

/// The most memory that the layers of one picture may take together.
const MAX_LAYER_BYTES: u64 = 1 << 30;

pub(crate) struct Canvas {
    pub plan: Plan,
    stretches: Stretches,
    /// [`Stretches::copies`].
    copies: Instances,
    /// `View` in `quad.wgsl`.
    view: Uniform<8>,
    /// The view's bind group, and the textures that it binds.
    group: Option<([TextureView; 3], BindGroup)>,
    pages: Vec<(TextureView, BindGroup)>,
    /// For each depth of the layers that are drawn in place, the copies of what is under them.
    saved: Vec<(TextureView, BindGroup)>,
    /// The last layer that those were copied from, and the group of `layer.wgsl` that reads it.
    source: Mutex<Option<(TextureView, BindGroup)>>,
    /// Where [`paint`](Self::paint) finishes a picture that has such layers.
    finished: OnceLock<(TextureView, BindGroup)>,
    instances: Instances,
    blur_textures: BlurTextures,
}

impl Canvas {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            plan: Plan::default(),
            stretches: Stretches::default(),
            copies: Instances::default(),
            view: Uniform::new(device),
            group: None,
            pages: Vec::new(),
            saved: Vec::new(),
            source: Mutex::default(),
            finished: OnceLock::new(),
            instances: Instances::default(),
            blur_textures: BlurTextures::default(),
        }
    }

    /// Gets ready to draw `quads` to a picture of `size`.
    pub fn update(
        &mut self,
        gpu_list: &GpuDrawList,
        (list, quads): (&DrawList, Range<u32>),
        size: [u32; 2],
        uploader: &mut Uploader,
    ) -> Result<(), RenderError> {
        let shared = &*gpu_list.shared;
        check_limit("the view's longer side", size[0].max(size[1]), shared.limits.max_texture_dimension_2d)?;
        self.plan.make(list, quads.clone(), size);
        self.instances.update(&self.plan.instances, uploader);
        let picture = Picture { list, quads, size, opaque_textures: &gpu_list.opaque };
        if self.stretches.update(&picture, uploader.stats.uploaded_bytes) {
            self.copies.update(&self.stretches.copies, uploader);
        }
        self.blur_textures.update(shared, self.plan.blurs(), size);
        self.update_pages(gpu_list)?;

        let textures = gpu_list.textures();
        let [view, masks, colors] =
            [size, size_of_view(textures[1]), size_of_view(textures[2])].map(|it| it.map(|side| side as f32));
        self.view.update(bytemuck::cast([view, [list.time, 0.0], masks, colors]), uploader);
        self.group.take_if(|(bound, _)| bound.each_ref() != textures);
        self.group.get_or_insert_with(|| {
            let [placements, masks, colors] = textures.map(BindingResource::TextureView);
            let resources =
                [self.view.binding(), placements, masks, colors, BindingResource::Sampler(&shared.bilinear)];
            (textures.map(TextureView::clone), bind_group(&shared.device, &shared.layouts.view, resources))
        });
        self.count(uploader.stats);
        Ok(())
    }

    fn count(&self, stats: &mut FrameStats) {
        stats.hidden_pixels += self.stretches.hidden_pixels;
        stats.specialized_pixels += self.stretches.specialized_pixels;
        stats.draw_calls += (Blur::PASSES * self.plan.blurs().count()) as u32;
        for step in self.plan.all_steps() {
            match step {
                Step::Quads { quads, .. } => self.stretches.for_each_draw(quads.clone(), |_| stats.draw_calls += 1),
                Step::Enter { .. } => {}
                _ => stats.draw_calls += 1,
            }
        }
    }

    fn update_pages(&mut self, GpuDrawList { shared, .. }: &GpuDrawList) -> Result<(), RenderError> {
        let Plan { pages, size, saved_depth, .. } = &self.plan;
        // In steps, so that a group that grows does not need a new page for each frame.
        let sizes =
            || pages.iter().map(|page| [0, 1].map(|axis| page.size[axis].next_multiple_of(256).min(size[axis])));
        let all_sizes = sizes().chain(std::iter::repeat_n(*size, *saved_depth));
        let bytes: u64 = all_sizes.map(|[width, height]| u64::from(width) * u64::from(height) * 4).sum();
        check_limit("the area of the translucent groups, in bytes,", bytes, MAX_LAYER_BYTES)?;
        self.pages.truncate(pages.len());
        for (index, [width, height]) in sizes().enumerate() {
            let old = self.pages.get(index).map(|(view, _)| view.texture());
            if old.is_none_or(|old| old.width() < width || old.height() < height) {
                self.pages.splice(index..self.pages.len().min(index + 1), [new_page(shared, [width, height])]);
            }
        }
        self.saved.retain(|(view, _)| size_of_view(view) == *size);
        if self.saved.is_empty() || *saved_depth == 0 {
            self.source = Mutex::default();
            self.finished.take();
        }
        self.saved.resize_with(*saved_depth, || new_page(shared, *size));
        Ok(())
    }

    /// Draws the translucent groups. Call it before drawing the picture.
    pub fn draw_pages(&self, gpu_list: &GpuDrawList, encoder: &mut CommandEncoder) {
        let mut pages: Vec<_> = self.plan.pages.iter().zip(&self.pages).collect();
        pages.sort_by_key(|(page, _)| std::cmp::Reverse(page.depth));
        for (page, (view, _)) in pages {
            self.draw(
                gpu_list,
                &mut begin_pass(encoder, view, CLEAR),
                gpu_list.shared.internal_format,
                &page.steps,
                None,
            );
        }
    }

    /// Draws into a pass of `format`, from `origin`. It leaves out the backdrops, which need passes of their own.
    pub fn paint(&self, gpu_list: &GpuDrawList, pass: &mut RenderPass, format: TextureFormat, origin: [u32; 2]) {
        self.set_viewport(pass, origin.map(|edge| edge as f32));
        if self.plan.saved_depth == 0 {
            return self.draw(gpu_list, pass, format, &self.plan.steps, None);
        }
        // Layers that are drawn in place need passes too, so the picture is finished in a texture and then composited.
        let shared = &*gpu_list.shared;
        let (view, page) = self.finished.get_or_init(|| new_page(shared, self.plan.size));
        let mut encoder = shared.device.create_command_encoder(&Default::default());
        self.draw_rounds(gpu_list, &mut encoder, view, None);
        shared.queue.submit([encoder.finish()]);
        self.composite_layer(pass, &shared.pipeline(PipelineKind::Layers, format), page, self.plan.whole_instance());
    }

    /// Draws everything to `layer`, a texture of the canvas's size. `backdrop_group` binds `layer` for `backdrop.wgsl`.
    pub fn draw_to_layer(
        &self,
        gpu_list: &GpuDrawList,
        encoder: &mut CommandEncoder,
        layer: &TextureView,
        backdrop_group: &BindGroup,
    ) {
        self.draw_rounds(gpu_list, encoder, layer, Some(backdrop_group));
    }

    /// Draws each round in a pass of its own. With no `backdrop_group`, backdrop blurs are left out.
    fn draw_rounds(
        &self,
        gpu_list: &GpuDrawList,
        encoder: &mut CommandEncoder,
        layer: &TextureView,
        backdrop_group: Option<&BindGroup>,
    ) {
        let (shared, mut load) = (&*gpu_list.shared, CLEAR);
        let drawn = (self.plan.saved_depth > 0).then(|| {
            let mut source = lock(&self.source);
            source.take_if(|(bound, _)| bound != layer);
            source.get_or_insert_with(|| (layer.clone(), page_group(shared, layer))).1.clone()
        });
        for round in &self.plan.schedule.rounds {
            let steps = &self.plan.steps[round.steps.clone()];
            if let Some(drawn) = &drawn {
                self.save(shared, encoder, steps, drawn);
            }
            let blur = round.blur.as_ref().zip(backdrop_group);
            if let Some((blur, backdrop_group)) = blur {
                self.blur_textures.draw(shared, encoder, blur, backdrop_group, &self.instances);
            }
            let mut pass = begin_pass(encoder, layer, std::mem::replace(&mut load, wgpu::LoadOp::Load));
            self.draw(gpu_list, &mut pass, shared.internal_format, steps, blur.map(|(blur, _)| blur));
        }
    }

    /// Copies from the picture so far what is under each layer that starts among `steps`.
    fn save(&self, shared: &Shared, encoder: &mut CommandEncoder, steps: &[Step], drawn: &BindGroup) {
        let mut saves: Vec<_> =
            steps.iter().filter_map(|step| if let Step::Save(saved) = step { Some(saved) } else { None }).collect();
        saves.sort_by_key(|saved| saved.depth);
        for saves in saves.chunk_by(|a, b| a.depth == b.depth) {
            let mut pass = begin_pass(encoder, &self.saved[saves[0].depth].0, wgpu::LoadOp::Load);
            // At an opacity of 0, restoring replaces what is there.
            pass.set_blend_constant(wgpu::Color::TRANSPARENT);
            for saved in saves {
                self.composite_layer(
                    &mut pass,
                    &shared.pipeline(PipelineKind::Restore, shared.internal_format),
                    drawn,
                    saved.instance,
                );
            }
        }
    }

    fn composite_layer(&self, pass: &mut RenderPass, pipeline: &wgpu::RenderPipeline, page: &BindGroup, instance: u32) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, page, &[]);
        self.instances.bind(pass);
        pass.draw(0..4, instance..instance + 1);
    }

    /// A viewport may reach past its target, so this both clips to the view and spares us the target's size.
    pub fn set_viewport(&self, pass: &mut RenderPass, [x, y]: [f32; 2]) {
        pass.set_viewport(x, y, self.plan.size[0] as f32, self.plan.size[1] as f32, 0.0, 1.0);
    }

    /// Records `steps` into `pass`. With no `blur`, backdrop blurs are left out.
    fn draw(
        &self,
        gpu_list: &GpuDrawList,
        pass: &mut RenderPass,
        format: TextureFormat,
        steps: &[Step],
        blur: Option<&Blur>,
    ) {
        // The route, the buffer and the shader that the last quads were drawn with, while those are still bound.
        let mut bound = None;
        for step in steps {
            let (quads, texture, shader) = match *step {
                Step::Quads { ref quads, texture, shader } => {
                    (quads.clone(), gpu_list.standalone.get(&texture), shader)
                }
                Step::Backdrop { quad, .. } => match blur {
                    Some(blur) => {
                        (quad..quad + 1, self.blur_textures.output_group(blur), bound.and_then(|(_, _, it)| it))
                    }
                    None => continue,
                },
                Step::Enter { shift, scissor: [left, top, across, down] } => {
                    self.set_viewport(pass, shift);
                    pass.set_scissor_rect(left, top, across, down);
                    continue;
                }
                Step::Layer { instance, page, is_mask, .. } => {
                    bound = None;
                    self.composite_layer(
                        pass,
                        &gpu_list
                            .shared
                            .pipeline(if is_mask { PipelineKind::Mask } else { PipelineKind::Layers }, format),
                        &self.pages[page].1,
                        instance,
                    );
                    continue;
                }
                Step::Restore(saved) => {
                    bound = None;
                    let opacity = f64::from(saved.opacity);
                    pass.set_blend_constant(wgpu::Color { r: opacity, g: opacity, b: opacity, a: opacity });
                    let pipeline = gpu_list.shared.pipeline(PipelineKind::Restore, format);
                    self.composite_layer(pass, &pipeline, &self.saved[saved.depth].1, saved.instance);
                    continue;
                }
                Step::Save(_) => continue,
            };
            self.stretches.for_each_draw(quads, |Draw { route, is_copied, instances }| {
                if bound.replace((route, is_copied, shader)) != Some((route, is_copied, shader)) {
                    gpu_list.bind(pass, format, route, shader);
                    pass.set_bind_group(0, self.group.as_ref().map(|(_, group)| group), &[]);
                    if is_copied { self.copies.bind(pass) } else { gpu_list.bind_quads(pass) }
                }
                if !matches!(route, Route::Only(_)) {
                    pass.set_bind_group(1, texture, &[]);
                }
                pass.draw(0..4, instances);
            });
        }
    }
}

/// A texture to draw to, and the group of `layer.wgsl` that composites it.
fn new_page(shared: &Shared, size: [u32; 2]) -> (TextureView, BindGroup) {
    let view = shared.render_texture("hudlight layers", size);
    let bound = page_group(shared, &view);
    (view, bound)
}

fn page_group(shared: &Shared, page: &TextureView) -> BindGroup {
    bind_group(&shared.device, &shared.layouts.page, [BindingResource::TextureView(page)])
}
