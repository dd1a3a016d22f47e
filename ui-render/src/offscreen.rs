//! Drawing with no window: for screenshots, tools and tests.

use wgpu::{TextureFormat, TextureUsages};

use crate::descriptors::texture;
use crate::util::begin_pass;
use crate::{RenderError, check_limit};

/// An open device, with no more than a phone's limits.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// The best adapter that needs no display. `WGPU_BACKEND=gl` or `vulkan` in the environment picks the back end.
    pub fn headless() -> Result<Self, RenderError> {
        Self::first_of(wgpu::InstanceDescriptor::new_without_display_handle_from_env, |instance| {
            Self::open(&instance, None)
        })
    }

    /// Tries `open` with the main back ends of the instance that `describe` gives, and only then with OpenGL, which is
    /// slow to start.
    pub(crate) fn first_of<T, E>(
        describe: impl Fn() -> wgpu::InstanceDescriptor,
        open: impl Fn(wgpu::Instance) -> Result<T, E>,
    ) -> Result<T, E> {
        let attempt = |tier| {
            let descriptor = describe();
            open(wgpu::Instance::new(wgpu::InstanceDescriptor { backends: descriptor.backends & tier, ..descriptor }))
        };
        attempt(wgpu::Backends::PRIMARY).or_else(|_| attempt(wgpu::Backends::all()))
    }

    /// The best adapter of `instance` that can present to `surface`.
    pub(crate) fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self, RenderError> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let (device, queue) = pollster::block_on(
            adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }),
        )?;
        Ok(Self { adapter, device, queue })
    }
}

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
    pub fn read(&self, mut encoder: wgpu::CommandEncoder) -> Result<Vec<u8>, RenderError> {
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

        // A failure to map shows again below.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| RenderError::Readback(error.to_string()))?;
        let mapped = buffer.get_mapped_range(..).map_err(|error| RenderError::Readback(error.to_string()))?;
        let row_bytes = row_bytes(texture.width(), texture.format()) as usize;
        Ok(mapped.chunks(padded as usize).map(|row| &row[..row_bytes]).collect::<Vec<_>>().concat())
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

fn row_bytes(width: u32, format: TextureFormat) -> u32 {
    width * format.block_copy_size(None).unwrap_or(4)
}

fn padded_row_bytes(width: u32, format: TextureFormat) -> u32 {
    row_bytes(width, format).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
