//! A device that draws to a window, for hosts that have none of their own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use wgpu::{CurrentSurfaceTexture, Surface, SurfaceTexture, TextureFormat, TextureUsages};

use crate::{Gpu, RenderError};

#[cfg(not(target_family = "wasm"))]
type Window = Arc<dyn wgpu::DisplayAndWindowHandle>;
#[cfg(target_family = "wasm")]
type Window = wgpu::web_sys::HtmlCanvasElement;

/// A window's surface and its device. It follows the window's size, and makes the surface again after it has been released.
pub struct Swapchain {
    surface: Option<Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    /// The device that draws to the window.
    pub gpu: Gpu,
    instance: wgpu::Instance,
    window: Window,
    is_lost: Arc<AtomicBool>,
}

/// The outcome of [`Swapchain::acquire`].
#[derive(Debug)]
pub enum Acquired {
    /// The texture to draw to and then present.
    Frame(SurfaceTexture),
    /// No texture is ready. Ask again in the next frame.
    NotYet,
    /// The window is not being shown.
    Hidden,
    /// The surface or device is lost. Make another swapchain, and make again all that was on its device.
    Lost,
}

impl Swapchain {
    /// Opens a device that can draw to `window`. `display` is the one that `window` is on, such as winit's `OwnedDisplayHandle`.
    #[cfg(not(target_family = "wasm"))]
    pub fn new(
        display: impl wgpu::wgt::WgpuHasDisplayHandle + Clone,
        window: Arc<dyn wgpu::DisplayAndWindowHandle>,
    ) -> Result<Self, RenderError> {
        let describe = || wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.clone()));
        Gpu::first_of(describe, |instance| pollster::block_on(Self::open(instance, Arc::clone(&window))))
    }

    /// Opens a device that can draw to `canvas`: WebGPU if `backends` has that and the browser has an adapter, or else WebGL2.
    #[cfg(target_family = "wasm")]
    pub async fn for_canvas(
        canvas: wgpu::web_sys::HtmlCanvasElement,
        backends: wgpu::Backends,
    ) -> Result<Self, RenderError> {
        let descriptor =
            wgpu::InstanceDescriptor { backends, ..wgpu::InstanceDescriptor::new_without_display_handle() };
        Self::open(wgpu::util::new_instance_with_webgpu_detection(descriptor).await, canvas).await
    }

    async fn open(instance: wgpu::Instance, window: Window) -> Result<Self, RenderError> {
        let surface = make_surface(&instance, &window)?;
        let gpu = Gpu::open(&instance, Some(&surface)).await?;
        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_lost);
        gpu.device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));

        let config = surface.get_default_config(&gpu.adapter, 0, 0);
        let mut config = config.ok_or(RenderError::NoSurface("the GPU cannot present to it".into()))?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        // Where blending is already a browser's, the UI is a single pass.
        let is_plain = |format: &_| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let capabilities = surface.get_capabilities(&gpu.adapter);
        config.format = capabilities.formats.into_iter().find(is_plain).unwrap_or(config.format);
        config.usage |= capabilities.usages & TextureUsages::COPY_SRC;
        Ok(Self { surface: Some(surface), config, gpu, instance, window, is_lost })
    }

    /// The texture format of the frames.
    pub fn format(&self) -> TextureFormat {
        self.config.format
    }

    /// Drops the surface until the next frame. Call it on a suspension, when Android takes the window away.
    pub fn release_surface(&mut self) {
        self.surface = None;
        self.config.width = 0;
    }

    /// The next frame, for a window of `size` pixels, neither of which may be 0.
    pub fn acquire(&mut self, size: [u32; 2]) -> Result<Acquired, RenderError> {
        if self.is_lost.load(Ordering::Relaxed) {
            return Ok(Acquired::Lost);
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            none => none.insert(make_surface(&self.instance, &self.window)?),
        };
        let [width, height] = size.map(|side| side.min(self.gpu.device.limits().max_texture_dimension_2d));
        if [self.config.width, self.config.height] != [width, height] {
            self.config.width = width;
            self.config.height = height;
            surface.configure(&self.gpu.device, &self.config);
        }
        let texture = surface.get_current_texture();
        // Android calls a surface suboptimal for as long as the phone is turned, and a new one would be the same.
        let is_suboptimal = matches!(texture, CurrentSurfaceTexture::Suboptimal(_)) && !cfg!(target_os = "android");
        if is_suboptimal || matches!(texture, CurrentSurfaceTexture::Outdated) {
            // Has the next frame configure it again.
            self.config.width = 0;
        }
        Ok(match texture {
            CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => {
                Acquired::Frame(texture)
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Outdated => Acquired::NotYet,
            CurrentSurfaceTexture::Occluded => Acquired::Hidden,
            CurrentSurfaceTexture::Validation if !self.is_lost.load(Ordering::Relaxed) => {
                return Err(RenderError::NoSurface("its surface is not valid".into()));
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => Acquired::Lost,
        })
    }
}

fn make_surface(instance: &wgpu::Instance, window: &Window) -> Result<Surface<'static>, RenderError> {
    #[cfg(not(target_family = "wasm"))]
    let target = Arc::clone(window);
    #[cfg(target_family = "wasm")]
    let target = wgpu::SurfaceTarget::Canvas(window.clone());
    instance.create_surface(target).map_err(|cause| RenderError::NoSurface(cause.to_string()))
}

impl std::fmt::Debug for Swapchain {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Swapchain").field("config", &self.config).finish_non_exhaustive()
    }
}
