//! The UI as a screen reader meets it.
//!
//! Every entity has a node, so that showing or hiding one changes no list of children. Those with nothing to say are
//! generic containers, which AccessKit's adapters leave out.

use accesskit::{Action, ActionRequest, Node, NodeId, Role, TreeId, TreeInfo, TreeUpdate};

use super::Ui;
use super::input::Reach;
use crate::model::Change;
use crate::tree::{Dirty, Slot, SlotVec, serial_number};
use crate::{Kind, UINode};

/// legion numbers entities from 1.
const WINDOW: NodeId = NodeId(0);

/// What the listener was last told.
#[derive(Default)]
pub(super) struct Spoken {
    nodes: SlotVec<Option<(NodeId, Node)>>,
    title: String,

    reach: Reach,
    /// The tree's revision and the count of boxes placed, when `reach` was found.
    reach_found_at: (u64, u64),
}

impl Ui {
    /// What has changed in the AccessKit tree since the last call, or all of it on the first. Until that first call,
    /// accessibility costs nothing. Bounds are in device pixels.
    pub fn accessibility_update(&mut self, window_title: &str) -> TreeUpdate {
        self.lay_out();
        let is_first = self.spoken.is_none();
        let mut spoken = self.spoken.take().unwrap_or_default();
        let mut everything = is_first.then_some(Change::STRUCTURE);
        let now = (self.tree.reach_revision, self.stats.placed);
        if std::mem::replace(&mut spoken.reach_found_at, now) != now
            && std::mem::replace(&mut spoken.reach, self.reach()) != spoken.reach
        {
            everything.get_or_insert(Change::ORDER);
        }

        self.note_unspoken();
        let mut unspoken = self.tree.unspoken.take().unwrap_or_default();
        if spoken.title != window_title {
            spoken.title = window_title.into();
            unspoken.mark(Slot::ROOT, Change::TEXT);
        }
        if let Some(change) = everything {
            self.tree.links.subtree(Slot::ROOT).for_each(|slot| unspoken.mark(slot, change));
        }
        self.mark_enclosing_buttons(&mut unspoken);
        let mut nodes = Vec::new();
        while let Some((slot, change)) = unspoken.pop() {
            nodes.extend(self.changed_node(&mut spoken, slot, change));
        }

        let focus = self.interaction.focus.current.and_then(|slot| self.node_id(slot)).unwrap_or(WINDOW);

        (self.spoken, self.tree.unspoken) = (Some(spoken), Some(unspoken));
        let tree = is_first.then(|| TreeInfo { toolkit_name: Some("Hudlight".into()), ..TreeInfo::new(WINDOW) });
        TreeUpdate { nodes, tree, tree_id: TreeId::ROOT, focus }
    }

    /// Stops keeping track for [`accessibility_update`](Self::accessibility_update), whose next call gives the whole tree.
    pub fn stop_accessibility(&mut self) {
        (self.spoken, self.tree.unspoken) = (None, None);
    }

    /// Clicks or focuses a button for an assistive technology. Returns whether it could.
    pub fn accessibility_action(&mut self, request: &ActionRequest) -> bool {
        self.lay_out();
        let slot = self.tree.by_entity.by_number(request.target_node.0);
        let slot = slot.filter(|&slot| self.tree.is_button(slot) && self.is_reachable(&self.reach(), slot));
        let Some((slot, entity)) = slot.and_then(|slot| Some((slot, self.tree.entities[slot]?))) else { return false };
        if !matches!(request.action, Action::Click | Action::Focus) {
            return false;
        }
        let is_focused = self.focus(entity);
        self.show_focus();
        if request.action == Action::Click {
            self.activate(slot);
        }
        is_focused || request.action == Action::Click
    }

    /// Takes note of what layout changed, before painting forgets it.
    #[inline]
    pub(super) fn note_unspoken(&mut self) {
        if let Some(unspoken) = &mut self.tree.unspoken {
            self.layout.unpainted.iter().for_each(|(slot, change)| unspoken.mark(slot, change));
        }
    }

    /// A button is named by what is inside it.
    fn mark_enclosing_buttons(&self, unspoken: &mut Dirty) {
        let above = unspoken.iter().flat_map(|(slot, _)| self.tree.links.ancestry(slot).skip(1));
        let buttons: Vec<_> = above.filter(|slot| self.tree.is_button(*slot)).collect();
        buttons.into_iter().for_each(|button| unspoken.mark(button, Change::TEXT));
    }

    fn enclosing_button(&self, slot: Slot) -> Option<Slot> {
        self.tree.links.containers(slot).find(|container| self.tree.is_button(*container))
    }

    fn node_id(&self, slot: Slot) -> Option<NodeId> {
        if slot == Slot::ROOT { Some(WINDOW) } else { self.tree.entities[slot].map(serial_number).map(NodeId) }
    }

    fn changed_node(&self, spoken: &mut Spoken, slot: Slot, change: Change) -> Option<(NodeId, Node)> {
        let (id, mut node) = (self.node_id(slot)?, self.describe(spoken, slot));
        let last = spoken.nodes.reach(slot);
        let children: Vec<_> = match last {
            Some((same, last)) if *same == id && !change.contains(Change::STRUCTURE) => last.children().into(),
            _ => self.tree.links.children(slot).filter_map(|child| self.node_id(child)).collect(),
        };
        node.set_children(children);
        let new = Some((id, node));
        (new != *last).then(|| last.clone_from(&new)).and(new)
    }

    fn describe(&self, Spoken { reach, title, .. }: &Spoken, slot: Slot) -> Node {
        if slot == Slot::ROOT {
            let mut window = Node::new(Role::Window);
            window.set_label(title.as_str());
            window.set_bounds(self.device_bounds(self.layout.view.rect()));
            return window;
        }
        let element = self.tree.nodes[slot].as_ref().filter(|_| self.is_reachable(reach, slot));
        let described = element.and_then(|element| self.describe_element(reach, slot, element));
        let mut node =
            described.or_else(|| self.describe_screen(reach, slot)).unwrap_or(Node::new(Role::GenericContainer));
        if node.role() != Role::GenericContainer {
            node.set_author_id(self.tree.names[slot].as_str());
            node.set_bounds(self.device_bounds(self.layout.rect(&self.tree, slot).unwrap_or(self.layout.view.rect())));
        }
        node
    }

    fn describe_screen(&self, reach: &Reach, slot: Slot) -> Option<Node> {
        if reach.modal.is_some_and(|modal| !self.tree.links.is_within(slot, modal)) {
            return None;
        }
        let screen = self.tree.screens.get(&slot).filter(|_| self.layout.screens.state(Some(slot)).showing)?;
        let mut node = Node::new(if screen.modal { Role::Dialog } else { Role::Group });
        node.set_label(self.tree.names[slot].as_str());
        if screen.modal {
            node.set_modal();
        }
        Some(node)
    }

    fn describe_element(&self, reach: &Reach, slot: Slot, element: &UINode) -> Option<Node> {
        if element.kind == Kind::Button {
            let mut button = Node::new(Role::Button);
            button.set_label(self.button_name(slot, element));
            button.add_action(Action::Click);
            if self.is_focusable(reach, slot) {
                button.add_action(Action::Focus);
            }
            return Some(button);
        }
        let words = words(element).filter(|_| self.enclosing_button(slot).is_none())?;
        let is_text = element.has_label();
        let mut node = Node::new(match element.kind {
            _ if is_text => Role::Label,
            Kind::Image => Role::Image,
            _ => Role::Group,
        });
        if is_text {
            node.set_value(words)
        } else {
            node.set_label(words)
        }
        Some(node)
    }

    /// Its label; or else its text and all that shows inside it; or else, for a bare icon, its entity's name.
    fn button_name(&self, slot: Slot, button: &UINode) -> String {
        if !button.accessible_label.is_empty() {
            return button.accessible_label.to_string();
        }
        let is_part = |&part: &Slot| {
            let is_inside = !self.tree.is_button(part) && self.enclosing_button(part) == Some(slot);
            self.layout.boxes[part].shown && (part == slot || is_inside)
        };
        let parts = self.tree.links.subtree(slot).filter(is_part);
        let words: Vec<_> = parts.filter_map(|part| words(self.tree.nodes[part].as_ref()?)).collect();
        if words.is_empty() { self.tree.names[slot].to_string() } else { words.join(" ") }
    }

    fn device_bounds(&self, rect: crate::Rect) -> accesskit::Rect {
        let [min, max] =
            [rect.min(), rect.max()].map(|corner| (corner * self.layout.view.dpr).to_array().map(f64::from));
        accesskit::Rect::new(min[0], min[1], max[0], max[1])
    }
}

fn words(node: &UINode) -> Option<&str> {
    let text = if node.has_label() { node.text.trim() } else { "" };
    [node.accessible_label.as_str(), text].into_iter().find(|words| !words.is_empty())
}
