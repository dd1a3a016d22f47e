//! Sprites' textures.

use std::collections::HashMap;

use hudlight_engine::SpriteImage;
use hudlight_engine::draw_list::{Format, Pixels};
use hudlight_render::Gpu;
use wgpu::TextureView;
use wgpu::util::DeviceExt;

/// A picture's id, and the bits of the scale that an SVG is drawn at.
pub type ImageKey = (u64, u32);

struct Held {
    view: TextureView,
    bytes: usize,
    is_used: bool,
}

pub struct Images {
    gpu: Gpu,
    held: HashMap<ImageKey, Held>,
    pub blank: TextureView,
}

impl Images {
    /// How much that nothing shows is kept, in case it comes back.
    const SPARE_BYTES: usize = 64 << 20;

    pub fn new(gpu: &Gpu) -> Self {
        let blank = upload(gpu, Pixels { format: Format::Color, size: [1; 2], data: vec![0; 4] }).view;
        Self { gpu: gpu.clone(), held: HashMap::new(), blank }
    }

    pub fn hold(&mut self, key: ImageKey, image: SpriteImage) -> TextureView {
        let make = || image.pixels(f32::from_bits(key.1)).map(|pixels| upload(&self.gpu, Pixels::clone(&pixels)));
        let blank = || Held { view: self.blank.clone(), bytes: 0, is_used: true };
        let held = self.held.entry(key).or_insert_with(|| make().unwrap_or_else(blank));
        held.is_used = true;
        held.view.clone()
    }

    /// Lets go of what has not been held since the last call, if that has come to much.
    pub fn sweep(&mut self) {
        let spare: usize = self.held.values().filter(|held| !held.is_used).map(|held| held.bytes.max(64 << 10)).sum();
        self.held.retain(|_, held| std::mem::take(&mut held.is_used) || spare <= Self::SPARE_BYTES);
    }
}

fn upload(Gpu { device, queue, .. }: &Gpu, mut pixels: Pixels) -> Held {
    while pixels.size.iter().any(|side| *side > device.limits().max_texture_dimension_2d) {
        pixels = pixels.halved();
    }
    let [width, height] = pixels.size;
    let levels: Vec<_> = std::iter::successors(Some(pixels), |level| (level.size != [1; 2]).then(|| level.halved()))
        .map(|it| it.data)
        .collect();
    let descriptor = wgpu::TextureDescriptor {
        label: Some("sprite"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: levels.len() as u32,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let data = levels.concat();
    let texture = device.create_texture_with_data(queue, &descriptor, Default::default(), &data);
    Held { view: texture.create_view(&Default::default()), bytes: data.len(), is_used: true }
}
