//! Widgets' values and states, and the two widgets that are little else: the checkbox and the slider.

use glam::Vec2;
use rustc_hash::FxHashSet;

use crate::model::Has;
use crate::tree::{Drive, Slot, Traits};
use crate::ui::Needs;
use crate::{
    Navigation, PartRole, Target, UICheckbox, UIDraggable, UIDropdown, UIProgress, UISlider, UITextField, Ui, UiError,
    UiEventKind, WidgetState, WidgetValue,
};

impl Ui {
    /// What a checkbox, slider, dropdown, progress or text field holds.
    pub fn value<'a>(&self, target: impl Into<Target<'a>>) -> Option<WidgetValue> {
        self.value_of(self.first_for(target.into(), Needs::Nothing, |slot| {
            self.tree.links[slot].has.intersects(Has::INPUT | Has::PROGRESS)
        })?)
    }

    /// Sets that, which is no [`Changed`](UiEventKind::Changed) event. A dropdown also takes one of its options. Returns
    /// whether there was such a widget.
    pub fn set_value<'a>(
        &mut self,
        target: impl Into<Target<'a>>,
        value: impl Into<WidgetValue>,
    ) -> Result<bool, UiError> {
        let (value, mut misfit) = (value.into(), None);
        let found = self.apply(target.into(), Needs::Widget, |ui, slot| {
            let is_widget = ui.tree.links[slot].has.intersects(Has::INPUT | Has::PROGRESS);
            if is_widget && !ui.write_value(slot, &value) {
                misfit =
                    Some(UiError::Field(format!("{:?} cannot hold {}", ui.tree.names[slot], serde_json::json!(value))));
            }
            is_widget
        });
        self.sync_widgets();
        misfit.map_or(Ok(found), Err)
    }

    /// How `target` is doing. Of several with one name, each flag is set if it is for any.
    pub fn state<'a>(&mut self, target: impl Into<Target<'a>>) -> WidgetState {
        self.update_hover();
        let target = target.into();
        self.note_if_unknown(target, Needs::Nothing);
        let slots = self.slots(target);
        let any = |test: &dyn Fn(Slot) -> bool| slots.iter().any(|slot| test(*slot));
        let happened = |kind| {
            let recent = &self.interaction.handlers.recent;
            any(&|slot| recent.iter().any(|event| event.kind == kind && Some(event.entity) == self.tree.entities[slot]))
        };
        WidgetState {
            hovered: any(&|slot| self.is_hovered(slot)),
            held: any(&|slot| self.is_held(slot)),
            focused: any(&|slot| self.interaction.focus.current == Some(slot)),
            disabled: any(&|slot| self.tree.is_disabled(slot)),
            clicked: happened(UiEventKind::Clicked),
            changed: happened(UiEventKind::Changed),
        }
    }

    pub(in crate::ui) fn value_of(&self, slot: Slot) -> Option<WidgetValue> {
        let tree = &self.tree;
        (tree.get::<UICheckbox>(slot).map(|checkbox| checkbox.checked.into()))
            .or_else(|| tree.get::<UISlider>(slot).map(|slider| slider.value.into()))
            .or_else(|| {
                tree.get::<UIDropdown>(slot)
                    .map(|it| if (it.selected as usize) < it.options.len() { it.selected as f32 } else { -1.0 }.into())
            })
            .or_else(|| tree.get::<UITextField>(slot).map(|field| field.value.clone().into()))
            .or_else(|| tree.get::<UIProgress>(slot).map(|progress| progress.value.into()))
            .or_else(|| tree.get::<UIDraggable>(slot).map(|draggable| draggable.data.clone().into()))
    }

    /// Returns whether the value suits the widget.
    fn write_value(&mut self, slot: Slot, value: &WidgetValue) -> bool {
        let has = |widget| self.tree.links[slot].has.contains(widget);
        match *value {
            WidgetValue::Bool(checked) if has(Has::CHECKBOX) => {
                self.change(slot, |it: &mut UICheckbox| it.checked = checked)
            }
            WidgetValue::Number(value) if !value.is_finite() => return false,
            WidgetValue::Number(value) if has(Has::SLIDER) => {
                self.change(slot, |it: &mut UISlider| it.value = it.nearest(value))
            }
            WidgetValue::Number(index) if has(Has::DROPDOWN) => {
                self.change(slot, |it: &mut UIDropdown| {
                    it.selected = if index < 0.0 { it.options.len() as u32 } else { index as u32 }
                });
            }
            WidgetValue::Number(value) if has(Has::PROGRESS) => {
                self.change(slot, |it: &mut UIProgress| it.value = value.clamp(0.0, 1.0))
            }
            WidgetValue::Text(ref text) if has(Has::TEXT_FIELD) => {
                self.change(slot, |it: &mut UITextField| it.value = text.clone())
            }
            WidgetValue::Text(ref text) => {
                let index = self
                    .tree
                    .get::<UIDropdown>(slot)
                    .and_then(|it| it.options.iter().position(|option| option == text));
                return index.is_some_and(|index| self.write_value(slot, &(index as f32).into()));
            }
            _ => return false,
        }
        true
    }

    /// Whether two elements are on different layout variants of one screen.
    fn are_on_variants(&self, one: Slot, other: Slot) -> bool {
        let screens = self.tree.links[one].screen.zip(self.tree.links[other].screen);
        screens
            .is_some_and(|(a, b)| a != b && self.tree.names[a] == self.tree.names[b] && !self.tree.names[a].is_empty())
    }

    /// A change that the player made. The widget's twins in other layout variants follow it.
    pub(in crate::ui) fn enter_value(&mut self, slot: Slot, value: impl Into<WidgetValue>) {
        let (value, old) = (value.into(), self.value_of(slot));
        self.write_value(slot, &value);
        if self.value_of(slot) != old {
            let twins: Vec<_> = self
                .tree
                .by_name
                .get(&self.tree.names[slot])
                .filter(|twin| self.are_on_variants(slot, *twin))
                .collect();
            twins.into_iter().for_each(|twin| _ = self.write_value(twin, &value));
            self.sync_widgets();
            self.announce(UiEventKind::Changed, slot, None);
        }
    }

    pub(super) fn toggle(&mut self, slot: Slot) {
        if let Some(checkbox) = self.tree.get::<UICheckbox>(slot) {
            self.enter_value(slot, !checkbox.checked || !checkbox.group.is_empty());
        }
    }

    pub(super) fn sync_checkbox(&mut self, slot: Slot) {
        let Some(group) = self.tree.get::<UICheckbox>(slot).map(|checkbox| checkbox.group.clone()) else { return };
        if self.tree.stale_radio_groups.remove(&group) {
            self.uncheck_earlier_radios(&group);
        }
        self.touch_looks(slot);
    }

    /// Leaves checked the radio button that was checked last, and one on each other layout variant of its screen.
    fn uncheck_earlier_radios(&mut self, group: &str) {
        let checked: Vec<_> = self.tree.checked_radios.get(group).collect();
        let Some((&latest, earlier)) = checked.split_first() else { return };
        let mut variants = FxHashSet::default();
        for &radio in earlier {
            if !(self.are_on_variants(latest, radio) && variants.insert(self.tree.links[radio].screen)) {
                self.change(radio, |it: &mut UICheckbox| it.checked = false);
            }
        }
    }

    pub(super) fn sync_slider(&mut self, slot: Slot) {
        let Some(mut slider) = self.tree.get::<UISlider>(slot).cloned() else { return };
        let nearest = slider.nearest(slider.value);
        if std::mem::replace(&mut slider.value, nearest) != nearest {
            self.change(slot, |it: &mut UISlider| it.value = nearest);
        }
        let (axis, share) = (usize::from(slider.vertical), slider.share());
        let (from, to, share) = if slider.vertical { (1.0 - share, 1.0, 1.0 - share) } else { (0.0, share, share) };
        for (role, drive) in
            [(PartRole::Fill, Drive::Span { axis, from, to }), (PartRole::Thumb, Drive::Slide { axis, share })]
        {
            for part in self.parts(slot, role) {
                // A fill that can be cropped is not squeezed.
                let is_cropped = role == PartRole::Fill && self.tree.get::<crate::UIProgress>(part).is_some();
                if is_cropped {
                    self.change(part, |it: &mut crate::UIProgress| it.value = slider.share());
                }
                self.tree.drive_part(part, Some(drive).filter(|_| !is_cropped));
            }
        }
    }

    /// Puts the middle of the thumb under `position`.
    pub(in crate::ui) fn slide(&mut self, slot: Slot, position: Vec2) {
        self.lay_out();
        let Some(slider) = self.tree.get::<UISlider>(slot) else { return };
        let (axis, thumb) = (usize::from(slider.vertical), self.parts(slot, PartRole::Thumb).first().copied());
        let moved = thumb.or(self.parts(slot, PartRole::Fill).first().copied());
        let track = moved.and_then(|part| self.tree.links[part].container()).unwrap_or(slot);
        // A thumb with anchors runs on past the ends.
        let thumb = thumb.filter(|thumb| !self.tree.links[*thumb].has.contains(Has::RECT_TRANSFORM));
        let length = thumb.map_or(0.0, |thumb| self.layout.boxes[thumb].size[axis]);
        let along = self.layout.point_in_box(&self.tree, track, position)[axis];
        let share = ((along - length / 2.0) / (self.layout.boxes[track].size[axis] - length).max(1.0)).clamp(0.0, 1.0);
        let is_reversed = slider.vertical || self.layout.is_mirrored(&self.tree, slot, Traits::MIRRORS);
        let share = if is_reversed { 1.0 - share } else { share };
        self.enter_value(slot, slider.min * (1.0 - share) + slider.max * share);
    }

    /// Moves a slider by some presses of a key.
    pub(in crate::ui) fn nudge(&mut self, slot: Slot, strides: f32) {
        if let Some(slider) = self.tree.get::<UISlider>(slot) {
            // On a grid of strides where it already is, so that no error builds up.
            let grid = UISlider { step: slider.stride().abs(), ..slider.clone() };
            let value = slider.value + slider.stride() * strides;
            self.enter_value(
                slot,
                if grid.nearest(slider.value) == slider.value { grid.nearest(value) } else { value },
            );
        }
    }

    pub(super) fn navigate_slider(&mut self, navigation: Navigation) -> Option<bool> {
        let slot = self.interaction.focus.current?;
        let slider = self.tree.get::<UISlider>(slot)?;
        let rightward = if self.layout.is_mirrored(&self.tree, slot, Traits::MIRRORS) { -1.0 } else { 1.0 };
        match (navigation, slider.vertical) {
            (Navigation::Right, false) => self.nudge(slot, rightward),
            (Navigation::Left, false) => self.nudge(slot, -rightward),
            (Navigation::Up, true) => self.nudge(slot, 1.0),
            (Navigation::Down, true) => self.nudge(slot, -1.0),
            (Navigation::Start, _) => self.enter_value(slot, slider.min),
            (Navigation::End, _) => self.enter_value(slot, slider.max),
            _ => return None,
        }
        Some(true)
    }
}
