//! What sibling renderers share.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use hudlight_draw_list::SharedAtlases;
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};
use wgpu::{BindGroup, BindGroupLayout, BindingResource, Device, Queue, ShaderStages, TextureFormat, TextureView};

use crate::FrameStats;
use crate::atlases::AtlasMirror;
use crate::descriptors::{SAMPLER, UNIFORM, group, group_layout, sampled, texture};
use crate::lone::{Alpha, bind_lone};
use crate::mirror::{SAMPLED, Uniform, Uploader};
use crate::programs::Programs;

/// Each is named for the group that it lays out.
pub(crate) struct Layouts {
    pub view: BindGroupLayout,
    pub lone: BindGroupLayout,
    pub tables: BindGroupLayout,
    pub page: BindGroupLayout,
    pub under: BindGroupLayout,
    pub stand: BindGroupLayout,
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
            lone: group_layout(device, &[filtered, (both, UNIFORM)]),
            tables: group_layout(device, &[(both, table); 2]),
            page: group_layout(device, &[loaded]),
            under: group_layout(device, &[loaded, loaded, (fragment, UNIFORM)]),
            stand: group_layout(device, &[filtered, (fragment, SAMPLER)]),
        }
    }
}

pub(crate) struct Common {
    pub device: Device,
    pub queue: Queue,
    pub limits: wgpu::Limits,
    /// That of our own textures, which need a whole byte of alpha. It is the target's if it can be, to share its pipelines.
    pub own_format: TextureFormat,
    pub layouts: Layouts,
    pub programs: Mutex<Programs>,
    pub bilinear: wgpu::Sampler,
    /// One clear texel.
    clear: TextureView,
    /// That, for when a batch has no texture, or one that was unregistered.
    pub blank: BindGroup,
    pub hosts: Mutex<BTreeMap<u64, BindGroup>>,
    mirrors: Mutex<Vec<Weak<Mutex<AtlasMirror>>>>,
    blitter: OnceLock<TextureBlitter>,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Common {
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat) -> Self {
        let layouts = Layouts::new(device);
        let clear = texture(device, "hudlight blank", [1; 3], TextureFormat::Rgba8Unorm, SAMPLED)
            .create_view(&Default::default());
        let linear = wgpu::FilterMode::Linear;
        Self {
            device: device.clone(),
            queue: queue.clone(),
            limits: device.limits(),
            own_format: if format == TextureFormat::Bgra8Unorm { format } else { TextureFormat::Rgba8Unorm },
            programs: Mutex::default(),
            bilinear: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            blank: bind_lone(device, &layouts.lone, &clear, [1; 2], false, Alpha::Premultiplied),
            hosts: Mutex::default(),
            mirrors: Mutex::default(),
            blitter: OnceLock::new(),
            layouts,
            clear,
        }
    }

    pub fn uploader<'a>(&'a self, stats: &'a mut FrameStats) -> Uploader<'a> {
        Uploader { device: &self.device, queue: &self.queue, limits: &self.limits, stats }
    }

    /// The GPU's copy of `atlases`, which a sibling may have already.
    pub fn mirror_of(&self, atlases: &SharedAtlases) -> Arc<Mutex<AtlasMirror>> {
        let mut mirrors = lock(&self.mirrors);
        mirrors.retain(|mirror| mirror.strong_count() > 0);
        let known = mirrors.iter().filter_map(Weak::upgrade).find(|mirror| lock(mirror).of == *atlases);
        known.unwrap_or_else(|| {
            let mirror = Arc::new(Mutex::new(AtlasMirror::new(&self.device, atlases)));
            mirrors.push(Arc::downgrade(&mirror));
            mirror
        })
    }

    /// A texture to draw to and then sample.
    pub fn scratch(&self, label: &str, [width, height]: [u32; 2]) -> TextureView {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        texture(&self.device, label, [width, height, 1], self.own_format, usage).create_view(&Default::default())
    }

    /// The group of `under.wgsl`, for a layer with nothing under it.
    pub fn alone(&self, layer: &TextureView) -> BindGroup {
        let [layer, clear] = [layer, &self.clear].map(BindingResource::TextureView);
        group(&self.device, &self.layouts.under, [layer, clear, Uniform::<4>::new(&self.device).binding()])
    }

    pub fn blitter(&self) -> &TextureBlitter {
        let builder = TextureBlitterBuilder::new(&self.device, self.own_format).sample_type(wgpu::FilterMode::Linear);
        self.blitter.get_or_init(|| builder.build())
    }
}
