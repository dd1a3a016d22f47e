//! A map from slots for what some entities have and every frame may read.

use std::num::NonZeroU32;

use super::{Slot, SlotVec};

/// Values lie side by side in about the order they were added, so a pass over the tree reads memory in order, where a hash map
/// would miss the cache for each entity.
pub(crate) struct SparseSet<T> {
    /// Each slot's index in `dense`, plus one.
    sparse: SlotVec<Option<NonZeroU32>>,
    dense: Vec<(Slot, T)>,
}

impl<T> Default for SparseSet<T> {
    fn default() -> Self {
        Self { sparse: SlotVec::default(), dense: Vec::new() }
    }
}

impl<T> SparseSet<T> {
    #[inline]
    fn index(&self, slot: Slot) -> Option<usize> {
        Some((*self.sparse.get(slot)?)?.get() as usize - 1)
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Option<&T> {
        self.index(slot).map(|index| &self.dense[index].1)
    }

    #[inline]
    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut T> {
        self.index(slot).map(|index| &mut self.dense[index].1)
    }

    pub fn get_or_default(&mut self, slot: Slot) -> &mut T
    where
        T: Default,
    {
        let index = self.index(slot).unwrap_or_else(|| {
            self.dense.push((slot, T::default()));
            *self.sparse.reach(slot) = NonZeroU32::new(self.dense.len() as u32);
            self.dense.len() - 1
        });
        &mut self.dense[index].1
    }

    pub fn remove(&mut self, slot: Slot) -> Option<T> {
        let index = self.index(slot)?;
        let position = self.sparse.take(slot);
        let (_, value) = self.dense.swap_remove(index);
        if let Some((moved, _)) = self.dense.get(index) {
            self.sparse[*moved] = position;
        }
        Some(value)
    }

    /// The slots that have a value, in no order.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.dense.iter().map(|(slot, _)| *slot)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn it_agrees_with_a_map_through_any_insertions_and_removals() {
        let (mut set, mut map) = (SparseSet::<u32>::default(), BTreeMap::new());
        let mut seed = 1_u32;
        for step in 0..2_000 {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let slot = Slot::new((seed >> 24) as usize % 24);
            if seed & 1 << 16 == 0 {
                assert_eq!(set.remove(slot), map.remove(&slot));
            } else {
                *set.get_or_default(slot) += step;
                *map.entry(slot).or_default() += step;
            }
            let held: BTreeMap<_, _> = set.slots().map(|slot| (slot, *set.get(slot).unwrap())).collect();
            assert_eq!(held, map);
        }
    }
}
