//! Links in rich text. A clear control lies over each, so it is clicked, hovered, focused and read out as any control is.

use hudlight_core::accesskit::{Node, Role};
use hudlight_core::component::Component;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::geometry::Rect;
use hudlight_core::input::Cursor;
use hudlight_core::model::{Anchor, UINavigation, UINode, UITextStyle};
use hudlight_core::widget::{
    Companion, EventCx, PartPlacement, SyncCx, TextLink, TextLinks, Widget, WidgetCx, WidgetFlags, WidgetStyle,
};
use hudlight_core::{Element, Entity, SmolStr, component};
use unicode_segmentation::UnicodeSegmentation;

use crate::theme::{part, shape};

component! {
    /// Goes with every `TextLinks`.
    LinkBoxes: Widget {}
}

component! {
    /// Covers as much of a link as is on one line.
    LinkBox: Widget {
        /// The link.
        link: TextLink = TextLink::default() => WIDGET;
    }
}

fn links(cx: &dyn WidgetCx) -> &[TextLink] {
    cx.get::<TextLinks>(cx.entity()).map_or(&[], |own| &own.links)
}

impl Widget for LinkBoxes {
    /// The boxes to cover, each with the index of its link.
    type State = Vec<(usize, Rect)>;

    const FLAGS: WidgetFlags = WidgetFlags::HAS_PARTS.union(WidgetFlags::OBSERVES_SIZE).union(WidgetFlags::UNSAVED);
    const COMPANION: Option<Companion> = Some(Companion { component: TextLinks::registered, applies: |_| true });

    /// Its node's text is its label, as on any element.
    fn node_defaults(&self, _: &UINode, defaults: UINode) -> UINode {
        defaults
    }

    fn default_parts(&self, boxes: &Self::State, cx: &dyn WidgetCx) -> Vec<Element> {
        let text = cx.shown_text(cx.entity()).map_or("", SmolStr::as_str);
        let pieces = boxes.chunk_by(|one, other| one.0 == other.0).flat_map(|pieces| pieces.iter().enumerate());
        let cover = |(piece, (index, _)): (usize, &(usize, Rect))| {
            let link = links(cx).get(*index)?;
            let words = text.get(link.start as usize..link.end as usize).unwrap_or_default();
            let node = shape("widget-link", Anchor::TopLeft, 0.0, [0.0; 2]).accessible_label(words);
            let unfocusable = (piece > 0).then(|| UINavigation::default().focusable(false));
            Some(
                unfocusable
                    .into_iter()
                    .fold(part("link", node).with(LinkBox::default().link(link.clone())), Element::with),
            )
        };
        pieces.filter_map(cover).collect()
    }

    fn sync(&mut self, boxes: &mut Self::State, cx: &mut dyn SyncCx) {
        for (part, (_, rect)) in cx.parts(&"link".into()).into_iter().zip(&*boxes) {
            cx.style_part(part, PartPlacement::Exact(*rect).into());
        }
    }

    fn after_resize(&self, boxes: &mut Self::State, cx: &mut dyn SyncCx) {
        let (own, mut new) = (cx.layout(cx.entity()).unwrap_or_default(), Vec::new());
        // Parts are placed from the side where reading starts.
        let from_start =
            |rect: Rect| Rect { x: if own.mirrors_children { own.size.x - rect.max().x } else { rect.x }, ..rect };
        if let Some(text) = cx.text_layout(cx.entity()) {
            for (index, link) in links(cx).iter().enumerate() {
                new.extend(
                    text.cover(link.start as usize..link.end as usize)
                        .into_iter()
                        .map(|rect| (index, from_start(rect))),
                );
            }
        }
        if *boxes != new {
            *boxes = new;
            cx.invalidate(cx.entity());
        }
    }
}

impl LinkBox {
    /// Whether any of the link has been revealed.
    fn is_seen(&self, cx: &dyn WidgetCx, label: Entity) -> bool {
        let reveal = cx.get::<UITextStyle>(label).map_or(1.0, |style| style.reveal);
        let text = cx.shown_text(label).map_or("", SmolStr::as_str);
        let letters = |text: &str| text.graphemes(true).count() as f32;
        reveal == 1.0
            || letters(text.get(..self.link.start as usize).unwrap_or_default()) + 1.0 <= letters(text) * reveal
    }
}

impl Widget for LinkBox {
    type State = ();

    const FLAGS: WidgetFlags = WidgetFlags::CONTROL.union(WidgetFlags::FOCUSABLE).union(WidgetFlags::UNSAVED);

    fn style(&self, (): &(), _: &dyn WidgetCx, style: &mut WidgetStyle) {
        style.cursor = Some(Cursor::Pointer);
    }

    fn event(&mut self, (): &mut (), cx: &mut dyn EventCx, event: &mut UiEvent) {
        let kind = match event.kind {
            UiEventKind::Clicked => UiEventKind::LinkClicked,
            UiEventKind::Entered => UiEventKind::LinkEntered,
            UiEventKind::Focused if event.navigation.is_some() => UiEventKind::LinkEntered,
            UiEventKind::Left => UiEventKind::LinkLeft,
            UiEventKind::Blurred if event.navigation.is_some() => UiEventKind::LinkLeft,
            _ => return,
        };
        let Some(label) = cx.parent(cx.entity()).filter(|label| self.is_seen(cx, *label)) else { return };
        let mut news = cx.new_event(kind, label, event.pointer.map(|id| (id, event.position)));
        news.position = event.position;
        news.value = Some(self.link.id.clone().into());
        cx.emit(news);
        if kind == UiEventKind::LinkClicked {
            event.stop_immediate_propagation();
        }
    }

    fn accessibility(&self, (): &(), _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::Link);
    }
}
