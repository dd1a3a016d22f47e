//! Finds the [`Owner`] of each promise job, so that a script's `await`s and `then`s count as its own and end with it.
//!
//! QuickJS does not say whose a job is, but it runs jobs in order. So jobs of our own are put among them:
//!
//! - A marker comes just before each callback on a promise. `await` and `then` both read the promise's `constructor` before
//!   they add their callback, so a getter there adds the marker first.
//! - A boundary follows all the jobs that one piece of code has queued. Those with no marker, such as `await 0`, belong to the
//!   owner of that code.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use rquickjs::function::{Opt, This};
use rquickjs::object::{Accessor, Property};
use rquickjs::{Ctx, Error, Function, Object, Persistent, Result, Value, qjs};

use crate::Shared;
use crate::owner::Owner;

/// The functions that this module calls, taken before any script can replace them.
#[derive(Clone)]
struct Intrinsics {
    promise: Persistent<Object<'static>>,
    then: Persistent<Function<'static>>,
    resolve: Persistent<Function<'static>>,
    finally: Persistent<Function<'static>>,
    boundary: Persistent<Function<'static>>,
}

#[derive(Default)]
pub(crate) struct Jobs {
    intrinsics: RefCell<Option<Intrinsics>>,
    /// The owner of the unmarked jobs before each boundary in the queue.
    owners: RefCell<VecDeque<Rc<Owner>>>,
    /// The owner of the next job, if its marker has just run.
    marked: Cell<Option<Rc<Owner>>>,
    /// Whether the job that has just run was a marker or a boundary.
    was_ours: Cell<bool>,
    /// Set when `constructor` is about to be read by something that adds no callback.
    skips_marker: Cell<bool>,
}

/// The job at the front of the queue.
pub(crate) struct Job {
    pub owner: Rc<Owner>,
    /// Whether a marker named the owner. An unmarked job may itself be a marker or a boundary, which must always run.
    pub is_marked: bool,
}

impl Jobs {
    /// Lets go of every JavaScript value.
    pub fn clear(&self) {
        self.intrinsics.take();
    }

    /// Notes that `owner` has run code, which may have queued jobs, and gives the job that is next.
    #[inline]
    pub fn next(&self, ctx: &Ctx, owner: &Rc<Owner>) -> Option<Job> {
        let was_ours = self.was_ours.take();
        let marked = self.marked.take();
        if !is_job_pending(ctx) {
            self.owners.borrow_mut().clear();
            return None;
        }
        if !was_ours {
            self.add_boundary(ctx, owner);
        }
        let is_marked = marked.is_some();
        let owner = marked.or_else(|| self.owners.borrow().front().cloned()).unwrap_or_else(|| Rc::clone(owner));
        Some(Job { owner, is_marked })
    }

    fn add_boundary(&self, ctx: &Ctx, owner: &Rc<Owner>) {
        match self.intrinsic(ctx, |all| &all.boundary).and_then(|boundary| boundary.defer(())) {
            Ok(()) => self.owners.borrow_mut().push_back(Rc::clone(owner)),
            // It fails only for lack of memory. The jobs then go to the owner of those after them.
            Err(_) => drop(ctx.catch()),
        }
    }

    fn intrinsic<'js>(
        &self,
        ctx: &Ctx<'js>,
        pick: impl FnOnce(&Intrinsics) -> &Persistent<Function<'static>>,
    ) -> Result<Function<'js>> {
        self.intrinsics.borrow().as_ref().map(pick).cloned().ok_or(Error::Unknown)?.restore(ctx)
    }

    /// Calls a built-in whose first read of a promise's `constructor` is followed by no callback.
    fn without_marker<T>(&self, reads_constructor: bool, call: impl FnOnce() -> T) -> T {
        self.skips_marker.set(reads_constructor);
        let returned = call();
        self.skips_marker.set(false);
        returned
    }
}

pub(super) fn install<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<()> {
    let promise: Object = ctx.globals().get("Promise")?;
    let prototype: Object = promise.get("prototype")?;
    let own = Rc::clone(shared);
    let boundary = Function::new(ctx.clone(), move || {
        own.jobs.owners.borrow_mut().pop_front();
        own.jobs.was_ours.set(true);
    })?;
    shared.jobs.intrinsics.replace(Some(Intrinsics {
        promise: Persistent::save(ctx, promise.clone()),
        then: prototype.get("then")?,
        resolve: promise.get("resolve")?,
        finally: prototype.get("finally")?,
        boundary: Persistent::save(ctx, boundary),
    }));

    let own = Rc::clone(shared);
    let get = move |ctx: Ctx<'js>, This(this): This<Value<'js>>| -> Result<Object<'js>> {
        if !own.jobs.skips_marker.take() && this.is_promise() {
            add_marker(&ctx, &own, this)?;
        }
        let promise = own.jobs.intrinsics.borrow().as_ref().map(|all| all.promise.clone());
        promise.ok_or(Error::Unknown)?.restore(&ctx)
    };
    let set = |This(this): This<Object<'js>>, value: Value<'js>| {
        this.prop("constructor", Property::from(value).writable().configurable())
    };
    prototype.prop("constructor", Accessor::new(get, set).configurable())?;

    let own = Rc::clone(shared);
    let resolve = move |ctx: Ctx<'js>, this: This<Value<'js>>, value: Opt<Value<'js>>| -> Result<Value<'js>> {
        let resolve = own.jobs.intrinsic(&ctx, |all| &all.resolve)?;
        let is_promise = value.0.as_ref().is_some_and(Value::is_promise);
        own.jobs.without_marker(is_promise, || resolve.call((this, value.0)))
    };
    promise.set("resolve", Function::new(ctx.clone(), resolve)?.with_name("resolve")?)?;

    let own = Rc::clone(shared);
    let finally = move |ctx: Ctx<'js>, this: This<Value<'js>>, callback: Opt<Value<'js>>| -> Result<Value<'js>> {
        let finally = own.jobs.intrinsic(&ctx, |all| &all.finally)?;
        own.jobs.without_marker(true, || finally.call((this, callback.0)))
    };
    prototype.set("finally", Function::new(ctx.clone(), finally)?.with_name("finally")?)
}

fn add_marker<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>, promise: Value<'js>) -> Result<()> {
    let owner = Rc::clone(&shared.heap.running.borrow());
    let own = Rc::clone(shared);
    let marker = Function::new(ctx.clone(), move || {
        own.jobs.marked.set(Some(Rc::clone(&owner)));
        own.jobs.was_ours.set(true);
    })?;
    let then = shared.jobs.intrinsic(ctx, |all| &all.then)?;
    shared.jobs.without_marker(true, || then.call((This(promise), marker.clone(), marker)))
}

#[inline]
#[expect(unsafe_code, reason = "rquickjs offers this only outside a context")]
fn is_job_pending(ctx: &Ctx) -> bool {
    // SAFETY: `ctx` keeps the context and its runtime alive, and proves that this thread may use them.
    unsafe { qjs::JS_IsJobPending(qjs::JS_GetRuntime(ctx.as_raw().as_ptr())) }
}

#[expect(unsafe_code, reason = "inside a context, rquickjs only runs all the jobs at once")]
pub(super) fn run_next_job(ctx: &Ctx) -> Result<()> {
    let mut job_context = std::ptr::null_mut();
    // SAFETY: as for `is_job_pending`. The runtime has one context, so a job that fails leaves its exception in `ctx`.
    let status = unsafe { qjs::JS_ExecutePendingJob(qjs::JS_GetRuntime(ctx.as_raw().as_ptr()), &raw mut job_context) };
    if status < 0 { Err(Error::Exception) } else { Ok(()) }
}
