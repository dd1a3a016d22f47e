//! An on-screen stick, for a thumb to steer with.

use hudlight_core::accesskit::{Action, ActionData, Node, Role};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::geometry::Rect;
use hudlight_core::input::{Navigation, PointerId};
use hudlight_core::model::{Anchor, PartRole};
use hudlight_core::widget::{
    EventCx, HitShape, NaturalSize, PartPlacement, States, SyncCx, Widget, WidgetCx, WidgetStyle, WidgetValue,
};
use hudlight_core::{Element, Vec2, component};

use crate::scroll_view::{SCROLLS, direction_of};
use crate::theme::{part, shape, thumb};

component! {
    /// A stick that a finger or the mouse tilts, and that springs back. Once it is activated, arrows and a pad's sticks tilt it too.
    UIStick: Widget {
        /// Its value: its tilt rightward and downward, at most 1 long.
        value: [f32; 2] = [0.0; 2], in -1.0..=1.0 => WIDGET;
        /// How far a pointer goes from the middle for a full tilt.
        radius: f32 = 60.0, in 2.0..=1e7;
        /// The share of that within which it is at rest.
        dead_zone: f32 = 0.15, in 0.0..=0.95 => WIDGET;
        /// Whether its middle moves to wherever in its box a pointer goes down.
        floating: bool = false;
    }
}

#[derive(Default)]
pub struct StickState {
    /// The pointer that holds it, and where its middle is meanwhile.
    held: Option<(PointerId, Vec2)>,
    /// Whether it has been activated, so that arrows and sticks tilt it and do not move focus.
    is_engaged: bool,
}

impl UIStick {
    /// The dead zone is taken out of the range, so that the value rises from 0 at its edge.
    fn tilt(&mut self, raw: Vec2) {
        let length = ((raw.length().min(1.0) - self.dead_zone) / (1.0 - self.dead_zone)).max(0.0);
        self.value = (raw.normalize_or_zero() * length + 0.0).into();
    }

    /// An arrow tilts it all the way, and the opposite one brings it back.
    fn nudge(&mut self, direction: Vec2) {
        let axes = Vec2::from(self.value).map(|tilt| if tilt == 0.0 { 0.0 } else { tilt.signum() });
        self.value = (axes + direction).clamp(Vec2::NEG_ONE, Vec2::ONE).normalize_or_zero().into();
    }

    fn let_go(&mut self, state: &mut StickState, cx: &mut dyn EventCx) {
        *state = StickState::default();
        self.value = [0.0; 2];
        cx.invalidate(cx.entity());
    }
}

impl Widget for UIStick {
    type State = StickState;

    fn default_parts(&self, _: &StickState, _: &dyn WidgetCx) -> Vec<Element> {
        let base = shape("widget-stick", Anchor::Center, 0.0, [2.0 * self.radius; 2]);
        vec![part(PartRole::Track, base).child(thumb(Anchor::TopLeft, 0.0, self.radius * 0.9))]
    }

    /// Left is left in any language, so it undoes the mirroring of its parts.
    fn sync(&mut self, state: &mut StickState, cx: &mut dyn SyncCx) {
        for thumb in cx.parts(&PartRole::Thumb) {
            let [x, y] = self.value.map(|tilt| (tilt + 1.0) / 2.0);
            cx.style_part(
                thumb,
                PartPlacement::Slide { x: Some(if cx.is_mirrored(thumb) { 1.0 - x } else { x }), y: Some(y) }.into(),
            );
        }
        for track in cx.parts(&PartRole::Track) {
            let size = |entity| cx.layout(entity).unwrap_or_default().size;
            let placement = state.held.filter(|_| self.floating).map(|(_, middle)| {
                let middle =
                    Vec2::new(if cx.is_mirrored(track) { size(cx.entity()).x - middle.x } else { middle.x }, middle.y);
                PartPlacement::Exact(Rect::between(middle - size(track) / 2.0, middle + size(track) / 2.0))
            });
            cx.style_part(track, placement.map(Into::into).unwrap_or_default());
        }
    }

    fn style(&self, state: &StickState, _: &dyn WidgetCx, style: &mut WidgetStyle) {
        style.hides_text = true;
        style.states_on.set(States::HELD, state.is_engaged);
    }

    fn measure(&self) -> NaturalSize {
        NaturalSize::px(2.0 * self.radius, 2.0 * self.radius)
    }

    fn hit_shape(&self) -> HitShape {
        if self.floating { HitShape::Box } else { HitShape::Ellipse }
    }

    fn event(&mut self, state: &mut StickState, cx: &mut dyn EventCx, event: &mut UiEvent) {
        let middle = state.held.filter(|(id, _)| Some(*id) == event.pointer).map(|(_, middle)| middle);
        match (event.kind, middle, event.navigation) {
            (UiEventKind::PointerDown, ..) if event.button == 0 && state.held.is_none() => {
                let middle =
                    if self.floating { event.offset } else { cx.layout(cx.entity()).unwrap_or_default().size / 2.0 };
                state.held = event.pointer.map(|id| (id, middle));
                self.tilt((event.offset - middle) / self.radius);
                event.capture_pointer();
                cx.invalidate(cx.entity());
            }
            (UiEventKind::PointerMove, Some(middle), _) => self.tilt((event.offset - middle) / self.radius),
            (UiEventKind::LostPointerCapture, Some(_), _) => self.let_go(state, cx),
            (UiEventKind::Clicked, ..) if event.pointer.is_none() && !state.is_engaged => {
                state.is_engaged = true;
                cx.invalidate(cx.entity());
            }
            _ if !state.is_engaged => {}
            (UiEventKind::Clicked | UiEventKind::Blurred, ..) => self.let_go(state, cx),
            (UiEventKind::StickMoved, ..) => {
                self.tilt(event.delta);
                event.prevent_default();
            }
            (UiEventKind::Navigate, _, Some(Navigation::Back)) => {
                self.let_go(state, cx);
                event.prevent_default();
            }
            (UiEventKind::Navigate, _, Some(navigation)) => {
                if let Some(direction) = navigation.direction() {
                    self.nudge(direction);
                    event.prevent_default();
                }
            }
            _ => {}
        }
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(self.value.into())
    }

    fn set_value(&mut self, value: &WidgetValue) -> bool {
        value.as_vector().inspect(|tilt| self.value = tilt.clamp_length_max(1.0).into()).is_some()
    }

    fn accessibility(&self, _: &StickState, _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::Slider);
        node.set_role_description("stick");
        node.set_value(format!("{:.2}, {:.2}", self.value[0], self.value[1]));
        SCROLLS.iter().for_each(|(action, _)| node.add_action(*action));
    }

    fn access_action(
        &mut self,
        _: &mut StickState,
        _: &mut dyn EventCx,
        action: Action,
        _: Option<&ActionData>,
    ) -> bool {
        direction_of(action).inspect(|direction| self.nudge(*direction)).is_some()
    }
}
