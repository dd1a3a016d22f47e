//! The functions that scripts have left to be called when a part of the data changes.

use std::collections::BTreeMap;

use hudlight_engine::{SmolStr, Ui};
use serde_json::Value;

use crate::callbacks::Callback;
use crate::owner::Owner;

struct Watcher {
    path: SmolStr,
    /// What was there when it was last called.
    seen: Option<Value>,
    callback: Callback,
}

#[derive(Default)]
pub(crate) struct Watchers {
    all: BTreeMap<u32, Watcher>,
    last_id: u32,
    /// That of the data when all were last compared with it.
    revision: u64,
}

impl Watchers {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The bytes that they keep outside QuickJS.
    pub fn size(&self) -> usize {
        self.all.values().map(|it| it.path.len() + it.seen.as_ref().map_or(0, Ui::footprint_of_json)).sum()
    }

    pub fn add(&mut self, ui: &Ui, path: SmolStr, callback: Callback) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.all.insert(self.last_id, Watcher { seen: ui.data(&path).cloned(), path, callback });
        self.last_id
    }

    pub fn remove(&mut self, id: u32) {
        self.all.remove(&id);
    }

    pub fn retain(&mut self, keeps: impl Fn(&Owner) -> bool) {
        self.all.retain(|_, watcher| keeps(&watcher.callback.owner));
    }

    /// Those to [compare](Self::take_change) with the data: none, unless it has changed since the last call.
    pub fn take_stale(&mut self, ui: &Ui) -> Vec<u32> {
        let has_changed = std::mem::replace(&mut self.revision, ui.data_revision()) != self.revision;
        if has_changed { self.all.keys().copied().collect() } else { Vec::new() }
    }

    /// A watcher's function and the value to give it, if that is not the one that it last had.
    pub fn take_change(&mut self, ui: &Ui, id: u32) -> Option<(Callback, Option<Value>)> {
        let watcher = self.all.get_mut(&id)?;
        let now = ui.data(&watcher.path);
        (now != watcher.seen.as_ref()).then(|| {
            watcher.seen = now.cloned();
            (watcher.callback.clone(), now.cloned())
        })
    }
}
