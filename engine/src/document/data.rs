//! The data pass: writes the values of stale bindings into components, and what the player changes back into the data.

use std::sync::Arc;

use hudlight_core::component::{AnyComponent, Component, ComponentMask, ComponentType, Field};
use hudlight_core::model::{UINode, UIScreen};
use hudlight_core::widget::WidgetValue;
use serde_json::Value;
use smol_str::SmolStr;

use super::Document;
use crate::bindings::{Binding, BoundField, Coercion, RowScope, Stale, classes, describe_fault, invert, options, text};
use crate::data::{Path, value_at};
use crate::expression::{Evaluator, Expr, Scope, Val};
use crate::tree::Slot;

/// A widget's value as JSON, by way of its digits, so that 0.1 does not widen to 0.10000000149.
pub(super) fn value_to_json(value: &WidgetValue) -> Value {
    match value {
        WidgetValue::Bool(flag) => (*flag).into(),
        WidgetValue::Number(number) => number.to_json(),
        WidgetValue::Text(text) => text.as_str().into(),
        WidgetValue::Vector(vector) => vector.to_json(),
    }
}

impl Document {
    #[inline]
    pub(super) fn has_data_work(&self) -> bool {
        self.bindings.has_work() || self.tree.has_stale_logic_or_styles()
    }

    /// Brings settings, rows, bound fields and styles up to date, in that order. Each may call for more of the others.
    pub(super) fn run_data_pass(&mut self) {
        /// For each entity. A class can bring a binding that takes the class away.
        const MAX_RESTYLES: usize = 16;
        profiling::scope!("data");
        let mut restyles = 0;
        while self.has_data_work() {
            if std::mem::take(&mut self.bindings.are_settings_stale) {
                self.apply_settings();
            } else if let Some(slot) = self.tree.pop_logic_dirty() {
                self.attach_logic(slot);
            } else if let Some((_, slot)) = self.bindings.graph.stale_repeats.pop_first() {
                self.update_rows(slot);
            } else if let Some((slot, stale)) = self.bindings.graph.stale_fields.pop() {
                self.update_bound_fields(slot, stale);
            } else if let Some(slot) = self.tree.pop_style_dirty() {
                restyles += 1;
                if restyles <= MAX_RESTYLES * self.tree.links().len() {
                    self.restyle(slot);
                } else {
                    self.problems.error(
                        Some(self.tree.name(slot)),
                        "its classes and its bindings keep changing each other".into(),
                    );
                }
            }
        }
    }

    /// A widget or a message is brought up to date before the data pass runs, and must not find its bound fields missing.
    pub(super) fn bind_if_new(&mut self, slot: Slot) {
        if !self.bindings.bound.contains_key(&slot) {
            self.bindings.attach(&self.tree, slot, &mut self.problems);
            let stale = self.bindings.graph.stale_fields.take(slot);
            self.update_bound_fields(slot, stale);
        }
    }

    fn attach_logic(&mut self, slot: Slot) {
        if self.tree.entity(slot).is_some() {
            self.bindings.attach(&self.tree, slot, &mut self.problems);
            for row in self.bindings.attach_repeat(&self.tree, slot, &mut self.problems) {
                self.destroy(row);
            }
            self.check_statements(slot);
        }
    }

    fn update_bound_fields(&mut self, slot: Slot, stale: Stale) {
        let Some(bound) = self.bindings.bound.get_mut(&slot) else { return };
        let (scope, mut bindings) = (bound.scope, std::mem::take(&mut bound.bindings));
        // A widget holds its fields to each other, so a value that a wider range now has room for must be set again.
        let is_widget = self.tree.has(slot, ComponentMask::HAS_VALUE);
        let is_of_widget = |binding: &Binding| match binding.field {
            BoundField::Other { kind, .. } => kind.mask == ComponentMask::CUSTOM,
            _ => binding.field == BoundField::Value,
        };
        let is_stale = |index: usize| stale.bits() & 1 << index != 0;
        let resets_widget =
            is_widget && bindings.iter().enumerate().any(|(index, it)| is_stale(index) && is_of_widget(it));
        if !self.bindings.graph.is_frozen(scope) {
            for (index, binding) in bindings.iter_mut().enumerate() {
                if (is_stale(index) || (resets_widget && is_of_widget(binding)))
                    && let Err(cause) = self.write_binding(slot, scope, binding)
                {
                    let fault = describe_fault("UIBind", &binding.path, &binding.source, &cause);
                    self.problems.error(Some(self.tree.name(slot)), fault);
                }
            }
        }
        if let Some(bound) = self.bindings.bound.get_mut(&slot) {
            bound.bindings = bindings;
        }
    }

    fn write_binding(&mut self, slot: Slot, scope: RowScope, binding: &mut Binding) -> Result<(), String> {
        self.stats.evaluated += 1;
        let (names, expression) = (self.bindings.names(scope), &*binding.expression);
        let mut evaluator = Evaluator::new(&names);
        match &binding.field {
            BoundField::Text if !self.tree.has(slot, ComponentMask::TAKES_TEXT) => {
                let text = text(&evaluator.evaluate(expression)?);
                drop(evaluator);
                self.edit_bound_node(slot, |node| node.text = text.clone())
            }
            BoundField::Text | BoundField::Value => {
                let value = widget_value(self.tree.value(slot), &evaluator.evaluate(expression)?)?;
                drop(evaluator);
                let is_held = value
                    .is_none_or(|value| self.tree.value(slot).as_ref() == Some(&value) || self.set_value(slot, &value));
                if is_held { Ok(()) } else { Err("its widget cannot hold that value".into()) }
            }
            BoundField::Class(name) => {
                let value = evaluator.evaluate(expression)?;
                let new = name.as_ref().map_or_else(|| classes(&value), |name| name.clone());
                let new = if value.is_truthy() { new } else { SmolStr::default() };
                drop((value, evaluator));
                let old = name.as_deref().or(binding.memory.as_str()).unwrap_or_default();
                let outcome = self.edit_bound_node(slot, |node| node.class = replace_classes(&node.class, old, &new));
                binding.memory = new.as_str().into();
                outcome
            }
            BoundField::Channel(prop) => {
                let number =
                    Some(evaluator.evaluate(expression)?.to_number() as f32).filter(|number| number.is_finite());
                drop(evaluator);
                self.tree.set_props(slot, number.map(|number| (prop, number)).into_iter(), &mut self.problems);
                Ok(())
            }
            BoundField::Other { kind, key, coercion } => {
                let value = coercion.apply(&mut evaluator, expression)?;
                drop(evaluator);
                // A screen has no node of its own to hide.
                let is_screens = *kind == UINode::registered() && key == "visible" && self.tree.links()[slot].is_screen;
                let kind =
                    if is_screens && self.tree.authored(slot).is_none() { UIScreen::registered() } else { *kind };
                if *coercion == Coercion::None && binding.memory.is_null() {
                    binding.memory = Value::Array(vec![self.read_member(slot, kind, key)]);
                }
                self.write_member(slot, kind, key, value.as_ref().unwrap_or(&binding.memory[0]))
            }
        }
    }

    #[inline]
    fn edit_bound_node(&mut self, slot: Slot, edit: impl FnMut(&mut UINode)) -> Result<(), String> {
        if self.tree.edit_node(slot, &mut self.problems, edit) {
            Ok(())
        } else {
            Err("the entity has no UINode".into())
        }
    }

    /// A field as it was written, or with a key such as `args.count`, a member of one.
    fn read_member(&self, slot: Slot, kind: &ComponentType, key: &str) -> Value {
        let (field, member) = key.split_once('.').map_or((key, None), |(field, member)| (field, Some(member)));
        let component = self.tree.component(slot, kind).unwrap_or(&**kind.defaults());
        let value = kind.field_index(field).map(|index| component.written_value(index)).unwrap_or_default();
        member.map_or_else(|| value.clone(), |member| value[member].clone())
    }

    /// Data may well stray out of a field's range, as health does past its most, and that is no mistake to report.
    fn write_member(
        &mut self,
        slot: Slot,
        kind: &'static ComponentType,
        key: &str,
        value: &Value,
    ) -> Result<(), String> {
        let write = |component: &mut dyn AnyComponent| {
            component.set_member(key, value).map_err(|fault| fault.to_string())?;
            if !component.is_valid() {
                component.repair(&mut drop);
            }
            Ok::<_, String>(())
        };
        match kind.mask {
            ComponentMask::NODE => {
                let mut node = self.tree.editable_node(slot).ok_or("the entity has no UINode")?;
                write(&mut node)?;
                self.tree.write_node(slot, node, &mut self.problems);
            }
            ComponentMask::ANIMATOR => {
                let mut animator = self.animations.animator(&self.tree, slot, self.clock).unwrap_or_default();
                write(&mut animator)?;
                self.clip_pass().set_animator(slot, animator);
            }
            ComponentMask::SCREEN if !self.tree.links()[slot].is_screen => {
                return Err("the entity is not a screen".into());
            }
            _ => {
                let mut component = self.tree.component(slot, kind).unwrap_or(&**kind.defaults()).to_shared();
                write(<dyn AnyComponent>::make_mut(&mut component))?;
                self.tree.insert_component(slot, component, &mut self.problems);
            }
        }
        Ok(())
    }

    /// For a widget that the player has changed: assigns its bound fields to the places that they are bound to.
    pub(super) fn write_back_to_data(&mut self, slot: Slot) {
        let Some(bound) = self.bindings.bound.get(&slot).filter(|it| !self.bindings.graph.is_frozen(it.scope)) else {
            return;
        };
        let held = |binding: &Binding| match &binding.field {
            BoundField::Text if !self.tree.has(slot, ComponentMask::TAKES_TEXT) => None,
            BoundField::Text | BoundField::Value => self.tree.value(slot).as_ref().map(value_to_json),
            BoundField::Other { kind, key, .. } if kind.mask == ComponentMask::CUSTOM => {
                Some(self.read_member(slot, kind, key))
            }
            _ => None,
        };
        let scope = bound.scope;
        let changes: Vec<_> = (0..)
            .zip(&bound.bindings)
            .filter_map(|(index, it)| Some((index, Arc::clone(&it.expression), held(it)?)))
            .collect();
        for (index, expression, value) in changes {
            let Some((place, value)) = invert(&expression, value) else { continue };
            if let Err(cause) = self.assign_from_widget(slot, scope, place, value) {
                self.problems
                    .error(Some(self.tree.name(slot)), format!("its value cannot go back into the data: {cause}"));
            }
            // What the player is typing must not be respelt under the caret, as "1." would be to "1".
            let others = self.bindings.graph.stale_fields.take(slot) - Stale::from_bits_retain(1 << index);
            self.bindings.graph.stale_fields.mark(slot, others);
        }
    }

    /// The data keeps its type: a number stays one though it is typed, and the text of an option stays that.
    fn assign_from_widget(&mut self, slot: Slot, scope: RowScope, place: &Expr, value: Value) -> Result<(), String> {
        let path = self.locate(&self.bindings.names(scope), scope, place)?;
        let options = self.tree.widgets(slot).find_map(|(_, widget)| options(widget));
        let new = match (value_at(&self.bindings.model.data, &path), &value) {
            (Some(Value::Number(old)), Value::Number(new))
                if old.as_f64().map(|it| it as f32) == new.as_f64().map(|it| it as f32) =>
            {
                None
            }
            (Some(Value::Number(_)), Value::String(typed)) => {
                typed.trim().parse::<f64>().ok().filter(|it| it.is_finite()).map(Into::into)
            }
            (Some(Value::String(_)), Value::Number(index)) if options.is_some() => {
                options.zip(index.as_u64()).and_then(|(options, index)| options.get(index as usize).cloned())
            }
            _ => Some(value),
        };
        new.map_or(Ok(()), |new| self.bindings.set_for_player(path, &new))
    }

    /// Where in the data a [place](Expr::is_place) is.
    pub(super) fn locate(&self, names: &dyn Scope, scope: RowScope, place: &Expr) -> Result<Path, String> {
        let (name, keys) = Evaluator::new(names).place(place)?;
        let path = self.bindings.graph.locate(scope, name, &keys);
        path.ok_or_else(|| format!("{name} is worked out by an expression, and has no place in the data"))
    }
}

/// `value`, as the kind of value that a widget `holds`. `None` if there is none to give it.
fn widget_value(holds: Option<WidgetValue>, value: &Val) -> Result<Option<WidgetValue>, String> {
    Ok(match holds.ok_or("the entity has no widget with a value")? {
        WidgetValue::Bool(_) => Some(value.is_truthy().into()),
        WidgetValue::Text(_) => Some(text(value).into()),
        _ if value.is_nullish() || matches!(value, Val::Number(number) if !number.is_finite()) => None,
        _ => Some(serde_json::from_value(value.to_json()).map_err(|fault| fault.to_string())?),
    })
}

fn replace_classes(all: &str, old: &str, new: &str) -> SmolStr {
    let is_replaced = |class: &&str| old.split_whitespace().chain(new.split_whitespace()).any(|own| own == *class);
    all.split_whitespace()
        .filter(|class| !is_replaced(class))
        .chain(new.split_whitespace())
        .collect::<Vec<_>>()
        .join(" ")
        .into()
}
