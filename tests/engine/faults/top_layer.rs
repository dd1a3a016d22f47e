//! Modal screens, popups and the focus ring are over everything else, and are drawn whole.

use crate::support::*;

fn modal(name: &str, color: &str) -> Element {
    let card =
        Element::new(format!("{name} card"), button([0.0, 0.0, 100.0, 100.0]).bg(color.parse::<Color>().unwrap()));
    Element::screen(name, UIScreen::new().modal(true).visible(false)).child(card)
}

#[test]
fn a_modal_screen_is_over_any_z_and_leaves_the_top_when_it_stops_being_modal() {
    let mut ui = sized(200.0, 200.0);
    ui.spawn(modal("Pause", "blue"));
    put(&mut ui, "Map", block([0.0, 0.0, 200.0, 200.0]).bg([1.0, 0.0, 0.0]).z(1e7));
    ui.show_screen("Pause");
    assert_eq!(pixel(&ui.picture(), 50, 50), BLUE);

    ui.edit_screen("Pause", |screen| screen.modal = false);
    assert_eq!(pixel(&ui.picture(), 50, 50), RED);
}

#[test]
fn the_modal_screen_that_opened_last_is_on_top_and_takes_the_presses() {
    let mut ui = sized(200.0, 200.0);
    ui.spawn(modal("Confirm", "blue"));
    ui.spawn(modal("Pause", "red"));
    ui.edit("Pause card", |card| card.z = 10.0);
    ui.show_screen("Pause");
    assert_eq!(pixel(&ui.picture(), 50, 50), RED);

    ui.show_screen("Confirm");
    assert_eq!(pixel(&ui.picture(), 50, 50), BLUE);
    assert_eq!(ui.hit_test([50.0, 50.0]), Some("Confirm card"));
    assert_eq!(ui.focused_name(), Some("Confirm card"));

    ui.destroy("Confirm");
    assert_eq!(pixel(&ui.picture(), 50, 50), RED);
}

#[test]
fn a_tooltip_is_over_its_modal_screen_and_is_not_dimmed_with_its_owner() {
    let mut ui = sized(300.0, 200.0);
    let buy = Element::new("Buy", button([40.0, 0.0, 120.0, 40.0]).disabled(true))
        .with(UITooltip::default().text("Needs 12"));
    let cover = Element::new("", block([0.0, 44.0, 300.0, 156.0]).bg(Color::BLACK).z(1e7));
    ui.spawn(Element::screen("Shop", UIScreen::new().modal(true)).child(buy).child(cover));
    ui.hover("Buy");
    ui.wait(1.0);
    let brightest = pixels(&ui.picture(), 0..300, 44..200).map(|pixel| pixel[0]).max();
    assert!(brightest > Some(240), "{brightest:?}");
}

fn row_of_cells() -> Harness {
    let mut ui = sized(300.0, 100.0);
    let cells =
        (0..3).map(|index| Element::new(format!("Cell {index}"), button([0.0, 0.0, 60.0, 60.0]).bg([0.0, 0.0, 1.0])));
    ui.spawn(Element::new("Row", UINode::label("")).with(UIContainer::hstack(0.0)).children(cells));
    ui.key("Tab");
    ui.key("Tab");
    ui
}

#[test]
fn the_focus_ring_is_over_later_siblings_and_goes_with_focus() {
    let mut ui = row_of_cells();
    let picture = ui.picture();
    assert_eq!(pixel(&picture, 77, 50), WHITE);
    assert_eq!(pixel(&picture, 142, 50), WHITE);

    ui.blur();
    assert_eq!(pixel(&ui.picture(), 142, 50), BLUE);
}

#[test]
fn the_focus_ring_fades_with_the_groups_around_its_control() {
    let mut ui = row_of_cells();
    ui.insert("Row", UIGroup::default().opacity(0.5));
    assert_near(pixel(&ui.picture(), 110, 17), [255, 255, 255, 128], 1.0);

    ui.insert("Row", UIGroup::default().opacity(0.0));
    assert_eq!(ink(&ui.picture()), 0.0);
}

#[test]
fn an_open_list_is_as_wide_as_its_longest_option_within_the_view() {
    let right_edge = |width: f32, long: &str, template: &str| {
        let mut ui = sized(width, 500.0);
        let label = Element::new("", UINode::label("").at(Anchor::Left, 30.0, 0.0));
        ui.add_template(Element::new("Option", UINode::panel().size(0.0, 40.0)).child(label));
        // The long one is out of sight at first.
        let options: Vec<SmolStr> = std::iter::repeat_n("Low", 20).chain([long]).map(SmolStr::new).collect();
        let dropdown = UIDropdown::default().options(options).option_template(template);
        ui.spawn(Element::new("Mode", UINode::label("").size(160.0, 40.0)).with(dropdown));
        put(&mut ui, "Ruler", flat(long).y(460.0));
        ui.click("Mode");
        let picture = ui.picture();
        let edge = (0..width as u32).rfind(|x| pixel(&picture, *x, 100)[3] == 255).unwrap();
        (edge as f32 + 1.0, rect(&mut ui, "Ruler")[2])
    };
    assert_eq!(right_edge(640.0, "High", "").0, 180.0);
    let (edge, text) = right_edge(640.0, "Vollbildmodus (exklusiv)", "");
    assert_near([edge], [20.0 + text + 26.0], 1.5);
    let (edge, text) = right_edge(640.0, "Vollbildmodus (exklusiv)", "Option");
    assert_near([edge], [20.0 + text + 70.0], 1.5);
    assert_eq!(right_edge(250.0, "Vollbildmodus (exklusiv)", "").0, 250.0);
}

#[test]
fn outlined_text_fades_as_a_group_does() {
    let faded = |text_opacity: f32, group_opacity: f32| {
        let mut ui = sized(400.0, 130.0);
        let node = UINode::label("COMBO").font_size(90.0).font_weight(800.0).text_opacity(text_opacity);
        let outline = UITextStyle::default().outline(8.0).outline_color([1.0, 0.0, 0.0]);
        ui.spawn(Element::new("", node).with(outline).with(UIGroup::default().opacity(group_opacity)));
        ui.background = Some(Color::BLACK);
        ui.picture()
    };
    assert_alike(&faded(1.0, 0.5), &faded(0.5, 1.0), "alone");
    assert_alike(&faded(1.0, 0.25), &faded(0.5, 0.5), "inside a faded group");
}

#[test]
fn a_clip_cuts_the_focus_ring_only_while_it_cuts_its_control() {
    let mut ui = row_of_cells();
    ui.insert("Row", UIGroup::default().clip(true));
    assert_eq!(pixel(&ui.picture(), 110, 17), WHITE);

    ui.edit("Row", |row| row.w = 100.0);
    let picture = ui.picture();
    assert_eq!(pixel(&picture, 77, 50), WHITE);
    assert_eq!(pixel(&picture, 142, 50)[3], 0);
}

#[test]
fn a_modal_screen_is_not_clipped_by_what_it_is_in() {
    let mut ui = sized(200.0, 200.0);
    let card = Element::new("Card", button([0.0, 0.0, 100.0, 100.0]).bg([0.0, 0.0, 1.0]).follow_parent(true));
    let panel = Element::new("", block([0.0, 0.0, 40.0, 40.0])).with(UIGroup::default().clip(true));
    ui.spawn(panel.child(Element::screen("Ask", UIScreen::new().modal(true)).child(card)));
    assert_eq!(pixel(&ui.picture(), 70, 70), BLUE);
    assert_eq!(ui.hit_test([70.0, 70.0]), Some("Card"));

    ui.edit_screen("Ask", |screen| screen.modal = false);
    assert_eq!(pixel(&ui.picture(), 70, 70)[3], 0);
}
