use super::*;

#[test]
fn expressions_give_what_javascript_gives() {
    let data =
        json!({"gold": 12, "name": "Ash", "none": null, "bag": [{"n": 3, "id": "b"}, {"n": 1, "id": "a"}], "at": 1});
    for (expression, expected) in [
        ("gold + 1", "13"),
        ("'x' + gold + 1", "x121"),
        ("`${name} has ${gold / 8}`", "Ash has 1.5"),
        ("gold >= 10 && name !== 'Bo' ? 'rich' : 'poor'", "rich"),
        ("none ?? 'nobody'", "nobody"),
        ("missing.deeper?.still", ""),
        ("bag[at].id + bag.length", "a2"),
        ("bag.filter(it => it.n > 1).map(it => it.id).join()", "b"),
        ("bag.toSorted((a, b) => a.n - b.n)[0].id", "a"),
        ("bag.reduce((sum, it) => sum + it.n, 0)", "4"),
        ("(gold / 7).toFixed(2)", "1.71"),
        ("String(gold % 5).padStart(2, '0')", "02"),
        ("Math.max(0, -gold) + 2 ** 3", "8"),
        ("0.1 + 0.2", "0.30000000000000004"),
        ("!bag.length", "false"),
    ] {
        assert_eq!(shown(expression, &data), expected, "{expression}");
    }
}

#[test]
fn any_field_of_any_component_follows_its_data() {
    let mut ui = scene(
        r#"{"uiData": {"hp": 0.5, "tone": "red", "open": false}, "entities": [
        {"name": "Bar", "components": {"UINode": {"kind": "panel", "x": 0, "y": 0, "h": 10},
          "UIBind": {"w": "`${hp * 100}%`", "bg": "tone", "UIBoxStyle.borderWidth": "hp * 4", "visible": "hp > 0"}}},
        {"name": "Menu", "components": {"UIScreen": {}, "UIBind": {"visible": "open"}}}]}"#,
    );
    assert_eq!(rect(&mut ui, "Bar")[2], 640.0);
    assert_eq!(ui.get::<UIBoxStyle>("Bar").unwrap().border_width, 2.0);
    assert!(!ui.screen_visible("Menu"));

    ui.set_data("", &json!({"hp": 0.25, "tone": "#0000ff", "open": true})).unwrap();
    assert_eq!(rect(&mut ui, "Bar")[2], 320.0);
    assert_eq!(pixel(&ui.picture(), 100, 5)[..3], [0, 0, 255]);
    assert!(ui.screen_visible("Menu"));
    ui.set_data("hp", &0).unwrap();
    assert_eq!(ui.rect("Bar"), None);
    ui.assert_no_problems();
}

#[test]
fn a_translations_arguments_follow_the_data() {
    let project = Project::with(&[
        ("en.ftl", "coins = { $count ->\n [one] One coin\n *[other] { $count } coins\n}"),
        (
            "scene.json",
            r#"{"translations": [{"locale": "en", "src": "en.ftl"}], "uiData": {"gold": 1}, "entities": [{"name": "Purse",
            "components": {"UINode": {}, "UILocalized": {"key": "coins"}, "UIBind": {"UILocalized.args.count": "gold"}}}]}"#,
        ),
    ]);
    let mut ui = Harness::open(project.path("scene.json"));
    assert_eq!(ui.text("Purse"), "One coin");
    ui.set_data("gold", &7).unwrap();
    assert_says(ui.text("Purse"), &["7", "coins"]);
    ui.assert_no_problems();
}

#[test]
fn a_players_text_stays_text() {
    let mut ui = Harness::new();
    let written = "<b>${gold}</b> {x} var(--accent) &amp;";
    ui.set_data("", &json!({"name": written, "gold": 1})).unwrap();
    ui.spawn(Element::new("Plain", flat("")).with(UIBind::new("text", "name")));
    ui.spawn(Element::new("Rich", flat("")).with(UIBind::new("UIRichText.markup", "`<i>${name}</i>`")));
    assert_eq!([ui.text("Plain"), ui.text("Rich")], [written; 2]);
    ui.assert_no_problems();
}

#[test]
fn widgets_bind_both_ways_and_the_game_is_told() {
    let mut ui = scene(
        r#"{"uiData": {"settings": {"music": true, "level": 2, "name": "A", "mode": "hard"}}, "entities": [
        {"name": "Music", "components": {"UINode": {"y": 0, "w": 100, "h": 30}, "UICheckbox": {}, "UIBind": {"value": "settings.music"}}},
        {"name": "Level", "components": {"UINode": {"y": 50, "w": 100, "h": 30}, "UISlider": {"max": 10, "step": 1}, "UIBind": {"value": "settings.level"}}},
        {"name": "Name", "components": {"UINode": {"y": 100, "w": 100, "h": 30}, "UITextField": {}, "UIBind": {"value": "settings.name"}}},
        {"name": "Mode", "components": {"UINode": {"y": 150, "w": 100, "h": 30}, "UIDropdown": {"options": ["easy", "hard"]}, "UIBind": {"value": "settings.mode"}}},
        {"name": "Echo", "components": {"UINode": {"y": 300}, "UIBind": {"text": "settings.name"}}}]}"#,
    );
    assert_eq!(["Music", "Level", "Mode"].map(|name| ui.value(name).unwrap()), [true.into(), 2.0.into(), 1.0.into()]);
    ui.click("Music");
    ui.focus("Level");
    ui.key("ArrowRight");
    ui.click("Name");
    ui.key("End");
    ui.type_text("sh");
    ui.click("Mode");
    ui.key("ArrowUp");
    ui.key("Enter");
    assert_eq!(ui.data("settings"), Some(&json!({"music": false, "level": 3, "name": "Ash", "mode": "easy"})));
    assert_eq!(ui.text("Echo"), "Ash");
    let paths: Vec<_> = ui.take_data_changes().into_iter().map(|(path, _)| path).collect();
    assert_eq!(paths, ["settings.music", "settings.level", "settings.name", "settings.mode"]);

    ui.take_events();
    ui.set_data("settings.level", &9).unwrap();
    assert_eq!(ui.value("Level"), Some(9.0.into()));
    assert!(events(&mut ui, UiEventKind::Changed).is_empty(), "only the player's changes are events");
    assert_eq!(ui.take_data_changes(), []);
    ui.assert_no_problems();
}

#[test]
fn statements_change_the_data_and_call_the_game() {
    let mut ui = scene(
        r#"{"uiData": {"gold": 12}, "entities": [{"name": "Buy", "components": {"UINode": {"kind": "button", "w": 90, "h": 30},
        "UIOn": {"clicked": "if (gold >= 10) { gold -= 10; bought('sword') } else poor = true"}}}]}"#,
    );
    let (sender, calls) = std::sync::mpsc::channel();
    ui.set_function("bought", move |arguments| {
        sender.send(arguments.to_vec()).map(|()| Value::Null).map_err(|it| it.to_string())
    });
    ui.click("Buy");
    ui.click("Buy");
    assert_eq!([ui.data("gold"), ui.data("poor")], [Some(&json!(2)), Some(&json!(true))]);
    assert_eq!(calls.try_iter().collect::<Vec<_>>(), [[json!("sword")]]);
    ui.assert_no_problems();
}

#[test]
fn stand_ins_serve_tools_and_never_a_game() {
    let file = r#"{"uiHost": {"price()": 5}, "entities": [{"name": "Tag", "components": {"UINode": {}, "UIBind": {"text": "price('axe')"}}}]}"#;
    assert_eq!(scene(file).text("Tag"), "5");

    let mut game = Ui::new();
    game.load(Scene::from_json(file).unwrap());
    game.draw_list();
    assert_eq!(game.text("Tag"), Some(""));
    assert_says(&messages(game.take_problems()), &["Tag", "price", "no such function"]);
    game.set_function("price", |_| Ok(9.into()));
    assert_eq!(game.text("Tag"), Some("9"));
}

#[test]
fn check_finds_a_bad_expression_or_path_with_its_line() {
    let text = r#"{"uiData": {"hero": {"gold": 1}, "party": [{"name": "Ash"}]},
"templates": [{"name": "Row", "components": {"UINode": {}, "UIBind": {"text": "item.nmae"}}}],
"entities": [
{"name": "A", "components": {"UINode": {}, "UIBind": {"text": "hero.gold +"}}},
{"name": "B", "components": {"UINode": {}, "UIBind": {"text": "hero.glod"}}},
{"name": "C", "components": {"UINode": {}, "UIBind": {"txet": "hero.gold"}}},
{"name": "D", "components": {"UINode": {}, "UIOn": {"clikced": "hero.gold = 2"}}},
{"name": "E", "components": {"UINode": {}, "UIContainer": {}, "UIRepeat": {"items": "party", "template": "Row"}}},
{"name": "F", "components": {"UINode": {}, "UIBind": {"text": "nothing(1)"}}}
]}"#;
    let project = Project::with(&[("scene.json", text)]);
    let problems = Harness::open(project.path("scene.json")).check();
    for (line, word) in [(2, "name"), (4, "hero.gold +"), (5, "gold"), (6, "text"), (7, "clicked"), (9, "nothing")] {
        let is_it = |problem: &&Problem| {
            problem.severity == Severity::Error && problem.to_string().contains(&format!("scene.json:{line}:"))
        };
        let found =
            problems.iter().find(is_it).unwrap_or_else(|| panic!("line {line}: {}", messages(problems.clone())));
        assert_says(&found.message, &[word]);
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let mut ui = Harness::new();
    ui.set_data("list", &vec![0; 5000]).unwrap();
    let expressions = [
        "(".repeat(10_000) + "1" + &")".repeat(10_000),
        "'x'.repeat(1e12)".into(),
        "list.map(a => list.map(b => list.map(c => c))).length".into(),
    ];
    for expression in expressions {
        ui.spawn(Element::new("Label", flat("")).with(UIBind::new("text", expression.as_str())));
        ui.draw_list();
        assert_says(&messages(ui.take_problems()), &["Label", "UIBind"]);
    }
    let deep = (0..200).fold(json!(1), |inner, _| json!([inner]));
    assert!(ui.set_data("deep", &deep).is_err());
    assert!(ui.set_data("list.999999999999", &1).is_err());
    assert!(ui.set_data("a..b", &1).is_err());
}

#[test]
fn a_bound_scene_saves_its_bindings() {
    let mut ui = party(stack(), members(0..3));
    ui.set_data("party", &members(5..9)).unwrap();
    let saved = ui.to_scene();
    assert!(saved.entities[0].children.is_empty(), "rows are the repeat's to make");
    assert_eq!(labels(&mut scene(&saved.to_json().unwrap())), ["m0", "m1", "m2"]);
}
