//! Radial menus. Pointing at an option selects it, and activating submits it.

use std::f32::consts::TAU;
use std::sync::Arc;

use hudlight_core::accesskit::{Node, Role};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::Navigation;
use hudlight_core::model::{Anchor, FillDirection, Kind, RectTransform, TextAlign, TextVAlign, UIGroup, UINode};
use hudlight_core::widget::{EventCx, HitShape, NaturalSize, Widget, WidgetCx, WidgetFlags, WidgetStyle, WidgetValue};
use hudlight_core::{Element, Severity, SmolStr, Vec2, component};

use crate::UIProgress;
use crate::choice::{Choice, chosen, index_of, neighbor, value_of};
use crate::elements::check_template;
use crate::theme::{fill_label, label_like, shape};

component! {
    /// Options around a ring, clockwise from the top. A pointer, a stick or the arrows select one, and a click submits it.
    UIRadialMenu: Widget {
        /// What can be picked. The one that is selected is named in the middle.
        options: Arc<[SmolStr]> = Arc::default(), from impl Into<Arc<[SmolStr]>>;
        /// The id of an image for each option, to show in place of its text.
        icons: Arc<[SmolStr]> = Arc::default(), from impl Into<Arc<[SmolStr]>>;
        /// Its value: the index of an option. Past the last, none is selected.
        selected: u32 = 0;
        /// How wide the ring is.
        thickness: f32 = 92.0, in POSITIVE;
        /// The name of a template for what is shown on each option. Its first label shows the option.
        option_template: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
    }
}

/// Between two options, in degrees.
const GAP: f32 = 1.5;
/// A stick that is tilted less than this points at nothing.
const MIN_TILT: f32 = 0.5;
/// No more than this many are shown.
const MAX_OPTIONS: usize = 64;

impl UIRadialMenu {
    fn options_shown(&self) -> &[SmolStr] {
        &self.options[..self.options.len().min(MAX_OPTIONS)]
    }

    fn sector(&self, cx: &dyn WidgetCx, index: u32, option: &SmolStr) -> Element {
        let (text, sweep) = (cx.translate(cx.entity(), option, option), 360.0 / self.options_shown().len() as f32);
        let mut content = match (cx.template(&self.option_template), self.icons.get(index as usize)) {
            (Ok(template), _) => template.clone(),
            (_, Some(icon)) => Element::new("", UINode::sprite(icon.clone()).size(0.6, 0.6)),
            _ => Element::new(
                "",
                label_like(cx.node(), "widget-radial-label", "").at(Anchor::Center, 0.0, 0.0).size(1.0, 1.0),
            ),
        };
        content.for_each_mut(&mut |element| element.name = SmolStr::default());
        fill_label(&mut content, &text);

        let outward = Vec2::from_angle((index as f32 * sweep - 90.0).to_radians());
        let (on_rim, middle, half) = ((outward + 1.0) / 2.0, outward * -self.thickness / 2.0, self.thickness / 2.0);
        let place = RectTransform::default().anchor_min(on_rim.into()).anchor_max(on_rim.into());
        let place = place.offset_min((middle - half).into()).offset_max((middle + half).into());
        // What is on a wedge is mirrored as any element is, but an angle never is.
        let bearing = index as f32 * if cx.is_mirrored(cx.entity()) { -sweep } else { sweep };
        let wedge = UIProgress::default()
            .value(1.0)
            .direction(FillDirection::Clockwise)
            .thickness(self.thickness)
            .track_opacity(0.0);
        Element::new("", shape("widget-radial-option", Anchor::Center, 0.0, [1.0; 2]).accessible_label(text))
            .with(wedge.start_angle(bearing - (sweep - GAP) / 2.0).sweep_angle(sweep - GAP))
            .with(UIGroup::default().click_through(true))
            .with(Choice::default().index(index).is_selected(index == self.selected))
            .child(Element::new("", UINode::label("")).with(place).child(content))
    }

    /// Selects the option that lies `toward` from the middle.
    fn point(&mut self, cx: &dyn WidgetCx, toward: Vec2) {
        let count = self.options_shown().len().max(1) as f32;
        let is_mirrored = cx.is_mirrored(cx.entity());
        let turns = (if is_mirrored { -toward.x } else { toward.x }).atan2(-toward.y) / TAU;
        self.selected = (turns * count).round().rem_euclid(count) as u32;
    }

    /// Returns whether the pointer is on an option, and not in the hole.
    fn point_at(&mut self, cx: &dyn WidgetCx, event: &UiEvent) -> bool {
        let radii = cx.layout(cx.entity()).unwrap_or_default().size / 2.0;
        let toward = event.offset - radii;
        let is_on_ring = toward.length() >= radii.min_element() - self.thickness;
        if is_on_ring {
            self.point(cx, toward);
        }
        is_on_ring
    }

    fn submit(&self, cx: &mut dyn EventCx) {
        if (self.selected as usize) < self.options.len() {
            let mut submitted = cx.new_event(UiEventKind::Submitted, cx.entity(), None);
            submitted.value = self.value();
            cx.emit(submitted);
        }
    }
}

impl Widget for UIRadialMenu {
    type State = ();

    const FLAGS: WidgetFlags = WidgetFlags::INPUT.union(WidgetFlags::HOLDS_CHILDREN);

    fn default_class(&self, node: &UINode) -> &'static str {
        if node.kind == Kind::Text { "widget-radial-menu" } else { "" }
    }

    fn default_parts(&self, (): &(), cx: &dyn WidgetCx) -> Vec<Element> {
        (0..).zip(self.options_shown()).map(|(index, option)| self.sector(cx, index, option)).collect()
    }

    fn style(&self, (): &(), cx: &dyn WidgetCx, style: &mut WidgetStyle) {
        let option = self.options.get(self.selected as usize);
        style.text = Some(option.map(|option| cx.translate(cx.entity(), option, option)).unwrap_or_default());
        style.text_align = Some(TextAlign::Center);
        style.text_v_align = Some(TextVAlign::Middle);
        style.is_boxed = true;
    }

    fn measure(&self) -> NaturalSize {
        NaturalSize::px(320.0, 320.0)
    }

    fn hit_shape(&self) -> HitShape {
        HitShape::Ellipse
    }

    fn event(&mut self, (): &mut (), cx: &mut dyn EventCx, event: &mut UiEvent) {
        match (event.kind, event.navigation) {
            (UiEventKind::PointerDown, _) if event.button == 0 => {
                self.point_at(cx, event);
                event.capture_pointer();
            }
            (UiEventKind::PointerMove, _) => _ = self.point_at(cx, event),
            (UiEventKind::PointerUp, _) if event.is_captured && event.button == 0 && self.point_at(cx, event) => {
                self.submit(cx)
            }
            (UiEventKind::Clicked, _) if event.pointer.is_none() => {
                self.selected = chosen(cx, event).unwrap_or(self.selected);
                self.submit(cx);
            }
            (UiEventKind::StickMoved, _) => {
                if event.delta.length() >= MIN_TILT {
                    self.point(cx, event.delta);
                }
                event.prevent_default();
            }
            (UiEventKind::Navigate, Some(navigation)) if navigation.direction().is_some() => {
                self.selected = neighbor(
                    self.options_shown(),
                    self.selected,
                    matches!(navigation, Navigation::Right | Navigation::Down),
                );
                event.prevent_default();
            }
            _ => {}
        }
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(value_of(&self.options, self.selected))
    }

    /// It takes an index, or one of its options.
    fn set_value(&mut self, value: &WidgetValue) -> bool {
        index_of(&self.options, value).inspect(|index| self.selected = *index).is_some()
    }

    fn accessibility(&self, (): &(), cx: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::Menu);
        node.set_size_of_set(self.options.len());
        node.set_value(cx.shown_text(cx.entity()).map_or("", SmolStr::as_str));
    }

    fn check(&self, cx: &dyn WidgetCx, report: &mut dyn FnMut(Severity, String)) {
        check_template(cx, &self.option_template, report);
        if self.options.len() > MAX_OPTIONS {
            report(Severity::Warning, format!("only the first {MAX_OPTIONS} of its options are shown"));
        }
    }
}
