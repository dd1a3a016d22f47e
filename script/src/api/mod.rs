//! What scripts can call. `hudlight.d.ts` documents it.

mod globals;
mod input;
mod texture;
mod ui;
mod widgets;
mod world;

use std::rc::Rc;

pub(crate) use globals::inspect;
use hudlight_engine::{Entity, Ui};
use rquickjs::function::{MutFn, Opt, Rest};
use rquickjs::object::Accessor;
use rquickjs::{Ctx, Function, Object, Persistent, Result};
pub(crate) use ui::event;

use crate::callbacks::Callback;
use crate::convert::{Json, MaybeWho, Text, Who, throw};
use crate::host::Offer;
use crate::{ScriptEvent, Shared, Time};

/// These are kept outside QuickJS, where its memory limit does not reach.
const MOST_EVENTS: usize = 100_000;
const MOST_CALLBACKS: usize = 1_000_000;

/// Adds functions to an object. Each closure takes its own clone of `$shared`.
macro_rules! functions {
    ($object:expr, $shared:ident, { $($name:literal => $function:expr,)+ }) => {$({
        let $shared = std::rc::Rc::clone($shared);
        $object.set($name, rquickjs::Function::new($object.ctx().clone(), crate::convert::Named($name, $function))?.with_name($name)?)?;
    })+};
}
use functions;

/// Adds read-only properties in the same way.
macro_rules! getters {
    ($object:expr, $shared:ident, { $($name:literal => $function:expr,)+ }) => {$({
        let $shared = std::rc::Rc::clone($shared);
        $object.prop($name, rquickjs::object::Accessor::new_get($function).enumerable())?;
    })+};
}
use getters;

/// Sets up the globals, and returns the part of `api` that all scripts share.
pub(crate) fn install<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<Object<'js>> {
    globals::install(ctx, shared)?;
    let api = Object::new(ctx.clone())?;
    api.set("ui", ui::object(ctx, shared)?)?;
    api.set("input", input::object(ctx, shared)?)?;
    api.set("texture", texture::object(ctx, shared)?)?;
    api.set("host", Object::new(ctx.clone())?)?;
    world::install(&api, shared)?;

    getters!(api, shared, {
        "dt" => move || shared.time.get().step,
        "unscaledDt" => move || shared.time.get().unscaled_step,
        "time" => move || shared.time.get().scaled,
    });
    let (reader, writer) = (Rc::clone(shared), Rc::clone(shared));
    let set_time_scale = move |ctx: Ctx<'js>, scale: f64| {
        if !(0.0..=Time::FASTEST).contains(&scale) {
            return Err(throw(&ctx, format_args!("timeScale must be from 0 to 1000000, and not {scale}")));
        }
        writer.time.update(|time| Time { scale, ..time });
        Ok(())
    };
    api.prop("timeScale", Accessor::new(move || reader.time.get().scale, set_time_scale))?;

    functions!(api, shared, {
        "emit" => move |ctx: Ctx<'js>, name: Text, data: Opt<Json>| {
            shared.watchdog.check(&ctx)?;
            if shared.host.borrow().events.len() == MOST_EVENTS {
                return Err(throw(&ctx, format_args!("the game has not taken the last {MOST_EVENTS} events")));
            }
            let data = data.0.map(|data| data.0).unwrap_or_default();
            shared.host.borrow_mut().events.push(ScriptEvent { name: name.0, data });
            Ok(())
        },
        "loadScene" => move |ctx: Ctx<'js>, path: Text| -> Result<()> {
            shared.watchdog.check(&ctx)?;
            let read = shared.modules.borrow().read_scene(&shared.modules.borrow().scene, &path.0);
            shared.next_scene.replace(Some(read.map_err(|fault| throw(&ctx, fault))?));
            Ok(())
        },
    });
    Ok(api)
}

/// The `api` of one script, which knows its entity.
pub(crate) fn for_entity<'js>(prototype: &Object<'js>, shared: &Rc<Shared>, entity: Entity) -> Result<Object<'js>> {
    let (api, number) = (Object::new(prototype.ctx().clone())?, Ui::number(entity));
    api.set_prototype(Some(prototype))?;
    api.set("entity", number as f64)?;
    api.set("name", shared.ui.borrow().name(entity))?;
    let or_own = move |who: MaybeWho| who.0.unwrap_or(Who::Number(number));
    functions!(api, shared, {
        "getField" => move |ctx: Ctx<'js>, component: Text, key: Text, who: MaybeWho| {
            ui::get_field(&ctx, &shared, &or_own(who), &component.0, &key.0)
        },
        "setField" => move |ctx: Ctx<'js>, component: Text, key: Text, value: Json, who: MaybeWho| {
            ui::set_field(&ctx, &shared, &or_own(who), &component.0, &key.0, value)
        },
    });
    Ok(api)
}

/// Puts what the game has registered or shared on `api.host`.
pub(crate) fn deliver_offers<'js>(api: &Object<'js>, shared: &Shared) -> Result<()> {
    let (ctx, host): (_, Object) = (api.ctx(), api.get("host")?);
    let (offers, mut outcome) = (std::mem::take(&mut shared.host.borrow_mut().offers), Ok(()));
    for (name, offer) in offers {
        match offer {
            Offer::Value(value) => host.set(name.as_str(), Json(value))?,
            Offer::Fault(fault) => outcome = Err(format!("the game's value {name:?} cannot be shared: {fault}")),
            Offer::Function(mut function) => {
                let own_name = name.clone();
                let call = move |ctx: Ctx<'js>, Rest(arguments): Rest<Json>| {
                    let mut arguments: Vec<_> = arguments.into_iter().map(|argument| argument.0).collect();
                    let arguments =
                        if arguments.len() > 1 { arguments.into() } else { arguments.pop().unwrap_or_default() };
                    function(arguments).map(Json).map_err(|fault| throw(&ctx, format_args!("{own_name}: {fault}")))
                };
                host.set(name.as_str(), Function::new(ctx.clone(), MutFn::new(call))?)?;
            }
        }
    }
    outcome.map_err(|fault| throw(ctx, fault))
}

fn callback(shared: &Shared, function: Function) -> Result<Callback> {
    let ctx = function.ctx().clone();
    if shared.callbacks.borrow().len() >= MOST_CALLBACKS {
        return Err(throw(&ctx, format_args!("there are already {MOST_CALLBACKS} handlers and timers")));
    }
    Ok(Callback { function: Persistent::save(&ctx, function), owner: shared.running.get() })
}
