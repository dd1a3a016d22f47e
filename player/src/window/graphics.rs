//! All that the window has on the GPU. The surface or the whole can be dropped, and made again for the next frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use hudlight_engine::{Device, Problem};
use hudlight_render::{Gpu, Offscreen};
use hudlight_winit::WindowLink;
use wgpu::CurrentSurfaceTexture;
use wgpu::util::TextureBlitter;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::window_error;
use crate::Error;
use crate::cli::LookOptions;
use crate::frame::{Backdrop, Frame, Preview};
use crate::game::Game;

pub struct Graphics {
    frame: Frame,
    preview: Option<Preview>,
    /// What is drawn to in place of a surface that cannot be read.
    detour: Option<(Offscreen, TextureBlitter)>,
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    pub gpu: Gpu,
    instance: wgpu::Instance,
    is_lost: Arc<AtomicBool>,
}

impl Graphics {
    pub fn new(display: &OwnedDisplayHandle, window: &Arc<Window>, look: LookOptions) -> Result<Self, Error> {
        let describe = || wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.clone()));
        let (gpu, surface, instance) = Gpu::first_of(describe, |instance| {
            let surface = make_surface(&instance, window)?;
            Ok::<_, Error>((Gpu::open(&instance, Some(&surface))?, surface, instance))
        })?;
        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_lost);
        gpu.device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));

        let mut config = surface
            .get_default_config(&gpu.adapter, 0, 0)
            .ok_or_else(|| window_error("the GPU cannot present to it"))?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        // Where blending is already a browser's, the UI is a single pass.
        let is_plain = |format: &_| matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm);
        let capabilities = surface.get_capabilities(&gpu.adapter);
        config.format = capabilities.formats.into_iter().find(is_plain).unwrap_or(config.format);
        config.usage |= capabilities.usages & wgpu::TextureUsages::COPY_SRC;
        let frame = Frame::new(&gpu, config.format, look).warmed_up();
        Ok(Self { frame, preview: None, detour: None, surface: Some(surface), config, gpu, instance, is_lost })
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    pub fn release_surface(&mut self) {
        (self.surface, self.config.width) = (None, 0);
    }

    pub fn present(
        &mut self,
        window: &Arc<Window>,
        link: &WindowLink,
        device: Option<Device>,
        game: &mut Game,
        problems: &[Problem],
    ) -> Result<(), Error> {
        let view = link.window_view();
        match self.acquire(window, view.pixels())? {
            CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => {
                let wanted = device.map(|device| (device, view, link.viewport()));
                if self.preview.as_ref().map(|preview| preview.made_for) != wanted {
                    self.preview = wanted.map(|wanted| Preview::new(&self.frame, wanted)).transpose()?;
                }
                let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
                let target = texture.texture.create_view(&Default::default());
                match &mut self.preview {
                    Some(preview) => preview.draw(&mut self.frame, &mut encoder, &target, game)?,
                    None => self.draw(&mut encoder, &target, game)?,
                }
                self.frame.annotate(&mut encoder, &target, view.dpr, problems);
                self.gpu.queue.submit([encoder.finish()]);
                window.pre_present_notify();
                self.gpu.queue.present(texture);
            }
            CurrentSurfaceTexture::Lost => self.is_lost.store(true, Ordering::Relaxed),
            CurrentSurfaceTexture::Validation => return Err(window_error("its surface is not valid")),
            // Nothing is being shown, so do not spin.
            CurrentSurfaceTexture::Occluded => std::thread::sleep(Duration::from_millis(100)),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Outdated => window.request_redraw(),
        }
        Ok(())
    }

    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        game: &mut Game,
    ) -> Result<(), Error> {
        let wgpu::SurfaceConfiguration { usage, format, width, height, .. } = self.config;
        // Any frame may turn out to have a backdrop blur.
        if usage.contains(wgpu::TextureUsages::COPY_SRC) {
            return Ok(self.frame.draw(encoder, target, game, Backdrop::Scene)?);
        }
        let (offscreen, blitter) =
            match self.detour.take().filter(|(old, _)| old.view().texture().size() == target.texture().size()) {
                Some(detour) => self.detour.insert(detour),
                None => self.detour.insert((
                    Offscreen::with_format(&self.gpu, [width, height], format)?,
                    TextureBlitter::new(&self.gpu.device, format),
                )),
            };
        self.frame.draw(encoder, offscreen.view(), game, Backdrop::Scene)?;
        blitter.copy(&self.gpu.device, encoder, offscreen.view(), target);
        Ok(())
    }

    fn acquire(&mut self, window: &Arc<Window>, size: [u32; 2]) -> Result<CurrentSurfaceTexture, Error> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            none => none.insert(make_surface(&self.instance, window)?),
        };
        let [width, height] = size.map(|side| side.min(self.gpu.device.limits().max_texture_dimension_2d));
        if [self.config.width, self.config.height] != [width, height] {
            (self.config.width, self.config.height) = (width, height);
            surface.configure(&self.gpu.device, &self.config);
        }
        let texture = surface.get_current_texture();
        // Android calls a surface suboptimal for as long as the phone is turned, and a new one would be the same.
        let is_suboptimal = matches!(texture, CurrentSurfaceTexture::Suboptimal(_)) && !cfg!(target_os = "android");
        if is_suboptimal || matches!(texture, CurrentSurfaceTexture::Outdated) {
            // Has the next frame configure it again.
            self.config.width = 0;
        }
        Ok(texture)
    }
}

fn make_surface(instance: &wgpu::Instance, window: &Arc<Window>) -> Result<wgpu::Surface<'static>, Error> {
    instance.create_surface(Arc::clone(window)).map_err(|cause| Error::NoSurface(cause.to_string()))
}
