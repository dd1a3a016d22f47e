//! Screens in textures of their own, and the drawing of the screens that stand in the world.

use std::collections::{BTreeMap, BTreeSet};

use hudlight_draw_list::{DrawList, Surface};
use wgpu::{BindGroup, BindingResource, CommandEncoder, TextureFormat, TextureUsages, TextureView};

use crate::canvas::Canvas;
use crate::descriptors::{descriptor, size_of_view};
use crate::gpu_buffers::{Instances, Uploader};
use crate::gpu_draw_list::GpuDrawList;
use crate::pipelines::PipelineKind;
use crate::plan::Step;
use crate::shared::Shared;
use crate::util::bind_group;
use crate::{RenderError, check_limit};

/// The attachments of a game's pass, for [`Renderer::paint_surfaces`](crate::Renderer::paint_surfaces).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenePass {
    /// The format of the pass's one colour attachment. An sRGB or float one is taken to hold linear light.
    pub format: TextureFormat,
    /// How the screens are to test and write depth, if the pass has a depth attachment.
    pub depth: Option<wgpu::DepthStencilState>,
    /// The number of samples in each pixel.
    pub samples: u32,
}

impl From<TextureFormat> for ScenePass {
    fn from(format: TextureFormat) -> Self {
        Self { format, depth: None, samples: 1 }
    }
}

/// The texture that one `UISurface` is drawn to.
struct SurfaceTexture {
    view: TextureView,
    /// A view of each mip level.
    levels: Vec<TextureView>,
    backdrop_group: BindGroup,
    surface: BindGroup,
    canvas: Canvas,
    /// The revision of the surface that was last drawn.
    drawn: Option<u64>,
    /// Whether the last drawing showed a texture of the host's, which may have changed since.
    is_live: bool,
}

impl SurfaceTexture {
    fn new(shared: &Shared, [width, height]: [u32; 2]) -> Self {
        let device = &shared.device;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        // Down to about 8 texels. Each level costs a pass.
        let mip_level_count = width.max(height).ilog2().saturating_sub(2).max(1);
        let plain = descriptor("hudlight surface", [width, height, 1], shared.internal_format, usage);
        let texture = device.create_texture(&wgpu::TextureDescriptor { mip_level_count, ..plain });
        let level = |base_mip_level| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        let (view, levels) =
            (texture.create_view(&Default::default()), (0..mip_level_count).map(level).collect::<Vec<_>>());
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            anisotropy_clamp: 8,
            ..Default::default()
        });
        Self {
            backdrop_group: shared.layer_only_group(&levels[0]),
            surface: bind_group(
                device,
                &shared.layouts.surface,
                [BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)],
            ),
            canvas: Canvas::new(device),
            drawn: None,
            is_live: false,
            view,
            levels,
        }
    }

    fn draw(&mut self, gpu_list: &GpuDrawList, encoder: &mut CommandEncoder) {
        let is_live =
            |step: &Step| matches!(step, Step::Quads { texture: Some(key), .. } if gpu_list.live.contains(key));
        self.is_live = self.canvas.plan.all_steps().any(is_live);
        self.canvas.draw_pages(gpu_list, encoder);
        self.canvas.draw_to_layer(gpu_list, encoder, &self.levels[0], &self.backdrop_group);
        for pair in self.levels.windows(2) {
            gpu_list.shared.blitter().copy(&gpu_list.shared.device, encoder, &pair[0], &pair[1]);
        }
    }
}

#[derive(Default)]
pub(crate) struct Surfaces {
    textures: BTreeMap<u64, SurfaceTexture>,
    /// The ids of the surfaces in the world, in drawing order.
    in_world: Vec<u64>,
    /// An `Instance` of `surface.wgsl` for each surface in the world.
    placements: Vec<f32>,
    instances: Instances,
}

impl Surfaces {
    /// Draws the surfaces that have changed, with commands that go in `encoder`.
    pub fn update(
        &mut self,
        gpu_list: &GpuDrawList,
        list: &DrawList,
        encoder: &mut Option<CommandEncoder>,
        uploader: &mut Uploader,
    ) -> Result<(), RenderError> {
        let shared = &*gpu_list.shared;
        self.in_world.clear();
        self.placements.clear();
        let texels: u64 = list.surfaces.iter().map(|it| u64::from(it.size[0]) * u64::from(it.size[1])).sum();
        check_limit("the area of the surfaces, in bytes,", texels * 4, Surface::MAX_BYTES)?;
        for surface @ &Surface { id, size, revision, .. } in &list.surfaces {
            check_limit("a surface's longer side", size[0].max(size[1]), shared.limits.max_texture_dimension_2d)?;
            let target = self.textures.entry(id).or_insert_with(|| SurfaceTexture::new(shared, size));
            if size_of_view(&target.view) != size {
                *target = SurfaceTexture::new(shared, size);
            }
            if target.drawn != Some(revision) || target.is_live {
                target.canvas.update(gpu_list, (list, surface.quads.clone()), size, uploader)?;
                target.draw(
                    gpu_list,
                    encoder.get_or_insert_with(|| shared.device.create_command_encoder(&Default::default())),
                );
                target.drawn = Some(revision);
                uploader.stats.surfaces += 1;
            }
            if let Some(matrix) = surface.to_clip {
                self.in_world.push(id);
                self.placements.extend(matrix[..8].iter().chain(&matrix[12..]).chain([&surface.brightness]));
            }
        }
        if self.textures.len() > list.surfaces.len() {
            let kept: BTreeSet<_> = list.surfaces.iter().map(|surface| surface.id).collect();
            self.textures.retain(|id, _| kept.contains(id));
        }
        self.instances.update(&self.placements, uploader);
        Ok(())
    }

    #[cfg(feature = "world")]
    pub fn has_any_in_world(&self) -> bool {
        !self.in_world.is_empty()
    }

    pub fn has_dropped_blurs(&self) -> bool {
        self.textures.values().any(|target| target.canvas.plan.blur_limit.is_some())
    }

    pub fn texture(&self, id: u64) -> Option<&TextureView> {
        self.textures.get(&id).map(|target| &target.view)
    }

    pub fn paint(&self, shared: &Shared, pass: &mut wgpu::RenderPass, attachments: &ScenePass) {
        for (instance, target) in (0..).zip(self.in_world.iter().filter_map(|id| self.textures.get(id))) {
            if instance == 0 {
                pass.set_pipeline(&shared.pipeline(PipelineKind::Surface, attachments.clone()));
                self.instances.bind(pass);
            }
            pass.set_bind_group(0, &target.surface, &[]);
            pass.draw(0..4, instance..instance + 1);
        }
    }
}
