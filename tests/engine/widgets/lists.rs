//! Rows of their own height, tables, trees, snapping and overscroll.

use serde_json::json;

use super::*;

const VIEW: [f32; 4] = [0.0, 0.0, 300.0, 200.0];

fn bound(path: &str, expression: &str, node: UINode) -> Element {
    Element::new("Cell", node).with(UIBind::new(path, expression))
}

/// The number and the box of each row that exists.
fn rows(ui: &mut Harness) -> Vec<(u32, Rect)> {
    ui.settle();
    ui.rows("List").into_iter().map(|(number, row)| (number, ui.rect(row).unwrap())).collect()
}

/// The text of the first cell of each row.
fn texts(ui: &mut Harness) -> Vec<String> {
    ui.settle();
    let cell = |row| ui.find_in(row, "Cell").unwrap();
    ui.rows("List").into_iter().map(|(_, row)| ui.get::<UINode>(cell(row)).unwrap().text.to_string()).collect()
}

#[test]
fn rows_of_any_heights_fill_the_view_edge_to_edge_and_scroll_by_exactly_the_wheel() {
    let (mut ui, mut random) = (sized(300.0, 200.0), fastrand::Rng::with_seed(1));
    let heights: Vec<_> = (0..100_000).map(|_| random.u8(8..90)).collect();
    ui.set_data("heights", &heights).unwrap();
    ui.add_template(Element { name: "Row".into(), ..bound("h", "item", UINode::panel()) });
    ui.spawn(
        widget("List", VIEW, UIList::default().row_height(model::RowHeight::Auto))
            .with(UIRepeat::new("heights", "Row")),
    );
    for target in [50_000, 99_999, 7] {
        ui.scroll_to_row("List", target);
        let seen = rows(&mut ui).into_iter().find(|(number, _)| *number == target).unwrap().1;
        assert!(seen.y > -0.5 && seen.max().y < 200.5, "row {target} is at {seen:?}");
    }
    ui.scroll_to_row("List", 30_000);
    for _ in 0..60 {
        let (before, by) = (rows(&mut ui), f32::from(random.i8(-70..50)));
        ui.scroll("List", by);
        let after = rows(&mut ui);
        assert!(after.len() < 30 && after[0].1.y <= 0.0 && after[after.len() - 1].1.max().y >= 200.0);
        for pair in after.windows(2) {
            assert_near([pair[0].1.h, pair[1].1.y], [heights[pair[0].0 as usize].into(), pair[0].1.max().y], 0.1);
        }
        for (number, old) in before {
            after.iter().filter(|(own, _)| *own == number).for_each(|(_, new)| assert_near([new.y], [old.y - by], 0.6));
        }
    }
    ui.assert_no_problems();
}

fn table() -> Harness {
    let mut ui = sized(300.0, 200.0);
    let people = json!([{"name": "Cy", "age": 9}, {"name": "al", "age": 30}, {"name": "Bo", "age": 100}]);
    ui.set_data("people", &people).unwrap();
    let cells = ["item.name", "item.age"].map(|text| bound("text", text, UINode::label("")));
    ui.add_template(Element::new("Row", UINode::button("")).children(cells));
    let columns = [TableColumn::new("Name", "name", 2.0), TableColumn::new("Age", "age", 1.0)];
    ui.spawn(
        widget("List", VIEW, UITable::default().columns(columns)).with(UIRepeat::new("people", "Row").key("name")),
    );
    ui
}

#[test]
fn a_table_sorts_by_a_header_and_stays_sorted_as_its_data_changes() {
    let mut ui = table();
    ui.click_at([50.0, 15.0]);
    assert_eq!(texts(&mut ui), ["al", "Bo", "Cy"]);
    ui.key("ArrowRight");
    ui.key("ArrowRight");
    ui.key("Enter");
    ui.pad(PadButton::South);
    assert_eq!(
        (texts(&mut ui), changes(&mut ui)),
        (words(["Bo", "al", "Cy"]).map(String::from).into(), vec!["name".into(), "age".into(), "-age".into()])
    );
    ui.set_data("people.0.age", &50).unwrap();
    assert_eq!(texts(&mut ui), ["Bo", "Cy", "al"]);
    ui.click_at([50.0, 50.0]);
    assert_eq!(events(&mut ui, UiEventKind::Clicked)[0].item.as_ref().unwrap().path, "people.2");
    assert_says(&Listener::new(&mut ui).outline(false).join("\n"), &["Table", "ColumnHeader Age", "Row"]);
    ui.assert_no_problems();
}

#[test]
fn a_tables_cells_follow_its_dividers_in_either_direction() {
    let mut ui = table();
    let edges = |ui: &mut Harness| (ui.settle(), rect(ui, "Cell")).1;
    assert_eq!([edges(&mut ui)[0], edges(&mut ui)[2]], [10.0, 180.0]);
    drag_through(&mut ui, &[[200.0, 15.0], [150.0, 15.0]]);
    assert_near([edges(&mut ui)[2]], [130.0], 0.1);
    drag_through(&mut ui, &[[150.0, 15.0], [900.0, 15.0]]);
    assert_near([edges(&mut ui)[2]], [240.0], 0.1);

    let mut ui = table();
    let page = ui.spawn(widget("", VIEW, UIContainer::vstack(0.0)));
    let list = ui.find("List").unwrap();
    ui.set_parent(list, Some(page)).unwrap();
    read_right_to_left(&mut ui);
    drag_through(&mut ui, &[[100.0, 15.0], [150.0, 15.0]]);
    assert_near([edges(&mut ui)[0], edges(&mut ui)[2]], [160.0, 130.0], 0.1);
}

#[test]
fn a_tree_opens_every_way_and_keeps_what_is_open_as_items_come() {
    let mut ui = sized(300.0, 200.0);
    let food = json!({"name": "Food", "kinds": [{"name": "Grain", "kinds": [{"name": "Oats"}]}, {"name": "Fish"}]});
    ui.set_data("stores", &json!([food, {"name": "Ore"}])).unwrap();
    ui.add_template(Element::new("Row", UINode::button("")).child(bound("text", "item.name", UINode::label(""))));
    ui.spawn(
        widget("List", VIEW, UITree::default()).with(UIRepeat::new("stores", "Row").key("name").children("kinds")),
    );
    assert_eq!(texts(&mut ui), ["Food", "Ore"]);
    ui.click_at([14.0, 16.0]);
    assert_eq!(texts(&mut ui), ["Food", "Grain", "Fish", "Ore"]);
    ui.click_at([150.0, 48.0]);
    ui.pad(PadButton::DpadRight);
    assert_eq!(events(&mut ui, UiEventKind::Toggled).len(), 2);
    ui.set_data("stores", &json!([{"name": "Air"}, food])).unwrap();
    assert_eq!(texts(&mut ui), ["Air", "Food", "Grain", "Oats", "Fish"]);
    ui.set_data("stores.1.kinds.0.kinds.0.name", &"Rye").unwrap();
    assert_eq!(texts(&mut ui)[3], "Rye");
    ui.key("ArrowLeft");
    assert_eq!(texts(&mut ui), ["Air", "Food", "Grain", "Fish"]);
    assert_says(&Listener::new(&mut ui).outline(false).join("\n"), &["Tree", "*TreeItem Grain"]);
    ui.assert_no_problems();
}

fn carousel(scroll: UIScroll) -> Harness {
    let mut ui = sized(300.0, 200.0);
    let cards = (0..6).map(|number| Element::new(format!("Card {number}"), block([0.0, 0.0, 300.0, 120.0])));
    ui.spawn(widget("List", VIEW, scroll).with(UIContainer::vstack(0.0)).children(cards));
    ui
}

#[test]
fn a_view_that_snaps_comes_to_rest_on_a_child() {
    let mut ui = carousel(UIScroll::default().snap(model::ScrollSnap::Start));
    ui.scroll("List", 10.0);
    ui.wait(1.0);
    assert_eq!(rect(&mut ui, "Card 1")[1], 0.0);
    swipe(&mut ui, &[[99.0, 190.0], [99.0, 150.0], [99.0, 100.0]]);
    ui.wait(0.5);
    lift(&mut ui, [99.0, 100.0]);
    ui.wait(2.0);
    assert_eq!(rect(&mut ui, "Card 2")[1], 0.0);
}

#[test]
fn only_a_finger_pulls_past_the_end_and_the_content_springs_back() {
    let mut ui = carousel(UIScroll::default().overscroll(true));
    ui.scroll("List", -50.0);
    assert_eq!(rect(&mut ui, "Card 0")[1], 0.0);
    swipe(&mut ui, &[[99.0, 10.0], [99.0, 60.0], [99.0, 150.0]]);
    assert!((20.0..100.0).contains(&rect(&mut ui, "Card 0")[1]));
    lift(&mut ui, [99.0, 150.0]);
    ui.wait(2.0);
    assert_eq!((rect(&mut ui, "Card 0")[1], ui.get::<UIScroll>("List").unwrap().y), (0.0, 0.0));
}
