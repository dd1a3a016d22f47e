use smol_str::SmolStr;

use super::Color;
use crate::component;
use crate::component::{Field, index_of_key};
use crate::keyword;

keyword! {
    /// What an element draws.
    Kind {
        /// A label.
        Text = "text",
        /// A filled or skinned box, with a label.
        Panel = "panel",
        /// A panel that takes presses.
        Button = "button",
        /// A sprite.
        Image = "image",
    }
}

keyword! {
    /// The point of the view, or of the parent's box, that an element is pinned to.
    Anchor {
        TopLeft = "top-left",
        Top = "top",
        TopRight = "top-right",
        Left = "left",
        Center = "center",
        Right = "right",
        BottomLeft = "bottom-left",
        Bottom = "bottom",
        BottomRight = "bottom-right",
    }
}

keyword! {
    /// How a whole sprite fills its box.
    Fit {
        /// All of it shows, in proportion.
        Contain = "contain",
        /// It fills the box in proportion, and the rest is cropped.
        Cover = "cover",
        /// It takes the box's shape.
        Stretch = "stretch",
    }
}

keyword! {
    /// Where lines sit across a box.
    TextAlign {
        /// Toward the anchor for a text node; centred in a panel or button.
        Auto = "auto",
        Left = "left",
        Center = "center",
        Right = "right",
    }
}

keyword! {
    /// Where a label sits down a box.
    TextVAlign {
        /// At the top for a text node; in the middle of a panel or button.
        Auto = "auto",
        Top = "top",
        Middle = "middle",
        Bottom = "bottom",
    }
}

/// The unit that a `w` or an `h` names. With one, a size never means anything else, however small it gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeUnit {
    /// Px, as in `"0.5px"`.
    Px,
    /// A share of the view or the parent, as in `"10%"`. The field holds it as a fraction: 0.1.
    Percent,
}

impl SizeUnit {
    /// The number that a field holds for a size such as `"10%"`, and its unit.
    pub fn parse(text: &str) -> Option<(f32, Self)> {
        let with = |suffix, divisor: f64, unit| {
            let number: f64 = text.trim().strip_suffix(suffix)?.trim().parse().ok()?;
            Some(((number / divisor) as f32, unit)).filter(|(number, _)| number.is_finite())
        };
        with("px", 1.0, Self::Px).or_else(|| with("%", 100.0, Self::Percent))
    }

    /// How a file writes the size that a field holds as `number`.
    pub fn format(self, number: f32) -> String {
        match self {
            Self::Px => format!("{number}px"),
            // By way of its digits, so that 0.3 is not 30.000002%.
            Self::Percent => format!("{}%", (number.to_json().as_f64().unwrap_or_default() * 100.0) as f32),
        }
    }
}

component! {
    /// One element on screen. Lengths are in px, and are multiplied by the element's UI scale.
    ///
    /// [`Default`] gives what a scene file means by a missing field. To build UI in code, start from
    /// [`label`](Self::label), [`panel`](Self::panel), [`button`](Self::button) or [`sprite`](Self::sprite).
    UINode as NODE {
        /// What it draws.
        kind: Kind = Kind::Text => TEXT | ORDER;
        /// What it is pinned to.
        anchor: Anchor = Anchor::TopLeft => LAYOUT;
        /// Whether an edge anchor measures from the view's edge, and not the safe area's.
        ignore_safe_area: bool = false => POSITION;
        /// Distance inward from the anchor's edge; rightward from a centred anchor.
        x: f32 = 20.0 => POSITION;
        /// Distance inward from the anchor's edge; downward from a centred anchor.
        y: f32 = 20.0 => POSITION;
        /// Width. 0 fits the label, and up to 1 is a fraction of the view or parent. It may name its unit, as `"0.5px"` or `"10%"`.
        w: f32 = 0.0 => LAYOUT;
        /// Height. 0 fits the label, and up to 1 is a fraction of the view or parent. It may name its unit too.
        h: f32 = 0.0 => LAYOUT;
        /// Among the elements in one box, higher draws on top. Ties go by scene order.
        z: f32 = 0.0 => ORDER;
        /// The label. Newlines and spaces are kept.
        text: SmolStr = SmolStr::new_inline("Text"), from impl Into<SmolStr> => TEXT;
        /// The label's em size.
        font_size: f32 = 24.0, in POSITIVE => LAYOUT;
        /// The label's colour.
        color: Color = Color::WHITE, from impl Into<Color> => PAINT;
        /// The fill of a panel or button with no skin.
        bg: Color = Color::BLACK, from impl Into<Color> => PAINT;
        /// The alpha of the fill or sprite. It reaches neither the label nor the children.
        opacity: f32 = 0.5, in UNIT => PAINT;
        /// Whether it shows and takes presses. Elements that follow it hide with it.
        visible: bool = true => VISIBILITY | STRUCTURE;
        /// The id of a UI image or texture: an image's sprite, or the skin of a panel or button.
        image: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => PAINT | STRUCTURE;
        /// How an unsliced sprite fills the box.
        fit: Fit = Fit::Contain => PAINT;
        /// The 9-slice inset in source pixels, or 0 for none.
        slice: f32 = 0.0, in POSITIVE => PAINT;
        /// The drawn border is `slice` times this.
        slice_scale: f32 = 1.0, in POSITIVE => PAINT;
        /// Multiplies the sprite's colours.
        tint: Color = Color::WHITE, from impl Into<Color> => PAINT;
        /// Degrees clockwise about the centre.
        rotation: f32 = 0.0 => POSITION;
        /// Horizontal scale about the centre.
        scale_x: f32 = 1.0 => POSITION;
        /// Vertical scale about the centre.
        scale_y: f32 = 1.0 => POSITION;
        /// A font family, or empty for the embedded Inter.
        font: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => TEXT;
        /// How far down the drop shadow falls, or 0 for none. On a text node it replaces the default shadow.
        shadow: f32 = 0.0 => PAINT;
        /// The drop shadow's softness.
        shadow_blur: f32 = 0.0, in POSITIVE => PAINT;
        /// The drop shadow's colour.
        shadow_color: Color = Color::BLACK, from impl Into<Color> => PAINT;
        /// The drop shadow's alpha.
        shadow_opacity: f32 = 0.5, in UNIT => PAINT;
        /// Whether it is laid out inside the nearest element above it, and moves and hides with that.
        follow_parent: bool = false => LAYOUT | ORDER | STRUCTURE;
        /// Whether the label breaks into lines that fit the width.
        wrap: bool = false => TEXT;
        /// Where lines sit across the box.
        text_align: TextAlign = TextAlign::Auto => LAYOUT;
        /// Where the label sits down the box.
        text_v_align: TextVAlign = TextVAlign::Auto => LAYOUT;
        /// From 100, thin, to 900, black.
        font_weight: f32 = 600.0, in 1.0..=1000.0 => TEXT;
        /// The alpha of the label and its shadow.
        text_opacity: f32 = 1.0, in UNIT => PAINT;
        /// Whether a text node, or a label on a skin, gets the default shadow.
        text_shadow: bool = true => PAINT;
        /// The radius of a fill's corners.
        corner_radius: f32 = 8.0, in POSITIVE => PAINT;
        /// The name of a button that this element is pressed in with.
        press_with: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => POSITION | STRUCTURE;
        /// Whether it and everything under it are darkened, and ignore the player.
        disabled: bool = false => STRUCTURE;
        /// What a screen reader says for it, in place of its text. An image without one is not read out.
        accessible_label "label": SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => PAINT;
        /// The names of styles in the scene's `uiStyles`, separated by spaces. Later ones win, and the element's own fields win over all.
        class: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr> => STRUCTURE;
    }
}

impl UINode {
    /// The indices of [`w`](field@Self::w) and [`h`](field@Self::h).
    pub const SIZES: [usize; 2] = [index_of_key(Self::FIELDS, "w"), index_of_key(Self::FIELDS, "h")];

    /// A text node near the top left of its parent.
    pub fn label(text: impl Into<SmolStr>) -> Self {
        Self::default().follow_parent(true).text(text)
    }

    /// A centred 260 × 140 box of 60% black.
    pub fn panel() -> Self {
        Self::centered(Kind::Panel, "").size(260.0, 140.0).opacity(0.6)
    }

    /// A centred blue button that fits its caption.
    pub fn button(caption: impl Into<SmolStr>) -> Self {
        Self::centered(Kind::Button, caption).bg([0.2, 0.45, 0.9]).opacity(1.0)
    }

    /// A centred 128 × 128 image node, showing the UI image or texture `id`.
    pub fn sprite(id: impl Into<SmolStr>) -> Self {
        Self::centered(Kind::Image, "").image(id).size(128.0, 128.0).opacity(1.0)
    }

    /// A node in its parent's box that leaves all but its text to `class`. The other starting points each set some fields, and
    /// an element's own fields win over its classes'.
    pub fn styled(class: impl Into<SmolStr>) -> Self {
        Self::label("").class(class)
    }

    fn centered(kind: Kind, text: impl Into<SmolStr>) -> Self {
        Self::label(text).kind(kind).at(Anchor::Center, 0.0, 0.0)
    }

    /// Sets the anchor and the offset from it.
    #[must_use]
    pub fn at(self, anchor: Anchor, x: f32, y: f32) -> Self {
        self.anchor(anchor).x(x).y(y)
    }

    /// Sets the width and height.
    #[must_use]
    pub fn size(self, w: f32, h: f32) -> Self {
        self.w(w).h(h)
    }

    /// Sets the width in a named unit. Assigning to the field later keeps the unit, so a bar can drain to 0.
    ///
    /// ```
    /// use hudlight_core::model::{SizeUnit, UINode};
    ///
    /// let mut bar = UINode::panel().w_in(1.0, SizeUnit::Percent);
    /// bar.w = 0.0;
    /// assert_eq!(bar.size_units()[0], Some(SizeUnit::Percent));
    /// ```
    #[must_use]
    pub fn w_in(mut self, w: f32, unit: SizeUnit) -> Self {
        self.w = w;
        self.specified.insert_with_unit(Self::SIZES[0], Some(unit));
        self
    }

    /// Sets the height in a named unit.
    #[must_use]
    pub fn h_in(mut self, h: f32, unit: SizeUnit) -> Self {
        self.h = h;
        self.specified.insert_with_unit(Self::SIZES[1], Some(unit));
        self
    }

    /// The units that the width and the height name.
    #[inline]
    pub fn size_units(&self) -> [Option<SizeUnit>; 2] {
        Self::SIZES.map(|field| self.specified.unit(field))
    }

    /// Sets both scales.
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        self.scale_x(scale).scale_y(scale)
    }

    /// Whether it is a panel or a button, which have a fill.
    #[inline]
    pub fn is_boxed(&self) -> bool {
        matches!(self.kind, Kind::Panel | Kind::Button)
    }

    /// Whether it draws any text.
    #[inline]
    pub fn has_label(&self) -> bool {
        self.kind != Kind::Image && !self.text.is_empty()
    }
}
