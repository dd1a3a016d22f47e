//! A game's life in a window, on any platform: when its scripts run, when it draws, and what it lets go of.
//!
//! All of the game's state is here and none is on the GPU, so a surface or a device can go at any time.

use std::time::Duration;

use hudlight_engine::{Input, KeyState, Problem, Sound, Ui};
use hudlight_winit::{Metrics, NativeText, Os, TextBoxCommand, TextMirror, WindowLink};
use web_time::Instant;
use winit::event::WindowEvent;

use crate::Game;

/// How often scripts run while they change nothing, and so no frames are drawn.
const TICK: Duration = Duration::from_micros(16_667);
/// How often a phone is asked for its insets. While there is typing, it is asked for those and the text at each tick.
const POLL: Duration = Duration::from_millis(250);
/// The least time between two writes of the stored data, which a slider may change in every frame.
const STORE_INTERVAL: Duration = Duration::from_millis(200);

/// The window and the GPU, as a [`Session`] needs them.
pub trait Platform {
    /// The kind of system, whose order of events the session follows.
    fn os(&self) -> Os;

    /// The window as it is now, if its events do not say.
    fn metrics(&mut self) -> Option<Metrics>;

    /// Asks for a `RedrawRequested`.
    fn request_redraw(&mut self);

    /// Draws a frame, with a new surface or device if the last was released.
    fn draw(&mut self, game: &mut Game, link: &WindowLink, problems: &[Problem]) -> Result<(), NotDrawn>;

    /// Drops the surface. Android takes the window away once it has been told of a suspension.
    fn release_surface(&mut self);

    /// Drops the device and all that is on it.
    fn release_device(&mut self);

    /// Brings the cursor, a desktop's input method and any screen reader up to date.
    fn sync(&mut self, link: &mut WindowLink, ui: &mut Ui);

    /// Changes the hidden text box that phones and the web type through.
    fn update_text_box(&mut self, command: TextBoxCommand);

    /// What that box holds, if it is known.
    fn text_box(&mut self) -> Option<NativeText>;

    /// Goes to the background. Called for a press of Android's Back that the game did not take.
    fn leave(&mut self);

    /// Plays the sounds that the UI has asked for. It is called, often with none, while the scene has sound files.
    fn play_sounds(&mut self, _sounds: Vec<Sound>) {}

    /// Keeps the game's stored data for its next run.
    fn store(&mut self, _text: String) {}

    /// Stops all sound, and finishes storing. A phone may end a game in the background with no more warning.
    fn suspend(&mut self) {}

    /// Sees each of the window's inputs before the game does, and returns whether to keep it from the game.
    fn intercept(&mut self, _ui: &mut Ui, _input: &Input) -> bool {
        false
    }

    /// Whether something that is drawn besides the UI and its world has changed since this was last called.
    fn take_changed(&mut self) -> bool {
        false
    }
}

/// Why a frame was not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotDrawn {
    /// The device is no more use. The next frame needs another.
    DeviceLost,
    /// The surface had no texture to give, and may have one in the next frame.
    NotReady,
    /// Nobody can see the window.
    Hidden,
}

/// A running game. Its methods are those of winit's `ApplicationHandler`.
pub struct Session {
    /// The game that is being played.
    pub game: Game,
    /// Turns the window's events into the game's input and view.
    pub link: WindowLink,
    /// The first 1,000 problems that the game has had. Each has been printed.
    pub problems: Vec<Problem>,
    text_mirror: TextMirror,
    last_update: Instant,
    last_poll: Instant,
    last_store: Option<Instant>,
    /// Whether scripts have already run for the frame that was asked for.
    is_updated: bool,
    /// Whether a frame has been asked for, and has not come yet.
    is_frame_pending: bool,
    is_suspended: bool,
    is_hidden: bool,
    /// A phone has put something over the game. Android says no more than that when the screen goes off.
    is_paused: bool,
}

impl Session {
    /// A session that does nothing until it is [resumed](Self::resumed).
    pub fn new(game: Game, link: WindowLink) -> Self {
        let now = Instant::now();
        Self {
            game,
            link,
            problems: Vec::new(),
            text_mirror: TextMirror::default(),
            last_update: now,
            last_poll: now,
            last_store: None,
            is_updated: false,
            is_frame_pending: false,
            is_suspended: true,
            is_hidden: false,
            is_paused: false,
        }
    }

    /// The window has a surface. The time away does not count for the game.
    pub fn resumed(&mut self, platform: &mut impl Platform) {
        if std::mem::take(&mut self.is_suspended) {
            self.restart_clocks();
        }
        self.poll(platform);
        self.request_redraw(platform);
    }

    /// The game is going out of sight, and on Android its surface is about to go. Any press is cancelled.
    pub fn suspended(&mut self, platform: &mut impl Platform) {
        self.game.input(Input::FocusLost);
        self.is_suspended = true;
        self.store(platform);
        platform.suspend();
        // iOS suspends for every interruption, and each surface that is made there leaves a layer behind (wgpu#9021).
        if platform.os() == Os::Android {
            platform.release_surface();
        }
    }

    /// Frees every cache, and in the background all that is on the GPU.
    pub fn memory_warning(&mut self, platform: &mut impl Platform) {
        self.game.scripts.trim_memory();
        self.game.ui.trim_memory();
        if self.is_suspended {
            platform.release_device();
        }
    }

    /// Passes a window's event to the game, and draws a frame if it is `RedrawRequested`.
    pub fn window_event(&mut self, platform: &mut impl Platform, event: &WindowEvent) {
        if *event != WindowEvent::RedrawRequested {
            self.wake_scripts(platform);
            self.read_text_box(platform);
        }
        if self.is_stopped() {
            self.restart_clocks();
        }
        let Game { ui, scripts } = &mut self.game;
        self.link.on_event_with(ui, event, |ui, input| {
            self.text_mirror.observe(&input);
            platform.intercept(ui, &input) || deliver(platform, input, |input| scripts.input(ui, input))
        });
        match *event {
            WindowEvent::RedrawRequested => self.draw(platform),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.poll(platform),
            WindowEvent::Focused(has_focus) => {
                self.is_paused = platform.os().is_phone() && !has_focus;
                self.poll(platform);
            }
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = is_hidden;
                self.request_redraw(platform);
            }
            _ => {}
        }
    }

    /// Passes input that is not a window event, such as a gamepad's, to the game. Returns whether the UI took it.
    pub fn input(&mut self, platform: &mut impl Platform, input: Input) -> bool {
        self.wake_scripts(platform);
        self.read_text_box(platform);
        self.text_mirror.observe(&input);
        platform.intercept(&mut self.game.ui, &input) || deliver(platform, input, |input| self.game.input(input))
    }

    /// Gives the game what has been typed into the platform's text box. A key or a press must not overtake that.
    pub fn read_text_box(&mut self, platform: &mut impl Platform) {
        if let Some(native) = self.text_mirror.is_active().then(|| platform.text_box()).flatten() {
            self.wake_scripts(platform);
            let Game { ui, scripts } = &mut self.game;
            self.text_mirror.apply(ui, native, |ui, input| scripts.input(ui, input));
        }
    }

    /// Does what is due, and says when to call it again if no event comes first.
    pub fn about_to_wait(&mut self, platform: &mut impl Platform) -> Option<Instant> {
        if self.is_suspended {
            return None;
        }
        let is_due = |due: Option<Instant>| due.is_some_and(|due| due <= Instant::now());
        if is_due(self.next_poll(platform)) {
            self.poll(platform);
            self.read_text_box(platform);
        }
        if is_due(self.next_tick()) && self.tick(platform) {
            self.is_updated = true;
            self.request_redraw(platform);
        }
        // The frame's changes, and focus, which can move without changing the picture.
        self.sync(platform);
        if self.game.ui.has_sounds() {
            platform.play_sounds(self.game.ui.take_sounds());
        }
        if is_due(self.next_store()) {
            self.store(platform);
        }
        let redraw = self.link.next_redraw(&mut self.game.ui);
        // A stopped animation would ask for frames for ever.
        let redraw = redraw.filter(|_| !self.is_hidden && !self.is_paused);
        let is_redrawn = is_due(redraw);
        let draws_after_waiting = platform.os().draws_after_waiting();
        if self.take_problems() || is_redrawn || (draws_after_waiting && self.is_frame_pending) {
            self.request_redraw(platform);
        }
        if draws_after_waiting && self.is_frame_pending {
            return Some(Instant::now());
        }
        let redraw = redraw.filter(|_| !is_redrawn);
        [self.next_tick(), self.next_poll(platform), self.next_store(), redraw].into_iter().flatten().min()
    }

    /// Hands the platform what the game has yet to store. Call it before the program ends.
    pub fn store(&mut self, platform: &mut impl Platform) {
        if self.game.ui.has_data_to_store() {
            self.last_store = Some(Instant::now());
            platform.store(self.game.ui.take_data_to_store());
        }
    }

    fn next_store(&self) -> Option<Instant> {
        self.game.ui.has_data_to_store().then(|| self.last_store.map_or(self.last_update, |last| last + STORE_INTERVAL))
    }

    /// Replaces the game with another, which has had `problems` so far.
    pub fn restart(&mut self, game: Game, problems: Vec<Problem>) {
        self.game = game;
        self.problems = problems;
        self.restart_clocks();
    }

    /// Keeps the time since the last frame from counting for the game.
    fn restart_clocks(&mut self) {
        self.last_update = Instant::now();
        self.link.restart_clock();
    }

    fn is_stopped(&self) -> bool {
        self.is_suspended || self.is_paused
    }

    fn request_redraw(&mut self, platform: &mut impl Platform) {
        self.is_frame_pending = !self.is_suspended && !self.is_hidden;
        if self.is_frame_pending {
            platform.request_redraw();
        }
    }

    fn sync(&mut self, platform: &mut impl Platform) {
        platform.sync(&mut self.link, &mut self.game.ui);
        if platform.os() != Os::Desktop {
            self.text_mirror.update(&mut self.game.ui, |command| platform.update_text_box(command));
        }
    }

    fn poll(&mut self, platform: &mut impl Platform) {
        self.last_poll = Instant::now();
        let view = self.game.ui.view();
        if let Some(metrics) = platform.metrics() {
            self.link.set_metrics(&mut self.game.ui, metrics);
        }
        if self.game.ui.view() != view || self.is_paused {
            self.request_redraw(platform);
        }
    }

    fn next_poll(&mut self, platform: &impl Platform) -> Option<Instant> {
        let is_polled = platform.os().is_phone() && !self.is_stopped();
        is_polled.then(|| self.last_poll + if self.game.ui.text_input().is_some() { TICK } else { POLL })
    }

    fn next_tick(&self) -> Option<Instant> {
        Some(self.last_update + self.game.scripts.next_update().filter(|_| !self.is_stopped())?.max(TICK))
    }

    /// A handler's timers must count from now, and not from when the scripts fell asleep.
    fn wake_scripts(&mut self, platform: &mut impl Platform) {
        if !self.is_stopped() && self.game.scripts.next_update() != Some(Duration::ZERO) && self.tick(platform) {
            self.request_redraw(platform);
        }
    }

    /// Advances time and runs the scripts outside a frame. Returns whether the picture has changed.
    fn tick(&mut self, platform: &mut impl Platform) -> bool {
        self.link.advance(&mut self.game.ui);
        self.update(platform)
    }

    /// Runs the scripts, and returns whether the picture has changed.
    fn update(&mut self, platform: &mut impl Platform) -> bool {
        let now = Instant::now();
        let mut elapsed = now - std::mem::replace(&mut self.last_update, now);
        // After a stall, a game carries on from where it was. One that waits only for timers was asleep, and not stalled.
        if self.game.scripts.next_update() == Some(Duration::ZERO) {
            elapsed = elapsed.min(Duration::from_millis(100));
        }
        self.game.update(elapsed);
        platform.take_changed() | self.take_problems() | (self.game.ui.next_frame() == Some(Duration::ZERO))
    }

    fn take_problems(&mut self) -> bool {
        const MAX_PROBLEMS: usize = 1000;
        let problems = self.game.print_problems();
        let are_any = !problems.is_empty();
        self.problems.extend(problems.into_iter().take(MAX_PROBLEMS.saturating_sub(self.problems.len())));
        are_any
    }

    fn draw(&mut self, platform: &mut impl Platform) {
        self.is_frame_pending = false;
        // iOS ends an app that uses the GPU in the background.
        if self.is_suspended || self.is_hidden {
            return;
        }
        self.sync(platform);
        let has_changed = std::mem::take(&mut self.is_updated) || self.update(platform);
        if self.link.window_view().pixels().contains(&0) {
            return;
        }
        let outcome = platform.draw(&mut self.game, &self.link, &self.problems);
        if outcome == Err(NotDrawn::DeviceLost) {
            platform.release_device();
        }
        let is_retried = matches!(outcome, Err(NotDrawn::DeviceLost | NotDrawn::NotReady));
        // While scripts keep changing things, the display paces them.
        let is_playing = has_changed && !self.is_paused && self.game.scripts.next_update() == Some(Duration::ZERO);
        if is_retried | is_playing | self.take_problems() | platform.take_changed() {
            self.request_redraw(platform);
        }
    }
}

fn deliver(platform: &mut impl Platform, input: Input, game: impl FnOnce(Input) -> bool) -> bool {
    let is_back = matches!(&input, Input::Key(key) if key.key == "BrowserBack" && key.state == KeyState::Down);
    let is_taken = game(input);
    if is_back && !is_taken {
        platform.leave();
    }
    is_taken
}
