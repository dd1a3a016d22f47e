//! The player in a winit window.

mod graphics;
mod reload;
mod shell;
mod shortcuts;
mod watch;

use std::path::PathBuf;

use hudlight_engine::{Device, Input, Navigation, Vec2};
use hudlight_winit::WindowLink;
use reload::Reload;
use shell::Shell;
use shortcuts::Shortcut;
use watch::Watch;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Icon, WindowId};

use crate::cli::LookOptions;
use crate::{Error, Game, Platform, Session};

/// How a game is shown.
#[derive(Default)]
pub struct Options {
    pub title: String,
    pub icon: Option<Icon>,
    pub size: Option<Vec2>,
    pub device: Option<Device>,
    pub look: LookOptions,
    /// The scene file to reload on a save.
    pub watched: Option<PathBuf>,
    /// Whether it is in players' hands: then it has every key, and problems go only to the log.
    pub is_shipped: bool,
}

/// What other threads wake the event loop with.
pub enum Wake {
    Saved(Vec<PathBuf>),
    #[allow(dead_code, reason = "gamepads are optional on Linux")]
    Gamepad(Navigation),
}

pub fn run(event_loop: EventLoop<Wake>, game: Game, options: Options) -> Result<(), Error> {
    #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
    {
        let proxy = event_loop.create_proxy();
        hudlight_winit::watch_gamepads(move |navigation| proxy.send_event(Wake::Gamepad(navigation)).is_ok());
    }
    let proxy = event_loop.create_proxy();
    let watch = options.watched.as_ref().map(|_| Watch::new(move |paths| _ = proxy.send_event(Wake::Saved(paths))));
    let watch = watch.and_then(|watch| watch.map_err(cannot_watch).ok());
    let mut player = Player { options, watch, waiting: Some(game), running: None, failure: None };
    event_loop.run_app(&mut player).map_err(window_error)?;
    player.failure.map_or(Ok(()), Err)
}

fn window_error(cause: impl ToString) -> Error {
    Error::Window(cause.to_string())
}

fn cannot_watch(cause: notify::Error) {
    eprintln!("warning: saved files may not reload: {cause}");
}

struct Player {
    options: Options,
    watch: Option<Watch>,
    /// Until there can be a window.
    waiting: Option<Game>,
    running: Option<(Session, Shell)>,
    failure: Option<Error>,
}

impl Player {
    fn start(&mut self, event_loop: &ActiveEventLoop, mut game: Game) -> Result<(), Error> {
        let shell = Shell::open(event_loop, &self.options, &game.ui)?;
        let mut link = WindowLink::new(&shell.window, &mut game.ui);
        link.emulate(&mut game.ui, shell.device.map(|device| device.view));
        self.running = Some((Session::new(game, link), shell));
        Ok(())
    }

    fn with_session(&mut self, act: impl FnOnce(&mut Session, &mut Shell)) {
        if let Some((session, shell)) = &mut self.running {
            act(session, shell);
        }
    }

    fn reload_if_due(&mut self) {
        let (Some(watch), Some(scene), Some((session, shell))) =
            (&mut self.watch, &self.options.watched, &mut self.running)
        else {
            return;
        };
        // A game that cannot be drawn now has no good picture to keep.
        let frame = shell.graphics.as_ref().filter(|graphics| graphics.fault.is_none()).map(|it| &it.frame);
        let current = reload::Current { problems: &session.problems, frame };
        let outcome = watch.take_due().then(|| reload::reload(&mut session.game, scene, &watch.changed, current));
        watch.follow(&session.game.files).unwrap_or_else(cannot_watch);
        let Some(outcome) = outcome else { return };
        if let Reload::Restarted(problems) | Reload::Refused(problems) = &outcome {
            problems.iter().for_each(|problem| eprintln!("{problem}"));
        }
        shell.refusal.clear();
        match outcome {
            Reload::Refused(problems) => shell.refusal = problems,
            Reload::Refreshed => watch.changed.clear(),
            Reload::Restarted(problems) => {
                watch.changed.clear();
                session.problems = problems;
                shell.graphics.iter_mut().for_each(|graphics| graphics.frame.restart());
                session.restart_clocks();
            }
        }
        shell.request_redraw();
    }
}

impl ApplicationHandler<Wake> for Player {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(game) = self.waiting.take() {
            self.failure = self.start(event_loop, game).err();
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
        // A surface must go before the display that it is on.
        self.with_session(|_, shell| shell.release_device());
    }

    fn user_event(&mut self, _: &ActiveEventLoop, wake: Wake) {
        match wake {
            Wake::Saved(paths) => self.watch.iter_mut().for_each(|watch| watch.notice(&paths)),
            Wake::Gamepad(navigation) => self.with_session(|session, shell| {
                // Pads are heard whichever window is in front.
                if shell.window.has_focus() {
                    session.input(shell, Input::Navigate(navigation));
                }
            }),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((session, shell)) = self.running.as_mut().filter(|_| self.failure.is_none()) else { return };
        let mut shortcut = None;
        shell.reader.on_event(&shell.window, &event);
        session.window_event(shell, &event, |input| {
            let found = Shortcut::of(input).filter(|_| !self.options.is_shipped);
            shortcut = shortcut.or(found);
            found.is_some()
        });
        shortcut.into_iter().for_each(|shortcut| shortcut.obey(session, shell));
        self.failure = shell.failure.take();
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.reload_if_due();
        let Some((session, shell)) = self.running.as_mut().filter(|_| self.failure.is_none()) else {
            return self.failure.iter().for_each(|_| event_loop.exit());
        };
        let due = session.about_to_wait(shell).into_iter().chain(self.watch.as_ref().and_then(|watch| watch.due)).min();
        if due.is_none() && shell.system.is_finished() {
            event_loop.exit();
        }
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
