//! Fields by the names that a scene file uses, for scripts, clips and tools.

use std::borrow::Cow;

use legion::Entity;
use serde_json::Value;
use smallvec::SmallVec;

use super::world::Unwritten;
use super::{Needs, Target, Ui, UiError};
use crate::model::{Component, Has, did_you_mean, for_each_extra, split_path, unknown_component};
use crate::tree::Slot;
use crate::{Components, Prop, UINode};

impl Ui {
    /// A field of `target`, or of the first with that name that has the component. Components that are not the engine's
    /// can be read too.
    pub fn field<'a>(
        &self,
        target: impl Into<Target<'a>>,
        component: &str,
        key: &str,
    ) -> Result<Option<Value>, UiError> {
        fn read<C: Component + Default>(component: Option<&C>, key: &str) -> Result<Option<Value>, UiError> {
            // A misspelt key is an error whether or not anything has the component.
            let value = component.unwrap_or(&C::default()).field(key).map_err(UiError::Field)?;
            Ok(component.map(|_| value))
        }
        let target = target.into();
        self.note_if_unknown(target, Needs::Nothing);
        for_each_extra!(T => {
            if component == T::NAME {
                return read(self.get::<T>(target), key);
            }
        });
        match component {
            "UINode" if key == "text" => Ok(self.text(target).map(Into::into)),
            "UINode" => read(self.node_with_widget_defaults(target).as_deref(), key),
            "UIScreen" => read(self.screen(target), key),
            "UIAnimator" => read(self.animator(target).as_ref(), key),

            _ => match self.foreign_component(target, component) {
                Some(fields) => Ok(fields.get(key).cloned()),
                None => refuse_misspelling(component).map(|()| None),
            },
        }
    }

    /// So that reading a field gives the value that is drawn, where a widget supplies it.
    fn node_with_widget_defaults(&self, target: Target) -> Option<Cow<'_, UINode>> {
        let slot = self.first_element(target)?;
        let (node, has) = (self.node(self.tree.entities[slot]?)?, self.tree.links[slot].has);
        Some(if has.intersects(Has::OWN_DEFAULTS) {
            Cow::Owned(node.with_widget_defaults(has))
        } else {
            Cow::Borrowed(node)
        })
    }

    /// Sets a field of `target` from its form in a scene file. Returns whether anything had the component. One of the
    /// [extra](crate::Extra) ones is added where it is missing.
    pub fn set_field<'a>(
        &mut self,
        target: impl Into<Target<'a>>,
        component: &str,
        key: &str,
        value: &Value,
    ) -> Result<bool, UiError> {
        let found = self.write_field(target.into(), component, key, value);
        self.sync_widgets();
        found
    }

    /// Widgets catch up later.
    fn write_field(&mut self, target: Target, component: &str, key: &str, value: &Value) -> Result<bool, UiError> {
        let mut outcome = Ok(());
        for_each_extra!(T => {
            if component == T::NAME {
                // Tried first, so that a mistake adds nothing.
                T::default().set_field(key, value).map_err(UiError::Field)?;
                return Ok(self.change_each(target, |it: &mut T| _ = it.set_field(key, value)));
            }
        });
        let found = match component {
            "UINode" if key == "text" && value.is_string() => {
                self.write_text(target, value.as_str().unwrap_or_default().into())
            }
            "UINode" if key == "visible" && value.is_boolean() => self.set_visible(target, *value == true),
            "UINode" => self.apply(target, Needs::Element, |ui, slot| {
                ui.edit_authored(slot, |node| outcome = node.set_field(key, value))
            }),
            "UIScreen" => self.edit_screen(target, |screen| outcome = screen.set_field(key, value)),
            "UIAnimator" => self.edit_animator(target, |it| outcome = it.set_field(key, value)),

            _ => {
                self.set_foreign_field(target, component, key, value)
                    || refuse_misspelling(component).map(|()| false)?
            }
        };
        outcome.map(|()| found).map_err(UiError::Field)
    }

    /// Like [`set_field`](Self::set_field), with the field's [path](Components::set_path) or a [`Prop`]'s name.
    pub fn set_path<'a>(&mut self, target: impl Into<Target<'a>>, path: &str, value: &Value) -> Result<bool, UiError> {
        self.set_paths(target, [(path, value)])
    }

    /// Sets several as one change, so that a slider's value is not held to the range that it is leaving.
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
                    .ok()
                    .zip(value.as_f64())
                    .filter(|(prop, _)| prop.is_part_of_field())
                    .ok_or(fault)?;
                Ok(self.apply(target, Needs::Entity, |ui, slot| {
                    ui.write_props(slot, std::iter::once((&prop, number as f32)));
                    true
                }))
            });
            outcome.map(|has_it| found | has_it)
        });
        self.sync_widgets();
        found
    }

    /// Like [`field`](Self::field), with the field's [path](Components::set_path).
    pub fn path<'a>(&self, target: impl Into<Target<'a>>, path: &str) -> Result<Option<Value>, UiError> {
        let (component, key) = split_path(path);
        self.field(target, component, key)
    }

    /// Like [`insert`](Self::insert) with a component as a scene file has it, or with `None`, like [`remove`](Self::remove).
    pub fn set_component<'a>(
        &mut self,
        target: impl Into<Target<'a>>,
        name: &str,
        fields: Option<&Value>,
    ) -> Result<bool, UiError> {
        let target = target.into();
        for_each_extra!(T => {
            if name == T::NAME {
                let parsed = fields.map(<T as serde::Deserialize>::deserialize).transpose();
                return Ok(match parsed.map_err(|fault| UiError::Field(format!("{name}: {fault}")))? {
                    Some(component) => self.insert(target, component),
                    None => self.remove::<T>(target),
                });
            }
        });
        let is_ours = Components::NAMES.contains(&name);
        Err(UiError::Field(if is_ours {
            format!("{name} cannot be added or removed")
        } else {
            unknown_component(name)
        }))
    }

    /// A component of `target` that is not the engine's, as the scene file gave it.
    pub fn foreign_component<'a>(&self, target: impl Into<Target<'a>>, name: &str) -> Option<&Value> {
        let of = |slot| self.tree.foreign.get(&slot)?.components.get(name);
        of(self.first(target.into(), |slot| of(slot).is_some())?)
    }

    /// The entities that have such a component, in scene order.
    pub fn with_foreign_component(&self, name: &str) -> Vec<Entity> {
        let owners = self.tree.foreign.iter().filter(|(_, foreign)| foreign.components.contains_key(name));
        let mut slots: Vec<_> = owners.map(|(slot, _)| *slot).collect();
        slots.sort_by_cached_key(|slot| self.tree.links.scene_order(*slot));
        slots.into_iter().filter_map(|slot| self.tree.entities[slot]).collect()
    }

    /// The entities whose components of that kind have come, gone or changed since the last call, in no order. The first
    /// call starts the record, and gives none.
    pub fn take_foreign_changes(&mut self) -> Vec<Entity> {
        std::mem::take(self.tree.foreign_changes.get_or_insert_default()).into_iter().collect()
    }

    fn set_foreign_field(&mut self, target: Target, component: &str, key: &str, value: &Value) -> bool {
        self.apply(target, Needs::Entity, |ui, slot| {
            let Some(mut foreign) = ui.tree.foreign.get(&slot).cloned() else { return false };
            let Some(Value::Object(fields)) = foreign.components.get_mut(component) else { return false };
            fields.insert(key.into(), value.clone());
            ui.tree.set_foreign(slot, Some(foreign));
            ui.watch.unwritten.mark(slot, Unwritten::REST);
            true
        })
    }
}

fn refuse_misspelling(component: &str) -> Result<(), UiError> {
    let hint = did_you_mean(component, Components::NAMES.iter().copied());
    if hint.is_empty() { Ok(()) } else { Err(UiError::Field(unknown_component(component))) }
}

impl Ui {
    pub(super) fn read_prop(&self, slot: Slot, prop: Prop) -> Option<f32> {
        for_each_extra!(T => {
            if prop.component == T::NAME {
                return Some(prop.read(self.tree.get(slot).unwrap_or(&T::default())));
            }
        });
        self.tree.undressed(slot).map(|node| prop.read(&node.with_widget_defaults(self.tree.links[slot].has)))
    }

    /// A component that the element lacks is added.
    #[inline]
    pub(super) fn write_props<'a>(&mut self, slot: Slot, values: impl Iterator<Item = (&'a Prop, f32)>) {
        let values: SmallVec<[_; 8]> = values.collect();
        let of_node = || values.iter().filter(|(prop, _)| prop.is_of_node);
        if of_node().next().is_some() {
            self.edit_slot(slot, |node| of_node().for_each(|(prop, value)| prop.write(node, *value)));
        }
        values
            .iter()
            .filter(|(prop, _)| !prop.is_of_node)
            .for_each(|(prop, value)| self.write_extra(slot, **prop, *value));
    }

    fn write_extra(&mut self, slot: Slot, prop: Prop, value: f32) {
        for_each_extra!(T => {
            if prop.component == T::NAME {
                self.change(slot, |component: &mut T| prop.write(component, value));
            }
        });
    }
}
