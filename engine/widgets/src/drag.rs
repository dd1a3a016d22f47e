//! Drag and drop. A ghost of the element is carried, and nothing moves until the game moves it.

use std::sync::Arc;
use std::time::Duration;

use hudlight_core::accesskit::{Action, ActionData, CustomAction, Node};
use hudlight_core::component::{Component, ComponentMask, ComponentType};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::geometry::Rect;
use hudlight_core::input::{Cursor, Navigation, PointerId};
use hudlight_core::model::{Kind, UIGroup, UINode};
use hudlight_core::widget::{
    EventCx, Grab, PartPlacement, PopupKind, States, SyncCx, Widget, WidgetCx, WidgetFlags, WidgetStyle, WidgetValue,
};
use hudlight_core::{Element, Entity, SmolStr, Vec2, component};

use crate::UIProgress;

component! {
    /// Lets the player carry an element to a [`UIDropTarget`]. A copy is carried, and the game decides what a drop does.
    UIDraggable: Widget {
        /// What targets go by to accept it.
        kind: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// The value that a drop's event has.
        data: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
    }
}

component! {
    /// Takes drops.
    UIDropTarget: Widget {
        /// The kinds that it takes. With none, it takes any.
        accepts: Arc<[SmolStr]> = Arc::default(), from impl Into<Arc<[SmolStr]>> => WIDGET;
    }
}

/// What drop targets know of the drag that is going on.
struct Carried {
    source: Entity,
    kind: SmolStr,
    /// The target that would take it now.
    over: Option<Entity>,
}

fn carried(cx: &dyn WidgetCx) -> Option<&Carried> {
    cx.shared::<Option<Carried>>()?.as_ref()
}

fn set_carried(cx: &mut dyn SyncCx, carried: Option<Carried>) {
    *cx.shared_mut() = carried;
    for entity in cx.entities_with(UIDropTarget::registered()).into_iter().chain([cx.entity()]) {
        cx.invalidate(entity);
    }
}

/// Whether `target` would take what is being carried.
fn accepts(cx: &dyn WidgetCx, target: Entity) -> bool {
    let Some((carried, UIDropTarget { accepts, .. })) = carried(cx).zip(cx.get(target)) else { return false };
    (accepts.is_empty() || accepts.contains(&carried.kind))
        && !cx.is_within(target, carried.source)
        && !cx.is_disabled(target)
}

fn set_over(cx: &mut dyn SyncCx, over: Option<Entity>) {
    let Some(carried) = cx.shared_mut::<Option<Carried>>() else { return };
    let old = std::mem::replace(&mut carried.over, over);
    if old != over {
        for target in [old, over].into_iter().flatten() {
            cx.invalidate(target);
        }
    }
}

/// A drag, as its source knows it.
pub struct Drag {
    ghost: Option<Entity>,
    /// The ghost's box, from the pointer.
    bounds: Rect,
    /// With none, the ghost goes with focus.
    pointer: Option<(PointerId, Vec2)>,
    /// Where it began, in the view.
    start: Vec2,
    /// With no pointer, the control that it was last said to have moved to.
    focused: Option<Entity>,
}

/// Leaves only what an element looks like.
fn make_inert(element: &mut Element) {
    const LOOKS: ComponentMask = ComponentMask::NODE
        .union(ComponentMask::CONTAINER)
        .union(ComponentMask::LAYOUT_ITEM)
        .union(ComponentMask::RECT_TRANSFORM)
        .union(ComponentMask::GROUP)
        .union(ComponentMask::BOX_STYLE)
        .union(ComponentMask::SPRITE_STYLE)
        .union(ComponentMask::TEXT_STYLE)
        .union(ComponentMask::SHADER)
        .union(ComponentMask::RICH_TEXT)
        .union(ComponentMask::LOCALIZED);
    let only_draws =
        |kind: &ComponentType| kind.widget.is_some_and(|widget| UIProgress::FLAGS.contains(widget.flags()));
    let Element { mut components, children, .. } = std::mem::take(element);
    components.retain(|kind| LOOKS.contains(kind.mask) || only_draws(kind));
    components.other.clear();
    if let Some(node) = components.node.as_mut().filter(|node| node.kind == Kind::Button) {
        node.kind = Kind::Panel;
    }
    element.components = components;
    element.children = children;
}

fn ghost_of(cx: &dyn SyncCx) -> Option<Element> {
    let mut ghost = cx.copy_element(cx.entity())?;
    ghost.for_each_mut(&mut make_inert);
    let zoom = cx.layout(cx.entity())?.container.map_or(Vec2::ONE, |outer| cx.zoom(outer));
    let node = ghost.components.node.get_or_insert_with(|| cx.node().clone());
    node.scale_x *= zoom.x;
    node.scale_y *= zoom.y;
    ghost.components.get_or_default::<UIGroup>().opacity = 0.85;
    Some(ghost)
}

impl Drag {
    fn place_ghost(&self, cx: &mut dyn EventCx) {
        let grip = match self.pointer {
            Some((_, position)) => cx.point_in(None, position),
            None => {
                let focused = cx.focused().unwrap_or(cx.entity());
                let over = accepts(cx, focused).then_some(focused);
                set_over(cx, over);
                // A little aside, so that what is under it shows.
                cx.bounds_in(focused, None).center() + self.bounds.size() * Vec2::new(0.2, -0.2)
            }
        };
        let corner = grip + self.bounds.min();
        if let Some(ghost) = self.ghost {
            cx.style_part(ghost, PartPlacement::Exact(Rect { x: corner.x, y: corner.y, ..self.bounds }).into());
        }
    }

    fn announce_move(&self, cx: &mut dyn EventCx, position: Vec2) {
        let mut moved = cx.new_event(UiEventKind::DragMoved, cx.entity(), self.pointer);
        moved.position = position;
        moved.delta = position - self.start;
        moved.drop_target = carried(cx).and_then(|carried| carried.over);
        cx.emit(moved);
    }

    /// Finds the target under the pointer. The place that it was taken from is not in the way.
    fn find_target(cx: &mut dyn EventCx, position: Vec2) {
        let under = cx.hit_test(position, Some(cx.entity()));
        let mut outward = std::iter::successors(under, |inner| cx.layout(*inner)?.container);
        let over = outward.find(|entity| accepts(cx, *entity));
        set_over(cx, over);
    }

    /// Scrolls the view that the pointer is near the edge of. Returns whether there was one that moved.
    fn scroll_at_edge(cx: &mut dyn EventCx, position: Vec2, seconds: f32) -> bool {
        /// In the view's px.
        const EDGE: f32 = 36.0;
        /// In the view's px per second.
        const SPEED: f32 = 700.0;
        let views = cx.hit_test(position, None).map(|under| cx.scroll_views(under)).unwrap_or_default();
        views.into_iter().any(|view| {
            let (point, size) = (cx.point_in(Some(view), position), cx.layout(view).unwrap_or_default().size);
            let edge = (size / 4.0).min(Vec2::splat(EDGE));
            cx.scroll_by(view, (point - point.clamp(edge, size - edge)) / edge * SPEED * seconds.min(0.1))
        })
    }
}

impl UIDraggable {
    /// `pointer` is where it went down. Returns false if something else is being carried.
    fn pick_up(&self, drag: &mut Option<Drag>, cx: &mut dyn EventCx, pointer: Option<(PointerId, Vec2)>) -> bool {
        let grab = Grab { cursor: pointer.map(|_| Cursor::Grabbing), confines_focus: pointer.is_none() };
        if drag.is_some() || !cx.set_grab(Some(grab)) {
            return false;
        }
        let (source, size) = (cx.entity(), cx.layout(cx.entity()).unwrap_or_default().size);
        let center = cx.bounds_in(source, None).center();
        let corner = center - size / 2.0 - pointer.map_or(center, |(_, position)| cx.point_in(None, position));
        let ghost = ghost_of(cx).and_then(|ghost| cx.open_popup(ghost, PopupKind::Free));
        set_carried(cx, Some(Carried { source, kind: self.kind.clone(), over: None }));
        let started = cx.new_event(UiEventKind::DragStarted, source, pointer);
        let (start, focused) = (started.position, cx.focused());
        cx.emit(started);
        cx.observe_layout(true);
        drag.insert(Drag { ghost, bounds: Rect::between(corner, corner + size), pointer, start, focused })
            .place_ghost(cx);
        true
    }

    fn pick_up_by_pointer(&self, drag: &mut Option<Drag>, cx: &mut dyn EventCx, event: &mut UiEvent) {
        let Some(pointer) = event.pointer else { return };
        cx.cancel_press(pointer);
        event.capture_pointer();
        event.prevent_default();
        self.pick_up(drag, cx, Some((pointer, event.position - event.delta)));
    }

    /// With `drops`, it goes to the target that it is over, if there is one.
    fn put_down(&self, drag: &mut Option<Drag>, cx: &mut dyn SyncCx, drops: bool) {
        let Some(Drag { ghost, pointer, .. }) = drag.take() else { return };
        if let Some(ghost) = ghost {
            cx.remove(ghost);
        }
        let (source, over) = (cx.entity(), carried(cx).and_then(|carried| carried.over));
        let landed_on = over.filter(|target| drops && accepts(cx, *target));
        if let Some(target) = landed_on {
            let mut event = cx.new_event(UiEventKind::Dropped, target, pointer);
            event.value = self.value();
            event.source = Some(source);
            event.source_row = cx.row_of(source);
            cx.emit(event);
        }
        set_carried(cx, None);
        cx.observe_layout(false);
        let mut ended = cx.new_event(UiEventKind::DragEnded, source, pointer);
        ended.drop_target = landed_on;
        cx.emit(ended);
    }

    fn event_at_rest(&self, drag: &mut Option<Drag>, cx: &mut dyn EventCx, event: &mut UiEvent) {
        let has_own_click = cx.node().kind == Kind::Button || cx.flags(cx.entity()).contains(WidgetFlags::HAS_PARTS);
        match event.kind {
            // A finger scrolls the view that it is in, unless it is held first.
            UiEventKind::PanStart if event.pointer == Some(PointerId::Mouse) || !event.would_scroll => {
                self.pick_up_by_pointer(drag, cx, event);
            }
            UiEventKind::LongPress => self.pick_up_by_pointer(drag, cx, event),
            UiEventKind::Navigate if event.navigation == Some(Navigation::Grab) && event.is_at_target() => {
                self.pick_up(drag, cx, None);
                event.prevent_default();
            }
            UiEventKind::Clicked if event.pointer.is_none() && event.is_at_target() && !has_own_click => {
                let is_picked_up = self.pick_up(drag, cx, None);
                if is_picked_up {
                    event.stop_immediate_propagation();
                }
            }
            _ => {}
        }
    }
}

impl Widget for UIDraggable {
    type State = Option<Drag>;

    const FLAGS: WidgetFlags = WidgetFlags::CONTROL.union(WidgetFlags::FOCUSABLE).union(WidgetFlags::HAS_BOX);

    /// Its node's text is its label, as on any element.
    fn node_defaults(&self, _: &UINode, defaults: UINode) -> UINode {
        defaults
    }

    fn style(&self, drag: &Option<Drag>, cx: &dyn WidgetCx, style: &mut WidgetStyle) {
        if drag.is_some() {
            style.states_on |= States::HELD;
        }
        if cx.node().kind != Kind::Button && !cx.flags(cx.entity()).contains(WidgetFlags::HAS_PARTS) {
            style.cursor.get_or_insert(Cursor::Grab);
        }
    }

    fn event(&mut self, state: &mut Option<Drag>, cx: &mut dyn EventCx, event: &mut UiEvent) {
        let Some(drag) = state else { return self.event_at_rest(state, cx, event) };
        let pointer = drag.pointer.map(|(id, _)| id);
        let is_carrier = pointer.is_some() && event.pointer == pointer;
        let drops = match (event.kind, event.navigation) {
            (UiEventKind::PointerMove, _) if is_carrier => {
                drag.pointer = pointer.map(|id| (id, event.position));
                Drag::find_target(cx, event.position);
                drag.announce_move(cx, event.position);
                return cx.request_animation_frame();
            }
            (UiEventKind::PointerUp, _) if is_carrier && event.button == 0 => true,
            (UiEventKind::PointerCancel | UiEventKind::LostPointerCapture, _) if is_carrier => false,
            (UiEventKind::PointerDown, _) if pointer.is_none() => false,
            (UiEventKind::GrabLost, _) | (UiEventKind::Navigate, Some(Navigation::Back)) => false,
            (UiEventKind::Navigate, Some(Navigation::Press)) if pointer.is_none() => return event.prevent_default(),
            (UiEventKind::Navigate, Some(Navigation::Activate | Navigation::Release | Navigation::Grab))
                if pointer.is_none() =>
            {
                true
            }
            _ => return,
        };
        if event.kind == UiEventKind::Navigate {
            event.prevent_default();
        }
        self.put_down(state, cx, drops);
        cx.set_grab(None);
    }

    fn tick(&mut self, drag: &mut Option<Drag>, cx: &mut dyn EventCx, elapsed: Duration) {
        let Some((_, position)) = drag.as_ref().and_then(|drag| drag.pointer) else { return };
        if elapsed.is_zero() || Drag::scroll_at_edge(cx, position, elapsed.as_secs_f32()) {
            cx.request_animation_frame();
        }
    }

    /// Targets move under a still pointer too.
    fn after_layout(&self, drag: &mut Option<Drag>, cx: &mut dyn EventCx) {
        let Some(drag) = drag else { return };
        drag.place_ghost(cx);
        if let Some((_, position)) = drag.pointer {
            Drag::find_target(cx, position);
        } else if let Some(focused) = cx.focused().filter(|new| drag.focused.replace(*new) != Some(*new)) {
            let position = cx.new_event(UiEventKind::DragMoved, focused, None).position;
            drag.announce_move(cx, position);
        }
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(self.data.clone().into())
    }

    fn accessibility(&self, _: &Option<Drag>, cx: &dyn WidgetCx, node: &mut Node) {
        if !cx.is_disabled(cx.entity()) {
            node.add_action(Action::CustomAction);
            node.push_custom_action(CustomAction { id: 0, description: "Pick up".into() });
        }
    }

    fn access_action(
        &mut self,
        drag: &mut Option<Drag>,
        cx: &mut dyn EventCx,
        action: Action,
        _: Option<&ActionData>,
    ) -> bool {
        action == Action::CustomAction && cx.focus() && self.pick_up(drag, cx, None)
    }

    fn unmount(&self, drag: &mut Option<Drag>, cx: &mut dyn SyncCx) {
        self.put_down(drag, cx, false);
    }
}

impl Widget for UIDropTarget {
    type State = ();

    const FLAGS: WidgetFlags =
        WidgetFlags::CONTROL.union(WidgetFlags::FOCUSABLE_WHEN_EMPTY).union(WidgetFlags::HAS_BOX);

    /// Its node's text is its label, as on any element.
    fn node_defaults(&self, _: &UINode, defaults: UINode) -> UINode {
        defaults
    }

    fn style(&self, (): &(), cx: &dyn WidgetCx, style: &mut WidgetStyle) {
        if accepts(cx, cx.entity()) {
            style.states_on |= States::ACCEPTING;
            style.states_on.set(States::HOVERED, carried(cx).is_some_and(|carried| carried.over == Some(cx.entity())));
        }
    }
}
