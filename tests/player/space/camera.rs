use glam::{Mat4, Vec4};

use super::*;
use crate::support::random::seeds;

#[test]
fn contain_frames_the_picture_in_the_game_area_as_screens_come_and_go() {
    let (mut ui, mut scenery) = (sized(400.0, 200.0), Scenery::new());
    ui.spawn(Element::group("Camera").with(Camera::default().ortho_size(5.0).aspect(2.0).fit(CameraFit::Contain)));
    ui.spawn(slab("Board", [0.0; 3], [20.0, 10.0], RED));
    ui.spawn(Element::screen("HUD", UIScreen::new().inset_top(40.0).inset_right(160.0)));
    assert_eq!(bounds(&scenery.picture(&mut ui), RED), [0.0, 60.0, 240.0, 120.0]);
    ui.hide_screen("HUD");
    assert_eq!(ui.next_frame(), Some(std::time::Duration::ZERO));
    assert_eq!(bounds(&scenery.picture(&mut ui), RED), [0.0, 0.0, 400.0, 200.0]);
    assert_eq!(ui.next_frame(), None);
    ui.set_view(View::new(400.0, 200.0).safe_area(Insets::new(0.0, 0.0, 20.0, 0.0)));
    assert_eq!(bounds(&scenery.picture(&mut ui), RED), [20.0, 0.0, 360.0, 180.0]);
    ui.modify("Camera", |camera: &mut Camera| camera.zoom = 0.5);
    assert_eq!(bounds(&scenery.picture(&mut ui), RED), [110.0, 45.0, 180.0, 90.0]);
}

#[test]
fn a_turned_camera_lies_on_its_side_in_portrait_and_keeps_clear_of_the_insets() {
    let (mut ui, mut scenery) = (sized(200.0, 400.0), Scenery::new());
    let camera = Camera::default().ortho_size(5.0).aspect(2.0).fit(CameraFit::Contain);
    ui.spawn(Element::group("Camera").with(camera.clone().turn(Turn::Clockwise)));
    ui.spawn(slab("Board", [0.0; 3], [20.0, 10.0], RED).child(slab("Top left", [-9.0, 4.0, 0.0], [2.0, 2.0], GREEN)));
    ui.spawn(Element::screen("HUD", UIScreen::new().inset_top(100.0)));
    let picture = scenery.picture(&mut ui);
    assert_eq!(
        [bounds(&picture, RED), bounds(&picture, GREEN)],
        [[25.0, 100.0, 150.0, 300.0], [145.0, 100.0, 30.0, 30.0]]
    );
    ui.insert("Camera", camera.turn(Turn::Counterclockwise));
    assert_eq!(bounds(&scenery.picture(&mut ui), GREEN), [25.0, 370.0, 30.0, 30.0]);
    ui.set_view(View::new(400.0, 300.0));
    assert_eq!(bounds(&scenery.picture(&mut ui), GREEN), [0.0, 100.0, 40.0, 40.0]);
}

#[test]
fn a_pixel_perfect_camera_moves_by_whole_device_pixels() {
    let (mut ui, mut scenery) = (flat_world(51.0, 40.0), Scenery::new());
    ui.set_view(View::new(50.5, 40.0).dpr(2.0));
    ui.add_image("checks", png(7, 7, |x, y| [RED, GREEN][(x + y) as usize % 2]));
    ui.spawn(Element::group("").with(Sprite::default().image("checks").size([3.5, 3.5])));
    let mut colors_at = |ui: &mut Harness, x: f32| {
        move_to(ui, "Camera", [x, -x, 0.0]);
        std::collections::BTreeSet::from_iter(
            scenery.picture(ui).pixels().map(|pixel| pixel.0.map(|channel| channel / 4)),
        )
        .len()
    };
    assert!(colors_at(&mut ui, 0.13) > 3);
    ui.modify("Camera", |camera: &mut Camera| camera.pixel_perfect = true);
    for x in [0.13, 0.4, 3.77] {
        assert_eq!(colors_at(&mut ui, x), 3);
        let pixel = ui.world_to_screen([0.0; 3]).unwrap() * 2.0;
        assert_near(pixel.into(), pixel.round().to_array(), 1e-3);
    }
}

#[test]
fn world_to_screen_and_its_inverse_agree_with_what_any_camera_draws() {
    let (mut ui, mut scenery) = (flat_world(1.0, 1.0), Scenery::new());
    ui.spawn(slab("Dot", [0.0; 3], [1.0; 2], RED));
    for (seed, mut rng) in seeds(40) {
        let view = View::new(rng.u8(120..).into(), rng.u8(120..).into()).dpr([1.0, 2.0][rng.usize(..2)]);
        ui.set_view(view.safe_area(Insets::new(rng.u8(..40).into(), 0.0, 5.0, rng.u8(..40).into())));
        let camera = Camera::default().ortho_size(50.0).pixel_perfect(rng.bool()).turn(Turn::ALL[rng.usize(..3)]);
        ui.insert("Camera", camera.projection(Projection::ALL[rng.usize(..2)]).fit(CameraFit::ALL[rng.usize(..2)]));
        let pose = Transform::at(rng.f32() * 30.0, rng.f32() * 30.0, 100.0).looking_at([5.0, 0.0, 0.0]);
        ui.insert("Camera", pose);

        let position = view.size * (Vec2::new(rng.f32(), rng.f32()) * 0.5 + 0.25);
        let place = ui.screen_to_world(position, -3.0).unwrap();
        assert_near(ui.world_to_screen(place).unwrap().into(), position.to_array(), 0.01);
        ui.insert("Dot", Transform::default().position(place).scale([5.0; 3]));
        let [x, y, w, h] = bounds(&scenery.picture(&mut ui), RED).map(|length| length / view.dpr);
        assert!(position.distance(Vec2::new(x + w / 2.0, y + h / 2.0)) < 1.0, "seed {seed}");
        assert_eq!(ui.pick(position), ui.find("Dot"), "seed {seed}");
    }
}

#[test]
fn a_games_own_matrix_is_used_whatever_its_depth_range() {
    let mut ui = flat_world(200.0, 100.0);
    let reversed = Mat4::from_cols(Vec4::X / 2.0, Vec4::Y, -Vec4::W, Vec4::Z * 0.1);
    ui.set_view_projection(Some(reversed * Mat4::from_translation(Vec3::Z * -10.0)));
    assert_eq!(
        [[10.0, 5.0, 0.0], [0.0, 0.0, 11.0]].map(|it| ui.world_to_screen(it)),
        [Some(Vec2::new(150.0, 25.0)), None]
    );
    assert_near(ui.screen_to_world([150.0, 25.0], 0.0).unwrap().into(), [10.0, 5.0, 0.0], 1e-4);
    assert_eq!(ui.screen_to_world([150.0, 25.0], 20.0), None);
    ui.set_view_projection(None);
    assert_eq!(ui.world_to_screen([10.0, 5.0, 0.0]), Some(Vec2::new(110.0, 45.0)));
}
