//! An argument of rich text or of a message affects nothing outside itself.

use crate::support::*;

fn named(name: &str) -> Args {
    [("name".into(), name.into())].into()
}

fn with_label() -> Harness {
    let mut ui = sized(400.0, 40.0);
    put(&mut ui, "Line", flat(""));
    ui
}

#[test]
fn no_control_in_an_argument_moves_the_words_around_it() {
    let controls: Vec<_> =
        ('\u{202a}'..='\u{202e}').chain('\u{2066}'..='\u{2069}').chain(['\u{200f}', '\u{61c}']).collect();
    let mut ui = with_label();
    ui.add_translation("en", "found = 1, { inner } 2 found a sword!\ninner = { $name }").unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut sentences = |name: &str| {
        ui.set_rich_text("Line", "1, {name} 2 found a sword!", named(name));
        let rich = ui.picture();
        ui.localize("Line", "found", named(name));
        [rich, ui.picture()]
    };
    let expected = sentences("|");
    for _ in 0..40 {
        let mut name: Vec<_> = (0..rng.usize(1..6)).map(|_| controls[rng.usize(..controls.len())]).collect();
        name.insert(rng.usize(..=name.len()), '|');
        let name = String::from_iter(name);
        for (expected, actual) in expected.iter().zip(sentences(&name)) {
            assert_alike(expected, &actual, &format!("{name:?}"));
        }
    }
}

#[test]
fn an_argument_is_isolated_across_its_paragraph_separators() {
    let mut ui = with_label();
    for (name, isolated) in [
        ("a\u{2029}\u{202e}b", "\u{2068}a \u{202e}b\u{202c}\u{2069}!"),
        ("\u{202e}a\r\n\u{2067}b", "\u{2068}\u{202e}a\u{202c}\u{2069}\n\u{2068}\u{2067}b\u{2069}\u{2069}!"),
        ("a\u{85}b\u{1c}c\rd\ne", "a b c d\ne!"),
    ] {
        ui.set_rich_text("Line", "{name}!", named(name));
        assert_eq!(ui.text("Line"), isolated);
    }
}

#[test]
fn a_sentence_keeps_its_direction_after_a_newline_in_an_argument() {
    let mut ui = with_label();
    ui.set_rich_text("Line", "<b>وجد</b> {name}!", named("a\nb"));
    assert_eq!(ui.text("Line"), "وجد \u{2068}a\u{2069}\n\u{200f}\u{2068}b\u{2069}!");
}

#[test]
fn an_argument_cannot_finish_a_tag_or_an_entity() {
    let mut ui = with_label();
    for (markup, name, shown) in [("<{name}> hi", "size=999", "<size=999> hi"), ("&{name}", "lt;", "&lt;")] {
        ui.set_rich_text("Line", markup, named(name));
        assert_eq!(ui.text("Line"), shown);
    }
}

#[test]
fn a_float_is_written_as_the_game_wrote_it() {
    let mut ui = with_label();
    let args = [("a".into(), 0.1_f32.into()), ("b".into(), 5.0.into()), ("c".into(), (0.1 + 0.2).into())];
    ui.set_rich_text("Line", "{a} {b} {c}", args.into());
    assert_eq!(ui.text("Line"), "0.1 5 0.30000000000000004");
}

#[test]
fn a_mistyped_argument_is_reported_and_other_braces_are_text() {
    let mut ui = with_label();
    ui.set_rich_text("Line", "{name} {game}", named("Al"));
    assert_eq!(ui.text("Line"), "Al {game}");
    ui.assert_no_problems();
    ui.set_rich_text("Line", "{nmae}", named("Al"));
    assert_says(&messages(ui.take_problems()), &["\"Line\"", "did you mean \"name\""]);
}

#[test]
fn arguments_count_toward_the_limit_on_a_text() {
    let (mut ui, markup) = (with_label(), "{name}".repeat(1000));
    ui.set_rich_text("Line", &*markup, named(&"x".repeat(100_000)));
    assert_eq!(ui.text("Line"), markup);
    assert_says(&messages(ui.take_problems()), &["\"Line\"", "1 MB"]);
}

#[test]
fn messages_count_toward_the_limit_on_all_texts_until_they_go() {
    let mut ui = Ui::new();
    ui.add_translation("en", &format!("long = {}", "x".repeat(1_000_000))).unwrap();
    for _ in 0..2 {
        let label = Element::group("Long").with(UILocalized::default().key("long"));
        let labels: Vec<_> = (0..40).map(|_| ui.spawn(label.clone())).collect();
        assert_eq!(labels.iter().filter(|label| ui.text(**label) != Some("long")).count(), 4);
        let short = ui.spawn(Element::group("").with(UIRichText::default().markup("Play")));
        assert_eq!(ui.text(short), Some("Play"));
        ui.destroy("Long");
    }
    assert_says(&messages(ui.take_problems()), &["4 MB"]);
}
