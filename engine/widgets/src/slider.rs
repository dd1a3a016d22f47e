//! Sliders.

use hudlight_core::accesskit::{Action, ActionData, Node, Orientation, Role};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::input::Navigation;
use hudlight_core::model::{Anchor, Color, PartRole, RectTransform, TextVAlign, UINode};
use hudlight_core::widget::{
    EventCx, NaturalSize, PartPlacement, PartStyle, SyncCx, Widget, WidgetCx, WidgetStyle, WidgetValue,
};
use hudlight_core::{Element, Vec2, component};

use crate::UIProgress;
use crate::theme::{self, ACCENT, part, shape};

component! {
    /// Picks a number from a range.
    UISlider: Widget {
        /// Its value. It is kept in range, and on a step or at `max`.
        value: f32 = 0.0 => WIDGET;
        /// The value at the start, or at the bottom.
        min: f32 = 0.0 => WIDGET;
        /// The value at the end.
        max: f32 = 1.0 => WIDGET;
        /// The least change, or 0 for any. Keys and pads move by this, or else by a twentieth of the range.
        step: f32 = 0.0, in POSITIVE => WIDGET;
        /// Whether it stands upright.
        vertical: bool = false;
        /// The size of the default thumb, or 0 for none.
        thumb_size: f32 = 22.0, in POSITIVE;
        /// The colour of the default fill.
        accent: Color = ACCENT, from impl Into<Color>;
    }
}

impl UISlider {
    /// The nearest to `value` that it can have.
    fn nearest(&self, value: f32) -> f32 {
        // By way of their digits, so that three steps of 0.1 come to 0.3.
        let exact = |number: f32| number.to_string().parse().unwrap_or(f64::from(number));
        let stepped = (self.step > 0.0 && value != self.max).then(|| {
            let (min, step) = (exact(self.min), exact(self.step));
            (min + ((f64::from(value) - min) / step).round() * step) as f32
        });
        stepped.unwrap_or(value).clamp(self.min.min(self.max), self.min.max(self.max))
    }

    /// How far along its value is, from 0 to 1.
    fn share(&self) -> f32 {
        if self.min == self.max { 0.0 } else { (self.value - self.min) / (self.max - self.min) }
    }

    /// What one press of a key adds, toward `max`.
    fn stride(&self) -> f32 {
        if self.step > 0.0 { self.step.copysign(self.max - self.min) } else { (self.max - self.min) / 20.0 }
    }

    /// Moves it by some presses of a key.
    fn nudge(&mut self, strides: f32) {
        // On a grid of strides where it already is, so that no error builds up.
        let grid = Self { step: self.stride().abs(), ..self.clone() };
        let value = self.value + self.stride() * strides;
        self.value = self.nearest(if grid.nearest(self.value) == self.value { grid.nearest(value) } else { value });
    }

    /// Puts the middle of the thumb under a pointer.
    fn slide(&mut self, cx: &dyn WidgetCx, position: Vec2) {
        let (axis, thumb) = (usize::from(self.vertical), cx.parts(&PartRole::Thumb).first().copied());
        let moved = thumb.or(cx.parts(&PartRole::Fill).first().copied());
        let track = moved.and_then(|part| cx.layout(part)?.container).unwrap_or(cx.entity());
        let length = |entity| cx.layout(entity).map_or(0.0, |layout| layout.size[axis]);
        // A thumb with anchors runs on past the ends.
        let thumb_length = thumb.filter(|thumb| cx.get::<RectTransform>(*thumb).is_none()).map_or(0.0, length);
        let along = cx.point_in(Some(track), position)[axis];
        let share = ((along - thumb_length / 2.0) / (length(track) - thumb_length).max(0.01)).clamp(0.0, 1.0);
        let share = if self.vertical || is_mirrored(cx) { 1.0 - share } else { share };
        self.value = self.nearest(self.min * (1.0 - share) + self.max * share);
    }

    /// Returns whether it was a direction that the slider has a use for.
    fn navigate(&mut self, cx: &dyn WidgetCx, navigation: Navigation) -> bool {
        let rightward = if is_mirrored(cx) { -1.0 } else { 1.0 };
        match (navigation, self.vertical) {
            (Navigation::Right, false) => self.nudge(rightward),
            (Navigation::Left, false) => self.nudge(-rightward),
            (Navigation::Up, true) => self.nudge(1.0),
            (Navigation::Down, true) => self.nudge(-1.0),
            (Navigation::Start, _) => self.value = self.nearest(self.min),
            (Navigation::End, _) => self.value = self.max,
            _ => return false,
        }
        true
    }
}

fn is_mirrored(cx: &dyn WidgetCx) -> bool {
    cx.layout(cx.entity()).is_some_and(|layout| layout.mirrors_children)
}

impl Widget for UISlider {
    type State = ();

    fn default_class(&self, _: &UINode) -> &'static str {
        "widget-slider"
    }

    fn default_parts(&self, (): &(), _: &dyn WidgetCx) -> Vec<Element> {
        let (anchor, groove) = if self.vertical { (Anchor::Top, [6.0, 1.0]) } else { (Anchor::Left, [1.0, 6.0]) };
        let bar = |class, z| shape(class, anchor, 0.0, groove).z(z);
        let mut parts = vec![
            part(PartRole::Track, bar("widget-track", -2.0)),
            part(PartRole::Fill, bar("widget-fill", -1.0).bg(self.accent)),
        ];
        if self.thumb_size > 1.0 {
            parts.push(theme::thumb(anchor, 0.0, self.thumb_size));
        }
        parts
    }

    fn sync(&mut self, (): &mut (), cx: &mut dyn SyncCx) {
        self.value = self.nearest(self.value);
        let (vertical, share) = (self.vertical, self.share());
        let (from, to) = if vertical { (1.0 - share, 1.0) } else { (0.0, share) };
        for fill in cx.parts(&PartRole::Fill) {
            // A fill that can be cropped is not squeezed.
            if cx.get::<UIProgress>(fill).is_some() {
                cx.modify(fill, |progress: &mut UIProgress| progress.value = share);
                cx.style_part(fill, PartStyle::default());
            } else {
                cx.style_part(fill, PartPlacement::Span { vertical, from, to }.into());
            }
        }
        let slide = PartPlacement::Slide { x: (!vertical).then_some(share), y: vertical.then_some(1.0 - share) };
        cx.style_parts(PartRole::Thumb, slide);
    }

    fn style(&self, (): &(), _: &dyn WidgetCx, style: &mut WidgetStyle) {
        style.hides_text = true;
        style.text_v_align = Some(TextVAlign::Middle);
    }

    fn measure(&self) -> NaturalSize {
        let (length, breadth) = (220.0, self.thumb_size.max(24.0) + 6.0);
        if self.vertical { NaturalSize::px(breadth, length) } else { NaturalSize::px(length, breadth) }
    }

    fn event(&mut self, (): &mut (), cx: &mut dyn EventCx, event: &mut UiEvent) {
        if !event.is_at_target() || event.button != 0 {
            return;
        }
        let is_along = || {
            let point = |position| cx.point_in(Some(cx.entity()), position);
            let moved = (point(event.position) - point(event.position - event.delta)).abs();
            self.vertical == (moved.y >= moved.x)
        };
        match event.kind {
            // A finger in a scroll view may only be passing, until it moves along the slider or taps.
            UiEventKind::PointerDown if !event.would_scroll => event.capture_pointer(),
            UiEventKind::PanStart if !event.would_scroll || is_along() => event.capture_pointer(),
            UiEventKind::PointerMove if event.is_captured => {}
            UiEventKind::Clicked if event.pointer.is_some() => {}
            UiEventKind::PointerUp if event.is_captured => return event.prevent_default(),
            UiEventKind::Navigate if event.navigation.is_some_and(|navigation| self.navigate(cx, navigation)) => {
                return event.prevent_default();
            }
            _ => return,
        }
        self.slide(cx, event.position);
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(self.value.into())
    }

    fn set_value(&mut self, value: &WidgetValue) -> bool {
        let Some(number) = value.as_number() else { return false };
        self.value = self.nearest(number);
        true
    }

    fn accessibility(&self, (): &(), _: &dyn WidgetCx, node: &mut Node) {
        node.set_role(Role::Slider);
        node.set_numeric_value(self.value.into());
        node.set_min_numeric_value(self.min.min(self.max).into());
        node.set_max_numeric_value(self.min.max(self.max).into());
        node.set_numeric_value_step(self.stride().abs().into());
        node.set_orientation(if self.vertical { Orientation::Vertical } else { Orientation::Horizontal });
    }

    fn access_action(&mut self, (): &mut (), _: &mut dyn EventCx, action: Action, _: Option<&ActionData>) -> bool {
        match action {
            Action::Increment => self.nudge(1.0),
            Action::Decrement => self.nudge(-1.0),
            _ => return false,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_add_up_without_error() {
        let mut slider = UISlider::default().step(0.1);
        for _ in 0..3 {
            slider.nudge(1.0);
        }
        assert_eq!(slider.value, 0.3);
    }

    #[test]
    fn the_end_of_the_range_can_be_reached_between_steps() {
        let slider = UISlider::default().max(10.0).step(3.0);
        assert_eq!([7.0, 10.0, 11.0].map(|value| slider.nearest(value)), [6.0, 10.0, 10.0]);
    }
}
