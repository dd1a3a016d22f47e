use std::time::Duration;

use super::popup::{fill_label, popup};
use crate::model::Has;
use crate::tree::Slot;
use crate::{Element, TextAlign, UILayoutItem, UINode, UITextStyle, UITooltip, Ui, UiEvent, UiEventKind};

#[derive(Default)]
pub(super) struct Tooltip {
    /// The element that the player rests on, and since when.
    owner: Option<(Slot, Duration)>,
    popup: Option<Slot>,
    /// Whether it stays away until the player moves on.
    is_dismissed: bool,
    /// What a finger is held on.
    pressed: Option<Slot>,
}

impl Ui {
    /// The nearest with a tooltip at or around `slot`.
    pub(in crate::ui) fn explained(&self, slot: Slot) -> Option<Slot> {
        let mut outward = self.tree.links.outward(slot);
        outward.find(|slot| {
            self.tree.links[*slot].has.contains(Has::TOOLTIP) && self.layout.is_in_sight(&self.tree, *slot)
        })
    }

    pub(in crate::ui) fn update_tooltip(&mut self) {
        let tooltip = &self.widgets.tooltip;
        if self.tree.extras.tooltip.is_empty() && tooltip.owner.is_none() {
            return;
        }
        let resting_on = tooltip.pressed.or(self.layout.ringed).or(self.interaction.hover.passive);
        let is_busy = self.widgets.open.is_some() || self.widgets.drag.is_some();
        // The mouse can ask for one while keys have the focus ring.
        let owner = resting_on
            .into_iter()
            .chain(self.interaction.hover.passive)
            .find_map(|slot| self.explained(slot))
            .filter(|_| !is_busy);
        if owner != tooltip.owner.map(|(owner, _)| owner) {
            self.hide_tooltip();
            (self.widgets.tooltip.owner, self.widgets.tooltip.is_dismissed) =
                (owner.map(|owner| (owner, self.clock)), false);
        }
        if let Some(owner) = owner.filter(|_| self.tooltip_due().is_some_and(|due| due <= self.clock)) {
            self.widgets.tooltip.popup = self.tooltip_element(owner).and_then(|element| self.float(owner, element));
            self.widgets.tooltip.is_dismissed = self.widgets.tooltip.popup.is_none();
            if let Some(popup) = self.widgets.tooltip.popup {
                let event = self.event(UiEventKind::TooltipShown, owner, None);
                self.emit(owner, UiEvent { source: self.tree.entities[popup], ..event });
                self.place_tooltip();
                self.lay_out();
            }
        }
    }

    pub(super) fn tooltip_due(&self) -> Option<Duration> {
        let Tooltip { owner, popup, is_dismissed, pressed } = self.widgets.tooltip;
        let (owner, since) = owner.filter(|_| popup.is_none() && !is_dismissed)?;
        let delay = if pressed.is_some() { 0.0 } else { self.tree.get::<UITooltip>(owner)?.delay };
        Some(since + Duration::from_secs_f32(delay))
    }

    pub(in crate::ui) fn tooltip_text(&self, owner: Slot) -> Option<smol_str::SmolStr> {
        Some(self.translated(owner, "tooltip", &self.tree.get::<UITooltip>(owner)?.text))
            .filter(|text| !text.is_empty())
    }

    fn tooltip_element(&mut self, owner: Slot) -> Option<Element> {
        let (text, template) = (self.tooltip_text(owner), self.tree.get::<UITooltip>(owner)?.template.clone());
        if !template.is_empty() {
            let mut element = self.copy_template(owner, &template)?;
            text.inspect(|text| fill_label(&mut element, text));
            return Some(element);
        }
        let node = UINode::panel().size(0.0, 0.0).text(text?).font(self.tree.nodes[owner].as_ref()?.font.clone());
        let node = node.font_size(16.0).font_weight(500.0).wrap(true).text_align(TextAlign::Center).corner_radius(6.0);
        Some(
            popup(node)
                .with(UILayoutItem::default().max_w(320.0))
                .with(UITextStyle::default().padding([6.0, 10.0].into())),
        )
    }

    pub(super) fn place_tooltip(&mut self) {
        let Tooltip { owner: Some((owner, _)), popup: Some(popup), .. } = self.widgets.tooltip else { return };
        if !self.keep_beside(owner, popup, true) {
            self.hide_tooltip();
        }
    }

    /// One that is showing is made again.
    pub(super) fn sync_tooltip(&mut self, slot: Slot) {
        if self.widgets.tooltip.owner.is_some_and(|(owner, _)| owner == slot) {
            self.hide_tooltip();
        }
    }

    /// Shows the tooltip of what a finger is held on, until called with `None`.
    pub(in crate::ui) fn press_tooltip(&mut self, slot: Option<Slot>) {
        self.widgets.tooltip.pressed = slot;
        self.widgets.tooltip.is_dismissed &= slot.is_none();
    }

    pub(in crate::ui) fn dismiss_tooltip(&mut self) {
        self.hide_tooltip();
        self.widgets.tooltip.is_dismissed = true;
    }

    fn hide_tooltip(&mut self) {
        if let Some(popup) = self.widgets.tooltip.popup.take() {
            self.destroy_subtree(popup);
        }
    }

    pub(super) fn forget_tooltip(&mut self, slot: Slot) {
        let tooltip = &mut self.widgets.tooltip;
        tooltip.owner.take_if(|(owner, _)| *owner == slot);
        tooltip.pressed.take_if(|pressed| *pressed == slot);
        tooltip.is_dismissed |= tooltip.popup.take_if(|popup| *popup == slot).is_some();
    }
}
