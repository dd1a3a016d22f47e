//! The mouse and fingers.

use glam::Vec2;
use hudlight_core::component::ComponentMask;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::{Phase, PointerId};
use legion::Entity;

use super::Router;
use crate::document::Document;
use crate::events::{Kinds, PointerAt};
use crate::input::{Gesture, slop};
use crate::tree::{NodeFlags, Slot};

/// The number of the right mouse button.
const SECONDARY_BUTTON: u8 = 2;

impl Router<'_> {
    pub(super) fn pointer(&mut self, id: PointerId, phase: Phase, position: Vec2) -> bool {
        let document = self.document();
        let (was_ours, last) = document.interaction.press(id).map(|press| (press.is_ours, press.position)).unzip();
        let last = last.or(document.interaction.mouse().filter(|_| id == PointerId::Mouse));
        if id == PointerId::Mouse {
            document.interaction.set_mouse((!matches!(phase, Phase::Leave | Phase::Cancel)).then_some(position));
            document.update_hover();
        }
        let delta = last.map_or(Vec2::ZERO, |last| position - last);
        match phase {
            Phase::Move if was_ours.is_none() && id != PointerId::Mouse => {}
            Phase::Move => {
                let is_prevented = self.pointer_moved((id, position), delta);
                return was_ours.unwrap_or_else(|| is_prevented || self.is_mouse_over_ui());
            }
            Phase::Leave => {}
            Phase::Down => {
                self.cancel_pointer((id, position));
                return self.pointer_down((id, position));
            }
            Phase::Up if was_ours.is_some() => {
                // A pointer may be let go somewhere that it was never said to have moved to.
                if delta != Vec2::ZERO {
                    self.pointer_moved((id, position), delta);
                }
                self.pointer_up((id, position));
            }
            Phase::Up => {}
            Phase::Cancel => self.cancel_pointer((id, position)),
        }
        was_ours.unwrap_or(false)
    }

    pub(super) fn is_mouse_over_ui(&mut self) -> bool {
        let document = self.document();
        let is_captured = document.interaction.captor(PointerId::Mouse).is_some();
        document.interaction.under_mouse().is_some() || is_captured || document.input_query().takes_every_press()
    }

    /// What listeners see an event at `position` happen to. It costs a hit test, so it is found only if there may be any.
    fn listened_target(&mut self, kinds: Kinds, kind: UiEventKind, position: Vec2) -> Option<Entity> {
        let document = self.document();
        if !document.events.subscriptions.has_had_listeners(kinds) {
            return None;
        }
        let target = document.hit_query().event_target(position, kind)?;
        document.tree.entity(target)
    }

    /// An event for a pointer, and its target for listeners. It goes to the pointer's captor, or to what a finger went down
    /// on, or to what is under the mouse.
    pub(super) fn pointer_event(&mut self, kind: UiEventKind, (id, position): PointerAt) -> (UiEvent, Option<Entity>) {
        let interaction = &self.document().interaction;
        let (origin, target) = match (interaction.captor(id), interaction.press(id)) {
            (Some(captor), _) => (Some(captor), None),
            (None, Some(press)) if id != PointerId::Mouse || kind == UiEventKind::PanStart => {
                (press.origin, press.target)
            }
            (None, _) => (interaction.under_mouse(), self.listened_target(kind.into(), kind, position)),
        };
        (self.event(kind, origin, Some((id, position))), target)
    }

    fn pointer_down(&mut self, pointer @ (id, position): PointerAt) -> bool {
        let document = self.document();
        document.lay_out();
        // The mouse may have been captured while another of its buttons went down.
        let captor = document.interaction.captor(id);
        let hit = captor.or_else(|| document.hit_query().hit(position));
        document.input_pass().dismiss_interest();
        let menu = document.tree.top_layer().menu();
        // A press outside an open menu only closes it.
        if is_outside_menu(document, hit) {
            document.input_pass().begin_press(None, Some(pointer)).gesture = Gesture::Cancelled;
            document.tree.close_menu();
            return true;
        }
        let hit_entity = hit.and_then(|slot| document.tree.entity(slot));
        if self.light_dismiss(hit_entity, pointer, 0) {
            self.document().input_pass().begin_press(None, Some(pointer)).gesture = Gesture::Cancelled;
            return self.keep_press(id, true);
        }
        let (hit, document) = (self.slot(hit_entity), self.document());
        let caught = hit.and_then(|slot| document.scroll_pass().catch(slot));
        let origin = caught.or(hit);
        // A mouse means what it presses. A finger in a scroll view may only be passing.
        let mut views = origin.into_iter().flat_map(|slot| document.tree.scroll_views(slot));
        let would_scroll = id != PointerId::Mouse && views.any(|view| document.scrolling.can_scroll(view));
        drop(views);

        let kinds = Kinds::PRESSES.with(Kinds::of(&[
            UiEventKind::Clicked,
            UiEventKind::PointerMove,
            UiEventKind::PointerCancel,
        ]));
        let target =
            self.listened_target(kinds, UiEventKind::PointerDown, position).filter(|_| caught.or(captor).is_none());
        self.document().input_pass().begin_press(origin, Some(pointer)).target = target;
        let mut event = self.event(UiEventKind::PointerDown, origin, Some(pointer));
        event.would_scroll = would_scroll;
        let is_prevented = self.dispatch_to_listeners(&event, target);
        // A grab's owner has it before focus moves, since it may end the grab, which decides where focus can go.
        let grab_owner = self.grab_owner().filter(|_| !is_prevented);
        if let Some(owner) = grab_owner {
            let mut for_owner = event.clone();
            self.document().deliver_to(owner, &mut for_owner);
            self.capture_if_asked(&for_owner);
            if for_owner.default_prevented() {
                return self.keep_press(id, true);
            }
        }
        let origin = self.slot(event.part);
        if !is_prevented
            && menu.is_none()
            && !origin.is_some_and(|slot| leaves_focus(self.document(), slot, would_scroll))
        {
            self.document().input_pass().focus_pressed(origin);
        }
        if origin.is_some() {
            self.document().input_pass().hold(Some(pointer));
        }
        // One that ended its grab is an ordinary widget again, to which this is a new press.
        let still_grabbing = grab_owner.filter(|_| self.grab_owner() == grab_owner);
        let is_prevented = is_prevented || self.dispatch_to_widgets(&mut event, &[], still_grabbing);
        self.document().sync_widgets();
        self.post_to_handlers(event);
        self.keep_press(id, is_prevented)
    }

    /// Tells each popover that a press on `hit` is outside it, from the top down to one that it is inside. Returns whether any of
    /// them kept the press from doing more.
    fn light_dismiss(&mut self, hit: Option<Entity>, pointer: PointerAt, button: u8) -> bool {
        let (slot, tree) = (self.slot(hit), &self.document().tree);
        let is_outside = |popover: &Slot| slot.is_none_or(|slot| !tree.links().is_within(slot, *popover));
        let popovers: Vec<_> = tree.auto_popovers().rev().take_while(is_outside).map(|it| tree.entity(it)).collect();
        let mut is_prevented = false;
        for popover in popovers {
            let popover = self.slot(popover);
            let mut event = self.event(UiEventKind::LightDismiss, popover, Some(pointer));
            event.source = hit;
            event.button = button;
            is_prevented |= self.dispatch_to_widgets(&mut event, &[], None);
            self.document().lay_out();
        }
        is_prevented
    }

    /// Keeps a new press that was prevented or captured from scroll views and from the game. Returns whether it is the UI's.
    fn keep_press(&mut self, id: PointerId, is_prevented: bool) -> bool {
        let is_captured = self.document().interaction.captor(id).is_some();
        let Some(press) = self.document().interaction.press_mut(id) else { return true };
        if is_prevented && matches!(press.gesture, Gesture::Undecided) {
            press.gesture = Gesture::Claimed;
        }
        press.is_ours |= is_prevented || is_captured;
        press.is_ours
    }

    /// Returns whether the move was prevented.
    fn pointer_moved(&mut self, pointer @ (id, position): PointerAt, delta: Vec2) -> bool {
        if !position.is_finite() {
            return false;
        }
        self.document().interaction.move_capture(pointer);
        if let Some(press) = self.document().interaction.press_mut(id) {
            press.position = position;
            if press.start.distance(position) > slop(id) {
                self.continue_pan(pointer);
            }
        }
        let document = self.document();
        match document.interaction.press(id).map(|press| &press.gesture) {
            Some(Gesture::Scrolling { .. }) => self.drag_view(pointer),
            Some(Gesture::Cancelled) if id != PointerId::Mouse => {}
            _ => {
                document.lay_out();
                if !is_captor_covered(document, id) {
                    let (mut event, target) = self.pointer_event(UiEventKind::PointerMove, pointer);
                    event.delta = delta;
                    return self.dispatch(event, target, &[]);
                }
            }
        }
        false
    }

    /// For a pointer that is too far from where it went down to be clicking. Listeners and widgets may take it, or else a
    /// scroll view does.
    fn continue_pan(&mut self, pointer @ (id, position): PointerAt) {
        let press = self.document().interaction.press(id);
        let undecided = press.filter(|press| matches!(press.gesture, Gesture::Undecided | Gesture::Held));
        if let Some(start) = undecided.map(|press| press.start) {
            self.document().lay_out();
            self.document().interaction.set_gesture(id, Gesture::Panning);
            let (mut event, target) = self.pointer_event(UiEventKind::PanStart, pointer);
            event.delta = position - start;
            event.would_scroll = self.view_to_pan(id).is_some();
            if self.dispatch(event, target, &[]) {
                self.claim(id);
            }
        }
        let is_free =
            self.document().interaction.press(id).is_some_and(|press| matches!(press.gesture, Gesture::Panning));
        if is_free && let Some(view) = self.view_to_pan(id) {
            let (event, target) = self.pointer_event(UiEventKind::PointerCancel, pointer);
            self.start_scrolling(view, pointer);
            self.dispatch(event, target, &[]);
        }
    }

    fn claim(&mut self, id: PointerId) {
        let press = self.document().interaction.press_mut(id);
        if let Some(press) = press.filter(|press| matches!(press.gesture, Gesture::Held | Gesture::Panning)) {
            press.gesture = Gesture::Claimed;
        }
    }

    fn pointer_up(&mut self, pointer @ (id, position): PointerAt) {
        let mut may_click = false;
        match self.document().interaction.press(id).map(|press| &press.gesture) {
            Some(Gesture::Scrolling { .. }) => self.fling_view(id),
            Some(Gesture::Cancelled) | None => {}
            Some(_) => {
                self.document().lay_out();
                let (event, target) = self.pointer_event(UiEventKind::PointerUp, pointer);
                may_click = !self.dispatch(event, target, &[]);
            }
        }
        let document = self.document();
        let Some((element, target, count)) =
            document.interaction.press(id).map(|it| (it.element, it.target, it.click_count))
        else {
            return;
        };
        if may_click && element.is_some() {
            document.lay_out();
            may_click = document.hit_query().hit(position) == element;
        }
        if let Some(element) = self.end_pointer(pointer).filter(|_| may_click) {
            self.click(element, target, Some(pointer), count);
        }
    }

    /// Ends a pointer's press, and its capture unless another mouse button is still held. Returns what it held.
    fn end_pointer(&mut self, pointer @ (id, _): PointerAt) -> Option<Slot> {
        let mut pass = self.document().input_pass();
        let element = pass.end_press(Some(pointer));
        if !pass.interaction.is_down(id) {
            pass.set_capture(id, None);
        }
        pass.release_pressed_interest(id);
        element
    }

    fn cancel_pointer(&mut self, pointer @ (id, _): PointerAt) {
        let Some(press) = self.document().interaction.press(id) else { return };
        if !matches!(press.gesture, Gesture::Scrolling { .. } | Gesture::Cancelled) {
            let (event, target) = self.pointer_event(UiEventKind::PointerCancel, pointer);
            self.dispatch(event, target, &[]);
        }
        self.end_pointer(pointer);
    }

    pub(super) fn cancel_all_pointers(&mut self) {
        self.document().interaction.release_other_buttons();
        for pointer in self.document().interaction.pointers_down().into_iter().rev() {
            self.cancel_pointer(pointer);
        }
        self.document().input_pass().set_capture(PointerId::Mouse, None);
    }

    /// For a button other than the main one.
    pub(super) fn mouse_button(&mut self, button: u8, is_down: bool) -> bool {
        let document = self.document();
        document.update_hover();
        // A captor must hear of the release even if the mouse has left the window.
        let position = document.interaction.mouse().or(document.interaction.captured_at(PointerId::Mouse));
        let Some(position) = position.filter(|_| button != 0) else {
            document.interaction.release_other_button(button);
            return is_down && self.is_mouse_over_ui();
        };
        let (pointer, under) = ((PointerId::Mouse, position), document.interaction.under_mouse());
        let entity = under.and_then(|slot| document.tree.entity(slot));
        if is_down {
            document.interaction.press_other_button(button, entity);
        }
        let is_over_ui = self.is_mouse_over_ui();
        if is_down && is_outside_menu(self.document(), under) {
            self.document().tree.close_menu();
        }
        if is_down {
            self.light_dismiss(entity, pointer, button);
            self.document().update_hover();
        }
        let (mut event, target) =
            self.pointer_event(if is_down { UiEventKind::PointerDown } else { UiEventKind::PointerUp }, pointer);
        event.button = button;
        let was_captured = event.is_captured;
        let grab_owner = self.grab_owner().filter(|_| is_down);
        let is_prevented = self.dispatch(event, target, &[grab_owner]);
        if is_down {
            return is_prevented || is_over_ui;
        }
        let document = self.document();
        let went_down_on = document.interaction.release_other_button(button);
        if !document.interaction.is_down(PointerId::Mouse) {
            document.input_pass().set_capture(PointerId::Mouse, None);
        }
        // As on Windows, the menu opens on release, so that a drag with this button can be something else.
        if button == SECONDARY_BUTTON && went_down_on == Some(entity) && !is_prevented && !was_captured {
            let (origin, target) =
                (self.slot(entity), self.listened_target(Kinds::PRESSES, UiEventKind::ContextMenu, position));
            self.context_menu(origin, target, Some(pointer));
        }
        false
    }

    /// Acts on the fingers that have been still for long enough.
    pub fn notice_long_presses(&mut self) {
        let Document { interaction, clock, .. } = self.document();
        let due: Vec<_> = interaction.still_fingers().filter(|(_, due)| due <= clock).collect();
        for (id, _) in due {
            self.long_press(id);
        }
    }

    fn long_press(&mut self, id: PointerId) {
        let document = self.document();
        document.lay_out();
        document.interaction.set_gesture(id, Gesture::Held);
        let Some(pointer @ (_, position)) = document.interaction.press(id).map(|press| (id, press.start)) else {
            return;
        };
        let (event, target) = self.pointer_event(UiEventKind::LongPress, pointer);
        let origin = event.part;
        if self.dispatch(event, target, &[]) {
            return self.claim(id);
        }
        if !self.document().interaction.press(id).is_some_and(|press| matches!(press.gesture, Gesture::Held)) {
            return;
        }
        let origin = self.slot(origin);
        let has_menu = self.context_menu(origin, target, Some(pointer));
        let passive = self.document().hit_query().hit_passive(position);
        let mut pass = self.document().input_pass();
        let explained = passive.and_then(|slot| pass.interest_target(slot)).filter(|_| !has_menu);
        if has_menu || explained.is_some() {
            pass.let_go(Some(pointer));
            pass.set_pressed_interest(explained.map(|slot| (slot, pointer)));
            let (event, target) = self.pointer_event(UiEventKind::PointerCancel, pointer);
            self.document().interaction.set_gesture(id, Gesture::Cancelled);
            self.dispatch(event, target, &[]);
        }
    }
}

/// Whether a menu is open, and `hit` is not in it.
pub(super) fn is_outside_menu(Document { tree, .. }: &Document, hit: Option<Slot>) -> bool {
    tree.top_layer().menu().is_some_and(|menu| hit.is_none_or(|slot| !tree.links().is_within(slot, menu)))
}

/// A scrollbar takes no focus. A field waits for a finger's tap, since its focus brings up a phone's keyboard.
fn leaves_focus(document: &Document, slot: Slot, would_scroll: bool) -> bool {
    document.tree.links()[slot].is(NodeFlags::HANDLE)
        || (would_scroll && document.tree.has(slot, ComponentMask::SELECTS_TEXT))
}

/// Whether a control has the pointer captured, and a modal screen or a backdrop has since come over it.
fn is_captor_covered(document: &Document, id: PointerId) -> bool {
    let (query, grab) = (document.input_query(), document.interaction.grab());
    let captor = document.interaction.captor(id).filter(|captor| grab.is_none_or(|(owner, _)| owner != *captor));
    captor.is_some_and(|captor| document.tree.is_control(captor) && !query.is_reachable(&query.scope(), captor))
}
