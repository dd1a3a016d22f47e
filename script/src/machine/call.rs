//! One call into a script, with the promise jobs that it leaves, and what went wrong in it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rquickjs::{CaughtError, Ctx, FromJs, Persistent, Value};

use super::jobs::{Job, run_next_job};
use crate::convert::Text;
use crate::modules::Fault;
use crate::owner::Owner;
use crate::{Shared, api};

/// One call may leave any number of rejected promises.
const MAX_ERRORS: usize = 16;

/// Why running code is being unwound.
#[derive(Clone, Copy, PartialEq)]
enum Interruption {
    Time,
    Memory,
    /// It is a promise callback of a script that has ended.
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
    spares_a_step: Cell<bool>,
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

/// Something that went wrong in a call. It may be the fault of another script, whose promise the call settled.
pub(crate) struct Failure {
    pub owner: Rc<Owner>,
    pub fault: Fault,
    /// Whether the owner passed a limit, and is stopped. The fault's message then gives only the cause.
    pub is_fatal: bool,
}

/// A [`Failure`] that has yet to be put into words.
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
    shared.heap.has_refused.set(false);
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
        shared.call.spares_a_step.set(!is_marked);
        let outcome = run_next_job(ctx);
        shared.call.spares_a_step.set(false);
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

/// The answer for QuickJS's interrupt handler.
pub(super) fn should_interrupt(shared: &Shared) -> bool {
    let Shared { call, heap, watchdog, interrupts, .. } = shared;
    if call.spares_a_step.take() {
        interrupts.request();
        return false;
    }
    if call.interruption.get().is_none() {
        // Otherwise another script is at least as much to blame, and the stage picks one once the call is over.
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
    let has_refused = shared.heap.has_refused.get();
    // Describing an exception may run the script's own code, which gets time of its own.
    shared.watchdog.start_call(&shared.host_owner);
    let mut failures = Vec::new();
    for Caught { owner, error, interruption } in caught {
        if interruption.is_none() && owner.is_stopped() {
            continue;
        }
        let mut fault = error.as_ref().map_or(Fault::new(""), |error| describe(ctx, shared, error));
        // With no room left even for an error, QuickJS throws null.
        let threw_null = matches!(&error, Some(CaughtError::Value(value)) if value.is_null());
        let is_out_of_memory = has_refused && (threw_null || fault.message.contains("out of memory"));
        if interruption == Some(Interruption::Time) {
            fault.message = format!("it ran for over {:?} without returning", shared.watchdog.limit.get());
        } else if interruption.is_some() || is_out_of_memory {
            fault.message = format!("scripts took over {} MB of memory", shared.heap.limit() >> 20);
            owner.stop();
        }
        failures.push(Failure { owner, fault, is_fatal: interruption.is_some() || is_out_of_memory });
    }
    shared.call.interruption.set(None);
    shared.heap.is_unlimited.set(false);
    failures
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
