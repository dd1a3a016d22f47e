//! What a program adds to the runtime's window.

use hudlight_engine::{Color, Input, Problem, Ui};
use hudlight_render::{Gpu, RenderError, Renderer, WorldRenderer};
use hudlight_winit::WindowLink;
use web_time::Instant;
use winit::window::Window;

use crate::{Game, Session};

/// A frame that a [`Host`] is asked to draw.
pub struct Frame<'a> {
    /// The device. It is the same in every frame until [`Host::release_device`].
    pub gpu: &'a Gpu,
    /// Where to record the frame's passes. The window submits it.
    pub encoder: &'a mut wgpu::CommandEncoder,
    /// The texture to fill. It has the window's size, and can be copied from.
    pub target: &'a wgpu::TextureView,
    /// The window's view, and where the game's view lies in it.
    pub link: &'a WindowLink,
    /// The problems that the game has had so far.
    pub problems: &'a [Problem],
}

/// Draws a window's frames, and may step in between the window and its game. [`DefaultHost`] only draws.
pub trait Host {
    /// Draws `game`. An error is printed once, and the next frame is tried as usual.
    fn draw(&mut self, frame: Frame, game: &mut Game) -> Result<(), RenderError>;

    /// Drops all that the host has on the GPU. The next frame has a new device.
    fn release_device(&mut self);

    /// Called once, when the window has opened and before any script runs.
    fn start(&mut self, _session: &mut Session) {}

    /// Sees each of the window's inputs before the game does, and returns whether to keep it from the game.
    fn intercept(&mut self, _ui: &mut Ui, _input: &Input) -> bool {
        false
    }

    /// Whether something that the host draws, besides the UI and its world, has changed since this was last called.
    fn take_changed(&mut self) -> bool {
        false
    }

    /// Called before the event loop sleeps. Returns when to wake it, if no event comes first.
    fn about_to_wait(&mut self, _session: &mut Session, _window: &Window) -> Option<Instant> {
        None
    }
}

/// The host of an exported game. It draws the camera's background or else black, the 2D world, and the UI.
#[derive(Default)]
pub struct DefaultHost {
    renderers: Option<(Renderer, WorldRenderer)>,
}

impl Host for DefaultHost {
    fn draw(&mut self, Frame { gpu, encoder, target, .. }: Frame, game: &mut Game) -> Result<(), RenderError> {
        let (renderer, world) = self.renderers.get_or_insert_with(|| {
            let format = target.texture().format();
            let mut renderer = Renderer::new(&gpu.device, &gpu.queue, format);
            renderer.warm_up();
            (renderer, WorldRenderer::new(&gpu.device, &gpu.queue, format))
        });
        let prepared = renderer.prepare(game.ui.draw_list())?;
        game.report_render_problems(renderer);
        let background = game.ui.camera().and_then(|(_, camera)| camera.background).unwrap_or(Color::BLACK);
        world.draw(encoder, target, &mut game.ui, renderer, Some(background));
        renderer.finish(encoder, target, prepared).map(drop)
    }

    fn release_device(&mut self) {
        self.renderers = None;
    }
}
