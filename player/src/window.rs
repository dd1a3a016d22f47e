//! The player in a window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use hudlight_engine::Problem;
use hudlight_render::Gpu;
use hudlight_winit::WindowLink;
use wgpu::CurrentSurfaceTexture;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::Key;
use winit::window::{Window, WindowId};

use crate::Error;
use crate::cli::PlayOptions;
use crate::frame::{Backdrop, Frame};
use crate::game::Game;

pub fn run(event_loop: EventLoop<()>, game: Game, options: &PlayOptions) -> Result<(), Error> {
    let mut player = Player {
        options,
        game,
        problems: Vec::new(),
        graphics: None,
        window: None,
        last_frame: Instant::now(),
        failure: None,
    };
    event_loop.run_app(&mut player).map_err(window_error)?;
    player.failure.map_or(Ok(()), Err)
}

fn window_error(cause: impl ToString) -> Error {
    Error::Window(cause.to_string())
}

struct Player<'a> {
    options: &'a PlayOptions,
    game: Game,
    problems: Vec<Problem>,
    /// Dropped on suspension or a lost device, and made again for the next frame.
    graphics: Option<Graphics>,
    window: Option<(Arc<Window>, WindowLink)>,
    last_frame: Instant,
    failure: Option<Error>,
}

impl Player<'_> {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let scene = self.options.scene.as_ref().and_then(|path| path.file_name());
        let title = format!("{} - Hudlight", scene.map_or("Lantern Isle".into(), |name| name.to_string_lossy()));
        let size = self.options.size.clamp([1.0; 2].into(), [16_384.0; 2].into());
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(winit::dpi::LogicalSize::new(size.x, size.y));
        let window = Arc::new(event_loop.create_window(attributes).map_err(window_error)?);
        let link = WindowLink::new(&window, &mut self.game.ui);
        self.window = Some((window, link));
        Ok(())
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        // After a sleep or a stall, the game carries on from where it was.
        let now = Instant::now();
        self.game.update((now - std::mem::replace(&mut self.last_frame, now)).min(Duration::from_millis(100)));
        let size = self.game.ui.view().pixels();
        let Some((window, _)) = self.window.as_ref().filter(|_| !size.contains(&0)) else { return Ok(()) };

        let mut graphics = match self.graphics.take().filter(|graphics| !graphics.is_lost.load(Ordering::Relaxed)) {
            Some(graphics) => graphics,
            None => Graphics::new(event_loop, window, self.options)?,
        };
        match graphics.acquire(size) {
            CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => {
                let mut encoder = graphics.gpu.device.create_command_encoder(&Default::default());
                let target = texture.texture.create_view(&Default::default());
                graphics.frame.draw(&mut encoder, &target, &mut self.game, Backdrop::Scene, &self.problems)?;
                graphics.gpu.queue.submit([encoder.finish()]);
                window.pre_present_notify();
                graphics.gpu.queue.present(texture);
            }
            CurrentSurfaceTexture::Lost => graphics.is_lost.store(true, Ordering::Relaxed),
            CurrentSurfaceTexture::Validation => return Err(window_error("its surface is not valid")),
            // Nothing is being shown, so do not spin.
            CurrentSurfaceTexture::Occluded => std::thread::sleep(Duration::from_millis(100)),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Outdated => window.request_redraw(),
        }

        let problems = self.game.report_problems();
        if self.game.is_moving() || !problems.is_empty() || graphics.is_lost.load(Ordering::Relaxed) {
            window.request_redraw();
        }
        self.problems.extend(problems);
        self.graphics = Some(graphics);
        Ok(())
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), Error>) {
        if let Err(error) = outcome {
            self.failure = Some(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Player<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let outcome = self.open_window(event_loop);
            self.stop_on_error(event_loop, outcome);
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.graphics = None;
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // A surface must go before the display that it is on.
        self.graphics = None;
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((_, link)) = &mut self.window else { return };
        let was_taken = link.on_event(&mut self.game.ui, &event);
        if let Some(input) = link.input(&event) {
            self.game.after_input(input, was_taken);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if self.failure.is_none() => {
                let outcome = self.draw(event_loop);
                self.stop_on_error(event_loop, outcome);
            }
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() && !event.repeat => {
                if let Key::Named(key) = event.logical_key {
                    self.game.key(&format!("{key:?}"));
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((window, link)) = &mut self.window {
            event_loop.set_control_flow(link.schedule(&mut self.game.ui, window));
        }
    }
}

struct Graphics {
    frame: Frame,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    is_lost: Arc<AtomicBool>,
}

impl Graphics {
    fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>, options: &PlayOptions) -> Result<Self, Error> {
        let describe =
            || wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(event_loop.owned_display_handle()));
        let (gpu, surface) = Gpu::first_of(describe, |instance| {
            let surface =
                instance.create_surface(Arc::clone(window)).map_err(|cause| Error::NoSurface(cause.to_string()))?;
            Ok::<_, Error>((Gpu::open(&instance, Some(&surface))?, surface))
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
        match capabilities.formats.into_iter().find(is_plain) {
            Some(format) => config.format = format,
            None => config.usage |= capabilities.usages & wgpu::TextureUsages::COPY_SRC,
        }
        Ok(Self { frame: Frame::new(&gpu, config.format, options.look), surface, config, gpu, is_lost })
    }

    fn acquire(&mut self, size: [u32; 2]) -> CurrentSurfaceTexture {
        let [width, height] = size.map(|side| side.min(self.gpu.device.limits().max_texture_dimension_2d));
        if [self.config.width, self.config.height] != [width, height] {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let texture = self.surface.get_current_texture();
        if matches!(texture, CurrentSurfaceTexture::Suboptimal(_) | CurrentSurfaceTexture::Outdated) {
            // Has the next frame configure it again.
            self.config.width = 0;
        }
        texture
    }
}
