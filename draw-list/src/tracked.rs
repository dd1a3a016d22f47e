use std::ops::{Deref, Range};
use std::sync::atomic::{AtomicU64, Ordering};

/// A moment in the life of one [`Tracked`] list. The default is before every list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    list: u64,
    writes: u64,
}

/// A list that remembers when each chunk of it was last written.
///
/// ```
/// let mut list = hudlight_draw_list::Tracked::new(4);
/// list.resize(16, 0_u8);
/// let seen = list.revision();
/// list.write(5..6)[0] = 1;
/// assert_eq!(list.changed_since(seen, 0).next(), Some(4..8));
/// ```
#[derive(Debug)]
pub struct Tracked<T> {
    items: Vec<T>,
    chunk_shift: u32,
    chunk_writes: Vec<u64>,
    /// When each block of chunks was last written, so that a reader can pass over a whole block that was not.
    block_writes: Vec<u64>,
    revision: Revision,
}

const CHUNKS_PER_BLOCK: usize = 64;

impl<T: Copy> Tracked<T> {
    /// An empty list that tracks writes in chunks of `chunk_len` items, rounded up to a power of two.
    pub fn new(chunk_len: usize) -> Self {
        static NEXT_LIST: AtomicU64 = AtomicU64::new(1);
        Self {
            items: Vec::new(),
            chunk_shift: chunk_len.next_power_of_two().ilog2(),
            chunk_writes: Vec::new(),
            block_writes: Vec::new(),
            revision: Revision { list: NEXT_LIST.fetch_add(1, Ordering::Relaxed), writes: 0 },
        }
    }

    /// Makes room for `len` items and an eighth more, for a list so large that doubling it would waste megabytes.
    pub(crate) fn reserve_sparingly(&mut self, len: usize) {
        if len > self.items.capacity() {
            self.items.reserve_exact(len + len / 8 - self.items.len());
        }
    }

    /// The current revision, to pass to [`changed_since`](Self::changed_since) later.
    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Borrows `range` for writing, and counts it as changed.
    #[inline]
    pub fn write(&mut self, range: Range<usize>) -> &mut [T] {
        if !range.is_empty() {
            self.revision.writes += 1;
            let (first, last) = (range.start >> self.chunk_shift, (range.end - 1) >> self.chunk_shift);
            self.chunk_writes[first..=last].fill(self.revision.writes);
            self.block_writes[first / CHUNKS_PER_BLOCK..=last / CHUNKS_PER_BLOCK].fill(self.revision.writes);
        }
        &mut self.items[range]
    }

    /// Replaces one item, and counts it as changed.
    #[inline]
    pub fn set(&mut self, index: usize, item: T) {
        self.items[index] = item;
        self.revision.writes += 1;
        let chunk = index >> self.chunk_shift;
        self.chunk_writes[chunk] = self.revision.writes;
        self.block_writes[chunk / CHUNKS_PER_BLOCK] = self.revision.writes;
    }

    /// Truncates the list, or extends it with `filler`.
    pub fn resize(&mut self, len: usize, filler: T) {
        let kept = self.items.len().min(len);
        self.items.resize(len, filler);
        self.chunk_writes.resize(len.div_ceil(1 << self.chunk_shift), 0);
        self.block_writes.resize(self.chunk_writes.len().div_ceil(CHUNKS_PER_BLOCK), 0);
        self.write(kept..len);
    }

    /// The ranges written after `seen`, in order. Ranges at most `bridge` items apart come as one, since a few large
    /// copies cost less than many small ones.
    pub fn changed_since(&self, seen: Revision, bridge: usize) -> impl Iterator<Item = Range<usize>> {
        let blocks = if seen == self.revision { &[] } else { &self.block_writes[..] };
        let seen_writes = if seen.list == self.revision.list { seen.writes } else { 0 };
        let is_changed = move |(_, writes): &(usize, &u64)| **writes > seen_writes;
        let chunks_of = |(block, _)| {
            let first = block * CHUNKS_PER_BLOCK;
            (first..first + CHUNKS_PER_BLOCK).zip(&self.chunk_writes[first..])
        };
        let mut changed =
            blocks.iter().enumerate().filter(is_changed).flat_map(chunks_of).filter(is_changed).peekable();
        std::iter::from_fn(move || {
            let (first, _) = changed.next()?;
            let mut end: usize = first + 1;
            while let Some((next, _)) = changed.next_if(|(next, _)| (next - end) << self.chunk_shift <= bridge) {
                end = next + 1;
            }
            Some(first << self.chunk_shift..(end << self.chunk_shift).min(self.items.len()))
        })
    }
}

impl<T> Deref for Tracked<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list_of(len: usize) -> Tracked<u8> {
        let mut list = Tracked::new(4);
        list.resize(len, 0);
        list
    }

    fn changes(list: &Tracked<u8>, seen: Revision, bridge: usize) -> Vec<(usize, usize)> {
        list.changed_since(seen, bridge).map(|range| (range.start, range.end)).collect()
    }

    #[test]
    fn changes_are_joined_only_across_a_gap_that_the_bridge_spans() {
        let mut list = list_of(14);
        let seen = list.revision();
        assert_eq!(changes(&list, seen, 0), []);
        list.write(0..1);
        list.write(13..14);
        assert_eq!(changes(&list, seen, 7), [(0, 4), (12, 14)]);
        assert_eq!(changes(&list, seen, 8), [(0, 14)]);
    }

    #[test]
    fn changes_are_found_in_any_block_and_across_its_ends() {
        let mut list = list_of(1000);
        let seen = list.revision();
        list.write(255..257);
        list.set(999, 1);
        assert_eq!(changes(&list, seen, 0), [(252, 260), (996, 1000)]);
        list.resize(254, 0);
        assert_eq!(changes(&list, seen, 0), [(252, 254)]);
    }

    #[test]
    fn all_of_a_list_is_new_to_a_reader_of_another() {
        assert_eq!(changes(&list_of(6), list_of(6).revision(), 0), [(0, 6)]);
    }
}
