//! Tabs. The strip is one stop for focus, and bumpers switch it from anywhere.

use std::sync::Arc;

use hudlight_core::accesskit::{Node, Role};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::Navigation;
use hudlight_core::model::{Flow, UIContainer, UINavigation, UINode};
use hudlight_core::widget::{EventCx, SyncCx, Widget, WidgetCx, WidgetFlags, WidgetValue};
use hudlight_core::{Element, Entity, Severity, SmolStr, component};

use crate::choice::{Choice, chosen, index_of, neighbor, value_of};
use crate::elements::{check_name, check_template, set_visible};
use crate::theme::{fill_label, label_like};

component! {
    /// A strip of tabs, which shows the page of the one that is selected. A `UIContainer` on it arranges them.
    UITabs: Widget {
        /// What each tab says.
        options: Arc<[SmolStr]> = Arc::default(), from impl Into<Arc<[SmolStr]>>;
        /// Its value: the index of a tab.
        selected: u32 = 0;
        /// The name of the element or the screen that each tab shows. The others are hidden.
        pages: Arc<[SmolStr]> = Arc::default(), from impl Into<Arc<[SmolStr]>> => WIDGET;
        /// The name of a template for each tab. Its first label shows the option, and it is `checked` while it is selected.
        tab_template: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
    }
}

#[derive(Default)]
pub struct TabsState {
    /// The pages that were last shown and hidden.
    pages: Vec<Option<Entity>>,
    layout_revision: Option<u64>,
}

impl UITabs {
    fn find_pages(&self, cx: &dyn WidgetCx) -> impl Iterator<Item = Option<Entity>> {
        self.pages.iter().map(|name| cx.find(name))
    }

    fn tab(&self, cx: &dyn WidgetCx, index: u32, option: &SmolStr) -> Element {
        let text = cx.translate(cx.entity(), option, option);
        let mut tab = match cx.template(&self.tab_template) {
            Ok(template) => template.clone(),
            Err(_) => Element::new("", label_like(cx.node(), "widget-tab", "")),
        };
        tab.for_each_mut(&mut |element| element.name = SmolStr::default());
        fill_label(&mut tab, &text);
        let choice = Choice::default().index(index).is_selected(index == self.selected).is_tab(true);
        tab.with(choice).with(UINavigation::default().focusable(false))
    }

    /// Focus that is on the page which is about to be hidden comes to the strip, so that a pad has somewhere to be.
    fn switch(&mut self, cx: &mut dyn EventCx, index: u32) {
        let page = self.pages.get(self.selected as usize).and_then(|name| cx.find(name));
        if cx.focused().is_none_or(|focused| page.is_some_and(|page| cx.is_within(focused, page))) {
            cx.focus();
        }
        self.selected = index;
    }
}

impl Widget for UITabs {
    type State = TabsState;

    const FLAGS: WidgetFlags = WidgetFlags::INPUT.union(WidgetFlags::SWITCHES_TABS);

    fn default_class(&self, _: &UINode) -> &'static str {
        "widget-tabs"
    }

    fn default_parts(&self, _: &TabsState, cx: &dyn WidgetCx) -> Vec<Element> {
        (0..).zip(&*self.options).map(|(index, option)| self.tab(cx, index, option)).collect()
    }

    fn sync(&mut self, state: &mut TabsState, cx: &mut dyn SyncCx) {
        let selected = self.pages.get(self.selected as usize);
        state.pages = self.find_pages(cx).collect();
        for (name, page) in self.pages.iter().zip(&state.pages) {
            if let Some(page) = page {
                set_visible(cx, *page, Some(name) == selected);
            }
        }
        cx.observe_layout(!self.pages.is_empty());
    }

    /// A page may be spawned after its tabs.
    fn after_layout(&self, state: &mut TabsState, cx: &mut dyn EventCx) {
        let has_changed = state.layout_revision.replace(cx.layout_revision()) != Some(cx.layout_revision());
        if has_changed && !self.find_pages(cx).eq(state.pages.iter().copied()) {
            cx.invalidate(cx.entity());
        }
    }

    fn event(&mut self, _: &mut TabsState, cx: &mut dyn EventCx, event: &mut UiEvent) {
        if let Some(index) = chosen(cx, event).filter(|_| event.kind == UiEventKind::Clicked) {
            cx.focus();
            self.selected = index;
        }
        let Some(navigation) = event.navigation.filter(|_| event.kind == UiEventKind::Navigate) else { return };
        let is_upright = cx.get::<UIContainer>(cx.entity()).is_some_and(|container| container.layout == Flow::VStack);
        let is_mirrored = cx.layout(cx.entity()).is_some_and(|layout| layout.mirrors_children) && !is_upright;
        let last = (self.options.len() as u32).saturating_sub(1);
        // A bumper goes round at the ends. An arrow goes on to the next control.
        let step = |is_next: bool| {
            if is_next { self.selected.checked_add(1).filter(|it| *it <= last) } else { self.selected.checked_sub(1) }
        };
        let index = match (navigation, is_upright) {
            (Navigation::NextTab, _) => Some(neighbor(&self.options, self.selected, !is_mirrored)),
            (Navigation::PreviousTab, _) => Some(neighbor(&self.options, self.selected, is_mirrored)),
            (Navigation::Right, false) | (Navigation::Down, true) => step(!is_mirrored),
            (Navigation::Left, false) | (Navigation::Up, true) => step(is_mirrored),
            (Navigation::Start, _) => Some(0),
            (Navigation::End, _) => Some(last),
            _ => None,
        };
        if let Some(index) = index {
            self.switch(cx, index.min(last));
            event.prevent_default();
        }
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(value_of(&self.options, self.selected))
    }

    /// It takes an index, or one of its options.
    fn set_value(&mut self, value: &WidgetValue) -> bool {
        index_of(&self.options, value).inspect(|index| self.selected = *index).is_some()
    }

    fn accessibility(&self, _: &TabsState, cx: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::TabList);
        node.set_size_of_set(self.options.len());
        if let Some(option) = self.options.get(self.selected as usize) {
            node.set_value(cx.translate(cx.entity(), option, option).as_str());
        }
    }

    fn check(&self, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {
        check_template(cx, &self.tab_template, report);
        for name in &*self.pages {
            check_name(cx, "pages", name, report);
        }
    }
}
