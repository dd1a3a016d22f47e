//! A view that pans and zooms over its first child, as for a map or a skill tree.

use std::time::Duration;

use hudlight_core::accesskit::{Action, ActionData, Node, Role};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::geometry::Rect;
use hudlight_core::input::{Cursor, Navigation, PointerId};
use hudlight_core::model::UIGroup;
use hudlight_core::widget::{
    EventCx, PartPlacement, PartStyle, SyncCx, Widget, WidgetCx, WidgetFlags, WidgetStyle, WidgetValue,
};
use hudlight_core::{Entity, Severity, Vec2, component};

use crate::scroll_view::{SCROLLS, direction_of};

component! {
    /// Clips to its box, and lets the player pan and zoom its first child. It follows focus.
    UIPanZoom: Widget {
        /// The point of the child that is at the side where reading starts, in the child's px. The child is kept in sight.
        x: f32 = 0.0 => WIDGET;
        /// The point of the child that is at the top.
        y: f32 = 0.0 => WIDGET;
        /// Its value: how much the child is enlarged.
        zoom: f32 = 1.0, in 0.01..=100.0 => WIDGET;
        /// The least zoom.
        min_zoom: f32 = 0.5, in 0.01..=100.0 => WIDGET;
        /// The greatest zoom.
        max_zoom: f32 = 2.0, in 0.01..=100.0 => WIDGET;
    }
}

/// What one press of a key or a trigger multiplies the zoom by, and how far one pans.
const ZOOM_STEP: f32 = 1.25;
const PAN_STEP: f32 = 60.0;
/// How many CSS px of the wheel double the zoom.
const WHEEL_PER_DOUBLING: f32 = 400.0;
/// How far from the edges a control that gains focus is brought, if there is room.
const FOCUS_MARGIN: f32 = 48.0;
/// In seconds: how long it takes to go all but 1/e of the way to a control, and to the end of a fling.
const REVEAL_TIME: f32 = 0.08;
const FLING_TIME: f32 = 0.25;

#[derive(Default)]
pub struct PanZoomState {
    /// The child, its size and the view's, as they were last laid out.
    measured: Option<(Entity, Vec2, Vec2)>,
    layout_revision: Option<u64>,
    /// The pointers that are down in it, and where each is.
    pointers: Vec<(PointerId, Vec2)>,
    is_dragged: bool,
    /// Where it was a moment ago, and when, for the speed of a fling.
    trail: [(Duration, Vec2); 2],
    /// Where it is gliding to, and how long that takes.
    glide: Option<(Vec2, f32)>,
}

impl UIPanZoom {
    fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// A child that is smaller than the view is centred in it.
    fn kept_in_sight(&self, state: &PanZoomState, position: Vec2) -> Vec2 {
        let Some((_, content, view)) = state.measured else { return position };
        let spare = content - view / self.zoom;
        position.min(spare).max(spare.min(Vec2::ZERO) / 2.0)
    }

    /// Returns whether it moved.
    fn move_to(&mut self, state: &PanZoomState, position: Vec2) -> bool {
        let old = self.position();
        [self.x, self.y] = self.kept_in_sight(state, position).to_array();
        !self.position().abs_diff_eq(old, 1e-3)
    }

    /// Zooms by `factor`, and takes what is at `from` in the view to `to`.
    fn transform(&mut self, state: &mut PanZoomState, factor: f32, from: Vec2, to: Vec2) {
        let held = self.position() + from / self.zoom;
        self.zoom = (self.zoom * factor).min(self.max_zoom).max(self.min_zoom);
        self.move_to(state, held - to / self.zoom);
        state.glide = None;
    }

    /// Zooms about what has focus in it, or else about its middle.
    fn zoom_in_place(&mut self, state: &mut PanZoomState, cx: &dyn WidgetCx, factor: f32) {
        let middle = state.measured.map_or(Vec2::ZERO, |(.., view)| view / 2.0);
        let focused = cx.focused().and_then(|focused| self.bounds_of(state, cx, focused));
        let about = focused
            .map_or(middle, |bounds| ((bounds.center() - self.position()) * self.zoom).clamp(Vec2::ZERO, 2.0 * middle));
        self.transform(state, factor, about, about);
    }

    /// Where an element that is in the child is, from the side where reading starts.
    fn bounds_of(&self, state: &PanZoomState, cx: &dyn WidgetCx, element: Entity) -> Option<Rect> {
        let (content, size, _) = state.measured.filter(|(content, ..)| cx.is_within(element, *content))?;
        let bounds = cx.bounds_in(element, Some(content));
        Some(Rect { x: if cx.is_mirrored(content) { size.x - bounds.max().x } else { bounds.x }, ..bounds })
    }

    fn glide_to(&mut self, state: &mut PanZoomState, cx: &mut dyn EventCx, goal: Vec2, time: f32) {
        state.glide = Some((self.kept_in_sight(state, goal), if cx.reduces_motion() { 0.0 } else { time }));
        cx.request_animation_frame();
    }

    /// What a pointer has pressed is in sight already, and must not move from under it.
    fn reveal(&mut self, state: &mut PanZoomState, cx: &mut dyn EventCx, event: &UiEvent) -> Option<()> {
        let (bounds, seen) = (self.bounds_of(state, cx, event.part?)?, state.measured?.2 / self.zoom);
        if event.navigation.is_some() || !bounds.overlaps(&Rect::between(self.position(), self.position() + seen)) {
            let margin = ((seen - bounds.size()) / 2.0).clamp(Vec2::ZERO, Vec2::splat(FOCUS_MARGIN / self.zoom));
            let from = state.glide.map_or(self.position(), |(goal, _)| goal);
            self.glide_to(state, cx, from.max(bounds.max() + margin - seen).min(bounds.min() - margin), REVEAL_TIME);
        }
        Some(())
    }

    /// Pans with one pointer, and pinches with two.
    fn drag(&mut self, state: &mut PanZoomState, cx: &dyn WidgetCx, id: Option<PointerId>, point: Vec2) {
        let Some(index) = state.pointers.iter().take(2).position(|(own, _)| Some(*own) == id) else { return };
        let from = std::mem::replace(&mut state.pointers[index].1, point);
        match state.pointers.get(1 - index).map(|(_, other)| *other) {
            Some(other) => {
                let factor = point.distance(other).max(1.0) / from.distance(other).max(1.0);
                self.transform(state, factor, from.midpoint(other), point.midpoint(other));
            }
            None => self.transform(state, 1.0, from, point),
        }
        if cx.now() - state.trail[1].0 >= Duration::from_millis(30) {
            state.trail = [state.trail[1], (cx.now(), self.position())];
        }
    }

    fn let_go(&mut self, state: &mut PanZoomState, cx: &mut dyn EventCx, event: &UiEvent) {
        state.pointers.retain(|(id, _)| Some(*id) != event.pointer);
        let ((then, from), is_last) = (state.trail[0], state.pointers.is_empty());
        let seconds = (cx.now() - then).as_secs_f32();
        if is_last
            && std::mem::take(&mut state.is_dragged)
            && event.kind == UiEventKind::PointerUp
            && (0.01..0.1).contains(&seconds)
        {
            self.glide_to(state, cx, self.position() + (self.position() - from) / seconds * FLING_TIME, FLING_TIME);
        }
        state.trail = [(cx.now(), self.position()); 2];
    }

    fn on_pointer(&mut self, state: &mut PanZoomState, cx: &mut dyn EventCx, event: &mut UiEvent) {
        let point = |position| from_start(state, cx, cx.point_in(Some(cx.entity()), position));
        let (here, start) = (point(event.position), point(event.position - event.delta));
        match (event.kind, event.pointer) {
            (UiEventKind::Wheel, _) => {
                self.transform(state, (-event.delta.y / WHEEL_PER_DOUBLING).exp2(), here, here);
                event.prevent_default();
            }
            (UiEventKind::PointerDown, Some(id)) if event.button <= 1 => {
                state.glide = None;
                state.pointers.retain(|(own, _)| *own != id && *own != PointerId::Mouse && id != PointerId::Mouse);
                state.pointers.push((id, here));
                if state.pointers.len() > 1 || event.button == 1 {
                    state.pointers.iter().for_each(|(id, _)| cx.cancel_press(*id));
                    state.is_dragged = true;
                    event.capture_pointer();
                }
            }
            (UiEventKind::PanStart, Some(id)) => {
                if !std::mem::replace(&mut state.is_dragged, true) {
                    state.pointers = vec![(id, start)];
                    state.trail = [(cx.now(), self.position()); 2];
                }
                cx.cancel_press(id);
                event.capture_pointer();
            }
            (UiEventKind::PointerMove, id) if state.is_dragged => self.drag(state, cx, id, here),
            (UiEventKind::PointerUp | UiEventKind::PointerCancel, _) => self.let_go(state, cx, event),
            (UiEventKind::LostPointerCapture | UiEventKind::DragStarted, Some(_)) => self.let_go(state, cx, event),
            _ => {}
        }
    }

    /// Returns whether it moved.
    fn pan(&mut self, state: &mut PanZoomState, cx: &dyn WidgetCx, by: Vec2) -> bool {
        state.glide = None;
        self.move_to(
            state,
            self.position() + (from_start(state, cx, by) - from_start(state, cx, Vec2::ZERO)) / self.zoom,
        )
    }
}

/// A point of the view, measured from the side where reading starts.
fn from_start(state: &PanZoomState, cx: &dyn WidgetCx, point: Vec2) -> Vec2 {
    let mirrored = state.measured.filter(|(content, ..)| cx.is_mirrored(*content));
    mirrored.map_or(point, |(.., view)| Vec2::new(view.x - point.x, point.y))
}

impl Widget for UIPanZoom {
    type State = PanZoomState;

    const FLAGS: WidgetFlags = WidgetFlags::HAS_VALUE
        .union(WidgetFlags::HAS_BOX)
        .union(WidgetFlags::SOLID)
        .union(WidgetFlags::HOLDS_CHILDREN)
        .union(WidgetFlags::REVEALS_FOCUS)
        .union(WidgetFlags::FOCUSABLE_WHEN_EMPTY);

    fn sync(&mut self, state: &mut PanZoomState, cx: &mut dyn SyncCx) {
        cx.modify(cx.entity(), |group: &mut UIGroup| group.clip = true);
        cx.observe_layout(true);
        self.zoom = self.zoom.min(self.max_zoom).max(self.min_zoom);
        self.move_to(state, self.position());
        if let Some((content, size, _)) = state.measured {
            // It is scaled about its middle.
            let corner = size * (self.zoom - 1.0) / 2.0 - self.position() * self.zoom;
            cx.style_part(
                content,
                PartStyle { scale: Some(self.zoom), ..PartPlacement::At { corner, width: None }.into() },
            );
        }
    }

    fn style(&self, state: &PanZoomState, _: &dyn WidgetCx, style: &mut WidgetStyle) {
        style.cursor = Some(if state.is_dragged { Cursor::Grabbing } else { Cursor::Grab });
    }

    fn after_layout(&self, state: &mut PanZoomState, cx: &mut dyn EventCx) {
        if state.layout_revision.replace(cx.layout_revision()) == Some(cx.layout_revision()) {
            return;
        }
        let measure = |child| Some((child, cx.layout(child)?.size, cx.layout(cx.entity())?.size));
        let new = cx.children(cx.entity()).first().copied().and_then(measure);
        if new.is_some() && new != state.measured {
            self.unmount(state, cx);
            state.measured = new;
            cx.invalidate(cx.entity());
        }
    }

    fn event(&mut self, state: &mut PanZoomState, cx: &mut dyn EventCx, event: &mut UiEvent) {
        let key = event.key.as_ref().filter(|_| event.kind == UiEventKind::KeyDown).map(|key| key.key.as_str());
        let factor = match (event.navigation.filter(|_| event.kind == UiEventKind::Navigate), key) {
            (Some(Navigation::PageDown), _) | (_, Some("+" | "=")) => ZOOM_STEP,
            (Some(Navigation::PageUp), _) | (_, Some("-")) => ZOOM_STEP.recip(),
            (Some(navigation), _) => {
                let direction = navigation.direction().filter(|_| event.is_at_target());
                if direction.is_some_and(|direction| self.pan(state, cx, direction * PAN_STEP)) {
                    event.prevent_default();
                }
                return;
            }
            _ if event.kind == UiEventKind::Focused => return self.reveal(state, cx, event).unwrap_or_default(),
            _ => return self.on_pointer(state, cx, event),
        };
        self.zoom_in_place(state, cx, factor);
        event.prevent_default();
    }

    fn tick(&mut self, state: &mut PanZoomState, cx: &mut dyn EventCx, elapsed: Duration) {
        let Some((goal, time)) = state.glide else { return };
        let left = (self.position() - goal) * if time > 0.0 { (-elapsed.as_secs_f32() / time).exp() } else { 0.0 };
        if left.length() * self.zoom < 0.5 || !(self.move_to(state, goal + left) || elapsed.is_zero()) {
            self.move_to(state, goal);
            state.glide = None;
        } else {
            cx.request_animation_frame();
        }
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(self.zoom.into())
    }

    fn set_value(&mut self, value: &WidgetValue) -> bool {
        value.as_number().inspect(|zoom| self.zoom = zoom.min(self.max_zoom).max(self.min_zoom)).is_some()
    }

    fn accessibility(&self, _: &PanZoomState, _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::ScrollView);
        node.set_clips_children();
        node.set_numeric_value(self.zoom.into());
        node.set_min_numeric_value(self.min_zoom.into());
        node.set_max_numeric_value(self.max_zoom.into());
        node.set_numeric_value_step((ZOOM_STEP - 1.0).into());
        SCROLLS.iter().for_each(|(action, _)| node.add_action(*action));
    }

    fn access_action(
        &mut self,
        state: &mut PanZoomState,
        cx: &mut dyn EventCx,
        action: Action,
        _: Option<&ActionData>,
    ) -> bool {
        let page = state.measured.map_or(Vec2::ZERO, |(.., view)| view / 2.0);
        match action {
            Action::Increment => self.zoom_in_place(state, cx, ZOOM_STEP),
            Action::Decrement => self.zoom_in_place(state, cx, ZOOM_STEP.recip()),
            _ => return direction_of(action).is_some_and(|direction| self.pan(state, cx, direction * page)),
        }
        true
    }

    fn check(&self, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {
        if cx.children(cx.entity()).is_empty() {
            report(Severity::Warning, "it has no child to pan and zoom".into());
        }
    }

    fn unmount(&self, state: &mut PanZoomState, cx: &mut dyn SyncCx) {
        if let Some((content, ..)) = state.measured {
            cx.style_part(content, PartStyle::default());
        }
    }
}
