//! What most games use. `use hudlight_engine::prelude::*;` brings it all in.

#[doc(no_inline)]
pub use crate::{
    Desc, Entity, ListenerId, SmolStr, Target, Ui, Vec2, component,
    component::Component,
    diagnostics::{Problem, UiError},
    event::{UiEvent, UiEventKind},
    geometry::{Insets, Rect},
    input::{Input, KeyEvent, KeyState, Modifiers, Navigation, Phase, PointerId},
    keyword,
    model::{
        Alignment, Anchor, Color, Ease, Element, Justify, Kind, PartRole, Prop, RectTransform, StateLook, TextAlign,
        UIAnimator, UIBoxStyle, UIClip, UIContainer, UIGroup, UILayoutItem, UINavigation, UINode, UIPart, UIScreen,
        UIScroll, UIStates, UITextStyle,
    },
    scene::Scene,
    view::View,
    widget::WidgetValue,
    widgets::{
        UICheckbox, UIDraggable, UIDropTarget, UIDropdown, UIList, UIProgress, UISlider, UITextField, UITooltip,
    },
};
