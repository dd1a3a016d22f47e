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
    keys(&mut ui, "Backspace Backspace Backspace Control+Backspace Home Delete ArrowRight");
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

/// The pieces that `key` deletes from `value`, in the order of the text.
fn pieces(value: &str, key: &str) -> String {
    let (mut ui, is_forward) = (holding(""), key.ends_with("Delete"));
    ui.modify("Field", |field: &mut UITextField| field.lines = 3);
    ui.set_text("Field", value);
    ui.key(if is_forward { "Control+Home" } else { "Control+End" });
    let mut pieces = Vec::new();
    while !ui.text("Field").is_empty() {
        let before = ui.text("Field").to_owned();
        ui.key(key);
        let left = ui.text("Field").len();
        assert!(left < before.len(), "{key} deleted nothing of {before:?}");
        if is_forward {
            pieces.push(before[..before.len() - left].to_owned());
        } else {
            pieces.insert(0, before[left..].to_owned());
        }
    }
    pieces.join("|")
}

/// Each expectation was recorded from a textarea in Chromium 156.
#[test]
fn deleting_takes_what_it_does_in_chromium() {
    let cases: [(&str, &[&str]); 4] = [
        (
            "Backspace",
            &[
                "น|\u{e35}|\u{e49}|น|\u{e49}|ำ",
                "क|\u{94d}|ष|ि",
                "한|\u{1112}|\u{1161}|\u{11ab}",
                "e|\u{301}|\u{302}|é",
                "👨‍👩‍👧|👍🏽|🇯🇵|🇫🇷|🇩",
                "1\u{fe0f}\u{20e3}|#\u{20e3}|❤\u{fe0f}|葛\u{e0100}",
                "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}|🏳\u{fe0f}\u{200d}🌈|🧑🏽\u{200d}🚀",
                "a|\u{200d}|😀|😀|\u{301}|a|🏽|😀|\u{200d}",
                "a|\u{301}|\u{fe0f}|ｶ|ﾞ",
            ],
        ),
        ("Delete", &["นี้|น้ำ", "क्षि|न|म|स्ते", "한|\u{1112}\u{1161}\u{11ab}", "👨‍👩‍👧|👍🏽|🇯🇵|🇫🇷|🇩"]),
        (
            "Control+Backspace",
            &[
                "ฉัน|ชอบ|เล่น|เกม",
                "我|喜欢|玩|电子|游戏|。|好",
                "私|は|ゲーム|が|好き|です",
                "나는 |게임을 |좋아해",
                "मुझे |खेल |पसंद |है|।",
                "hi |😀😀 |there|👨‍👩‍👧 |x",
                "one|, |two|... |(|three|) |a|-|b  ",
                "don't |3.14 |a_b |a|.|b |x|@|y|.|z |1,000",
                "one|\n|\n|  |two |\n|x",
                "a|:|b |a|!😀?|b",
            ],
        ),
        (
            "Control+Delete",
            &[
                "ฉัน|ชอบ|เล่น|เกม",
                "私|は|ゲーム|が|好き|です",
                "one|,| two|...| (|three|)| a|-|b|  ",
                "one|\n|\n  two| |\n|x",
                "go|👍🏽!!| 🇯🇵🇫🇷| ok",
            ],
        ),
    ];
    for (key, recordings) in cases {
        for recorded in recordings {
            assert_eq!(pieces(&recorded.replace('|', ""), key), *recorded, "with {key}");
        }
    }
}

#[test]
fn words_without_spaces_are_selected_by_keys_and_by_a_double_press() {
    let mut ui = holding("ฉันชอบเล่นเกม");
    add_font(&mut ui, "Thai", "conformance/assets/fonts/NotoSansThai-Regular.ttf");
    keys(&mut ui, "Control+ArrowLeft Shift+Control+ArrowLeft");
    assert_eq!(ui.selected_text(), Some("เล่น"));
    keys(&mut ui, "Home Control+ArrowRight ArrowRight");
    let inside = [caret(&mut ui), 20.0];
    ui.click_at(inside);
    ui.click_at(inside);
    assert_eq!(ui.selected_text(), Some("ชอบ"));
}

fn compose(ui: &mut Harness, text: &str) {
    ui.send([Input::Composition { text: text.into(), caret: None }]);
}

#[test]
fn marks_count_toward_the_length_on_every_way_in() {
    let ways: [fn(&mut Harness, &str); 5] = [
        |ui, text| ui.type_text(text),
        |ui, text| text.chars().take(50).for_each(|letter| ui.type_text(&letter.to_string())),
        |ui, text| {
            ui.set_clipboard(text);
            ui.key("Control+v");
        },
        |ui, text| {
            compose(ui, text);
            ui.blur();
        },
        |ui, text| assert!(request_with(ui, Action::SetValue, "Field", Some(ActionData::Value(text.into())))),
    ];
    for enter in ways {
        let mut ui = field(UITextField::default().max_length(12));
        enter(&mut ui, &format!("a{}", "\u{301}".repeat(20_000)));
        assert_eq!(ui.text("Field").chars().count(), 12);
    }
    let mut ui = field(UITextField::default().max_length(3));
    ui.type_text("🇯🇵🇫🇷");
    assert_eq!(ui.text("Field"), "🇯🇵", "a flag is not cut in two");
}

#[test]
fn a_composition_is_committed_however_the_player_leaves_it() {
    let ways: [fn(&mut Harness); 9] = [
        |ui| ui.click_at([10.0, 170.0]),
        |ui| ui.click_at([390.0, 190.0]),
        |ui| ui.click_at([5.0, 20.0]),
        |ui| ui.navigate(Navigation::Down),
        |ui| ui.send([Input::FocusLost]),
        |ui| ui.blur(),
        |ui| _ = ui.focus("Below"),
        |ui| _ = ui.hide("Field"),
        |ui| _ = ui.spawn(Element::screen("Card", UIScreen::default().modal(true))),
    ];
    for (index, leave) in ways.into_iter().enumerate() {
        let mut ui = holding("x");
        ui.take_events();
        compose(&mut ui, "한");
        assert!(ui.is_composing());
        leave(&mut ui);
        ui.settle();
        assert!(!ui.is_composing(), "way {index}");
        let is_wanted = |event: &UiEvent| matches!(event.kind, UiEventKind::Changed | UiEventKind::Blurred);
        let first = ui.take_events().into_iter().find(is_wanted).map(|event| (event.kind, event.value));
        assert_eq!(first, Some((UiEventKind::Changed, Some("x한".into()))), "way {index}");
    }
}

#[test]
fn a_field_can_be_destroyed_while_composing() {
    let mut ui = holding("x");
    compose(&mut ui, "한");
    ui.destroy("Field");
    assert_eq!(ui.text_input(), None);
}

#[test]
fn command_goes_by_lines_and_by_the_whole_text_as_on_a_mac() {
    let mut ui = field(UITextField::default().lines(3_u32).value("one two\nthree four"));
    keys(&mut ui, "Meta+Backspace");
    assert_eq!(ui.text("Field"), "one two\n");
    keys(&mut ui, "Meta+Backspace Meta+ArrowUp");
    ui.type_text("<");
    keys(&mut ui, "Meta+ArrowDown");
    ui.type_text(">");
    assert_eq!(ui.text("Field"), "<one two>");
}

#[test]
fn an_input_method_selects_within_the_text_whatever_it_asks_for() {
    let mut ui = holding("añb");
    ui.send([Input::Selection { anchor: 2, caret: usize::MAX }]);
    assert_eq!(ui.selected_text(), Some("ñb"));
}
