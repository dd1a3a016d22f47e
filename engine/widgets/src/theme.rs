//! The default look, for a game's own widgets to match. The constants are the default theme's. Parts that are made from a class
//! follow whichever theme is in use.

use hudlight_core::model::{Anchor, Color, Kind, PartRole, TextVAlign, UIContainer, UINode, UIPart};
use hudlight_core::widget::{Icon, WidgetStyle};
use hudlight_core::{Element, SmolStr};

/// The colour of what is checked, filled or selected.
pub const ACCENT: Color = Color::hex(0x4d8dff);
/// The inside of a field, a checkbox or a popup.
pub const FIELD_FILL: Color = Color::hex(0x1a1e2a);
/// The border of those, and a slider's groove.
pub const FIELD_EDGE: Color = Color::hex(0x5a6380);
/// A corner radius that makes the ends of any bar round.
pub const PILL_RADIUS: f32 = 1e4;

/// An unnamed part with a role.
pub fn part(role: impl Into<PartRole>, node: UINode) -> Element {
    Element::new("", node).with(UIPart::default().role(role))
}

/// A solid box with round ends, `x` in from its anchor.
pub fn pill(color: Color, anchor: Anchor, x: f32, [w, h]: [f32; 2]) -> UINode {
    UINode::panel().bg(color).opacity(1.0).corner_radius(PILL_RADIUS).at(anchor, x, 0.0).size(w, h)
}

/// A box that has its look from `class`, such as `widget-track`, and is `x` in from its anchor.
pub fn shape(class: &'static str, anchor: Anchor, x: f32, [w, h]: [f32; 2]) -> UINode {
    UINode::styled(SmolStr::new_static(class)).kind(Kind::Panel).at(anchor, x, 0.0).size(w, h)
}

/// A box with `text` in the font and colour of `owner`, and the rest of its look from `class`.
pub fn label_like(owner: &UINode, class: &'static str, text: impl Into<SmolStr>) -> UINode {
    shape(class, Anchor::TopLeft, 0.0, [0.0; 2])
        .text(text)
        .font(owner.font.clone())
        .font_size(owner.font_size)
        .color(owner.color)
}

/// A round thumb that grows under the mouse.
pub fn thumb(anchor: Anchor, margin: f32, size: f32) -> Element {
    part(PartRole::Thumb, shape("widget-thumb", anchor, margin, [size; 2]))
}

/// The box of a dropdown's list or a tooltip.
pub fn popup(node: UINode) -> Element {
    let class = format!("widget-popup {}", node.class);
    Element::new("", node.class(class).opacity(1.0))
}

/// The padding of a text field or a dropdown, and a box for one whose node has none.
pub(crate) fn style_as_field(node: &UINode, style: &mut WidgetStyle) {
    style.padding = Some([8.0, 12.0].into());
    style.text_v_align = Some(TextVAlign::Middle);
    style.is_boxed |= node.kind == Kind::Text;
}

/// The font size that parts are measured by. A size of 1 or less would be read as a fraction of the parent.
pub(crate) fn em(node: &UINode) -> f32 {
    node.font_size.max(4.0)
}

/// Puts `text` in the first label of a copy of a template, or else in its root.
pub(crate) fn fill_label(root: &mut Element, text: &SmolStr) {
    fn first_label(children: &mut [Element]) -> Option<&mut UINode> {
        children.iter_mut().find_map(|Element { components, children, .. }| {
            let holds_others = components.contains::<UIContainer>();
            let label = components.node.as_mut().filter(|node| node.kind == Kind::Text && !holds_others);
            label.or_else(|| first_label(children))
        })
    }
    if let Some(node) = first_label(&mut root.children).or(root.components.node.as_mut()) {
        node.text = text.clone();
    }
}

/// A checkbox's tick.
pub(crate) const TICK: Icon = Icon { id: "hudlight:tick", path: "M6 12.5l4.2 4.2L18 8", stroke: Some(3.0) };
/// A dropdown's arrow.
pub(crate) const ARROW: Icon = Icon { id: "hudlight:arrow", path: "M4 8.5l8 8 8-8", stroke: Some(3.0) };
/// What closes a window.
pub(crate) const CROSS: Icon = Icon { id: "hudlight:cross", path: "M4 4l16 16M20 4L4 20", stroke: Some(3.0) };
/// The corner that resizes a window.
pub(crate) const GRIP: Icon = Icon { id: "hudlight:grip", path: "M21 5L5 21M21 14l-7 7", stroke: Some(2.5) };
