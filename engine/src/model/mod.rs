//! The components: plain data, with the names and defaults of the scene format.

mod animation;
mod arrangement;
mod color;
mod component;
mod display;
mod ease;
mod extras;
mod field;
mod figures;
mod given;
mod hierarchy;
mod insets;
mod keyword;
mod look;
mod navigation;
mod node;
mod prop;
#[cfg(feature = "schema")]
mod schema;
mod screen;
mod space;
mod specified;
mod widget_defaults;
mod widgets;

pub use animation::{Key, Track, UIAnimator, UIClip};
pub use arrangement::{Alignment, Flow, Justify, RectTransform, SafeArea, UIContainer, UILayoutItem, UIList, UIScroll};
pub use color::{Color, ColorError, Rgba};
pub(crate) use component::{Change, Component};
pub use display::{Canvas, DisplaySettings, Orientation, ScaleMode, ScreenScaling};
pub use ease::Ease;
pub use extras::{Components, Extra};
pub(crate) use extras::{Has, Tables, for_each_extra, list_extras, split_path, unknown_component};
pub use field::Args;
pub(crate) use field::Field;
pub(crate) use field::in_plain_words;
pub use figures::{LineCap, LineJoin, Shape2D, ShapeKind, Sprite};
pub(crate) use given::Given;
pub use hierarchy::{Foreign, Name, Parent};
pub use insets::Insets;
pub(crate) use keyword::{Words, did_you_mean, keyword, nearest_word};
pub use look::{
    Overflow, StateLook, Stop, UIBoxStyle, UIGroup, UILocalized, UIRichText, UIShader, UISpriteStyle, UIStates,
    UITextStyle,
};
pub use navigation::UINavigation;
pub use node::{Anchor, Fit, Kind, TextAlign, TextVAlign, UINode};
pub use prop::Prop;
pub use screen::UIScreen;
pub use space::{Camera, CameraFit, FollowMode, Projection, Transform, Turn, UIFollow, UISurface};
pub(crate) use specified::Specified;
pub(crate) use widget_defaults::{FIELD_EDGE, FIELD_FILL};
pub(crate) use widgets::ACCENT;
pub use widgets::{
    CheckLook, FillDirection, PartRole, UICheckbox, UIDraggable, UIDropTarget, UIDropdown, UIPart, UIProgress,
    UISlider, UITextField, UITooltip,
};
