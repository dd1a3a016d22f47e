//! The UI as a screen reader meets it.
//!
//! Every entity has a node, so that showing or hiding one changes no list of children. Those with nothing to say are
//! generic containers, which AccessKit's adapters leave out.

mod widgets;

use accesskit::{Action, ActionRequest, Node, NodeId, Role, TreeId, TreeInfo, TreeUpdate};
use smol_str::SmolStr;

use super::Ui;
use super::input::Reach;
use crate::model::{Change, Has};
use crate::tree::{Dirty, Slot, SlotVec, Traits, serial_number};
use crate::{Kind, Navigation, UINode};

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
        self.settle();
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
        self.mark_enclosing_controls(&mut unspoken);
        // A widget may be named by the label before it.
        let captioned: Vec<_> = unspoken.iter().filter_map(|(slot, _)| self.tree.links[slot].next).collect();
        captioned
            .into_iter()
            .filter(|next| !self.tree.links[*next].has.is_empty())
            .for_each(|next| unspoken.mark(next, Change::TEXT));
        let mut nodes = Vec::new();
        while let Some((slot, change)) = unspoken.pop() {
            self.add_changed_nodes(&mut spoken, slot, change, &mut nodes);
        }

        let option =
            self.widgets.open.as_ref().and_then(|open| self.rows(open.list).find(|(row, _)| *row == open.highlighted));
        let focus = option
            .map(|(_, row)| row)
            .or(self.interaction.focus.current)
            .and_then(|slot| self.node_id(slot))
            .unwrap_or(WINDOW);

        (self.spoken, self.tree.unspoken) = (Some(spoken), Some(unspoken));
        let tree = is_first.then(|| TreeInfo { toolkit_name: Some("Hudlight".into()), ..TreeInfo::new(WINDOW) });
        TreeUpdate { nodes, tree, tree_id: TreeId::ROOT, focus }
    }

    /// Stops keeping track for [`accessibility_update`](Self::accessibility_update), whose next call gives the whole tree.
    pub fn stop_accessibility(&mut self) {
        (self.spoken, self.tree.unspoken) = (None, None);
    }

    /// Does what an assistive technology asks: clicks, focuses, sets a value or scrolls. Returns whether it could.
    pub fn accessibility_action(&mut self, request: &ActionRequest) -> bool {
        self.lay_out();
        let slot = self.tree.by_entity.by_number(request.target_node.0);
        let slot = slot.filter(|&slot| !self.tree.is_disabled(slot) && self.is_reachable(&self.reach(), slot));
        let Some((slot, entity)) = slot.and_then(|slot| Some((slot, self.tree.entities[slot]?))) else { return false };
        let is_done = match request.action {
            Action::Focus | Action::Click if self.tree.is_control(slot) => {
                let is_focused = self.focus(entity);
                self.show_focus();
                self.lay_out();
                match (request.action, self.option_number(slot)) {
                    (Action::Focus, option) => {
                        option.inspect(|option| self.highlight(*option, true)).is_some() || is_focused
                    }
                    _ if self.carried_by_focus().is_some() => {
                        is_focused && self.navigate_widgets(Navigation::Activate).is_some()
                    }
                    _ => {
                        self.activate(slot);
                        true
                    }
                }
            }
            action => self.act_on_widget(slot, action, request.data.as_ref()).is_some(),
        };
        self.run_due_handlers();
        is_done
    }

    /// Takes note of what layout changed, before painting forgets it.
    #[inline]
    pub(super) fn note_unspoken(&mut self) {
        if let Some(unspoken) = &mut self.tree.unspoken {
            self.layout.unpainted.iter().for_each(|(slot, change)| unspoken.mark(slot, change));
        }
    }

    /// What is on a surface has other bounds in the window then, with no layout to say so.
    pub(super) fn note_surfaces_moved(&mut self) {
        if let Some(unspoken) = &mut self.tree.unspoken {
            let on_surfaces = self.tree.extras.surface.keys().flat_map(|surface| self.tree.links.subtree(*surface));
            on_surfaces.for_each(|slot| unspoken.mark(slot, Change::POSITION));
        }
    }

    /// A control is named by what is inside it.
    fn mark_enclosing_controls(&self, unspoken: &mut Dirty) {
        let above = unspoken.iter().flat_map(|(slot, _)| self.tree.links.ancestry(slot).skip(1));
        let buttons: Vec<_> = above.filter(|slot| self.tree.is_control(*slot)).collect();
        buttons.into_iter().for_each(|button| unspoken.mark(button, Change::TEXT));
    }

    fn enclosing_control(&self, slot: Slot) -> Option<Slot> {
        self.tree.links.containers(slot).find(|container| self.tree.is_control(*container))
    }

    fn node_id(&self, slot: Slot) -> Option<NodeId> {
        if slot == Slot::ROOT { Some(WINDOW) } else { self.tree.entities[slot].map(serial_number).map(NodeId) }
    }

    fn add_changed_nodes(&self, spoken: &mut Spoken, slot: Slot, change: Change, nodes: &mut Vec<(NodeId, Node)>) {
        let Some(id) = self.node_id(slot) else { return };
        let mut node = self.describe(spoken, slot, id);
        let has_runs = |node: &Node| node.placeholder().is_some();
        let runs = if has_runs(&node) { self.text_runs(slot, id) } else { Vec::new() };
        let last = spoken.nodes.reach(slot);
        let children: Vec<_> = match last {
            Some((same, last))
                if *same == id && !change.contains(Change::STRUCTURE) && !has_runs(last) && !has_runs(&node) =>
            {
                last.children().into()
            }
            _ => runs
                .iter()
                .map(|(id, _)| *id)
                .chain(self.tree.links.children(slot).filter_map(|child| self.node_id(child)))
                .collect(),
        };
        node.set_children(children);
        let new = Some((id, node));
        if new != *last {
            last.clone_from(&new);
            nodes.extend(new.into_iter().chain(runs));
        }
    }

    fn describe(&self, Spoken { reach, title, .. }: &Spoken, slot: Slot, id: NodeId) -> Node {
        if slot == Slot::ROOT {
            let mut window = Node::new(Role::Window);
            window.set_label(title.as_str());
            window.set_bounds(self.device_bounds(self.layout.view.rect()));
            return window;
        }
        let element = self.tree.nodes[slot].as_ref().filter(|_| self.is_reachable(reach, slot));
        let described = element.and_then(|element| self.describe_element(reach, slot, id, element));
        let mut node =
            described.or_else(|| self.describe_screen(reach, slot)).unwrap_or(Node::new(Role::GenericContainer));
        if node.role() != Role::GenericContainer {
            self.describe_extras(slot, &mut node);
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

    fn describe_element(&self, reach: &Reach, slot: Slot, id: NodeId, element: &UINode) -> Option<Node> {
        let is_control = self.tree.is_control(slot);
        if let Some(mut node) = self.describe_widget(slot, id).or_else(|| is_control.then(|| Node::new(Role::Button))) {
            node.set_label(self.control_name(slot, element));
            if is_control && !self.tree.is_disabled(slot) {
                node.add_action(Action::Click);
            }
            if self.is_focusable(reach, slot) {
                node.add_action(Action::Focus);
            }
            return Some(node);
        }
        // A tooltip is its owner's description, and a ghost is a copy.
        let is_in_popup = self.tree.links.ancestry(slot).any(|above| self.tree.links[above].is(Traits::FLOATS));
        let words = self.words(slot).filter(|_| self.enclosing_control(slot).is_none() && !is_in_popup)?;
        let is_text = element.has_label();
        let mut node = Node::new(match element.kind {
            _ if is_text => Role::Label,
            Kind::Image => Role::Image,
            _ => Role::Group,
        });
        if is_text {
            node.set_value(words.as_str())
        } else {
            node.set_label(words.as_str())
        }
        Some(node)
    }

    /// Its label; or else its text and all that shows inside it; or else, for a bare icon, its entity's name.
    fn control_name(&self, slot: Slot, control: &UINode) -> String {
        let label = self.translated(slot, "label", &control.accessible_label);
        // These show their values, and a scroll view is not named by all that it holds.
        if !label.is_empty()
            || self.tree.links[slot].has.intersects(Has::DROPDOWN | Has::TEXT_FIELD | Has::SLIDER | Has::SCROLL)
        {
            return if label.is_empty() { self.caption(slot).unwrap_or(self.tree.names[slot].clone()) } else { label }
                .into();
        }
        let is_part = |&part: &Slot| {
            let is_inside = !self.tree.is_control(part) && self.enclosing_control(part) == Some(slot);
            self.layout.boxes[part].shown && (part == slot || is_inside)
        };
        let parts = self.tree.links.subtree(slot).filter(is_part);
        let words: Vec<_> = parts.filter_map(|part| self.words(part)).collect();
        if words.is_empty() { self.tree.names[slot].to_string() } else { words.join(" ") }
    }

    /// The words of the label that stands just before a widget in a container.
    fn caption(&self, slot: Slot) -> Option<SmolStr> {
        let links = &self.tree.links[slot];
        let before = links.previous.filter(|before| links.is(Traits::ITEM) && !self.tree.is_control(*before))?;
        self.words(before)
    }

    fn words(&self, slot: Slot) -> Option<SmolStr> {
        let node = self.tree.nodes[slot].as_ref()?;
        let text = if node.has_label() { node.text.replace('\u{fffc}', "") } else { String::new() };
        [self.translated(slot, "label", &node.accessible_label), text.trim().into()]
            .into_iter()
            .find(|words| !words.is_empty())
    }

    fn device_bounds(&self, rect: crate::Rect) -> accesskit::Rect {
        let [min, max] =
            [rect.min(), rect.max()].map(|corner| (corner * self.layout.view.dpr).to_array().map(f64::from));
        accesskit::Rect::new(min[0], min[1], max[0], max[1])
    }
}
