//! A drawing of a device, for previews: its body, its screen, its notch and its name.

use hudlight_engine::{Anchor, Color, Device, Element, Fit, Insets, Rect, UINode};

/// The colour that mockups are drawn over.
pub const BACKGROUND: Color = Color::hex(0x23252b);

/// `device`, with its screen at `place`, showing the texture that has the device's name.
pub fn element(device: &Device, place: Rect) -> Element {
    const BEZEL: f32 = 5.0;
    let (view, zoom) = (device.view, place.w / device.view.size.x);
    let part = |color, anchor, [x, y, w, h]: [f32; 4]| {
        // A side of up to 1 would be a fraction.
        UINode::panel().bg(color).opacity(1.0).at(anchor, x, y).size(w.max(1.01), h.max(1.01))
    };
    let body = part(
        Color::BLACK,
        Anchor::TopLeft,
        [place.x - BEZEL, place.y - BEZEL, place.w + 2.0 * BEZEL, place.h + 2.0 * BEZEL],
    );
    let screen = UINode::sprite(device.name).fit(Fit::Stretch).size(place.w.max(1.01), place.h.max(1.01));
    let caption = format!("{}  {} × {} @{}", device.name, view.size.x, view.size.y, view.dpr);
    let caption = UINode::label(caption).font_size(12.0).font_weight(500.0).at(Anchor::Top, 0.0, -18.0);

    let Insets { top, right, bottom, left } = view.safe_area;
    let unsafe_strips = [(Anchor::Top, top), (Anchor::Bottom, bottom), (Anchor::Left, left), (Anchor::Right, right)];
    let strips = unsafe_strips.into_iter().filter(|(_, depth)| *depth > 0.0).map(|(edge, depth)| {
        let [w, h] = if matches!(edge, Anchor::Top | Anchor::Bottom) {
            [place.w, depth * zoom]
        } else {
            [depth * zoom, place.h]
        };
        part(Color::hex(0xff4060), edge, [0.0, 0.0, w, h]).opacity(0.16).corner_radius(0.0)
    });

    let pill = |color, edge, rect: [f32; 4]| part(color, edge, rect.map(|length| length * zoom)).corner_radius(99.0);
    let pills = [
        view.notch().map(|notch| pill(Color::BLACK, Anchor::TopLeft, notch.into())),
        (bottom > 0.0).then(|| pill(Color::WHITE, Anchor::Bottom, [0.0, 8.0, 140.0, 5.0])),
    ];
    let over_screen = strips.chain(pills.into_iter().flatten()).map(|node| Element::new("", node));
    Element::new("", body).child(Element::new("", screen).children(over_screen)).child(Element::new("", caption))
}
