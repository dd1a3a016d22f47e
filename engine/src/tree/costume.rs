//! From a node as it was written to the node that is drawn: with a widget's text, its default look, and its state.

use std::sync::{Arc, LazyLock};

use smol_str::SmolStr;

use super::{Slot, Traits, Tree};
use crate::model::{ACCENT, FIELD_EDGE, Has};
use crate::problem::Problems;
use crate::text::Span;
use crate::{
    Color, Ease, Kind, PartRole, StateLook, TextAlign, TextVAlign, UIBoxStyle, UINode, UIPart, UIStates, UITextField,
};

bitflags::bitflags! {
    /// In the order of [`UIStates`]'s fields.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct States: u8 {
        const CHECKED = 1;
        const FOCUSED = 1 << 1;
        const ACCEPTING = 1 << 2;
        const HOVERED = 1 << 3;
        const HELD = 1 << 4;
        const DISABLED = 1 << 5;
    }
}

/// What widgets have put on an element. None of it is saved.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Costume {
    pub text: Option<SmolStr>,
    /// Of `text`, if it came from markup.
    pub spans: Option<Arc<[Span]>>,
    pub is_placeholder: bool,
    pub is_hidden: bool,
    /// `None` until they are first known, when they are taken on at once.
    pub states: Option<States>,
    /// How far it has gone into each state, from 0 to 1.
    pub progress: [f32; 6],
}

impl Costume {
    pub fn checkedness(&self) -> f32 {
        Ease::OUT.at(self.progress[0])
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

static FIELD_BOX: LazyLock<UIBoxStyle> =
    LazyLock::new(|| UIBoxStyle::default().border_width(1.5).border_color(FIELD_EDGE));
static FIELD_STATES: LazyLock<UIStates> = LazyLock::new(|| {
    UIStates::default()
        .hovered(StateLook::default().bg(Color::hex(0x262c3d)))
        .focused(StateLook::default().border_color(ACCENT))
});

impl Tree {
    #[inline]
    pub fn costume(&self, slot: Slot) -> Option<&Costume> {
        self.links[slot].is(Traits::COSTUMED).then(|| &self.costumes[&slot])
    }

    pub fn edit_costume(&mut self, slot: Slot, edit: impl FnOnce(&mut Costume)) {
        let mut costume = self.costume(slot).cloned().unwrap_or_default();
        edit(&mut costume);
        let has_other_spans = costume.spans.as_ref() != self.costume(slot).and_then(|old| old.spans.as_ref());
        let costume = Some(costume).filter(|costume| *costume != Costume::default());
        self.links[slot].traits.set(Traits::COSTUMED, costume.is_some());
        if super::replace(&mut self.costumes, slot, costume) {
            self.dirty.mark(slot, if has_other_spans { super::Change::TEXT } else { super::Change::PAINT });
            self.dress_again(slot);
        }
    }

    pub(super) fn dress_again(&mut self, slot: Slot) {
        if let Some(node) = self.undressed(slot).cloned() {
            // Its faults were reported when it was written.
            self.replace_node(slot, node, &mut Problems::default());
        }
    }

    /// Whether it is a widget on a text node, which has no box of its own to show.
    fn wears_default(&self, slot: Slot, widgets: Has) -> bool {
        self.links[slot].has.intersects(widgets) && self.undressed(slot).is_some_and(|node| node.kind == Kind::Text)
    }

    pub fn states(&self, slot: Slot) -> Option<&UIStates> {
        self.get(slot).or_else(|| self.wears_default(slot, Has::DROPDOWN | Has::TEXT_FIELD).then_some(&*FIELD_STATES))
    }

    /// With its border in the colour of its state.
    pub fn box_style(&self, slot: Slot) -> Option<UIBoxStyle> {
        let default = || self.wears_default(slot, Has::DROPDOWN | Has::TEXT_FIELD).then_some(&*FIELD_BOX);
        let mut style = self.get(slot).or_else(default)?.clone();
        for (look, share, _) in
            self.costume(slot).zip(self.states(slot)).into_iter().flat_map(|(it, states)| it.layers(states))
        {
            style.border_color = look.border_color.map_or(style.border_color, |to| style.border_color.mix(to, share));
        }
        Some(style)
    }

    pub(super) fn dress(&self, slot: Slot, node: &mut UINode) {
        let has = self.links[slot].has;
        if has.intersects(Has::OWN_DEFAULTS) {
            *node = node.with_widget_defaults(has);
        }
        if has.intersects(Has::CONTAINER | Has::SCROLLS | Has::SLIDER) {
            node.text = SmolStr::default();
        }
        if has.intersects(Has::INPUT | Has::PROGRESS) {
            self.dress_widget(slot, node);
        }
        let Some(costume) = self.costume(slot) else { return };
        node.text = costume.text.clone().unwrap_or_else(|| node.text.clone());
        node.visible &= !costume.is_hidden;
        node.text_opacity *= if costume.is_placeholder { 0.5 } else { 1.0 };
        for (look, share, is_on) in self.states(slot).into_iter().flat_map(|states| costume.layers(states)) {
            for (color, to) in [(&mut node.bg, look.bg), (&mut node.color, look.color), (&mut node.tint, look.tint)] {
                *color = to.map_or(*color, |to| color.mix(to, share));
            }
            node.opacity += look.opacity.map_or(0.0, |to| (to - node.opacity) * share);
            let scale = look.scale.map_or(1.0, |to| 1.0 + (to - 1.0) * share);
            (node.scale_x, node.scale_y) = (node.scale_x * scale, node.scale_y * scale);
            node.image = look.image.clone().filter(|_| is_on).unwrap_or_else(|| node.image.clone());
        }
        if self.get::<UIPart>(slot).is_some_and(|part| part.role == PartRole::Mark) {
            let share = costume.checkedness();
            node.visible &= share > 0.0;
            (node.opacity, node.text_opacity) = (node.opacity * share, node.text_opacity * share);
        }
    }

    fn dress_widget(&self, slot: Slot, node: &mut UINode) {
        let has = self.links[slot].has;
        if node.kind == Kind::Text && has.intersects(Has::DEFAULT_BOX) {
            node.kind = Kind::Panel;
        }
        let is_multiline = self.get::<UITextField>(slot).map(UITextField::is_multiline);
        node.wrap = is_multiline.unwrap_or(node.wrap);
        if node.text_v_align == TextVAlign::Auto {
            node.text_v_align = if is_multiline == Some(true) { TextVAlign::Top } else { TextVAlign::Middle };
        }
        if node.text_align == TextAlign::Auto && (has.contains(Has::DROPDOWN) || self.indent(slot).is_some()) {
            node.text_align = TextAlign::Left;
        }
    }

    /// The width in ems of what a checkbox draws beside its label.
    pub fn indent(&self, slot: Slot) -> Option<f32> {
        match self.get::<crate::UICheckbox>(slot)?.look {
            crate::CheckLook::Auto => Some(1.0),
            crate::CheckLook::Switch => Some(2.0),
            crate::CheckLook::None => None,
        }
    }
}
