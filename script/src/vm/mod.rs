//! QuickJS, held to its limits. Every call into a script goes through [`call()`].

mod call;
mod heap;
mod interrupts;
mod jobs;
mod watchdog;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use call::{Call, Failure, call};
pub(crate) use heap::Heap;
pub(crate) use interrupts::Interrupts;
pub(crate) use jobs::Jobs;
use rquickjs::{Context, Ctx, Function, Object, Persistent, Runtime};
pub(crate) use watchdog::Watchdog;

use crate::Shared;
use crate::modules::Importer;

/// The longest array that a method which cannot be interrupted will go through. A full one would take 512 MB.
const MAX_ARRAY_LENGTH: u32 = 1 << 25;

/// How often QuickJS looks at the time where no thread can tell it to.
const STEPS_WITHOUT_WATCHDOG: i32 = 256;

/// QuickJS's C library has no clock on the web, and imports this one for `Date`.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
#[expect(unsafe_code, reason = "the C library finds it by its name")]
#[unsafe(export_name = "__rquickjs_host_now_us")]
extern "C" fn microseconds_since_epoch() -> f64 {
    web_time::SystemTime::UNIX_EPOCH.elapsed().map_or(0.0, |elapsed| elapsed.as_micros() as f64)
}

/// What scripts may take before one is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The CPU time for each call into a script, with the promises that it settles. The default is a second.
    pub time: Duration,
    /// The heap size in bytes, for all scripts together. They may put as much again into the UI, into textures and into events. The default
    /// is 128 MB.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(1), memory: 128 << 20 }
    }
}

pub(crate) struct Vm {
    /// What `install` returned. For a game's scripts, it is the prototype of each one's own `api` object.
    pub api: Option<Persistent<Object<'static>>>,
    pub context: Context,
    shared: Rc<Shared>,
}

impl Vm {
    #[expect(unsafe_code, reason = "the VM owns the context that `Interrupts` points into")]
    pub fn new(
        shared: &Rc<Shared>,
        install: for<'js> fn(&Ctx<'js>, &Rc<Shared>) -> rquickjs::Result<Object<'js>>,
    ) -> rquickjs::Result<Self> {
        let runtime = Runtime::new_with_alloc(heap::OwnedAllocator(Rc::clone(&shared.heap)))?;
        // Half of the smallest main thread's, which is Windows's. On the web QuickJS sees only the part of each frame that is in
        // linear memory, and the browser's own stack must not run out first.
        runtime.set_max_stack_size(if cfg!(target_family = "wasm") { 128 << 10 } else { 512 << 10 });
        runtime.set_loader(Importer(Rc::clone(shared)), Importer(Rc::clone(shared)));
        let own = Rc::clone(shared);
        runtime.set_host_promise_rejection_tracker(Some(Box::new(move |ctx, promise, reason, is_handled| {
            call::track_rejection(&ctx, &own, promise, reason, is_handled);
        })));

        let mut vm = Self { api: None, context: Context::full(&runtime)?, shared: Rc::clone(shared) };
        vm.api = Some(vm.context.with(|ctx| {
            // SAFETY: dropping `vm` detaches it, and then drops the context.
            unsafe { shared.interrupts.attach(&ctx) }?;
            jobs::install(&ctx, shared)?;
            ctx.eval::<Function, _>(include_str!("sparse_arrays.js"))?.call::<_, ()>((MAX_ARRAY_LENGTH,))?;
            install(&ctx, shared).map(|api| Persistent::save(&ctx, api))
        })?);

        let own = Rc::clone(shared);
        runtime.set_interrupt_handler(Some(Box::new(move || {
            if own.heap.needs_collection() && !own.heap.is_unlimited.get() {
                // SAFETY: this is the interrupt handler.
                unsafe { own.interrupts.collect_garbage() };
                own.heap.after_collection();
            }
            if cfg!(target_family = "wasm") {
                own.interrupts.request_after(STEPS_WITHOUT_WATCHDOG);
            }
            call::should_interrupt(&own)
        })));
        shared.watchdog.start(Arc::clone(&shared.interrupts))?;
        Ok(vm)
    }
}

impl Drop for Vm {
    /// Drops every JavaScript value that Rust holds, which QuickJS requires before it shuts down.
    fn drop(&mut self) {
        self.shared.interrupts.detach();
        self.shared.watchdog.wake();
        self.shared.callbacks.take();
        self.shared.intl.take();
        self.shared.event_class.take();
        self.shared.jobs.clear();
        self.shared.call.clear();
    }
}
