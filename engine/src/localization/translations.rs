//! A UI's Fluent files, and the order in which its locale tries them.

use std::sync::Arc;

use hudlight_core::spelling::did_you_mean;
use icu_locale_core::Locale;

use super::file::{File, Language, Pattern};

#[derive(Default)]
pub(crate) struct Translations {
    /// Every file, in the order that they were listed.
    pub files: Vec<Arc<File>>,
    /// The files that the locale uses, best first.
    preferred: Vec<Arc<File>>,
    wanted: Language,
}

impl Translations {
    pub fn new(files: Vec<Arc<File>>, wanted: Language) -> Self {
        let fallback = files.first().map(|file| &file.language.id);
        let is_used = |file: &&Arc<File>| file.language.is_related(&wanted) || Some(&file.language.id) == fallback;
        let mut preferred: Vec<_> = files.iter().filter(is_used).cloned().collect();
        let distance = |language: &Language| {
            let region = language.id.region;
            (!language.is_related(&wanted), language.script() != wanted.script(), region != wanted.id.region, region)
        };
        // The sort is stable, so of two messages with one id the first counts.
        preferred.sort_by_key(|file| distance(&file.language));
        Self { files, preferred, wanted }
    }

    /// A message's value or one of its attributes, from the best file that has it.
    pub fn find(&self, id: &str, attribute: Option<&str>) -> Option<(&File, &Pattern)> {
        self.preferred.iter().find_map(|file| pattern_in(file, id, attribute))
    }

    /// What a message in `from` refers to. It is looked for in that language, and then in its other regions.
    pub fn follow(&self, from: &File, id: &str, attribute: Option<&str>) -> Option<(&File, &Pattern)> {
        let own = self.files.iter().filter(|file| file.language.id == from.language.id);
        let related = self.preferred.iter().chain(&self.files).filter(|file| file.language.is_related(&from.language));
        own.chain(related).find_map(|file| pattern_in(file, id, attribute))
    }

    /// Whether there is such a message, even one that has only attributes.
    pub fn has_id(&self, id: &str) -> bool {
        self.preferred.iter().any(|file| file.messages.contains_key(id))
    }

    /// Whose digits and separators the messages of `file` use: a Swiss player's, if the file is in any German.
    pub fn number_locale<'a>(&'a self, file: &'a File) -> &'a Locale {
        if file.language.is_related(&self.wanted) { self.wanted.locale() } else { file.language.locale() }
    }

    /// One file's language for each that there is, in the order of their tags.
    pub fn languages(&self) -> Vec<&Language> {
        let mut languages: Vec<_> = self.files.iter().map(|file| &file.language).collect();
        languages.sort_by_key(|language| &language.id);
        languages.dedup_by_key(|language| &language.id);
        languages
    }

    /// What to say if there are translations, and none in the locale's language.
    pub fn unknown_locale(&self) -> Option<String> {
        let fallback = self.preferred.first().filter(|file| !file.language.is_related(&self.wanted))?;
        let (wanted, tags) = (self.wanted.tag(), Vec::from_iter(self.languages().into_iter().map(Language::tag)));
        let hint = did_you_mean(&wanted, tags.iter().map(String::as_str));
        let hint = if hint.is_empty() { format!("; the languages are {}", tags.join(", ")) } else { hint };
        Some(format!("no translation is in {wanted:?}, so {} is shown{hint}", fallback.language.tag()))
    }

    /// A clause that names the key nearest to one that was not found. Empty if none is close.
    pub fn nearest_key(&self, id: &str, attribute: Option<&str>) -> String {
        let message = self.files.iter().find_map(|file| file.messages.get(id));
        if let Some(message) = message {
            let others = message.attributes.keys().filter(|name| Some(name.as_str()) != attribute);
            let keys: Vec<_> = others.map(|name| format!("{id}.{name}")).collect();
            return attribute.map_or_else(String::new, |name| {
                did_you_mean(&format!("{id}.{name}"), keys.iter().map(String::as_str))
            });
        }
        // Only so many ids are compared, and a slip of one letter leaves one half right, so those ids go first.
        let ids = || self.preferred.iter().flat_map(|file| file.messages.keys()).map(String::as_str);
        let (head, tail) = id.split_at(id.floor_char_boundary(id.len() / 2));
        let likely = ids().filter(|other| other.ends_with(tail)).chain(ids().filter(|other| other.starts_with(head)));
        did_you_mean(id, likely.chain(ids()))
    }
}

fn pattern_in<'a>(file: &'a File, id: &str, attribute: Option<&str>) -> Option<(&'a File, &'a Pattern)> {
    Some((file, file.messages.get(id)?.pattern(attribute)?))
}
