//! Fluent messages, and the locale.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use smol_str::SmolStr;
use unic_langid::{CharacterDirection, LanguageIdentifier};

use super::{Target, Ui, UiError};
use crate::model::Change;
use crate::scene::{describe_src, read_src};
use crate::text::{FontBook, escape_markup, plain, without_idle_isolates};
use crate::tree::Slot;
use crate::{Args, Assets, Translation, UILocalized, UIRichText};

type File = (LanguageIdentifier, Arc<FluentResource>);

#[derive(Default)]
pub(super) struct Translations {
    files: Vec<File>,
    /// For the locale, best first.
    bundles: Vec<FluentBundle<Arc<FluentResource>>>,
}

impl Translations {
    fn new(files: Vec<File>, wanted: &LanguageIdentifier) -> Self {
        let mut languages: Vec<_> = files.iter().map(|(language, _)| language).collect();
        let fallback = languages.first().copied();
        let is_related = |it: &LanguageIdentifier| it.language == wanted.language;
        languages.retain(|language| is_related(language) || Some(*language) == fallback);
        languages.sort_by_key(|it| {
            (!is_related(it), script(it) != script(wanted), it.region != wanted.region, it.region.is_some(), *it)
        });
        languages.dedup();
        let bundle = |language: &LanguageIdentifier| {
            let mut bundle = FluentBundle::new_concurrent(vec![language.clone()]);
            // It fails only when a name is taken, and the bundle is new.
            let _ = bundle.add_builtins();
            // In reverse, so that of two messages with one id the first counts.
            let own = files.iter().rev().filter(|(other, _)| other == language);
            own.for_each(|(_, resource)| bundle.add_resource_overriding(Arc::clone(resource)));
            bundle
        };
        Self { bundles: languages.into_iter().map(bundle).collect(), files }
    }

    /// A message's value or one of its attributes, and what went wrong in making it. `None` if there is no such thing.
    fn format(
        &self,
        key: &str,
        attribute: Option<&str>,
        args: &Args,
        is_markup: bool,
    ) -> Option<(String, Option<String>)> {
        let (bundle, pattern) = self.bundles.iter().find_map(|bundle| {
            let message = bundle.get_message(key)?;
            Some((bundle, attribute.map_or(message.value(), |name| Some(message.get_attribute(name)?.value()))?))
        })?;
        let variable = |value: &serde_json::Value| match value.as_f64() {
            Some(number) => FluentValue::from(number),
            None if is_markup => escape_markup(&plain(value)).into(),
            None => plain(value).into(),
        };
        let args: FluentArgs = args.iter().map(|(name, value)| (name.as_str(), variable(value))).collect();
        let mut faults = Vec::new();
        let text = without_idle_isolates(bundle.format_pattern(pattern, Some(&args), &mut faults).into_owned());
        Some((text, faults.first().map(ToString::to_string)))
    }

    fn languages(&self) -> Vec<&LanguageIdentifier> {
        let mut languages: Vec<_> = self.files.iter().map(|(language, _)| language).collect();
        languages.sort();
        languages.dedup();
        languages
    }

    /// Each language, with only its own files.
    pub fn by_language(&self) -> Vec<(String, Self)> {
        let alone = |language: &LanguageIdentifier| {
            let files = self.files.iter().filter(|(other, _)| other.language == language.language);
            (language.to_string(), Self::new(files.cloned().collect(), language))
        };
        self.languages().into_iter().map(alone).collect()
    }

    /// The message of `key`, or those of its attributes that some language has, each with the languages that lack it.
    pub fn lacking(by_language: &[(String, Self)], key: &str) -> BTreeMap<String, Vec<String>> {
        let (id, _) = split_key(key);
        let keys_in = |(language, related): &(String, Self)| {
            let messages = related.bundles.iter().filter_map(|bundle| bundle.get_message(id));
            let keys = messages.flat_map(|it| {
                it.attributes().map(|it| format!("{id}.{}", it.id())).chain([id.into()]).collect::<Vec<_>>()
            });
            (language.to_string(), keys.collect::<BTreeSet<_>>())
        };
        let languages: Vec<_> = by_language.iter().map(keys_in).collect();
        let all: BTreeSet<_> = languages.iter().flat_map(|(_, keys)| keys).map(String::as_str).chain([id]).collect();
        let mut lacking = BTreeMap::<_, Vec<_>>::new();
        for (language, keys) in &languages {
            let wanted = all.iter().take(if keys.is_empty() { 1 } else { usize::MAX });
            wanted
                .filter(|key| !keys.contains(**key))
                .for_each(|key| lacking.entry((*key).into()).or_default().push(language.clone()));
        }
        lacking
    }
}

/// Chinese is told apart by its script, which a region often stands for.
fn script(language: &LanguageIdentifier) -> Option<&str> {
    let is_traditional = language.region.is_some_and(|region| matches!(region.as_str(), "TW" | "HK" | "MO"));
    let implied = (language.language == "zh").then_some(if is_traditional { "Hant" } else { "Hans" });
    language.script.as_ref().map(|script| script.as_str()).or(implied)
}

fn not_a_tag(locale: &str) -> String {
    format!("{locale:?} is not a language tag such as pt-BR")
}

/// The parser recurses on each, and has no limit of its own.
const MOST_BRACKETS: usize = 500;

/// The line at which a message passes [`MOST_BRACKETS`].
fn too_intricate(source: &str) -> Option<usize> {
    let is_id = |id: &str| !id.is_empty() && id.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it));
    let mut brackets = 0;
    let index = source.lines().position(|line| {
        if line.split_once('=').is_some_and(|(id, _)| is_id(id.trim_end())) {
            brackets = 0;
        }
        brackets += if line.starts_with('#') { 0 } else { line.matches(['{', '(']).count() };
        brackets > MOST_BRACKETS
    });
    index.map(|index| index + 1)
}

/// What could be read of a Fluent file, and the first fault in it.
fn parse(locale: &str, source: &str) -> (Option<File>, Option<String>) {
    let Ok(language) = locale.parse() else {
        return (None, Some(not_a_tag(locale)));
    };
    let source = source.trim_start_matches('\u{feff}');
    if let Some(line) = too_intricate(source) {
        return (None, Some(format!("line {line}: a message may have at most {MOST_BRACKETS} brackets")));
    }
    let (resource, faults) =
        FluentResource::try_new(source.into()).map_or_else(|partial| partial, |whole| (whole, Vec::new()));
    let fault = faults.first().map(|fault| {
        let [line, _] = crate::Problem::position_in(source, source.floor_char_boundary(fault.pos.start));
        format!("line {line}: {fault}")
    });
    let resource = Arc::new(resource);
    let repeated =
        || Some(FluentBundle::new_concurrent(Vec::new()).add_resource(&*resource).err()?.first()?.to_string());
    let fault = fault.or_else(repeated);
    (Some((language, resource)), fault)
}

/// Whether it has a message, or else no fault.
pub(crate) fn is_fluent(source: &str) -> bool {
    use fluent_syntax::ast::Entry;
    let (file, fault) = parse("und", source);
    fault.is_none()
        || file.is_some_and(|(_, resource)| resource.entries().any(|entry| matches!(entry, Entry::Message(_))))
}

impl Ui {
    /// The language of the text: what was [set](Self::set_locale), or else that of the scene's first translation.
    pub fn locale(&self) -> &str {
        &self.shaper.fonts.book.locale
    }

    /// Sets the language, as a BCP 47 tag such as `ja-JP`. It picks the translation, mirrors containers if it is read from
    /// the right, and picks among fonts and glyphs where languages write one character differently.
    pub fn set_locale(&mut self, locale: &str) {
        if !locale.is_empty() && locale.parse::<LanguageIdentifier>().is_err() {
            self.problems.error(None, not_a_tag(locale));
        } else if self.chosen_locale != locale {
            self.chosen_locale = locale.into();
            self.use_translations(self.translations.files.clone());
        }
    }

    /// Adds a Fluent file to the loaded scene's translations. [`to_scene`](Self::to_scene) leaves it out.
    pub fn add_translation(&mut self, locale: &str, source: &str) -> Result<(), UiError> {
        let (file, fault) = parse(locale, source);
        fault.map_or(Ok(()), |fault| Err(UiError::Translation(fault)))?;
        self.use_translations(self.translations.files.iter().cloned().chain(file).collect());
        Ok(())
    }

    /// A message in the current language. `key` is its id, or `id.attribute`.
    pub fn translate(&self, key: &str, args: &Args) -> Option<String> {
        let (key, attribute) = split_key(key);
        Some(self.translations.format(key, attribute, args, false)?.0)
    }

    /// Has `target` show a message, in whatever the language is at the time.
    pub fn localize<'a>(&mut self, target: impl Into<Target<'a>>, key: impl Into<SmolStr>, args: Args) -> bool {
        let (target, key) = (target.into(), key.into());
        self.modify(target, |it: &mut UILocalized| (it.key, it.args) = (key.clone(), args.clone()))
            | self.remove::<UIRichText>(target)
    }

    /// Runs `visit` in each language that has a translation.
    pub(super) fn in_each_language(&mut self, mut visit: impl FnMut(&mut Self)) {
        let chosen = self.chosen_locale.clone();
        for language in self.translations.languages().iter().map(ToString::to_string).collect::<Vec<_>>() {
            self.set_locale(&language);
            visit(self);
        }
        self.set_locale(&chosen);
    }

    pub(super) fn read_translations(&mut self, listed: &[Translation], assets: &dyn Assets) {
        let mut files = Vec::new();
        for Translation { locale, src } in listed {
            let source = read_src(src, assets).and_then(|bytes| std::io::read_to_string(&*bytes));
            let (file, fault) =
                source.map_or_else(|error| (None, Some(error.to_string())), |source| parse(locale, &source));
            files.extend(file);
            if let Some(fault) = fault {
                self.problems.error(None, format!("the translation {}: {fault}", describe_src(src)));
            }
        }
        self.use_translations(files);
    }

    fn use_translations(&mut self, files: Vec<File>) {
        let first = files.first().map(|(language, _)| language.to_string().into());
        let locale = Some(self.chosen_locale.clone()).filter(|chosen| !chosen.is_empty()).or(first).unwrap_or_default();
        let language: LanguageIdentifier = locale.parse().unwrap_or_default();
        if self.locale() != locale {
            let mut book = FontBook::clone(&self.shaper.fonts.book);
            book.locale = locale;
            self.use_fonts(book);
        }
        self.layout.is_right_to_left = language.character_direction() == CharacterDirection::RTL;
        self.translations = Arc::new(Translations::new(files, &language));
        for slot in self.tree.extras.localized.keys() {
            self.tree.stale_widgets.mark(*slot, Change::WIDGET);
        }
        self.sync_widgets();
    }

    /// The element's message, and whether it is markup. A missing one is reported, and shows as its key.
    pub(super) fn message(&mut self, slot: Slot) -> Option<(String, bool)> {
        let UILocalized { key, args, rich, .. } = self.tree.get(slot).filter(|it: &&UILocalized| !it.key.is_empty())?;
        let (id, attribute) = split_key(key);
        let (text, fault) = match self.translations.format(id, attribute, args, *rich) {
            Some(formatted) => formatted,
            // It has only attributes.
            None if attribute.is_none() && self.translations.bundles.iter().any(|it| it.has_message(id)) => {
                return None;
            }
            None => (escape_markup(key), Some("no translation has it".into())),
        };
        if let Some(fault) = fault {
            self.problems.error(Some(&self.tree.names[slot]), format!("the message {key:?}: {fault}"));
        }
        Some((text, *rich))
    }

    /// An attribute of the element's message, or else `written`.
    pub(super) fn translated(&self, slot: Slot, attribute: &str, written: &SmolStr) -> SmolStr {
        let message = self.tree.get::<UILocalized>(slot);
        let found = message.and_then(|it| self.translations.format(&it.key, Some(attribute), &it.args, false));
        found.map_or_else(|| written.clone(), |(text, _)| text.into())
    }
}

/// A message's id, and its attribute if it names one.
fn split_key(key: &str) -> (&str, Option<&str>) {
    key.split_once('.').map_or((key, None), |(id, attribute)| (id, Some(attribute)))
}
