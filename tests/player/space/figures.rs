use std::time::Duration;

use super::*;

fn quarters() -> Vec<u8> {
    png(4, 4, |x, y| [[RED, GREEN], [BLUE, CLEAR]][y as usize / 2][x as usize / 2])
}

#[test]
fn a_sprite_is_upright_and_keeps_to_its_region_and_pivot() {
    let (mut ui, mut scenery) = (flat_world(100.0, 100.0), Scenery::new());
    ui.add_image("sheet", quarters());
    ui.spawn(Element::group("Sprite").with(Sprite::default().image("sheet").size([40.0, 40.0]).nearest(true)));
    let picture = scenery.picture(&mut ui);
    assert_eq!(
        [RED, GREEN, BLUE].map(|color| bounds(&picture, color)),
        [[30.0, 30.0], [50.0, 30.0], [30.0, 50.0]].map(|[x, y]| [x, y, 20.0, 20.0])
    );
    assert_eq!([[40.0, 40.0], [60.0, 60.0]].map(|point| ui.pick(point).is_some()), [true, false]);

    ui.insert("Sprite", Sprite::default().image("sheet").region([2.0, 0.0, 2.0, 2.0]).pivot([0.0, 0.0]));
    ui.insert("Sprite", Transform::default().scale([10.0, 5.0, 1.0]).rotation([0.0, 0.0, 90.0]));
    assert_eq!(bounds(&scenery.picture(&mut ui), GREEN), [40.0, 30.0, 10.0, 20.0]);
}

#[test]
fn a_shape_is_filled_by_its_rule_and_stroked_on_its_outline() {
    let (mut ui, mut scenery) = (flat_world(100.0, 100.0), Scenery::new());
    let path = "M -40 -40 H 40 V 40 H -40 Z M -10 10 h 20 v 20 h -20 z";
    let shape = Shape2D::default().path(path).stroke([1.0, 0.0, 0.0]).stroke_width(4.0);
    ui.spawn(Element::group("Shape").with(shape.clone()));
    let picture = scenery.picture(&mut ui);
    assert_eq!((bounds(&picture, RED), pixel(&picture, 50, 30)), ([8.0, 8.0, 84.0, 84.0], WHITE));
    ui.insert("Shape", shape.even_odd(true).fill_opacity(0.5));
    let picture = scenery.picture(&mut ui);
    assert_eq!([pixel(&picture, 50, 30), pixel(&picture, 50, 70)], [BLACK, [128, 128, 128, 255]]);
    assert_eq!([[50.0, 30.0], [50.0, 70.0], [9.0, 50.0]].map(|point| ui.pick(point).is_some()), [false, true, true]);

    // However small its units are.
    ui.insert("Shape", Shape2D::default().shape(ShapeKind::Ellipse).size([0.1, 0.1]));
    ui.insert("Shape", Transform::default().scale([800.0; 3]));
    let area: f32 = scenery.picture(&mut ui).pixels().map(|pixel| f32::from(pixel[0]) / 255.0).sum();
    assert_near([area], [std::f32::consts::PI * 1600.0], 20.0);
}

#[test]
fn figures_go_by_depth_then_scene_order_and_move_with_their_parents() {
    let (mut ui, mut scenery) = (flat_world(100.0, 100.0), Scenery::new());
    let level = Element::screen("Level", UIScreen::new()).with(Transform::default());
    ui.spawn(
        level.children([slab("Near", [0.0, 0.0, 0.001], [10.0; 2], RED), slab("Under", [0.0; 3], [30.0; 2], GREEN)]),
    );
    ui.spawn(slab("Last", [0.0; 3], [20.0; 2], BLUE));
    let picture = scenery.picture(&mut ui);
    assert_eq!([RED, BLUE, GREEN].map(|color| bounds(&picture, color)[2]), [10.0, 20.0, 30.0]);
    move_to(&mut ui, "Level", [30.0, 10.0, 0.0]);
    assert_eq!(bounds(&scenery.picture(&mut ui), RED), [75.0, 35.0, 10.0, 10.0]);
    let near = ui.find("Near").unwrap();
    ui.set_parent(near, None).unwrap();
    ui.hide_screen("Level");
    ui.destroy("Last");
    let picture = scenery.picture(&mut ui);
    assert_eq!(picture.pixels().filter(|pixel| pixel.0 != BLACK).count(), 100);
    assert_eq!(pixel(&picture, 50, 50), RED);
}

#[test]
fn in_perspective_what_is_nearer_is_in_front_and_one_plane_keeps_scene_order() {
    let (mut ui, mut scenery) = (deep_world(200.0, 200.0), Scenery::new());
    let pips = [-30.0, 30.0].map(|x| slab("Pip", [x, 0.0, 1.0], [10.0; 2], RED));
    let prints = [(20.0, GREEN), (15.0, BLUE)].map(|(x, color)| slab("", [x, 25.0, 0.0], [16.0; 2], color));
    let card = slab("Card", [0.0; 3], [100.0; 2], WHITE).children(pips).children(prints);
    ui.spawn(card);
    for turn in [-25.0, 25.0] {
        ui.modify("Card", |card: &mut Transform| card.rotation[1] = turn);
        let (picture, card) = (scenery.picture(&mut ui), ui.world_matrix("Card").unwrap());
        let seen = [[-30.0, 0.0, 1.0], [30.0, 0.0, 1.0], [18.0, 25.0, 0.0]]
            .map(|point| ui.world_to_screen(card.transform_point3(point.into())).unwrap());
        assert_eq!(seen.map(|it| pixel(&picture, it.x as u32, it.y as u32)), [RED, RED, BLUE]);
    }
    // A wall that cuts through it.
    ui.spawn(slab("Wall", [0.0; 3], [300.0; 2], GREEN));
    let picture = scenery.picture(&mut ui);
    assert_eq!([90, 110].map(|x| pixel(&picture, x, 120)), [WHITE, GREEN]);
}

#[test]
fn a_translucent_stroke_is_even_where_it_crosses_itself() {
    let (mut ui, mut scenery) = (flat_world(100.0, 100.0), Scenery::new());
    let knot =
        Shape2D::default().path("M -30 -30 L 30 30 Q 34 -34 30 -30 L -30 30").fill_opacity(0.0).stroke(Color::WHITE);
    ui.spawn(Element::group("").with(knot.stroke_width(14.0).stroke_opacity(0.5).join(LineJoin::Round)));
    let picture = scenery.picture(&mut ui);
    assert_eq!((pixel(&picture, 50, 50)[0], picture.pixels().map(|pixel| pixel[0]).max()), (128, Some(128)));
}

#[test]
fn hiding_a_transform_hides_all_that_it_carries() {
    let mut ui = flat_world(100.0, 100.0);
    ["old", "new"].into_iter().for_each(|id| ui.add_image(id, quarters()));
    ui.spawn(Element::group("Enemy").with(Transform::default()).children([
        Element::group("Body").with(Sprite::default().image("old")),
        Element::new("Plate", flat("A")).with(UIFollow::default()),
        Element::group("Visor").with(UISurface::default()).with(Transform::default()),
    ]));
    let showing = |ui: &mut Harness| (ui.figures().count(), ui.rect("Plate").is_some(), ui.screen_visible("Visor"));
    assert!(ui.hide("Enemy") && showing(&mut ui) == (0, false, false));
    assert!(ui.set_path("Enemy", "visible", &true.into()).unwrap() && showing(&mut ui) == (1, true, true));
    assert!(ui.hide("Body") && showing(&mut ui) == (0, true, true));
    assert!(ui.set_image("Body", "new") && ui.get::<Sprite>("Body").unwrap().image == "new");
}

#[test]
fn eight_images_are_one_draw_and_a_camera_that_pans_uploads_no_mesh() {
    let (mut ui, mut scenery) = (flat_world(100.0, 100.0), Scenery::new());
    let sprite = |index: u8| {
        Element::group("").with(Transform::at(index.into(), 0.0, 0.0)).with(Sprite::default().image(format!("{index}")))
    };
    for index in 0..9 {
        ui.set_texture(format!("{index}"), [2, 2], [[index * 9, 99, 0, 255]; 4].concat()).unwrap();
    }
    (0..400)
        .for_each(|index: u32| _ = ui.spawn(sprite(index as u8 % 8).child(slab("", [0.0, 9.0, 0.0], [3.0; 2], RED))));
    assert_eq!(scenery.draw(&mut ui).1.draw_calls, 1);
    move_to(&mut ui, "Camera", [3.0, 0.0, 0.0]);
    assert!(!scenery.draw(&mut ui).1.is_rebuilt);
    ui.spawn(sprite(8));
    let (picture, stats) = scenery.draw(&mut ui);
    assert_eq!(
        (stats.draw_calls, pixel(&picture, 55, 50), pixel(&picture, 53, 50)),
        (2, [72, 99, 0, 255], [63, 99, 0, 255])
    );
}

#[test]
fn faulty_figures_are_reported_by_name_and_the_rest_draws() {
    let (mut ui, mut scenery) = (flat_world(20.0, 20.0), Scenery::new());
    for (name, path) in [("Typo", "M 0 0 X 3"), ("Vast", "M0 0A1e300 1e300 0 1 1 5 5"), ("Dot", "M 1 1 Z")] {
        ui.spawn(Element::group(name).with(Shape2D::default().path(path).stroke_width(1e7).join(LineJoin::Round)));
    }
    ui.spawn(Element::group("Lost").with(Sprite::default().image("nothing")));
    ui.spawn(slab("Flat", [0.0; 3], [0.0, 5.0], RED).with(Transform::default().scale([0.0; 3])));
    ui.spawn(slab("Good", [0.0; 3], [4.0; 2], GREEN));
    assert_eq!(pixel(&scenery.picture(&mut ui), 10, 10), GREEN);
    assert_says(
        &messages(ui.take_problems()),
        &["\"Typo\": Shape2D.path is not", "\"Vast\": Shape2D.path must", "\"Lost\": no UI image"],
    );
}

#[test]
fn the_examples_pass_check_and_breakout_can_be_played() {
    for example in ["fit.json", "panel.json", "plates.json", "glass/scene.json", "breakout/scene.json"] {
        assert_says(&stdout(player(["check"]).arg(path("../examples").join(example))), &["0 errors, 0 warnings"]);
    }
    let mut game = Harness::open(path("../examples/breakout/scene.json"));
    game.click("Play");
    for _ in 0..200 {
        let ball = game.world_matrix("Ball").unwrap().translation;
        let under_it = game.world_to_screen([ball.x - 9.0, -230.0, 0.0]).unwrap();
        game.send([Input::mouse(Phase::Move, under_it)]);
        game.wait(0.05);
    }
    assert_eq!(game.text("Lives").chars().count(), 3);
    assert!(game.find_all("Brick").len() < 47 && game.text("Score") != "0");
    game.assert_no_problems();
}

#[test]
fn the_render_command_draws_the_world_under_the_ui() {
    let scene = r#"{"entities": [{"components": {"Camera": {"orthoSize": 10}}}, {"components": {"Shape2D": {"size": [10, 10], "fill": "red"}}},
        {"components": {"UINode": {"kind": "panel", "text": "", "x": 0, "y": 0, "w": 10, "h": 10, "bg": "blue", "opacity": 1, "cornerRadius": 0}}}]}"#;
    let project = Project::with(&[("scene.json", scene)]);
    stdout(&mut project.player("render scene.json --size 20x20 --exposure 3 -o out.png"));
    assert_eq!([7, 12, 17].map(|at| pixel(&project.picture("out.png"), at, at)), [BLUE, RED, CLEAR]);
}

#[test]
fn an_animated_image_plays_as_a_sprite_and_asks_for_frames_only_while_it_shows() {
    for file in ["looping.gif", "looping.webp"] {
        let (mut ui, mut scenery) = (flat_world(20.0, 20.0), Scenery::new());
        ui.add_image("clip", read(&format!("fixtures/{file}")));
        ui.wait(7.03);
        ui.spawn(Element::group("Clip").with(Sprite::default().image("clip").size([20.0, 20.0])));
        let mut after = |seconds| {
            ui.wait(seconds);
            (pixel(&scenery.picture(&mut ui), 10, 10), ui.next_frame())
        };
        let due = |millis| Some(Duration::from_millis(millis));
        assert_eq!([0.0, 0.15, 0.2].map(&mut after), [(RED, due(100)), (GREEN, due(150)), (BLUE, due(50))], "{file}");
        ui.hide("Clip");
        scenery.picture(&mut ui);
        assert_eq!(ui.next_frame(), None);
    }
}

#[test]
fn render_and_pick_see_the_frame_that_a_sprite_is_at() {
    let scene = r#"{"uiImages": [{"id": "clip", "src": "clip.gif"}], "entities": [
        {"components": {"Camera": {"orthoSize": 4}}}, {"name": "Clip", "components": {"Sprite": {"image": "clip"}}}]}"#;
    let project = Project::with(&[("scene.json", scene)]);
    project.write("clip.gif", gif(8, &[CLEAR, GREEN]));
    stdout(&mut project.player("render scene.json --size 8x8 --time 0.15 -o out.png"));
    assert_eq!(pixel(&project.picture("out.png"), 4, 4), GREEN);

    let mut ui = Harness::open(project.path("scene.json")).with_view(View::new(8.0, 8.0));
    ui.exact_draw_list();
    assert_eq!(ui.pick([4.0, 4.0]), None);
    ui.wait(0.15);
    assert_eq!(ui.pick([4.0, 4.0]), ui.find("Clip"));
}

#[test]
fn a_large_sprite_drawn_small_stays_small_until_the_camera_comes_near() {
    let (mut ui, mut scenery) = (flat_world(64.0, 64.0), Scenery::new());
    ui.add_image("wall", stripes(0));
    ui.spawn(Element::group("Wall").with(Sprite::default().image("wall").size([64.0, 64.0])));
    assert_eq!(pixel(&scenery.picture(&mut ui), 32, 32), [128, 0, 0, 255]);
    assert_eq!(ui.pick([32.0, 32.0]), ui.find("Wall"));
    assert!(ui.memory().images < 2 << 20, "{:?}", ui.memory());

    ui.modify("Camera", |camera: &mut Camera| camera.ortho_size = 2.0);
    // A coarse level stands in, unless the worker has already finished.
    let meanwhile = pixel(&scenery.picture(&mut ui), 32, 32);
    assert!([[128, 0, 0, 255], RED].contains(&meanwhile), "{meanwhile:?}");
    while ui.next_frame().is_some() {
        scenery.picture(&mut ui);
    }
    assert_eq!(pixels(&scenery.picture(&mut ui), 32..34, 32..33).collect::<Vec<_>>(), [RED, BLACK]);

    ui.hide("Wall");
    scenery.picture(&mut ui);
    ui.trim_memory();
    assert!(ui.memory().images < 1 << 20, "{:?}", ui.memory());
}

#[test]
fn a_shape_that_crosses_itself_too_often_is_refused_and_the_rest_draws() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut scribble = |count| {
        (0..count).fold("M 0 0".to_owned(), |path, _| path + &format!(" L {} {}", rng.f32() * 20.0, rng.f32() * 20.0))
    };
    let (mut ui, mut scenery) = (flat_world(40.0, 40.0), Scenery::new());
    ui.spawn(Element::group("Knot").with(Shape2D::default().path(scribble(2000))));
    ui.spawn(Element::group("Doodle").with(Shape2D::default().path(scribble(100)).fill([0.0, 1.0, 0.0])));
    assert!(scenery.picture(&mut ui).pixels().any(|pixel| pixel.0 == GREEN));
    let problems = ui.take_problems();
    assert_eq!(problems.len(), 1);
    assert_says(&messages(problems), &["\"Knot\"", "250000 vertices"]);
}

#[test]
fn too_many_vertices_are_refused_before_they_are_made() {
    let (mut ui, mut scenery) = (flat_world(40.0, 40.0), Scenery::new());
    let ellipse = Shape2D::default().shape(ShapeKind::Ellipse).size([9000.0, 8000.0]).stroke_width(2.0);
    for _ in 0..10_000 {
        ui.spawn(Element::group("Ring").with(ellipse.clone()));
    }
    let allocated = allocation_counter::measure(|| _ = scenery.picture(&mut ui));
    assert!(allocated.bytes_max < 32 << 20, "{allocated:?}");
    assert_says(&messages(ui.take_problems()), &["\"Ring\"", "500000 vertices"]);
}

#[test]
fn ten_thousand_small_stroked_circles_are_drawn() {
    let (mut ui, mut scenery) = (flat_world(40.0, 40.0), Scenery::new());
    let circle = Shape2D::default().shape(ShapeKind::Ellipse).size([10.0, 10.0]).stroke_width(1.0);
    for index in 0..10_000_u16 {
        ui.spawn(Element::group("").with(circle.clone()).with(Transform::at(f32::from(index) * 20.0, 0.0, 0.0)));
    }
    assert_eq!(pixel(&scenery.picture(&mut ui), 20, 20), WHITE);
    ui.assert_no_problems();
}
