//! The verbs for widgets and scroll views. It is the one file of the engine that names the standard widgets.

use hudlight_core::component::{Component, ComponentMask};
use hudlight_core::event::UiEventKind;
use hudlight_core::model::{Anchor, UIContainer, UINode};
use hudlight_core::widget::{WidgetState, WidgetValue};
use hudlight_core::{Element, UiError};
use hudlight_widgets::{UICheckbox, UIDraggable, UIDropdown, UIProgress, UISlider, UITextField};
use legion::Entity;

use super::callbacks::When;
use super::{Desc, Needs, Ui};
use crate::document::Document;
use crate::tree::{Slot, Target};

macro_rules! constructors {
    ($($(#[$doc:meta])* $name:ident: $widget:ty,)+) => {$(
        $(#[$doc])*
        pub fn $name(&mut self, desc: Desc<$widget>) -> Result<Entity, UiError> {
            self.create_widget(desc)
        }
    )+};
}

impl Ui {
    /// Adds a label. Like every `create_` method, it refuses a missing parent or font and an invalid number, and then
    /// adds nothing.
    pub fn create_label(&mut self, desc: Desc) -> Result<Entity, UiError> {
        self.create(desc, UINode::label("").at(Anchor::Center, 0.0, 0.0), |element, ()| Ok(element))
    }

    /// Adds a button.
    pub fn create_button(&mut self, desc: Desc) -> Result<Entity, UiError> {
        self.create(desc, UINode::button(""), |element, ()| Ok(element))
    }

    /// Adds a panel that places its children.
    pub fn create_panel(&mut self, desc: Desc<UIContainer>) -> Result<Entity, UiError> {
        self.create_with(desc, UINode::panel())
    }

    constructors! {
        /// Adds a checkbox, a switch or a radio button.
        create_checkbox: UICheckbox,
        /// Adds a slider.
        create_slider: UISlider,
        /// Adds a dropdown.
        create_dropdown: UIDropdown,
        /// Adds a bar or a dial.
        create_progress: UIProgress,
        /// Adds a text field.
        create_text_field: UITextField,
    }

    /// Adds any widget, a game's own included.
    pub fn create_widget<W: Component>(&mut self, desc: Desc<W>) -> Result<Entity, UiError> {
        self.create_with(desc, UINode::label("").at(Anchor::Center, 0.0, 0.0))
    }

    fn create_with<W: Component>(&mut self, desc: Desc<W>, node: UINode) -> Result<Entity, UiError> {
        self.create(desc, node, |element, widget| Ok(element.with(valid(widget)?)))
    }

    fn create<W>(
        &mut self,
        desc: Desc<W>,
        mut node: UINode,
        add: impl FnOnce(Element, W) -> Result<Element, String>,
    ) -> Result<Entity, UiError> {
        let Desc { name, widget, parent, place, size, text, class, font, font_size, handlers } = desc;
        let refuse = |cause: String| UiError::Field(format!("{name:?} cannot be created: {cause}"));
        if !self.document.shaper.fonts.book.can_find(&font) {
            return Err(refuse(self.document.shaper.fonts.book.unknown_family(&font)));
        }
        if let Some((anchor, offset)) = place {
            node = node.at(anchor, offset.x, offset.y);
        }
        node.font_size = font_size.unwrap_or(node.font_size);
        // Assigned, so that what was not asked for is left to classes.
        let node = valid(UINode { w: size.x, h: size.y, font, class, ..node.text(text) });
        let element = node.and_then(|node| add(Element::new(name.clone(), node), widget)).map_err(refuse)?;
        let entity = self.try_spawn(parent, element)?;
        for (kind, handler) in handlers {
            self.listen(Some(entity.into()), kind, When::AsHandler, handler);
        }
        Ok(entity)
    }

    /// What a widget holds: a checkbox, a slider, a dropdown, a bar, a text field, or one of the game's own.
    pub fn value<'a>(&self, target: impl Into<Target<'a>>) -> Option<WidgetValue> {
        let tree = &self.document.tree;
        tree.value(self.first_for(target.into(), Needs::Nothing, |slot| tree.has(slot, ComponentMask::HAS_VALUE))?)
    }

    /// Sets a widget's value. Does not emit [`Changed`](UiEventKind::Changed). A dropdown also takes one of its options.
    /// Returns whether there was such a widget.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// ui.create_slider(Desc::of("Volume", UISlider::default()))?;
    /// ui.set_value("Volume", 0.5)?;
    /// assert_eq!(ui.value("Volume"), Some(WidgetValue::Number(0.5)));
    /// # Ok::<(), UiError>(())
    /// ```
    pub fn set_value<'a>(
        &mut self,
        target: impl Into<Target<'a>>,
        value: impl Into<WidgetValue>,
    ) -> Result<bool, UiError> {
        let (value, mut misfit) = (value.into(), None);
        let found = self.apply(target.into(), Needs::Widget, |ui, slot| {
            let is_widget = ui.document.tree.has(slot, ComponentMask::HAS_VALUE);
            if is_widget && !ui.document.set_value(slot, &value) {
                misfit = Some(format!("{:?} cannot hold {}", ui.document.tree.name(slot), serde_json::json!(value)));
            }
            is_widget
        });
        self.document.sync_widgets();
        misfit.map_or(Ok(found), |fault| Err(UiError::Field(fault)))
    }

    /// Whether `target` is hovered, held, focused or disabled. Of several with one name, each flag is set if it is for any.
    pub fn state<'a>(&mut self, target: impl Into<Target<'a>>) -> WidgetState {
        self.document.update_hover();
        let target = target.into();
        self.note_if_unknown(target, Needs::Nothing);
        let (Document { tree, layout, interaction, events, .. }, mut state) = (&self.document, WidgetState::default());
        for slot in tree.slots(target) {
            state.hovered |= interaction.is_hovered(slot);
            state.held |= layout.is_held(slot);
            state.focused |= interaction.focused().is_some_and(|focused| tree.shadow_host(focused) == slot);
            state.disabled |= tree.is_disabled(slot);
            state.clicked |= events.happened_lately(UiEventKind::Clicked, tree.entity(slot));
            state.changed |= events.happened_lately(UiEventKind::Changed, tree.entity(slot));
        }
        state
    }

    /// Whether time should pass a frame at a time: a widget has [asked](crate::widget::SyncCx::request_animation_frame) for the next
    /// frame, a tween, an entrance or an exit may end in any, or a pad's direction is repeating.
    pub fn needs_each_frame(&self) -> bool {
        let document = &self.document;
        document.has_animated_widgets()
            || document.tweens.has_work()
            || document.tree.has_presences()
            || document.interaction.actions.next_repeat().is_some()
    }

    /// The element that the player is carrying.
    pub fn dragged(&self) -> Option<Entity> {
        let (owner, _) = self.document.interaction.grab()?;
        self.document.tree.get::<UIDraggable>(owner).and(self.document.tree.entity(owner))
    }

    /// Scrolls the views around `target` as little as brings it into sight. Returns whether it is showing.
    pub fn scroll_to<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.document.lay_out();
        let found = self
            .first_for(target.into(), Needs::Entity, |slot| self.document.layout.is_shown(&self.document.tree, slot));
        self.document.scrolling.reveal(found);
        self.document.lay_out();
        found.is_some()
    }

    /// How far a scroll view that is showing can go: the most that its `x` and `y` can be.
    pub fn scroll_range<'a>(&mut self, target: impl Into<Target<'a>>) -> Option<[f64; 2]> {
        self.document.lay_out();
        let Document { tree, layout, scrolling, .. } = &self.document;
        scrolling.known_range(
            tree.first(target.into(), |slot| layout.is_shown(tree, slot) && scrolling.known_range(slot).is_some())?,
        )
    }

    /// Has the [`RowShown`](UiEventKind::RowShown) handler of a list fill in its rows again, as after the data has changed.
    /// Returns whether there is such a list.
    pub fn refresh_rows<'a>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.apply(target.into(), Needs::List, Self::refresh_list)
    }

    pub(super) fn refresh_list(&mut self, view: Slot) -> bool {
        let is_list = self.document.tree.has(view, ComponentMask::VIRTUAL_SCROLL);
        if is_list {
            // Rows past the end of a list that has just been shortened are about to go.
            let count = self.document.tree.widgets(view).find_map(|(_, widget)| widget.field("count").ok()?.as_u64());
            let count = count.map_or(u32::MAX, |count| count as u32);
            self.document.refresh_rows(view, count);
        }
        is_list
    }

    /// Scrolls a list, a table or a tree as little as brings a row into sight. A tree opens the rows around it. Returns whether there is such a list.
    pub fn scroll_to_row<'a>(&mut self, target: impl Into<Target<'a>>, row: u32) -> bool {
        self.document.lay_out();
        self.apply(target.into(), Needs::List, |ui, view| {
            let tree = &ui.document.tree;
            let Some(list) = tree.entity(view).filter(|_| tree.has(view, ComponentMask::VIRTUAL_SCROLL)) else {
                return false;
            };
            let mut command = hudlight_core::event::UiEvent::new(UiEventKind::Command);
            command.row = Some(row);
            ui.document.deliver_to(list, &mut command);
            true
        })
    }

    /// The rows that a list has now, with their numbers, in order. Only those in or near sight exist.
    pub fn rows<'a>(&self, target: impl Into<Target<'a>>) -> Vec<(u32, Entity)> {
        let tree = &self.document.tree;
        let view = self.first_for(target.into(), Needs::List, |slot| tree.has(slot, ComponentMask::VIRTUAL_SCROLL));
        view.into_iter()
            .flat_map(|view| tree.rows().of(view))
            .filter_map(|(number, row)| Some((number, tree.entity(row)?)))
            .collect()
    }

    /// The number of the row of a list or a repeat that `entity` is in, or is.
    pub fn row_of(&self, entity: Entity) -> Option<u32> {
        let Document { tree, bindings, .. } = &self.document;
        let slot = tree.slot(entity)?;
        let of_item = bindings.scope_of(tree, slot).and_then(|row| bindings.item(row));
        of_item.map(|(index, _)| index as u32).or_else(|| tree.row_number(slot))
    }
}

fn valid<C: Component>(mut component: C) -> Result<C, String> {
    let mut fault = None;
    component.repair(&mut |message| fault = Some(message));
    fault.map_or(Ok(component), Err)
}
