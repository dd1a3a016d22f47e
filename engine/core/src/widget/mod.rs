//! Writing a widget.
//!
//! A widget is a [component](crate::component!) that implements [`Widget`]. It draws nothing itself. Its parts are ordinary
//! elements that it places, so a skin is just other elements.

mod context;
mod erased;
mod icon;
mod link;
mod path;
mod style;
mod text;
mod value;

use std::time::Duration;

use accesskit::{Action, ActionData, Node};
pub use context::{BoxLayout, EventCx, Grab, OutlineItem, PopoverMode, PopupKind, SyncCx, WidgetCx};
pub use erased::{AnyState, AnyWidget, Edited, StaticWidget, node_defaults};
pub use icon::Icon;
pub use link::{TextLink, TextLinks};
pub use path::{Geometry, Path, Stroke};
pub use style::{
    Beside, HitShape, NaturalSize, PartPlacement, PartStyle, PartialFill, Side, Size, States, WidgetStyle,
};
pub use text::{Caret, MAX_TEXT, TextLayout, TextLine, TextState};
pub use value::{WidgetState, WidgetValue};

use crate::component::macro_support::DeclaredAsWidget;
use crate::component::{AnyComponent, Component, ComponentType};
use crate::event::UiEvent;
use crate::model::UINode;
use crate::{Element, Severity};

bitflags::bitflags! {
    /// How the engine treats an element that has a widget.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct WidgetFlags: u32 {
        /// It is pressed and clicked as a whole, and what is inside it shows its hovered and held states.
        const CONTROL = 1;
        /// Keys and gamepads can give it focus.
        const FOCUSABLE = 1 << 1;
        /// It can have focus only while no control is inside it, as an empty inventory slot can.
        const FOCUSABLE_WHEN_EMPTY = 1 << 2;
        /// `Ui::value` and `Ui::set_value` reach it.
        const HAS_VALUE = 1 << 3;
        /// The [`UIPart`](crate::model::UIPart)s under it are its own.
        const HAS_PARTS = 1 << 4;
        /// It gets a blank node if its entity has none, and it may [supply defaults](Widget::node_defaults) to its node.
        const HAS_BOX = 1 << 5;
        /// A press puts the player in its text, and it then gets keys without having focus.
        const SELECTS_TEXT = 1 << 6;
        /// Focus puts the player in its text, and `Ui::set_text` sets its value. It never gets focus unasked.
        const TAKES_TEXT = 1 << 7;
        /// It gets [`InterestGained`](crate::event::UiEventKind::InterestGained) and `InterestLost`, as a tooltip needs.
        const TAKES_INTEREST = 1 << 8;
        /// It is a scroll view of [rows](SyncCx::spawn_row) that it makes and places itself. Its `sync` must give its entity a
        /// [`UIScroll`](crate::model::UIScroll).
        const VIRTUAL_SCROLL = 1 << 9;
        /// Only other widgets put it on elements. Scene files, scripts and the editor do not know of it.
        const UNSAVED = 1 << 10;
        /// Its element is placed in the view, outside every clip, and is drawn over the rest of the UI, as a popover is. See
        /// [`set_popover`](SyncCx::set_popover).
        const TOP_LAYER = 1 << 11;
        /// Its box takes presses, though it is not a control.
        const SOLID = 1 << 12;
        /// Everything under it follows its parent, as in a container.
        const HOLDS_CHILDREN = 1 << 13;
        /// It gets [`NextTab`](crate::input::Navigation::NextTab) and `PreviousTab` without having focus.
        const SWITCHES_TABS = 1 << 14;
        /// It brings what gains focus into sight by itself, so keys and pads can reach the controls that it clips.
        const REVEALS_FOCUS = 1 << 15;
        /// It has [`after_resize`](Widget::after_resize) called.
        const OBSERVES_SIZE = 1 << 16;

        /// A control that holds a value for the player to change, as a slider does.
        const INPUT = Self::CONTROL.bits() | Self::FOCUSABLE.bits() | Self::HAS_VALUE.bits() | Self::HAS_PARTS.bits()
            | Self::HAS_BOX.bits();
    }
}

/// Makes a widget come and go with one of the engine's components, as scrollbars do with a scroll view.
#[derive(Clone, Copy, Debug)]
pub struct Companion {
    /// The component that it goes with.
    pub component: fn() -> &'static ComponentType,
    /// Whether it goes with this value of that component.
    pub applies: fn(&dyn AnyComponent) -> bool,
}

/// What a component does on screen. Every method has a default, so write only those that you need.
///
/// Changing `self` changes the saved component. If that changes its [`value`](Self::value) during an event, the engine
/// emits `Changed`, and brings the parts up to date.
///
/// ```
/// use hudlight_core::event::{UiEvent, UiEventKind};
/// use hudlight_core::widget::{EventCx, Widget, WidgetCx, WidgetStyle, WidgetValue};
///
/// hudlight_core::component! {
///     /// Counts its clicks.
///     Tally: Widget {
///         /// How many there have been.
///         count: u32 = 0;
///     }
/// }
///
/// impl Widget for Tally {
///     type State = ();
///
///     fn style(&self, _: &(), _: &dyn WidgetCx, style: &mut WidgetStyle) {
///         style.text = Some(self.count.to_string().into());
///     }
///
///     fn event(&mut self, _: &mut (), _: &mut dyn EventCx, event: &mut UiEvent) {
///         if event.kind == UiEventKind::Clicked {
///             self.count += 1;
///         }
///     }
///
///     fn value(&self) -> Option<WidgetValue> {
///         Some((self.count as f32).into())
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Widget: Component + DeclaredAsWidget {
    /// What it keeps between calls. It is not saved, and it is dropped with the component.
    type State: Default + Send + Sync + 'static;

    /// How the engine treats its element.
    const FLAGS: WidgetFlags = WidgetFlags::INPUT;
    /// The icons that its default parts show.
    const ICONS: &[Icon] = &[];
    /// For an [unsaved](WidgetFlags::UNSAVED) widget that the engine adds by itself.
    const COMPANION: Option<Companion> = None;

    /// Replaces defaults of the element's `node`. Return `defaults` with their setters called. What a scene sets still wins.
    /// Unless this is overridden, the node has no text in place of "Text".
    fn node_defaults(&self, node: &UINode, defaults: UINode) -> UINode {
        defaults.text("")
    }

    /// The classes that its element has before those of its own, separated by spaces, so that a theme gives it its look. They leave
    /// alone any other component that the element has of its own, besides its node and this widget.
    fn default_class(&self, node: &UINode) -> &'static str {
        ""
    }

    /// The elements that it is made of. They are never saved. One with a [`UIPart`](crate::model::UIPart) is left out if the
    /// scene has its own with that role. It is asked again when a field changes, and the elements are updated in place.
    fn default_parts(&self, state: &Self::State, cx: &dyn WidgetCx) -> Vec<Element> {
        Vec::new()
    }

    /// Brings its parts up to date, and its own fields into line with each other. It runs before layout, when the widget is
    /// new, when a field has changed, and after [`invalidate`](SyncCx::invalidate).
    fn sync(&mut self, state: &mut Self::State, cx: &mut dyn SyncCx) {}

    /// Changes how its own element is drawn. It runs after each [`sync`](Self::sync).
    fn style(&self, state: &Self::State, cx: &dyn WidgetCx, style: &mut WidgetStyle) {}

    /// Its size where its node's `w` or `h` is 0.
    fn measure(&self) -> NaturalSize {
        NaturalSize::default()
    }

    /// The part of its box that pointers hit.
    fn hit_shape(&self) -> HitShape {
        HitShape::Box
    }

    /// Handles an event at its element or under it, unless a listener has prevented that. Call
    /// [`prevent_default`](UiEvent::prevent_default) on one that it has used, so that nothing else acts on it.
    fn event(&mut self, state: &mut Self::State, cx: &mut dyn EventCx, event: &mut UiEvent) {}

    /// Runs once for each [`request_animation_frame`](SyncCx::request_animation_frame), with the frame's time, and once for
    /// each [`set_timeout`](SyncCx::set_timeout), with none.
    fn tick(&mut self, state: &mut Self::State, cx: &mut dyn EventCx, elapsed: Duration) {}

    /// Runs after each layout while it [asks for that](SyncCx::observe_layout).
    fn after_layout(&self, state: &mut Self::State, cx: &mut dyn EventCx) {}

    /// If its element is a scroll view, runs when that has been scrolled, resized, shown or hidden.
    fn after_scroll(&self, state: &mut Self::State, cx: &mut dyn SyncCx) {}

    /// With [`OBSERVES_SIZE`](WidgetFlags::OBSERVES_SIZE), runs when its own box has been measured or its label set anew.
    fn after_resize(&self, state: &mut Self::State, cx: &mut dyn SyncCx) {}

    /// What it holds, for `Ui::value` and for its events.
    fn value(&self) -> Option<WidgetValue> {
        None
    }

    /// Takes a value from `Ui::set_value`, a screen reader or its twin in another layout variant. Returns whether that was
    /// of a kind that it can hold.
    fn set_value(&mut self, value: &WidgetValue) -> bool {
        false
    }

    /// Gives a screen reader its role and value. The engine adds its name and bounds. For a node with a numeric value and a
    /// step, it also adds the actions that raise, lower and set that.
    fn accessibility(&self, state: &Self::State, cx: &dyn WidgetCx, node: &mut Node) {}

    /// Nodes for a screen reader that have no element, such as runs of text. Their ids are
    /// [`access_child_id`](WidgetCx::access_child_id)'s.
    fn access_children(&self, state: &Self::State, cx: &dyn WidgetCx) -> Vec<Node> {
        Vec::new()
    }

    /// Does what a screen reader asks. Returns whether it could.
    fn access_action(
        &mut self,
        state: &mut Self::State,
        cx: &mut dyn EventCx,
        action: Action,
        data: Option<&ActionData>,
    ) -> bool {
        false
    }

    /// While the player is in its text, what the host needs to know of that.
    fn text_state<'a>(&'a self, state: &'a Self::State) -> Option<TextState<'a>> {
        None
    }

    /// Reports likely mistakes, for `hudlight check` and the editor.
    fn check(&self, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {}

    /// Runs just before the widget is removed or its element is destroyed. Its parts, rows and popups go by themselves.
    fn unmount(&self, state: &mut Self::State, cx: &mut dyn SyncCx) {}
}
