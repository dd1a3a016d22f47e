//! Reads the AccessKit tree through the library that its platform adapters use.

use accesskit::{Action, ActionRequest, TreeId};
use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler, common_filter};
use hudlight_engine::{Ui, accesskit};

pub struct Listener(Tree);

struct Unheeding;

impl TreeChangeHandler for Unheeding {
    fn node_added(&mut self, _: &NodeRef) {}
    fn node_updated(&mut self, _: &NodeRef, _: &NodeRef) {}
    fn focus_moved(&mut self, _: Option<&NodeRef>, _: Option<&NodeRef>) {}
    fn node_removed(&mut self, _: &NodeRef) {}
}

impl Listener {
    pub fn new(ui: &mut Ui) -> Self {
        ui.stop_accessibility();
        Self(Tree::new(ui.accessibility_update("Game"), true))
    }

    /// Returns how many nodes were sent. It panics on an update that does not fit the tree.
    pub fn catch_up(&mut self, ui: &mut Ui) -> usize {
        let update = ui.accessibility_update("Game");
        let count = update.nodes.len();
        self.0.update_and_process_changes(update, &mut Unheeding);
        count
    }

    /// What a screen reader finds, one node to a line, with a star on the focused one.
    pub fn outline(&self, with_bounds: bool) -> Vec<String> {
        fn visit(node: NodeRef, depth: usize, with_bounds: bool, lines: &mut Vec<String>) {
            let words = node.label().or(node.value()).unwrap_or_default();
            let bounds =
                node.bounding_box().filter(|_| with_bounds).map(|it| format!(" {:?}", [it.x0, it.y0, it.x1, it.y1]));
            let star = if node.is_focused() { "*" } else { "" };
            lines.push(format!("{}{star}{:?} {words}{}", " ".repeat(depth), node.role(), bounds.unwrap_or_default()));
            node.filtered_children(common_filter).for_each(|child| visit(child, depth + 1, with_bounds, lines));
        }
        let mut lines = Vec::new();
        visit(self.0.state().root(), 0, with_bounds, &mut lines);
        lines
    }
}

pub fn request_with(ui: &mut Ui, action: Action, name: &str, data: Option<accesskit::ActionData>) -> bool {
    let target_node = Ui::number(ui.find(name).unwrap()).into();
    ui.accessibility_action(&ActionRequest { action, target_tree: TreeId::ROOT, target_node, data })
}
