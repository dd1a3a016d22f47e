//! The cascade: gives components the values of their classes and of the theme's variables.
//!
//! The tree holds computed values, so no later pass knows of themes. Each component remembers which of its fields were computed,
//! so that they can be computed again, and left out of a saved file.

mod sheet;

use std::sync::Arc;

use hudlight_core::component::{AnyComponent, Component, ComponentMask, ComponentType};
use hudlight_core::model::{Color, UINode};
use hudlight_core::spelling::did_you_mean;
use hudlight_core::{Components, UiError, split_path};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::jsonc::is_comment_key;
use crate::problem::Problems;
use crate::tree::{Tree, blank};

pub use sheet::NamedObjects;
pub(crate) use sheet::StyleSheet;

#[derive(Clone, Default)]
pub(crate) struct Styles {
    sheet: Arc<StyleSheet>,
    theme: SmolStr,
    /// By an element's default classes and its own.
    cache: FxHashMap<(DefaultClasses, SmolStr), Arc<[Declarations]>>,
}

type DefaultClasses = SmallVec<[&'static str; 1]>;

/// What an element's classes set in one type of component.
struct Declarations {
    all: Arc<dyn AnyComponent>,
    /// Without those of its widgets' default classes.
    own: Option<Arc<dyn AnyComponent>>,
    /// The component for an element that has none of the type. All such elements share it.
    added: Arc<dyn AnyComponent>,
}

/// How the focus ring of each local player is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct FocusRingStyle {
    pub color: Color,
    pub edge: Color,
    pub width: f32,
}

impl Styles {
    pub fn new(sheet: StyleSheet, theme: &str) -> Self {
        Self { sheet: sheet.into(), theme: theme.into(), cache: FxHashMap::default() }
    }

    pub fn sheet(&self) -> &StyleSheet {
        &self.sheet
    }

    pub fn theme(&self) -> &str {
        if self.theme.is_empty() { self.sheet.default_theme() } else { &self.theme }
    }

    /// The same styles in another theme.
    pub fn with_theme(&self, theme: &str) -> Result<Self, UiError> {
        let names = self.sheet.theme_names();
        if !names.contains(&theme) && theme != "default" {
            let hint = did_you_mean(theme, names.iter().copied());
            return Err(UiError::Theme(format!("no theme is named {theme:?}; there are {}{hint}", names.join(", "))));
        }
        let theme = if names.contains(&theme) { theme } else { "" };
        Ok(Self { sheet: Arc::clone(&self.sheet), theme: theme.into(), cache: FxHashMap::default() })
    }

    pub fn resolve(&self, value: &Value) -> Result<Value, String> {
        self.sheet.resolve(self.theme(), value)
    }

    /// The value of a variable such as `--accent`, if the theme has one that can be worked out.
    pub fn variable(&self, name: &str) -> Option<Value> {
        self.resolve(self.sheet.variable(self.theme(), name)?).ok()
    }

    pub fn focus_ring(&self, player: usize) -> FocusRingStyle {
        let color = |name: &str| self.variable(name).and_then(|value| Color::deserialize(value).ok());
        let own = (player > 0).then(|| color(&format!("--focus-ring-{}", player + 1))).flatten();
        FocusRingStyle {
            color: own.or_else(|| color("--focus-ring")).unwrap_or(Color::WHITE),
            edge: color("--focus-ring-edge").unwrap_or(Color::BLACK),
            width: self
                .variable("--focus-ring-width")
                .and_then(|it| it.as_f64())
                .map_or(2.0, |it| it.clamp(0.0, 100.0) as f32),
        }
    }

    /// Forgets what was worked out, for a type of component that has been defined since.
    pub fn clear_cache(&mut self) {
        self.cache.clear();
    }

    /// Gives `components` their computed values, in place of any that they had.
    #[inline]
    pub fn compute(&mut self, name: &SmolStr, components: &mut Components, tree: &Tree, problems: &mut Problems) {
        let has_class = components.node.as_ref().is_some_and(|node| !node.class.is_empty());
        if has_class || components.rest.iter().any(|it| it.component_type().widget.is_some()) || components.is_styled()
        {
            self.cascade(name, components, tree, problems);
        }
    }

    fn cascade(&mut self, name: &SmolStr, components: &mut Components, tree: &Tree, problems: &mut Problems) {
        components.revert_computed();
        let stand_in = components.node.is_none().then(|| blank(components.mask()));
        let Some(node) = components.node.as_ref().or(stand_in.as_ref()) else { return };
        let default_class = |it: &Arc<dyn AnyComponent>| Some(it.component_type().widget?.default_class(&**it, node));
        let defaults = components.rest.iter().filter_map(default_class).filter(|class| !class.is_empty()).collect();
        let declarations = self.declarations((defaults, node.class.clone()), tree, problems);

        let (resolve, report) = (&|value: &Value| self.resolve(value), &mut |fault| problems.error(Some(name), fault));
        let has_variables = |it: &&dyn AnyComponent| !it.specified().variables().is_empty();
        let mut kinds: SmallVec<[_; 4]> =
            components.iter().filter(has_variables).map(|it| it.component_type()).collect();
        for Declarations { all, own, added } in declarations.iter() {
            let kind = all.component_type();
            kinds.retain(|other| *other != kind);
            match (components.get_any_mut(kind), &stand_in) {
                (Some(component), _) => {
                    let takes_defaults =
                        kind.mask == ComponentMask::NODE || kind.widget.is_some() || component.is_added_by_class();
                    component.compute(
                        if takes_defaults { Some(&**all) } else { own.as_deref() },
                        false,
                        resolve,
                        report,
                    );
                }
                (None, Some(blank)) if kind.mask == ComponentMask::NODE => {
                    components.node.insert(blank.clone()).as_any_component_mut().compute(
                        Some(&**all),
                        true,
                        resolve,
                        report,
                    );
                }
                // A class says how a slider looks, and does not make a label into one.
                (None, _) if kind.widget.is_some_and(|widget| widget.mask().contains(ComponentMask::HAS_VALUE)) => {}
                (None, _) => components.insert_any(Arc::clone(added)),
            }
        }
        for kind in kinds {
            if let Some(component) = components.get_any_mut(kind) {
                component.compute(None, false, resolve, report);
            }
        }
    }

    fn declarations(
        &mut self,
        classes: (DefaultClasses, SmolStr),
        tree: &Tree,
        problems: &mut Problems,
    ) -> Arc<[Declarations]> {
        /// Classes that come from data may each be new.
        const MAX_CACHED: usize = 4096;
        if let Some(cached) = self.cache.get(&classes) {
            return Arc::clone(cached);
        }
        let own = self.read_classes(classes.1.split_whitespace(), tree, problems);
        let names = classes.0.iter().copied().chain([classes.1.as_str()]).flat_map(str::split_whitespace);
        let declare = |all: &dyn AnyComponent| {
            let kind = all.component_type();
            let mut added = kind.defaults().to_shared();
            <dyn AnyComponent>::make_mut(&mut added).compute(Some(all), true, &|value| Ok(value.clone()), &mut drop);
            Declarations { all: all.to_shared(), own: own.get_any(kind).map(AnyComponent::to_shared), added }
        };
        let declarations: Arc<[_]> = self.read_classes(names, tree, problems).iter().map(declare).collect();
        if self.cache.len() >= MAX_CACHED {
            self.cache.clear();
        }
        self.cache.insert(classes, Arc::clone(&declarations));
        declarations
    }

    /// Components in which the fields that the classes set are specified. Faults in those styles are reported.
    pub fn read_classes<'a>(
        &self,
        names: impl Iterator<Item = &'a str>,
        tree: &Tree,
        problems: &mut Problems,
    ) -> Components {
        let mut components = Components::default();
        for name in names {
            let mut report = |fault| problems.error(None, format!("the style {name:?}: {fault}"));
            for (path, value) in self.sheet.styles_named(name).flatten().filter(|(path, _)| !is_comment_key(path)) {
                let outcome = self.resolve(value).and_then(|value| declare(&mut components, tree, path, &value));
                if let Err(fault) = outcome {
                    report(format!("\"{path}\": {fault}"));
                }
            }
            components.repair(&mut report);
        }
        components
    }
}

/// Sets the field at `path`, or if that names a component, each field that `value` has.
fn declare(components: &mut Components, tree: &Tree, path: &str, value: &Value) -> Result<(), String> {
    if let (Some(kind), Some(fields)) = (tree.type_named(path), value.as_object()) {
        if components.get_any(kind).is_none() {
            components.insert_any(Arc::clone(kind.defaults()));
        }
        return fields
            .iter()
            .try_for_each(|(key, value)| declare(components, tree, &format!("{}.{key}", kind.name), value));
    }
    let (name, key) = split_path(path);
    if (name, key) == (UINode::NAME, "class") {
        return Err("a style cannot name other classes; list them all on the element".into());
    }
    let kind = tree.type_named(name).ok_or_else(|| ComponentType::unknown(name).to_string())?;
    let mut component =
        components.get_any(kind).unwrap_or(&**kind.defaults()).with_field(key, value).map_err(|it| it.to_string())?;
    if kind.is_map() {
        <dyn AnyComponent>::make_mut(&mut component).specified_mut().insert(0);
    }
    components.insert_any(component);
    Ok(())
}
