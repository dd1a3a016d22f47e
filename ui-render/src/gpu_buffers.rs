//! The GPU's copies of a draw list's tracked parts. Each grows when it must, and takes only the ranges that changed.

use hudlight_draw_list::{Quad, Revision, Tracked};
use wgpu::{Device, Queue, TextureUsages};

use crate::descriptors::{buffer, texture};
use crate::{FrameStats, RenderError, check_limit};

/// A write has a fixed cost of about this many bytes' worth, so a gap smaller than this is written over.
pub(crate) const WRITE_COST: usize = 96 << 10;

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
    uploaded: Revision,
}

impl QuadBuffer {
    pub fn new(device: &Device, size: u64) -> Self {
        Self { buffer: buffer(device, size, wgpu::BufferUsages::VERTEX), uploaded: Revision::default() }
    }

    pub fn update(&mut self, quads: &Tracked<Quad>, uploader: &mut Uploader) -> Result<(), RenderError> {
        let (needed, limit) = (size_of_val(&quads[..]) as u64, uploader.limits.max_buffer_size);
        if needed > self.buffer.size() {
            check_limit("the UI's quad buffer, in bytes,", needed, limit)?;
            *self = Self::new(uploader.device, (needed + needed / 2).min(limit) & !3);
        }
        for range in quads.changed_since(self.uploaded, WRITE_COST / size_of::<Quad>()) {
            uploader.write_buffer(&self.buffer, range.start * size_of::<Quad>(), bytemuck::cast_slice(&quads[range]));
        }
        self.uploaded = quads.revision();
        Ok(())
    }
}

/// Records in a texture, because phones may lack storage buffers.
pub(crate) struct Table<T> {
    pub view: wgpu::TextureView,
    uploaded: Revision,
    /// Whole rows of records, on their way to the texture.
    padded: Vec<T>,
}

impl<T: bytemuck::Pod> Table<T> {
    /// Records in each row of the texture. It must match `quad.wgsl`.
    const PER_ROW: usize = 256;
    const TEXELS_EACH: usize = size_of::<T>().div_ceil(16);

    pub fn new(device: &Device, format: wgpu::TextureFormat, rows: u32) -> Self {
        let size = [(Self::PER_ROW * Self::TEXELS_EACH) as u32, rows, 1];
        let view = texture(device, "hudlight table", size, format, SAMPLED).create_view(&Default::default());
        Self { view, uploaded: Revision::default(), padded: Vec::new() }
    }

    /// Uploads the records that changed, and returns whether the texture was replaced.
    pub fn update(&mut self, records: &Tracked<T>, uploader: &mut Uploader) -> Result<bool, RenderError> {
        let (rows, limit) = (records.len().div_ceil(Self::PER_ROW) as u32, uploader.limits.max_texture_dimension_2d);
        let has_grown = rows > self.view.texture().height();
        if has_grown {
            check_limit("the number of entities", records.len() as u64, u64::from(limit) * Self::PER_ROW as u64)?;
            *self = Self::new(uploader.device, self.view.texture().format(), (rows + rows / 2).min(limit));
        }
        for mut range in records.changed_since(self.uploaded, WRITE_COST / size_of::<T>()) {
            // A write is a rectangle: whole rows, and then part of one.
            if range.start / Self::PER_ROW != (range.end - 1) / Self::PER_ROW {
                range.start -= range.start % Self::PER_ROW;
            }
            let mut changed = &records[range.clone()];
            // Padding the last row in a copy costs less than a second write, unless there is much to copy.
            if changed.len() > Self::PER_ROW && size_of_val(changed) <= WRITE_COST {
                range.end = range.end.next_multiple_of(Self::PER_ROW);
                self.padded.clear();
                self.padded.extend_from_slice(&records[range.start..range.end.min(records.len())]);
                self.padded.resize(range.len(), T::zeroed());
                changed = &self.padded;
            }
            let (whole_rows, rest) = changed.split_at(range.len() - range.len() % Self::PER_ROW);
            for (start, part) in [(range.start, whole_rows), (range.end - rest.len(), rest)] {
                let corner =
                    [start % Self::PER_ROW * Self::TEXELS_EACH, start / Self::PER_ROW, 0].map(|edge| edge as u32);
                let width = part.len().min(Self::PER_ROW) * Self::TEXELS_EACH;
                if width > 0 {
                    uploader.write_texture(self.view.texture(), corner, width as u32, bytemuck::cast_slice(part));
                }
            }
        }
        self.uploaded = records.revision();
        Ok(has_grown)
    }
}

/// A uniform buffer of `N` floats, which start as zeros and are uploaded only when they change.
pub(crate) struct Uniform<const N: usize> {
    numbers: [f32; N],
    buffer: wgpu::Buffer,
}

impl<const N: usize> Uniform<N> {
    pub fn new(device: &Device) -> Self {
        Self { numbers: [0.0; N], buffer: buffer(device, size_of::<[f32; N]>() as u64, wgpu::BufferUsages::UNIFORM) }
    }

    pub fn update(&mut self, numbers: [f32; N], uploader: &mut Uploader) {
        if std::mem::replace(&mut self.numbers, numbers) != numbers {
            uploader.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&numbers));
        }
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        self.buffer.as_entire_binding()
    }
}

/// A short list of instances. It is written from the first that differs to the last.
#[derive(Default)]
pub(crate) struct Instances {
    /// What the buffer starts with.
    written: Vec<u8>,
    buffer: Option<wgpu::Buffer>,
}

impl Instances {
    pub fn update<T: bytemuck::Pod>(&mut self, instances: &[T], uploader: &mut Uploader) {
        let (bytes, size): (&[u8], _) = (bytemuck::cast_slice(instances), size_of::<T>());
        if self.written.starts_with(bytes) {
            return;
        }
        if self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64).is_some() {
            self.written.clear();
        }
        let pairs = || bytes.chunks_exact(size).zip(self.written.chunks_exact(size));
        let start = size * pairs().take_while(|(new, old)| new == old).count();
        let same_at_end =
            pairs().rev().take_while(|(new, old)| bytes.len() <= self.written.len() && new == old).count();
        let changed = start..bytes.len() - size * same_at_end;
        let buffer = self
            .buffer
            .get_or_insert_with(|| buffer(uploader.device, bytes.len() as u64 * 2, wgpu::BufferUsages::VERTEX));
        uploader.write_buffer(buffer, start, &bytes[changed]);
        bytes.clone_into(&mut self.written);
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        if let Some(buffer) = &self.buffer {
            pass.set_vertex_buffer(0, buffer.slice(..));
        }
    }
}
