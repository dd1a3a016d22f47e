//! Checks expressions and the paths that they read, classes, themes, sounds and actions.

use hudlight_core::component::{AnyComponent, Component};
use hudlight_core::model::{UIBind, UINavigation, UIOn, UIRepeat, UISound};
use hudlight_core::spelling::did_you_mean;
use hudlight_core::{Components, Element, Severity};
use rustc_hash::FxHashMap;
use serde_json::Value;
use smol_str::SmolStr;

use super::Checker;
use crate::bindings::{BoundField, RowScope, describe_fault, parse_key};
use crate::data::{Key, describe, parse_path};
use crate::document::event_kind;
use crate::expression::{Expr, is_method, parse, parse_statements};
use crate::jsonc::is_comment_key;
use crate::problem::Problems;
use crate::tree::Slot;

/// One of an element's expressions, or all of its statements for one event.
struct Source {
    component: &'static str,
    key: SmolStr,
    text: SmolStr,
    expression: Result<Expr, String>,
}

impl Source {
    fn describe(&self, cause: &str) -> String {
        describe_fault(self.component, &self.key, &self.text, cause)
    }
}

/// Why a path leads nowhere.
type Miss = (Severity, String);

impl Checker<'_> {
    pub(super) fn check_logic(&mut self, problems: &mut Problems) {
        self.check_themes(problems);
        for path in &self.library.ui_stored {
            if let Err(fault) = parse_path(path) {
                problems.error(None, format!("uiStored: {fault}"));
            }
        }
        let tree = &self.document.tree;
        // A member that only some items have is no mistake, so a path is one only if it leads nowhere in every row.
        let mut misses = FxHashMap::<_, Option<Miss>>::default();
        for slot in tree.links().subtree(Slot::ROOT).skip(1) {
            let mut components = Components { node: tree.authored(slot).cloned(), ..Components::default() };
            tree.components(slot).for_each(|component| components.insert_any(component.clone()));
            let (name, scope) = (tree.name(slot), self.document.bindings.scope_of(tree, slot));
            self.check_names_in(name, &components, problems);
            for source in self.sources(&components) {
                let mut note = |root: &SmolStr, keys: &[Key]| {
                    let miss =
                        self.miss(scope, root, keys).filter(|_| root != "event" || source.component != UIOn::NAME);
                    let miss = miss.map(|(severity, cause)| (severity, source.describe(&cause)));
                    let known =
                        misses.entry((name, source.text.clone(), root.clone(), describe(keys))).or_insert(miss.clone());
                    known.take_if(|_| miss.is_none());
                };
                source.expression.iter().for_each(|expression| expression.for_each_path(&mut note));
            }
        }
        let mut misses: Vec<_> = misses.into_iter().filter_map(|((name, ..), miss)| Some((name, miss?))).collect();
        misses.sort_unstable();
        for (name, (severity, fault)) in misses {
            problems.report(severity, Some(name), fault);
        }
        for template in &self.library.templates {
            self.check_logic_in(template, problems);
        }
    }

    fn check_logic_in(&self, element: &Element, problems: &mut Problems) {
        self.check_names_in(&element.name, &element.components, problems);
        element.children.iter().for_each(|child| self.check_logic_in(child, problems));
    }

    fn sources(&self, components: &Components) -> Vec<Source> {
        let source = |component, key: &str, text: &SmolStr, expression| Source {
            component,
            key: key.into(),
            text: text.clone(),
            expression,
        };
        let bound = components.get::<UIBind>().into_iter().flat_map(|bind| bind.entries.iter()).map(|(path, text)| {
            source(UIBind::NAME, path, text, BoundField::parse(path, &self.document.tree).and_then(|_| parse(text)))
        });
        let statements = components.get::<UIOn>().into_iter().flat_map(|on| on.entries.iter()).map(|(kind, text)| {
            let parsed = event_kind(kind).and_then(|_| parse_statements(text));
            source(UIOn::NAME, kind, text, parsed.map(|statements| Expr::of_statements(&statements)))
        });
        let items = components
            .get::<UIRepeat>()
            .map(|repeat| source(UIRepeat::NAME, "items", &repeat.items, parse(&repeat.items)));
        bound.chain(statements).chain(items).collect()
    }

    /// Checks all that needs no data.
    fn check_names_in(&self, name: &SmolStr, components: &Components, problems: &mut Problems) {
        let (document, name) = (&*self.document, Some(name));
        for source in self.sources(components) {
            let mut report = |cause: &str| problems.error(name, source.describe(cause));
            match &source.expression {
                Ok(expression) => expression.walk(&mut |part| match part {
                    Expr::Call(function, _) if !document.bindings.model.has_function(function) => {
                        report(&format!(
                            "there is no function {function}; if it is the game's, give uiHost a \"{function}()\""
                        ));
                    }
                    Expr::Method(method, _) => is_method(method).unwrap_or_else(|fault| report(&fault)),
                    _ => {}
                }),
                Err(cause) => report(cause),
            }
        }
        if let Some(repeat) = components.get::<UIRepeat>() {
            let of_key =
                parse_key(repeat).err().map(|cause| describe_fault(UIRepeat::NAME, "key", &repeat.key, &cause));
            let of_template = document.templates.get(&repeat.template).err().filter(|_| !repeat.template.is_empty());
            of_key.into_iter().chain(of_template).for_each(|fault| problems.error(name, fault));
        }
        let sheet = document.styles.sheet();
        for class in components.node.iter().flat_map(|node| node.class.split_whitespace()) {
            if sheet.styles_named(class).next().is_none() {
                problems.warn(name, format!("no style is named {class:?}{}", did_you_mean(class, sheet.style_names())));
            }
        }
        let sounds = components
            .get::<UISound>()
            .into_iter()
            .flat_map(|it| UISound::FIELDS.iter().filter_map(|cue| it.field(cue).ok()));
        sounds.filter_map(|id| document.sounds.unknown(id.as_str()?)).for_each(|fault| problems.warn(name, fault));
        let (actions, action) = (&document.interaction.actions, components.get::<UINavigation>().map(|it| &it.action));
        if let Some(action) = action.filter(|action| !action.is_empty() && actions.controls(action).is_none()) {
            problems.warn(name, format!("there is no action {action:?}{}", did_you_mean(action, actions.names())));
        }
    }

    /// A scene with no sample data leaves all of it to the game, and so does one whose sample is null or empty at some place.
    fn miss(&self, scope: RowScope, root: &SmolStr, keys: &[Key]) -> Option<Miss> {
        let bindings = &self.document.bindings;
        let (mut value, all_keys, skipped) = match bindings.graph.owner(scope, root) {
            Some((row, ..)) => {
                (bindings.item_value(row).filter(|_| root != "index")?, [&[Key::new(root.clone())], keys].concat(), 1)
            }
            None if root == "$storage" => return None,
            None if self.library.ui_data.is_empty() && !root.starts_with('$') => return None,
            None => (&bindings.model.data, [&[Key::new(root.clone())], keys].concat(), 0),
        };
        for (index, key) in all_keys.iter().enumerate().skip(skipped) {
            let hint = match (key.get(value), value) {
                (Some(inner), _) => {
                    value = inner;
                    continue;
                }
                (None, Value::Object(fields)) if !fields.is_empty() => {
                    did_you_mean(&key.name(), fields.keys().map(String::as_str))
                }
                (None, Value::Null | Value::Object(_)) => return None,
                (None, Value::Array(_) | Value::String(_)) if matches!(key, Key::Index(_)) || *key == Key::LENGTH => {
                    return None;
                }
                (None, _) => String::new(),
            };
            let severity = if hint.is_empty() { Severity::Warning } else { Severity::Error };
            return Some((severity, format!("{} is not in the data{hint}", describe(&all_keys[..=index]))));
        }
        None
    }

    /// Tries every style in every theme.
    fn check_themes(&self, problems: &mut Problems) {
        let (document, themes) = (&*self.document, &self.library.ui_themes);
        for theme in document.styles.sheet().theme_names() {
            let Ok(styles) = document.styles.with_theme(theme) else { continue };
            for class in styles.sheet().style_names() {
                styles.read_classes([class].into_iter(), &document.tree, problems);
            }
            for (variable, value) in themes.get(theme).into_iter().flatten().filter(|(key, _)| !is_comment_key(key)) {
                let fault = match styles.resolve(value) {
                    _ if !variable.starts_with("--") => Some("the name of a variable starts with --".into()),
                    Ok(Value::String(id)) if variable.starts_with("--sound-") => document.sounds.unknown(&id),
                    outcome => outcome.err(),
                };
                if let Some(fault) = fault {
                    problems.error(None, format!("the theme {theme:?}: {variable:?}: {fault}"));
                }
            }
        }
    }
}
