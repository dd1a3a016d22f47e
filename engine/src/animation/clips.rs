//! Plays clips.
//!
//! A playhead is worked out from the clock, and never summed frame by frame. So it does not drift, and an animator on a
//! hidden screen can be skipped and still be in the right place when the screen shows.

use std::sync::Arc;
use std::time::Duration;

use hudlight_core::Prop;
use hudlight_core::component::ComponentMask;
use hudlight_core::model::{Track, UIAnimator, UIClip};
use hudlight_core::spelling::did_you_mean;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::layout::Layout;
use crate::problem::Problems;
use crate::tree::{Slot, Tree, Unwritten};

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
    let below = tree.links().subtree(root).skip(1).take(if by_target.is_empty() { 0 } else { usize::MAX });
    let tracks_of = |slot: Slot| by_target.get(tree.name(slot)).into_iter().flatten().map(move |index| (slot, *index));
    let own = tracks().filter(|(_, track)| track.target.is_empty()).map(|(index, _)| (root, index));
    own.chain(below.flat_map(tracks_of))
        .filter(|&(slot, track)| tree.links()[slot].is_node || !clip.tracks[track].prop.is_of_node())
        .collect()
}

/// Whether driving `prop` changes where an element's box is.
fn moves_box(prop: &Prop) -> bool {
    let placing = ComponentMask::RECT_TRANSFORM | ComponentMask::LAYOUT_ITEM | ComponentMask::CONTAINER;
    match prop.component_type().map(|kind| kind.mask) {
        Some(ComponentMask::NODE) => {
            matches!(prop.key_and_suffix().0, "x" | "y" | "w" | "h" | "rotation" | "scaleX" | "scaleY" | "fontSize")
        }
        other => other.is_some_and(|mask| placing.contains(mask)),
    }
}

#[derive(Default)]
pub(crate) struct Animations {
    clips: FxHashMap<SmolStr, Arc<UIClip>>,
    /// One for each animator that is playing a known clip.
    playbacks: FxHashMap<Slot, Playback>,
    /// The animators that drive something on a showing screen, outer ones first so that inner ones win.
    active: Vec<Slot>,
    /// The animators that start again whenever their element shows.
    entrances: Vec<Slot>,
    screen_switches: u64,
    visibility_revision: u64,
    pub is_moving: bool,
}

impl Animations {
    pub fn forget(&mut self, slot: Slot) {
        self.playbacks.remove(&slot);
    }

    pub fn add_clip(&mut self, clip: &UIClip, tree: &Tree) {
        let mut clip = clip.clone();
        for track in &mut clip.tracks {
            track.prop = track.prop.resolve(tree.defined_types()).unwrap_or(track.prop);
            track.keys.sort_by(|a, b| a.t.total_cmp(&b.t));
        }
        self.clips.insert(clip.name.clone(), Arc::new(clip));
    }

    /// The component, with the playhead it would have if its screen had been showing.
    pub fn animator(&self, tree: &Tree, slot: Slot, clock: Duration) -> Option<UIAnimator> {
        let animator = tree.animator(slot)?;
        let playback = self.playbacks.get(&slot).filter(|playback| playback.animator == *animator);
        Some(animator.clone().time(playback.map_or(animator.time, |playback| playback.playhead(clock))))
    }

    /// The elements whose boxes the clips would move, if each animator played.
    pub fn moved_by_clips(&self, tree: &Tree) -> FxHashSet<Slot> {
        let mut moved = FxHashSet::default();
        for (&root, animator) in tree.animators() {
            let Some(clip) = self.clips.get(&animator.clip) else { continue };
            for (slot, track) in bind(tree, root, clip) {
                let Track { prop, keys, .. } = &clip.tracks[track];
                if moves_box(prop) && keys.iter().any(|key| Some(key.v) != tree.read_prop(slot, *prop)) {
                    moved.insert(slot);
                }
            }
        }
        moved
    }

    /// Finds the numbers that clips drive in components which have just been defined.
    pub fn resolve_props(&mut self, tree: &Tree) {
        for clip in self.clips.values_mut() {
            for track in &mut Arc::make_mut(clip).tracks {
                track.prop = track.prop.resolve(tree.defined_types()).unwrap_or(track.prop);
            }
        }
    }

    pub fn clip(&self, name: &str) -> Result<&Arc<UIClip>, String> {
        self.clips.get(name).ok_or_else(|| {
            format!("no clip is named {name:?}{}", did_you_mean(name, self.clips.keys().map(SmolStr::as_str)))
        })
    }
}

/// Ends any animation, and leaves the clock room to go on.
const LONGEST_STEP: Duration = Duration::from_secs(1 << 30);

/// What playing clips may touch.
pub(crate) struct ClipPass<'a> {
    pub animations: &'a mut Animations,
    pub tree: &'a mut Tree,
    pub layout: &'a mut Layout,
    pub problems: &'a mut Problems,
    pub clock: &'a mut Duration,
}

impl ClipPass<'_> {
    pub fn set_animator(&mut self, slot: Slot, animator: UIAnimator) {
        self.animations.forget(slot);
        self.tree.set_animator(slot, Some(&animator), self.problems);
        self.tree.invalidate_animator(slot);
        self.tree.mark_unwritten(slot, Unwritten::ANIMATOR);
    }

    /// Starts playbacks for animators that are new or edited, from the clock as it is now.
    fn rebind_animators(&mut self) -> bool {
        if !self.tree.has_dirty_animators() {
            return false;
        }
        for slot in self.tree.take_dirty_animators() {
            let old = self.animations.playbacks.remove(&slot);
            let Some(animator) =
                self.tree.animator(slot).filter(|animator| animator.playing && !animator.clip.is_empty())
            else {
                continue;
            };
            match self.animations.clip(&animator.clip) {
                Ok(clip) => {
                    for fault in
                        clip.tracks.iter().filter_map(|track| track.prop.resolve(self.tree.defined_types()).err())
                    {
                        self.problems.error(Some(self.tree.name(slot)), format!("the clip {:?}: {fault}", clip.name));
                    }
                    let was_showing = old.as_ref().map_or_else(|| self.is_displayed(slot), |old| old.was_showing);
                    let anchor = old
                        .filter(|old| old.animator == *animator)
                        .map_or((*self.clock, animator.time), |old| old.anchor);
                    let playback = Playback {
                        clip: Arc::clone(clip),
                        animator: animator.clone(),
                        anchor,
                        was_showing,
                        bindings: bind(self.tree, slot, clip),
                    };
                    self.animations.playbacks.insert(slot, playback);
                }
                Err(message) => self.problems.warn(Some(self.tree.name(slot)), message),
            }
        }
        true
    }

    /// Whether its screen shows, and neither it nor an element that it follows is hidden.
    fn is_displayed(&self, slot: Slot) -> bool {
        let is_visible = |outer| self.tree.node(outer).is_none_or(|node| node.visible);
        self.layout.screens().state(self.tree.links()[slot].screen).showing
            && self.tree.links().outward(slot).all(is_visible)
    }

    /// Rewinds the animators with `restartOnShow` whose elements have come to show. Returns whether there were any.
    fn restart_entrances(&mut self, are_rebound: bool) -> bool {
        let Animations { playbacks, entrances, screen_switches, visibility_revision, .. } = &mut *self.animations;
        if are_rebound {
            entrances.clear();
            entrances.extend(playbacks.iter().filter(|(_, it)| it.animator.restart_on_show).map(|(slot, _)| *slot));
        }
        let revision = std::mem::replace(visibility_revision, self.tree.visibility_revision());
        if !are_rebound
            && revision == self.tree.visibility_revision()
            && *screen_switches == self.layout.screens().switches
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
                playback.anchor = (*self.clock, start);
                has_restarted = true;
            }
            playback.was_showing = is_showing;
        }
        has_restarted
    }

    /// Runs the clock on by `elapsed`, and writes the animators' values. With `None`, only if the set of them changed.
    #[inline]
    pub fn run(&mut self, elapsed: Option<Duration>) {
        self.layout.resolve_screens(self.tree);
        let rebound = self.rebind_animators();
        let (restarted, screens) = (self.restart_entrances(rebound), self.layout.screens());
        let Animations { playbacks, active, screen_switches, .. } = &mut *self.animations;
        let switched = std::mem::replace(screen_switches, screens.switches) != screens.switches;
        if rebound || switched {
            let shows = |&(slot, _): &(Slot, usize)| screens.state(self.tree.links()[slot].screen).showing;
            active.clear();
            active.extend(
                playbacks.iter().filter(|(_, playback)| playback.bindings.iter().any(shows)).map(|(slot, _)| *slot),
            );
            active.sort_unstable_by_key(|&slot| (self.tree.links()[slot].depth, slot));
        } else if elapsed.is_none() && !restarted {
            return;
        }
        profiling::scope!("clips");
        *self.clock = self.clock.saturating_add(elapsed.unwrap_or_default().min(LONGEST_STEP));

        let mut animations = std::mem::take(self.animations);
        animations.is_moving = false;
        for slot in &animations.active {
            if let Some(playback) = animations.playbacks.get_mut(slot) {
                self.write_tracks(*slot, playback);
                animations.is_moving |= playback.is_moving();
            }
        }
        *self.animations = animations;
    }

    fn write_tracks(&mut self, slot: Slot, playback: &mut Playback) {
        let time = playback.playhead(*self.clock);
        if std::mem::replace(&mut playback.animator.time, time) != time {
            self.tree.set_animator_time(slot, time);
        }
        for bindings in playback.bindings.chunk_by(|a, b| a.0 == b.0) {
            let tracks = bindings.iter().map(|(_, track)| &playback.clip.tracks[*track]);
            self.tree.write_props(
                bindings[0].0,
                tracks.filter_map(|track| Some((&track.prop, track.sample(time)?))),
                self.problems,
            );
        }
        // A clip that shows its own element must not start itself again by that.
        playback.was_showing = playback.animator.restart_on_show && self.is_displayed(slot);
    }
}
