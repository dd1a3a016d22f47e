//! Between an instance of a template and the elements that it stands for.

use std::collections::BTreeMap;

use hudlight_core::component::json_entry_size;
use hudlight_core::model::UIRichText;
use hudlight_core::spelling::did_you_mean;
use hudlight_core::{Components, Element, MAX_DEPTH, Overrides};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value};
use smallvec::SmallVec;
use smol_str::SmolStr;

#[derive(Clone, Default)]
pub(crate) struct Templates(pub FxHashMap<SmolStr, Element>);

/// The most elements that a template may come to. Templates made of templates can multiply without end.
const MAX_ELEMENTS: usize = 250_000;
/// The most instances that are followed to make one copy, though they add no elements of their own.
const MAX_NESTED_INSTANCES: usize = 1_000_000;

/// A copy of a template.
pub(crate) struct Expansion {
    pub element: Element,
    /// Why each override that could not be applied was not. The rest were.
    pub faults: Vec<String>,
    /// The instance's own overrides that could not be applied, for saving it whole.
    pub unused: Overrides,
}

/// The making of one copy.
struct Expander<'a> {
    templates: &'a Templates,
    /// The templates that it is inside, the outermost first.
    open: SmallVec<[&'a str; 4]>,
    elements_left: usize,
    instances_left: usize,
    faults: Vec<String>,
}

impl<'a> Expander<'a> {
    /// Makes `made` a copy of an instance's template. Returns the overrides that could not be applied.
    fn instantiate(&mut self, instance: &'a Element, depth: u16, made: &mut Element) -> Result<Overrides, String> {
        let name = instance.template.as_str();
        if self.open.contains(&name) {
            return Err(format!("the template {name:?} contains itself, by way of {}", self.open.join(", ")));
        }
        self.open.push(name);
        self.copy(self.templates.get(name)?, depth + 1, made)?;
        self.open.pop();

        if !instance.name.is_empty() {
            made.name = instance.name.clone();
        }
        made.other.extend(instance.other.iter().map(|(key, value)| (key.clone(), value.clone())));
        made.components.overlay(&instance.components);
        Ok(self.apply_overrides(instance, made))
    }

    /// Returns those that could not be applied.
    fn apply_overrides(&mut self, instance: &Element, made: &mut Element) -> Overrides {
        if instance.overrides.is_empty() {
            return Overrides::default();
        }
        let mut unused = BTreeMap::<SmolStr, Map<String, Value>>::new();
        let mut is_found = SmallVec::<[bool; 8]>::from_elem(false, instance.overrides.parts().len());
        let mut apply = |part: &SmolStr, components: &mut Components| {
            let Some((index, fields)) = instance.overrides.find(part) else { return };
            is_found[index] = true;
            for (path, value) in fields {
                if let Err(fault) = components.set_path(path, value) {
                    self.report(|| fault.to_string());
                    unused.entry(part.clone()).or_default().insert(path.to_string(), value.clone());
                }
            }
        };
        apply(&SmolStr::default(), &mut made.components);
        for_each_part(made, |element| apply(&element.name, &mut element.components));
        for ((part, fields), _) in instance.overrides.parts().zip(is_found).filter(|(_, is_found)| !is_found) {
            self.report(|| {
                let mut names = Vec::new();
                for_each_part(made, |element| names.push(element.name.clone()));
                let hint = did_you_mean(part, names.iter().map(SmolStr::as_str));
                format!("the template {:?} has no element named {part:?}{hint}", instance.template)
            });
            unused.insert(part.clone(), fields.iter().map(|(path, value)| (path.to_string(), value.clone())).collect());
        }
        unused.into()
    }

    fn report(&mut self, fault: impl FnOnce() -> String) {
        /// A mistake in a template that is copied many times is made as many times.
        const MAX_FAULTS: usize = 16;
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(fault());
        }
    }

    /// `made` starts blank. An element is too large to be returned cheaply at every level.
    fn copy(&mut self, element: &'a Element, depth: u16, made: &mut Element) -> Result<(), String> {
        let is_instance = !element.template.is_empty();
        let refusal = |cause: &str| format!("the template {:?} {cause}", self.open[0]);
        if depth >= MAX_DEPTH * 2 {
            return Err(refusal("is nested too deep"));
        }
        let elements = usize::from(!is_instance) + data_weight(element);
        let room = self.elements_left.checked_sub(elements).zip(self.instances_left.checked_sub(is_instance.into()));
        (self.elements_left, self.instances_left) = room.ok_or_else(|| refusal("comes to too many elements"))?;

        if is_instance {
            self.instantiate(element, depth, made)?;
        } else {
            made.name = element.name.clone();
            made.components = element.components.clone();
            made.other.clone_from(&element.other);
        }
        let inherited = made.children.len();
        made.children.reserve_exact(element.children.len());
        made.children.resize_with(inherited + element.children.len(), Element::default);
        let mut pairs = element.children.iter().zip(&mut made.children[inherited..]);
        pairs.try_for_each(|(child, copy)| self.copy(child, depth + 1, copy))
    }
}

/// Visits the named elements under `top`, which are those that an override can name.
fn for_each_part(top: &mut Element, mut visit: impl FnMut(&mut Element)) {
    for child in &mut top.children {
        child.for_each_mut(&mut |element| {
            if !element.name.is_empty() {
                visit(element);
            }
        });
    }
}

impl Templates {
    pub fn get(&self, name: &str) -> Result<&Element, String> {
        let hint = || did_you_mean(name, self.0.keys().map(SmolStr::as_str));
        self.0.get(name).ok_or_else(|| format!("no template is named {name:?}{}", hint()))
    }

    /// Whether a copy of some template would have an element with this name.
    pub fn has_element(&self, name: &str) -> bool {
        fn has(element: &Element, name: &str) -> bool {
            element.name == name || element.children.iter().any(|child| has(child, name))
        }
        self.0.values().any(|template| has(template, name))
    }

    /// The elements of `instance`, but for its own children. They are taken from `allowance`, even if it fails.
    pub fn expand(&self, instance: &Element, allowance: &mut usize) -> Result<Expansion, String> {
        let room = MAX_ELEMENTS.min(*allowance);
        let mut expander = Expander {
            templates: self,
            open: SmallVec::new(),
            elements_left: room,
            instances_left: MAX_NESTED_INSTANCES,
            faults: Vec::new(),
        };
        let mut element = Element::default();
        let unused = expander.instantiate(instance, 0, &mut element);
        // Instances that add few elements still take time, so they use up the allowance too.
        let instances = (MAX_NESTED_INSTANCES - expander.instances_left) / (MAX_NESTED_INSTANCES / MAX_ELEMENTS);
        *allowance = allowance.saturating_sub(instances.max(room - expander.elements_left));
        Ok(Expansion { unused: unused?, element, faults: expander.faults })
    }

    /// An instance of `template` that expands to `live`, and how many of its children that accounts for. `None` if it has
    /// changed in a way that overrides cannot say.
    pub fn collapse(&self, template: &SmolStr, live: &Element) -> Option<(Element, usize)> {
        let mut instance = Element::instance(live.name.clone(), template.clone());
        let base = self.expand(&instance, &mut { usize::MAX }).ok()?.element;
        instance.other = live.other.clone();
        instance.other.retain(|key, value| base.other.get(key) != Some(value));

        // Components that the template lacks go whole, and the others as the fields that differ.
        instance.components = live.components.clone();
        instance.components.retain(|kind| base.components.get_any(kind).is_none());
        instance.components.other.retain(|name, fields| base.components.other.get(name) != Some(fields));
        for component in
            live.components.iter().filter(|own| base.components.get_any(own.component_type()) != Some(*own))
        {
            // A path alone cannot add a component whose type is not registered.
            let kind = component.component_type();
            if kind.world.is_none() && instance.components.get_any(kind).is_none() {
                instance.components.insert_any(kind.defaults().clone());
            }
        }
        for (path, value) in live.components.changes_from(&base.components) {
            instance.components.set_path(&path, &value).ok()?;
        }
        let mut pairs: Vec<_> = live.children.iter().zip(&base.children).collect();
        let mut overrides = BTreeMap::<SmolStr, Map<String, Value>>::new();
        while let Some((new, old)) = pairs.pop() {
            let changes = new.components.changes_from(&old.components);
            if !changes.is_empty() {
                overrides.entry(new.name.clone()).or_default().extend(changes);
            }
            pairs.extend(new.children.iter().zip(&old.children));
        }
        instance.overrides = overrides.into();

        let again = self.expand(&instance, &mut { usize::MAX }).ok()?.element;
        let is_same = (&again.name, &again.components, &again.other) == (&live.name, &live.components, &live.other);
        (is_same && live.children.starts_with(&again.children)).then_some((instance, again.children.len()))
    }
}

/// How many more elements a copy of `element` counts as, for its text and foreign data.
fn data_weight(Element { components, other, overrides, .. }: &Element) -> usize {
    let data = components.other.iter().chain(other).map(|(key, value)| (key.as_str(), value)).chain(overrides.fields());
    let text = components.node.as_ref().map_or(0, |node| node.text.len())
        + components.get::<UIRichText>().map_or(0, |rich| rich.markup.len());
    data.map(|(key, value)| json_entry_size(key, value)).sum::<usize>() / 512 + text / 64
}
