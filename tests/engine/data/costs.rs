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

#[test]
fn rows_whose_items_only_move_work_out_nothing_again() {
    let mut ui = sized(200.0, 200.0);
    let mut players: Vec<_> = (0..50).map(|id| serde_json::json!({"id": id, "score": id * 3})).collect();
    ui.set_data("players", &players).unwrap();
    ui.add_template(Element::new("Row", UINode::label("")).with(UIBind::new("text", "item.score")));
    ui.spawn(Element::group("List").with(UIContainer::vstack(0.0)).with(UIRepeat::new("players", "Row").key("id")));
    for changed in [0, 1] {
        players.reverse();
        players[..changed].iter_mut().for_each(|player| player["score"] = 1000.into());
        assert_eq!(work_of(&mut ui, |ui| ui.set_data("players", &players).unwrap()).evaluated, changed as u64);
    }
    assert_eq!(ui.text("Row"), "1000");
}
