//! What a widget holds, and the state that it is in.

use glam::Vec2;
use smol_str::SmolStr;

/// What a widget holds.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(untagged, expecting = "a widget's value is a boolean, a number, a string or [x, y]")]
pub enum WidgetValue {
    /// A checkbox's.
    Bool(bool),
    /// A slider's, a progress's, or the index of a dropdown's option.
    Number(f32),
    /// A text field's, or the data of what was dropped.
    Text(SmolStr),
    /// Two numbers, as an on-screen stick has.
    Vector([f32; 2]),
}

impl WidgetValue {
    /// The flag, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(*flag) } else { None }
    }

    /// The number, if it is one.
    pub fn as_number(&self) -> Option<f32> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The text, if it is text.
    pub fn as_text(&self) -> Option<&SmolStr> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The two numbers, if it is a vector.
    pub fn as_vector(&self) -> Option<Vec2> {
        if let Self::Vector(vector) = self { Some((*vector).into()) } else { None }
    }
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
    [f32; 2] => Vector,
    Vec2 => Vector,
}

/// Whether a control is hovered, held, focused or disabled, and what has just happened to it.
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
