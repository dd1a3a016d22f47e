//! Game UI as a browser would lay it out, with no browser, GPU or window.
//!
//! A [`Ui`] holds [`UINode`]s grouped into [`UIScreen`]s. It takes a [`View`], [`Input`] and time, and gives back a
//! [`DrawList`] for `hudlight-render` to draw.
//!
//! ```
//! use hudlight_engine::{Anchor, Element, Input, Phase, UINode, Ui, View};
//!
//! let mut ui = Ui::new();
//! ui.set_view(View::new(1280.0, 720.0));
//! ui.spawn(Element::new("Score", UINode::label("0").at(Anchor::TopRight, 20.0, 20.0)));
//! ui.spawn(Element::new("Play", UINode::button("Play")));
//! ui.on_click("Play", |ui, _| {
//!     ui.set_text("Score", "100");
//! });
//!
//! ui.input(Input::mouse(Phase::Down, [640.0, 360.0]));
//! ui.input(Input::mouse(Phase::Up, [640.0, 360.0]));
//! assert_eq!(ui.node("Score").unwrap().text, "100");
//! assert_eq!(ui.draw_list().batches.len(), 1);
//! ```
//!
//! The stages, each a folder: `scene` reads and writes files of `model` components. `tree` tracks what changed in them.
//! `space` places the world and the camera. `layout` makes boxes, with `text`. `paint` writes the draw list, with
//! `images`. `ui` is the API over them all, and `pack` puts a game into one file.

mod images;
mod input;
mod layout;
pub mod locale;
mod model;
mod pack;
mod paint;
mod problem;
mod scene;
mod space;
mod stats;
mod text;
mod tree;
mod ui;
mod workers;

pub use accesskit;
pub use glam::{self, Vec2, Vec3};
pub use hudlight_draw_list::{self as draw_list, DrawList, HostTexture};
pub use input::{
    Cursor, Input, KeyEvent, KeyState, Modifiers, Navigation, Phase, PointerId, TextInput, UiEvent, UiEventKind,
    WidgetState, WidgetValue,
};
pub use kurbo;
pub use layout::{
    Align, Axis, Background, Device, LabelStyle, Length, NodeStyle, Press, Rect, Scaling, Shadow, StyleContext,
    Surface, View, choose_variant, game_area, game_area_insets, resolve_rect, ui_node_style, ui_scale,
};
pub use legion::{self, Entity};
pub use model::{
    Alignment, Anchor, Args, Camera, CameraFit, Canvas, CheckLook, Color, ColorError, Components, DisplaySettings,
    Ease, Extra, FillDirection, Fit, Flow, FollowMode, Foreign, Insets, Justify, Key, Kind, LineCap, LineJoin, Name,
    Orientation, Overflow, Parent, PartRole, Projection, Prop, RectTransform, Rgba, SafeArea, ScaleMode, ScreenScaling,
    Shape2D, ShapeKind, Sprite, StateLook, Stop, TextAlign, TextVAlign, Track, Transform, Turn, UIAnimator, UIBoxStyle,
    UICheckbox, UIClip, UIContainer, UIDraggable, UIDropTarget, UIDropdown, UIFollow, UIGroup, UILayoutItem, UIList,
    UILocalized, UINavigation, UINode, UIPart, UIProgress, UIRichText, UIScreen, UIScroll, UIShader, UISlider,
    UISpriteStyle, UIStates, UISurface, UITextField, UITextStyle, UITooltip,
};
pub use pack::Pack;
pub use problem::{Problem, Severity};
pub use scene::{
    AppSettings, Assets, Bytes, Element, Folder, FontFace, FontStyle, FontWeight, Overrides, RenderSettings, Scene,
    SceneError, ShaderFile, Translation, UIImage, WAS_AT, join_src, replace_file, rewrite,
};
pub use smol_str::SmolStr;
pub use space::{
    CameraView, DesignFit, Framing, Ray, ScreenEvent, ScreenInfo, Subscription, compute_effective_ortho_size,
    ui_layout_rect,
};
pub use stats::{Memory, Stats};
pub use text::escape_markup;
pub use ui::{Desc, Figure, GuestUi, Placement, SpriteImage, SurfaceHit, Target, Ui, UiError, Visit};

#[cfg(not(feature = "more-formats"))]
const NEEDS_MORE_FORMATS: &str = "it needs hudlight-engine's `more-formats` feature";
