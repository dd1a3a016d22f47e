//! Textures outside the atlases: large bitmaps, and the host's own.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use hudlight_draw_list::{HostTexture, Pixels, Texture};
use wgpu::util::DeviceExt;
use wgpu::{BindGroup, BindGroupLayout, Device, ShaderStages, TextureFormat, TextureView};

use crate::RenderError;
use crate::mirror::{SAMPLED, Uploader};
use crate::pipeline::{UNIFORM, group, group_layout, sampled, texture, texture_format};

/// How a texture's colours relate to its alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    /// They are independent, as in an image file.
    Straight,
    /// They are already multiplied by it, as after blending onto a clear target.
    Premultiplied,
}

/// Whether sampling and blending in `format` work on linear light, and not on sRGB-encoded values.
pub(crate) fn is_linear(format: TextureFormat) -> bool {
    format.is_srgb()
        || matches!(format, TextureFormat::Rgba16Float | TextureFormat::Rgba32Float | TextureFormat::Rg11b10Ufloat)
}

pub(crate) struct LoneTextures {
    pub layout: BindGroupLayout,
    /// Bound when a batch has no texture, or one that was unregistered.
    blank: BindGroup,
    uploaded: BTreeMap<u16, (Arc<Pixels>, BindGroup)>,
    hosts: BTreeMap<u64, BindGroup>,
}

impl LoneTextures {
    pub fn new(device: &Device) -> Self {
        let bindings = [
            (ShaderStages::FRAGMENT, sampled(wgpu::TextureViewDimension::D2, true)),
            (ShaderStages::VERTEX_FRAGMENT, UNIFORM),
        ];
        let layout = group_layout(device, &bindings);
        let clear = texture(device, "hudlight blank", [1; 3], TextureFormat::Rgba8Unorm, SAMPLED)
            .create_view(&Default::default());
        let blank = bind(device, &layout, &clear, [1; 2], false, Alpha::Premultiplied);
        Self { layout, blank, uploaded: BTreeMap::new(), hosts: BTreeMap::new() }
    }

    pub fn register(&mut self, device: &Device, view: &TextureView, alpha: Alpha) -> Result<HostTexture, RenderError> {
        // Shared by all renderers, so that a handle from before a lost device names nothing in the next.
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let texture = view.texture();
        let is_usable = texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING)
            && texture.dimension() == wgpu::TextureDimension::D2
            && texture.sample_count() == 1
            && texture.format().sample_type(None, Some(device.features()))
                == Some(wgpu::TextureSampleType::Float { filterable: true });
        if !is_usable {
            return Err(RenderError::UnusableTexture);
        }
        let handle =
            HostTexture { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), size: [texture.width(), texture.height()] };
        self.hosts.insert(handle.id, bind(device, &self.layout, view, handle.size, is_linear(texture.format()), alpha));
        Ok(handle)
    }

    pub fn unregister(&mut self, texture: HostTexture) {
        self.hosts.remove(&texture.id);
    }

    pub fn update(&mut self, textures: &BTreeMap<u16, Texture>, uploader: &mut Uploader) {
        self.uploaded.retain(
            |key, (held, _)| matches!(textures.get(key), Some(Texture::Pixels(pixels)) if Arc::ptr_eq(pixels, held)),
        );
        for (key, texture) in textures {
            if let Texture::Pixels(pixels) = texture {
                self.uploaded
                    .entry(*key)
                    .or_insert_with(|| (Arc::clone(pixels), upload(pixels, &self.layout, uploader)));
            }
        }
    }

    pub fn group(&self, key: Option<u16>, textures: &BTreeMap<u16, Texture>) -> &BindGroup {
        let find = |key| match textures.get(&key)? {
            Texture::Pixels(_) => self.uploaded.get(&key).map(|(_, group)| group),
            Texture::Host(host) => self.hosts.get(&host.id),
        };
        key.and_then(find).unwrap_or(&self.blank)
    }
}

fn upload(pixels: &Pixels, layout: &BindGroupLayout, uploader: &mut Uploader) -> BindGroup {
    // Quads count texels at the full size, so a device that needs a smaller copy changes nothing for them.
    let mut fitted = Cow::Borrowed(pixels);
    while fitted.size.iter().any(|side| *side > uploader.limits.max_texture_dimension_2d) {
        fitted = Cow::Owned(fitted.halved());
    }
    let [width, height] = fitted.size;
    let texture =
        texture(uploader.device, "hudlight image", [width, height, 1], texture_format(pixels.format), SAMPLED);
    uploader.write_texture(&texture, [0; 3], width, &fitted.data);
    bind(uploader.device, layout, &texture.create_view(&Default::default()), pixels.size, false, Alpha::Premultiplied)
}

fn bind(
    device: &Device,
    layout: &BindGroupLayout,
    view: &TextureView,
    size: [u32; 2],
    is_linear: bool,
    alpha: Alpha,
) -> BindGroup {
    let [width, height] = size.map(|side| (side as f32).to_bits());
    let info = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("hudlight texture info"),
        contents: bytemuck::cast_slice(&[width, height, is_linear.into(), (alpha == Alpha::Straight).into()]),
        usage: wgpu::BufferUsages::UNIFORM,
    });
    group(device, layout, [wgpu::BindingResource::TextureView(view), info.as_entire_binding()])
}
