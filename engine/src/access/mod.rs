//! The UI as a screen reader meets it.
//!
//! Every entity has a node, so that showing or hiding one changes no list of children. Those with nothing to say are
//! generic containers, which AccessKit's adapters leave out.

mod describe;

use accesskit::{Node, NodeId, TreeId, TreeInfo, TreeUpdate};
use hudlight_core::component::Change;

use crate::document::{Document, access_child_id};
use crate::input::InputScope;
use crate::layout::Needed;
use crate::tree::{Dirty, Slot, SlotVec, Tree, serial_number};
use describe::Describer;

/// legion numbers entities from 1.
const WINDOW: NodeId = NodeId(0);

/// What a screen reader was last told of an entity.
#[derive(PartialEq)]
struct Sent {
    id: NodeId,
    node: Node,
    /// Its children that have no element.
    inner: Vec<Node>,
}

/// What a screen reader was last told.
#[derive(Default)]
pub(crate) struct AccessTree {
    sent: SlotVec<Option<Sent>>,
    /// `None` before the first update.
    title: Option<String>,
    scope: InputScope,
    /// The revisions of the tree and of the hit index, when `scope` was found.
    scope_found_at: (u64, u64),
}

/// Takes note of what layout changed, before painting forgets it.
#[inline]
pub(crate) fn note_layout_changes(Document { tree, layout, .. }: &mut Document) {
    if tree.is_tracking_access() {
        for (slot, change) in layout.paint_dirty().iter() {
            tree.mark_access_dirty(slot, change);
        }
    }
}

fn node_id(tree: &Tree, slot: Slot) -> Option<NodeId> {
    if slot == Slot::ROOT { Some(WINDOW) } else { tree.entity(slot).map(serial_number).map(NodeId) }
}

/// A control is named by what is inside it, and a widget may be by the label before it.
fn mark_dependents(tree: &Tree, dirty: &mut Dirty) {
    let above = dirty.iter().flat_map(|(slot, _)| tree.links().ancestry(slot).skip(1));
    for control in above.filter(|slot| tree.is_control(*slot)).collect::<Vec<_>>() {
        dirty.mark(control, Change::TEXT);
    }
    let after = dirty.iter().filter_map(|(slot, _)| tree.links()[slot].next);
    for captioned in after.filter(|next| !tree.links()[*next].mask.is_empty()).collect::<Vec<_>>() {
        dirty.mark(captioned, Change::TEXT);
    }
}

impl AccessTree {
    /// What has changed since the last call, or all of it on the first.
    pub fn update(&mut self, document: &mut Document, title: &str) -> TreeUpdate {
        profiling::scope!("accessibility");
        let is_first = self.title.is_none();
        let mut everything = is_first.then_some(Change::STRUCTURE);
        let now = (document.tree.input_scope_revision(), document.layout.hit_revision());
        if std::mem::replace(&mut self.scope_found_at, now) != now
            && std::mem::replace(&mut self.scope, document.input_query().scope()) != self.scope
        {
            everything.get_or_insert(Change::ORDER);
        }

        if self.scope.has_backdrops() {
            // Whether an element is behind one goes by its box.
            document.require(Needed::Everything);
        }
        document.update_sight();
        note_layout_changes(document);
        let mut dirty = document.tree.stop_tracking_access();
        if self.title.as_deref() != Some(title) {
            self.title = Some(title.into());
            dirty.mark(Slot::ROOT, Change::TEXT);
        }
        if let Some(change) = everything {
            for slot in document.tree.links().subtree(Slot::ROOT) {
                dirty.mark(slot, change);
            }
        }
        mark_dependents(&document.tree, &mut dirty);
        let mut nodes = Vec::new();
        while let Some((slot, change)) = dirty.pop() {
            self.add_if_changed(document, slot, change, &mut nodes);
        }
        document.tree.track_access(dirty);

        let focused = document.active_descendant().or(document.interaction.focused());
        let focus = focused.and_then(|slot| node_id(&document.tree, slot)).unwrap_or(WINDOW);
        let tree = is_first.then(|| TreeInfo { toolkit_name: Some("Hudlight".into()), ..TreeInfo::new(WINDOW) });
        TreeUpdate { nodes, tree, tree_id: TreeId::ROOT, focus }
    }

    fn add_if_changed(&mut self, document: &Document, slot: Slot, change: Change, nodes: &mut Vec<(NodeId, Node)>) {
        let (tree, describer) = (&document.tree, Describer::new(document, &self.scope));
        let Some(id) = node_id(tree, slot) else { return };
        let (mut node, inner) = match slot {
            Slot::ROOT => (describer.window(self.title.as_deref().unwrap_or_default()), Vec::new()),
            _ => describer.describe(slot),
        };
        let inner_ids = (0..inner.len()).filter_map(|index| Some(access_child_id(tree.entity(slot)?, index)));
        let last = self.sent.reach(slot);
        node.set_children(match last {
            Some(last) if last.id == id && last.inner.len() == inner.len() && !change.contains(Change::STRUCTURE) => {
                last.node.children().to_vec()
            }
            _ => {
                inner_ids.clone().chain(tree.links().children(slot).filter_map(|child| node_id(tree, child))).collect()
            }
        });
        let new = Sent { id, node, inner };
        if last.as_ref() != Some(&new) {
            nodes.push((id, new.node.clone()));
            nodes.extend(inner_ids.zip(new.inner.iter().cloned()));
            *last = Some(new);
        }
    }
}
