//! What a [`UINode`]'s fields mean, as one pure function. Layout and painting read nothing else of its geometry or look.

use glam::{Mat2, Vec2};
use hudlight_core::geometry::Insets;
use hudlight_core::model::{Anchor, Color, Fit, Kind, Overflow, SizeUnit, TextAlign, TextVAlign, UINode};

use crate::units;
use crate::units::truncate;

/// What an element's style depends on besides its own fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StyleContext {
    /// The element's [`ui_scale`](crate::ui_scale).
    pub scale: f64,
    /// Device pixels per CSS px.
    pub dpr: f32,
    /// The safe area, in CSS px. It is zero for an element inside another's box.
    pub safe_area: Insets,
    /// Whether it is pressed in, other than by being inside something that is.
    pub pressed: bool,
    /// Whether its `image` resolves to something.
    pub has_sprite: bool,
}

impl Default for StyleContext {
    fn default() -> Self {
        Self { scale: 1.0, dpr: 1.0, safe_area: Insets::default(), pressed: false, has_sprite: false }
    }
}

/// An element, resolved. Lengths are device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeStyle {
    /// The element's horizontal position and width.
    pub horizontal: Axis,
    /// The element's vertical position and height.
    pub vertical: Axis,
    /// The element's own rotation and scale, about its centre.
    pub transform: Mat2,
    /// How the element is pressed in, while it is.
    pub press: Option<Press>,
    /// The element's fill or sprite.
    pub background: Option<Background>,
    /// The style of the element's text.
    pub label: Option<LabelStyle>,
}

/// One direction of a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    /// What it measures from.
    pub edge: Align,
    /// The offset inward from the `edge`, or forward from the centre. The safe area is included.
    pub offset: f32,
    /// The width or the height.
    pub size: Length,
}

/// A side of a box, or its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Left, or top.
    Start,
    /// The middle.
    Center,
    /// Right, or bottom.
    End,
}

/// A width or height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    /// The size of the label, with its padding.
    Auto,
    /// A fraction of the view or the parent's box.
    Fraction(f32),
    /// Device pixels.
    Pixels(f32),
}

/// How a held button is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    /// How far down it moves.
    pub sink: f32,
}

impl Press {
    /// Applied outside the element's own transform.
    pub const SCALE: f32 = 0.94;
    /// Multiplies its colours, and those of everything inside it.
    pub const BRIGHTNESS: f32 = 0.88;
}

/// A fill or a sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Background {
    /// Whether it is a fill or a sprite, and its shape.
    pub surface: Surface,
    /// The fill's colour, or the sprite's tint.
    pub color: Color,
    /// The alpha of `color`.
    pub opacity: f32,
    /// Cast by it alone.
    pub shadow: Option<Shadow>,
}

/// What a [`Background`] is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    /// A plain colour.
    Fill {
        /// The radius of the corners.
        radius: f32,
    },
    /// A whole sprite.
    Sprite(Fit),
    /// A 9-slice.
    Sliced {
        /// The width of the image's border, in source pixels.
        inset: f32,
        /// How wide the border is drawn.
        border: f32,
    },
}

/// A blurred copy, straight below.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// How far below.
    pub drop: f32,
    /// The Gaussian's standard deviation.
    pub sigma: f32,
    /// Its colour.
    pub color: Color,
    /// The shadow's alpha, already faded with what casts it.
    pub opacity: f32,
}

/// How an element's text is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LabelStyle {
    /// The em size.
    pub font_size: f32,
    /// Around it.
    pub padding: Insets,
    /// The line height, as a multiple of the em size.
    pub line_height: f32,
    /// What becomes of it when it is too large.
    pub overflow: Overflow,
    /// The least em size that it shrinks to.
    pub min_font_size: f32,
    /// Whether a right-to-left paragraph swaps `align`, as it does in a text field.
    pub follows_direction: bool,
    /// Whether lines break to fit.
    pub wrap: bool,
    /// Across the box.
    pub align: Align,
    /// Down the box.
    pub vertical_align: Align,
    /// Its colour.
    pub color: Color,
    /// The alpha of `color`.
    pub opacity: f32,
    /// Under all of its glyphs.
    pub shadow: Option<Shadow>,
}

/// Resolves `node` into the box, background and label that a browser would be given as CSS.
// Each caller reads one part, and inlining drops the work for the others.
#[inline(always)]
pub fn ui_node_style(node: &UINode, context: &StyleContext) -> NodeStyle {
    let (across, down) = edges(node.anchor);
    let Insets { top, right, bottom, left } = context.safe_area;
    let [w_unit, h_unit] = node.size_units();
    NodeStyle {
        horizontal: axis(node, context, across, node.x, (node.w, w_unit), [left, right]),
        vertical: axis(node, context, down, node.y, (node.h, h_unit), [top, bottom]),
        transform: rotation(node.rotation) * Mat2::from_diagonal(Vec2::new(node.scale_x, node.scale_y)),
        press: context.pressed.then(|| Press { sink: context.pixels(1.0) }),
        background: background(node, context),
        label: node.has_label().then(|| label(node, context, across)),
    }
}

impl StyleContext {
    #[inline]
    pub(crate) fn pixels(&self, length: f32) -> f32 {
        (f64::from(length) * self.scale) as f32 * self.dpr
    }

    /// A length in device pixels, rounded as layout rounds it.
    pub(crate) fn length(&self, length: f32) -> f32 {
        truncate(self.pixels(length))
    }
}

impl Align {
    /// Where something goes when there is `spare` room around it, which may be negative.
    #[inline]
    pub(crate) fn place(self, spare: f32) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Center => truncate(spare / 2.0),
            Self::End => spare,
        }
    }

    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Start => Self::End,
            Self::Center => Self::Center,
            Self::End => Self::Start,
        }
    }
}

impl Length {
    /// `None` if it is auto, or a share of a `room` that is not known yet.
    #[inline]
    pub(crate) fn within(self, room: Option<f32>) -> Option<f32> {
        match self {
            Self::Auto => None,
            Self::Fraction(fraction) => room.map(|room| truncate(room * fraction)),
            Self::Pixels(length) => Some(truncate(length)),
        }
    }
}

impl Axis {
    /// The extent in a container of `room`, unless it is the label's.
    #[inline]
    pub(crate) fn set_size(&self, room: f32) -> Option<f32> {
        self.size.within(Some(room))
    }

    /// Where a box of `size` starts in a container of `room`.
    #[inline]
    pub(crate) fn start(&self, room: f32, size: f32) -> f32 {
        let offset = truncate(self.offset);
        self.edge.place(room - size) + if self.edge == Align::End { -offset } else { offset }
    }
}

#[inline]
fn edges(anchor: Anchor) -> (Align, Align) {
    use Align::{Center, End, Start};
    match anchor {
        Anchor::TopLeft => (Start, Start),
        Anchor::Top => (Center, Start),
        Anchor::TopRight => (End, Start),
        Anchor::Left => (Start, Center),
        Anchor::Center => (Center, Center),
        Anchor::Right => (End, Center),
        Anchor::BottomLeft => (Start, End),
        Anchor::Bottom => (Center, End),
        Anchor::BottomRight => (End, End),
    }
}

#[inline]
fn axis(
    node: &UINode,
    context: &StyleContext,
    edge: Align,
    offset: f32,
    (size, unit): (f32, Option<SizeUnit>),
    safe: [f32; 2],
) -> Axis {
    let size = match (unit, size) {
        (None, ..=0.0) => Length::Auto,
        (None, ..=1.0) | (Some(SizeUnit::Percent), _) => Length::Fraction(size.max(0.0)),
        _ => Length::Pixels(context.pixels(size.max(0.0))),
    };
    let inset = match edge {
        _ if node.ignore_safe_area || size == Length::Fraction(1.0) => 0.0,
        Align::Start => safe[0],
        Align::Center => 0.0,
        Align::End => safe[1],
    };
    Axis { edge, offset: (f64::from(offset) * context.scale + f64::from(inset)) as f32 * context.dpr, size }
}

#[inline]
fn rotation(degrees: f32) -> Mat2 {
    if degrees == 0.0 {
        return Mat2::IDENTITY;
    }
    // Quarter turns are exact, so that they keep edges on pixels.
    let turned = Mat2::from_angle((degrees % 360.0).to_radians());
    if degrees % 90.0 == 0.0 { Mat2::from_cols(turned.x_axis.round(), turned.y_axis.round()) } else { turned }
}

#[inline]
fn background(node: &UINode, context: &StyleContext) -> Option<Background> {
    let (surface, color) = match (node.kind, context.has_sprite) {
        (Kind::Text, _) | (Kind::Image, false) => return None,
        (_, false) => (Surface::Fill { radius: context.pixels(node.corner_radius) }, node.bg),
        _ if node.slice > 0.0 => {
            (Surface::Sliced { inset: node.slice, border: context.pixels(node.slice * node.slice_scale) }, node.tint)
        }
        _ => (Surface::Sprite(node.fit), node.tint),
    };
    let shadow = (node.shadow > 0.0).then(|| Shadow {
        drop: units::floor(context.pixels(node.shadow)),
        sigma: context.pixels(node.shadow_blur),
        color: node.shadow_color,
        opacity: node.shadow_opacity * node.opacity,
    });
    Some(Background { surface, color, opacity: node.opacity, shadow })
}

#[inline]
fn label(node: &UINode, context: &StyleContext, anchored: Align) -> LabelStyle {
    let boxed = node.is_boxed();
    let shadow = |drop: f32, blur: f32, color: Color, opacity: f32| Shadow {
        drop: context.pixels(drop),
        sigma: context.pixels(blur) / 2.0,
        color,
        opacity: opacity * node.text_opacity,
    };
    LabelStyle {
        font_size: context.pixels(node.font_size).min(MAX_FONT_SIZE),
        padding: if boxed { [context.pixels(8.0), context.pixels(16.0)].into() } else { Insets::ZERO },
        line_height: 1.2,
        overflow: Overflow::Visible,
        min_font_size: 0.0,
        follows_direction: false,
        wrap: node.wrap,
        align: match node.text_align {
            TextAlign::Auto if !boxed => anchored,
            TextAlign::Left => Align::Start,
            TextAlign::Auto | TextAlign::Center => Align::Center,
            TextAlign::Right => Align::End,
        },
        vertical_align: match node.text_v_align {
            TextVAlign::Auto if !boxed => Align::Start,
            TextVAlign::Top => Align::Start,
            TextVAlign::Auto | TextVAlign::Middle => Align::Center,
            TextVAlign::Bottom => Align::End,
        },
        color: node.color,
        opacity: node.text_opacity,
        shadow: match (boxed, node.text_shadow) {
            (false, _) if node.shadow > 0.0 => {
                Some(shadow(node.shadow, node.shadow_blur, node.shadow_color, node.shadow_opacity))
            }
            (false, true) => Some(shadow(1.0, 3.0, Color::BLACK, 0.6)),
            (true, true) if context.has_sprite => Some(shadow(1.0, 2.0, Color::BLACK, 0.55)),
            _ => None,
        },
    }
}

/// Chromium's limit too.
const MAX_FONT_SIZE: f32 = 10_000.0;
