//! A session in a winit window.

mod platform;
#[cfg(feature = "sound")]
mod sound;
pub(crate) mod storage;

use std::path::PathBuf;

use hudlight_engine::{Input, Vec2};
use hudlight_winit::{System, WindowLink};
use platform::WindowPlatform;
pub use storage::storage_file;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Icon, WindowId};

use crate::{Error, Game, Host, Platform, Session};

/// The size in CSS px that a desktop's window fits in, unless it is given another.
pub const DEFAULT_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

/// How a game's window looks, and where it keeps its data.
#[derive(Clone, Debug, Default)]
pub struct WindowOptions {
    /// The text of the title bar.
    pub title: String,
    /// The app's id, such as `com.example.mygame`. Linux finds the window's icon and menu entry by it.
    pub app_id: Option<String>,
    /// The icon in the title bar and the task bar.
    pub icon: Option<Icon>,
    /// The size in CSS px. With `None`, the shape of the scene's display within [`DEFAULT_SIZE`]. Phones ignore it.
    pub size: Option<Vec2>,
    /// The file that keeps the game's stored data, such as [`storage_file`] gives. With `None`, that lasts only for this run.
    pub storage: Option<PathBuf>,
}

/// What other threads wake the event loop with.
enum UserEvent {
    Wake,
    #[cfg_attr(not(feature = "gamepad"), expect(dead_code))]
    Gamepad(Input),
}

/// The process's connection to the window system. There can be only one, on the main thread.
///
/// ```no_run
/// use hudlight_runtime::{DefaultHost, EventLoop, Game, WindowOptions};
///
/// let mut game = Game::new(hudlight_engine::Scene::load("game.hudpack")?);
/// game.scripts.register("double", |number: f64| Ok(2.0 * number));
/// EventLoop::new()?.run(game, WindowOptions::default(), DefaultHost::default())?;
/// # Ok::<(), hudlight_runtime::Error>(())
/// ```
pub struct EventLoop(winit::event_loop::EventLoop<UserEvent>);

impl EventLoop {
    /// Connects to the display.
    pub fn new() -> Result<Self, Error> {
        winit::event_loop::EventLoop::with_user_event().build().map(Self).map_err(|_| Error::NoDisplay)
    }

    /// Connects to an Android activity.
    #[cfg(target_os = "android")]
    pub fn of_android_app(app: crate::AndroidApp) -> Result<Self, Error> {
        use winit::platform::android::EventLoopBuilderExtAndroid;
        winit::event_loop::EventLoop::with_user_event().with_android_app(app).build().map(Self).map_err(Error::window)
    }

    /// A function that another thread can call to have [`Host::about_to_wait`] run soon.
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let proxy = self.0.create_proxy();
        move || _ = proxy.send_event(UserEvent::Wake)
    }

    /// Plays `game` in a window, until that closes.
    pub fn run(self, game: Game, options: WindowOptions, host: impl Host + 'static) -> Result<(), Error> {
        self.run_boxed(game, options, Box::new(host))
    }

    pub(crate) fn run_boxed(self, game: Game, options: WindowOptions, host: Box<dyn Host>) -> Result<(), Error> {
        System::prepare_launch();
        #[cfg(feature = "gamepad")]
        {
            let proxy = self.0.create_proxy();
            hudlight_winit::watch_gamepads(move |input| proxy.send_event(UserEvent::Gamepad(input)).is_ok());
        }
        let mut app = App { options, waiting: Some((game, host)), running: None, failure: None };
        self.0.run_app(&mut app).map_err(Error::window)?;
        app.failure.map_or(Ok(()), Err)
    }
}

struct App {
    options: WindowOptions,
    /// The game and its host, until the system allows a window.
    waiting: Option<(Game, Box<dyn Host>)>,
    running: Option<(Session, WindowPlatform)>,
    failure: Option<Error>,
}

impl App {
    fn start(&mut self, event_loop: &ActiveEventLoop, mut game: Game, host: Box<dyn Host>) -> Result<(), Error> {
        let mut platform = WindowPlatform::open(event_loop, &self.options, &mut game.ui, host)?;
        let link = WindowLink::new(&platform.window, &mut game.ui);
        let mut session = Session::new(game, link);
        platform.host.start(&mut session);
        self.running = Some((session, platform));
        Ok(())
    }

    fn with_session(&mut self, act: impl FnOnce(&mut Session, &mut WindowPlatform)) {
        if let Some((session, platform)) = &mut self.running {
            act(session, platform);
        }
    }
}

impl ApplicationHandler<UserEvent> for App {
    fn new_events(&mut self, _: &ActiveEventLoop, _: StartCause) {
        self.with_session(|session, platform| {
            for input in platform.system.take_input(&platform.window) {
                session.input(platform, input);
            }
        });
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((game, host)) = self.waiting.take() {
            self.failure = self.start(event_loop, game, host).err();
        }
        self.with_session(Session::resumed);
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.with_session(Session::suspended);
    }

    fn memory_warning(&mut self, _: &ActiveEventLoop) {
        self.with_session(Session::memory_warning);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.with_session(|session, platform| {
            session.store(platform);
            platform.suspend();
            // A surface must go before the display that it is on.
            platform.release_device();
        });
    }

    fn user_event(&mut self, _: &ActiveEventLoop, event: UserEvent) {
        // Pads are heard whichever window is in front.
        if let (UserEvent::Gamepad(input), Some((session, platform))) = (event, &mut self.running)
            && platform.window.has_focus()
        {
            session.input(platform, input);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((session, platform)) = self.running.as_mut().filter(|_| self.failure.is_none()) else { return };
        platform.screen_reader.on_event(&platform.window, &event);
        session.window_event(platform, &event);
        self.failure = platform.failure.take();
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.failure.is_some() {
            return event_loop.exit();
        }
        let Some((session, platform)) = &mut self.running else { return };
        let host_due = platform.host.about_to_wait(session, &platform.window);
        let due = session.about_to_wait(platform).into_iter().chain(host_due).min();
        if due.is_none() && platform.system.is_finished() {
            event_loop.exit();
        }
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
