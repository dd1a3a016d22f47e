use super::*;

fn field(field: UITextField) -> Harness {
    let mut ui = sized(400.0, 200.0);
    add_font(&mut ui, "Hebrew", "conformance/assets/fonts/NotoSansHebrew-Regular.ttf");
    ui.spawn(widget("Field", [0.0, 0.0, 200.0, 0.0], field));
    put(&mut ui, "Below", button([0.0, 160.0, 50.0, 30.0]).opacity(0.0));
    ui.focus("Field");
    ui
}

fn holding(value: &str) -> Harness {
    field(UITextField::default().value(value))
}

fn keys(ui: &mut Harness, keys: &str) {
    keys.split(' ').for_each(|key| ui.key(key));
}

fn caret(ui: &mut Ui) -> f32 {
    ui.text_input().unwrap().caret.x
}

#[test]
fn typing_and_deleting_go_by_whole_characters_and_words() {
    let mut ui = holding("one two e\u{301}👨‍👩‍👧");
    keys(&mut ui, "Backspace Backspace Control+Backspace Home Delete ArrowRight");
    ui.type_text("<b>\r\n");
    assert_eq!(ui.text("Field"), "n<b>e ");
    assert!(
        ui.input(key("w", KeyState::Down))
            && ui.input(key("Space", KeyState::Down))
            && !ui.input(key("F5", KeyState::Down))
    );
    ui.take_events();
    keys(&mut ui, "Space Enter");
    let submitted: Vec<_> = ui.take_events().into_iter().map(|event| (event.kind, event.value)).collect();
    assert_eq!(submitted, [(UiEventKind::Submitted, Some("n<b>e ".into()))]);
    ui.key("Escape");
    assert!(ui.text_input().is_none() && !ui.input(key("w", KeyState::Down)));
}

#[test]
fn the_clipboard_and_undo() {
    let mut ui = holding("");
    "one two".chars().for_each(|letter| ui.type_text(&letter.to_string()));
    keys(&mut ui, "Shift+Control+ArrowLeft Meta+x Home Control+v");
    assert_eq!((ui.take_copied(), ui.take_copied(), ui.text("Field")), (Some("two".into()), None, "twoone "));
    let undone = [0; 4].map(|_| (ui.key("Control+z"), ui.text("Field").to_owned()).1);
    assert_eq!(undone, ["one ", "one two", "one ", ""]);
    keys(&mut ui, "Control+y Shift+Control+z");
    ui.set_clipboard("\tthree\r\nfour\n");
    keys(&mut ui, "End Control+v");
    assert_eq!(ui.text("Field"), "one two three four");
    ui.set_text("Field", "new");
    ui.key("Control+z");
    assert_eq!(ui.text("Field"), "new", "what the game set has no history");
}

#[test]
fn a_pointer_places_the_caret_and_selects() {
    let mut ui = holding("one two three");
    ui.send(
        [(Phase::Down, 1.0), (Phase::Move, 56.0), (Phase::Up, 56.0)].map(|(phase, x)| Input::mouse(phase, [x, 20.0])),
    );
    assert_eq!((ui.cursor(), ui.selected_text()), (Cursor::Text, Some("one")));
    let selections = [0; 3].map(|_| (ui.click_at([80.0, 20.0]), ui.selected_text().map(String::from)).1);
    assert_eq!(selections, [None, Some("two".into()), Some("one two three".into())]);
    ui.wait(1.0);
    ui.click_at([1.0, 20.0]);
    ui.send([key("Shift", KeyState::Down)]);
    ui.click_at([56.0, 20.0]);
    assert_eq!(ui.selected_text(), Some("one"));
}

#[test]
fn a_composition_shows_but_is_not_the_value_until_it_is_committed() {
    let mut ui = holding("ab");
    ui.key("ArrowLeft");
    let (before, picture) = (caret(&mut ui), ui.picture());
    ui.send([Input::Composition { text: "xyz".into(), caret: None }]);
    ui.key("Backspace");
    assert!(caret(&mut ui) > before + 30.0 && ui.text("Field") == "ab" && changes(&mut ui).is_empty());
    ui.send([Input::Composition { text: "".into(), caret: None }]);
    assert_alike(&picture, &ui.picture(), "after it is cancelled");
    ui.send([Input::Composition { text: "xyz".into(), caret: None }, Input::Text("é".into())]);
    assert_eq!(changes(&mut ui), ["aéb".into()]);
}

#[test]
fn right_to_left_text_starts_at_the_right_and_arrows_follow_it() {
    let mut ui = holding("שלום abc");
    ui.key("Home");
    assert_near([caret(&mut ui)], [188.0], 0.5);
    ui.key("ArrowLeft");
    assert!(caret(&mut ui) < 180.0);
    keys(&mut ui, "Shift+ArrowLeft Shift+ArrowLeft");
    assert_eq!(ui.selected_text(), Some("לו"));
}

#[test]
fn a_password_is_never_shown_copied_or_read_out() {
    let [mut ui, mut other] =
        ["secret", "WWWWWé"].map(|value| field(UITextField::default().password(true).value(value)));
    assert_alike(&other.picture(), &ui.picture(), "two passwords of one length");
    keys(&mut ui, "Control+a Control+c Control+x");
    assert_eq!((ui.take_copied(), ui.value("Field")), (None, Some("secret".into())));
    assert!(!format!("{:?}", ui.accessibility_update("")).contains("secret"));
    keys(&mut ui, "End ArrowLeft Backspace");
    assert_eq!(ui.value("Field"), Some("secrt".into()));
}

#[test]
fn limits_placeholders_and_long_text() {
    let mut ui = field(UITextField::default().placeholder("Name").max_length(30));
    let hint = ui.picture();
    ui.type_text(&"é".repeat(50));
    assert_eq!(ui.text("Field").chars().count(), 30);
    assert!(pixels(&ui.picture(), 201..400, 0..100).all(|pixel| pixel == CLEAR));
    assert_near([caret(&mut ui)], [188.0], 1.0);
    keys(&mut ui, "Control+a Delete");
    assert_alike(&hint, &ui.picture(), "empty again");
    ui.modify("Field", |field: &mut UITextField| field.read_only = true);
    ui.type_text("a");
    assert_eq!(ui.text("Field"), "");
}

#[test]
fn several_lines_keep_their_column_and_only_tab_leaves() {
    let mut ui = field(UITextField::default().lines(3).value("a long line\nb\na long line"));
    keys(&mut ui, "ArrowLeft ArrowUp ArrowUp Enter Control+End Enter");
    assert_eq!(ui.text("Field"), "a long lin\ne\nb\na long line\n");
    assert_near([ui.text_input().unwrap().caret.y], [8.0 + 2.0 * 28.8], 1.0);
    ui.key("ArrowDown");
    assert_eq!(ui.focused_name(), Some("Field"));
    ui.key("Tab");
    assert_eq!(ui.focused_name(), Some("Below"));
}

#[test]
fn the_caret_blinks_and_then_lets_the_window_sleep() {
    let mut ui = holding("");
    let lit = ui.picture();
    assert_eq!(ui.next_frame().map(|wait| wait.as_millis()), Some(530));
    ui.wait(0.6);
    assert!(Difference::between(&lit, &ui.picture(), 2).is_some());
    ui.wait(60.0);
    assert_alike(&lit, &ui.picture(), "at rest");
    assert_eq!(ui.next_frame(), None);
}

#[test]
fn a_gamepad_spells_and_a_screen_reader_types() {
    use Navigation::*;
    let mut ui = holding("");
    [Activate, Up, Up, Right, Right, Left, Up, Activate].into_iter().for_each(|it| ui.navigate(it));
    assert_eq!(events(&mut ui, UiEventKind::Submitted)[0].value, Some("Bb".into()));
    let mut listener = Listener::new(&mut ui);
    assert!(request_with(&mut ui, Action::SetValue, "Field", Some(ActionData::Value("Said".into()))));
    listener.catch_up(&mut ui);
    assert_eq!((changes(&mut ui), &*listener.outline(false)[1]), (vec!["Said".into()], " *TextInput Field"));
}

#[test]
fn a_label_can_opt_into_being_copied() {
    let mut ui = sized(400.0, 100.0);
    ui.spawn(Element::new("Code", flat("CODE 4821")).with(UITextStyle::default().selectable(true)));
    (0..2).for_each(|_| ui.click_at([100.0, 15.0]));
    keys(&mut ui, "Control+c Backspace");
    assert_eq!((ui.take_copied(), ui.text("Code")), (Some("4821".into()), "CODE 4821"));
    assert!(!ui.input(key("w", KeyState::Down)));
}
