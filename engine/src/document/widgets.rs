//! Calls widgets: keeps their state, brings them up to date, and delivers their events and ticks.

use std::any::TypeId;
use std::sync::Arc;
use std::time::Duration;

use hudlight_core::Severity;
use hudlight_core::accesskit::{Action, ActionData, Node};
use hudlight_core::component::{AnyComponent, Change, ComponentMask, ComponentType};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::widget::{AnyState, AnyWidget, Edited, EventCx, TextState, WidgetCx, WidgetFlags, WidgetValue};
use legion::Entity;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Document, WidgetContext};
use crate::events::{set_current_target, set_target};
use crate::layout::Needed;
use crate::tree::{Custom, NodeFlags, Slot, SparseSet, Unwritten, WidgetLook};

/// One of an entity's widgets.
pub(crate) type WidgetId = (Slot, &'static ComponentType);

struct Mounted {
    kind: &'static ComponentType,
    /// `None` while its widget is being called.
    state: Option<Box<AnyState>>,
}

#[derive(Default)]
pub(super) struct Widgets {
    states: SparseSet<SmallVec<[Mounted; 1]>>,
    pub shared: FxHashMap<TypeId, Box<AnyState>>,
    /// Each entity's parts, the scene's and default ones alike.
    pub parts: FxHashMap<Slot, SmallVec<[Slot; 4]>>,
    pub timeouts: FxHashMap<WidgetId, Duration>,
    /// The widgets that have asked for the next frame.
    pub animated: FxHashSet<WidgetId>,
    pub layout_observers: FxHashSet<WidgetId>,
    /// The aspect that each image in a text was laid out with, or `None` for one that was missing.
    pub icon_aspects: FxHashMap<smol_str::SmolStr, Option<f32>>,
    /// The widgets that switch tabs.
    pub tab_lists: FxHashSet<WidgetId>,
    /// How often each list has been asked to refresh its rows in this frame, and how many rows it had when last asked.
    pub refreshes: FxHashMap<Slot, (u8, u32)>,
    pub active_descendant: Option<Entity>,
    /// While a change that the player made is being stored, the entities whose widgets it has reached.
    synced: Option<Vec<Slot>>,
}

/// A set's own order goes by addresses, which differ from run to run.
fn in_call_order(widgets: impl IntoIterator<Item = WidgetId>) -> SmallVec<[WidgetId; 4]> {
    let mut widgets = SmallVec::from_iter(widgets);
    widgets.sort_unstable_by_key(|(slot, kind): &WidgetId| (*slot, kind.name));
    widgets
}

impl Widgets {
    fn state(&self, (slot, kind): WidgetId) -> Option<&AnyState> {
        self.states.get(slot)?.iter().find(|mounted| mounted.kind == kind)?.state.as_deref()
    }

    fn mounted_mut(&mut self, (slot, kind): WidgetId) -> Option<&mut Mounted> {
        self.states.get_mut(slot)?.iter_mut().find(|mounted| mounted.kind == kind)
    }

    fn remove_state(&mut self, (slot, kind): WidgetId) -> Option<Box<AnyState>> {
        let all = self.states.get_mut(slot)?;
        let removed = all.remove(all.iter().position(|mounted| mounted.kind == kind)?);
        if all.is_empty() {
            self.states.remove(slot);
        }
        removed.state
    }
}

impl Document {
    /// Whether [`sync_widgets`](Self::sync_widgets) has events to deliver, data to show or popups to close.
    #[inline]
    pub(super) fn has_widget_work(&self) -> bool {
        !self.events.inbox.is_empty()
            || self.has_data_work()
            || self.tree.has_switched()
            || self.tree.top_layer().popups().iter().any(|popup| popup.is_closing)
    }

    /// The widget pass: brings widgets up to date with their components, and delivers the events that are waiting.
    #[inline]
    pub fn sync_widgets(&mut self) {
        self.tree.resolve_part_owners();
        if !self.tree.widgets_dirty().is_empty() || self.tree.has_unmounts() || self.has_widget_work() {
            self.run_widget_pass();
        }
    }

    fn run_widget_pass(&mut self) {
        profiling::scope!("widgets");
        // Widgets that answer each other's events would never end.
        for _ in 0..self.events.inbox.len() + 100_000 {
            self.close_popups();
            self.sync_stale_widgets();
            // Data comes last, since an event must name its item before that can move or go.
            let Some((mut event, audience)) = self.events.inbox.pop_front() else {
                if !self.has_data_work() {
                    return self.sound_switches();
                }
                self.run_data_pass();
                continue;
            };
            event.modifiers |= self.interaction.modifiers;
            self.post(&mut event, audience);
            // What an event leads to comes before those that were waiting behind it.
            let waiting = self.events.inbox.len();
            self.deliver(&mut event, &[], None);
            let caused = self.events.inbox.len() - waiting;
            self.events.inbox.rotate_right(caused);
        }
        self.events.inbox.clear();
        self.problems
            .error(None, "widgets emitted over 100,000 events in answer to each other, and were stopped".into());
    }

    fn sync_stale_widgets(&mut self) {
        /// For each entity. Widgets that keep invalidating each other would never end.
        const MAX_SYNCS: usize = 64;
        for count in 0.. {
            while let Some((slot, custom)) = self.tree.pop_unmount(None) {
                self.unmount(slot, &custom);
            }
            self.tree.resolve_part_owners();
            let Some((slot, change)) = self.tree.pop_widget_dirty() else { return };
            if count > MAX_SYNCS * self.tree.links().len() {
                let fault = "its widget is invalidated again each time that it is brought up to date";
                self.problems.error(Some(self.tree.name(slot)), fault.into());
            } else if self.tree.entity(slot).is_some() {
                self.sync_entity(slot, change);
            }
        }
    }

    fn sync_entity(&mut self, slot: Slot, change: Change) {
        if change.contains(Change::STRUCTURE) && self.tree.has(slot, ComponentMask::BIND) {
            self.bind_if_new(slot);
        }
        if let Some(synced) = &mut self.widgets.synced {
            synced.push(slot);
        }
        let kinds = self.widget_kinds(slot);
        if change.contains(Change::STRUCTURE) {
            for kind in &kinds {
                self.mount((slot, kind));
            }
            self.fit_parts(slot);
        }
        for kind in &kinds {
            let was_stale = self.tree.widgets_dirty().peek(slot);
            let edited = self.call((slot, kind), |widget, this, state, cx| widget.sync(this, state, cx)).flatten();
            let is_stale = self.tree.widgets_dirty().peek(slot);
            // It has already caught up with what it did to itself, unless its parts go by that.
            if self.write_back(slot, edited) && was_stale.is_empty() && is_stale.is_empty() {
                let marked = self.tree.take_widget_dirty(slot);
                if marked.contains(Change::STRUCTURE) {
                    self.tree.mark_widget_dirty(slot, marked);
                }
            }
        }
        if self.tree.has(slot, ComponentMask::SCROLL) {
            self.layout.mark_scroll_dirty(slot, Change::PAINT);
        } else if change.contains(Change::STRUCTURE) && !self.tree.has(slot, ComponentMask::VIRTUAL_SCROLL) {
            self.scrolling.forget_view(slot);
        }
        self.update_look(slot);
        self.tree.mark_access_dirty(slot, Change::TEXT);
    }

    /// Asks the entity's widgets for their style, and works out the words that it shows in place of its own.
    fn update_look(&mut self, slot: Slot) {
        let mut look = WidgetLook::default();
        self.read_widgets(slot, |widget, this, state, cx| {
            widget.style(this, state, cx, &mut look.style);
            if look.natural_size == Default::default() {
                look.natural_size = widget.measure(this);
            }
            if look.hit_shape == Default::default() {
                look.hit_shape = widget.hit_shape(this);
            }
        });
        let shown = look.style.text.take().map(|text| (text, None)).or_else(|| self.messages().shown_text(slot));
        self.tree.set_widget_look(slot, look);
        let (text, spans) = shown.map_or((None, None), |(text, spans)| (Some(text), spans));
        let spans = spans.map(|spans| self.with_icon_aspects(spans));
        self.fit_links(slot, spans.as_deref().unwrap_or_default());
        if self.tree.style_override(slot).map_or((&None, &None), |old| (&old.text, &old.spans)) != (&text, &spans) {
            self.tree.edit_style_override(slot, |style| (style.text, style.spans) = (text, spans));
        }
    }

    fn widget_kinds(&self, slot: Slot) -> SmallVec<[&'static ComponentType; 2]> {
        self.tree.widgets(slot).map(|(_, component)| component.component_type()).collect()
    }

    fn custom(&self, (slot, kind): WidgetId) -> Option<&Custom> {
        self.tree.customs(slot).iter().find(|custom| custom.kind == kind)
    }

    fn mount(&mut self, id: WidgetId) {
        let unmounted = self.custom(id).filter(|_| self.widgets.state(id).is_none());
        let Some(widget) = unmounted.and_then(|custom| custom.behavior.clone()) else { return };
        for icon in widget.icons() {
            self.images.add_icon(icon);
        }
        self.widgets.tab_lists.extend(widget.flags().contains(WidgetFlags::SWITCHES_TABS).then_some(id));
        // A widget that panicked in a call is still listed, with no state.
        self.widgets.remove_state(id);
        self.widgets.states.get_or_default(id.0).push(Mounted { kind: id.1, state: Some(widget.new_state()) });
    }

    /// Calls a widget that may change the document. `None` if there is no such widget.
    fn call<R>(
        &mut self,
        id: WidgetId,
        call: impl FnOnce(&dyn AnyWidget, &dyn AnyComponent, &mut AnyState, &mut dyn EventCx) -> R,
    ) -> Option<R> {
        let Custom { component, behavior, .. } = self.custom(id)?.clone();
        let (widget, entity) = (behavior?, self.tree.entity(id.0)?);
        let mut state = self.widgets.mounted_mut(id)?.state.take()?;
        let result = call(&*widget, &*component, &mut *state, &mut WidgetContext::new(&mut *self, id, entity));
        if let Some(mounted) = self.widgets.mounted_mut(id) {
            mounted.state = Some(state);
        }
        Some(result)
    }

    /// Lays out what a widget may ask about when it is given an event or a tick. The standard ones look only at themselves.
    #[inline]
    fn require_for(&mut self, (slot, kind): WidgetId) {
        self.require(if kind.is_standard() { Needed::ContentsOf(slot) } else { Needed::Everything });
    }

    /// Calls each of an entity's widgets with a context that only reads.
    pub fn read_widgets<'a>(
        &'a self,
        slot: Slot,
        mut read: impl FnMut(&'a dyn AnyWidget, &'a dyn AnyComponent, &'a AnyState, &dyn WidgetCx),
    ) {
        let Some(entity) = self.tree.entity(slot) else { return };
        for (widget, component) in self.tree.widgets(slot) {
            let id = (slot, component.component_type());
            if let Some(state) = self.widgets.state(id) {
                read(widget, component, state, &WidgetContext::new(self, id, entity));
            }
        }
    }

    /// Stores what a widget made of its component, and returns whether it made anything. A widget's arithmetic may overshoot
    /// a range, and that is no mistake to report.
    fn write_back(&mut self, slot: Slot, edited: Edited) -> bool {
        let Some(mut component) = edited else { return false };
        if !component.is_valid() {
            <dyn AnyComponent>::make_mut(&mut component).repair(&mut drop);
        }
        self.tree.set_shared(slot, component, &mut self.problems);
        self.tree.mark_unwritten(slot, Unwritten::REST);
        true
    }

    /// Stores a change that the player made. If the value is new, the widget's twins in other layout variants take it too.
    fn commit(&mut self, slot: Slot, edited: Edited) {
        self.tree.mark_access_dirty(slot, Change::TEXT);
        if edited.is_none() {
            return;
        }
        let (entity, old) = (self.tree.entity(slot), self.tree.value(slot));
        self.write_back(slot, edited);
        // Its `sync` may yet move the value, as onto a step, or that of another, as a radio button does.
        self.widgets.synced = (!self.bindings.bound.is_empty()).then(Vec::new);
        self.sync_stale_widgets();
        for synced in self.widgets.synced.take().into_iter().flatten().filter(|synced| *synced != slot).chain([slot]) {
            self.write_back_to_data(synced);
        }
        let is_there = self.tree.entity(slot) == entity;
        let Some(new) = self.tree.value(slot).filter(|new| is_there && Some(new) != old.as_ref()) else { return };
        let namesakes = self.tree.named(self.tree.name(slot));
        for twin in namesakes.filter(|twin| self.tree.are_on_variants(slot, *twin)).collect::<Vec<_>>() {
            self.set_value(twin, &new);
        }
        self.events.announce(&self.tree, &self.layout, UiEventKind::Changed, slot, None);
    }

    /// The component that an entity's widget would be with `value`. `None` if none of them can hold it.
    fn with_value(&self, slot: Slot, value: &WidgetValue) -> Option<Arc<dyn AnyComponent>> {
        let is_finite =
            value.as_number().is_none_or(f32::is_finite) && value.as_vector().is_none_or(|it| it.is_finite());
        let mut holders =
            self.tree.widgets(slot).filter(|(widget, _)| is_finite && widget.flags().contains(WidgetFlags::HAS_VALUE));
        let entity = self.tree.entity(slot)?;
        holders.find_map(|(widget, drawn)| {
            let component = self.tree.component(slot, drawn.component_type())?;
            widget.set_value(component, &WidgetContext::new(self, (slot, component.component_type()), entity), value)
        })
    }

    /// Sets a widget's value for the game, with no `Changed` event. Returns whether it can hold that.
    pub fn set_value(&mut self, slot: Slot, value: &WidgetValue) -> bool {
        let Some(component) = self.with_value(slot, value) else { return false };
        self.tree.insert_component(slot, component, &mut self.problems);
        true
    }

    /// Sets a widget's value for the player. Returns whether it can hold that.
    pub fn enter_value(&mut self, slot: Slot, value: &WidgetValue) -> bool {
        let edited = self.with_value(slot, value);
        let can_hold = edited.is_some();
        self.commit(slot, edited);
        can_hold
    }

    /// Gives an event to the widgets of `first`, and then to those from its origin upward, until one stops or prevents it.
    /// Those of `except` are passed over.
    pub fn deliver(&mut self, event: &mut UiEvent, first: &[Option<Slot>], except: Option<Entity>) {
        if !self.tree.has_had(ComponentMask::WIDGET) {
            return;
        }
        let origin = event.part.and_then(|part| self.tree.slot(part));
        let above = origin.into_iter().flat_map(|origin| self.tree.links().ancestry(origin));
        let with_owner = |slot: Slot| {
            let is_handle = self.tree.links()[slot].is(NodeFlags::HANDLE);
            [Some(slot), is_handle.then(|| self.tree.owner_of_part(slot)).flatten()]
        };
        let bubbled = above.take(if event.kind.bubbles() { usize::MAX } else { 1 }).flat_map(with_owner);
        let mut path = SmallVec::<[Entity; 4]>::new();
        for slot in
            first.iter().copied().chain(bubbled).flatten().filter(|slot| self.tree.has(*slot, ComponentMask::WIDGET))
        {
            path.extend(self.tree.entity(slot).filter(|entity| !path.contains(entity) && Some(*entity) != except));
        }
        event.requests = Default::default();
        for entity in path {
            self.deliver_to(entity, event);
            if event.requests.stops_propagation || event.default_prevented() || event.requests.capture.is_some() {
                break;
            }
        }
    }

    /// Gives an event to the widgets of one entity.
    pub fn deliver_to(&mut self, entity: Entity, event: &mut UiEvent) {
        let Some(slot) = self.tree.slot(entity) else { return };
        // One that was disabled midway must still hear the end of what it heard begin.
        use UiEventKind::{Blurred, Left, LostPointerCapture, PointerCancel, Released};
        let is_ending = matches!(event.kind, PointerCancel | LostPointerCapture | Released | Left | Blurred);
        if self.tree.is_disabled(slot) && !is_ending && !event.kind.is_for_widgets() {
            return;
        }
        // As in a shadow tree, a widget that is itself a default part sees the target that its owner does not.
        if let Some(origin) = event.part.and_then(|part| self.tree.slot(part)) {
            let is_visible = |above: &Slot| *above == slot || !self.tree.is_in_shadow(*above);
            let target = self.tree.links().ancestry(origin).find(is_visible).unwrap_or(origin);
            if self.tree.entity(target) != event.entity {
                set_target(&self.tree, event, target);
            }
        }
        self.require(Needed::ContentsOf(slot));
        set_current_target(&self.tree, &self.layout, event, slot);
        for kind in self.widget_kinds(slot) {
            self.require_for((slot, kind));
            let edited = self.call((slot, kind), |widget, this, state, cx| widget.event(this, state, cx, event));
            self.commit(slot, edited.flatten());
            if event.default_prevented() || event.requests.capture.is_some() || self.tree.slot(entity).is_none() {
                return;
            }
        }
    }

    /// Returns whether any of the entity's widgets could do it.
    pub fn run_access_action(&mut self, slot: Slot, action: Action, data: Option<&ActionData>) -> bool {
        self.widget_kinds(slot).into_iter().any(|kind| {
            let outcome =
                self.call((slot, kind), |widget, this, state, cx| widget.access_action(this, state, cx, action, data));
            let (edited, is_done) = outcome.unwrap_or_default();
            self.commit(slot, edited);
            is_done
        })
    }

    /// What an entity's widgets say of it to a screen reader. Its role is `Unknown` if none has given it one.
    pub fn access_node(&self, slot: Slot) -> Node {
        let mut node = Node::new(hudlight_core::accesskit::Role::Unknown);
        self.read_widgets(slot, |widget, this, state, cx| widget.accessibility(this, state, cx, &mut node));
        node
    }

    pub fn active_descendant(&self) -> Option<Slot> {
        self.tree.slot(self.widgets.active_descendant?)
    }

    /// Of the text that the player is in.
    pub fn text_state(&self) -> Option<TextState<'_>> {
        let mut found = None;
        self.read_widgets(self.interaction.editing()?, |widget, this, state, _| {
            found = found.or_else(|| widget.text_state(this, state));
        });
        found
    }

    pub fn check_widgets(&self, slot: Slot, report: &mut dyn FnMut(Severity, String)) {
        self.read_widgets(slot, |widget, this, _, cx| widget.check(this, cx, report));
    }

    fn tick(&mut self, id: WidgetId, elapsed: Duration) {
        self.require_for(id);
        let edited = self.call(id, |widget, this, state, cx| widget.tick(this, state, cx, elapsed));
        self.commit(id.0, edited.flatten());
        self.sync_widgets();
    }

    #[inline]
    pub(super) fn run_animation_frames(&mut self, elapsed: Duration) {
        if self.has_animated_widgets() {
            self.lay_out();
            for id in in_call_order(std::mem::take(&mut self.widgets.animated)) {
                self.tick(id, elapsed);
            }
        }
        self.run_timeouts();
    }

    /// Returns whether any was due.
    #[inline]
    pub(super) fn run_timeouts(&mut self) -> bool {
        if self.widgets.timeouts.values().all(|due| *due > self.clock) {
            return false;
        }
        self.lay_out();
        let mut due: Vec<_> = self.widgets.timeouts.extract_if(|_, due| *due <= self.clock).collect();
        due.sort_by_key(|((slot, kind), due)| (*due, *slot, kind.name));
        for (id, _) in due {
            self.tick(id, Duration::ZERO);
        }
        true
    }

    pub fn has_animated_widgets(&self) -> bool {
        !self.widgets.animated.is_empty()
    }

    /// When a widget is next due to be called.
    pub(super) fn next_widget_call(&self) -> Option<Duration> {
        let is_due = self.has_animated_widgets() || self.has_late_refreshes();
        is_due.then_some(self.clock).or_else(|| self.widgets.timeouts.values().min().copied())
    }

    pub(super) fn run_after_scroll(&mut self, view: Slot) {
        for kind in self.widget_kinds(view) {
            self.call((view, kind), |widget, this, state, cx| widget.after_scroll(this, state, cx));
        }
    }

    #[inline]
    pub(super) fn run_after_resize(&mut self) {
        while let Some(slot) = self.layout.pop_resized() {
            for kind in self.widget_kinds(slot) {
                self.call((slot, kind), |widget, this, state, cx| widget.after_resize(this, state, cx));
            }
        }
    }

    /// The tabs that bumpers switch: of those that the player can get at, the nearest to focus.
    pub fn nearest_tab_list(&mut self) -> Option<Slot> {
        let lists: SmallVec<[Slot; 4]> = self.widgets.tab_lists.iter().map(|(slot, _)| *slot).collect();
        lists.first()?;
        self.lay_out_with(Needed::Controls);
        let query = self.hit_query();
        let scope = query.scope();
        let usable = lists.into_iter().filter(|slot| query.is_usable(&scope, *slot));
        query.tree.nearest_to(query.interaction.focused().unwrap_or(Slot::ROOT), usable)
    }

    #[inline]
    pub(super) fn run_after_layout(&mut self) {
        if self.widgets.layout_observers.is_empty() {
            return;
        }
        profiling::scope!("after layout");
        for id in in_call_order(self.widgets.layout_observers.iter().copied()) {
            self.require_for(id);
            self.call(id, |widget, this, state, cx| widget.after_layout(this, state, cx));
        }
    }

    /// For a widget that has been removed, or whose entity is about to go.
    fn unmount(&mut self, slot: Slot, custom: &Custom) {
        let id = (slot, custom.kind);
        let (Some(widget), Some(entity)) = (&custom.behavior, self.tree.entity(slot)) else { return };
        if let Some(mut state) = self.widgets.remove_state(id) {
            widget.unmount(&*custom.component, &mut *state, &mut WidgetContext::new(&mut *self, id, entity));
        }
        self.widgets.timeouts.remove(&id);
        self.widgets.animated.remove(&id);
        self.widgets.layout_observers.remove(&id);
        self.widgets.tab_lists.remove(&id);
        if widget.flags().contains(WidgetFlags::TOP_LAYER) {
            self.tree.set_popover(slot, None);
            self.tree.set_placement(slot, None);
        }
        self.input_pass().release_grab(slot);
        self.remove_popups_of(id);
        if widget.flags().contains(WidgetFlags::VIRTUAL_SCROLL) {
            for (_, row) in self.tree.rows().of(slot).collect::<Vec<_>>() {
                self.destroy(row);
            }
        }
    }

    /// For an entity that is about to go.
    #[inline]
    pub(super) fn forget_widgets(&mut self, slot: Slot) {
        while let Some((_, custom)) = self.tree.pop_unmount(Some(slot)) {
            self.unmount(slot, &custom);
            self.widgets.parts.remove(&slot);
            self.scrolling.forget_view(slot);
        }
        if self.tree.has(slot, ComponentMask::WIDGET) {
            for custom in SmallVec::<[Custom; 2]>::from(self.tree.customs(slot)) {
                self.unmount(slot, &custom);
            }
            self.widgets.parts.remove(&slot);
            self.widgets.refreshes.remove(&slot);
            self.scrolling.forget_view(slot);
            // A widget may have made children while it was being unmounted.
            while let Some(child) = self.tree.links()[slot].last_child {
                self.destroy(child);
            }
        }
    }
}
