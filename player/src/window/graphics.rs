//! All that the window has on the GPU. The surface or the whole can be dropped, and made again for the next frame.

use std::sync::Arc;
use std::time::Duration;

use hudlight_engine::{Device, Problem, Severity};
use hudlight_render::{Acquired, Offscreen, RenderError, Swapchain};
use hudlight_winit::WindowLink;
use wgpu::util::TextureBlitter;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::cli::LookOptions;
use crate::frame::{Backdrop, Frame, Preview};
use crate::{DeviceLost, Error, Game};

pub struct Graphics {
    pub frame: Frame,
    preview: Option<Preview>,
    /// What is drawn to in place of a surface that cannot be read.
    detour: Option<(Offscreen, TextureBlitter)>,
    pub swapchain: Swapchain,
    /// Why the last frame could not be drawn. It is shown only for as long as that lasts.
    pub fault: Option<Problem>,
}

impl Graphics {
    pub fn new(display: &OwnedDisplayHandle, window: &Arc<Window>, look: LookOptions) -> Result<Self, Error> {
        let swapchain = Swapchain::new(display.clone(), Arc::clone(window) as _)?;
        let frame = Frame::new(&swapchain.gpu, swapchain.format(), look).warmed_up();
        Ok(Self { frame, preview: None, detour: None, swapchain, fault: None })
    }

    pub fn present(
        &mut self,
        window: &Window,
        link: &WindowLink,
        device: Option<Device>,
        game: &mut Game,
        problems: &[Problem],
        shows_faults: bool,
    ) -> Result<Result<(), DeviceLost>, Error> {
        let view = link.window_view();
        match self.swapchain.acquire(view.pixels())? {
            Acquired::Frame(texture) => {
                let wanted = device.map(|device| (device, view, link.viewport()));
                if self.preview.as_ref().map(|preview| preview.made_for) != wanted {
                    self.preview = wanted.map(|wanted| Preview::new(&self.frame, wanted)).transpose()?;
                }
                let mut encoder = self.swapchain.gpu.device.create_command_encoder(&Default::default());
                let target = texture.texture.create_view(&Default::default());
                let drawn = match &mut self.preview {
                    Some(preview) => preview.draw(&mut self.frame, &mut encoder, &target, game),
                    None => self.draw(&mut encoder, &target, game),
                };
                // The next save, or the next frame, may ask for less.
                let fault = drawn.err().map(|fault| game.ui.problem(Severity::Error, None, fault.to_string()));
                if let Some(new) = fault.as_ref().filter(|_| fault != self.fault) {
                    eprintln!("{new}");
                }
                self.fault = fault;
                match self.fault.as_ref().filter(|_| shows_faults) {
                    Some(fault) => {
                        let all = [std::slice::from_ref(fault), problems].concat();
                        self.frame.annotate(&mut encoder, &target, view.dpr, &all);
                    }
                    None => self.frame.annotate(&mut encoder, &target, view.dpr, problems),
                }
                self.swapchain.gpu.queue.submit([encoder.finish()]);
                window.pre_present_notify();
                self.swapchain.gpu.queue.present(texture);
            }
            Acquired::Lost => return Ok(Err(DeviceLost)),
            // Nothing is being shown, so do not spin.
            Acquired::Hidden => std::thread::sleep(Duration::from_millis(100)),
            Acquired::NotYet => window.request_redraw(),
        }
        Ok(Ok(()))
    }

    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        game: &mut Game,
    ) -> Result<(), RenderError> {
        let (gpu, texture) = (&self.swapchain.gpu, target.texture());
        // Any frame may turn out to have a backdrop blur.
        if texture.usage().contains(wgpu::TextureUsages::COPY_SRC) {
            return self.frame.draw(encoder, target, game, Backdrop::Scene);
        }
        let (offscreen, blitter) =
            match self.detour.take().filter(|(old, _)| old.view().texture().size() == texture.size()) {
                Some(detour) => self.detour.insert(detour),
                None => self.detour.insert((
                    Offscreen::with_format(gpu, [texture.width(), texture.height()], texture.format())?,
                    TextureBlitter::new(&gpu.device, texture.format()),
                )),
            };
        self.frame.draw(encoder, offscreen.view(), game, Backdrop::Scene)?;
        blitter.copy(&gpu.device, encoder, offscreen.view(), target);
        Ok(())
    }
}
