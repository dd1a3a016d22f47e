//! What happens to elements, as the DOM has it.

use std::sync::Arc;

use glam::Vec2;
use legion::Entity;
use serde_json::Value;
use smol_str::SmolStr;

use crate::input::{KeyEvent, Modifiers, Navigation, PointerId};
use crate::widget::WidgetValue;

/// Something that happened to an element.
///
/// It goes to capturing listeners from the top of the hierarchy down to its target, and then to the other listeners on the
/// way back up. Unless one of them [prevents](Self::prevent_default) it, the widgets at and above the target then have
/// it, and last the engine does what it does by default, such as scrolling or moving focus.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UiEvent {
    /// What happened.
    pub kind: UiEventKind,
    /// The target's name.
    pub name: SmolStr,
    /// The target: the element that it happened to. `None` if there is none, as for a key while nothing has focus.
    pub entity: Option<Entity>,
    /// The entity whose listener or widget has the event now: the target, or one above it.
    pub current_target: Option<Entity>,
    /// The element that it began at. It differs from the target when that is inside a widget's default parts or popup.
    pub part: Option<Entity>,
    /// `None` when no pointer caused it. It is then placed in the middle of the element.
    pub pointer: Option<PointerId>,
    /// Where in the view, in CSS px.
    pub position: Vec2,
    /// Where in the current target's box, from (0, 0) at its top left to (1, 1).
    pub local: Vec2,
    /// Where in the current target's box, in the px that its own `w` and `h` are in.
    pub offset: Vec2,
    /// In CSS px: how far a pointer has moved since its last event, or for a pan or a drag since that began, or how far a wheel
    /// turned. For a stick, its tilt.
    pub delta: Vec2,
    /// 0 for the main mouse button or a finger, 1 for the middle button and 2 for the right.
    pub button: u8,
    /// How many presses have come in quick succession at this place, counting this one. It is 0 without a pointer.
    pub click_count: u8,
    /// The modifier keys that were held.
    pub modifiers: Modifiers,
    /// For a pointer that goes down or starts to pan: whether a scroll view may take it unless it is
    /// [captured](Self::capture_pointer).
    pub would_scroll: bool,
    /// Whether the pointer is captured by the target. That may be something under the current target, such as a slider in a
    /// window, so ask [`is_at_target`](Self::is_at_target) too.
    pub is_captured: bool,
    /// For a key's events, the key.
    pub key: Option<KeyEvent>,
    /// For [`Navigate`](UiEventKind::Navigate), what was asked for. For an event that navigating led to, the same.
    pub navigation: Option<Navigation>,
    /// What was typed, or what an input method has so far.
    pub text: SmolStr,
    /// Where an input method has its caret, in bytes: of `text` for a `Composition`, and of the widget's own for a `SelectionSet`.
    pub caret: Option<usize>,
    /// The other end of the selection, for a `SelectionSet`.
    pub anchor: Option<usize>,
    /// The widget's value, or for a drag and a drop, the data.
    pub value: Option<WidgetValue>,
    /// The row of a list that the element is in, or the one that was shown.
    pub row: Option<u32>,
    /// What was dropped, or the row, tooltip or popup that was shown or closed.
    pub source: Option<Entity>,
    /// The row that what was dropped is in.
    pub source_row: Option<u32>,
    /// For `DragMoved`, the target that would take a drop now. For `DragEnded`, the one that took it, or `None` if none did.
    pub drop_target: Option<Entity>,
    /// The item of the nearest [`UIRepeat`](crate::model::UIRepeat) whose row the element is in. `row` is then its index.
    pub item: Option<Arc<Item>>,
    /// The local player who caused it, counted from 0.
    pub player: u8,
    /// For [`TweenEnded`](UiEventKind::TweenEnded), which tween.
    pub tween: Option<TweenId>,
    /// What its listeners have asked for so far.
    pub requests: EventRequests,
}

/// Which item of an array an event came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// What tells it from the others: its key, or else its index.
    pub key: Value,
    /// Where it was in the data, such as `party.2`. Empty if an expression made it.
    pub path: String,
}

/// Names a tween that was started, with all its steps and all its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TweenId(pub u64);

/// What listeners and widgets have asked for by calling a [`UiEvent`]'s methods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EventRequests {
    /// [`UiEvent::stop_propagation`] was called.
    pub stops_propagation: bool,
    /// [`UiEvent::stop_immediate_propagation`] was called.
    pub stops_immediately: bool,
    /// [`UiEvent::prevent_default`] was called.
    pub prevents_default: bool,
    /// The entity that [`UiEvent::capture_pointer`] was called for.
    pub capture: Option<Entity>,
}

impl UiEvent {
    /// An event with no target, and nothing else filled in.
    pub fn new(kind: UiEventKind) -> Self {
        Self {
            kind,
            name: SmolStr::default(),
            entity: None,
            current_target: None,
            part: None,
            pointer: None,
            position: Vec2::ZERO,
            local: Vec2::ZERO,
            offset: Vec2::ZERO,
            delta: Vec2::ZERO,
            button: 0,
            click_count: 0,
            modifiers: Modifiers::empty(),
            would_scroll: false,
            is_captured: false,
            key: None,
            navigation: None,
            text: SmolStr::default(),
            caret: None,
            anchor: None,
            value: None,
            row: None,
            source: None,
            source_row: None,
            drop_target: None,
            item: None,
            player: 0,
            tween: None,
            requests: EventRequests::default(),
        }
    }

    /// Keeps the event from the listeners of further entities. From a widget, it keeps it from further widgets.
    pub fn stop_propagation(&mut self) {
        self.requests.stops_propagation = true;
    }

    /// Like [`stop_propagation`](Self::stop_propagation), and keeps it from this entity's later listeners too. From a widget, it
    /// also keeps a click from handlers and from `Ui::take_events`.
    pub fn stop_immediate_propagation(&mut self) {
        self.requests.stops_propagation = true;
        self.requests.stops_immediately = true;
    }

    /// Keeps widgets and the engine from acting on the event, and has `Ui::input` report the input as taken. It has no effect
    /// on an event that only tells of what has happened, such as [`Changed`](UiEventKind::Changed).
    pub fn prevent_default(&mut self) {
        self.requests.prevents_default = true;
    }

    /// Whether [`prevent_default`](Self::prevent_default) has been called.
    pub fn default_prevented(&self) -> bool {
        self.requests.prevents_default
    }

    /// Sends all of this pointer's events to the current target until it is let go, wherever it moves. No scroll view takes
    /// a captured pointer, and it has no later `PanStart` or `LongPress`. It has no effect unless the pointer is down.
    pub fn capture_pointer(&mut self) {
        self.requests.capture = self.current_target;
    }

    /// Whether the event happened to the current target itself, and has not bubbled up from something in it.
    pub fn is_at_target(&self) -> bool {
        self.current_target == self.entity
    }
}

/// The kinds of [`UiEvent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum UiEventKind {
    /// A pointer or a key began to hold it down.
    Pressed,
    /// The press ended or was cancelled, wherever the pointer was. It comes before any click.
    Released,
    /// The press ended over it. Preventing this keeps a widget from acting on the click.
    Clicked,
    /// The mouse came over it. It does not bubble.
    Entered,
    /// The mouse is no longer over it. It does not bubble.
    Left,
    /// It gained focus.
    Focused,
    /// It lost focus.
    Blurred,
    /// The player changed its value. What the game sets is not reported.
    Changed,
    /// Enter was pressed in a text field, or an option of a radial menu was chosen.
    Submitted,
    /// The player picked it up.
    DragStarted,
    /// What was picked up has moved.
    DragMoved,
    /// Something that it accepts was let go over it.
    Dropped,
    /// It was dropped, or put back.
    DragEnded,
    /// A list has made a row, which is waiting to be filled in.
    RowShown,
    /// Its tooltip has appeared.
    TooltipShown,
    /// The back action, when no button was there to take it. It has no element.
    Back,
    /// A second click came quickly after the first. It follows that click.
    DoubleClick,
    /// The player asked for its menu: by the right mouse button, a long press, the menu key or a gamepad.
    ContextMenu,
    /// The player began one of the game's actions, whose name is the event's. Listeners have it before the UI has the input, and
    /// preventing it consumes that. Handlers have it only if the UI did not take the input.
    ActionPressed,
    /// The player let go of an action.
    ActionReleased,
    /// The input that was being waited for has come. The value is the name of its control, or nothing if the player backed out.
    InputCaptured,
    /// A tween is over. The value is whether it ran to its end, and was not stopped or replaced.
    TweenEnded,
    /// Its entrance or its exit is over. The value is whether it shows. It does not bubble.
    TransitionEnded,
    /// The player opened or closed a row of a tree. The value is whether it is open.
    Toggled,
    /// A link in its text was clicked. The value is the link's id.
    LinkClicked,
    /// The mouse or focus came to a link in its text. The value is the link's id.
    LinkEntered,
    /// The mouse or focus left a link in its text. The value is the link's id.
    LinkLeft,

    /// A mouse button or a finger went down on it. Preventing this keeps focus, widgets and scrolling from acting on the press.
    PointerDown,
    /// A pointer moved over it, or anywhere while it has that pointer captured. A finger's go to what it went down on.
    PointerMove,
    /// A mouse button or a finger was let go. Preventing this keeps the press from being a click.
    PointerUp,
    /// A pointer that was down has been taken away: by the system, by a scroll view, or as its captor was hidden.
    PointerCancel,
    /// A pointer that it had captured was let go, cancelled or captured by another.
    LostPointerCapture,
    /// A pointer that went down on it has moved too far to be a click. Capturing it now wins it from a scroll view.
    PanStart,
    /// A finger has rested on it for 0.4 seconds. Preventing this keeps a context menu or a tooltip from opening.
    LongPress,
    /// The wheel turned over it. Preventing this keeps scroll views from scrolling.
    Wheel,
    /// A key went down or repeated while it had focus. Preventing this keeps the key from navigating or editing.
    KeyDown,
    /// A key was let go while it had focus.
    KeyUp,
    /// A key or a gamepad asked to move focus, to activate it or to go back. Preventing this keeps that from happening.
    Navigate,
    /// A gamepad's stick moved while it had focus. `button` is 0 for the left stick and 1 for the right. Preventing this keeps the
    /// stick from moving focus, and from the game's actions.
    StickMoved,
    /// Text was typed while it had focus.
    TextInput,
    /// An input method changed its unfinished text.
    Composition,

    /// For widgets only: the player is now in its text, by focus or by a press.
    EditingStarted,
    /// For widgets only: the player has left its text.
    EditingEnded,
    /// For widgets only: an input method selected its text from `anchor` to `caret`.
    SelectionSet,
    /// For widgets only: the window lost focus while the player was in its text.
    WindowBlurred,
    /// For widgets only: the mouse or the focus ring came to rest on it, or a finger is held on it.
    InterestGained,
    /// For widgets only: the player has moved on from it, pressed something or gone back.
    InterestLost,
    /// For widgets only: the engine closed its popup, which is the event's `source`.
    PopupClosed,
    /// For widgets only: the engine ended its [grab](crate::widget::EventCx::set_grab).
    GrabLost,
    /// For widgets only: another widget, which is the event's `source`, or the game asks it to act. A popover opens or closes by
    /// the value, and a list scrolls to the row.
    Command,
    /// For widgets only: a pointer went down outside a [popover](crate::widget::PopoverMode::Auto), on the event's `source`.
    /// Preventing this keeps the press from doing anything else.
    LightDismiss,
}

impl UiEventKind {
    /// Whether it goes on to the entities above its target.
    pub fn bubbles(self) -> bool {
        !matches!(self, Self::Entered | Self::Left | Self::TransitionEnded) && !self.is_for_widgets()
    }

    /// Whether it is input as it came. That goes to listeners and widgets, and is too frequent for `Ui::take_events`.
    pub fn is_raw_input(self) -> bool {
        (Self::PointerDown as u8..=Self::Composition as u8).contains(&(self as u8))
    }

    /// Whether only widgets get it.
    pub fn is_for_widgets(self) -> bool {
        self as u8 >= Self::EditingStarted as u8
    }
}
