//! Gets a screen ready off the frame's thread: a worker draws a copy of it, and hands over all that took.

use std::sync::{Arc, Mutex, mpsc};

use hudlight_core::Element;
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::Ui;
use crate::document::Document;
use crate::images::{Image, Lease};
use crate::paint::{Bitmap, BitmapKey, RasterCache};
use crate::scene::reveal;
use crate::text::{FontBook, ShapedText, Shaper, TextKey};
use crate::tree::Slot;
use crate::workers;

#[derive(Default)]
struct Prepared {
    texts: Vec<(TextKey, Arc<ShapedText>)>,
    /// The bitmaps that are not yet in the atlases.
    bitmaps: Vec<(BitmapKey, Option<Bitmap>)>,
    keys: FxHashSet<BitmapKey>,
    /// Leases that keep each image at the size that the screen shows it.
    _leases: Vec<Lease>,
}

pub(super) struct Preload {
    pub name: SmolStr,
    /// What the worker's glyphs refer to.
    book: Arc<FontBook>,
    /// The screen's images, which stay decoded while they are held here.
    _images: Vec<Arc<Image>>,
    /// The lock is never taken. It only lets a `Ui` be shared between threads.
    worker: Option<Mutex<mpsc::Receiver<Prepared>>>,
    prepared: Prepared,
}

impl Preload {
    /// Has a worker draw the `variants` of a screen.
    pub fn start(document: &Document, name: &str, variants: Vec<Slot>) -> Self {
        let tree = &document.tree;
        let nodes = variants.iter().flat_map(|slot| tree.links().subtree(*slot)).filter_map(|slot| tree.node(slot));
        let images = nodes.filter_map(|node| document.images.get(&node.image).cloned()).collect();
        let mut elements: Vec<_> = variants.into_iter().map(|slot| document.snapshot(slot)).collect();
        elements.extend(
            tree.first_with::<hudlight_core::model::Canvas>(|_| true)
                .map(|(_, canvas)| Element::group("").with(canvas.clone())),
        );

        let (book, blank_copy) = (Arc::clone(&document.shaper.fonts.book), document.blank_copy());
        let (sender, worker) = mpsc::channel();
        workers::spawn(move || {
            let mut copy = Ui { document: blank_copy(), ..Ui::new() };
            // It may slide in, or be scrolled, as soon as it shows.
            copy.document.layout.disable_culling();
            for mut element in elements {
                reveal(&mut element);
                copy.spawn(element);
            }
            copy.atlas.lock().recording = Some(Vec::new());
            copy.exact_draw_list();
            let bitmaps = copy.atlas.lock().recording.take().unwrap_or_default();
            let keys = bitmaps.iter().map(|(key, _)| *key).collect();
            let texts = copy.document.shaper.cache.drain().collect();
            let leases = copy.painter.take_leases(copy.document.tree.links().subtree(Slot::ROOT));
            drop(copy);
            // Nobody is listening if the screen was released meanwhile.
            let _ = sender.send(Prepared { texts, bitmaps, keys, _leases: leases });
        });
        Self {
            name: name.into(),
            book,
            _images: images,
            worker: Some(Mutex::new(worker)),
            prepared: Prepared::default(),
        }
    }

    pub fn is_unfinished(&self) -> bool {
        self.worker.is_some() || !self.prepared.bitmaps.is_empty()
    }

    pub fn pins(&self, key: &BitmapKey) -> bool {
        self.prepared.keys.contains(key)
    }

    /// Hands over what the worker has made, as far as this frame has time for, unless it `waits`.
    pub fn deliver(&mut self, shaper: &mut Shaper, raster_cache: &mut RasterCache, waits: bool) {
        if let Some(Ok(worker)) = self.worker.as_mut().map(Mutex::get_mut) {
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
        while (waits || raster_cache.has_time())
            && let Some((key, bitmap)) = self.prepared.bitmaps.pop()
        {
            raster_cache.adopt(key, bitmap);
        }
    }
}
