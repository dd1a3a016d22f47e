//! A [`UiEvent`] as JavaScript sees it.

use hudlight_engine::{Entity, KeyState, Modifiers, Ui, UiEvent};
use rquickjs::function::Args;
use rquickjs::{Constructor, Ctx, Object, Persistent, Result};
use serde_json::json;

use super::input::pointer_number;
use crate::Shared;
use crate::convert::Json;

/// What each bit of an event's `requests` in `event.js` asks for, from the lowest.
const REQUESTS: [fn(&mut UiEvent); 4] = [
    UiEvent::prevent_default,
    UiEvent::stop_propagation,
    UiEvent::stop_immediate_propagation,
    UiEvent::capture_pointer,
];

fn class<'js>(ctx: &Ctx<'js>, shared: &Shared) -> Result<Constructor<'js>> {
    let known = shared.event_class.borrow().clone();
    if let Some(class) = known {
        return class.restore(ctx);
    }
    let class: Constructor = ctx.eval(include_str!("event.js"))?;
    shared.event_class.replace(Some(Persistent::save(ctx, class.clone())));
    Ok(class)
}

pub(crate) fn to_js<'js>(ctx: &Ctx<'js>, shared: &Shared, event: &UiEvent) -> Result<Object<'js>> {
    let number = |entity: Option<Entity>| Json(entity.map(Ui::number).into());
    let key = event.key.as_ref();
    // JavaScript counts a string in UTF-16.
    let caret = event.caret.and_then(|caret| event.text.get(..caret)).map(|before| before.encode_utf16().count());

    let mut args = Args::new_unsized(ctx.clone());
    args.push_arg(u8::from(event.default_prevented()))?;
    args.push_arg(Json(json!(event.kind)))?;
    args.push_arg(event.name.as_str())?;
    args.push_args([event.entity, event.current_target, event.part].map(number))?;
    args.push_arg(Json(event.pointer.map(pointer_number).into()))?;
    for point in [event.position, event.local, event.offset, event.delta] {
        args.push_args(point.to_array())?;
    }
    args.push_args([event.button, event.click_count])?;
    let modifiers = [Modifiers::SHIFT, Modifiers::CONTROL, Modifiers::ALT, Modifiers::META];
    args.push_args(modifiers.map(|modifier| event.modifiers.contains(modifier)))?;
    args.push_args([event.would_scroll, event.is_captured])?;
    args.push_args([key.map_or("", |key| &key.key), key.map_or("", |key| &key.code)])?;
    args.push_arg(key.is_some_and(|key| key.state == KeyState::Repeat))?;
    args.push_arg(Json(json!(event.navigation)))?;
    args.push_arg(event.text.as_str())?;
    args.push_arg(Json(caret.into()))?;
    args.push_arg(event.value.clone().map(super::widgets::value))?;
    args.push_args([
        Json(event.row.into()),
        number(event.source),
        Json(event.source_row.into()),
        number(event.drop_target),
    ])?;
    args.push_arg(Json(item(shared, event).into()))?;
    args.push_arg(event.player)?;
    class(ctx, shared)?.construct_args(args)
}

/// A handler runs after the event, when the item may have moved or gone. Its row knows where it is now.
fn item(shared: &Shared, event: &UiEvent) -> Option<serde_json::Value> {
    let (then, ui) = (event.item.as_deref()?, shared.ui.borrow());
    let now = event.entity.and_then(|entity| ui.item(entity)).filter(|(now, _)| now.key == then.key);
    Some(match now {
        Some((now, value)) => super::data::describe(&now, value),
        None => super::data::describe(then, &serde_json::Value::Null),
    })
}

/// Runs `call` with `event` as an object, and then does what that was asked to. As in a browser, that holds even if `call`
/// went on to throw.
pub(crate) fn dispatch<'js, T>(
    ctx: &Ctx<'js>,
    shared: &Shared,
    event: &mut UiEvent,
    call: impl FnOnce(Object<'js>) -> Result<T>,
) -> Result<T> {
    let object = to_js(ctx, shared, event)?;
    let outcome = call(object.clone());
    if shared.call.is_interrupted() {
        return outcome;
    }
    let thrown = matches!(outcome, Err(rquickjs::Error::Exception)).then(|| ctx.catch());
    let bits: u8 = object.get("requests")?;
    for (bit, request) in REQUESTS.into_iter().enumerate() {
        if bits & (1 << bit) != 0 {
            request(event);
        }
    }
    thrown.map_or(outcome, |thrown| Err(ctx.throw(thrown)))
}
