//! The default look: the parts that a widget gets for each role that it has no element of its own for.

use smallvec::SmallVec;

use crate::images::Image;
use crate::model::{Change, Component, FIELD_EDGE, FIELD_FILL, Has};
use crate::tree::{MAX_DEPTH, Slot, Traits};
use crate::{
    Anchor, CheckLook, Color, Element, PartRole, RectTransform, StateLook, UIBoxStyle, UICheckbox, UINode, UIPart,
    UIScroll, UISlider, UIStates, Ui,
};

const TICK: (&str, &str) = ("hudlight:tick", "M6 12.5l4.2 4.2L18 8");
const ARROW: (&str, &str) = ("hudlight:arrow", "M4 8.5l8 8 8-8");

impl Ui {
    /// Finds the widget's own parts, and makes default ones for the other roles.
    pub(super) fn fit_parts(&mut self, widget: Slot) {
        let is_default = |ui: &Self, part: Slot| {
            ui.tree
                .links
                .ancestry(part)
                .take_while(|above| *above != widget)
                .any(|above| ui.tree.links[above].is(Traits::MADE))
        };
        let own_parts = self.find_parts(widget).into_iter().filter(|part| !is_default(self, *part));
        let own_roles: Vec<_> = own_parts.filter_map(|part| self.role(part)).collect();
        let is_wanted =
            |part: &Element| part.components.part.as_ref().is_none_or(|part| !own_roles.contains(&part.role));
        let mut wanted = self.default_parts(widget);
        wanted.retain(|part| is_wanted(part) && self.tree.links[widget].depth + 2 <= MAX_DEPTH);
        wanted.iter_mut().for_each(|part| part.children.retain(is_wanted));

        let links = &self.tree.links;
        let made = links
            .children(widget)
            .filter(|child| links[*child].is(Traits::MADE) && links[*child].has.contains(Has::PART));
        let made: Vec<_> = made.collect();
        if !made.iter().map(|part| self.snapshot(*part)).eq(wanted.iter().cloned()) {
            made.into_iter().for_each(|part| self.destroy_subtree(part));
            // Under its own children, whether those came sooner or later.
            let first = self.own_children(widget).next();
            wanted.into_iter().for_each(|part| _ = self.spawn_under(widget, first, Traits::MADE, part));
        }
        self.tree.resolve_part_owners();
        let parts = self.find_parts(widget);
        let old = self.widgets.parts.remove(&widget).unwrap_or_default();
        // One that comes from another widget may still be as that left it.
        let mut both: SmallVec<[Slot; 8]> = old.iter().chain(&parts).copied().collect();
        both.sort_unstable();
        for part in both.chunk_by(Slot::eq).filter(|same| same.len() == 1).map(|same| same[0]) {
            if self.tree.entities[part].is_some() && !self.tree.links[part].is(Traits::MADE) {
                self.tree.release_part(part);
            }
        }
        self.widgets.parts.extend((!parts.is_empty()).then_some((widget, parts)));
        // Its own changes to its parts have marked it again.
        if self.tree.stale_widgets.take(widget).contains(Change::WIDGET) {
            self.tree.stale_widgets.mark(widget, Change::WIDGET);
        }
    }

    fn find_parts(&self, widget: Slot) -> SmallVec<[Slot; 4]> {
        let links = &self.tree.links;
        let descends = |slot: Slot| (slot == widget) == links[slot].has.intersects(Has::OWNS_PARTS);
        let below = std::iter::successors(Some(widget), |&slot| links.successor(slot, widget, descends(slot)));

        let inside = below.skip(1).filter(|slot| self.tree.get::<UIPart>(*slot).is_some_and(|part| part.of.is_empty()));
        inside.chain(self.tree.parts_naming(widget)).collect()
    }

    pub(super) fn role(&self, part: Slot) -> Option<PartRole> {
        self.tree.get::<UIPart>(part).map(|part| part.role)
    }

    pub(super) fn parts(&self, widget: Slot, role: PartRole) -> SmallVec<[Slot; 2]> {
        self.widgets
            .parts
            .get(&widget)
            .into_iter()
            .flatten()
            .copied()
            .filter(|part| self.role(*part) == Some(role))
            .collect()
    }

    fn default_parts(&mut self, widget: Slot) -> Vec<Element> {
        let Some(node) = &self.tree.nodes[widget] else { return Vec::new() };

        // Parts outlast a state, so they do not take its colour.
        let color = self.tree.undressed(widget).filter(|own| own.is_valid()).unwrap_or(node).color;
        // A size of 1 or less would be a fraction.
        let (em, left) = (node.font_size.max(4.0), if node.is_boxed() { 16.0 } else { 0.0 });
        let mut parts = Vec::new();
        parts.extend(self.tree.get(widget).map(|checkbox| checkbox_parts(checkbox, em, left)).unwrap_or_default());
        parts.extend(self.tree.get(widget).map(slider_parts).unwrap_or_default());
        parts.extend(self.tree.get(widget).map(scrollbars).unwrap_or_default());
        if self.tree.links[widget].has.contains(Has::DROPDOWN) {
            parts.push(part(
                PartRole::Track,
                UINode::sprite(ARROW.0).at(Anchor::Right, 12.0, 0.0).size(em * 0.7, em * 0.7).tint(color),
            ));
        }
        for (id, path) in [TICK, ARROW].into_iter().filter(|_| !parts.is_empty()) {
            self.images.textures.entry(id.into()).or_insert_with(|| {
                let stroke =
                    r#"fill="none" stroke="white" stroke-width="3" stroke-linecap="round" stroke-linejoin="round""#;
                let svg = format!(
                    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{path}" {stroke}/></svg>"#
                );
                Image::file(id.into(), crate::Bytes::from(svg.into_bytes()))
            });
        }
        parts
    }
}

fn part(role: PartRole, node: UINode) -> Element {
    Element::new("", node).with(UIPart::default().role(role))
}

/// With round ends.
fn pill(color: Color, anchor: Anchor, x: f32, [w, h]: [f32; 2]) -> UINode {
    UINode::panel().bg(color).opacity(1.0).corner_radius(1e4).at(anchor, x, 0.0).size(w, h)
}

fn knob(anchor: Anchor, margin: f32, size: f32) -> Element {
    let node = pill(Color::WHITE, anchor, margin, [size; 2]).shadow(1.0).shadow_blur(2.0).shadow_opacity(0.45);
    let look = |scale| StateLook::default().scale(scale);
    part(PartRole::Thumb, node).with(UIStates::default().hovered(look(1.12)).held(look(0.92)))
}

fn checkbox_parts(checkbox: &UICheckbox, em: f32, left: f32) -> Vec<Element> {
    let checked = StateLook::default().bg(checkbox.accent).border_color(checkbox.accent);
    let states = UIStates::default().checked(checked).hovered(StateLook::default().border_color(Color::hex(0xc5cce0)));
    let frame =
        |node| part(PartRole::Track, node).with(UIBoxStyle::default().border_width(em / 12.0).border_color(FIELD_EDGE));
    let circle = pill(FIELD_FILL, Anchor::Left, left, [em; 2]);
    match checkbox.look {
        CheckLook::None => Vec::new(),
        CheckLook::Switch => {
            let track = part(PartRole::Track, pill(FIELD_EDGE, Anchor::Left, left, [em * 2.0, em * 1.1]));
            vec![track.with(states).child(knob(Anchor::Left, em * 0.125, em * 0.85))]
        }
        CheckLook::Auto if checkbox.group.is_empty() => {
            let tick = UINode::sprite(TICK.0).at(Anchor::Left, left, 0.0).size(em, em).z(1.0);
            vec![frame(circle.corner_radius(em / 4.0)).with(states), part(PartRole::Mark, tick)]
        }
        CheckLook::Auto => {
            let dot = pill(Color::WHITE, Anchor::Left, left + em * 0.25, [em * 0.5; 2]).z(1.0);
            vec![frame(circle).with(states), part(PartRole::Mark, dot)]
        }
    }
}

fn slider_parts(slider: &UISlider) -> Vec<Element> {
    let (anchor, groove) = if slider.vertical { (Anchor::Top, [6.0, 1.0]) } else { (Anchor::Left, [1.0, 6.0]) };
    let bar = |role, color, z| part(role, pill(color, anchor, 0.0, groove).z(z));
    let mut parts = vec![bar(PartRole::Track, FIELD_EDGE, -2.0), bar(PartRole::Fill, slider.accent, -1.0)];
    parts.extend((slider.thumb_size > 1.0).then(|| knob(anchor, 0.0, slider.thumb_size)));
    parts
}

/// Each is a clear strip that is easy to grab, around a slim thumb.
fn scrollbars(scroll: &UIScroll) -> Vec<Element> {
    let bar = |role, anchor, w, h| {
        let look = |opacity| StateLook::default().opacity(opacity);
        let thumb =
            Element::new("", pill(Color::WHITE, anchor, 0.0, [0.0; 2]).opacity(0.3)).with(RectTransform::stretch(4.0));
        let strip = part(role, UINode::label("").at(anchor, 0.0, 0.0).size(w, h).z(1e6));
        strip.child(thumb.with(UIStates::default().hovered(look(0.55)).held(look(0.75))))
    };
    let upright = scroll.vertical.then(|| bar(PartRole::Scrollbar, Anchor::TopRight, 14.0, 1.0));
    let lying = scroll.horizontal.then(|| bar(PartRole::HorizontalScrollbar, Anchor::BottomLeft, 1.0, 14.0));
    upright.into_iter().chain(lying).filter(|_| scroll.scrollbar).collect()
}
