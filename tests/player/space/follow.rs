use super::*;

fn plate(name: &str, mode: FollowMode) -> Element {
    let node = block([0.0, 4.0, 20.0, 10.0]).anchor(Anchor::Bottom).kind(Kind::Button);
    Element::new(name, node).with(UIFollow::default().target("Ship").offset([0.0, 10.0, 0.0]).margin(5.0).mode(mode))
}

#[test]
fn a_plate_is_over_its_place_until_that_is_behind_the_camera() {
    let mut ui = deep_world(200.0, 100.0);
    ui.set_view(View::new(200.0, 100.0).safe_area(Insets::new(0.0, 0.0, 9.0, 0.0)));
    ui.spawn(Element::group("Ship").with(Transform::at(30.0, 0.0, 0.0)));
    ui.spawn(
        plate("Plate", FollowMode::Over).child(Element::new("Badge", block([0.0, 0.0, 4.0, 4.0]).follow_parent(false))),
    );
    assert_eq!(
        (bounds(&ui.picture(), WHITE), rect(&mut ui, "Badge")),
        ([120.0, 26.0, 20.0, 10.0], [120.0, 26.0, 4.0, 4.0])
    );
    move_to(&mut ui, "Camera", [30.0, 0.0, 100.0]);
    assert_eq!((rect(&mut ui, "Plate"), ui.hit_test([100.0, 35.0])), ([90.0, 31.0, 20.0, 10.0], Some("Plate")));
    move_to(&mut ui, "Ship", [30.0, 0.0, 101.0]);
    assert_eq!((ui.rect("Plate"), ui.rect("Badge"), ink(&ui.picture())), (None, None, 0.0));
    ui.key("Tab");
    assert_eq!(ui.focused_name(), None);
    ui.destroy("Ship");
    assert_eq!(ui.rect("Plate"), None);
    ui.remove::<UIFollow>("Plate");
    assert_eq!(rect(&mut ui, "Plate"), [90.0, 77.0, 20.0, 10.0]);
}

#[test]
fn what_leaves_the_view_loses_focus_and_closes_its_list() {
    let mut ui = flat_world(400.0, 300.0);
    ui.spawn(Element::group("Ship").with(Transform::default()));
    ui.spawn(plate("Orders", FollowMode::Over).with(UIDropdown::default().options(["Go".into()])));
    ["Tab", "Enter"].into_iter().for_each(|key| ui.key(key));
    assert_eq!(ui.focused_name(), Some("Orders"));
    move_to(&mut ui, "Ship", [5000.0, 0.0, 0.0]);
    assert_eq!((ink(&ui.picture()), ui.focused_name()), (0.0, None));
}

#[test]
fn markers_wait_at_the_edge_on_the_side_of_their_place() {
    let mut ui = deep_world(200.0, 100.0);
    ui.set_view(View::new(200.0, 100.0).safe_area(Insets::new(0.0, 10.0, 0.0, 10.0)));
    ui.spawn(Element::group("Ship").with(Transform::at(0.0, -10.0, 0.0)));
    ui.spawn(plate("Held", FollowMode::Held));
    ui.spawn(
        plate("Arrow", FollowMode::Pointer).child(Element::new("Tip", block([0.0, 0.0, 2.0, 2.0]).anchor(Anchor::Top))),
    );
    assert_eq!((rect(&mut ui, "Held"), ui.rect("Arrow")), ([90.0, 36.0, 20.0, 10.0], None));
    for (place, side) in [([900.0, -10.0, 0.0], 1.0), ([-5.0, -10.0, 900.0], -1.0), ([5.0, -10.0, 50.0], 1.0)] {
        move_to(&mut ui, "Ship", place);
        assert_near(ui.middle("Held").into(), [100.0 + side * 75.0, 50.0], 1.0);
        assert_near((ui.middle("Tip") - ui.middle("Arrow")).into(), [side * 4.0, 0.0], 0.01);
    }
}

#[test]
fn a_thousand_plates_move_with_no_layout_shaping_or_painting() {
    let mut ui = deep_world(800.0, 600.0);
    for index in 0..1000 {
        let plate = Element::new("Plate", UINode::panel().size(0.0, 0.0).text(format!("Ship {index}")))
            .with(UIFollow::default());
        let plate = plate.child(Element::new("", block([0.0, 0.0, 0.5, 3.0])));
        ui.spawn(
            Element::group("Ship").with(Transform::at(index as f32 * 0.37, 0.0, index as f32 - 500.0)).child(plate),
        );
    }
    for step in 1..4 {
        let work = work_of(&mut ui, |ui| {
            ui.modify("Ship", |transform: &mut Transform| transform.position[1] += 7.3);
            // Hundreds pass behind it, and come back.
            move_to(ui, "Camera", [0.0, 0.0, 300.0 * (step % 2) as f32]);
        });
        assert_eq!([work.shaped, work.measured, work.arranged, work.painted, work.rasterized], [0; 5]);
        assert!((1..2000).contains(&work.placed), "of the 2,000 elements, only those in sight are placed: {work:?}");
        assert_eq!(ui.frame().draw_calls, 1);
    }
    assert_eq!(work_of(&mut ui, |_| {}), Stats::default());
}

#[test]
fn a_follower_goes_with_a_target_that_has_no_transform_of_its_own() {
    let mut ui = sized(300.0, 300.0);
    ui.spawn(Element::group("Ship").with(Transform::default()).child(Element::group("Mast")));
    ui.spawn(Element::new("Plate", block([0.0, 0.0, 20.0, 20.0])).with(UIFollow::default().target("Mast")));
    assert!(ui.rect("Plate").is_some());
    ui.destroy("Mast");
    assert_eq!(ui.rect("Plate"), None);
}
