//! Events on their way from where they arise to widgets, listeners, handlers and the game's own loop.
//!
//! Most arise in the middle of layout or of other work. They wait in the inbox until widgets can be called, and then in the
//! outbox until the UI is whole again and the game's callbacks can be.

mod queue;
mod subscriptions;

use std::collections::VecDeque;

use glam::Vec2;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::PointerId;
use legion::Entity;

use crate::layout::Layout;
use crate::tree::{Slot, Tree};

pub(crate) use queue::EventQueue;
pub(crate) use subscriptions::{Kinds, Subscriptions};

/// A pointer, and where it is in the view.
pub(crate) type PointerAt = (PointerId, Vec2);

/// Who may hear of an event besides widgets.
#[derive(Clone, Copy)]
pub(crate) struct Audience {
    pub listeners: bool,
    /// The handlers for its target's name, and the game's loop.
    pub handlers: bool,
    /// Whether its target is a control. Only those have click handlers.
    pub is_control: bool,
}

impl Audience {
    /// For an event that began at `slot`.
    pub fn of(tree: &Tree, slot: Slot, kind: UiEventKind) -> Self {
        let (listeners, is_control) = (!kind.is_for_widgets() && !tree.is_in_shadow(slot), tree.is_control(slot));
        // An unnamed control in a list's row is the game's all the same.
        Self { listeners, handlers: listeners && (is_control || !tree.is_internal(slot)), is_control }
    }
}

/// A click or a change, for `Ui::state`.
struct Recent {
    kind: UiEventKind,
    entity: Entity,
    is_seen: bool,
}

#[derive(Default)]
pub(crate) struct Events {
    pub inbox: VecDeque<(UiEvent, Audience)>,
    pub outbox: VecDeque<(UiEvent, Audience)>,
    pub queue: EventQueue,
    pub subscriptions: Subscriptions,
    recent: Vec<Recent>,
}

/// An event that begins at `slot`. Without a pointer, it happened in the middle.
pub(crate) fn describe(
    tree: &Tree,
    layout: &Layout,
    kind: UiEventKind,
    slot: Slot,
    pointer: Option<PointerAt>,
) -> UiEvent {
    let mut event = UiEvent::new(kind);
    event.part = tree.entity(slot);
    event.pointer = pointer.map(|(id, _)| id);
    event.position =
        pointer.map_or_else(|| layout.rect(tree, slot).unwrap_or_default().center(), |(_, position)| position);
    set_target(tree, &mut event, tree.shadow_host(slot));
    set_current_target(tree, layout, &mut event, tree.shadow_host(slot));
    event
}

pub(crate) fn set_target(tree: &Tree, event: &mut UiEvent, target: Slot) {
    event.name = tree.name(target).clone();
    event.entity = tree.entity(target);
    event.value = tree.value(target);
    event.row = tree.row_number(target);
}

/// Gives the event its place in the box of `current`. For an entity with no box, that stays as it was.
pub(crate) fn set_current_target(tree: &Tree, layout: &Layout, event: &mut UiEvent, current: Slot) {
    if std::mem::replace(&mut event.current_target, tree.entity(current)) == event.current_target {
        return;
    }
    let placed = layout.boxes().get(current).filter(|_| tree.links()[current].is_node);
    if event.pointer.is_none() {
        event.local = Vec2::splat(0.5);
    } else if placed.is_some() {
        event.local = layout.fraction_of_box(tree, current, event.position);
    }
    if let Some(placed) = placed {
        event.offset = event.local * placed.size / layout.density(tree, current) as f32;
    }
}

impl Events {
    /// Tells of something that has happened to `slot`.
    pub fn announce(
        &mut self,
        tree: &Tree,
        layout: &Layout,
        kind: UiEventKind,
        slot: Slot,
        pointer: Option<PointerAt>,
    ) {
        self.emit(tree, slot, describe(tree, layout, kind, slot, pointer));
    }

    pub fn emit(&mut self, tree: &Tree, slot: Slot, event: UiEvent) {
        let audience = Audience::of(tree, slot, event.kind);
        self.inbox.push_back((event, audience));
    }

    /// Hands an event on to the game's callbacks, if any wants it, and to its loop.
    pub fn post(&mut self, tree: &Tree, event: &UiEvent, mut audience: Audience) {
        let (kind, target) = (event.kind, event.entity.and_then(|entity| tree.slot(entity)));
        if audience.handlers && !kind.is_raw_input() && kind != UiEventKind::DoubleClick {
            self.queue.push(event.clone());
            if matches!(kind, UiEventKind::Clicked | UiEventKind::Changed) && self.recent.len() < EventQueue::MAX_EVENTS
            {
                self.recent.extend(event.entity.map(|entity| Recent { kind, entity, is_seen: false }));
            }
        }
        let wanted = if kind == UiEventKind::Clicked { Kinds::ANY_CLICK.with(kind.into()) } else { kind.into() };
        let subscriptions = &self.subscriptions;
        let own = target.map(|slot| subscriptions.of_entity(slot)).unwrap_or_default();
        audience.handlers &=
            subscriptions.has_had(wanted) && subscriptions.of_name(&event.name).with(own).intersects(wanted);
        audience.listeners &= subscriptions.is_listened_to(tree, target, kind);
        if audience.handlers || audience.listeners {
            self.outbox.push_back((event.clone(), audience));
        }
    }

    pub fn happened_lately(&self, kind: UiEventKind, entity: Option<Entity>) -> bool {
        self.recent.iter().any(|recent| recent.kind == kind && Some(recent.entity) == entity)
    }

    /// Forgets the clicks and changes that an earlier frame saw.
    pub fn begin_frame(&mut self) {
        self.recent.retain_mut(|recent| !std::mem::replace(&mut recent.is_seen, true));
    }

    pub fn end_frame(&mut self) {
        self.recent.clear();
    }
}

/// Whether an event still holds. A row may have come and gone before anyone heard of it.
pub(crate) fn is_current(tree: &Tree, event: &UiEvent) -> bool {
    event.kind != UiEventKind::RowShown || event.source.is_some_and(|row| tree.slot(row).is_some())
}
