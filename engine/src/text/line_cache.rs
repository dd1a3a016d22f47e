//! The lines that a long text was last broken into. The text that replaces it starts with those that an edit left alone.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Line;

/// Glyphs that a text took from the one that it replaced.
pub(super) struct Copied {
    pub from: Range<u32>,
    pub to: u32,
}

/// Lines for one size and width, in order.
struct Wrapping {
    size: f32,
    limit: f32,
    lines: Vec<Line>,
}

/// The latest wrapping is last. There is a lock because labels on several threads may share a text.
#[derive(Default)]
pub(super) struct LineCache(Mutex<Vec<Wrapping>>);

impl LineCache {
    /// A container may try an item at a few widths.
    const MAX_WRAPPINGS: usize = 3;

    fn wrappings(&self) -> MutexGuard<'_, Vec<Wrapping>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self, size: f32, limit: f32) -> Vec<Line> {
        let mut wrappings = self.wrappings();
        let index = wrappings.iter().position(|wrapping| (wrapping.size, wrapping.limit) == (size, limit));
        index.map(|index| wrappings.remove(index).lines).unwrap_or_default()
    }

    pub fn keep(&self, size: f32, limit: f32, lines: &[Line]) {
        let mut wrappings = self.wrappings();
        if wrappings.len() == Self::MAX_WRAPPINGS {
            wrappings.remove(0);
        }
        wrappings.push(Wrapping { size, limit, lines: lines.iter().filter(|line| line.reach > 0).cloned().collect() });
    }

    /// The lines that depend only on glyphs that were copied together, moved to where those are now.
    pub fn after_edit(&self, copies: &[Copied]) -> Self {
        let moved = |Wrapping { size, limit, lines: old }: &Wrapping| {
            let mut lines = Vec::with_capacity(old.len());
            for Copied { from, to } in copies {
                let [first, end] = [from.start, from.end].map(|at| old.partition_point(|line| line.glyphs.start < at));
                let place = |glyph: u32| glyph - from.start + to;
                for line in old[first..end].iter().filter(|line| line.reach <= from.end) {
                    let mut line = line.clone();
                    for glyph in [&mut line.glyphs.start, &mut line.glyphs.end, &mut line.next, &mut line.reach] {
                        *glyph = place(*glyph);
                    }
                    lines.push(line);
                }
            }
            Wrapping { size: *size, limit: *limit, lines }
        };
        Self(Mutex::new(self.wrappings().iter().map(moved).collect()))
    }
}
