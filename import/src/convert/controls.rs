//! uGUI's controls become our widgets, skinned with their own parts.

use std::sync::Arc;

use glam::Vec2;
use hudlight_engine::{
    self as engine, CheckLook, Color, Element, Insets, Overflow, PartRole, Rgba, StateLook, TextVAlign, UICheckbox,
    UIDropdown, UILayoutItem, UIList, UINavigation, UINode, UIPart, UIScroll, UISlider, UIStates, UITextField,
};

use super::graphic::{is_label, paint_of};
use super::{Draft, blank, tidy, tidy_length};
use crate::assets::free_name;
use crate::layout::{Layout, SCROLLBARS, slider_share};
use crate::unity::{Kind, Value};

pub const SELECTABLES: &[Kind] =
    &[Kind::Button, Kind::Toggle, Kind::Slider, Kind::InputField, Kind::Dropdown, Kind::Scrollbar, Kind::Selectable];

impl Draft<'_, '_> {
    /// With `is_flat` there is no hierarchy for parts to work through, so only their looks are kept.
    pub(super) fn add_controls(&mut self, index: usize, layout: &Layout, is_flat: bool) {
        let node = &self.hierarchy.nodes[index];
        if let Some(view) = node.get(Kind::ScrollRect).filter(|_| !is_flat) {
            self.add_scroll(index, view, layout);
        }
        let Some((kind, fields)) = SELECTABLES.iter().find_map(|kind| Some((*kind, node.get(*kind)?))) else { return };
        self.add_states(index, fields);
        match kind {
            Kind::Button => self.make_box(index, engine::Kind::Button),
            Kind::Toggle if is_flat => {
                let mark = self.hierarchy.target(&fields["graphic"]).filter(|_| !fields["m_IsOn"].flag());
                mark.into_iter().for_each(|mark| *paint_of(self.node(mark)).1 = 0.0);
            }
            Kind::Toggle => self.add_toggle(index, fields),
            Kind::Slider if is_flat => {
                let fill = self
                    .hierarchy
                    .target(&fields["m_FillRect"])
                    .and_then(|it| self.elements[it].components.progress.as_mut());
                fill.into_iter().for_each(|fill| fill.value = slider_share(fields));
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

    fn is_scrollbar_in_use(&self, index: usize) -> bool {
        let mut views = self.hierarchy.nodes.iter().flat_map(|node| node.all(Kind::ScrollRect));
        views.any(|view| SCROLLBARS.iter().any(|key| self.hierarchy.target(&view[key]) == Some(index)))
    }

    /// Keeps what it draws.
    fn make_box(&mut self, index: usize, kind: engine::Kind) {
        let node = self.node(index);
        if is_label(node) || (node.kind == engine::Kind::Image && node.image.is_empty()) {
            (node.opacity, node.corner_radius) = (0.0, 0.0);
        }
        (node.kind, node.text_shadow) = (kind, false);
        if let Some(style) = &mut self.elements[index].components.text_style {
            style.padding.get_or_insert_default();
        }
    }

    fn is_interactable(&self, index: usize, fields: &Value) -> bool {
        let groups =
            self.hierarchy.ancestry(index).filter_map(|above| self.hierarchy.nodes[above].get(Kind::CanvasGroup));
        let mut counts = true;
        let mut counted =
            groups.take_while(|group| std::mem::replace(&mut counts, !group["m_IgnoreParentGroups"].flag()));
        fields["m_Interactable"].flag_or(true) && counted.all(|group| group["m_Interactable"].flag_or(true))
    }

    fn add_states(&mut self, index: usize, fields: &Value) {
        const STATES: [&str; 4] = ["Highlighted", "Pressed", "Selected", "Disabled"];
        let (target, transition) =
            (self.hierarchy.target(&fields["m_TargetGraphic"]), fields["m_Transition"].integer());
        let target = target.filter(|target| self.hierarchy.subtree(index).contains(target));
        let looks = match (transition, target) {
            (1, Some(target)) => {
                let (colors, mut base) = (&fields["m_Colors"], self.node(target).clone());
                let is_text = is_label(&base);
                let (&mut color, &mut alpha) = paint_of(&mut base);
                let tinted = |state: &str| {
                    let Rgba { color: by, alpha: fade } =
                        colors[&format!("m_{state}Color")].or(&colors["m_HighlightedColor"]).color();
                    let times =
                        |a: f32, b: f32| tidy((a * b * colors["m_ColorMultiplier"].number_or(1.0)).clamp(0.0, 1.0));
                    (Color::new(times(color.r, by.r), times(color.g, by.g), times(color.b, by.b)), times(alpha, fade))
                };
                let normal = tinted("Normal");
                let paint = paint_of(self.node(target));
                (*paint.0, *paint.1) = normal;
                STATES.map(tinted).map(|(color, alpha)| {
                    let (look, color) = (StateLook::default(), Some(color).filter(|color| *color != normal.0));
                    let opacity = Some(alpha).filter(|alpha| *alpha != normal.1);
                    match (is_text, base.image.is_empty()) {
                        (true, _) => StateLook { color, ..look },
                        (false, true) => StateLook { bg: color, opacity, ..look },
                        (false, false) => StateLook { tint: color, opacity, ..look },
                    }
                })
            }
            (2, Some(target)) => STATES.map(|state| {
                let image = self.hierarchy.nodes[target].all(Kind::Image).next().cloned().unwrap_or_default();
                let sprite = fields["m_SpriteState"][&format!("m_{state}Sprite")]
                    .reference()
                    .and_then(|it| self.sprite_of(index, it, &image));
                StateLook { image: sprite.map(|sprite| self.used.image(&sprite)), ..StateLook::default() }
            }),
            _ => Default::default(),
        };
        if transition == 3 {
            self.note(index, "its animated transitions are imported as clips, which nothing plays");
        }
        let [hovered, held, focused, disabled] = looks;
        let states = UIStates { hovered, held, focused, disabled, ..UIStates::default() };
        if let Some(target) = target.filter(|_| states != UIStates::default()) {
            let duration = fields["m_Colors"]["m_FadeDuration"].number_or(0.1).max(0.0);
            self.elements[target].components.states = Some(states.duration(duration).into());
        }
        if !self.is_interactable(index, fields) {
            self.node(index).disabled = true;
            // Without a look of its own, all of it would be darkened.
            self.elements[index].components.states.get_or_insert_default().disabled.scale = Some(1.0);
        }
        if fields["m_Navigation"]["m_Mode"].integer() == 4 {
            let name = |key: &str| {
                self.hierarchy.target(&fields["m_Navigation"][key]).map_or("", |it| self.hierarchy.nodes[it].name)
            };
            let navigation = UINavigation::default().up(name("m_SelectOnUp")).down(name("m_SelectOnDown"));
            self.elements[index].components.navigation =
                Some(navigation.left(name("m_SelectOnLeft")).right(name("m_SelectOnRight")).into());
        }
    }

    /// Makes what `field` refers to a part of `widget`.
    fn add_part(&mut self, widget: usize, field: &Value, role: PartRole) -> Option<usize> {
        let part = self.hierarchy.target_under(widget, field)?;
        self.elements[part].components.part = Some(UIPart::default().role(role).into());
        Some(part)
    }

    /// Keeps the default part with that role away.
    fn add_blank_part(&mut self, widget: usize, role: PartRole) {
        self.elements[widget]
            .children
            .push(Element::new("", blank().visible(false)).with(UIPart::default().role(role)));
    }

    fn add_toggle(&mut self, index: usize, fields: &Value) {
        // Two groups may have one name.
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
        self.elements[index].components.checkbox = Some(checkbox.into());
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
        self.elements[index].components.slider = Some(slider.step(fields["m_WholeNumbers"].flag().into()).into());
        self.add_blank_part(index, PartRole::Track);
        let parts = [("m_FillRect", PartRole::Fill), ("m_HandleRect", PartRole::Thumb)]
            .map(|(key, role)| self.add_part(index, &fields[key], role));
        if parts[0].is_none() {
            self.add_blank_part(index, PartRole::Fill);
        }
        // Ours run one way only, so the boxes that the parts move in are mirrored, and the parts mirrored back.
        if direction % 2 == 1 {
            let mut mirrored: Vec<_> = parts
                .into_iter()
                .flatten()
                .filter(|part| self.elements[*part].components.progress.is_none())
                .flat_map(|part| self.hierarchy.ancestry(part).take(2))
                .collect();
            mirrored.sort_unstable();
            mirrored.dedup();
            for index in mirrored {
                self.elements[index].components.rect_transform.get_or_insert_default().pivot
                    [usize::from(direction >= 2)] = 0.5;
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
        let far = layout.places[index].size - near - layout.places[label].size;
        let mut style = self.elements[label].components.text_style.clone().unwrap_or_default();
        let own = style.padding.unwrap_or_default();
        let sides = [near.y + own.top, far.x + own.right, far.y + own.bottom, near.x + own.left];
        (style.padding, style.overflow) = (Some(Insets::from(sides.map(tidy_length))), Overflow::Visible);
        let UINode { font, font_size, font_weight, color, text_opacity, text_align, text_v_align, .. } =
            self.empty_label(label);
        let node = self.node(index);
        *node = UINode { font, font_size, font_weight, color, text_opacity, text_align, text_v_align, ..node.clone() };
        self.elements[index].components.text_style = Some(style);
    }

    /// Gives the node as it was.
    fn empty_label(&mut self, index: usize) -> UINode {
        let old = self.node(index).clone();
        (self.node(index).text, self.elements[index].components.rich_text) = ("".into(), None);
        old
    }

    fn add_text_field(&mut self, index: usize, fields: &Value, layout: &Layout) {
        self.take_over_label(index, &fields["m_TextComponent"], layout);
        let placeholder =
            self.hierarchy.target_under(index, &fields["m_Placeholder"]).map(|it| self.empty_label(it).text);
        let mut field = UITextField::default()
            .value(fields["m_Text"].text())
            .placeholder(placeholder.unwrap_or_default())
            .password(fields["m_InputType"].integer() == 2)
            .read_only(fields["m_ReadOnly"].flag())
            .lines(if fields["m_LineType"].flag() { 2 } else { 1 });
        field.max_length =
            Some(fields["m_CharacterLimit"].number() as u32).filter(|limit| *limit > 0).unwrap_or(field.max_length);
        self.elements[index].components.text_field = Some(field.into());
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
            self.hierarchy.ancestry(label).find(|above| nodes[*above].any_of(&[Kind::Toggle]).is_some())
        });
        if let (Some(list), Some(item)) = (list, item) {
            let mut skin = Element { components: self.elements[list].components.clone(), ..Element::default() };
            skin.components.scroll = None;
            dropdown.list_template = self.add_template(&format!("{name} list"), skin.with(UIList::default()), 0.0);
            let mut option = self.copy_of(item, label);
            option.components.checkbox = None;
            if let Some(node) = option.components.node.as_mut().filter(|node| node.kind == engine::Kind::Text) {
                node.opacity = 0.0;
            }
            dropdown.option_template = self.add_template(&format!("{name} option"), option, layout.places[item].size.y);
        }
        self.elements[index].components.dropdown = Some(dropdown.into());
        let node = self.node(index);
        node.text_v_align = if node.text_v_align == TextVAlign::Auto { TextVAlign::Middle } else { node.text_v_align };
    }

    /// The first text node of a copy gets an option's text, so all before `label` are made panels.
    fn copy_of(&self, index: usize, label: Option<usize>) -> Element {
        let mut copy = self.elements[index].clone();
        if let Some(node) =
            copy.components.node.as_mut().filter(|node| node.kind == engine::Kind::Text && Some(index) < label)
        {
            (node.kind, node.opacity) = (engine::Kind::Panel, 0.0);
        }
        copy.children(self.hierarchy.nodes[index].children.iter().map(|child| self.copy_of(*child, label)))
    }

    /// Gives its name.
    fn add_template(&mut self, name: &str, mut element: Element, height: f32) -> engine::SmolStr {
        element.name = free_name(name, |name| self.scene.templates.iter().any(|other| other.name == name));
        element.components.rect_transform = None;
        element.components.node.iter_mut().for_each(|node| (node.h, node.visible) = (tidy_length(height), true));
        self.scene.templates.push(element.clone());
        element.name
    }

    /// What scrolls is the content's parent. The scrollbars are beside that, and find it by its name.
    fn add_scroll(&mut self, index: usize, fields: &Value, layout: &Layout) {
        let nodes = &self.hierarchy.nodes;
        let Some(content) = self.hierarchy.target_under(index, &fields["m_Content"]) else {
            return self.note(index, "its ScrollRect has no content under it, so nothing scrolls");
        };
        let (viewport, Vec2 { x, y }) = (nodes[content].parent.unwrap_or(index), layout.places[content].scroll);
        let scroll = UIScroll::default()
            .horizontal(fields["m_Horizontal"].flag())
            .vertical(fields["m_Vertical"].flag())
            .scrollbar(false);
        let scroll = scroll.inertia(fields["m_Inertia"].flag_or(true)).x(x.round().into()).y(y.round().into());
        self.elements[viewport].components.scroll = Some(scroll.into());
        for other in nodes[viewport].children.iter().filter(|child| **child != content) {
            self.elements[*other].components.layout_item = Some(UILayoutItem::default().ignore(true).into());
        }
        for (key, role) in
            [("m_HorizontalScrollbar", PartRole::HorizontalScrollbar), ("m_VerticalScrollbar", PartRole::Scrollbar)]
        {
            let Some(bar) = self.hierarchy.target(&fields[key]) else { continue };
            let handle =
                nodes[bar].all(Kind::Scrollbar).find_map(|it| self.hierarchy.target_under(bar, &it["m_HandleRect"]));
            let hides = fields[&format!("{key}Visibility")].flag();
            for (part, role) in handle.map(|it| (it, role)).into_iter().chain(hides.then_some((bar, PartRole::Track))) {
                self.elements[part].components.part =
                    Some(UIPart::default().role(role).of(nodes[viewport].name).into());
            }
            self.node(bar).visible |= hides;
        }
    }
}
