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
//! The [`prelude`] has what most games use, and the modules have the rest by subject. Start with [`model`] and [`widgets`] for
//! what a UI is made of, [`event`] to listen for input, and [`widget`] to write a widget. The types in those subject modules
//! can also be named from the root, as in `hudlight_engine::UINode`.

mod access;
mod animation;
mod assets;
mod bindings;
mod check;
mod data;
mod document;
mod events;
mod expression;
mod images;
pub mod input;
mod jsonc;
pub mod layout;
pub mod locale;
mod localization;
mod packing;
mod paint;
pub mod prelude;
mod problem;
mod router;
pub mod scene;
mod scroll;
mod sounds;
mod space;
mod stats;
mod style;
pub mod text;
mod tree;
mod ui;
mod units;
mod workers;
pub mod world;

/// Finding out what is wrong, and what the UI costs: problems, errors, counters and memory.
pub mod diagnostics {
    pub use hudlight_core::{Severity, UiError};

    pub use crate::problem::Problem;
    pub use crate::stats::{Memory, Stats};
    pub use crate::ui::Placement;
}

/// Sharing entities with a game's own legion `World`.
#[cfg(feature = "ecs")]
pub mod ecs {
    pub use crate::ui::{GuestUi, Visit};
}

/// The components that a UI is made of: plain data, with the names and defaults of the scene format.
///
/// An [`Element`] is an entity's name, components and children. Most have a [`UINode`]. The standard widgets' components are in
/// [`widgets`].
pub mod model {
    pub use hudlight_core::model::*;
    pub use hudlight_core::{Components, Element, Overrides, Prop};
}

/// The window that the UI is laid out for, and how a camera and a design resolution are fitted to it.
pub mod view {
    pub use hudlight_core::view::{
        CameraView, DesignFit, Framing, Ray, View, compute_effective_ortho_size, ui_layout_rect,
    };

    pub use crate::space::{ScreenEvent, ScreenInfo, Subscription};
}

/// The standard widgets. Each is a component, written on the same [`Widget`](widget::Widget) trait as a game's own.
pub mod widgets {
    pub use hudlight_widgets::{
        CheckLook, PopoverTrigger, TableColumn, UICheckbox, UIDraggable, UIDropTarget, UIDropdown, UIList, UIPanZoom,
        UIPath, UIPopover, UIPopoverTarget, UIProgress, UIRadialMenu, UISlider, UIStick, UITable, UITabs, UITextField,
        UITooltip, UITree, UIWindow,
    };
}

pub use animation::Tween;
pub use hudlight_core::{component, event, geometry, keyword, widget};
pub use hudlight_widgets::theme;
pub use sounds::Sound;
pub use tree::Target;
pub use ui::{Desc, ListenerId, Ui};

// The crates whose types are in this one's API.
#[doc(no_inline)]
pub use {accesskit, glam, hudlight_draw_list as draw_list, kurbo, legion};
#[doc(no_inline)]
pub use {
    glam::{Vec2, Vec3},
    hudlight_draw_list::{DrawList, HostTexture},
    legion::Entity,
    smol_str::SmolStr,
};

#[cfg(feature = "ecs")]
#[doc(hidden)]
pub use ecs::*;

// Short names for what the modules hold. Each is documented in its module, so that the front page stays short.
#[doc(hidden)]
pub use {
    diagnostics::*,
    hudlight_core::component::{Args, Component},
    hudlight_core::event::{Item, TweenId, UiEvent, UiEventKind},
    hudlight_core::geometry::{Insets, Rect},
    hudlight_core::widget::{Side, WidgetState, WidgetValue},
    input::{
        ActionState, Cursor, Input, InputDevice, KeyEvent, KeyState, Modifiers, Navigation, PadAxis, PadButton,
        PadEvent, Phase, PointerId, TextInput,
    },
    layout::{
        Align, Axis, Background, Device, LabelStyle, Length, NodeStyle, Press, Scaling, Shadow, StyleContext, Surface,
        choose_variant, game_area, game_area_insets, resolve_rect, ui_node_style, ui_scale,
    },
    model::*,
    scene::{
        AppSettings, Assets, Bytes, Folder, Pack, RenderSettings, Scene, SceneError, ShaderFile, SoundFile,
        Translation, UIImage, WAS_AT, join_src, replace_file, rewrite,
    },
    text::{FontFace, FontStyle, FontWeight, escape_markup},
    view::*,
    widgets::*,
    world::{Figure, SpriteImage, SurfaceHit},
};
