//! Moving a number with no clip.

use std::time::Duration;

use hudlight_core::component::ComponentType;
use hudlight_core::event::TweenId;
use hudlight_core::model::{Ease, SizeUnit, UINode};
use hudlight_core::{Prop, UiError, split_path};
use rustc_hash::FxHashMap;
use serde_json::Value;
use smallvec::SmallVec;

use crate::layout::Layout;
use crate::problem::Problems;
use crate::style::Styles;
use crate::tree::{Slot, Tree, is_motion};

/// Where one number is to go.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub prop: Prop,
    pub to: f32,
    /// For a size that names one.
    pub unit: Option<SizeUnit>,
}

impl Goal {
    /// The goal of each number of the field at `path`.
    pub fn of_field(path: &str, value: &Value, tree: &Tree, styles: &Styles) -> Result<SmallVec<[Self; 1]>, UiError> {
        let value = styles.resolve(value).map_err(UiError::Theme)?;
        let as_prop = || path.parse::<Prop>()?.resolve(tree.defined_types());
        if let Some(to) = value.as_f64() {
            return Ok([Self { prop: as_prop()?, to: to as f32, unit: None }].into());
        }
        let (name, key) = split_path(path);
        let kind = tree.type_named(name).ok_or_else(|| ComponentType::unknown(name))?;
        let (index, goal) = (kind.field_index(key)?, kind.defaults().with_field(key, &value)?);
        let props = Prop::all_of(kind).filter(|prop| prop.field() == Some((kind, index)));
        let goals =
            props.filter_map(|prop| Some(Self { prop, to: prop.read(&*goal)?, unit: goal.specified().unit(index) }));
        Some(goals.collect::<SmallVec<_>>())
            .filter(|goals| !goals.is_empty())
            .ok_or_else(|| UiError::Field(format!("{path} has no numbers to animate")))
    }

    /// 0 for a width and 1 for a height.
    pub fn axis(&self) -> Option<usize> {
        [Prop::W, Prop::H].iter().position(|size| *size == self.prop)
    }
}

/// One step of one number of one element.
pub(crate) struct Track {
    pub id: TweenId,
    pub goal: Goal,
    /// `None` until it starts.
    pub from: Option<f32>,
    pub start: Duration,
    pub duration: Duration,
    pub ease: Ease,
}

/// A bare `w` or `h` of 1 or less is a fraction, so this is the least that is in px.
const MIN_PX: f32 = 1.0 + f32::EPSILON;

impl Track {
    fn end(&self) -> Duration {
        self.start.saturating_add(self.duration)
    }

    /// `None` until it starts.
    fn at(&self, time: Duration) -> Option<f32> {
        let (from, Goal { to, unit, .. }) = (self.from?, self.goal);
        if time >= self.end() {
            return Some(to);
        }
        let value = from + (to - from) * self.ease.at(time.saturating_sub(self.start).div_duration_f32(self.duration));
        // A size must not stray into another unit on its way.
        Some(match self.goal.axis() {
            None => value,
            Some(_) if unit.is_some() => value.max(0.0),
            Some(_) if from.max(to) > 1.0 => value.max(MIN_PX),
            Some(_) => value.clamp(f32::EPSILON, 1.0),
        })
    }
}

#[derive(Default)]
pub(crate) struct Tweens {
    /// Each element's, in the order that they start.
    tracks: FxHashMap<Slot, SmallVec<[Track; 1]>>,
    /// When each tween ends whose last steps move nothing.
    pauses: Vec<(TweenId, Duration)>,
    progress: Progress,
    last_id: u64,
}

/// Which tweens have ended.
#[derive(Default)]
struct Progress {
    /// For each that is to tell of its end: how many tracks it has left, and whether all the others ran to their ends.
    left: FxHashMap<TweenId, (usize, bool)>,
    ended: Vec<(TweenId, bool)>,
}

impl Progress {
    fn end_track(&mut self, id: TweenId, is_finished: bool) {
        let Some((left, is_whole)) = self.left.get_mut(&id) else { return };
        *left -= 1;
        *is_whole &= is_finished;
        if *left == 0 {
            self.ended.push((id, *is_whole));
            self.left.remove(&id);
        }
    }
}

/// What running tweens may touch.
pub(crate) struct TweenPass<'a> {
    pub tree: &'a mut Tree,
    pub layout: &'a Layout,
    pub problems: &'a mut Problems,
    pub clock: Duration,
}

impl Tweens {
    #[inline]
    pub fn has_work(&self) -> bool {
        !self.tracks.is_empty() || !self.pauses.is_empty() || !self.progress.ended.is_empty()
    }

    /// When a number next changes.
    pub fn next_change(&self, clock: Duration) -> Option<Duration> {
        let starts = self.tracks.values().filter_map(|tracks| Some(tracks.first()?.start.max(clock)));
        let ends = self.pauses.iter().map(|(_, end)| clock.max(*end));
        starts.chain(ends).chain((!self.progress.ended.is_empty()).then_some(clock)).min()
    }

    pub fn heap_size(&self) -> usize {
        self.tracks.values().map(|tracks| tracks.len() * size_of::<Track>()).sum()
    }

    pub fn new_id(&mut self) -> TweenId {
        self.last_id += 1;
        TweenId(self.last_id)
    }

    /// Has the end of a tween told, once so many tracks of it have ended. One with none ends unfinished in the next frame.
    pub fn expect(&mut self, id: TweenId, tracks: usize) {
        if tracks == 0 {
            self.progress.ended.push((id, false));
        } else {
            self.progress.left.insert(id, (tracks, true));
        }
    }

    /// Adds what counts as one more track of a tween, which moves nothing and ends at `end`.
    pub fn add_pause(&mut self, id: TweenId, end: Duration) {
        self.pauses.push((id, end));
    }

    pub fn is_running(&self, id: TweenId) -> bool {
        self.progress.left.contains_key(&id)
    }

    /// Whether the game has yet to hear of its end.
    pub fn is_pending(&self, id: TweenId) -> bool {
        self.is_running(id) || self.progress.ended.iter().any(|(own, _)| *own == id)
    }

    /// The tweens that have ended, and whether each ran to its end.
    pub fn take_ended(&mut self) -> Vec<(TweenId, bool)> {
        std::mem::take(&mut self.progress.ended)
    }

    /// Returns whether it had any.
    #[inline]
    pub fn forget(&mut self, slot: Slot) -> bool {
        let Some(tracks) = (!self.tracks.is_empty()).then(|| self.tracks.remove(&slot)).flatten() else { return false };
        tracks.iter().for_each(|track| self.progress.end_track(track.id, false));
        true
    }

    pub fn cancel(&mut self, id: TweenId) {
        self.pauses.extract_if(.., |(own, _)| *own == id).for_each(|_| self.progress.end_track(id, false));
        self.tracks.retain(|_, tracks| {
            tracks.drain_where(|track| track.id == id, &mut self.progress, false);
            !tracks.is_empty()
        });
    }

    /// Adds a track, in place of those that other tweens have for its number. If it is due, it starts where the number is now.
    pub fn add(&mut self, slot: Slot, mut track: Track, pass: &mut TweenPass) {
        let tracks = self.tracks.entry(slot).or_default();
        tracks.drain_where(|old| old.goal.prop == track.goal.prop && old.id != track.id, &mut self.progress, false);
        if track.start <= pass.clock && tracks.iter().all(|old| old.goal.prop != track.goal.prop) {
            pass.start(slot, &mut track);
        }
        tracks.insert(tracks.partition_point(|old| old.start <= track.start), track);
    }

    /// Writes each track's value at the clock, and drops those that are over.
    pub fn run(&mut self, pass: &mut TweenPass) {
        profiling::scope!("tweens");
        let clock = pass.clock;
        self.pauses.extract_if(.., |(_, end)| *end <= clock).for_each(|(id, _)| self.progress.end_track(id, true));
        self.tracks.retain(|&slot, tracks| {
            // A step starts from where the steps before it left off, however long the frame was.
            while let Some(next) = tracks.iter().position(|track| track.from.is_none() && track.start <= clock) {
                pass.write(slot, &tracks[..next], tracks[next].start);
                pass.start(slot, &mut tracks[next]);
            }
            pass.write(slot, tracks, clock);
            tracks.drain_where(|track| track.end() <= clock, &mut self.progress, true);
            !tracks.is_empty()
        });
    }
}

trait Tracks {
    /// Ends the tracks that pass `test`.
    fn drain_where(&mut self, test: impl Fn(&Track) -> bool, progress: &mut Progress, is_finished: bool);
}

impl Tracks for SmallVec<[Track; 1]> {
    fn drain_where(&mut self, test: impl Fn(&Track) -> bool, progress: &mut Progress, is_finished: bool) {
        self.retain(|track| {
            let is_ended = test(track);
            if is_ended {
                progress.end_track(track.id, is_finished);
            }
            !is_ended
        });
    }
}

impl TweenPass<'_> {
    #[inline]
    fn write(&mut self, slot: Slot, tracks: &[Track], time: Duration) {
        let values = tracks.iter().filter_map(|track| Some((&track.goal.prop, track.at(time)?)));
        self.tree.write_props(slot, values, self.problems);
    }

    fn start(&mut self, slot: Slot, track: &mut Track) {
        let mut from = self.tree.read_prop(slot, track.goal.prop).unwrap_or(track.goal.to);
        if let Some(axis) = track.goal.axis() {
            from = self.convert_size(slot, axis, from, &mut track.goal);
        }
        // It still takes its time, so that what waits for it keeps its pace.
        let is_reduced =
            self.tree.reduces_motion() && track.goal.prop.field().is_some_and(|(kind, index)| is_motion(kind, index));
        track.from = Some(if is_reduced { track.goal.to } else { from });
    }

    /// Puts an element's size into the unit that `goal` is in, and returns it. A bare number takes the unit that the element names,
    /// unless it can only be px.
    fn convert_size(&mut self, slot: Slot, axis: usize, from: f32, goal: &mut Goal) -> f32 {
        let named = self.tree.base_node(slot).and_then(|node| node.size_units()[axis]);
        let bare = |size: f32| (size > 0.0).then_some(if size > 1.0 { SizeUnit::Px } else { SizeUnit::Percent });
        goal.unit = goal.unit.or(named.map(|named| if goal.to > 1.0 { SizeUnit::Px } else { named }));
        let Some(unit) = goal.unit.or(bare(goal.to)) else { return from };
        let (tree, boxes) = (&*self.tree, self.layout.boxes());
        let laid_out =
            boxes.get(slot).filter(|_| self.layout.is_shown(tree, slot) && named.or(bare(from)) != Some(unit));
        let from = laid_out.map_or(from, |placed| match unit {
            SizeUnit::Px => placed.size[axis] / self.layout.density(tree, slot) as f32,
            SizeUnit::Percent => {
                (placed.size[axis] / boxes[tree.links()[slot].container().unwrap_or(Slot::ROOT)].size[axis]).min(1.0)
            }
        });
        if goal.unit.is_some() && named != goal.unit {
            let set = [UINode::w_in, UINode::h_in][axis];
            self.tree.without_transitions(|tree| {
                tree.edit_node(slot, self.problems, |node| *node = set(node.clone(), from, unit))
            });
        }
        from
    }
}
