use super::*;

/// A blue screen of 100 × 60, with a red button in its top left corner.
fn terminal() -> Element {
    let back = Element::new("Back", block([0.0, 0.0, 1.0, 1.0]).bg([0.0, 0.0, 1.0]));
    let go = Element::new("Go", button([0.0, 0.0, 30.0, 20.0]).bg([1.0, 0.0, 0.0]));
    Element::group("Terminal").with(UISurface::default().size([100.0, 60.0]).dpr(2.0)).children([back, go])
}

#[test]
fn a_screen_in_a_texture_is_drawn_again_only_when_it_changes() {
    let mut ui = sized(40.0, 40.0).with_view(View::new(40.0, 40.0).safe_area(9.0.into()));
    ui.set_reference_height(10.0);
    put(&mut ui, "Score", flat("0"));
    let [first, _] = [(); 2].map(|()| ui.spawn(terminal()));
    assert_eq!((ui.frame().surfaces, ui.frame().surfaces, ui.hit_test([5.0, 5.0])), (2, 0, None));
    let picture = ui.surface_picture(first).unwrap();
    assert_eq!([RED, BLUE].map(|color| bounds(&picture, color)), [[0.0, 0.0, 60.0, 40.0], [0.0, 0.0, 200.0, 120.0]]);
    assert!(ui.picture().pixels().all(|pixel| pixel.0 != RED && pixel.0 != BLUE));

    ui.set_text("Score", "a longer label, which moves its neighbours' quads");
    ui.set_view(View::new(80.0, 50.0));
    assert_eq!(ui.frame().surfaces, 0);
    let go = ui.find_in(first, "Go").unwrap();
    ui.edit(go, |node| node.x = 10.0);
    assert_eq!((ui.frame().surfaces, ui.next_frame()), (1, None));
    ui.destroy(go);
    assert_eq!(pixel(&ui.surface_picture(first).unwrap(), 30, 10), BLUE);
    ui.hide_screen(first);
    assert_eq!(ui.surface_picture(first), None);
}

#[test]
fn a_screen_in_the_world_is_depth_tested_and_pressed_through_a_ray() {
    let (mut ui, mut scenery) = (deep_world(300.0, 200.0), Scenery::new());
    ui.spawn(terminal().with(Transform::default().rotation([0.0, 40.0, 0.0])));
    // The screen's left half comes out in front of it.
    ui.spawn(slab("Wall", [0.0; 3], [200.0; 2], GREEN));
    let picture = scenery.picture(&mut ui);
    assert_near(bounds(&picture, RED), rect(&mut ui, "Go"), 3.0);
    assert_eq!([140, 160].map(|x| pixel(&picture, x, 100)), [BLUE, GREEN]);

    let place = ui.world_matrix("Terminal").unwrap().transform_point3(Vec3::new(-35.0, 20.0, 0.0));
    let middle = ui.world_to_screen(place).unwrap();
    ui.click_at(middle);
    assert_near(events(&mut ui, UiEventKind::Clicked)[0].local.into(), [0.5, 0.5], 1e-3);
    assert_eq!((ui.cursor(), ui.pick(middle)), (Cursor::Pointer, ui.find("Terminal")));
    ui.set_obstacle(Some(10.0));
    assert_eq!(ui.hovered(), None);
    ui.set_obstacle(None);
    move_to(&mut ui, "Wall", [0.0, 0.0, 50.0]);
    assert_eq!(ui.hit_test(middle), None);
    ui.modify("Wall", |wall: &mut Shape2D| wall.fill_opacity = 0.5);
    assert_near(pixel(&scenery.picture(&mut ui), 140, 100), [0, 128, 127, 255], 1.0);
    ui.destroy("Wall");
    assert_eq!(ui.hit_test(middle), Some("Go"));
    put(&mut ui, "Cover", button([0.0, 0.0, 1.0, 1.0]).z(-5.0));
    assert_eq!(ui.hit_test(middle), Some("Cover"));
    ui.destroy("Cover");

    ui.insert("Terminal", Transform::default().rotation([0.0, 180.0, 0.0]));
    assert_eq!((ui.rect("Go"), ui.hit_entity([185.0, 80.0])), (None, None));
    assert!(scenery.picture(&mut ui).pixels().all(|pixel| pixel.0 == BLACK));
}

#[test]
fn widgets_work_on_a_screen_in_the_world() {
    let mut ui = Harness::open(path("../examples/panel.json"));
    ui.click("Lights");
    assert_eq!(ui.value("Lights"), Some(false.into()));
    let slider = ui.middle("Pressure");
    ui.send([Input::mouse(Phase::Down, slider), Input::mouse(Phase::Up, [1270.0, 9.0])]);
    assert_eq!(ui.value("Pressure"), Some(1.0.into()));

    let choice = Element::new("Deck", UINode::label("").at(Anchor::BottomLeft, 20.0, 20.0));
    ui.spawn_in("Terminal", choice.with(UIDropdown::default().options(["One".into(), "Two".into()]))).unwrap();
    ui.click("Deck");
    // The list has no room below on the screen, though it would in the view.
    let above = ui.middle("Deck") - Vec2::Y * rect(&mut ui, "Deck")[3] * 1.1;
    ui.click_at(above);
    assert_eq!(ui.text("Deck"), "Two");
    let list = ui.exact_draw_list();
    let is_empty = |index: u32| list.quads[index as usize] == draw_list::Quad::EMPTY;
    assert!(list.view_quads().all(is_empty), "part of the screen is drawn in the view");
}

#[test]
fn a_game_can_aim_at_a_screen_by_itself() {
    let mut ui = deep_world(300.0, 200.0);
    let screen = ui.spawn(terminal().with(Transform::at(0.0, 0.0, 500.0)));
    let hit = ui.cast(Ray { origin: Vec3::new(-40.0, 25.0, 600.0), direction: Vec3::NEG_Z }).unwrap();
    assert_eq!(hit, SurfaceHit { surface: screen, position: Vec2::new(10.0, 5.0), distance: 100.0 });
    ui.aim_pointer(Some(screen));
    ui.click_at(hit.position);
    ui.aim_pointer(None);
    ui.click_at(hit.position);
    assert_eq!(clicks(&mut ui), ["Go"]);
}

#[test]
fn screens_on_a_surface_take_turns_apart_from_the_view() {
    let mut ui = sized(900.0, 900.0);
    let page = |name: &str, screen: UIScreen| Element::screen(name, screen.modal(true).inset_top(50.0));
    ui.spawn(
        terminal()
            .children([page("Small", UIScreen::new().max_height(99.0)), page("Other", UIScreen::new().visible(false))]),
    );
    ui.spawn(Element::screen("HUD", UIScreen::new()));
    let showing = |ui: &mut Harness| ["Terminal", "Small", "Other", "HUD"].map(|name| ui.screen_visible(name));
    ui.switch_screen("HUD");
    assert_eq!((showing(&mut ui), ui.game_area().y), ([true, true, false, true], 0.0));
    ui.switch_screen("Other");
    assert_eq!(showing(&mut ui), [true, false, true, true]);
    assert!(!ui.input(Input::mouse(Phase::Down, [5.0, 5.0])));
    assert_eq!(ui.to_scene().entities[0].components.screen, None);
}

#[test]
fn check_finds_surfaces_that_are_too_large_together() {
    let mut ui = sized(10.0, 10.0);
    let surface = |name: &str| Element::group(name).with(UISurface::default().size([4096.0, 4096.0]));
    for _ in 0..16 {
        ui.spawn(surface("Wall"));
    }
    assert!(!messages(ui.check()).contains("1 GB"));
    ui.spawn(surface("Last"));
    assert_says(&messages(ui.check()), &["error", "\"Last\"", "1 GB"]);
}
