//! Numbers and plurals, against what JavaScript's `Intl` gives.

use hudlight_engine::locale::{NumberFormat, NumberOptions, PluralRules};
use serde_json::Value;

use crate::support::*;

fn options(pairs: &[(&str, &str)]) -> NumberOptions {
    let mut options = NumberOptions::default();
    for (name, value) in pairs {
        options.set(name, value).unwrap();
    }
    options
}

#[test]
fn numbers_and_plurals_are_as_intl_has_them() {
    let recording: Value = serde_json::from_slice(&read("fixtures/intl.json")).unwrap();
    let numbers: Vec<f64> =
        recording["numbers"].as_array().unwrap().iter().map(|it| it.as_str().unwrap().parse().unwrap()).collect();
    let mut differences = Vec::new();
    for row in recording["rows"].as_array().unwrap() {
        let locale = row["locale"].as_str().unwrap();
        let mut options = NumberOptions::default();
        for (name, value) in row["options"].as_object().unwrap() {
            options.set(name, value.to_string().trim_matches('"')).unwrap();
        }
        let format = NumberFormat::new(locale, &options).unwrap();
        let mut compare = |recorded: &str, answer: &dyn Fn(f64) -> String| {
            for (number, wanted) in numbers.iter().zip(recorded.split('|')) {
                let got = answer(*number);
                if got != wanted {
                    differences.push(format!("{locale} {} {number}: {got:?}, not {wanted:?}", row["options"]));
                }
            }
        };
        if let Some(texts) = row["texts"].as_str() {
            compare(texts, &|number| format.format(number));
        }
        if let Some(forms) = row["forms"].as_str() {
            let rules = PluralRules::new(locale, &options).unwrap();
            compare(forms, &|number| rules.select(number).into());
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn an_option_that_cannot_be_honoured_is_refused() {
    for (name, value, cause) in [
        ("minimumFractionDigits", "2000000000", "from 0 to 100"),
        ("maximumSignificantDigits", "0", "from 1 to 21"),
        ("minimumIntegerDigits", "NaN", "from 1 to 21"),
        ("style", "currency", "\"currency\" is not supported"),
        ("notation", "compact", "\"compact\" is not supported"),
        ("maximumFractionDigit", "1", "did you mean \"maximumFractionDigits\""),
    ] {
        assert_says(&NumberOptions::default().set(name, value).unwrap_err().to_string(), &[name, cause]);
    }
    let crossed = options(&[("minimumFractionDigits", "3"), ("maximumFractionDigits", "1")]);
    assert_says(&NumberFormat::new("en", &crossed).err().unwrap().to_string(), &["is more than"]);
    assert_says(&PluralRules::new("!", &options(&[])).err().unwrap().to_string(), &["not a language tag"]);
}

#[test]
fn long_integers_keep_every_digit() {
    let format = NumberFormat::new("", &options(&[])).unwrap();
    assert_eq!(format.format_integer("-12345678901234567891").unwrap(), "-12,345,678,901,234,567,891");
    assert_says(&format.format_integer(&"9".repeat(1001)).unwrap_err().to_string(), &["1000 digits"]);
}

#[test]
fn a_language_lists_its_plural_forms() {
    assert_eq!(PluralRules::new("ru", &options(&[])).unwrap().categories(), ["one", "few", "many", "other"]);
}
