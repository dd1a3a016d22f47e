//! The time limit. It counts the thread's CPU time, so a paused process, a breakpoint or a busy machine stops no script.

use std::cell::{Cell, OnceCell};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::{self, Thread};
use std::time::Duration;

use web_time::Instant;

use super::Interrupts;
use crate::owner::Owner;

/// How often the watchdog's thread looks at a call that is running.
const TICK: Duration = Duration::from_millis(20);
/// The CPU clock is a system call, so a reading is used again for this long.
const CLOCK_RESOLUTION: Duration = Duration::from_millis(1);
/// A call to the host that is quicker than this is not worth telling from the script's own work.
const MIN_HOST_CALL: Duration = Duration::from_micros(100);

#[cfg(not(target_family = "wasm"))]
fn thread_time() -> Duration {
    cpu_time::ThreadTime::now().as_duration()
}

/// A web page has no CPU clock, so all the time that passes counts.
#[cfg(target_family = "wasm")]
fn thread_time() -> Duration {
    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    START.elapsed()
}

/// What the scripts' thread and the watchdog's share.
#[derive(Default)]
struct Signals {
    is_watching: AtomicBool,
    call_number: AtomicUsize,
    /// Whether one call has lasted a whole tick since this was last cleared.
    is_slow: AtomicBool,
}

pub(crate) struct Watchdog {
    pub limit: Cell<Duration>,
    signals: Arc<Signals>,
    thread: OnceCell<Thread>,
    /// When the CPU clock was last read, and what it said.
    reading: Cell<(Instant, Duration)>,
    /// The CPU time at which the running owner is overdue.
    deadline: Cell<Duration>,
    /// Rises with each call or batch. Every owner has the whole limit again in each.
    round: Cell<usize>,
    is_in_batch: Cell<bool>,
}

/// Keeps the watchdog's thread awake until it is dropped.
pub(crate) struct Watch<'a>(&'a Signals);

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.0.is_watching.store(false, Ordering::Relaxed);
    }
}

impl Watchdog {
    pub fn new(limit: Duration) -> Self {
        Self {
            limit: Cell::new(limit),
            signals: Arc::default(),
            thread: OnceCell::new(),
            reading: Cell::new((Instant::now(), thread_time())),
            deadline: Cell::new(Duration::MAX),
            round: Cell::new(0),
            is_in_batch: Cell::new(false),
        }
    }

    /// Starts the thread that has QuickJS look at the time during a slow call. It sleeps while no script runs, and ends at the
    /// first [`wake`](Self::wake) after `interrupts` is detached.
    pub fn start(&self, interrupts: Arc<Interrupts>) -> io::Result<()> {
        // A web page has no threads, so there the interrupt handler asks to be called more often.
        if cfg!(target_family = "wasm") {
            return Ok(());
        }
        let signals = Arc::clone(&self.signals);
        let handle = thread::Builder::new().name("hudlight-watchdog".into()).spawn(move || {
            while interrupts.is_attached() {
                let call_number = signals.call_number.load(Ordering::Relaxed);
                thread::sleep(TICK);
                if !signals.is_watching.load(Ordering::Relaxed) {
                    thread::park();
                } else if signals.call_number.load(Ordering::Relaxed) == call_number {
                    signals.is_slow.store(true, Ordering::Relaxed);
                    interrupts.request();
                }
            }
        })?;
        self.thread.get_or_init(|| handle.thread().clone());
        Ok(())
    }

    pub fn wake(&self) {
        if let Some(thread) = self.thread.get() {
            thread.unpark();
        }
    }

    pub fn watch(&self) -> Watch<'_> {
        // A host's function may have panicked in a batch, and the host carried on.
        self.end_batch();
        self.signals.is_watching.store(true, Ordering::Relaxed);
        self.wake();
        Watch(&self.signals)
    }

    /// Until [`end_batch`](Self::end_batch), all the calls to one owner count as one. For calls that scripts can multiply
    /// without end, each of which is within the limit.
    pub fn start_batch(&self) {
        self.start_round();
        self.continue_batch();
    }

    /// Gives every owner the whole limit again.
    pub fn start_round(&self) {
        self.round.update(|round| round.wrapping_add(1));
    }

    /// Like [`start_batch`](Self::start_batch), with each owner having only the time that it has left in this round.
    pub fn continue_batch(&self) {
        self.is_in_batch.set(true);
    }

    pub fn end_batch(&self) {
        self.is_in_batch.set(false);
    }

    #[inline]
    pub fn start_call(&self, owner: &Owner) {
        // Only this thread writes it, so it needs no atomic addition.
        let call_number = self.signals.call_number.load(Ordering::Relaxed);
        self.signals.call_number.store(call_number.wrapping_add(1), Ordering::Relaxed);
        if !self.is_in_batch.get() {
            self.start_round();
        }
        self.resume(owner);
    }

    /// Ends a call, in which `owner` ran last.
    #[inline]
    pub fn end_call(&self, owner: &Owner) {
        if self.is_in_batch.get() {
            self.suspend(owner);
        }
    }

    /// Switches the clock between owners, so that each script whose promise callbacks run in a call has its own limit.
    pub fn switch(&self, from: &Owner, to: &Owner) {
        self.suspend(from);
        self.resume(to);
    }

    fn suspend(&self, owner: &Owner) {
        owner.time_left.set(Some((self.round.get(), self.deadline.get().saturating_sub(self.cpu_time()))));
    }

    #[inline]
    fn resume(&self, owner: &Owner) {
        let time_left = match owner.time_left.get() {
            Some((round, time_left)) if round == self.round.get() => time_left,
            _ => self.limit.get(),
        };
        self.deadline.set(self.cpu_time().saturating_add(time_left));
    }

    pub fn is_overdue(&self) -> bool {
        self.cpu_time() >= self.deadline.get()
    }

    /// Like [`is_overdue`](Self::is_overdue), but it reads no clock after a quick call that is not in a batch.
    #[inline]
    pub fn has_overrun(&self) -> bool {
        let is_slow =
            self.signals.is_slow.load(Ordering::Relaxed) && self.signals.is_slow.swap(false, Ordering::Relaxed);
        (is_slow || self.is_in_batch.get()) && self.is_overdue()
    }

    /// Runs a function of the host's, whose time is not the script's. A little of it counts all the same, so that an endless
    /// loop around the function ends: its work up to a tenth of the limit, and its waiting up to a thousandth.
    pub fn call_host<T>(&self, function: impl FnOnce() -> T) -> T {
        let cpu_before = self.cpu_time();
        let start = Instant::now();
        let returned = function();
        let elapsed = start.elapsed();
        if elapsed > MIN_HOST_CALL {
            let worked = self.read_clock().saturating_sub(cpu_before);
            let waited = elapsed.saturating_sub(worked);
            let counted = worked.min(self.limit.get() / 10) + waited.min(self.limit.get() / 1000);
            self.deadline.update(|deadline| deadline.saturating_add(worked).saturating_sub(counted));
        }
        returned
    }

    #[inline]
    fn cpu_time(&self) -> Duration {
        let (read_at, cpu_time) = self.reading.get();
        if read_at.elapsed() < CLOCK_RESOLUTION { cpu_time } else { self.read_clock() }
    }

    fn read_clock(&self) -> Duration {
        let cpu_time = thread_time();
        self.reading.set((Instant::now(), cpu_time));
        cpu_time
    }
}
