//! What a widget that edits text exchanges with the engine. Offsets are in bytes of the label that is shown.

use std::ops::Range;

use glam::Vec2;

use crate::geometry::{Insets, Rect};

/// The most bytes that one text may have. It is far more than a label can show, and a second's work to shape.
pub const MAX_TEXT: usize = 1 << 20;

/// An element's label as it was last laid out. Places are in the element's own px, from its top left corner, and take no
/// account of the [caret's scroll](Caret::scroll).
pub trait TextLayout {
    /// How many lines it has.
    fn line_count(&self) -> usize;
    /// A line, counting from 0.
    fn line(&self, index: usize) -> Option<TextLine>;
    /// The index of the line that a caret at `offset` is on.
    fn line_at(&self, offset: usize) -> usize;
    /// Where a caret at `offset` is. It has no width.
    fn caret_rect(&self, offset: usize) -> Rect;
    /// The place for a caret that is nearest to `point`.
    fn offset_at(&self, point: Vec2) -> usize;
    /// The boxes that cover some of its bytes, line by line.
    fn cover(&self, bytes: Range<usize>) -> Vec<Rect>;
    /// The bounds of all its lines.
    fn bounds(&self) -> Rect;
    /// Between the element's edges and the label.
    fn padding(&self) -> Insets;
    /// How wide the element would be if it fitted the label on unbroken lines.
    fn max_content_width(&self) -> f32;
}

/// One line of a [`TextLayout`].
#[derive(Clone, Debug, PartialEq)]
pub struct TextLine {
    /// With the spaces that hang at its end, and without the newline.
    pub bytes: Range<usize>,
    /// Where it is.
    pub bounds: Rect,
    /// Whether its paragraph is read from the right.
    pub is_right_to_left: bool,
}

/// What is drawn on the text that the player is in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caret {
    /// What is highlighted.
    pub selection: Range<usize>,
    /// What an input method has yet to commit. It is underlined.
    pub composition: Range<usize>,
    /// Where typing would go.
    pub offset: usize,
    /// Whether a bar is drawn there now.
    pub is_lit: bool,
    /// How far the label is scrolled, in the element's own px.
    pub scroll: Vec2,
}

/// What a host needs to know of the text that the player is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextState<'a> {
    /// Whether it takes typing, and so wants a soft keyboard or an input method.
    pub is_writable: bool,
    /// Whether what is typed is a secret.
    pub is_password: bool,
    /// Whether Enter starts a line.
    pub is_multiline: bool,
    /// Whether it shows an input method's unfinished text.
    pub is_composing: bool,
    /// What is selected, if anything is and it is no secret.
    pub selected: Option<&'a str>,
    /// All of the text, without any composition, for an input method to correct and complete. It may be a password.
    pub text: &'a str,
    /// The end of the selection that stays as it grows, in bytes of `text`.
    pub anchor: usize,
    /// Where the caret is, in bytes of `text`.
    pub caret: usize,
}
