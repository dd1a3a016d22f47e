//! The list that Hudlight and egui both draw: a window with a scroll view of rows, each a button with three labels.

use hudlight_engine::{Anchor, Element, RectTransform, UIContainer, UILayoutItem, UINode, UIScroll};

pub const WINDOW_CORNER: [f32; 2] = [100.0, 100.0];
pub const WINDOW_SIZE: [f32; 2] = [600.0, 800.0];
pub const HEIGHT: f32 = 32.0;
pub const GAP: f32 = 2.0;
pub const FONT_SIZE: f32 = 16.0;
/// Each label's name, and how far it is from the left of a row of a set height.
pub const LABELS: [(&str, f32); 3] = [("Name", 8.0), ("Level", 300.0), ("Score", 440.0)];

#[derive(Clone, Copy)]
pub enum RowKind {
    /// The row has a height, and its labels are anchored in it.
    SetHeight,
    /// The row is an `hstack` that takes its height from its labels.
    AutoSize,
}

pub fn texts(number: usize) -> [String; 3] {
    [format!("Player {number}"), format!("Level {}", number * 7 % 99 + 1), (number * 7919 % 100_000).to_string()]
}

/// Words of random letters, so that a cache of words is no help.
pub fn prose(random: &mut fastrand::Rng, letters: usize) -> String {
    (0..letters).map(|_| if random.u8(..6) == 0 { ' ' } else { random.lowercase() }).collect()
}

pub fn label(text: &str) -> UINode {
    UINode::label(text).font_size(FONT_SIZE)
}

pub fn row(kind: RowKind, number: usize) -> Element {
    let labels = LABELS.into_iter().zip(texts(number));
    let name = format!("Row {number}");
    match kind {
        RowKind::SetHeight => Element::new(name, UINode::button("").size(0.0, HEIGHT))
            .children(labels.map(|((name, x), text)| Element::new(name, label(&text).at(Anchor::Left, x, 0.0)))),
        RowKind::AutoSize => {
            let mut row = Element::new(name, UINode::button(""))
                .with(UIContainer::hstack(24.0).padding([6.0, 8.0]))
                .children(labels.map(|((name, _), text)| Element::new(name, label(&text))));
            let first = row.children.remove(0);
            row.children.insert(0, first.with(UILayoutItem::default().fill(1.0)));
            row
        }
    }
}

/// A panel named `Window`, filled by a scroll view named `List`.
pub fn window(container: UIContainer, children: impl IntoIterator<Item = Element>) -> Element {
    let ([x, y], [w, h]) = (WINDOW_CORNER, WINDOW_SIZE);
    let list = Element::new("List", UINode::label(""))
        .with(RectTransform::stretch(0.0))
        .with(UIScroll::default())
        .with(container)
        .children(children);
    Element::new("Window", UINode::panel().at(Anchor::TopLeft, x, y).size(w, h)).child(list)
}
