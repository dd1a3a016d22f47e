//! Checks templates, and the components that go beside a node.

use super::strays;
use crate::model::{Component, Has};
use crate::problem::Problems;
use crate::scene::MOST_ENTITIES;
use crate::tree::{Slot, Traits};
use crate::{Element, Kind, UIBoxStyle, UIDropdown, UIList, UINode, UITooltip, Ui};

impl Ui {
    /// Those that nothing has copied yet too.
    pub(super) fn check_templates(&self, problems: &mut Problems) {
        let mut allowance = 2 * MOST_ENTITIES;
        for template in &self.header.templates {
            let copy = self.templates.expand(&Element::instance("", template.name.clone()), &mut allowance);
            for fault in copy.iter().flat_map(|copy| &copy.faults) {
                problems.error(None, format!("in the template {:?}: {fault}", template.name));
            }
            match copy.map(|copy| copy.element) {
                Ok(mut copy) => copy.for_each_mut(&mut |element| {
                    let mut report = |fault: String| {
                        problems.error(Some(&element.name), format!("in the template {:?}: {fault}", template.name))
                    };
                    element.components.repair(&mut report);
                    let keys = element.other.keys().filter_map(|key| strays::of_entity(key));
                    let components = element.components.other.keys().filter_map(|key| strays::of_components(key));
                    keys.chain(components).for_each(|fault| problems.warn(Some(&element.name), fault));
                    let image = element.components.node.as_ref().map(|node| &node.image).filter(|id| !id.is_empty());
                    if let Some(id) = image.filter(|id| self.images.get(id).is_none()) {
                        problems.warn(Some(&element.name), self.images.unknown(id));
                    }
                }),
                Err(fault) => problems.error(None, fault),
            }
        }
    }

    pub(super) fn check_extras(&self, slot: Slot, problems: &mut Problems) {
        let (tree, links) = (&self.tree, &self.tree.links[slot]);
        let name = Some(&tree.names[slot]);
        let dropdown = tree.get::<UIDropdown>(slot).into_iter().flat_map(|it| [&it.list_template, &it.option_template]);
        let optional =
            dropdown.chain(tree.get::<UITooltip>(slot).map(|it| &it.template)).filter(|name| !name.is_empty());
        for fault in optional
            .chain(tree.get::<UIList>(slot).map(|it| &it.template))
            .filter_map(|it| self.templates.get(it).err())
        {
            problems.error(name, fault);
        }
        let icons = tree
            .costume(slot)
            .and_then(|it| it.spans.as_deref())
            .unwrap_or_default()
            .iter()
            .filter_map(|span| span.icon.as_ref());
        icons.filter(|id| self.images.get(id).is_none()).for_each(|id| problems.warn(name, self.images.unknown(id)));
        let Some(node) = tree.undressed(slot) else { return };
        let has_text = node.has_label() && node.is_specified(UINode::TEXT);
        let has_gradient = tree.get::<UIBoxStyle>(slot).is_some_and(|style| !style.gradient.is_empty());
        let faults = [
            (
                has_text && links.has.intersects(Has::CONTAINER | Has::SCROLLS | Has::SLIDER),
                "it shows no text of its own; put a label in it or beside it",
            ),
            (has_text && links.has.contains(Has::TEXT_FIELD), "a field's text is not used; set UITextField.value"),
            (
                has_gradient
                    && tree.nodes[slot].as_ref().is_some_and(|node| matches!(node.kind, Kind::Text | Kind::Image)),
                "only a panel or a button has a fill for a gradient",
            ),
            ((links.has & Has::INPUT).bits().count_ones() > 1, "it is more than one kind of widget"),
            (
                links.has.contains(Has::PART) && tree.owner_of_part(slot).is_none(),
                "it is a UIPart, and no widget is above it",
            ),
            (
                links.has.contains(Has::LIST)
                    && node.h <= 0.0
                    && !links.is(Traits::ITEM)
                    && !links.has.contains(Has::RECT_TRANSFORM),
                "a list needs an h, or it shows no rows",
            ),
        ];
        faults.into_iter().filter(|(is_so, _)| *is_so).for_each(|(_, fault)| problems.warn(name, fault.into()));
    }
}
