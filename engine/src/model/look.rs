//! Components that add to how a [`UINode`](super::UINode) is drawn.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, de};
use smol_str::SmolStr;

use super::color::ColorVisitor;
use super::component::{component, nested};
use super::field::{Field, UNIT, Valid};
use super::{Args, Color, Insets, keyword};

component! {
    /// Treats an element and those that follow it as one picture.
    UIGroup {
        /// The alpha of that picture, so that overlapping parts do not show through each other.
        opacity "opacity": f32 = 1.0, in UNIT => PAINT;
        /// Whether its label and followers are cut off at its box, rounded corners included. Presses are too.
        clip "clip": bool = false => STRUCTURE;
        /// Whether pointers pass through it and its followers, as with CSS's `pointer-events: none`.
        click_through "clickThrough": bool = false => STRUCTURE;
        /// Whether its own box stops pointers from reaching what is behind it. They go to the nearest control that it is in.
        solid "solid": bool = false => STRUCTURE;
    }
}

component! {
    /// A border, corners, a gradient and frosted glass for an element's box.
    UIBoxStyle {
        /// It lies inside the box, and moves nothing.
        border_width "borderWidth": f32 = 0.0, in POSITIVE => PAINT;
        /// The border's colour.
        border_color "borderColor": Color = Color::WHITE, from impl Into<Color> => PAINT;
        /// The border's alpha.
        border_opacity "borderOpacity": f32 = 1.0, in UNIT => PAINT;
        /// Four radii, clockwise from the top left, in place of `cornerRadius`. They round a sprite too.
        corners "corners": Option<[f32; 4]> = None, in POSITIVE, from [f32; 4] => PAINT;
        /// Colours that fill the box in place of `bg`.
        gradient "gradient": Arc<[Stop]> = Arc::default(), from impl Into<Arc<[Stop]>> => PAINT;
        /// The way the gradient runs, in degrees clockwise from up.
        angle "angle": f32 = 180.0 => PAINT;
        /// Whether the gradient runs from the centre to the corners instead.
        radial "radial": bool = false => PAINT;
        /// The σ of a blur of all that is behind the box, the game included.
        backdrop_blur "backdropBlur": f32 = 0.0, in POSITIVE => PAINT;
    }
}

/// One colour of a gradient. A scene file writes just the colour, or an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Stop {
    /// Its colour.
    pub color: Color,
    /// How far along it is, from 0 to 1. Those without are spread evenly between their neighbours.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<f32>,
    /// Its alpha, which is otherwise 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opacity: Option<f32>,
}

impl From<Color> for Stop {
    fn from(color: Color) -> Self {
        Self { color, at: None, opacity: None }
    }
}

impl Field for Stop {
    fn is_within(&self, _: Valid) -> bool {
        self.color.is_within(UNIT) && self.at.is_within(UNIT) && self.opacity.is_within(UNIT)
    }

    fn repaired(&self, _: Self, _: Valid) -> (Self, String) {
        let [at, opacity] = [self.at, self.opacity].map(|number| number.repaired(None, UNIT).0);
        let color = self.color.repaired(Color::BLACK, UNIT).0;
        (Self { color, at, opacity }, "must have channels, places and opacities from 0 to 1".into())
    }
}

impl Serialize for Stop {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if *self == self.color.into() { self.color.serialize(serializer) } else { Self::serialize(self, serializer) }
    }
}

impl<'de> Deserialize<'de> for Stop {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> de::Visitor<'de> for Either {
            type Value = Stop;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("a colour, or an object with \"color\", \"at\" and \"opacity\"")
            }

            fn visit_str<E: de::Error>(self, css: &str) -> Result<Stop, E> {
                ColorVisitor.visit_str(css).map(Stop::from)
            }

            fn visit_seq<S: de::SeqAccess<'de>>(self, channels: S) -> Result<Stop, S::Error> {
                ColorVisitor.visit_seq(channels).map(Stop::from)
            }

            fn visit_map<M: de::MapAccess<'de>>(self, fields: M) -> Result<Stop, M::Error> {
                Stop::deserialize(de::value::MapAccessDeserializer::new(fields))
            }
        }

        deserializer.deserialize_any(Either)
    }
}

component! {
    /// Which part of an element's image is drawn, and how.
    UISpriteStyle {
        /// The `[x, y, w, h]` of a sprite in a sheet, in source pixels.
        region "region": Option<[f32; 4]> = None, in POSITIVE, from [f32; 4] => PAINT;
        /// The 9-slice inset on each side, in place of `slice`.
        slices "slices": Option<Insets> = None, in POSITIVE, from Insets => PAINT;
        /// Whether it repeats at `sliceScale` times its size. A 9-slice repeats its edges and middle a whole number of times.
        tile "tile": bool = false => PAINT;
        /// Whether texels stay sharp squares, for pixel art.
        nearest "nearest": bool = false => PAINT;
    }
}

component! {
    /// Colours an element's fill or sprite, or a text element's letters, with a function written in WGSL.
    UIShader {
        /// The id of one of the scene's `uiShaders`.
        shader "shader": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => PAINT;
        /// Four numbers for it.
        params "params": [f32; 4] = [0.0; 4] => PAINT;
        /// Four more.
        extra "extra": [f32; 4] = [0.0; 4] => PAINT;
        /// A colour for it.
        accent "accent": Color = Color::WHITE, from impl Into<Color> => PAINT;
    }
}

keyword! {
    /// What becomes of a label that is too large for its box.
    Overflow {
        /// It spills out.
        Visible = "visible",
        /// Lines are cut short with "…", and those that do not fit below are left out.
        Ellipsis = "ellipsis",
        /// It is set smaller.
        Shrink = "shrink",
    }
}

component! {
    /// More ways to set an element's label.
    UITextStyle {
        /// The width of a line around each glyph.
        outline "outline": f32 = 0.0, in POSITIVE => PAINT;
        /// The outline's colour.
        outline_color "outlineColor": Color = Color::BLACK, from impl Into<Color> => PAINT;
        /// Added after each letter.
        letter_spacing "letterSpacing": f32 = 0.0 => TEXT;
        /// As a multiple of the font size.
        line_height "lineHeight": f32 = 1.2, in TRACKS => LAYOUT;
        /// From the family's italic face, or else slanted.
        italic "italic": bool = false => TEXT;
        /// What becomes of a label that is too large for its box.
        overflow "overflow": Overflow = Overflow::Visible => TEXT;
        /// The least that `shrink` goes to.
        min_font_size "minFontSize": f32 = 8.0, in POSITIVE => LAYOUT;
        /// Around the label, in place of what its kind has.
        padding "padding": Option<Insets> = None, from Insets => LAYOUT;
        /// The share of its characters that are drawn. The rest keep their room.
        reveal "reveal": f32 = 1.0, in UNIT => PAINT;
        /// Whether the player can select and copy it.
        selectable "selectable": bool = false => STRUCTURE;
    }
}

component! {
    /// Shows markup in place of an element's `text`. Setting the text removes it.
    UIRichText {
        /// Text with `<b>`, `<i>`, `<color=gold>`, `<weight=300>`, `<size=32>` and `<icon=coin>`.
        markup "markup": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// What each `{name}` in it stands for. These are only ever text.
        args "args": Args = Args::new() => WIDGET;
    }
}

component! {
    /// Shows a Fluent message in place of an element's `text`. Setting the text removes it.
    UILocalized {
        /// The message's id.
        key "key": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// The message's variables. These are only ever text or numbers.
        args "args": Args = Args::new() => WIDGET;
        /// Whether the message is markup.
        rich "rich": bool = false => WIDGET;
    }
}

component! {
    /// What one state changes. What is not given stays as it is.
    StateLook {
        /// The fill's colour.
        bg "bg": Option<Color> = None, from Color;
        /// The label's colour.
        color "color": Option<Color> = None, from Color;
        /// The sprite's tint.
        tint "tint": Option<Color> = None, from Color;
        /// The border's colour.
        border_color "borderColor": Option<Color> = None, from Color;
        /// The alpha of the fill or sprite.
        opacity "opacity": Option<f32> = None, in UNIT, from f32;
        /// Multiplies both scales.
        scale "scale": Option<f32> = None, from f32;
        /// The sprite. It changes at once.
        image "image": Option<SmolStr> = None, from SmolStr;
    }
}

nested!(StateLook);

component! {
    /// How an element looks in each state of the nearest control at or above it. Later states win.
    UIStates {
        /// While a checkbox is checked, or for a dropdown's selected option.
        checked "checked": StateLook = StateLook::default() => WIDGET;
        /// While it shows that it has focus.
        focused "focused": StateLook = StateLook::default() => WIDGET;
        /// While something that it accepts is being dragged.
        accepting "accepting": StateLook = StateLook::default() => WIDGET;
        /// While the mouse, or something that it accepts, is over it.
        hovered "hovered": StateLook = StateLook::default() => WIDGET;
        /// While it is held down or being dragged.
        held "held": StateLook = StateLook::default() => WIDGET;
        /// While it is disabled, in place of being darkened.
        disabled "disabled": StateLook = StateLook::default() => WIDGET;
        /// How many seconds a change of state takes.
        duration "duration": f32 = 0.12, in POSITIVE;
    }
}
