//! Popovers and menus, and the controls that open them. They are ordinary elements of the scene, as in HTML.

use hudlight_core::accesskit::{Action, HasPopup, Node, Role};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::geometry::Rect;
use hudlight_core::input::Navigation;
use hudlight_core::model::{Alignment, UINode};
use hudlight_core::widget::{
    Beside, EventCx, PartStyle, PopoverMode, Side, SyncCx, Widget, WidgetCx, WidgetFlags, WidgetStyle, WidgetValue,
};
use hudlight_core::{Entity, Severity, SmolStr, Vec2, component, keyword};

use crate::elements::{check_name, command, set_visible};

component! {
    /// Shows an element over the rest of the UI, next to another. It flips and slides to stay in the safe area.
    UIPopover: Widget {
        /// Its value: whether it shows.
        open: bool = false => WIDGET;
        /// The name of what it goes next to. With none, that is what opened it, or else its parent.
        anchor: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// The side of that which it goes on, if there is room.
        side: Side = Side::Bottom => WIDGET;
        /// How it lines up along that side.
        align: Alignment = Alignment::Start => WIDGET;
        /// Between the two.
        gap: f32 = 6.0 => WIDGET;
        /// Whether it takes focus, and closes on a press outside it or the back action. Otherwise only the game closes it.
        light_dismiss: bool = true => WIDGET;
        /// Whether it is a menu, which closes when a button in it is clicked.
        menu: bool = false;
    }
}

keyword! {
    /// What opens a popover.
    PopoverTrigger {
        Click = "click",
        /// The right mouse button, a long press, the menu key or a gamepad's north button. It opens at the pointer, if there is one.
        ContextMenu = "context-menu",
    }
}

component! {
    /// Has an element open a [`UIPopover`]. Many may share one.
    UIPopoverTarget: Widget {
        /// The popover's name. With none, it is the first child that is one.
        popover: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// What opens it.
        on: PopoverTrigger = PopoverTrigger::Click => WIDGET;
    }
}

#[derive(Default)]
pub struct PopoverState {
    /// `None` until it is first known.
    mode: Option<Option<PopoverMode>>,
    invoker: Option<Entity>,
    /// Where a pointer opened it, from the corner of the invoker.
    point: Option<Vec2>,
    /// Whether it and its anchor were showing at the last layout. `None` until the first after it has opened.
    was_seen: Option<bool>,
    layout_revision: Option<u64>,
}

/// The popover that `entity` is in.
fn popover_around(cx: &dyn WidgetCx, entity: Entity) -> Option<(Entity, &UIPopover)> {
    std::iter::successors(Some(entity), |inner| cx.parent(*inner)).find_map(|outer| Some((outer, cx.get(outer)?)))
}

/// The direction that leads into a submenu from one of a menu's items, and the one that leads back.
fn inward_and_outward(cx: &dyn WidgetCx, item: Entity) -> [Option<Navigation>; 2] {
    if cx.is_mirrored(item) { [Navigation::Left, Navigation::Right] } else { [Navigation::Right, Navigation::Left] }
        .map(Some)
}

impl UIPopover {
    fn anchor_entity(&self, state: &PopoverState, cx: &dyn WidgetCx) -> Option<Entity> {
        // A screen has no box, and a popover that is on one stays where its own fields put it.
        let parent = || {
            cx.parent(cx.entity()).filter(|parent| cx.layout(*parent).is_some() || cx.get::<UINode>(*parent).is_some())
        };
        if self.anchor.is_empty() { state.invoker.or_else(parent) } else { cx.find(&self.anchor) }
    }

    /// The menu whose item opened this one.
    fn parent_menu(state: &PopoverState, cx: &dyn WidgetCx) -> Option<Entity> {
        popover_around(cx, state.invoker?).filter(|(_, popover)| popover.menu).map(|(entity, _)| entity)
    }

    /// Closes it, and the menus that led to it.
    fn close_all(&mut self, state: &PopoverState, cx: &mut dyn EventCx) {
        self.open = false;
        if let Some(menu) = Self::parent_menu(state, cx) {
            command(cx, menu, false, None);
        }
    }

    fn on_command(&mut self, state: &mut PopoverState, cx: &mut dyn EventCx, event: &UiEvent) {
        if event.value == Some(true.into()) {
            let corner = event.source.map_or(Vec2::ZERO, |invoker| cx.bounds_in(invoker, None).min());
            self.open = true;
            state.invoker = event.source;
            state.point = event.pointer.map(|_| cx.point_in(None, event.position) - corner);
            cx.invalidate(cx.entity());
        } else if event.source == Some(cx.entity()) {
            self.open = false;
        } else if self.open {
            self.close_all(state, cx);
        }
    }

    /// Whether a press that closes it should do nothing more. That on its invoker would open it again.
    fn swallows(&self, state: &PopoverState, cx: &dyn WidgetCx, event: &UiEvent) -> bool {
        let is_on_invoker = event.source.zip(state.invoker).is_some_and(|(hit, invoker)| cx.is_within(hit, invoker));
        let is_in_another = event.source.is_some_and(|hit| popover_around(cx, hit).is_some());
        is_on_invoker || (self.menu && !is_in_another)
    }
}

impl Widget for UIPopover {
    type State = PopoverState;

    const FLAGS: WidgetFlags =
        WidgetFlags::TOP_LAYER.union(WidgetFlags::HAS_VALUE).union(WidgetFlags::HAS_BOX).union(WidgetFlags::SOLID);

    fn default_class(&self, _: &UINode) -> &'static str {
        if self.menu { "widget-popup widget-menu" } else { "widget-popup" }
    }

    fn sync(&mut self, state: &mut PopoverState, cx: &mut dyn SyncCx) {
        let own = cx.entity();
        let mode = self.open.then_some(if self.light_dismiss { PopoverMode::Auto } else { PopoverMode::Manual });
        if state.mode.replace(mode) != Some(mode) {
            state.was_seen = None;
            cx.set_popover(mode);
            cx.style_part(own, PartStyle::default());
            set_visible(cx, own, self.open);
            cx.observe_layout(self.open);
        }
        if !self.open {
            state.invoker = None;
            state.point = None;
        }
        state.layout_revision = None;
    }

    fn style(&self, _: &PopoverState, _: &dyn WidgetCx, style: &mut WidgetStyle) {
        style.is_boxed = true;
    }

    fn after_layout(&self, state: &mut PopoverState, cx: &mut dyn EventCx) {
        let (own, anchor) = (cx.entity(), self.anchor_entity(state, cx));
        let is_lost = anchor.map_or(!self.anchor.is_empty(), |anchor| cx.layout(anchor).is_none());
        let is_seen = !is_lost && cx.layout(own).is_some();
        // One that has yet to be seen waits, as does the twin in another layout variant, which opens when this one does.
        match state.was_seen.replace(is_seen) {
            Some(true) if !is_seen && self.light_dismiss => return command(cx, own, false, None),
            None if !is_seen => cx.set_popover(None),
            Some(false) if is_seen => cx.set_popover(state.mode.flatten()),
            _ => {}
        }
        if state.layout_revision.replace(cx.layout_revision()) == Some(cx.layout_revision()) {
            return;
        }
        cx.style_part(own, PartStyle { is_hidden: is_lost, ..PartStyle::default() });
        let Some(bounds) = anchor.filter(|_| !is_lost).map(|anchor| cx.bounds_in(anchor, None)) else { return };
        match state.point.filter(|_| self.anchor.is_empty()).map(|point| bounds.min() + point) {
            Some(point) => cx.place_beside(
                own,
                Rect::between(point, point),
                Beside { side: Side::Bottom, align: Alignment::Start, gap: 2.0 },
            ),
            None => cx.place_beside(own, bounds, Beside { side: self.side, align: self.align, gap: self.gap }),
        }
    }

    fn event(&mut self, state: &mut PopoverState, cx: &mut dyn EventCx, event: &mut UiEvent) {
        let part = event.part.unwrap_or(cx.entity());
        let leads_back = || {
            self.menu && Self::parent_menu(state, cx).is_some() && event.navigation == inward_and_outward(cx, part)[1]
        };
        match event.kind {
            UiEventKind::Command => self.on_command(state, cx, event),
            UiEventKind::LightDismiss => {
                self.open = false;
                if self.swallows(state, cx, event) {
                    event.prevent_default();
                }
            }
            UiEventKind::Navigate
                if self.light_dismiss && (event.navigation == Some(Navigation::Back) || leads_back()) =>
            {
                self.open = false;
                event.prevent_default();
            }
            UiEventKind::Clicked if self.menu => {
                let is_command =
                    cx.flags(part) & (WidgetFlags::CONTROL | WidgetFlags::HAS_VALUE) == WidgetFlags::CONTROL;
                if is_command && cx.get::<UIPopoverTarget>(part).is_none() && event.entity == event.part {
                    self.close_all(state, cx);
                }
            }
            _ => {}
        }
        // It is not inside what is above it, as the player sees it.
        event.stop_propagation();
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(self.open.into())
    }

    fn set_value(&mut self, value: &WidgetValue) -> bool {
        value.as_bool().inspect(|open| self.open = *open).is_some()
    }

    fn accessibility(&self, _: &PopoverState, _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(if self.menu { Role::Menu } else { Role::Dialog });
    }

    fn check(&self, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {
        check_name(cx, "anchor", &self.anchor, report);
    }
}

impl UIPopoverTarget {
    fn target(&self, cx: &dyn WidgetCx) -> Option<Entity> {
        let is_popover = |entity: &Entity| cx.get::<UIPopover>(*entity).is_some();
        if self.popover.is_empty() {
            cx.children(cx.entity()).into_iter().find(is_popover)
        } else {
            cx.find(&self.popover).filter(is_popover)
        }
    }
}

impl Widget for UIPopoverTarget {
    type State = ();

    const FLAGS: WidgetFlags = WidgetFlags::SOLID.union(WidgetFlags::FOCUSABLE_WHEN_EMPTY);

    /// Its node's text is its label, as on any element.
    fn node_defaults(&self, _: &UINode, defaults: UINode) -> UINode {
        defaults
    }

    fn event(&mut self, (): &mut (), cx: &mut dyn EventCx, event: &mut UiEvent) {
        let own = cx.entity();
        let opens = match (self.on, event.kind) {
            (PopoverTrigger::Click, UiEventKind::Clicked) => event.is_at_target(),
            (PopoverTrigger::Click, UiEventKind::Navigate) => {
                event.navigation == inward_and_outward(cx, own)[0]
                    && popover_around(cx, own).is_some_and(|(_, outer)| outer.menu)
            }
            (PopoverTrigger::ContextMenu, kind) => kind == UiEventKind::ContextMenu,
            _ => false,
        };
        if let Some(popover) = opens.then(|| self.target(cx)).flatten() {
            let pointer = event.pointer.filter(|_| self.on == PopoverTrigger::ContextMenu);
            command(cx, popover, true, pointer.map(|id| (id, event.position)));
            event.prevent_default();
        }
    }

    fn accessibility(&self, (): &(), _: &dyn WidgetCx, node: &mut Node) {
        if self.on == PopoverTrigger::Click {
            node.set_has_popup(HasPopup::Menu);
        } else {
            node.add_action(Action::ShowContextMenu);
        }
    }

    fn check(&self, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {
        if self.target(cx).is_none() {
            let which =
                if self.popover.is_empty() { "among its children".into() } else { format!("named {:?}", self.popover) };
            report(Severity::Warning, format!("it opens nothing: there is no UIPopover {which}"));
        }
    }
}
