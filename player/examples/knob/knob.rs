//! A knob: a widget of the game's own, in Rust.

use hudlight_engine::accesskit::{Node, Role};
use hudlight_engine::prelude::*;
use hudlight_engine::widget::{EventCx, HitShape, NaturalSize, PartStyle, SyncCx, Widget, WidgetCx};
use hudlight_engine::{FillDirection, theme};

component! {
    /// Picks a number from 0 to 1 by turning.
    Knob: Widget {
        /// How far it is turned.
        value: f32 = 0.0, in 0.0..=1.0;
        /// What one press of a key adds.
        step: f32 = 0.05, in 0.0..=1.0;
        /// The colour of its arc.
        accent: Color = theme::ACCENT;
    }
}

/// How many degrees it turns through. The gap is at the bottom.
const SWEEP: f32 = 270.0;

impl Widget for Knob {
    type State = ();

    fn default_parts(&self, _: &(), _: &dyn WidgetCx) -> Vec<Element> {
        let disc = |color, size| theme::pill(color, Anchor::Center, 0.0, [size, size]);
        let arc = UIProgress::default().value(self.value).direction(FillDirection::Clockwise).thickness(5.0);
        let arc = arc.start_angle(-SWEEP / 2.0).sweep_angle(SWEEP).track_color(theme::FIELD_EDGE);
        let needle = Element::new("", theme::pill(Color::WHITE, Anchor::Top, 0.0, [3.0, 0.4]));
        vec![
            theme::part("arc", disc(self.accent, 1.0)).with(arc),
            theme::part("cap", disc(theme::FIELD_EDGE, 0.7)).child(needle),
        ]
    }

    fn sync(&mut self, _: &mut (), cx: &mut dyn SyncCx) {
        cx.style_parts("cap", PartStyle { rotation: (self.value - 0.5) * SWEEP, ..PartStyle::default() });
    }

    fn measure(&self) -> NaturalSize {
        NaturalSize::px(64.0, 64.0)
    }

    fn hit_shape(&self) -> HitShape {
        HitShape::Ellipse
    }

    fn event(&mut self, _: &mut (), _: &mut dyn EventCx, event: &mut UiEvent) {
        let toward_pointer = event.local - 0.5;
        let turned = toward_pointer.x.atan2(-toward_pointer.y).to_degrees() / SWEEP + 0.5;
        // The engine clamps the value to its range, and emits `Changed`.
        self.value = match (event.kind, event.navigation) {
            (UiEventKind::PointerDown, _) if event.button == 0 => {
                // From now on the pointer is ours, and no scroll view takes it.
                event.capture_pointer();
                turned
            }
            (UiEventKind::PointerMove, _) if event.is_captured => turned,
            // Up and down are left to move focus.
            (UiEventKind::Navigate, Some(Navigation::Left)) => self.value - self.step,
            (UiEventKind::Navigate, Some(Navigation::Right)) => self.value + self.step,
            _ => return,
        };
        event.prevent_default();
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(self.value.into())
    }

    fn set_value(&mut self, value: &WidgetValue) -> bool {
        let Some(number) = value.as_number() else { return false };
        self.value = number.clamp(0.0, 1.0);
        true
    }

    fn accessibility(&self, _: &(), _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::Slider);
        node.set_numeric_value(self.value.into());
        node.set_min_numeric_value(0.0);
        node.set_max_numeric_value(1.0);
        node.set_numeric_value_step(self.step.into());
    }
}
