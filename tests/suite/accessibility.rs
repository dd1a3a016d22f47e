//! The AccessKit tree, read through the library that its platform adapters use.

use accesskit::{Action, ActionRequest, TreeId};
use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler, common_filter};

use crate::support::*;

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

fn request(ui: &mut Ui, action: Action, name: &str) -> bool {
    request_with(ui, action, name, None)
}

pub fn request_with(ui: &mut Ui, action: Action, name: &str, data: Option<accesskit::ActionData>) -> bool {
    let target_node = Ui::number(ui.find(name).unwrap()).into();
    ui.accessibility_action(&ActionRequest { action, target_tree: TreeId::ROOT, target_node, data })
}

fn menu() -> Harness {
    let mut ui = sized(400.0, 300.0);
    ui.spawn(Element::screen("HUD", UIScreen::new()).children([
        Element::new("Score", UINode::label("12 gems")),
        Element::new("Decoration", UINode::sprite("")),
        Element::new("Portrait", UINode::sprite("").accessible_label("The keeper")),
        Element::new("Pause", button([10.0, 20.0, 30.0, 40.0]).accessible_label("Pause the game")),
        Element::new("Buy", UINode::button("Buy")).child(Element::new("Price", UINode::label("5"))),
        Element::new("Bag", UINode::button("")),
    ]));
    ui.spawn(
        Element::screen("Paused", UIScreen::new().modal(true).visible(false))
            .child(Element::new("Go", UINode::button("Resume"))),
    );
    ui
}

#[test]
fn the_tree_has_roles_names_bounds_and_focus() {
    let mut ui = menu().with_view(View::new(400.0, 300.0).dpr(2.0));
    ui.key("Tab");
    let listener = Listener::new(&mut ui);
    let said = [
        "Window Game",
        " Group HUD",
        "  Label 12 gems",
        "  Image The keeper",
        "  *Button Pause the game",
        "  Button Buy 5",
        "  Button Bag",
    ];
    assert_eq!(listener.outline(false), said);
    assert!(listener.outline(true)[4].ends_with("[20.0, 40.0, 80.0, 120.0]"));
}

#[test]
fn actions_work_buttons_that_are_within_reach() {
    let mut ui = menu();
    let mut listener = Listener::new(&mut ui);
    ui.on_click("Pause", |ui, _| _ = ui.show_screen("Paused"));
    assert!(!request(&mut ui, Action::Click, "Go") && !request(&mut ui, Action::Click, "Score"));
    assert!(request(&mut ui, Action::Focus, "Bag") && ui.focused_name() == Some("Bag"));
    assert!(request(&mut ui, Action::Click, "Pause") && !request(&mut ui, Action::Click, "Buy"));
    listener.catch_up(&mut ui);
    assert_eq!(listener.outline(false), ["Window Game", " Dialog Paused", "  *Button Resume"]);
}

#[test]
fn an_update_holds_only_what_changed() {
    let mut ui = menu();
    (0..500).for_each(|index| _ = put(&mut ui, "", UINode::label(index.to_string())));
    let mut listener = Listener::new(&mut ui);
    ui.edit("Score", |node| node.color = Color::BLACK);
    assert_eq!(listener.catch_up(&mut ui), 0);
    ui.set_text("Price", "8");
    ui.draw_list();
    assert_eq!(listener.catch_up(&mut ui), 1);
    assert!(listener.outline(false).contains(&"  Button Buy 8".into()));
}

#[test]
fn what_is_on_a_surface_is_told_where_it_has_moved_to() {
    let mut ui = sized(300.0, 300.0);
    let go = Element::new("Go", UINode::button("Go"));
    ui.spawn(
        Element::group("Terminal").with(UISurface::default().size([100.0, 60.0])).with(Transform::default()).child(go),
    );
    let mut listener = Listener::new(&mut ui);
    let before = listener.outline(true);
    ui.modify("Terminal", |it: &mut Transform| it.position[0] = 80.0);
    listener.catch_up(&mut ui);
    assert_ne!(listener.outline(true), before);
    assert_eq!(listener.outline(true), Listener::new(&mut ui).outline(true));
}
