//! The game's listeners and handlers. The document knows only what they are for, through its [`Subscriptions`].

use std::sync::{Arc, Mutex, TryLockError};

use hudlight_core::event::{TweenId, UiEvent};
use legion::Entity;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::Ui;
use crate::events::{Kinds, Subscriptions};
use crate::tree::Slot;

/// A listener or a handler. It is shared, so that it can replace or remove itself while it runs.
#[derive(Clone)]
pub(super) struct Callback(Arc<Mutex<CallbackFn>>);

type CallbackFn = dyn FnMut(&mut Ui, &mut UiEvent) + Send;

type TweenEndHandler = Box<dyn FnOnce(&mut Ui, bool) + Send>;

impl Callback {
    pub fn listener(listener: impl FnMut(&mut Ui, &mut UiEvent) + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(listener)))
    }

    pub fn handler(mut handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) -> Self {
        Self::listener(move |ui, event| handler(ui, event))
    }

    pub fn run(&self, ui: &mut Ui, event: &mut UiEvent) {
        match self.0.try_lock() {
            Ok(mut callback) => callback(ui, event),
            // It once panicked, and the host carried on.
            Err(TryLockError::Poisoned(callback)) => callback.into_inner()(ui, event),
            // One that sets itself off is already locked, and does not recurse.
            Err(TryLockError::WouldBlock) => {}
        }
    }
}

/// Names a listener, to [remove](Ui::remove_listener) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListenerId(u64);

/// When an entity's callback runs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum When {
    Capturing,
    Bubbling,
    /// It runs when handlers do, in place of the one for its entity's name. A `Desc` adds these.
    AsHandler,
}

#[derive(Clone)]
pub(super) struct Listener {
    pub id: ListenerId,
    pub kinds: Kinds,
    pub when: When,
    pub callback: Callback,
}

/// The entity that a listener is on, with its slot. `None` for one that hears everything.
pub(super) type Owner = Option<(Entity, Slot)>;

#[derive(Default)]
pub(super) struct Callbacks {
    by_name: FxHashMap<SmolStr, SmallVec<[(Kinds, Callback); 1]>>,
    by_entity: FxHashMap<Option<Entity>, SmallVec<[Listener; 1]>>,
    /// What each listener was added to, and how many of those are still there. By name, it may have been several.
    owners: FxHashMap<ListenerId, (SmallVec<[Owner; 1]>, usize)>,
    last_id: u64,
    /// The lock is never contended. It only lets a `Ui` be shared between threads.
    pub tween_ends: FxHashMap<TweenId, Vec<Mutex<TweenEndHandler>>>,
    pub listens_for_tween_ends: bool,
    /// Whether the events in the outbox are being handed out.
    pub is_running: bool,
}

impl Callbacks {
    pub fn handler(&self, name: &str, kinds: Kinds) -> Option<&Callback> {
        self.by_name.get(name)?.iter().find(|(own, _)| *own == kinds).map(|(_, handler)| handler)
    }

    /// Adds, replaces or with `None` removes the handlers of `name` for any of `kinds`. Returns whether there were any.
    pub fn set_handler(
        &mut self,
        subscriptions: &mut Subscriptions,
        name: &str,
        kinds: Kinds,
        new: Option<Callback>,
    ) -> bool {
        let mut handlers = self.by_name.remove(name).unwrap_or_default();
        let count = handlers.len();
        handlers.retain(|(own, _)| !own.intersects(kinds));
        let had_any = handlers.len() < count;
        handlers.extend(new.map(|new| (kinds, new)));
        subscriptions.set_for_name(name, handlers.iter().map(|(kinds, _)| *kinds).collect());
        if !handlers.is_empty() {
            self.by_name.insert(name.into(), handlers);
        }
        had_any
    }

    /// Removes the handlers and listeners, for a new scene. Listeners that hear everything are the game's, whatever its
    /// scene, and stay.
    pub fn clear_handlers(&mut self, subscriptions: &mut Subscriptions) {
        for (name, _) in self.by_name.drain() {
            subscriptions.set_for_name(&name, Kinds::default());
        }
    }

    pub fn listeners(&self, entity: Option<Entity>, kinds: Kinds, when: When) -> impl Iterator<Item = &Listener> {
        self.by_entity
            .get(&entity)
            .into_iter()
            .flatten()
            .filter(move |it| it.when == when && it.kinds.intersects(kinds))
    }

    pub fn has_listener(&self, entity: Option<Entity>, id: ListenerId) -> bool {
        self.by_entity.get(&entity).is_some_and(|listeners| listeners.iter().any(|listener| listener.id == id))
    }

    pub fn add_listener(
        &mut self,
        subscriptions: &mut Subscriptions,
        owners: SmallVec<[Owner; 1]>,
        (kinds, when): (Kinds, When),
        callback: Callback,
    ) -> ListenerId {
        self.last_id += 1;
        let listener = Listener { id: ListenerId(self.last_id), kinds, when, callback };
        for owner in &owners {
            self.by_entity.entry(owner.map(|(entity, _)| entity)).or_default().push(listener.clone());
            self.publish(subscriptions, *owner);
        }
        if !owners.is_empty() {
            let count = owners.len();
            self.owners.insert(listener.id, (owners, count));
        }
        listener.id
    }

    /// Removes a listener from every entity that it is on. Returns whether there was any.
    pub fn remove_listener(&mut self, subscriptions: &mut Subscriptions, id: ListenerId) -> bool {
        // The slot of an entity that has gone may be another's by now.
        self.drop_gone(subscriptions);
        let Some((owners, _)) = self.owners.remove(&id) else { return false };
        for owner in owners {
            if let Some(listeners) = self.by_entity.get_mut(&owner.map(|(entity, _)| entity)) {
                listeners.retain(|listener| listener.id != id);
                self.publish(subscriptions, owner);
            }
        }
        true
    }

    fn publish(&mut self, subscriptions: &mut Subscriptions, owner: Owner) {
        let (entity, slot) = owner.unzip();
        let kinds = self.by_entity.get(&entity).into_iter().flatten().map(|listener| listener.kinds).collect();
        subscriptions.set_for_entity(slot, kinds);
        if kinds == Kinds::default() {
            self.by_entity.remove(&entity);
        }
    }

    /// Drops the listeners of the entities that have been destroyed.
    #[inline]
    pub fn drop_gone(&mut self, subscriptions: &mut Subscriptions) {
        while let Some(gone) = subscriptions.pop_gone() {
            for Listener { id, .. } in self.by_entity.remove(&Some(gone)).into_iter().flatten() {
                let Some((_, left)) = self.owners.get_mut(&id) else { continue };
                *left -= 1;
                if *left == 0 {
                    self.owners.remove(&id);
                }
            }
        }
    }
}
