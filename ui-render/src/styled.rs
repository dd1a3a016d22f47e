//! What effects, clips and layers need. None of it is made until a list has one.

use hudlight_draw_list::{Clip, DrawList, Effect};
use wgpu::{BindGroup, BindGroupLayout, BindingResource, Device, ShaderStages, TextureFormat, TextureUsages};

use crate::layers::Plan;
use crate::mirror::{Table, Uploader};
use crate::pipeline::{QUADS, blended, group, group_layout, pipelines, sampled, texture};
use crate::{RenderError, within};

/// For all pages together.
const MOST_LAYER_BYTES: u64 = 1 << 30;

const LAYERS: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<[f32; 9]>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32],
};

#[derive(Clone)]
pub(crate) struct Pipelines {
    pub quads: wgpu::RenderPipeline,
    pub layers: wgpu::RenderPipeline,
}

pub(crate) struct Styled {
    pub on_target: Pipelines,
    pub on_pages: Pipelines,
    page_format: TextureFormat,
    tables_layout: BindGroupLayout,
    page_layout: BindGroupLayout,
    effects: Table<Effect>,
    clips: Table<Clip>,
    pub tables: BindGroup,
    pub pages: Vec<(wgpu::TextureView, BindGroup)>,
    /// [`Plan::instances`], and the buffer that they were last written to.
    pub instances: (Vec<[f32; 9]>, wgpu::Buffer),
}

impl Styled {
    /// `layouts` are those of the plain pipeline's groups.
    pub fn new(device: &Device, format: TextureFormat, layouts: [&BindGroupLayout; 2]) -> Self {
        let table = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Uint,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let tables_layout = group_layout(device, &[(ShaderStages::VERTEX_FRAGMENT, table); 2]);
        let page_layout =
            group_layout(device, &[(ShaderStages::FRAGMENT, sampled(wgpu::TextureViewDimension::D2, false))]);
        let make = |format| {
            let groups = [layouts[0], layouts[1], &tables_layout].map(Some);
            let [quads] =
                pipelines(device, hudlight_shaders::STYLED_UI, &groups, &[Some(QUADS)], blended(format), [&[]]);
            let [layers] = pipelines(
                device,
                hudlight_shaders::LAYER,
                &[Some(&page_layout)],
                &[Some(LAYERS)],
                blended(format),
                [&[]],
            );
            Pipelines { quads, layers }
        };
        // A page needs a whole byte of alpha.
        let page_format = if format == TextureFormat::Bgra8Unorm { format } else { TextureFormat::Rgba8Unorm };
        let on_target = make(format);
        let (effects, clips) =
            (Table::new(device, TextureFormat::Rgba32Uint, 1), Table::new(device, TextureFormat::Rg32Uint, 1));
        Self {
            on_pages: if page_format == format { on_target.clone() } else { make(page_format) },
            tables: group(device, &tables_layout, [&effects.view, &clips.view].map(BindingResource::TextureView)),
            instances: (Vec::new(), instance_buffer(device, 16)),
            pages: Vec::new(),
            on_target,
            page_format,
            tables_layout,
            page_layout,
            effects,
            clips,
        }
    }

    pub fn update(&mut self, list: &DrawList, plan: &Plan, uploader: &mut Uploader) -> Result<(), RenderError> {
        let device = uploader.device;
        if self.effects.update(&list.effects, uploader)? | self.clips.update(&list.clips, uploader)? {
            let views = [&self.effects.view, &self.clips.view].map(BindingResource::TextureView);
            self.tables = group(device, &self.tables_layout, views);
        }

        if self.instances.0 != plan.instances {
            if size_of_val(&plan.instances[..]) as u64 > self.instances.1.size() {
                self.instances.1 = instance_buffer(device, plan.instances.len() * 2);
            }
            self.instances.0.clone_from(&plan.instances);
            uploader.write_buffer(&self.instances.1, 0, bytemuck::cast_slice(&plan.instances));
        }

        // In steps, so that a group that grows does not need a new page for each frame.
        let sizes = || {
            plan.pages.iter().map(|page| [0, 1].map(|axis| page.size[axis].next_multiple_of(256).min(list.size[axis])))
        };
        let bytes: u64 = sizes().map(|[width, height]| u64::from(width) * u64::from(height) * 4).sum();
        within("the area of the translucent groups, in bytes,", bytes, MOST_LAYER_BYTES)?;
        self.pages.truncate(plan.pages.len());
        for (index, [width, height]) in sizes().enumerate() {
            let old = self.pages.get(index).map(|(view, _)| view.texture());
            if old.is_none_or(|old| old.width() < width || old.height() < height) {
                let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
                let view = texture(device, "hudlight layers", [width, height, 1], self.page_format, usage)
                    .create_view(&Default::default());
                let bound = group(device, &self.page_layout, [BindingResource::TextureView(&view)]);
                self.pages.splice(index..self.pages.len().min(index + 1), [(view, bound)]);
            }
        }
        Ok(())
    }
}

fn instance_buffer(device: &Device, count: usize) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("hudlight layers"),
        size: count as u64 * LAYERS.array_stride,
        usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
