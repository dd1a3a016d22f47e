//! Bars and dials.

use hudlight_core::accesskit::{Node, Role};
use hudlight_core::component;
use hudlight_core::model::{Color, FillDirection, Kind, TextVAlign, UINode};
use hudlight_core::widget::{NaturalSize, PartialFill, Size, Widget, WidgetCx, WidgetFlags, WidgetStyle, WidgetValue};

component! {
    /// Draws only a share of an element's fill or sprite, over a track.
    UIProgress: Widget {
        /// Its value: the share that is drawn.
        value: f32 = 0.0, in UNIT => WIDGET;
        /// The way it fills.
        direction: FillDirection = FillDirection::Right => WIDGET;
        /// Where a radial fill starts, in degrees clockwise from up.
        start_angle: f32 = 0.0 => WIDGET;
        /// How many degrees a radial fill covers at a value of 1.
        sweep_angle: f32 = 360.0, in POSITIVE => WIDGET;
        /// What a radial fill turns about, in fractions of its box.
        origin: [f32; 2] = [0.5; 2], in UNIT => WIDGET;
        /// Whether a radial fill's angles stretch with its box, so that each corner is at a diagonal from `origin`, as in uGUI.
        stretch_angles: bool = false => WIDGET;
        /// Leaves only a band this wide along the edge of a fill, or 0 for all of it.
        thickness: f32 = 0.0, in POSITIVE => WIDGET;
        /// The colour, or the tint, of the whole shape under it.
        track_color: Color = Color::BLACK, from impl Into<Color> => WIDGET;
        /// The alpha of that.
        track_opacity: f32 = 0.45, in UNIT => WIDGET;
    }
}

impl Widget for UIProgress {
    type State = ();

    const FLAGS: WidgetFlags = WidgetFlags::HAS_VALUE.union(WidgetFlags::HAS_BOX);

    fn default_class(&self, node: &UINode) -> &'static str {
        if node.kind == Kind::Text { "widget-progress" } else { "" }
    }

    fn style(&self, (): &(), _: &dyn WidgetCx, style: &mut WidgetStyle) {
        style.is_boxed = true;
        style.text_v_align.get_or_insert(TextVAlign::Middle);
        style.fill = Some(PartialFill {
            value: self.value,
            direction: self.direction,
            start_angle: self.start_angle,
            sweep_angle: self.sweep_angle,
            origin: self.origin,
            stretch_angles: self.stretch_angles,
            thickness: self.thickness,
            track_color: self.track_color,
            track_opacity: self.track_opacity,
        });
    }

    fn measure(&self) -> NaturalSize {
        if self.direction.is_radial() {
            NaturalSize::px(64.0, 64.0)
        } else {
            NaturalSize { width: Size::Px(220.0), height: Size::ContentOrPx(14.0) }
        }
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(self.value.into())
    }

    fn set_value(&mut self, value: &WidgetValue) -> bool {
        let Some(number) = value.as_number() else { return false };
        self.value = number.clamp(0.0, 1.0);
        true
    }

    fn accessibility(&self, (): &(), cx: &dyn WidgetCx, node: &mut Node) {
        // On a button it is only how that looks, as with a cooldown.
        if !cx.flags(cx.entity()).contains(WidgetFlags::CONTROL) {
            node.set_role(Role::ProgressIndicator);
            node.set_numeric_value(self.value.into());
            node.set_min_numeric_value(0.0);
            node.set_max_numeric_value(1.0);
        }
    }
}
