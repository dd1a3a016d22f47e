//! Turns layout groups into containers, which go on arranging as children come, go and change their text.
//!
//! uGUI's rules are not CSS's. So a container is tried on the engine, and kept only if it puts everything where Unity would.
//! Otherwise the children keep the anchors that the layout gave them.

use std::cell::RefCell;

use glam::Vec2;
use hudlight_engine::{
    Alignment, Canvas, Element, Flow, Insets, Justify, Rect, RectTransform, UICheckbox, UIContainer, UILayoutItem,
    UIPart, UIRichText, UIScroll, UISlider, UITextStyle,
};

use super::graphic::is_label;
use super::{Measurer, SceneBuilder, round_length, set_unless_default};
use crate::layout::{Group, GroupStyle, Layout, MAX_KEYS};
use crate::unity::Kind;

/// How far a container may place a child from where Unity does, in the canvas's units.
const TOLERANCE: f32 = 0.6;

/// How the width or the height of a layout group's member is decided.
#[derive(Clone, Copy, PartialEq)]
enum Sizing {
    Set(f32),
    /// By its text or its own members.
    Content,
    /// By this share of the room.
    Flex(f32),
}

impl SceneBuilder<'_, '_> {
    /// Turns an element's layout group into a container, and its fitter into auto sizes. The element must have its
    /// children already.
    pub(super) fn convert_layout(
        &mut self,
        index: usize,
        element: &mut Element,
        layout: &mut Layout,
        measurer: &RefCell<Measurer>,
    ) {
        if layout.groups[index].is_some() {
            let shows_text = element.components.node.as_ref().is_some_and(|node| !node.text.is_empty());
            let mut candidates = [true, false].into_iter().filter(|_| !shows_text).filter_map(|is_loose| {
                let mut candidate = self.as_container(index, element, layout, is_loose)?;
                // Unity centres only the columns that are in use, which is nearer to a stack that wraps.
                let is_flexible = |it: &&mut UIContainer| !is_loose && it.layout == Flow::Grid && it.columns == 0;
                if let Some(grid) = candidate.components.get_mut::<UIContainer>().filter(is_flexible) {
                    grid.layout = Flow::HStack;
                    grid.wrap = true;
                    grid.align = Alignment::Start;
                }
                self.matches_unity(index, &candidate, layout, measurer).then_some(candidate)
            });
            match candidates.next() {
                Some(container) => {
                    *element = container;
                    if element.components.get::<UIContainer>().is_some_and(|it| it.wrap && it.justify != Justify::Start) {
                        self.note(index, "a last row of its grid that is not full is aligned by itself, and not with the columns");
                    }
                }
                None => self.note(index, "no container arranges as its layout group does, so its children keep their places as others come, go or run out of room"),
            }
        }
        let is_fitted =
            [0, 1].map(|axis| layout.fitted_length(index, axis).is_some() && self.has_content(index, element, axis));
        if is_fitted != [false; 2]
            && !layout.is_member(index)
            && !self.is_moved[index]
            && !element.components.contains::<UIPart>()
        {
            self.fit_to_content(index, element, is_fitted, layout, measurer);
        }
    }

    /// Whether the object's text or members alone decide the size that it asks for.
    fn has_content(&self, index: usize, element: &Element, axis: usize) -> bool {
        let key = ["m_PreferredWidth", "m_PreferredHeight"][axis];
        let is_given =
            self.hierarchy.nodes[index].get(Kind::LayoutElement).is_some_and(|it| it[key].number_or(-1.0) >= 0.0);
        let is_text =
            element.components.contains::<UITextStyle>() && element.components.node.as_ref().is_some_and(is_label);
        !is_given && (is_text || element.components.contains::<UIContainer>())
    }

    /// A copy of `element` as a container. With `is_loose`, sides are left to their content and to the free space
    /// wherever Unity's are. Otherwise only those that change with the window are.
    fn as_container(&self, index: usize, element: &Element, layout: &mut Layout, is_loose: bool) -> Option<Element> {
        let mut candidate = element.clone();
        let members = layout.members(index);
        for (&child, element) in self.hierarchy.nodes[index].children.iter().zip(&mut candidate.children) {
            if !layout.is_member(child) {
                element.components.get_or_default::<UILayoutItem>().ignore = true;
                continue;
            }
            let sides = [0, 1].map(|axis| self.side(child, element, axis, layout, is_loose));
            let lengths =
                sides.map(|side| if let Sizing::Set(length) = side { round_length(length).max(0.01) } else { 0.0 });
            let pivot = layout.boxes[child].transform.pivot;
            element.components.insert(RectTransform::default().offset_min([0.0; 2]).offset_max(lengths).pivot(pivot));
            let mut item = UILayoutItem::default();
            if let Some(Group::Stack(stack)) = &layout.groups[index] {
                item.fill = if let Sizing::Flex(share) = sides[stack.axis] { share } else { 0.0 };
                item.align =
                    if matches!(sides[1 - stack.axis], Sizing::Flex(_)) { Alignment::Stretch } else { Alignment::Auto };
            }
            self.limit(
                child,
                &mut item,
                sides.map(|side| !matches!(side, Sizing::Set(_))),
                sides.map(|side| side == Sizing::Content),
            );
            set_unless_default(&mut element.components, item);
        }

        let container = match layout.groups[index].as_ref()? {
            Group::Stack(stack) => {
                let spreads = stack.expands[stack.axis] && !stack.controls[stack.axis] && members.len() > 1;
                let justify = if spreads { Justify::SpaceAround } else { justify(stack.frame.alignment[stack.axis]) };
                let justify =
                    if spreads && stack.frame.alignment[stack.axis] != 0.5 { Justify::Start } else { justify };
                let align = [Alignment::Start, Alignment::Center, Alignment::End]
                    [(stack.frame.alignment[1 - stack.axis] * 2.0) as usize];
                framed(&stack.frame)?
                    .layout([Flow::HStack, Flow::VStack][stack.axis])
                    .gap(stack.spacing)
                    .justify(justify)
                    .align(align)
            }
            Group::Grid(grid) => {
                let columns = grid.fixed.map_or(0, |_| grid.capacity(0, 0.0, members.len()).min(1000) as u32);
                let container = framed(&grid.frame)?
                    .layout(Flow::Grid)
                    .gap(grid.spacing.x)
                    .line_gap(grid.spacing.y)
                    .columns(columns);
                container
                    .column_widths([grid.cell.x.max(0.0)])
                    .row_height(grid.cell.y.max(0.0))
                    .justify(justify(grid.frame.alignment.x))
            }
        };
        (container.gap >= 0.0 && container.line_gap.is_none_or(|gap| gap >= 0.0)).then(|| candidate.with(container))
    }

    /// Gives `item` the object's minimum length on each side that `has_min`, and its maximum on each that `has_max`.
    fn limit(&self, index: usize, item: &mut UILayoutItem, has_min: [bool; 2], has_max: [bool; 2]) {
        let Some(fields) = self.hierarchy.nodes[index].get(Kind::LayoutElement) else { return };
        let limits = |keys: [&str; 2], has_it: [bool; 2]| {
            [0, 1].map(|axis| if has_it[axis] { fields[keys[axis]].number().max(0.0) } else { 0.0 })
        };
        [item.min_w, item.min_h] = limits(["m_MinWidth", "m_MinHeight"], has_min);
        [item.max_w, item.max_h] = limits(MAX_KEYS, has_max);
    }

    fn side(&self, child: usize, element: &Element, axis: usize, layout: &mut Layout, is_loose: bool) -> Sizing {
        let (item, is_fitted, node) =
            (layout.item(child, axis), layout.fitted_length(child, axis).is_some(), &self.hierarchy.nodes[child]);
        let (layout_box, has_content) = (&layout.boxes[child], is_loose && self.has_content(child, element, axis));
        match node.parent.and_then(|parent| layout.groups[parent].as_ref()) {
            Some(Group::Stack(stack)) if stack.controls[axis] && !is_fitted => match stack.asked(axis, &item) {
                asked
                    if asked.flexible > 0.0
                        && (is_loose || layout_box.stretches[axis])
                        && !self.is_sized_by_members(child, axis) =>
                {
                    Sizing::Flex(asked.flexible)
                }
                _ if has_content => Sizing::Content,
                // Unity has not placed one that is inactive.
                asked => Sizing::Set(if node.is_active { layout_box.size[axis] } else { asked.preferred }),
            },
            Some(Group::Grid(grid)) => Sizing::Set(grid.cell[axis]),
            _ if is_fitted && has_content => Sizing::Content,
            _ => Sizing::Set(item.length),
        }
    }

    /// Whether the group that `child` is in takes its length from its members, and so has none to share out.
    fn is_sized_by_members(&self, child: usize, axis: usize) -> bool {
        let group = self.hierarchy.nodes[child].parent.map(|parent| &self.hierarchy.nodes[parent]);
        let fitter = group
            .filter(|group| group.get([Kind::Row, Kind::Column][axis]).is_some())
            .and_then(|it| it.get(Kind::ContentSizeFitter));
        fitter.is_some_and(|fitter| matches!(fitter[["m_HorizontalFit", "m_VerticalFit"][axis]].integer(), 1 | 2))
    }

    /// Whether `candidate` places its children as Unity does: at its own size, and at a larger one if the window can
    /// stretch it.
    fn matches_unity(
        &self,
        index: usize,
        candidate: &Element,
        layout: &mut Layout,
        measurer: &RefCell<Measurer>,
    ) -> bool {
        let (size, stretches, members) =
            (layout.boxes[index].size, layout.boxes[index].stretches, layout.members(index));
        let grown = size + Vec2::from(stretches.map(f32::from)) * (size * 0.3 + 40.0);
        [size, grown].into_iter().take(if grown == size { 1 } else { 2 }).all(|size| {
            layout.resized(index, size, |layout, size| {
                let mut probe = measuring_copy(candidate).with(sized(size));
                for (child, element) in self.hierarchy.nodes[index].children.iter().zip(&mut probe.children) {
                    element.name = format!("\0{child}").into();
                    element
                        .components
                        .node
                        .iter_mut()
                        .for_each(|node| (node.rotation, node.scale_x, node.scale_y) = (0.0, 1.0, 1.0));
                }
                let [across, down] = [0, 1].map(|axis| layout.spans(index, axis, size));
                let rects = measurer.borrow_mut().rects(probe, members.iter().map(|member| format!("\0{member}")));
                rects.into_iter().zip(across).zip(down).zip(&members).all(|(((rect, across), down), member)| {
                    let expected = [across, down].into_iter().enumerate().map(|(axis, span)| {
                        let length = layout.fit(*member, axis, span.length);
                        [span.start + (span.length - length) * layout.boxes[*member].transform.pivot[axis], length]
                    });
                    rect.is_some_and(|Rect { x, y, w, h }| {
                        expected.flatten().zip([x, w, y, h]).all(|(a, b)| (a - b).abs() <= TOLERANCE)
                    })
                })
            })
        })
    }

    /// Makes the element's fitted sides auto, if that gives them the lengths that Unity does.
    fn fit_to_content(
        &self,
        index: usize,
        element: &mut Element,
        is_fitted: [bool; 2],
        layout: &Layout,
        measurer: &RefCell<Measurer>,
    ) {
        let size = layout.boxes[index].size;
        let fitted = |transform: RectTransform| transform.auto_width(is_fitted[0]).auto_height(is_fitted[1]);
        let mut item = element.components.get::<UILayoutItem>().cloned().unwrap_or_default();
        self.limit(index, &mut item, is_fitted, is_fitted);
        let probe =
            Element { name: "\0".into(), ..measuring_copy(element) }.with(fitted(sized(size))).with(item.clone());
        if measurer.borrow_mut().rects(probe, ["\0"].into_iter())[0]
            .is_some_and(|rect| rect.size().abs_diff_eq(size, TOLERANCE))
        {
            if let Some(transform) = element.components.remove::<RectTransform>() {
                element.components.insert(fitted(transform));
            }
            set_unless_default(&mut element.components, item);
        }
    }
}

fn sized(size: Vec2) -> RectTransform {
    RectTransform::default().anchor_min([0.0; 2]).anchor_max([0.0; 2]).offset_min([0.0; 2]).offset_max(size.into())
}

fn framed(GroupStyle { padding: [near, far], .. }: &GroupStyle) -> Option<UIContainer> {
    let padding = Insets { top: near.y, right: far.x, bottom: far.y, left: near.x };
    (near.min(*far).min_element() >= 0.0).then(|| UIContainer::default().padding(padding).mirror(false))
}

fn justify(alignment: f32) -> Justify {
    [Justify::Start, Justify::Center, Justify::End][(alignment * 2.0) as usize]
}

/// A copy of `element` to measure: visible, unrotated and not animated, with only the descendants that can affect a
/// size.
fn measuring_copy(element: &Element) -> Element {
    fn skeleton(element: &Element, is_arranged: bool) -> Element {
        let mut components = element.components.clone();
        components.animator = None;
        components.screen = None;
        components.remove::<Canvas>();
        components.remove::<UIScroll>();
        components.remove::<UISlider>();
        components.remove::<UICheckbox>();
        components.remove::<UIPart>();
        let has_auto_side = components.get::<RectTransform>().is_none_or(|it| it.offset_max.contains(&0.0));
        if is_arranged && !has_auto_side {
            if let Some(node) = &mut components.node {
                node.text = "".into();
            }
            components.remove::<UIContainer>();
            components.remove::<UIRichText>();
        }
        let children = element
            .children
            .iter()
            .filter(|_| components.contains::<UIContainer>())
            .map(|child| skeleton(child, true))
            .collect();
        Element { components, children, ..Element::default() }
    }
    let mut copy = skeleton(element, false);
    copy.components.node.iter_mut().for_each(|node| *node = node.clone().rotation(0.0).scale(1.0).visible(true));
    copy
}
