//! Opening a device, for hosts that have none of their own.

use crate::RenderError;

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
    #[cfg(not(target_family = "wasm"))]
    pub fn headless() -> Result<Self, RenderError> {
        Self::first_of(wgpu::InstanceDescriptor::new_without_display_handle_from_env, |instance| {
            pollster::block_on(Self::open(&instance, None))
        })
    }

    /// Tries `open` with the main back ends of the instance that `describe` gives, and only then with OpenGL, which is
    /// slow to start. The second try has OpenGL alone, since on Android a Vulkan surface would take the window from it.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn first_of<T, E>(
        describe: impl Fn() -> wgpu::InstanceDescriptor,
        open: impl Fn(wgpu::Instance) -> Result<T, E>,
    ) -> Result<T, E> {
        let attempt = |tier| {
            let descriptor = describe();
            open(wgpu::Instance::new(wgpu::InstanceDescriptor { backends: descriptor.backends & tier, ..descriptor }))
        };
        match attempt(wgpu::Backends::PRIMARY) {
            Err(_) if describe().backends.intersects(wgpu::Backends::SECONDARY) => attempt(wgpu::Backends::SECONDARY),
            outcome => outcome,
        }
    }

    /// The best adapter of `instance` that can present to `surface`.
    pub(crate) async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, RenderError> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            // The default takes blocks of 128 and 64 MB at the start, which is much of a phone's allowance.
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await?;
        Ok(Self { adapter, device, queue })
    }
}
