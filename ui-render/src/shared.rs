//! The device, layouts, pipelines and textures that sibling renderers share.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use hudlight_draw_list::SharedAtlases;
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};
use wgpu::{BindGroup, BindGroupLayout, BindingResource, Device, Queue, ShaderStages, TextureFormat, TextureView};

use crate::FrameStats;
use crate::atlases::GpuAtlases;
use crate::descriptors::{SAMPLER, UNIFORM, group_layout, sampled, texture};
use crate::gpu_buffers::{SAMPLED, Uniform, Uploader};
use crate::pipelines::PipelineCache;
use crate::standalone_textures::{Alpha, bind_standalone};
use crate::util::bind_group;

/// The layout of each kind of bind group.
pub(crate) struct Layouts {
    pub view: BindGroupLayout,
    pub standalone: BindGroupLayout,
    pub tables: BindGroupLayout,
    pub page: BindGroupLayout,
    pub backdrop: BindGroupLayout,
    pub surface: BindGroupLayout,
}

impl Layouts {
    fn new(device: &Device) -> Self {
        use wgpu::TextureViewDimension::{D2, D2Array};
        let (fragment, both) = (ShaderStages::FRAGMENT, ShaderStages::VERTEX_FRAGMENT);
        let table = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Uint,
            view_dimension: D2,
            multisampled: false,
        };
        let (atlas, loaded, filtered) =
            ((fragment, sampled(D2Array, true)), (fragment, sampled(D2, false)), (fragment, sampled(D2, true)));
        Self {
            view: group_layout(
                device,
                &[(both, UNIFORM), (both, sampled(D2, false)), atlas, atlas, (fragment, SAMPLER)],
            ),
            standalone: group_layout(device, &[filtered, (both, UNIFORM)]),
            tables: group_layout(device, &[(both, table); 2]),
            page: group_layout(device, &[loaded]),
            backdrop: group_layout(device, &[loaded, loaded, (fragment, UNIFORM)]),
            surface: group_layout(device, &[filtered, (fragment, SAMPLER)]),
        }
    }
}

pub(crate) struct Shared {
    pub device: Device,
    pub queue: Queue,
    pub limits: wgpu::Limits,
    /// The format of intermediate textures, which need a whole byte of alpha. It is the target's if it can be, to share its pipelines.
    pub internal_format: TextureFormat,
    pub layouts: Layouts,
    pub pipelines: Mutex<PipelineCache>,
    pub bilinear: wgpu::Sampler,
    /// One clear texel.
    clear: TextureView,
    /// The clear texel, bound for a batch that has no texture or whose texture was unregistered.
    pub blank: BindGroup,
    pub host_textures: Mutex<BTreeMap<u64, BindGroup>>,
    atlas_copies: Mutex<Vec<Weak<Mutex<GpuAtlases>>>>,
    blitter: OnceLock<TextureBlitter>,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let layouts = Layouts::new(device);
        let clear = texture(device, "hudlight blank", [1; 3], TextureFormat::Rgba8Unorm, SAMPLED)
            .create_view(&Default::default());
        let linear = wgpu::FilterMode::Linear;
        Self {
            device: device.clone(),
            queue: queue.clone(),
            limits: device.limits(),
            internal_format: if format == TextureFormat::Bgra8Unorm { format } else { TextureFormat::Rgba8Unorm },
            pipelines: Mutex::default(),
            bilinear: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            blank: bind_standalone(device, &layouts.standalone, &clear, [1; 2], false, Alpha::Premultiplied),
            host_textures: Mutex::default(),
            atlas_copies: Mutex::default(),
            blitter: OnceLock::new(),
            layouts,
            clear,
        }
    }

    pub fn uploader<'a>(&'a self, stats: &'a mut FrameStats) -> Uploader<'a> {
        Uploader { device: &self.device, queue: &self.queue, limits: &self.limits, stats }
    }

    /// The GPU's copy of `atlases`, which a sibling may have already.
    pub fn gpu_atlases_for(&self, atlases: &SharedAtlases) -> Arc<Mutex<GpuAtlases>> {
        let mut atlas_copies = lock(&self.atlas_copies);
        atlas_copies.retain(|gpu_atlases| gpu_atlases.strong_count() > 0);
        let known =
            atlas_copies.iter().filter_map(Weak::upgrade).find(|gpu_atlases| lock(gpu_atlases).source == *atlases);
        known.unwrap_or_else(|| {
            let gpu_atlases = Arc::new(Mutex::new(GpuAtlases::new(&self.device, atlases)));
            atlas_copies.push(Arc::downgrade(&gpu_atlases));
            gpu_atlases
        })
    }

    /// A texture to draw to and then sample.
    pub fn render_texture(&self, label: &str, [width, height]: [u32; 2]) -> TextureView {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        texture(&self.device, label, [width, height, 1], self.internal_format, usage).create_view(&Default::default())
    }

    /// The group of `backdrop.wgsl`, for a layer with nothing under it.
    pub fn layer_only_group(&self, layer: &TextureView) -> BindGroup {
        let [layer, clear] = [layer, &self.clear].map(BindingResource::TextureView);
        bind_group(&self.device, &self.layouts.backdrop, [layer, clear, Uniform::<4>::new(&self.device).binding()])
    }

    pub fn blitter(&self) -> &TextureBlitter {
        let builder =
            TextureBlitterBuilder::new(&self.device, self.internal_format).sample_type(wgpu::FilterMode::Linear);
        self.blitter.get_or_init(|| builder.build())
    }
}
