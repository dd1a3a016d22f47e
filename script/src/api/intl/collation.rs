//! Sorting and letter case by a language's own rules, through ICU4X.

use hudlight_engine::locale;
use icu_casemap::CaseMapper;
use icu_collator::options::{AlternateHandling, CaseLevel, CollatorOptions, Strength};
use icu_collator::preferences::{CollationCaseFirst, CollationNumericOrdering, CollationType};
use icu_collator::{Collator, CollatorPreferences};
use icu_locale_core::extensions::unicode::Value as Keyword;
use rquickjs::{Coerced, Ctx, Function, Object, Result};

use super::{option, range_error};
use crate::convert::Text;

pub(super) fn install(native: &Object) -> Result<()> {
    native.set("collator", Function::new(native.ctx().clone(), collator)?)?;
    native.set("changeCase", Function::new(native.ctx().clone(), change_case)?)
}

fn change_case(ctx: Ctx, Text(tag): Text, Text(text): Text, is_upper: bool) -> Result<String> {
    let language = locale::parse(&tag).map_err(|error| range_error(&ctx, error))?.id;
    let mapper = CaseMapper::new();
    let changed = if is_upper {
        mapper.uppercase_to_string(&text, &language)
    } else {
        mapper.lowercase_to_string(&text, &language)
    };
    Ok(changed.into_owned())
}

fn collator<'js>(ctx: Ctx<'js>, Text(tag): Text, given: Object<'js>) -> Result<Function<'js>> {
    let mut preferences = CollatorPreferences::from(locale::parse(&tag).map_err(|error| range_error(&ctx, error))?);
    if let Some(Coerced(is_numeric)) = given.get::<_, Option<Coerced<bool>>>("numeric")? {
        let ordering = if is_numeric { CollationNumericOrdering::True } else { CollationNumericOrdering::False };
        preferences.numeric_ordering = Some(ordering);
    }
    let orders = [
        ("upper", CollationCaseFirst::Upper),
        ("lower", CollationCaseFirst::Lower),
        ("false", CollationCaseFirst::False),
    ];
    preferences.case_first = choice(&given, "caseFirst", &orders)?.or(preferences.case_first);
    if let Some(Text(name)) = option(&given, "collation")? {
        let known = name.parse::<Keyword>().ok().and_then(|keyword| CollationType::try_from(&keyword).ok());
        preferences.collation_type =
            Some(known.ok_or_else(|| range_error(&ctx, format_args!("no collation is named {name:?}")))?);
    }

    let mut options = CollatorOptions::default();
    let sensitivities = [
        ("base", (Strength::Primary, CaseLevel::Off)),
        ("accent", (Strength::Secondary, CaseLevel::Off)),
        ("case", (Strength::Primary, CaseLevel::On)),
        ("variant", (Strength::Tertiary, CaseLevel::Off)),
    ];
    if let Some((strength, case_level)) = choice(&given, "sensitivity", &sensitivities)? {
        options.strength = Some(strength);
        options.case_level = Some(case_level);
    }
    if let Some(Coerced(ignores)) = given.get::<_, Option<Coerced<bool>>>("ignorePunctuation")? {
        options.alternate_handling =
            Some(if ignores { AlternateHandling::Shifted } else { AlternateHandling::NonIgnorable });
    }

    let collator = Collator::try_new(preferences, options).map_err(|error| range_error(&ctx, error))?;
    Function::new(ctx, move |Text(left): Text, Text(right): Text| collator.compare(&left, &right) as i32)
}

/// An option that is one of a few words.
fn choice<T: Copy>(options: &Object, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
    let Some(Text(given)) = option(options, name)? else { return Ok(None) };
    if let Some((_, chosen)) = choices.iter().find(|(word, _)| *word == given) {
        return Ok(Some(*chosen));
    }
    let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
    Err(range_error(options.ctx(), format_args!("{name} must be one of {}, and not {given:?}", words.join(", "))))
}
