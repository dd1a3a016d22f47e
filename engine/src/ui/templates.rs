//! Templates in a live UI.

use std::sync::Arc;

use smol_str::SmolStr;

use super::Ui;
use crate::Element;
use crate::scene::MOST_ENTITIES;
use crate::tree::{Slot, Traits};

/// An instance that could not be copied, and the reason.
type Unexpanded = (Element, String);

impl Ui {
    /// Adds a template, or replaces the one with its name. Copies that were already made stay as they are.
    pub fn add_template(&mut self, template: Element) {
        Arc::make_mut(&mut self.templates).0.insert(template.name.clone(), template.clone());
        self.header.templates.retain(|listed| listed.name != template.name);
        self.header.templates.push(template);
    }

    /// The elements that `element` stands for, and the name of its template.
    #[inline]
    pub(super) fn expanded(&mut self, element: Element) -> Result<(Element, Option<SmolStr>), Box<Unexpanded>> {
        if element.template.is_empty() && element.overrides.is_empty() {
            return Ok((element, None));
        }
        match self.copy_of(&element) {
            Ok(mut made) => {
                made.children.extend(element.children);
                Ok((made, Some(element.template)))
            }
            Err(fault) => Err(Box::new((element, fault))),
        }
    }

    fn copy_of(&mut self, instance: &Element) -> Result<Element, String> {
        if instance.template.is_empty() {
            return Err("it has overrides, and no template for them to change".into());
        }
        let mut room = MOST_ENTITIES.saturating_sub(self.entity_count());
        self.templates.expand(instance, self.copies_left.as_mut().unwrap_or(&mut room))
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
        let mut copy = copy.map_err(|fault| self.problems.error(Some(&self.tree.names[owner]), fault)).ok()?;
        copy.components.node.get_or_insert_with(|| crate::UINode::label(""));
        Some(copy)
    }

    /// The entity as a scene file should have it: an instance stays one, where overrides can say how it has changed.
    pub(super) fn saved(&self, slot: Slot) -> Element {
        let collapse = |template| self.templates.collapse(template, &self.snapshot(slot));
        let (mut element, inherited) =
            self.tree.templates.get(&slot).and_then(collapse).unwrap_or_else(|| (self.childless_snapshot(slot), 0));
        element.children = self.own_children(slot).skip(inherited).map(|child| self.saved(child)).collect();
        element
    }

    /// Those that no widget made.
    pub(super) fn own_children(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        self.tree.links.children(slot).filter(|child| !self.tree.links[*child].is(Traits::MADE))
    }
}
