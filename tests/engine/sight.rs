//! Cost follows what is in sight. These count work; times are for the benchmarks.

use crate::support::accessibility::Listener;
use crate::support::*;

fn row(number: usize) -> Element {
    let cell = |name: &str, text: String| Element::new(name, flat(&text).font_size(12.0));
    Element::new(format!("Row {number}"), UINode::button("")).with(UIContainer::hstack(8.0).padding(4.0)).children([
        cell("Name", format!("Player {number}")).with(UILayoutItem::default().fill(1.0)),
        cell("Score", (number * 7919).to_string()),
    ])
}

/// A window with about 13 of its rows in sight, drawn once.
fn window(flow: UIContainer, rows: usize) -> Harness {
    let mut ui = sized(640.0, 480.0);
    let list = Element::new("List", UINode::label("").at(Anchor::TopLeft, 0.0, 0.0).size(1.0, 1.0).follow_parent(true))
        .with(UIScroll::default())
        .with(flow)
        .children((0..rows).map(row));
    let window = Element::new("Window", placed(UINode::panel(), [20.0, 20.0, 400.0, 300.0])).child(list);
    ui.spawn(Element::screen("Screen", UIScreen::new()).child(window));
    ui.exact_draw_list();
    ui
}

fn list(rows: usize) -> Harness {
    window(UIContainer::vstack(2.0), rows)
}

fn entity(ui: &Ui, name: &str) -> Entity {
    ui.find(name).unwrap()
}

/// How many quads would change a pixel inside `area`, going by their bounds.
fn quads_in(ui: &mut Ui, area: Rect) -> usize {
    let list = ui.draw_list();
    let bounds = list.quads.iter().filter_map(|quad| {
        let placement = list.placements.get(quad.placement_index())?;
        Some(placement.bounds(quad.edges(placement)?))
    });
    bounds
        .filter(|&[left, top, right, bottom]| Rect::between([left, top].into(), [right, bottom].into()).overlaps(&area))
        .count()
}

#[test]
fn the_first_frame_of_a_long_list_shapes_paints_and_uploads_as_a_short_one_does() {
    let [short, long] = [200, 4000].map(|rows| {
        let mut ui = list(rows);
        let Stats { shaped, arranged, placed, painted, .. } = ui.stats();
        (shaped, arranged, placed, painted, ui.frame().uploaded_bytes)
    });
    assert_eq!(short, long);
    assert!(long.3 < 60, "{long:?}");
}

#[test]
fn a_local_edit_costs_the_same_among_200_rows_as_among_4000() {
    let edits: [fn(&mut Harness); 8] = [
        |ui| {
            let [third, far] = ["Row 3", "Row 150"].map(|name| entity(ui, name));
            ui.move_before(far, third).unwrap();
        },
        |ui| assert!(ui.destroy("Row 0")),
        |ui| _ = ui.spawn_at(Some("List".into()), 0, row(9999)).unwrap(),
        |ui| assert!(ui.edit("Row 2", |row| row.h = 50.0)),
        |ui| assert!(ui.hide("Row 4")),
        |ui| assert!(ui.edit("Window", |window| window.x += 7.0)),
        |ui| assert!(ui.modify("List", |scroll: &mut UIScroll| scroll.y = 2000.0)),
        |ui| assert!(ui.edit("Row 180", |row| row.h = 90.0) && ui.rect("Row 199").is_some()),
    ];
    let [short, long] = [200, 4000].map(|rows| {
        let mut ui = list(rows);
        edits.map(|edit| work_of(&mut ui, edit))
    });
    // Only in the short list does the scrollbar's thumb change its length.
    let counts = |work: &Stats| [work.shaped, work.measured, work.arranged, work.placed, work.painted];
    assert!(
        long.iter().flat_map(counts).zip(short.iter().flat_map(counts)).all(|(long, short)| long <= short),
        "{long:?}"
    );
    assert!(long.iter().all(|work| work.placed < 60 && work.painted < 60), "{long:?}");
}

#[test]
fn order_visibility_and_disabling_neither_measure_nor_paint_what_they_contain() {
    type Edit = fn(&mut Harness);
    let edits: [(&str, Edit); 7] = [
        ("z", |ui| assert!(ui.edit("Window", |window| window.z += 1.0))),
        ("order", |ui| {
            let first = ui.spawn_at(Some("Screen".into()), 0, Element::group("")).unwrap();
            let window = entity(ui, "Window");
            ui.move_before(window, first).unwrap();
        }),
        ("the screen", |ui| {
            ui.hide_screen("Screen");
            assert!(ui.draw_list().quads.is_empty());
            ui.show_screen("Screen");
        }),
        ("visible", |ui| {
            ui.hide("Window");
            ui.draw_list();
            ui.show("Window");
        }),
        ("scrolling back", |ui| {
            ui.edit("Window", |window| window.y += 1000.0);
            ui.draw_list();
            ui.edit("Window", |window| window.y -= 1000.0);
        }),
        ("disabling", |ui| assert!(ui.edit("List", |list| list.disabled = true))),
        ("enabling", |ui| assert!(ui.edit("List", |list| list.disabled = false))),
    ];
    let mut ui = list(500);
    let before = ui.picture();
    for (name, edit) in edits {
        let work = work_of(&mut ui, edit);
        // The scrollbar's two elements follow the state of their view.
        assert!(work.shaped + work.arranged == 0 && work.measured <= 2 && work.painted <= 2, "{name}: {work:?}");
    }
    assert_alike(&before, &ui.picture(), "after it all");
}

#[test]
fn an_edit_far_out_of_sight_shapes_nothing_and_asks_for_no_frame_until_it_is_needed() {
    let mut ui = list(500);
    let score = ui.find_in("Row 400", "Score").unwrap();
    let before = ui.stats();
    ui.set_text(score, "A much longer score");
    assert_eq!((ui.next_frame(), ui.stats()), (None, before));
    let (own, row) = (ui.rect(score).unwrap(), ui.rect("Row 400").unwrap());
    assert!(own.w > 90.0 && own.max().x == row.max().x - 4.0, "{own:?} in {row:?}");
}

#[test]
fn asking_for_a_rect_after_each_edit_is_linear_in_every_flow() {
    let flows = [UIContainer::vstack(2.0), UIContainer::grid(3, 2.0), UIContainer::hstack(2.0).wrap(true)];
    for flow in flows {
        let [small, large] = [100, 1000].map(|rows| {
            let work = work_of(&mut window(flow.clone(), 0), |ui| {
                for number in 0..rows {
                    let row = ui.spawn_in("List", row(number)).unwrap();
                    ui.edit(row, |row| row.h = 30.0);
                    ui.rect(row).unwrap();
                }
            });
            work.measured + work.placed
        });
        assert!(large <= 11 * small, "{small} and then {large}, in {flow:?}");
    }
}

#[test]
fn quads_stay_within_twice_those_in_sight_as_a_list_scrolls() {
    let mut ui = list(2000);
    let area = ui.rect("Window").unwrap();
    for step in 0..200 {
        ui.modify("List", |scroll: &mut UIScroll| scroll.y = f64::from(step * step));
        let (in_sight, submitted) = (quads_in(&mut ui, area), ui.draw_list().quads.len());
        assert!(submitted <= 2 * in_sight, "{submitted} for {in_sight} at step {step}");
    }
}

#[test]
fn only_the_part_of_a_long_text_that_is_in_sight_is_painted() {
    for text in ["A line of a long chat\n".repeat(5000), "A ticker that never ends. ".repeat(2000)] {
        let mut ui = sized(640.0, 480.0);
        put(&mut ui, "Text", flat(&text).font_size(14.0).at(Anchor::TopLeft, 0.0, 0.0));
        let (view, before) = (ui.view().rect(), ui.stats());
        for _ in 0..100 {
            ui.edit("Text", |node| *(if text.contains('\n') { &mut node.y } else { &mut node.x }) -= 9.0);
            ui.exact_draw_list();
            let (in_sight, submitted) = (quads_in(&mut ui, view), ui.draw_list().quads.len());
            assert!(in_sight > 50 && submitted <= 2 * in_sight, "{submitted} for {in_sight}");
        }
        assert!((ui.stats() - before).painted < 25, "it scrolls a little without being painted again");
    }
}

#[test]
fn what_is_beyond_the_views_edge_is_not_drawn_and_what_reaches_in_is() {
    let mut ui = sized(200.0, 200.0);
    for index in 0..2000_u16 {
        put(&mut ui, "", block([f32::from(index % 40) * 100.0, f32::from(index / 40) * 100.0 + 300.0, 50.0, 50.0]));
    }
    assert_eq!((ui.draw_list().quads.len(), ui.stats().painted), (0, 0));
    let far = Element::new("", block([0.0, 5000.0, 10.0, 10.0]));
    ui.spawn(far.child(Element::new("Reaching", button([20.0, -4980.0, 30.0, 30.0]))));
    assert_eq!(ui.hit_test([30.0, 30.0]), Some("Reaching"));
    assert_ne!(pixel(&ui.picture(), 35, 35), pixel(&ui.picture(), 100, 100));
}

#[test]
fn what_hidden_screens_keep_is_bounded() {
    let mut ui = sized(640.0, 480.0);
    let line =
        |index: u16| Element::new("", flat(&"x".repeat(250)).font_size(4.0).at(Anchor::TopLeft, 0.0, index.into()));
    let screens = Vec::from_iter(
        (0..12).map(|_| ui.spawn(Element::screen("", UIScreen::new().visible(false)).children((0..120).map(line)))),
    );
    let mut painted_to_show = |screen: Entity| work_of(&mut ui, |ui| _ = ui.switch_screen(screen)).painted;
    assert!(screens.iter().all(|screen| painted_to_show(*screen) == 120));
    assert_eq!([screens[10], screens[0]].map(painted_to_show), [0, 120], "the oldest has been let go");
}

#[test]
fn a_screen_reader_hears_only_of_the_rows_that_a_scroll_moves_in_sight() {
    let [short, long] = [200, 4000].map(|rows| {
        let mut ui = list(rows);
        let mut listener = Listener::new(&mut ui);
        ui.scroll("List", 100.0);
        let sent = listener.catch_up(&mut ui);
        assert_eq!(listener.outline(true), Listener::new(&mut ui).outline(true));
        sent
    });
    assert!(short == long && long < 25, "{short} and {long}");
}
