//! Checkboxes, switches and radio buttons.

use hudlight_core::accesskit::{Node, Role};
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::model::{
    Anchor, Color, Kind, PartRole, StateLook, TextAlign, TextVAlign, UIBoxStyle, UINode, UIStates,
};
use hudlight_core::widget::{
    EventCx, Icon, NaturalSize, PartPlacement, Size, States, SyncCx, Widget, WidgetCx, WidgetStyle, WidgetValue,
};
use hudlight_core::{Element, Entity, SmolStr, component, keyword};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::theme::{self, ACCENT, TICK, part, shape};

keyword! {
    /// What a [`UICheckbox`] draws beside its label.
    CheckLook {
        /// A box with a tick, or in a group, a circle with a dot.
        Auto = "auto",
        /// A knob that slides.
        Switch = "switch",
        /// Nothing, as for a tab that its [`UIStates`] colour.
        None = "none",
    }
}

component! {
    /// A checkbox, a switch or a radio button. The element's text is its label.
    UICheckbox: Widget {
        /// Its value.
        checked: bool = false => WIDGET;
        /// Makes it a radio button: checking it clears the others with this group.
        group: SmolStr = SmolStr::new_inline(""), from impl Into<SmolStr>;
        /// What it draws beside its label, where it has no such parts of its own.
        look: CheckLook = CheckLook::Auto;
        /// The colour of that while it is checked.
        accent: Color = ACCENT, from impl Into<Color>;
    }
}

impl CheckLook {
    /// The width of what it draws, in multiples of the font size.
    fn width(self) -> Option<f32> {
        match self {
            Self::Auto => Some(1.0),
            Self::Switch => Some(2.0),
            Self::None => None,
        }
    }
}

/// The checked radio buttons of each group, the latest last. There is one, and one more for each other layout variant.
#[derive(Default)]
struct CheckedRadios(FxHashMap<SmolStr, Vec<Entity>>);

/// The group in which a radio button is filed as checked.
#[derive(Default)]
pub struct CheckedIn(SmolStr);

impl CheckedIn {
    fn clear(&mut self, cx: &mut dyn SyncCx) {
        let (group, entity) = (std::mem::take(&mut self.0), cx.entity());
        if group.is_empty() {
            return;
        }
        let CheckedRadios(groups) = cx.shared_mut();
        let Some(radios) = groups.get_mut(&group) else { return };
        radios.retain(|radio| *radio != entity);
        if radios.is_empty() {
            groups.remove(&group);
        }
    }

    /// Unchecks the group's other buttons, but for one on each other layout variant of this one's screen.
    fn check(&mut self, group: &SmolStr, cx: &mut dyn SyncCx) {
        let (entity, mut variants) = (cx.entity(), FxHashSet::default());
        let mut kept = Vec::new();
        for radio in cx.shared_mut::<CheckedRadios>().0.remove(group).into_iter().flatten().rev() {
            if !cx.get(radio).is_some_and(|other: &UICheckbox| other.checked && other.group == *group) {
                continue;
            }
            if cx.are_on_variants(entity, radio) && variants.insert(cx.screen(radio)) {
                kept.insert(0, radio);
            } else {
                cx.modify(radio, |other: &mut UICheckbox| other.checked = false);
            }
        }
        kept.push(entity);
        cx.shared_mut::<CheckedRadios>().0.insert(group.clone(), kept);
        self.0 = group.clone();
    }

    fn is_filed(&self, group: &SmolStr, cx: &dyn SyncCx) -> bool {
        let radios = cx.shared::<CheckedRadios>().and_then(|checked| checked.0.get(group));
        self.0 == *group && radios.is_some_and(|radios| radios.contains(&cx.entity()))
    }
}

impl Widget for UICheckbox {
    type State = CheckedIn;

    const ICONS: &[Icon] = &[TICK];

    /// Its node's text is its label, as on any element.
    fn node_defaults(&self, _: &UINode, defaults: UINode) -> UINode {
        defaults
    }

    fn default_class(&self, _: &UINode) -> &'static str {
        "widget-checkbox"
    }

    fn default_parts(&self, _: &CheckedIn, cx: &dyn WidgetCx) -> Vec<Element> {
        let (em, left) = (theme::em(cx.node()), if cx.node().is_boxed() { 16.0 } else { 0.0 });
        let checked = StateLook::default().bg(self.accent).border_color(self.accent);
        let states = UIStates::default().checked(checked);
        let border = UIBoxStyle::default().border_width(em / 12.0);
        let circle = shape("widget-check-box", Anchor::Left, left, [em; 2]);
        let (frame, mark) = match self.look {
            CheckLook::None => return Vec::new(),
            CheckLook::Switch => {
                let track = part(PartRole::Track, shape("widget-track", Anchor::Left, left, [em * 2.0, em * 1.1]));
                return vec![track.with(states).child(theme::thumb(Anchor::Left, em * 0.125, em * 0.85))];
            }
            CheckLook::Auto if self.group.is_empty() => (
                circle.corner_radius(em / 4.0),
                shape("widget-check-mark", Anchor::Left, left, [em; 2]).kind(Kind::Image).image(TICK.id),
            ),
            CheckLook::Auto => (circle, shape("widget-check-mark", Anchor::Left, left + em * 0.25, [em * 0.5; 2])),
        };
        vec![part(PartRole::Track, frame).with(border).with(states), part(PartRole::Mark, mark.z(1.0))]
    }

    fn sync(&mut self, checked_in: &mut CheckedIn, cx: &mut dyn SyncCx) {
        cx.style_parts(PartRole::Thumb, PartPlacement::SlideWith(States::CHECKED));
        if !self.checked || self.group.is_empty() {
            checked_in.clear(cx);
        } else if !checked_in.is_filed(&self.group, cx) {
            checked_in.clear(cx);
            checked_in.check(&self.group, cx);
        }
    }

    fn style(&self, _: &CheckedIn, _: &dyn WidgetCx, style: &mut WidgetStyle) {
        const GAP: f32 = 0.45;
        style.states_on.set(States::CHECKED, self.checked);
        style.text_v_align = Some(TextVAlign::Middle);
        if let Some(width) = self.look.width() {
            style.text_align = Some(TextAlign::Left);
            style.padding_ems.left = width + GAP;
        }
    }

    fn measure(&self) -> NaturalSize {
        let size = |width| NaturalSize { width: Size::ContentOrEm(width), height: Size::ContentOrEm(1.2) };
        self.look.width().map(size).unwrap_or_default()
    }

    fn event(&mut self, _: &mut CheckedIn, _: &mut dyn EventCx, event: &mut UiEvent) {
        if event.kind == UiEventKind::Clicked && event.is_at_target() {
            self.checked = !self.checked || !self.group.is_empty();
        }
    }

    fn value(&self) -> Option<WidgetValue> {
        Some(self.checked.into())
    }

    fn set_value(&mut self, value: &WidgetValue) -> bool {
        let Some(checked) = value.as_bool() else { return false };
        self.checked = checked;
        true
    }

    fn accessibility(&self, _: &CheckedIn, _: &dyn WidgetCx, node: &mut Node) {
        node.set_toggled(self.checked.into());
        node.set_role(match self.look {
            _ if !self.group.is_empty() => Role::RadioButton,
            CheckLook::Switch => Role::Switch,
            _ => Role::CheckBox,
        });
    }

    fn unmount(&self, checked_in: &mut CheckedIn, cx: &mut dyn SyncCx) {
        checked_in.clear(cx);
    }
}
