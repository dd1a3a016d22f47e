//! What a scroll view has besides scrolling, which is the engine's: scrollbars, and a role for screen readers.

use hudlight_core::accesskit::{Action, ActionData, Node, Role};
use hudlight_core::component::Component;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::model::{Anchor, PartRole, RectTransform, UINode, UIPart, UIScroll};
use hudlight_core::widget::{Companion, EventCx, PartPlacement, PartStyle, SyncCx, Widget, WidgetCx, WidgetFlags};
use hudlight_core::{Element, Entity, Vec2, component};

use crate::theme::{part, shape};

component! {
    /// Goes with every `UIScroll`.
    ScrollView: Widget {}
}

/// The roles of the thumbs that run across and down.
const BARS: [PartRole; 2] = [PartRole::HorizontalScrollbar, PartRole::Scrollbar];

/// A screen reader's actions that scroll, and the way that each goes.
pub(crate) const SCROLLS: [(Action, Vec2); 4] = [
    (Action::ScrollUp, Vec2::NEG_Y),
    (Action::ScrollDown, Vec2::Y),
    (Action::ScrollLeft, Vec2::NEG_X),
    (Action::ScrollRight, Vec2::X),
];

pub(crate) fn direction_of(action: Action) -> Option<Vec2> {
    SCROLLS.iter().find(|(own, _)| *own == action).map(|(_, direction)| *direction)
}

/// A thumb that is being dragged.
pub struct Grip {
    thumb: Entity,
    axis: usize,
    /// Where on the thumb the pointer took hold.
    point: Vec2,
}

/// With no `placement` the thumb is hidden, and so is the track around it.
fn place_thumb(cx: &mut dyn SyncCx, thumb: Entity, placement: Option<PartPlacement>) {
    let shown = PartStyle { is_hidden: placement.is_none(), ..PartStyle::default() };
    if let Some(track) = cx.parts(&PartRole::Track).into_iter().find(|track| cx.is_within(thumb, *track)) {
        cx.style_part(track, shown);
    }
    cx.style_part(thumb, PartStyle { placement, is_handle: true, ..shown });
}

fn hide_thumbs(cx: &mut dyn SyncCx) {
    for role in &BARS {
        for thumb in cx.parts(role) {
            place_thumb(cx, thumb, None);
        }
    }
}

fn offset(cx: &dyn WidgetCx) -> [f64; 2] {
    cx.get::<UIScroll>(cx.entity()).map_or([0.0; 2], |scroll| [scroll.x, scroll.y])
}

impl Grip {
    fn take(cx: &dyn WidgetCx, event: &UiEvent) -> Option<Self> {
        let thumb = event.part?;
        let role = &cx.get::<UIPart>(thumb)?.role;
        let axis = BARS.iter().position(|bar| bar == role).filter(|_| cx.parts(role).contains(&thumb))?;
        Some(Self { thumb, axis, point: cx.point_in(Some(thumb), event.position) })
    }

    /// Scrolls so that the thumb is where the pointer has it now.
    fn drag(&self, cx: &mut dyn EventCx, position: Vec2) -> Option<()> {
        let thumb = cx.layout(self.thumb)?;
        let room = (cx.layout(thumb.container?)?.size - thumb.size)[self.axis].max(0.01);
        let share = (cx.point_in(thumb.container, position) - self.point)[self.axis] / room;
        let share = if self.axis == 0 && thumb.is_mirrored { 1.0 - share } else { share };
        let mut offset = offset(cx);
        offset[self.axis] = cx.scroll_range(cx.entity())?[self.axis] * f64::from(share);
        cx.scroll_to(cx.entity(), offset);
        Some(())
    }
}

impl Widget for ScrollView {
    type State = Option<Grip>;

    const FLAGS: WidgetFlags = WidgetFlags::UNSAVED;
    const COMPANION: Option<Companion> = Some(Companion { component: UIScroll::registered, applies: |_| true });

    /// Each is a clear strip that is easy to grab, around a slim thumb.
    fn default_parts(&self, _: &Option<Grip>, cx: &dyn WidgetCx) -> Vec<Element> {
        let Some(scroll) = cx.get::<UIScroll>(cx.entity()).filter(|scroll| scroll.scrollbar) else { return Vec::new() };
        let bar = |role, anchor, w, h| {
            let thumb =
                Element::new("", shape("widget-scrollbar", anchor, 0.0, [0.0; 2])).with(RectTransform::stretch(4.0));
            part(role, UINode::label("").at(anchor, 0.0, 0.0).size(w, h).z(1e6)).child(thumb)
        };
        let upright = scroll.vertical.then(|| bar(PartRole::Scrollbar, Anchor::TopRight, 14.0, 1.0));
        let sideways = scroll.horizontal.then(|| bar(PartRole::HorizontalScrollbar, Anchor::BottomLeft, 1.0, 14.0));
        upright.into_iter().chain(sideways).collect()
    }

    fn sync(&mut self, _: &mut Option<Grip>, cx: &mut dyn SyncCx) {
        // Until a layout has found something to scroll, nothing in a scrollbar may show or start playing.
        if cx.scroll_range(cx.entity()).is_none() {
            hide_thumbs(cx);
        }
    }

    fn after_scroll(&self, _: &mut Option<Grip>, cx: &mut dyn SyncCx) {
        let Some((layout, range)) = cx.layout(cx.entity()).zip(cx.scroll_range(cx.entity())) else {
            // A scrollbar may stand outside its view, where it is not hidden with that.
            return hide_thumbs(cx);
        };
        let offset = offset(cx);
        for (axis, role) in BARS.iter().enumerate() {
            let seen = f64::from(layout.size[axis]);
            let (position, length) = ((offset[axis] / range[axis]) as f32, (seen / (seen + range[axis])) as f32);
            let placement =
                (range[axis] > 0.0).then_some(PartPlacement::Thumb { vertical: axis == 1, position, length });
            for thumb in cx.parts(role) {
                place_thumb(cx, thumb, placement);
            }
        }
    }

    fn event(&mut self, grip: &mut Option<Grip>, cx: &mut dyn EventCx, event: &mut UiEvent) {
        match event.kind {
            UiEventKind::PointerDown if event.button == 0 => {
                if let Some(taken) = Grip::take(cx, event) {
                    *grip = Some(taken);
                    event.capture_pointer();
                }
            }
            UiEventKind::PointerMove if event.is_captured && event.is_at_target() => {
                if let Some(grip) = grip {
                    grip.drag(cx, event.position);
                }
            }
            UiEventKind::PointerUp if event.is_captured && event.is_at_target() && grip.is_some() => {
                event.prevent_default()
            }
            UiEventKind::LostPointerCapture if event.is_at_target() && grip.take().is_some() => cx.snap(cx.entity()),
            // A drag inside a view scrolls it, and does not pick up the card that the view is on.
            UiEventKind::PanStart | UiEventKind::LongPress => event.stop_propagation(),
            _ => {}
        }
    }

    fn accessibility(&self, _: &Option<Grip>, cx: &dyn WidgetCx, node: &mut Node) {
        if cx.flags(cx.entity()).contains(WidgetFlags::CONTROL) {
            return;
        }
        if node.role() == Role::Unknown {
            node.set_role(Role::ScrollView);
        }
        let ([x, y], [across, down]) = (offset(cx), cx.scroll_range(cx.entity()).unwrap_or_default());
        node.set_scroll_x(x);
        node.set_scroll_x_max(across);
        node.set_scroll_y(y);
        node.set_scroll_y_max(down);
        node.set_clips_children();
        for (action, _) in SCROLLS {
            node.add_action(action);
        }
    }

    fn access_action(
        &mut self,
        _: &mut Option<Grip>,
        cx: &mut dyn EventCx,
        action: Action,
        _: Option<&ActionData>,
    ) -> bool {
        let Some(direction) = direction_of(action) else { return false };
        let page = cx.layout(cx.entity()).unwrap_or_default().size * UIScroll::PAGE;
        let has_moved = cx.scroll_by(cx.entity(), page * direction);
        cx.snap(cx.entity());
        has_moved
    }
}
