//! Runs the statements that a `UIOn` has for an event.

use std::sync::Arc;

use hudlight_core::component::ComponentMask;
use hudlight_core::event::{UiEvent, UiEventKind};
use hudlight_core::model::UIOn;
use serde::Deserialize;
use serde_json::{Value, json};
use smallvec::SmallVec;

use super::Document;
use super::data::value_to_json;
use crate::bindings::{RowScope, describe_fault};
use crate::expression::{Evaluator, Expr, Scope, Statement, Val, parse_statements};
use crate::tree::Slot;

/// The kind of event that a key of a `UIOn` names.
pub(crate) fn event_kind(name: &str) -> Result<UiEventKind, String> {
    const NAMES: &str = "pressed, released, clicked, doubleClick, contextMenu, entered, left, focused, blurred, changed, submitted, \
        dragStarted, dragMoved, dropped, dragEnded, tooltipShown, transitionEnded, toggled, linkClicked, linkEntered, linkLeft";
    let kind = UiEventKind::deserialize(json!(name)).ok().filter(|_| NAMES.split(", ").any(|known| known == name));
    kind.ok_or_else(|| {
        format!("the events are {NAMES}{}", hudlight_core::spelling::did_you_mean(name, NAMES.split(", ")))
    })
}

/// A row's names, and `event`.
struct WithEvent<'a>(&'a dyn Scope, &'a Value);

impl Scope for WithEvent<'_> {
    fn lookup(&self, name: &str) -> Val<'_> {
        if name == "event" { self.1.into() } else { self.0.lookup(name) }
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value, String> {
        self.0.call(name, arguments)
    }
}

impl Document {
    /// Reports the mistakes in an entity's statements now, and not when the player first sets them off.
    pub(super) fn check_statements(&mut self, slot: Slot) {
        /// A game may make up new statements for each thing that it spawns.
        const MAX_KEPT: usize = 4096;
        let Some(UIOn { entries, .. }) = self.tree.get(slot) else { return };
        for (kind, source) in entries.iter().filter(|entry| self.checked_statements.insert((*entry).clone())) {
            match event_kind(kind).and_then(|_| parse_statements(source)) {
                Ok(statements) => {
                    let scope = self.bindings.scope_of(&self.tree, slot);
                    self.bindings.check_later(self.tree.name(slot), scope, &Arc::new(Expr::of_statements(&statements)));
                }
                Err(cause) => {
                    self.problems.error(Some(self.tree.name(slot)), describe_fault("UIOn", kind, source, &cause))
                }
            }
        }
        if self.checked_statements.len() > MAX_KEPT {
            self.checked_statements.clear();
        }
    }

    /// Runs the statements of the event's target, and then those of the entities above it.
    pub(super) fn run_statements(&mut self, target: Slot, event: &UiEvent) {
        let above = self.tree.links().ancestry(target).take(if event.kind.bubbles() { usize::MAX } else { 1 });
        let owners: SmallVec<[_; 2]> = above.filter(|slot| self.tree.has(*slot, ComponentMask::ON)).collect();
        if owners.is_empty() {
            return;
        }
        let (kind, value) = (json!(event.kind), event.value.as_ref().map(value_to_json));
        let drop_target = event.drop_target.and_then(|entity| self.tree.slot(entity)).map(|slot| self.tree.name(slot));
        let details = json!({
            "name": event.name, "value": value, "row": event.row, "sourceRow": event.source_row, "dropTarget": drop_target,
            "dropped": event.kind == UiEventKind::Dropped || (event.kind == UiEventKind::DragEnded && drop_target.is_some()),
            "player": event.player,
        });
        let kind = kind.as_str().unwrap_or_default();
        for slot in owners {
            let Some(source) = self.tree.get::<UIOn>(slot).and_then(|on| on.entries.get(kind)).cloned() else {
                continue;
            };
            let scope = self.bindings.scope_of(&self.tree, slot);
            if !self.bindings.graph.is_frozen(scope)
                && let Err(cause) = parse_statements(&source).and_then(|all| self.execute(&all, scope, &details))
            {
                self.problems.error(Some(self.tree.name(slot)), describe_fault("UIOn", kind, &source, &cause));
            }
        }
    }

    fn execute(&mut self, statements: &[Statement], scope: RowScope, event: &Value) -> Result<(), String> {
        for statement in statements {
            let names = self.bindings.names(scope);
            let names = WithEvent(&names, event);
            match statement {
                Statement::Evaluate(call) => drop(Evaluator::new(&names).evaluate(call)?),
                Statement::If { condition, then, otherwise } => {
                    let is_true = Evaluator::new(&names).evaluate(condition)?.is_truthy();
                    self.execute(if is_true { then } else { otherwise }, scope, event)?;
                }
                Statement::Assign { place, value } => {
                    let value = Evaluator::new(&names).evaluate(value)?.to_json();
                    let path = self.locate(&names, scope, place)?;
                    self.bindings.set_for_player(path, &value)?;
                }
            }
        }
        Ok(())
    }
}
