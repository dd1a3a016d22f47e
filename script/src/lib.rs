//! Runs a scene's TypeScript and JavaScript on QuickJS.
//!
//! An entity's `Script` component names a module whose default export is a class with `onStart` and `onUpdate`.
//! [`TYPINGS`] describes all that it can do. It has no files and no network, and its faults become
//! [problems](Ui::take_problems) of the UI.
//!
//! ```no_run
//! # use {hudlight_engine::*, hudlight_script::Scripts, std::time::Duration};
//! # fn game(input: Input, elapsed: Duration) -> Result<(), SceneError> {
//! let scene = Scene::load("hud.json")?;
//! let (mut scripts, mut ui) = (Scripts::new(scene.assets()), Ui::new());
//! ui.load(scene);
//! scripts.register("buy", |item: String| Ok(item == "potion")); // `api.host.buy("potion")`
//!
//! // For each input:
//! scripts.input(&mut ui, input);
//!
//! // For each frame:
//! scripts.share("health", 80); // `api.host.health`
//! scripts.update(&mut ui, elapsed);
//! for event in scripts.take_events() { /* `api.emit("quit")` */ }
//! # Ok(()) }
//! ```

mod api;
mod blame;
mod bundle;
mod callbacks;
#[cfg(feature = "typescript")]
mod compiler;
mod convert;
mod host;
mod input;
mod machine;
mod modules;
mod owner;
mod quota;
mod stage;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub use bundle::{PackError, pack};
pub use host::{Level, ScriptEvent};
use hudlight_engine::{Assets, Input, Scene, SceneError, Ui};
pub use machine::Limits;
use serde::Serialize;
use serde::de::DeserializeOwned;
use stage::Stage;

/// The text of `hudlight.d.ts`.
pub const TYPINGS: &str = include_str!("../hudlight.d.ts");

/// The scripts of one [`Ui`]. A script starts when its entity appears, and ends when that goes. QuickJS is not started
/// until there is one.
pub struct Scripts {
    stage: Stage,
    shared: Rc<Shared>,
}

/// All that functions called from JavaScript can reach.
struct Shared {
    /// The host's UI while scripts run, and an empty one between.
    ui: RefCell<Ui>,
    input: RefCell<input::InputState>,
    time: Cell<Time>,
    host: RefCell<host::Host>,
    callbacks: RefCell<callbacks::Callbacks>,
    modules: RefCell<modules::Modules>,
    watchdog: machine::Watchdog,
    heap: Rc<machine::Heap>,
    interrupts: Arc<machine::Interrupts>,
    jobs: machine::Jobs,
    call: machine::Call,
    /// The owner of what QuickJS does for no script.
    host_owner: Rc<owner::Owner>,
    quota: quota::Quota,
    /// What `intl.js` gave, once a script has needed it.
    intl: RefCell<Option<rquickjs::Persistent<rquickjs::Object<'static>>>>,
    /// Whether a script has moved an entity, so that scene order may have changed.
    has_moved: Cell<bool>,
    /// The path and contents of a scene that waits for the running call to end.
    next_scene: RefCell<Option<(String, Scene)>>,
    /// How many scenes have been loaded since the scripts of one last started without loading another.
    loads_in_a_row: Cell<usize>,
}

#[derive(Clone, Copy)]
struct Time {
    scale: f64,
    /// This frame's step in real seconds, and in the game's.
    unscaled_step: f64,
    step: f64,
    /// The sums of those.
    unscaled: f64,
    scaled: f64,
}

impl Time {
    const FASTEST: f64 = 1e6;
}

impl Scripts {
    /// `assets` are those of the UI's scene, such as [`Scene::assets`].
    pub fn new(assets: impl Assets + 'static) -> Self {
        let limits = Limits::default();
        let host_owner = Rc::new(owner::Owner::default());
        let interrupts = Arc::new(machine::Interrupts::default());
        let shared = Shared {
            ui: RefCell::default(),
            input: RefCell::default(),
            time: Cell::new(Time { scale: 1.0, unscaled_step: 0.0, step: 0.0, unscaled: 0.0, scaled: 0.0 }),
            host: RefCell::default(),
            callbacks: RefCell::default(),
            modules: modules::Modules::new(Box::new(assets)).into(),
            watchdog: machine::Watchdog::new(limits.time),
            heap: machine::Heap::new(limits.memory, Rc::clone(&host_owner), Arc::clone(&interrupts)).into(),
            interrupts,
            jobs: machine::Jobs::default(),
            call: machine::Call::default(),
            host_owner,
            quota: quota::Quota::default(),
            intl: RefCell::default(),
            has_moved: Cell::default(),
            next_scene: RefCell::default(),
            loads_in_a_row: Cell::default(),
        };
        Self { stage: Stage::default(), shared: Rc::new(shared) }
    }

    /// Changes how much time and memory scripts may take.
    pub fn set_limits(&mut self, limits: Limits) {
        self.shared.watchdog.limit.set(limits.time);
        self.stage.collect_garbage();
        self.shared.heap.set_limit(limits.memory);
    }

    /// The bytes that QuickJS holds, which is what the [memory limit](Limits::memory) is compared with.
    pub fn heap_size(&self) -> usize {
        self.shared.heap.size()
    }

    /// Frees what scripts can no longer reach. For a system's memory warning.
    pub fn trim_memory(&mut self) {
        self.stage.collect_garbage();
    }

    /// Use this in place of [`Ui::input`]. It also runs the scripts' handlers, and records `input` for `api.input`.
    pub fn input(&mut self, ui: &mut Ui, input: Input) -> bool {
        self.stage.settle(&self.shared, ui);
        let was_taken = ui.input(input.clone());
        self.shared.input.borrow_mut().record(input, was_taken);
        self.stage.settle(&self.shared, ui);
        was_taken
    }

    /// Runs a frame: starts new scripts, then calls due timers and each `onUpdate` in scene order. It does not
    /// [advance](Ui::advance) the UI's own time: do that first.
    pub fn update(&mut self, ui: &mut Ui, elapsed: Duration) {
        let (time, unscaled_step) = (self.shared.time.get(), elapsed.as_secs_f64());
        let step = unscaled_step * time.scale;
        let (unscaled, scaled) = (time.unscaled + unscaled_step, time.scaled + step);
        self.shared.time.set(Time { unscaled_step, step, unscaled, scaled, ..time });
        ui.begin_frame();
        self.stage.update(&self.shared, ui);
        self.shared.input.borrow_mut().end_frame();
    }

    /// For a host that changes the UI after [`update`](Self::update) and before drawing: runs the handlers that are due for
    /// that, such as a list's for the rows that have come into sight.
    pub fn settle(&mut self, ui: &mut Ui) {
        self.stage.enter(&self.shared, ui, Stage::answer_layout);
    }

    /// How soon scripts need [`update`](Self::update): zero if any has an `onUpdate`, and `None` if only input can wake
    /// them.
    pub fn next_update(&self) -> Option<Duration> {
        if self.stage.wants_every_frame(&self.shared) {
            return Some(Duration::ZERO);
        }
        let wait = self.shared.callbacks.borrow().next_timer()? - self.shared.time.get().unscaled;
        Some(Duration::from_secs_f64(wait.max(0.0)))
    }

    /// Loads each script of `ui` without starting it, and reports those that cannot start.
    pub fn check(&mut self, ui: &mut Ui) {
        self.stage.check(&self.shared, ui);
    }

    /// Does what `api.loadScene` does. `path` is relative to the first scene, and must stay in its project.
    pub fn load_scene(&mut self, ui: &mut Ui, path: &str) -> Result<(), SceneError> {
        let mut modules = self.shared.modules.borrow_mut();
        modules.fix_project(ui);
        let (path, scene) = modules.read_scene("", path)?;
        modules.enter_scene(ui, path, scene);
        Ok(())
    }

    /// The scene that was last loaded in place of the first, as [`load_scene`](Self::load_scene) takes it.
    pub fn loaded_scene(&self) -> Option<String> {
        Some(self.shared.modules.borrow().scene.clone()).filter(|path| !path.is_empty())
    }

    /// `api.timeScale`, for the game to pause or slow by.
    pub fn time_scale(&self) -> f64 {
        self.shared.time.get().scale
    }

    /// Sets `api.timeScale`. It is held between 0 and 1,000,000.
    pub fn set_time_scale(&mut self, scale: f64) {
        let scale = if scale > 0.0 { scale.min(Time::FASTEST) } else { 0.0 };
        self.shared.time.update(|time| Time { scale, ..time });
    }

    /// Lets scripts call `api.host.NAME(…)`. `Arguments` is `()` for none, a tuple for several, and otherwise the one
    /// argument. An `Err` is thrown in the script.
    pub fn register<Arguments: DeserializeOwned, Returned: Serialize>(
        &mut self,
        name: &str,
        function: impl FnMut(Arguments) -> Result<Returned, String> + 'static,
    ) {
        self.shared.host.borrow_mut().register(name, function);
    }

    /// Lets scripts read a copy of `value` as `api.host.NAME`. One that JSON cannot hold is reported.
    pub fn share(&mut self, name: &str, value: impl Serialize) {
        self.shared.host.borrow_mut().share(name, value);
    }

    /// What scripts have passed to `api.emit` since the last call, in order.
    pub fn take_events(&mut self) -> Vec<ScriptEvent> {
        self.shared.host.borrow_mut().take_events()
    }

    /// Sends what scripts write to `console` to `sink`, instead of to standard error.
    pub fn on_console(&mut self, sink: impl FnMut(Level, &str) + 'static) {
        self.shared.host.borrow_mut().console = Some(Box::new(sink));
    }
}

impl std::fmt::Debug for Scripts {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Scripts").finish_non_exhaustive()
    }
}

/// Cuts `duration` into frames of a 60th of a second and a shorter last one, to replay it the same way every time.
pub fn frames(mut duration: Duration) -> impl Iterator<Item = Duration> {
    const FRAME: Duration = Duration::from_nanos(1_000_000_000_u64.div_ceil(60));
    std::iter::from_fn(move || {
        let frame = duration.min(FRAME);
        duration -= frame;
        (!frame.is_zero()).then_some(frame)
    })
}
