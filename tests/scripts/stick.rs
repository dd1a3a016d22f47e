//! The on-screen stick in `examples/widgets`, by each way of working it.

use hudlight_engine::accesskit::{Action, ActionRequest, NodeId, Role, TreeId};

use super::*;

fn open() -> Harness {
    Harness::open(path("../examples/widgets/scene.json"))
}

#[track_caller]
fn assert_tilt(game: &mut Harness, [x, y]: [f32; 2]) {
    assert_eq!(game.value("Move"), Some([x, y].into()));
    assert_eq!(game.text("Tilt"), format!("{x:.2}, {y:.2}"));
    assert_eq!(game.get::<UIScroll>("Controls").unwrap().y, 0.0);
    game.assert_no_problems();
}

#[test]
fn it_is_under_100_lines() {
    assert!(std::fs::read_to_string(path("../examples/widgets/stick.ts")).unwrap().lines().count() < 100);
}

#[test]
fn a_mouse_or_a_finger_tilts_it_and_does_not_scroll() {
    for id in [PointerId::Mouse, PointerId::Touch(4)] {
        let mut game = open();
        let middle = game.middle("Move");
        let at = |phase, x, y| Input::Pointer { id, phase, position: middle + Vec2::new(x, y) };
        game.send([at(Phase::Down, 21.0, 0.0)]);
        assert_tilt(&mut game, [0.5, 0.0]);
        game.send([at(Phase::Move, 0.0, -30.0), at(Phase::Move, 0.0, -200.0)]);
        assert_tilt(&mut game, [0.0, -1.0]);
        game.send([at(Phase::Up, 0.0, -200.0)]);
        assert_tilt(&mut game, [0.0, 0.0]);
    }
}

#[test]
fn a_finger_in_the_corner_of_its_box_scrolls() {
    let mut game = open();
    let corner = game.middle("Move") + Vec2::splat(65.0);
    let steps = [(Phase::Down, 0.0), (Phase::Move, 20.0), (Phase::Move, 60.0)];
    game.send(steps.map(|(phase, up)| Input::touch(0, phase, corner - Vec2::Y * up)));
    assert!(game.get::<UIScroll>("Controls").unwrap().y > 0.0);
    assert_eq!(game.value("Move"), Some([0.0, 0.0].into()));
}

#[test]
fn it_springs_back_when_the_system_takes_the_finger() {
    let mut game = open();
    let position = game.middle("Move") + Vec2::X * 21.0;
    game.send([Input::touch(0, Phase::Down, position), Input::touch(0, Phase::Cancel, position)]);
    assert_tilt(&mut game, [0.0, 0.0]);
}

#[test]
fn keys_steer_it_after_a_click_and_pass_it_by_before_that() {
    let mut game = open();
    for key in ["Tab", "Enter", "ArrowRight", "ArrowRight", "ArrowDown"] {
        game.key(key);
    }
    assert_tilt(&mut game, [0.5, 0.25]);
    game.key("Escape");
    assert_tilt(&mut game, [0.0, 0.0]);
    game.key("ArrowDown");
    assert_eq!(game.focused_name(), Some("Vibration"));
}

#[test]
fn a_pad_steers_it_until_focus_moves_on() {
    let mut game = open();
    for navigation in [Navigation::Next, Navigation::Press, Navigation::Release, Navigation::Left, Navigation::Up] {
        game.navigate(navigation);
    }
    assert_tilt(&mut game, [-0.25, -0.25]);
    game.navigate(Navigation::Next);
    assert_eq!(game.value("Move"), Some([0.0, 0.0].into()));
}

#[test]
fn a_screen_reader_hears_it_and_turns_it() {
    let mut game = open();
    let id = NodeId(Ui::number(game.find("Move").unwrap()));
    let node = |game: &mut Harness| game.accessibility_update("").nodes.into_iter().find(|it| it.0 == id).unwrap().1;
    let first = node(&mut game);
    assert_eq!((first.role(), first.label(), first.value()), (Role::Slider, Some("Move"), Some("centre")));
    assert!(first.supports_action(Action::Increment));

    let raise = ActionRequest { action: Action::Increment, target_tree: TreeId::ROOT, target_node: id, data: None };
    for _ in 0..3 {
        assert!(game.accessibility_action(&raise));
    }
    assert_tilt(&mut game, [1.0, 0.0]);
    assert_eq!(node(&mut game).value(), Some("right"));
}

#[test]
fn its_thumb_goes_the_way_that_it_is_tilted_in_any_language() {
    for locale in ["en", "ar"] {
        let mut game = open();
        game.set_locale(locale);
        game.set_value("Move", [1.0, 0.0]).unwrap();
        let Vec2 { x, y } = game.middle("Move");
        let picture = game.picture();
        assert_eq!(picture.get_pixel(x as u32 + 42, y as u32).0, [0x4d, 0x8d, 0xff, 0xff], "{locale}");
        assert_eq!(picture.get_pixel(x as u32 - 42, y as u32).0, [0x1a, 0x1e, 0x2a, 0xff], "{locale}");
    }
}
