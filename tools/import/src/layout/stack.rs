//! `HorizontalLayoutGroup` and `VerticalLayoutGroup`.

use super::{GroupStyle, Item, SizeRequest, Span};
use crate::unity::Value;

pub struct Stack {
    pub frame: GroupStyle,
    /// The axis that the members run along.
    pub axis: usize,
    pub spacing: f32,
    /// Whether the group sets its members' sizes, along each axis.
    pub controls: [bool; 2],
    /// Whether every member takes a share of spare room.
    pub expands: [bool; 2],
    counts_scale: [bool; 2],
    is_reversed: bool,
}

impl Stack {
    pub fn of(fields: &Value, axis: usize) -> Self {
        let both = |key: &str, default| {
            ["Width", "Height"].map(|side| fields[&format!("m_Child{key}{side}")].flag_or(default))
        };
        Self {
            frame: GroupStyle::of(fields),
            axis,
            spacing: fields["m_Spacing"].number(),
            controls: both("Control", true),
            expands: both("ForceExpand", true),
            counts_scale: both("Scale", false),
            is_reversed: fields["m_ReverseArrangement"].flag(),
        }
    }

    /// What `item` asks for, after the group's own settings.
    pub fn asked(&self, axis: usize, item: &Item) -> SizeRequest {
        let own = if self.controls[axis] { item.size_request } else { SizeRequest::exactly(item.length) };
        SizeRequest { flexible: own.flexible.max(self.expands[axis].into()), ..own }
    }

    fn scale(&self, axis: usize, item: &Item) -> f32 {
        if self.counts_scale[axis] { item.scale } else { 1.0 }
    }

    pub fn size_request(&self, axis: usize, items: &[Item]) -> SizeRequest {
        let total = |number: fn(SizeRequest) -> f32| {
            let numbers = items.iter().map(|item| number(self.asked(axis, item)) * self.scale(axis, item));
            if axis == self.axis { numbers.sum() } else { numbers.fold(0.0, f32::max) }
        };
        let gaps = if axis == self.axis { self.spacing * items.len().saturating_sub(1) as f32 } else { 0.0 };
        let [min, preferred] =
            [total(|it| it.min), total(|it| it.preferred)].map(|it| it + gaps + self.frame.padding_along(axis));
        let maxima = items.iter().map(|item| self.asked(axis, item).max * self.scale(axis, item));
        let max = if axis == self.axis { maxima.sum() } else { maxima.fold(f32::INFINITY, f32::min) };
        let max = (max + gaps + self.frame.padding_along(axis)).max(min);
        SizeRequest { min, max, preferred: preferred.max(min), flexible: total(|it| it.flexible) }
    }

    pub fn place(&self, axis: usize, room: f32, items: &[Item]) -> Vec<Span> {
        let in_cell = |item: &Item, start: f32, cell: f32| {
            let length = if self.controls[axis] { cell } else { item.length };
            let start = start + (cell - length) * self.frame.alignment[axis];
            Span { start: start + length * item.pivot * (self.scale(axis, item) - 1.0), length }
        };
        let inner = room - self.frame.padding_along(axis);
        if axis != self.axis {
            let across = |item: &Item| {
                let SizeRequest { min, preferred, flexible, .. } = self.asked(axis, item);
                let cell = if inner < min { min } else { inner.min(if flexible > 0.0 { room } else { preferred }) };
                in_cell(item, self.frame.start(axis, room, cell * self.scale(axis, item)), cell)
            };
            return items.iter().map(across).collect();
        }

        let SizeRequest { min, preferred, flexible, .. } = self.size_request(axis, items);
        let spare = (room - preferred).max(0.0);
        let (share, lead) =
            if flexible > 0.0 { (spare / flexible, 0.0) } else { (0.0, spare * self.frame.alignment[axis]) };
        let ease = if preferred > min { ((room - min) / (preferred - min)).clamp(0.0, 1.0) } else { 0.0 };
        let (mut start, mut spans) = (self.frame.padding[0][axis] + lead, vec![Span::default(); items.len()]);
        for turn in 0..items.len() {
            let index = if self.is_reversed { items.len() - 1 - turn } else { turn };
            let asked = self.asked(axis, &items[index]);
            let cell = asked.min + (asked.preferred - asked.min) * ease + asked.flexible * share;
            spans[index] = in_cell(&items[index], start, cell);
            start += cell * self.scale(axis, &items[index]) + self.spacing;
        }
        spans
    }
}
