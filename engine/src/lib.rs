//! Game UI as a browser would lay it out, with no browser, GPU or window.
//!
//! A [`Ui`] holds [`UINode`]s grouped into [`UIScreen`]s. It takes a [`View`], [`Input`] and time, and gives back a
//! [`DrawList`] for `hudlight-render` to draw.
//!
//! ```
//! use hudlight_engine::prelude::*;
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
//! The [`prelude`] has what most games use, and the modules have the rest by subject. Start with [`event`] to listen for
//! input, and with [`widget`] to write a widget.

mod access;
mod animation;
mod assets;
mod check;
mod document;
mod events;
mod images;
mod input;
mod jsonc;
mod layout;
pub mod locale;
mod localization;
mod packing;
mod paint;
mod problem;
mod router;
mod scene;
mod scroll;
mod space;
mod stats;
mod text;
mod tree;
mod ui;
mod units;
mod workers;
mod world;

pub mod prelude;

pub use accesskit;
pub use assets::{Assets, Bytes, Folder, join_src};
pub use glam::{self, Vec2, Vec3};
pub use hudlight_core::component::{Args, Component};
pub use hudlight_core::event::{self, UiEvent, UiEventKind};
pub use hudlight_core::geometry::{Insets, Rect};
pub use hudlight_core::input::{Cursor, Input, KeyEvent, KeyState, Modifiers, Navigation, Phase, PointerId, TextInput};
pub use hudlight_core::model::*;
pub use hudlight_core::view::{
    CameraView, DesignFit, Framing, Ray, View, compute_effective_ortho_size, ui_layout_rect,
};
pub use hudlight_core::widget::{self, WidgetState, WidgetValue};
pub use hudlight_core::{Components, Element, Overrides, Prop, Severity, UiError, component, keyword};
pub use hudlight_draw_list::{self as draw_list, DrawList, HostTexture};
pub use hudlight_widgets::{
    CheckLook, UICheckbox, UIDraggable, UIDropTarget, UIDropdown, UIList, UIProgress, UISlider, UITextField, UITooltip,
    theme,
};
pub use kurbo;
pub use layout::{
    Align, Axis, Background, Device, LabelStyle, Length, NodeStyle, Press, Scaling, Shadow, StyleContext, Surface,
    choose_variant, game_area, game_area_insets, resolve_rect, ui_node_style, ui_scale,
};
pub use legion::{self, Entity};
pub use problem::Problem;
pub use scene::{
    AppSettings, Pack, RenderSettings, Scene, SceneError, ShaderFile, Translation, UIImage, WAS_AT, replace_file,
    rewrite,
};
pub use smol_str::SmolStr;
pub use space::{ScreenEvent, ScreenInfo, Subscription};
pub use stats::{Memory, Stats};
pub use text::{FontFace, FontStyle, FontWeight, escape_markup};
pub use tree::Target;
pub use ui::{Desc, GuestUi, ListenerId, Placement, Ui, Visit};
pub use world::{Figure, SpriteImage, SurfaceHit};
