//! Windows. The element's box is the content's, and the title bar stands above it, so any container can be a window.

use hudlight_core::accesskit::{Node, Role};
use hudlight_core::component::Component;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::geometry::{Insets, Rect};
use hudlight_core::input::Navigation;
use hudlight_core::model::{
    Anchor, Kind, Overflow, RectTransform, SizeUnit, TextAlign, UIGroup, UILayoutItem, UINavigation, UINode, UIScroll,
    UITextStyle,
};
use hudlight_core::widget::{EventCx, Icon, SyncCx, Widget, WidgetCx, WidgetFlags, WidgetStyle, WidgetValue};
use hudlight_core::{Element, Entity, Severity, SmolStr, Vec2, component};

use crate::elements::set_visible;
use crate::handle::{Handle, dragged_by};
use crate::theme::{CROSS, GRIP, label_like, part, shape};

component! {
    /// Gives an element a title bar, and lets the player move it, resize it and bring it to the front. That changes its node's
    /// `x`, `y`, `w`, `h` and `z`.
    UIWindow: Widget {
        /// What its title bar says.
        title: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// Its value: whether it shows.
        open: bool = true => WIDGET;
        /// Whether its title bar drags it.
        movable: bool = true;
        /// Whether its edges resize it, within the limits of any `UILayoutItem`.
        resizable: bool = true;
        /// Whether it has a button that closes it, which the back action does too while focus is in it.
        closable: bool = false;
        /// The height of the title bar, which stands above its box.
        title_height: f32 = 34.0, in POSITIVE;
    }
}

/// Unless a `UILayoutItem` says otherwise, the player cannot make it smaller than this.
const MIN_SIZE: Vec2 = Vec2::new(120.0, 60.0);
/// How far an edge's handle reaches to each side of it, and how far into the box that of the last corner does.
const EDGE_REACH: f32 = 4.0;
const CORNER_REACH: f32 = 22.0;

#[derive(Default)]
pub struct WindowState {
    /// Its box when a drag began.
    dragged_from: Option<Rect>,
    /// The room that it was last kept inside.
    room: Option<Rect>,
    was_open: Option<bool>,
}

/// How far along each side of its room an anchor is, and the way that an offset from it runs.
fn anchoring(anchor: Anchor) -> (Vec2, Vec2) {
    let share = Vec2::new((anchor as usize % 3) as f32, (anchor as usize / 3) as f32) / 2.0;
    (share, share.map(|share| if share == 1.0 { -1.0 } else { 1.0 }))
}

/// What it is placed in and must stay inside: its container's box, or the safe area.
fn room(cx: &dyn WidgetCx) -> Option<Rect> {
    match cx.layout(cx.entity())?.container {
        Some(container) => Some(Rect::between(Vec2::ZERO, cx.layout(container)?.size)),
        None => Some(cx.safe_area()),
    }
}

/// Its box in `room`, before any mirroring. It comes from the node's fields, since an entrance may be moving what is drawn.
fn own_box(cx: &dyn WidgetCx, room: Rect) -> Option<Rect> {
    let (node, size) = (cx.node(), cx.layout(cx.entity())?.size);
    let (share, inward) = anchoring(node.anchor);
    let corner = room.min() + (room.size() - size) * share + Vec2::new(node.x, node.y) * inward;
    Some(Rect::between(corner, corner + size))
}

fn set_box(cx: &mut dyn SyncCx, room: Rect, new: Rect) {
    let (mut node, old_size) = (cx.node().clone(), cx.layout(cx.entity()).unwrap_or_default().size);
    let (share, inward) = anchoring(node.anchor);
    let offset = (new.min() - room.min() - (room.size() - new.size()) * share) * inward;
    node = node.x(offset.x).y(offset.y);
    // A side that the player leaves alone goes on fitting its content.
    if (new.w - old_size.x).abs() >= 0.5 || node.size_units()[0] == Some(SizeUnit::Px) {
        node = node.w_in(new.w, SizeUnit::Px);
    }
    if (new.h - old_size.y).abs() >= 0.5 || node.size_units()[1] == Some(SizeUnit::Px) {
        node = node.h_in(new.h, SizeUnit::Px);
    }
    cx.modify(cx.entity(), |own: &mut UINode| *own = node);
}

/// Puts it over every other window.
fn raise(cx: &mut dyn SyncCx) {
    let others = cx.entities_with(UIWindow::registered()).into_iter().filter(|other| *other != cx.entity());
    let highest = others.map(|other| cx.get::<UINode>(other).map_or(0.0, |node| node.z)).reduce(f32::max);
    if let Some(highest) = highest.filter(|highest| *highest >= cx.node().z) {
        let node = cx.node().clone().z(highest + 1.0);
        cx.modify(cx.entity(), |own: &mut UINode| *own = node);
    }
}

impl UIWindow {
    /// The room less what the title bar needs.
    fn inner(&self, room: Rect) -> Rect {
        Rect::between((room.min() + Vec2::Y * self.title_height).min(room.max()), room.max())
    }

    /// One that is larger than its room keeps its title bar in reach.
    fn moved(&self, from: Rect, by: Vec2, room: Rect) -> Rect {
        let corner = (from.min() + by).min(room.max() - from.size()).max(self.inner(room).min());
        Rect::between(corner, corner + from.size())
    }

    fn resized(&self, cx: &dyn WidgetCx, from: Rect, edges: Vec2, by: Vec2, room: Rect) -> Rect {
        let item = cx.get::<UILayoutItem>(cx.entity()).cloned().unwrap_or_default();
        let or = |given: Vec2, otherwise| Vec2::select(given.cmpgt(Vec2::ZERO), given, otherwise);
        let is_first = edges.cmplt(Vec2::ZERO);
        let to_edge = Vec2::select(is_first, from.max() - self.inner(room).min(), room.max() - from.min());
        let size = (from.size() + by * edges).min(to_edge).min(or(Vec2::new(item.max_w, item.max_h), Vec2::INFINITY));
        let size = size.max(or(Vec2::new(item.min_w, item.min_h), MIN_SIZE.min(from.size())));
        let size = Vec2::select(edges.cmpeq(Vec2::ZERO), from.size(), size);
        let corner = Vec2::select(is_first, from.max() - size, from.min());
        Rect::between(corner, corner + size)
    }

    fn drag(&self, from: Rect, cx: &mut dyn EventCx, handle: Entity, event: &UiEvent) -> Option<()> {
        let (layout, room) = (cx.layout(cx.entity())?, room(cx)?);
        let flip = |is_flipped| Vec2::new(if is_flipped { -1.0 } else { 1.0 }, 1.0);
        let by = dragged_by(cx, layout.container, event) * flip(layout.is_mirrored);
        let edges = Vec2::from(cx.get::<Handle>(handle)?.edges) * flip(layout.is_mirrored != cx.is_mirrored(handle));
        let new = match edges {
            Vec2::ZERO if self.movable => self.moved(from, by, room),
            _ => self.resized(cx, from, edges, by, room),
        };
        set_box(cx, room, new);
        Some(())
    }

    fn title_bar(&self, cx: &dyn WidgetCx) -> Element {
        let (title, side) = (cx.translate(cx.entity(), "title", &self.title), self.title_height);
        let above = RectTransform::stretch(0.0).anchor_max([1.0, 0.0]).offset_min([0.0, -side]);
        let padding = Insets::new(0.0, if self.closable { side } else { 12.0 }, 0.0, 12.0);
        let cross = UINode::sprite(CROSS.id).size(side * 0.4, side * 0.4).tint(cx.node().color);
        let close = shape("widget-window-close", Anchor::Right, 3.0, [side - 6.0; 2]).kind(Kind::Button);
        let bar = part("title", label_like(cx.node(), "widget-window-title", title).text_align(TextAlign::Left));
        (if self.movable { bar.with(Handle::default()) } else { bar })
            .with(above)
            .with(UITextStyle::default().overflow(Overflow::Ellipsis).padding(padding))
            .children(
                self.closable.then(|| part("close", close.accessible_label("Close")).child(Element::new("", cross))),
            )
    }

    /// Only the last corner takes focus, and that is larger, for a finger.
    fn edge(&self, cx: &dyn WidgetCx, edges: Vec2) -> Element {
        let is_last_corner = edges == Vec2::ONE;
        let reach = if is_last_corner { CORNER_REACH } else { EDGE_REACH };
        let span = |axis: usize| {
            let first = if axis == 1 { -self.title_height } else { 0.0 };
            match edges[axis] {
                -1.0 => [0.0, 0.0, first - EDGE_REACH, first + EDGE_REACH],
                1.0 => [1.0, 1.0, -reach, EDGE_REACH],
                _ => [0.0, 1.0, first, 0.0],
            }
        };
        let [across, down] = [span(0), span(1)];
        let [anchor_min, anchor_max, offset_min, offset_max] = [0, 1, 2, 3].map(|index| [across[index], down[index]]);
        let mirror =
            if cx.parts(&"title".into()).first().is_some_and(|title| cx.is_mirrored(*title)) { -1.0 } else { 1.0 };
        let grip = UINode::sprite(GRIP.id)
            .at(Anchor::Center, -2.0, -2.0)
            .size(14.0, 14.0)
            .tint(cx.node().color)
            .opacity(0.5)
            .scale_x(mirror);
        part("edge", UINode::label("").z(2e6 + edges.abs().element_sum()).accessible_label("Resize"))
            .with(
                RectTransform::default()
                    .anchor_min(anchor_min)
                    .anchor_max(anchor_max)
                    .offset_min(offset_min)
                    .offset_max(offset_max),
            )
            .with(Handle::default().edges(edges.into()))
            .with(UINavigation::default().focusable(is_last_corner))
            .children(is_last_corner.then(|| Element::new("", grip)))
    }
}

impl Widget for UIWindow {
    type State = WindowState;

    const FLAGS: WidgetFlags = WidgetFlags::HAS_VALUE
        .union(WidgetFlags::HAS_PARTS)
        .union(WidgetFlags::HAS_BOX)
        .union(WidgetFlags::SOLID)
        .union(WidgetFlags::HOLDS_CHILDREN);
    const ICONS: &[Icon] = &[CROSS, GRIP];

    fn default_class(&self, _: &UINode) -> &'static str {
        "widget-window"
    }

    fn default_parts(&self, _: &WindowState, cx: &dyn WidgetCx) -> Vec<Element> {
        let around = (0..9).map(|index| Vec2::new((index % 3) as f32, (index / 3) as f32) - 1.0);
        let edges = around.filter(|edges| self.resizable && *edges != Vec2::ZERO).map(|edges| self.edge(cx, edges));
        (self.title_height > 6.0).then(|| self.title_bar(cx)).into_iter().chain(edges).collect()
    }

    fn sync(&mut self, state: &mut WindowState, cx: &mut dyn SyncCx) {
        // A title bar of the scene's own is dragged as the default one is.
        for title in cx.parts(&"title".into()).into_iter().filter(|_| self.movable) {
            cx.modify(title, |_: &mut Handle| {});
        }
        let was_open = state.was_open.replace(self.open);
        if was_open.unwrap_or(true) != self.open {
            let own = cx.entity();
            set_visible(cx, own, self.open);
            if self.open {
                raise(cx);
            }
        }
        cx.observe_layout(self.open);
    }

    fn style(&self, _: &WindowState, _: &dyn WidgetCx, style: &mut WidgetStyle) {
        style.is_boxed = true;
    }

    /// A smaller view must not leave it out of reach.
    fn after_layout(&self, state: &mut WindowState, cx: &mut dyn EventCx) {
        let Some(room) = room(cx).filter(|room| state.room.replace(*room) != Some(*room)) else { return };
        let Some(old) = own_box(cx, room).filter(|_| self.movable && !cx.is_sized_from_outside(cx.entity())) else {
            return;
        };
        let size = if self.resizable { old.size().min(self.inner(room).size().max(MIN_SIZE)) } else { old.size() };
        let new = self.moved(Rect::between(old.min(), old.min() + size), Vec2::ZERO, room);
        if !new.min().abs_diff_eq(old.min(), 0.5) || !size.abs_diff_eq(old.size(), 0.5) {
            set_box(cx, room, new);
        }
    }

    fn event(&mut self, state: &mut WindowState, cx: &mut dyn EventCx, event: &mut UiEvent) {
        let own_part = |role: &str| event.part.filter(|part| cx.parts(&role.into()).contains(part));
        let handle = || own_part("title").or(own_part("edge"));
        match event.kind {
            UiEventKind::Pressed | UiEventKind::Focused => raise(cx),
            UiEventKind::DragStarted if handle().is_some() => {
                state.dragged_from = room(cx).and_then(|room| own_box(cx, room))
            }
            UiEventKind::DragMoved => {
                if let Some((from, handle)) = state.dragged_from.zip(handle()) {
                    self.drag(from, cx, handle, event);
                }
            }
            // The game does not hear of the window's own parts.
            UiEventKind::DragEnded if handle().is_some() && state.dragged_from.take().is_some() => {
                cx.emit(cx.new_event(UiEventKind::DragEnded, cx.entity(), None));
            }
            UiEventKind::Clicked if own_part("close").is_some() => self.open = false,
            UiEventKind::Navigate if self.closable && event.navigation == Some(Navigation::Back) => {
                self.open = false;
                event.prevent_default();
            }
            _ => {}
        }
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(self.open.into())
    }

    fn set_value(&mut self, value: &WidgetValue) -> bool {
        value.as_bool().inspect(|open| self.open = *open).is_some()
    }

    fn accessibility(&self, _: &WindowState, cx: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::Dialog);
        node.set_label(cx.translate(cx.entity(), "title", &self.title).as_str());
    }

    fn check(&self, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {
        if (self.movable || self.resizable) && cx.is_sized_from_outside(cx.entity()) {
            report(
                Severity::Warning,
                "a container or a RectTransform places this window, so the player cannot move it".into(),
            );
        }
        if cx.get::<UIScroll>(cx.entity()).is_some() || cx.get::<UIGroup>(cx.entity()).is_some_and(|group| group.clip) {
            report(Severity::Warning, "it clips away its own title bar; scroll or clip an element inside it".into());
        }
    }
}
