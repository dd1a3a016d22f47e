//! The window's device and surface. Either can be dropped, and made again for the next frame.

use std::sync::Arc;
use std::time::Duration;

use hudlight_engine::{Problem, Severity};
use hudlight_render::{Acquired, Gpu, Offscreen, RenderError, Swapchain};
use hudlight_winit::WindowLink;
use wgpu::util::TextureBlitter;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::{DeviceLost, Frame, Game, Host};

pub struct Graphics {
    intermediate: Option<Intermediate>,
    pub swapchain: Swapchain,
    /// Why the last frame could not be drawn, so that a lasting error is printed only once.
    last_error: Option<Problem>,
}

/// A texture that is drawn to in place of a surface that cannot be copied from, which a backdrop blur needs.
struct Intermediate {
    texture: Offscreen,
    blitter: TextureBlitter,
}

impl Intermediate {
    fn new(gpu: &Gpu, surface: &wgpu::Texture) -> Result<Self, RenderError> {
        Ok(Self {
            texture: Offscreen::with_format(gpu, [surface.width(), surface.height()], surface.format())?,
            blitter: TextureBlitter::new(&gpu.device, surface.format()),
        })
    }
}

impl Graphics {
    pub fn new(display: &OwnedDisplayHandle, window: &Arc<Window>) -> Result<Self, RenderError> {
        let swapchain = Swapchain::new(display.clone(), Arc::clone(window) as _)?;
        Ok(Self { intermediate: None, swapchain, last_error: None })
    }

    /// Has `host` draw a frame, and shows it. The outer error means that the window cannot be drawn to at all.
    pub fn present(
        &mut self,
        window: &Window,
        host: &mut dyn Host,
        game: &mut Game,
        link: &WindowLink,
        problems: &[Problem],
    ) -> Result<Result<(), DeviceLost>, RenderError> {
        let surface = match self.swapchain.acquire(link.window_view().pixels())? {
            Acquired::Frame(surface) => surface,
            Acquired::Lost => return Ok(Err(DeviceLost)),
            Acquired::Hidden => {
                // Nothing is being shown, so the display does not pace the loop.
                std::thread::sleep(Duration::from_millis(100));
                return Ok(Ok(()));
            }
            Acquired::NotYet => {
                window.request_redraw();
                return Ok(Ok(()));
            }
        };
        let gpu = &self.swapchain.gpu;
        self.intermediate.take_if(|old| old.texture.view().texture().size() != surface.texture.size());
        if self.intermediate.is_none() && !surface.texture.usage().contains(wgpu::TextureUsages::COPY_SRC) {
            self.intermediate = Some(Intermediate::new(gpu, &surface.texture)?);
        }

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let view = surface.texture.create_view(&Default::default());
        let target = self.intermediate.as_ref().map_or(&view, |intermediate| intermediate.texture.view());
        let drawn = host.draw(Frame { gpu, encoder: &mut encoder, target, link, problems }, game);
        if let Some(intermediate) = &self.intermediate {
            intermediate.blitter.copy(&gpu.device, &mut encoder, target, &view);
        }
        gpu.queue.submit([encoder.finish()]);
        window.pre_present_notify();
        gpu.queue.present(surface);

        let error = drawn.err().map(|error| game.ui.problem(Severity::Error, None, error.to_string()));
        if let Some(new) = error.as_ref().filter(|_| error != self.last_error) {
            eprintln!("{new}");
        }
        self.last_error = error;
        Ok(Ok(()))
    }
}
