//! The functions that scripts leave to be called later: handlers, timers, and listeners to the UI and to the screen.
//!
//! The engine holds the one table of handlers, but cannot hold a JavaScript function. It gets a [`HandlerProxy`], which asks
//! for the call. When the engine replaces or clears a handler, dropping the proxy frees the function.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};

use hudlight_engine::{Entity, ListenerId, ScreenEvent, SmolStr, TweenId, Ui, UiEvent, UiEventKind};
use rquickjs::{Function, Persistent};
use rustc_hash::FxHashMap;

use crate::api::LISTENER_SIZE;
use crate::listeners::{self, ScriptsId};
use crate::owner::{Owner, Role};
use crate::watchers::Watchers;

#[derive(Clone)]
pub(crate) struct Callback {
    pub function: Persistent<Function<'static>>,
    pub owner: Rc<Owner>,
}

/// What a handler listens to.
pub(crate) enum Trigger {
    Event(SmolStr, UiEventKind),
    Entity(Entity, UiEventKind),
    Pointer(SmolStr),
    Back,
    TweenEnd(TweenId),
}

impl Trigger {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Event(name, _) | Self::Pointer(name) => Some(name),
            Self::Entity(..) | Self::Back | Self::TweenEnd(_) => None,
        }
    }
}

struct Handler {
    callback: Callback,
    trigger: Trigger,
    proxy: Weak<HandlerProxy>,
    /// What the engine knows it by, if it is one entity's.
    id_in_ui: Option<ListenerId>,
    /// Whether it has outlived its script, and has an owner to itself.
    is_orphan: bool,
}

impl Handler {
    /// Takes it out of the engine's table, unless another has taken its place there.
    fn unregister(&self, ui: &mut Ui) {
        if self.proxy.strong_count() == 0 {
            return;
        }
        match &self.trigger {
            Trigger::Event(name, kind) => ui.off(name, *kind),
            Trigger::Pointer(name) => ui.off_pointer(name),
            Trigger::Entity(..) => _ = self.id_in_ui.map(|id| ui.remove_listener(id)),
            Trigger::Back | Trigger::TweenEnd(_) => {}
        }
    }
}

struct UiListener {
    callback: Callback,
    id_in_ui: ListenerId,
    /// How many entities it was put on.
    count: usize,
}

/// What the engine runs for a script's listener.
pub(crate) type ListenerProxy = Box<dyn FnMut(&mut Ui, &mut UiEvent) + Send>;

enum Request {
    Call(u32, Box<UiEvent>),
    Free(u32),
}

struct HandlerProxy {
    id: u32,
    requests: Sender<Request>,
}

// Sending fails only once the scripts are gone, when there is nothing left to call or free.
impl HandlerProxy {
    fn call(&self, event: &UiEvent) {
        let _ = self.requests.send(Request::Call(self.id, event.clone().into()));
    }
}

impl Drop for HandlerProxy {
    fn drop(&mut self) {
        let _ = self.requests.send(Request::Free(self.id));
    }
}

struct Timer {
    callback: Callback,
    /// When the timer fires, in unscaled seconds.
    due: f64,
    period: Option<f64>,
}

pub(crate) struct Callbacks {
    handlers: FxHashMap<u32, Handler>,
    /// The handlers that have outlived their scripts, in the order in which their names are next looked for.
    orphans: VecDeque<u32>,
    timers: BTreeMap<u32, Timer>,
    ui_listeners: FxHashMap<u32, UiListener>,
    listeners: BTreeMap<u32, (ScreenEvent, Callback)>,
    pub watchers: Watchers,
    /// Whether an owner has ended since its callbacks were last [removed](Self::remove_ended).
    pub has_ended_owners: bool,
    last_id: u32,
    sender: Sender<Request>,
    requests: Receiver<Request>,
    /// Requests that were taken from the channel to be counted, and are not handled yet.
    received: VecDeque<Request>,
    /// How many of `received` are calls.
    received_calls: usize,
}

impl Default for Callbacks {
    fn default() -> Self {
        let (sender, requests) = mpsc::channel();
        Self {
            handlers: FxHashMap::default(),
            orphans: VecDeque::new(),
            timers: BTreeMap::new(),
            ui_listeners: FxHashMap::default(),
            listeners: BTreeMap::new(),
            watchers: Watchers::default(),
            has_ended_owners: false,
            last_id: 0,
            sender,
            requests,
            received: VecDeque::new(),
            received_calls: 0,
        }
    }
}

impl Callbacks {
    pub fn len(&self) -> usize {
        self.handlers.len() + self.timers.len() + self.ui_listeners.len() + self.listeners.len() + self.watchers.len()
    }

    /// The bytes that the engine keeps for handlers' names, for listeners and for watchers.
    pub fn size_in_ui(&self) -> usize {
        let names: usize = self.handlers.values().filter_map(|handler| handler.trigger.name()).map(str::len).sum();
        names
            + self.watchers.size()
            + self.ui_listeners.values().map(|listener| listener.count * LISTENER_SIZE).sum::<usize>()
    }

    fn new_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    pub fn add_handler(&mut self, ui: &mut Ui, trigger: Trigger, callback: Callback) {
        let id = self.new_id();
        let proxy = Arc::new(HandlerProxy { id, requests: self.sender.clone() });
        let weak_proxy = Arc::downgrade(&proxy);
        let ask = move |_: &mut Ui, event: &UiEvent| proxy.call(event);
        let mut id_in_ui = None;
        match &trigger {
            Trigger::Event(name, kind) => ui.on(name.clone(), *kind, ask),
            Trigger::Entity(entity, kind) => id_in_ui = Some(ui.on_entity(*entity, *kind, ask)),
            Trigger::Pointer(name) => ui.on_pointer(name.clone(), ask),
            Trigger::Back => ui.on_back(ask),
            Trigger::TweenEnd(tween) => ui.on_tween_end(*tween, move |ui, is_finished| {
                let mut event = UiEvent::new(UiEventKind::TweenEnded);
                event.value = Some(is_finished.into());
                ask(ui, &event);
            }),
        }
        self.handlers.insert(id, Handler { callback, trigger, proxy: weak_proxy, id_in_ui, is_orphan: false });
    }

    /// Keeps a listener that `add` puts on `count` entities. One that cannot run at once waits, as a handler does.
    pub fn add_ui_listener(
        &mut self,
        callback: Callback,
        count: usize,
        scripts: ScriptsId,
        add: impl FnOnce(ListenerProxy) -> ListenerId,
    ) -> u32 {
        let id = self.new_id();
        let proxy = HandlerProxy { id, requests: self.sender.clone() };
        let id_in_ui = add(Box::new(move |ui, event| {
            if !listeners::run(scripts, id, ui, event) {
                proxy.call(event);
            }
        }));
        self.ui_listeners.insert(id, UiListener { callback, id_in_ui, count });
        id
    }

    pub fn ui_listener(&self, id: u32) -> Option<Callback> {
        self.ui_listeners.get(&id).map(|listener| listener.callback.clone())
    }

    pub fn remove_ui_listener(&mut self, ui: &mut Ui, id: u32) {
        if let Some(listener) = self.ui_listeners.remove(&id) {
            ui.remove_listener(listener.id_in_ui);
        }
    }

    /// How many calls of handlers the engine has asked for, that have not been made.
    pub fn waiting_calls(&mut self) -> usize {
        for request in self.requests.try_iter() {
            self.received_calls += usize::from(matches!(request, Request::Call(..)));
            self.received.push_back(request);
        }
        self.received_calls
    }

    /// The next handler that the engine has asked for.
    pub fn next_call(&mut self) -> Option<(Callback, UiEvent)> {
        self.waiting_calls();
        loop {
            match self.received.pop_front()? {
                Request::Call(id, event) => {
                    self.received_calls -= 1;
                    let handler = self.handlers.get(&id).map(|handler| handler.callback.clone());
                    if let Some(callback) = handler.or_else(|| self.ui_listener(id)) {
                        return Some((callback, *event));
                    }
                }
                Request::Free(id) => self.free_handler(id),
            }
        }
    }

    fn free_handler(&mut self, id: u32) {
        self.ui_listeners.remove(&id);
        if let Some(Handler { callback, is_orphan: true, .. }) = self.handlers.remove(&id) {
            callback.owner.end();
            self.has_ended_owners = true;
        }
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

    /// The ids of the timers that are due at `now`, earliest first.
    pub fn due_timers(&self, now: f64) -> Vec<u32> {
        // A sum of frames may fall a hair short of the time that they make up.
        let mut due: Vec<_> = self.timers.iter().filter(|(_, timer)| timer.due <= now + 1e-7).collect();
        due.sort_by(|a, b| a.1.due.total_cmp(&b.1.due));
        due.into_iter().map(|(id, _)| *id).collect()
    }

    /// Reschedules or removes a due timer, and returns its callback. Returns `None` if the timer has been cleared.
    pub fn fire_timer(&mut self, id: u32, now: f64) -> Option<Callback> {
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

    /// Removes the timers and listeners of owners that have ended, and the handlers of those that were stopped. The handlers
    /// of a script that only ended go on working while their names exist, each as an owner of its own.
    pub fn remove_ended(&mut self, ui: &mut Ui) {
        if !std::mem::take(&mut self.has_ended_owners) {
            return;
        }
        let old_orphans = self.orphans.len();
        self.handlers.retain(|id, handler| {
            let owner = &handler.callback.owner;
            if owner.is_stopped() {
                handler.unregister(ui);
                return false;
            }
            if owner.is_over() {
                handler.callback.owner = Owner::new(Role::Handler, owner.entity, &owner.file);
                handler.is_orphan = true;
                self.orphans.push_front(*id);
            }
            true
        });
        // As many old ones as new, so that they are looked at faster than they come.
        self.remove_unused_orphans(ui, 2 * (self.orphans.len() - old_orphans));
        self.retain_timers_and_listeners(ui, |owner| !owner.is_over());
    }

    /// Looks at up to `count` handlers that have outlived their scripts, and removes those whose names nothing has.
    pub fn remove_unused_orphans(&mut self, ui: &mut Ui, count: usize) {
        for _ in 0..count.min(self.orphans.len()) {
            let Some(id) = self.orphans.pop_front() else { return };
            let Some(handler) = self.handlers.get(&id) else { continue };
            // The engine may have asked for a last call, as a click that destroys the element does.
            if self.received_calls > 0 || handler.trigger.name().is_none_or(|name| ui.count(name) > 0) {
                self.orphans.push_back(id);
            } else {
                handler.unregister(ui);
                self.free_handler(id);
            }
        }
    }

    /// Removes the timers and listeners of modules' top levels. Call it when a scene's last script has ended.
    pub fn remove_module_callbacks(&mut self, ui: &mut Ui) {
        self.retain_timers_and_listeners(ui, |owner| !matches!(owner.role, Role::Module | Role::Host));
    }

    fn retain_timers_and_listeners(&mut self, ui: &mut Ui, keeps: impl Fn(&Owner) -> bool) {
        for (_, listener) in self.ui_listeners.extract_if(|_, listener| !keeps(&listener.callback.owner)) {
            ui.remove_listener(listener.id_in_ui);
        }
        self.listeners.retain(|_, (_, callback)| keeps(&callback.owner));
        self.timers.retain(|_, timer| keeps(&timer.callback.owner));
        self.watchers.retain(keeps);
    }
}
