//! Hudlight's side of the grid, scroll and list workloads.

use hudlight_engine::{Color, Element, Entity, UIContainer, UILayoutItem, UIList, UINode, UIScroll, Ui};
use peer_common::Workload;
use peer_common::flow::*;

/// Replaces the cards, and returns what each frame changes.
pub fn build(ui: &mut Ui, workload: Workload) -> Entity {
    let font =
        ui.entities().filter_map(|entity| ui.node(entity)).map(|node| node.font.clone()).find(|font| !font.is_empty());
    for entity in ui.entities().collect::<Vec<_>>() {
        ui.destroy(entity);
    }
    ui.set_reference_height(0.0);
    let label = |text: &str, size| {
        UINode::label(text).font(font.clone().unwrap_or_default()).font_size(size).text_shadow(false)
    };
    let filled = |node: UINode, [r, g, b]: [u8; 3]| {
        node.bg(Color::hex(u32::from_be_bytes([0, r, g, b]))).opacity(1.0).corner_radius(4.0)
    };
    let row = |[name, score]: [String; 2]| {
        let button =
            label(BUTTON_TEXT, ROW_FONT).kind(hudlight_engine::Kind::Button).size(BUTTON_SIZE[0], BUTTON_SIZE[1]);
        Element::new("Row", filled(UINode::panel().size(0.0, ROW_HEIGHT), ROW_FILL))
            .with(UIContainer::hstack(ROW_PADDING).padding([0.0, ROW_PADDING]))
            .child(Element::new("Name", label(&name, ROW_FONT)).with(UILayoutItem::default().fill(1.0)))
            .child(Element::new("Score", label(&score, ROW_FONT)))
            .child(Element::new("Invite", filled(button, BUTTON_FILL)))
    };
    let view = Element::new("View", UINode::label("").x(0.0).y(0.0).size(LIST_WIDTH, 1.0))
        .with(UIScroll::default().scrollbar(false));
    match workload {
        Workload::Grid => {
            let cells = (0..CELLS).map(|cell| Element::new(cell.to_string(), label(&cell_text(cell, 0), CELL_FONT)));
            ui.spawn(
                Element::group("Grid")
                    .with(UIContainer::grid(COLUMNS as u32, CELL_GAP).column_widths([0.0]))
                    .children(cells),
            );
            ui.find(&CHANGING_CELL.to_string()).expect("it was just spawned")
        }
        Workload::Scroll => {
            ui.spawn(view.with(UIContainer::vstack(ROW_GAP)).children((0..ROWS).map(row_texts).map(row)))
        }
        _ => {
            ui.add_template(row(Default::default()));
            ui.on_row("View", |ui, event| {
                for (part, text) in ["Name", "Score"].into_iter().zip(row_texts(event.row.unwrap_or(0) as usize)) {
                    event.source.and_then(|row| ui.find_in(row, part)).map(|label| ui.set_text(label, text));
                }
            });
            ui.spawn(
                view.with(
                    UIList::default().template("Row").count(VIRTUAL_ROWS as u32).row_height(ROW_HEIGHT).gap(ROW_GAP),
                ),
            )
        }
    }
}

pub fn step(ui: &mut Ui, workload: Workload, subject: Entity, frame: usize) {
    match workload {
        Workload::Grid => ui.set_text(subject, cell_text(CHANGING_CELL, frame)),
        _ => ui.modify(subject, |scroll: &mut UIScroll| scroll.y = offset(frame).into()),
    };
}
