//! Sprites' textures.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use hudlight_engine::draw_list::{Format, Pixels};
use hudlight_engine::{SmolStr, Ui};
use hudlight_render::Gpu;
use wgpu::TextureView;
use wgpu::util::DeviceExt;

/// An image that a draw call samples.
pub struct ImageUse {
    pub id: SmolStr,
    /// Its picture's id.
    pub picture: u64,
    pub is_vector: bool,
    /// The most pixels that one of its source pixels covers.
    pub scale: f32,
}

/// Names a texture by its picture's id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Raster { picture: u64, frame: u32, size: [u32; 2] },
    Vector { picture: u64, scale_bits: u32 },
}

struct Held {
    view: TextureView,
    bytes: usize,
    is_used: bool,
}

pub struct Images {
    gpu: Gpu,
    held: HashMap<Key, Held>,
    pub blank: TextureView,
}

impl Images {
    /// How much that nothing shows is kept, in case it comes back.
    const SPARE_BYTES: usize = 64 << 20;

    pub fn new(gpu: &Gpu) -> Self {
        let blank = upload(gpu, Pixels { format: Format::Color, size: [1; 2], data: vec![0; 4] }).view;
        Self { gpu: gpu.clone(), held: HashMap::new(), blank }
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
            Some((frame, pixels)) => {
                self.hold(Key::Raster { picture, frame: *frame, size: pixels.size }, || Some(Arc::clone(pixels)))
            }
            None => {
                self.hold(Key::Vector { picture, scale_bits: scale.to_bits() }, || ui.image(id).ok()?.pixels(scale))
            }
        };
        let textures = uses.iter().map(texture).collect();
        self.sweep();
        textures
    }

    fn hold(&mut self, key: Key, pixels: impl FnOnce() -> Option<Arc<Pixels>>) -> TextureView {
        let make = || pixels().map(|pixels| upload(&self.gpu, Arc::unwrap_or_clone(pixels)));
        let blank = || Held { view: self.blank.clone(), bytes: 0, is_used: true };
        let held = self.held.entry(key).or_insert_with(|| make().unwrap_or_else(blank));
        held.is_used = true;
        held.view.clone()
    }

    /// Lets go of what has not been held since the last call, if that has come to much.
    fn sweep(&mut self) {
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
