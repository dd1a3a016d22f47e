//! The functions that scripts leave to be called later: handlers, timers and listeners to the screen.
//!
//! The engine holds the one table of handlers, but cannot hold a JavaScript function. It gets a [`Ticket`], which asks
//! for the call. When the engine replaces or clears a handler, the ticket's drop frees the function.

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::{self, Receiver, Sender};

use hudlight_engine::{Entity, ScreenEvent, UiEvent};
use rquickjs::{Function, Persistent};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone)]
pub(crate) struct Callback {
    pub function: Persistent<Function<'static>>,
    /// The entity whose script made it, which is not known after an `await`.
    pub owner: Option<Entity>,
}

enum Request {
    Call(u32, Box<UiEvent>),
    Free(u32),
}

pub(crate) struct Ticket {
    id: u32,
    requests: Sender<Request>,
}

// Sending fails only once the scripts are gone, when there is nothing left to call or free.
impl Ticket {
    pub fn call(&self, event: &UiEvent) {
        let _ = self.requests.send(Request::Call(self.id, event.clone().into()));
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let _ = self.requests.send(Request::Free(self.id));
    }
}

struct Timer {
    callback: Callback,
    /// In unscaled seconds.
    due: f64,
    period: Option<f64>,
}

pub(crate) struct Callbacks {
    handlers: FxHashMap<u32, Callback>,
    timers: BTreeMap<u32, Timer>,
    listeners: BTreeMap<u32, (ScreenEvent, Callback)>,
    last_id: u32,
    sender: Sender<Request>,
    requests: Receiver<Request>,
    /// Those that were looked at before their turn.
    received: VecDeque<Request>,
}

impl Default for Callbacks {
    fn default() -> Self {
        let (sender, requests) = mpsc::channel();
        Self {
            handlers: FxHashMap::default(),
            timers: BTreeMap::new(),
            listeners: BTreeMap::new(),
            last_id: 0,
            sender,
            requests,
            received: VecDeque::new(),
        }
    }
}

impl Callbacks {
    pub fn len(&self) -> usize {
        self.handlers.len() + self.timers.len() + self.listeners.len()
    }

    fn new_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    pub fn add_handler(&mut self, callback: Callback) -> Ticket {
        let id = self.new_id();
        self.handlers.insert(id, callback);
        Ticket { id, requests: self.sender.clone() }
    }

    pub fn has_calls(&mut self) -> bool {
        self.received.extend(self.requests.try_iter());
        self.received.iter().any(|request| matches!(request, Request::Call(..)))
    }

    /// The next handler that the engine has asked for.
    pub fn next_call(&mut self) -> Option<(Callback, UiEvent)> {
        std::iter::from_fn(|| self.received.pop_front()).chain(self.requests.try_iter()).find_map(|request| {
            match request {
                Request::Call(id, event) => Some((self.handlers.get(&id)?.clone(), *event)),
                Request::Free(id) => self.handlers.remove(&id).and(None),
            }
        })
    }

    pub fn add_timer(&mut self, callback: Callback, due: f64, period: Option<f64>) -> u32 {
        let id = self.new_id();
        self.timers.insert(id, Timer { callback, due, period });
        id
    }

    pub fn remove_timer(&mut self, id: u32) {
        self.timers.remove(&id);
    }

    pub fn next_timer(&self) -> Option<f64> {
        self.timers.values().map(|timer| timer.due).reduce(f64::min)
    }

    /// The earliest first.
    pub fn due_timers(&self, now: f64) -> Vec<u32> {
        // A sum of frames may fall a hair short of the time that they make up.
        let mut due: Vec<_> = self.timers.iter().filter(|(_, timer)| timer.due <= now + 1e-7).collect();
        due.sort_by(|a, b| a.1.due.total_cmp(&b.1.due));
        due.into_iter().map(|(id, _)| *id).collect()
    }

    /// Gives a timer's callback, unless an earlier one has cleared it.
    pub fn ring(&mut self, id: u32, now: f64) -> Option<Callback> {
        let timer = self.timers.get_mut(&id)?;
        let Some(period) = timer.period else { return self.timers.remove(&id).map(|timer| timer.callback) };
        timer.due = (timer.due + period).max(now);
        Some(timer.callback.clone())
    }

    pub fn add_listener(&mut self, event: ScreenEvent, callback: Callback) -> u32 {
        let id = self.new_id();
        self.listeners.insert(id, (event, callback));
        id
    }

    pub fn remove_listener(&mut self, id: u32) {
        self.listeners.remove(&id);
    }

    pub fn listeners_to(&self, event: ScreenEvent) -> Vec<Callback> {
        self.listeners.values().filter(|(own, _)| *own == event).map(|(_, callback)| callback.clone()).collect()
    }

    /// Timers and listeners end with the script that made them.
    pub fn retain_owned(&mut self, keeps: impl Fn(Option<Entity>) -> bool) {
        self.listeners.retain(|_, (_, callback)| keeps(callback.owner));
        self.timers.retain(|_, timer| keeps(timer.callback.owner));
    }

    pub fn remove_all_of(&mut self, owners: &FxHashSet<Entity>) {
        let keeps = |owner: Option<Entity>| owner.is_none_or(|owner| !owners.contains(&owner));
        self.retain_owned(keeps);
        self.handlers.retain(|_, callback| keeps(callback.owner));
    }
}
