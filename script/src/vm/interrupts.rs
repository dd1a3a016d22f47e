//! Has QuickJS call its interrupt handler at its next step.
//!
//! Left alone, it calls the handler once in 10,000 steps, and a built-in is one step however long it takes. A loop around a
//! slow sort would run for many minutes. QuickJS has no function to ask for an earlier call, so this clears its step counter.
#![expect(unsafe_code, reason = "the step counter is a private field of QuickJS's context")]

use std::ptr::NonNull;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rquickjs::{Ctx, Exception, Function, Result, qjs};

struct Attached {
    context: NonNull<qjs::JSContext>,
    counter: NonNull<AtomicI32>,
}

// SAFETY: another thread uses only `counter`, and only while it holds the lock that `detach` takes before the context is freed.
unsafe impl Send for Attached {}

/// A handle on a context's step counter, which any thread may use.
#[derive(Default)]
pub(crate) struct Interrupts(Mutex<Option<Attached>>);

impl Interrupts {
    /// Finds the counter, as the one word of the context that each call lowers by one. Its offset differs between platforms.
    ///
    /// # Safety
    /// [`detach`](Self::detach) must be called before the context is freed.
    pub unsafe fn attach(&self, ctx: &Ctx) -> Result<()> {
        const CALLS: i32 = 3;
        let context = ctx.as_raw();
        // SAFETY: the context is one aligned, zeroed block from QuickJS's own allocator, which gives its size.
        let word_count = unsafe { qjs::js_malloc_usable_size(context.as_ptr(), context.as_ptr().cast()) } as usize / 4;
        // SAFETY: each index is within that block.
        let word = |index: usize| unsafe { context.cast::<AtomicI32>().add(index) };
        // SAFETY: the block lives as long as `ctx`, and no JavaScript is running.
        let read = |index: usize| unsafe { word(index).as_ref() }.load(Ordering::Relaxed);

        let idle = Function::new(ctx.clone(), || ())?;
        // A new context's counter is zero until the first call starts it.
        idle.call::<_, ()>(())?;
        let before: Vec<_> = (0..word_count).map(read).collect();
        for _ in 0..CALLS {
            idle.call::<_, ()>(())?;
        }
        let lowered: Vec<_> =
            (0..word_count).filter(|index| before[*index].wrapping_sub(read(*index)) == CALLS).collect();
        let [index] = lowered[..] else { return Err(Exception::throw_internal(ctx, "QuickJS has no step counter")) };
        *self.lock() = Some(Attached { context, counter: word(index) });
        Ok(())
    }

    pub fn detach(&self) {
        *self.lock() = None;
    }

    pub fn is_attached(&self) -> bool {
        self.lock().is_some()
    }

    /// Asks for a call of the interrupt handler at the next step. From another thread the request can be lost, and must be repeated.
    pub fn request(&self) {
        self.request_after(0);
    }

    /// Asks for a call of the interrupt handler after `steps` more steps.
    pub fn request_after(&self, steps: i32) {
        if let Some(attached) = &*self.lock() {
            // SAFETY: the context lives while it is attached. QuickJS lowers the aligned word without atomics, so a store from
            // another thread may be overwritten. Either value is one that QuickJS expects, and nothing else depends on it.
            unsafe { attached.counter.as_ref() }.store(steps, Ordering::Relaxed);
        }
    }

    /// Frees unreachable cycles, for the interrupt handler, which rquickjs gives no context.
    ///
    /// # Safety
    /// It must be called from that handler. QuickJS can collect there, since it may make an error object as the handler returns.
    pub unsafe fn collect_garbage(&self) {
        let context = self.lock().as_ref().map(|attached| attached.context);
        if let Some(context) = context {
            // SAFETY: the handler runs on the context's own thread, while the context lives.
            unsafe { qjs::JS_RunGC(qjs::JS_GetRuntime(context.as_ptr())) };
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Attached>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
