//! Components that add to how a [`UINode`](super::UINode) is drawn.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, de};
use smol_str::SmolStr;

use super::color::ColorVisitor;
use super::{Color, FontFeature};
use crate::component;
use crate::component::Args;
use crate::component::ranges::UNIT;
use crate::component::{Field, ValidRange, derived_schema};
use crate::geometry::Insets;
use crate::keyword;

component! {
    /// Treats an element and those that follow it as one picture.
    UIGroup as GROUP {
        /// The alpha of that picture, so that overlapping parts do not show through each other.
        opacity: f32 = 1.0, in UNIT => PAINT;
        /// Whether its label and followers are cut off at its box, rounded corners included. Presses are too.
        clip: bool = false => STRUCTURE;
        /// Whether its own sprite, fill and label are not drawn, and their alpha masks its followers instead. It clips too.
        mask: bool = false => STRUCTURE;
        /// Whether pointers pass through it and its followers, as with CSS's `pointer-events: none`.
        click_through: bool = false => STRUCTURE;
        /// Whether its own box stops pointers from reaching what is behind it. They go to the nearest control that it is in.
        solid: bool = false => STRUCTURE;
        /// Moves that picture rightward and downward, and moves nothing else. On a screen, it slides the whole screen.
        offset: [f32; 2] = [0.0; 2] => POSITION;
        /// Scales that picture about its centre.
        scale: f32 = 1.0 => POSITION;
    }
}

component! {
    /// A border, corners, a gradient and frosted glass for an element's box.
    UIBoxStyle as BOX_STYLE {
        /// It lies inside the box, and moves nothing.
        border_width: f32 = 0.0, in POSITIVE => PAINT;
        /// The border's colour.
        border_color: Color = Color::WHITE, from impl Into<Color> => PAINT;
        /// The border's alpha.
        border_opacity: f32 = 1.0, in UNIT => PAINT;
        /// Four radii, clockwise from the top left, in place of `cornerRadius`. They round a sprite too.
        corners: Option<[f32; 4]> = None, in POSITIVE, from [f32; 4] => PAINT;
        /// Colours that fill the box in place of `bg`.
        gradient: Arc<[Stop]> = Arc::default(), from impl Into<Arc<[Stop]>> => PAINT;
        /// The way the gradient runs, in degrees clockwise from up.
        angle: f32 = 180.0 => PAINT;
        /// Whether the gradient runs from the centre to the corners instead.
        radial: bool = false => PAINT;
        /// The σ of a blur of all that is behind the box, the game included.
        backdrop_blur: f32 = 0.0, in POSITIVE => PAINT;
    }
}

/// One colour of a gradient. A scene file writes just the colour, or an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Stop {
    /// The colour at this stop.
    pub color: Color,
    /// How far along it is, from 0 to 1. Those without are spread evenly between their neighbours.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<f32>,
    /// The alpha at this stop, or 1 if it is `None`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opacity: Option<f32>,
}

impl From<Color> for Stop {
    fn from(color: Color) -> Self {
        Self { color, at: None, opacity: None }
    }
}

impl Field for Stop {
    derived_schema!();

    fn is_in_range(&self, _: ValidRange) -> bool {
        self.color.is_in_range(UNIT) && self.at.is_in_range(UNIT) && self.opacity.is_in_range(UNIT)
    }

    fn repaired(&self, _: Self, _: ValidRange) -> (Self, String) {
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
    UISpriteStyle as SPRITE_STYLE {
        /// The `[x, y, w, h]` of a sprite in a sheet, in source pixels.
        region: Option<[f32; 4]> = None, in POSITIVE, from [f32; 4] => PAINT;
        /// The 9-slice inset on each side, in place of `slice`.
        slices: Option<Insets> = None, in POSITIVE, from Insets => PAINT;
        /// Whether it repeats at `sliceScale` times its size. A 9-slice repeats its edges and middle a whole number of times.
        tile: bool = false => PAINT;
        /// Whether texels stay sharp squares, for pixel art.
        nearest: bool = false => PAINT;
    }
}

component! {
    /// Colours an element's fill or sprite, or a text element's letters, with a function written in WGSL.
    UIShader as SHADER {
        /// The id of one of the scene's `uiShaders`.
        shader: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => PAINT;
        /// Four numbers for it.
        params: [f32; 4] = [0.0; 4] => PAINT;
        /// Four more.
        extra: [f32; 4] = [0.0; 4] => PAINT;
        /// A colour for it.
        accent: Color = Color::WHITE, from impl Into<Color> => PAINT;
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

keyword! {
    /// Where a line may end in Chinese, Japanese and Korean.
    WordBreak {
        /// Between almost any two letters.
        Normal = "normal",
        /// Only at spaces and punctuation, as Korean is mostly set.
        KeepAll = "keep-all",
    }
}

component! {
    /// More ways to set an element's label.
    UITextStyle as TEXT_STYLE {
        /// The width of a line around each glyph.
        outline: f32 = 0.0, in POSITIVE => PAINT;
        /// The outline's colour.
        outline_color: Color = Color::BLACK, from impl Into<Color> => PAINT;
        /// Added after each letter.
        letter_spacing: f32 = 0.0 => TEXT;
        /// As a multiple of the font size.
        line_height: f32 = 1.2, in 0.0..=1000.0 => LAYOUT;
        /// From the family's italic face, or else slanted.
        italic: bool = false => TEXT;
        /// Whether a line is drawn under it.
        underline: bool = false => PAINT;
        /// Whether a line is drawn through it.
        strikethrough: bool = false => PAINT;
        /// OpenType features to turn on or off, such as `tnum` for digits of one width, `liga=0` or `salt=2`.
        features: Arc<[FontFeature]> = Arc::default(), from impl Into<Arc<[FontFeature]>> => TEXT;
        /// Where a line may end in Chinese, Japanese and Korean.
        word_break: WordBreak = WordBreak::Normal => TEXT;
        /// Whether letters are drawn on whole pixels with no smoothing, as a pixel font needs.
        pixelated: bool = false => PAINT;
        /// What becomes of a label that is too large for its box.
        overflow: Overflow = Overflow::Visible => TEXT;
        /// The least that `shrink` goes to.
        min_font_size: f32 = 8.0, in POSITIVE => LAYOUT;
        /// Around the label, in place of what its kind has.
        padding: Option<Insets> = None, from Insets => LAYOUT;
        /// The share of its characters that are drawn. The rest keep their room.
        reveal: f32 = 1.0, in UNIT => PAINT;
        /// Whether the player can select and copy it.
        selectable: bool = false => STRUCTURE;
    }
}

component! {
    /// Shows markup in place of an element's `text`. Setting the text removes it.
    UIRichText as RICH_TEXT {
        /// Text with tags, such as `<b>`, `<color=gold>`, `<icon=coin>`, `<link=id>` and `<wave>`.
        markup: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// What each `{name}` in it stands for. These are only ever text.
        args: Args = Args::new() => WIDGET;
    }
}

component! {
    /// Shows a Fluent message in place of an element's `text`. Setting the text removes it.
    UILocalized as LOCALIZED {
        /// The message's id.
        key: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => WIDGET;
        /// The message's variables. These are only ever text or numbers.
        args: Args = Args::new() => WIDGET;
        /// Whether the message is markup.
        rich: bool = false => WIDGET;
    }
}

component! {
    /// What one state changes. What is not given stays as it is.
    StateLook: Record {
        /// The fill's colour.
        bg: Option<Color> = None, from Color;
        /// The label's colour.
        color: Option<Color> = None, from Color;
        /// The sprite's tint.
        tint: Option<Color> = None, from Color;
        /// The border's colour.
        border_color: Option<Color> = None, from Color;
        /// The alpha of the fill or sprite.
        opacity: Option<f32> = None, in UNIT, from f32;
        /// Multiplies both scales.
        scale: Option<f32> = None, from f32;
        /// The sprite. It changes at once.
        image: Option<SmolStr> = None, from SmolStr;
    }
}

component! {
    /// How an element looks in each state of the nearest control at or above it. Later states win.
    UIStates as STATES {
        /// While a checkbox is checked, or for a dropdown's selected option.
        checked: StateLook = StateLook::default() => WIDGET;
        /// While it shows that it has focus.
        focused: StateLook = StateLook::default() => WIDGET;
        /// While something that it accepts is being dragged.
        accepting: StateLook = StateLook::default() => WIDGET;
        /// While the mouse, or something that it accepts, is over it.
        hovered: StateLook = StateLook::default() => WIDGET;
        /// While it is held down or being dragged.
        held: StateLook = StateLook::default() => WIDGET;
        /// While it is disabled, in place of being darkened.
        disabled: StateLook = StateLook::default() => WIDGET;
        /// How many seconds a change of state takes.
        duration: f32 = 0.12, in POSITIVE;
    }
}

keyword! {
    /// The way a bar or a dial fills.
    FillDirection {
        Right = "right",
        Left = "left",
        Up = "up",
        Down = "down",
        Clockwise = "clockwise",
        Counterclockwise = "counterclockwise",
    }
}
