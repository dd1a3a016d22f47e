//! How Fluent messages are filled in, limited and checked.

use serde_json::{Value, json};

use crate::support::*;

fn with(files: &[(&str, &str)]) -> Harness {
    let mut ui = sized(300.0, 100.0);
    for (locale, source) in files {
        ui.add_translation(locale, source).unwrap();
    }
    ui
}

/// The message `key` for an argument `n`, without isolates.
fn say(ui: &Ui, key: &str, n: impl Into<Value>) -> String {
    ui.translate(key, &[("n".into(), n.into())].into()).unwrap().replace(['\u{2068}', '\u{2069}'], "")
}

fn forms(selector: &str) -> String {
    let variants = ["zero", "one", "two", "few", "many"].map(|form| format!(" [{form}] {form}\n")).concat();
    format!("form = {{ {selector} ->\n{variants} *[other] other\n [77] exact\n}}\n")
}

#[test]
fn plurals_follow_cldr_and_the_digits_shown() {
    for (locale, selector, numbers, wanted) in [
        ("lt", "$n", &[1.0, 2.0, 11.0, 22.0, 111.0, 1.5][..], "one few other few other many"),
        ("ar", "$n", &[0.0, 2.0, 3.0, 11.0, 103.0, 111.0], "zero two few many few many"),
        ("en", "$n", &[1.0, -1.0, 1.0001, 1.5, 77.0], "one one one other exact"),
        ("en", "NUMBER($n, minimumFractionDigits: 1)", &[1.0, 77.0], "other exact"),
        ("en", "NUMBER($n, maximumFractionDigits: 0)", &[1.4, 1.5], "one other"),
        ("en", "NUMBER($n, type: \"ordinal\")", &[1.0, 22.0, 3.0, 13.0], "one two few other"),
    ] {
        let ui = with(&[(locale, &forms(selector))]);
        let chosen: Vec<_> = numbers.iter().map(|number| say(&ui, "form", *number)).collect();
        assert_eq!(chosen.join(" "), wanted, "{selector} in {locale}");
    }
}

#[test]
fn numbers_take_their_options() {
    for (placeable, n, wanted) in [
        ("$n", json!(12500), "12,500"),
        ("$n", json!(u64::MAX), "18,446,744,073,709,551,615"),
        ("$n", json!(1234567.125), "1,234,567.125"),
        ("$n", json!(123456.7_f32), "123,456.7"),
        ("$n", json!("12500"), "12500"),
        ("NUMBER($n, maximumFractionDigits: 20)", json!(0.1_f32), "0.1"),
        ("NUMBER($n, maximumFractionDigits: 1)", json!(100.0 / 3.0), "33.3"),
        ("NUMBER($n, minimumIntegerDigits: 2)", json!(7), "07"),
        ("NUMBER($n, useGrouping: \"false\")", json!(2024), "2024"),
        ("NUMBER($n, style: \"percent\")", json!(0.256), "26%"),
        ("NUMBER(3.14159, maximumFractionDigits: 2)", json!(0), "3.14"),
        ("1.50", json!(0), "1.50"),
    ] {
        let mut ui = with(&[("en", &format!("it = {{ {placeable} }}"))]);
        assert_eq!(say(&ui, "it", n), wanted);
        ui.assert_no_problems();
    }
}

#[test]
fn numbers_follow_the_players_region_unless_the_message_is_in_another_language() {
    let mut ui = with(&[("en", "gold = { $n }\nnew = { $n }"), ("de", "gold = { $n }"), ("ar", "gold = { $n }")]);
    for (locale, key, wanted) in [
        ("de", "gold", "1.234.567,5"),
        ("de", "new", "1,234,567.5"),
        ("en-IN", "gold", "12,34,567.5"),
        ("ar-EG", "gold", "١٬٢٣٤٬٥٦٧٫٥"),
        ("ar-EG-u-nu-latn", "gold", "1,234,567.5"),
    ] {
        ui.set_locale(locale);
        assert_eq!(say(&ui, key, 1234567.5), wanted, "in {locale}");
    }
}

#[test]
fn a_number_in_a_tag_is_not_localised() {
    let mut ui = with(&[("ar-EG", "big = <size={ $n }>{ $n }</size>")]);
    let message = UILocalized::default().key("big").rich(true).args([("n".into(), 32.into())].into());
    ui.spawn(Element::group("Big").with(message));
    assert_eq!(ui.text("Big"), "\u{2068}٣٢\u{2069}");
    ui.assert_no_problems();
}

#[test]
fn terms_and_references_are_followed() {
    let base = "-sword = { $case ->\n [of] Schwertes\n *[plain] Schwert\n}\n .gender = neuter\n\
                art = { -sword.gender ->\n [neuter] das\n *[other] der\n}\n .tip = { $n }{ \"\\u0021\" }";
    let regional = "line = { art } { -sword } des { -sword(case: \"of\") } { art.tip }";
    let mut ui = with(&[("de", base), ("de-AT", regional)]);
    assert_eq!(say(&ui, "line", 3), "das Schwert des Schwertes 3!");
    ui.assert_no_problems();
}

#[test]
fn a_fault_in_a_message_is_reported_and_the_rest_shows() {
    for (placeable, shown, cause) in [
        ("NUMBER($n, minimumFractionDigits: 2000000000)", "1", "from 0 to 100"),
        ("NUMBER($n, style: \"currency\")", "1", "\"currency\" is not supported"),
        ("NUMBER($n, minimumFractionDigits: 2, maximumFractionDigits: 1)", "1", "is more than"),
        ("DATETIME($n)", "{DATETIME()}", "the only function is NUMBER"),
        ("$m", "{$m}", "did you mean \"n\""),
        ("titel", "{titel}", "did you mean \"title\""),
    ] {
        let mut ui = with(&[("en", &format!("title = Shop\nit = a {{ {placeable} }}"))]);
        assert_eq!(say(&ui, "it", 1), format!("a {shown}"));
        assert_says(&messages(ui.take_problems()), &["the message \"it\"", cause]);
    }
}

#[test]
fn a_message_that_expands_without_end_is_refused() {
    let doubling = |leaf: &str| {
        let levels = (0..40).map(|level| format!("m{level} = {{ m{0} }}{{ m{0} }}\n", level + 1));
        format!("{}m40 = {leaf}", levels.collect::<String>())
    };
    for (source, cause) in [
        (doubling(&"x".repeat(1000)), "1 MB"),
        (doubling("{ $n }"), "1 MB"),
        (doubling("{ \"\" }"), "10,000 placeables"),
        ("m0 = { m1 }\nm1 = { m0 }".into(), "refers to itself"),
    ] {
        let mut ui = with(&[("en", &source)]);
        put(&mut ui, "Label", flat(""));
        ui.localize("Label", "m0", [("n".into(), "x".repeat(100_000).into())].into());
        assert_eq!(ui.text("Label"), "m0");
        assert_says(&messages(ui.take_problems()), &["\"Label\"", cause]);
    }
}

#[test]
fn a_mistyped_key_or_locale_is_reported_once_with_the_nearest() {
    let others: String = (0..3000).map(|number| format!("area-{number} = Area\n")).collect();
    let mut ui = with(&[("en", &format!("{others}game-over = Over\n .tooltip = Sorry")), ("ja", "")]);
    assert!(!ui.has_message("game-ovre"));
    assert!(ui.has_message("game-over.tooltip"));
    ui.assert_no_problems();
    for expected in [3, 0] {
        assert_eq!(ui.translate("game-ovre", &Args::new()), None);
        assert_eq!(ui.translate("game-over.toltip", &Args::new()), None);
        ui.set_locale("jp");
        ui.set_locale("ja-JP");
        let problems = ui.take_problems();
        assert_eq!(problems.len(), expected, "{problems:?}");
        let hints = ["mean \"game-over\"", "mean \"game-over.tooltip\"", "mean \"ja\""];
        assert_says(&messages(problems), &hints[..expected]);
    }
}

#[test]
fn a_file_in_another_format_is_named() {
    for (source, format) in [
        ("# Notes\nmsgid \"\"\nmsgstr \"\"\n\"Plural-Forms: nplurals=2;\\n\"\n", "a gettext .po file"),
        ("\u{feff}key,en,fr\r\nplay,Play,Jouer\r\n", "a CSV table"),
        ("\"key\";\"fr\"\n", "a CSV table"),
        ("{\n  \"play\": \"Jouer\"\n}", "JSON"),
        ("<?xml version=\"1.0\"?>\n<xliff/>", "XML"),
        ("play: Jouer, vite", "YAML"),
    ] {
        assert_says(&Ui::new().add_translation("fr", source).unwrap_err().to_string(), &[format, "Fluent (.ftl)"]);
    }
}

#[test]
fn check_finds_faults_in_messages_that_no_element_uses() {
    let scene = r#"{"entities": [], "imports": ["kit.json"],
        "templates": [{"name": "Row", "components": {"UILocalized": {"key": "plya"}}}], "translations": [{"locale": "en", "src": "shop.ftl"},
        {"locale": "en", "src": "options.ftl"}, {"locale": "en-GB", "src": "gb.ftl"}, {"locale": "fr", "src": "fr.ftl"}]}"#;
    let project = Project::with(&[
        ("scene.json", scene),
        ("kit.json", r#"{"entities": [], "translations": [{"locale": "en", "src": "kit.ftl"}]}"#),
        ("kit.ftl", "play = Go"),
        ("shop.ftl", "-brand = Ours\ntitle = Shop\nplay = Play\n .tooltip = Start\ngame-over = Over\n .label = End"),
        ("options.ftl", "title = Options"),
        ("gb.ftl", "title = Store"),
        ("fr.ftl", "title = { $n ->\n [one] { -brand }\n *[other] Boutique\n}\nplay = { NUMBER($n, useGroupin: 1) }"),
    ]);
    let problems = Harness::open(project.path("scene.json")).check();
    assert_eq!(problems.len(), 6, "{problems:#?}");
    assert_says(
        &messages(problems),
        &[
            "\"title\" is in shop.ftl and in options.ftl",
            "\"game-over\" has no translation in fr\n",
            "\"play.tooltip\" has no translation in fr\n",
            "\"title\" in fr.ftl: it refers to \"-brand\"",
            "did you mean \"useGrouping\"",
            "\"Row\": the message \"plya\": no translation has it; did you mean \"play\"",
        ],
    );
}
