//! Checks templates, and the components that go beside a node.

use hudlight_core::Element;
use hudlight_core::component::{AnyComponent, ComponentMask};
use hudlight_core::model::{Kind, UIBoxStyle, UINode};
use hudlight_core::widget::WidgetFlags;

use super::{Checker, unknown_keys};
use crate::problem::Problems;
use crate::scene::MAX_ENTITIES;
use crate::tree::Slot;

impl Checker<'_> {
    /// Checks every template, including those that nothing has copied yet.
    pub(super) fn check_templates(&self, problems: &mut Problems) {
        let mut allowance = 2 * MAX_ENTITIES;
        for template in &self.header.templates {
            let copy = self.document.templates.expand(&Element::instance("", template.name.clone()), &mut allowance);
            for fault in copy.iter().flat_map(|copy| &copy.faults) {
                problems.error(None, format!("in the template {:?}: {fault}", template.name));
            }
            match copy.map(|copy| copy.element) {
                Ok(mut copy) => copy.for_each_mut(&mut |element| {
                    let mut report = |fault: String| {
                        problems.error(Some(&element.name), format!("in the template {:?}: {fault}", template.name))
                    };
                    element.components.repair(&mut report);
                    let keys = element.other.keys().filter_map(|key| unknown_keys::of_entity(key));
                    let components = element.components.other.keys().filter_map(|key| unknown_keys::of_components(key));
                    for fault in keys.chain(components) {
                        problems.warn(Some(&element.name), fault);
                    }
                    let image = element.components.node.as_ref().map(|node| &node.image).filter(|id| !id.is_empty());
                    if let Some(id) = image.filter(|id| self.document.images.get(id).is_none()) {
                        problems.warn(Some(&element.name), self.document.images.unknown(id));
                    }
                }),
                Err(fault) => problems.error(None, fault),
            }
        }
    }

    pub(super) fn check_components(&self, slot: Slot, problems: &mut Problems) {
        let (tree, links) = (&self.document.tree, &self.document.tree.links()[slot]);
        let name = Some(tree.name(slot));
        self.document.check_widgets(slot, &mut |severity, fault| problems.report(severity, name, fault));
        let icons = tree
            .style_override(slot)
            .and_then(|it| it.spans.as_deref())
            .unwrap_or_default()
            .iter()
            .filter_map(|span| span.icon.as_ref());
        for id in icons.filter(|id| self.document.images.get(id).is_none()) {
            problems.warn(name, self.document.images.unknown(id));
        }
        let Some(node) = tree.base_node(slot) else { return };
        let has_text = node.has_label() && node.is_specified(UINode::TEXT);
        let has_gradient = tree.get::<UIBoxStyle>(slot).is_some_and(|style| !style.gradient.is_empty());
        let faults = [
            (
                has_text
                    && (links.mask.intersects(ComponentMask::CONTAINER | ComponentMask::SCROLLS)
                        || tree.widget_style(slot).is_some_and(|style| style.hides_text)),
                "it shows no text of its own; put a label in it or beside it",
            ),
            (
                has_gradient && tree.node(slot).is_some_and(|node| matches!(node.kind, Kind::Text | Kind::Image)),
                "only a panel or a button has a fill for a gradient",
            ),
            (
                tree.widgets(slot).filter(|(widget, _)| widget.flags().contains(WidgetFlags::INPUT)).count() > 1,
                "it is more than one kind of widget",
            ),
            (
                links.mask.contains(ComponentMask::PART) && tree.owner_of_part(slot).is_none(),
                "it is a UIPart, and no widget is above it",
            ),
        ];
        for (_, fault) in faults.into_iter().filter(|(applies, _)| *applies) {
            problems.warn(name, fault.into());
        }
    }
}
