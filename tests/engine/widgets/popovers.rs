use super::*;

fn item(name: &str) -> Element {
    Element::new(name, UINode::styled("widget-menu-item").text(name))
}

fn menu(name: &str, items: impl IntoIterator<Item = Element>) -> Element {
    Element::group(name).with(UIPopover::default().menu(true)).children(items)
}

/// A button that opens a menu, whose second item opens another.
fn with_menus(on: PopoverTrigger) -> Harness {
    let mut ui = sized(600.0, 400.0);
    put(&mut ui, "Other", button([400.0, 300.0, 100.0, 40.0]));
    let more = item("More").with(UIPopoverTarget::default());
    let submenu = menu("Submenu", [item("Drop")]).with(UIPopover::default().menu(true).side(widget::Side::Right));
    let opener = Element::new("Open", button([20.0, 20.0, 100.0, 40.0])).with(UIPopoverTarget::default().on(on));
    ui.spawn(opener.child(menu("Menu", [item("Use"), more.child(submenu)])));
    ui
}

#[test]
fn a_menu_opens_under_its_button_and_a_press_elsewhere_only_closes_it() {
    let mut ui = with_menus(PopoverTrigger::Click);
    assert_eq!(ui.rect("Menu"), None);
    ui.click("Open");
    assert_eq!(rect(&mut ui, "Menu")[..3], [20.0, 66.0, 160.0]);
    ui.take_events();
    ui.click_at([450.0, 320.0]);
    assert_eq!((ui.rect("Menu"), clicks(&mut ui).len()), (None, 0));

    ["Open", "More", "Drop"].into_iter().for_each(|name| ui.click(name));
    assert_eq!((ui.rect("Menu"), ui.rect("Submenu")), (None, None));
    assert_eq!(clicks(&mut ui), ["Open", "More", "Drop"]);
    ui.click("Open");
    ui.click_at([30.0, 30.0]);
    assert_eq!(ui.rect("Menu"), None, "its own button closes it");
    ui.assert_no_problems();
}

#[test]
fn a_pad_goes_into_menus_and_back_out_to_where_it_was() {
    let mut ui = with_menus(PopoverTrigger::ContextMenu);
    ui.focus("Open");
    let mut path = Vec::new();
    for button in [PadButton::North, PadButton::DpadDown, PadButton::DpadRight, PadButton::DpadLeft, PadButton::East] {
        ui.pad(button);
        path.push(ui.focused_name().unwrap().to_owned());
    }
    assert_eq!((path, ui.rect("Menu")), (["Use", "More", "Drop", "More", "Open"].map(String::from).into(), None));
}

#[test]
fn a_context_menu_opens_at_a_pointer_and_for_a_screen_reader() {
    let mut ui = with_menus(PopoverTrigger::ContextMenu);
    for open in [Harness::right_click, Harness::long_press] {
        open(&mut ui, "Open");
        assert_eq!(rect(&mut ui, "Menu")[..2], [70.0, 42.0]);
        ui.key("Escape");
        assert_eq!(ui.rect("Menu"), None);
    }
    assert!(request_with(&mut ui, Action::ShowContextMenu, "Open", None));
    let outline = Listener::new(&mut ui).outline(false).join("\n");
    assert_says(&outline, &["Menu", "Use"]);
    assert!(!outline.contains("Other"), "{outline}");
}

#[test]
fn wherever_its_anchor_is_it_stays_in_the_safe_area_and_clear_of_the_anchor() {
    let safe_area = Insets::new(30.0, 10.0, 20.0, 40.0);
    let mut ui = Harness::new().with_view(View { safe_area, ..View::new(500.0, 400.0) });
    put(&mut ui, "Anchor", button([0.0, 0.0, 40.0, 40.0]));
    ui.spawn(widget(
        "Card",
        [0.0, 0.0, 120.0, 90.0],
        UIPopover::default().anchor("Anchor").open(true).light_dismiss(false),
    ));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let [x, y] = [random.u16(..410), random.u16(..310)].map(f32::from);
        ui.edit("Anchor", |node| (node.x, node.y) = (x, y));
        let side =
            [widget::Side::Top, widget::Side::Right, widget::Side::Bottom, widget::Side::Left][random.usize(..4)];
        let align = [Alignment::Start, Alignment::Center, Alignment::End][random.usize(..3)];
        ui.modify("Card", |popover: &mut UIPopover| (popover.side, popover.align) = (side, align));
        let [card, anchor] = ["Card", "Anchor"].map(|name| ui.rect(name).unwrap());
        let is_inside =
            card.min().cmpge(Vec2::new(40.0, 30.0)).all() && card.max().cmple(Vec2::new(490.0, 380.0)).all();
        assert!(is_inside && !card.overlaps(&anchor), "{card:?} is {side:?} of {anchor:?}");
    }
    ui.hide("Anchor");
    assert_eq!(ui.rect("Card"), None);
}

#[test]
fn a_menu_works_on_a_screen_with_variants_and_closes_with_that_screen() {
    let mut ui = sized(600.0, 400.0);
    for screen in [UIScreen::new().min_aspect(1.0), UIScreen::new().max_aspect(1.0)] {
        let opener = Element::new("Open", button([20.0, 20.0, 100.0, 40.0])).with(UIPopoverTarget::default());
        ui.spawn(Element::screen("Bag", screen).child(opener.child(menu("Menu", [item("Use")]))));
    }
    ui.click("Open");
    assert_eq!(ui.focused_name(), Some("Use"));
    ui.key("Escape");
    assert_eq!(ui.rect("Menu"), None);
    ui.click("Open");
    assert!(ui.rect("Menu").is_some());
    ui.hide_screen("Bag");
    ui.settle();
    assert_eq!(ui.value("Menu"), Some(false.into()));
}

#[test]
fn a_tooltip_goes_on_the_side_that_it_names() {
    let mut ui = sized(400.0, 200.0);
    ui.add_template(Element::new("Tip", block([0.0, 0.0, 100.0, 30.0])));
    let tooltip = UITooltip::default().text("Help").template("Tip").side(widget::Side::Right).align(Alignment::Start);
    ui.spawn(Element::new("Icon", button([100.0, 80.0, 20.0, 20.0])).with(tooltip));
    ui.hover("Icon");
    ui.wait(1.0);
    ui.settle();
    assert_eq!(rect(&mut ui, "Tip"), [126.0, 80.0, 100.0, 30.0]);
}
