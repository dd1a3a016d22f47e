//! The locale, and the words that elements take from Fluent messages and rich text.

mod check;
mod file;
mod resolver;
mod translations;

use std::sync::Arc;

pub(crate) use file::is_fluent;
use file::{File, Language};
use smol_str::SmolStr;
pub(super) use translations::Translations;
use unic_langid::CharacterDirection;

use super::{Target, Ui, UiError};
use crate::model::Change;
use crate::scene::{describe_src, read_src};
use crate::text::{
    Expansion, FontBook, MAX_TEXT, MAX_TOTAL_TEXT, UNCOUNTED_TEXT, escape_markup, misspelt_argument, substitute,
};
use crate::tree::Slot;
use crate::{Args, Assets, Translation, UILocalized, UIRichText};

impl Ui {
    /// The language of the text: what was [set](Self::set_locale), or else that of the scene's first translation.
    pub fn locale(&self) -> &str {
        &self.shaper.fonts.book.locale
    }

    /// Sets the language, as a BCP 47 tag such as `ja-JP`. It picks the translation and the way of writing numbers, mirrors
    /// containers if it is read from the right, and picks among fonts and glyphs where languages write one character
    /// differently. If there are translations and none is in that language, that is reported, and the first is used.
    pub fn set_locale(&mut self, locale: &str) {
        if let Some(fault) = Language::parse(locale).err().filter(|_| !locale.is_empty()) {
            self.problems.error(None, fault.to_string());
        } else if self.chosen_locale != locale {
            self.chosen_locale = locale.into();
            self.use_translations(self.translations.files.clone());
            self.report_unknown_locale();
        }
    }

    /// Adds a Fluent file to the loaded scene's translations. [`to_scene`](Self::to_scene) leaves it out.
    pub fn add_translation(&mut self, locale: &str, source: &str) -> Result<(), UiError> {
        let language = Language::parse(locale).map_err(|fault| UiError::Translation(fault.to_string()))?;
        let (file, faults) = File::parse(language, "", source);
        if let Some(fault) = faults.into_iter().next() {
            return Err(UiError::Translation(fault));
        }
        self.use_translations(self.translations.files.iter().cloned().chain([Arc::new(file)]).collect());
        Ok(())
    }

    /// Whether [`translate`](Self::translate) would find `key`. Asking is never reported.
    pub fn has_message(&self, key: &str) -> bool {
        let (id, attribute) = split_key(key);
        self.translations.find(id, attribute).is_some()
    }

    /// A message in the current language. `key` is its id, or `id.attribute`. One that is missing or too long is
    /// [reported](Self::take_problems), and gives `None`.
    pub fn translate(&self, key: &str, args: &Args) -> Option<String> {
        let (id, attribute) = split_key(key);
        let Some((text, fault)) = self.format(id, attribute, args, Expansion::new(MAX_TEXT, false)) else {
            self.warn_of_message(None, key, || self.unknown_message(id, attribute));
            return None;
        };
        if let Some(fault) = fault {
            self.warn_of_message(None, key, || fault);
        }
        text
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
        for language in self.translations.languages().into_iter().map(Language::tag).collect::<Vec<_>>() {
            self.set_locale(&language);
            visit(self);
        }
        self.set_locale(&chosen);
    }

    pub(super) fn read_translations(&mut self, listed: &[Translation], assets: &dyn Assets) {
        let mut files = Vec::new();
        for translation in listed {
            let faults = match read_translation(translation, assets) {
                Ok((file, faults)) => {
                    files.push(Arc::new(file));
                    faults
                }
                Err(fault) => vec![fault],
            };
            for fault in faults {
                self.problems.error(None, format!("the translation {}: {fault}", describe_src(&translation.src)));
            }
        }
        self.use_translations(files);
        self.report_unknown_locale();
    }

    fn use_translations(&mut self, files: Vec<Arc<File>>) {
        let first = files.first().map(|file| file.language.tag().into());
        let locale = Some(self.chosen_locale.clone()).filter(|chosen| !chosen.is_empty()).or(first).unwrap_or_default();
        let language = Language::parse(&locale).unwrap_or_default();
        if self.locale() != locale {
            let mut book = FontBook::clone(&self.shaper.fonts.book);
            book.locale = locale;
            self.use_fonts(book);
        }
        self.layout.is_right_to_left = language.id.character_direction() == CharacterDirection::RTL;
        self.translations = Arc::new(Translations::new(files, language));
        for slot in self.tree.extras.localized.keys() {
            self.tree.stale_widgets.mark(*slot, Change::WIDGET);
        }
        self.sync_widgets();
    }

    fn report_unknown_locale(&mut self) {
        if let Some(fault) = self.translations.unknown_locale() {
            self.problems.warn(None, fault);
        }
    }

    /// Reports a fault in the message `key` once in each language.
    fn warn_of_message(&self, element: Option<&SmolStr>, key: &str, fault: impl FnOnce() -> String) {
        self.problems.warn_shared(element, (self.locale(), key), || describe_fault(key, &fault()));
    }

    /// A message's text unless it was refused, and the first fault in it. `None` if there is no such message.
    fn format(
        &self,
        id: &str,
        attribute: Option<&str>,
        args: &Args,
        output: Expansion,
    ) -> Option<(Option<String>, Option<String>)> {
        let found = self.translations.find(id, attribute)?;
        Some(match resolver::resolve(&self.translations, found, args, output) {
            Ok((text, fault)) => (Some(text), fault),
            Err(refusal) => (None, Some(refusal.to_string())),
        })
    }

    fn unknown_message(&self, id: &str, attribute: Option<&str>) -> String {
        format!("no translation has it{}", self.translations.nearest_key(id, attribute))
    }

    /// How many bytes of text the element may show in place of its own.
    fn text_room(&self, slot: Slot) -> usize {
        let own = self.shown_text_len(slot);
        ((MAX_TOTAL_TEXT + own).saturating_sub(self.widgets.shown_text_len) + UNCOUNTED_TEXT).min(MAX_TEXT)
    }

    /// The element's message, and whether it is markup. One that is missing or refused is reported, and shows as its key.
    pub(super) fn message(&mut self, slot: Slot) -> Option<(String, bool)> {
        let UILocalized { key, args, rich, .. } = self.tree.get(slot).filter(|it: &&UILocalized| !it.key.is_empty())?;
        let (id, attribute) = split_key(key);
        let (text, fault) = match self.format(id, attribute, args, Expansion::new(self.text_room(slot), *rich)) {
            Some(formatted) => formatted,
            // It has only attributes.
            None if attribute.is_none() && self.translations.has_id(id) => return None,
            None => (None, Some(self.unknown_message(id, attribute))),
        };
        if let Some(fault) = fault {
            self.problems.error(Some(&self.tree.names[slot]), describe_fault(key, &fault));
        }
        Some((text.unwrap_or_else(|| if *rich { escape_markup(key) } else { key.to_string() }), *rich))
    }

    /// The element's rich text with its arguments filled in. If that is too long, it is reported, and they are not.
    pub(super) fn filled_markup(&mut self, slot: Slot) -> Option<String> {
        let UIRichText { markup, args, .. } = self.tree.get(slot)?;
        let name = Some(&self.tree.names[slot]);
        match substitute(markup, args, self.text_room(slot)) {
            Ok((filled, unfilled)) => {
                if let Some(fault) = unfilled.and_then(|unfilled| misspelt_argument(unfilled, markup, args)) {
                    self.problems.warn(name, fault);
                }
                Some(filled)
            }
            Err(fault) => {
                self.problems.error(name, format!("its rich text: {fault}"));
                Some(markup.to_string())
            }
        }
    }

    /// An attribute of the element's message, or else `written`.
    pub(super) fn translated(&self, slot: Slot, attribute: &str, written: &SmolStr) -> SmolStr {
        let Some(UILocalized { key, args, .. }) = self.tree.get(slot) else { return written.clone() };
        let output = Expansion::new(self.text_room(slot), false);
        let (text, fault) = self.format(key, Some(attribute), args, output).unwrap_or_default();
        if let Some(fault) = fault {
            self.warn_of_message(Some(&self.tree.names[slot]), &resolver::key(key, Some(attribute)), || fault);
        }
        text.map_or_else(|| written.clone(), Into::into)
    }
}

fn read_translation(
    Translation { locale, src }: &Translation,
    assets: &dyn Assets,
) -> Result<(File, Vec<String>), String> {
    let language = Language::parse(locale).map_err(|fault| fault.to_string())?;
    let bytes = read_src(src, assets).map_err(|error| error.to_string())?;
    let source = str::from_utf8(&bytes).map_err(|_| "it is not UTF-8 text, as a Fluent (.ftl) file must be")?;
    Ok(File::parse(language, src, source))
}

fn describe_fault(key: &str, fault: &str) -> String {
    const MAX_KEY_TOLD: usize = 200;
    format!("the message {:?}: {fault}", &key[..key.floor_char_boundary(MAX_KEY_TOLD)])
}

/// A message's id, and its attribute if it names one.
fn split_key(key: &str) -> (&str, Option<&str>) {
    key.split_once('.').map_or((key, None), |(id, attribute)| (id, Some(attribute)))
}
