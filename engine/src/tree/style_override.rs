//! From a node as it was written to the node that is drawn: with a widget's style, a message's text, and its state.

use std::sync::Arc;

use hudlight_core::component::{Change, ComponentMask};
use hudlight_core::model::{
    Color, Ease, Kind, PartRole, StateLook, TextAlign, TextVAlign, UIBoxStyle, UINode, UIPart, UIStates,
};
use hudlight_core::widget::{HitShape, NaturalSize, PartPlacement, States, WidgetStyle, node_defaults};
use smol_str::SmolStr;

use super::{NodeFlags, PlacementOverride, Slot, Tree};
use crate::problem::Problems;

/// How many bytes of each text do not count toward the limit on all texts together, so that no number of ordinary labels reaches it.
pub(crate) const UNCOUNTED_TEXT: usize = 256;

/// A stretch of text, and how it differs from its element's.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Span {
    /// Where the span ends, in bytes. It starts where the span before it ends.
    pub end: u32,
    pub color: Option<Color>,
    pub weight: Option<u16>,
    /// The font size, in the units of `fontSize`.
    pub size: Option<f32>,
    pub is_italic: bool,
    /// The id of the image that its one character stands for.
    pub icon: Option<SmolStr>,
    /// That image's width over its height, once it is known.
    pub icon_aspect: Option<f32>,
    pub family: Option<SmolStr>,
    pub is_underlined: bool,
    pub is_struck: bool,
    /// The id of the link that it is in.
    pub link: Option<SmolStr>,
    /// How far its letters bob up and down, and how far they jitter, in ems.
    pub wave: f32,
    pub shake: f32,
    /// The annotation over the text that it is part of, and the byte at which that text starts.
    pub ruby: Option<(u32, SmolStr)>,
}

/// What messages, states and the widget that it is a part of have put on an element. None of it is saved.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct StyleOverride {
    pub text: Option<SmolStr>,
    /// Of `text`, if it came from markup.
    pub spans: Option<Arc<[Span]>>,
    pub is_hidden: bool,
    /// Added to the node's, in degrees.
    pub rotation: f32,
    /// Multiplies the node's scales.
    pub scale: Option<f32>,
    /// `None` until they are first known, when they are taken on at once.
    pub states: Option<States>,
    /// How far it has gone into each state, from 0 to 1.
    pub progress: [f32; 6],
}

/// What an entity's own widgets have said of its element.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct WidgetLook {
    pub style: WidgetStyle,
    pub natural_size: NaturalSize,
    pub hit_shape: HitShape,
}

impl StyleOverride {
    /// How far it has gone into `state`, eased.
    pub fn share_in(&self, state: States) -> f32 {
        self.progress.get(state.bits().trailing_zeros() as usize).map_or(0.0, |progress| Ease::OUT.at(*progress))
    }

    /// How many bytes of its text count toward the limit on all texts.
    pub fn counted_len(&self) -> usize {
        self.text.as_ref().map_or(0, |text| text.len().saturating_sub(UNCOUNTED_TEXT))
    }

    /// Each state that it is at all in: its look, how far, and whether it is going in.
    fn layers<'a>(&self, states: &'a UIStates) -> impl Iterator<Item = (&'a StateLook, f32, bool)> {
        let UIStates { checked, focused, accepting, hovered, held, disabled, .. } = states;
        let looks =
            [checked, focused, accepting, hovered, held, disabled].into_iter().zip(self.progress).zip(States::all());
        looks.filter(|((_, progress), _)| *progress > 0.0).map(|((look, progress), state)| {
            (look, Ease::OUT.at(progress), self.states.unwrap_or_default().contains(state))
        })
    }
}

impl Tree {
    #[inline]
    pub fn style_override(&self, slot: Slot) -> Option<&StyleOverride> {
        self.links[slot].is(NodeFlags::HAS_STYLE_OVERRIDE).then(|| &self.style_overrides[&slot])
    }

    pub fn edit_style_override(&mut self, slot: Slot, edit: impl FnOnce(&mut StyleOverride)) {
        let old = self.style_override(slot);
        let mut new = old.cloned().unwrap_or_default();
        edit(&mut new);
        let has_other_spans = new.spans.as_ref() != old.and_then(|old| old.spans.as_ref());
        self.override_text_len = self.override_text_len - old.map_or(0, StyleOverride::counted_len) + new.counted_len();
        let new = Some(new).filter(|new| *new != StyleOverride::default());
        self.links[slot].flags.set(NodeFlags::HAS_STYLE_OVERRIDE, new.is_some());
        if super::replace(&mut self.style_overrides, slot, new) {
            self.layout_dirty.mark(slot, if has_other_spans { Change::TEXT } else { Change::PAINT });
            if matches!(self.stored_placement(slot), Some(PlacementOverride::Part(PartPlacement::SlideWith(_)))) {
                self.layout_dirty.mark(slot, Change::POSITION);
            }
            self.reapply_overrides(slot);
        }
    }

    /// The bytes of text that all the other elements show in place of their own.
    pub fn override_text_len_besides(&self, slot: Slot) -> usize {
        self.override_text_len - self.style_override(slot).map_or(0, StyleOverride::counted_len)
    }

    #[inline]
    pub fn widget_look(&self, slot: Slot) -> Option<&WidgetLook> {
        self.has(slot, ComponentMask::WIDGET).then(|| self.widget_looks.get(slot)).flatten()
    }

    #[inline]
    pub fn widget_style(&self, slot: Slot) -> Option<&WidgetStyle> {
        self.widget_look(slot).map(|look| &look.style)
    }

    pub fn set_widget_look(&mut self, slot: Slot, new: WidgetLook) {
        let old = self.widget_looks.get_or_default(slot);
        if *old == new {
            return;
        }
        let (before, after) = (&old.style, &new.style);
        let metrics = |style: &WidgetStyle| (style.padding, style.padding_ems, style.has_ellipsis, style.scrolls_text);
        let of_node = |style: &WidgetStyle| {
            (style.is_placeholder, style.hides_text, style.is_boxed, style.wrap, style.text_align, style.text_v_align)
        };
        let changes_size = metrics(before) != metrics(after) || old.natural_size != new.natural_size;
        let changes_node = of_node(before) != of_node(after) || before.states != after.states;
        let changes_states = (before.states_on, before.states_off) != (after.states_on, after.states_off);
        self.input_scope_revision += u64::from(old.hit_shape != new.hit_shape || changes_states);
        *old = new;
        self.layout_dirty.mark(slot, if changes_size { Change::TEXT | Change::LAYOUT } else { Change::PAINT });
        if changes_node {
            self.reapply_overrides(slot);
        }
        if changes_node || changes_states {
            self.invalidate_states(slot);
        }
    }

    pub(super) fn forget_overrides(&mut self, slot: Slot) {
        if self.links[slot].is(NodeFlags::HAS_STYLE_OVERRIDE) {
            self.override_text_len -= self.style_overrides.remove(&slot).map_or(0, |style| style.counted_len());
        }
        self.widget_looks.remove(slot);
    }

    /// Whether its look may depend on a control's state.
    #[inline]
    pub fn is_stateful(&self, slot: Slot) -> bool {
        self.has(slot, ComponentMask::STATEFUL) || self.widget_style(slot).is_some_and(|style| style.states.is_some())
    }

    /// For a control whose state may have changed: marks the elements that show it.
    pub fn invalidate_states(&mut self, control: impl Into<Option<Slot>>) {
        let Some(control) = control.into().filter(|_| self.has_had(ComponentMask::STATEFUL | ComponentMask::WIDGET))
        else {
            return;
        };
        let (mut next, is_control) = (Some(control), self.has_own_state(control));
        while let Some(slot) = next {
            if self.is_stateful(slot) {
                self.states_dirty.mark(slot, Change::WIDGET);
            }
            next = self.links.successor(slot, control, is_control && (slot == control || !self.has_own_state(slot)));
        }
    }

    pub(super) fn reapply_overrides(&mut self, slot: Slot) {
        if let Some(node) = self.base_node(slot).cloned() {
            // Its faults were reported when it was written.
            self.replace_node(slot, node, &mut Problems::default());
        }
    }

    pub fn states(&self, slot: Slot) -> Option<&UIStates> {
        self.get(slot).or_else(|| self.widget_style(slot)?.states.as_deref())
    }

    /// With its border in the colour of its state.
    pub fn box_style(&self, slot: Slot) -> Option<UIBoxStyle> {
        let mut style = self.get(slot).or_else(|| self.widget_style(slot)?.box_style.as_deref())?.clone();
        if let Some((overrides, states)) = self.style_override(slot).zip(self.states(slot)) {
            for (look, share, _) in overrides.layers(states) {
                style.border_color =
                    look.border_color.map_or(style.border_color, |to| style.border_color.mix(to, share));
            }
        }
        Some(style)
    }

    /// The values that the entity's widgets put in place of the defaults of `node`.
    pub fn node_defaults(&self, slot: Slot, node: &UINode) -> UINode {
        node_defaults(node, self.links[slot].mask, self.widgets(slot))
    }

    pub(super) fn apply_overrides(&self, slot: Slot, node: &mut UINode) {
        if self.has(slot, ComponentMask::TRANSITION) {
            self.apply_transitions(slot, node);
            node.visible |= self.is_hiding(slot);
        }
        if self.has(slot, ComponentMask::OWN_DEFAULTS) {
            *node = node.over(self.node_defaults(slot, node));
        }
        if self.has(slot, ComponentMask::CONTAINER | ComponentMask::SCROLLS) {
            node.text = SmolStr::default();
        }
        if let Some(style) = self.widget_style(slot) {
            apply_widget_style(style, node);
        }
        let Some(overrides) = self.style_override(slot) else { return };
        if let Some(text) = &overrides.text {
            node.text = text.clone();
        }
        node.visible &= !overrides.is_hidden;
        node.rotation += overrides.rotation;
        node.scale_x *= overrides.scale.unwrap_or(1.0);
        node.scale_y *= overrides.scale.unwrap_or(1.0);
        for (look, share, is_on) in self.states(slot).into_iter().flat_map(|states| overrides.layers(states)) {
            apply_state(look, share, is_on, node);
        }
        if self.get::<UIPart>(slot).is_some_and(|part| part.role == PartRole::Mark) {
            let share = overrides.share_in(States::CHECKED);
            node.visible &= share > 0.0;
            node.opacity *= share;
            node.text_opacity *= share;
        }
    }
}

fn apply_widget_style(style: &WidgetStyle, node: &mut UINode) {
    if style.hides_text {
        node.text = SmolStr::default();
    }
    if style.is_placeholder {
        node.text_opacity *= 0.5;
    }
    if style.is_boxed && node.kind == Kind::Text {
        node.kind = Kind::Panel;
    }
    node.wrap = style.wrap.unwrap_or(node.wrap);
    if node.text_align == TextAlign::Auto {
        node.text_align = style.text_align.unwrap_or(TextAlign::Auto);
    }
    if node.text_v_align == TextVAlign::Auto {
        node.text_v_align = style.text_v_align.unwrap_or(TextVAlign::Auto);
    }
}

/// Takes `node` a `share` of the way to a state's look. Its image changes as soon as the state `is_on`.
fn apply_state(look: &StateLook, share: f32, is_on: bool, node: &mut UINode) {
    for (color, to) in [(&mut node.bg, look.bg), (&mut node.color, look.color), (&mut node.tint, look.tint)] {
        *color = to.map_or(*color, |to| color.mix(to, share));
    }
    node.opacity += look.opacity.map_or(0.0, |to| (to - node.opacity) * share);
    let scale = look.scale.map_or(1.0, |to| 1.0 + (to - 1.0) * share);
    node.scale_x *= scale;
    node.scale_y *= scale;
    if let Some(image) = look.image.as_ref().filter(|_| is_on) {
        node.image = image.clone();
    }
}
