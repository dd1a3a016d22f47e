//! The pointers and the key that are down, what they hold, and who has captured them.

use std::collections::VecDeque;
use std::time::Duration;

use glam::Vec2;
use hudlight_core::event::UiEventKind;
use hudlight_core::input::PointerId;
use legion::Entity;
use smol_str::SmolStr;

use super::{InputPass, Interaction};
use crate::events::PointerAt;
use crate::tree::Slot;

/// How long a finger must be still for a long press.
const LONG_PRESS: Duration = Duration::from_millis(400);
/// The longest wait between the presses of a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(450);

/// How far a pointer may stray and still be clicking, in CSS px.
pub(crate) fn slop(id: PointerId) -> f32 {
    if id == PointerId::Mouse { 5.0 } else { 10.0 }
}

/// What a press has turned out to be.
pub(crate) enum Gesture {
    /// It will click, unless it moves or is held.
    Undecided,
    /// It was held for long with nothing to come of that, and may still click or pan.
    Held,
    /// It has moved, and nothing has taken it. It may still click or scroll.
    Panning,
    /// A listener or a widget has captured or prevented it. It may still click.
    Claimed,
    /// With when and where the pointer has lately been, in the view's px.
    Scrolling { view: Slot, trail: VecDeque<(Duration, Vec2)> },
    /// Nothing more comes of it.
    Cancelled,
}

/// A pointer that is down, or with no id, the key that holds the focused control.
pub(crate) struct Press {
    pub id: Option<PointerId>,
    player: u8,
    /// Whether it began on the UI. It stays so, even if the element goes.
    pub is_ours: bool,
    /// What it holds down.
    pub element: Option<Slot>,
    /// What it went down on, even if that is disabled. If that is destroyed, the entity above takes its place.
    pub origin: Option<Slot>,
    /// What listeners saw it go down on.
    pub target: Option<Entity>,
    pub start: Vec2,
    pub position: Vec2,
    pub since: Duration,
    pub click_count: u8,
    pub gesture: Gesture,
}

/// The last time that a pointer went down.
#[derive(Clone, Copy)]
struct LastDown {
    time: Duration,
    position: Vec2,
    is_mouse: bool,
    origin: Option<Slot>,
    count: u8,
}

#[derive(Default)]
pub(super) struct Presses {
    down: Vec<Press>,
    captures: Vec<(PointerAt, Slot)>,
    /// The mouse's buttons other than the main one, each with what it went down on.
    other_buttons: Vec<(u8, Option<Entity>)>,
    last_down: Option<LastDown>,
    /// From `Ui::hold`.
    held_name: Option<SmolStr>,
}

impl Press {
    /// Whether it is that of this pointer, or with none, of this player's key.
    fn is_by(&self, pointer: Option<PointerAt>, player: u8) -> bool {
        self.id == pointer.map(|(id, _)| id) && (pointer.is_some() || self.player == player)
    }
}

impl Presses {
    pub fn captors(&self) -> impl Iterator<Item = Slot> {
        self.captures.iter().map(|(_, captor)| *captor)
    }
}

impl Interaction {
    pub fn is_pressing(&self) -> bool {
        !self.presses.down.is_empty()
    }

    pub fn press(&self, id: PointerId) -> Option<&Press> {
        self.presses.down.iter().find(|press| press.id == Some(id))
    }

    pub fn press_mut(&mut self, id: PointerId) -> Option<&mut Press> {
        self.presses.down.iter_mut().find(|press| press.id == Some(id))
    }

    pub fn pointers_down(&self) -> Vec<PointerAt> {
        self.presses.down.iter().filter_map(|press| Some((press.id?, press.position))).collect()
    }

    /// The scroll views that pointers are dragging.
    pub fn dragged_views(&self) -> Vec<Slot> {
        let view = |press: &Press| if let Gesture::Scrolling { view, .. } = press.gesture { Some(view) } else { None };
        self.presses.down.iter().filter_map(view).collect()
    }

    pub fn set_gesture(&mut self, id: PointerId, gesture: Gesture) {
        if let Some(press) = self.press_mut(id) {
            press.gesture = gesture;
        }
    }

    pub fn captor(&self, id: PointerId) -> Option<Slot> {
        self.presses.captures.iter().find(|((own, _), _)| *own == id).map(|(_, captor)| *captor)
    }

    /// Where a captured pointer was last seen. That outlasts its press, and the mouse's stay in the window.
    pub fn captured_at(&self, id: PointerId) -> Option<Vec2> {
        self.presses.captures.iter().find(|((own, _), _)| *own == id).map(|((_, position), _)| *position)
    }

    pub fn move_capture(&mut self, pointer: PointerAt) {
        if let Some((own, _)) = self.presses.captures.iter_mut().find(|(own, _)| own.0 == pointer.0) {
            *own = pointer;
        }
    }

    /// Whether it is a finger on the screen, or the mouse with any button held.
    pub fn is_down(&self, id: PointerId) -> bool {
        self.press(id).is_some() || (id == PointerId::Mouse && !self.presses.other_buttons.is_empty())
    }

    pub fn press_other_button(&mut self, button: u8, origin: Option<Entity>) {
        self.release_other_button(button);
        self.presses.other_buttons.push((button, origin));
    }

    /// If it was down, returns what it went down on.
    pub fn release_other_button(&mut self, button: u8) -> Option<Option<Entity>> {
        let index = self.presses.other_buttons.iter().position(|(own, _)| *own == button)?;
        Some(self.presses.other_buttons.remove(index).1)
    }

    pub fn release_other_buttons(&mut self) {
        self.presses.other_buttons.clear();
    }

    /// The fingers on the UI that have not moved, each with the time at which it becomes a long press.
    pub fn still_fingers(&self) -> impl Iterator<Item = (PointerId, Duration)> {
        let still = self.presses.down.iter().filter(|press| matches!(press.gesture, Gesture::Undecided));
        still.filter_map(|press| Some((press.id.filter(|id| *id != PointerId::Mouse)?, press.since + LONG_PRESS)))
    }
}

impl InputPass<'_> {
    /// Records that a pointer or the key went down on `origin`. It holds nothing until [`hold`](Self::hold).
    pub fn begin_press(&mut self, origin: Option<Slot>, pointer: Option<PointerAt>) -> &mut Press {
        let is_ours = origin.is_some() || self.query().takes_every_press();
        let (id, start) = (pointer.map(|(id, _)| id), pointer.map_or(Vec2::ZERO, |(_, position)| position));
        let (since, player, presses) = (self.clock, self.interaction.player, &mut self.interaction.presses);
        let click_count = id.map_or(0, |id| {
            let is_mouse = id == PointerId::Mouse;
            let is_repeat = |last: &LastDown| {
                (last.is_mouse, last.origin) == (is_mouse, origin)
                    && since - last.time < DOUBLE_CLICK
                    && last.position.distance(start) <= slop(id)
            };
            let count = presses.last_down.filter(is_repeat).map_or(1, |last| last.count.saturating_add(1));
            presses.last_down = Some(LastDown { time: since, position: start, is_mouse, origin, count });
            count
        });
        let (element, target, gesture) = (None, None, Gesture::Undecided);
        presses.down.push(Press {
            id,
            player,
            is_ours,
            element,
            origin,
            target,
            start,
            position: start,
            since,
            click_count,
            gesture,
        });
        presses.down.last_mut().expect("it has just been pushed")
    }

    /// Has a press hold down what it began on, if that takes presses.
    pub fn hold(&mut self, pointer: Option<PointerAt>) {
        let player = self.interaction.player;
        let Some(index) = self.interaction.presses.down.iter().position(|press| press.is_by(pointer, player)) else {
            return;
        };
        let origin = self.interaction.presses.down[index].origin;
        let Some(element) = origin.filter(|slot| self.query().takes_presses(*slot) && !self.tree.is_disabled(*slot))
        else {
            return;
        };
        self.interaction.presses.down[index].element = Some(element);
        self.update_held();
        self.announce(UiEventKind::Pressed, element, pointer);
    }

    /// Lets go of the element that the pointer was holding, and returns it. The pointer is still down.
    pub fn let_go(&mut self, pointer: Option<PointerAt>) -> Option<Slot> {
        let player = self.interaction.player;
        let slot =
            self.interaction.presses.down.iter_mut().find(|press| press.is_by(pointer, player))?.element.take()?;
        self.update_held();
        self.announce(UiEventKind::Released, slot, pointer);
        Some(slot)
    }

    /// Returns the element that the pointer was holding.
    pub fn end_press(&mut self, pointer: Option<PointerAt>) -> Option<Slot> {
        let slot = self.let_go(pointer);
        let player = self.interaction.player;
        self.interaction.presses.down.retain(|press| !press.is_by(pointer, player));
        slot
    }

    /// Gives a pointer that is down to `captor`, or with `None` releases it. Returns false if it is not there to be captured.
    pub fn set_capture(&mut self, id: PointerId, captor: Option<Slot>) -> bool {
        let press = self.interaction.press(id);
        let is_taken =
            press.is_some_and(|press| matches!(press.gesture, Gesture::Scrolling { .. } | Gesture::Cancelled));
        if captor.is_some() && (is_taken || !self.interaction.is_down(id)) {
            return false;
        }
        let position = press.map(|press| press.position).or(self.interaction.captured_at(id));
        let pointer = (id, position.or(self.interaction.mouse()).unwrap_or_default());
        if let Some(old) = self.interaction.captor(id).filter(|old| Some(*old) != captor) {
            self.announce(UiEventKind::LostPointerCapture, old, Some(pointer));
        }
        self.interaction.presses.captures.retain(|((own, _), _)| *own != id);
        if let Some(captor) = captor {
            self.interaction.presses.captures.push((pointer, captor));
            self.interaction.set_gesture(id, Gesture::Claimed);
        }
        true
    }

    /// Cancels one of the pointers that `captor` has.
    pub(super) fn cancel_capture_of(&mut self, captor: Slot) {
        let Some(&(pointer, _)) = self.interaction.presses.captures.iter().find(|(_, own)| *own == captor) else {
            return;
        };
        self.announce(UiEventKind::PointerCancel, captor, Some(pointer));
        self.set_capture(pointer.0, None);
        self.interaction.set_gesture(pointer.0, Gesture::Cancelled);
    }

    #[inline]
    pub(super) fn forget_presses(&mut self, slot: Slot) {
        // As in the DOM, the pointer goes on, so that whatever heard it go down hears it come up.
        while let Some(&((id, _), _)) = self.interaction.presses.captures.iter().find(|(_, captor)| *captor == slot) {
            self.set_capture(id, None);
        }
        for press in &mut self.interaction.presses.down {
            if press.origin == Some(slot) {
                press.origin =
                    Some(self.tree.links()[slot].parent).filter(|parent| self.tree.entity(*parent).is_some());
            }
            if matches!(press.gesture, Gesture::Scrolling { view, .. } if view == slot) {
                press.gesture = Gesture::Cancelled;
            }
        }
        while let Some(press) = self.interaction.presses.down.iter_mut().find(|press| press.element == Some(slot)) {
            press.element = None;
            let pointer = press.id.map(|id| (id, press.position));
            self.announce(UiEventKind::Released, slot, pointer);
        }
        if self.layout.is_held(slot) {
            self.layout
                .set_held(self.tree, self.layout.held().iter().filter(|(held, _)| *held != slot).cloned().collect());
        }
    }

    /// Draws the controls with this name pressed in, until called with `None`.
    pub fn hold_by_name(&mut self, name: Option<&str>) {
        self.interaction.presses.held_name = name.map(SmolStr::new);
        self.update_held();
    }

    fn update_held(&mut self) {
        let by_name = self.interaction.presses.held_name.iter().flat_map(|name| self.tree.named(name));
        let held = self.interaction.presses.down.iter().filter_map(|press| press.element).chain(by_name);
        let name =
            |slot: Slot| if self.tree.is_button(slot) { self.tree.name(slot).clone() } else { SmolStr::default() };
        self.layout.set_held(self.tree, held.map(|slot| (slot, name(slot))).collect());
    }
}
