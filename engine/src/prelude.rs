//! What most games use. `use hudlight_engine::prelude::*;` brings it all in.

#[doc(no_inline)]
pub use crate::{
    Desc, Entity, ListenerId, SmolStr, Target, Tween, Ui, Vec2, component,
    component::Component,
    diagnostics::{Problem, UiError},
    event::{UiEvent, UiEventKind},
    geometry::{Insets, Rect},
    input::{Input, KeyEvent, KeyState, Modifiers, Navigation, PadAxis, PadButton, PadEvent, Phase, PointerId},
    keyword,
    model::{
        Alignment, Anchor, Color, Ease, Element, GroupLook, Justify, Kind, PartRole, Prop, RectTransform, SizeUnit,
        StateLook, TextAlign, UIAnimator, UIBind, UIBoxStyle, UIClip, UIContainer, UIGroup, UILayoutItem, UINavigation,
        UINode, UIOn, UIPart, UIRepeat, UIScreen, UIScroll, UISound, UIStates, UITextStyle, UITransition,
    },
    scene::Scene,
    view::View,
    widget::WidgetValue,
    widgets::{
        PopoverTrigger, TableColumn, UICheckbox, UIDraggable, UIDropTarget, UIDropdown, UIList, UIPanZoom, UIPath,
        UIPopover, UIPopoverTarget, UIProgress, UIRadialMenu, UISlider, UIStick, UITable, UITabs, UITextField,
        UITooltip, UITree, UIWindow,
    },
};
