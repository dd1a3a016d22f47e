//! The rectangles that sliders, scrollbars and scroll views drive.

use hudlight_engine::RectTransform;

use super::{Layout, Span};
use crate::unity::{FILLED, Kind, Value};

pub const SCROLLBARS: [&str; 2] = ["m_HorizontalScrollbar", "m_VerticalScrollbar"];
/// The visibility of a scrollbar whose room the viewport takes while it is not needed.
pub const HIDES_AND_EXPANDS: i64 = 2;

pub fn slider_share(slider: &Value) -> f32 {
    let [value, min, max] = ["m_Value", "m_MinValue", "m_MaxValue"].map(|key| slider[key].number());
    if min == max { 0.0 } else { ((value - min) / (max - min)).clamp(0.0, 1.0) }
}

impl Layout<'_> {
    /// Places the parts of the controls under `root`. Until it `has_sizes` from an earlier round, no scrollbar is taken
    /// to be needed.
    pub(super) fn drive_controls(&mut self, root: usize, has_sizes: bool) {
        for index in self.hierarchy.subtree(root) {
            let node = &self.hierarchy.nodes[index];
            if let Some(slider) = node.get(Kind::Slider) {
                let share = slider_share(slider);
                let image = self
                    .hierarchy
                    .target(&slider["m_FillRect"])
                    .and_then(|fill| self.hierarchy.nodes[fill].get(Kind::Image));
                let is_cropped = image.is_some_and(|image| image["m_Type"].integer() == FILLED);
                self.span_part(index, slider, "m_FillRect", [0.0, if is_cropped { 1.0 } else { share }]);
                self.span_part(index, slider, "m_HandleRect", [share; 2]);
            }
            if let Some(bar) = node.get(Kind::Scrollbar) {
                let [value, size] = ["m_Value", "m_Size"].map(|key| bar[key].number().clamp(0.0, 1.0));
                self.span_part(index, bar, "m_HandleRect", [value * (1.0 - size), value * (1.0 - size) + size]);
            }
            if let Some(view) = node.get(Kind::ScrollRect) {
                self.make_room_for_scrollbars(index, view, has_sizes);
            }
        }
    }

    /// Stretches the part that `key` names between two fractions of the way along the control, in its direction.
    fn span_part(&mut self, control: usize, fields: &Value, key: &str, [from, to]: [f32; 2]) {
        let Some(part) = self.hierarchy.target_under(control, &fields[key]) else { return };
        let direction = fields["m_Direction"].integer();
        let (axis, transform) = (usize::from(direction >= 2), &mut self.given[part]);
        transform.anchor_min = [0.0; 2];
        transform.anchor_max = [1.0; 2];
        // Directions 1 and 2 run right to left, and bottom to top.
        let (min, max) = if matches!(direction, 1 | 2) { (1.0 - to, 1.0 - from) } else { (from, to) };
        transform.anchor_min[axis] = min;
        transform.anchor_max[axis] = max;
        self.boxes[part].is_sliding[axis] = true;
    }

    fn make_room_for_scrollbars(&mut self, index: usize, view: &Value, has_sizes: bool) {
        let nodes = &self.hierarchy.nodes;
        let child = |key: &str| self.hierarchy.target(&view[key]).filter(|child| nodes[*child].parent == Some(index));
        let (Some(viewport), Some(content)) = (child("m_Viewport"), self.hierarchy.target(&view["m_Content"])) else {
            return;
        };
        let bars = SCROLLBARS
            .map(|key| child(key).filter(|_| view[&format!("{key}Visibility")].integer() == HIDES_AND_EXPANDS));
        // What the bar that scrolls along each axis takes from the other.
        let taken = [0, 1].map(|axis| {
            let is_needed = has_sizes && self.boxes[content].size[axis] > self.boxes[viewport].size[axis] + 0.01;
            let spacing = view[&format!("{}Spacing", SCROLLBARS[axis])].number();
            bars[axis].filter(|_| is_needed).map_or(0.0, |bar| nodes[bar].pose.size_delta[1 - axis] + spacing)
        });
        let mut stretch = |part: usize, axis: usize| {
            let RectTransform { anchor_min, anchor_max, offset_min, offset_max, pivot, .. } = &mut self.given[part];
            anchor_min[axis] = 0.0;
            anchor_max[axis] = 1.0;
            offset_min[axis] = taken[1 - axis] * pivot[axis];
            offset_max[axis] = taken[1 - axis] * (pivot[axis] - 1.0);
        };
        for axis in (0..2).filter(|_| bars != [None; 2]) {
            stretch(viewport, axis);
            if let Some(bar) = bars[axis].filter(|_| bars[1 - axis].is_some()) {
                stretch(bar, axis);
            }
        }
    }

    /// Turns the position of each scroll view's content into a scroll offset. Unity scrolls by moving the content, and
    /// the engine's content starts at the view's edge.
    pub(super) fn rest_scrolled_content(&mut self, root: usize) {
        for index in self.hierarchy.subtree(root) {
            let Some(view) = self.hierarchy.nodes[index].get(Kind::ScrollRect) else { continue };
            let Some(content) = self.hierarchy.target_under(index, &view["m_Content"]) else { continue };
            let room = self.boxes[self.hierarchy.nodes[content].parent.unwrap_or(index)].size;
            for axis in (0..2).filter(|axis| view[["m_Horizontal", "m_Vertical"][*axis]].flag()) {
                let layout_box = &mut self.boxes[content];
                let (spare, length) = (room[axis] - layout_box.size[axis], layout_box.size[axis]);
                let growth = layout_box.transform.anchor_max[axis] - layout_box.transform.anchor_min[axis];
                // Content that is too small to scroll rests by its pivot.
                let rest = if spare > 0.0 { layout_box.transform.pivot[axis] } else { 0.0 };
                let anchor = rest * (1.0 - growth);
                layout_box.scroll[axis] = (0.0 - layout_box.corner[axis]).min(-spare).max(0.0);
                layout_box.corner[axis] = spare.max(0.0) * rest;
                layout_box.pin(
                    axis,
                    [anchor, anchor + growth],
                    Span { start: layout_box.corner[axis], length },
                    room[axis],
                );
            }
        }
    }
}
