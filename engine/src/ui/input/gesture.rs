//! What a press turns out to be: a click, a scroll, a slide, a selection or a drag.

use std::collections::VecDeque;
use std::time::Duration;

use glam::Vec2;

use super::pointer::Contact;
use crate::model::Has;
use crate::tree::Slot;
use crate::{PointerId, UISlider, Ui};

/// How long a still finger takes to pick something up, or to ask for its tooltip.
const LONG_PRESS: Duration = Duration::from_millis(400);
/// How far back a fling's speed is measured.
const FLING_WINDOW: Duration = Duration::from_millis(100);

pub(super) enum Gesture {
    /// It will click, unless it moves or is held.
    Undecided,
    /// It was held for long with nothing to come of that, and may still click or move.
    Lingering,
    /// With when and where the pointer has lately been, in the view's px.
    Scrolling {
        view: Slot,
        trail: VecDeque<(Duration, Vec2)>,
    },
    /// `grip` is where on the thumb it took hold.
    Scrollbar {
        bar: Slot,
        grip: Vec2,
    },
    Sliding(Slot),
    Selecting,
    Carrying,
    /// Nothing more comes of it.
    Spent,
}

impl Gesture {
    pub fn forget(&mut self, gone: Slot) {
        if matches!(self, Self::Scrolling { view: slot, .. } | Self::Scrollbar { bar: slot, .. } | Self::Sliding(slot) if *slot == gone)
        {
            *self = Self::Spent;
        }
    }
}

impl Ui {
    fn set_gesture(&mut self, id: PointerId, gesture: Gesture) {
        if let Some(contact) = self.contact(Some(id)) {
            contact.gesture = gesture;
        }
    }

    /// A mouse means what it presses. A finger in a scroll view may only be passing.
    pub(super) fn may_be_passing(&self, id: PointerId, slot: Slot) -> bool {
        id != PointerId::Mouse && self.scroll_views(slot).any(|view| self.range(view) != [0.0; 2])
    }

    pub(super) fn begin_gesture(&mut self, id: PointerId, position: Vec2) {
        let Some(slot) = self.contact(Some(id)).and_then(|contact| contact.element) else { return };
        if self.tree.scrollbar_axis(slot).is_some() {
            let grip = self.layout.point_in_box(&self.tree, slot, position);
            self.set_gesture(id, Gesture::Scrollbar { bar: slot, grip });
        } else if !self.may_be_passing(id, slot) {
            self.work_directly(id, slot, position);
        }
    }

    /// Starts to slide or select, if `slot` is for that.
    fn work_directly(&mut self, id: PointerId, slot: Slot, position: Vec2) -> bool {
        if self.tree.links[slot].has.contains(Has::SLIDER) {
            self.set_gesture(id, Gesture::Sliding(slot));
            self.slide(slot, position);
        } else if self.tree.is_selectable(slot) {
            self.set_gesture(id, Gesture::Selecting);
            self.start_selecting(slot, position);
        } else {
            return false;
        }
        true
    }

    pub(super) fn continue_gesture(&mut self, id: PointerId, position: Vec2) {
        // In CSS px.
        let slop = if id == PointerId::Mouse { 5.0 } else { 10.0 };
        let Some(contact) = self.contact(Some(id)).filter(|_| position.is_finite()) else { return };
        if matches!(contact.gesture, Gesture::Undecided | Gesture::Lingering) && contact.start.distance(position) > slop
        {
            contact.gesture = Gesture::Lingering;
            let (origin, start) = (contact.origin, contact.start);
            origin.into_iter().for_each(|origin| self.decide(id, origin, start, position));
        }
        match self.interaction.contacts.iter().find(|contact| contact.id == Some(id)).map(|contact| &contact.gesture) {
            Some(&Gesture::Scrolling { view, .. }) => self.drag_view(id, view, position),
            Some(&Gesture::Scrollbar { bar, grip }) => self.drag_scrollbar(bar, grip, position),
            Some(&Gesture::Sliding(slot)) => {
                self.lay_out();
                if self.is_reachable(&self.reach(), slot) && !self.tree.is_disabled(slot) {
                    self.slide(slot, position);
                }
            }
            Some(Gesture::Selecting) => _ = self.select_to(position),
            Some(Gesture::Carrying) => self.carry((id, position)),
            _ => {}
        }
    }

    fn draggable_around(&self, slot: Slot) -> Option<Slot> {
        let mut outward = self.tree.links.outward(slot);
        let nearest = outward.find(|slot| self.tree.links[*slot].has.intersects(Has::DRAGGABLE | Has::SCROLL));
        nearest.filter(|slot| self.tree.links[*slot].has.contains(Has::DRAGGABLE) && !self.tree.is_disabled(*slot))
    }

    fn pick_up(&mut self, id: PointerId, slot: Slot, start: Vec2) {
        self.let_go(Some((id, start)));
        let has_started = self.start_drag(slot, Some((id, start)));
        self.set_gesture(id, if has_started { Gesture::Carrying } else { Gesture::Spent });
    }

    /// For a pointer that went down on `origin` at `start`, and has clearly moved.
    fn decide(&mut self, id: PointerId, origin: Slot, start: Vec2, position: Vec2) {
        let axis_in = |slot| {
            let moved = self.layout.point_in_box(&self.tree, slot, position)
                - self.layout.point_in_box(&self.tree, slot, start);
            usize::from(moved.y.abs() >= moved.x.abs())
        };
        let view = self.scroll_views(origin).find(|view| self.range(*view)[axis_in(*view)] > 0.0);
        let is_along =
            self.tree.get::<UISlider>(origin).is_some_and(|slider| usize::from(slider.vertical) == axis_in(origin));
        if (view.is_none() || is_along) && !self.tree.is_disabled(origin) && self.work_directly(id, origin, start) {
            return;
        }
        match (self.draggable_around(origin), view) {
            (Some(slot), _) if id == PointerId::Mouse || view.is_none() => self.pick_up(id, slot, start),
            (_, Some(view)) => {
                self.let_go(Some((id, position)));
                let since = self.contact(Some(id)).map_or(Duration::ZERO, |contact| contact.since);
                self.set_gesture(
                    id,
                    Gesture::Scrolling { view, trail: [(since, self.point_in_view(view, start))].into() },
                );
            }
            _ => {}
        }
    }

    fn point_in_view(&self, view: Slot, position: Vec2) -> Vec2 {
        self.layout.point_in_box(&self.tree, view, position) / self.density(view) as f32
    }

    fn drag_view(&mut self, id: PointerId, view: Slot, position: Vec2) {
        let (point, now) = (self.point_in_view(view, position), self.clock);
        let Some(Contact { gesture: Gesture::Scrolling { trail, .. }, .. }) = self.contact(Some(id)) else { return };
        let Some(last) = trail.back().map(|(_, last)| *last).filter(|last| *last != point) else { return };
        // Moves within one frame share a time, and only the last of them counts.
        let has_company = trail.len() > 1;
        trail.pop_back_if(|(time, _)| has_company && *time == now);
        trail.push_back((now, point));
        trail.retain(|(time, _)| now - *time <= FLING_WINDOW);
        self.scroll_by(view, last - point);
    }

    /// Returns whether the press may still click. Unless it `is_lifted`, it was cancelled.
    pub(super) fn finish_gesture(&mut self, id: PointerId, is_lifted: bool) -> bool {
        let Some(contact) = self.contact(Some(id)) else { return false };
        match std::mem::replace(&mut contact.gesture, Gesture::Spent) {
            Gesture::Undecided | Gesture::Lingering => return true,
            Gesture::Scrolling { view, trail } if is_lifted => {
                // A pointer that had stopped is not throwing anything.
                let last = trail.back().filter(|(time, _)| self.clock - *time <= FLING_WINDOW / 2);
                if let Some((&(start, from), &(end, to))) =
                    trail.front().zip(last).filter(|(first, last)| first.0 < last.0)
                {
                    self.fling(view, (from - to) / (end - start).as_secs_f32());
                }
            }
            Gesture::Carrying => self.end_drag(is_lifted),
            Gesture::Spent => self.press_tooltip(None),
            _ => {}
        }
        false
    }

    fn still_fingers(&self) -> impl Iterator<Item = &Contact> {
        let has_use = !self.tree.extras.draggable.is_empty() || !self.tree.extras.tooltip.is_empty();
        let is_still = move |it: &&Contact| {
            has_use && matches!((it.id, &it.gesture), (Some(PointerId::Touch(_)), Gesture::Undecided))
        };
        self.interaction.contacts.iter().filter(is_still)
    }

    pub(in crate::ui) fn long_press_due(&self) -> Option<Duration> {
        self.still_fingers().map(|contact| contact.since + LONG_PRESS).min()
    }

    pub(in crate::ui) fn notice_long_presses(&mut self) {
        let due = self.still_fingers().filter(|contact| contact.since + LONG_PRESS <= self.clock);
        for (id, origin, start) in due.filter_map(|it| Some((it.id?, it.origin, it.start))).collect::<Vec<_>>() {
            self.set_gesture(id, Gesture::Lingering);
            if let Some(slot) = origin.and_then(|origin| self.draggable_around(origin)) {
                self.pick_up(id, slot, start);
            } else if let Some(slot) = self.hit_passive(start).and_then(|slot| self.explained(slot)) {
                self.let_go(Some((id, start)));
                self.set_gesture(id, Gesture::Spent);
                self.press_tooltip(Some(slot));
            }
        }
    }
}
