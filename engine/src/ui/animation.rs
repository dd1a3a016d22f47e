//! Plays clips.
//!
//! A playhead is worked out from the clock, and never summed frame by frame. So it does not drift, and an animator on a
//! hidden screen can be skipped and still be in the right place when the screen shows.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::world::Unwritten;
use super::{Needs, Target, Ui};
use crate::model::did_you_mean;
use crate::tree::{Slot, Tree};
use crate::{Track, UIAnimator, UIClip};

struct Playback {
    clip: Arc<UIClip>,
    /// The component as it was last seen or written, to tell when someone else changes it.
    animator: UIAnimator,
    /// The clock and the playhead when someone last did.
    anchor: (Duration, f32),
    /// Each element that is driven, and a track that drives it, grouped by element.
    bindings: Vec<(Slot, usize)>,
    /// Whether its element was showing when last looked at, if it restarts on showing.
    was_showing: bool,
}

impl Playback {
    fn playhead(&self, clock: Duration) -> f32 {
        let (since, from) = self.anchor;
        self.clip.playhead(f64::from(from) + (clock - since).as_secs_f64() * f64::from(self.animator.speed))
    }

    fn is_moving(&self) -> bool {
        let UIAnimator { speed, time, .. } = self.animator;
        let has_room = self.clip.looping || if speed > 0.0 { time < self.clip.duration } else { time > 0.0 };
        speed != 0.0 && self.clip.duration > 0.0 && has_room
    }
}

fn bind(tree: &Tree, root: Slot, clip: &UIClip) -> Vec<(Slot, usize)> {
    let tracks = || clip.tracks.iter().enumerate();
    let mut by_target = FxHashMap::<_, SmallVec<[usize; 4]>>::default();
    for (index, track) in tracks().filter(|(_, track)| !track.target.is_empty()) {
        by_target.entry(&track.target).or_default().push(index);
    }
    let below = tree.links.subtree(root).skip(1).take(if by_target.is_empty() { 0 } else { usize::MAX });
    let tracks_of =
        |slot: Slot| by_target.get(&tree.names[slot]).into_iter().flatten().map(move |index| (slot, *index));
    let own = tracks().filter(|(_, track)| track.target.is_empty()).map(|(index, _)| (root, index));
    own.chain(below.flat_map(tracks_of))
        .filter(|&(slot, track)| tree.links[slot].is_node || !clip.tracks[track].prop.is_of_node)
        .collect()
}

#[derive(Default)]
pub(super) struct Animations {
    clips: FxHashMap<SmolStr, Arc<UIClip>>,
    /// One for each animator that is playing a known clip.
    playbacks: FxHashMap<Slot, Playback>,
    /// Those that drive something on a showing screen, outer ones first so that inner ones win.
    active: Vec<Slot>,
    /// Those that start again whenever their element shows.
    entrances: Vec<Slot>,
    screen_switches: u64,
    visibility_revision: u64,
    pub is_moving: bool,
}

impl Animations {
    pub fn forget(&mut self, slot: Slot) {
        self.playbacks.remove(&slot);
    }

    pub fn learn(&mut self, clip: &UIClip) {
        let mut clip = clip.clone();
        for track in &mut clip.tracks {
            track.keys.sort_by(|a, b| a.t.total_cmp(&b.t));
        }
        self.clips.insert(clip.name.clone(), Arc::new(clip));
    }

    pub fn clip(&self, name: &str) -> Result<&Arc<UIClip>, String> {
        self.clips.get(name).ok_or_else(|| {
            format!("no clip is named {name:?}{}", did_you_mean(name, self.clips.keys().map(SmolStr::as_str)))
        })
    }
}

/// Ends any animation, and leaves the clock room to go on.
const LONGEST_STEP: Duration = Duration::from_secs(1 << 30);

impl Ui {
    /// Adds a clip, or replaces the one with its name.
    pub fn add_clip(&mut self, clip: UIClip) {
        self.animations.learn(&clip);
        match self.header.ui_clips.iter_mut().find(|listed| listed.name == clip.name) {
            Some(listed) => *listed = clip,
            None => self.header.ui_clips.push(clip),
        }
        self.tree.stale_animators.extend(self.tree.animators.keys());
    }

    /// Plays `clip` on `target` from its start, giving it an animator if it has none. Returns whether there was any.
    pub fn play<'a>(&mut self, target: impl Into<Target<'a>>, clip: impl Into<SmolStr>) -> bool {
        let clip = clip.into();
        self.apply(target.into(), Needs::Entity, |ui, slot| {
            let old = ui.tree.animators.get(&slot).cloned().unwrap_or_default();
            ui.set_animator(slot, UIAnimator { clip: clip.clone(), playing: true, time: 0.0, ..old });
            true
        })
    }

    /// Freezes the animator and the tweens of `target` where they are. Returns whether it has any.
    pub fn stop<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        let target = target.into();
        self.for_each(target, |ui, slot| ui.tweens.forget(slot))
            | self.edit_animator(target, |animator| animator.playing = false)
    }

    /// The animator of `target`, or of the first with that name that has one.
    pub fn animator<'a>(&self, target: impl Into<Target<'a>>) -> Option<UIAnimator> {
        self.animator_now(self.first(target.into(), |slot| self.tree.animators.contains_key(&slot))?)
    }

    /// Changes any fields of the animator of `target`. Returns whether it has one.
    pub fn edit_animator<'a>(&mut self, target: impl Into<Target<'a>>, mut edit: impl FnMut(&mut UIAnimator)) -> bool {
        self.apply(target.into(), Needs::Entity, |ui, slot| {
            let Some(mut animator) = ui.animator_now(slot) else { return false };
            edit(&mut animator);
            ui.set_animator(slot, animator);
            true
        })
    }

    /// The component, with the playhead it would have if its screen had been showing.
    pub(super) fn animator_now(&self, slot: Slot) -> Option<UIAnimator> {
        let animator = self.tree.animators.get(&slot)?;
        let playback = self.animations.playbacks.get(&slot).filter(|playback| playback.animator == *animator);
        Some(animator.clone().time(playback.map_or(animator.time, |playback| playback.playhead(self.clock))))
    }

    fn set_animator(&mut self, slot: Slot, animator: UIAnimator) {
        self.animations.forget(slot);
        self.tree.set_animator(slot, Some(&animator), &mut self.problems);
        self.tree.stale_animators.insert(slot);
        self.watch.unwritten.mark(slot, Unwritten::ANIMATOR);
    }

    /// The elements whose boxes the clips of `animations` would move, if each animator played.
    pub(super) fn moved_by_clips(&self, animations: &Animations) -> FxHashSet<Slot> {
        let mut moved = FxHashSet::default();
        for (&root, animator) in &self.tree.animators {
            let Some(clip) = animations.clips.get(&animator.clip) else { continue };
            for (slot, track) in bind(&self.tree, root, clip) {
                let Track { prop, keys, .. } = &clip.tracks[track];
                if prop.moves_box() && keys.iter().any(|key| Some(key.v) != self.read_prop(slot, *prop)) {
                    moved.insert(slot);
                }
            }
        }
        moved
    }

    /// Starts playbacks for animators that are new or edited, from the clock as it is now.
    fn rebind_animators(&mut self) -> bool {
        if self.tree.stale_animators.is_empty() {
            return false;
        }
        for slot in std::mem::take(&mut self.tree.stale_animators) {
            let old = self.animations.playbacks.remove(&slot);
            let Some(animator) =
                self.tree.animators.get(&slot).filter(|animator| animator.playing && !animator.clip.is_empty())
            else {
                continue;
            };
            match self.animations.clip(&animator.clip) {
                Ok(clip) => {
                    let was_showing = old.as_ref().map_or_else(|| self.is_displayed(slot), |old| old.was_showing);
                    let anchor = old
                        .filter(|old| old.animator == *animator)
                        .map_or((self.clock, animator.time), |old| old.anchor);
                    let playback = Playback {
                        clip: Arc::clone(clip),
                        animator: animator.clone(),
                        anchor,
                        was_showing,
                        bindings: bind(&self.tree, slot, clip),
                    };
                    self.animations.playbacks.insert(slot, playback);
                }
                Err(message) => self.problems.warn(Some(&self.tree.names[slot]), message),
            }
        }
        true
    }

    /// Whether its screen shows, and neither it nor an element that it follows is hidden.
    fn is_displayed(&self, slot: Slot) -> bool {
        let is_visible = |outer| self.tree.nodes[outer].as_ref().is_none_or(|node| node.visible);
        self.layout.screens.state(self.tree.links[slot].screen).showing && self.tree.links.outward(slot).all(is_visible)
    }

    /// Rewinds the animators with `restartOnShow` whose elements have come to show. Returns whether there were any.
    fn restart_entrances(&mut self, are_rebound: bool) -> bool {
        let Animations { playbacks, entrances, screen_switches, visibility_revision, .. } = &mut self.animations;
        if are_rebound {
            entrances.clear();
            entrances.extend(playbacks.iter().filter(|(_, it)| it.animator.restart_on_show).map(|(slot, _)| *slot));
        }
        let revision = std::mem::replace(visibility_revision, self.tree.visibility_revision);
        if !are_rebound && revision == self.tree.visibility_revision && *screen_switches == self.layout.screens.switches
        {
            return false;
        }
        let mut has_restarted = false;
        for index in 0..self.animations.entrances.len() {
            let slot = self.animations.entrances[index];
            let is_showing = self.is_displayed(slot);
            let Some(playback) = self.animations.playbacks.get_mut(&slot) else { continue };
            if is_showing && !playback.was_showing {
                let start = if playback.animator.speed < 0.0 { playback.clip.duration } else { 0.0 };
                playback.anchor = (self.clock, start);
                has_restarted = true;
            }
            playback.was_showing = is_showing;
        }
        has_restarted
    }

    /// Runs the clock on by `elapsed`, and writes the animators' values. With `None`, only if the set of them changed.
    pub(super) fn animate(&mut self, elapsed: Option<Duration>) {
        self.layout.resolve_screens(&mut self.tree);
        let rebound = self.rebind_animators();
        let (restarted, screens) = (self.restart_entrances(rebound), &self.layout.screens);
        let Animations { playbacks, active, screen_switches, .. } = &mut self.animations;
        let switched = std::mem::replace(screen_switches, screens.switches) != screens.switches;
        if rebound || switched {
            let shows = |&(slot, _): &(Slot, usize)| screens.state(self.tree.links[slot].screen).showing;
            active.clear();
            active.extend(
                playbacks.iter().filter(|(_, playback)| playback.bindings.iter().any(shows)).map(|(slot, _)| *slot),
            );
            active.sort_unstable_by_key(|&slot| (self.tree.links[slot].depth, slot));
        } else if elapsed.is_none() && !restarted {
            return;
        }
        self.clock = self.clock.saturating_add(elapsed.unwrap_or_default().min(LONGEST_STEP));

        let mut animations = std::mem::take(&mut self.animations);
        animations.is_moving = false;
        for slot in &animations.active {
            if let Some(playback) = animations.playbacks.get_mut(slot) {
                self.write_tracks(*slot, playback);
                animations.is_moving |= playback.is_moving();
            }
        }
        self.animations = animations;
    }

    fn write_tracks(&mut self, slot: Slot, playback: &mut Playback) {
        let time = playback.playhead(self.clock);
        if std::mem::replace(&mut playback.animator.time, time) != time {
            self.tree.animators.entry(slot).and_modify(|animator| animator.time = time);
            self.watch.unwritten.mark(slot, Unwritten::ANIMATOR);
        }
        for bindings in playback.bindings.chunk_by(|a, b| a.0 == b.0) {
            let tracks = bindings.iter().map(|(_, track)| &playback.clip.tracks[*track]);
            self.write_props(bindings[0].0, tracks.filter_map(|track| Some((&track.prop, track.sample(time)?))));
        }
        // A clip that shows its own element must not start itself again by that.
        playback.was_showing = playback.animator.restart_on_show && self.is_displayed(slot);
    }
}
