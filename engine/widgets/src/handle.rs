//! What the player drags to move or resize something: a window's title bar and edges, and the lines between a table's columns.
//!
//! It turns a pointer, arrows and a screen reader's actions alike into `DragStarted`, `DragMoved` and `DragEnded`, which bubble
//! to the widget that it is a part of.

use hudlight_core::accesskit::{Action, ActionData, CustomAction, Node, Role};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::{Cursor, Navigation, PointerId};
use hudlight_core::model::UINode;
use hudlight_core::widget::{EventCx, States, SyncCx, Widget, WidgetCx, WidgetFlags, WidgetStyle};
use hudlight_core::{Entity, Vec2, component};

component! {
    /// Goes on a part that is dragged.
    Handle: Widget {
        /// The edge that it moves on each axis: -1 for the first, 1 for the last, and 0 for neither. With no edge, it moves the whole.
        edges: [f32; 2] = [0.0; 2] => WIDGET;
    }
}

/// How far an arrow moves it, in CSS px.
const STEP: f32 = 16.0;
const ACCESS_MOVES: [(&str, Vec2); 4] =
    [("Move left", Vec2::NEG_X), ("Move right", Vec2::X), ("Move up", Vec2::NEG_Y), ("Move down", Vec2::Y)];

/// A drag, in the view's CSS px.
pub struct Grip {
    /// With none, arrows move it.
    pointer: Option<PointerId>,
    start: Vec2,
    moved: Vec2,
}

/// How far a handle has been dragged since it began, in the px of `outer`, or with `None` in the widget's.
pub(crate) fn dragged_by(cx: &dyn WidgetCx, outer: Option<Entity>, event: &UiEvent) -> Vec2 {
    cx.point_in(outer, event.position) - cx.point_in(outer, event.position - event.delta)
}

impl Grip {
    fn take(cx: &mut dyn SyncCx, pointer: Option<PointerId>, start: Vec2) -> Self {
        let grip = Self { pointer, start, moved: Vec2::ZERO };
        grip.emit(cx, UiEventKind::DragStarted);
        grip
    }

    fn move_to(&mut self, cx: &mut dyn SyncCx, moved: Vec2) {
        self.moved = moved;
        self.emit(cx, UiEventKind::DragMoved);
    }

    /// Each arrow is a drag of its own, so that pushing against a limit builds up nothing to take back.
    fn step(cx: &mut dyn SyncCx, direction: Vec2) {
        let mut grip = Self::take(cx, None, Vec2::ZERO);
        grip.move_to(cx, direction * STEP);
        grip.emit(cx, UiEventKind::DragEnded);
    }

    fn emit(&self, cx: &mut dyn SyncCx, kind: UiEventKind) {
        let mut event = cx.new_event(kind, cx.entity(), self.pointer.map(|id| (id, self.start + self.moved)));
        event.delta = self.moved;
        cx.emit(event);
    }
}

#[derive(Default)]
pub struct HandleState {
    grip: Option<Grip>,
    /// Whether it has been activated, so that arrows move it and not focus.
    takes_arrows: bool,
}

impl Widget for Handle {
    type State = HandleState;

    const FLAGS: WidgetFlags = WidgetFlags::CONTROL.union(WidgetFlags::FOCUSABLE).union(WidgetFlags::UNSAVED);

    /// Its node's text is its label, as on any element.
    fn node_defaults(&self, _: &UINode, defaults: UINode) -> UINode {
        defaults
    }

    fn style(&self, state: &HandleState, cx: &dyn WidgetCx, style: &mut WidgetStyle) {
        style.states_on.set(States::HELD, state.takes_arrows);
        let [across, down] = self.edges;
        style.cursor = Some(match (across != 0.0, down != 0.0) {
            (false, false) => Cursor::Grab,
            (true, false) => Cursor::EwResize,
            (false, true) => Cursor::NsResize,
            (true, true) if (across == down) != cx.is_mirrored(cx.entity()) => Cursor::NwseResize,
            (true, true) => Cursor::NeswResize,
        });
    }

    fn event(&mut self, state: &mut HandleState, cx: &mut dyn EventCx, event: &mut UiEvent) {
        if event.part != Some(cx.entity()) {
            return;
        }
        let took_arrows = state.takes_arrows;
        let is_holder = state.grip.as_ref().is_some_and(|grip| grip.pointer == event.pointer);
        match (event.kind, event.navigation) {
            (UiEventKind::PointerDown, _) if event.button == 0 && state.grip.is_none() => {
                state.grip = Some(Grip::take(cx, event.pointer, event.position));
                event.capture_pointer();
            }
            (UiEventKind::PointerMove, _) if is_holder => {
                if let Some(grip) = &mut state.grip {
                    grip.move_to(cx, event.position - grip.start);
                }
            }
            (UiEventKind::LostPointerCapture, _) if is_holder => {
                if let Some(grip) = state.grip.take() {
                    grip.emit(cx, UiEventKind::DragEnded);
                }
            }
            (UiEventKind::Clicked, _) => state.takes_arrows = event.pointer.is_none() && !took_arrows,
            (UiEventKind::Blurred, _) => state.takes_arrows = false,
            (UiEventKind::Navigate, Some(Navigation::Back)) if took_arrows => {
                state.takes_arrows = false;
                event.prevent_default();
            }
            (UiEventKind::Navigate, Some(navigation)) if took_arrows => {
                if let Some(direction) = navigation.direction() {
                    Grip::step(cx, direction);
                    event.prevent_default();
                }
            }
            _ => {}
        }
        if state.takes_arrows != took_arrows {
            cx.invalidate(cx.entity());
        }
    }

    fn accessibility(&self, _: &HandleState, _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(if self.edges == [0.0; 2] { Role::TitleBar } else { Role::Splitter });
        node.add_action(Action::CustomAction);
        for (id, (description, direction)) in (0..).zip(ACCESS_MOVES) {
            if self.edges == [0.0; 2] || direction.dot(self.edges.into()) != 0.0 {
                node.push_custom_action(CustomAction { id, description: description.into() });
            }
        }
    }

    fn access_action(
        &mut self,
        _: &mut HandleState,
        cx: &mut dyn EventCx,
        _: Action,
        data: Option<&ActionData>,
    ) -> bool {
        let Some(ActionData::CustomAction(id)) = data else { return false };
        ACCESS_MOVES.get(*id as usize).inspect(|(_, direction)| Grip::step(cx, *direction)).is_some()
    }
}
