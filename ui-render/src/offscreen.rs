//! Drawing with no window: for screenshots, tools and tests.

use std::sync::mpsc;

use wgpu::{TextureFormat, TextureUsages};

use crate::descriptors::texture;
use crate::util::begin_pass;
use crate::{Gpu, RenderError, check_limit};

/// A target that can be read back.
///
/// ```
/// # use hudlight_render::{Gpu, Offscreen, wgpu};
/// let gpu = Gpu::headless()?;
/// let target = Offscreen::new(&gpu, [1, 1])?;
/// let mut encoder = gpu.device.create_command_encoder(&Default::default());
/// target.clear(&mut encoder, wgpu::Color::RED);
/// assert_eq!(target.read(encoder)?, [255, 0, 0, 255]);
/// # Ok::<(), hudlight_render::RenderError>(())
/// ```
#[derive(Debug)]
pub struct Offscreen {
    gpu: Gpu,
    view: wgpu::TextureView,
}

impl Offscreen {
    /// The format that [`Offscreen::new`] gives.
    pub const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

    /// A transparent target of `size` pixels.
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Result<Self, RenderError> {
        Self::with_format(gpu, size, Self::FORMAT)
    }

    /// Like [`new`](Self::new), in any uncompressed colour format that can be drawn to.
    pub fn with_format(gpu: &Gpu, size: [u32; 2], format: TextureFormat) -> Result<Self, RenderError> {
        let ([width, height], limits) = (size.map(|side| side.max(1)), gpu.device.limits());
        check_limit("the picture's longer side", width.max(height), limits.max_texture_dimension_2d)?;
        // It is read back through one buffer, whose rows are padded.
        let texel_bytes = row_bytes(1, format);
        let area = u64::from(padded_row_bytes(width, format) / texel_bytes) * u64::from(height);
        check_limit("the picture's area, in pixels,", area, limits.max_buffer_size / u64::from(texel_bytes))?;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING;
        let view = texture(&gpu.device, "hudlight offscreen", [width, height, 1], format, usage)
            .create_view(&Default::default());
        Ok(Self { gpu: gpu.clone(), view })
    }

    /// The view to draw to.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// Begins a pass that fills the target with `color`.
    pub fn clear<'a>(&self, encoder: &'a mut wgpu::CommandEncoder, color: wgpu::Color) -> wgpu::RenderPass<'a> {
        begin_pass(encoder, &self.view, wgpu::LoadOp::Clear(color))
    }

    /// Submits `encoder`, waits, and returns the target's rows from the top. Drawing leaves their alpha premultiplied.
    /// A web page cannot wait, so there use [`start_reading`](Self::start_reading).
    pub fn read(&self, encoder: wgpu::CommandEncoder) -> Result<Vec<u8>, RenderError> {
        let readback = self.start_reading(encoder);
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(readback_error)?;
        readback.poll()?.ok_or_else(|| readback_error("this platform cannot wait for the GPU"))
    }

    /// Submits `encoder`, and starts to copy the target's pixels without waiting for them.
    pub fn start_reading(&self, mut encoder: wgpu::CommandEncoder) -> Readback {
        let (Gpu { device, queue, .. }, texture) = (&self.gpu, self.view.texture());
        let padded = padded_row_bytes(texture.width(), texture.format());
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("hudlight readback"),
            size: u64::from(padded) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded), ..Default::default() };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        queue.submit([encoder.finish()]);

        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
        let row_bytes = row_bytes(texture.width(), texture.format()) as usize;
        Readback { device: device.clone(), buffer, mapped, row_bytes, padded_row_bytes: padded as usize }
    }

    /// Like [`read`](Self::read) for an 8-bit target, with straight alpha, as image files have.
    pub fn read_straight(&self, encoder: wgpu::CommandEncoder) -> Result<Vec<u8>, RenderError> {
        let mut rgba = self.read(encoder)?;
        for [r, g, b, a] in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|[.., a]| (1..255).contains(a)) {
            for channel in [r, g, b] {
                *channel = ((u32::from(*channel) * 255 + u32::from(*a) / 2) / u32::from(*a)).min(255) as u8;
            }
        }
        Ok(rgba)
    }
}

/// The pixels of an [`Offscreen`], on their way from the GPU.
#[derive(Debug)]
pub struct Readback {
    device: wgpu::Device,
    buffer: wgpu::Buffer,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
    row_bytes: usize,
    padded_row_bytes: usize,
}

impl Readback {
    /// Returns the rows from the top, once, when they have arrived. Until then it returns `None`.
    pub fn poll(&self) -> Result<Option<Vec<u8>>, RenderError> {
        self.device.poll(wgpu::PollType::Poll).map_err(readback_error)?;
        let Ok(outcome) = self.mapped.try_recv() else { return Ok(None) };
        outcome.map_err(readback_error)?;
        let bytes = self.buffer.get_mapped_range(..).map_err(readback_error)?;
        let rows: Vec<_> = bytes.chunks(self.padded_row_bytes).map(|row| &row[..self.row_bytes]).collect();
        Ok(Some(rows.concat()))
    }
}

fn readback_error(cause: impl ToString) -> RenderError {
    RenderError::Readback(cause.to_string())
}

fn row_bytes(width: u32, format: TextureFormat) -> u32 {
    width * format.block_copy_size(None).unwrap_or(4)
}

fn padded_row_bytes(width: u32, format: TextureFormat) -> u32 {
    row_bytes(width, format).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
