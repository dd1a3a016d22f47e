//! One call into a script, with the promise jobs that it leaves, and what went wrong in it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rquickjs::{CaughtError, Ctx, FromJs, Persistent, Value};

use super::jobs::{Job, run_next_job};
use crate::convert::Text;
use crate::modules::ScriptError;
use crate::owner::Owner;
use crate::{Shared, api};

/// The most errors reported for one call, which may leave any number of rejected promises.
const MAX_ERRORS: usize = 16;

/// Why running code is being unwound.
#[derive(Clone, Copy, PartialEq)]
enum Interruption {
    Time,
    Memory,
    /// The code is a promise callback of a script that has ended.
    Cancelled,
}

/// A rejected promise that nothing has caught so far.
struct Rejection {
    promise: Persistent<Value<'static>>,
    reason: Persistent<Value<'static>>,
    owner: Rc<Owner>,
}

/// The state of the call that is running.
#[derive(Default)]
pub(crate) struct Call {
    interruption: Cell<Option<Interruption>>,
    /// Whether the next step is let through, because it may be the call of a [marker or a boundary](super::jobs). What
    /// follows an `await` takes two steps to resume, so none of that runs.
    allows_next_step: Cell<bool>,
    rejections: RefCell<Vec<Rejection>>,
}

impl Call {
    pub fn is_interrupted(&self) -> bool {
        self.interruption.get().is_some()
    }

    /// Lets go of every JavaScript value.
    pub fn clear(&self) {
        self.rejections.take();
    }
}

/// Something that went wrong in a call. It may come from another script, whose promise the call settled.
pub(crate) struct Failure {
    pub owner: Rc<Owner>,
    pub error: ScriptError,
    /// Whether the owner passed a limit, and is stopped. The error's message then gives only the cause.
    pub is_fatal: bool,
}

/// A [`Failure`] whose message has not been formatted yet.
struct Caught<'js> {
    owner: Rc<Owner>,
    error: Option<CaughtError<'js>>,
    interruption: Option<Interruption>,
}

/// Runs `body` for `caller`, and then the promise jobs that it left.
#[inline]
pub(crate) fn call<'js>(
    ctx: &Ctx<'js>,
    shared: &Shared,
    caller: &Rc<Owner>,
    body: impl FnOnce() -> rquickjs::Result<()>,
) -> Vec<Failure> {
    shared.watchdog.start_call(caller);
    shared.heap.allocation_failed.set(false);
    let host = shared.heap.running.replace(Rc::clone(caller));
    let mut caught = Vec::from_iter(finish(ctx, shared, caller, body()));
    if let Some(job) = shared.jobs.next(ctx, caller) {
        run_jobs(ctx, shared, caller, job, &mut caught);
    }
    shared.watchdog.end_call(&shared.heap.running.replace(host));
    if caught.is_empty() && shared.call.rejections.borrow().is_empty() {
        return Vec::new();
    }
    into_failures(ctx, shared, caught)
}

fn run_jobs<'js>(ctx: &Ctx<'js>, shared: &Shared, caller: &Rc<Owner>, first: Job, caught: &mut Vec<Caught<'js>>) {
    let mut next = Some(first);
    while let Some(Job { owner, is_marked }) = next {
        let previous = shared.heap.running.replace(Rc::clone(&owner));
        if !Rc::ptr_eq(&previous, &owner) {
            shared.watchdog.switch(&previous, &owner);
        }
        // A script that destroys its own entity finishes the call that it is in.
        let has_ended = is_marked && !Rc::ptr_eq(&owner, caller) && !owner.is_alive(&shared.ui.borrow());
        if has_ended || owner.is_stopped() {
            shared.call.interruption.set(Some(Interruption::Cancelled));
            shared.interrupts.request();
        }
        shared.call.allows_next_step.set(!is_marked);
        let outcome = run_next_job(ctx);
        shared.call.allows_next_step.set(false);
        let failure = finish(ctx, shared, &owner, outcome);
        caught.extend(failure.filter(|failure| failure.interruption.is_some() || caught.len() < MAX_ERRORS));
        next = shared.jobs.next(ctx, &owner);
    }
}

/// Ends a body or a job. An owner that passed a limit is stopped at once, so that its other jobs are cancelled.
#[inline]
fn finish<'js>(
    ctx: &Ctx<'js>,
    shared: &Shared,
    owner: &Rc<Owner>,
    outcome: rquickjs::Result<()>,
) -> Option<Caught<'js>> {
    shared.heap.is_unlimited.set(false);
    let error = outcome.err().map(|error| CaughtError::from_error(ctx, error));
    let interruption = shared.call.interruption.take();
    let interruption = interruption.or_else(|| shared.watchdog.has_overrun().then_some(Interruption::Time));
    match interruption {
        Some(Interruption::Cancelled) => return None,
        Some(Interruption::Time | Interruption::Memory) => owner.stop(),
        None if error.is_none() => return None,
        None => {}
    }
    Some(Caught { owner: Rc::clone(owner), error, interruption })
}

/// Whether QuickJS's interrupt handler should abort the running code.
pub(super) fn should_interrupt(shared: &Shared) -> bool {
    let Shared { call, heap, watchdog, interrupts, .. } = shared;
    if call.allows_next_step.take() {
        interrupts.request();
        return false;
    }
    if call.interruption.get().is_none() {
        // Otherwise another script holds at least as much, and the scheduler picks one once the call is over.
        if heap.is_full() && heap.running.borrow().heap_size.get() >= heap.size() / 2 {
            call.interruption.set(Some(Interruption::Memory));
        } else if watchdog.is_overdue() {
            call.interruption.set(Some(Interruption::Time));
        } else {
            return false;
        }
    }
    heap.is_unlimited.set(true);
    // Some built-ins, such as `new Promise`, swallow the error that no script can catch. So every further step fails too.
    interrupts.request();
    true
}

pub(super) fn track_rejection<'js>(
    ctx: &Ctx<'js>,
    shared: &Shared,
    promise: Value<'js>,
    reason: Value<'js>,
    is_handled: bool,
) {
    let promise = Persistent::save(ctx, promise);
    let mut rejections = shared.call.rejections.borrow_mut();
    if !is_handled {
        let owner = Rc::clone(&shared.heap.running.borrow());
        rejections.push(Rejection { promise, reason: Persistent::save(ctx, reason), owner });
    } else if let Some(index) = rejections.iter().rposition(|rejection| rejection.promise == promise) {
        rejections.remove(index);
    }
}

#[cold]
fn into_failures<'js>(ctx: &Ctx<'js>, shared: &Shared, mut caught: Vec<Caught<'js>>) -> Vec<Failure> {
    let rejections = shared.call.rejections.take().into_iter().filter(|rejection| !rejection.owner.is_stopped());
    for Rejection { reason, owner, .. } in rejections.take(MAX_ERRORS) {
        caught.push(Caught { owner, error: reason.restore(ctx).ok().map(thrown), interruption: None });
    }
    let allocation_failed = shared.heap.allocation_failed.get();
    // Describing an exception may run the script's own code, which gets time of its own.
    shared.watchdog.start_call(&shared.host_owner);
    let mut failures = Vec::new();
    for Caught { owner, error: thrown, interruption } in caught {
        if interruption.is_none() && owner.is_stopped() {
            continue;
        }
        let mut error = thrown.as_ref().map_or(ScriptError::new(""), |thrown| describe(ctx, shared, thrown));
        // With no room left even for an error, QuickJS throws null.
        let threw_null = matches!(&thrown, Some(CaughtError::Value(value)) if value.is_null());
        let is_out_of_memory = allocation_failed && (threw_null || error.message.contains("out of memory"));
        if interruption == Some(Interruption::Time) {
            error.message = format!("it ran for over {:?} without returning", shared.watchdog.limit.get());
        } else if interruption.is_some() || is_out_of_memory {
            error.message = format!("scripts took over {} MB of memory", shared.heap.limit() >> 20);
            owner.stop();
        }
        failures.push(Failure { owner, error, is_fatal: interruption.is_some() || is_out_of_memory });
    }
    shared.call.interruption.set(None);
    shared.heap.is_unlimited.set(false);
    failures
}

fn thrown(value: Value) -> CaughtError {
    value.as_exception().cloned().map_or(CaughtError::Value(value), CaughtError::Exception)
}

fn describe<'js>(ctx: &Ctx<'js>, shared: &Shared, error: &CaughtError<'js>) -> ScriptError {
    let text = |value: rquickjs::Result<Value<'js>>| {
        value
            .and_then(|value| Text::from_js(ctx, value))
            .map_err(|_| ctx.catch())
            .map(|text| text.0)
            .unwrap_or_default()
    };
    match error {
        CaughtError::Error(error) => ScriptError::new(error),
        CaughtError::Value(value) => ScriptError::new(format!("{} was thrown", api::inspect(ctx, value.clone()))),
        CaughtError::Exception(exception) => {
            let [name, message, stack] = ["name", "message", "stack"].map(|key| text(exception.get(key)));
            let modules = shared.modules.borrow();
            modules.import_error.clone().filter(|error| error.message == message).unwrap_or_else(|| {
                let (module, position) = modules.trace(&stack).unzip();
                ScriptError { module, position, message: format!("{name}: {message}") }
            })
        }
    }
}
