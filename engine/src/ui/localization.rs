//! The locale, and the scene's translations.

use std::sync::Arc;

use hudlight_core::UiError;
use hudlight_core::component::{Args, Change, Component, ComponentMask};
use hudlight_core::model::{UILocalized, UIRichText};
use smol_str::SmolStr;
use unic_langid::CharacterDirection;

use super::Ui;
use crate::assets::{Assets, describe_src};
use crate::localization::{File, Language, Translations, read_translation};
use crate::scene::Translation;
use crate::text::FontBook;
use crate::tree::Target;

impl Ui {
    /// The language of the text: what was [set](Self::set_locale), or else that of the scene's first translation.
    pub fn locale(&self) -> &str {
        &self.document.shaper.fonts.book.locale
    }

    /// Sets the language, as a BCP 47 tag such as `ja-JP`. It picks the translation and the way of writing numbers, mirrors
    /// containers if it is read from the right, and picks among fonts and glyphs where languages write one character
    /// differently. If there are translations and none is in that language, that is reported, and the first is used.
    pub fn set_locale(&mut self, locale: &str) {
        if let Some(fault) = Language::parse(locale).err().filter(|_| !locale.is_empty()) {
            self.document.problems.error(None, fault.to_string());
        } else if self.chosen_locale != locale {
            self.chosen_locale = locale.into();
            self.use_translations(self.document.translations.files.clone());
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
        self.use_translations(self.document.translations.files.iter().cloned().chain([Arc::new(file)]).collect());
        Ok(())
    }

    /// Whether [`translate`](Self::translate) would find `key`. Asking is never reported.
    pub fn has_message(&self, key: &str) -> bool {
        self.document.messages().has(key)
    }

    /// A message in the current language. `key` is its id, or `id.attribute`. One that is missing or too long is
    /// [reported](Self::take_problems), and gives `None`.
    pub fn translate(&self, key: &str, args: &Args) -> Option<String> {
        self.document.messages().translate(key, args)
    }

    /// Has `target` show a message, in whatever the language is at the time.
    ///
    /// ```
    /// # use hudlight_engine::{Args, prelude::*};
    /// # let mut ui = Ui::new();
    /// # ui.spawn(Element::new("Greeting", UINode::label("")));
    /// ui.add_translation("en", "hello = Hello, { $name }")?;
    /// ui.add_translation("fr", "hello = Bonjour, { $name }")?;
    /// ui.localize("Greeting", "hello", Args::from([("name".into(), "Ada".into())]));
    /// ui.set_locale("fr");
    /// assert_eq!(ui.text("Greeting"), Some("Bonjour, Ada"));
    /// # Ok::<(), UiError>(())
    /// ```
    pub fn localize<'a>(&mut self, target: impl Into<Target<'a>>, key: impl Into<SmolStr>, args: Args) -> bool {
        let (target, key) = (target.into(), key.into());
        self.modify(target, |it: &mut UILocalized| (it.key, it.args) = (key.clone(), args.clone()))
            | self.remove::<UIRichText>(target)
    }

    /// Runs `visit` in each language that has a translation.
    pub(super) fn in_each_language(&mut self, mut visit: impl FnMut(&mut Self)) {
        let chosen = self.chosen_locale.clone();
        for language in self.document.translations.languages().into_iter().map(Language::tag).collect::<Vec<_>>() {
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
                self.document
                    .problems
                    .error(None, format!("the translation {}: {fault}", describe_src(&translation.src)));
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
            let mut book = FontBook::clone(&self.document.shaper.fonts.book);
            book.locale = locale;
            self.use_fonts(book);
        }
        if self.document.layout.set_right_to_left(language.id.character_direction() == CharacterDirection::RTL) {
            for slot in self.document.tree.links().subtree(crate::tree::Slot::ROOT).collect::<Vec<_>>() {
                if self.document.tree.has(slot, ComponentMask::WIDGET) {
                    self.document.tree.mark_widget_dirty(slot, Change::WIDGET | Change::STRUCTURE);
                }
            }
        }
        self.document.translations = Arc::new(Translations::new(files, language));
        for slot in self.document.tree.slots_with(UILocalized::registered()) {
            // A tab or a title bar has its words from the message too.
            let has_parts = self.document.tree.has(slot, ComponentMask::OWNS_PARTS);
            self.document
                .tree
                .mark_widget_dirty(slot, if has_parts { Change::WIDGET | Change::STRUCTURE } else { Change::WIDGET });
        }
        self.document.sync_widgets();
    }

    fn report_unknown_locale(&mut self) {
        if let Some(fault) = self.document.translations.unknown_locale() {
            self.document.problems.warn(None, fault);
        }
    }
}
