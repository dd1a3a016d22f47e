//! The part of `api.input` that is for actions and local players.

use std::cell::Cell;
use std::rc::Rc;

use hudlight_engine::{ActionState, SmolStr, Ui, UiEventKind};
use rquickjs::function::Opt;
use rquickjs::object::Accessor;
use rquickjs::{Ctx, Function, Object, Promise, Result};

use super::widgets::parsed;
use super::{functions, getters, listeners};
use crate::convert::{Json, Name, Selector, Text, object, throw};
use crate::{Shared, quota};

/// A local player's number, which is the first's if it is left out.
pub(super) type Player = Opt<Option<u8>>;

pub(super) fn player(given: Player) -> u8 {
    given.0.flatten().unwrap_or(0)
}

pub(super) fn install<'js>(api: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    functions!(api, shared, {
        "action" => move |ctx: Ctx<'js>, name: Text, of: Player| {
            let ActionState { held, pressed, released, value, .. } = shared.ui.borrow_mut().action_of(player(of), &name.0);
            object!(ctx, { held: held, pressed: pressed, released: released, value: value })
        },
        "consume" => move |name: Text, of: Player| shared.ui.borrow_mut().consume_action(player(of), &name.0),
        "onAction" => move |name: Text, handler: Function<'js>| {
            listeners::on(&shared, Selector::Name(name.0), UiEventKind::ActionPressed, handler)
        },
        "bind" => move |ctx: Ctx<'js>, name: Text, controls: Json| {
            // The engine keeps an action's controls three times over: as names, parsed, and as prompts.
            quota::reserve(&ctx, &shared, 3 * Ui::footprint_of_entry(&name.0, &controls.0))?;
            let controls: Vec<SmolStr> = parsed(&ctx, controls)?;
            let outcome = shared.ui.borrow_mut().bind_action(&name.0, &controls.iter().map(SmolStr::as_str).collect::<Vec<_>>());
            outcome.map_err(|error| throw(&ctx, error))
        },
        "rebind" => move |ctx: Ctx<'js>, name: Opt<Text>| {
            rebind(&ctx, &shared, Name::new(&ctx, name.0.unwrap_or(Text(SmolStr::default())))?.0)
        },
        "prompt" => move |name: Text| Json(shared.ui.borrow().prompt(&name.0).into()),
        "assignPad" => move |pad: u32, player: u8| shared.ui.borrow_mut().assign_pad(pad, player),
    });
    getters!(api, shared, {
        "device" => move || Json(serde_json::json!(shared.ui.borrow().last_device())),
    });
    let (reader, writer) = (Rc::clone(shared), Rc::clone(shared));
    let count = move || reader.ui.borrow().data("$players").cloned().map(Json);
    api.prop("players", Accessor::new(count, move |count: u8| writer.ui.borrow_mut().set_player_count(count)))
}

/// The promise gives the name of the control, or null if the player backed out or went on to rebind another action.
fn rebind<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>, action: SmolStr) -> Result<Promise<'js>> {
    let ((promise, resolve, _), own_id) = (ctx.promise()?, Rc::new(Cell::new(0)));
    shared.ui.borrow_mut().rebind(Some(&action));
    let (own, id) = (Rc::clone(shared), Rc::clone(&own_id));
    let on_capture = move |event: Object<'js>| {
        own.callbacks.borrow_mut().remove_ui_listener(&mut own.ui.borrow_mut(), id.get());
        let is_for_this = event.get::<_, Text>("name")?.0 == action;
        resolve.call::<_, ()>((if is_for_this { event.get("value")? } else { Json(serde_json::Value::Null) },))
    };
    let listener = Function::new(ctx.clone(), on_capture)?;
    own_id.set(listeners::listen(shared, None, UiEventKind::InputCaptured, false, listener)?);
    Ok(promise)
}
