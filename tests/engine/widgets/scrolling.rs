use super::*;

/// A 100 px square over twenty rows of 40 px.
fn view(name: &str, x: f32) -> Element {
    let rows = (0..20).map(|row| Element::new(format!("{name} {row}"), button([0.0, 0.0, 0.0, 40.0])));
    widget(name, [x, 0.0, 100.0, 100.0], UIScroll::default()).with(UIContainer::vstack(0.0)).children(rows)
}

fn scrolling() -> Harness {
    let mut ui = sized(300.0, 300.0);
    ui.spawn(view("View", 0.0));
    ui
}

fn offset(ui: &mut Ui, name: &str) -> f64 {
    ui.settle();
    ui.get::<UIScroll>(name).unwrap().y
}

#[test]
fn the_wheel_scrolls_within_the_content_and_paints_only_what_comes_into_sight() {
    let mut ui = scrolling();
    ui.hover("View");
    let work = work_of(&mut ui, |ui| ui.scroll("View", 30.0));
    assert_eq!((work.measured, work.painted, rect(&mut ui, "View 1")[1]), (0, 1, 10.0));
    ui.scroll("View", 1e6);
    assert_eq!((offset(&mut ui, "View"), ui.scroll_range("View")), (700.0, Some([0.0, 700.0])));
    (10..20).for_each(|row| _ = ui.destroy(&format!("View {row}")));
    assert_eq!(offset(&mut ui, "View"), 300.0);
}

#[test]
fn a_drag_from_a_button_scrolls_and_does_not_click_but_a_wobble_does() {
    let mut ui = scrolling();
    swipe(&mut ui, &[[40.0, 70.0], [43.0, 66.0]]);
    lift(&mut ui, [43.0, 66.0]);
    assert_eq!((clicks(&mut ui), offset(&mut ui, "View")), (vec!["View 1".into()], 0.0));

    swipe(&mut ui, &[[40.0, 70.0], [40.0, 45.0]]);
    assert!(!ui.state("View 1").held);
    ui.wait(0.2);
    lift(&mut ui, [40.0, 45.0]);
    ui.wait(1.0);
    assert_eq!((clicks(&mut ui).len(), offset(&mut ui, "View")), (0, 25.0), "it had stopped, so it does not glide");
}

#[test]
fn a_fling_glides_as_far_at_any_frame_rate_and_a_touch_only_stops_it() {
    let flung = || {
        let mut ui = scrolling();
        swipe(&mut ui, &[[40.0, 90.0], [40.0, 75.0], [40.0, 60.0], [40.0, 45.0]]);
        lift(&mut ui, [40.0, 45.0]);
        ui
    };
    let [coarse, fine] = [1, 100].map(|steps| {
        let mut ui = flung();
        (0..steps).for_each(|_| ui.wait(3.0 / f64::from(steps)));
        ui.draw_list();
        assert_eq!(ui.next_frame(), None);
        offset(&mut ui, "View")
    });
    assert_near([coarse, fine], [45.0 + 900.0 * 0.325; 2], 5.0);

    let mut ui = flung();
    swipe(&mut ui, &[[40.0, 50.0]]);
    lift(&mut ui, [40.0, 50.0]);
    ui.wait(1.0);
    assert!(offset(&mut ui, "View") < 70.0 && clicks(&mut ui).is_empty());
}

#[test]
fn the_scrollbar_drags_and_shows_only_when_it_is_needed() {
    let mut ui = scrolling();
    ui.send(
        [(Phase::Down, 10.0), (Phase::Move, 46.0), (Phase::Up, 46.0)].map(|(phase, y)| Input::mouse(phase, [93.0, y])),
    );
    assert_eq!((offset(&mut ui, "View"), ui.hit_test([93.0, 46.0])), (350.0, Some("View")));
    (2..20).for_each(|row| _ = ui.hide(&format!("View {row}")));
    assert_eq!(ui.hit_test([93.0, 10.0]), Some("View 0"));
}

#[test]
fn focus_is_followed_and_stays_in_a_view_until_its_end() {
    let mut ui = scrolling();
    put(&mut ui, "Footer", button([0.0, 105.0, 100.0, 30.0]));
    (0..6).for_each(|_| ui.navigate(Navigation::Down));
    assert_eq!((rect(&mut ui, "View 5")[1], ui.focused_name()), (52.0, Some("View 5")));
    ui.key("End");
    assert_eq!(ui.focused_name(), Some("View 19"));
    ui.key("ArrowDown");
    assert_eq!(ui.focused_name(), Some("Footer"));
    assert!(request_with(&mut ui, Action::ScrollUp, "View", None) && offset(&mut ui, "View") == 612.5);
    assert!(ui.scroll_to("View 0") && offset(&mut ui, "View") == 0.0);
}

#[test]
fn a_view_of_plain_text_takes_focus_and_one_that_sticks_follows_new_lines() {
    let mut ui = sized(300.0, 300.0);
    ui.spawn(
        widget("Log", [0.0, 0.0, 100.0, 100.0], UIScroll::default().stick_to_end(true)).with(UIContainer::default()),
    );
    let add = |ui: &mut Harness| {
        ui.spawn_in("Log", Element::new("", block([0.0, 0.0, 0.0, 80.0]))).unwrap();
        offset(ui, "Log")
    };
    assert_eq!([add(&mut ui), add(&mut ui)], [0.0, 60.0]);
    ui.key("Tab");
    ui.key("ArrowUp");
    assert_eq!(add(&mut ui), 20.0, "the player is reading");
}

#[test]
fn an_inner_view_scrolls_first_and_a_slider_keeps_its_own_direction() {
    let mut ui = sized(300.0, 300.0);
    let slider = widget("Slider", [0.0, 100.0, 100.0, 30.0], UISlider::default());
    let tail = Element::new("", block([0.0, 900.0, 9.0, 9.0]));
    ui.spawn(widget("Outer", [0.0, 0.0, 200.0, 200.0], UIScroll::default().inertia(false)).children([
        view("Inner", 0.0),
        slider,
        tail,
    ]));
    swipe(&mut ui, &[[20.0, 115.0], [95.0, 112.0]]);
    lift(&mut ui, [95.0, 112.0]);
    swipe(&mut ui, &[[20.0, 115.0], [22.0, 95.0]]);
    lift(&mut ui, [22.0, 95.0]);
    assert_eq!((ui.value("Slider"), offset(&mut ui, "Outer")), (Some(1.0.into()), 20.0));
    ui.scroll("Inner", 1000.0);
    ui.scroll("Inner", 5.0);
    assert_eq!([offset(&mut ui, "Inner"), offset(&mut ui, "Outer")], [700.0, 25.0]);
}

fn list(count: u32) -> Harness {
    let mut ui = sized(300.0, 300.0);
    ui.add_template(Element::new("Row", button([0.0; 4])).child(Element::new("Number", flat(""))));
    ui.spawn(widget("List", [0.0, 0.0, 200.0, 200.0], UIList::default().template("Row").count(count)));
    ui.on_row("List", |ui, event| {
        _ = ui.set_text(ui.find_in(event.source.unwrap(), "Number").unwrap(), event.row.unwrap().to_string())
    });
    ui
}

#[test]
fn a_list_costs_what_its_visible_rows_do() {
    let [small, large] = [100, 100_000].map(|count| {
        let mut ui = list(count);
        ui.scroll("List", 1000.0);
        (work_of(&mut ui, |ui| ui.scroll("List", 40.0)), ui.entity_count())
    });
    assert_eq!((small.0.shaped, small.0.painted, small.1), (large.0.shaped, large.0.painted, large.1));
    assert!(large.0.shaped == 1 && large.0.painted <= 3 && large.1 < 25, "{large:?}");
    let mut ui = list(100_000);
    ui.scroll("List", 1000.0);
    assert!(work_of(&mut ui, |ui| ui.scroll("List", -40.0)).painted <= 3, "upward too");
}

#[test]
fn a_row_far_down_a_list_is_exactly_placed_filled_in_and_clicked() {
    let mut ui = list(4_000_000_000);
    assert!(ui.scroll_to_row("List", 3_999_999_990));
    ui.scroll("List", 1.0);
    ui.take_events();
    ui.click_at([50.0, 198.0]);
    let click = events(&mut ui, UiEventKind::Clicked).remove(0);
    assert_eq!((click.row, ui.rect(click.entity.unwrap()).unwrap().y), (Some(3_999_999_990), 159.0));
    assert_eq!(ui.node(ui.find_in(click.entity.unwrap(), "Number").unwrap()).unwrap().text, "3999999990");

    (0..12).for_each(|_| ui.key("ArrowUp"));
    ui.scroll("List", -1e6);
    assert_eq!(ui.focused().and_then(|row| ui.row_of(row)), Some(3_999_999_978), "the focused row is kept");
    ui.modify("List", |list: &mut UIList| list.count = 2);
    ui.settle();
    assert_eq!((ui.find_all("Row").len(), ui.to_scene().entities[0].children.len()), (2, 0));
}

#[test]
fn a_row_handler_that_refreshes_its_list_does_bounded_work_and_rows_stay_put() {
    let mut ui = list(3);
    ui.on_row("List", |ui, _| _ = ui.refresh_rows("List"));
    ui.frame();
    ui.take_events();
    ui.frame();
    assert!((3..=30).contains(&events(&mut ui, UiEventKind::RowShown).len()));
    let row = ui.find("Row").unwrap();
    assert_eq!(ui.set_parent(row, None), Err(UiError::Made("Row".into())));
}

#[test]
fn a_finger_that_scrolls_past_a_field_brings_up_no_keyboard() {
    let mut ui = sized(300.0, 300.0);
    let mut view = view("View", 0.0);
    view.children[0] = Element::group("Name").with(UITextField::default());
    ui.spawn(view);
    swipe(&mut ui, &[[50.0, 20.0], [50.0, 60.0]]);
    lift(&mut ui, [50.0, 60.0]);
    assert!(ui.text_input().is_none());
    swipe(&mut ui, &[[50.0, 20.0]]);
    lift(&mut ui, [50.0, 20.0]);
    assert_eq!((ui.text_input().is_some(), ui.focused_name()), (true, Some("Name")));
}

#[test]
fn content_is_cut_off_inside_the_border() {
    let mut ui = scrolling();
    ui.insert("View", UIBoxStyle::default().border_width(3.0).border_color(Color::hex(0xff0000)));
    assert_eq!([96, 97].map(|y| pixel(&ui.picture(), 50, y) == RED), [false, true]);
}

#[test]
fn a_part_is_let_go_when_its_role_or_its_widget_changes() {
    let mut ui = sized(300.0, 300.0);
    let bar = Element::new("Bar", block([0.0, 0.0, 8.0, 30.0]).follow_parent(true))
        .with(UIPart::default().role(PartRole::Scrollbar));
    let holder = Element::new("Holder", block([0.0, 0.0, 50.0, 50.0])).child(bar);
    ui.spawn(widget("View", [0.0, 0.0, 100.0, 100.0], UIScroll::default()).child(holder));
    assert_eq!(ui.rect("Bar"), None, "there is nothing to scroll");
    ui.modify("Bar", |part: &mut UIPart| part.role = PartRole::Thumb);
    assert!(ui.rect("Bar").is_some());
    ui.modify("Bar", |part: &mut UIPart| part.role = PartRole::Scrollbar);
    assert_eq!(ui.rect("Bar"), None);
    ui.insert("Holder", UICheckbox::default());
    assert!(ui.rect("Bar").is_some());
    ui.remove::<UICheckbox>("Holder");
    assert_eq!(ui.rect("Bar"), None);
}
