//! What a screen reader is told of one entity.

use accesskit::{Action, Node, Role};
use hudlight_core::component::ComponentMask;
use hudlight_core::geometry::Rect;
use hudlight_core::model::{Kind, UINode};
use smol_str::SmolStr;

use crate::document::Document;
use crate::input::InputScope;
use crate::layout::Layout;
use crate::tree::{NodeFlags, Slot, Tree};

pub(super) struct Describer<'a> {
    document: &'a Document,
    tree: &'a Tree,
    layout: &'a Layout,
    scope: &'a InputScope,
}

impl<'a> Describer<'a> {
    pub fn new(document: &'a Document, scope: &'a InputScope) -> Self {
        Self { document, tree: &document.tree, layout: &document.layout, scope }
    }

    pub fn window(&self, title: &str) -> Node {
        let mut window = Node::new(Role::Window);
        window.set_label(title);
        window.set_bounds(self.device_bounds(self.layout.view().rect()));
        window
    }

    /// The entity's node, with no children yet, and those of its children that have no element.
    pub fn describe(&self, slot: Slot) -> (Node, Vec<Node>) {
        let mut node = self.document.access_node(slot);
        let element = self.tree.node(slot).filter(|_| self.document.input_query().is_reachable(self.scope, slot));
        if !element.is_some_and(|element| self.describe_element(slot, element, &mut node))
            && !self.describe_screen(slot, &mut node)
        {
            return (Node::new(Role::GenericContainer), Vec::new());
        }
        if self.tree.is_disabled(slot) {
            node.set_disabled();
            node.clear_actions();
        }
        if self.tree.links()[slot].is(NodeFlags::CLIPPED) {
            node.add_action(Action::ScrollIntoView);
            if let Some(row) = self.tree.row_number(slot) {
                node.set_position_in_set(row as usize);
            }
        }
        node.set_author_id(self.tree.name(slot).as_str());
        if let Some(bounds) = self.bounds(slot) {
            node.set_bounds(self.device_bounds(bounds));
        }
        let mut children = Vec::new();
        self.document
            .read_widgets(slot, |widget, this, state, cx| children.extend(widget.access_children(this, state, cx)));
        (node, children)
    }

    /// `None` for an element that is out of sight. A reader can still reach it and scroll to it, and need not be told of
    /// every row of a list each time that they all move.
    fn bounds(&self, slot: Slot) -> Option<Rect> {
        let (tree, layout, view) = (self.tree, self.layout, self.layout.view().rect());
        if !tree.links()[slot].is_node || !layout.is_shown(tree, slot) {
            return Some(view);
        }
        layout.in_sight(slot)?;
        let touches =
            |one: &Rect, other: Rect| one.min().cmple(other.max()).all() && one.max().cmpge(other.min()).all();
        let is_seen = |own: &Rect| {
            let mut clips = tree.clips_around(slot).filter_map(|clip| layout.rect(tree, clip));
            (tree.surface_of(slot).is_some() || touches(own, view)) && clips.all(|clip| touches(own, clip))
        };
        layout.rect(tree, slot).map_or(Some(view), |own| Some(own).filter(is_seen))
    }

    fn enclosing_control(&self, slot: Slot) -> Option<Slot> {
        self.tree.links().containers(slot).find(|container| self.tree.is_control(*container))
    }

    /// Returns false if it is not a screen that is showing.
    fn describe_screen(&self, slot: Slot, node: &mut Node) -> bool {
        let is_in_scope = self.scope.modal.is_none_or(|modal| self.tree.links().is_within(slot, modal));
        let is_showing = is_in_scope && self.layout.screens().state(Some(slot)).showing;
        let Some(screen) = self.tree.screen(slot).filter(|_| is_showing) else { return false };
        node.set_role(if screen.modal { Role::Dialog } else { Role::Group });
        node.set_label(self.tree.name(slot).as_str());
        if screen.modal {
            node.set_modal();
        }
        true
    }

    /// Gives `node`, which has what the entity's widgets said, a role and a name. Returns false if it has nothing to say.
    fn describe_element(&self, slot: Slot, element: &UINode, node: &mut Node) -> bool {
        let is_control = self.tree.is_control(slot);
        if is_control || node.role() != Role::Unknown {
            if node.role() == Role::Unknown {
                node.set_role(Role::Button);
            }
            if node.label().is_none() {
                node.set_label(self.control_name(slot, element, node.role()));
            }
            if is_control {
                node.add_action(Action::Click);
            }
            if self.document.input_query().is_focusable(self.scope, slot) {
                node.add_action(Action::Focus);
            }
            if node.numeric_value_step().is_some() {
                for action in [Action::Increment, Action::Decrement, Action::SetValue] {
                    node.add_action(action);
                }
            }
            return true;
        }
        // A tooltip is its owner's description, and a ghost is a copy.
        let is_in_popup = self.tree.links().ancestry(slot).any(|above| self.tree.links()[above].is(NodeFlags::POPUP));
        let Some(words) = self.words(slot).filter(|_| self.enclosing_control(slot).is_none() && !is_in_popup) else {
            return false;
        };
        let is_text = element.has_label();
        node.set_role(match element.kind {
            _ if is_text => Role::Label,
            Kind::Image => Role::Image,
            _ => Role::Group,
        });
        if is_text {
            node.set_value(words.as_str())
        } else {
            node.set_label(words.as_str())
        }
        true
    }

    /// Its label; or else its text and all that shows inside it; or else, for a bare icon, its entity's name.
    fn control_name(&self, slot: Slot, control: &UINode, role: Role) -> String {
        let label = self.document.messages().attribute(slot, "label", &control.accessible_label);
        if !label.is_empty() {
            return label.into();
        }
        // An input shows its value, and a scroll view is not named by all that it holds.
        let is_named_by_contents = matches!(
            role,
            Role::Button | Role::CheckBox | Role::RadioButton | Role::Switch | Role::TreeItem | Role::ColumnHeader
        );
        if self.tree.has(slot, ComponentMask::SCROLL)
            || (self.tree.has(slot, ComponentMask::HAS_PARTS) && !is_named_by_contents)
        {
            return self.caption(slot).unwrap_or(self.tree.name(slot).clone()).into();
        }
        let is_part = |&part: &Slot| {
            let is_inside = !self.tree.is_control(part) && self.enclosing_control(part) == Some(slot);
            self.layout.is_shown(self.tree, part) && (part == slot || is_inside)
        };
        let parts = self.tree.links().subtree(slot).filter(is_part);
        let words: Vec<_> = parts.filter_map(|part| self.words(part)).collect();
        if words.is_empty() { self.tree.name(slot).to_string() } else { words.join(" ") }
    }

    /// The words of the label that stands just before a widget in a container.
    fn caption(&self, slot: Slot) -> Option<SmolStr> {
        let links = &self.tree.links()[slot];
        let before = links.previous.filter(|before| links.is(NodeFlags::ITEM) && !self.tree.is_control(*before))?;
        self.words(before)
    }

    fn words(&self, slot: Slot) -> Option<SmolStr> {
        let node = self.tree.node(slot)?;
        let text = if node.has_label() { node.text.replace('\u{fffc}', "") } else { String::new() };
        [self.document.messages().attribute(slot, "label", &node.accessible_label), text.trim().into()]
            .into_iter()
            .find(|words| !words.is_empty())
    }

    fn device_bounds(&self, rect: Rect) -> accesskit::Rect {
        let [min, max] =
            [rect.min(), rect.max()].map(|corner| (corner * self.layout.view().dpr).to_array().map(f64::from));
        accesskit::Rect::new(min[0], min[1], max[0], max[1])
    }
}
