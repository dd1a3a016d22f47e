//! Transitions of fields. As in CSS, a field has its new value at once, and is drawn on its way there.

use std::any::Any;
use std::sync::Arc;

use hudlight_core::component::{AnyComponent, Change, Component, ComponentMask, ComponentType};
use hudlight_core::model::{UINode, UITransition};
use hudlight_core::split_path;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Slot, Tree};
use crate::problem::Problems;

type Shared = Arc<dyn AnyComponent>;

struct Field {
    kind: &'static ComponentType,
    index: usize,
    from: [f32; 4],
    /// In seconds. It is below 0 during the delay.
    elapsed: f32,
}

#[derive(Default)]
struct Running {
    fields: SmallVec<[Field; 1]>,
    /// The components other than the node, as they were written. The tree's tables have them as they are drawn.
    targets: SmallVec<[Shared; 1]>,
}

#[derive(Default)]
pub(super) struct Transitions {
    running: FxHashMap<Slot, Running>,
    /// Those that have started since the last layout.
    started: Vec<Slot>,
    /// Whether a clip or a tween is writing. What is animated already starts no transition.
    pub is_suspended: bool,
}

/// Whether animating a field moves or resizes something, and so is left out for a player who wants less motion.
pub(crate) fn is_motion(kind: &ComponentType, index: usize) -> bool {
    kind.fields[index].change.intersects(Change::POSITION | Change::LAYOUT | Change::TEXT)
}

fn can_transition(kind: &ComponentType) -> bool {
    // What the player works must not lag behind the hand, and a widget goes by its own fields.
    let is_control =
        kind.widget.is_some_and(|it| it.mask().intersects(ComponentMask::CONTROL | ComponentMask::SCROLLS));
    let excluded =
        ComponentMask::NOT_ANIMATED | ComponentMask::SCROLL | ComponentMask::STATES | ComponentMask::OF_WORLD;
    !is_control && !kind.mask.intersects(excluded)
}

/// Whether there are values between those of a field in `old` and `new`.
fn can_interpolate(old: &dyn AnyComponent, new: &dyn AnyComponent, index: usize) -> bool {
    let kind = new.component_type();
    if kind.mask == ComponentMask::NODE && UINode::SIZES.contains(&index) {
        // A bare size is auto, a fraction or px by how large it is.
        let unit = |it: &dyn AnyComponent| {
            let size = it.field_at(index).channel(0);
            it.specified().unit(index).map(|unit| unit as u8).or((size > 0.0).then_some(u8::from(size <= 1.0)))
        };
        return unit(old).is_some() && unit(old) == unit(new);
    }
    let is_number = |it: &dyn AnyComponent| {
        !(it.field_at(index) as &dyn Any).is::<bool>() && !it.field_at(index).to_value().is_null()
    };
    let is_order = kind.fields[index].change == Change::ORDER;
    !kind.fields[index].channels.is_empty() && !is_order && is_number(old) && is_number(new)
}

impl Field {
    fn channels(
        &self,
        target: &dyn AnyComponent,
        settings: &UITransition,
    ) -> impl Iterator<Item = (usize, f32)> + use<> {
        let share = settings.ease.at(self.elapsed / settings.duration.max(f32::MIN_POSITIVE));
        let mix = |channel: usize| {
            self.from[channel] + (target.field_at(self.index).channel(channel) - self.from[channel]) * share
        };
        let count = self.kind.fields[self.index].channels.len().min(4);
        (0..count).map(|channel| (channel, mix(channel))).collect::<SmallVec<[_; 4]>>().into_iter()
    }
}

impl Tree {
    #[inline]
    pub fn has_transitions(&self) -> bool {
        !self.transitions.running.is_empty()
    }

    /// Like [`shared`](Self::shared), but as it was written, where it is drawn on its way to that.
    #[inline]
    pub fn written(&self, slot: Slot, kind: &ComponentType) -> Option<&Shared> {
        self.shared(slot, kind).map(|drawn| self.target_of(slot, drawn))
    }

    #[inline]
    pub(super) fn target_of<'a>(&'a self, slot: Slot, drawn: &'a Shared) -> &'a Shared {
        let running = self.has_transitions().then(|| self.transitions.running.get(&slot)).flatten();
        let mut targets = running.into_iter().flat_map(|running| &running.targets);
        targets.find(|target| target.component_type() == drawn.component_type()).unwrap_or(drawn)
    }

    /// For a component that is to go from `old` to `new`: starts, redirects or ends the transition of each field that differs.
    pub(super) fn start_transitions(&mut self, slot: Slot, old: &dyn AnyComponent, new: &dyn AnyComponent) {
        let kind = new.component_type();
        let Some(settings) = self.get::<UITransition>(slot).filter(|_| can_transition(kind)).cloned() else { return };
        let is_listed = |index: usize| {
            let names = |path: &str| path == kind.name || split_path(path) == (kind.name, kind.fields[index].key);
            settings.fields.is_empty() || settings.fields.iter().any(|path| names(path))
        };
        let may_start = self.presences.is_live && !self.transitions.is_suspended && settings.duration > 0.0;
        for index in old.differences(new) {
            let mut from = [0.0; 4];
            for (channel, number) in from.iter_mut().enumerate().take(kind.fields[index].channels.len()) {
                *number = old.field_at(index).channel(channel);
            }
            let running = self.transitions.running.get_mut(&slot);
            for earlier in running.into_iter().flat_map(|it| it.take_field(kind, index)) {
                earlier.channels(old, &settings).for_each(|(channel, number)| from[channel] = number);
            }
            let is_reduced = self.presences.reduces_motion && is_motion(kind, index);
            if may_start && !is_reduced && is_listed(index) && can_interpolate(old, new, index) {
                let field = Field { kind, index, from, elapsed: -settings.delay };
                self.transitions.running.entry(slot).or_default().fields.push(field);
                self.transitions.started.push(slot);
            }
        }
    }

    /// Keeps `target` as what was written, if any field is on its way there. Returns what is drawn.
    pub(super) fn retarget(&mut self, slot: Slot, target: Shared) -> Shared {
        let kind = target.component_type();
        let Some(running) = self.transitions.running.get_mut(&slot) else { return target };
        running.targets.retain(|old| old.component_type() != kind);
        if running.fields.iter().all(|field| field.kind != kind) {
            return target;
        }
        let mut drawn = target.to_shared();
        running.targets.push(target);
        self.apply_transitions(slot, <dyn AnyComponent>::make_mut(&mut drawn));
        drawn
    }

    /// Turns a component as it was written into the one that is drawn.
    pub(super) fn apply_transitions(&self, slot: Slot, component: &mut dyn AnyComponent) {
        let Some((running, settings)) = self.transitions.running.get(&slot).zip(self.get::<UITransition>(slot)) else {
            return;
        };
        let kind = component.component_type();
        for field in running.fields.iter().filter(|field| field.kind == kind) {
            let mut range = kind.fields[field.index].range.clone();
            if kind.mask == ComponentMask::NODE && UINode::SIZES.contains(&field.index) {
                // An ease that overshoots must not take a size into another unit.
                range = match (component.specified().unit(field.index), component.field_at(field.index).channel(0)) {
                    (Some(_), _) => 0.0..=1e7,
                    (None, ..=1.0) => f32::EPSILON..=1.0,
                    (None, _) => 1.0 + f32::EPSILON..=1e7,
                };
            }
            for (channel, number) in field.channels(component, settings) {
                component.field_at_mut(field.index).set_channel(channel, number, range.clone());
            }
        }
    }

    /// Ends at once the transitions that have just started on elements which nobody `was_watching`.
    #[inline]
    pub fn skip_unseen_transitions(&mut self, was_watching: impl Fn(&Self, Slot) -> bool) {
        while let Some(slot) = self.transitions.started.pop() {
            if !was_watching(self, slot) {
                self.step_transitions(slot, f32::INFINITY);
            }
        }
    }

    pub fn advance_transitions(&mut self, seconds: f32) {
        for slot in self.transitions.running.keys().copied().collect::<Vec<_>>() {
            self.step_transitions(slot, seconds);
        }
    }

    fn step_transitions(&mut self, slot: Slot, seconds: f32) {
        let duration = self.get::<UITransition>(slot).map_or(f32::NEG_INFINITY, |settings| settings.duration);
        let Some(running) = self.transitions.running.get_mut(&slot) else { return };
        let has_node = running.fields.iter().any(|field| field.kind == UINode::registered());
        running.fields.retain(|field| {
            field.elapsed += seconds;
            field.elapsed < duration
        });
        let is_over = running.fields.is_empty();
        for target in running.targets.clone() {
            let drawn = self.retarget(slot, target);
            self.replace_shared(slot, drawn, &mut Problems::default());
        }
        if is_over {
            self.transitions.running.remove(&slot);
        }
        if has_node {
            self.reapply_overrides(slot);
        }
    }

    /// For a component that is going, or with `None`, for the whole entity.
    #[inline]
    pub(super) fn forget_transitions(&mut self, slot: Slot, kind: Option<&ComponentType>) {
        if let Some(running) = self.has_transitions().then(|| self.transitions.running.get_mut(&slot)).flatten() {
            running.fields.retain(|field| kind.is_some_and(|kind| field.kind != kind));
            running.targets.retain(|target| kind.is_some_and(|kind| target.component_type() != kind));
        }
    }
}

impl Running {
    fn take_field(&mut self, kind: &ComponentType, index: usize) -> Option<Field> {
        Some(self.fields.remove(self.fields.iter().position(|field| field.kind == kind && field.index == index)?))
    }
}
