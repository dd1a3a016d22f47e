use super::*;

fn virtual_list() -> Value {
    json!({"UIList": {"rowHeight": 30}})
}

#[test]
fn rows_keep_their_entities_and_focus_as_items_come_go_and_move() {
    for list in [stack(), virtual_list()] {
        let mut ui = party(list, members([1, 2, 3, 4]));
        let before = rows(&mut ui);
        ui.focus(before[2]);
        ui.set_data("party", &members([3, 9, 4, 1])).unwrap();
        let after = rows(&mut ui);
        assert_eq!(labels(&mut ui), ["m3", "m9", "m4", "m1"]);
        assert_eq!([after[0], after[2], after[3]], [before[2], before[3], before[0]]);
        assert_eq!(ui.focused(), Some(before[2]));

        ui.set_data("party", &Value::Null).unwrap();
        assert_eq!(rows(&mut ui), []);
        ui.assert_no_problems();
    }
}

#[test]
fn a_virtual_list_makes_only_the_rows_in_sight() {
    let mut ui = party(virtual_list(), members(0..100_000));
    assert!(rows(&mut ui).len() < 30);
    ui.scroll_to_row("List", 50_000);
    ui.wait(1.0);
    assert!(labels(&mut ui).contains(&"m50000".into()));
    ui.set_data("party.50000.name", "Ash").unwrap();
    assert!(labels(&mut ui).contains(&"Ash".into()));
    assert!(ui.entity_count() < 50);
}

#[test]
fn repeats_nest_and_an_event_says_which_item_it_came_from() {
    let mut ui = scene(
        r#"{"uiData": {"teams": [{"id": "red", "heroes": [{"id": 1, "hp": 5}]}, {"id": "blue", "heroes": [{"id": 2, "hp": 6}, {"id": 3, "hp": 7}]}]},
        "templates": [
          {"name": "Team", "components": {"UINode": {"kind": "panel", "followParent": true}, "UIContainer": {"layout": "hstack"},
            "UIRepeat": {"items": "team.heroes", "key": "id", "template": "Member"}}},
          {"name": "Member", "components": {"UINode": {"kind": "button", "w": 90, "h": 30, "followParent": true},
            "UIBind": {"text": "`${team.id} ${index} ${item.hp}`"}, "UIOn": {"clicked": "item.hp += 10"}}}],
        "entities": [{"components": {"UINode": {"kind": "panel"}, "UIContainer": {},
          "UIRepeat": {"items": "teams", "key": "id", "template": "Team", "as": "team"}}}]}"#,
    );
    assert_eq!(labels(&mut ui), ["red 0 5", "blue 0 6", "blue 1 7"]);
    let last = rows(&mut ui)[2];
    let middle = ui.rect(last).unwrap().center();
    ui.click_at(middle);
    let item = events(&mut ui, UiEventKind::Clicked)[0].item.clone().unwrap();
    assert_eq!((&item.key, item.path.as_str()), (&json!(3), "teams.1.heroes.1"));
    assert_eq!(labels(&mut ui)[2], "blue 1 17");

    let mut teams = ui.data("teams").unwrap().clone();
    teams.as_array_mut().unwrap().reverse();
    ui.set_data("teams", &teams).unwrap();
    assert_eq!(ui.item(last).unwrap().0.path, "teams.0.heroes.1");
    ui.assert_no_problems();
}

#[test]
fn rows_follow_an_array_that_an_expression_works_out() {
    let mut ui = party(stack(), members([3, 1, 2]));
    ui.set_data("least", &2).unwrap();
    let items = json!("party.filter(it => it.id >= least).toSorted((a, b) => a.id - b.id)");
    ui.set_field("List", "UIRepeat", "items", &items).unwrap();
    assert_eq!(labels(&mut ui), ["m2", "m3"]);
    let before = rows(&mut ui);
    ui.set_data("least", &0).unwrap();
    ui.set_data("party.0.name", "Ash").unwrap();
    assert_eq!(labels(&mut ui), ["m1", "m2", "Ash"]);
    assert_eq!(rows(&mut ui)[1..], before);
}

#[test]
fn items_with_one_key_all_show() {
    let mut ui = party(stack(), members([1, 1, 2]));
    assert_eq!(labels(&mut ui), ["m1", "m1", "m2"]);
    ui.set_data("party", &members([2, 1])).unwrap();
    assert_eq!(labels(&mut ui), ["m2", "m1"]);
}

#[test]
fn a_template_that_repeats_itself_ends() {
    let mut ui = scene(
        r#"{"uiData": {"list": [1, 2, 3]}, "entities": [{"template": "Loop"}],
        "templates": [{"name": "Loop", "components": {"UIRepeat": {"items": "list", "template": "Loop"}}}]}"#,
    );
    assert_says(&messages(ui.take_problems()), &["Loop"]);
}
