//! Looks over every message in every language, whether or not an element shows it.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::PatternElement;
use hudlight_core::Element;
use hudlight_core::model::UILocalized;
use rustc_hash::{FxHashMap, FxHashSet};

use super::file::{File, Language, Pattern};
use super::resolver::{Expression, Inline, key, number_operand, reference, set_options, unknown_reference};
use super::translations::Translations;
use super::{Messages, describe_fault, split_key};
use crate::assets::describe_src;
use crate::locale::{NumberFormat, NumberOptions};
use crate::problem::Problems;
use crate::scene::Scene;
use crate::tree::{NodeFlags, Slot};

/// A message's id, and one of its attributes or with `None` its value.
type Key<'a> = (&'a str, Option<&'a str>);

impl Messages<'_> {
    /// `scene` is the one that was loaded, without its imports.
    pub fn check(&self, scene: &Scene, problems: &mut Problems) {
        self.check_repeated_messages(scene, problems);
        self.check_missing_messages(problems);
        self.check_placeables(problems);
        for template in &scene.templates {
            self.check_template_keys(template, problems);
        }
    }

    /// An element's own key is reported when it is shown, and a template's may never have been.
    fn check_template_keys(&self, element: &Element, problems: &mut Problems) {
        if let Some(localized) = element.components.get::<UILocalized>().filter(|it| !it.key.is_empty()) {
            let (id, attribute) = split_key(&localized.key);
            let has_it = |file: &File| {
                file.messages.get(id).is_some_and(|it| attribute.is_none_or(|name| it.attributes.contains_key(name)))
            };
            if !self.translations.files.iter().any(|file| has_it(file)) {
                let fault = describe_fault(&localized.key, &self.unknown_message(id, attribute));
                problems.error(Some(&element.name), fault);
            }
        }
        for child in &element.children {
            self.check_template_keys(child, problems);
        }
    }

    fn check_repeated_messages(&self, scene: &Scene, problems: &mut Problems) {
        let own: FxHashSet<_> = scene.translations.iter().map(|file| &*file.src).collect();
        let is_imported = |file: &File| !file.src.is_empty() && !own.contains(&*file.src);
        let mut firsts = FxHashMap::default();
        for file in &self.translations.files {
            for id in file.messages.keys() {
                let first = *firsts.entry((&file.language.id, id)).or_insert(file);
                let is_same_file =
                    std::sync::Arc::ptr_eq(first, file) || (first.src == file.src && !file.src.is_empty());
                // A scene's own message is meant to replace an import's.
                let is_override = !is_imported(first) && is_imported(file);
                if !is_same_file && !is_override {
                    let (first, second) = (describe(first), describe(file));
                    problems
                        .warn(None, format!("the message {id:?} is in {first} and in {second}, and the first is used"));
                }
            }
        }
    }

    fn check_missing_messages(&self, problems: &mut Problems) {
        let mut users = FxHashMap::<&str, Slot>::default();
        for (slot, localized) in self.tree.with::<UILocalized>() {
            if !self.tree.links()[slot].is(NodeFlags::GENERATED) {
                let first = users.entry(split_key(&localized.key).0).or_insert(slot);
                *first = (*first).min(slot);
            }
        }
        for ((id, attribute), languages) in lacking(self.translations) {
            let message =
                format!("the message {:?} has no translation in {}", key(id, attribute), languages.join(", "));
            problems.warn(users.get(id).map(|slot| self.tree.name(*slot)), message);
        }
    }

    fn check_placeables(&self, problems: &mut Problems) {
        /// Limits the faults reported, since each unknown name is compared with all the others.
        const MAX_FAULTS: usize = 200;
        let translations = self.translations;
        let patterns = translations.files.iter().flat_map(|file| patterns(file).map(move |found| (file, found)));
        let faults = patterns.filter_map(|(file, ((id, attribute), pattern))| {
            let fault = Linter { translations, file }.pattern(pattern)?;
            Some(format!("the message {:?} in {}: {fault}", key(id, attribute), describe(file)))
        });
        for fault in faults.take(MAX_FAULTS) {
            problems.warn(None, fault);
        }
    }
}

fn describe(file: &File) -> String {
    if file.src.is_empty() { format!("a text added for {}", file.language.id) } else { describe_src(&file.src).into() }
}

fn patterns(file: &File) -> impl Iterator<Item = (Key<'_>, &Pattern)> {
    file.messages.iter().flat_map(|(id, message)| {
        let value = message.value.iter().map(move |value| ((id.as_str(), None), value));
        value.chain(message.attributes.iter().map(move |(name, value)| ((id.as_str(), Some(name.as_str())), value)))
    })
}

/// What some language has and others lack, with those others. A message that is lacking whole is listed by its id alone.
fn lacking(translations: &Translations) -> BTreeMap<Key<'_>, Vec<String>> {
    let keys_in = |is_wanted: &dyn Fn(&Language) -> bool| -> BTreeSet<Key> {
        let files = translations.files.iter().filter(|file| is_wanted(&file.language));
        // Each language has whatever terms its grammar needs.
        files.flat_map(|file| patterns(file)).map(|(key, _)| key).filter(|(id, _)| !id.starts_with('-')).collect()
    };
    let all = keys_in(&|_| true);
    let mut lacking = BTreeMap::<_, Vec<_>>::new();
    for language in translations.languages() {
        // A region may leave messages to the rest of its language, but not to one that is written in other letters.
        let own = keys_in(&|other| other.is_related(language) && other.script() == language.script());
        let ids: FxHashSet<_> = own.iter().map(|(id, _)| *id).collect();
        let missing = all.difference(&own).map(|&(id, attribute)| (id, attribute.filter(|_| ids.contains(id))));
        for key in missing.collect::<BTreeSet<_>>() {
            lacking.entry(key).or_default().push(language.id.to_string());
        }
    }
    lacking
}

/// Finds the first unknown reference, function or option in a pattern, in any of its variants.
struct Linter<'a> {
    translations: &'a Translations,
    file: &'a File,
}

impl Linter<'_> {
    fn pattern(&self, pattern: &Pattern) -> Option<String> {
        pattern.elements.iter().find_map(|element| match element {
            PatternElement::TextElement { .. } => None,
            PatternElement::Placeable { expression } => self.expression(expression),
        })
    }

    fn expression(&self, expression: &Expression) -> Option<String> {
        match expression {
            Expression::Inline(inline) => self.inline(inline),
            Expression::Select { selector, variants } => {
                self.inline(selector).or_else(|| variants.iter().find_map(|variant| self.pattern(&variant.value)))
            }
        }
    }

    fn inline(&self, inline: &Inline) -> Option<String> {
        match inline {
            Inline::Placeable { expression } => self.expression(expression),
            Inline::FunctionReference { id, arguments } => {
                let mut options = NumberOptions::default();
                number_operand(&id.name, arguments)
                    .map_or_else(Some, |operand| self.inline(operand))
                    .or_else(|| set_options(&mut options, arguments))
                    .or_else(|| Some(NumberFormat::new("", &options).err()?.to_string()))
            }
            _ => {
                let (id, attribute) = reference(inline)?;
                let is_unknown = self.translations.follow(self.file, &id, attribute).is_none();
                is_unknown.then(|| unknown_reference(self.translations, &id, attribute))
            }
        }
    }
}
