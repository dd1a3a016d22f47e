//! Looks that CSS has no word for, states, tweens, and what all of them cost.

use std::time::Duration;

use crate::support::*;

fn styled(ui: &mut Harness, node: UINode, style: UITextStyle) {
    ui.destroy("Label");
    ui.spawn(Element::new("Label", node).with(style));
}

/// The right edge of what is drawn.
fn reach(picture: &RgbaImage) -> u32 {
    picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).map(|(x, ..)| x + 1).max().unwrap_or(0)
}

#[test]
fn a_label_shrinks_to_fit_and_no_further_than_its_least_size() {
    let (mut ui, shrink) = (sized(400.0, 60.0), UITextStyle::default().overflow(Overflow::Shrink));
    styled(&mut ui, flat("A long line of words").size(120.0, 0.0), shrink.clone());
    assert!((114..=120).contains(&reach(&ui.picture())));
    styled(&mut ui, flat("A long line of words").size(120.0, 0.0), shrink.clone().min_font_size(20.0));
    assert!((170..200).contains(&reach(&ui.picture())));
    styled(&mut ui, flat("A long line of words that wraps").size(120.0, 40.0).wrap(true), shrink);
    let picture = ui.picture();
    assert!(
        pixels(&picture, 0..400, 41..60).all(|pixel| pixel == CLEAR)
            && pixels(&picture, 0..120, 25..40).any(|pixel| pixel != CLEAR)
    );
}

#[test]
fn reveal_draws_whole_characters_and_shapes_nothing() {
    let mut ui = sized(300.0, 60.0);
    styled(&mut ui, flat("ae\u{301}"), UITextStyle::default());
    let two_letters = ui.picture();
    styled(&mut ui, flat("ae\u{301}cd"), UITextStyle::default().reveal(0.0));
    let (size, blank) = (rect(&mut ui, "Label"), ui.picture());
    let work = work_of(&mut ui, |ui| _ = ui.modify("Label", |style: &mut UITextStyle| style.reveal = 0.7));
    assert_eq!((ink(&blank), work.shaped, work.measured, rect(&mut ui, "Label")), (0.0, 0, 0, size));
    assert_alike(&two_letters, &ui.picture(), "two of four");
}

#[test]
fn only_rich_text_reads_markup() {
    let mut ui = sized(300.0, 60.0);
    put(&mut ui, "Label", flat(""));
    ui.set_rich_text("Label", "<color=red>I</color> <blink>", Args::new());
    assert_eq!(ui.text("Label"), "I <blink>");
    assert_says(&messages(ui.take_problems()), &["Label", "<blink> is shown as text"]);
    assert!(ui.picture().pixels().any(|pixel| pixel.0 == RED));

    ui.set_text("Label", "<color=red>I</color>");
    assert_eq!(ui.text("Label"), "<color=red>I</color>");
    assert!(ui.picture().pixels().all(|pixel| pixel[0] == pixel[1]));
}

#[test]
fn progress_fills_over_its_track_as_a_bar_and_a_ring() {
    let mut ui = sized(100.0, 100.0);
    let progress = UIProgress::default().value(0.3).track_color([0.0, 0.0, 1.0]).track_opacity(1.0);
    ui.spawn(Element::new("Bar", block([0.0, 0.0, 100.0, 100.0])).with(progress));
    assert_eq!([29, 30].map(|x| pixel(&ui.picture(), x, 50)), [WHITE, BLUE]);
    ui.modify("Bar", |it: &mut UIProgress| (it.direction, it.thickness) = (FillDirection::Clockwise, 10.0));
    let picture = ui.picture();
    assert_eq!(
        [[55, 5], [95, 55], [95, 80], [45, 5], [50, 50]].map(|[x, y]| pixel(&picture, x, y)),
        [WHITE, WHITE, BLUE, BLUE, CLEAR]
    );
    let work = work_of(&mut ui, |ui| _ = ui.set_value("Bar", 0.9).unwrap());
    assert_eq!((work.measured, work.painted, work.rasterized), (0, 1, 0));
}

#[test]
fn a_state_takes_its_time_and_leaves_the_node_as_it_was_written() {
    let mut ui = sized(100.0, 100.0);
    let states = UIStates::default().hovered(StateLook::default().bg(Color::BLACK)).duration(1.0);
    let inner = Element::new("Inner", block([0.0, 0.0, 9.0, 9.0]))
        .with(states.held(StateLook::default().bg(Color::hex(0xff0000))));
    ui.spawn(Element::new("Button", button([0.0, 0.0, 100.0, 100.0]).opacity(0.0)).child(inner));
    let grey = |ui: &mut Harness| ui.draw_list().quads.iter().find(|quad| quad.shape != 0).unwrap().color[0];
    assert_eq!(grey(&mut ui), 255);

    ui.hover("Button");
    ui.wait(0.3);
    assert!((100..200).contains(&grey(&mut ui)) && ui.next_frame() == Some(Duration::ZERO));
    ui.wait(0.7);
    assert_eq!((grey(&mut ui), ui.next_frame()), (0, None));
    assert_eq!(ui.node("Inner").unwrap().bg, Color::WHITE);
    ui.hold(Some("Button"));
    assert_eq!(pixel(&ui.picture(), 7, 7), [224, 0, 0, 255]);
}

#[test]
fn tweens_and_clips_drive_any_number() {
    let mut ui = sized(100.0, 100.0);
    put(&mut ui, "Box", block([0.0, 0.0, 10.0, 10.0]));
    let [opacity, radius]: [Prop; 2] = ["UIGroup.opacity", "cornerRadius"].map(|name| name.parse().unwrap());
    ui.tween("Box", Prop::X, 100.0, Duration::from_secs(1), Ease::Linear);
    ui.tween("Box", opacity, 0.0, Duration::from_secs(1), Ease::BACK_OUT);
    ui.wait(0.75);
    assert_eq!(
        (rect(&mut ui, "Box")[0], ui.get::<UIGroup>("Box").unwrap().opacity),
        (75.0, 0.0),
        "an overshoot is clamped"
    );
    ui.tween("Box", Prop::X, 25.0, Duration::from_secs(1), Ease::Linear);
    ui.wait(0.5);
    assert_eq!(rect(&mut ui, "Box")[0], 50.0);

    ui.add_clip(UIClip::new("round", 1.0).track(
        "",
        radius,
        [(0.0, 0.0, Ease::Step), (0.5, 4.0, Ease::Linear), (1.0, 8.0, Ease::Linear)],
    ));
    ui.play("Box", "round");
    assert_eq!([0.25, 0.5].map(|wait| (ui.wait(wait), ui.node("Box").unwrap().corner_radius).1), [0.0, 6.0]);
    ui.wait(1.0);
    ui.assert_no_problems();
    assert_eq!(ui.next_frame(), None);
    assert_says(&"UIGroup.opacty".parse::<Prop>().unwrap_err().to_string(), &["did you mean \"UIGroup.opacity\""]);
    assert!(Prop::all().all(|prop| prop.to_string().parse() == Ok(prop)));
}

#[test]
fn styles_and_clips_keep_one_draw_call_and_leave_no_trace() {
    let mut ui = sized(200.0, 100.0);
    let card = |index: u8| {
        Element::new("Card", block([f32::from(index) * 20.0, 0.0, 18.0, 50.0])).child(Element::new("", flat("Words")))
    };
    (0..10).for_each(|index| _ = ui.spawn(card(index)));
    let plain = ui.picture();
    ui.insert("Card", UIBoxStyle::default().border_width(2.0).gradient([Color::BLACK.into(), Color::WHITE.into()]));
    ui.insert("Card", UIGroup::default().clip(true));
    assert_eq!(ui.frame().draw_calls, 1);

    ui.modify("Card", |group: &mut UIGroup| group.opacity = 0.5);
    assert_eq!((ui.frame().draw_calls, ui.frame().uploads), (20, 0));
    ui.modify("Card", |group: &mut UIGroup| group.opacity = 0.0);
    assert_eq!(ui.frame().draw_calls, 0);

    assert!(ui.remove::<UIGroup>("Card") && ui.remove::<UIBoxStyle>("Card"));
    assert_alike(&plain, &ui.picture(), "with the styles gone");
    let list = ui.draw_list();
    assert_eq!((list.effects.len(), list.clips.len(), list.layers.len()), (0, 0, 0));
}

#[test]
fn a_tweened_size_keeps_to_one_unit_and_can_be_stopped() {
    let mut ui = sized(1000.0, 100.0);
    put(&mut ui, "Bar", block([0.0, 0.0, 0.2, 10.0]));
    let mut width = 200.0;
    for goal in [100.0, 0.05, 20.0, 0.0] {
        ui.tween("Bar", Prop::W, goal, std::time::Duration::from_secs(1), Ease::OUT);
        for _ in 0..59 {
            ui.wait(1.0 / 60.0);
            let last = std::mem::replace(&mut width, rect(&mut ui, "Bar")[2]);
            assert!((0.0..6.0).contains(&(last - width)), "from {last} to {width}, on the way to {goal}");
        }
    }
    assert!(ui.stop("Bar") && ui.next_frame().is_some() && !ui.stop("Bar"));
}

#[test]
fn a_radial_fill_can_turn_about_a_corner_and_stretch_its_angles() {
    let quarter = UIProgress::default()
        .direction(FillDirection::Clockwise)
        .origin([0.0, 1.0])
        .sweep_angle(90.0)
        .track_opacity(0.0);
    let area = |progress: UIProgress| {
        let mut ui = sized(220.0, 120.0);
        ui.spawn(Element::new("", block([10.0, 10.0, 200.0, 100.0])).with(progress));
        let picture = ui.picture();
        assert_eq!(pixel(&picture, 12, 20), WHITE);
        ink(&picture)
    };
    assert_near([area(quarter.clone().value(1.0))], [20_000.0], 20.0);
    assert_near([area(quarter.clone().value(0.5))], [5_000.0], 20.0);
    assert_near([area(quarter.value(0.5).stretch_angles(true))], [10_000.0], 20.0);
}

#[test]
fn a_containers_own_corners_are_mirrored_with_its_content() {
    let mut ui = sized(100.0, 100.0);
    let corners = UIBoxStyle::default().corners([40.0, 0.0, 0.0, 0.0]);
    ui.spawn(Element::new("", block([0.0, 0.0, 100.0, 100.0])).with(UIContainer::default()).with(corners));
    ui.set_locale("ar");
    let picture = ui.picture();
    assert_eq!(pixel(&picture, 2, 2), WHITE);
    assert_eq!(pixel(&picture, 97, 2), CLEAR);
}
