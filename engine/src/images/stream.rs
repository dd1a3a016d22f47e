//! Plays an animation that is too large to keep: a thread decodes it over and over, a few frames ahead of the one shown.

use std::ops::ControlFlow;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, mpsc};
use std::thread;

use glam::UVec2;

use super::mipmap::Mipmap;
use super::raster::File;

/// Dropping it ends its thread.
pub(super) struct Stream {
    /// Each frame at its full size, with its number.
    frames: Receiver<(u32, Arc<Mipmap>)>,
    current: Option<(u32, Arc<Mipmap>)>,
}

impl Stream {
    const FRAMES_AHEAD: usize = 2;
    /// How many frames are in memory: those decoded ahead, the current one, and the one that the thread waits to hand
    /// over.
    pub const FRAMES_HELD: usize = Self::FRAMES_AHEAD + 2;

    pub fn new(file: File) -> Self {
        let (sender, frames) = mpsc::sync_channel(Self::FRAMES_AHEAD);
        let play = move || {
            let mut is_wanted = true;
            while is_wanted {
                let mut number = 0;
                let result = file.decode_frames(&mut |pixels, _| {
                    let mipmap = Mipmap::new(pixels);
                    // Makes every mip level here, off the frame's thread.
                    mipmap.within(UVec2::ONE);
                    is_wanted = sender.send((number, mipmap)).is_ok();
                    number += 1;
                    if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
                is_wanted &= result.is_ok();
            }
        };
        // It would keep a shared worker for as long as it plays. If it cannot start, the coarser frames are drawn.
        _ = thread::Builder::new().name("hudlight animation".into()).spawn(play);
        Self { frames, current: None }
    }

    /// `None` if it has yet to be decoded, unless the caller `waits`. The animation must have such a frame.
    pub fn frame(&mut self, wanted: u32, waits: bool) -> Option<Arc<Mipmap>> {
        loop {
            if let Some((_, mipmap)) = self.current.as_ref().filter(|(number, _)| *number == wanted) {
                return Some(Arc::clone(mipmap));
            }
            self.current = Some(if waits { self.frames.recv().ok()? } else { self.frames.try_recv().ok()? });
        }
    }
}
