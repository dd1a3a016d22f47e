//! Widgets whose types are known only while the program runs: how the engine calls every widget.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use accesskit::{Action, ActionData, Node};

use super::{
    Companion, EventCx, HitShape, Icon, NaturalSize, SyncCx, TextState, Widget, WidgetCx, WidgetFlags, WidgetStyle,
    WidgetValue,
};
use crate::component::{AnyComponent, ComponentMask};
use crate::event::UiEvent;
use crate::model::UINode;
use crate::{Element, Severity};

/// A widget's [`State`](Widget::State), of any type.
pub type AnyState = dyn Any + Send + Sync;

/// The component that a call left, if it changed it.
pub type Edited = Option<Arc<dyn AnyComponent>>;

/// [`Widget`], for a component and a state of any type. Implement it to write widgets in another language, and give it to
/// `Ui::define`. Each method means what [`Widget`]'s does, with `this` in place of `self`.
#[allow(missing_docs, unused_variables)]
pub trait AnyWidget: Send + Sync {
    fn flags(&self) -> WidgetFlags;
    fn new_state(&self) -> Box<AnyState>;
    fn default_parts(&self, this: &dyn AnyComponent, state: &AnyState, cx: &dyn WidgetCx) -> Vec<Element>;
    fn sync(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn SyncCx) -> Edited;
    fn style(&self, this: &dyn AnyComponent, state: &AnyState, cx: &dyn WidgetCx, style: &mut WidgetStyle);
    fn measure(&self, this: &dyn AnyComponent) -> NaturalSize;
    fn hit_shape(&self, this: &dyn AnyComponent) -> HitShape;
    fn event(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn EventCx, event: &mut UiEvent)
    -> Edited;
    fn tick(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn EventCx, elapsed: Duration) -> Edited;
    fn value(&self, this: &dyn AnyComponent) -> Option<WidgetValue>;
    /// The component with that value, or `None` if it cannot hold it.
    fn set_value(
        &self,
        this: &dyn AnyComponent,
        cx: &dyn WidgetCx,
        value: &WidgetValue,
    ) -> Option<Arc<dyn AnyComponent>>;
    fn accessibility(&self, this: &dyn AnyComponent, state: &AnyState, cx: &dyn WidgetCx, node: &mut Node);

    /// [`Widget::default_class`].
    fn default_class(&self, _this: &dyn AnyComponent, _node: &UINode) -> &'static str {
        ""
    }

    /// The bits that it adds to its entity's mask.
    fn mask(&self) -> ComponentMask {
        ComponentMask::of_widget(self.flags()) | ComponentMask::WIDGET
    }

    fn icons(&self) -> &[Icon] {
        &[]
    }

    fn companion(&self) -> Option<Companion> {
        None
    }

    fn node_defaults(&self, this: &dyn AnyComponent, node: &UINode, defaults: UINode) -> UINode {
        defaults.text("")
    }

    fn after_layout(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn EventCx) {}

    fn after_scroll(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn SyncCx) {}

    fn after_resize(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn SyncCx) {}

    fn access_children(&self, this: &dyn AnyComponent, state: &AnyState, cx: &dyn WidgetCx) -> Vec<Node> {
        Vec::new()
    }

    /// Also returns whether it could.
    fn access_action(
        &self,
        this: &dyn AnyComponent,
        state: &mut AnyState,
        cx: &mut dyn EventCx,
        action: Action,
        data: Option<&ActionData>,
    ) -> (Edited, bool) {
        (None, false)
    }

    fn text_state<'a>(&self, this: &'a dyn AnyComponent, state: &'a AnyState) -> Option<TextState<'a>> {
        None
    }

    fn check(&self, this: &dyn AnyComponent, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {}

    fn unmount(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn SyncCx) {}
}

/// The values that an entity's `widgets`, and the components in its `mask`, put in place of the defaults of its `node`. Only
/// those fields are specified.
pub fn node_defaults<'a>(
    node: &UINode,
    mask: ComponentMask,
    widgets: impl Iterator<Item = (&'a dyn AnyWidget, &'a dyn AnyComponent)>,
) -> UINode {
    let defaults = if mask.contains(ComponentMask::PART) { UINode::default().text("") } else { UINode::default() };
    let with_boxes = widgets.filter(|(widget, _)| widget.flags().contains(WidgetFlags::HAS_BOX));
    with_boxes.fold(defaults, |defaults, (widget, component)| widget.node_defaults(component, node, defaults))
}

/// The [`AnyWidget`] of a Rust type.
pub struct StaticWidget<W>(PhantomData<fn() -> W>);

const MISMATCH: &str = "the engine calls a widget with its own component and state";

impl<W: Widget> StaticWidget<W> {
    /// There is only one.
    pub const NEW: Self = Self(PhantomData);

    fn typed(this: &dyn AnyComponent) -> &W {
        this.downcast_ref().expect(MISMATCH)
    }

    fn state(state: &AnyState) -> &W::State {
        state.downcast_ref().expect(MISMATCH)
    }

    fn state_mut(state: &mut AnyState) -> &mut W::State {
        state.downcast_mut().expect(MISMATCH)
    }

    /// Runs `edit` on a copy, since the scene is read through a context meanwhile.
    fn edit(this: &dyn AnyComponent, edit: impl FnOnce(&mut W)) -> Edited {
        let mut copy = Self::typed(this).clone();
        edit(&mut copy);
        (copy != *Self::typed(this)).then(|| Arc::new(copy) as _)
    }
}

impl<W: Widget> AnyWidget for StaticWidget<W> {
    fn flags(&self) -> WidgetFlags {
        W::FLAGS
    }

    fn icons(&self) -> &[Icon] {
        W::ICONS
    }

    fn companion(&self) -> Option<Companion> {
        W::COMPANION
    }

    fn new_state(&self) -> Box<AnyState> {
        Box::new(W::State::default())
    }

    fn node_defaults(&self, this: &dyn AnyComponent, node: &UINode, defaults: UINode) -> UINode {
        Self::typed(this).node_defaults(node, defaults)
    }

    fn default_class(&self, this: &dyn AnyComponent, node: &UINode) -> &'static str {
        Self::typed(this).default_class(node)
    }

    fn default_parts(&self, this: &dyn AnyComponent, state: &AnyState, cx: &dyn WidgetCx) -> Vec<Element> {
        Self::typed(this).default_parts(Self::state(state), cx)
    }

    fn sync(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn SyncCx) -> Edited {
        Self::edit(this, |widget| widget.sync(Self::state_mut(state), cx))
    }

    fn style(&self, this: &dyn AnyComponent, state: &AnyState, cx: &dyn WidgetCx, style: &mut WidgetStyle) {
        Self::typed(this).style(Self::state(state), cx, style);
    }

    fn measure(&self, this: &dyn AnyComponent) -> NaturalSize {
        Self::typed(this).measure()
    }

    fn hit_shape(&self, this: &dyn AnyComponent) -> HitShape {
        Self::typed(this).hit_shape()
    }

    fn event(
        &self,
        this: &dyn AnyComponent,
        state: &mut AnyState,
        cx: &mut dyn EventCx,
        event: &mut UiEvent,
    ) -> Edited {
        Self::edit(this, |widget| widget.event(Self::state_mut(state), cx, event))
    }

    fn tick(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn EventCx, elapsed: Duration) -> Edited {
        Self::edit(this, |widget| widget.tick(Self::state_mut(state), cx, elapsed))
    }

    fn after_layout(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn EventCx) {
        Self::typed(this).after_layout(Self::state_mut(state), cx);
    }

    fn after_scroll(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn SyncCx) {
        Self::typed(this).after_scroll(Self::state_mut(state), cx);
    }

    fn after_resize(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn SyncCx) {
        Self::typed(this).after_resize(Self::state_mut(state), cx);
    }

    fn value(&self, this: &dyn AnyComponent) -> Option<WidgetValue> {
        Self::typed(this).value()
    }

    fn set_value(
        &self,
        this: &dyn AnyComponent,
        _: &dyn WidgetCx,
        value: &WidgetValue,
    ) -> Option<Arc<dyn AnyComponent>> {
        let mut copy = Self::typed(this).clone();
        copy.set_value(value).then(|| Arc::new(copy) as _)
    }

    fn accessibility(&self, this: &dyn AnyComponent, state: &AnyState, cx: &dyn WidgetCx, node: &mut Node) {
        Self::typed(this).accessibility(Self::state(state), cx, node);
    }

    fn access_children(&self, this: &dyn AnyComponent, state: &AnyState, cx: &dyn WidgetCx) -> Vec<Node> {
        Self::typed(this).access_children(Self::state(state), cx)
    }

    fn access_action(
        &self,
        this: &dyn AnyComponent,
        state: &mut AnyState,
        cx: &mut dyn EventCx,
        action: Action,
        data: Option<&ActionData>,
    ) -> (Edited, bool) {
        let mut is_done = false;
        let edited =
            Self::edit(this, |widget| is_done = widget.access_action(Self::state_mut(state), cx, action, data));
        (edited, is_done)
    }

    fn text_state<'a>(&self, this: &'a dyn AnyComponent, state: &'a AnyState) -> Option<TextState<'a>> {
        Self::typed(this).text_state(Self::state(state))
    }

    fn check(&self, this: &dyn AnyComponent, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {
        Self::typed(this).check(cx, report);
    }

    fn unmount(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn SyncCx) {
        Self::typed(this).unmount(Self::state_mut(state), cx);
    }
}
