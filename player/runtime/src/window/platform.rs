//! A real window and GPU, as a session's platform.

use std::sync::Arc;

use hudlight_engine::{DisplaySettings, Input, Orientation, Problem, Ui, Vec2};
use hudlight_render::RenderError;
use hudlight_winit::{IS_PHONE, Metrics, ScreenReader, System, WindowLink};
use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::Window;

use super::graphics::Graphics;
use super::{DEFAULT_SIZE, WindowOptions};
use crate::{DeviceLost, Error, Game, Host, Platform};

pub struct WindowPlatform {
    pub host: Box<dyn Host>,
    graphics: Option<Graphics>,
    pub screen_reader: ScreenReader,
    pub system: System,
    pub window: Arc<Window>,
    display: OwnedDisplayHandle,
    /// An error that ends the game.
    pub failure: Option<Error>,
}

impl WindowPlatform {
    pub fn open(
        event_loop: &ActiveEventLoop,
        options: &WindowOptions,
        ui: &Ui,
        host: Box<dyn Host>,
    ) -> Result<Self, Error> {
        let mut attributes = Window::default_attributes()
            .with_title(&options.title)
            .with_window_icon(options.icon.clone())
            .with_visible(false);
        if !IS_PHONE {
            let size = options.size.unwrap_or_else(|| default_size(ui.display_settings().unwrap_or_default()));
            let size = size.clamp(Vec2::ONE, Vec2::splat(16_384.0));
            attributes = attributes.with_inner_size(winit::dpi::LogicalSize::new(size.x, size.y));
        }
        #[cfg(target_os = "ios")]
        let attributes = winit::platform::ios::WindowAttributesExtIOS::with_prefers_status_bar_hidden(attributes, true);
        let window = Arc::new(event_loop.create_window(attributes).map_err(Error::window)?);
        let screen_reader = ScreenReader::new(event_loop, &window, &options.title);
        window.set_visible(true);
        Ok(Self {
            host,
            graphics: None,
            screen_reader,
            system: System::new(event_loop),
            window,
            display: event_loop.owned_display_handle(),
            failure: None,
        })
    }

    fn present(
        &mut self,
        game: &mut Game,
        link: &WindowLink,
        problems: &[Problem],
    ) -> Result<Result<(), DeviceLost>, RenderError> {
        let graphics = match &mut self.graphics {
            Some(graphics) => graphics,
            none => none.insert(Graphics::new(&self.display, &self.window)?),
        };
        graphics.present(&self.window, &mut *self.host, game, link, problems)
    }
}

/// The largest size within [`DEFAULT_SIZE`] that has the scene's design aspect and orientation.
fn default_size(display: DisplaySettings) -> Vec2 {
    let [width, height] = display.design_resolution;
    let is_as_designed = Orientation::of(width, height) == display.shipped_orientation();
    let shape = if is_as_designed { Vec2::new(width, height) } else { Vec2::new(height, width) };
    (shape * (DEFAULT_SIZE / shape).min_element()).round()
}

impl Platform for WindowPlatform {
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
            self.failure = Some(error.into());
            Ok(())
        })
    }

    fn release_surface(&mut self) {
        if let Some(graphics) = &mut self.graphics {
            graphics.swapchain.release_surface();
        }
    }

    fn release_device(&mut self) {
        self.host.release_device();
        self.graphics = None;
    }

    fn sync(&mut self, link: &mut WindowLink, ui: &mut Ui) {
        self.screen_reader.update(ui);
        link.update_cursor(ui, &self.window);
    }

    fn leave(&mut self) {
        self.system.leave();
    }

    fn intercept(&mut self, ui: &mut Ui, input: &Input) -> bool {
        self.host.intercept(ui, input)
    }

    fn take_changed(&mut self) -> bool {
        self.host.take_changed()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_takes_the_shape_of_the_design_resolution() {
        let size_for = |resolution: [f32; 2]| default_size(DisplaySettings::default().design_resolution(resolution));
        assert_eq!(size_for([1920.0, 1080.0]), Vec2::new(1280.0, 720.0));
        assert_eq!(size_for([1080.0, 1920.0]), Vec2::new(405.0, 720.0));
        assert_eq!(size_for([400.0, 100.0]), Vec2::new(1280.0, 320.0));
    }
}
