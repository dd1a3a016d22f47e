//! The window's device and surface. Either can be dropped, and made again for the next frame.

use hudlight_engine::{Problem, Severity};
use hudlight_render::{Acquired, Gpu, Offscreen, RenderError, Swapchain};
use hudlight_winit::WindowLink;
use wgpu::util::TextureBlitter;

use crate::{Frame, Game, Host, NotDrawn, console};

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
    pub fn new(swapchain: Swapchain) -> Self {
        Self { intermediate: None, swapchain, last_error: None }
    }

    /// Has `host` draw a frame, and shows it. The outer error means that the window cannot be drawn to at all.
    pub fn present(
        &mut self,
        host: &mut dyn Host,
        game: &mut Game,
        link: &WindowLink,
        problems: &[Problem],
        before_presenting: impl FnOnce(),
    ) -> Result<Result<(), NotDrawn>, RenderError> {
        let surface = match self.swapchain.acquire(link.window_view().pixels())? {
            Acquired::Frame(surface) => surface,
            Acquired::Lost => return Ok(Err(NotDrawn::DeviceLost)),
            Acquired::Hidden => return Ok(Err(NotDrawn::Hidden)),
            Acquired::NotYet => return Ok(Err(NotDrawn::NotReady)),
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
        before_presenting();
        gpu.queue.present(surface);

        let error = drawn.err().map(|error| game.ui.problem(Severity::Error, None, error.to_string()));
        if let Some(new) = error.as_ref().filter(|_| error != self.last_error) {
            console::write(log::Level::Error, new);
        }
        self.last_error = error;
        Ok(Ok(()))
    }
}
