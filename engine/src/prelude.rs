//! What most games use. `use hudlight_engine::prelude::*;` brings it all in.

pub use crate::{
    Alignment, Anchor, Color, Component, Desc, Ease, Element, Entity, Input, Insets, Justify, KeyEvent, KeyState, Kind,
    ListenerId, Modifiers, Navigation, PartRole, Phase, PointerId, Problem, Prop, Rect, RectTransform, Scene, SmolStr,
    StateLook, Target, TextAlign, UIAnimator, UIBoxStyle, UICheckbox, UIClip, UIContainer, UIDraggable, UIDropTarget,
    UIDropdown, UIGroup, UILayoutItem, UIList, UINavigation, UINode, UIPart, UIProgress, UIScreen, UIScroll, UISlider,
    UIStates, UITextField, UITextStyle, UITooltip, Ui, UiError, UiEvent, UiEventKind, Vec2, View, WidgetValue,
    component, keyword,
};
