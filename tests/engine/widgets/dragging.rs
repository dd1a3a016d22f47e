use super::*;

fn table() -> Harness {
    let mut ui = sized(300.0, 100.0);
    let target = |name, x, kind: &str| {
        Element::new(name, block([x, 0.0, 50.0, 50.0]).opacity(0.0))
            .with(UIDropTarget::default().accepts([kind.into()]))
    };
    let sword =
        Element::new("Sword", block([0.0, 0.0, 50.0, 50.0])).with(UIDraggable::default().kind("weapon").data("sword"));
    [sword, target("Head", 100.0, "hat"), target("Hand", 200.0, "weapon")].into_iter().for_each(|it| _ = ui.spawn(it));
    ui
}

fn drops(ui: &mut Ui) -> Vec<String> {
    let drops = events(ui, UiEventKind::Dropped).into_iter();
    drops.map(|it| format!("{} {:?} on {}", ui.name(it.source.unwrap()).unwrap(), it.value.unwrap(), it.name)).collect()
}

const DROPPED: [&str; 1] = ["Sword Text(\"sword\") on Hand"];

#[test]
fn a_copy_is_carried_and_only_an_accepting_target_gets_it() {
    let mut ui = table();
    ui.drag("Sword", "Head");
    assert!(drops(&mut ui).is_empty());
    swipe(&mut ui, &[[10.0, 10.0], [210.0, 30.0]]);
    assert_eq!((ui.dragged(), [19, 20].map(|y| pixel(&ui.picture(), 200, y)[3])), (ui.find("Sword"), [0, 217]));
    lift(&mut ui, [210.0, 30.0]);
    assert_eq!(drops(&mut ui), DROPPED);
    assert_eq!(ink(&ui.picture()), 2500.0);
}

#[test]
fn a_drag_that_is_cut_short_drops_nothing() {
    let endings: [fn(&mut Harness); 4] = [
        |ui| ui.key("Escape"),
        |ui| ui.send([Input::FocusLost]),
        |ui| _ = ui.destroy("Sword"),
        |ui| _ = ui.hide("Sword"),
    ];
    for end in endings {
        let mut ui = table();
        swipe(&mut ui, &[[10.0, 10.0], [210.0, 30.0]]);
        end(&mut ui);
        lift(&mut ui, [210.0, 30.0]);
        let kinds: Vec<_> = ui.take_events().into_iter().map(|event| event.kind).collect();
        assert!(
            kinds.contains(&UiEventKind::DragEnded) && !kinds.contains(&UiEventKind::Dropped) && ui.entity_count() <= 3,
            "{kinds:?}"
        );
    }
}

#[test]
fn focus_carries_too_and_skips_what_would_not_accept() {
    let mut ui = table();
    [Navigation::Next, Navigation::Activate, Navigation::Right, Navigation::Press, Navigation::Release]
        .into_iter()
        .for_each(|it| ui.navigate(it));
    assert_eq!(drops(&mut ui), DROPPED);
    assert!(
        request_with(&mut ui, Action::CustomAction, "Sword", None)
            && request_with(&mut ui, Action::Click, "Hand", None)
    );
    assert_eq!(drops(&mut ui), DROPPED);
}

#[test]
fn in_a_scroll_view_a_finger_scrolls_unless_it_is_held_and_the_edge_scrolls_a_drag() {
    let mut ui = sized(300.0, 300.0);
    ui.add_template(Element::new("Slot", block([0.0; 4])).with(UIDraggable::default()).with(UIDropTarget::default()));
    ui.spawn(
        widget("Bag", [0.0, 0.0, 200.0, 200.0], UIList::default().template("Slot").count(100))
            .with(UIScroll::default().inertia(false)),
    );
    swipe(&mut ui, &[[50.0, 100.0], [50.0, 60.0]]);
    assert_eq!(ui.dragged(), None);
    lift(&mut ui, [50.0, 60.0]);

    swipe(&mut ui, &[[50.0, 20.0]]);
    ui.wait(0.5);
    ui.send([Input::touch(1, Phase::Move, [50.0, 199.0])]);
    ui.wait(1.0);
    lift(&mut ui, [50.0, 199.0]);
    let drop = events(&mut ui, UiEventKind::Dropped).remove(0);
    assert!(drop.source_row == Some(1) && drop.row > Some(20), "{drop:?}");
}

#[test]
fn picking_up_is_no_click_and_nothing_is_dropped_into_itself() {
    let mut ui = table();
    let socket =
        Element::new("Socket", block([0.0, 0.0, 20.0, 20.0]).follow_parent(true)).with(UIDropTarget::default());
    ui.try_spawn(Some("Sword".into()), socket).unwrap();
    ui.drag("Sword", "Socket");
    ui.focus("Sword");
    ui.navigate(Navigation::Activate);
    let kinds: Vec<_> = ui.take_events().into_iter().map(|event| event.kind).collect();
    assert!(ui.dragged().is_some() && !kinds.contains(&UiEventKind::Clicked) && !kinds.contains(&UiEventKind::Dropped));
}

#[test]
fn a_copy_and_a_list_are_as_large_as_their_scaled_owners() {
    let mut ui = sized(400.0, 400.0);
    let panel = UINode { scale_x: 0.5, scale_y: 0.5, ..block([0.0, 0.0, 200.0, 200.0]).opacity(0.0) };
    let item = Element::new("Item", block([0.0, 0.0, 40.0, 40.0])).with(UIDraggable::default());
    let choice = Element::group("Choice").with(UIDropdown::default().options(["a".into(), "b".into()]));
    ui.spawn(Element::new("", panel).with(UIContainer::vstack(0.0)).children([item, choice]));
    let at_rest = ink(&ui.picture());
    swipe(&mut ui, &[[60.0, 60.0], [300.0, 300.0]]);
    assert_near([ink(&ui.picture()) - at_rest], [400.0 * 0.85], 5.0);
    lift(&mut ui, [300.0, 300.0]);

    ui.click("Choice");
    let owner = ui.rect("Choice").unwrap();
    ui.click_at([owner.x + owner.w - 5.0, owner.y + owner.h + 40.0]);
    assert_eq!(ui.value("Choice"), Some(1.0.into()));
}

#[test]
fn a_drag_says_where_it_is_and_whether_it_landed() {
    let mut ui = sized(300.0, 100.0);
    ui.spawn(Element::new("Gem", block([0.0, 0.0, 50.0, 50.0])).with(UIDraggable::default()));
    let chest = ui.spawn(Element::new("Chest", block([200.0, 0.0, 50.0, 50.0])).with(UIDropTarget::default()));
    for (end, target) in [(120.0, None), (220.0, Some(chest))] {
        drag_through(&mut ui, &[[20.0, 20.0], [60.0, 20.0], [end, 20.0]]);
        let all = ui.take_events();
        let last = |kind| all.iter().rfind(|event| event.kind == kind).unwrap();
        let moved = last(UiEventKind::DragMoved);
        assert_eq!(
            (moved.position.x, moved.drop_target, last(UiEventKind::DragEnded).drop_target),
            (end, target, target)
        );
    }
}
