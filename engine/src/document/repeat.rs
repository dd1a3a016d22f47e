//! Makes, moves and removes the rows of repeats.

use hudlight_core::component::{AnyComponent, Change, ComponentMask};
use hudlight_core::{Element, MAX_DEPTH};
use smol_str::SmolStr;

use super::Document;
use crate::bindings::RowPlan;
use crate::data::Key;
use crate::scene::MAX_ENTITIES;
use crate::tree::{NodeFlags, Slot};

/// In all repeats together, but for those of virtual lists. Repeats in the rows of repeats multiply.
const MAX_ROWS: usize = 100_000;

impl Document {
    pub(super) fn update_rows(&mut self, slot: Slot) {
        let Some(plan) = self.bindings.plan_rows(&self.tree, slot, &mut self.problems) else { return };
        let template = self.bindings.graph.repeats[&slot].settings.template.clone();
        let is_virtual = self.tree.has(slot, ComponentMask::VIRTUAL_SCROLL);
        if is_virtual {
            let moved: Vec<_> =
                plan.rows.iter().filter_map(|(index, _, row)| Some((*index as u32, row.as_ref()?.0))).collect();
            self.tree.renumber_rows(slot, &plan.removed, &moved);
        }
        for row in &plan.removed {
            self.remove(*row);
        }
        self.arrange_rows(slot, &plan, &template);
        if is_virtual {
            self.resize_list(slot, plan.count, &template);
        }
    }

    /// Moves as few rows as it can, and makes those that are missing.
    fn arrange_rows(&mut self, slot: Slot, plan: &RowPlan, template: &SmolStr) {
        let (stays, mut has_room) = (plan.stays(), true);
        let mut staying = plan
            .rows
            .iter()
            .zip(&stays)
            .filter(|(_, stays)| **stays)
            .filter_map(|((.., row), _)| Some(row.as_ref()?.0));
        let mut next = staying.next();
        for ((index, key, row), stays) in plan.rows.iter().zip(&stays) {
            match row {
                Some(_) if *stays => next = staying.next(),
                Some((row, _)) => {
                    self.scrolling.note_move(*row);
                    self.tree.move_to(*row, slot, next);
                }
                None => has_room = has_room && self.spawn_item(slot, next, template, *index, key),
            }
        }
    }

    /// Returns whether it could. That it could not is reported.
    fn spawn_item(&mut self, slot: Slot, next: Option<Slot>, template: &SmolStr, index: usize, key: &Key) -> bool {
        let mut element = Element::instance("", template.clone());
        let instance = if self.tree.links()[slot].depth + 1 >= MAX_DEPTH {
            Err("it is nested too deep to have rows".into())
        } else if self.bindings.graph.rows.len() >= MAX_ROWS || self.tree.entity_count() >= MAX_ENTITIES {
            Err(format!("all repeats together may have {MAX_ROWS} rows; for more, put it on a virtual list"))
        } else if template.is_empty() {
            Err("UIRepeat needs a template for its rows".into())
        } else {
            self.expand(&mut element)
        };
        let instance = instance.map_err(|fault| self.problems.error(Some(self.tree.name(slot)), fault));
        let Ok(instance) = instance else { return false };
        let (_, row) = self.spawn_from(slot, next, NodeFlags::REPEATED, &mut element);
        if let Some(instance) = instance {
            self.record_instance(row, instance);
        }
        self.bindings.graph.add_row(&self.bindings.model.data, slot, index, key.clone(), row);
        self.tree.enter(row);
        true
    }

    /// A virtual list makes its own rows, by its `count` and its `template`.
    fn resize_list(&mut self, slot: Slot, count: usize, template: &SmolStr) {
        let is_list = |(widget, _): &(&dyn hudlight_core::widget::AnyWidget, _)| {
            widget.mask().contains(ComponentMask::VIRTUAL_SCROLL)
        };
        let Some(mut list) = self.tree.widgets(slot).find(is_list).map(|(_, list)| list.to_shared()) else { return };
        let fields = [("count", count.into()), ("template", template.as_str().into())];
        let set =
            |(key, value): &(&str, serde_json::Value)| <dyn AnyComponent>::make_mut(&mut list).set_field(key, value);
        match fields.iter().filter(|(_, value)| value != "").try_for_each(set) {
            Ok(()) => self.tree.insert_component(slot, list, &mut self.problems),
            Err(fault) => {
                self.problems.error(Some(self.tree.name(slot)), format!("UIRepeat cannot fill its list: {fault}"))
            }
        }
        if self.bindings.outline(slot).is_some() {
            self.tree.mark_widget_dirty(slot, Change::WIDGET);
        }
        self.layout.mark_scroll_dirty(slot, Change::PAINT);
        if !self.changed_lists.contains(&slot) {
            self.changed_lists.push(slot);
        }
    }
}
