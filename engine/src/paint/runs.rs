//! Keeps each element's quads together and in paint order, in one list with slack spread through it.
//!
//! A run that outgrows its room, or a new one, shifts only as many neighbours as it takes to find space: the list is a
//! packed-memory array. So the cost of a change does not depend on how many quads there are.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use hudlight_draw_list::{Batch, DrawList, Quad, Tracked};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::tree::{OrderKey, Slot, SlotVec};

#[derive(Default)]
struct Run {
    /// Empty while the element has no place in the order.
    key: OrderKey,
    /// The index of the run's first quad: in the draw list, or while the run waits for room, in `Runs::staged`.
    start: u32,
    len: u32,
    /// How many it can hold where it is. 0 while it waits.
    room: u32,
    /// The least room to give it. A run that has grown once is likely to again.
    reserve: u32,
}

impl Run {
    fn quads(&self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    fn end(&self) -> u32 {
        self.start + self.room
    }
}

#[derive(Default)]
pub(super) struct Runs {
    runs: SlotVec<Run>,
    order: BTreeMap<OrderKey, Slot>,
    /// The sum of the reserves.
    reserved: u32,
    waiting: Vec<Slot>,
    staged: Vec<Quad>,
    /// The runs that sample a texture outside the atlases, and so decide the batches.
    textured: FxHashSet<Slot>,
    /// The runs that start with a blurred box or end with a ring, which are the only places for them.
    costly: FxHashSet<Slot>,
    window: VecDeque<Slot>,
    moving: Vec<Quad>,
    is_changed: bool,
}

/// The room that is given for each quad, where there is plenty.
const SLACK: f64 = 1.125;

impl Runs {
    /// Replaces an element's quads. `key` is asked for its place in paint order if it has none.
    #[inline]
    pub fn write(&mut self, slot: Slot, quads: &[Quad], list: &mut Tracked<Quad>, key: impl FnOnce() -> OrderKey) {
        self.is_changed = true;
        set_member(&mut self.textured, slot, quads.iter().any(|quad| quad.texture().is_some()));
        set_member(
            &mut self.costly,
            slot,
            [quads.first(), quads.last()].into_iter().flatten().any(Quad::is_costly_box),
        );

        let (run, len) = (self.runs.reach(slot), quads.len() as u32);
        if len <= run.room && len >= run.room / 4 && len > 0 {
            let written = list.write(run.start as usize..(run.start + len.max(run.len)) as usize);
            let (new, rest) = written.split_at_mut(quads.len());
            new.copy_from_slice(quads);
            rest.fill(Quad::EMPTY);
            self.reserved += len.saturating_sub(run.reserve);
            run.len = len;
            run.reserve = run.reserve.max(len);
        } else {
            let reserve = if run.len > 0 { len + len / 4 + 1 } else { len };
            self.unlink(slot, list);
            if len > 0 {
                self.link(slot, Run { key: key(), start: 0, len, room: 0, reserve }, quads, list);
            }
        }
    }

    fn link(&mut self, slot: Slot, mut run: Run, quads: &[Quad], list: &mut Tracked<Quad>) {
        self.reserved += run.reserve;
        // Loading a scene and spawning mostly add to the end.
        if self.order.last_key_value().is_none_or(|(last, _)| *last < run.key) && self.waiting.is_empty() {
            run.start = list.len() as u32;
            run.room = run.reserve + (run.start + run.reserve) / 8 - run.start / 8;
            list.resize(run.end() as usize, Quad::EMPTY);
            list.write(run.quads()).copy_from_slice(quads);
        } else {
            run.start = self.staged.len() as u32;
            self.staged.extend_from_slice(quads);
            self.waiting.push(slot);
        }
        self.order.insert(run.key.clone(), slot);
        self.runs[slot] = run;
    }

    fn unlink(&mut self, slot: Slot, list: &mut Tracked<Quad>) {
        let run = self.runs.take(slot);
        if run.room > 0 {
            list.write(run.quads()).fill(Quad::EMPTY);
        }
        if !run.key.is_empty() {
            self.order.remove(&run.key);
            self.reserved -= run.reserve;
            self.is_changed = true;
        }
    }

    /// Takes an element's quads out, and forgets its place.
    pub fn remove(&mut self, slot: Slot, list: &mut Tracked<Quad>) {
        self.unlink(slot, list);
        self.textured.remove(&slot);
        self.costly.remove(&slot);
    }

    /// The quads of the element at `key` in paint order, and of those that follow it.
    pub fn with_followers(&self, key: &OrderKey) -> Option<Range<u32>> {
        // A follower's key is its container's, then a 0.
        self.starting_with(key, 1)
    }

    /// The quads of the elements whose keys start with `key`, and go on with less than `next` if at all.
    pub fn starting_with(&self, key: &OrderKey, next: u32) -> Option<Range<u32>> {
        let past = key.iter().copied().chain([next]).collect();
        let mut runs = self.order.range::<OrderKey, _>(key..&past).map(|(_, slot)| &self.runs[*slot]);
        let first = runs.next()?;
        Some(first.start..runs.next_back().unwrap_or(first).end())
    }

    pub fn quads<'a>(&'a self, slot: Slot, list: &'a [Quad]) -> &'a [Quad] {
        self.runs
            .get(slot)
            .map_or(&[], |run| if run.room == 0 { &self.staged[run.quads()] } else { &list[run.quads()] })
    }

    pub fn first_quad(&self, slot: Slot) -> u32 {
        self.runs[slot].start
    }

    /// Finds room for the runs that wait, and brings the batches up to date.
    pub fn finish(&mut self, list: &mut DrawList, shaded: &FxHashMap<Slot, u32>) {
        if !std::mem::take(&mut self.is_changed) {
            return;
        }
        while let Some(slot) = self.waiting.pop() {
            if self.runs[slot].room == 0 && self.runs[slot].len > 0 {
                self.make_room(slot, &mut list.quads);
            }
        }
        self.staged.clear();
        let end = self.order.last_key_value().map_or(0, |(_, &last)| self.runs[last].end());
        list.quads.resize(end as usize, Quad::EMPTY);
        // The GPU runs its vertex shader on holes too.
        if end > self.reserved + self.reserved / 2 + 32 {
            self.window.clear();
            self.window.extend(self.order.values());
            self.spread(0, None, SLACK, &mut list.quads);
        }
        self.batch(list, shaded);
    }

    /// Widens a window around `slot` until it has room, asking for more slack the wider it gets, so that a wide one is
    /// seldom needed again.
    fn make_room(&mut self, slot: Slot, list: &mut Tracked<Quad>) {
        let (runs, window) = (&self.runs, &mut self.window);
        let key = &runs[slot].key;
        let mut before = self.order.range::<OrderKey, _>(..key).rev().map(|(_, &slot)| slot).peekable();
        let mut after = self.order.range::<OrderKey, _>(key..).map(|(_, &slot)| slot).peekable();
        window.clear();
        let (mut needed, mut level) = (0, 0);
        let (start, end) = loop {
            let (mut left, mut right) = ((0..window.len() / 2 + level.min(1)), (0..window.len() / 2 + level.min(1)));
            while let Some(slot) = before.next_if(|&slot| left.next().is_some() || runs[slot].room == 0) {
                needed += runs[slot].reserve;
                window.push_front(slot);
            }
            while let Some(slot) = after.next_if(|&slot| right.next().is_some() || runs[slot].room == 0) {
                needed += runs[slot].reserve;
                window.push_back(slot);
            }
            let start = before.peek().map_or(0, |&slot| runs[slot].end());
            let end = after.peek().map(|&slot| runs[slot].start);
            if end.is_none_or(|end| f64::from(needed) * (1.0 + 0.005 * level as f64) <= f64::from(end - start)) {
                break (start, end);
            }
            level += 1;
        };
        let even = end.map_or(SLACK, |end| f64::from(end - start) / f64::from(needed));
        self.spread(start, end, even.min(if level == 0 { SLACK } else { 2.0 }), list);
    }

    /// Lays the window's runs out from `start`, each with `slack` times its reserve. `end` is where the next run starts.
    fn spread(&mut self, start: u32, end: Option<u32>, slack: f64, list: &mut Tracked<Quad>) {
        self.moving.clear();
        let mut reserved = 0;
        for &slot in &self.window {
            let run = &mut self.runs[slot];
            let offset = self.moving.len() as u32;
            self.moving.extend_from_slice(if run.room == 0 { &self.staged[run.quads()] } else { &list[run.quads()] });
            if run.room > 0 && end.is_some() {
                list.write(run.quads()).fill(Quad::EMPTY);
            }
            reserved += run.reserve;
            self.moving
                .resize(((f64::from(reserved) * slack) as usize).max((offset + run.reserve) as usize), Quad::EMPTY);
            run.start = start + offset;
            run.room = self.moving.len() as u32 - offset;
        }
        let written = start as usize..start as usize + self.moving.len();
        if end.is_none() {
            list.resize(written.end, Quad::EMPTY);
        }
        list.write(written).copy_from_slice(&self.moving);
    }

    fn batch(&self, list: &mut DrawList, shaded: &FxHashMap<Slot, u32>) {
        let only_shaded = shaded.keys().filter(|slot| !self.textured.contains(slot));
        let mut demanding: Vec<_> = self
            .textured
            .iter()
            .chain(only_shaded)
            .map(|slot| (self.runs[*slot].quads(), shaded.get(slot).copied()))
            .collect();
        demanding.sort_unstable_by_key(|(quads, _)| quads.start);
        list.costly_boxes = self.costly.len();
        list.batches.clear();
        let mut open = Batch { quads: 0..list.quads.len() as u32, texture: None, shader: None };
        for (index, shader) in demanding.into_iter().flat_map(|(quads, shader)| quads.map(move |index| (index, shader)))
        {
            let texture = list.quads[index].texture();
            if open.texture.zip(texture).is_some_and(|(a, b)| a != b)
                || open.shader.zip(shader).is_some_and(|(a, b)| a != b)
            {
                list.batches.push(Batch { quads: open.quads.start..index as u32, ..open });
                open = Batch { quads: index as u32..open.quads.end, texture: None, shader: None };
            }
            open.texture = texture.or(open.texture);
            open.shader = shader.or(open.shader);
        }
        list.batches.extend((!open.quads.is_empty()).then_some(open));
    }
}

#[inline]
fn set_member(set: &mut FxHashSet<Slot>, slot: Slot, is_member: bool) {
    if is_member {
        set.insert(slot);
    } else if !set.is_empty() {
        set.remove(&slot);
    }
}
