//! Textures outside the atlases: large bitmaps, and the host's own.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering};

use hudlight_draw_list::{HostTexture, Pixels};
use wgpu::{BindGroup, BindGroupLayout, Device, TextureFormat, TextureView};

use crate::RenderError;
use crate::descriptors::{size_of_view, texture, texture_format};
use crate::gpu_buffers::{SAMPLED, Uploader};
use crate::shared::{Shared, lock};
use crate::util::{bind_group, buffer_with};

/// How a texture's colours relate to its alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    /// Colour is independent of alpha, as in an image file.
    Straight,
    /// Colour is already multiplied by alpha, as after blending onto a clear target.
    Premultiplied,
}

/// Whether sampling and blending in `format` work on linear light, and not on sRGB-encoded values.
pub(crate) fn is_linear(format: TextureFormat) -> bool {
    format.is_srgb()
        || matches!(format, TextureFormat::Rgba16Float | TextureFormat::Rgba32Float | TextureFormat::Rg11b10Ufloat)
}

impl Shared {
    pub fn register(&self, view: &TextureView, alpha: Alpha) -> Result<HostTexture, RenderError> {
        // Shared by all renderers, so that a handle from before a lost device names nothing in the next.
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let texture = view.texture();
        let is_usable = texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING)
            && texture.dimension() == wgpu::TextureDimension::D2
            && texture.sample_count() == 1
            && texture.format().sample_type(None, Some(self.device.features()))
                == Some(wgpu::TextureSampleType::Float { filterable: true });
        if !is_usable {
            return Err(RenderError::UnusableTexture);
        }
        let handle = HostTexture { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), size: size_of_view(view) };
        let bound = bind_standalone(
            &self.device,
            &self.layouts.standalone,
            view,
            handle.size,
            is_linear(texture.format()),
            alpha,
        );
        lock(&self.host_textures).insert(handle.id, bound);
        Ok(handle)
    }
}

pub(crate) fn upload_standalone(pixels: &Pixels, layout: &BindGroupLayout, uploader: &mut Uploader) -> BindGroup {
    // Quads count texels at the full size, so a device that needs a smaller copy changes nothing for them.
    let mut fitted = Cow::Borrowed(pixels);
    while fitted.size.iter().any(|side| *side > uploader.limits.max_texture_dimension_2d) {
        fitted = Cow::Owned(fitted.halved());
    }
    let [width, height] = fitted.size;
    let texture =
        texture(uploader.device, "hudlight image", [width, height, 1], texture_format(pixels.format), SAMPLED);
    uploader.write_texture(&texture, [0; 3], width, &fitted.data);
    bind_standalone(
        uploader.device,
        layout,
        &texture.create_view(&Default::default()),
        pixels.size,
        false,
        Alpha::Premultiplied,
    )
}

pub(crate) fn bind_standalone(
    device: &Device,
    layout: &BindGroupLayout,
    view: &TextureView,
    size: [u32; 2],
    is_linear: bool,
    alpha: Alpha,
) -> BindGroup {
    let [width, height] = size.map(|side| (side as f32).to_bits());
    let info = [width, height, is_linear.into(), (alpha == Alpha::Straight).into()];
    let info = buffer_with(device, &info, wgpu::BufferUsages::UNIFORM);
    bind_group(device, layout, [wgpu::BindingResource::TextureView(view), info.as_entire_binding()])
}
