//! The plain data by which a widget changes how its element and its parts are laid out and drawn. None of it is saved.

use std::sync::Arc;

use glam::Vec2;
use smol_str::SmolStr;

use crate::geometry::{Insets, Rect};
use crate::input::Cursor;
use crate::model::{Alignment, Color, FillDirection, TextAlign, TextVAlign, UIBoxStyle, UIStates};

bitflags::bitflags! {
    /// The states that a [`UIStates`] has looks for, in the order of its fields.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct States: u8 {
        /// A checkbox is checked, or an option is selected.
        const CHECKED = 1;
        /// It shows that it has focus.
        const FOCUSED = 1 << 1;
        /// Something that it accepts is being dragged.
        const ACCEPTING = 1 << 2;
        /// The mouse is over it.
        const HOVERED = 1 << 3;
        /// It is held down.
        const HELD = 1 << 4;
        /// It is disabled.
        const DISABLED = 1 << 5;
    }
}

/// What [`Widget::style`](super::Widget::style) does to the widget's own element.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WidgetStyle {
    /// Shown in place of the node's text, and of any message or rich text.
    pub text: Option<SmolStr>,
    /// What `Ui::text` gives, if that is not what is shown.
    pub text_content: Option<SmolStr>,
    /// Whether `text` is drawn faint, as a placeholder is.
    pub is_placeholder: bool,
    /// Whether the node's own text is left out.
    pub hides_text: bool,
    /// Whether a text node is drawn as a panel.
    pub is_boxed: bool,
    /// In place of the node's `wrap`.
    pub wrap: Option<bool>,
    /// In place of a `textAlign` of auto.
    pub text_align: Option<TextAlign>,
    /// In place of a `textVAlign` of auto.
    pub text_v_align: Option<TextVAlign>,
    /// Around the label, in px, unless a `UITextStyle` says otherwise.
    pub padding: Option<Insets>,
    /// Added to that padding, in multiples of the font size, to leave room for parts.
    pub padding_ems: Insets,
    /// Whether a label that is too long is cut short with "…", unless a `UITextStyle` has it shrink.
    pub has_ellipsis: bool,
    /// Whether the label is clipped to the box and scrolled by the [caret](super::Caret), as a text field's is. Each line
    /// then starts at the side that it is read from.
    pub scrolls_text: bool,
    /// The colour of selected text.
    pub selection_color: Option<Color>,
    /// Used if the element has no `UIBoxStyle`.
    pub box_style: Option<Arc<UIBoxStyle>>,
    /// Used if the element has no `UIStates`.
    pub states: Option<Arc<UIStates>>,
    /// The states that the control is in, whatever pointers and focus say.
    pub states_on: States,
    /// The states that the control is not in, whatever pointers and focus say.
    pub states_off: States,
    /// Draws only a share of the element's fill or sprite.
    pub fill: Option<PartialFill>,
    /// The mouse cursor over it. Without one, a control that has a value gets a pointing hand.
    pub cursor: Option<Cursor>,
    /// Drawn in order, over the element's fill or sprite and under its label. They need the engine's `paths` feature.
    pub paths: Vec<super::Path>,
}

/// A share of an element's fill or sprite, drawn over a track, as a bar or a dial is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PartialFill {
    /// The share that is drawn, from 0 to 1.
    pub value: f32,
    /// The way it fills.
    pub direction: FillDirection,
    /// Where a radial fill starts, in degrees clockwise from up.
    pub start_angle: f32,
    /// How many degrees a radial fill covers at a value of 1.
    pub sweep_angle: f32,
    /// What a radial fill turns about, in fractions of the box.
    pub origin: [f32; 2],
    /// Whether a radial fill's angles stretch with the box.
    pub stretch_angles: bool,
    /// Leaves only a band this wide along the edge, or 0 for all of it.
    pub thickness: f32,
    /// The colour, or the tint, of the whole shape under it.
    pub track_color: Color,
    /// The alpha of the track.
    pub track_opacity: f32,
}

impl FillDirection {
    /// Whether it fills around a point.
    pub fn is_radial(self) -> bool {
        matches!(self, Self::Clockwise | Self::Counterclockwise)
    }
}

/// One side of a [`NaturalSize`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Size {
    /// What the element's label needs.
    #[default]
    Content,
    /// In px.
    Px(f32),
    /// In multiples of the font size.
    Em(f32),
    /// This many lines of the label, with its padding.
    Lines(u32),
    /// What the label needs, or this many px if there is none.
    ContentOrPx(f32),
    /// What the label needs, or this many times the font size if there is none.
    ContentOrEm(f32),
}

/// A widget's size where nothing else decides it. A stack may squeeze it until it is twice as wide as it is tall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NaturalSize {
    /// Across.
    pub width: Size,
    /// Down.
    pub height: Size,
}

impl NaturalSize {
    /// A width and a height in px.
    pub const fn px(width: f32, height: f32) -> Self {
        Self { width: Size::Px(width), height: Size::Px(height) }
    }
}

/// The part of a widget's box that pointers hit. Elsewhere they reach what is behind it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum HitShape {
    /// All of it, less any rounded corners.
    #[default]
    Box,
    /// The ellipse that touches its sides.
    Ellipse,
    /// The ellipse that fits the box, less a hole of this fraction of its size.
    Ring(f32),
    /// Inside these corners, which are in fractions of the box.
    Polygon(Arc<[Vec2]>),
}

impl HitShape {
    /// Whether it holds a point of the box, which runs from (0, 0) to (1, 1).
    pub fn contains(&self, point: Vec2) -> bool {
        let radius = (point * 2.0 - 1.0).length();
        match self {
            Self::Box => true,
            Self::Ellipse => radius <= 1.0,
            Self::Ring(hole) => (*hole..=1.0).contains(&radius),
            Self::Polygon(corners) => {
                let crosses = |(a, b): &(&Vec2, &Vec2)| {
                    (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
                };
                corners.iter().zip(corners.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
            }
        }
    }
}

/// What a widget does to one of its parts, rows or popups: see [`SyncCx::style_part`](super::SyncCx::style_part).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PartStyle {
    /// Where it goes, in place of what its own fields say.
    pub placement: Option<PartPlacement>,
    /// Added to its rotation, in degrees clockwise.
    pub rotation: f32,
    /// Multiplies both its scales.
    pub scale: Option<f32>,
    /// Whether it is hidden.
    pub is_hidden: bool,
    /// Whether it is pressed by itself, as a scrollbar's thumb is. Its events go to its widget, and it leaves focus alone.
    pub is_handle: bool,
}

impl From<PartPlacement> for PartStyle {
    fn from(placement: PartPlacement) -> Self {
        Self { placement: Some(placement), ..Self::default() }
    }
}

/// Where a widget puts a part in that part's parent. Across, it is mirrored in a right-to-left locale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PartPlacement {
    /// It covers a stretch of its parent, as a slider's fill does.
    Span {
        /// Whether that runs down, and not across.
        vertical: bool,
        /// Where it starts, from 0 to 1.
        from: f32,
        /// Where it ends.
        to: f32,
    },
    /// It keeps its size and slides from one side of its parent, at 0, to the other, at 1. Its own offset is a margin.
    Slide {
        /// How far across it is, if it moves that way.
        x: Option<f32>,
        /// How far down it is, if it moves that way.
        y: Option<f32>,
    },
    /// It slides across as its control goes into a state, as a switch's knob does.
    SlideWith(States),
    /// A scrollbar's thumb, which is never too short to grab.
    Thumb {
        /// Whether it runs down, and not across.
        vertical: bool,
        /// How far along it is, from 0 to 1.
        position: f32,
        /// The share of its parent that it covers.
        length: f32,
    },
    /// It has this box, in its own px. A popup's is in the view.
    Exact(Rect),
    /// It keeps its own height, as a row that fits its content does.
    At {
        /// Its top left corner, in its own px.
        corner: Vec2,
        /// In place of its own.
        width: Option<f32>,
    },
}

crate::keyword! {
    /// A side of a box. Left and right swap in a right-to-left locale.
    Side {
        Top = "top",
        Right = "right",
        Bottom = "bottom",
        Left = "left",
    }
}

/// Where an element goes next to another: see [`SyncCx::place_beside`](super::SyncCx::place_beside). It flips to the opposite side
/// if it does not fit and that has more room, and slides to stay in the safe area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beside {
    /// The side that it prefers.
    pub side: Side,
    /// How it lines up along that side. Stretched, it is as long as the side, and no deeper than there is room for.
    pub align: Alignment,
    /// Between the two, in its own px.
    pub gap: f32,
}

impl Beside {
    /// Centred above, as a tooltip is.
    pub const HINT: Self = Self { side: Side::Top, align: Alignment::Center, gap: 6.0 };
    /// Below and as wide, as a dropdown's list is.
    pub const LIST: Self = Self { side: Side::Bottom, align: Alignment::Stretch, gap: 6.0 };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_hold_the_points_inside_them() {
        let triangle = HitShape::Polygon([Vec2::ZERO, Vec2::X, Vec2::Y].into());
        let (corner, middle, near_top) = (Vec2::splat(0.05), Vec2::splat(0.55), Vec2::new(0.5, 0.1));
        let holds = |shape: &HitShape| [corner, middle, near_top].map(|point| shape.contains(point));
        assert_eq!(holds(&HitShape::Ellipse), [false, true, true]);
        assert_eq!(holds(&HitShape::Ring(0.5)), [false, false, true]);
        assert_eq!(holds(&triangle), [true, false, true]);
        assert_eq!(holds(&HitShape::Polygon([].into())), [false; 3]);
    }
}
