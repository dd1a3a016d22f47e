//! What every Selectable has: a look for each state, whether it can be used, and its neighbours.

use hudlight_engine::{self as engine, Color, Rgba, StateLook, UINavigation, UIStates};

use super::graphic::{is_label, paint_of};
use super::{SceneBuilder, round_number};
use crate::layout::Layout;
use crate::unity::{Kind, Reference, Value};

impl SceneBuilder<'_, '_> {
    fn is_interactable(&self, index: usize, fields: &Value) -> bool {
        let groups =
            self.hierarchy.ancestors(index).filter_map(|above| self.hierarchy.nodes[above].get(Kind::CanvasGroup));
        let mut counts = true;
        let mut counted =
            groups.take_while(|group| std::mem::replace(&mut counts, !group["m_IgnoreParentGroups"].flag()));
        fields["m_Interactable"].flag_or(true) && counted.all(|group| group["m_Interactable"].flag_or(true))
    }

    pub(super) fn add_states(&mut self, index: usize, fields: &Value, layout: &Layout) {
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
                    let times = |a: f32, b: f32| {
                        round_number((a * b * colors["m_ColorMultiplier"].number_or(1.0)).clamp(0.0, 1.0))
                    };
                    (Color::new(times(color.r, by.r), times(color.g, by.g), times(color.b, by.b)), times(alpha, fade))
                };
                let normal = tinted("Normal");
                let paint = paint_of(self.node(target));
                *paint.0 = normal.0;
                *paint.1 = normal.1;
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
                let sprite = fields["m_SpriteState"][&format!("m_{state}Sprite")].reference();
                let image = sprite.and_then(|sprite| self.swapped_image(target, sprite, layout));
                StateLook { image, ..StateLook::default() }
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
            self.elements[target].components.insert(states.duration(duration));
        }
        if !self.is_interactable(index, fields) {
            self.node(index).disabled = true;
            // Without a disabled look of its own, the whole control would be darkened.
            self.elements[index].components.get_or_default::<UIStates>().disabled.scale = Some(1.0);
        }
        if fields["m_Navigation"]["m_Mode"].integer() == 4 {
            let name = |key: &str| {
                self.hierarchy.target(&fields["m_Navigation"][key]).map_or("", |it| self.hierarchy.nodes[it].name)
            };
            let navigation = UINavigation::default().up(name("m_SelectOnUp")).down(name("m_SelectOnDown"));
            self.elements[index]
                .components
                .insert(navigation.left(name("m_SelectOnLeft")).right(name("m_SelectOnRight")));
        }
    }

    /// The id of the image that the element at `index` shows when a state swaps `sprite` in.
    fn swapped_image(&mut self, index: usize, sprite: Reference, layout: &Layout) -> Option<engine::SmolStr> {
        let image = self.hierarchy.nodes[index].all(Kind::Image).next().cloned().unwrap_or_default();
        let sprite = self.sprite_of(index, sprite, &image)?;
        if self.node(index).image.is_empty() {
            self.node(index).fit = engine::Fit::Stretch;
        }
        let sprite = self.placed_for_state(index, sprite, &image, layout);
        Some(self.used.image(&sprite))
    }
}
