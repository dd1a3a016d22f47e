//! Telling the game what happened: through listeners on entities, handlers for names, or its own loop.

use glam::Vec2;
use hudlight_core::component::ComponentMask;
use hudlight_core::event::{UiEvent, UiEventKind};
use legion::Entity;
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::callbacks::{Callback, ListenerId, When};
use super::{Needs, Ui};
use crate::document::Document;
use crate::events::{Kinds, is_current, set_current_target};
use crate::router::Host;
use crate::tree::Target;

macro_rules! shorthands {
    ($($(#[$doc:meta])* $name:ident: $kind:ident,)+) => {$(
        $(#[$doc])*
        pub fn $name(&mut self, name: impl Into<SmolStr>, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
            self.on(name, UiEventKind::$kind, handler);
        }
    )+};
}

impl Ui {
    /// Runs `listener` when this happens to `target` or to anything under it, as the event bubbles up. An entity can have
    /// any number, which run in the order that they were added, and go when it does. A name stands for the entities that
    /// have it now.
    ///
    /// A listener for presses, clicks, the wheel or a context menu makes its element take presses.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// let window = ui.spawn(Element::new("Window", UINode::panel().at(Anchor::TopLeft, 40.0, 40.0)));
    /// ui.add_listener(window, UiEventKind::PointerDown, |_, event| event.capture_pointer());
    /// ui.add_listener(window, UiEventKind::PointerMove, move |ui, event| {
    ///     if event.is_captured && event.is_at_target() {
    ///         let moved = event.delta / ui.scale(window).unwrap_or(1.0);
    ///         ui.edit(window, |node| (node.x, node.y) = (node.x + moved.x, node.y + moved.y));
    ///     }
    /// });
    /// ```
    pub fn add_listener<'a>(
        &mut self,
        target: impl Into<Target<'a>>,
        kind: UiEventKind,
        listener: impl FnMut(&mut Ui, &mut UiEvent) + Send + 'static,
    ) -> ListenerId {
        self.listen(Some(target.into()), kind, When::Bubbling, Callback::listener(listener))
    }

    /// Adds a listener for the capture phase. Unlike one from [`add_listener`](Self::add_listener), it runs as the
    /// event goes down, before the listeners of what is under `target`.
    pub fn add_capture_listener<'a>(
        &mut self,
        target: impl Into<Target<'a>>,
        kind: UiEventKind,
        listener: impl FnMut(&mut Ui, &mut UiEvent) + Send + 'static,
    ) -> ListenerId {
        self.listen(Some(target.into()), kind, When::Capturing, Callback::listener(listener))
    }

    /// Runs `listener` for every event of this kind that has bubbled to the top, and for those that have no target, such as
    /// a press on the game's world. It outlasts scenes.
    pub fn add_global_listener(
        &mut self,
        kind: UiEventKind,
        listener: impl FnMut(&mut Ui, &mut UiEvent) + Send + 'static,
    ) -> ListenerId {
        self.listen(None, kind, When::Bubbling, Callback::listener(listener))
    }

    pub(super) fn listen(
        &mut self,
        target: Option<Target>,
        kind: UiEventKind,
        when: When,
        callback: Callback,
    ) -> ListenerId {
        // What has happened already is not for it.
        self.document.sync_widgets();
        self.callbacks.drop_gone(&mut self.document.events.subscriptions);
        let tree = &self.document.tree;
        let owners = match target {
            Some(target) => tree.slots(target).into_iter().map(|slot| Some((tree.entity(slot)?, slot))).collect(),
            None => SmallVec::from_buf([None]),
        };
        let id =
            self.callbacks.add_listener(&mut self.document.events.subscriptions, owners, (kind.into(), when), callback);
        if let Some(target) = target {
            self.note_if_unknown(target, Needs::Entity);
            self.subscribed(target, kind);
        }
        id
    }

    /// Removes a listener from all that it is on. Returns whether there was any.
    pub fn remove_listener(&mut self, id: ListenerId) -> bool {
        self.document.tree.invalidate_input_scope();
        self.callbacks.remove_listener(&mut self.document.events.subscriptions, id)
    }

    fn subscribed(&mut self, target: Target, kind: UiEventKind) {
        self.document.tree.invalidate_input_scope();
        if kind == UiEventKind::RowShown && self.document.tree.has_had(ComponentMask::VIRTUAL_SCROLL) {
            self.for_each(target, Self::refresh_list);
        }
    }

    /// Runs `handler` after this has happened to any element with this name, now or later. It replaces any earlier handler
    /// for the two. Events do not bubble to handlers.
    pub fn on(
        &mut self,
        name: impl Into<SmolStr>,
        kind: UiEventKind,
        handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static,
    ) {
        let name = name.into();
        self.set_handler(&name, kind.into(), Some(Callback::handler(handler)));
        self.subscribed(Target::Name(&name), kind);
    }

    /// Like [`on`](Self::on), for one entity whatever its name. The handler goes with the entity, runs in place of the one for
    /// its name, and replaces any that it was given before for this kind.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// for member in ["Ash", "Bo"] {
    ///     let kick = ui.spawn(Element::new("Kick", UINode::button("Kick")));
    ///     ui.on_entity(kick, UiEventKind::Clicked, move |_, _| println!("{member} is out"));
    /// }
    /// ```
    pub fn on_entity(
        &mut self,
        entity: Entity,
        kind: UiEventKind,
        handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static,
    ) -> ListenerId {
        let earlier: Vec<_> =
            self.callbacks.listeners(Some(entity), kind.into(), When::AsHandler).map(|listener| listener.id).collect();
        for id in earlier {
            self.remove_listener(id);
        }
        self.listen(Some(entity.into()), kind, When::AsHandler, Callback::handler(handler))
    }

    shorthands! {
        /// Runs `handler` when a button or another control with this name is clicked.
        ///
        /// ```
        /// # use hudlight_engine::prelude::*;
        /// # let mut ui = Ui::new();
        /// ui.spawn(Element::new("Play", UINode::button("Play")));
        /// ui.on_click("Play", |ui, _event| {
        ///     ui.set_text("Play", "Loading");
        /// });
        /// # ui.fire("Play");
        /// # assert_eq!(ui.text("Play"), Some("Loading"));
        /// ```
        on_click: Clicked,
        /// Runs `handler` when a pointer goes down on any element with this name, which then takes presses.
        on_press: Pressed,
        /// Runs `handler` when the player changes the value of a widget with this name.
        on_change: Changed,
        /// Runs `handler` to fill in each row of a list with this name, those that it already has included.
        on_row: RowShown,
    }

    /// Runs `handler` when any element with this name is clicked, which then takes presses. The event says where.
    pub fn on_pointer(&mut self, name: impl Into<SmolStr>, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
        self.set_handler(&name.into(), Kinds::ANY_CLICK, Some(Callback::handler(handler)));
    }

    /// Adds, replaces or removes a name's handlers, and those that a [`Desc`](crate::Desc) gave the entities with the
    /// name, too. Returns whether there were any.
    fn set_handler(&mut self, name: &str, kinds: Kinds, handler: Option<Callback>) -> bool {
        if handler.is_some() {
            self.document.sync_widgets();
            if !kinds.intersects(Kinds::OF_ACTIONS) {
                self.note_if_unknown(Target::Name(name), Needs::Handler);
            } else if !name.is_empty() {
                self.report_unknown_action(name);
            }
        }
        let Document { tree, events, .. } = &mut self.document;
        let namesakes = events.subscriptions.has_had_listeners(kinds).then(|| tree.named(name)).into_iter().flatten();
        let own = namesakes.flat_map(|slot| self.callbacks.listeners(tree.entity(slot), kinds, When::AsHandler));
        let own: Vec<_> = own.map(|listener| listener.id).collect();
        for id in &own {
            self.callbacks.remove_listener(&mut events.subscriptions, *id);
        }
        tree.invalidate_input_scope();
        self.callbacks.set_handler(&mut events.subscriptions, name, kinds, handler) || !own.is_empty()
    }

    /// Runs `handler` on Escape or a gamepad's back button, unless a button within reach is marked as
    /// [`back`](field@crate::UINavigation::back), which is clicked instead.
    pub fn on_back(&mut self, handler: impl FnMut(&mut Ui, &UiEvent) + Send + 'static) {
        self.set_handler("", UiEventKind::Back.into(), Some(Callback::handler(handler)));
    }

    /// Whether [`settle`](Self::settle) or [`advance`](Self::advance) may have callbacks to run: listeners, or handlers for rows,
    /// tooltips, hover, long presses or an event that is waiting.
    pub fn has_layout_handlers(&self) -> bool {
        use UiEventKind::{ContextMenu, LongPress, RowShown, TooltipShown, TransitionEnded};
        let subscriptions = &self.document.events.subscriptions;
        subscriptions.has_had(Kinds::HOVER.with(Kinds::of(&[
            RowShown,
            TooltipShown,
            LongPress,
            ContextMenu,
            TransitionEnded,
        ]))) || self.document.interaction.actions.next_repeat().is_some()
            || subscriptions.has_had_listeners(Kinds::ALL)
            || !self.document.events.outbox.is_empty()
    }

    /// Removes the handlers for this name.
    pub fn remove_handlers(&mut self, name: &str) {
        if !name.is_empty() && !self.set_handler(name, Kinds::ALL, None) {
            self.note_if_unknown(Target::Name(name), Needs::Nothing);
        }
    }

    /// Removes the handler for this name and kind, and leaves the name's others.
    pub fn off(&mut self, name: &str, kind: UiEventKind) {
        self.set_handler(name, kind.into(), None);
    }

    /// Removes the [`on_pointer`](Self::on_pointer) handler for this name, and leaves the name's others.
    pub fn off_pointer(&mut self, name: &str) {
        self.set_handler(name, Kinds::ANY_CLICK, None);
    }

    /// Runs the [`on_click`](Self::on_click) handler of the button with this name, showing or not, as if it had been clicked.
    /// Returns whether it has one. Listeners are not run.
    pub fn fire(&mut self, name: &str) -> bool {
        let mut event = UiEvent::new(UiEventKind::Clicked);
        event.position = self.rect(name).map_or(Vec2::ZERO, |rect| rect.center());
        let tree = &self.document.tree;
        let button = tree.first(Target::Name(name), |slot| tree.is_button(slot));
        event.name = name.into();
        event.entity = button.and_then(|slot| tree.entity(slot));
        event.current_target = event.entity;
        event.local = Vec2::splat(0.5);
        self.document.add_item_and_player(&mut event);
        self.document.events.queue.push(event.clone());
        let entity = event.entity.or_else(|| self.find(name));
        let Some(handler) = self.handlers(entity, name, event.kind.into(), true).pop() else {
            self.note_if_unknown(Target::Name(name), Needs::Entity);
            return false;
        };
        handler.run(self, &mut event);
        true
    }

    /// The handlers for an event: those that a `Desc` gave the entity, or else the one for its name if `by_name`.
    fn handlers(&self, entity: Option<Entity>, name: &str, kinds: Kinds, by_name: bool) -> SmallVec<[Callback; 2]> {
        let own = entity.into_iter().flat_map(|entity| self.callbacks.listeners(Some(entity), kinds, When::AsHandler));
        let mut handlers: SmallVec<_> = own.map(|listener| listener.callback.clone()).collect();
        if handlers.is_empty() && by_name {
            handlers.extend(self.callbacks.handler(name, kinds).cloned());
        }
        handlers
    }

    /// Hands out the events that are waiting for callbacks. Returns whether there were any.
    #[inline]
    pub(super) fn run_due_handlers(&mut self) -> bool {
        /// Limits the events in one round, since handlers that set each other off would never end. The rest wait for
        /// the next.
        const MAX_EVENTS: usize = 100_000;
        self.callbacks.drop_gone(&mut self.document.events.subscriptions);
        if self.document.events.outbox.is_empty() || std::mem::replace(&mut self.callbacks.is_running, true) {
            return false;
        }
        profiling::scope!("handlers");
        let Running(ui) = &mut Running(self);
        for _ in 0..MAX_EVENTS {
            let Some((mut event, audience)) = ui.document.events.outbox.pop_front() else { break };
            if audience.listeners && is_current(&ui.document.tree, &event) {
                ui.propagate(&mut event.clone());
            }
            if audience.handlers && is_current(&ui.document.tree, &event) {
                let is_click = event.kind == UiEventKind::Clicked;
                for handler in
                    ui.handlers(event.entity, &event.name, event.kind.into(), !is_click || audience.is_control)
                {
                    handler.run(ui, &mut event);
                }
                // Looked up only now, since the others may have loaded another scene.
                if let Some(handler) = ui.callbacks.handler(&event.name, Kinds::ANY_CLICK).filter(|_| is_click).cloned()
                {
                    handler.run(ui, &mut event);
                }
            }
            ui.document.sync_widgets();
        }
        true
    }

    /// Takes an event down to its target and back up, through the entities that were above that when it set out.
    fn propagate(&mut self, event: &mut UiEvent) {
        let tree = &self.document.tree;
        let above =
            event.entity.and_then(|target| tree.slot(target)).into_iter().flat_map(|slot| tree.links().ancestry(slot));
        let path: SmallVec<[_; 8]> = above.map(|slot| tree.entity(slot)).collect();
        let down = path.iter().rev().map(|entity| (*entity, When::Capturing));
        let up = path.iter().copied().take(if event.kind.bubbles() { usize::MAX } else { 1 });
        for (entity, when) in down.chain(up.chain([None]).map(|entity| (entity, When::Bubbling))) {
            let listeners: SmallVec<[_; 2]> =
                self.callbacks.listeners(entity, event.kind.into(), when).cloned().collect();
            for listener in listeners {
                self.callbacks.drop_gone(&mut self.document.events.subscriptions);
                // An earlier one may have removed it, or destroyed its entity.
                if event.requests.stops_immediately || !self.callbacks.has_listener(entity, listener.id) {
                    continue;
                }
                let Document { tree, layout, .. } = &self.document;
                match entity.and_then(|entity| tree.slot(entity)) {
                    Some(slot) => set_current_target(tree, layout, event, slot),
                    None => event.current_target = None,
                }
                listener.callback.run(self, event);
            }
            if event.requests.stops_propagation {
                return;
            }
        }
    }

    /// What has happened since the last call, in order, but for [raw input](UiEventKind::is_raw_input). Unlike a handler, the loop over these can borrow the game.
    ///
    /// Lists are laid out first, so that the rows which the next frame draws are announced in time to be filled in. Only
    /// the latest 4,096 other events are kept, and the loss of earlier ones is [reported](Self::take_problems).
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// # ui.set_view(View::new(1280.0, 720.0));
    /// ui.spawn(Element::new("Buy", UINode::button("Buy")));
    /// # ui.input(Input::mouse(Phase::Down, [640.0, 360.0]));
    /// # ui.input(Input::mouse(Phase::Up, [640.0, 360.0]));
    /// let mut gold = 100;
    /// for event in ui.take_events() {
    ///     if event.kind == UiEventKind::Clicked && event.name == "Buy" {
    ///         gold -= 10;
    ///     }
    /// }
    /// # assert_eq!(gold, 90);
    /// ```
    pub fn take_events(&mut self) -> Vec<UiEvent> {
        self.lay_out_for_events();
        self.make_up_for_overflow();
        let Document { events, tree, .. } = &mut self.document;
        std::iter::from_fn(|| events.queue.pop()).filter(|event| is_current(tree, event)).collect()
    }

    /// The oldest event that has not been taken. Looping until there is none also gives the events that the loop itself
    /// causes, such as those for the rows of a list that it has just made longer.
    pub fn next_event(&mut self) -> Option<UiEvent> {
        loop {
            if self.document.events.queue.is_empty() {
                self.lay_out_for_events();
            }
            self.make_up_for_overflow();
            let event = self.document.events.queue.pop()?;
            if is_current(&self.document.tree, &event) {
                return Some(event);
            }
        }
    }

    fn lay_out_for_events(&mut self) {
        self.document.sync_widgets();
        if self.document.tree.has_had(ComponentMask::VIRTUAL_SCROLL | ComponentMask::TAKES_INTEREST) {
            self.settle();
        }
    }

    fn make_up_for_overflow(&mut self) {
        if self.document.events.queue.report_overflow(&mut self.document.problems) {
            let rows = self.document.events_for_all_rows();
            self.document.events.queue.replace_rows(rows);
        }
    }
}

impl Host for Ui {
    fn document(&mut self) -> &mut Document {
        &mut self.document
    }

    fn run_listeners(&mut self, event: &mut UiEvent) {
        self.document.sync_widgets();
        self.run_due_handlers();
        self.propagate(event);
    }
}

/// Ends a run of handlers, even one that a panic cuts short.
struct Running<'a>(&'a mut Ui);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.callbacks.is_running = false;
    }
}
