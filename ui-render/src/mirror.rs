//! The GPU's copies of a draw list's tracked parts. Each grows when it must, and takes only the ranges that changed.

use hudlight_draw_list::{Atlas, Format, Quad, Revision, Tracked};
use wgpu::{Device, Queue, TextureUsages};

use crate::pipeline::{texture, texture_format};
use crate::{FrameStats, RenderError, within};

/// A write has a fixed cost of about this many bytes' worth, so a gap smaller than this is written over.
const WRITE_COST: usize = 96 << 10;

pub(crate) const SAMPLED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

pub(crate) struct Uploader<'a> {
    pub device: &'a Device,
    pub queue: &'a Queue,
    pub limits: &'a wgpu::Limits,
    pub stats: &'a mut FrameStats,
}

impl Uploader<'_> {
    pub fn write_buffer(&mut self, buffer: &wgpu::Buffer, offset: usize, bytes: &[u8]) {
        self.queue.write_buffer(buffer, offset as u64, bytes);
        self.count(bytes);
    }

    /// Writes rows of `width` texels, from `corner`, which is x, y and the layer.
    pub fn write_texture(&mut self, texture: &wgpu::Texture, [x, y, z]: [u32; 3], width: u32, bytes: &[u8]) {
        let row_bytes = width * texture.format().block_copy_size(None).unwrap_or(1);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z }, ..texture.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() },
            wgpu::Extent3d { width, height: (bytes.len() / row_bytes as usize) as u32, depth_or_array_layers: 1 },
        );
        self.count(bytes);
    }

    fn count(&mut self, bytes: &[u8]) {
        self.stats.uploads += 1;
        self.stats.uploaded_bytes += bytes.len() as u64;
    }
}

pub(crate) struct QuadBuffer {
    pub buffer: wgpu::Buffer,
    seen: Revision,
}

impl QuadBuffer {
    pub fn new(device: &Device, size: u64) -> Self {
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("hudlight quads"),
            size,
            usage,
            mapped_at_creation: false,
        });
        Self { buffer, seen: Revision::default() }
    }

    pub fn update(&mut self, quads: &Tracked<Quad>, uploader: &mut Uploader) -> Result<(), RenderError> {
        let (needed, limit) = (size_of_val(&quads[..]) as u64, uploader.limits.max_buffer_size);
        if needed > self.buffer.size() {
            within("the UI's quad buffer, in bytes,", needed, limit)?;
            *self = Self::new(uploader.device, (needed + needed / 2).min(limit) & !3);
        }
        for range in quads.changed_since(self.seen, WRITE_COST / size_of::<Quad>()) {
            uploader.write_buffer(&self.buffer, range.start * size_of::<Quad>(), bytemuck::cast_slice(&quads[range]));
        }
        self.seen = quads.revision();
        Ok(())
    }
}

/// Records in a texture, because phones may lack storage buffers.
pub(crate) struct Table<T> {
    pub view: wgpu::TextureView,
    seen: Revision,
    records: std::marker::PhantomData<T>,
}

impl<T: bytemuck::Pod> Table<T> {
    /// As in `ui.wgsl`.
    const PER_ROW: usize = 256;
    const TEXELS_EACH: usize = size_of::<T>().div_ceil(16);

    pub fn new(device: &Device, format: wgpu::TextureFormat, rows: u32) -> Self {
        let size = [(Self::PER_ROW * Self::TEXELS_EACH) as u32, rows, 1];
        let view = texture(device, "hudlight table", size, format, SAMPLED).create_view(&Default::default());
        Self { view, seen: Revision::default(), records: std::marker::PhantomData }
    }

    /// Returns whether the texture was replaced.
    pub fn update(&mut self, records: &Tracked<T>, uploader: &mut Uploader) -> Result<bool, RenderError> {
        let (rows, limit) = (records.len().div_ceil(Self::PER_ROW) as u32, uploader.limits.max_texture_dimension_2d);
        let has_grown = rows > self.view.texture().height();
        if has_grown {
            within("the number of entities", records.len() as u64, u64::from(limit) * Self::PER_ROW as u64)?;
            *self = Self::new(uploader.device, self.view.texture().format(), (rows + rows / 2).min(limit));
        }
        for mut range in records.changed_since(self.seen, WRITE_COST / size_of::<T>()) {
            // A write is a rectangle: whole rows, and then part of one.
            if range.start / Self::PER_ROW != (range.end - 1) / Self::PER_ROW {
                range.start -= range.start % Self::PER_ROW;
            }
            let (whole_rows, rest) = records[range.clone()].split_at(range.len() - range.len() % Self::PER_ROW);
            for (start, part) in [(range.start, whole_rows), (range.end - rest.len(), rest)] {
                let corner =
                    [start % Self::PER_ROW * Self::TEXELS_EACH, start / Self::PER_ROW, 0].map(|edge| edge as u32);
                let width = part.len().min(Self::PER_ROW) * Self::TEXELS_EACH;
                if width > 0 {
                    uploader.write_texture(self.view.texture(), corner, width as u32, bytemuck::cast_slice(part));
                }
            }
        }
        self.seen = records.revision();
        Ok(has_grown)
    }
}

pub(crate) struct AtlasTexture {
    pub view: wgpu::TextureView,
    seen: Revision,
}

impl AtlasTexture {
    /// Room for `rows`. A first page is only as tall as it needs to be.
    pub fn new(device: &Device, format: Format, rows: u32) -> Self {
        let rows = rows.max(16).next_power_of_two();
        // OpenGL takes one layer for a plain texture, and a multiple of six for a cube.
        let size = [Atlas::PAGE_SIDE, rows.min(Atlas::PAGE_SIDE), (rows / Atlas::PAGE_SIDE).max(2)];
        let texture = texture(device, "hudlight atlas", size, texture_format(format), SAMPLED);
        let layers =
            wgpu::TextureViewDescriptor { dimension: Some(wgpu::TextureViewDimension::D2Array), ..Default::default() };
        Self { view: texture.create_view(&layers), seen: Revision::default() }
    }

    pub fn page_size(&self) -> [f32; 2] {
        [self.view.texture().width() as f32, self.view.texture().height() as f32]
    }

    /// Returns whether the texture was replaced.
    pub fn update(&mut self, atlas: &Atlas, uploader: &mut Uploader) -> bool {
        let (row_bytes, size) = (atlas.row_bytes(), self.view.texture().size());
        let rows = (atlas.bytes.len() / row_bytes) as u32;
        let capacity =
            if size.height < Atlas::PAGE_SIDE { size.height } else { size.height * size.depth_or_array_layers };
        let is_replaced = rows > capacity || (capacity > 4 * Atlas::PAGE_SIDE && rows < capacity / 4);
        if is_replaced {
            *self = Self::new(uploader.device, atlas.format, rows);
        }
        let page_bytes = row_bytes * Atlas::PAGE_SIDE as usize;
        for mut range in atlas.bytes.changed_since(self.seen, WRITE_COST) {
            while !range.is_empty() {
                let page = range.start / page_bytes;
                let end = range.end.min((page + 1) * page_bytes);
                let corner = [0, (range.start % page_bytes / row_bytes) as u32, page as u32];
                uploader.write_texture(self.view.texture(), corner, Atlas::PAGE_SIDE, &atlas.bytes[range.start..end]);
                range.start = end;
            }
        }
        self.seen = atlas.bytes.revision();
        is_replaced
    }
}
