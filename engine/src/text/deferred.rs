//! Labels that wait for the system's fonts. Listing and loading those takes many frames' time, so a worker does it, by
//! shaping the same texts. Until then the letters that need them are blank, as in a browser while a web font loads.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Mutex};

use hudlight_core::component::Change;
use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::{Scratch, shape};
use super::{Fonts, ShapedText, Shaper, TextKey};
use crate::stats::Stats;
use crate::tree::{Slot, Tree};
use crate::workers;

#[derive(Default)]
pub(super) struct Deferred {
    /// The labels that no worker has been asked about yet.
    waiting: FxHashMap<Slot, TextKey>,
    job: Option<Job>,
}

struct Job {
    labels: Vec<Slot>,
    /// The lock is never taken. It only lets a `Ui` be shared between threads.
    result: Mutex<Receiver<(Fonts, Vec<ShapedText>)>>,
}

impl Deferred {
    pub fn add(&mut self, slot: Slot, key: TextKey) {
        self.waiting.insert(slot, key);
    }

    /// Stops waiting, and marks the labels to be shaped again.
    fn release(&mut self, tree: &mut Tree) {
        let Self { waiting, job } = std::mem::take(self);
        for slot in waiting.into_keys().chain(job.into_iter().flat_map(|job| job.labels)) {
            if tree.node(slot).is_some() {
                tree.mark_layout_dirty(slot, Change::TEXT);
            }
        }
    }
}

impl Shaper {
    /// Whether any label has letters that are blank for now.
    #[inline]
    pub fn awaits_fonts(&self) -> bool {
        self.deferred.job.is_some() || !self.deferred.waiting.is_empty()
    }

    /// Sets whether fonts and glyphs may come late, and returns what that was. If they may not, labels that are waiting
    /// are marked to be shaped again.
    #[inline]
    pub fn allow_deferral(&mut self, is_allowed: bool, tree: &mut Tree) -> bool {
        if !is_allowed && self.awaits_fonts() {
            self.deferred.release(tree);
        }
        std::mem::replace(&mut self.fonts.may_defer, is_allowed)
    }

    /// Has a worker start on the labels that are waiting, unless one is busy with others.
    pub fn request_fonts(&mut self) {
        if self.deferred.job.is_some() || self.deferred.waiting.is_empty() {
            return;
        }
        let (labels, keys): (_, FxHashSet<_>) = std::mem::take(&mut self.deferred.waiting).into_iter().unzip();
        let (book, (sender, result)) = (Arc::clone(&self.fonts.book), channel());
        self.deferred.job = Some(Job { labels, result: Mutex::new(result) });
        workers::spawn(move || {
            let (mut fonts, mut scratch) = (Fonts::new(book), Scratch::default());
            let shape = |key: TextKey| {
                let stack = key.stack(&mut fonts);
                shape(&mut fonts, &stack, key, None, &mut scratch, &mut Stats::default())
            };
            let texts = keys.into_iter().map(shape).collect();
            // Nobody is listening if the fonts were needed sooner, or have been replaced.
            let _ = sender.send((fonts, texts));
        });
    }

    /// Takes what the worker has made, if it has finished, and marks the labels that waited.
    pub fn receive_fonts(&mut self, tree: &mut Tree) {
        let Some(Ok(result)) = self.deferred.job.as_mut().map(|job| job.result.get_mut()) else { return };
        match result.try_recv() {
            Err(TryRecvError::Empty) => return,
            // Asking again would fail again, and for ever.
            Err(TryRecvError::Disconnected) => self.fonts.may_defer = false,
            Ok((fonts, texts)) => {
                self.fonts.adopt(fonts);
                texts.into_iter().for_each(|text| self.keep(Arc::new(text)));
                // A sweep now would drop them before their labels had taken them.
                self.room = self.room.max(Self::SPARE_BYTES);
            }
        }
        self.deferred.release(tree);
    }
}
