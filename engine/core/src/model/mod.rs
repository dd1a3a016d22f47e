//! The engine's components: plain data, with the names and defaults of the scene format.

mod animation;
mod arrangement;
mod color;
mod display;
mod ease;
mod figures;
mod font_feature;
mod hierarchy;
mod logic;
mod look;
mod navigation;
mod node;
mod part;
mod row_height;
mod screen;
mod space;
mod transition;

pub use animation::{Key, Track, UIAnimator, UIClip};
pub use arrangement::{
    Alignment, Flow, Justify, RectTransform, SafeArea, ScrollSnap, UIContainer, UILayoutItem, UIScroll,
};
pub use color::{Color, ColorError, Rgba};
pub use display::{Canvas, DisplaySettings, Orientation, ScaleMode, ScreenScaling};
pub use ease::Ease;
pub use figures::{LineCap, LineJoin, Shape2D, ShapeKind, Sprite};
pub use font_feature::FontFeature;
pub use hierarchy::{Foreign, Name, Parent};
pub use logic::{Expressions, UIBind, UIOn, UIRepeat, UISound};
pub use look::{
    FillDirection, Overflow, StateLook, Stop, UIBoxStyle, UIGroup, UILocalized, UIRichText, UIShader, UISpriteStyle,
    UIStates, UITextStyle, WordBreak,
};
pub use navigation::UINavigation;
pub use node::{Anchor, Fit, Kind, SizeUnit, TextAlign, TextVAlign, UINode};
pub use part::{PartRole, UIPart};
pub use row_height::RowHeight;
pub use screen::UIScreen;
pub(crate) use space::point;
pub use space::{Camera, CameraFit, FollowMode, Projection, Transform, Turn, UIFollow, UISurface};
pub use transition::{GroupLook, UITransition};
