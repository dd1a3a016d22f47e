//! The player in a window.

mod graphics;
mod reload;
mod shortcuts;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use graphics::Graphics;
use hudlight_engine::{Device, Input, Navigation, Orientation, Problem, Ui, Vec2};
use hudlight_winit::{ScreenReader, WindowLink};
use reload::Reload;
use shortcuts::Shortcut;
use watch::Watch;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use crate::Error;
use crate::cli::{PlayOptions, USUAL_SIZE};
use crate::game::Game;

/// How often scripts run while they change nothing, and so no frames are drawn.
const TICK: Duration = Duration::from_micros(16_667);

/// What other threads wake the event loop with.
pub enum Wake {
    Saved(Vec<PathBuf>),
    #[allow(dead_code, reason = "gamepads are optional on Linux")]
    Gamepad(Navigation),
}

pub fn run(event_loop: EventLoop<Wake>, mut game: Game, options: &PlayOptions) -> Result<(), Error> {
    #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
    {
        let proxy = event_loop.create_proxy();
        hudlight_winit::watch_gamepads(move |navigation| proxy.send_event(Wake::Gamepad(navigation)).is_ok());
    }
    let proxy = event_loop.create_proxy();
    let watch =
        options.source.scene.as_ref().map(|_| Watch::new(move |paths| _ = proxy.send_event(Wake::Saved(paths))));
    game.ui.set_ui_size(options.ui_size);
    let mut player = Player {
        options,
        game,
        device: options.device,
        watch: watch.and_then(|watch| watch.map_err(cannot_watch).ok()),
        problems: Vec::new(),
        refusal: Vec::new(),
        graphics: None,
        shell: None,
        last_update: Instant::now(),
        is_updated: false,
        failure: None,
    };
    event_loop.run_app(&mut player).map_err(window_error)?;
    player.failure.map_or(Ok(()), Err)
}

/// The largest of the scene's design aspect and orientation that the usual window holds.
fn window_size(ui: &Ui) -> Vec2 {
    let display = ui.display_settings().unwrap_or_default();
    let [width, height] = display.design_resolution;
    let is_upright = Orientation::of(width, height) == display.shipped_orientation();
    let shape = if is_upright { Vec2::new(width, height) } else { Vec2::new(height, width) };
    (shape * (USUAL_SIZE / shape).min_element()).round()
}

fn window_error(cause: impl ToString) -> Error {
    Error::Window(cause.to_string())
}

fn cannot_watch(cause: notify::Error) {
    eprintln!("warning: saved files may not reload: {cause}");
}

/// The window, and what connects it to the UI.
struct Shell {
    reader: ScreenReader,
    link: WindowLink,
    window: Arc<Window>,
}

struct Player<'a> {
    options: &'a PlayOptions,
    game: Game,
    device: Option<Device>,
    watch: Option<Watch>,
    problems: Vec<Problem>,
    /// Why the last save was not taken. It is shown in place of `problems`.
    refusal: Vec<Problem>,
    graphics: Option<Graphics>,
    shell: Option<Shell>,
    last_update: Instant,
    /// Whether scripts have already run for the frame that was asked for.
    is_updated: bool,
    failure: Option<Error>,
}

impl Player<'_> {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let scene = self.options.source.scene.as_ref().and_then(|path| path.file_name());
        let title = format!(
            "{} - Hudlight",
            scene.map_or(if self.options.source.gallery { "Gallery" } else { "Lantern Isle" }.into(), |name| name
                .to_string_lossy())
        );
        let size = self
            .options
            .size
            .unwrap_or_else(|| window_size(&self.game.ui))
            .clamp([1.0; 2].into(), [16_384.0; 2].into());
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_inner_size(winit::dpi::LogicalSize::new(size.x, size.y))
            .with_visible(false);
        let window = Arc::new(event_loop.create_window(attributes).map_err(window_error)?);
        let reader = ScreenReader::new(event_loop, &window, title);
        let mut link = WindowLink::new(&window, &mut self.game.ui);
        link.emulate(&mut self.game.ui, self.device.map(|device| device.view));
        window.set_visible(true);
        self.shell = Some(Shell { reader, link, window });
        Ok(())
    }

    fn request_redraw(&self) {
        self.shell.iter().for_each(|shell| shell.window.request_redraw());
    }

    /// Runs the scripts, and returns whether the picture has changed.
    fn update(&mut self) -> bool {
        let now = Instant::now();
        let mut elapsed = now - std::mem::replace(&mut self.last_update, now);
        // After a stall, a game carries on from where it was. One that waits only for timers was asleep, and not stalled.
        if self.game.scripts.next_update() == Some(Duration::ZERO) {
            elapsed = elapsed.min(Duration::from_millis(100));
        }
        self.game.update(elapsed) | self.take_problems() | (self.game.ui.next_frame() == Some(Duration::ZERO))
    }

    /// A handler's timers must count from now, and not from when the scripts fell asleep.
    fn wake_scripts(&mut self) {
        if self.game.scripts.next_update() != Some(Duration::ZERO) && self.tick() {
            self.request_redraw();
        }
    }

    /// An update outside a frame.
    fn tick(&mut self) -> bool {
        self.shell.iter_mut().for_each(|shell| shell.link.advance(&mut self.game.ui));
        self.update()
    }

    fn take_problems(&mut self) -> bool {
        const MOST_KEPT: usize = 1000;
        let problems = self.game.report_problems();
        let are_any = !problems.is_empty();
        self.problems.extend(problems.into_iter().take(MOST_KEPT.saturating_sub(self.problems.len())));
        are_any
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        self.shell.iter_mut().for_each(|shell| shell.reader.update(&mut self.game.ui));
        let has_changed = std::mem::take(&mut self.is_updated) || self.update();
        let Some(Shell { link, window, .. }) = &self.shell else { return Ok(()) };
        if link.window_view().pixels().contains(&0) {
            return Ok(());
        }

        let graphics = match self.graphics.take().filter(|graphics| !graphics.is_lost()) {
            Some(graphics) => self.graphics.insert(graphics),
            None => self.graphics.insert(Graphics::new(event_loop, window, self.options)?),
        };
        let problems = if self.refusal.is_empty() { &self.problems } else { &self.refusal };
        graphics.present(window, link, self.device, &mut self.game, problems)?;
        // While scripts keep changing things, the display paces them.
        let is_playing = has_changed && self.game.scripts.next_update() == Some(Duration::ZERO);
        if graphics.is_lost() | is_playing | self.take_problems() {
            self.request_redraw();
        }
        Ok(())
    }

    fn obey(&mut self, shortcut: Shortcut) {
        let ui = &mut self.game.ui;
        match (shortcut, &mut self.shell, &self.graphics) {
            (Shortcut::Device(step), Some(shell), _) => {
                self.device = shortcuts::step_device(self.device, step);
                shell.link.emulate(ui, self.device.map(|device| device.view));
                shell.window.request_redraw();
            }
            (Shortcut::UiSize(step), ..) => ui.set_ui_size(shortcuts::step_ui_size(ui.ui_size(), step)),
            (Shortcut::Screenshot, _, Some(graphics)) => {
                match shortcuts::screenshot(&graphics.gpu, &mut self.game, self.options.look) {
                    Ok(name) => eprintln!("Saved {name}"),
                    Err(error) => eprintln!("error: {error}"),
                }
            }
            _ => {}
        }
    }

    fn reload_if_due(&mut self) {
        let (Some(watch), Some(scene)) = (&mut self.watch, &self.options.source.scene) else { return };
        let outcome = watch.take_due().then(|| reload::reload(&mut self.game, scene, &watch.changed, &self.problems));
        watch.follow(&self.game.files).unwrap_or_else(cannot_watch);
        let Some(outcome) = outcome else { return };
        if let Reload::Restarted(problems) | Reload::Refused(problems) = &outcome {
            problems.iter().for_each(|problem| eprintln!("{problem}"));
        }
        self.refusal.clear();
        match outcome {
            Reload::Refused(problems) => self.refusal = problems,
            Reload::Refreshed => watch.changed.clear(),
            Reload::Restarted(problems) => {
                watch.changed.clear();
                (self.problems, self.last_update) = (problems, Instant::now());
                self.shell.iter_mut().for_each(|shell| shell.link.restart_clock());
            }
        }
        self.request_redraw();
    }

    fn next_tick(&self) -> Option<Instant> {
        Some(self.last_update + self.game.scripts.next_update()?.max(TICK))
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), Error>) {
        if let Err(error) = outcome {
            self.failure = Some(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Wake> for Player<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.shell.is_none() {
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

    fn user_event(&mut self, _: &ActiveEventLoop, wake: Wake) {
        match wake {
            Wake::Saved(paths) => self.watch.iter_mut().for_each(|watch| watch.notice(&paths)),
            // Pads are heard whichever window is in front.
            Wake::Gamepad(navigation) if self.shell.as_ref().is_some_and(|shell| shell.window.has_focus()) => {
                self.wake_scripts();
                self.game.input(Input::Navigate(navigation));
            }
            Wake::Gamepad(_) => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event != WindowEvent::RedrawRequested {
            self.wake_scripts();
        }
        let (Some(shell), Game { ui, scripts, isle, .. }) = (&mut self.shell, &mut self.game) else { return };
        let mut shortcut = None;
        shell.reader.on_event(&shell.window, &event);
        shell.link.on_event_with(ui, &event, |ui, input| match Shortcut::of(&input) {
            None => {
                isle.borrow().obstruct(ui, &input);
                scripts.input(ui, input)
            }
            found => {
                shortcut = found;
                true
            }
        });
        match (event, shortcut) {
            (_, Some(shortcut)) => self.obey(shortcut),
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => event_loop.exit(),
            (WindowEvent::RedrawRequested, _) if self.failure.is_none() => {
                let outcome = self.draw(event_loop);
                self.stop_on_error(event_loop, outcome);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.reload_if_due();
        if self.next_tick().is_some_and(|due| due <= Instant::now()) && self.tick() {
            self.is_updated = true;
            self.request_redraw();
        }
        if self.take_problems() {
            self.request_redraw();
        }
        let deadlines = [self.next_tick(), self.watch.as_ref().and_then(|watch| watch.due)];
        let Some(Shell { reader, link, window }) = &mut self.shell else { return };
        // The frame's changes, and focus, which can move without changing the picture.
        reader.update(&mut self.game.ui);
        let redraw = match link.schedule(&mut self.game.ui, window) {
            ControlFlow::WaitUntil(due) => Some(due),
            _ => None,
        };
        let due = deadlines.into_iter().flatten().chain(redraw).min();
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
