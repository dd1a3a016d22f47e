//! QuickJS, held to its limits. Every call into a script goes through [`call`].

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use rquickjs::{CaughtError, Context, Ctx, FromJs, Object, Persistent, Runtime, Value};

use crate::convert::{Text, throw};
use crate::modules::{Fault, Importer};
use crate::{Shared, api};

/// What scripts may take before the one that is running is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// For each call, with the promises that it settles. The default is a second.
    pub time: Duration,
    /// In bytes, for all scripts together, and as much again for their textures. The default is 128 MB.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(1), memory: 128 << 20 }
    }
}

type Saved = Persistent<Value<'static>>;

#[derive(Default)]
pub(crate) struct Watchdog {
    pub limits: Cell<Limits>,
    started: Cell<Option<Instant>>,
    has_barked: Cell<bool>,
    /// Promises that nothing has caught so far, and their reasons.
    pub rejections: RefCell<Vec<(Saved, Saved)>>,
}

impl Watchdog {
    fn is_past(&self, limit: Duration) -> bool {
        self.started.get().is_some_and(|started| started.elapsed() > limit)
    }

    fn is_overdue(&self) -> bool {
        self.has_barked.update(|has_barked| has_barked || self.is_past(self.limits.get().time));
        self.has_barked.get()
    }

    /// QuickJS looks at the time only every few thousand steps, so slow functions of ours look too.
    pub fn check(&self, ctx: &Ctx) -> rquickjs::Result<()> {
        if self.is_overdue() { Err(throw(ctx, "out of time")) } else { Ok(()) }
    }
}

pub(crate) struct Machine {
    /// What each script's own `api` inherits from.
    pub api: Persistent<Object<'static>>,
    pub context: Context,
    runtime: Runtime,
}

impl Machine {
    pub fn new(shared: &Rc<Shared>) -> rquickjs::Result<Self> {
        let runtime = Runtime::new()?;
        // Half of the smallest main thread's, which is Windows's.
        runtime.set_max_stack_size(512 << 10);
        runtime.set_loader(Importer(Rc::clone(shared)), Importer(Rc::clone(shared)));
        let watched = Rc::clone(shared);
        runtime.set_interrupt_handler(Some(Box::new(move || watched.watchdog.is_overdue())));
        let watched = Rc::clone(shared);
        runtime.set_host_promise_rejection_tracker(Some(Box::new(move |ctx, promise, reason, is_handled| {
            let (promise, mut rejections) = (Persistent::save(&ctx, promise), watched.watchdog.rejections.borrow_mut());
            if !is_handled {
                rejections.push((promise, Persistent::save(&ctx, reason)));
            } else if let Some(index) = rejections.iter().rposition(|(rejected, _)| *rejected == promise) {
                rejections.remove(index);
            }
        })));
        let context = Context::full(&runtime)?;
        let api = context.with(|ctx| api::install(&ctx, shared).map(|api| Persistent::save(&ctx, api)))?;
        runtime.set_memory_limit(shared.watchdog.limits.get().memory);
        Ok(Self { api, context, runtime })
    }

    /// A stopped script's module may still hold all that it took, and the others need room to go on.
    pub fn make_room(&self, limits: Limits) {
        self.runtime.run_gc();
        let wanted = (self.runtime.memory_usage().malloc_size as usize).saturating_add(limits.memory / 4);
        self.runtime.set_memory_limit(wanted.clamp(limits.memory, limits.memory.saturating_mul(2)));
    }
}

/// What a failure means for the script.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    GoesOn,
    Stops,
    /// Its promises cannot be stopped without stopping QuickJS.
    StopsAll,
}

/// Runs `body` and then the promise jobs that it left. Also gives each thing that went wrong.
pub(crate) fn call<'js>(
    ctx: &Ctx<'js>,
    shared: &Shared,
    body: impl FnOnce() -> rquickjs::Result<()>,
) -> (Verdict, Vec<Fault>) {
    let (watchdog, limits) = (&shared.watchdog, shared.watchdog.limits.get());
    watchdog.started.set(Some(Instant::now()));
    watchdog.has_barked.set(false);
    let mut errors = Vec::from_iter(body().err().map(|error| CaughtError::from_error(ctx, error)));
    // With no room left even for an error, QuickJS throws null.
    let threw_null = matches!(&errors[..], [CaughtError::Value(value)] if value.is_null());
    // Any script may be waiting on a promise that this one settled.
    shared.running.set(None);
    let mut verdict = Verdict::GoesOn;
    while let Err(failure) = ctx.drain_jobs() {
        errors.push(failure.into_value(ctx).map_or_else(CaughtError::Error, thrown));
        if watchdog.is_past(limits.time.saturating_mul(2)) {
            verdict = Verdict::StopsAll;
            break;
        }
    }
    let rejections = watchdog.rejections.take().into_iter();
    errors.extend(rejections.filter_map(|(_, reason)| reason.restore(ctx).ok()).map(thrown));
    if errors.is_empty() && !watchdog.has_barked.get() {
        return (verdict, Vec::new());
    }

    // Describing an exception may run the script's own code, which gets time of its own.
    let is_overdue = watchdog.has_barked.replace(false);
    watchdog.started.set(Some(Instant::now()));
    let mut found: Vec<_> = errors.iter().take(16).map(|error| describe(ctx, shared, error)).collect();
    let cause = if is_overdue {
        Some(format!("it ran for over {:?} without returning", limits.time))
    } else if threw_null {
        Some("null was thrown, as it is when scripts are out of memory".into())
    } else {
        let is_out_of_memory = found.iter().any(|fault| fault.message == "InternalError: out of memory");
        is_out_of_memory.then(|| format!("scripts took over {} MB of memory", limits.memory >> 20))
    };
    if let Some(cause) = cause {
        let who = if verdict == Verdict::StopsAll { "every script" } else { "this script" };
        let place = found.into_iter().next().unwrap_or(Fault::new(""));
        found = vec![Fault { message: format!("{cause}, so {who} was stopped"), ..place }];
        verdict = verdict.max(Verdict::Stops);
    }
    (verdict, found)
}

fn thrown(value: Value) -> CaughtError {
    value.as_exception().cloned().map_or(CaughtError::Value(value), CaughtError::Exception)
}

fn describe<'js>(ctx: &Ctx<'js>, shared: &Shared, error: &CaughtError<'js>) -> Fault {
    let text = |value: rquickjs::Result<Value<'js>>| {
        value
            .and_then(|value| Text::from_js(ctx, value))
            .map_err(|_| ctx.catch())
            .map(|text| text.0)
            .unwrap_or_default()
    };
    match error {
        CaughtError::Error(error) => Fault::new(error),
        CaughtError::Value(value) => Fault::new(format!("{} was thrown", api::inspect(ctx, value.clone()))),
        CaughtError::Exception(exception) => {
            let [name, message, stack] = ["name", "message", "stack"].map(|key| text(exception.get(key)));
            let modules = shared.modules.borrow();
            modules.fault.clone().filter(|fault| fault.message == message).unwrap_or_else(|| {
                let (module, position) = modules.trace(&stack).unzip();
                Fault { module, position, message: format!("{name}: {message}") }
            })
        }
    }
}
