//! Finds who depends on a place in the data, in a time that does not grow with those who depend on others.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Key;

/// A trie over paths.
pub(crate) struct Watchers<T> {
    here: FxHashSet<T>,
    inside: FxHashMap<Key, Self>,
}

impl<T> Default for Watchers<T> {
    fn default() -> Self {
        Self { here: FxHashSet::default(), inside: FxHashMap::default() }
    }
}

impl<T: Copy + Eq + Hash> Watchers<T> {
    pub fn is_empty(&self) -> bool {
        self.here.is_empty() && self.inside.is_empty()
    }

    pub fn insert(&mut self, path: &[Key], watcher: T) {
        path.iter().fold(self, |node, key| node.inside.entry(key.clone()).or_default()).here.insert(watcher);
    }

    pub fn remove(&mut self, path: &[Key], watcher: T) {
        let Some((first, rest)) = path.split_first() else {
            self.here.remove(&watcher);
            return;
        };
        if let Some(inner) = self.inside.get_mut(first) {
            inner.remove(rest, watcher);
            if inner.is_empty() {
                self.inside.remove(first);
            }
        }
    }

    /// Visits those whom a change at `path` concerns, each with the path from what it watches to that change. That is empty if
    /// what it watches has changed as a whole.
    #[inline]
    pub fn visit<'a>(&self, path: &'a [Key], visit: &mut impl FnMut(T, &'a [Key])) {
        for watcher in &self.here {
            visit(*watcher, path);
        }
        match path.split_first() {
            Some((first, rest)) => {
                if let Some(inner) = self.inside.get(first) {
                    inner.visit(rest, visit);
                }
            }
            None => self.inside.values().for_each(|inner| inner.visit(path, visit)),
        }
    }
}
