//! The components of one element, as a value.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::{DeserializeSeed, Error as _, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use smol_str::SmolStr;

use crate::UiError;
use crate::component::{AnyComponent, Component, ComponentMask, ComponentType};
use crate::model::{Canvas, UIAnimator, UINode, UIScreen};

/// The components of an [`Element`](crate::Element).
///
/// ```
/// use hudlight_core::{Components, model::UIGroup};
///
/// let mut components = Components::default();
/// components.get_or_default::<UIGroup>().opacity = 0.5;
/// assert_eq!(components.path("UIGroup.opacity"), Some(0.5.into()));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Components {
    /// Makes it a screen.
    pub screen: Option<UIScreen>,
    /// Makes it draw.
    pub node: Option<UINode>,
    /// Plays a clip on it.
    pub animator: Option<UIAnimator>,
    /// Components that are not registered, such as `Script`, as the file had them.
    pub other: BTreeMap<String, Value>,
    /// The registered components other than the first three.
    pub rest: ComponentList,
}

/// Components in the order that they are saved. Copies share them until one is changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ComponentList(Vec<Arc<dyn AnyComponent>>);

impl std::ops::Deref for ComponentList {
    type Target = [Arc<dyn AnyComponent>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Components {
    /// The component of type `T`.
    pub fn get<T: Component>(&self) -> Option<&T> {
        self.get_any(T::registered())?.downcast_ref()
    }

    /// The component of type `T`, to change.
    pub fn get_mut<T: Component>(&mut self) -> Option<&mut T> {
        self.get_any_mut(T::registered())?.downcast_mut()
    }

    /// The component of type `T`, which is added if it is missing.
    pub fn get_or_default<T: Component>(&mut self) -> &mut T {
        if !self.contains::<T>() {
            self.insert(T::default());
        }
        self.get_mut().expect("it has just been added")
    }

    /// Whether there is a component of type `T`.
    pub fn contains<T: Component>(&self) -> bool {
        self.get_any(T::registered()).is_some()
    }

    /// Adds a component, or replaces the one of its type.
    pub fn insert<T: Component>(&mut self, component: T) {
        self.insert_any(Arc::new(component));
    }

    /// Takes the component of type `T` out.
    pub fn remove<T: Component>(&mut self) -> Option<T> {
        let removed = self.get().cloned();
        self.retain(|kind| kind != T::registered());
        removed
    }

    /// Removes the registered components whose types do not pass `test`.
    pub fn retain(&mut self, test: impl Fn(&'static ComponentType) -> bool) {
        self.screen.take_if(|screen| !test(screen.component_type()));
        self.node.take_if(|node| !test(node.component_type()));
        self.animator.take_if(|animator| !test(animator.component_type()));
        self.rest.0.retain(|component| test(component.component_type()));
    }

    /// The component of a type that is known only while the program runs.
    pub fn get_any(&self, kind: &ComponentType) -> Option<&dyn AnyComponent> {
        self.iter().find(|component| component.component_type() == kind)
    }

    /// Like [`get_any`](Self::get_any), to change it.
    pub fn get_any_mut(&mut self, kind: &ComponentType) -> Option<&mut dyn AnyComponent> {
        Some(match kind.mask {
            ComponentMask::SCREEN => self.screen.as_mut()?,
            ComponentMask::NODE => self.node.as_mut()?,
            ComponentMask::ANIMATOR => self.animator.as_mut()?,
            _ => <dyn AnyComponent>::make_mut(self.rest.0.iter_mut().find(|own| own.component_type() == kind)?),
        })
    }

    /// Like [`insert`](Self::insert), for a component of any type.
    pub fn insert_any(&mut self, component: Arc<dyn AnyComponent>) {
        let kind = component.component_type();
        match kind.mask {
            ComponentMask::SCREEN => self.screen = component.downcast_ref().cloned(),
            ComponentMask::NODE => self.node = component.downcast_ref().cloned(),
            ComponentMask::ANIMATOR => self.animator = component.downcast_ref().cloned(),
            _ => {
                // A file cannot hold two with one name.
                self.rest.0.retain(|own| own.component_type().name != kind.name);
                self.other.remove(kind.name);
                let index = self.rest.partition_point(|own| own.component_type().order() < kind.order());
                self.rest.0.insert(index, component);
            }
        }
    }

    /// The registered components, in the order that they are saved.
    pub fn iter(&self) -> impl Iterator<Item = &dyn AnyComponent> {
        fn erase(component: &Option<impl AnyComponent>) -> Option<&dyn AnyComponent> {
            Some(component.as_ref()?)
        }
        let first = [erase(&self.screen), erase(&self.node), erase(&self.animator)];
        first.into_iter().flatten().chain(self.rest.iter().map(|component| &**component))
    }

    fn for_each_mut(&mut self, test: impl Fn(&dyn AnyComponent) -> bool, mut edit: impl FnMut(&mut dyn AnyComponent)) {
        let kinds: Vec<_> =
            self.iter().filter(|component| test(*component)).map(AnyComponent::component_type).collect();
        for kind in kinds {
            if let Some(component) = self.get_any_mut(kind) {
                edit(component);
            }
        }
    }

    /// The bits of its components and of its widgets' flags.
    pub fn mask(&self) -> ComponentMask {
        let bits = |kind: &ComponentType| kind.mask | kind.widget.map_or(kind.mask, |widget| widget.mask());
        self.rest.iter().map(|component| bits(component.component_type())).collect()
    }

    /// The type that `name` stands for here: that of one of these components, or a registered one.
    fn type_named(&self, name: &str) -> Option<&'static ComponentType> {
        let own = self.iter().map(AnyComponent::component_type).find(|kind| kind.name == name);
        own.or_else(|| ComponentType::named(name))
    }

    /// Sets a field by its path: `"text"` for one of [`UINode`]'s, and otherwise as in `"UISlider.value"`. The component is
    /// added if it is missing, unless the field is refused.
    pub fn set_path(&mut self, path: &str, value: &Value) -> Result<(), UiError> {
        let (name, key) = split_path(path);
        let Some(kind) = self.type_named(name) else {
            let fields = self.other.get_mut(name).and_then(Value::as_object_mut);
            fields.ok_or_else(|| ComponentType::unknown(name))?.insert(key.into(), value.clone());
            return Ok(());
        };
        if let Some(component) = self.get_any_mut(kind) {
            component.set_member(key, value)?;
            // A field that now names a variable must not keep the value that it had.
            component.revert_computed();
            return Ok(());
        }
        self.insert_any(kind.defaults().with_field(key, value)?);
        Ok(())
    }

    /// The field at that path as a file would have it, if it has the component and that is registered.
    pub fn path(&self, path: &str) -> Option<Value> {
        match split_path(path) {
            (UINode::NAME, key) => self.drawn_node(self.node.as_ref()?).field(key).ok(),
            (name, key) => self.get_any(self.type_named(name)?)?.field(key).ok(),
        }
    }

    /// The values that these components put in place of the defaults of `node`. Only those fields are specified.
    fn node_defaults(&self, node: &UINode) -> UINode {
        let widgets = self.rest.iter().filter_map(|component| Some((component.component_type().widget?, &**component)));
        crate::widget::node_defaults(node, self.mask(), widgets)
    }

    fn drawn_node(&self, node: &UINode) -> UINode {
        node.over(self.node_defaults(node))
    }

    /// Moves each invalid field to the nearest valid value, and describes the fault to `report`.
    pub fn repair(&mut self, report: &mut dyn FnMut(String)) {
        self.for_each_mut(|component| !component.is_valid(), |component| component.repair(report));
    }

    /// Whether a class or a variable has given any field its value, or is to.
    #[inline]
    pub fn is_styled(&self) -> bool {
        self.iter().any(|component| component.specified().is_styled())
    }

    /// Takes out what classes and variables have put in, and leaves the components as they were written.
    pub fn revert_computed(&mut self) {
        let mut added = smallvec::SmallVec::<[_; 4]>::new();
        self.for_each_mut(
            |component| component.specified().is_styled(),
            |component| added.extend((!component.revert_computed()).then(|| component.component_type())),
        );
        self.retain(|kind| !added.contains(&kind));
    }

    /// Takes the components of `over`, field by field where it has them already.
    pub fn overlay(&mut self, over: &Self) {
        match (&mut self.node, &over.node) {
            (Some(own), Some(over)) => own.overlay(over),
            (None, over) => self.node.clone_from(over),
            (_, None) => {}
        }
        for component in over.iter().filter(|component| component.component_type().mask != ComponentMask::NODE) {
            match self.get_any_mut(component.component_type()) {
                Some(own) => own.overlay_any(component),
                None => self.insert_any(component.to_shared()),
            }
        }
        for (name, fields) in &over.other {
            // A type that was defined while the program runs may be typed on one side, and still JSON on the other.
            if let Some(own) = self.type_named(name).and_then(|kind| self.get_any_mut(kind))
                && let Ok(over) = own.component_type().deserialize(fields)
            {
                own.overlay_any(&*over);
                continue;
            }
            match (self.other.entry(name.clone()).or_default(), fields) {
                (Value::Object(old), Value::Object(new)) => old.extend(new.clone()),
                (old, new) => old.clone_from(new),
            }
        }
    }

    /// As a file should have them. Fields at their defaults are left out, unless that would read back as something else:
    /// where they override a template, a class or a widget's default look, or turn a canvas's letterbox on.
    pub(crate) fn to_save(&self, is_instance: bool) -> Cow<'_, Self> {
        let has_classes = self.node.as_ref().is_some_and(|node| !node.class.is_empty());
        if !is_instance && !has_classes && !self.mask().intersects(ComponentMask::OWN_DEFAULTS | ComponentMask::CANVAS)
        {
            return Cow::Borrowed(self);
        }
        let mut saved = self.clone();
        if is_instance || has_classes {
            saved.for_each_mut(|_| true, |component| component.specified_mut().keep_when_saving(|_| true));
            return Cow::Owned(saved);
        }
        if let Some(canvas) = saved.get_mut::<Canvas>() {
            canvas.specified.keep_when_saving(|field| field == Canvas::BACKGROUND_COLOR);
        }
        let blank = UINode::default();
        let has_default_class = |component: &dyn AnyComponent| {
            let node = self.node.as_ref().unwrap_or(&blank);
            component.component_type().widget.is_some_and(|widget| !widget.default_class(component, node).is_empty())
        };
        saved.for_each_mut(has_default_class, |widget| widget.specified_mut().keep_when_saving(|_| true));
        if let Some(node) = &mut saved.node {
            let (supplied, is_themed) = (self.node_defaults(node), self.iter().any(has_default_class));
            node.specified.keep_when_saving(|field| is_themed || supplied.is_specified(field));
        }
        Cow::Owned(saved)
    }

    /// The path and value of each field that is not as it is in `base`.
    pub fn changes_from(&self, base: &Self) -> Vec<(String, Value)> {
        let nodes = [self, base].map(|components| components.node.as_ref().map(|node| self.drawn_node(node)));
        let mut changes = Vec::new();
        for mut new in self.iter() {
            let kind = new.component_type();
            let mut old = base.get_any(kind).unwrap_or(&**kind.defaults());
            if let (ComponentMask::NODE, [Some(new_node), old_node]) = (kind.mask, &nodes) {
                new = new_node;
                old = old_node.as_ref().map_or(old, |node| node);
            }
            for index in new.differences(old) {
                let key = kind.fields[index].key;
                let path = if kind.mask == ComponentMask::NODE { key.into() } else { format!("{}.{key}", kind.name) };
                changes.push((path, new.written_value(index)));
            }
        }
        changes
    }
}

/// The component and the key in a field's [path](Components::set_path).
pub fn split_path(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((UINode::NAME, path))
}

impl Serialize for Components {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for component in self.iter().filter(|component| component.component_type().is_saved()) {
            map.serialize_entry(component.component_type().name, component)?;
        }
        for (name, fields) in &self.other {
            map.serialize_entry(name, fields)?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for Components {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ComponentsVisitor)
    }
}

struct ComponentsVisitor;

impl<'de> Visitor<'de> for ComponentsVisitor {
    type Value = Components;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object of components, by name")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Components, M::Error> {
        let mut components = Components::default();
        while let Some(name) = map.next_key::<SmolStr>()? {
            let Some(kind) = ComponentType::named(&name) else {
                components.other.insert(name.into(), map.next_value()?);
                continue;
            };
            if components.get_any(kind).is_some() {
                return Err(M::Error::duplicate_field(kind.name));
            }
            if kind.mask == ComponentMask::NODE {
                components.node = map.next_value()?;
            } else if let Some(component) = map.next_value_seed(OrNull(kind))? {
                components.insert_any(component);
            }
        }
        Ok(components)
    }
}

/// Reads a component, or `null` for none.
struct OrNull(&'static ComponentType);

impl<'de> DeserializeSeed<'de> for OrNull {
    type Value = Option<Arc<dyn AnyComponent>>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_option(self)
    }
}

impl<'de> Visitor<'de> for OrNull {
    type Value = Option<Arc<dyn AnyComponent>>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "an object with the fields of a {}", self.0.name)
    }

    fn visit_none<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        self.0.deserialize(deserializer).map(Some)
    }
}
