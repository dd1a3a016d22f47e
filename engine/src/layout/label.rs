//! Sizes a box, and sets its label's lines inside it.

use std::sync::Arc;

use glam::Vec2;
use hudlight_core::model::Overflow;
use smallvec::SmallVec;

use super::style::{Align, LabelStyle};
use crate::text::{Annotation, Breaking, Line, ShapedText, break_lines};
use crate::units;

pub(crate) struct Label {
    pub text: Arc<ShapedText>,
    /// Device pixels per em.
    pub glyph_size: f32,
    /// Placed from the box's top left corner.
    pub lines: SmallVec<[Line; 1]>,
}

impl LabelStyle {
    pub(super) fn breaking(&self) -> Breaking {
        if self.wrap { Breaking::BetweenWords } else { Breaking::Never }
    }
}

impl Label {
    pub fn new(text: Arc<ShapedText>) -> Self {
        Self { text, glyph_size: 0.0, lines: SmallVec::new() }
    }

    /// Breaks and places the lines, and returns the size of the box: what is `set`, or else what the label needs.
    #[inline]
    fn set(&mut self, style: &LabelStyle, set: [Option<f32>; 2], room: f32) -> Vec2 {
        let padding = style.padding.map(units::truncate);
        let limit = if style.wrap { set[0].unwrap_or(room) } else { f32::INFINITY };
        let mut content = self.break_at(style, style.font_size, limit - padding.sum().x);
        if style.overflow != Overflow::Visible {
            let most = Vec2::new(set[0].unwrap_or(room), set[1].unwrap_or(f32::INFINITY)) - padding.sum();
            content = self.fit_overflow(style, content, most.max(Vec2::ZERO));
        }
        let extent = content + padding.sum();
        let size = Vec2::new(set[0].unwrap_or(extent.x.min(limit)), set[1].unwrap_or(extent.y));

        let mut top = style.vertical_align.place(size.y - extent.y) + padding.top;
        for line in &mut self.lines {
            let align = if style.follows_direction && line.right_to_left { Align::End } else { style.align };
            let (left, spare) = (align.place(size.x - extent.x) + padding.left, content.x - line.width);
            // A line that cannot fit keeps its start in the box.
            let align = match (spare < 0.0, line.right_to_left) {
                (false, _) => align,
                (true, false) => Align::Start,
                (true, true) => Align::End,
            };
            line.start += Vec2::new(left + align.place(spare), top + line.above);
            top += line.height;
        }
        size
    }

    /// Makes lines no wider than `limit`, and returns their extent.
    #[inline]
    fn break_at(&mut self, style: &LabelStyle, font_size: f32, limit: f32) -> Vec2 {
        self.glyph_size = units::glyph_size(font_size);
        let unbroken = units::widen(self.text.widest_paragraph * self.glyph_size);
        let width = unbroken.min(limit).max(0.0);
        // Text that fits is never tried against its own width, where float error could break a line.
        break_lines(&self.text, self.glyph_size, (width < unbroken).then_some(width), &mut self.lines);

        let ascent_and_descent = self.text.ascent_and_descent;
        let above_and_below = |scale: f32| {
            let height = units::line_height(font_size * scale, style.line_height);
            let above = units::baseline(font_size * scale, height, ascent_and_descent);
            Vec2::new(above, height - above)
        };
        let (strut, mut height) = (above_and_below(1.0), 0.0);
        for index in 0..self.lines.len() {
            let reach = match self.text.is_rich() {
                true => {
                    let bytes = self.text.line_bytes(&self.lines[index]);
                    let has_ruby = !self.text.annotations_in(bytes.clone()).is_empty();
                    let ruby = Vec2::X * if has_ruby { (Annotation::TOP * font_size).ceil() } else { 0.0 };
                    self.text.scales(bytes).map(above_and_below).fold(strut.max(ruby), Vec2::max)
                }
                false => strut,
            };
            self.lines[index].above = reach.x;
            self.lines[index].height = reach.x + reach.y;
            height += reach.x + reach.y;
        }
        Vec2::new(width, height)
    }

    /// Shrinks or shortens lines whose extent is `content` to fit in `most`, and returns their new extent.
    #[cold]
    fn fit_overflow(&mut self, style: &LabelStyle, mut content: Vec2, most: Vec2) -> Vec2 {
        if style.overflow == Overflow::Ellipsis {
            let (count, mut bottom) = (self.lines.len(), 0.0);
            let fitting = self.lines.iter().take_while(|line| {
                bottom += line.height;
                bottom <= most.y + 0.5
            });
            let kept = fitting.count().max(1);
            self.lines.truncate(kept);
            for (index, line) in self.lines.iter_mut().enumerate() {
                if line.width > most.x + 1.0 / 64.0 || (kept < count && index + 1 == kept) {
                    line.shorten(&self.text, self.glyph_size, most.x);
                    content.x = content.x.max(line.width);
                }
            }
            return Vec2::new(content.x.min(most.x), self.lines.iter().map(|line| line.height).sum());
        }

        let limit = if style.wrap { most.x } else { f32::INFINITY };
        let unbreakable = if style.wrap { self.text.widest_word() } else { self.text.widest_paragraph };
        let fits = |size: f32, content: Vec2| {
            content.y <= most.y && units::widen(unbreakable * units::glyph_size(size)) <= most.x
        };
        if fits(style.font_size, content) {
            return content;
        }
        // In quarter pixels, so that labels share glyph bitmaps.
        let (mut low, mut high) = (style.min_font_size.min(style.font_size), style.font_size);
        while let Some(size) = Some(units::floor((low + high) * 2.0) / 4.0).filter(|size| low < *size && *size < high) {
            *(if fits(size, self.break_at(style, size, limit)) { &mut low } else { &mut high }) = size;
        }
        self.break_at(style, low, limit)
    }
}

/// The size of a box with a label, in a container `room` wide. `label` is set, with glyphs from `shape`.
#[inline]
pub(super) fn measure(
    style: &LabelStyle,
    label: &mut Option<Label>,
    set: [Option<f32>; 2],
    room: f32,
    mut shape: impl FnMut(Breaking) -> Arc<ShapedText>,
) -> Vec2 {
    label.take_if(|label| label.text.key.breaking != style.breaking());
    let label = label.get_or_insert_with(|| Label::new(shape(style.breaking())));
    loop {
        let size = label.set(style, set, room);
        if label.text.key.breaking == Breaking::BetweenLetters || !label.lines.iter().any(|line| line.wants_letters) {
            return size;
        }
        label.text = shape(Breaking::BetweenLetters);
    }
}
