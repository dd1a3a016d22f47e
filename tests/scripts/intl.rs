//! Numbers, plurals, letter case and sorting, by the locale.

use super::*;

#[test]
fn numbers_plurals_case_and_order_follow_the_locale_that_is_given() {
    for (expression, expected) in [
        ("(1234567.891).toLocaleString()", "1,234,567.891"),
        ("(1234.5).toLocaleString('de', { minimumFractionDigits: 2 })", "1.234,50"),
        ("(12345678901234567890n).toLocaleString('en')", "12,345,678,901,234,567,890"),
        ("[1000, 2000].map(new Intl.NumberFormat(['de', 'en']).format).join(' ')", "1.000 2.000"),
        ("[1000, null, [2000]].toLocaleString('de')", "1.000,,2.000"),
        ("Intl.NumberFormat('ar-EG').format(1234)", "١٬٢٣٤"),
        ("new Intl.NumberFormat('en', { style: 'percent' }).format(0.85)", "85%"),
        ("[1, 2, 5, 21].map((n) => new Intl.PluralRules('ru').select(n)).join()", "one,few,many,one"),
        ("new Intl.PluralRules('en', { type: 'ordinal' }).select(22)", "two"),
        ("new Intl.PluralRules('en').resolvedOptions().pluralCategories.join()", "one,other"),
        ("'istanbul'.toLocaleUpperCase('tr') + 'I'.toLocaleLowerCase('tr') + 'ß'.toLocaleUpperCase()", "İSTANBULıSS"),
        ("['z', 'ä', 'B', 'a'].sort((a, b) => a.localeCompare(b)).join('')", "aäBz"),
        ("['z', 'ä', 'B', 'a'].sort(new Intl.Collator('sv').compare).join('')", "aBzä"),
        ("['a10', 'a2'].sort((a, b) => a.localeCompare(b, undefined, { numeric: true })).join()", "a2,a10"),
        ("['a', 'A'].sort(new Intl.Collator('en', { caseFirst: 'upper' }).compare).join('')", "Aa"),
        (
            "['base', 'accent', 'case'].map((sensitivity) => 'a'.localeCompare('á', 'en', { sensitivity })).join()",
            "0,-1,0",
        ),
    ] {
        assert_eq!(Game::evaluate(expression), expected, "{expression}");
    }
}

#[test]
fn with_no_locale_they_follow_the_uis_as_it_changes() {
    let mut game = Game::of(
        "format = new Intl.NumberFormat();
        onUpdate(api) { api.emit('', [this.format.format(1234.5), (1e6).toLocaleString(), 'i'.toLocaleUpperCase(), 'ı'.localeCompare('i')]); }",
    );
    assert_eq!(game.emitted(), json!([["1,234.5", "1,000,000", "I", 1]]));
    game.set_locale("tr");
    game.update();
    assert_eq!(game.emitted(), json!([["1.234,5", "1.000.000", "İ", -1]]));
}

#[test]
fn a_wrong_locale_or_option_is_a_range_error_at_the_scripts_line() {
    for (call, reason) in [
        ("(1).toLocaleString('not a tag')", "not a tag"),
        ("new Intl.NumberFormat('en', { minimumFractionDigits: 2e9 })", "minimumFractionDigits"),
        ("new Intl.Collator('en', { sensitivity: 'loose' })", "sensitivity must be one of"),
    ] {
        assert_says(&Game::of(&format!("onStart() {{ {call}; }}")).problems(), &["game.ts:1:", "RangeError", reason]);
    }
}
