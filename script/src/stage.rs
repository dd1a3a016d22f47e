//! Keeps one instance running for each `Script` in the UI, and decides what is called when.

use std::rc::Rc;

use hudlight_engine::{Entity, ScreenEvent, ScreenInfo, Severity, Ui};
use rquickjs::function::{Args, IntoArgs};
use rquickjs::promise::PromiseState;
use rquickjs::{Constructor, Ctx, Function, Module, Object, Persistent, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::blame::Blame;
use crate::callbacks::Callback;
use crate::convert::{Json, throw};
use crate::machine::{self, Machine, Verdict};
use crate::modules::{COMPONENT, Fault, source_of};
use crate::{Shared, api};

/// How often in one go scripts may start others, or load scenes. The rest waits for the next frame.
const MOST_ROUNDS: usize = 16;
/// Handlers that fire each other would never end.
const MOST_HANDLERS: usize = 10_000;
/// And so would scripts that spawn their own kind.
const MOST_INSTANCES: usize = 20_000;

struct Instance {
    /// As the component gave it, to tell when that changes.
    src: String,
    module: Option<String>,
    /// The object and its `api`, unless it failed to start or was stopped.
    running: Option<[Persistent<Object<'static>>; 2]>,
}

#[derive(Default)]
pub(crate) struct Stage {
    instances: FxHashMap<Entity, Instance>,
    /// Those that have an `onUpdate`, in scene order.
    updated: Vec<Entity>,
    /// Entities whose `Script` may have come, gone or changed. `None` until the UI has been seen.
    changed: Option<Vec<Entity>>,
    blame: Blame,
    screen: ScreenInfo,
    machine: Option<Machine>,
    needs_room: bool,
    is_halted: bool,
}

/// Has the host's UI in [`Shared::ui`] until it is dropped.
struct Loan<'a>(&'a Shared, &'a mut Ui);

impl Loan<'_> {
    fn swap(&mut self) {
        std::mem::swap(&mut *self.0.ui.borrow_mut(), self.1);
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.swap();
    }
}

impl Stage {
    pub fn wants_every_frame(&self, shared: &Shared) -> bool {
        let is_running = |entity| self.instances.get(entity).is_some_and(|instance| instance.running.is_some());
        let has_arrivals = self.changed.as_ref().is_none_or(|changed| !changed.is_empty());
        let has_calls = shared.callbacks.borrow_mut().has_calls();
        !self.is_halted
            && (has_calls
                || self.updated.iter().any(is_running)
                || has_arrivals
                || shared.next_scene.borrow().is_some())
    }

    pub fn apply_limits(&self, shared: &Shared) {
        if let Some(machine) = &self.machine {
            machine.make_room(shared.watchdog.limits.get());
        }
    }

    pub fn collect_garbage(&self) {
        self.machine.iter().for_each(|machine| machine.context.runtime().run_gc());
    }

    /// Starts and ends scripts, runs the handlers that are due, and loads any scene that they ask for.
    pub fn settle(&mut self, shared: &Rc<Shared>, ui: &mut Ui) {
        self.enter(shared, ui, Self::settle_in);
    }

    pub fn update(&mut self, shared: &Rc<Shared>, ui: &mut Ui) {
        self.enter(shared, ui, |stage, ctx, shared| {
            stage.settle_in(ctx, shared);
            let time = shared.time.get();
            let due = shared.callbacks.borrow().due_timers(time.unscaled);
            for id in due {
                let callback = shared.callbacks.borrow_mut().ring(id, time.unscaled);
                if let Some(Callback { function, owner }) = callback {
                    // One that was set after an `await` has no script to be stopped with.
                    if stage.call(ctx, shared, owner, || function.restore(ctx)?.call(())) > Verdict::GoesOn {
                        shared.callbacks.borrow_mut().remove_timer(id);
                    }
                }
            }
            if shared.has_moved.take() {
                stage.updated.sort_by_cached_key(|entity| shared.ui.borrow().scene_order(*entity));
            }
            for index in 0..stage.updated.len() {
                let entity = stage.updated[index];
                let running = stage.instances.get(&entity).and_then(|instance| instance.running.clone());
                if let Some([object, api]) = running.filter(|_| shared.ui.borrow().name(entity).is_some()) {
                    stage.call(ctx, shared, Some(entity), || {
                        invoke(&object.restore(ctx)?, "onUpdate", (api, time.step))
                    });
                }
            }
            stage.settle_in(ctx, shared);
            stage.answer_layout(ctx, shared);
        });
    }

    /// Runs the handlers that layout sets off, so that a list's new rows are filled in before they are drawn.
    pub fn answer_layout(&mut self, ctx: &Ctx, shared: &Rc<Shared>) {
        if !shared.ui.borrow().has_layout_handlers() {
            return;
        }
        for _ in 0..MOST_ROUNDS {
            shared.ui.borrow_mut().settle();
            if !shared.callbacks.borrow_mut().has_calls() {
                return;
            }
            self.settle_in(ctx, shared);
        }
    }

    pub fn check(&mut self, shared: &Rc<Shared>, ui: &mut Ui) {
        self.enter(shared, ui, |stage, ctx, shared| {
            let entities = shared.ui.borrow().with_foreign_component(COMPONENT);
            for entity in entities {
                let methods =
                    stage.load_class(ctx, shared, entity).and_then(|class| class.get::<_, Object>("prototype").ok());
                if methods.is_some_and(|methods| {
                    !["onStart", "onUpdate"].iter().any(|name| methods.contains_key(*name).unwrap_or(true))
                }) {
                    warn(shared, entity, "its script's class has no method named onStart or onUpdate");
                }
                stage.instances.remove(&entity);
            }
        });
    }

    /// Lets go of every JavaScript value, which QuickJS requires before it ends.
    pub fn shut_down(&mut self, shared: &Shared) {
        self.instances.clear();
        self.updated.clear();
        shared.callbacks.take();
        shared.watchdog.rejections.take();
        (self.machine, self.is_halted) = (None, true);
    }

    pub fn enter(
        &mut self,
        shared: &Rc<Shared>,
        ui: &mut Ui,
        work: impl for<'js> FnOnce(&mut Self, &Ctx<'js>, &Rc<Shared>),
    ) {
        if self.is_halted || (self.machine.is_none() && !self.start_machine(shared, ui)) {
            return;
        }
        let Some(Machine { context, api, .. }) = &self.machine else { return };
        let (context, api, mut loan) = (context.clone(), api.clone(), Loan(shared, ui));
        loan.swap();
        context.with(|ctx| {
            if !shared.host.borrow().offers.is_empty() {
                self.call(&ctx, shared, None, || api::deliver_offers(&api.restore(&ctx)?, shared));
            }
            work(self, &ctx, shared);
        });
        if self.is_halted {
            self.shut_down(shared);
        } else if std::mem::take(&mut self.needs_room) {
            self.apply_limits(shared);
        }
    }

    /// Returns whether there is a script to run, and now a machine to run it on.
    fn start_machine(&mut self, shared: &Rc<Shared>, ui: &mut Ui) -> bool {
        let changed = self.collect_changes(ui);
        changed.retain(|entity| ui.foreign_component(*entity, COMPONENT).is_some());
        if changed.is_empty() {
            return false;
        }
        shared.modules.borrow_mut().fix_project(ui);
        match Machine::new(shared) {
            Ok(machine) => self.machine = Some(machine),
            Err(error) => ui.report(ui.problem(Severity::Error, None, format!("scripts cannot run: {error}"))),
        }
        self.machine.is_some()
    }

    fn collect_changes(&mut self, ui: &mut Ui) -> &mut Vec<Entity> {
        let changed = self.changed.get_or_insert_with(|| ui.with_foreign_component(COMPONENT));
        changed.extend(ui.take_foreign_changes());
        changed
    }

    fn notice_view(&mut self, ctx: &Ctx, shared: &Shared) {
        let (view, old) = (shared.ui.borrow().view(), self.screen.view());
        if (view.size, view.dpr) == (old.size, old.dpr) {
            return;
        }
        for &event in self.screen.update(view) {
            let listeners = shared.callbacks.borrow().listeners_to(event);
            for Callback { function, owner } in listeners {
                self.call(ctx, shared, owner, || match event {
                    ScreenEvent::Resize => function.restore(ctx)?.call((view.size.x, view.size.y)),
                    ScreenEvent::OrientationChange => {
                        function.restore(ctx)?.call((Json(serde_json::json!(view.orientation())),))
                    }
                });
            }
        }
    }

    fn settle_in(&mut self, ctx: &Ctx, shared: &Rc<Shared>) {
        self.notice_view(ctx, shared);
        for _ in 0..MOST_ROUNDS {
            self.run_handlers(ctx, shared);
            if let Some((path, scene)) = shared.next_scene.take() {
                shared.modules.borrow_mut().enter_scene(&mut shared.ui.borrow_mut(), path, scene);
            }
            let changed = std::mem::take(self.collect_changes(&mut shared.ui.borrow_mut()));
            if changed.is_empty() {
                return;
            }
            self.match_components(ctx, shared, changed);
        }
        // So that a frame is asked for.
        self.collect_changes(&mut shared.ui.borrow_mut());
    }

    fn run_handlers(&mut self, ctx: &Ctx, shared: &Shared) {
        let next = || shared.callbacks.borrow_mut().next_call();
        for (count, (Callback { function, owner }, event)) in std::iter::from_fn(next).enumerate() {
            if count < MOST_HANDLERS {
                self.call(ctx, shared, owner, || function.restore(ctx)?.call((api::event(ctx, &event)?,)));
            } else {
                self.report(shared, owner, Fault::new(format!("handlers keep firing {:?}, without end", event.name)));
            }
        }
    }

    fn match_components(&mut self, ctx: &Ctx, shared: &Rc<Shared>, mut changed: Vec<Entity>) {
        let (ui, before) = (shared.ui.borrow(), self.instances.len());
        for &entity in &changed {
            let src = ui.foreign_component(entity, COMPONENT).map(|_| source_of(&ui, entity).unwrap_or(""));
            if self.instances.get(&entity).is_some_and(|instance| Some(&*instance.src) != src) {
                self.instances.remove(&entity);
            }
        }
        if self.instances.len() < before {
            self.updated.retain(|entity| self.instances.contains_key(entity));
            let is_wanted =
                |owner: Option<_>| owner.map_or(!self.instances.is_empty(), |it| self.instances.contains_key(&it));
            shared.callbacks.borrow_mut().retain_owned(is_wanted);
        }
        changed.sort_by_cached_key(|entity| ui.scene_order(*entity));
        drop(ui);
        for entity in changed {
            if !self.instances.contains_key(&entity)
                && shared.ui.borrow().foreign_component(entity, COMPONENT).is_some()
            {
                self.start(ctx, shared, entity);
            }
        }
    }

    fn start(&mut self, ctx: &Ctx, shared: &Rc<Shared>, entity: Entity) {
        if self.instances.len() >= MOST_INSTANCES {
            let fault = Fault::new(format!("{MOST_INSTANCES} scripts are running, so no more can start"));
            return self.report(shared, Some(entity), fault);
        }
        let Some(class) = self.load_class(ctx, shared, entity) else { return };
        let Some(prototype) = self.machine.as_ref().map(|machine| machine.api.clone()) else { return };
        let (mut running, mut has_update) = (None, false);
        let verdict = self.call(ctx, shared, Some(entity), || {
            let (object, api) =
                (class.construct::<_, Object>(())?, api::for_entity(&prototype.restore(ctx)?, shared, entity)?);
            running = Some([object.clone(), api.clone()].map(|object| Persistent::save(ctx, object)));
            has_update = object.contains_key("onUpdate")?;
            invoke(&object, "onStart", (api,))
        });
        if let Some(instance) = self.instances.get_mut(&entity).filter(|_| verdict == Verdict::GoesOn) {
            instance.running = running;
            if has_update {
                let ui = shared.ui.borrow();
                let order = ui.scene_order(entity);
                self.updated.insert(self.updated.partition_point(|other| ui.scene_order(*other) < order), entity);
            }
        }
    }

    /// Also lists an instance that is not running, so that a failure is not tried again.
    fn load_class<'js>(&mut self, ctx: &Ctx<'js>, shared: &Shared, entity: Entity) -> Option<Constructor<'js>> {
        let src = source_of(&shared.ui.borrow(), entity).unwrap_or("").to_owned();
        let scene = shared.modules.borrow().scene.clone();
        let module = (!src.is_empty()).then(|| shared.modules.borrow_mut().prepare(&scene, &src));
        let path = module.clone().and_then(Result::ok);
        self.instances.insert(entity, Instance { src, module: path.clone(), running: None });
        match module {
            // Another engine's component may have the same name.
            None => warn(shared, entity, "its Script has no \"src\", so nothing runs"),
            Some(Err(fault)) => self.report(shared, Some(entity), fault),
            Some(Ok(_)) => {}
        }

        let (path, mut import, mut class) = (path.filter(|path| !self.blame.is_banned(path))?, None, None);
        self.call(ctx, shared, Some(entity), || Module::import(ctx, path).map(|promise| import = Some(promise)));
        self.call(ctx, shared, Some(entity), || {
            let exports: Object = match import.map(|import| (import.state(), import)) {
                Some((PromiseState::Pending, _)) => {
                    return Err(throw(ctx, "its top level awaits something that has not happened"));
                }
                Some((PromiseState::Resolved, import)) => import.finish()?,
                // That was reported, as a rejection.
                _ => return Ok(()),
            };
            class = exports.get::<_, Value>("default")?.into_constructor();
            class.as_ref().map(drop).ok_or_else(|| throw(ctx, "its default export must be a class"))
        });
        class
    }

    fn call(
        &mut self,
        ctx: &Ctx,
        shared: &Shared,
        owner: Option<Entity>,
        body: impl FnOnce() -> rquickjs::Result<()>,
    ) -> Verdict {
        if self.is_halted {
            return Verdict::StopsAll;
        }
        shared.running.set(owner);
        let (verdict, faults) = machine::call(ctx, shared, body);
        if let Some(owner) = owner.filter(|_| verdict > Verdict::GoesOn) {
            self.stop(shared, owner);
            ctx.run_gc();
            self.needs_room = true;
        }
        for fault in faults {
            self.report(shared, owner, fault);
        }
        self.is_halted = verdict == Verdict::StopsAll;
        verdict
    }

    fn stop(&mut self, shared: &Shared, culprit: Entity) {
        let module = self.instances.get(&culprit).and_then(|instance| instance.module.clone());
        module.iter().for_each(|module| self.blame.count_stop(module));
        let banned = module.filter(|module| self.blame.is_banned(module));
        let is_stopped =
            |entity: Entity, instance: &Instance| entity == culprit || (banned.is_some() && instance.module == banned);
        let mut stopped = FxHashSet::from_iter([culprit]);
        for (&entity, instance) in self.instances.iter_mut().filter(|(entity, instance)| is_stopped(**entity, instance))
        {
            instance.running = None;
            stopped.insert(entity);
        }
        shared.callbacks.borrow_mut().remove_all_of(&stopped);
    }

    fn report(&mut self, shared: &Shared, owner: Option<Entity>, fault: Fault) {
        let module = fault.module.or_else(|| self.instances.get(&owner?)?.module.clone());
        self.blame.report(shared, owner, Fault { module, ..fault });
    }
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
