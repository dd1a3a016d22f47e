//! What the UI tells the game.

use glam::Vec2;
use legion::Entity;
use smol_str::SmolStr;

use crate::{PointerId, Rect};

/// Something that happened to an element.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UiEvent {
    /// What.
    pub kind: UiEventKind,
    /// The element's name.
    pub name: SmolStr,
    /// The element. `None` for the back action, and when [`Ui::fire`](crate::Ui::fire) named no button.
    pub entity: Option<Entity>,
    /// `None` when no pointer caused it. It is then placed in the middle of the element.
    pub pointer: Option<PointerId>,
    /// Where in the view, in CSS px.
    pub position: Vec2,
    /// Where in the element's own box, from (0, 0) at its top left to (1, 1).
    pub local: Vec2,
    /// The widget's value, or for a drag and a drop, the data.
    pub value: Option<WidgetValue>,
    /// The row of a [`UIList`](crate::UIList) that the element is in, or the one that was shown.
    pub row: Option<u32>,
    /// What was dropped, or the row or tooltip that was shown.
    pub source: Option<Entity>,
    /// The row that what was dropped is in.
    pub source_row: Option<u32>,
}

/// The kinds of [`UiEvent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum UiEventKind {
    /// A pointer went down on it.
    Pressed,
    /// That pointer was let go or cancelled, wherever it was. It comes before any click.
    Released,
    /// That pointer was let go over it.
    Clicked,
    /// The mouse came over it.
    Entered,
    /// The mouse is no longer over it.
    Left,
    /// It gained focus.
    Focused,
    /// It lost focus.
    Blurred,
    /// The player changed its value. What the game sets is not reported.
    Changed,
    /// Enter was pressed in a text field.
    Submitted,
    /// The player picked it up.
    DragStarted,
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
}

impl UiEvent {
    /// One that happened to nothing in particular.
    pub(crate) fn bare(kind: UiEventKind) -> Self {
        let (name, position, local) = Default::default();
        Self {
            kind,
            name,
            entity: None,
            pointer: None,
            position,
            local,
            value: None,
            row: None,
            source: None,
            source_row: None,
        }
    }
}

/// What a widget holds.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(untagged, expecting = "a widget's value is a boolean, a number or a string")]
pub enum WidgetValue {
    /// A checkbox's.
    Bool(bool),
    /// A slider's, a progress's, or the index of a dropdown's option.
    Number(f32),
    /// A text field's, or the data of what was dropped.
    Text(SmolStr),
}

macro_rules! widget_values {
    ($($from:ty => $variant:ident,)+) => {$(
        impl From<$from> for WidgetValue {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

widget_values! {
    bool => Bool,
    f32 => Number,
    &str => Text,
    String => Text,
    SmolStr => Text,
}

/// How a control is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct WidgetState {
    /// The mouse is over it.
    pub hovered: bool,
    /// A pointer or a key holds it down.
    pub held: bool,
    /// It has focus.
    pub focused: bool,
    /// It, or something above it, is disabled.
    pub disabled: bool,
    /// It was clicked since the last frame.
    pub clicked: bool,
    /// The player changed its value since the last frame.
    pub changed: bool,
}

/// What an input method or a soft keyboard needs to know of the focused text field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextInput {
    /// In the view, in CSS px.
    pub caret: Rect,
    /// Whether what is typed is a secret.
    pub is_password: bool,
    /// Whether Enter starts a line.
    pub is_multiline: bool,
}
