//! The part of `api.ui` that is for listeners, handlers and pointer capture.

use std::rc::Rc;

use hudlight_engine::{Entity, PointerId, Ui, UiEventKind};
use rquickjs::function::Opt;
use rquickjs::{Array, Ctx, Function, Object, Result};

use super::widgets::parsed;
use super::{callback, functions};
use crate::callbacks::Trigger;
use crate::convert::{Json, Name, Selector, Text, throw};
use crate::scheduler::MAX_HANDLERS;
use crate::{Shared, quota};

/// The handlers that `spawn` takes beside an element's fields.
const GIVEN_HANDLERS: [(&str, UiEventKind); 2] =
    [("onClick", UiEventKind::Clicked), ("onChange", UiEventKind::Changed)];
/// About what the engine keeps for each entity that a listener is on.
pub(crate) const LISTENER_SIZE: usize = 128;

pub(super) fn install<'js>(api: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    functions!(api, shared, {
        "addListener" => move |ctx: Ctx<'js>, target: Selector, kind: Json, listener: Function<'js>, options: Opt<Option<Object<'js>>>| {
            let captures = options.0.flatten().map(|options| options.get("capture")).transpose()?.flatten().unwrap_or(false);
            add_listener(&shared, Some(target), event_kind(&ctx, kind)?, captures, listener)
        },
        "addGlobalListener" => move |ctx: Ctx<'js>, kind: Json, listener: Function<'js>| {
            add_listener(&shared, None, event_kind(&ctx, kind)?, false, listener)
        },
        "capturePointer" => move |target: Selector, pointer: Option<f64>| {
            let captor = super::tree::first(&shared.ui.borrow(), &target);
            captor.zip(pointer).is_some_and(|(captor, pointer)| shared.ui.borrow_mut().capture_pointer(captor, pointer_id(pointer)))
        },
        "releasePointer" => move |pointer: Option<f64>| {
            if let Some(pointer) = pointer {
                shared.ui.borrow_mut().release_pointer(pointer_id(pointer));
            }
        },
        "pointerCaptor" => move |pointer: Option<f64>| {
            Json(pointer.and_then(|pointer| shared.ui.borrow().pointer_captor(pointer_id(pointer))).map(Ui::number).into())
        },

        "on" => move |ctx: Ctx<'js>, target: Selector, kind: Json, handler: Function<'js>| {
            let kind = event_kind(&ctx, kind)?;
            if kind.is_raw_input() {
                return Err(throw(&ctx, format_args!("{} goes only to listeners; use addListener", serde_json::json!(kind))));
            }
            on(&shared, target, kind, handler)
        },
        "onClick" => move |target: Selector, handler: Function<'js>| on(&shared, target, UiEventKind::Clicked, handler),
        "onPress" => move |target: Selector, handler: Function<'js>| on(&shared, target, UiEventKind::Pressed, handler),
        "onChange" => move |target: Selector, handler: Function<'js>| on(&shared, target, UiEventKind::Changed, handler),
        "onRow" => move |target: Selector, handler: Function<'js>| on(&shared, target, UiEventKind::RowShown, handler),
        "onPointer" => move |ctx: Ctx<'js>, target: Selector, handler: Function<'js>| match target {
            Selector::Name(name) if !name.is_empty() => add_handler(&shared, Trigger::Pointer(Name::new(&ctx, Text(name))?.0), handler),
            other => on(&shared, other, UiEventKind::Clicked, handler),
        },
        "onBack" => move |handler: Function<'js>| add_handler(&shared, Trigger::Back, handler),
        "removeHandlers" => move |name: Text| shared.ui.borrow_mut().remove_handlers(&name.0),
        "fire" => move |ctx: Ctx<'js>, name: Text| {
            let Name(name) = Name::new(&ctx, name)?;
            if shared.callbacks.borrow_mut().waiting_calls() >= MAX_HANDLERS {
                return Err(throw(&ctx, format_args!("{MAX_HANDLERS} handlers are already waiting to run")));
            }
            Ok(shared.ui.borrow_mut().fire(&name))
        },
    });
    Ok(())
}

fn event_kind(ctx: &Ctx, name: Json) -> Result<UiEventKind> {
    let kind: UiEventKind = parsed(ctx, name)?;
    if kind.is_for_widgets() {
        return Err(throw(ctx, format_args!("{} goes only to widgets", serde_json::json!(kind))));
    }
    Ok(kind)
}

fn pointer_id(number: f64) -> PointerId {
    if number < 0.0 { PointerId::Mouse } else { PointerId::Touch(number as u64) }
}

/// Returns the function that removes it.
fn add_listener<'js>(
    shared: &Rc<Shared>,
    target: Option<Selector>,
    kind: UiEventKind,
    captures: bool,
    listener: Function<'js>,
) -> Result<Function<'js>> {
    let ctx = listener.ctx().clone();
    let (id, shared) = (listen(shared, target, kind, captures, listener)?, Rc::clone(shared));
    Function::new(ctx, move || shared.callbacks.borrow_mut().remove_ui_listener(&mut shared.ui.borrow_mut(), id))
}

/// Returns the listener's id.
pub(super) fn listen(
    shared: &Shared,
    target: Option<Selector>,
    kind: UiEventKind,
    captures: bool,
    listener: Function,
) -> Result<u32> {
    let ctx = listener.ctx().clone();
    let count = target.as_ref().map_or(1, |target| super::ui::act(shared, target, |ui, target| ui.count(target)));
    quota::reserve(&ctx, shared, count * LISTENER_SIZE)?;
    let callback = callback(shared, listener)?;
    let mut ui = shared.ui.borrow_mut();
    let target = target.as_ref().map(|target| target.target(&ui));
    Ok(shared.callbacks.borrow_mut().add_ui_listener(callback, count, shared.id, |listener| match target {
        None => ui.add_global_listener(kind, listener),
        Some(target) if captures => ui.add_capture_listener(target, kind, listener),
        Some(target) => ui.add_listener(target, kind, listener),
    }))
}

pub(super) fn on(shared: &Shared, target: Selector, kind: UiEventKind, handler: Function) -> Result<()> {
    let trigger = match target {
        // It is also what `find` gives for nothing, and would stand for every unnamed element.
        Selector::Name(name) if name.is_empty() && kind != UiEventKind::Back => {
            return Err(throw(handler.ctx(), "a handler needs a name or an entity, and was given none"));
        }
        Selector::Name(name) => Trigger::Event(Name::new(handler.ctx(), Text(name))?.0, kind),
        Selector::Number(_) => Trigger::Entity(super::tree::require(handler.ctx(), shared, &target)?, kind),
    };
    add_handler(shared, trigger, handler)
}

pub(super) fn add_handler(shared: &Shared, trigger: Trigger, handler: Function) -> Result<()> {
    quota::reserve(handler.ctx(), shared, trigger.name().map_or(0, str::len))?;
    let callback = callback(shared, handler)?;
    shared.callbacks.borrow_mut().add_handler(&mut shared.ui.borrow_mut(), trigger, callback);
    Ok(())
}

/// Whether `key` is that of a handler, among the fields that `spawn` is given.
pub(super) fn is_handler_key(key: &str) -> bool {
    GIVEN_HANDLERS.iter().any(|(own, _)| *own == key)
}

/// Gives an entity that was spawned from `data`, and its children, the handlers that are in that.
pub(super) fn add_given_handlers(shared: &Shared, entity: Entity, data: &Object) -> Result<()> {
    for (key, kind) in GIVEN_HANDLERS {
        if let Some(handler) = data.get(key)? {
            add_handler(shared, Trigger::Entity(entity, kind), handler)?;
        }
    }
    let Some(given) = data.get::<_, Option<Array>>("children")? else { return Ok(()) };
    let children: Vec<_> = shared.ui.borrow().children(entity).collect();
    // A template's own children come first.
    let first = children.len().saturating_sub(given.len());
    for (index, child) in children[first..].iter().enumerate() {
        add_given_handlers(shared, *child, &given.get(index)?)?;
    }
    Ok(())
}
