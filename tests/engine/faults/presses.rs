use crate::support::*;

const A: [f32; 2] = [50.0, 50.0];
const B: [f32; 2] = [350.0, 50.0];

fn two_buttons() -> Harness {
    let mut ui = Harness::new();
    put(&mut ui, "A", button([0.0, 0.0, 200.0, 100.0]));
    put(&mut ui, "B", button([300.0, 0.0, 200.0, 100.0]));
    ui
}

fn is_held(ui: &mut Ui, name: &str) -> bool {
    rect(ui, name)[2] < 199.0
}

#[test]
fn a_hidden_button_lets_the_one_beneath_fire() {
    let hide: [fn(&mut Ui) -> bool; 4] = [
        |ui| ui.hide("over"),
        |ui| ui.hide("card"),
        |ui| ui.hide_screen("Menu"),
        |ui| ui.edit_screen("Menu", |screen| screen.max_height = 500.0),
    ];
    for hide in hide {
        let mut ui = two_buttons();
        let card =
            Element::new("card", block([0.0, 0.0, 1.0, 1.0])).child(Element::new("over", button([0.0, 0.0, 1.0, 1.0])));
        ui.spawn(Element::screen("Menu", UIScreen::new()).child(card));
        ui.click_at(A);
        assert!(hide(&mut ui));
        ui.click_at(A);
        assert_eq!(clicks(&mut ui), ["over", "A"]);
    }
}

#[test]
fn fingers_are_told_apart() {
    let mut ui = two_buttons();
    ui.input(Input::touch(1, Phase::Down, A));
    ui.input(Input::touch(2, Phase::Down, B));
    assert!(is_held(&mut ui, "A") && is_held(&mut ui, "B"));
    ui.input(Input::touch(2, Phase::Up, B));
    assert_eq!(clicks(&mut ui), ["B"]);
    assert!(is_held(&mut ui, "A") && !is_held(&mut ui, "B"));
}

#[test]
fn a_cancelled_press_comes_up_without_a_click() {
    for cancel in [Input::touch(1, Phase::Cancel, A), Input::FocusLost] {
        let mut ui = two_buttons();
        ui.input(Input::touch(1, Phase::Down, A));
        ui.input(cancel);
        assert!(!is_held(&mut ui, "A"));
        ui.input(Input::touch(1, Phase::Up, A));
        assert!(clicks(&mut ui).is_empty());
        ui.click("A");
        assert_eq!(clicks(&mut ui), ["A"]);
    }
}

#[test]
fn the_namesake_of_a_destroyed_button_is_not_clicked() {
    let mut ui = two_buttons();
    ui.input(Input::mouse(Phase::Down, A));
    let copy = ui.element("A").unwrap();
    ui.destroy("A");
    ui.spawn(copy);
    assert!(!is_held(&mut ui, "A"));
    assert!(ui.input(Input::mouse(Phase::Up, A)), "the release is still not the game's");
    assert!(clicks(&mut ui).is_empty());
}

#[test]
fn taps_between_two_frames_all_fire_in_order() {
    let mut ui = two_buttons();
    ui.draw_list();
    [A, B, A, A].into_iter().for_each(|position| ui.click_at(position));
    assert_eq!(clicks(&mut ui), ["A", "B", "A", "A"]);
}

#[test]
fn a_held_button_does_not_shrink_from_under_the_pointer() {
    let mut ui = two_buttons();
    ui.input(Input::mouse(Phase::Down, [198.0, 50.0]));
    assert!(!ui.rect("A").unwrap().contains(Vec2::new(198.0, 50.0)));
    ui.input(Input::mouse(Phase::Up, [198.0, 50.0]));
    assert_eq!(clicks(&mut ui), ["A"]);
}
