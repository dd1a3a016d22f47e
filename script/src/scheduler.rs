//! Keeps one instance running for each `Script` in the UI, and decides what is called when.

use std::rc::Rc;

use hudlight_engine::{Entity, ScreenEvent, ScreenInfo, Severity, Ui, UiEvent};
use rquickjs::function::{Args, IntoArgs};
use rquickjs::{Constructor, Ctx, Function, Module, Object, Persistent};
use rustc_hash::FxHashMap;

use crate::callbacks::Callback;
use crate::convert::{Json, throw};
use crate::error_policy::ErrorPolicy;
use crate::modules::{COMPONENT, ScriptError, default_export, source_of};
use crate::owner::{Owner, Role, ScriptFile};
use crate::vm::{self, Failure, Vm};
use crate::{Shared, api};

/// At most this many rounds of starting scripts and loading scenes run at once. The rest wait for the next frame.
pub(crate) const MAX_ROUNDS: usize = 16;
/// The most calls of handlers in one round, and of listeners in one input or frame, so that those that trigger each other end.
pub(crate) const MAX_HANDLERS: usize = 10_000;
/// The most running scripts, so that scripts that spawn copies of themselves end.
const MAX_INSTANCES: usize = 20_000;
/// After this many timers in a frame, each script's remaining timers share one time limit, so that timers that multiply end.
const MAX_SEPARATE_TIMERS: usize = 1000;
/// How many handlers that have outlived their scripts are looked at in a frame, to see whether their names are still there.
const ORPHANS_PER_FRAME: usize = 64;

struct Instance {
    /// The component's `src` when the instance started, to detect a change.
    src: String,
    owner: Rc<Owner>,
    /// The object and its `api`, unless it failed to start or was stopped.
    running: Option<[Persistent<Object<'static>>; 2]>,
}

#[derive(Default)]
pub(crate) struct Scheduler {
    instances: FxHashMap<Entity, Instance>,
    /// Each script that has been loaded, by its path.
    files: FxHashMap<String, Rc<ScriptFile>>,
    /// The entities whose scripts have an `onUpdate`, in scene order.
    updated: Vec<Entity>,
    /// Entities whose `Script` may have come, gone or changed. `None` until the UI has been seen.
    changed: Option<Vec<Entity>>,
    error_policy: ErrorPolicy,
    screen: ScreenInfo,
    /// How many listeners have run since the last input or frame began.
    listener_calls: usize,
    /// Declared after `instances`, whose JavaScript values must be dropped first.
    vm: Option<Vm>,
}

/// Keeps the host's UI in [`Shared::ui`], and swaps it back when dropped.
struct LentUi<'a>(&'a Shared, &'a mut Ui);

impl LentUi<'_> {
    fn swap(&mut self) {
        std::mem::swap(&mut *self.0.ui.borrow_mut(), self.1);
    }
}

impl Drop for LentUi<'_> {
    fn drop(&mut self) {
        self.swap();
    }
}

impl Scheduler {
    pub fn wants_every_frame(&self, shared: &Shared) -> bool {
        let is_running = |entity| self.instances.get(entity).is_some_and(|instance| instance.running.is_some());
        let has_changes = self.changed.as_ref().is_none_or(|changed| !changed.is_empty());
        let has_calls = shared.callbacks.borrow_mut().waiting_calls() > 0;
        has_calls || self.updated.iter().any(is_running) || has_changes || shared.next_scene.borrow().is_some()
    }

    pub fn collect_garbage(&self) {
        if let Some(vm) = &self.vm {
            vm.context.runtime().run_gc();
        }
    }

    /// Starts and ends scripts, runs the handlers that are due, and loads any scene that they ask for.
    pub fn settle(&mut self, shared: &Rc<Shared>, ui: &mut Ui) {
        self.enter(shared, ui, Self::settle_in);
        self.restart_listener_limits(shared);
    }

    pub fn update(&mut self, shared: &Rc<Shared>, ui: &mut Ui) {
        self.enter(shared, ui, |scheduler, ctx, shared| {
            scheduler.settle_in(ctx, shared);
            shared.callbacks.borrow_mut().remove_unused_orphans(&mut shared.ui.borrow_mut(), ORPHANS_PER_FRAME);
            let time = shared.time.get();
            scheduler.run_timers(ctx, shared);
            if shared.has_moved.take() {
                scheduler.updated.sort_by_cached_key(|entity| shared.ui.borrow().scene_order(*entity));
            }
            for index in 0..scheduler.updated.len() {
                if let Some(Instance { owner, running: Some(running), .. }) =
                    scheduler.instances.get(&scheduler.updated[index])
                    && owner.is_alive(&shared.ui.borrow())
                {
                    let (owner, [object, api]) = (Rc::clone(owner), running.clone());
                    scheduler.call(ctx, shared, &owner, || invoke(&object.restore(ctx)?, "onUpdate", (api, time.step)));
                }
            }
            scheduler.settle_in(ctx, shared);
        });
        self.restart_listener_limits(shared);
    }

    fn restart_listener_limits(&mut self, shared: &Shared) {
        self.listener_calls = 0;
        shared.watchdog.start_round();
    }

    pub fn has_started(&self) -> bool {
        self.vm.is_some()
    }

    /// Runs a listener for the engine, which has lent `ui`. Listeners can set each other off, so all the calls in one input or
    /// frame count as one for each script.
    pub fn run_listener(&mut self, shared: &Rc<Shared>, ui: &mut Ui, id: u32, event: &mut UiEvent) {
        self.enter(shared, ui, |scheduler, ctx, shared| {
            let callback = shared.callbacks.borrow().ui_listener(id);
            let Some(Callback { function, owner }) = callback.filter(|it| it.owner.is_alive(&shared.ui.borrow()))
            else {
                return;
            };
            scheduler.listener_calls += 1;
            if scheduler.listener_calls > MAX_HANDLERS {
                let error =
                    ScriptError::new(format!("listeners ran {MAX_HANDLERS} times in a row, so the rest were left out"));
                return scheduler.error_policy.report(shared, &owner, error);
            }
            shared.watchdog.continue_batch();
            scheduler.call(ctx, shared, &owner, || {
                api::event::dispatch(ctx, shared, event, |event| function.restore(ctx)?.call((event,)))
            });
            shared.watchdog.end_batch();
            // So that a frame is asked for, if it has spawned a script.
            scheduler.collect_changes(&mut shared.ui.borrow_mut());
        });
    }

    pub fn check(&mut self, shared: &Rc<Shared>, ui: &mut Ui) {
        self.enter(shared, ui, |scheduler, ctx, shared| {
            let entities = shared.ui.borrow().with_foreign_component(COMPONENT);
            for entity in entities {
                let class = scheduler.load_class(ctx, shared, entity);
                let methods = class.and_then(|(class, _)| class.get::<_, Object>("prototype").ok());
                if methods.is_some_and(|methods| {
                    !["onStart", "onUpdate"].iter().any(|name| methods.contains_key(*name).unwrap_or(true))
                }) {
                    warn(shared, entity, "its script's class has no method named onStart or onUpdate");
                }
                scheduler.instances.remove(&entity);
            }
        });
    }

    fn enter(
        &mut self,
        shared: &Rc<Shared>,
        ui: &mut Ui,
        work: impl for<'js> FnOnce(&mut Self, &Ctx<'js>, &Rc<Shared>),
    ) {
        shared.load_widgets(ui);
        if self.vm.is_none() && !self.start_vm(shared, ui) {
            return;
        }
        // The host's own mistakes are not to be given a script's line.
        ui.locate_unknown_names(|| None);
        let Some(Vm { context, api: Some(api), .. }) = &self.vm else { return };
        shared.host.borrow_mut().offer_stand_ins(ui.stand_ins());
        let (context, api, mut lent) = (context.clone(), api.clone(), LentUi(shared, ui));
        lent.swap();
        let _watch = shared.watchdog.watch();
        context.with(|ctx| {
            if !shared.host.borrow().pending_members.is_empty() {
                self.call(&ctx, shared, &shared.host_owner, || api::install_members(&api.restore(&ctx)?, shared));
            }
            work(self, &ctx, shared);
        });
    }

    /// Starts QuickJS if the UI has a script. Returns whether it is running.
    fn start_vm(&mut self, shared: &Rc<Shared>, ui: &mut Ui) -> bool {
        let changed = self.collect_changes(ui);
        changed.retain(|entity| ui.foreign_component(*entity, COMPONENT).is_some());
        if changed.is_empty() {
            return false;
        }
        shared.modules.borrow_mut().init_project_root(ui);
        match Vm::new(shared, api::install) {
            Ok(vm) => self.vm = Some(vm),
            Err(error) => ui.report(ui.problem(Severity::Error, None, format!("scripts cannot run: {error}"))),
        }
        self.vm.is_some()
    }

    fn collect_changes(&mut self, ui: &mut Ui) -> &mut Vec<Entity> {
        let changed = self.changed.get_or_insert_with(|| ui.with_foreign_component(COMPONENT));
        changed.extend(ui.take_foreign_changes());
        changed
    }

    fn dispatch_view_events(&mut self, ctx: &Ctx, shared: &Shared) {
        let (view, old) = (shared.ui.borrow().view(), self.screen.view());
        if (view.size, view.dpr) == (old.size, old.dpr) {
            return;
        }
        for &event in self.screen.update(view) {
            let listeners = shared.callbacks.borrow().listeners_to(event);
            for Callback { function, owner } in listeners {
                if !owner.is_alive(&shared.ui.borrow()) {
                    continue;
                }
                self.call(ctx, shared, &owner, || match event {
                    ScreenEvent::Resize => function.restore(ctx)?.call((view.size.x, view.size.y)),
                    ScreenEvent::OrientationChange => {
                        function.restore(ctx)?.call((Json(serde_json::json!(view.orientation())),))
                    }
                });
            }
        }
    }

    fn settle_in(&mut self, ctx: &Ctx, shared: &Rc<Shared>) {
        self.dispatch_view_events(ctx, shared);
        for _ in 0..MAX_ROUNDS {
            self.run_handlers(ctx, shared);
            let has_watched = self.run_watchers(ctx, shared);
            shared.callbacks.borrow_mut().remove_ended(&mut shared.ui.borrow_mut());
            if let Some((path, scene)) = shared.next_scene.take() {
                shared.modules.borrow_mut().enter_scene(&mut shared.ui.borrow_mut(), path, scene);
                shared.load_widgets(&mut shared.ui.borrow_mut());
                shared.loads_in_a_row.update(|loads| loads + 1);
            }
            let changed = std::mem::take(self.collect_changes(&mut shared.ui.borrow_mut()));
            if changed.is_empty() && !has_watched {
                shared.loads_in_a_row.set(0);
                return;
            }
            self.sync_instances(ctx, shared, changed);
        }
        // So that a frame is asked for.
        self.collect_changes(&mut shared.ui.borrow_mut());
    }

    fn run_timers(&mut self, ctx: &Ctx, shared: &Shared) {
        let now = shared.time.get().unscaled;
        let due = shared.callbacks.borrow().due_timers(now);
        for (count, id) in due.into_iter().enumerate() {
            if count == MAX_SEPARATE_TIMERS {
                shared.watchdog.start_batch();
            }
            let callback = shared.callbacks.borrow_mut().fire_timer(id, now);
            if let Some(Callback { function, owner }) = callback.filter(|it| it.owner.is_alive(&shared.ui.borrow())) {
                self.call(ctx, shared, &owner, || function.restore(ctx)?.call(()));
            }
        }
        shared.watchdog.end_batch();
    }

    fn run_handlers(&mut self, ctx: &Ctx, shared: &Shared) {
        // Any later calls were triggered by handlers.
        let first_calls = shared.callbacks.borrow_mut().waiting_calls();
        let next = || shared.callbacks.borrow_mut().next_call();
        for (count, (Callback { function, owner }, event)) in std::iter::from_fn(next).enumerate() {
            if count == first_calls {
                shared.watchdog.start_batch();
            }
            if count < MAX_HANDLERS {
                self.call(ctx, shared, &owner, || {
                    function.restore(ctx)?.call((api::event::to_js(ctx, shared, &event)?,))
                });
            } else {
                let error = ScriptError::new(format!("handlers keep firing {:?}, without end", event.name));
                self.error_policy.report(shared, &owner, error);
            }
        }
        shared.watchdog.end_batch();
    }

    /// Returns whether any ran, and so may have changed the data again.
    fn run_watchers(&mut self, ctx: &Ctx, shared: &Shared) -> bool {
        let (ids, mut has_run) = (shared.callbacks.borrow_mut().watchers.take_stale(&shared.ui.borrow()), false);
        for id in ids {
            let change = shared.callbacks.borrow_mut().watchers.take_change(&shared.ui.borrow(), id);
            if let Some((Callback { function, owner }, value)) = change
                && owner.is_alive(&shared.ui.borrow())
            {
                has_run = true;
                self.call(ctx, shared, &owner, || function.restore(ctx)?.call((value.map(Json),)));
            }
        }
        has_run
    }

    fn sync_instances(&mut self, ctx: &Ctx, shared: &Rc<Shared>, mut changed: Vec<Entity>) {
        let (ui, before) = (shared.ui.borrow(), self.instances.len());
        for &entity in &changed {
            let src = ui.foreign_component(entity, COMPONENT).map(|_| source_of(&ui, entity).unwrap_or(""));
            if let Some(instance) = self.instances.get(&entity).filter(|instance| Some(&*instance.src) != src) {
                instance.owner.end();
                self.instances.remove(&entity);
            }
        }
        changed.sort_by_cached_key(|entity| ui.scene_order(*entity));
        drop(ui);
        if self.instances.len() < before {
            self.updated.retain(|entity| self.instances.contains_key(entity));
            let mut callbacks = shared.callbacks.borrow_mut();
            callbacks.has_ended_owners = true;
            callbacks.remove_ended(&mut shared.ui.borrow_mut());
            if self.instances.is_empty() {
                callbacks.remove_module_callbacks(&mut shared.ui.borrow_mut());
            }
        }
        for entity in changed {
            if !self.instances.contains_key(&entity)
                && shared.ui.borrow().foreign_component(entity, COMPONENT).is_some()
            {
                self.start(ctx, shared, entity);
            }
        }
    }

    fn start(&mut self, ctx: &Ctx, shared: &Rc<Shared>, entity: Entity) {
        if self.instances.len() >= MAX_INSTANCES {
            let error = ScriptError::new(format!("{MAX_INSTANCES} scripts are running, so no more can start"));
            return self.error_policy.report(
                shared,
                &Owner::new(Role::Instance, Some(entity), &shared.host_owner.file),
                error,
            );
        }
        let Some((class, owner)) = self.load_class(ctx, shared, entity) else { return };
        let Some(prototype) = self.vm.as_ref().and_then(|vm| vm.api.clone()) else { return };
        let (mut running, mut has_update) = (None, false);
        self.call(ctx, shared, &owner, || {
            let (object, api) =
                (class.construct::<_, Object>(())?, api::for_entity(&prototype.restore(ctx)?, shared, entity)?);
            running = Some([object.clone(), api.clone()].map(|object| Persistent::save(ctx, object)));
            has_update = object.contains_key("onUpdate")?;
            invoke(&object, "onStart", (api,))
        });
        if owner.is_stopped() {
            // Its object has outlived the stop, and may hold the memory that it was stopped for.
            drop(running);
            return make_room(ctx, shared, &owner.file);
        }
        if let Some(instance) = self.instances.get_mut(&entity) {
            instance.running = running;
            if has_update {
                let ui = shared.ui.borrow();
                let order = ui.scene_order(entity);
                self.updated.insert(self.updated.partition_point(|other| ui.scene_order(*other) < order), entity);
            }
        }
    }

    /// Loads the class of an entity's script, and returns it with its owner. It records an idle instance first, so that a
    /// failure is not retried.
    fn load_class<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        shared: &Shared,
        entity: Entity,
    ) -> Option<(Constructor<'js>, Rc<Owner>)> {
        let src = source_of(&shared.ui.borrow(), entity).unwrap_or("").to_owned();
        let scene = shared.modules.borrow().scene.clone();
        let module = (!src.is_empty()).then(|| shared.modules.borrow_mut().prepare(&scene, &src));
        let file = match &module {
            Some(Ok(path)) => {
                let new = || Rc::new(ScriptFile { path: path.clone(), ..ScriptFile::default() });
                Rc::clone(self.files.entry(path.clone()).or_insert_with(new))
            }
            _ => Rc::clone(&shared.host_owner.file),
        };
        let owner = Owner::new(Role::Instance, Some(entity), &file);
        self.instances.insert(entity, Instance { src, owner: Rc::clone(&owner), running: None });
        let path = match module {
            Some(Ok(path)) => path,
            Some(Err(error)) => {
                self.error_policy.report(shared, &owner, error);
                return None;
            }
            // Another engine's component may have the same name.
            None => {
                warn(shared, entity, "its Script has no \"src\", so nothing runs");
                return None;
            }
        };

        let (mut import, mut class) = (None, None);
        let top_level = Owner::new(Role::Module, Some(entity), &file);
        self.call(ctx, shared, &top_level, || Module::import(ctx, path).map(|promise| import = Some(promise)));
        self.call(ctx, shared, &owner, || {
            // A module that failed has been reported.
            let Some(export) = import.map(|import| default_export(ctx, import)).transpose()?.flatten() else {
                return Ok(());
            };
            class = export.into_constructor();
            class.as_ref().map(drop).ok_or_else(|| throw(ctx, "its default export must be a class"))
        });
        Some((class?, owner))
    }

    /// Runs `body` on behalf of `owner`, unless the owner was stopped. Reports errors and enforces the limits.
    fn call(&mut self, ctx: &Ctx, shared: &Shared, owner: &Rc<Owner>, body: impl FnOnce() -> rquickjs::Result<()>) {
        if owner.is_stopped() {
            return;
        }
        for Failure { owner, error, is_fatal } in vm::call(ctx, shared, owner, body) {
            if is_fatal {
                self.stop(ctx, shared, &owner, error);
            } else {
                self.error_policy.report(shared, &owner, error);
            }
        }
        if shared.heap.needs_collection() || shared.heap.is_full() {
            ctx.run_gc();
            shared.heap.after_collection();
            if shared.heap.is_full() {
                self.stop_largest(ctx, shared);
            }
        }
    }

    /// Stops the script that holds the most memory: one instance if that holds most of the script's, and otherwise all of them.
    fn stop_largest(&mut self, ctx: &Ctx, shared: &Shared) {
        let cause = format!("scripts took over {} MB of memory", shared.heap.limit() >> 20);
        let largest = self.files.values().max_by_key(|file| file.active_heap_size());
        let host_size = shared.host_owner.file.active_heap_size();
        let Some(file) = largest.filter(|file| file.active_heap_size() > host_size) else {
            let error = ScriptError::new(format!("{cause}, most of it for the values that the game shares"));
            return self.stop(ctx, shared, &shared.host_owner, error);
        };
        let owners = self.instances.values().map(|instance| &instance.owner);
        let instance = owners
            .filter(|owner| Rc::ptr_eq(&owner.file, file) && !owner.is_over())
            .max_by_key(|owner| owner.heap_size.get());
        let culprit = match instance {
            Some(owner) if owner.heap_size.get() >= file.active_heap_size() / 2 => Rc::clone(owner),
            _ => Owner::new(Role::Module, instance.and_then(|owner| owner.entity), file),
        };
        self.stop(ctx, shared, &culprit, ScriptError::new(format!("{cause}, and this one holds the most")));
    }

    fn stop(&mut self, ctx: &Ctx, shared: &Shared, culprit: &Owner, error: ScriptError) {
        culprit.stop();
        self.error_policy.report_stop(shared, culprit, error);
        for instance in self.instances.values_mut().filter(|instance| instance.owner.is_stopped()) {
            instance.running = None;
        }
        let mut callbacks = shared.callbacks.borrow_mut();
        callbacks.has_ended_owners = true;
        callbacks.remove_ended(&mut shared.ui.borrow_mut());
        drop(callbacks);
        make_room(ctx, shared, &culprit.file);
    }
}

/// Frees what a stopped script held, and lets the others go on beside what its module still holds.
fn make_room(ctx: &Ctx, shared: &Shared, stopped: &ScriptFile) {
    ctx.run_gc();
    stopped.retained_heap_size.set(stopped.heap_size.get());
    shared.heap.make_room();
}

fn warn(shared: &Shared, entity: Entity, message: &str) {
    let ui = &mut shared.ui.borrow_mut();
    let problem = ui.problem(Severity::Warning, Some(entity), message);
    ui.report(problem);
}

/// Calls a method, if the object has one.
fn invoke<'js>(object: &Object<'js>, name: &str, arguments: impl IntoArgs<'js>) -> rquickjs::Result<()> {
    let Some(method) = object.get::<_, Option<Function>>(name)? else { return Ok(()) };
    let mut all = Args::new(object.ctx().clone(), arguments.num_args());
    all.this(object.clone())?;
    arguments.into_args(&mut all)?;
    method.call_arg(all)
}
