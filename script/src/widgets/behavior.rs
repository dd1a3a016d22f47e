//! A widget's hooks, as the engine calls them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use hudlight_engine::accesskit::Node;
use hudlight_engine::component::AnyComponent;
use hudlight_engine::widget::{
    AnyState, AnyWidget, Edited, EventCx, HitShape, NaturalSize, SyncCx, WidgetCx, WidgetFlags, WidgetStyle,
};
use hudlight_engine::{Element, UiEvent, WidgetValue};
use rquickjs::{Function, IntoJs, Value};
use serde_json::json;

use super::definition::Behavior;
use super::replies::{self, Accessibility, Changes, Command, Derived, Outcome, Style, parse};
use super::worklet::{Fault, Program};
use crate::api;
use crate::convert::Json;
use crate::host::printable;
use crate::modules::ScriptError;

/// The most JSON in one element's state, which is kept outside QuickJS, where its memory limit does not reach.
pub(super) const MAX_STATE_SIZE: usize = 16 << 10;
/// The most errors that one kind of widget reports. A hook that throws does so on every move of a pointer.
const MAX_ERRORS: usize = 32;

pub(super) fn state_is_too_large() -> String {
    format!("its state is past the limit of {MAX_STATE_SIZE} bytes of JSON")
}

/// An element's state, as JSON.
struct State(String);

/// What a hook is given after the widget.
enum Argument<'a> {
    None,
    Json(Json),
    Event(&'a mut UiEvent),
}

pub(super) struct ScriptedWidget {
    program: Arc<Program>,
    module: String,
    behavior: Behavior,
    /// Set once a hook has passed a limit. None runs after that.
    is_stopped: AtomicBool,
    cache: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    /// The engine asks for a value, a size and a shape several times for each change.
    derived: Option<(Arc<dyn AnyComponent>, Derived)>,
    /// It asks for parts after each change, and they are seldom new.
    parts: (String, Vec<Element>),
    /// What went wrong in a call with no context to report it to. `style` follows each change, and does so.
    unreported: Option<ScriptError>,
    errors: Vec<(hudlight_engine::Entity, String)>,
}

impl ScriptedWidget {
    pub fn new(program: Arc<Program>, module: String, behavior: Behavior) -> Self {
        Self { program, module, behavior, is_stopped: AtomicBool::new(false), cache: Mutex::default() }
    }

    fn cache(&self) -> std::sync::MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has(&self, hook: &str) -> bool {
        self.behavior.hooks.iter().any(|own| own == hook) && !self.is_stopped.load(Ordering::Relaxed)
    }

    /// Runs `hook` through the function `runner` of `hooks.js`, and reads its reply.
    fn run<T>(
        &self,
        (runner, hook): (&str, &str),
        this: &dyn AnyComponent,
        (state, context): (&str, &str),
        argument: Argument,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, ScriptError> {
        let kind = this.component_type();
        let fields = kind.fields.iter().enumerate().map(|(index, info)| (info.key, this.field_at(index).to_value()));
        let fields = serde_json::Value::from_iter(fields).to_string();
        let reply = self.program.call(&self.module, |call| {
            let function: Function = call.hooks.get(runner)?;
            let run = |argument| function.call((call.definition, hook, fields, state, context, argument));
            match argument {
                Argument::None => run(Value::new_undefined(call.ctx.clone())),
                Argument::Json(json) => run(json.into_js(call.ctx)?),
                Argument::Event(event) => api::event::dispatch(call.ctx, call.shared, event, |it| run(it.into_value())),
            }
        });
        let reply = reply.map_err(|Fault { mut error, is_fatal }| {
            if is_fatal {
                self.is_stopped.store(true, Ordering::Relaxed);
                error.message = format!("{}, so every {} was stopped", error.message, kind.name);
            }
            error
        })?;
        read(&reply).map_err(|cause| ScriptError::new(format!("{}'s {hook}: {cause}", kind.name)))
    }

    fn report(&self, cx: &dyn WidgetCx, ScriptError { module, position, message }: ScriptError) {
        let (errors, error) = (&mut self.cache().errors, (cx.entity(), message));
        if (errors.len() < MAX_ERRORS || self.is_stopped.load(Ordering::Relaxed)) && !errors.contains(&error) {
            cx.report_in(self.program.locate(module.as_ref().unwrap_or(&self.module)), position, printable(&error.1));
            errors.push(error);
        }
    }

    /// Runs a hook that changes nothing, if there is one.
    fn read<T>(
        &self,
        hook: &str,
        this: &dyn AnyComponent,
        state: &AnyState,
        cx: &dyn WidgetCx,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        let State(state) = state.downcast_ref().filter(|_| self.has(hook))?;
        let context = json!({"fontSize": cx.node().font_size}).to_string();
        self.run(("read", hook), this, (state, &context), Argument::None, read)
            .map_err(|error| self.report(cx, error))
            .ok()
    }

    /// Runs a hook that may change the fields and the state, if there is one. If it fails, nothing changes. Also returns
    /// whether it asked for focus.
    fn change(
        &self,
        hook: &str,
        this: &dyn AnyComponent,
        state: &mut AnyState,
        cx: &mut dyn SyncCx,
        argument: Argument,
    ) -> (Edited, bool) {
        let Some(State(state)) = state.downcast_mut().filter(|_| self.has(hook)) else { return (None, false) };
        let (entity, is_sync) = (cx.entity(), matches!(argument, Argument::None));
        let mut context = json!({"fontSize": cx.node().font_size});
        // Nothing runs `sync` again when these change.
        if !is_sync {
            let layout = cx.layout(entity).unwrap_or_default();
            context["size"] = json!(layout.size.to_array());
            context["isMirrored"] = layout.mirrors_children.into();
            context["isFocused"] = (cx.focused() == Some(entity)).into();
        }
        let outcome = self.run(("change", hook), this, (state, &context.to_string()), argument, |reply| {
            let outcome: Outcome = parse(reply)?;
            if outcome.state.len() > MAX_STATE_SIZE {
                return Err(state_is_too_large());
            }
            Ok((edited(this, &outcome.fields)?, outcome))
        });
        let Ok((edited, outcome)) = outcome.map_err(|error| self.report(cx, error)) else { return (None, false) };
        if outcome.state != *state {
            *state = outcome.state;
            if !is_sync {
                cx.invalidate(entity);
            }
        }
        let mut wants_focus = false;
        for command in outcome.commands {
            match command {
                Command::StylePart(role, style) => cx.style_parts(role.as_str(), style),
                Command::RequestAnimationFrame => cx.request_animation_frame(),
                Command::SetTimeout(delay) => {
                    cx.set_timeout(delay.map(|delay| Duration::from_secs_f64(f64::from(delay.0.max(1.0)) / 1000.0)));
                }
                Command::Submit => cx.emit(cx.new_event(hudlight_engine::UiEventKind::Submitted, entity, None)),
                Command::Focus => wants_focus = true,
            }
        }
        (edited, wants_focus)
    }

    /// Like [`change`](Self::change), for a hook that acts for the player.
    fn act(
        &self,
        hook: &str,
        this: &dyn AnyComponent,
        state: &mut AnyState,
        cx: &mut dyn EventCx,
        argument: Argument,
    ) -> Edited {
        let (edited, wants_focus) = self.change(hook, this, state, cx, argument);
        if wants_focus {
            cx.focus();
        }
        edited
    }

    fn derived(&self, this: &dyn AnyComponent) -> Derived {
        if let Some((_, derived)) = self.cache().derived.as_ref().filter(|(fields, _)| **fields == *this) {
            return derived.clone();
        }
        if !["value", "measure", "hitShape"].iter().any(|hook| self.has(hook)) {
            return Derived::default();
        }
        let outcome =
            self.run(("derive", "value, measure or hitShape"), this, ("", ""), Argument::None, parse::<Derived>);
        let mut cache = self.cache();
        let derived = outcome.map_err(|error| cache.unreported = Some(error)).unwrap_or_default();
        cache.derived = Some((this.to_shared(), derived.clone()));
        derived
    }
}

/// `this` with `changes`, unless they leave it as it is.
fn edited(this: &dyn AnyComponent, changes: &Changes) -> Result<Edited, String> {
    if changes.is_empty() {
        return Ok(None);
    }
    let mut copy = this.to_shared();
    let component = <dyn AnyComponent>::make_mut(&mut copy);
    for (key, value) in changes {
        component.set_field(key, value).map_err(|error| error.to_string())?;
    }
    // A widget's arithmetic may overshoot a range, and that is no mistake to report.
    component.repair(&mut drop);
    Ok((*copy != *this).then_some(copy))
}

impl AnyWidget for ScriptedWidget {
    fn flags(&self) -> WidgetFlags {
        self.behavior.flags
    }

    fn new_state(&self) -> Box<AnyState> {
        Box::new(State(self.behavior.first_state.clone()))
    }

    fn default_parts(&self, this: &dyn AnyComponent, state: &AnyState, cx: &dyn WidgetCx) -> Vec<Element> {
        let read = |reply: &str| {
            let (json, parts) = &mut self.cache().parts;
            if json != reply {
                *parts = replies::parts(reply)?;
                reply.clone_into(json);
            }
            Ok(parts.clone())
        };
        self.read("parts", this, state, cx, read).unwrap_or_default()
    }

    fn sync(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn SyncCx) -> Edited {
        self.change("sync", this, state, cx, Argument::None).0
    }

    fn style(&self, this: &dyn AnyComponent, state: &AnyState, cx: &dyn WidgetCx, style: &mut WidgetStyle) {
        self.derived(this);
        let unreported = self.cache().unreported.take();
        if let Some(error) = unreported {
            self.report(cx, error);
        }
        if let Some(Some(own)) = self.read("style", this, state, cx, parse::<Option<Style>>) {
            own.apply(style);
        }
    }

    fn measure(&self, this: &dyn AnyComponent) -> NaturalSize {
        self.derived(this).natural_size()
    }

    fn hit_shape(&self, this: &dyn AnyComponent) -> HitShape {
        self.derived(this).hit_shape()
    }

    fn event(
        &self,
        this: &dyn AnyComponent,
        state: &mut AnyState,
        cx: &mut dyn EventCx,
        event: &mut UiEvent,
    ) -> Edited {
        self.act("event", this, state, cx, Argument::Event(event))
    }

    fn tick(&self, this: &dyn AnyComponent, state: &mut AnyState, cx: &mut dyn EventCx, elapsed: Duration) -> Edited {
        self.act("tick", this, state, cx, Argument::Json(Json(elapsed.as_secs_f64().into())))
    }

    fn value(&self, this: &dyn AnyComponent) -> Option<WidgetValue> {
        self.derived(this).value()
    }

    fn set_value(
        &self,
        this: &dyn AnyComponent,
        cx: &dyn WidgetCx,
        value: &WidgetValue,
    ) -> Option<Arc<dyn AnyComponent>> {
        if !self.has("setValue") {
            return None;
        }
        let read = |reply: &str| parse::<Option<Changes>>(reply)?.map(|changes| edited(this, &changes)).transpose();
        let outcome =
            self.run(("setValue", "setValue"), this, ("", ""), Argument::Json(api::value(value.clone())), read);
        let edited = outcome.map_err(|error| self.report(cx, error)).ok()??;
        Some(edited.unwrap_or_else(|| this.to_shared()))
    }

    fn accessibility(&self, this: &dyn AnyComponent, state: &AnyState, cx: &dyn WidgetCx, node: &mut Node) {
        if let Some(Some(own)) = self.read("accessibility", this, state, cx, parse::<Option<Accessibility>>) {
            own.apply(node);
        }
    }
}
