//! What several widgets do to other elements.

use hudlight_core::event::UiEventKind;
use hudlight_core::input::PointerId;
use hudlight_core::model::{UINode, UIScreen};
use hudlight_core::widget::{PartStyle, SyncCx, WidgetCx};
use hudlight_core::{Entity, Severity, Vec2};

/// Shows or hides an element or a screen as the game would, with its entrance, its exit and its sounds.
pub(crate) fn set_visible(cx: &mut dyn SyncCx, entity: Entity, is_visible: bool) {
    if cx.get::<UIScreen>(entity).is_some() {
        cx.modify(entity, |screen: &mut UIScreen| screen.visible = is_visible);
    } else if cx.get::<UINode>(entity).is_some() {
        cx.modify(entity, |node: &mut UINode| node.visible = is_visible);
    } else {
        cx.style_part(entity, PartStyle { is_hidden: !is_visible, ..PartStyle::default() });
    }
}

/// Asks the widget of `target` to open or close, on behalf of the widget that `cx` is for.
pub(crate) fn command(cx: &mut dyn SyncCx, target: Entity, opens: bool, pointer: Option<(PointerId, Vec2)>) {
    let mut event = cx.new_event(UiEventKind::Command, target, pointer);
    event.value = Some(opens.into());
    event.source = Some(cx.entity());
    cx.emit(event);
}

/// Reports a `field` that names an element which is not there.
pub(crate) fn check_name(cx: &dyn WidgetCx, field: &str, name: &str, report: &mut dyn FnMut(Severity, String)) {
    if !name.is_empty() && cx.find(name).is_none() {
        report(Severity::Warning, format!("{field} names {name:?}, and no element has that name"));
    }
}

/// Reports a template that is named and is not there.
pub(crate) fn check_template(cx: &dyn WidgetCx, name: &str, report: &mut dyn FnMut(Severity, String)) {
    if !name.is_empty()
        && let Err(fault) = cx.template(name)
    {
        report(Severity::Error, fault.to_string());
    }
}
