//! Gets a screen ready off the frame's thread: a worker draws a copy of it, and hands over all that took.

use std::sync::{Arc, mpsc};

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::Ui;
use crate::images::{Image, Images, Lease};
use crate::paint::{Bitmap, BitmapKey, Bitmaps};
use crate::text::{FontBook, ShapedText, Shaper, TextKey};
use crate::tree::Slot;
use crate::{Element, UIScreen, workers};

#[derive(Default)]
struct Prepared {
    texts: Vec<(TextKey, Arc<ShapedText>)>,
    /// Those not yet in the atlases.
    bitmaps: Vec<(BitmapKey, Option<Bitmap>)>,
    keys: FxHashSet<BitmapKey>,
    /// Holding them keeps each image at the size that the screen shows it.
    _leases: Vec<Lease>,
}

pub(super) struct Preload {
    name: SmolStr,
    /// What the worker's glyphs refer to.
    book: Arc<FontBook>,
    /// Holding them keeps them decoded.
    _images: Vec<Arc<Image>>,
    worker: Option<mpsc::Receiver<Prepared>>,
    prepared: Prepared,
}

impl Preload {
    pub fn pins(&self, key: &BitmapKey) -> bool {
        self.prepared.keys.contains(key)
    }

    /// Hands over what the worker has made, as far as this frame has time for, unless it `waits`.
    pub fn deliver(&mut self, shaper: &mut Shaper, bitmaps: &mut Bitmaps, waits: bool) {
        if let Some(worker) = &self.worker {
            match if waits { worker.recv().map_err(Into::into) } else { worker.try_recv() } {
                Err(mpsc::TryRecvError::Empty) => return,
                Ok(prepared) if Arc::ptr_eq(&self.book, &shaper.fonts.book) => {
                    shaper.cache.extend(prepared.texts.iter().cloned());
                    self.prepared = prepared;
                }
                _ => {}
            }
            self.worker = None;
        }
        while (waits || bitmaps.has_time())
            && let Some((key, bitmap)) = self.prepared.bitmaps.pop()
        {
            bitmaps.adopt(key, bitmap);
        }
    }
}

impl Ui {
    /// Decodes a screen's images, and shapes and rasterises its text, on another thread, so that the frame that shows it
    /// does none of that. Returns whether there is such a screen.
    ///
    /// It is prepared for the view as it is now, and stays in memory until [`release_screen`](Self::release_screen).
    pub fn preload_screen(&mut self, name: &str) -> bool {
        let mut variants: Vec<_> =
            self.tree.by_name.get(name).filter(|slot| self.tree.links[*slot].is_screen).collect();
        if variants.is_empty() {
            self.note_miss(name.into(), super::Needs::Screen);
            return false;
        }
        variants.sort_by_cached_key(|slot| self.tree.links.scene_order(*slot));
        let nodes = variants
            .iter()
            .flat_map(|slot| self.tree.links.subtree(*slot))
            .filter_map(|slot| self.tree.nodes[slot].as_ref());
        let held = nodes.filter_map(|node| self.images.get(&node.image).cloned()).collect();
        let mut elements: Vec<_> = variants.into_iter().map(|slot| self.snapshot(slot)).collect();
        elements.extend(self.canvas().map(|canvas| Element::group("").with(canvas.clone())));

        let (book, blank_copy) = (Arc::clone(&self.shaper.fonts.book), self.blank_copy());
        let (sender, worker) = mpsc::channel();
        self.release_screen(name);
        self.preloads.push(Preload {
            name: name.into(),
            book,
            _images: held,
            worker: Some(worker),
            prepared: Prepared::default(),
        });
        workers::spawn(move || {
            let mut copy = blank_copy();
            for mut element in elements {
                reveal(&mut element);
                copy.spawn(element);
            }
            copy.bitmaps.lock().recording = Some(Vec::new());
            copy.exact_draw_list();
            let bitmaps = copy.bitmaps.lock().recording.take().unwrap_or_default();
            let keys = bitmaps.iter().map(|(key, _)| *key).collect();
            let texts = copy.shaper.cache.drain().collect();
            let leases = copy.painter.take_leases(copy.tree.links.subtree(Slot::ROOT));
            drop(copy);
            // Nobody is listening if the screen was released meanwhile.
            let _ = sender.send(Prepared { texts, bitmaps, keys, _leases: leases });
        });
        true
    }

    /// Makes, on any thread, a UI with these fonts and images and this view, and no entities.
    pub(super) fn blank_copy(&self) -> impl FnOnce() -> Self + Send + 'static {
        let (book, images) = (Arc::clone(&self.shaper.fonts.book), self.images.share());
        let (view, scaling) = (self.layout.view, self.layout.scaling);
        let (templates, translations) = (Arc::clone(&self.templates), Arc::clone(&self.translations));
        let is_right_to_left = self.layout.is_right_to_left;
        move || {
            let mut copy = Self { shaper: Shaper::new(book), images, templates, translations, ..Self::new() };
            (copy.layout.view, copy.layout.scaling, copy.layout.is_right_to_left) = (view, scaling, is_right_to_left);
            copy
        }
    }

    /// Whether a preload is unfinished. It needs frames to finish in, since each takes a little into the atlases.
    pub fn is_preloading(&self) -> bool {
        self.preloads.iter().any(|preload| preload.worker.is_some() || !preload.prepared.bitmaps.is_empty())
    }

    /// Lets go of what [`preload_screen`](Self::preload_screen) keeps in memory. A showing screen stays as it is.
    pub fn release_screen(&mut self, name: &str) {
        self.preloads.retain(|preload| preload.name != name);
        self.images.trim(Images::SPARE_BYTES, &self.tree);
    }
}

/// Shows all that could come to be shown on a screen.
pub(super) fn reveal(element: &mut Element) {
    if let Some(screen) = &mut element.components.screen {
        *screen = UIScreen { enabled: true, visible: true, ..screen.clone() };
    }
    if let Some(node) = &mut element.components.node {
        node.visible = true;
    }
    element.children.iter_mut().for_each(reveal);
}
