//! Draws Hudlight's [`DrawList`] with wgpu, over a target that the game has already tone mapped.
//!
//! The game owns the device, the target and the loop. A [`Renderer`] keeps a copy of the list on the GPU, uploads what
//! changed, and draws it in one pass of a few instanced draw calls. It needs nothing beyond WebGL2's limits.
//!
//! ```no_run
//! # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, target: &wgpu::TextureView, list: &hudlight_draw_list::DrawList) -> Result<(), hudlight_render::RenderError> {
//! let mut renderer = hudlight_render::Renderer::new(device, queue, target.texture().format());
//!
//! let mut encoder = device.create_command_encoder(&Default::default());
//! renderer.render(&mut encoder, target, list)?;
//! queue.submit([encoder.finish()]);
//! # Ok(()) }
//! ```
//!
//! With the `world` feature, `WorldRenderer` also draws a scene's sprites and shapes under the UI.

mod atlases;
mod backdrop_blur;
mod canvas;
mod composite;
mod descriptors;
mod fill;
mod gpu;
mod gpu_buffers;
mod gpu_draw_list;
mod offscreen;
mod pipelines;
mod plan;
mod renderer;
mod schedule;
mod shared;
mod standalone_textures;
mod surfaces;
mod swapchain;
pub mod util;
#[cfg(feature = "world")]
mod world;

pub use gpu::Gpu;
pub use hudlight_draw_list::{DrawList, HostTexture};
pub use offscreen::{Offscreen, Readback};
pub use renderer::{FrameStats, Renderer};
pub use standalone_textures::Alpha;
pub use surfaces::ScenePass;
pub use swapchain::{Acquired, Swapchain};
pub use wgpu;
#[cfg(feature = "world")]
pub use world::{WorldRenderer, WorldStats};

/// Why something could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The target blends in linear light, and cannot be read to blend any other way.
    #[error(
        "the UI cannot blend as a browser does on this {0:?} target: give the target TextureUsages::COPY_SRC, or draw to a \
         view of it in a non-sRGB format"
    )]
    TargetNotReadable(wgpu::TextureFormat),
    /// [`Renderer::paint`] was used with a format that needs passes of its own.
    #[error(
        "the UI cannot be painted into another's pass on a {0:?} target: use Renderer::render, or a non-sRGB format"
    )]
    NeedsOwnPass(wgpu::TextureFormat),
    /// A backdrop blur was left out. All else was drawn.
    #[error("a backdropBlur was left out: it needs Renderer::render, and a target with TextureUsages::COPY_SRC")]
    BackdropNotReadable,
    /// A frame has more backdrop blurs than can be drawn. All else was drawn.
    #[error(
        "some backdropBlurs were left out: a frame may stack 1,000 of them, and blur 16 times its area or 20 million \
         pixels, whichever is more"
    )]
    TooManyBlurs,
    /// The device's driver refused a user's shader, and its elements were drawn plain.
    #[error("this device cannot compile the shader {id:?}, so its elements are drawn plain: {cause}")]
    ShaderRefused {
        /// The shader's id in its scene.
        id: String,
        /// What wgpu said.
        cause: String,
    },
    /// A size is past what the device allows.
    #[error("{what} is {size}, and this device allows {limit}")]
    TooLarge {
        /// What was measured.
        what: &'static str,
        /// The size that was asked for.
        size: u64,
        /// The largest size allowed.
        limit: u64,
    },
    /// A host's texture cannot be sampled by the UI.
    #[error("a texture for the UI must be 2D, filterable, single-sampled and have TextureUsages::TEXTURE_BINDING")]
    UnusableTexture,
    /// wgpu found no adapter.
    #[error(
        "no GPU or software renderer was found ({0}). On Debian or Ubuntu, `sudo apt install mesa-vulkan-drivers` installs \
         one; on Fedora, `sudo dnf install mesa-vulkan-drivers`; on Arch, `sudo pacman -S vulkan-swrast`"
    )]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    /// A window cannot be drawn to.
    #[error(
        "no GPU or software renderer can draw to the window ({0}); on Debian or Ubuntu, install mesa-vulkan-drivers"
    )]
    NoSurface(String),
    /// The adapter gave no device.
    #[error("the GPU could not be opened: {0}")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// The device was lost before a picture was read back.
    #[error("the picture could not be read back from the GPU: {0}")]
    Readback(String),
}

fn check_limit(what: &'static str, size: impl Into<u64>, limit: impl Into<u64>) -> Result<(), RenderError> {
    let (size, limit) = (size.into(), limit.into());
    if size <= limit { Ok(()) } else { Err(RenderError::TooLarge { what, size, limit }) }
}
