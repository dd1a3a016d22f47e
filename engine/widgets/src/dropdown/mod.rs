//! Dropdowns. The list of options is a popup, and its owner keeps focus while that is open.

mod options;

use std::sync::Arc;

use hudlight_core::accesskit::{Action, ActionData, Node, Role};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::{Navigation, PointerId};
use hudlight_core::model::{Anchor, Color, Kind, PartRole, TextAlign, UINode, UIScroll};
use hudlight_core::widget::{
    EventCx, Icon, NaturalSize, PopupKind, Size, SyncCx, Widget, WidgetCx, WidgetStyle, WidgetValue,
};
use hudlight_core::{Element, Entity, Severity, SmolStr, Vec2, component};
use options::OptionList;

use crate::choice::{index_of, value_of};
use crate::elements::check_template;
use crate::list::{Rows, UIList};
use crate::theme::{self, ACCENT, ARROW};

component! {
    /// Picks one of a list that opens under it.
    UIDropdown: Widget {
        /// What can be picked.
        options: Arc<[SmolStr]> = Arc::default(), from impl Into<Arc<[SmolStr]>> => WIDGET;
        /// Its value: the index of an option. Past the last, none is selected.
        selected: u32 = 0 => WIDGET;
        /// What it shows while none is selected.
        placeholder: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// The name of a template for the list's box.
        list_template: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// The name of a template for each option. Its first label shows the option.
        option_template: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// The colour of the selected option in the default list.
        accent: Color = ACCENT, from impl Into<Color> => WIDGET;
    }
}

const MAX_OPTIONS_IN_SIGHT: u32 = 8;

impl UIDropdown {
    fn count(&self) -> u32 {
        self.options.len() as u32
    }

    /// An option as it is shown on the dropdown at `owner`. Its message is the attribute that it names.
    fn option_text(&self, cx: &dyn WidgetCx, owner: Entity, index: u32) -> Option<SmolStr> {
        let option = self.options.get(index as usize)?;
        Some(cx.translate(owner, option, option))
    }

    /// Returns the list.
    fn open(&self, cx: &mut dyn EventCx) -> Option<Entity> {
        if self.options.is_empty() {
            return None;
        }
        let mut element = match self.list_template.is_empty() {
            true => theme::popup(UINode::panel()),
            false => cx.copy_template(&self.list_template)?,
        };
        let skinned_height =
            cx.template(&self.option_template).ok().and_then(|option| Some(option.components.node.as_ref()?.h));
        let row_height = skinned_height.filter(|h| *h > 1.0).unwrap_or((cx.node().font_size * 1.2 + 14.0).round());
        let UIList { gap, padding, .. } = element.components.remove().unwrap_or(UIList::default().padding(5.0));
        let highlighted = if self.selected < self.count() { self.selected } else { 0 };
        let list = OptionList { count: self.count(), row_height, gap, padding, highlighted, ..OptionList::default() };

        let node = element.components.node.as_mut()?;
        node.h = Rows::default().height(&list.grid().count(self.count().min(MAX_OPTIONS_IN_SIGHT))) as f32;
        (node.scale_x, node.scale_y) =
            cx.layout(cx.entity())?.container.map_or(Vec2::ONE, |outer| cx.zoom(outer)).into();
        element.for_each_mut(&mut |element| element.name = SmolStr::default());
        element.components.get_or_default::<UIScroll>();
        cx.open_popup(element.with(list), PopupKind::Menu)
    }

    /// Returns whether the open `list` had a use for `navigation`.
    fn navigate(
        &mut self,
        open: &mut Option<Entity>,
        cx: &mut dyn EventCx,
        list: Entity,
        navigation: Navigation,
    ) -> bool {
        let (highlighted, last) = (options::highlighted(cx, list), self.count().saturating_sub(1));
        let option = match navigation {
            Navigation::Up => highlighted.saturating_sub(1),
            Navigation::Down => highlighted + 1,
            Navigation::PageUp => highlighted.saturating_sub(MAX_OPTIONS_IN_SIGHT - 1),
            Navigation::PageDown => highlighted + MAX_OPTIONS_IN_SIGHT - 1,
            Navigation::Start => 0,
            Navigation::End => last,
            Navigation::Activate | Navigation::Release => {
                self.selected = highlighted;
                close(open, cx);
                return true;
            }
            Navigation::Back | Navigation::Next | Navigation::Previous => {
                close(open, cx);
                return navigation == Navigation::Back;
            }
            _ => return true,
        };
        options::highlight_and_show(cx, list, option.min(last));
        true
    }

    /// Goes to the next option that starts with what was typed.
    fn type_ahead(&self, cx: &mut dyn EventCx, list: Entity, typed: &str) {
        let (highlighted, typed) = (options::highlighted(cx, list), typed.to_lowercase());
        let text = |index| self.option_text(cx, cx.entity(), index).unwrap_or_default().to_lowercase();
        let mut onward = (1..=self.count()).map(|step| (highlighted + step) % self.count());
        if let Some(option) = onward.find(|index| text(*index).starts_with(&typed)) {
            options::highlight_and_show(cx, list, option);
        }
    }
}

fn close(open: &mut Option<Entity>, cx: &mut dyn SyncCx) {
    if let Some(list) = open.take() {
        cx.remove(list);
    }
}

impl Widget for UIDropdown {
    /// The list, while it is open.
    type State = Option<Entity>;

    const ICONS: &[Icon] = &[ARROW];

    fn default_class(&self, node: &UINode) -> &'static str {
        if node.kind == Kind::Text { "widget-field widget-dropdown" } else { "widget-dropdown" }
    }

    fn default_parts(&self, _: &Option<Entity>, cx: &dyn WidgetCx) -> Vec<Element> {
        let size = theme::em(cx.node()) * 0.7;
        let arrow = UINode::sprite(ARROW.id).at(Anchor::Right, 12.0, 0.0).size(size, size).tint(cx.node().color);
        vec![theme::part(PartRole::Track, arrow)]
    }

    /// An open list would be out of date.
    fn sync(&mut self, open: &mut Option<Entity>, cx: &mut dyn SyncCx) {
        let Some(list) = *open else { return };
        if cx.get::<OptionList>(list).is_some_and(|list| list.count == self.count()) {
            cx.modify(list, |list: &mut OptionList| list.revision = (list.revision + 1) % 1000);
        } else {
            close(open, cx);
        }
    }

    fn style(&self, _: &Option<Entity>, cx: &dyn WidgetCx, style: &mut WidgetStyle) {
        theme::style_as_field(cx.node(), style);
        let option = self.option_text(cx, cx.entity(), self.selected);
        style.is_placeholder = option.is_none();
        let text = option.unwrap_or_else(|| cx.translate(cx.entity(), "placeholder", &self.placeholder));
        // With no text at all, it would have no line to take its height from.
        style.text = Some(if text.is_empty() { " ".into() } else { text });
        style.text_align = Some(TextAlign::Left);
        style.has_ellipsis = true;
        style.padding_ems.right = 1.0;
    }

    fn measure(&self) -> NaturalSize {
        NaturalSize { width: Size::Em(10.0), height: Size::Lines(1) }
    }

    fn event(&mut self, open: &mut Option<Entity>, cx: &mut dyn EventCx, event: &mut UiEvent) {
        let Some(list) = *open else {
            if event.kind == UiEventKind::Clicked && event.is_at_target() {
                *open = self.open(cx);
            }
            return;
        };
        let option = || options::option_at(cx, list, event.part?);
        match event.kind {
            UiEventKind::PopupClosed if event.source == Some(list) => *open = None,
            UiEventKind::PointerMove | UiEventKind::PointerDown if event.pointer == Some(PointerId::Mouse) => {
                if let Some(option) = option() {
                    options::highlight(cx, list, option);
                }
            }
            UiEventKind::Clicked => {
                if let Some(option) = option() {
                    self.selected = option;
                    close(open, cx);
                }
            }
            UiEventKind::Navigate if event.navigation.is_some_and(|it| self.navigate(open, cx, list, it)) => {
                event.prevent_default();
            }
            UiEventKind::TextInput => {
                self.type_ahead(cx, list, &event.text);
                event.prevent_default();
            }
            _ => {}
        }
    }

    /// The index of the selected option, or -1.
    fn value(&self) -> Option<WidgetValue> {
        Some(value_of(&self.options, self.selected))
    }

    /// It takes an index, or one of its options.
    fn set_value(&mut self, value: &WidgetValue) -> bool {
        index_of(&self.options, value).inspect(|index| self.selected = *index).is_some()
    }

    fn accessibility(&self, open: &Option<Entity>, cx: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::ComboBox);
        node.set_value(self.option_text(cx, cx.entity(), self.selected).unwrap_or_default().as_str());
        node.set_expanded(open.is_some());
        node.add_action(Action::Expand);
        node.add_action(Action::Collapse);
    }

    fn access_action(
        &mut self,
        open: &mut Option<Entity>,
        cx: &mut dyn EventCx,
        action: Action,
        _: Option<&ActionData>,
    ) -> bool {
        if !matches!(action, Action::Expand | Action::Collapse) {
            return false;
        }
        close(open, cx);
        if action == Action::Expand {
            cx.focus();
            *open = self.open(cx);
        }
        open.is_some() == (action == Action::Expand)
    }

    fn check(&self, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {
        check_template(cx, &self.list_template, report);
        check_template(cx, &self.option_template, report);
    }
}
