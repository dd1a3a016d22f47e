//! The GPU's copy of the bitmaps that one or several lists sample.

use std::collections::BTreeMap;
use std::sync::Arc;

use hudlight_draw_list::{Atlas, Atlases, Format, Pixels, Revision, SharedAtlases, Texture};
use wgpu::{BindGroup, BindGroupLayout, Device};

use crate::descriptors::{texture, texture_format};
use crate::gpu_buffers::{SAMPLED, Uploader, WRITE_COST};
use crate::standalone_textures::upload_standalone;

pub(crate) struct GpuAtlases {
    pub source: SharedAtlases,
    pub masks: AtlasTexture,
    pub colors: AtlasTexture,
    /// The bitmaps that are too large for an atlas.
    pub standalone: BTreeMap<u16, StandaloneTexture>,
}

pub(crate) struct StandaloneTexture {
    pixels: Arc<Pixels>,
    pub group: BindGroup,
    pub is_opaque: bool,
}

impl StandaloneTexture {
    fn new(pixels: &Arc<Pixels>, layout: &BindGroupLayout, uploader: &mut Uploader) -> Self {
        // A row at a time, with no branch for each texel, so that the compiler can use vectors.
        let is_opaque = |row: &[u8]| {
            row.as_chunks().0.iter().fold(u32::MAX, |all, texel| all & u32::from_le_bytes(*texel)) >> 24 == 0xff
        };
        Self {
            pixels: Arc::clone(pixels),
            group: upload_standalone(pixels, layout, uploader),
            is_opaque: pixels.format == Format::Color && pixels.data.chunks(pixels.row_bytes().max(1)).all(is_opaque),
        }
    }
}

impl GpuAtlases {
    pub fn new(device: &Device, source: &SharedAtlases) -> Self {
        let [masks, colors] = [Format::Mask, Format::Color].map(|format| AtlasTexture::new(device, format, 0));
        Self { source: source.clone(), masks, colors, standalone: BTreeMap::new() }
    }

    pub fn update(
        &mut self,
        Atlases { masks, colors, textures }: &Atlases,
        layout: &BindGroupLayout,
        uploader: &mut Uploader,
    ) {
        self.masks.update(masks, uploader);
        self.colors.update(colors, uploader);
        self.standalone.retain(
            |key, held| matches!(textures.get(key), Some(Texture::Pixels(pixels)) if Arc::ptr_eq(pixels, &held.pixels)),
        );
        for (key, texture) in textures {
            if let Texture::Pixels(pixels) = texture {
                self.standalone.entry(*key).or_insert_with(|| StandaloneTexture::new(pixels, layout, uploader));
            }
        }
    }
}

pub(crate) struct AtlasTexture {
    pub view: wgpu::TextureView,
    uploaded: Revision,
}

impl AtlasTexture {
    /// A texture with room for `rows` rows. A first page is only as tall as it needs to be.
    fn new(device: &Device, format: Format, rows: u32) -> Self {
        let rows = rows.max(16).next_power_of_two();
        // OpenGL takes one layer for a plain texture, and a multiple of six for a cube.
        let size = [Atlas::PAGE_SIDE, rows.min(Atlas::PAGE_SIDE), (rows / Atlas::PAGE_SIDE).max(2)];
        let texture = texture(device, "hudlight atlas", size, texture_format(format), SAMPLED);
        let layers =
            wgpu::TextureViewDescriptor { dimension: Some(wgpu::TextureViewDimension::D2Array), ..Default::default() };
        Self { view: texture.create_view(&layers), uploaded: Revision::default() }
    }

    fn update(&mut self, atlas: &Atlas, uploader: &mut Uploader) {
        let (row_bytes, size) = (atlas.row_bytes(), self.view.texture().size());
        let rows = (atlas.bytes.len() / row_bytes) as u32;
        let capacity =
            if size.height < Atlas::PAGE_SIDE { size.height } else { size.height * size.depth_or_array_layers };
        if rows > capacity || (capacity > 4 * Atlas::PAGE_SIDE && rows < capacity / 4) {
            *self = Self::new(uploader.device, atlas.format, rows);
        }
        let page_bytes = row_bytes * Atlas::PAGE_SIDE as usize;
        for mut range in atlas.bytes.changed_since(self.uploaded, WRITE_COST) {
            while !range.is_empty() {
                let page = range.start / page_bytes;
                let end = range.end.min((page + 1) * page_bytes);
                let corner = [0, (range.start % page_bytes / row_bytes) as u32, page as u32];
                uploader.write_texture(self.view.texture(), corner, Atlas::PAGE_SIDE, &atlas.bytes[range.start..end]);
                range.start = end;
            }
        }
        self.uploaded = atlas.bytes.revision();
    }
}
