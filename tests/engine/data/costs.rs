use super::*;

#[test]
fn only_the_bindings_of_what_changed_are_worked_out() {
    let mut ui = party(stack(), members(0..1000));
    let mut hand_over = |party: &Value| work_of(&mut ui, |ui| ui.set_data("party", party).unwrap()).evaluated;
    let mut party = members(0..1000);
    assert_eq!(hand_over(&party), 0);
    party[3]["name"] = "Ash".into();
    assert_eq!(hand_over(&party), 1);
    party[3]["unused"] = 1.into();
    assert_eq!(hand_over(&party), 0);
    assert_eq!(work_of(&mut ui, |ui| ui.wait(1.0)).evaluated, 0);
}

#[test]
fn reordering_shapes_no_text_again() {
    let mut ui = party(stack(), members(0..10));
    let work = work_of(&mut ui, |ui| ui.set_data("party", &members((0..10).rev())).unwrap());
    assert_eq!(work.shaped, 0);
}

#[test]
fn data_that_is_as_it_was_asks_for_no_frame() {
    let mut ui = party(stack(), members(0..10));
    ui.exact_draw_list();
    ui.set_data("party", &members(0..10)).unwrap();
    ui.set_data("unbound", &1).unwrap();
    assert_eq!(ui.next_frame(), None);
}
