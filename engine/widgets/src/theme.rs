//! The default look, for a game's own widgets to match.

use std::sync::{Arc, LazyLock};

use hudlight_core::model::{
    Anchor, Color, Kind, PartRole, StateLook, TextVAlign, UIBoxStyle, UIContainer, UINode, UIPart, UIStates,
};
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

/// A round white thumb that grows under the mouse.
pub fn thumb(anchor: Anchor, margin: f32, size: f32) -> Element {
    let node = pill(Color::WHITE, anchor, margin, [size; 2]).shadow(1.0).shadow_blur(2.0).shadow_opacity(0.45);
    let look = |scale| StateLook::default().scale(scale);
    part(PartRole::Thumb, node).with(UIStates::default().hovered(look(1.12)).held(look(0.92)))
}

/// The box of a dropdown's list or a tooltip.
pub fn popup(node: UINode) -> Element {
    let node = node.bg(FIELD_FILL).opacity(1.0).shadow(4.0).shadow_blur(8.0).shadow_opacity(0.4);
    Element::new("", node).with(UIBoxStyle::default().border_width(1.0).border_color(FIELD_EDGE))
}

/// The fill of a text field or a dropdown whose node has no box of its own.
pub(crate) fn field_defaults(node: &UINode, defaults: UINode) -> UINode {
    if node.kind == Kind::Text { defaults.bg(FIELD_FILL).opacity(1.0) } else { defaults }
}

/// The padding of a text field or a dropdown, and its border and states if its node has no box of its own.
pub(crate) fn style_as_field(node: &UINode, style: &mut WidgetStyle) {
    static BORDER: LazyLock<Arc<UIBoxStyle>> =
        LazyLock::new(|| UIBoxStyle::default().border_width(1.5).border_color(FIELD_EDGE).into());
    static STATES: LazyLock<Arc<UIStates>> = LazyLock::new(|| {
        let hovered = StateLook::default().bg(Color::hex(0x262c3d));
        UIStates::default().hovered(hovered).focused(StateLook::default().border_color(ACCENT)).into()
    });
    style.padding = Some([8.0, 12.0].into());
    style.text_v_align = Some(TextVAlign::Middle);
    if node.kind == Kind::Text {
        style.is_boxed = true;
        style.box_style = Some(Arc::clone(&BORDER));
        style.states = Some(Arc::clone(&STATES));
    }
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
