//! Threads for work that must not hold up a frame. They are shared by every UI, and start when first needed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, mpsc};
use std::thread;

type Job = Box<dyn FnOnce() + Send>;

static JOBS: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
    let (sender, receiver) = mpsc::channel::<Job>();
    let receiver = Arc::new(Mutex::new(receiver));
    // The game keeps a core to itself.
    let count = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, 4));
    for _ in 0..count {
        let receiver = Arc::clone(&receiver);
        let next = move || receiver.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        // If no thread starts, as on the web, the receiver is dropped and `spawn` does the work itself.
        let _ = thread::Builder::new().name("hudlight worker".into()).spawn(move || {
            while let Some(job) = next() {
                let _ = catch_unwind(AssertUnwindSafe(job));
            }
        });
    }
    sender
});

pub(crate) fn spawn(job: impl FnOnce() + Send + 'static) {
    if let Err(mpsc::SendError(job)) = JOBS.send(Box::new(job)) {
        job();
    }
}
