//! What widgets add to a screen reader's nodes, and what it can do to them.

use accesskit::{Action, ActionData, CustomAction, Node, NodeId, Orientation, Role, TextPosition, TextSelection};
use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use crate::model::Has;
use crate::tree::Slot;
use crate::{CheckLook, Navigation, UICheckbox, UIDropdown, UIList, UIProgress, UISlider, UITextField, Ui};

/// A field's text is in nodes of its own, one to a paragraph. No entity's number comes near these.
fn run_id(field: NodeId, paragraph: usize) -> NodeId {
    NodeId(field.0 | (paragraph as u64 + 1) << 40)
}

/// An empty last one too, since the caret can be there.
fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n').chain((text.is_empty() || text.ends_with('\n')).then_some(""))
}

impl Ui {
    /// A node with the widget's role and value. `None` if it is no widget.
    pub(super) fn describe_widget(&self, slot: Slot, id: NodeId) -> Option<Node> {
        let (tree, mut node) = (&self.tree, Node::new(Role::Unknown));
        let mut actions: &[Action] = &[];
        let role = if let Some(option) = self.option_number(slot) {
            let open = self.widgets.open.as_ref()?;
            node.set_selected(tree.get::<UIDropdown>(open.owner)?.selected == option);
            Role::ListBoxOption
        } else if let Some(checkbox) = tree.get::<UICheckbox>(slot) {
            node.set_toggled(checkbox.checked.into());
            match checkbox.look {
                _ if !checkbox.group.is_empty() => Role::RadioButton,
                CheckLook::Switch => Role::Switch,
                _ => Role::CheckBox,
            }
        } else if let Some(slider) = tree.get::<UISlider>(slot) {
            set_range(&mut node, slider.value, [slider.min, slider.max]);
            node.set_numeric_value_step(slider.stride().abs().into());
            node.set_orientation(if slider.vertical { Orientation::Vertical } else { Orientation::Horizontal });
            actions = &[Action::Increment, Action::Decrement, Action::SetValue];
            Role::Slider
        } else if let Some(dropdown) = tree.get::<UIDropdown>(slot) {
            node.set_value(self.option_text(slot, dropdown.selected).unwrap_or_default().as_str());
            node.set_expanded(self.widgets.open.as_ref().is_some_and(|open| open.owner == slot));
            actions = &[Action::Expand, Action::Collapse];
            Role::ComboBox
        } else if let Some(field) = tree.get::<UITextField>(slot) {
            self.describe_field(&mut node, slot, id, field);
            actions = &[Action::SetTextSelection, Action::SetValue, Action::ReplaceSelectedText]
                [..if field.read_only { 1 } else { 3 }];
            match field.password {
                true => Role::PasswordInput,
                false if field.is_multiline() => Role::MultilineTextInput,
                false => Role::TextInput,
            }
        } else if let Some(progress) = tree.get::<UIProgress>(slot).filter(|_| !tree.is_control(slot)) {
            set_range(&mut node, progress.value, [0.0, 1.0]);
            Role::ProgressIndicator
        } else if tree.links[slot].has.contains(Has::SCROLL) && !tree.is_control(slot) {
            let ([x, y], [across, down]) = (self.offset(slot), self.range(slot));
            node.set_scroll_x(x);
            node.set_scroll_x_max(across);
            node.set_scroll_y(y);
            node.set_scroll_y_max(down);
            node.set_clips_children();
            actions = &[Action::ScrollUp, Action::ScrollDown, Action::ScrollLeft, Action::ScrollRight];
            tree.get::<UIList>(slot).inspect(|list| node.set_size_of_set(list.count as usize));
            match tree.links[slot].has.contains(Has::LIST) {
                true if self.widgets.open.as_ref().is_some_and(|open| open.list == slot) => Role::ListBox,
                true => Role::List,
                false => Role::ScrollView,
            }
        } else {
            return None;
        };
        node.set_role(role);
        actions.iter().filter(|_| !tree.is_disabled(slot)).for_each(|action| node.add_action(*action));
        Some(node)
    }

    /// What any element may have besides its role.
    pub(super) fn describe_extras(&self, slot: Slot, node: &mut Node) {
        if self.tree.is_disabled(slot) {
            node.set_disabled();
        } else if self.tree.links[slot].has.contains(Has::DRAGGABLE) {
            node.add_action(Action::CustomAction);
            node.push_custom_action(CustomAction { id: 0, description: "Pick up".into() });
        }
        self.tooltip_text(slot).inspect(|text| node.set_description(text.as_str()));
        if self.tree.links[slot].is(crate::tree::Traits::CLIPPED) {
            node.add_action(Action::ScrollIntoView);
            self.row_number(slot).inspect(|row| node.set_position_in_set(*row as usize));
        }
    }

    fn describe_field(&self, node: &mut Node, slot: Slot, id: NodeId, field: &UITextField) {
        let text = self.spoken_text(slot).unwrap_or_default();
        node.set_value(text);
        node.set_placeholder(self.translated(slot, "placeholder", &field.placeholder).as_str());
        if field.read_only {
            node.set_read_only();
        }
        if let Some(editor) = self.widgets.editor.as_ref().filter(|editor| editor.slot == slot) {
            let position = |offset: usize| {
                let before = text.get(..self.shown_offset(editor, offset)).unwrap_or(text);
                let character_index = before.rsplit('\n').next().unwrap_or_default().graphemes(true).count();
                TextPosition { node: run_id(id, before.matches('\n').count()), character_index }
            };
            node.set_text_selection(TextSelection {
                anchor: position(editor.draft.now.anchor),
                focus: position(editor.draft.now.caret),
            });
        }
    }

    fn spoken_text(&self, field: Slot) -> Option<&str> {
        self.tree.get::<UITextField>(field).and_then(|_| self.text(self.tree.entities[field]?))
    }

    /// The nodes that hold a field's text.
    pub(super) fn text_runs(&self, slot: Slot, id: NodeId) -> Vec<(NodeId, Node)> {
        let run = |(index, text): (usize, &str)| {
            let mut node = Node::new(Role::TextRun);
            node.set_value(text);
            // A length has one byte, so a longer character counts as several.
            let pieces = |letter: &str| match u8::try_from(letter.len()) {
                Ok(len) => vec![len],
                Err(_) => letter.chars().map(|part| part.len_utf8() as u8).collect(),
            };
            node.set_character_lengths(text.graphemes(true).flat_map(pieces).collect::<Vec<_>>());
            (run_id(id, index), node)
        };
        self.spoken_text(slot).into_iter().flat_map(paragraphs).enumerate().map(run).collect()
    }

    fn offset_of(&self, field: Slot, position: &TextPosition) -> Option<usize> {
        let text = &self.tree.get::<UITextField>(field)?.value;
        let index = (position.node.0 >> 40).checked_sub(1)? as usize;
        let start: usize = paragraphs(text).take(index).map(str::len).sum();
        Some(start + text[start..].graphemes(true).take(position.character_index).map(str::len).sum::<usize>())
    }

    /// `None` if the element cannot do that.
    pub(super) fn act_on_widget(&mut self, slot: Slot, action: Action, data: Option<&ActionData>) -> Option<()> {
        let has = self.tree.links[slot].has;
        let page = self.page(slot);
        let scroll =
            |ui: &mut Self, way: Vec2| (has.contains(Has::SCROLL) && ui.scroll_by(slot, page * way)).then_some(());
        match (action, data) {
            (Action::Increment, _) if has.contains(Has::SLIDER) => self.nudge(slot, 1.0),
            (Action::Decrement, _) if has.contains(Has::SLIDER) => self.nudge(slot, -1.0),
            (Action::SetValue, Some(ActionData::NumericValue(value))) if has.contains(Has::SLIDER) => {
                self.enter_value(slot, *value as f32)
            }
            (Action::SetValue | Action::ReplaceSelectedText, Some(ActionData::Value(text))) => {
                let all = 0..self.tree.get::<UITextField>(slot)?.value.len();
                self.focus(self.tree.entities[slot]?).then_some(())?;
                self.type_text(text, (action == Action::SetValue).then_some(all))?;
            }
            (Action::SetTextSelection, Some(ActionData::SetTextSelection(TextSelection { anchor, focus }))) => {
                let (anchor, caret) = (self.offset_of(slot, anchor)?, self.offset_of(slot, focus)?);
                self.focus(self.tree.entities[slot]?).then_some(())?;
                self.widgets.editor.as_mut()?.draft.select(anchor, caret);
            }
            (Action::Expand, _) if has.contains(Has::DROPDOWN) => {
                self.focus(self.tree.entities[slot]?);
                self.open_dropdown(slot)?;
            }
            (Action::Collapse, _) if has.contains(Has::DROPDOWN) => self.close_dropdown(),
            (Action::CustomAction, _) if has.contains(Has::DRAGGABLE) => {
                self.focus(self.tree.entities[slot]?).then_some(())?;
                self.navigate_widgets(Navigation::Grab)?;
            }
            (Action::ScrollIntoView, _) => self.widgets.to_reveal = Some((slot, 0)),
            (Action::ScrollUp, _) => scroll(self, Vec2::NEG_Y)?,
            (Action::ScrollDown, _) => scroll(self, Vec2::Y)?,
            (Action::ScrollLeft, _) => scroll(self, Vec2::NEG_X)?,
            (Action::ScrollRight, _) => scroll(self, Vec2::X)?,
            _ => return None,
        }
        Some(())
    }
}

fn set_range(node: &mut Node, value: f32, [a, b]: [f32; 2]) {
    node.set_numeric_value(value.into());
    node.set_min_numeric_value(a.min(b).into());
    node.set_max_numeric_value(a.max(b).into());
}
