//! Runs a scene's TypeScript and JavaScript on QuickJS.
//!
//! An entity's `Script` component names a module whose default export is a class with `onStart` and `onUpdate`.
//! [`TYPINGS`] describes all that a script can do. It has no files and no network, and its errors become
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
mod bundle;
mod callbacks;
#[cfg(feature = "typescript")]
mod compiler;
mod convert;
mod error_policy;
mod host;
mod input;
mod listeners;
mod modules;
mod owner;
mod quota;
mod scheduler;
mod snapshot;
#[cfg(feature = "typings")]
pub mod typings;
mod vm;
mod watchers;
mod widgets;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub use bundle::{PackError, pack};
pub use host::{Level, ScriptEvent};
use hudlight_engine::{Assets, Input, Scene, SceneError, Ui};
use scheduler::Scheduler;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use vm::Limits;
pub use widgets::load_widgets;

/// The text of `hudlight.d.ts`, with Hudlight's own components.
pub const TYPINGS: &str = include_str!("../hudlight.d.ts");

/// The scripts of one [`Ui`]. A script starts when its entity appears, and ends when the entity is destroyed. QuickJS is not started
/// until the UI has a script.
pub struct Scripts {
    /// Listeners reach it too, from inside the engine.
    scheduler: Rc<RefCell<Scheduler>>,
    shared: Rc<Shared>,
}

/// The state that functions called from JavaScript can reach.
struct Shared {
    id: listeners::ScriptsId,
    /// The host's UI while scripts run, and an empty one between.
    ui: RefCell<Ui>,
    input: RefCell<input::InputState>,
    time: Cell<Time>,
    host: RefCell<host::Host>,
    callbacks: RefCell<callbacks::Callbacks>,
    modules: RefCell<modules::Modules>,
    watchdog: vm::Watchdog,
    heap: Rc<vm::Heap>,
    interrupts: Arc<vm::Interrupts>,
    jobs: vm::Jobs,
    call: vm::Call,
    /// The owner of work that QuickJS does on behalf of no script.
    host_owner: Rc<owner::Owner>,
    quota: quota::Quota,
    /// The exports of `intl.js`, which is loaded when a script first needs it.
    intl: RefCell<Option<rquickjs::Persistent<rquickjs::Object<'static>>>>,
    /// The class in `event.js`, which is loaded for the first event.
    event_class: RefCell<Option<rquickjs::Persistent<rquickjs::Constructor<'static>>>>,
    /// Whether a script has moved an entity, so that scene order may have changed.
    has_moved: Cell<bool>,
    /// The path and contents of a scene that waits for the running call to end.
    next_scene: RefCell<Option<(String, Scene)>>,
    /// How many scenes have been loaded since the scripts of one last started without loading another.
    loads_in_a_row: Cell<usize>,
}

impl Shared {
    fn new(modules: modules::Modules, limits: Limits) -> Self {
        let host_owner = Rc::new(owner::Owner::default());
        let interrupts = Arc::new(vm::Interrupts::default());
        Self {
            id: listeners::ScriptsId::unique(),
            ui: RefCell::default(),
            input: RefCell::default(),
            time: Cell::new(Time { scale: 1.0, unscaled_step: 0.0, step: 0.0, unscaled: 0.0, scaled: 0.0 }),
            host: RefCell::default(),
            callbacks: RefCell::default(),
            modules: modules.into(),
            watchdog: vm::Watchdog::new(limits.time),
            heap: vm::Heap::new(limits.memory, Rc::clone(&host_owner), Arc::clone(&interrupts)).into(),
            interrupts,
            jobs: vm::Jobs::default(),
            call: vm::Call::default(),
            host_owner,
            quota: quota::Quota::default(),
            intl: RefCell::default(),
            event_class: RefCell::default(),
            has_moved: Cell::default(),
            next_scene: RefCell::default(),
            loads_in_a_row: Cell::default(),
        }
    }

    /// Defines the widgets of the scene that `ui` has loaded, unless that has been done.
    #[inline]
    fn load_widgets(&self, ui: &mut Ui) {
        ui.define_widget_modules(|ui| {
            let mut modules = self.modules.borrow_mut();
            modules.init_project_root(ui);
            widgets::define(
                ui,
                modules.sibling(),
                Limits { time: self.watchdog.limit.get(), memory: self.heap.limit() },
            );
        });
    }
}

#[derive(Clone, Copy)]
struct Time {
    scale: f64,
    /// This frame's duration in real seconds. `step` is the same after `scale`.
    unscaled_step: f64,
    step: f64,
    /// The total real time in seconds. `scaled` is the total game time.
    unscaled: f64,
    scaled: f64,
}

impl Time {
    const MAX_SCALE: f64 = 1e6;
}

impl Scripts {
    /// Creates a runner that reads scripts from `assets`, which is usually [`Scene::assets`].
    pub fn new(assets: impl Assets + 'static) -> Self {
        Self::with_modules(modules::Modules::new(Rc::new(assets)))
    }

    /// Like [`new`](Self::new), for a pack, whose scripts are compiled already. A program that makes its runners only in this way
    /// holds no TypeScript compiler, even with the `typescript` feature on.
    ///
    /// ```no_run
    /// # use {hudlight_engine::Scene, hudlight_script::Scripts};
    /// let scene = Scene::load("game.hudpack")?;
    /// let scripts = Scripts::precompiled(scene.assets());
    /// # Ok::<(), hudlight_engine::SceneError>(())
    /// ```
    pub fn precompiled(assets: impl Assets + 'static) -> Self {
        Self::with_modules(modules::Modules::with_compiler(Rc::new(assets), modules::javascript_only))
    }

    fn with_modules(modules: modules::Modules) -> Self {
        let shared = Rc::new(Shared::new(modules, Limits::default()));
        let scheduler = Rc::default();
        listeners::register(&shared, &scheduler);
        Self { scheduler, shared }
    }

    /// Changes how much time and memory scripts may take.
    ///
    /// ```
    /// # use {hudlight_engine::Scene, hudlight_script::*, std::time::Duration};
    /// # let mut scripts = Scripts::new(Scene::default().assets());
    /// scripts.set_limits(Limits { time: Duration::from_millis(100), memory: 32 << 20 });
    /// ```
    pub fn set_limits(&mut self, limits: Limits) {
        self.shared.watchdog.limit.set(limits.time);
        self.scheduler.borrow().collect_garbage();
        self.shared.heap.set_limit(limits.memory);
    }

    /// The bytes that QuickJS holds, which is what the [memory limit](Limits::memory) is compared with.
    pub fn heap_size(&self) -> usize {
        self.shared.heap.size()
    }

    /// Runs the garbage collector. Call it when the system warns that memory is low.
    pub fn trim_memory(&mut self) {
        self.scheduler.borrow().collect_garbage();
    }

    /// Passes `input` to [`Ui::input`], runs the scripts' listeners and handlers, and records it for `api.input`. Use it in place of
    /// [`Ui::input`]. Returns whether the UI consumed the input.
    pub fn input(&mut self, ui: &mut Ui, input: Input) -> bool {
        self.scheduler.borrow_mut().settle(&self.shared, ui);
        let was_taken = ui.input(input.clone());
        self.shared.input.borrow_mut().record(input, was_taken);
        self.scheduler.borrow_mut().settle(&self.shared, ui);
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
        self.scheduler.borrow_mut().update(&self.shared, ui);
        self.settle(ui);
        self.shared.input.borrow_mut().end_frame();
    }

    /// Runs the handlers that layout triggers, such as a list's for rows that have come into view. Call it if you change
    /// the UI between [`update`](Self::update) and drawing.
    pub fn settle(&mut self, ui: &mut Ui) {
        self.shared.load_widgets(ui);
        if !self.scheduler.borrow().has_started() || !ui.has_layout_handlers() {
            return;
        }
        for _ in 0..scheduler::MAX_ROUNDS {
            ui.settle();
            if self.shared.callbacks.borrow_mut().waiting_calls() == 0 {
                return;
            }
            self.scheduler.borrow_mut().settle(&self.shared, ui);
        }
    }

    /// How soon scripts need [`update`](Self::update): zero if any has an `onUpdate`, and `None` if only input can wake
    /// them.
    pub fn next_update(&self) -> Option<Duration> {
        if self.scheduler.borrow().wants_every_frame(&self.shared) {
            return Some(Duration::ZERO);
        }
        let wait = self.shared.callbacks.borrow().next_timer()? - self.shared.time.get().unscaled;
        Some(Duration::from_secs_f64(wait.max(0.0)))
    }

    /// Defines the components and widgets that the scene in `ui` lists, as [`load_widgets`] does, under these scripts' limits.
    /// Every other call that takes `ui` does so too, so this is only for using them sooner.
    pub fn load_widgets(&mut self, ui: &mut Ui) {
        self.shared.load_widgets(ui);
    }

    /// Loads each script of `ui` without starting it, and reports those that cannot start.
    pub fn check(&mut self, ui: &mut Ui) {
        self.scheduler.borrow_mut().check(&self.shared, ui);
    }

    /// Replaces the scene, as `api.loadScene` does. `path` is relative to the first scene, and must stay in its project.
    pub fn load_scene(&mut self, ui: &mut Ui, path: &str) -> Result<(), SceneError> {
        let mut modules = self.shared.modules.borrow_mut();
        modules.init_project_root(ui);
        let (path, scene) = modules.read_scene("", path)?;
        modules.enter_scene(ui, path, scene);
        drop(modules);
        self.shared.load_widgets(ui);
        Ok(())
    }

    /// The path of the scene that last replaced the first, as [`load_scene`](Self::load_scene) takes it, or `None`.
    pub fn loaded_scene(&self) -> Option<String> {
        Some(self.shared.modules.borrow().scene.clone()).filter(|path| !path.is_empty())
    }

    /// The value of `api.timeScale`, which scripts set to slow or pause the game.
    pub fn time_scale(&self) -> f64 {
        self.shared.time.get().scale
    }

    /// Sets `api.timeScale`, clamped between 0 and 1,000,000.
    pub fn set_time_scale(&mut self, scale: f64) {
        let scale = if scale > 0.0 { scale.min(Time::MAX_SCALE) } else { 0.0 };
        self.shared.time.update(|time| Time { scale, ..time });
    }

    /// Lets scripts call `api.host.NAME(…)`. `Arguments` is `()` for none, a tuple for several, and otherwise the one
    /// argument. An `Err` is thrown in the script.
    ///
    /// ```
    /// # use {hudlight_engine::Scene, hudlight_script::Scripts};
    /// # let mut scripts = Scripts::new(Scene::default().assets());
    /// scripts.register("buy", |(item, count): (String, u32)| match item.as_str() {
    ///     "potion" => Ok(count * 5),
    ///     _ => Err(format!("{item} is not for sale")),
    /// });
    /// ```
    pub fn register<Arguments: DeserializeOwned, Returned: Serialize>(
        &mut self,
        name: &str,
        function: impl FnMut(Arguments) -> Result<Returned, String> + 'static,
    ) {
        self.shared.host.borrow_mut().register(name, function);
    }

    /// Lets scripts read a copy of `value` as `api.host.NAME`. A value that JSON cannot hold is reported as a problem.
    ///
    /// ```
    /// # use {hudlight_engine::Scene, hudlight_script::Scripts};
    /// # let mut scripts = Scripts::new(Scene::default().assets());
    /// scripts.share("party", ["Ash", "Bo"]); // `api.host.party[0]`
    /// ```
    pub fn share(&mut self, name: &str, value: impl Serialize) {
        self.shared.host.borrow_mut().share(name, value);
    }

    /// Takes the events that scripts have passed to `api.emit` since the last call, in order.
    ///
    /// ```
    /// # use {hudlight_engine::Scene, hudlight_script::Scripts};
    /// # let mut scripts = Scripts::new(Scene::default().assets());
    /// let should_quit = scripts.take_events().iter().any(|event| event.name == "quit");
    /// ```
    pub fn take_events(&mut self) -> Vec<ScriptEvent> {
        self.shared.host.borrow_mut().take_events()
    }

    /// Sends what scripts write to `console` to `sink`, instead of to standard error.
    ///
    /// ```
    /// # use {hudlight_engine::Scene, hudlight_script::Scripts};
    /// # let mut scripts = Scripts::new(Scene::default().assets());
    /// scripts.on_console(|level, text| println!("{level:?}: {text}"));
    /// ```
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
///
/// ```
/// assert_eq!(hudlight_script::frames(std::time::Duration::from_secs(1)).count(), 60);
/// ```
pub fn frames(mut duration: Duration) -> impl Iterator<Item = Duration> {
    const FRAME: Duration = Duration::from_nanos(1_000_000_000_u64.div_ceil(60));
    std::iter::from_fn(move || {
        let frame = duration.min(FRAME);
        duration -= frame;
        (!frame.is_zero()).then_some(frame)
    })
}
