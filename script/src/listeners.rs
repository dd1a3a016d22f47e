//! Runs a script's listener from inside the engine, so that it can stop or prevent its event.
//!
//! The engine's closures must be `Send`, and scripts are not. So a closure holds only the number of its scripts, and finds
//! them among those of the thread that it runs on.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use hudlight_engine::{Ui, UiEvent};

use crate::Shared;
use crate::scheduler::Scheduler;

/// Tells one [`Scripts`](crate::Scripts) from all others in the program.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ScriptsId(u64);

impl ScriptsId {
    pub fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

type Registered = (std::rc::Weak<Shared>, std::rc::Weak<RefCell<Scheduler>>);

thread_local! {
    static SCRIPTS: RefCell<Vec<Registered>> = const { RefCell::new(Vec::new()) };
}

/// Lets listeners that run on this thread find these scripts, for as long as they live.
pub(crate) fn register(shared: &Rc<Shared>, scheduler: &Rc<RefCell<Scheduler>>) {
    SCRIPTS.with_borrow_mut(|all| {
        all.retain(|(_, scheduler)| scheduler.strong_count() > 0);
        all.push((Rc::downgrade(shared), Rc::downgrade(scheduler)));
    });
}

/// Runs a listener now, and returns whether it could. It cannot on another thread, or while a script is running.
pub(crate) fn run(scripts: ScriptsId, listener: u32, ui: &mut Ui, event: &mut UiEvent) -> bool {
    let find = |all: &RefCell<Vec<Registered>>| {
        all.borrow().iter().find_map(|(shared, scheduler)| {
            shared.upgrade().filter(|shared| shared.id == scripts).zip(scheduler.upgrade())
        })
    };
    let Ok(Some((shared, scheduler))) = SCRIPTS.try_with(find) else { return false };
    let Ok(mut scheduler) = scheduler.try_borrow_mut() else { return false };
    scheduler.run_listener(&shared, ui, listener, event);
    true
}
