use super::*;

fn link(key: &str, id: i64) -> String {
    format!("{key}: {{fileID: {id}}}")
}

#[test]
fn a_button_tints_its_graphic_and_a_toggle_shows_its_mark() {
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    let colors = "m_Colors: {m_NormalColor: {r: 1, g: 0, b: 0}, m_HighlightedColor: {r: 0, g: 1, b: 0}, m_DisabledColor: {r: 0, g: 0, b: 1}}";
    for (name, x, is_on) in [("Go", 0.0, 1), ("Off", 50.0, 0)] {
        let button = unity.object(name, canvas, [x, 0.0, 40.0, 40.0]);
        let face = unity.stretched("Face", button);
        let target = link("m_TargetGraphic", unity.fill(face, WHITE));
        unity.script(
            button,
            DERIVED,
            &format!("m_OnClick: {{}}; m_Interactable: {is_on}; m_Transition: 1; {colors}; {target}"),
        );
    }
    for (name, x, is_on) in [("Easy", 100.0, 1), ("Hard", 150.0, 0)] {
        let toggle = unity.object(name, canvas, [x, 0.0, 40.0, 40.0]);
        let mark = unity.stretched("Mark", toggle);
        let graphic = link("graphic", unity.fill(mark, WHITE));
        unity.script(toggle, DERIVED, &format!("m_IsOn: {is_on}; {graphic}; {}", link("m_Group", canvas)));
    }
    let mut ui = imported(unity);
    let seen = |ui: &mut Harness| [20, 70, 120, 170].map(|x| pixel(&ui.picture(), x, 20));
    assert_eq!(seen(&mut ui), [RED, BLUE, WHITE, CLEAR]);
    ui.click("Hard");
    ui.take_events();
    ui.click("Go");
    assert_eq!((seen(&mut ui), clicks(&mut ui)), ([GREEN, BLUE, CLEAR, WHITE], vec!["Go".into()]));
}

#[test]
fn a_slider_runs_in_each_of_its_four_directions() {
    for (direction, fill, value) in [
        (0, [0.0, 0.0, 20.0, 100.0], 7.0),
        (1, [80.0, 0.0, 20.0, 100.0], 3.0),
        (2, [0.0, 80.0, 100.0, 20.0], 6.0),
        (3, [0.0, 0.0, 100.0, 20.0], 4.0),
    ] {
        let mut unity = Unity::default();
        let canvas = unity.canvas("HUD");
        let slider = unity.object("Volume", canvas, [0.0, 0.0, 100.0, 100.0]);
        let area = unity.stretched("Area", slider);
        let part = link("m_FillRect", unity.object("Fill", area, [0.0; 4]));
        unity.script(
            slider,
            DERIVED,
            &format!("{part}; m_WholeNumbers: 1; m_MaxValue: 10; m_Value: 2; m_Direction: {direction}"),
        );
        let mut ui = imported(unity);
        assert_near(rect(&mut ui, "Fill"), fill, 0.05);
        assert_eq!(ink(&ui.picture()), 0.0, "no default part is drawn");
        ui.click_at([71.0, 41.0]);
        assert_eq!(ui.value("Volume"), Some(value.into()));
    }
}

#[test]
fn a_field_takes_text_and_a_dropdown_opens_in_its_own_skin() {
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    let [field, dropdown] =
        [("Name", 0.0), ("Size", 50.0)].map(|(name, y)| unity.object(name, canvas, [0.0, y, 160.0, 30.0]));
    let [typed, hint, caption] = [(field, "Old"), (field, "Your name"), (dropdown, "Stale")].map(|(parent, text)| {
        let label = unity.stretched(text, parent);
        unity.text(label, text)
    });
    unity.script(
        field,
        DERIVED,
        &format!("{}; {}; m_CharacterLimit: 3", link("m_TextComponent", typed), link("m_Placeholder", hint)),
    );
    let template = unity.object("-Template", dropdown, [0.0, 30.0, 160.0, 150.0]);
    let item = unity.object("Item", template, [0.0, 0.0, 160.0, 25.0]);
    let [back, mark, label] = [
        unity.stretched("Back", item),
        unity.object("Mark", item, [150.0, 0.0, 10.0, 25.0]),
        unity.stretched("Label", item),
    ];
    unity.fill(back, BLUE);
    let (mark, label) = (unity.fill(mark, GREEN), unity.text(label, "Option A"));
    unity.script(item, DERIVED, &format!("m_IsOn: 1; {}", link("graphic", mark)));
    let links = [link("m_CaptionText", caption), link("m_Template", template), link("m_ItemText", label)].join("; ");
    unity.script(
        dropdown,
        DERIVED,
        &format!("{links}; m_Value: 1; m_Options: {{m_Options: [{{m_Text: S}}, {{m_Text: M}}]}}"),
    );

    let mut ui = imported(unity);
    assert_eq!(
        (&*ui.get::<UITextField>("Name").unwrap().placeholder, ui.text("Size"), ui.text("Stale")),
        ("Your name", "M", "")
    );
    ui.click("Name");
    ui.type_text("Adam");
    ui.click("Size");
    assert_eq!([100, 125].map(|y| pixel(&ui.picture(), 155, y)), [BLUE, GREEN]);
    ui.click_at([100.0, 100.0]);
    assert_eq!((ui.text("Name"), ui.text("Size")), ("Ada", "S"));
}

#[test]
fn a_scroll_view_makes_room_for_the_scrollbar_beside_it_and_is_moved_by_it() {
    for (height, is_needed) in [(400.0, true), (60.0, false)] {
        let mut unity = Unity::default();
        let canvas = unity.canvas("HUD");
        let view = unity.object("View", canvas, [0.0, 0.0, 200.0, 100.0]);
        let [viewport, bar] =
            [unity.object("Viewport", view, [0.0; 4]), unity.object("Bar", view, [180.0, 0.0, 20.0, 100.0])];
        let [content, handle] =
            [unity.object("Content", viewport, [0.0, -30.0, 180.0, height]), unity.object("Handle", bar, [0.0; 4])];
        let scrollbar = unity.script(
            bar,
            DERIVED,
            &format!("{}; m_NumberOfSteps: 0; m_Direction: 2", link("m_HandleRect", handle)),
        );
        let links = [link("m_Content", content), link("m_Viewport", viewport), link("m_VerticalScrollbar", scrollbar)]
            .join("; ");
        unity.script(
            view,
            DERIVED,
            &format!("{links}; m_MovementType: 1; m_Vertical: 1; m_VerticalScrollbarVisibility: 2"),
        );
        let mut ui = imported(unity);
        let seen = (rect(&mut ui, "Viewport")[2], rect(&mut ui, "Content")[1], ui.rect("Bar").is_some());
        assert_eq!(seen, if is_needed { (180.0, -30.0, true) } else { (200.0, 0.0, false) });
        if is_needed {
            swipe(&mut ui, &[[190.0, 20.0], [190.0, 200.0]]);
            assert_eq!(rect(&mut ui, "Content")[1], -300.0);
        }
    }
}

#[test]
fn a_graphic_stops_presses_unless_it_is_no_raycast_target_and_extends_its_own_button() {
    let mut unity = Unity::default();
    let canvas = unity.canvas("HUD");
    let button = unity.object("Go", canvas, [0.0, 0.0, 100.0, 100.0]);
    unity.script(button, "4e29b1a8efbd4b44bb3f3716e73f07ff", "m_Transition: 0");
    for (name, parent, x, is_target) in
        [("Wing", button, 150.0, 1), ("Shade", canvas, 0.0, 1), ("Glow", canvas, 50.0, 0)]
    {
        let graphic = unity.object(name, parent, [x, 0.0, 50.0, 100.0]);
        unity.script(graphic, IMAGE, &format!("m_RaycastTarget: {is_target}"));
    }
    let mut ui = imported(unity);
    let counts = [25.0, 75.0, 175.0].map(|x| {
        ui.click_at([x, 50.0]);
        clicks(&mut ui).len()
    });
    assert_eq!(counts, [0, 1, 1]);
}

#[test]
fn a_slider_crops_a_filled_image() {
    for flatten in [false, true] {
        let (project, mut unity) = (Project::with(&[]), Unity::default());
        add(&project, "Bar.png", 1, png(20, 2, |x, _| if x < 10 { RED } else { BLUE }), "");
        let canvas = unity.canvas("HUD");
        unity.script(canvas, DERIVED, "m_UiScaleMode: 1; m_ReferenceResolution: {x: 400, y: 300}");
        let slider = unity.object("Health", canvas, [0.0, 0.0, 200.0, 20.0]);
        let fill = unity.stretched("Fill", slider);
        unity.script(
            fill,
            IMAGE,
            &format!("m_Sprite: {{fileID: 21300000, guid: {}}}; m_Type: 3; m_FillMethod: 0", guid(1)),
        );
        unity.script(
            slider,
            DERIVED,
            &format!("{}; m_WholeNumbers: 0; m_MaxValue: 10; m_Value: 4", link("m_FillRect", fill)),
        );
        let picture = imported_with(&project, unity, flatten).0.picture();
        assert_eq!([75, 85].map(|x| pixel(&picture, x, 10)), [RED, CLEAR]);
    }
}
