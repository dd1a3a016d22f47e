//! The QuickJS runtime that widgets run in, apart from a game's scripts.
//!
//! The engine calls widgets from inside verbs that scripts call, and from the thread that preloads a screen. So each thread
//! has a runtime of its own, which it makes from the compiled modules when it first needs one.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Weak};
use std::time::Duration;

use rquickjs::{Ctx, Object, Persistent, Value};
use rustc_hash::FxHashMap;

use crate::convert::{Text, replace_surrogate_escapes};
use crate::modules::{Compiled, Modules, ScriptError, default_export};
use crate::owner::{Owner, Role};
use crate::vm::{self, Vm};
use crate::{Limits, Shared, api};

/// A hook has this fraction of a script's time, so that one that hangs does not use up that of the script that set it off.
const HOOK_TIME_DIVISOR: u32 = 10;

/// What went wrong in a call.
pub(super) struct Fault {
    pub error: ScriptError,
    /// Whether it passed a limit.
    pub is_fatal: bool,
}

impl From<ScriptError> for Fault {
    fn from(error: ScriptError) -> Self {
        Self { error, is_fatal: false }
    }
}

/// What a function of `hooks.js` is called with.
pub(super) struct Call<'a, 'js> {
    pub ctx: &'a Ctx<'js>,
    pub shared: &'a Shared,
    /// The functions of `hooks.js`.
    pub hooks: Object<'js>,
    /// The module's default export.
    pub definition: Value<'js>,
}

/// A module that has been run.
#[derive(Clone)]
struct Loaded {
    owner: Rc<Owner>,
    definition: Persistent<Value<'static>>,
}

pub(super) struct Worklet {
    loaded: RefCell<FxHashMap<String, Loaded>>,
    /// Declared after `loaded`, whose JavaScript values must be dropped first.
    vm: Vm,
    shared: Rc<Shared>,
    limits: Limits,
}

impl Worklet {
    pub fn new(modules: Modules, limits: Limits) -> Result<Self, ScriptError> {
        fn install<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> rquickjs::Result<Object<'js>> {
            api::install_console(ctx, shared)?;
            ctx.eval(include_str!("hooks.js"))
        }
        let shared = Rc::new(Shared::new(modules, limits));
        let vm = Vm::new(&shared, install).map_err(|error| ScriptError::new(format!("widgets cannot run: {error}")))?;
        Ok(Self { loaded: RefCell::default(), vm, shared, limits })
    }

    /// Compiles the module that the loaded scene means by `src`, and gives its path.
    pub fn prepare(&self, src: &str) -> Result<String, ScriptError> {
        let mut modules = self.shared.modules.borrow_mut();
        let scene = modules.scene.clone();
        modules.prepare(&scene, src)
    }

    pub fn locate(&self, module: &str) -> PathBuf {
        self.shared.modules.borrow().locate(module)
    }

    /// Runs `body` for the module at `path`, within the limits, and returns the JSON that it gives.
    pub fn call(
        &self,
        path: &str,
        body: impl for<'js> FnOnce(Call<'_, 'js>) -> rquickjs::Result<Text>,
    ) -> Result<String, Fault> {
        let _watch = self.shared.watchdog.watch();
        let outcome = self.vm.context.with(|ctx| {
            let Loaded { owner, definition } = self.load(&ctx, path)?;
            self.run(&ctx, &owner, self.limits.time / HOOK_TIME_DIVISOR, || {
                let hooks = self.vm.api.clone().ok_or(rquickjs::Error::Unknown)?.restore(&ctx)?;
                body(Call { ctx: &ctx, shared: &self.shared, hooks, definition: definition.restore(&ctx)? })
            })
        });
        outcome.map(|Text(json)| replace_surrogate_escapes(&json).into()).map_err(|mut fault| {
            fault.error.module.get_or_insert_with(|| path.into());
            fault
        })
    }

    fn load(&self, ctx: &Ctx, path: &str) -> Result<Loaded, Fault> {
        if let Some(loaded) = self.loaded.borrow().get(path) {
            return Ok(loaded.clone());
        }
        let owner = Owner::new(Role::Module, None, &Rc::default());
        let import = self.run(ctx, &owner, self.limits.time, || rquickjs::Module::import(ctx, path))?;
        let export = self.run(ctx, &owner, self.limits.time, || default_export(ctx, import))?;
        let definition = Persistent::save(ctx, export.unwrap_or_else(|| Value::new_undefined(ctx.clone())));
        let loaded = Loaded { owner, definition };
        self.loaded.borrow_mut().insert(path.into(), loaded.clone());
        Ok(loaded)
    }

    fn run<T>(
        &self,
        ctx: &Ctx,
        owner: &Rc<Owner>,
        time: Duration,
        body: impl FnOnce() -> rquickjs::Result<T>,
    ) -> Result<T, Fault> {
        let (heap, mut returned) = (&self.shared.heap, None);
        self.shared.watchdog.limit.set(time);
        let failures = vm::call(ctx, &self.shared, owner, || body().map(|value| returned = Some(value)));
        let worst = failures.into_iter().min_by_key(|failure| !failure.is_fatal);
        let mut fault = worst.map(|failure| Fault { error: failure.error, is_fatal: failure.is_fatal });
        if heap.needs_collection() || heap.is_full() {
            ctx.run_gc();
            heap.after_collection();
            if heap.is_full() && !fault.as_ref().is_some_and(|fault| fault.is_fatal) {
                let error = ScriptError::new(format!("scripts took over {} MB of memory", heap.limit() >> 20));
                fault = Some(Fault { error, is_fatal: true });
            }
            // The other modules go on beside what this one holds.
            if heap.is_full() {
                heap.make_room();
            }
        }
        match (fault, returned) {
            (None, Some(returned)) => Ok(returned),
            (fault, _) => Err(fault.unwrap_or_else(|| ScriptError::new("it was stopped").into())),
        }
    }
}

/// A scene's widget modules and all that they import, compiled, for any thread to run.
pub(super) struct Program {
    compiled: FxHashMap<String, Compiled>,
    files: FxHashMap<String, PathBuf>,
    limits: Limits,
}

thread_local! {
    static WORKLETS: RefCell<Vec<(Weak<Program>, Rc<Worklet>)>> = const { RefCell::new(Vec::new()) };
}

impl Program {
    /// All that `worklet` has compiled. It becomes this thread's, unless it is half full, as after a module was
    /// stopped for its memory.
    pub fn of(worklet: Worklet) -> Arc<Self> {
        let compiled = worklet.shared.modules.borrow().compiled.clone();
        let files = compiled.keys().map(|path| (path.clone(), worklet.locate(path))).collect();
        let program = Arc::new(Self { compiled, files, limits: worklet.limits });
        if worklet.shared.heap.size() < worklet.limits.memory / 2 {
            program.keep(Some(Rc::new(worklet)));
        }
        program
    }

    pub fn locate(&self, module: &str) -> PathBuf {
        self.files.get(module).cloned().unwrap_or_else(|| module.into())
    }

    /// Like [`Worklet::call`], in this thread's worklet. After a fatal fault that is dropped, with all that it holds.
    pub fn call(
        self: &Arc<Self>,
        path: &str,
        body: impl for<'js> FnOnce(Call<'_, 'js>) -> rquickjs::Result<Text>,
    ) -> Result<String, Fault> {
        let find = |all: &RefCell<Vec<(Weak<Self>, Rc<Worklet>)>>| {
            all.borrow().iter().find(|(own, _)| own.as_ptr() == Arc::as_ptr(self)).map(|(_, it)| Rc::clone(it))
        };
        let worklet = match WORKLETS.try_with(find) {
            Ok(Some(worklet)) => worklet,
            _ => {
                let worklet = Rc::new(Worklet::new(Modules::precompiled(self.compiled.clone()), self.limits)?);
                self.keep(Some(Rc::clone(&worklet)));
                worklet
            }
        };
        worklet.call(path, body).inspect_err(|fault| {
            if fault.is_fatal {
                self.keep(None);
            }
        })
    }

    /// Sets or drops this thread's worklet.
    fn keep(self: &Arc<Self>, worklet: Option<Rc<Worklet>>) {
        drop_worklets(Arc::as_ptr(self));
        // It fails only while the thread is ending.
        let _ = WORKLETS.try_with(|all| all.borrow_mut().extend(worklet.map(|it| (Arc::downgrade(self), it))));
    }
}

/// Other threads drop theirs when they next make one, or end.
impl Drop for Program {
    fn drop(&mut self) {
        drop_worklets(self);
    }
}

/// Drops this thread's worklet for `program`, and any whose programs have gone.
fn drop_worklets(program: *const Program) {
    let _ =
        WORKLETS.try_with(|all| all.borrow_mut().retain(|(own, _)| own.strong_count() > 0 && own.as_ptr() != program));
}
