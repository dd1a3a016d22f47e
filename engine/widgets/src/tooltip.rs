//! Tooltips.

use std::time::Duration;

use hudlight_core::accesskit::Node;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::PointerId;
use hudlight_core::model::{Alignment, TextAlign, UINode};
use hudlight_core::widget::{Beside, EventCx, PopupKind, Side, SyncCx, Widget, WidgetCx, WidgetFlags};
use hudlight_core::{Element, Entity, Severity, SmolStr, component};

use crate::elements::check_template;
use crate::theme::{fill_label, popup};

component! {
    /// Explains an element while the mouse or focus rests on it, or a finger is held on it.
    UITooltip: Widget {
        /// What it says.
        text: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// How many seconds it waits.
        delay: f32 = 0.5, in POSITIVE => WIDGET;
        /// The name of a template to show. Its first label shows the text, if there is any.
        template: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// The side of the element that it goes on, if there is room.
        side: Side = Side::Top => WIDGET;
        /// How it lines up along that side.
        align: Alignment = Alignment::Center => WIDGET;
    }
}

impl UITooltip {
    fn translated(&self, cx: &dyn WidgetCx) -> Option<SmolStr> {
        Some(cx.translate(cx.entity(), "tooltip", &self.text)).filter(|text| !text.is_empty())
    }

    fn element(&self, cx: &mut dyn SyncCx) -> Option<Element> {
        let text = self.translated(cx);
        if !self.template.is_empty() {
            let mut element = cx.copy_template(&self.template)?;
            if let Some(text) = &text {
                fill_label(&mut element, text);
            }
            return Some(element);
        }
        let node = UINode::panel().size(0.0, 0.0).text(text?);
        let node = UINode { font: cx.node().font.clone(), ..node };
        Some(popup(node.class("widget-tooltip").wrap(true).text_align(TextAlign::Center)))
    }
}

impl Widget for UITooltip {
    /// The popup, while it shows.
    type State = Option<Entity>;

    const FLAGS: WidgetFlags = WidgetFlags::TAKES_INTEREST;

    /// One that is showing is made again.
    fn sync(&mut self, shown: &mut Option<Entity>, cx: &mut dyn SyncCx) {
        if let Some(popup) = shown.take() {
            cx.remove(popup);
            cx.set_timeout(Some(Duration::ZERO));
        }
    }

    fn event(&mut self, shown: &mut Option<Entity>, cx: &mut dyn EventCx, event: &mut UiEvent) {
        match event.kind {
            UiEventKind::InterestGained => {
                // A finger has waited already.
                let delay = if matches!(event.pointer, Some(PointerId::Touch(_))) { 0.0 } else { self.delay };
                cx.set_timeout(Some(Duration::from_secs_f32(delay)));
            }
            UiEventKind::InterestLost => {
                cx.set_timeout(None);
                if let Some(popup) = shown.take() {
                    cx.remove(popup);
                }
            }
            UiEventKind::PopupClosed if event.source == *shown => *shown = None,
            _ => {}
        }
    }

    fn tick(&mut self, shown: &mut Option<Entity>, cx: &mut dyn EventCx, _: Duration) {
        if shown.is_some() {
            return;
        }
        *shown = self.element(cx).and_then(|element| cx.open_popup(element, PopupKind::Hint));
        if let Some(popup) = *shown {
            cx.place_beside(
                popup,
                cx.bounds_in(cx.entity(), None),
                Beside { side: self.side, align: self.align, ..Beside::HINT },
            );
            let mut event = cx.new_event(UiEventKind::TooltipShown, cx.entity(), None);
            event.source = *shown;
            cx.emit(event);
        }
    }

    fn accessibility(&self, _: &Option<Entity>, cx: &dyn WidgetCx, node: &mut Node) {
        if let Some(text) = self.translated(cx) {
            node.set_description(text.as_str());
        }
    }

    fn check(&self, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {
        check_template(cx, &self.template, report);
    }
}
