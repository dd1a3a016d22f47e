//! Converts uGUI's controls to the engine's widgets, which are skinned with the controls' own parts.

use std::sync::Arc;

use glam::Vec2;
use hudlight_engine::{
    self as engine, CheckLook, Element, Insets, Overflow, PartRole, RectTransform, TextVAlign, UICheckbox, UIDropdown,
    UILayoutItem, UIList, UINode, UIPart, UIProgress, UIRichText, UIScroll, UISlider, UITextField, UITextStyle,
};

use super::graphic::{is_label, paint_of};
use super::{SceneBuilder, blank, round_length};
use crate::assets::unique_name;
use crate::layout::{HIDES_AND_EXPANDS, Layout, SCROLLBARS, slider_share};
use crate::unity::{Kind, Value};

pub const SELECTABLES: &[Kind] =
    &[Kind::Button, Kind::Toggle, Kind::Slider, Kind::InputField, Kind::Dropdown, Kind::Scrollbar, Kind::Selectable];

impl SceneBuilder<'_, '_> {
    /// Converts an object's control. With `is_flat` there is no hierarchy for parts to work through, so only their
    /// looks are kept.
    pub(super) fn add_controls(&mut self, index: usize, layout: &Layout, is_flat: bool) {
        let node = &self.hierarchy.nodes[index];
        if let Some(view) = node.get(Kind::ScrollRect).filter(|_| !is_flat) {
            self.add_scroll(index, view, layout);
        }
        let Some((kind, fields)) = SELECTABLES.iter().find_map(|kind| Some((*kind, node.get(*kind)?))) else { return };
        self.add_states(index, fields, layout);
        self.note_press_area(index, layout);
        match kind {
            Kind::Button => {
                self.make_box(index, engine::Kind::Button);
                self.note(index, "while it is held, it also sinks and darkens, as every button does");
            }
            Kind::Toggle if is_flat => {
                let mark = self.hierarchy.target(&fields["graphic"]).filter(|_| !fields["m_IsOn"].flag());
                if let Some(mark) = mark {
                    *paint_of(self.node(mark)).1 = 0.0;
                }
            }
            Kind::Toggle => self.add_toggle(index, fields),
            Kind::Slider if is_flat => {
                let fill = self
                    .hierarchy
                    .target(&fields["m_FillRect"])
                    .and_then(|it| self.elements[it].components.get_mut::<UIProgress>());
                if let Some(fill) = fill {
                    fill.value = slider_share(fields);
                }
            }
            Kind::Slider => self.add_slider(index, fields),
            Kind::Scrollbar if !self.is_scrollbar_in_use(index) => {
                self.note(index, "its Scrollbar has no ScrollRect, and does not move")
            }
            Kind::InputField => self.add_text_field(index, fields, layout),
            Kind::Dropdown => self.add_dropdown(index, fields, layout),
            _ => {}
        }
        let calls = ["m_OnClick", "m_OnValueChanged", "onValueChanged", "m_OnEndEdit"]
            .map(|event| fields[event]["m_PersistentCalls"]["m_Calls"].items());
        for method in
            calls.into_iter().flatten().map(|call| call["m_MethodName"].text()).filter(|method| !method.is_empty())
        {
            self.note(index, format!("its call to {method} is not converted; give it a handler by its name"));
        }
    }

    /// Notes a control whose graphics do not fill its box. In Unity only the graphics take presses, and here the whole
    /// box does.
    fn note_press_area(&mut self, index: usize, layout: &Layout) {
        let covers = |inner: usize| {
            let corner = self.corner_within(inner, index, layout);
            let gaps = corner.max(layout.boxes[index].size - corner - layout.boxes[inner].size);
            self.is_raycast_target(inner) && gaps.max_element() < 1.0
        };
        if !self.hierarchy.subtree(index).any(covers) {
            self.note(index, "it takes presses over its whole box, and not only on its graphics");
        }
    }

    fn is_scrollbar_in_use(&self, index: usize) -> bool {
        let mut views = self.hierarchy.nodes.iter().flat_map(|node| node.all(Kind::ScrollRect));
        views.any(|view| SCROLLBARS.iter().any(|key| self.hierarchy.target(&view[key]) == Some(index)))
    }

    /// Changes an element's kind, without changing what it draws.
    fn make_box(&mut self, index: usize, kind: engine::Kind) {
        let node = self.node(index);
        if is_label(node) || (node.kind == engine::Kind::Image && node.image.is_empty()) {
            node.opacity = 0.0;
            node.corner_radius = 0.0;
        }
        node.kind = kind;
        node.text_shadow = false;
        if let Some(style) = self.elements[index].components.get_mut::<UITextStyle>() {
            style.padding.get_or_insert_default();
        }
    }

    /// Makes what `field` refers to a part of `widget`.
    fn add_part(&mut self, widget: usize, field: &Value, role: PartRole) -> Option<usize> {
        let part = self.hierarchy.target_under(widget, field)?;
        self.elements[part].components.insert(UIPart::default().role(role));
        Some(part)
    }

    /// Adds a hidden part with `role`, so that the widget does not make its default one.
    fn add_blank_part(&mut self, widget: usize, role: PartRole) {
        self.elements[widget]
            .children
            .push(Element::new("", blank().visible(false)).with(UIPart::default().role(role)));
    }

    fn add_toggle(&mut self, index: usize, fields: &Value) {
        // The index is added because two groups may have the same name.
        let group = self
            .hierarchy
            .target(&fields["m_Group"])
            .map(|group| format!("{} {group}", self.hierarchy.nodes[group].name));
        let switches_off = |group: usize| {
            self.hierarchy.nodes[group].components.iter().any(|(_, it)| it.fields["m_AllowSwitchOff"].flag())
        };
        if let Some(group) = self.hierarchy.target(&fields["m_Group"]).filter(|group| switches_off(*group)) {
            self.note(group, "one of its toggles stays on once it is, since Allow Switch Off is not converted");
        }
        let checkbox = UICheckbox::default()
            .checked(fields["m_IsOn"].flag())
            .look(CheckLook::None)
            .group(group.unwrap_or_default());
        self.elements[index].components.insert(checkbox);
        self.add_part(index, &fields["graphic"], PartRole::Mark);
    }

    fn add_slider(&mut self, index: usize, fields: &Value) {
        let ([value, min, max], direction) =
            (["m_Value", "m_MinValue", "m_MaxValue"].map(|key| fields[key].number()), fields["m_Direction"].integer());
        let slider = UISlider::default()
            .value(value)
            .min(min.min(max))
            .max(max.max(min))
            .vertical(direction >= 2)
            .thumb_size(0.0);
        self.elements[index].components.insert(slider.step(fields["m_WholeNumbers"].flag().into()));
        self.add_blank_part(index, PartRole::Track);
        let parts = [("m_FillRect", PartRole::Fill), ("m_HandleRect", PartRole::Thumb)]
            .map(|(key, role)| self.add_part(index, &fields[key], role));
        if parts[0].is_none() {
            self.add_blank_part(index, PartRole::Fill);
        }
        // The engine's sliders run one way only, so the boxes that the parts move in are mirrored, and the parts
        // mirrored back.
        if direction % 2 == 1 {
            let mut mirrored: Vec<_> = parts
                .into_iter()
                .flatten()
                .filter(|part| !self.elements[*part].components.contains::<UIProgress>())
                .flat_map(|part| self.hierarchy.ancestors(part).take(2))
                .collect();
            mirrored.sort_unstable();
            mirrored.dedup();
            for index in mirrored {
                self.elements[index].components.get_or_default::<RectTransform>().pivot[usize::from(direction >= 2)] =
                    0.5;
                let node = self.node(index);
                *(if direction >= 2 { &mut node.scale_y } else { &mut node.scale_x }) *= -1.0;
            }
        }
    }

    /// A field or a dropdown draws its own text, so it takes the look and the place of the `label` under it.
    fn take_over_label(&mut self, index: usize, label: &Value, layout: &Layout) {
        self.make_box(index, engine::Kind::Panel);
        let Some(label) = self.hierarchy.target_under(index, label) else { return };
        let near = self.corner_within(label, index, layout);
        let far = layout.boxes[index].size - near - layout.boxes[label].size;
        let mut style = self.elements[label].components.get::<UITextStyle>().cloned().unwrap_or_default();
        let own = style.padding.unwrap_or_default();
        let sides = [near.y + own.top, far.x + own.right, far.y + own.bottom, near.x + own.left];
        style.padding = Some(Insets::from(sides.map(round_length)));
        style.overflow = Overflow::Visible;
        let UINode { font, font_size, font_weight, color, text_opacity, text_align, text_v_align, .. } =
            self.empty_label(label);
        let node = self.node(index);
        *node = UINode { font, font_size, font_weight, color, text_opacity, text_align, text_v_align, ..node.clone() };
        self.elements[index].components.insert(style);
    }

    /// Clears a label's text, and returns its node as it was.
    fn empty_label(&mut self, index: usize) -> UINode {
        let old = self.node(index).clone();
        self.node(index).text = "".into();
        self.elements[index].components.remove::<UIRichText>();
        old
    }

    fn add_text_field(&mut self, index: usize, fields: &Value, layout: &Layout) {
        self.take_over_label(index, &fields["m_TextComponent"], layout);
        let placeholder = self.hierarchy.target_under(index, &fields["m_Placeholder"]).map(|it| self.empty_label(it));
        if let Some(hint) = placeholder.as_ref().filter(|hint| !hint.text.is_empty()) {
            let own = self.node(index);
            if hint.color != own.color || (hint.text_opacity - own.text_opacity / 2.0).abs() > 0.1 {
                self.note(index, "its placeholder is drawn in its text's colour, at half strength");
            }
        }
        let mut field = UITextField::default()
            .value(fields["m_Text"].text())
            .placeholder(placeholder.map(|hint| hint.text).unwrap_or_default())
            .password(fields["m_InputType"].integer() == 2)
            .read_only(fields["m_ReadOnly"].flag())
            .lines(if fields["m_LineType"].flag() { 2 } else { 1 });
        field.max_length =
            Some(fields["m_CharacterLimit"].number() as u32).filter(|limit| *limit > 0).unwrap_or(field.max_length);
        self.elements[index].components.insert(field);
        if fields["m_CharacterValidation"].flag() {
            self.note(index, "it takes any text, since its content type is not converted");
        }
    }

    fn add_dropdown(&mut self, index: usize, fields: &Value, layout: &Layout) {
        self.take_over_label(index, &fields["m_CaptionText"], layout);
        self.add_blank_part(index, PartRole::Track);
        let options = fields["m_Options"]["m_Options"].items();
        if options.iter().any(|option| option["m_Image"].id().is_some()) {
            self.note(index, "its options' images are left out");
        }
        let mut dropdown = UIDropdown::default().selected(fields["m_Value"].number() as u32);
        dropdown.options = options.iter().map(|option| option["m_Text"].text().into()).collect::<Arc<[_]>>();

        let (nodes, name) = (&self.hierarchy.nodes, self.hierarchy.nodes[index].name);
        let list = self.hierarchy.target_under(index, &fields["m_Template"]);
        let label = list.and_then(|list| self.hierarchy.target_under(list, &fields["m_ItemText"]));
        let item = label.and_then(|label| {
            self.hierarchy.ancestors(label).find(|above| nodes[*above].any_of(&[Kind::Toggle]).is_some())
        });
        if let (Some(list), Some(item)) = (list, item) {
            let mut skin = Element { components: self.elements[list].components.clone(), ..Element::default() };
            skin.components.remove::<UIScroll>();
            dropdown.list_template = self.add_template(&format!("{name} list"), skin.with(UIList::default()), 0.0);
            let mut option = self.copy_of(item, label);
            option.components.remove::<UICheckbox>();
            if let Some(node) = option.components.node.as_mut().filter(|node| node.kind == engine::Kind::Text) {
                node.opacity = 0.0;
            }
            dropdown.option_template = self.add_template(&format!("{name} option"), option, layout.boxes[item].size.y);
        }
        self.elements[index].components.insert(dropdown);
        let node = self.node(index);
        node.text_v_align = if node.text_v_align == TextVAlign::Auto { TextVAlign::Middle } else { node.text_v_align };
    }

    /// Copies a dropdown's option. The first text node of a copy gets the option's text, so those before `label` are
    /// made panels.
    fn copy_of(&self, index: usize, label: Option<usize>) -> Element {
        let mut copy = self.elements[index].clone();
        if let Some(node) =
            copy.components.node.as_mut().filter(|node| node.kind == engine::Kind::Text && Some(index) < label)
        {
            node.kind = engine::Kind::Panel;
            node.opacity = 0.0;
        }
        copy.children(self.hierarchy.nodes[index].children.iter().map(|child| self.copy_of(*child, label)))
    }

    /// Adds a template to the scene, and returns its unique name.
    fn add_template(&mut self, name: &str, mut element: Element, height: f32) -> engine::SmolStr {
        element.name = unique_name(name, |name| self.scene.templates.iter().any(|other| other.name == name));
        element.components.remove::<RectTransform>();
        element.components.node.iter_mut().for_each(|node| (node.h, node.visible) = (round_length(height), true));
        self.scene.templates.push(element.clone());
        element.name
    }

    /// Converts a `ScrollRect`. The content's parent becomes the scroll view, and the scrollbars beside it find it by
    /// name.
    fn add_scroll(&mut self, index: usize, fields: &Value, layout: &Layout) {
        let nodes = &self.hierarchy.nodes;
        let Some(content) = self.hierarchy.target_under(index, &fields["m_Content"]) else {
            return self.note(index, "its ScrollRect has no content under it, so nothing scrolls");
        };
        let (viewport, Vec2 { x, y }) = (nodes[content].parent.unwrap_or(index), layout.boxes[content].scroll);
        let scroll = UIScroll::default()
            .horizontal(fields["m_Horizontal"].flag())
            .vertical(fields["m_Vertical"].flag())
            .scrollbar(false);
        let scroll = scroll.inertia(fields["m_Inertia"].flag_or(true)).x(x.round().into()).y(y.round().into());
        self.elements[viewport].components.insert(scroll);
        for other in nodes[viewport].children.iter().filter(|child| **child != content) {
            self.elements[*other].components.insert(UILayoutItem::default().ignore(true));
        }
        for (key, role) in
            [("m_HorizontalScrollbar", PartRole::HorizontalScrollbar), ("m_VerticalScrollbar", PartRole::Scrollbar)]
        {
            let Some(bar) = self.hierarchy.target(&fields[key]) else { continue };
            let handle =
                nodes[bar].all(Kind::Scrollbar).find_map(|it| self.hierarchy.target_under(bar, &it["m_HandleRect"]));
            let hides = fields[&format!("{key}Visibility")].flag();
            for (part, role) in handle.map(|it| (it, role)).into_iter().chain(hides.then_some((bar, PartRole::Track))) {
                self.elements[part].components.insert(UIPart::default().role(role).of(nodes[viewport].name));
            }
            self.node(bar).visible |= hides;
            if fields[&format!("{key}Visibility")].integer() == HIDES_AND_EXPANDS {
                self.note(index, "its viewport keeps the size that it has at first, as scrollbars come and go");
            }
        }
    }
}
