//! Reads one Fluent file.

use std::collections::BTreeMap;

use fluent_syntax::ast;
use fluent_syntax::ast::Entry;
use fluent_syntax::parser::parse_runtime;
use icu_locale_core::Locale;
use smol_str::SmolStr;
use unic_langid::LanguageIdentifier;

use super::resolver::{Resolve, resolve};
use crate::locale;
use crate::locale::LocaleError;
use crate::problem::Problem;

pub(crate) type Pattern = ast::Pattern<String>;

/// The parser recurses on each, and has no limit of its own.
const MAX_BRACKETS: usize = 500;
const MAX_REPORTED_FAULTS: usize = 20;

/// A language tag, in the forms that its users need.
#[derive(Clone, Default)]
pub(crate) struct Language {
    pub id: LanguageIdentifier,
    /// The locale with any extension, such as the `-u-nu-latn` that picks digits. `None` for a made-up name that CLDR
    /// cannot have.
    locale: Option<Locale>,
}

impl Language {
    pub fn parse(tag: &str) -> Result<Self, LocaleError> {
        let id = tag.split_once("-u-").map_or(tag, |(id, _)| id);
        Ok(Self { id: id.parse().map_err(|_| LocaleError::not_a_tag(tag))?, locale: locale::parse(tag).ok() })
    }

    pub fn locale(&self) -> &Locale {
        static UNKNOWN: Locale = Locale::UNKNOWN;
        self.locale.as_ref().unwrap_or(&UNKNOWN)
    }

    pub fn tag(&self) -> String {
        self.locale.as_ref().map_or_else(|| self.id.to_string(), ToString::to_string)
    }

    /// Whether the two differ at most in their script or region.
    pub fn is_related(&self, other: &Self) -> bool {
        self.id.language == other.id.language
    }

    /// Chinese is told apart by its script, which a region often stands for.
    pub fn script(&self) -> Option<&str> {
        let is_traditional = self.id.region.is_some_and(|region| matches!(region.as_str(), "TW" | "HK" | "MO"));
        let implied = (self.id.language == "zh").then_some(if is_traditional { "Hant" } else { "Hans" });
        self.id.script.as_ref().map(|script| script.as_str()).or(implied)
    }
}

pub(crate) struct Message {
    pub value: Option<Pattern>,
    pub attributes: BTreeMap<String, Pattern>,
}

impl Message {
    /// One of its attributes, or with `None` its value.
    pub fn pattern(&self, attribute: Option<&str>) -> Option<&Pattern> {
        attribute.map_or(self.value.as_ref(), |name| self.attributes.get(name))
    }
}

pub(crate) struct File {
    pub language: Language,
    /// The file's path, as the scene gives it. It is empty for a file that the game added.
    pub src: SmolStr,
    /// The messages, by id. Terms are here too, under ids that start with `-`.
    pub messages: BTreeMap<String, Message>,
    /// The resolver is reached only through this pointer, so a game with no translations links neither it nor CLDR's data.
    pub(super) resolve: Resolve,
}

impl File {
    /// What can be read of `source`, and the faults in it.
    pub fn parse(language: Language, src: &str, source: &str) -> (Self, Vec<String>) {
        let (messages, mut faults) = read_messages(source);
        faults.truncate(MAX_REPORTED_FAULTS);
        (Self { language, src: src.into(), messages, resolve }, faults)
    }
}

/// Whether it has a message, or else no fault.
pub(crate) fn is_fluent(source: &str) -> bool {
    let (messages, faults) = read_messages(source);
    faults.is_empty() || messages.keys().any(|id| !id.starts_with('-'))
}

fn read_messages(source: &str) -> (BTreeMap<String, Message>, Vec<String>) {
    let source = source.trim_start_matches('\u{feff}');
    let mut messages = BTreeMap::new();
    if let Some(format) = other_format(source) {
        let fault =
            format!("it is {format}, and translations must be Fluent (.ftl) files, with lines such as `play = Play`");
        return (messages, vec![fault]);
    }
    if let Some(line) = too_complex(source) {
        return (messages, vec![format!("line {line}: a message may have at most {MAX_BRACKETS} brackets")]);
    }
    let (resource, errors) = parse_runtime(source.to_owned()).map_or_else(|partial| partial, |all| (all, Vec::new()));
    let mut faults = Vec::new();
    for error in errors.iter().take(MAX_REPORTED_FAULTS) {
        let [line, _] = Problem::position_in(source, source.floor_char_boundary(error.pos.start));
        faults.push(format!("line {line}: {error}"));
    }
    for entry in resource.body {
        let (id, value, listed) = match entry {
            Entry::Message(message) => (message.id.name, message.value, message.attributes),
            Entry::Term(term) => (format!("-{}", term.id.name), Some(term.value), term.attributes),
            _ => continue,
        };
        let mut attributes = BTreeMap::new();
        for ast::Attribute { id: ast::Identifier { name }, value } in listed {
            if attributes.contains_key(&name) && faults.len() < MAX_REPORTED_FAULTS {
                faults.push(format!("the attribute \"{id}.{name}\" is defined twice, and the first is used"));
            }
            attributes.entry(name).or_insert(value);
        }
        if messages.contains_key(&id) {
            faults.push(format!("the message {id:?} is defined twice, and the last is used"));
        }
        messages.insert(id, Message { value, attributes });
    }
    (messages, faults)
}

fn is_id(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

fn starts_message(line: &str) -> bool {
    line.split_once('=').is_some_and(|(id, _)| is_id(id.trim_end()))
}

/// What a file with no Fluent message in it seems to be, if it is something else that translations are kept in.
fn other_format(source: &str) -> Option<&'static str> {
    if source.lines().any(starts_message) {
        return None;
    }
    let first = source.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'))?;
    if first.starts_with("msgid") || first.starts_with("msgctxt") {
        Some("a gettext .po file")
    } else if first.starts_with(['{', '[']) {
        Some("JSON")
    } else if first.starts_with('<') {
        Some("XML")
    } else if first == "---" || first.split_once(':').is_some_and(|(key, _)| is_id(key)) {
        Some("YAML")
    } else {
        first.contains([',', ';', '\t']).then_some("a CSV table")
    }
}

/// The line at which a message passes [`MAX_BRACKETS`].
fn too_complex(source: &str) -> Option<usize> {
    let mut brackets = 0;
    let index = source.lines().position(|line| {
        if starts_message(line) {
            brackets = 0;
        }
        brackets += if line.starts_with('#') { 0 } else { line.matches(['{', '(']).count() };
        brackets > MAX_BRACKETS
    });
    index.map(|index| index + 1)
}
