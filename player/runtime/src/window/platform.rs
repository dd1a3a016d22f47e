//! A real window and GPU, as a session's platform.

use std::sync::Arc;
use std::time::Duration;

use hudlight_engine::{DisplaySettings, Input, Orientation, Problem, Ui, Vec2};
use hudlight_render::{RenderError, Swapchain};
use hudlight_winit::{IS_PHONE, Metrics, NativeText, Os, ScreenReader, System, TextBoxCommand, WindowLink};
use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::Window;

use super::storage::Storage;
use super::{DEFAULT_SIZE, WindowOptions};
use crate::graphics::Graphics;
use crate::{Error, Game, Host, NotDrawn, Platform};

pub struct WindowPlatform {
    pub host: Box<dyn Host>,
    graphics: Option<Graphics>,
    pub screen_reader: ScreenReader,
    pub system: System,
    pub window: Arc<Window>,
    display: OwnedDisplayHandle,
    storage: Option<Storage>,
    #[cfg(feature = "sound")]
    speaker: Option<super::sound::Speaker>,
    /// An error that ends the game.
    pub failure: Option<Error>,
}

impl WindowPlatform {
    pub fn open(
        event_loop: &ActiveEventLoop,
        options: &WindowOptions,
        ui: &mut Ui,
        host: Box<dyn Host>,
    ) -> Result<Self, Error> {
        let mut attributes = Window::default_attributes()
            .with_title(&options.title)
            .with_window_icon(options.icon.clone())
            .with_visible(false);
        if let Some(id) = &options.app_id {
            attributes = hudlight_winit::with_app_id(attributes, id);
        }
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
            storage: options.storage.clone().map(|path| Storage::open(path, ui)),
            #[cfg(feature = "sound")]
            speaker: None,
            failure: None,
        })
    }

    fn present(
        &mut self,
        game: &mut Game,
        link: &WindowLink,
        problems: &[Problem],
    ) -> Result<Result<(), NotDrawn>, RenderError> {
        let graphics = match &mut self.graphics {
            Some(graphics) => graphics,
            none => none.insert(Graphics::new(Swapchain::new(self.display.clone(), Arc::clone(&self.window) as _)?)),
        };
        let outcome = graphics.present(&mut *self.host, game, link, problems, || self.window.pre_present_notify())?;
        if outcome == Err(NotDrawn::Hidden) {
            // Nothing is being shown, so the display does not pace the loop.
            std::thread::sleep(Duration::from_millis(100));
        }
        Ok(outcome)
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
    fn os(&self) -> Os {
        Os::CURRENT
    }

    fn metrics(&mut self) -> Option<Metrics> {
        self.system.metrics(&self.window)
    }

    fn request_redraw(&mut self) {
        self.window.request_redraw();
    }

    fn draw(&mut self, game: &mut Game, link: &WindowLink, problems: &[Problem]) -> Result<(), NotDrawn> {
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
        if IS_PHONE { link.update_cursor_icon(ui, &self.window) } else { link.update_cursor(ui, &self.window) }
    }

    fn update_text_box(&mut self, command: TextBoxCommand) {
        self.system.update_text_box(&self.window, command);
    }

    fn text_box(&mut self) -> Option<NativeText> {
        self.system.text_box()
    }

    fn leave(&mut self) {
        self.system.leave();
    }

    #[cfg(feature = "sound")]
    fn play_sounds(&mut self, sounds: Vec<hudlight_engine::Sound>) {
        let speaker = self.speaker.get_or_insert_with(super::sound::Speaker::open);
        sounds.into_iter().for_each(|sound| speaker.play(sound));
    }

    fn store(&mut self, text: String) {
        if let Some(storage) = &mut self.storage {
            storage.write(text);
        }
    }

    fn suspend(&mut self) {
        #[cfg(feature = "sound")]
        drop(self.speaker.take());
        if let Some(storage) = &mut self.storage {
            storage.flush();
        }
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
