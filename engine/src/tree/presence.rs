//! Entrances, exits and glides: what moves and fades an element as a whole, with all that follows it.

use glam::Vec2;
use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::model::{GroupLook, UIGroup, UITransition};
use legion::Entity;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::{NodeFlags, Slot, Tree};

/// An element's opacity, offset and scale as one picture. The offset is in its own px.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct GroupStyle {
    pub opacity: f32,
    pub offset: Vec2,
    pub scale: f32,
}

impl GroupStyle {
    pub const NONE: Self = Self { opacity: 1.0, offset: Vec2::ZERO, scale: 1.0 };

    fn mix(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        let opacity = mix(self.opacity, other.opacity).clamp(0.0, 1.0);
        Self { opacity, offset: self.offset.lerp(other.offset, share), scale: mix(self.scale, other.scale) }
    }
}

/// Why an element is between showing and not.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Entering,
    /// Its own `visible` has been cleared.
    Hiding,
    /// Its screen is hiding.
    HidingWithScreen,
    /// It is to be destroyed.
    Going,
}

struct Presence {
    phase: Phase,
    from: GroupStyle,
    to: GroupStyle,
    /// In seconds. It is below 0 during the delay.
    elapsed: f32,
    /// When it is over. A screen and all that leaves with it end together.
    end: f32,
}

#[derive(Default)]
pub(super) struct Presences {
    /// Whether the scene has been laid out. What is there from the start makes no entrance.
    pub is_live: bool,
    pub reduces_motion: bool,
    running: FxHashMap<Slot, Presence>,
    /// How far each was from its place when it began to glide, and how many seconds ago that was.
    glides: FxHashMap<Slot, (Vec2, f32)>,
    /// Those that have started since the last layout, in order.
    started: Vec<Slot>,
    /// How many children of each entity have begun to enter since time last passed.
    entered: FxHashMap<Slot, u32>,
    /// The names that those which are going had.
    old_names: FxHashMap<Slot, SmolStr>,
    ended: Vec<(Entity, Phase)>,
    /// What was shown or hidden and may have a sound, and whether it shows. The second flag is whether the theme's sound applies.
    switched: Vec<(Entity, bool, bool)>,
}

impl Tree {
    /// Says whether changes are animated and heard. They are not while a scene loads.
    #[inline]
    pub fn set_live(&mut self, is_live: bool) {
        self.presences.is_live = is_live;
    }

    pub fn reduces_motion(&self) -> bool {
        self.presences.reduces_motion
    }

    pub fn set_reduces_motion(&mut self, reduces_motion: bool) {
        self.presences.reduces_motion = reduces_motion;
    }

    #[inline]
    pub fn has_presences(&self) -> bool {
        !self.presences.running.is_empty() || !self.presences.glides.is_empty()
    }

    /// Whether it is still drawn only because its exit is not over.
    #[inline]
    pub fn is_leaving(&self, slot: Slot) -> bool {
        self.links[slot].is(NodeFlags::LEAVING)
    }

    #[inline]
    pub(super) fn is_hiding(&self, slot: Slot) -> bool {
        self.is_leaving(slot)
            && self.presences.running.get(&slot).is_some_and(|presence| presence.phase == Phase::Hiding)
    }

    /// What its `UIGroup`, its entrance or exit, and its glide come to.
    #[inline]
    pub fn group_style(&self, slot: Slot) -> GroupStyle {
        if !self.has(slot, ComponentMask::GROUPING) {
            return GroupStyle::NONE;
        }
        let mut style = self.presence_style(slot);
        style.offset += self.glide_offset(slot);
        if let Some(group) = self.get::<UIGroup>(slot) {
            style.opacity *= group.opacity;
            style.offset += Vec2::from(group.offset);
            style.scale *= group.scale;
        }
        style
    }

    fn eased_share(&self, slot: Slot, elapsed: f32) -> f32 {
        self.get::<UITransition>(slot).map_or(1.0, |it| it.ease.at(elapsed / it.duration.max(f32::MIN_POSITIVE)))
    }

    fn presence_style(&self, slot: Slot) -> GroupStyle {
        let presence = self.presences.running.get(&slot);
        presence.map_or(GroupStyle::NONE, |it| it.from.mix(it.to, self.eased_share(slot, it.elapsed)))
    }

    fn glide_offset(&self, slot: Slot) -> Vec2 {
        self.presences
            .glides
            .get(&slot)
            .map_or(Vec2::ZERO, |(from, elapsed)| *from * (1.0 - self.eased_share(slot, *elapsed)))
    }

    /// For an element that layout has moved `by` so many of its own px. It is drawn where it was, and glides from there.
    pub fn start_glide(&mut self, slot: Slot, by: Vec2) {
        self.presences.glides.insert(slot, (self.glide_offset(slot) - by, 0.0));
        self.layout_dirty.mark(slot, Change::POSITION);
    }

    fn style_of_look(&self, look: &GroupLook) -> GroupStyle {
        match self.presences.reduces_motion {
            true => GroupStyle { opacity: look.opacity, ..GroupStyle::NONE },
            false => GroupStyle { opacity: look.opacity, offset: look.offset.into(), scale: look.scale },
        }
    }

    /// The elements on a screen that come and go with it, in scene order. Rows come and go with their items.
    fn members(&self, screen: Slot) -> Vec<Slot> {
        let is_member = |slot: &Slot| {
            let links = &self.links[*slot];
            *slot != screen && links.screen == Some(screen) && !links.is(NodeFlags::REPEATED | NodeFlags::GENERATED)
        };
        let mut members = Vec::new();
        if self.links[screen].is_screen {
            members.extend(self.with::<UITransition>().map(|(slot, _)| slot).filter(is_member));
            members.sort_unstable_by(|one, other| self.links.compare(*one, *other));
        }
        members
    }

    /// For an element or a screen whose `visible` has changed.
    pub(super) fn note_switched(&mut self, slot: Slot, is_shown: bool, is_modal: bool) {
        if is_modal || self.has(slot, ComponentMask::SOUND) {
            self.note_for_sound(slot, is_shown, is_modal);
        }
        if self.presences.running.get(&slot).is_some_and(|presence| presence.phase == Phase::Going) {
            return;
        }
        if is_shown {
            self.enter(slot);
        } else {
            self.leave(slot, Phase::Hiding);
        }
    }

    pub(super) fn note_for_sound(&mut self, slot: Slot, is_shown: bool, uses_theme: bool) {
        if let Some(entity) = self.entities[slot].filter(|_| self.presences.is_live) {
            self.presences.switched.push((entity, is_shown, uses_theme));
        }
    }

    #[inline]
    pub fn has_switched(&self) -> bool {
        !self.presences.switched.is_empty()
    }

    pub fn take_switched(&mut self) -> Vec<(Entity, bool, bool)> {
        std::mem::take(&mut self.presences.switched)
    }

    /// Starts the entrance of an element or a screen that has been added or shown, or turns its exit around.
    #[inline]
    pub fn enter(&mut self, slot: Slot) {
        if self.presences.is_live && (self.has_any(ComponentMask::TRANSITION) || self.has_presences()) {
            for slot in self.members(slot).into_iter().chain([slot]) {
                self.enter_alone(slot);
            }
        }
    }

    fn enter_alone(&mut self, slot: Slot) {
        let settings = self.get::<UITransition>(slot).cloned().unwrap_or_default();
        let (from, delay) = match (self.presences.running.get(&slot).map(|presence| presence.phase), &settings.enter) {
            (Some(Phase::Going | Phase::Entering), _) | (None, None) => return,
            (Some(_), _) => (self.presence_style(slot), 0.0),
            (None, Some(look)) => {
                let earlier = self.presences.entered.entry(self.links[slot].parent).or_default();
                let delay = settings.delay + settings.stagger * *earlier as f32;
                *earlier += 1;
                (self.style_of_look(look), delay)
            }
        };
        self.begin(
            slot,
            Presence { phase: Phase::Entering, from, to: GroupStyle::NONE, elapsed: -delay, end: settings.duration },
        );
    }

    /// Starts the exit of an element or a screen. Returns whether it has one, and so stays for now.
    #[inline]
    fn leave(&mut self, slot: Slot, phase: Phase) -> bool {
        self.presences.is_live && self.has_any(ComponentMask::TRANSITION) && self.start_exit(slot, phase)
    }

    /// Starts the exit of an entity that is to be destroyed. Returns whether it has one. If so, it is no longer among its parent's
    /// children, and no name finds it or anything in it.
    pub fn leave_for_good(&mut self, slot: Slot) -> bool {
        if self.links[slot].is(NodeFlags::GOING) {
            return true;
        }
        if !self.leave(slot, Phase::Going) {
            return false;
        }
        self.unsort_child(slot);
        self.links[slot].flags |= NodeFlags::GOING;
        self.presences.old_names.insert(slot, self.names[slot].clone());
        for inner in self.links.subtree(slot).collect::<Vec<_>>() {
            self.set_name(inner, &SmolStr::default());
        }
        true
    }

    /// Its name, or the one that it had before it was [destroyed](Self::leave_for_good).
    pub fn last_name(&self, slot: Slot) -> &SmolStr {
        self.presences.old_names.get(&slot).unwrap_or(&self.names[slot])
    }

    fn start_exit(&mut self, slot: Slot, phase: Phase) -> bool {
        if let Some(presence) =
            self.presences.running.get_mut(&slot).filter(|presence| presence.phase != Phase::Entering)
        {
            presence.phase = if presence.phase == Phase::Going { Phase::Going } else { phase };
            return true;
        }
        let exit = |slot: Slot| {
            let settings = self.get::<UITransition>(slot).filter(|_| !self.is_leaving(slot))?;
            Some((slot, self.style_of_look(settings.exit.as_ref()?), settings.duration))
        };
        let mut exits: Vec<_> = self.members(slot).into_iter().chain([slot]).filter_map(exit).collect();
        let end = exits.iter().map(|(.., duration)| *duration).fold(0.0, f32::max);
        if end == 0.0 {
            return false;
        }
        if exits.iter().all(|(own, ..)| *own != slot) {
            exits.push((slot, GroupStyle::NONE, end));
        }
        for (own, to, _) in exits {
            let phase = if own == slot { phase } else { Phase::HidingWithScreen };
            self.begin(own, Presence { phase, from: self.presence_style(own), to, elapsed: 0.0, end });
        }
        true
    }

    fn begin(&mut self, slot: Slot, presence: Presence) {
        let is_leaving = presence.phase != Phase::Entering;
        self.presences.running.insert(slot, presence);
        self.presences.started.push(slot);
        self.set_leaving(slot, is_leaving);
        self.layout_dirty.mark(slot, Change::POSITION | Change::PAINT);
    }

    fn set_leaving(&mut self, slot: Slot, is_leaving: bool) {
        if self.is_leaving(slot) != is_leaving {
            self.links[slot].flags.set(NodeFlags::LEAVING, is_leaving);
            self.screens_dirty |= self.links[slot].is_screen;
            self.input_scope_revision += 1;
            self.refresh_subtree(slot);
        }
    }

    /// Ends at once the exits that have just started on what nobody `was_watching`, and what there is too much of to animate.
    #[inline]
    pub fn skip_unseen_presences(
        &mut self,
        was_watching: impl Fn(&Self, Slot) -> bool,
        was_in_sight: impl Fn(Slot) -> bool,
    ) {
        /// More rows than a view has room for. Emptying a list of thousands must not animate them all.
        const MAX_AT_ONCE: usize = 256;
        if self.presences.started.is_empty() {
            return;
        }
        for (index, slot) in std::mem::take(&mut self.presences.started).into_iter().enumerate() {
            let is_unseen = self.is_leaving(slot) && !was_watching(self, slot);
            if is_unseen || (index >= MAX_AT_ONCE && !was_in_sight(slot)) {
                self.end_presence(slot);
            }
        }
    }

    pub fn advance_presences(&mut self, seconds: f32) {
        if seconds > 0.0 {
            self.presences.entered.clear();
        }
        let mut slots: Vec<_> = self.presences.running.keys().chain(self.presences.glides.keys()).copied().collect();
        slots.sort_unstable();
        slots.dedup();
        for slot in slots {
            let duration = self.get::<UITransition>(slot).map_or(0.0, |settings| settings.duration);
            let step = |elapsed: &mut f32, end: f32| {
                *elapsed += seconds;
                *elapsed >= end
            };
            if self.presences.glides.get_mut(&slot).is_some_and(|(_, elapsed)| step(elapsed, duration)) {
                self.presences.glides.remove(&slot);
            }
            let presence = self.presences.running.get_mut(&slot);
            self.layout_dirty
                .mark(slot, if presence.is_some() { Change::POSITION | Change::PAINT } else { Change::POSITION });
            if presence.is_some_and(|presence| step(&mut presence.elapsed, presence.end)) {
                self.end_presence(slot);
            }
        }
    }

    fn end_presence(&mut self, slot: Slot) {
        let Some(Presence { phase, .. }) = self.presences.running.remove(&slot) else { return };
        self.presences.ended.extend(self.entities[slot].map(|entity| (entity, phase)));
        if phase != Phase::Going {
            self.set_leaving(slot, false);
            self.reapply_overrides(slot);
            self.layout_dirty.mark(slot, Change::POSITION | Change::PAINT);
        }
    }

    /// The entrances and exits that are over. Those that were [going](Phase::Going) must be destroyed.
    #[inline]
    pub fn take_ended_presences(&mut self) -> Vec<(Entity, Phase)> {
        std::mem::take(&mut self.presences.ended)
    }

    #[inline]
    pub(super) fn forget_presence(&mut self, slot: Slot) {
        if self.has_presences() {
            self.presences.running.remove(&slot);
            self.presences.glides.remove(&slot);
        }
        if self.links[slot].is(NodeFlags::GOING) {
            self.presences.old_names.remove(&slot);
        }
    }
}
