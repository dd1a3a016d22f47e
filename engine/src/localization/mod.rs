//! The words that elements take from Fluent messages and rich text.

mod file;
mod lint;
mod resolver;
mod translations;

use std::sync::Arc;

use hudlight_core::Severity;
use hudlight_core::component::Args;
use hudlight_core::model::{UILocalized, UIRichText};
use smol_str::SmolStr;

use crate::assets::{Assets, read_src};
use crate::problem::Problems;
use crate::scene::Translation;
use crate::style::Styles;
use crate::text::{Expansion, MAX_TEXT, MAX_TOTAL_TEXT, escape_markup, misspelt_argument, parse_markup, substitute};
use crate::tree::{Slot, Span, Tree, UNCOUNTED_TEXT};

pub(crate) use file::{File, Language, is_fluent};
pub(crate) use translations::Translations;

/// Looks messages up in the current language.
pub(crate) struct Messages<'a> {
    pub translations: &'a Translations,
    pub locale: &'a str,
    pub tree: &'a Tree,
    pub styles: &'a Styles,
    pub problems: &'a Problems,
}

impl Messages<'_> {
    /// `key` is a message's id, or `id.attribute`.
    pub fn has(&self, key: &str) -> bool {
        let (id, attribute) = split_key(key);
        self.translations.find(id, attribute).is_some()
    }

    /// One that is missing or too long is reported.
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

    /// The text that an element shows for its message or its rich text, and the spans of any markup.
    pub fn shown_text(&self, slot: Slot) -> Option<(SmolStr, Option<Arc<[Span]>>)> {
        let (text, is_markup) = self.message(slot).or_else(|| Some((self.filled_markup(slot)?, true)))?;
        if !is_markup {
            return Some((text.into(), None));
        }
        let (text, spans) = parse_markup(&text, &|value| self.styles.resolve(value), |fault| {
            self.report(Severity::Warning, slot, fault)
        });
        Some((text.into(), Some(spans.into())))
    }

    fn report(&self, severity: Severity, slot: Slot, message: String) {
        self.problems.report_once(severity, Some(self.tree.name(slot)), message);
    }

    /// Reports a fault in the message `key` once in each language.
    fn warn_of_message(&self, element: Option<&SmolStr>, key: &str, fault: impl FnOnce() -> String) {
        self.problems.report_shared(Severity::Warning, element, (self.locale, key), || describe_fault(key, &fault()));
    }

    /// A message's text unless it was refused, and the first fault in it. `None` if there is no such message.
    fn format(
        &self,
        id: &str,
        attribute: Option<&str>,
        args: &Args,
        output: Expansion,
    ) -> Option<(Option<String>, Option<String>)> {
        let (file, pattern) = self.translations.find(id, attribute)?;
        Some(match (file.resolve)(self.translations, (file, pattern), args, output) {
            Ok((text, fault)) => (Some(text), fault),
            Err(refusal) => (None, Some(refusal.to_string())),
        })
    }

    fn unknown_message(&self, id: &str, attribute: Option<&str>) -> String {
        format!("no translation has it{}", self.translations.nearest_key(id, attribute))
    }

    /// How many bytes of text the element may show in place of its own.
    fn text_room(&self, slot: Slot) -> usize {
        (MAX_TOTAL_TEXT.saturating_sub(self.tree.override_text_len_besides(slot)) + UNCOUNTED_TEXT).min(MAX_TEXT)
    }

    /// The element's message, and whether it is markup. One that is missing or refused is reported, and shows as its key.
    fn message(&self, slot: Slot) -> Option<(String, bool)> {
        let UILocalized { key, args, rich, .. } = self.tree.get(slot).filter(|it: &&UILocalized| !it.key.is_empty())?;
        let (id, attribute) = split_key(key);
        let (text, fault) = match self.format(id, attribute, args, Expansion::new(self.text_room(slot), *rich)) {
            Some(formatted) => formatted,
            // It has only attributes.
            None if attribute.is_none() && self.translations.has_id(id) => return None,
            None => (None, Some(self.unknown_message(id, attribute))),
        };
        if let Some(fault) = fault {
            self.report(Severity::Error, slot, describe_fault(key, &fault));
        }
        Some((text.unwrap_or_else(|| if *rich { escape_markup(key) } else { key.to_string() }), *rich))
    }

    /// The element's rich text with its arguments filled in. If that is too long, it is reported, and they are not.
    fn filled_markup(&self, slot: Slot) -> Option<String> {
        let UIRichText { markup, args, .. } = self.tree.get(slot)?;
        match substitute(markup, args, self.text_room(slot)) {
            Ok((filled, unfilled)) => {
                if let Some(fault) = unfilled.and_then(|unfilled| misspelt_argument(unfilled, markup, args)) {
                    self.report(Severity::Warning, slot, fault);
                }
                Some(filled)
            }
            Err(fault) => {
                self.report(Severity::Error, slot, format!("its rich text: {fault}"));
                Some(markup.to_string())
            }
        }
    }

    /// An attribute of the element's message, or else `written`.
    pub fn attribute(&self, slot: Slot, attribute: &str, written: &SmolStr) -> SmolStr {
        let Some(UILocalized { key, args, .. }) = self.tree.get(slot) else { return written.clone() };
        let output = Expansion::new(self.text_room(slot), false);
        let (text, fault) = self.format(key, Some(attribute), args, output).unwrap_or_default();
        if let Some(fault) = fault {
            self.warn_of_message(Some(self.tree.name(slot)), &resolver::key(key, Some(attribute)), || fault);
        }
        text.map_or_else(|| written.clone(), Into::into)
    }
}

/// The file, and the faults in it.
pub(crate) fn read_translation(
    Translation { locale, src }: &Translation,
    assets: &dyn Assets,
) -> Result<(File, Vec<String>), String> {
    let language = Language::parse(locale).map_err(|fault| fault.to_string())?;
    let bytes = read_src(src, assets).map_err(|error| error.to_string())?;
    let source = str::from_utf8(&bytes).map_err(|_| "it is not UTF-8 text, as a Fluent (.ftl) file must be")?;
    Ok(File::parse(language, src, source))
}

fn describe_fault(key: &str, fault: &str) -> String {
    const MAX_REPORTED_KEY_LENGTH: usize = 200;
    format!("the message {:?}: {fault}", &key[..key.floor_char_boundary(MAX_REPORTED_KEY_LENGTH)])
}

/// A message's id, and its attribute if it names one.
fn split_key(key: &str) -> (&str, Option<&str>) {
    key.split_once('.').map_or((key, None), |(id, attribute)| (id, Some(attribute)))
}
