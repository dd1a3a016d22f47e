//! Sizes a box, and sets its label's lines inside it.

use std::sync::Arc;

use glam::Vec2;
use smallvec::SmallVec;

use super::style::{Align, LabelStyle, NodeStyle};
use super::units;
use crate::text::{Breaking, Line, ShapedText, break_lines};

pub(crate) struct Label {
    pub text: Arc<ShapedText>,
    /// Device pixels per em.
    pub glyph_size: f32,
    /// Placed from the box's top left corner.
    pub lines: SmallVec<[Line; 1]>,
}

impl Label {
    /// Breaks and places the lines, and returns the size of the box: what is `set`, or else what the label needs.
    fn set(&mut self, style: &LabelStyle, set: [Option<f32>; 2], room: f32) -> Vec2 {
        let padding = style.padding.map(units::truncate);
        self.glyph_size = units::glyph_size(style.font_size);
        let unbroken = units::widen(self.text.widest_paragraph * self.glyph_size);
        let limit = if style.wrap { set[0].unwrap_or(room) } else { f32::INFINITY };
        let content_width = unbroken.min(limit - 2.0 * padding.x).max(0.0);
        // Text that fits is never tried against its own width, where float error could break a line.
        break_lines(&self.text, self.glyph_size, (content_width < unbroken).then_some(content_width), &mut self.lines);

        let line_height = units::line_height(style.font_size);
        let extent = Vec2::new(content_width, line_height * self.lines.len() as f32) + 2.0 * padding;
        let size = Vec2::new(set[0].unwrap_or(extent.x.min(limit)), set[1].unwrap_or(extent.y));
        let corner =
            Vec2::new(style.align.place(size.x - extent.x), style.vertical_align.place(size.y - extent.y)) + padding;

        let baseline = corner.y + units::baseline(style.font_size, self.text.ascent_and_descent);
        for (index, line) in self.lines.iter_mut().enumerate() {
            let spare = content_width - line.width;
            // A line that cannot fit keeps its start in the box.
            let align = match (spare < 0.0, line.right_to_left) {
                (false, _) => style.align,
                (true, false) => Align::Start,
                (true, true) => Align::End,
            };
            line.start += Vec2::new(corner.x + align.place(spare), baseline + line_height * index as f32);
        }
        size
    }
}

/// The size of a box in a container of `room`. If it has text, `label` is set, with glyphs from `shape`.
#[inline]
pub(super) fn measure(
    style: &NodeStyle,
    label: &mut Option<Label>,
    room: Vec2,
    mut shape: impl FnMut(Breaking) -> Arc<ShapedText>,
) -> Vec2 {
    let set = [style.horizontal.set_size(room.x), style.vertical.set_size(room.y)];
    let Some(style) = &style.label else { return set.map(|side| side.unwrap_or(0.0)).into() };
    let breaking = if style.wrap { Breaking::BetweenWords } else { Breaking::Never };
    label.take_if(|label| label.text.key.breaking != breaking);
    let label = label.get_or_insert_with(|| Label { text: shape(breaking), glyph_size: 0.0, lines: SmallVec::new() });
    let size = label.set(style, set, room.x);
    if !label.lines.iter().any(|line| line.wants_letters) {
        return size;
    }
    label.text = shape(Breaking::BetweenLetters);
    label.set(style, set, room.x)
}
