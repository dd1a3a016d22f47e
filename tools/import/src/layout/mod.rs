//! uGUI's own layout, at one size of view. It must be run, since Unity saves the rects that components drive as zeros
//! or as stale values.
//!
//! Like Unity, it resolves every width and then every height. Each result is also given as anchors and offsets that
//! stay right as the parent's size changes.

mod controls;
mod grid;
mod stack;

pub use controls::{HIDES_AND_EXPANDS, SCROLLBARS, slider_share};
use glam::Vec2;
pub use grid::Grid;
use hudlight_engine::RectTransform;
pub use stack::Stack;

use crate::unity::{Hierarchy, Kind, Value};

/// What an object asks of its layout group along one axis.
#[derive(Clone, Copy)]
pub struct SizeRequest {
    pub min: f32,
    /// Limits the preferred length and a `Clamped` fit, but not a share of spare room.
    pub max: f32,
    pub preferred: f32,
    pub flexible: f32,
}

impl SizeRequest {
    /// A request for exactly `length`.
    fn exactly(length: f32) -> Self {
        Self { min: length, max: length, preferred: length, flexible: 0.0 }
    }
}

/// The fit of a `ContentSizeFitter` that holds a side between its minimum and maximum lengths.
const CLAMPED: i64 = 3;
const FIT_KEYS: [&str; 2] = ["m_HorizontalFit", "m_VerticalFit"];
pub const MAX_KEYS: [&str; 2] = ["m_MaxWidth", "m_MaxHeight"];

/// An interval of a parent's box, along one axis.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub start: f32,
    pub length: f32,
}

/// Where the layout puts an object.
#[derive(Clone, Default)]
pub struct LayoutBox {
    pub transform: RectTransform,
    /// The top left corner, in the parent's box.
    pub corner: Vec2,
    pub size: Vec2,
    /// Whether each side changes with the window.
    pub stretches: [bool; 2],
    /// Whether a side would change with the window, but for a fitter.
    pub could_stretch: bool,
    /// Whether each side follows the value of a slider or a scrollbar.
    pub is_sliding: [bool; 2],
    /// For a scroll view's content, how far it had been scrolled.
    pub scroll: Vec2,
}

/// A child that a group places.
#[derive(Clone, Copy)]
pub struct Item {
    pub size_request: SizeRequest,
    /// The child's own length, for a group that does not control it.
    pub length: f32,
    pub scale: f32,
    pub pivot: f32,
}

pub enum Group {
    Stack(Stack),
    Grid(Grid),
}

/// The padding and the alignment that every layout group has.
pub struct GroupStyle {
    /// Left and top, then right and bottom.
    pub padding: [Vec2; 2],
    /// Along each axis: 0 for the start, 0.5 for the centre, or 1 for the end.
    pub alignment: Vec2,
}

impl GroupStyle {
    fn of(fields: &Value) -> Self {
        let side = |key| fields["m_Padding"][key].number();
        let anchor = fields["m_ChildAlignment"].integer().clamp(0, 8);
        Self {
            padding: [Vec2::new(side("m_Left"), side("m_Top")), Vec2::new(side("m_Right"), side("m_Bottom"))],
            alignment: Vec2::new((anchor % 3) as f32, (anchor / 3) as f32) / 2.0,
        }
    }

    fn padding_along(&self, axis: usize) -> f32 {
        self.padding[0][axis] + self.padding[1][axis]
    }

    fn start(&self, axis: usize, room: f32, content: f32) -> f32 {
        self.padding[0][axis] + (room - content - self.padding_along(axis)) * self.alignment[axis]
    }
}

/// Returns the intrinsic length of an object's image or text, given the object's index, an axis and its width.
pub type MeasureFn<'a> = dyn FnMut(usize, usize, f32) -> Option<f32> + 'a;

pub struct Layout<'a> {
    hierarchy: &'a Hierarchy<'a>,
    measure: Box<MeasureFn<'a>>,
    pub groups: Vec<Option<Group>>,
    pub boxes: Vec<LayoutBox>,
    /// Each object's transform as it was saved, or as a control drives it.
    given: Vec<RectTransform>,
    size_requests: Vec<[Option<SizeRequest>; 2]>,
    /// Whether the file uses the maximum sizes of Unity 6.6. In older versions, a group has no maximum size.
    has_max_sizes: bool,
}

impl<'a> Layout<'a> {
    pub fn new(hierarchy: &'a Hierarchy<'a>, measure: Box<MeasureFn<'a>>) -> Self {
        let group = |node: &crate::unity::Node| {
            let stack = |kind, axis| node.get(kind).map(|fields| Group::Stack(Stack::of(fields, axis)));
            stack(Kind::Row, 0)
                .or_else(|| stack(Kind::Column, 1))
                .or_else(|| node.get(Kind::Grid).map(|it| Group::Grid(Grid::of(it))))
        };
        let uses_max_sizes = |node: &crate::unity::Node| {
            node.all(Kind::LayoutElement).any(|fields| MAX_KEYS.iter().any(|key| fields[key].number_or(-1.0) >= 0.0))
                || node
                    .all(Kind::ContentSizeFitter)
                    .any(|fields| FIT_KEYS.iter().any(|key| fields[key].integer() == CLAMPED))
        };
        Self {
            has_max_sizes: hierarchy.nodes.iter().any(uses_max_sizes),
            hierarchy,
            measure,
            groups: hierarchy.nodes.iter().map(group).collect(),
            boxes: vec![LayoutBox::default(); hierarchy.nodes.len()],
            given: hierarchy.nodes.iter().map(|node| node.pose.rect_transform()).collect(),
            size_requests: vec![[None; 2]; hierarchy.nodes.len()],
        }
    }

    /// Lays out `root`, which `transform` places in a view of this size.
    pub fn solve(&mut self, root: usize, transform: RectTransform, view: Vec2) {
        self.given[root] = transform;
        let nodes = || self.hierarchy.subtree(root).map(|index| &self.hierarchy.nodes[index]);
        // Widths can depend on heights only through these, and Unity too takes more than a frame over them.
        let has_feedback = nodes().any(|node| node.any_of(&[Kind::ScrollRect, Kind::AspectRatioFitter]).is_some());
        for round in 0..if has_feedback { 3 } else { 1 } {
            self.drive_controls(root, round > 0);
            self.size_requests[self.hierarchy.subtree(root)].fill([None; 2]);
            self.boxes[root].transform = self.given[root].clone();
            for axis in 0..2 {
                self.resolve_axis(root, axis, view, true);
            }
        }
        self.rest_scrolled_content(root);
    }

    /// The children that the group of `index` places.
    pub fn members(&self, index: usize) -> Vec<usize> {
        let nodes = &self.hierarchy.nodes;
        nodes[index]
            .children
            .iter()
            .copied()
            .filter(|child| nodes[*child].is_active && self.is_member(*child))
            .collect()
    }

    /// Whether an object's parent has a layout group that places the object while it is active.
    pub fn is_member(&self, index: usize) -> bool {
        let node = &self.hierarchy.nodes[index];
        let mut elements = node.all(Kind::LayoutElement).peekable();
        let is_ignored = elements.peek().is_some() && elements.all(|fields| fields["m_IgnoreLayout"].flag());
        node.has_rect && !is_ignored && node.parent.is_some_and(|parent| self.groups[parent].is_some())
    }

    /// Where the group of `index` would put its members along `axis`, in a box of `size`.
    pub fn spans(&mut self, index: usize, axis: usize, size: Vec2) -> Vec<Span> {
        let items = self.items(index, axis);
        match &self.groups[index] {
            Some(Group::Stack(stack)) => stack.place(axis, size[axis], &items),
            Some(Group::Grid(grid)) => grid.place(axis, size, items.len()),
            None => Vec::new(),
        }
    }

    /// Calls `look` with the descendants of `index` laid out as they would be at `size`. Text wraps again, so a height
    /// that was just enough changes.
    pub fn resized<T>(&mut self, index: usize, mut size: Vec2, look: impl FnOnce(&mut Self, Vec2) -> T) -> T {
        let (all, old) = (self.hierarchy.subtree(index), self.boxes[index].clone());
        let is_snug = !old.stretches[1] && (self.size_request(index, 1).preferred - old.size.y).abs() < 0.01;
        let (boxes, size_requests) = (self.boxes[all.clone()].to_vec(), self.size_requests[all.clone()].to_vec());
        if size.x != old.size.x {
            self.boxes[index].size = size;
            self.resolve_children(index, 0, 0.0);
            for size_request in &mut self.size_requests[all.clone()] {
                size_request[1] = None;
            }
            size.y = if is_snug { self.size_request(index, 1).preferred } else { size.y };
        }
        let seen = look(self, size);
        self.boxes[all.clone()].clone_from_slice(&boxes);
        self.size_requests[all].copy_from_slice(&size_requests);
        seen
    }

    fn items(&mut self, index: usize, axis: usize) -> Vec<Item> {
        self.members(index).into_iter().map(|member| self.item(member, axis)).collect()
    }

    pub fn item(&mut self, index: usize, axis: usize) -> Item {
        let (node, pivot) = (&self.hierarchy.nodes[index], self.given[index].pivot[axis]);
        let is_asked = matches!(node.parent.and_then(|parent| self.groups[parent].as_ref()), Some(Group::Stack(it)) if it.controls[axis]);
        Item {
            size_request: if is_asked { self.size_request(index, axis) } else { SizeRequest::exactly(0.0) },
            length: self.fit(index, axis, node.pose.size_delta[axis]),
            scale: node.pose.scale[axis],
            pivot,
        }
    }

    /// What an object asks for along `axis`. For each number the component of highest priority wins. Among equals the
    /// greatest number wins, or for `max` the least.
    fn size_request(&mut self, index: usize, axis: usize) -> SizeRequest {
        if let Some(known) = self.size_requests[index][axis] {
            return known;
        }
        let (width, items) = (self.boxes[index].size.x, self.items(index, axis));
        let of_group = self.groups[index].as_ref().map(|group| match group {
            Group::Stack(stack) => stack.size_request(axis, &items),
            Group::Grid(grid) => grid.size_request(axis, width, items.len(), self.has_max_sizes),
        });
        let group_max = |group: SizeRequest| if self.has_max_sizes { group.max } else { -1.0 };
        let mut offers = Vec::from_iter(of_group.map(|it| (0, [it.min, it.preferred, it.flexible, group_max(it)])));
        offers.extend((self.measure)(index, axis, width).map(|length| (0, [0.0, length, -1.0, -1.0])));
        for fields in self.hierarchy.nodes[index].all(Kind::LayoutElement).filter(|it| it["m_Enabled"].flag_or(true)) {
            let numbers = ["Min", "Preferred", "Flexible", "Max"]
                .map(|key| fields[&format!("m_{key}{}", ["Width", "Height"][axis])].number_or(-1.0));
            offers.push((fields["m_LayoutPriority"].number_or(1.0) as i32, numbers));
        }
        // `sign` is -1 for the least of equals.
        let winner = |which: usize, sign: f32| {
            let given = offers.iter().map(|(priority, numbers)| (*priority, numbers[which])).filter(|it| it.1 >= 0.0);
            given.max_by(|a, b| a.0.cmp(&b.0).then((a.1 * sign).total_cmp(&(b.1 * sign)))).map(|(_, number)| number)
        };
        let [min, preferred, flexible] = [0, 1, 2].map(|which| winner(which, 1.0).unwrap_or(0.0));
        let max = winner(3, -1.0).unwrap_or(f32::INFINITY);
        *self.size_requests[index][axis].insert(SizeRequest {
            min,
            max,
            preferred: preferred.max(min).min(max),
            flexible,
        })
    }

    fn fit_mode(&self, index: usize, axis: usize) -> i64 {
        self.hierarchy.nodes[index].get(Kind::ContentSizeFitter).map_or(0, |fitter| fitter[FIT_KEYS[axis]].integer())
    }

    pub fn is_clamped(&self, index: usize) -> bool {
        (0..2).any(|axis| self.fit_mode(index, axis) == CLAMPED)
    }

    /// The length that a `ContentSizeFitter` gives a side, if that does not depend on the length that the side had.
    pub fn fitted_length(&mut self, index: usize, axis: usize) -> Option<f32> {
        match self.fit_mode(index, axis) {
            1 => Some(self.size_request(index, axis).min),
            2 => Some(self.size_request(index, axis).preferred),
            _ => None,
        }
    }

    /// The length of a side after any `ContentSizeFitter`, given the `length` that it had.
    pub fn fit(&mut self, index: usize, axis: usize, length: f32) -> f32 {
        if self.fit_mode(index, axis) != CLAMPED {
            return self.fitted_length(index, axis).unwrap_or(length);
        }
        let SizeRequest { min, max, .. } = self.size_request(index, axis);
        if length < min { min } else { length.min(max) }
    }

    /// Lays out an object and its descendants along `axis`, in a parent of size `room`. Its transform must be set along
    /// that axis.
    fn resolve_axis(&mut self, index: usize, axis: usize, room: Vec2, parent_stretches: bool) {
        let (given, node) = (self.boxes[index].span(axis, room[axis]).length, &self.hierarchy.nodes[index]);
        let clamped = Some(self.fit(index, axis, given)).filter(|length| *length != given);
        let fitted = self.fitted_length(index, axis).or(clamped);
        let layout_box = &mut self.boxes[index];
        layout_box.could_stretch |=
            parent_stretches && layout_box.transform.anchor_min[axis] != layout_box.transform.anchor_max[axis];
        if let Some(length) = fitted {
            layout_box.resize(axis, length, room[axis]);
        }
        if let Some(fitter) = node.get(Kind::AspectRatioFitter) {
            layout_box.keep_aspect(axis, fitter, room);
        }
        let Span { start, length } = layout_box.span(axis, room[axis]);
        // Unity measures children from a box of negative size, as in a thin scrollbar, but the engine's sizes stop at
        // zero.
        let is_drawn = node.any_of(&[Kind::Image, Kind::RawImage, Kind::Text, Kind::TextMeshPro]).is_some();
        let deficit = if is_drawn || node.children.is_empty() { 0.0 } else { (-length).max(0.0) };
        layout_box.transform.offset_max[axis] += deficit;
        layout_box.corner[axis] = start;
        layout_box.size[axis] = length.max(0.0);
        layout_box.stretches[axis] =
            parent_stretches && layout_box.transform.anchor_min[axis] != layout_box.transform.anchor_max[axis];
        self.resolve_children(index, axis, deficit);
    }

    /// Lays out an object's children along `axis`. `deficit` is how far below zero the object's length would be.
    fn resolve_children(&mut self, index: usize, axis: usize, deficit: f32) {
        let (node, size, stretches) =
            (&self.hierarchy.nodes[index], self.boxes[index].size, self.boxes[index].stretches[axis]);

        for &child in &node.children {
            let (transform, given) = (&mut self.boxes[child].transform, &self.given[child]);
            transform.pivot = given.pivot;
            transform.anchor_min[axis] = given.anchor_min[axis];
            transform.anchor_max[axis] = given.anchor_max[axis];
            transform.offset_min[axis] = given.offset_min[axis] - given.anchor_min[axis] * deficit;
            transform.offset_max[axis] = given.offset_max[axis] - given.anchor_max[axis] * deficit;
        }
        if self.groups[index].is_some() {
            self.place_members(index, axis);
        }
        for child in &node.children {
            self.resolve_axis(*child, axis, size, stretches);
        }
    }

    /// Places the members of a layout group. Each edge's anchor is how far that edge moves as the group grows.
    fn place_members(&mut self, index: usize, axis: usize) {
        let (LayoutBox { size, stretches, .. }, is_grid) =
            (self.boxes[index].clone(), matches!(self.groups[index], Some(Group::Grid(_))));
        // Too little for a grid to gain a column, or enough for a stack's shares to come out exact.
        let growth = if is_grid { 0.5 } else { 64.0 };
        // A grid that fills by columns needs its height to find them, and its members have their widths by then.
        for along in if is_grid { 0..=axis } else { axis..=axis } {
            let grown = self.spans(index, along, size + Vec2::AXES[along] * growth * f32::from(stretches[along]));
            for ((member, mut now), grown) in
                self.members(index).into_iter().zip(self.spans(index, along, size)).zip(grown)
            {
                let moves = [grown.start - now.start, grown.start + grown.length - now.start - now.length];
                let anchors = moves.map(|by| {
                    Some((by * 1e3).round() / 1e3 / growth).filter(|it| (0.0..=1.0).contains(it)).unwrap_or(0.0)
                });
                let layout_box = &mut self.boxes[member];
                if along < axis {
                    now = Span {
                        start: now.start + (now.length - layout_box.size.x) * layout_box.transform.pivot[0],
                        length: layout_box.size.x,
                    };
                }
                layout_box.pin(along, anchors, now, size[along]);
                layout_box.corner[along] = now.start;
            }
        }
    }
}

impl LayoutBox {
    fn span(&self, axis: usize, room: f32) -> Span {
        let RectTransform { anchor_min, anchor_max, offset_min, offset_max, .. } = &self.transform;
        let start = anchor_min[axis] * room + offset_min[axis];
        Span { start, length: anchor_max[axis] * room + offset_max[axis] - start }
    }

    fn pin(&mut self, axis: usize, [near, far]: [f32; 2], Span { start, length }: Span, room: f32) {
        let RectTransform { anchor_min, anchor_max, offset_min, offset_max, .. } = &mut self.transform;
        anchor_min[axis] = near;
        anchor_max[axis] = far;
        offset_min[axis] = start - near * room;
        offset_max[axis] = start + length - far * room;
    }

    /// Changes the length along `axis`. The pivot stays where it is, and goes on moving as it did.
    fn resize(&mut self, axis: usize, length: f32, room: f32) {
        let (old, RectTransform { anchor_min, anchor_max, pivot, .. }) = (self.span(axis, room), &self.transform);
        let anchor = anchor_min[axis] + (anchor_max[axis] - anchor_min[axis]) * pivot[axis];
        self.pin(axis, [anchor; 2], Span { start: old.start + (old.length - length) * pivot[axis], length }, room);
    }

    /// Applies an `AspectRatioFitter` along `axis`, using the other axis as the last round left it.
    fn keep_aspect(&mut self, axis: usize, fitter: &Value, room: Vec2) {
        let shape = Vec2::new(fitter["m_AspectRatio"].number_or(1.0).clamp(0.001, 1000.0), 1.0);
        match (fitter["m_AspectMode"].integer(), axis) {
            (1, 1) | (2, 0) => self.resize(axis, self.size[1 - axis] * shape[axis] / shape[1 - axis], room[axis]),
            (mode @ (3 | 4), _) => {
                self.pin(axis, [0.0, 1.0], Span { start: 0.0, length: room[axis] }, room[axis]);
                let scale = if mode == 3 { (room / shape).min_element() } else { (room / shape).max_element() };
                self.resize(axis, shape[axis] * scale, room[axis]);
            }
            _ => {}
        }
    }
}
