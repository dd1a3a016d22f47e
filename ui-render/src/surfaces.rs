//! Screens in textures of their own, and the drawing of those that stand in the world.

use std::collections::{BTreeMap, BTreeSet};

use hudlight_draw_list::{DrawList, Surface};
use wgpu::{BindGroup, BindingResource, CommandEncoder, TextureFormat, TextureUsages, TextureView};

use crate::canvas::Canvas;
use crate::common::Common;
use crate::descriptors::{descriptor, group, size_of_view};
use crate::mirror::{Instances, Uploader};
use crate::plan::Step;
use crate::programs::Program;
use crate::records::Records;
use crate::{RenderError, within};

/// The attachments of a game's pass, for [`Renderer::paint_surfaces`](crate::Renderer::paint_surfaces).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenePass {
    /// Of its one colour attachment. An sRGB or float one is taken to hold linear light.
    pub format: TextureFormat,
    /// How the screens are to test and write depth, if it has any.
    pub depth: Option<wgpu::DepthStencilState>,
    /// For each pixel.
    pub samples: u32,
}

impl From<TextureFormat> for ScenePass {
    fn from(format: TextureFormat) -> Self {
        Self { format, depth: None, samples: 1 }
    }
}

struct Sheet {
    view: TextureView,
    /// A view of each mip level.
    levels: Vec<TextureView>,
    under: BindGroup,
    stand: BindGroup,
    canvas: Canvas,
    /// The revision that it holds.
    drawn: Option<u64>,
    /// Whether that showed a texture of the host's, which may have changed since.
    is_live: bool,
}

impl Sheet {
    fn new(common: &Common, [width, height]: [u32; 2]) -> Self {
        let device = &common.device;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        // Down to about 8 texels. Each level costs a pass.
        let mip_level_count = width.max(height).ilog2().saturating_sub(2).max(1);
        let plain = descriptor("hudlight surface", [width, height, 1], common.own_format, usage);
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
            under: common.alone(&levels[0]),
            stand: group(
                device,
                &common.layouts.stand,
                [BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)],
            ),
            canvas: Canvas::new(device),
            drawn: None,
            is_live: false,
            view,
            levels,
        }
    }

    fn draw(&mut self, records: &Records, encoder: &mut CommandEncoder) {
        let is_live =
            |step: &Step| matches!(step, Step::Quads { texture: Some(key), .. } if records.live.contains(key));
        self.is_live = self.canvas.plan.all_steps().any(is_live);
        self.canvas.draw_pages(records, encoder);
        self.canvas.draw_apart(records, encoder, &self.levels[0], &self.under);
        for pair in self.levels.windows(2) {
            records.common.blitter().copy(&records.common.device, encoder, &pair[0], &pair[1]);
        }
    }
}

#[derive(Default)]
pub(crate) struct Surfaces {
    sheets: BTreeMap<u64, Sheet>,
    /// Those in the world, in order, and a `Stand` of `stand.wgsl` for each.
    standing: (Vec<u64>, Vec<f32>),
    instances: Instances,
}

impl Surfaces {
    /// Draws those that have changed, with commands that go in `encoder`.
    pub fn update(
        &mut self,
        records: &Records,
        list: &DrawList,
        encoder: &mut Option<CommandEncoder>,
        uploader: &mut Uploader,
    ) -> Result<(), RenderError> {
        let (common, (ids, stands)) = (&*records.common, &mut self.standing);
        ids.clear();
        stands.clear();
        let texels: u64 = list.surfaces.iter().map(|it| u64::from(it.size[0]) * u64::from(it.size[1])).sum();
        within("the area of the surfaces, in bytes,", texels * 4, Surface::MAX_BYTES)?;
        for surface @ &Surface { id, size, revision, .. } in &list.surfaces {
            within("a surface's longer side", size[0].max(size[1]), common.limits.max_texture_dimension_2d)?;
            let sheet = self.sheets.entry(id).or_insert_with(|| Sheet::new(common, size));
            if size_of_view(&sheet.view) != size {
                *sheet = Sheet::new(common, size);
            }
            if sheet.drawn != Some(revision) || sheet.is_live {
                sheet.canvas.update(records, (list, surface.quads.clone()), size, uploader)?;
                sheet.draw(
                    records,
                    encoder.get_or_insert_with(|| common.device.create_command_encoder(&Default::default())),
                );
                sheet.drawn = Some(revision);
                uploader.stats.surfaces += 1;
            }
            if let Some(matrix) = surface.to_clip {
                ids.push(id);
                stands.extend(matrix[..8].iter().chain(&matrix[12..]).chain([&surface.brightness]));
            }
        }
        if self.sheets.len() > list.surfaces.len() {
            let kept: BTreeSet<_> = list.surfaces.iter().map(|surface| surface.id).collect();
            self.sheets.retain(|id, _| kept.contains(id));
        }
        self.instances.update(stands, uploader);
        Ok(())
    }

    pub fn lack_blurs(&self) -> bool {
        self.sheets.values().any(|sheet| sheet.canvas.plan.blur_limit.is_some())
    }

    pub fn texture(&self, id: u64) -> Option<&TextureView> {
        self.sheets.get(&id).map(|sheet| &sheet.view)
    }

    pub fn paint(&self, common: &Common, pass: &mut wgpu::RenderPass, attachments: &ScenePass) {
        for (instance, sheet) in (0..).zip(self.standing.0.iter().filter_map(|id| self.sheets.get(id))) {
            if instance == 0 {
                pass.set_pipeline(&common.pipeline(Program::Stand, attachments.clone()));
                self.instances.bind(pass);
            }
            pass.set_bind_group(0, &sheet.stand, &[]);
            pass.draw(0..4, instance..instance + 1);
        }
    }
}
