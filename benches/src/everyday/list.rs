//! A screen with the list of [`rows`](crate::rows) on it, and the entities that a game would keep.

use std::collections::VecDeque;

use hudlight_engine::{Anchor, Element, Entity, UIContainer, UINode, UIScreen, Ui};

use crate::rows::{self, RowKind};
use crate::timing::{come_to_rest, new_ui};

pub const TEMPLATE: &str = "Row";

pub struct List {
    pub ui: Ui,
    pub kind: RowKind,
    pub rows: VecDeque<Entity>,
    pub random: fastrand::Rng,
}

impl List {
    pub fn new(kind: RowKind, count: usize) -> Self {
        let mut ui = new_ui();
        ui.add_template(Element { name: TEMPLATE.into(), ..rows::row(kind, 0) });
        let window = rows::window(UIContainer::vstack(rows::GAP), (0..count).map(|number| rows::row(kind, number)));
        let overlapping = UINode::panel().at(Anchor::TopLeft, 650.0, 300.0).size(400.0, 300.0).z(1.0);
        ui.spawn(Element::screen("Screen", UIScreen::new()).child(window).child(Element::new("Map", overlapping)));
        come_to_rest(&mut ui);
        Self { rows: ui.children("List").collect(), ui, kind, random: fastrand::Rng::with_seed(1) }
    }

    pub fn push(&mut self, row: Element) -> Entity {
        let row = self.ui.spawn_in("List", row).expect("the list exists");
        self.rows.push_back(row);
        row
    }

    pub fn move_before(&mut self, row: usize, sibling: usize) {
        self.ui.move_before(self.rows[row], self.rows[sibling]).expect("both rows exist");
    }
}
