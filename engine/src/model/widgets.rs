//! Components that make an element a widget.

use std::sync::Arc;

use smol_str::SmolStr;

use super::component::component;
use super::{Color, keyword};

/// The colour of what is checked, filled or selected in the default look.
pub(crate) const ACCENT: Color = Color::hex(0x4d8dff);

keyword! {
    /// What a [`UICheckbox`] draws beside its label.
    CheckLook {
        /// A box with a tick, or in a group, a circle with a dot.
        Auto = "auto",
        /// A knob that slides.
        Switch = "switch",
        /// Nothing, as for a tab that its [`UIStates`](crate::UIStates) colour.
        None = "none",
    }
}

component! {
    /// A checkbox, a switch or a radio button. The element's text is its label.
    UICheckbox {
        /// Its value.
        checked "checked": bool = false => WIDGET;
        /// Makes it a radio button: checking it clears the others with this group.
        group "group": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET | STRUCTURE;
        /// What it draws beside its label, where it has no such parts of its own.
        look "look": CheckLook = CheckLook::Auto => WIDGET | STRUCTURE;
        /// The colour of that while it is checked.
        accent "accent": Color = ACCENT, from impl Into<Color> => WIDGET | STRUCTURE;
    }
}

component! {
    /// Picks a number from a range.
    UISlider {
        /// Its value. It is kept in range, and on a step or at `max`.
        value "value": f32 = 0.0 => WIDGET;
        /// The value at the start, or at the bottom.
        min "min": f32 = 0.0 => WIDGET;
        /// The value at the end.
        max "max": f32 = 1.0 => WIDGET;
        /// The least change, or 0 for any. Keys and pads move by this, or else by a twentieth of the range.
        step "step": f32 = 0.0, in POSITIVE => WIDGET;
        /// Whether it stands upright.
        vertical "vertical": bool = false => WIDGET | STRUCTURE;
        /// The size of the default thumb, or 0 for none.
        thumb_size "thumbSize": f32 = 22.0, in POSITIVE => WIDGET | STRUCTURE;
        /// The colour of the default fill.
        accent "accent": Color = ACCENT, from impl Into<Color> => WIDGET | STRUCTURE;
    }
}

impl UISlider {
    /// The nearest to `value` that it can have.
    pub(crate) fn nearest(&self, value: f32) -> f32 {
        // By way of their digits, so that three steps of 0.1 come to 0.3.
        let exact = |number: f32| number.to_string().parse().unwrap_or(f64::from(number));
        let stepped = (self.step > 0.0 && value != self.max).then(|| {
            let (min, step) = (exact(self.min), exact(self.step));
            (min + ((f64::from(value) - min) / step).round() * step) as f32
        });
        stepped.unwrap_or(value).clamp(self.min.min(self.max), self.min.max(self.max))
    }

    /// How far along its value is, from 0 to 1.
    pub(crate) fn share(&self) -> f32 {
        if self.min == self.max { 0.0 } else { (self.value - self.min) / (self.max - self.min) }
    }

    /// What one press of a key adds, toward `max`.
    pub(crate) fn stride(&self) -> f32 {
        if self.step > 0.0 { self.step.copysign(self.max - self.min) } else { (self.max - self.min) / 20.0 }
    }
}

component! {
    /// Picks one of a list that opens under it.
    UIDropdown {
        /// What can be picked.
        options "options": Arc<[SmolStr]> = Arc::default(), from impl Into<Arc<[SmolStr]>> => WIDGET;
        /// Its value: the index of an option. Past the last, none is selected.
        selected "selected": u32 = 0 => WIDGET;
        /// What it shows while none is selected.
        placeholder "placeholder": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// The name of a template for the list's box.
        list_template "listTemplate": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The name of a template for each option. Its first label shows the option.
        option_template "optionTemplate": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The colour of the selected option in the default list.
        accent "accent": Color = ACCENT, from impl Into<Color>;
    }
}

keyword! {
    /// The way a [`UIProgress`] fills.
    FillDirection {
        Right = "right",
        Left = "left",
        Up = "up",
        Down = "down",
        Clockwise = "clockwise",
        Counterclockwise = "counterclockwise",
    }
}

component! {
    /// Draws only a share of an element's fill or sprite, over a track.
    UIProgress {
        /// Its value: the share that is drawn.
        value "value": f32 = 0.0, in UNIT => PAINT;
        /// The way it fills.
        direction "direction": FillDirection = FillDirection::Right => LAYOUT;
        /// Where a radial fill starts, in degrees clockwise from up.
        start_angle "startAngle": f32 = 0.0 => PAINT;
        /// How many degrees a radial fill covers at a value of 1.
        sweep_angle "sweepAngle": f32 = 360.0, in POSITIVE => PAINT;
        /// What a radial fill turns about, in fractions of its box.
        origin "origin": [f32; 2] = [0.5; 2], in UNIT => PAINT;
        /// Whether a radial fill's angles stretch with its box, so that each corner is at a diagonal from `origin`, as in uGUI.
        stretch_angles "stretchAngles": bool = false => PAINT;
        /// Leaves only a band this wide along the edge of a fill, or 0 for all of it.
        thickness "thickness": f32 = 0.0, in POSITIVE => PAINT;
        /// The colour, or the tint, of the whole shape under it.
        track_color "trackColor": Color = Color::BLACK, from impl Into<Color> => PAINT;
        /// The alpha of that.
        track_opacity "trackOpacity": f32 = 0.45, in UNIT => PAINT;
    }
}

impl UIProgress {
    pub(crate) fn is_radial(&self) -> bool {
        matches!(self.direction, FillDirection::Clockwise | FillDirection::Counterclockwise)
    }
}

component! {
    /// Lets the player type.
    UITextField {
        /// Its value. Setting the element's text sets this.
        value "value": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// What it shows while it is empty.
        placeholder "placeholder": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// Whether it shows dots, and cannot be copied.
        password "password": bool = false => WIDGET;
        /// How many lines tall it is while its height is auto. With more than one it wraps, and Enter starts a line.
        lines "lines": u32 = 1, in TRACKS => WIDGET | LAYOUT;
        /// The most code points that the player can enter. A letter's marks each count as one.
        max_length "maxLength": u32 = 10_000;
        /// Whether it can only be selected and copied.
        read_only "readOnly": bool = false;
        /// The colour of the selection.
        accent "accent": Color = ACCENT, from impl Into<Color> => PAINT;
    }
}

impl UITextField {
    pub(crate) fn is_multiline(&self) -> bool {
        self.lines > 1 && !self.password
    }
}

component! {
    /// Explains an element while the mouse or focus rests on it, or a finger is held on it.
    UITooltip {
        /// What it says.
        text "text": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// How many seconds it waits.
        delay "delay": f32 = 0.5, in POSITIVE;
        /// The name of a template to show. Its first label shows the text, if there is any.
        template "template": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
    }
}

component! {
    /// Lets the player carry an element to a [`UIDropTarget`]. A copy is carried, and the game decides what a drop does.
    UIDraggable {
        /// What targets go by to accept it.
        kind "kind": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// The value that a drop's event has.
        data "data": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
    }
}

component! {
    /// Takes drops.
    UIDropTarget {
        /// The kinds that it takes. With none, it takes any.
        accepts "accepts": Arc<[SmolStr]> = Arc::default(), from impl Into<Arc<[SmolStr]>>;
    }
}

keyword! {
    /// What a [`UIPart`] is to its widget.
    PartRole {
        /// A checkbox's box, a slider's groove, a dropdown's arrow or what a scrollbar runs in. It stays where it is put.
        Track = "track",
        /// It spans its parent's box as far as a slider's value.
        Fill = "fill",
        /// It crosses its parent's box with a slider's value, or as a checkbox is checked.
        Thumb = "thumb",
        /// It shows while a checkbox is checked.
        Mark = "mark",
        /// A scroll view's upright thumb, which runs in its parent's box.
        Scrollbar = "scrollbar",
        /// The same, lying down.
        HorizontalScrollbar = "horizontal-scrollbar",
    }
}

component! {
    /// Makes an element a part of the nearest widget above it, in place of the default part with that role.
    UIPart {
        /// What the widget does with it.
        role "role": PartRole = PartRole::Track => STRUCTURE;
        /// The name of its widget, if it is not under that. Of several, the nearest in the hierarchy counts.
        of "of": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => STRUCTURE;
    }
}
