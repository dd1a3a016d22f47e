//! The textures that sprites sample.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use hudlight_engine::draw_list::{Format, Pixels};
use hudlight_engine::{SmolStr, Ui};
use wgpu::util::DeviceExt;
use wgpu::{Device, Queue, TextureView};

/// An image that a draw call samples.
pub struct ImageUse {
    pub id: SmolStr,
    /// The id of the image's decoded picture.
    pub picture: u64,
    pub is_vector: bool,
    /// The most pixels that one of the image's source pixels covers.
    pub scale: f32,
}

/// Names a texture by its picture's id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Raster { picture: u64, frame: u32, size: [u32; 2] },
    Vector { picture: u64, scale_bits: u32 },
}

struct CachedTexture {
    view: TextureView,
    bytes: usize,
    is_used: bool,
}

pub struct SpriteTextures {
    device: Device,
    queue: Queue,
    cached: HashMap<Key, CachedTexture>,
    pub blank: TextureView,
}

impl SpriteTextures {
    /// How many bytes of textures that no sprite shows are kept, in case one is shown again.
    const MAX_UNUSED_BYTES: usize = 64 << 20;

    pub fn new(device: &Device, queue: &Queue) -> Self {
        let blank = upload(device, queue, Pixels { format: Format::Color, size: [1; 2], data: vec![0; 4] }).view;
        Self { device: device.clone(), queue: queue.clone(), cached: HashMap::new(), blank }
    }

    /// The texture for each of `uses`. All the sprites of a bitmap share one, as large as the largest of them needs.
    pub fn textures(&mut self, ui: &mut Ui, uses: &[ImageUse]) -> Vec<TextureView> {
        let mut scales = BTreeMap::new();
        for image in uses {
            let scale = scales.entry(image.id.as_str()).or_insert(image.scale);
            *scale = scale.max(image.scale);
        }
        let frames: HashMap<_, _> = scales.keys().copied().zip(ui.sprite_pixels(scales.clone())).collect();
        let texture = |&ImageUse { ref id, picture, scale, .. }: &ImageUse| match &frames[id.as_str()] {
            Some((frame, pixels)) => self
                .get_or_upload(Key::Raster { picture, frame: *frame, size: pixels.size }, || Some(Arc::clone(pixels))),
            None => self.get_or_upload(Key::Vector { picture, scale_bits: scale.to_bits() }, || {
                ui.image(id).ok()?.pixels(scale)
            }),
        };
        let textures = uses.iter().map(texture).collect();
        self.evict_unused();
        textures
    }

    fn get_or_upload(&mut self, key: Key, pixels: impl FnOnce() -> Option<Arc<Pixels>>) -> TextureView {
        let make = || pixels().map(|pixels| upload(&self.device, &self.queue, Arc::unwrap_or_clone(pixels)));
        let blank = || CachedTexture { view: self.blank.clone(), bytes: 0, is_used: true };
        let cached = self.cached.entry(key).or_insert_with(|| make().unwrap_or_else(blank));
        cached.is_used = true;
        cached.view.clone()
    }

    /// Drops the textures that have not been used since the last call, if they come to more than `MAX_UNUSED_BYTES`.
    fn evict_unused(&mut self) {
        let unused: usize =
            self.cached.values().filter(|cached| !cached.is_used).map(|cached| cached.bytes.max(64 << 10)).sum();
        self.cached.retain(|_, cached| std::mem::take(&mut cached.is_used) || unused <= Self::MAX_UNUSED_BYTES);
    }
}

fn upload(device: &Device, queue: &Queue, mut pixels: Pixels) -> CachedTexture {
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
    CachedTexture { view: texture.create_view(&Default::default()), bytes: data.len(), is_used: true }
}
