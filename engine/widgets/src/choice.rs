//! One of the options that tabs and radial menus show all at once.

use hudlight_core::SmolStr;
use hudlight_core::accesskit::{Node, Role};
use hudlight_core::component;
use hudlight_core::event::UiEvent;
use hudlight_core::input::Cursor;
use hudlight_core::model::UINode;
use hudlight_core::widget::{States, Widget, WidgetCx, WidgetFlags, WidgetStyle, WidgetValue};

component! {
    /// Goes on the element of one option. Its widget keeps focus.
    Choice: Widget {
        /// Which option it is.
        index: u32 = 0 => WIDGET;
        /// Whether it is its widget's value, and so shows as checked.
        is_selected: bool = false => WIDGET;
        /// Whether it is a tab, and not the item of a menu.
        is_tab: bool = false => WIDGET;
    }
}

/// The option of the widget that `cx` is for which an event began at.
pub(crate) fn chosen(cx: &dyn WidgetCx, event: &UiEvent) -> Option<u32> {
    let part = event.part.filter(|part| cx.parent(*part) == Some(cx.entity()))?;
    Some(cx.get::<Choice>(part)?.index)
}

/// The index that `value` means: itself, or that of the option that it spells. A negative one is past the last.
pub(crate) fn index_of(options: &[SmolStr], value: &WidgetValue) -> Option<u32> {
    let index = match value {
        WidgetValue::Number(index) if *index < 0.0 => options.len(),
        WidgetValue::Number(index) => *index as usize,
        WidgetValue::Text(text) => options.iter().position(|option| option == text)?,
        _ => return None,
    };
    Some(u32::try_from(index).unwrap_or(u32::MAX))
}

/// A selected index as a value, which is -1 past the last option.
pub(crate) fn value_of(options: &[SmolStr], selected: u32) -> WidgetValue {
    if (selected as usize) < options.len() { selected as f32 } else { -1.0 }.into()
}

/// The index one after `selected`, or one before, going round at the ends.
pub(crate) fn neighbor(options: &[SmolStr], selected: u32, is_next: bool) -> u32 {
    let last = (options.len() as u32).saturating_sub(1);
    match is_next {
        true if selected < last => selected + 1,
        true => 0,
        false => selected.checked_sub(1).unwrap_or(last).min(last),
    }
}

impl Widget for Choice {
    type State = ();

    const FLAGS: WidgetFlags = WidgetFlags::CONTROL.union(WidgetFlags::UNSAVED);

    /// Its node's text is its label, as on any element.
    fn node_defaults(&self, _: &UINode, defaults: UINode) -> UINode {
        defaults
    }

    fn style(&self, (): &(), _: &dyn WidgetCx, style: &mut WidgetStyle) {
        style.states_on.set(States::CHECKED, self.is_selected);
        style.cursor = Some(Cursor::Pointer);
    }

    fn accessibility(&self, (): &(), _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(if self.is_tab { Role::Tab } else { Role::MenuItem });
        node.set_selected(self.is_selected);
        node.set_position_in_set(self.index as usize);
    }
}
