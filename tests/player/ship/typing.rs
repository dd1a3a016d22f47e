//! Typing through the system's hidden text box, as on phones and the web.

use std::ops::Range;

use hudlight_winit::{NativeText, Os, TextBoxCommand, TextMirror};

use super::phone::{Phone, SCRIPT};
use crate::support::*;

/// A box's state, with `|` for the caret and brackets around a composition.
fn native(marked: &str) -> NativeText {
    let offset_of = |mark| Some(marked[..marked.find(mark)?].replace(['[', ']', '|'], "").encode_utf16().count());
    NativeText {
        text: marked.replace(['[', ']', '|'], ""),
        selection: [offset_of('|').unwrap(); 2],
        composition: offset_of('[').zip(offset_of(']')).map(|(start, end)| start..end),
    }
}

fn typing_on(os: Os) -> Phone {
    let mut phone = Phone::launch(os, SCRIPT);
    phone.tap("Name");
    assert_eq!(phone.screen.text_box, Some(native("|")));
    phone
}

/// Plays the keyboard's edits, and gives the field's value after each.
fn values_after<const N: usize>(phone: &mut Phone, edits: [&str; N]) -> [String; N] {
    edits.map(|edit| {
        phone.screen.text_box = Some(native(edit));
        phone.session.read_text_box(&mut phone.screen);
        phone.turn();
        phone.ui().text_state().unwrap().text.into()
    })
}

#[test]
fn japanese_korean_corrections_and_emoji_reach_the_field_without_disturbing_the_keyboard() {
    for os in [Os::Android, Os::Ios] {
        let mut phone = typing_on(os);
        assert_eq!(values_after(&mut phone, ["[に|]", "[にほん|]", "[日本|]", "日本|"]), ["", "", "", "日本"]);
        // One edit ends a syllable and starts the next.
        assert_eq!(values_after(&mut phone, ["[한|]", "한[ㄱ|]", "한글|"]), ["", "한", "한글"]);
        assert_eq!(values_after(&mut phone, ["😀 teh|", "😀 the |", "| the "]), ["😀 teh", "😀 the ", " the "]);
        // Android marks a word that the caret enters, and then edits it.
        assert_eq!(values_after(&mut phone, [" [th|e] ", " [thr|e] ", " there| "]), [" the ", "  ", " there "]);
        assert_eq!(phone.screen.texts_set, 1);
    }
}

#[test]
fn the_box_is_polled_and_a_key_does_not_overtake_it() {
    let mut phone = typing_on(Os::Android);
    phone.screen.text_box = Some(native("[hi|]"));
    phone.sleep();
    assert!(phone.ui().is_composing());

    // The keyboard's Go commits the word and sends Enter at once.
    phone.screen.text_box = Some(native("hi|"));
    phone.session.input(&mut phone.screen, key("Enter", KeyState::Down));
    assert_eq!(events(phone.ui(), UiEventKind::Submitted)[0].value, Some("hi".into()));
}

#[test]
fn return_submits_a_single_line_and_the_games_own_changes_reach_the_box() {
    let mut phone = typing_on(Os::Ios);
    assert_eq!(values_after(&mut phone, ["gg|", "gg\n|"]), ["gg", "gg"]);
    assert_eq!(events(phone.ui(), UiEventKind::Submitted).len(), 1);
    assert_eq!(phone.screen.text_box, Some(native("gg|")));

    phone.ui().set_value("Name", "🎲!").unwrap();
    phone.turn();
    assert_eq!(phone.screen.text_box, Some(native("🎲!|")));
    phone.ui().blur();
    phone.turn();
    assert_eq!(phone.screen.text_box, None);
}

#[test]
fn after_any_edits_the_field_and_the_box_agree() {
    const PIECES: [&str; 8] = ["a", "a", "b ", "é", "한", "😀", "e\u{301}", "\n"];
    for (seed, mut rng) in random::seeds(40) {
        let mut ui = sized(300.0, 100.0);
        let field = UITextField::default().lines(rng.u32(1..3)).max_length(random::pick(&mut rng, &[6, 1000]));
        ui.spawn(Element::new("Field", block([0.0, 0.0, 300.0, 50.0])).with(field.password(rng.u8(..5) == 0)));
        ui.focus("Field");
        let (mut mirror, mut text_box) = (TextMirror::default(), NativeText::default());
        for _ in 0..30 {
            mirror.update(&mut ui, |command| {
                if let TextBoxCommand::SetText(text) = command {
                    text_box = text;
                }
            });
            let units: Vec<_> = text_box.text.encode_utf16().collect();
            let part = |range: Range<usize>| String::from_utf16(&units[range]).unwrap();
            let composed = text_box.composition.clone().filter(|_| ui.is_composing()).unwrap_or(0..0);
            let committed = part(0..composed.start) + &part(composed.end..units.len());
            assert_eq!(ui.text_state().unwrap().text, committed, "seed {seed}");

            let letters: Vec<_> = text_box.text.chars().collect();
            let start = rng.usize(..=letters.len());
            let end = rng.usize(start..=letters.len().min(start + 2));
            let [before, after] = [&letters[..start], &letters[end..]].map(String::from_iter);
            let typed: String = (0..rng.usize(..3)).map(|_| random::pick(&mut rng, &PIECES)).collect();
            let is_composed = rng.bool() && !ui.text_state().unwrap().is_password;
            let [open, close] = if is_composed { ["[", "]"] } else { ["", ""] };
            text_box = native(&format!("{before}{open}{typed}|{close}{after}"));
            mirror.apply(&mut ui, text_box.clone(), Ui::input);
        }
    }
}
