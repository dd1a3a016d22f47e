//! Reading and changing components: by their types, or by the names that a scene file uses.

use std::any::Any;
use std::sync::Arc;

use hudlight_core::component::{AnyComponent, Component, ComponentMask, ComponentType, in_plain_words};
use hudlight_core::model::UINode;
use hudlight_core::spelling::did_you_mean;
use hudlight_core::widget::AnyWidget;
use hudlight_core::{Prop, UiError, split_path};
use legion::Entity;
use serde::de::DeserializeSeed;
use serde_json::Value;

use super::{Needs, Ui};
use crate::tree::{Slot, Target, Unwritten};

/// Runs `edit` on `component`, if that is a `T`.
fn edit_as<T: Component>(component: &mut dyn Any, edit: &mut impl FnMut(&mut T)) {
    if let Some(component) = component.downcast_mut() {
        edit(component);
    }
}

impl Ui {
    /// Any component of `target`, or of the first with that name that has one.
    ///
    /// ```
    /// # use hudlight_engine::prelude::*;
    /// # let mut ui = Ui::new();
    /// ui.spawn(Element::group("Volume").with(UISlider::default().max(10.0)));
    /// ui.modify("Volume", |slider: &mut UISlider| slider.value = 7.0);
    /// assert_eq!(ui.get::<UISlider>("Volume").unwrap().value, 7.0);
    /// ```
    pub fn get<'a, T: Component>(&self, target: impl Into<Target<'a>>) -> Option<&T> {
        self.component(target.into(), T::registered())?.downcast_ref()
    }

    fn component(&self, target: Target, kind: &ComponentType) -> Option<&dyn AnyComponent> {
        let tree = &self.document.tree;
        tree.component(tree.first(target, |slot| tree.component(slot, kind).is_some())?, kind)
    }

    /// Changes any component of `target`. Returns whether there was anything to change.
    ///
    /// A component that the entity lacks starts from its defaults, unless it is a [`UINode`], a `UIScreen` or a `UIAnimator`.
    /// Those say what an entity is, and only [`insert`](Self::insert) adds them.
    pub fn modify<'a, T: Component>(&mut self, target: impl Into<Target<'a>>, mut edit: impl FnMut(&mut T)) -> bool {
        let found = match T::MASK {
            ComponentMask::NODE => self.edit(target, |node| edit_as(node, &mut edit)),
            ComponentMask::SCREEN => self.edit_screen(target, |screen| edit_as(screen, &mut edit)),
            ComponentMask::ANIMATOR => self.edit_animator(target, |animator| edit_as(animator, &mut edit)),
            _ => self.apply(target.into(), Needs::Entity, |ui, slot| {
                ui.modify_slot(slot, &mut edit);
                true
            }),
        };
        self.document.sync_widgets();
        found
    }

    /// Edits a component other than a node, a screen or an animator, and leaves widgets to be synced later.
    pub(super) fn modify_slot<T: Component>(&mut self, slot: Slot, edit: impl FnOnce(&mut T)) {
        self.document.tree.modify(slot, &mut self.document.problems, edit);
    }

    /// Gives `target` a component, in place of any of its type. Returns whether there was such an entity.
    pub fn insert<'a, T: Component>(&mut self, target: impl Into<Target<'a>>, component: T) -> bool {
        self.insert_shared(target.into(), Arc::new(component))
    }

    fn insert_shared(&mut self, target: Target, component: Arc<dyn AnyComponent>) -> bool {
        let found = self.apply(target, Needs::Entity, |ui, slot| {
            ui.document.tree.insert_component(slot, Arc::clone(&component), &mut ui.document.problems);
            true
        });
        self.document.sync_widgets();
        found
    }

    /// Takes a component from `target`. Returns whether it had one.
    pub fn remove<'a, T: Component>(&mut self, target: impl Into<Target<'a>>) -> bool {
        self.remove_type(target.into(), T::registered())
    }

    fn remove_type(&mut self, target: Target, kind: &'static ComponentType) -> bool {
        let found = self.apply(target, Needs::Entity, |ui, slot| ui.discard(slot, kind));
        self.document.sync_widgets();
        found
    }

    pub(super) fn discard(&mut self, slot: Slot, kind: &'static ComponentType) -> bool {
        self.document.tree.discard(slot, kind, &mut self.document.problems)
    }

    /// Adds a type of component that was [defined](ComponentType::define) while the program runs, in place of any with its
    /// name. With a `widget`, it is one. Entities and templates that name it, now or later, get it. It outlasts scenes.
    ///
    /// This is how scripts add components. Those that [`component!`](crate::component!) declares need no such call.
    pub fn define(&mut self, kind: &'static ComponentType, widget: Option<Arc<dyn AnyWidget>>) {
        if kind.world.is_none() {
            self.document.define(kind, widget);
        }
    }

    /// Every type of component that this UI knows: the registered ones, and then those that were [defined](Self::define).
    pub fn component_types(&self) -> impl Iterator<Item = &'static ComponentType> {
        ComponentType::all().iter().copied().chain(self.document.tree.defined_types())
    }

    /// Whether `kind` is a widget: declared as one, or [defined](Self::define) for this UI with a behaviour.
    pub fn is_widget(&self, kind: &ComponentType) -> bool {
        let definitions = self.document.tree.definitions();
        kind.widget.is_some() || definitions.iter().any(|(own, behavior)| *own == kind && behavior.is_some())
    }

    /// Refuses the name of a component that is unknown and is like a known one. Any other may be another engine's.
    fn refuse_misspelling(&self, name: &str) -> Result<(), UiError> {
        let hint = did_you_mean(name, self.component_types().map(|kind| kind.name));
        if hint.is_empty() { Ok(()) } else { Err(UiError::Field(format!("there is no component {name:?}{hint}"))) }
    }

    /// A field of `target`, or of the first with that name that has the component. Components that are not registered
    /// can be read too.
    pub fn field<'a>(
        &self,
        target: impl Into<Target<'a>>,
        component: &str,
        key: &str,
    ) -> Result<Option<Value>, UiError> {
        let target = target.into();
        self.note_if_unknown(target, Needs::Nothing);
        let tree = &self.document.tree;
        let Some(kind) = tree.type_named(component) else {
            return match self.foreign_component(target, component) {
                Some(fields) => Ok(fields.get(key).cloned()),
                None => self.refuse_misspelling(component).map(|()| None),
            };
        };
        // A misspelt key is an error whether or not anything has the component.
        if kind.is_map() {
            return self.component(target, kind).map(|entries| entries.field(key)).transpose();
        }
        let index = kind.field_index(key)?;
        let read = |component: &dyn AnyComponent| component.value_at(index);
        Ok(match kind.mask {
            ComponentMask::NODE if index == UINode::TEXT => self.text(target).map(Into::into),
            // The value that is drawn, where a widget supplies it.
            ComponentMask::NODE => tree.first_element(target).and_then(|slot| {
                let node = tree.valid_base_node(slot)?;
                let has_defaults = tree.has(slot, ComponentMask::OWN_DEFAULTS);
                Some(if has_defaults { read(&node.over(tree.node_defaults(slot, node))) } else { read(node) })
            }),
            ComponentMask::ANIMATOR => self.animator(target).map(|animator| read(&animator)),
            _ => self.component(target, kind).map(read),
        })
    }

    /// Sets a field of `target` from its form in a scene file. Returns whether there was anything to change. A missing
    /// component is added, as by [`modify`](Self::modify).
    pub fn set_field<'a>(
        &mut self,
        target: impl Into<Target<'a>>,
        component: &str,
        key: &str,
        value: &Value,
    ) -> Result<bool, UiError> {
        let found = self.write_field(target.into(), component, key, value);
        self.document.sync_widgets();
        found
    }

    /// Sets a field of each entity, and leaves widgets to be synced later.
    fn write_field(&mut self, target: Target, component: &str, key: &str, value: &Value) -> Result<bool, UiError> {
        let Some(kind) = self.document.tree.type_named(component) else {
            let found = self.set_foreign_field(target, component, key, value);
            return if found { Ok(true) } else { self.refuse_misspelling(component).map(|()| false) };
        };
        let mut outcome = Ok(());
        let found = match kind.mask {
            ComponentMask::NODE if key == "text" && value.is_string() => {
                self.write_text(target, value.as_str().unwrap_or_default().into())
            }
            ComponentMask::NODE if key == "visible" && value.is_boolean() => self.set_visible(target, *value == true),
            ComponentMask::NODE => self.apply(target, Needs::Element, |ui, slot| {
                let Some(mut node) = ui.document.tree.editable_node(slot) else { return false };
                outcome = node.set_field(key, value);
                ui.document.tree.write_node(slot, node, &mut ui.document.problems);
                true
            }),
            ComponentMask::SCREEN => self.edit_screen(target, |screen| outcome = screen.set_field(key, value)),
            ComponentMask::ANIMATOR => self.edit_animator(target, |animator| outcome = animator.set_field(key, value)),
            _ => {
                let with_field = |old: &Arc<dyn AnyComponent>| old.with_field(key, value);
                let found = self.apply(target, Needs::Entity, |ui, slot| {
                    match with_field(ui.document.tree.written(slot, kind).unwrap_or(kind.defaults())) {
                        Ok(new) => ui.document.tree.insert_component(slot, new, &mut ui.document.problems),
                        Err(fault) => outcome = Err(fault),
                    }
                    true
                });
                // A mistake is one whether or not there is such an entity.
                found || with_field(kind.defaults()).map(|_| false)?
            }
        };
        outcome.map(|()| found)
    }

    /// Sets a field of `target`, as [`set_field`](Self::set_field) does, by its [path](crate::Components::set_path) or
    /// a [`Prop`]'s name.
    pub fn set_path<'a>(&mut self, target: impl Into<Target<'a>>, path: &str, value: &Value) -> Result<bool, UiError> {
        self.set_paths(target, [(path, value)])
    }

    /// Sets several fields by their [paths](Self::set_path) as one change, so that a slider's value is not held to the
    /// range that it is leaving.
    pub fn set_paths<'a, 'b>(
        &mut self,
        target: impl Into<Target<'a>>,
        fields: impl IntoIterator<Item = (&'b str, &'b Value)>,
    ) -> Result<bool, UiError> {
        let target = target.into();
        let found = fields.into_iter().try_fold(false, |found, (path, value)| {
            let (component, key) = split_path(path);
            let outcome = self.write_field(target, component, key, value).or_else(|fault| {
                let (prop, number) = path
                    .parse::<Prop>()
                    .and_then(|prop| prop.resolve(self.document.tree.defined_types()))
                    .ok()
                    .zip(value.as_f64())
                    .filter(|(prop, _)| !prop.key_and_suffix().1.is_empty())
                    .ok_or(fault)?;
                Ok::<_, UiError>(self.apply(target, Needs::Entity, |ui, slot| {
                    ui.document.tree.set_props(
                        slot,
                        std::iter::once((&prop, number as f32)),
                        &mut ui.document.problems,
                    );
                    true
                }))
            });
            outcome.map(|has_it| found | has_it)
        });
        self.document.sync_widgets();
        found
    }

    /// Reads a field of `target`, as [`field`](Self::field) does, by its [path](crate::Components::set_path).
    pub fn path<'a>(&self, target: impl Into<Target<'a>>, path: &str) -> Result<Option<Value>, UiError> {
        let (component, key) = split_path(path);
        self.field(target, component, key)
    }

    /// [Inserts](Self::insert) a component, given by its name and its JSON as in a scene file. With `None`, it
    /// [removes](Self::remove) the component.
    pub fn set_component<'a>(
        &mut self,
        target: impl Into<Target<'a>>,
        name: &str,
        fields: Option<&Value>,
    ) -> Result<bool, UiError> {
        let target = target.into();
        let kind = self.document.tree.type_named(name).ok_or_else(|| ComponentType::unknown(name))?;
        Ok(match fields.map(|fields| kind.deserialize(fields)).transpose() {
            Ok(Some(component)) => self.insert_shared(target, component),
            Ok(None) => self.remove_type(target, kind),
            Err(fault) => return Err(UiError::Field(format!("{name}: {}", in_plain_words(fault)))),
        })
    }

    /// A component of `target` that is not registered, as the scene file gave it.
    pub fn foreign_component<'a>(&self, target: impl Into<Target<'a>>, name: &str) -> Option<&Value> {
        let of = |slot| self.document.tree.foreign(slot)?.components.get(name);
        of(self.document.tree.first(target.into(), |slot| of(slot).is_some())?)
    }

    /// The entities that have the unregistered component `name`, in scene order.
    pub fn with_foreign_component(&self, name: &str) -> Vec<Entity> {
        let owners =
            self.document.tree.all_foreign().iter().filter(|(_, foreign)| foreign.components.contains_key(name));
        let mut slots: Vec<_> = owners.map(|(slot, _)| *slot).collect();
        slots.sort_by_cached_key(|slot| self.document.tree.links().scene_order(*slot));
        slots.into_iter().filter_map(|slot| self.document.tree.entity(slot)).collect()
    }

    /// The entities whose unregistered components have come, gone or changed since the last call, in no order. The
    /// first call starts the record, and gives none.
    pub fn take_foreign_changes(&mut self) -> Vec<Entity> {
        self.document.tree.take_foreign_changes().into_iter().collect()
    }

    fn set_foreign_field(&mut self, target: Target, component: &str, key: &str, value: &Value) -> bool {
        self.apply(target, Needs::Entity, |ui, slot| {
            let Some(mut foreign) = ui.document.tree.foreign(slot).cloned() else { return false };
            let Some(Value::Object(fields)) = foreign.components.get_mut(component) else { return false };
            fields.insert(key.into(), value.clone());
            ui.document.tree.set_foreign(slot, Some(foreign));
            ui.document.tree.mark_unwritten(slot, Unwritten::REST);
            true
        })
    }
}
