//! Templates in a live UI.

use std::sync::Arc;

use smol_str::SmolStr;

use super::Ui;
use crate::scene::{Expansion, MOST_ENTITIES};
use crate::tree::{Slot, Traits};
use crate::{Element, Overrides};

/// An instance that could not be copied, and the reason.
type Unexpanded = (Element, String);

/// What an entity was copied from.
pub(super) struct Instance {
    template: SmolStr,
    unused_overrides: Overrides,
    /// Why some overrides were not applied.
    pub faults: Vec<String>,
}

impl Ui {
    /// Adds a template, or replaces the one with its name. Copies that were already made stay as they are.
    pub fn add_template(&mut self, template: Element) {
        Arc::make_mut(&mut self.templates).0.insert(template.name.clone(), template.clone());
        self.header.templates.retain(|listed| listed.name != template.name);
        self.header.templates.push(template);
    }

    /// The elements that `element` stands for, and if it is an instance, what they were made from.
    #[inline]
    pub(super) fn expanded(&mut self, element: Element) -> Result<(Element, Option<Instance>), Box<Unexpanded>> {
        if element.template.is_empty() && element.overrides.is_empty() {
            return Ok((element, None));
        }
        match self.copy_of(&element) {
            Ok(Expansion { element: mut made, faults, unused }) => {
                made.children.extend(element.children);
                Ok((made, Some(Instance { template: element.template, unused_overrides: unused, faults })))
            }
            Err(fault) => Err(Box::new((element, fault))),
        }
    }

    fn copy_of(&mut self, instance: &Element) -> Result<Expansion, String> {
        if instance.template.is_empty() {
            return Err("it has overrides, and no template for them to change".into());
        }
        let mut room = MOST_ENTITIES.saturating_sub(self.entity_count());
        self.templates.expand(instance, self.copies_left.as_mut().unwrap_or(&mut room))
    }

    /// Remembers what the entity at `slot` is a copy of, and reports the overrides that it could not take.
    pub(super) fn record_instance(&mut self, slot: Slot, instance: Instance) {
        for fault in instance.faults {
            self.problems.error(Some(&self.tree.names[slot]), fault);
        }
        self.tree.templates.insert(slot, instance.template);
        if !instance.unused_overrides.is_empty() {
            self.tree.unused_overrides.insert(slot, instance.unused_overrides);
        }
    }

    /// Reports an instance that failed, and moves what it said to where saving will keep it.
    pub(super) fn kept_unexpanded(&mut self, (mut element, fault): Unexpanded) -> Element {
        self.problems.error(Some(&element.name), fault);
        if !element.template.is_empty() {
            element.other.insert("template".into(), std::mem::take(&mut element.template).as_str().into());
        }
        if !element.overrides.is_empty() {
            element.other.insert("overrides".into(), serde_json::json!(std::mem::take(&mut element.overrides)));
        }
        element
    }

    /// A copy of a template for the widget at `owner`, with a box at its root.
    pub(super) fn copy_template(&mut self, owner: Slot, name: &SmolStr) -> Option<Element> {
        let copy = self.copy_of(&Element::instance("", name.clone()));
        let mut report = |fault| self.problems.error(Some(&self.tree.names[owner]), fault);
        let Expansion { element: mut copy, faults, .. } = copy.map_err(&mut report).ok()?;
        faults.into_iter().for_each(report);
        copy.components.node.get_or_insert_with(|| crate::UINode::label(""));
        Some(copy)
    }

    /// The entity as a scene file should have it: an instance stays one, where overrides can say how it has changed.
    pub(super) fn saved(&self, slot: Slot) -> Element {
        let collapse = |template| self.templates.collapse(template, &self.snapshot(slot));
        let (mut element, inherited) =
            self.tree.templates.get(&slot).and_then(collapse).unwrap_or_else(|| (self.childless_snapshot(slot), 0));
        if let Some(unused) = self.tree.unused_overrides.get(&slot).filter(|_| !element.template.is_empty()) {
            for (part, fields) in unused.clone() {
                element.overrides.entry(part).or_default().extend(fields);
            }
        }
        element.children = self.own_children(slot).skip(inherited).map(|child| self.saved(child)).collect();
        element
    }

    /// Those that no widget made.
    pub(super) fn own_children(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        self.tree.links.children(slot).filter(|child| !self.tree.links[*child].is(Traits::MADE))
    }
}
