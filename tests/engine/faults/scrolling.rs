//! What is being read stays put, and a scroll view stays inside the room that it is given.

use crate::support::random::seeds;
use crate::support::*;

fn line(name: &str) -> Element {
    Element::new(name, UINode::label("words").size(0.0, 40.0))
}

/// Thirty lines, scrolled to `y`. With `is_nested` they are in a stack of their own.
fn chat(y: f64, is_nested: bool) -> Harness {
    let mut ui = sized(400.0, 400.0);
    let lines = (0..30).map(|index| line(&format!("Line {index}")));
    let view = Element::new("Chat", block([0.0, 0.0, 300.0, 200.0]))
        .with(UIScroll::default().y(y))
        .with(UIContainer::default());
    ui.spawn(if is_nested {
        view.child(Element::group("").with(UIContainer::default()).children(lines))
    } else {
        view.children(lines)
    });
    ui.settle();
    ui
}

#[test]
fn no_change_above_what_is_in_sight_moves_it() {
    for (seed, mut rng) in seeds(20) {
        let mut ui = chat(610.0, rng.bool());
        let before = rect(&mut ui, "Line 17");
        for step in 0..8 {
            let Some(above) = ui.find(&format!("Line {}", rng.u8(..15))) else { continue };
            match rng.u8(..4) {
                0 => _ = ui.destroy(above),
                1 => _ = ui.hide(above),
                2 => _ = ui.edit(above, |line| line.h = f32::from(rng.u8(20..90))),
                _ => {
                    let new = ui.spawn(line(""));
                    ui.move_before(new, above).unwrap();
                }
            }
            if rng.bool() {
                assert_eq!(rect(&mut ui, "Line 17"), before, "seed {seed}, step {step}");
            }
        }
        assert_eq!(rect(&mut ui, "Line 17"), before, "seed {seed}");
    }
}

#[test]
fn a_view_is_not_anchored_at_its_start_or_against_the_games_wishes() {
    let offset = |ui: &mut Harness| {
        ui.settle();
        ui.get::<UIScroll>("Chat").unwrap().y
    };
    let mut ui = chat(0.0, false);
    let (new, first) = (ui.spawn(line("")), ui.find("Line 0").unwrap());
    ui.move_before(new, first).unwrap();
    assert_eq!(offset(&mut ui), 0.0);

    let mut ui = chat(400.0, false);
    ui.destroy("Line 0");
    ui.modify("Chat", |scroll: &mut UIScroll| scroll.y = 100.0);
    assert_eq!(offset(&mut ui), 100.0);

    let mut ui = chat(400.0, false);
    ui.insert("Line 10", UILayoutItem::default().offset([0.0, 15.0]));
    assert_eq!(offset(&mut ui), 400.0, "a line that slides moves alone");
    let (anchor, view) = (ui.find("Line 10").unwrap(), ui.find("Chat"));
    ui.set_parent(anchor, view).unwrap();
    assert_eq!(offset(&mut ui), 360.0, "the view stays with the next line, and not with one that is sorted away");
}

#[test]
fn a_scroll_view_stays_inside_any_stacks_that_fill() {
    let fill = UILayoutItem::default().fill(1.0);
    let stack = |flow| UIContainer::default().layout(flow);
    let (column, row) = (Flow::VStack, Flow::HStack);
    for bodies in [
        &[column][..],
        &[column, column],
        &[row],
        &[column, row],
        &[column, row, column],
        &[Flow::Grid],
        &[Flow::Grid, column],
        &[column, Flow::Grid],
    ] {
        let rows = (0..100).map(|_| line(""));
        let mut inner =
            Element::group("Rows").with(UIScroll::default()).with(stack(column)).with(fill.clone()).children(rows);
        inner.components.node = Some(UINode::label(""));
        for flow in bodies {
            inner = Element::group("").with(stack(*flow)).with(fill.clone()).child(inner);
        }
        let mut ui = Harness::new();
        ui.spawn(
            Element::new("", block([0.0, 0.0, 300.0, 300.0])).with(stack(column)).child(line("Title")).child(inner),
        );
        assert_eq!(rect(&mut ui, "Rows"), [0.0, 40.0, 300.0, 260.0], "{bodies:?}");
    }
}

#[test]
fn a_sideways_scroll_view_stays_inside_a_row_that_fills() {
    let (mut ui, fill) = (Harness::new(), UILayoutItem::default().fill(1.0));
    let cards = (0..50).map(|_| Element::new("", UINode::panel()));
    let scroll = UIScroll::default().horizontal(true).vertical(false);
    let shelf = Element::new("Shelf", UINode::label("")).with(scroll).with(UIContainer::hstack(0.0)).with(fill.clone());
    let body = Element::group("").with(UIContainer::hstack(0.0)).with(fill).child(shelf.children(cards));
    ui.spawn(Element::new("", block([0.0, 0.0, 300.0, 300.0])).with(UIContainer::hstack(0.0)).child(body));
    assert_eq!(rect(&mut ui, "Shelf")[2], 300.0);
}

#[test]
fn a_scrollbar_beside_a_view_hides_and_comes_back_with_it() {
    let mut ui = chat(0.0, false);
    let bar =
        Element::new("Bar", block([0.0, 0.0, 10.0, 1.0])).with(UIPart::default().role(PartRole::Scrollbar).of("Chat"));
    ui.spawn(Element::new("", block([310.0, 0.0, 10.0, 200.0])).child(bar));
    let shown = rect(&mut ui, "Bar");
    ui.hide("Chat");
    assert_eq!(ui.rect("Bar"), None);
    ui.show("Chat");
    assert_eq!(rect(&mut ui, "Bar"), shown);
}

#[test]
fn a_view_is_anchored_where_it_was_scrolled_to_in_a_frame_that_was_not_drawn() {
    for (start, end) in [(0.0, 400.0), (100.0, 400.0), (900.0, 120.0)] {
        let mut ui = chat(start, false);
        ui.modify("Chat", |scroll: &mut UIScroll| scroll.y = end);
        ui.advance(std::time::Duration::from_millis(16));
        ui.destroy("Line 0");
        ui.destroy("Line 20");
        assert_eq!(rect(&mut ui, "Line 11")[1], 440.0 - end as f32, "from {start}");
    }
}

#[test]
fn scroll_views_in_a_grid_share_what_its_other_rows_leave() {
    let view = |name, lines| {
        let view = Element::group(name).with(UIScroll::default()).with(UIContainer::default());
        view.children((0..lines).map(|_| line("")))
    };
    let mut ui = Harness::new();
    let grid = Element::new("", block([0.0, 0.0, 300.0, 400.0])).with(UIContainer::default().layout(Flow::Grid));
    ui.spawn(grid.children([line("Title"), view("Short", 2), view("Long", 50), view("Longer", 90)]));
    assert_eq!(["Short", "Long", "Longer"].map(|name| rect(&mut ui, name)[3]), [80.0, 140.0, 140.0]);
}

#[test]
fn a_view_that_starts_scrolled_is_anchored_though_no_frame_has_been_drawn() {
    let mut ui = sized(400.0, 400.0);
    let view = Element::new("", block([0.0, 0.0, 300.0, 200.0])).with(UIScroll::default().y(400.0));
    ui.spawn(view.with(UIContainer::default()).children((0..30).map(|index| line(&format!("Line {index}")))));
    ui.advance(std::time::Duration::from_millis(16));
    ui.destroy("Line 0");
    assert_eq!(rect(&mut ui, "Line 11")[1], 40.0);
}
