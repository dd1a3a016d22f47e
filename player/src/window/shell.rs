//! A real window and GPU, as a session's platform.

use std::sync::Arc;

use hudlight_engine::{Device, Orientation, Problem, Ui, Vec2};
use hudlight_winit::{IS_PHONE, Metrics, ScreenReader, System, WindowLink};
use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::Window;

use super::graphics::Graphics;
use super::{Options, window_error};
use crate::cli::{LookOptions, USUAL_SIZE};
use crate::{DeviceLost, Error, Game, Platform};

pub struct Shell {
    pub graphics: Option<Graphics>,
    pub reader: ScreenReader,
    pub system: System,
    pub window: Arc<Window>,
    display: OwnedDisplayHandle,
    pub look: LookOptions,
    /// Whose view is shown in place of the window's own.
    pub device: Option<Device>,
    shows_problems: bool,
    /// Why the last save was not taken. It is shown in place of the game's problems.
    pub refusal: Vec<Problem>,
    pub failure: Option<Error>,
}

impl Shell {
    pub fn open(event_loop: &ActiveEventLoop, options: &Options, ui: &Ui) -> Result<Self, Error> {
        let mut attributes = Window::default_attributes()
            .with_title(&options.title)
            .with_window_icon(options.icon.clone())
            .with_visible(false);
        if !IS_PHONE {
            let size = options.size.unwrap_or_else(|| usual_size(ui)).clamp(Vec2::ONE, Vec2::splat(16_384.0));
            attributes = attributes.with_inner_size(winit::dpi::LogicalSize::new(size.x, size.y));
        }
        #[cfg(target_os = "ios")]
        let attributes = winit::platform::ios::WindowAttributesExtIOS::with_prefers_status_bar_hidden(attributes, true);
        let window = Arc::new(event_loop.create_window(attributes).map_err(window_error)?);
        let reader = ScreenReader::new(event_loop, &window, &options.title);
        window.set_visible(true);
        Ok(Self {
            graphics: None,
            reader,
            system: System::new(event_loop),
            window,
            display: event_loop.owned_display_handle(),
            look: options.look,
            device: options.device,
            shows_problems: !options.is_shipped,
            refusal: Vec::new(),
            failure: None,
        })
    }

    fn present(
        &mut self,
        game: &mut Game,
        link: &WindowLink,
        problems: &[Problem],
    ) -> Result<Result<(), DeviceLost>, Error> {
        let graphics = match &mut self.graphics {
            Some(graphics) => graphics,
            none => none.insert(Graphics::new(&self.display, &self.window, self.look)?),
        };
        let problems = if self.refusal.is_empty() && self.shows_problems { problems } else { &self.refusal };
        graphics.present(&self.window, link, self.device, game, problems, self.shows_problems)
    }
}

/// The largest of the scene's design aspect and orientation that the usual window holds.
fn usual_size(ui: &Ui) -> Vec2 {
    let display = ui.display_settings().unwrap_or_default();
    let [width, height] = display.design_resolution;
    let is_as_designed = Orientation::of(width, height) == display.shipped_orientation();
    let shape = if is_as_designed { Vec2::new(width, height) } else { Vec2::new(height, width) };
    (shape * (USUAL_SIZE / shape).min_element()).round()
}

impl Platform for Shell {
    fn is_phone(&self) -> bool {
        IS_PHONE
    }

    fn metrics(&mut self) -> Option<Metrics> {
        self.system.metrics(&self.window)
    }

    fn request_redraw(&mut self) {
        self.window.request_redraw();
    }

    fn draw(&mut self, game: &mut Game, link: &WindowLink, problems: &[Problem]) -> Result<(), DeviceLost> {
        self.present(game, link, problems).unwrap_or_else(|error| {
            self.failure = Some(error);
            Ok(())
        })
    }

    fn release_surface(&mut self) {
        self.graphics.iter_mut().for_each(|graphics| graphics.swapchain.release_surface());
    }

    fn release_device(&mut self) {
        self.graphics = None;
    }

    fn sync(&mut self, link: &mut WindowLink, ui: &mut Ui) {
        self.reader.update(ui);
        link.update_cursor(ui, &self.window);
    }

    fn leave(&mut self) {
        self.system.leave();
    }
}
