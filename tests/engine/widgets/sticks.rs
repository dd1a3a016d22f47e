//! The on-screen stick and the radial menu.

use super::*;

#[test]
fn a_stick_follows_its_own_finger_and_springs_back() {
    for is_mirrored in [false, true] {
        let mut ui = sized(200.0, 200.0);
        ui.set_data("tilt", &[0, 0]).unwrap();
        let stick = widget("Stick", [0.0; 4], UIStick::default().radius(100.0).dead_zone(0.0));
        ui.spawn(
            widget("", [0.0, 0.0, 1.0, 1.0], UIContainer::vstack(0.0)).child(stick.with(UIBind::new("value", "tilt"))),
        );
        if is_mirrored {
            read_right_to_left(&mut ui);
        }
        swipe(&mut ui, &[[100.0, 100.0], [150.0, 100.0]]);
        ui.send([Input::touch(2, Phase::Down, [100.0, 20.0])]);
        assert_eq!(ui.data("tilt.0").unwrap().as_f64(), Some(0.5));
        assert_eq!([55, 150].map(|x| pixel(&ui.picture(), x, 100) == WHITE), [false, true]);
        ui.send([Input::touch(1, Phase::Move, [100.0, 900.0])]);
        lift(&mut ui, [100.0, 900.0]);
        assert_eq!(changes(&mut ui), [[0.5, 0.0], [0.0, 1.0], [0.0, 0.0]].map(WidgetValue::from));
    }
}

#[test]
fn a_stick_takes_keys_and_a_pads_stick_once_it_is_activated() {
    let mut ui = sized(200.0, 200.0);
    ui.spawn(widget("Stick", [0.0; 4], UIStick::default()));
    ui.focus("Stick");
    ["ArrowLeft", "Enter", "ArrowUp"].into_iter().for_each(|key| ui.key(key));
    ui.tilt(PadAxis::LeftX, 1.0);
    ui.key("Escape");
    assert_eq!(changes(&mut ui), [[0.0, -1.0], [1.0, 0.0], [0.0, 0.0]].map(WidgetValue::from));
}

#[test]
fn a_radial_menu_is_pointed_at_and_submitted_every_way() {
    let mut ui = sized(320.0, 320.0);
    let menu = widget("Wheel", [0.0; 4], UIRadialMenu::default().options(words(["North", "East", "South", "West"])));
    ui.spawn(widget("", [0.0, 0.0, 1.0, 1.0], UIContainer::vstack(0.0)).child(menu));
    let submitted = |ui: &mut Ui| {
        events(ui, UiEventKind::Submitted).into_iter().filter_map(|it| it.value?.as_number()).collect::<Vec<_>>()
    };
    ui.click_at([300.0, 170.0]);
    ui.click_at([160.0, 160.0]);
    swipe(&mut ui, &[[160.0, 160.0], [150.0, 400.0]]);
    lift(&mut ui, [150.0, 400.0]);
    ui.tilt(PadAxis::LeftX, -1.0);
    ui.pad(PadButton::South);
    ui.key("ArrowRight");
    ui.key("Enter");
    assert_eq!(submitted(&mut ui), [1.0, 2.0, 3.0, 0.0]);

    read_right_to_left(&mut ui);
    ui.click_at([300.0, 170.0]);
    assert_eq!((submitted(&mut ui), ui.text("Wheel")), (vec![3.0], "West"));
    let picture = ui.picture();
    assert_eq!(pixel(&picture, 300, 130), [0x4d, 0x8d, 0xff, 255], "the option that was pressed is lit");
    ui.assert_no_problems();
}
