//! `GridLayoutGroup`.

use glam::Vec2;

use super::{GroupStyle, SizeRequest, Span};
use crate::unity::Value;

pub struct Grid {
    pub frame: GroupStyle,
    pub cell: Vec2,
    pub spacing: Vec2,
    /// The axis whose number of cells is set, and that number.
    pub fixed: Option<(usize, usize)>,
    /// The axis that is filled first.
    axis: usize,
    is_reversed: [bool; 2],
}

impl Grid {
    pub fn of(fields: &Value) -> Self {
        let (corner, constraint) = (fields["m_StartCorner"].integer(), fields["m_Constraint"].integer());
        let count = fields["m_ConstraintCount"].number_or(2.0).max(1.0) as usize;
        Self {
            frame: GroupStyle::of(fields),
            cell: fields["m_CellSize"].vec2_or(100.0),
            spacing: fields["m_Spacing"].vec2_or(0.0),
            fixed: matches!(constraint, 1 | 2).then_some((usize::from(constraint == 2), count)),
            axis: fields["m_StartAxis"].flag().into(),
            is_reversed: [corner % 2 == 1, corner / 2 == 1],
        }
    }

    fn extent(&self, axis: usize, cells: usize) -> f32 {
        (self.cell[axis] + self.spacing[axis]) * cells as f32 - self.spacing[axis]
    }

    /// How many cells there is room for along `axis`.
    pub fn capacity(&self, axis: usize, room: f32, count: usize) -> usize {
        let step = self.cell[axis] + self.spacing[axis];
        match self.fixed {
            Some((fixed, cells)) if fixed == axis => cells,
            Some((_, cells)) => count.div_ceil(cells).max(1),
            None if step <= 0.0 => usize::MAX,
            None => (((room - self.frame.padding_along(axis) + self.spacing[axis] + 0.001) / step) as usize).max(1),
        }
    }

    /// Since Unity 6.6, which `has_max_sizes`, a grid with no fixed count may be squeezed to one row.
    pub fn size_request(&self, axis: usize, width: f32, count: usize, has_max_sizes: bool) -> SizeRequest {
        let rows = count.div_ceil(self.capacity(0, width, count));
        let cells = match (axis, self.fixed) {
            (0, None) => [1, (count as f32).sqrt().ceil() as usize],
            (_, None) => [if has_max_sizes { 1 } else { rows }, rows],
            _ => [self.capacity(axis, 0.0, count); 2],
        };
        let [min, preferred] = cells.map(|cells| self.extent(axis, cells) + self.frame.padding_along(axis));
        SizeRequest {
            min,
            max: if self.fixed.is_some() { preferred } else { f32::INFINITY },
            preferred,
            flexible: -1.0,
        }
    }

    pub fn place(&self, axis: usize, room: Vec2, count: usize) -> Vec<Span> {
        let per_line = self.capacity(self.axis, room[self.axis], count);
        // A fixed number of lines is kept to, even where fewer would hold all the cells.
        let fixed_lines = self.fixed.filter(|(fixed, _)| *fixed != self.axis).map(|(_, lines)| lines.min(count));
        let in_use = if axis == self.axis { count } else { fixed_lines.unwrap_or(count.div_ceil(per_line)) };
        let cells = self.capacity(axis, room[axis], count).min(in_use).max(1);
        let first = self.frame.start(axis, room[axis], self.extent(axis, cells));
        let span = |index: usize| {
            // The last cells take a line each, once there are no more of them than lines to fill.
            let own_line = fixed_lines.and_then(|lines| lines.checked_sub(count - index));
            let (along, line) = match own_line.filter(|line| *line > index / per_line) {
                Some(line) => (0, line),
                None => (index % per_line, index / per_line),
            };
            let cell = (if axis == self.axis { along } else { line }) as f32;
            let cell = if self.is_reversed[axis] { cells as f32 - 1.0 - cell } else { cell };
            Span { start: first + cell * (self.cell[axis] + self.spacing[axis]), length: self.cell[axis] }
        };
        (0..count).map(span).collect()
    }
}
