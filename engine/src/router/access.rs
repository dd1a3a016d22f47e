//! What a screen reader asks for.

use accesskit::{Action, ActionData, ActionRequest};
use hudlight_core::input::Navigation;
use hudlight_core::widget::WidgetValue;

use super::Router;
use crate::layout::Needed;
use crate::tree::Slot;

impl Router<'_> {
    /// Returns whether it could be done.
    pub fn access_action(&mut self, request: &ActionRequest) -> bool {
        let document = self.document();
        document.lay_out_with(Needed::Controls);
        let query = document.input_query();
        let slot = document.tree.slot_by_number(request.target_node.0);
        let Some(slot) =
            slot.filter(|slot| !query.tree.is_disabled(*slot) && query.is_reachable(&query.scope(), *slot))
        else {
            return false;
        };
        let data = request.data.as_ref();
        let is_done = document.run_access_action(slot, request.action, data)
            || match request.action {
                Action::Focus | Action::Click if document.tree.is_control(slot) => {
                    self.focus_or_click(slot, request.action)
                }
                Action::ShowContextMenu => self.context_menu(Some(slot), None, None),
                Action::ScrollIntoView => {
                    document.scrolling.reveal(Some(slot));
                    true
                }
                action => self.set_number(slot, action, data).is_some(),
            };
        self.document().sync_widgets();
        is_done
    }

    fn focus_or_click(&mut self, slot: Slot, action: Action) -> bool {
        let document = self.document();
        let Some(entity) = document.tree.entity(slot) else { return false };
        let is_focused = document.input_pass().focus(entity.into());
        document.input_pass().show_focus();
        document.lay_out();
        if action == Action::Focus {
            is_focused
        } else if document.interaction.carried().is_some() {
            is_focused && self.offer_navigation(Navigation::Activate)
        } else {
            self.slot(Some(entity)).is_some_and(|slot| self.activate(slot))
        }
    }

    /// Raises, lowers or sets the value of a widget that says it has a number and a step.
    fn set_number(&mut self, slot: Slot, action: Action, data: Option<&ActionData>) -> Option<()> {
        let document = self.document();
        let node = document.access_node(slot);
        let (now, step) = (node.numeric_value()?, node.numeric_value_step()?);
        let wanted = match (action, data) {
            (Action::Increment, _) => now + step,
            (Action::Decrement, _) => now - step,
            (Action::SetValue, Some(ActionData::NumericValue(value))) => *value,
            _ => return None,
        };
        let (min, max) = (node.min_numeric_value().unwrap_or(f64::MIN), node.max_numeric_value().unwrap_or(f64::MAX));
        let value = WidgetValue::Number(if wanted.is_nan() { return None } else { wanted.max(min).min(max) as f32 });
        document.enter_value(slot, &value).then_some(())
    }
}
